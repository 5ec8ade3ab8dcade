//! Audits tests that exist.

use std::path::Path;

use gainsay_core::exit::Exit;
use gainsay_core::files;
use gainsay_harness::context::Error;
use gainsay_harness::data::{GivenFile, NewTest, Record, Score, Setter, Solution};
use gainsay_harness::finding::Finding;

use super::setup::{Built, Setup, survives};
use crate::task::{Task, tests_below};
use crate::write::{Test, legal_name};

/// A package keeps files here that are meant to be refused, or that aren't tests.
const NOT_TESTS: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "valid_output"];

pub struct Scored<'a> {
    pub task: &'a Task,
    pub score: Score,
    pub groups: Vec<String>,
    /// Whether the limit on time left some of the search undone.
    pub was_cut: bool,
}

pub fn score<'a>(setup: &Setup<'a>, given: &[GivenFile]) -> Result<Scored<'a>, Error> {
    setup.with_setter(|setter| audit(setup, setter, given))
}

pub(super) fn audit<'a>(
    setup: &Setup<'a>,
    setter: &Setter,
    given: &[GivenFile],
) -> Result<Scored<'a>, Error> {
    let solutions: Vec<Solution> =
        setup.mistakes().chain(setup.wrong.iter().map(Built::solution)).collect();
    let (score, groups) =
        (setter.score(given, &solutions)?, setup.groups.iter().map(|g| g.name.clone()).collect());
    Ok(Scored { task: setup.task, score, groups, was_cut: setup.clock.has_cut() })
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
        let has_gap = self.survivors().next().is_some() || !self.score.new_tests.is_empty();
        if has_gap || files.iter().any(|file| file.fault().is_some()) {
            Exit::Disagreed
        } else if files.iter().any(|file| file.is_decided) {
            Exit::Agreed
        } else {
            Exit::Inconclusive
        }
    }

    /// Each solution that passes a group's tests, with the group and an input of it that breaks it.
    pub fn weak_groups(&self) -> Vec<(&Record, usize, Finding)> {
        let groups = self.score.groups();
        let weak =
            |record| {
                let passed = Record::passed_groups(record, &groups);
                Vec::from_iter(passed.filter_map(|(group, hunt)| {
                    Some((record, group, hunt.findings.first()?.clone()))
                }))
            };
        self.score.records.iter().flat_map(weak).collect()
    }

    /// The tests that would close every gap, each in a folder named after its group.
    pub fn new_tests(&self) -> Vec<Test> {
        let is_exact = self.task.folder.as_ref().is_some_and(|folder| folder.comparison.exact);
        let named = |(number, new): (usize, &NewTest)| {
            let group = Some(&self.groups[new.group]).filter(|_| new.group + 1 < self.groups.len());
            let (dir, name) =
                (group.map_or(String::new(), |name| format!("{name}/")), legal_name(&new.target));
            Test::new(
                format!("{dir}{number:02}-{}", name.replace('.', "-")),
                &new.test,
                "",
                is_exact,
            )
        };
        (1..).zip(&self.score.new_tests).map(named).collect()
    }
}
