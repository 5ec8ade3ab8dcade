//! BAPCtools' `generators/generators.yaml`: the tests that a package plans, under the same names
//! and with the same seeds as that tool gives them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gainsay_core::files::FileError;
use gainsay_harness::scripts::SEED;
use serde_yaml_ng::{Mapping, Value};
use sha2::{Digest, Sha512};

use super::settings::{AllSettings, FILE_NAMES, Settings};
use crate::read::files::{self, MAX_TESTS, beside};
use crate::read::folder::Folder;
use crate::read::test_case::{GeneratorCall, TestCase};

/// The keys that make a mapping a test, and not a folder of tests.
const TEST_KEYS: [&str; 9] = [
    "copy",
    "generate",
    "count",
    "in",
    "ans",
    "in.statement",
    "ans.statement",
    "in.download",
    "interaction",
];
/// BAPCtools' own limit on `count`.
const MAX_COUNT: i64 = 100;
/// What `{name}` stands for in a call.
const NAME: &str = "testcase";

/// What a folder of tests hands down.
#[derive(Clone, Default)]
struct Inherited {
    solution: Option<PathBuf>,
    salt: String,
    retries: u64,
}

struct Reader<'a> {
    folder: &'a Folder,
    path: PathBuf,
    /// The generators that are made of several files.
    composed: Mapping,
    tests: Vec<TestCase>,
    settings: AllSettings,
    /// The tests that each key stands for, as `include` names them.
    keys: BTreeMap<String, std::ops::Range<usize>>,
    /// Tests in lists are numbered throughout the file.
    numbered: usize,
    digits: usize,
}

pub fn read(folder: &Folder) -> Result<(Vec<TestCase>, AllSettings), FileError> {
    let path = folder.root.join("generators/generators.yaml");
    if !path.is_file() {
        return Ok(Default::default());
    }
    let root: Value = files::yaml(&path, &files::text(&path)?)?;
    let mut reader = Reader {
        folder,
        path,
        composed: root["generators"].as_mapping().cloned().unwrap_or_default(),
        tests: Vec::new(),
        settings: AllSettings::new(),
        keys: BTreeMap::new(),
        numbered: 0,
        digits: numbered_tests(&root).to_string().len(),
    };
    reader.directory("", &root, &Inherited::default())?;
    Ok((reader.tests, reader.settings))
}

fn is_test(value: &Value) -> bool {
    !value.is_mapping() || TEST_KEYS.iter().any(|key| value.get(key).is_some())
}

/// The keys and values of a directory's `data`, in the order in which they are numbered.
fn members(directory: &Value) -> Vec<(String, &Value)> {
    let maps = directory["data"]
        .as_sequence()
        .map_or(vec![&directory["data"]], |list| list.iter().collect());
    let mut members = Vec::new();
    for map in maps.into_iter().filter_map(Value::as_mapping) {
        let start = members.len();
        members
            .extend(map.iter().map(|(key, value)| (files::scalar(key).unwrap_or_default(), value)));
        members[start..].sort_by(|a, b| a.0.cmp(&b.0));
    }
    members
}

fn numbered_tests(directory: &Value) -> usize {
    let count = |(_, member): (String, &Value)| match is_test(member) {
        true if directory["data"].is_sequence() => counts(member).map_or(1, |counts| counts.len()),
        true => 0,
        false => numbered_tests(member),
    };
    members(directory).into_iter().map(count).sum()
}

/// The values of `{count}`: from `3`, `[1, 2, 3]` or `1..=3`.
fn counts(test: &Value) -> Option<Vec<i64>> {
    let range = |first: i64, last: i64| (first..=last).take(MAX_COUNT as usize + 1).collect();
    let counts: Vec<i64> = match &test["count"] {
        Value::Null => vec![1],
        Value::Number(count) => range(1, count.as_i64()?),
        Value::Sequence(list) => list.iter().map(Value::as_i64).collect::<Option<_>>()?,
        other => {
            let (first, last) = other.as_str()?.split_once("..=")?;
            range(first.trim().parse().ok()?, last.trim().parse().ok()?)
        }
    };
    (1..=MAX_COUNT as usize).contains(&counts.len()).then_some(counts)
}

impl Reader<'_> {
    fn refusal(&self, key: &str, cause: impl std::fmt::Display) -> FileError {
        files::at_key(&self.path, key, cause)
    }

    /// A path from the package's root if it starts with `/`, and else from `generators`.
    fn resolve(&self, given: &str) -> Result<PathBuf, FileError> {
        let name =
            given.strip_prefix('/').map_or_else(|| format!("generators/{given}"), String::from);
        files::within(&self.folder.root, &name).map_err(|cause| self.refusal(given, cause))
    }

    fn inherit(&self, rule: &Value, outer: &Inherited) -> Result<Inherited, FileError> {
        let solution = rule["solution"].as_str().map(|path| self.resolve(path)).transpose()?;
        Ok(Inherited {
            solution: solution.or(outer.solution.clone()),
            salt: files::scalar(&rule["random_salt"]).unwrap_or(outer.salt.clone()),
            retries: rule["retries"].as_u64().unwrap_or(outer.retries).clamp(1, MAX_COUNT as u64),
        })
    }

    fn set(&mut self, name: &str, keys: &Value) {
        let settings = |keys: &Mapping| Settings { path: self.path.clone(), keys: keys.clone() };
        self.settings.extend(keys.as_mapping().map(|keys| (name.to_string(), settings(keys))));
    }

    fn directory(&mut self, name: &str, rule: &Value, outer: &Inherited) -> Result<(), FileError> {
        let inherited = self.inherit(rule, outer)?;
        FILE_NAMES.iter().for_each(|file| self.set(name, &rule[file]));
        self.include(name, rule)?;
        let (members, is_numbered) = (members(rule), rule["data"].is_sequence());
        let digits = members.iter().filter(|(_, m)| !is_test(m)).count().to_string().len();
        let mut directories = 0;
        for (key, member) in members {
            // The other folders hold invalid tests, which are for checking the validators.
            if name.is_empty() && key != "sample" && key != "secret" {
                continue;
            }
            if key.contains('/') || key.starts_with('.') || key.is_empty() && !is_numbered {
                return Err(self.refusal(&key, format!("`{key}` can't name a test or a folder")));
            }
            let full_name = |number: usize, digits: usize| {
                let own =
                    if is_numbered { format!("{number:0digits$}-{key}") } else { key.clone() };
                format!("{name}/{own}").trim_matches(['/', '-']).to_string()
            };
            let first = self.tests.len();
            if is_test(member) && !name.is_empty() {
                let rule = format!("count must give from 1 to {MAX_COUNT} whole numbers");
                let counts = counts(member).ok_or_else(|| self.refusal("count", rule))?;
                for &count in &counts {
                    self.numbered += usize::from(is_numbered);
                    let name =
                        full_name(self.numbered, self.digits) + &suffix(member, count, &counts);
                    self.test(name, member, count, &inherited)?;
                }
            } else {
                directories += 1;
                self.directory(&full_name(directories, digits), member, &inherited)?;
            }
            self.keys.insert(key, first..self.tests.len());
        }
        Ok(())
    }

    fn include(&mut self, name: &str, rule: &Value) -> Result<(), FileError> {
        for key in files::words(&rule["include"]).unwrap_or_default() {
            let cause = format!("include names `{key}`, which is no earlier test or folder");
            for index in
                self.keys.get(&key).cloned().ok_or_else(|| self.refusal("include", cause))?
            {
                let test = self.tests[index].clone();
                let name = format!("{name}/{}", files::name(Path::new(&test.name)));
                self.add(TestCase { name, ..test })?;
            }
        }
        Ok(())
    }

    fn add(&mut self, test: TestCase) -> Result<(), FileError> {
        self.tests.push(test);
        match self.tests.len() > MAX_TESTS {
            true => Err(FileError::new(&self.path, format!("it plans over {MAX_TESTS} tests"))),
            false => Ok(()),
        }
    }

    fn test(
        &mut self,
        name: String,
        rule: &Value,
        count: i64,
        outer: &Inherited,
    ) -> Result<(), FileError> {
        let inherited = self.inherit(rule, outer)?;
        let written = |key| {
            let text = files::scalar(&rule[key])?;
            Some(if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" })
        };
        let mut test = TestCase {
            input: self.folder.root.join(format!("data/{name}.in")),
            written_input: written("in"),
            written_answer: written("ans"),
            solution: inherited.solution.clone(),
            ..TestCase::default()
        };
        let command = rule.as_str().or(rule["generate"].as_str());
        if let Some(base) = rule["copy"].as_str().or(command.and_then(|c| c.strip_suffix(".in"))) {
            test.input = self.resolve(&format!("{base}.in"))?;
            test.answer = beside(&test.input, &["ans"]).filter(|_| test.written_answer.is_none());
        } else if let Some(command) = command {
            test.call = Some(self.call(command, count, &inherited)?);
        }
        self.set(&name, &rule["yaml"]);
        self.add(TestCase { name, ..test })
    }

    fn call(
        &self,
        given: &str,
        count: i64,
        inherited: &Inherited,
    ) -> Result<GeneratorCall, FileError> {
        let command = self.folder.substitute(given).replace("{count}", &count.to_string());
        let words = shlex::split(&command).unwrap_or_default();
        let (program, args) = words.split_first().ok_or_else(|| {
            self.refusal(given.trim(), "a call is empty or has an unclosed quote")
        })?;
        let composed = self.composed.get(program).and_then(files::words).filter(|w| !w.is_empty());
        let names = composed.unwrap_or(vec![program.to_string()]);
        let sources: Vec<_> =
            names.iter().map(|name| self.resolve(name)).collect::<Result<_, _>>()?;
        let number = if count == 1 { String::new() } else { format!(":{}", i128::from(count) - 1) };
        let hash = Sha512::digest(format!("{}{number}{}", inherited.salt, command.trim()));
        let seed = hash[60..].iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte)) % (1 << 31);
        Ok(GeneratorCall {
            sources,
            args: args.iter().map(|word| argument(word)).collect(),
            seeds: seed..seed + inherited.retries,
            file: Some(format!("{NAME}.in")),
        })
    }
}

/// Tells the tests of one rule apart. Consecutive numbers are padded.
fn suffix(rule: &Value, count: i64, counts: &[i64]) -> String {
    let span =
        counts.iter().max().zip(counts.iter().min()).map(|(most, least)| most.abs_diff(*least));
    let digits = counts.iter().map(|count| count.to_string().len()).max();
    let digits = digits.filter(|_| span == Some(counts.len() as u64 - 1)).unwrap_or(0);
    rule.get("count").map_or_else(String::new, |_| format!("-{count:0digits$}"))
}

/// `{seed:2}` is the seed too: the number only makes it another one.
fn argument(word: &str) -> String {
    let numbered = word
        .split_once("{seed:")
        .and_then(|(before, rest)| Some((before, rest.split_once('}')?.1)));
    let word =
        numbered.map_or(word.to_string(), |(before, after)| format!("{before}{SEED}{after}"));
    word.replace("{name}", NAME)
}
