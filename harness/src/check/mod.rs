//! Judges solutions: known inputs first, then exhaustive tiny cases, growing ones, and the limits.

mod diagnose;
mod novelty;
mod search;
mod stages;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::format::Input;

use crate::campaign::Allowance;
use crate::fault::Fault;
use crate::finding::Verdict;
use crate::jury::Jury;
use crate::minimise::Counterexample;
use crate::parallel::Workers;
use crate::problem::{Candidate, Care, Problem, Test, Usage};
use crate::tally::Tally;
pub use diagnose::{Diagnosis, diagnose};
use search::Search;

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
}

/// What a search learned about one solution.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    pub tally: Tally,
    pub runs: u64,
    pub usage: Usage,
    /// One for each verdict that a run got, in the order of verdicts. The first is minimised.
    pub failures: Vec<Counterexample>,
    /// What enumeration covered completely.
    pub covered: Option<String>,
    /// The size of the largest input that passed, below any that broke a limit.
    pub passed_up_to: Option<String>,
    /// Whether inputs at the problem's limits were decided and passed.
    pub passed_limits: bool,
    /// Failures on the fast path, or under load, that a fresh process didn't repeat.
    pub unconfirmed: u32,
    /// What ended the search early, through no fault of the solution's.
    pub fault: Option<Fault>,
    /// How many of the checker's known tests it has met.
    known_met: usize,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match self.failures.first() {
            Some(failure) => failure.finding.verdict(),
            None if self.fault.is_some() || self.tally.cases == 0 => Verdict::Error,
            None => Verdict::Ac,
        }
    }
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

pub struct Checker<'a> {
    problem: &'a Problem,
    workers: &'a Workers,
    settings: Settings,
    jury: Jury<'a>,
    /// Given tests, fixtures, and the counterexamples to earlier solutions.
    known: Vec<Test>,
    /// Those of them that only a stored answer decides.
    stored: Vec<Test>,
}

impl<'a> Checker<'a> {
    pub fn new(
        problem: &'a Problem,
        workers: &'a Workers,
        settings: Settings,
        solutions: usize,
    ) -> Self {
        let jury = Jury::new(&*problem.reference, &problem.inputs);
        let jury = if solutions > 1 { jury.remembering() } else { jury };
        Checker { problem, workers, settings, jury, known: Vec::new(), stored: Vec::new() }
    }

    /// Adds an input that every solution meets first.
    pub fn add_known(&mut self, input: Input, stored: Stored) -> Result<(), Fault> {
        if self.known.iter().any(|test| test.input == input) {
            return Ok(());
        }
        let cancel = self.workers.interrupt();
        let tests = self.problem.reference.answer(input.clone(), Care::Quick, cancel)?;
        let computed = match &tests[..] {
            [test] => test.expected.as_deref(),
            _ => None,
        };
        match (stored, computed) {
            (Stored::Binding(stored), Some(computed)) => {
                ensure_agreement(self.problem, &input, stored, computed, cancel)?;
                self.known.push(Test::decided(input, stored.into(), "stored answer"));
            }
            (Stored::Binding(stored) | Stored::Spare(stored), None) => {
                let test = Test::decided(input, stored.into(), "stored answer");
                self.known.push(test.clone());
                self.stored.push(test);
            }
            (Stored::Spare(_) | Stored::Nothing, _) => self.known.extend(tests),
        }
        Ok(())
    }

    /// `progress` is told the number of cases so far.
    pub fn judge(&mut self, solution: &dyn Candidate, progress: &dyn Fn(u64)) -> Judgement {
        let judgement = Search::new(self, solution, Judgement::default(), progress).run(true);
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
        let judgement = Search::new(self, solution, judgement, &|_| ()).run(false);
        self.learn_from(judgement)
    }

    fn learn_from(&mut self, mut judgement: Judgement) -> Judgement {
        // Inputs that only break a limit would cost every other slow solution a time-out each.
        if let Some(Counterexample { finding, .. }) = judgement.failures.first()
            && !finding.verdict().is_limit()
            && let Err(fault) = self.add_known(finding.input.clone(), Stored::Nothing)
        {
            judgement.fault.get_or_insert(fault);
        }
        judgement.known_met = self.known.len();
        judgement
    }
}
