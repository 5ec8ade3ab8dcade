//! A package as a problem: an accepted submission answers variations of its tests.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::format::Input;
use gainsay_harness::attempt::Care;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::fingerprint;
use gainsay_harness::inputs::{Inputs, Supplier, Validator};
use gainsay_harness::programs::{ProblemLimits, Runnable};
use gainsay_harness::reference::{Reference, Test};
use gainsay_harness::table::Cell;
use gainsay_harness::text::Variations;
use gainsay_runner::BuildError;

use super::package::Submissions;
use super::parts::grammar;
use super::solvers::ranked;
use crate::read::{Folder, Layout};
use crate::suite::Suite;
use crate::suite::build::reason;
use crate::suite::calls::Reseeded;
use crate::suite::load::Loaded;
use crate::suite::validators::Validators;
use crate::task::{Need, Task};

/// As much as an oracle gets, so that a tight limit doesn't leave cases undecided.
const LEAST_REFERENCE_TIME: Duration = Duration::from_secs(2);
/// The reference, and the two others that it takes to outvote it. Each must run every test first.
const JURY_SIZE: usize = 3;
/// An interactor may use an answer file on some tests only, so several are tried without theirs.
const DIALOGUE_PROBES: usize = 8;

pub fn open(folder: &Folder, need: Need, context: &Context) -> Result<Task, Error> {
    let (argument, limits) =
        (folder.root.to_string_lossy(), context.limits(folder.limits.stated()));
    if need == Need::Validation && folder.tests.iter().any(|test| test.call.is_some()) {
        let validators = Arc::new(Validators::build(folder, &[], context)?);
        return Ok(Task::of_inputs(checked_by(folder, &validators)?, &argument, limits));
    }
    let loaded = Loaded::new(folder, context)?;
    let mut task = Task::of_inputs(checked_by(folder, &loaded.validators)?, &argument, limits);
    task.problem.inputs.supplier = supplier(folder, &loaded);
    if need <= Need::Inputs {
        return Ok(task);
    }
    if need == Need::Judging {
        loaded.validators.check(folder, &loaded.tests, context.cancel)?;
    }
    let mut package = Submissions::new(folder, loaded.into_suite(folder, context)?, context)?;
    if need >= Need::Judging {
        if folder.validators.is_empty() && folder.spec.is_none() {
            let lack = "has no input validator, so its tests are not varied or shrunk";
            context.remark(format!("{argument} {lack}"));
        }
        package.settle_time_limit()?;
    }
    let wants_votes = need >= Need::Judging && !folder.is_dialogue();
    let mut jury = jury(&mut package, if wants_votes { JURY_SIZE } else { 1 })?;
    let (oracle, suite) = (jury.remove(0), package.suite);
    let oracle = suite.judges.of_text(b"")[0].reference(oracle);
    let mut answers =
        Answers { suite: suite.clone(), stored: HashMap::new(), oracle, is_general: true };
    if need >= Need::Judging {
        answers.store(if folder.is_dialogue() { DIALOGUE_PROBES } else { 1 }, context)?;
    }
    if answers.is_general {
        task.problem.accepted = jury;
    } else {
        (task.problem.inputs.supplier, task.problem.inputs.grammar) = (None, None);
    }
    task.problem.reference = Arc::new(answers);
    task.problem.judge = suite.judges.clone();
    Ok(Task { limits: package.limits, suite: Some(suite), ..task })
}

fn checked_by(folder: &Folder, validators: &Arc<Validators>) -> Result<Inputs, Error> {
    Ok(Inputs {
        grammar: folder.spec.as_deref().map(grammar).transpose()?,
        supplier: None,
        validator: (!validators.is_empty).then(|| validators.clone() as Arc<dyn Validator>),
    })
}

/// Variations of the tests and the generator calls with other seeds, unless a spec draws the inputs.
fn supplier(
    folder: &Folder,
    Loaded { tests, validators, generators }: &Loaded,
) -> Option<Arc<dyn Supplier>> {
    if folder.spec.is_some() || !validators.is_whole || tests.is_empty() {
        return None;
    }
    let texts = tests.iter().map(|test| test.input.text().to_string()).collect();
    let variations = Arc::new(Variations::new(texts, validators.clone()));
    let calls = folder.tests.iter().zip(tests);
    let calls =
        calls.filter_map(|(case, test)| Some((case.call.as_ref()?, test.input.text().len())));
    let is_testlib = folder.layout == Layout::Polygon;
    Some(Reseeded::beside(variations, calls, is_testlib, generators, validators.clone()))
}

/// The first accepted submissions that pass every test: at least one, and at most `size`.
fn jury(package: &mut Submissions, size: usize) -> Result<Vec<Runnable>, Fault> {
    let Folder { submissions, tests, root, .. } = package.folder;
    let time = (2 * package.limits.time).max(LEAST_REFERENCE_TIME);
    let limits = ProblemLimits { time, ..package.limits }.for_any_language();
    let mut message =
        format!("{} has no accepted submission that passes its tests", root.display());
    let mut jury = Vec::new();
    for some in ranked(package.folder).chunks(size) {
        package.judge(some)?;
        for &index in some {
            let cells = &package.cells[index];
            if let Some(fault) = cells.iter().find_map(Cell::fault) {
                return Err(fault.clone());
            }
            let mut outcomes = tests.iter().zip(cells).filter_map(|(t, c)| Some((t, c.outcome()?)));
            let failed =
                outcomes.find_map(|(test, outcome)| Some((test, outcome.failure.as_ref()?)));
            let why = match (package.program(index), failed) {
                (Err(BuildError::Cancelled), _) => return Err(Fault::Cancelled),
                (Err(error), _) => reason(error).lines().next().unwrap_or_default().to_string(),
                (_, Some((test, failure))) => format!("{} on {}", failure.kind.verdict, test.name),
                (Ok(_), None) => {
                    jury.extend(
                        package.runnable(index).map(|program| Runnable { limits, ..program }),
                    );
                    continue;
                }
            };
            message += &format!("\n  {}: {why}", submissions[index].name);
        }
        if !jury.is_empty() {
            return Ok(jury);
        }
    }
    Err(Fault::jury(message))
}

/// The package's own answers to its tests, and the reference submission's to any other input.
struct Answers {
    suite: Arc<Suite>,
    /// The tests, by their inputs' fingerprints.
    stored: HashMap<String, usize>,
    oracle: Box<dyn Reference>,
    /// Whether the oracle's outputs can serve as answers.
    is_general: bool,
}

impl Answers {
    fn store(&mut self, probes: usize, context: &Context) -> Result<(), Fault> {
        let inputs = self.suite.tests.iter().map(|test| &test.input);
        self.stored = inputs.clone().map(|input| fingerprint([input.text()])).zip(0..).collect();
        // An output validator may want more in an answer file than an output holds.
        let mut inputs: Vec<&Input> = inputs.collect();
        inputs.sort_by_key(|input| input.text().len());
        let mut probed = inputs.iter().step_by(inputs.len().div_ceil(probes));
        let answer =
            |&input: &&Input| self.oracle.answer(input.clone(), Care::Thorough, context.cancel);
        match probed.try_for_each(|input| answer(input).map(drop)) {
            Err(Fault::Jury { message, .. }) => {
                context
                    .remark(format!("only the package's own tests have answers, since {message}"));
                self.is_general = false;
            }
            answered => answered?,
        }
        Ok(())
    }
}

impl Reference for Answers {
    fn answer(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        match self.stored.get(&fingerprint([input.text()])) {
            Some(&test) => Ok(vec![Test::stored(
                input,
                self.suite.tests[test].expected.clone().unwrap_or_default(),
            )]),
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
