//! Judges solutions: known inputs first, then exhaustive tiny cases, growing ones, and the limits.

mod diagnose;
mod earned;
mod examine;
mod extent;
mod judgement;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::format::Input;

use crate::attempt::Care;
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::finding::Verdict;
use crate::jury::{Jury, Oracle};
use crate::minimise::Counterexample;
use crate::parallel::Workers;
use crate::problem::Problem;
use crate::reference::Test;
use crate::search::Allowance;
pub use diagnose::{Diagnosis, diagnose};
use examine::examine;
pub use extent::{Extent, Quantity};
pub use judgement::Judgement;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub seed: u64,
    /// For each solution.
    pub allowance: Allowance,
    /// Draw with this profile alone.
    pub profile: Option<usize>,
    /// The greatest size to draw, from 0 to 100.
    pub max_size: u32,
    pub shrink_time: Duration,
    /// Whether checked builds look for undefined behaviour and overflow.
    pub sanitize: bool,
    /// Whether the user has set the oracle's time limit, which the search then never shortens.
    pub is_oracle_time_given: bool,
    /// Whether drawn inputs may be invalid, since the spec is a draft or a guess.
    pub may_draw_invalid: bool,
}

/// An input that every solution meets first.
#[derive(Clone, Debug, Default)]
pub struct Known {
    /// Its file.
    pub name: String,
    /// Whether the user brought it as a failing one, so that no solution passes unless it is compared.
    pub must_be_compared: bool,
}

/// The answer that is stored beside an input. It stands in where the reference can't decide.
#[derive(Clone, Copy, Debug)]
pub enum Stored<'a> {
    Nothing,
    /// A test's: the reference must agree with it.
    Binding(&'a str),
    /// A fixture's: the reference overrules it, since the oracle may have been mended since.
    Spare(&'a str),
}

/// A reference that contradicts a stored answer is the jury's fault, whichever of them is wrong.
pub fn ensure_agreement(
    problem: &Problem,
    input: &Input,
    stored: &str,
    computed: &[u8],
    cancel: &AtomicBool,
) -> Result<(), Fault> {
    let judge = &problem.judge;
    match judge.objection(input, stored.as_bytes(), computed, Care::Quick, cancel)? {
        None => Ok(()),
        Some(why) => {
            let message = format!("the reference disagrees with the stored answer: {why}");
            Err(Fault::on_input(message, input.text()))
        }
    }
}

pub struct Tester<'a> {
    problem: &'a Problem,
    workers: &'a Workers,
    settings: Settings,
    oracle: Oracle<'a>,
    /// Given tests, fixtures, and the counterexamples to earlier solutions.
    known: Vec<Input>,
    /// Those of them that neither the oracle nor a file answers.
    undecided: Vec<(Known, Input)>,
}

impl<'a> Tester<'a> {
    pub fn new(
        problem: &'a Problem,
        workers: &'a Workers,
        settings: Settings,
        solutions: usize,
    ) -> Self {
        let mut oracle = Oracle::new(&*problem.reference);
        if settings.may_draw_invalid {
            oracle = oracle.filtering();
        }
        if solutions > 1 {
            oracle = oracle.remembering();
        }
        if let Some(time) = settings.allowance.time.filter(|_| !settings.is_oracle_time_given) {
            oracle = oracle.hurried(time);
        }
        Tester { problem, workers, settings, oracle, known: Vec::new(), undecided: Vec::new() }
    }

    /// Adds an input that every solution meets first, and says whether the oracle decides it.
    pub fn add_known(&mut self, known: Known, input: Input, stored: Stored) -> Result<bool, Fault> {
        let cancel = self.workers.interrupt();
        let tests = self.oracle.answer_given(input.clone(), cancel)?;
        let mut computed =
            tests.first().filter(|_| tests.len() == 1).and_then(|t| t.expected.as_deref());
        if let (Stored::Binding(stored), Some(answer)) = (stored, computed)
            && let Err(fault) = ensure_agreement(self.problem, &input, stored, answer, cancel)
        {
            let jury = Jury::new(self.problem, &self.oracle, None);
            computed =
                if jury.is_out_of_depth(&input, answer, cancel)? { None } else { Err(fault)? };
        }
        match (stored, computed) {
            (Stored::Binding(stored), _) | (Stored::Spare(stored), None) => {
                self.oracle.keep(Test::stored(input.clone(), stored.into()));
            }
            (_, Some(_)) => self.oracle.keep(tests[0].clone()),
            (Stored::Nothing, None) => self.undecided.push((known, input.clone())),
        }
        self.known.push(input);
        Ok(computed.is_some())
    }

    /// `progress` is told the number of cases so far.
    pub fn judge(&mut self, solution: &dyn Candidate, progress: &dyn Fn(u64)) -> Judgement {
        let judgement = examine(self, solution, Judgement::default(), true, progress);
        self.learn_from(judgement)
    }

    /// Whether an input has broken some solution since this one was judged, and might break it.
    pub fn has_news_for(&self, judgement: &Judgement) -> bool {
        judgement.known_met < self.known.len()
            && judgement.verdict() != Verdict::Wa
            && judgement.fault.is_none()
    }

    /// Tries those inputs.
    pub fn revisit(&mut self, solution: &dyn Candidate, judgement: Judgement) -> Judgement {
        let judgement = examine(self, solution, judgement, false, &|_| ());
        self.learn_from(judgement)
    }

    fn learn_from(&mut self, mut judgement: Judgement) -> Judgement {
        // Inputs that only break a limit would cost every other slow solution a time-out each.
        if let Some(Counterexample { finding, .. }) = judgement.failures.first()
            && !finding.verdict().is_limit()
            && !self.known.contains(&finding.input)
        {
            self.known.push(finding.input.clone());
        }
        judgement.known_met = self.known.len();
        judgement
    }
}
