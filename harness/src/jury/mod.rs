//! Who gives the answers in a search: the oracle as far as it reaches, and stand-ins beyond.
//! Before a solution is blamed, the jury examines whoever gave the answer.

mod examination;
mod oracle;
mod record;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use gainsay_core::format::Input;
use gainsay_core::threads::lock;

use crate::attempt::Care;
use crate::fault::Fault;
use crate::finding::Finding;
use crate::problem::Problem;
use crate::programs::Runnable;
use crate::reach::{Bulk, Reach};
use crate::reference::{Reference, Test};
use crate::variants::Variant;
pub use oracle::{Oracle, too_slow};

/// A copy of the solution is trusted only once it has matched the oracle on this many inputs.
const LEAST_CONFIRMED: usize = 8;
/// A stand-in that fails this often is spared inputs as large.
const PATIENCE: usize = 2;

pub struct Jury<'a> {
    problem: &'a Problem,
    oracle: &'a Oracle<'a>,
    /// The folder's accepted solutions, but for the candidate.
    accepted: Vec<StandIn<&'a Runnable>>,
    is_candidate_accepted: bool,
    /// The candidate with wider integers. It can show an overflow, and nothing else.
    widened: Option<StandIn<&'a Variant<'a>>>,
    /// Whether an answer has been found unsound.
    is_in_doubt: AtomicBool,
    remarks: Mutex<Vec<String>>,
}

/// A program that answers beyond the oracle, once it has matched the oracle within its reach.
struct StandIn<P> {
    program: P,
    is_confirmed: OnceLock<bool>,
    is_dismissed: AtomicBool,
    reach: Mutex<Reach>,
}

/// Who gave an answer.
#[derive(Clone, Copy)]
enum Referee {
    Oracle,
    Accepted(usize),
    Widened,
}

impl<'a> Jury<'a> {
    pub fn new(problem: &'a Problem, oracle: &'a Oracle<'a>, candidate: Option<&Runnable>) -> Self {
        let is = |other: Option<&Runnable>, one: &Runnable| other.is_some_and(|o| o.is_same(one));
        let others = problem.accepted.iter().filter(|accepted| {
            !is(candidate, accepted) && !is(oracle.reference.runnable(), accepted)
        });
        Jury {
            problem,
            oracle,
            accepted: others.map(StandIn::new).collect(),
            is_candidate_accepted: problem.accepted.iter().any(|a| is(candidate, a)),
            widened: None,
            is_in_doubt: AtomicBool::new(false),
            remarks: Mutex::default(),
        }
    }

    pub fn with_widened(self, copy: &'a Variant<'a>) -> Self {
        Jury { widened: Some(StandIn::new(copy)), ..self }
    }

    /// Whether inputs lie beyond the oracle that no accepted solution answers.
    pub fn lacks_answers(&self) -> bool {
        self.oracle.has_edge() && self.accepted.iter().all(StandIn::is_dismissed)
    }

    /// What the user should know about the answers that were given.
    pub fn remarks(&self) -> Vec<String> {
        lock(&self.remarks).clone()
    }

    /// Who gives the answer to this input, unless it is the oracle or a file.
    pub fn stand_in_for(&self, input: &Input, cancel: &AtomicBool) -> Option<String> {
        match self.ask(input.clone(), Care::Quick, cancel).ok()?.1 {
            Referee::Oracle => None,
            Referee::Accepted(index) => {
                Some(format!("the accepted solution {}", self.accepted[index].program.name))
            }
            Referee::Widened => Some(
                "a copy of the solution with 64-bit integers, which matches the oracle wherever \
                 that reaches: an integer overflows"
                    .to_string(),
            ),
        }
    }

    fn remark(&self, remark: String) {
        let mut remarks = lock(&self.remarks);
        if !remarks.contains(&remark) {
            remarks.push(remark);
        }
    }

    fn ask(
        &self,
        input: Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<(Vec<Test>, Referee), Fault> {
        let tests = self.oracle.answer(input, care, cancel)?;
        let [Test { input, expected: None, .. }] = &tests[..] else {
            return Ok((tests, Referee::Oracle));
        };
        for (index, accepted) in self.accepted.iter().enumerate() {
            if let Some(answer) = accepted.answer(accepted.program, self, 0, input, care, cancel)? {
                let test = Test::decided(input.clone(), answer, "accepted solution");
                return Ok((vec![test], Referee::Accepted(index)));
            }
        }
        if let Some(widened) = self.widened.as_ref().filter(|_| self.lacks_answers())
            && let Some(copy) = widened.program.get()
            && let Some(answer) =
                widened.answer(copy, self, LEAST_CONFIRMED, input, care, cancel)?
        {
            // To agree with a copy of itself is not to be right, so the test stays undecided.
            let test = Test { expected: Some(answer), ..Test::undecided(input.clone()) };
            return Ok((vec![test], Referee::Widened));
        }
        Ok((tests, Referee::Oracle))
    }

    /// Whether a program gives the oracle's answer to each of these tests.
    fn matches(
        &self,
        program: &Runnable,
        tests: Vec<Test>,
        cancel: &AtomicBool,
    ) -> Result<bool, Fault> {
        for test in tests {
            if self.problem.judge.evaluate(test, program, Care::Quick, cancel)?.failure.is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl<P> StandIn<P> {
    fn new(program: P) -> Self {
        let reach = Mutex::new(Reach::new(PATIENCE));
        StandIn { program, is_confirmed: OnceLock::new(), is_dismissed: false.into(), reach }
    }

    fn is_dismissed(&self) -> bool {
        self.is_dismissed.load(Ordering::Relaxed) || self.is_confirmed.get() == Some(&false)
    }

    fn dismiss(&self) {
        self.is_dismissed.store(true, Ordering::Relaxed);
    }

    /// `None` if it isn't trusted, or can't answer either.
    fn answer(
        &self,
        program: &Runnable,
        jury: &Jury,
        least_confirmed: usize,
        input: &Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<Vec<u8>>, Fault> {
        if self.is_confirmed.get().is_none() {
            let sample = jury.oracle.sample();
            if sample.len() < least_confirmed {
                return Ok(None);
            }
            let _ = self.is_confirmed.set(jury.matches(program, sample, cancel)?);
        }
        let bulk = Bulk::of(input);
        if self.is_dismissed() || care != Care::Thorough && !lock(&self.reach).allows(&bulk) {
            return Ok(None);
        }
        let answer = program.output(input, care, cancel)?;
        if answer.is_none() {
            lock(&self.reach).strike(bulk.blamed_on_length());
        }
        Ok(answer)
    }
}

impl Reference for Jury<'_> {
    fn answer(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        Ok(self.ask(input, care, cancel)?.0)
    }

    fn runnable(&self) -> Option<&Runnable> {
        self.oracle.reference.runnable()
    }

    fn distrust_fast_path(&self) {
        self.oracle.reference.distrust_fast_path();
        self.accepted.iter().for_each(|accepted| accepted.program.program.leave_fast_path());
    }

    fn upholds(&self, finding: &Finding, cancel: &AtomicBool) -> Result<bool, Fault> {
        let is_upheld = self.examine(finding, cancel)?;
        self.is_in_doubt.fetch_or(!is_upheld, Ordering::Relaxed);
        Ok(is_upheld)
    }

    fn is_in_doubt(&self) -> bool {
        self.is_in_doubt.load(Ordering::Relaxed)
    }
}
