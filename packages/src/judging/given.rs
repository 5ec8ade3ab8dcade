//! The inputs that every solution meets before any is generated: tests, `--input` and fixtures.

use std::path::{Path, PathBuf};

use gainsay_core::format::Input;
use gainsay_core::scan::Strictness;
use gainsay_harness::check::{Known, Stored, Tester};
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fixtures::Fixture;

use crate::task::{RawTest, Task, TestFile};

/// A valid input from a file.
pub(super) struct Given {
    pub path: PathBuf,
    pub input: Input,
    /// With the file that holds it.
    pub answer: Option<(PathBuf, String)>,
    pub origin: Origin,
    /// Whether the reference answers it too.
    pub is_confirmed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// The problem's own test.
    Problem,
    /// One of `--tests`.
    Tests,
    /// The input that the user says fails.
    Brought,
    /// Found beside the solution or in its statement, or the last counterexample.
    Sample,
    Fixture,
}

pub(super) struct Gatherer<'a> {
    pub task: &'a Task,
    pub context: &'a Context,
    pub given: Vec<Given>,
}

impl Gatherer<'_> {
    pub fn add_files(&mut self, tests: &[TestFile], origin: Origin) -> Result<(), Error> {
        tests.iter().try_for_each(|test| self.add(RawTest::read(test)?, origin))
    }

    /// A package's tests stay as they are, unless a spec must part them into cases. They have been
    /// validated, and the reference knows their answers.
    pub fn add_suite(&mut self) -> Result<(), Error> {
        let (Some(folder), Some(suite)) = (&self.task.folder, &self.task.suite) else {
            return Ok(());
        };
        for (case, test) in folder.tests.iter().zip(&suite.tests) {
            let (path, input, origin) = (case.input.clone(), test.input.clone(), Origin::Problem);
            if self.task.problem.inputs.grammar.is_some() {
                self.add(RawTest { path, input: input.text().into(), answer: None }, origin)?;
            } else {
                self.given.push(Given { path, input, answer: None, origin, is_confirmed: false });
            }
        }
        Ok(())
    }

    /// An `.out` beside it is usually the very output that was wrong, so only an `.ans` counts.
    pub fn add_brought(&mut self, path: &Path) -> Result<(), Error> {
        let mut test = TestFile::of(path.to_path_buf());
        let is_output = |file: &mut PathBuf| gainsay_core::files::has_extension(file, &["out"]);
        if let Some(output) = test.answer.take_if(is_output) {
            let (name, answer) = (output.display(), output.with_extension("ans"));
            self.context.remark(format!(
                "gainsay: {name} is not taken for the answer; if it is right, name it {}",
                answer.display()
            ));
        }
        self.add(RawTest::read(&test)?, Origin::Brought)
    }

    pub fn add_fixture(&mut self, fixture: Fixture) -> Result<(), Error> {
        if fixture.rules.as_ref().is_some_and(|rules| *rules != self.task.problem.rules) {
            return Ok(());
        }
        let Fixture { path, input, mut answer, is_changed, .. } = fixture;
        let inputs = &self.task.problem.inputs;
        if is_changed {
            // Only a validator can vouch for the input now, and nothing for the answer.
            let is_checked = inputs.can_validate();
            let part = if is_checked { "its answer" } else { "it" };
            let name = path.display();
            self.context
                .remark(format!("{name} has changed since it was saved, so {part} is left out"));
            if !is_checked {
                return Ok(());
            }
            answer = None;
        }
        let answer = answer.map(|text| (path.with_extension("ans"), text));
        self.add(RawTest { path, input, answer }, Origin::Fixture)
    }

    /// An input that gainsay saved may have become invalid. Any other shows a fault in the spec.
    pub fn add(&mut self, sample: RawTest, origin: Origin) -> Result<(), Error> {
        let RawTest { path, input, answer } = sample;
        let (inputs, name) = (&self.task.problem.inputs, path.display().to_string());
        match inputs.read(&input, Strictness::Forgiving, self.context.cancel)? {
            Ok(input) => {
                self.given.push(Given { path, input, answer, origin, is_confirmed: false })
            }
            Err(rule)
                if origin == Origin::Fixture || origin == Origin::Sample && answer.is_none() =>
            {
                self.context.remark(format!("{name} is left out, since it is invalid: {rule}"));
            }
            Err(rule) => return Err(Error::Invalid(format!("{name}: {rule}"))),
        }
        Ok(())
    }

    /// Each input once, in the place where it first came, with the first answer that it has.
    pub fn hand_to(self, tester: &mut Tester) -> Result<Vec<Given>, Error> {
        let mut distinct: Vec<Given> = Vec::new();
        let brought = self.given.iter().find(|given| given.origin == Origin::Brought);
        let brought = brought.map(|given| (given.input.clone(), given.path.clone()));
        for given in self.given {
            match distinct.iter_mut().find(|earlier| earlier.input == given.input) {
                Some(earlier) if earlier.answer.is_none() && given.answer.is_some() => {
                    *earlier = given
                }
                Some(_) => {}
                None => distinct.push(given),
            }
        }
        for given in &mut distinct {
            let stored = match (&given.answer, given.origin) {
                (None, _) => Stored::Nothing,
                (Some((_, text)), Origin::Brought | Origin::Fixture) => Stored::Spare(text),
                (Some((_, text)), _) => Stored::Binding(text),
            };
            let as_brought = brought.as_ref().filter(|(input, _)| *input == given.input);
            let name = as_brought.map_or(&given.path, |(_, path)| path).display().to_string();
            let known = Known { name: name.clone(), must_be_compared: as_brought.is_some() };
            let added = tester.add_known(known, given.input.clone(), stored);
            given.is_confirmed = added.map_err(|fault| fault.at(&name))?;
        }
        Ok(distinct)
    }
}

impl Given {
    /// The file that a report names as the source of the expected output.
    pub fn answer_file(&self, task: &Task) -> Option<PathBuf> {
        let is_overruled =
            self.is_confirmed && matches!(self.origin, Origin::Brought | Origin::Fixture);
        let own = self.answer.as_ref().filter(|_| !is_overruled).map(|(path, _)| path.clone());
        // A package's reference gives the stored answers itself.
        let mut tests = task.folder.iter().flat_map(|folder| &folder.tests);
        own.or_else(|| {
            tests.find(|test| test.input == self.path)?.answer.clone().filter(|file| file.exists())
        })
    }
}
