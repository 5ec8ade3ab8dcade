//! What judges a package's submissions: its output validators, or the default one.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::files::FileError;
use gainsay_core::format::Input;
use gainsay_harness::attempt::Care;
use gainsay_harness::candidate::Candidate;
use gainsay_harness::compare::Tokens;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Verdict;
use gainsay_harness::judge::{BatchJudge, Evaluation, Host, InteractiveJudge, Judge};
use gainsay_harness::programs::Runnable;
use gainsay_harness::reference::{Reference, Test};
use gainsay_harness::scripts::{CheckerProgram, InteractorProgram, Script, VettedOracle};
use gainsay_runner::Program;

use super::arguments::ByArguments;
use super::build::build_for_jury;
use crate::read::{Folder, ValidatorArgs};

/// What the ICPC format calls the typical default.
const VALIDATION_TIME: Duration = Duration::from_secs(60);

/// What judges under one set of arguments. Each of them must accept.
pub struct Judges {
    judges: Vec<Box<dyn Judge>>,
    checkers: Vec<Arc<CheckerProgram>>,
    /// In an interactive or a multi-pass problem.
    dialogue: Option<InteractiveJudge>,
}

impl Judges {
    /// A right solution as the source of answers, which these judges must accept.
    pub fn reference(&self, oracle: Runnable) -> Box<dyn Reference> {
        match (&self.dialogue, self.checkers.first()) {
            (Some(judge), _) => Box::new(judge.reference(Some(oracle))),
            (None, Some(checker)) => Box::new(VettedOracle { oracle, checker: checker.clone() }),
            (None, None) => Box::new(oracle),
        }
    }
}

pub fn judges(
    folder: &Folder,
    tests: &[Arc<Test>],
    context: &Context,
) -> Result<ByArguments<Arc<Judges>>, Error> {
    let build = |role, path| Ok::<_, Error>((path, build_for_jury(folder, role, path, context)?));
    let role = if folder.is_icpc() { "output validator" } else { "checker" };
    let (built, interactor) = rayon::join(
        || folder.checkers.iter().map(|path| build(role, path)).collect::<Result<Vec<_>, _>>(),
        || folder.interactor.as_ref().map(|path| build("interactor", path)).transpose(),
    );
    let (built, interactor) = (built?, interactor?);
    let time = folder.limits.validation_time.unwrap_or(VALIDATION_TIME);
    let (convention, is_scored) = (folder.comparison.convention, folder.scoring.is_some());
    let make = |given: &ValidatorArgs| {
        let script = |(path, program): &(&Path, Arc<Program>)| {
            Script::new(path.display().to_string(), program.clone(), given.of(path), time)
        };
        let checker = |built| {
            let checker = CheckerProgram::new(script(built), convention);
            Arc::new(if is_scored { checker.scored() } else { checker })
        };
        let checkers: Vec<_> = built.iter().map(checker).collect();
        let interactor =
            interactor.as_ref().map(|built| InteractorProgram::new(script(built), convention));
        let host = host(interactor, checkers.first().cloned(), is_scored, folder.passes);
        let dialogue = host.map(|host| InteractiveJudge::new(host, folder.passes.unwrap_or(1)));
        let mut judges: Vec<Box<dyn Judge>> = match &dialogue {
            Some(judge) => vec![Box::new(judge.clone())],
            None => checkers.iter().map(|c| Box::new(BatchJudge(c.clone())) as _).collect(),
        };
        if judges.is_empty() {
            let flags = given.for_all.iter().chain(given.by_name.values().flatten());
            let tokens = default_comparison(flags.map(String::as_str));
            judges.push(Box::new(BatchJudge(tokens.map_err(|e| FileError::new(&folder.root, e))?)));
        }
        Ok(Arc::new(Judges { judges, checkers, dialogue }))
    };
    ByArguments::new(folder, tests, |a| &a.output_validators, make)
}

/// The jury's program that takes part in each run, if one does.
pub fn host(
    interactor: Option<InteractorProgram>,
    checker: Option<Arc<CheckerProgram>>,
    is_scored: bool,
    passes: Option<u32>,
) -> Option<Arc<dyn Host>> {
    let Some(mut host) = interactor else {
        return checker.filter(|_| passes > Some(1)).map(|checker| checker as _);
    };
    if let Some(checker) = checker {
        host = host.with_checker(checker);
    }
    Some(Arc::new(if is_scored { host.scored() } else { host }))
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

    fn objection(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        let said = self.judges.iter().map(|j| j.objection(input, expected, actual, care, cancel));
        said.filter_map(Result::transpose).next().transpose()
    }
}

/// An output to a new input is right if it is so under the arguments of one secret test.
impl Judge for ByArguments<Arc<Judges>> {
    fn evaluate(
        &self,
        test: Test,
        candidate: &dyn Candidate,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Evaluation, Fault> {
        let evaluate = |judges: &Arc<Judges>, test| judges.evaluate(test, candidate, care, cancel);
        let is_final = |e: &Evaluation| e.verdict() != Some(Verdict::Wa);
        first_or_last(&self.of_text(test.input.text().as_bytes()), test, evaluate, is_final)
    }

    fn objection(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        let sets = self.of_text(input.text().as_bytes()).into_iter();
        let objections = sets.map(|judges| judges.objection(input, expected, actual, care, cancel));
        Ok(objections.collect::<Result<Option<Vec<_>>, _>>()?.and_then(|mut all| all.pop()))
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
