//! What judges a package's submissions: its output validators, or the default one.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::files::FileError;
use gainsay_harness::compare::Tokens;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Verdict;
use gainsay_harness::judge::{BatchJudge, Evaluation, Judge};
use gainsay_harness::problem::{Candidate, Care, Test};
use gainsay_harness::scripts::{CheckerProgram, Convention, Script};

use super::arguments::ByArguments;
use super::build::build;
use crate::read::{Folder, Purpose, ValidatorArgs};

/// What judges under one set of arguments. Each of them must accept.
pub struct Judges {
    judges: Vec<Box<dyn Judge>>,
    pub checkers: Vec<Arc<CheckerProgram>>,
}

pub fn judges(
    folder: &Folder,
    tests: &[Test],
    context: &Context,
) -> Result<ByArguments<Judges>, Error> {
    let mut built = Vec::new();
    for path in &folder.checkers {
        let program = build(folder, path, Purpose::Validator, context.runner()?, context.cancel);
        let program = program.map_err(|error| Error::of_build("output validator", path, &error))?;
        built.push((path, Arc::new(program)));
    }
    let time = folder.limits.stated().time;
    let make = |given: &ValidatorArgs| {
        let (mut judges, mut checkers) = (Vec::<Box<dyn Judge>>::new(), Vec::new());
        for (path, program) in &built {
            let name = path.display().to_string();
            let script = Script::new(name, program.clone(), given.of(path), time);
            let checker = Arc::new(CheckerProgram::new(script, Some(Convention::Icpc)));
            judges.push(Box::new(BatchJudge(checker.clone())));
            checkers.push(checker);
        }
        if judges.is_empty() {
            let flags = given.for_all.iter().chain(given.by_name.values().flatten());
            let tokens = default_comparison(flags.map(String::as_str));
            judges.push(Box::new(BatchJudge(tokens.map_err(|e| FileError::new(&folder.root, e))?)));
        }
        Ok(Judges { judges, checkers })
    };
    ByArguments::new(folder, tests, |a| &a.output_validators, make)
}

impl Judge for Judges {
    fn evaluate(
        &self,
        test: Test,
        candidate: &dyn Candidate,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Evaluation, Fault> {
        let evaluate = |judge: &dyn Judge, test| judge.evaluate(test, candidate, care, cancel);
        let judges: Vec<&dyn Judge> = self.judges.iter().map(|judge| &**judge).collect();
        first_or_last(&judges, test, evaluate, |evaluation| evaluation.failure.is_some())
    }
}

/// An output to a new input is right if it is so under the arguments of one secret test.
impl Judge for ByArguments<Judges> {
    fn evaluate(
        &self,
        test: Test,
        candidate: &dyn Candidate,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Evaluation, Fault> {
        let evaluate = |judges: &Judges, test| judges.evaluate(test, candidate, care, cancel);
        let is_final = |e: &Evaluation| e.verdict() != Some(Verdict::Wa);
        first_or_last(&self.of_text(test.input.text().as_bytes()), test, evaluate, is_final)
    }
}

/// The first final evaluation, or else the last.
fn first_or_last<J: Copy>(
    judges: &[J],
    test: Test,
    evaluate: impl Fn(J, Test) -> Result<Evaluation, Fault>,
    is_final: impl Fn(&Evaluation) -> bool,
) -> Result<Evaluation, Fault> {
    let (last, others) = judges.split_last().expect("there is a judge");
    for judge in others {
        let evaluation = evaluate(*judge, test.clone())?;
        if is_final(&evaluation) {
            return Ok(evaluation);
        }
    }
    evaluate(*last, test)
}

/// The format's default output validator with these flags.
fn default_comparison<'a>(mut flags: impl Iterator<Item = &'a str>) -> Result<Tokens, String> {
    let mut tokens = Tokens::ICPC;
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let value = flags.next().and_then(|word| word.parse::<f64>().ok());
            let value = value.filter(|value| value.is_finite() && *value >= 0.0);
            value.map(Some).ok_or(format!("{flag} must be followed by a number from 0 up"))
        };
        match flag {
            "case_sensitive" => tokens.case_sensitive = true,
            "space_change_sensitive" => tokens.space_change_sensitive = true,
            "float_absolute_tolerance" => tokens.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => tokens.relative_tolerance = tolerance()?,
            "float_tolerance" => tokens = tokens.within(tolerance()?),
            _ => return Err(format!("the default output validator has no flag `{flag}`")),
        }
    }
    Ok(tokens)
}
