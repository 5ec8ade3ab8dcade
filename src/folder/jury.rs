//! A package's validators, with the arguments that each test gives them.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow, bail};
use gainsay_core::format::Input;
use gainsay_harness::compare::Tokens;
use gainsay_harness::fault::Fault;
use gainsay_harness::fingerprint;
use gainsay_harness::inputs::{Validator, whole_file};
use gainsay_harness::judge::Comparison;
use gainsay_harness::problem::Care;
use gainsay_harness::scripts::{CheckerProgram, Convention, Script, ValidatorPrograms};
use gainsay_packages::read::{Arguments, Folder, Purpose, ValidatorArgs};
use rayon::prelude::*;

use super::{build, is_foreign, reason, stated_limits};
use crate::files;
use crate::options::{ProblemArgs, for_jury};
use crate::terminal::note;

/// The inputs of a package's tests, in their order.
pub fn read_tests(folder: &Folder) -> Result<Vec<Input>> {
    let read = |path| Ok(whole_file(files::read_text(path)?));
    folder.tests.par_iter().map(|test| read(&test.input)).collect()
}

/// One `T` for each distinct set of arguments that the tests have.
pub struct ByArguments<T> {
    distinct: Vec<T>,
    of_test: Vec<usize>,
    of_text: HashMap<String, usize>,
    /// Those of the secret tests: any other input is judged as if it were one of these.
    secret: Vec<usize>,
}

impl<T> ByArguments<T> {
    fn new(
        folder: &Folder,
        tests: &[Input],
        select: fn(&Arguments) -> &ValidatorArgs,
        make: impl Fn(&ValidatorArgs) -> Result<T>,
    ) -> Result<Self> {
        let (none, mut sets) = (ValidatorArgs::default(), Vec::new());
        let (mut of_test, mut secret) = (Vec::new(), Vec::new());
        for test in &folder.tests {
            let args = select(&test.arguments);
            let index = sets.iter().position(|set| *set == args).unwrap_or(sets.len());
            sets.extend((index == sets.len()).then_some(args));
            of_test.push(index);
            secret.extend(
                (test.name.starts_with("secret") && !secret.contains(&index)).then_some(index),
            );
        }
        sets.extend(sets.is_empty().then_some(&none));
        if secret.is_empty() {
            secret.extend(0..sets.len());
        }
        let texts = tests.iter().filter(|_| sets.len() > 1).map(|test| fingerprint([test.text()]));
        let of_text = texts.zip(of_test.iter().copied()).collect();
        let distinct = sets.into_iter().map(make).collect::<Result<_>>()?;
        Ok(ByArguments { distinct, of_test, of_text, secret })
    }

    pub fn of_test(&self, test: usize) -> &T {
        &self.distinct[self.of_test[test]]
    }

    /// The last objection, if each `T` that may apply to the text has one.
    fn objection<O>(
        &self,
        text: &[u8],
        object: impl Fn(&T) -> Result<Option<O>, Fault>,
    ) -> Result<Option<O>, Fault> {
        let own = (!self.of_text.is_empty()).then(|| self.of_text.get(&fingerprint([text])));
        let mut last = None;
        for &index in own.flatten().map_or(&self.secret[..], std::slice::from_ref) {
            last = object(&self.distinct[index])?;
            if last.is_none() {
                break;
            }
        }
        Ok(last)
    }
}

pub struct InputValidators {
    pub programs: ByArguments<ValidatorPrograms>,
    /// Whether there are some, and every one can be run. Only then is a new input known to be valid.
    pub is_whole: bool,
    pub is_empty: bool,
}

impl InputValidators {
    pub fn build(folder: &Folder, tests: &[Input], args: &ProblemArgs) -> Result<Self> {
        let runner = args.runner()?;
        let builds =
            folder.validators.par_iter().map(|p| build(folder, p, Purpose::Validator, runner));
        let mut built = Vec::new();
        for (path, build) in folder.validators.iter().zip(builds.collect::<Vec<_>>()) {
            match build {
                Err(error) if is_foreign(&error) => note(format!(
                    "{} can't be run, so the package's tests are not varied or shrunk: {}",
                    path.display(),
                    reason(&error)
                )),
                build => built.push((path, for_jury("input validator", path, build)?)),
            }
        }
        let time = stated_limits(folder).time;
        let make = |given: &ValidatorArgs| {
            let scripts = built.iter().map(|(path, program)| {
                // Checktestdata takes no arguments, and has exit codes of its own.
                let is_grammar = files::has_extension(path, &["ctd"]);
                let args = if is_grammar { Vec::new() } else { given.of(path) };
                let script = Script::new(path.display().to_string(), program.clone(), args, time);
                if is_grammar { script } else { script.accepting_only_42() }
            });
            Ok(ValidatorPrograms(scripts.collect()))
        };
        Ok(InputValidators {
            programs: ByArguments::new(folder, tests, |a| &a.input_validators, make)?,
            is_whole: !built.is_empty() && built.len() == folder.validators.len(),
            is_empty: built.is_empty(),
        })
    }
}

impl Validator for InputValidators {
    fn objection(&self, text: &[u8], cancel: &AtomicBool) -> Result<Option<String>, Fault> {
        self.programs.objection(text, |programs| programs.objection(text, cancel))
    }

    fn accepts(&self, text: &[u8], cancel: &AtomicBool) -> Result<bool, Fault> {
        let refusal = |p: &ValidatorPrograms| Ok((!p.accepts(text, cancel)?).then_some(()));
        Ok(self.is_whole && self.programs.objection(text, refusal)?.is_none())
    }
}

/// What judges outputs under one set of arguments.
pub enum OutputValidator {
    Default(Tokens),
    Programs(Vec<Arc<CheckerProgram>>),
}

pub struct OutputValidators(pub ByArguments<OutputValidator>);

impl OutputValidators {
    pub fn build(folder: &Folder, tests: &[Input], args: &ProblemArgs) -> Result<Self> {
        let runner = args.runner()?;
        let build = |path| {
            let built = build(folder, path, Purpose::Validator, runner);
            Ok((path, for_jury("output validator", path, built)?))
        };
        let built = folder.checkers.iter().map(|path| build(path)).collect::<Result<Vec<_>>>()?;
        let time = stated_limits(folder).time;
        let make = |given: &ValidatorArgs| {
            if built.is_empty() {
                let flags = given.for_all.iter().chain(given.by_name.values().flatten());
                let tokens = default_comparison(flags.map(String::as_str));
                let place = folder.root.display();
                return tokens.map(OutputValidator::Default).map_err(|e| anyhow!("{place}: {e}"));
            }
            let checkers = built.iter().map(|(path, program)| {
                let name = path.display().to_string();
                let script = Script::new(name, program.clone(), given.of(path), time);
                Arc::new(CheckerProgram::new(script, Some(Convention::Icpc)))
            });
            Ok(OutputValidator::Programs(checkers.collect()))
        };
        ByArguments::new(folder, tests, |a| &a.output_validators, make).map(OutputValidators)
    }

    /// The program that vets the reference's answers to new inputs.
    pub fn checker(&self) -> Option<Arc<CheckerProgram>> {
        self.0.distinct[self.0.secret[0]].programs().first().cloned()
    }
}

impl OutputValidator {
    pub fn programs(&self) -> &[Arc<CheckerProgram>] {
        match self {
            OutputValidator::Default(_) => &[],
            OutputValidator::Programs(checkers) => checkers,
        }
    }

    pub fn difference(
        &self,
        input: &Input,
        [expected, actual]: [&[u8]; 2],
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        if let OutputValidator::Default(tokens) = self {
            return Ok(tokens.first_difference(expected, actual));
        }
        let said =
            self.programs().iter().map(|c| c.difference(input, expected, actual, care, cancel));
        said.filter_map(Result::transpose).next().transpose()
    }
}

impl Comparison for OutputValidators {
    fn difference(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        let object = |v: &OutputValidator| v.difference(input, [expected, actual], care, cancel);
        self.0.objection(input.text().as_bytes(), object)
    }
}

/// The format's default output validator with these flags.
fn default_comparison<'a>(mut flags: impl Iterator<Item = &'a str>) -> Result<Tokens> {
    let mut tokens = Tokens::ICPC;
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let value = flags.next().and_then(|word| word.parse::<f64>().ok());
            let value = value.filter(|value| value.is_finite() && *value >= 0.0);
            value.map(Some).ok_or_else(|| anyhow!("{flag} must be followed by a number from 0 up"))
        };
        match flag {
            "case_sensitive" => tokens.case_sensitive = true,
            "space_change_sensitive" => tokens.space_change_sensitive = true,
            "float_absolute_tolerance" => tokens.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => tokens.relative_tolerance = tolerance()?,
            "float_tolerance" => tokens = tokens.within(tolerance()?),
            _ => bail!("the default output validator has no flag `{flag}`"),
        }
    }
    Ok(tokens)
}
