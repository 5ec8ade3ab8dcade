//! A folder's tests, and the arguments that a package gives its validators for each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gainsay_core::files::{FileError, below, has_extension};
use serde::Deserialize;
use serde_yaml_ng::Value;

use super::{Folder, files};

const GROUP_SETTINGS: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

#[derive(Clone, Debug)]
pub struct TestCase {
    /// Such as `secret/03-large`.
    pub name: String,
    pub input: PathBuf,
    /// Always there in a package.
    pub answer: Option<PathBuf>,
    pub arguments: Arguments,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arguments {
    pub input_validators: ValidatorArgs,
    /// For the output validators, or else for the default comparison.
    pub output_validators: ValidatorArgs,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValidatorArgs {
    pub for_all: Vec<String>,
    pub by_name: BTreeMap<String, Vec<String>>,
}

impl ValidatorArgs {
    pub fn of(&self, validator: &Path) -> Vec<String> {
        let name = files::name(validator);
        let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
        let own = self.by_name.get(&name).or(self.by_name.get(stem));
        self.for_all.iter().chain(own.into_iter().flatten()).cloned().collect()
    }

    fn parse(value: &Value) -> Option<Self> {
        let Value::Mapping(map) = value else {
            return Some(ValidatorArgs { for_all: files::words(value)?, ..Self::default() });
        };
        let entry = |(name, args)| Some((files::scalar(name)?, files::words(args)?));
        let by_name = match (map.get("name"), map.get("flags")) {
            (Some(name), Some(flags)) => BTreeMap::from([entry((name, flags))?]),
            _ => map.iter().map(entry).collect::<Option<_>>()?,
        };
        Some(ValidatorArgs { by_name, ..Self::default() })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    args: Option<Vec<Value>>,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Value>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Value>,
}

pub fn read_own(root: &Path, dir: &Path) -> Result<Vec<TestCase>, FileError> {
    let inputs = below(dir)?.into_iter().filter(|p| has_extension(p, &["in"]));
    let test = |input: PathBuf| TestCase {
        name: files::relative(&input.with_extension(""), root),
        answer: beside(&input, &["ans", "out", "ANS", "OUT"]),
        arguments: Arguments::default(),
        input,
    };
    Ok(inputs.map(test).collect())
}

fn beside(input: &Path, extensions: &[&str]) -> Option<PathBuf> {
    extensions.iter().map(|extension| input.with_extension(extension)).find(|path| path.exists())
}

/// `flags` go to the output validators on every test, before the test's own.
pub fn read_package(folder: &Folder, flags: &[String]) -> Result<Vec<TestCase>, FileError> {
    let data = folder.root.join("data");
    let mut reader = Reader { folder, data: &data, groups: BTreeMap::new() };
    let mut tests = Vec::new();
    for dir in ["sample", "secret"].map(|name| data.join(name)).iter().filter(|dir| dir.is_dir()) {
        for input in below(dir)? {
            let is_attached = input.parent().is_some_and(|dir| has_extension(dir, &["files"]));
            if has_extension(&input, &["in"]) && !is_attached {
                let mut test = reader.test(input)?;
                test.arguments.output_validators.for_all.splice(0..0, flags.iter().cloned());
                tests.push(test);
            }
        }
    }
    Ok(tests)
}

struct Reader<'a> {
    folder: &'a Folder,
    data: &'a Path,
    groups: BTreeMap<PathBuf, Arguments>,
}

impl Reader<'_> {
    fn test(&mut self, input: PathBuf) -> Result<TestCase, FileError> {
        if let Some(dir) = beside(&input, &["files"]) {
            return Err(FileError::new(&dir, "tests that come with files are not supported"));
        }
        let answer = beside(&input, &["ans", "ANS"]);
        let answer = answer.ok_or_else(|| FileError::new(&input, "it has no .ans beside it"))?;
        let mut arguments = self.group(input.parent().unwrap_or(self.data))?;
        self.apply(&input.with_extension("yaml"), &mut arguments)?;
        let name = files::relative(&input.with_extension(""), self.data);
        Ok(TestCase { name, input, answer: Some(answer), arguments })
    }

    /// Each key comes from the nearest folder that sets it.
    fn group(&mut self, dir: &Path) -> Result<Arguments, FileError> {
        if let Some(known) = self.groups.get(dir) {
            return Ok(known.clone());
        }
        let parent = dir.parent().filter(|_| dir != self.data);
        let mut arguments = parent.map(|p| self.group(p)).transpose()?.unwrap_or_default();
        for name in GROUP_SETTINGS {
            self.apply(&dir.join(name), &mut arguments)?;
        }
        self.groups.insert(dir.to_path_buf(), arguments.clone());
        Ok(arguments)
    }

    fn apply(&self, path: &Path, arguments: &mut Arguments) -> Result<(), FileError> {
        if !path.is_file() {
            return Ok(());
        }
        let settings: Settings = files::yaml(path, &self.folder.substitute(&files::text(path)?))?;
        if settings.args.is_some_and(|args| !args.is_empty()) {
            return Err(FileError::new(
                path,
                "tests that pass `args` to solutions are not supported",
            ));
        }
        for (given, args) in [
            (settings.input_validator_args, &mut arguments.input_validators),
            (settings.output_validator_args, &mut arguments.output_validators),
        ] {
            if let Some(given) = given {
                let rule = "a validator's arguments are words, or a map from its name to words";
                *args = ValidatorArgs::parse(&given).ok_or_else(|| FileError::new(path, rule))?;
            }
        }
        Ok(())
    }
}
