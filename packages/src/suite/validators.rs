//! A package's input validators.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::files::has_extension;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::inputs::Validator;
use gainsay_harness::reference::Test;
use gainsay_harness::scripts::{Script, ValidatorPrograms};
use rayon::prelude::*;

use super::arguments::ByArguments;
use super::build::{build, is_foreign, reason};
use crate::read::{Folder, Purpose, ValidatorArgs};

pub struct Validators {
    programs: ByArguments<ValidatorPrograms>,
    /// Whether there are some, and every one can be run. Only then is a new input known to be valid.
    pub is_whole: bool,
    pub is_empty: bool,
}

impl Validators {
    pub fn build(folder: &Folder, tests: &[Arc<Test>], context: &Context) -> Result<Self, Error> {
        let (runner, cancel) = (context.runner()?, context.cancel);
        let paths = folder.validators.par_iter();
        let builds = paths.map(|path| build(folder, path, Purpose::Validator, runner, cancel));
        let mut built = Vec::new();
        for (path, build) in folder.validators.iter().zip(builds.collect::<Vec<_>>()) {
            match build {
                Ok(program) => built.push((path, Arc::new(program))),
                Err(error) if is_foreign(&error) => context.remark(format!(
                    "{} can't be run, so the package's tests are not varied or shrunk: {}",
                    path.display(),
                    reason(&error)
                )),
                Err(error) => return Err(Error::of_build("input validator", path, &error)),
            }
        }
        let time = folder.limits.validation_time.unwrap_or(folder.limits.stated().time);
        let make = |given: &ValidatorArgs| {
            let scripts = built.iter().map(|(path, program)| {
                // Checktestdata takes no arguments, and has exit codes of its own.
                let is_grammar = has_extension(path, &["ctd"]);
                let args = if is_grammar { Vec::new() } else { given.of(path) };
                let script = Script::new(path.display().to_string(), program.clone(), args, time);
                if is_grammar || !folder.is_icpc() { script } else { script.accepting_only_42() }
            });
            Ok(ValidatorPrograms(scripts.collect()))
        };
        Ok(Validators {
            programs: ByArguments::new(folder, tests, |a| &a.input_validators, make)?,
            is_whole: !built.is_empty() && built.len() == folder.validators.len(),
            is_empty: built.is_empty(),
        })
    }

    pub fn of_test(&self, test: usize) -> &ValidatorPrograms {
        self.programs.of_test(test)
    }

    /// Each of the package's tests must be valid under its own arguments.
    pub fn check(
        &self,
        folder: &Folder,
        tests: &[Arc<Test>],
        cancel: &AtomicBool,
    ) -> Result<(), Error> {
        let check = |(index, test): (usize, &Arc<Test>)| {
            let rule = self.programs.of_test(index).objection(test.input.text().as_bytes(), cancel);
            let path = folder.tests[index].input.display();
            rule?.map_or(Ok(()), |rule| Err(Error::Invalid(format!("{path}: {rule}"))))
        };
        tests.par_iter().enumerate().map(check).find_first(Result::is_err).unwrap_or(Ok(()))
    }
}

impl Validator for Validators {
    fn objection(&self, text: &[u8], cancel: &AtomicBool) -> Result<Option<String>, Fault> {
        let mut objection = None;
        for programs in self.programs.of_text(text) {
            objection = programs.objection(text, cancel)?;
            if objection.is_none() {
                break;
            }
        }
        Ok(objection)
    }

    fn accepts(&self, text: &[u8], cancel: &AtomicBool) -> Result<bool, Fault> {
        let sets = self.programs.of_text(text).into_iter().filter(|_| self.is_whole);
        let mut answers = sets.map(|programs| programs.accepts(text, cancel));
        answers.find(|answer| *answer != Ok(false)).unwrap_or(Ok(false))
    }
}
