//! A package's tests, stored or planned, and the arguments that its validators get for each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gainsay_core::files::{FileError, below, has_extension};
use serde_yaml_ng::Value;

use super::generators;
use super::settings::{AllSettings, FILE_NAMES, Settings, inherited};
use crate::read::files::{self, beside};
use crate::read::folder::{Folder, Layout};
use crate::read::test_case::{Arguments, TestCase, ValidatorArgs};

/// Fills in the folder's tests. `flags` go to the output validators before each test's own.
pub fn read(folder: &mut Folder, flags: &[String]) -> Result<AllSettings, FileError> {
    let data = folder.root.join("data");
    let (planned, mut settings) = generators::read(folder)?;
    // By their files' paths, which is the order of judging.
    let mut tests: BTreeMap<PathBuf, TestCase> =
        planned.into_iter().map(|test| (format!("{}.in", test.name).into(), test)).collect();
    for input in stored_inputs(&data, folder)? {
        if let Some(dir) = beside(&input, &["files"]) {
            return Err(FileError::new(&dir, "tests that come with files are not supported"));
        }
        let name = files::relative(&input.with_extension(""), &data);
        let answer = beside(&input, &["ans", "ANS"]);
        let planned = tests.remove(Path::new(&format!("{name}.in")));
        if answer.is_none() && planned.is_none() {
            return Err(FileError::new(&input, "it has no .ans beside it"));
        }
        let test = TestCase { input, answer, written_input: None, ..planned.unwrap_or_default() };
        tests.insert(format!("{name}.in").into(), TestCase { name, ..test });
    }
    tests.retain(|_, t| t.input.exists() || t.written_input.is_some() || t.call.is_some());

    let mut places: BTreeMap<&str, Vec<PathBuf>> = BTreeMap::new();
    for TestCase { name, .. } in tests.values() {
        for dir in name.match_indices('/').map(|(at, _)| &name[..at]).chain([""]) {
            places.insert(dir, FILE_NAMES.map(|file| data.join(dir).join(file)).into());
        }
        places.entry(name).or_default().push(data.join(format!("{name}.yaml")));
    }
    for (name, paths) in places {
        for path in paths.iter().filter(|path| path.is_file()) {
            settings.insert(name.to_string(), Settings::read(path, folder)?);
        }
    }
    for mut test in tests.into_values() {
        test.arguments = arguments(&settings, &test.name)?;
        test.arguments.output_validators.for_all.splice(0..0, flags.iter().cloned());
        folder.tests.push(test);
    }
    Ok(settings)
}

fn stored_inputs(data: &Path, folder: &mut Folder) -> Result<Vec<PathBuf>, FileError> {
    let mut inputs = Vec::new();
    for dir in ["sample", "secret"].map(|name| data.join(name)).iter().filter(|dir| dir.is_dir()) {
        inputs.extend(below(dir)?);
    }
    let is_attached = |path: &Path| path.parent().is_some_and(|dir| has_extension(dir, &["files"]));
    inputs.retain(|path| has_extension(path, &["in"]) && !is_attached(path));
    // Judges of the legacy format use a test whatever it is called.
    if folder.layout == Layout::Versioned {
        inputs.retain(|path| folder.admits(path));
    }
    Ok(inputs)
}

fn arguments(settings: &AllSettings, test: &str) -> Result<Arguments, FileError> {
    let rule = "empty: tests that pass `args` to solutions are not supported";
    inherited(settings, test, &["args"], rule, |args| files::words(args).filter(Vec::is_empty))?;
    let rule = "words, or a map from a validator's name to words";
    let args = |keys| inherited(settings, test, keys, rule, validator_args);
    Ok(Arguments {
        input_validators: args(&["input_validator_args", "input_validator_flags"])?
            .unwrap_or_default(),
        output_validators: args(&["output_validator_args", "output_validator_flags"])?
            .unwrap_or_default(),
    })
}

fn validator_args(value: &Value) -> Option<ValidatorArgs> {
    let Value::Mapping(map) = value else {
        return Some(ValidatorArgs { for_all: files::words(value)?, ..ValidatorArgs::default() });
    };
    let entry = |(name, args)| Some((files::scalar(name)?, files::words(args)?));
    let by_name = match (map.get("name"), map.get("flags")) {
        (Some(name), Some(flags)) => BTreeMap::from([entry((name, flags))?]),
        _ => map.iter().map(entry).collect::<Option<_>>()?,
    };
    Some(ValidatorArgs { by_name, ..ValidatorArgs::default() })
}
