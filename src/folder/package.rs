//! An ICPC/Kattis package as a problem: an accepted submission answers variations of its tests.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use gainsay_core::format::Input;
use gainsay_harness::fault::Fault;
use gainsay_harness::fingerprint;
use gainsay_harness::inputs::{Inputs, Validator};
use gainsay_harness::judge::BatchJudge;
use gainsay_harness::problem::{Care, Problem, Reference, Test};
use gainsay_harness::programs::{ProblemLimits, Runnable};
use gainsay_harness::scripts::VettedOracle;
use gainsay_harness::text::Variations;
use gainsay_packages::read::Folder;
use gainsay_packages::task::{Need, Task};

use super::jury::{InputValidators, read_tests};
use super::trial::{Trial, read_answer};
use super::{reason, stated_limits};
use crate::files::{self, TestFile};
use crate::options::{ProblemArgs, interrupt};
use crate::terminal::note;

const LEAST_REFERENCE_TIME: Duration = Duration::from_secs(2);
/// The languages that make the quickest reference.
const COMPILED: [&str; 6] = ["cpp", "cc", "cxx", "c++", "c", "rs"];

pub fn open(folder: &Folder, argument: &str, args: &ProblemArgs, need: Need) -> Result<Task> {
    let tests = read_tests(folder)?;
    let mut inputs = inputs(folder, &tests, args)?;
    if need == Need::Inputs {
        return Ok(Task::of_inputs(inputs, argument, args.limits(stated_limits(folder))));
    }
    if need >= Need::Judging && folder.validators.is_empty() && folder.spec.is_none() {
        note(format!("{argument} has no input validator, so its tests are not varied or shrunk"));
    }
    let mut trial = Trial::new(folder, &tests, args)?;
    if need >= Need::Judging {
        trial.settle_time_limit()?;
    }
    let oracle = choose_reference(&trial)?;
    let oracle: Box<dyn Reference> = match trial.validators.checker() {
        Some(checker) => Box::new(VettedOracle { oracle, checker }),
        None => Box::new(oracle),
    };
    let mut reference = Answers { stored: HashMap::new(), oracle, is_general: true };
    if need >= Need::Judging {
        reference.store(folder, &tests)?;
        if !reference.is_general {
            (inputs.supplier, inputs.grammar) = (None, None);
        }
    }
    let problem = Problem {
        inputs,
        reference: Box::new(reference),
        judge: Box::new(BatchJudge(trial.validators)),
        ..Task::of_inputs(Inputs::default(), argument, trial.limits).problem
    };
    let mut subject = Task::bare(problem, argument, trial.limits);
    // The reference knows their answers, which need not be valid outputs.
    subject.tests = folder
        .tests
        .iter()
        .map(|test| TestFile { input: test.input.clone(), answer: None })
        .collect();
    Ok(subject)
}

fn inputs(folder: &Folder, tests: &[Input], args: &ProblemArgs) -> Result<Inputs> {
    let validators = InputValidators::build(folder, tests, args)?;
    let (is_whole, is_empty) = (validators.is_whole, validators.is_empty);
    let validator: Arc<dyn Validator> = Arc::new(validators);
    let mut inputs = Inputs {
        grammar: folder.spec.as_deref().map(crate::parts::grammar).transpose()?,
        supplier: None,
        validator: (!is_empty).then(|| validator.clone()),
    };
    if inputs.grammar.is_none() && is_whole && !tests.is_empty() {
        let texts = tests.iter().map(|test| test.text().to_string()).collect();
        inputs.supplier = Some(Arc::new(Variations::new(texts, validator)));
    }
    Ok(inputs)
}

/// The first accepted submission that passes every test, model solutions and compiled ones first.
fn choose_reference(trial: &Trial) -> Result<Runnable> {
    let folder = trial.folder;
    let mut accepted: Vec<_> = folder.submissions.iter().enumerate().collect();
    accepted.retain(|(_, submission)| submission.is_accepted());
    accepted.sort_by_key(|(_, s)| (!s.is_model, !files::has_extension(&s.path, &COMPILED)));
    let mut message =
        format!("{} has no accepted submission that passes its tests", folder.root.display());
    for (index, submission) in accepted {
        let outcomes = trial.outcomes(index)?;
        let failed =
            folder.tests.iter().zip(&outcomes).find(|(_, outcome)| outcome.failure.is_some());
        let why = match (trial.program(index), failed) {
            (Err(gainsay_runner::BuildError::Cancelled), _) => return Err(Fault::Cancelled.into()),
            (Err(error), _) => reason(error).lines().next().unwrap_or_default().to_string(),
            (_, Some((test, outcome))) => format!("{} on {}", outcome.verdict(), test.name),
            (Ok(program), None) => {
                let time = (2 * trial.limits.time).max(LEAST_REFERENCE_TIME);
                let limits = ProblemLimits { time, ..trial.limits }.for_any_language();
                let name = submission.path.display().to_string();
                return Ok(Runnable { name, program: program.clone(), limits });
            }
        };
        message += &format!("\n  {}: {why}", submission.name);
    }
    Err(Fault::jury(message).into())
}

/// The package's own answers to its tests, and the reference submission's to any other input.
struct Answers {
    /// By the input's fingerprint.
    stored: HashMap<String, String>,
    oracle: Box<dyn Reference>,
    /// Whether the oracle's outputs can serve as answers.
    is_general: bool,
}

impl Answers {
    fn store(&mut self, folder: &Folder, tests: &[Input]) -> Result<()> {
        for (index, test) in tests.iter().enumerate() {
            self.stored.insert(fingerprint([test.text()]), read_answer(folder, index)?);
        }
        // An output validator may want more in an answer file than an output holds.
        let Some(test) = tests.iter().min_by_key(|test| test.text().len()) else { return Ok(()) };
        match self.oracle.answer(test.clone(), Care::Thorough, interrupt()) {
            Err(Fault::Jury { message, .. }) => {
                note(format!("only the package's own tests have answers, since {message}"));
                self.is_general = false;
            }
            answered => drop(answered?),
        }
        Ok(())
    }
}

impl Reference for Answers {
    fn answer(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        match self.stored.get(&fingerprint([input.text()])) {
            Some(answer) => Ok(vec![Test::decided(input, answer.clone().into(), "stored answer")]),
            None if self.is_general => self.oracle.answer(input, care, cancel),
            None => Ok(vec![Test::undecided(input)]),
        }
    }

    fn program(&self) -> Option<&str> {
        self.oracle.program()
    }
}
