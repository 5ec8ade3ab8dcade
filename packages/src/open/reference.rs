//! A package as a problem: an accepted submission answers variations of its tests.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::files::has_extension;
use gainsay_core::format::Input;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Verdict;
use gainsay_harness::fingerprint;
use gainsay_harness::inputs::{Inputs, Validator};
use gainsay_harness::problem::{Care, Reference, Test};
use gainsay_harness::programs::{ProblemLimits, Runnable};
use gainsay_harness::scripts::VettedOracle;
use gainsay_harness::table::Cell;
use gainsay_harness::text::Variations;
use gainsay_runner::BuildError;

use super::build::reason;
use super::package::{Package, read_tests};
use super::parts::grammar;
use super::validators::Validators;
use crate::read::Folder;
use crate::task::{Need, Task, TestFile};

/// As much as an oracle gets, so that a tight limit doesn't leave cases undecided.
const LEAST_REFERENCE_TIME: Duration = Duration::from_secs(2);
/// The languages that make the quickest reference.
const COMPILED: [&str; 6] = ["cpp", "cc", "cxx", "c++", "c", "rs"];

pub fn open(folder: &Folder, need: Need, context: &Context) -> Result<Task, Error> {
    let (argument, tests) = (folder.root.to_string_lossy(), read_tests(folder)?);
    let inputs = inputs(folder, &tests, context)?;
    let mut task = Task::of_inputs(inputs, &argument, context.limits(folder.limits.stated()));
    if need == Need::Inputs {
        return Ok(task);
    }
    let mut package = Package::new(folder, tests, context)?;
    if need >= Need::Judging {
        if folder.validators.is_empty() && folder.spec.is_none() {
            let lack = "has no input validator, so its tests are not varied or shrunk";
            context.remark(format!("{argument} {lack}"));
        }
        package.settle_time_limit()?;
    }
    let oracle = choose_reference(&mut package)?;
    let oracle: Box<dyn Reference> = match package.judges.of_text(b"")[0].checkers.first() {
        Some(checker) => Box::new(VettedOracle { oracle, checker: checker.clone() }),
        None => Box::new(oracle),
    };
    let mut reference = Answers { stored: HashMap::new(), oracle, is_general: true };
    if need >= Need::Judging {
        reference.store(package.tests, context)?;
        if !reference.is_general {
            (task.problem.inputs.supplier, task.problem.inputs.grammar) = (None, None);
        }
    }
    task.problem.reference = Arc::new(reference);
    task.problem.judge = Arc::new(package.judges);
    task.limits = package.limits;
    // The reference knows their answers, which need not be valid outputs.
    let inputs = folder.tests.iter().map(|test| test.input.clone());
    task.tests = inputs.map(|input| TestFile { input, answer: None }).collect();
    Ok(task)
}

fn inputs(folder: &Folder, tests: &[Test], context: &Context) -> Result<Inputs, Error> {
    let validators = Validators::build(folder, tests, context)?;
    let (is_whole, is_empty) = (validators.is_whole, validators.is_empty);
    let validator: Arc<dyn Validator> = Arc::new(validators);
    let mut inputs = Inputs {
        grammar: folder.spec.as_deref().map(grammar).transpose()?,
        supplier: None,
        validator: (!is_empty).then(|| validator.clone()),
    };
    if inputs.grammar.is_none() && is_whole && !tests.is_empty() {
        let texts = tests.iter().map(|test| test.input.text().to_string()).collect();
        inputs.supplier = Some(Arc::new(Variations::new(texts, validator)));
    }
    Ok(inputs)
}

/// The first accepted submission that passes every test, model solutions and compiled ones first.
fn choose_reference(package: &mut Package) -> Result<Runnable, Fault> {
    let Folder { submissions, tests, root, .. } = package.folder;
    let mut accepted: Vec<_> = submissions.iter().enumerate().collect();
    accepted.retain(|(_, submission)| submission.is_accepted());
    accepted.sort_by_key(|(_, s)| (!s.is_model, !has_extension(&s.path, &COMPILED)));
    let mut message =
        format!("{} has no accepted submission that passes its tests", root.display());
    for (index, submission) in accepted {
        package.judge(&[index], Some(1))?;
        let cells = &package.cells[index];
        if let Some(fault) = cells.iter().find_map(Cell::fault) {
            return Err(fault.clone());
        }
        let verdicts = tests.iter().zip(cells).filter_map(|(t, cell)| Some((t, cell.verdict()?)));
        let failed = verdicts.into_iter().find(|(_, verdict)| *verdict != Verdict::Ac);
        let why = match (package.program(index), failed) {
            (Err(BuildError::Cancelled), _) => return Err(Fault::Cancelled),
            (Err(error), _) => reason(error).lines().next().unwrap_or_default().to_string(),
            (_, Some((test, verdict))) => format!("{verdict} on {}", test.name),
            (Ok(program), None) => {
                let time = (2 * package.limits.time).max(LEAST_REFERENCE_TIME);
                let limits = ProblemLimits { time, ..package.limits }.for_any_language();
                let name = submission.path.display().to_string();
                return Ok(Runnable { name, program: program.clone(), limits });
            }
        };
        message += &format!("\n  {}: {why}", submission.name);
    }
    Err(Fault::jury(message))
}

/// The package's own answers to its tests, and the reference submission's to any other input.
struct Answers {
    /// By the input's fingerprint.
    stored: HashMap<String, Vec<u8>>,
    oracle: Box<dyn Reference>,
    /// Whether the oracle's outputs can serve as answers.
    is_general: bool,
}

impl Answers {
    fn store(&mut self, tests: Vec<Test>, context: &Context) -> Result<(), Fault> {
        // An output validator may want more in an answer file than an output holds.
        let shortest = tests.iter().map(|test| &test.input).min_by_key(|input| input.text().len());
        let answer =
            |input: &Input| self.oracle.answer(input.clone(), Care::Thorough, context.cancel);
        match shortest.map(answer).transpose() {
            Err(Fault::Jury { message, .. }) => {
                context
                    .remark(format!("only the package's own tests have answers, since {message}"));
                self.is_general = false;
            }
            answered => drop(answered?),
        }
        let entry = |test: Test| Some((fingerprint([test.input.text()]), test.expected?));
        self.stored = tests.into_iter().filter_map(entry).collect();
        Ok(())
    }
}

impl Reference for Answers {
    fn answer(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        match self.stored.get(&fingerprint([input.text()])) {
            Some(answer) => Ok(vec![Test::stored(input, answer.clone())]),
            None if self.is_general => self.oracle.answer(input, care, cancel),
            None => Ok(vec![Test::undecided(input)]),
        }
    }

    fn runnable(&self) -> Option<&Runnable> {
        self.oracle.runnable()
    }

    fn distrust_fast_path(&self) {
        self.oracle.distrust_fast_path();
    }
}
