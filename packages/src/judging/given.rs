//! The inputs that every solution meets before any is generated: tests, `--input` and fixtures.

use std::path::{Path, PathBuf};

use gainsay_core::files::{read, read_text};
use gainsay_core::format::Input;
use gainsay_core::scan::Strictness;
use gainsay_harness::check::{Checker, Known, Stored};
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fixtures::Fixtures;

use crate::task::{Task, TestFile};

/// A valid input from a file.
pub(super) struct Given {
    pub path: PathBuf,
    pub input: Input,
    pub answer: Option<String>,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// The problem's own test, or one of `--tests`.
    Test,
    /// The input that the user says fails.
    Brought,
    Fixture,
}

pub(super) fn gather(
    task: &Task,
    brought: Option<&Path>,
    tests: &[TestFile],
    fixtures: &Fixtures,
    context: &Context,
) -> Result<Vec<Given>, Error> {
    let inputs = &task.problem.inputs;
    let of_file = |file: &TestFile, origin| {
        let path = file.input.clone();
        let reading = inputs.read(&read(&path)?, Strictness::Forgiving, context.cancel)?;
        let input =
            reading.map_err(|rule| Error::Invalid(format!("{}: {rule}", path.display())))?;
        let answer = file.answer.as_deref().map(read_text).transpose()?;
        Ok(Given { path, input, answer, origin })
    };
    let own = task.tests.iter().map(|file| of_file(file, Origin::Test));
    let brought = brought.map(|path| of_file(&TestFile::of(path.into()), Origin::Brought));
    let further = tests.iter().map(|file| of_file(file, Origin::Test));
    let mut given = own.chain(brought).chain(further).collect::<Result<Vec<_>, Error>>()?;

    for fixture in task.fixtures(fixtures, context)? {
        if fixture.rules.is_some_and(|rules| rules != task.problem.rules) {
            continue;
        }
        let (path, answer) = (fixture.path, fixture.answer);
        match inputs.read(&fixture.input, Strictness::Forgiving, context.cancel)? {
            Ok(input) => given.push(Given { path, input, answer, origin: Origin::Fixture }),
            Err(rule) => context
                .remark(format!("{} is left out, since it is invalid: {rule}", path.display())),
        }
    }
    Ok(given)
}

impl Given {
    pub fn add_to(&self, checker: &mut Checker) -> Result<(), Error> {
        let stored = match (&self.answer, self.origin) {
            (None, _) => Stored::Nothing,
            (Some(answer), Origin::Test) => Stored::Binding(answer),
            (Some(answer), Origin::Brought | Origin::Fixture) => Stored::Spare(answer),
        };
        let name = self.path.display().to_string();
        let known = Known { name, must_be_compared: self.origin == Origin::Brought };
        let added = checker.add_known(known, self.input.clone(), stored);
        Ok(added.map_err(|fault| fault.at(&self.path.display().to_string()))?)
    }
}
