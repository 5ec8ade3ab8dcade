//! Audits tests that exist.

use std::path::Path;

use gainsay_core::exit::Exit;
use gainsay_core::files;
use gainsay_harness::context::Error;
use gainsay_harness::data::{GivenFile, Record, Score};

use super::setup::{Setup, survives};
use crate::task::{Task, tests_below};
use crate::write::{Test, legal_name};

/// A package keeps files here that are meant to be refused, or that aren't tests.
const NOT_TESTS: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "valid_output"];

pub struct Scored<'a> {
    pub task: &'a Task,
    pub score: Score,
}

pub fn score<'a>(setup: &Setup<'a>, given: &[GivenFile]) -> Result<Scored<'a>, Error> {
    let score = setup.with_setter(|setter| Ok(setter.score(given, &setup.solutions())?))?;
    Ok(Scored { task: setup.task, score })
}

/// The tests at any depth below a folder, or below a package's `data`.
pub fn read_tests(dir: &Path) -> Result<Vec<GivenFile>, Error> {
    let is_package = dir.join("problem.yaml").is_file() && dir.join("data").is_dir();
    let root = if is_package { dir.join("data") } else { dir.to_path_buf() };
    let mut given = Vec::new();
    for test in tests_below(&root)? {
        let below = test.input.strip_prefix(&root).ok().filter(|path| path.file_name().is_some());
        let name = below.unwrap_or(&test.input).display().to_string();
        if !name.split('/').any(|part| NOT_TESTS.contains(&part)) {
            let answer = test.answer.as_deref().map(files::read).transpose()?;
            given.push(GivenFile { name, input: files::read(&test.input)?, answer });
        }
    }
    if given.is_empty() {
        return Err(Error::Invalid(format!("{} holds no tests", dir.display())));
    }
    Ok(given)
}

impl Scored<'_> {
    pub fn survivors(&self) -> impl Iterator<Item = &Record> {
        self.score.records.iter().filter(|record| survives(self.task, record))
    }

    pub fn exit(&self) -> Exit {
        let files = &self.score.files;
        if files.iter().any(|file| file.fault().is_some()) || self.survivors().next().is_some() {
            Exit::Disagreed
        } else if files.iter().any(|file| file.is_decided) {
            Exit::Agreed
        } else {
            Exit::Inconclusive
        }
    }

    /// The tests that would kill the survivors.
    pub fn new_tests(&self) -> Vec<Test> {
        let mut tests: Vec<Test> = Vec::new();
        for record in self.survivors() {
            let Some(finding) = record.hunt.as_ref().and_then(|hunt| hunt.findings.first()) else {
                continue;
            };
            let name =
                legal_name(record.name.rsplit('/').next().unwrap_or_default()).replace('.', "-");
            tests.push(Test {
                name: format!("{:02}-{name}", tests.len() + 1),
                input: finding.input.text().into(),
                answer: finding.failure.expected.clone().unwrap_or_default().into(),
                description: String::new(),
            });
        }
        tests
    }
}
