//! From a confirmed failure to a small one that the jury stands by.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use gainsay_core::budget::NEVER;
use gainsay_core::format::Input;

use crate::attempt::Care;
pub use crate::confirm::Rate;
use crate::fault::Fault;
use crate::finding::{Finding, Verdict};
use crate::matchup::Matchup;
use crate::shrink::{Resume, Shrunk, shrink};

/// Every failing run of a time-out is slow, so its shrinking is kept short.
const LIMIT_SHRINK_TIME: Duration = Duration::from_secs(3);
/// How many of its steps are run under the real limit, by bisection.
const LIMIT_PROBES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub finding: Finding,
    /// False if shrinking was cut short or not tried.
    pub minimised: bool,
    /// Set if the program fails only now and then on the input.
    pub flaky: Option<Rate>,
}

impl From<Finding> for Counterexample {
    fn from(finding: Finding) -> Self {
        Counterexample { finding, minimised: false, flaky: None }
    }
}

impl Matchup<'_> {
    /// A confirmed failure, minimised. `None` if the answer that it differs from can't be trusted.
    pub fn counterexample(
        &self,
        confirmed: Finding,
        resume: Resume,
        patience: Duration,
        cancel: &AtomicBool,
    ) -> Result<Option<Counterexample>, Fault> {
        // Most failures shrink to an input so small that the reference needs no examining.
        if self.reference.is_in_doubt() && !self.reference.upholds(&confirmed, cancel)? {
            return Ok(None);
        }
        let least = self.minimise(confirmed, resume, patience, cancel);
        match self.reference.upholds(&least.finding, cancel) {
            // An interrupt keeps what was found.
            Ok(true) | Err(Fault::Cancelled) => Ok(Some(least)),
            upheld => upheld.map(|_| None),
        }
    }

    /// Shrinks a confirmed failure for at most `patience`. The result is confirmed too.
    pub fn minimise(
        &self,
        confirmed: Finding,
        resume: Resume,
        patience: Duration,
        cancel: &AtomicBool,
    ) -> Counterexample {
        let outcome = if confirmed.verdict().is_limit() {
            self.minimise_limit(&confirmed, resume, patience, cancel)
        } else {
            self.minimise_fault(&confirmed, resume, patience, cancel)
        };
        // Whatever goes wrong while shrinking, the confirmed failure stands.
        outcome.ok().flatten().unwrap_or_else(|| confirmed.into())
    }

    fn minimise_fault(
        &self,
        confirmed: &Finding,
        resume: Resume,
        patience: Duration,
        cancel: &AtomicBool,
    ) -> Result<Option<Counterexample>, Fault> {
        let is_program = self.candidate.is_program();
        for is_last_try in [!is_program, true] {
            let quick = self.quick_rate(&confirmed.input, cancel)?;
            let tries = quick.map_or(1, Rate::runs_to_trust_a_pass);
            let probe = |input: Input| self.probe_up_to(tries, &input, Care::Quick, cancel);
            let deadline = Instant::now() + patience;
            let Shrunk { mut steps, finished } =
                shrink(&self.problem.inputs, confirmed.clone(), &probe, resume, deadline, cancel);
            let smallest = steps.pop().unwrap_or_else(|| confirmed.clone());
            if cancel.load(Ordering::Relaxed) {
                // One last run keeps what shrinking gained before the interrupt.
                let again = self.probe(smallest.input, Care::Thorough, &NEVER)?;
                return Ok(again.map(Counterexample::from));
            }
            let again = self.confirm(smallest, cancel)?;
            if let Some(finding) = again.filter(|f| f.verdict() == confirmed.verdict()) {
                let flaky = self.flakiness(&finding.input, quick, cancel)?;
                return Ok(Some(Counterexample { finding, minimised: finished, flaky }));
            }
            if is_last_try {
                break;
            }
            self.candidate.leave_fast_path();
        }
        Ok(None)
    }

    /// Shrinks under a shorter time limit, and then keeps the smallest step that breaks the real one.
    fn minimise_limit(
        &self,
        confirmed: &Finding,
        resume: Resume,
        patience: Duration,
        cancel: &AtomicBool,
    ) -> Result<Option<Counterexample>, Fault> {
        let care = if confirmed.verdict() == Verdict::Tle { Care::Hasty } else { Care::Quick };
        // A program breaks a limit whatever the answer is.
        let unanswered = self.unanswered(self.candidate);
        let matchup = if self.candidate.is_program() { &unanswered } else { self };
        let probe = |input| matchup.probe(input, care, cancel);
        let deadline = Instant::now() + patience.min(LIMIT_SHRINK_TIME);
        let Shrunk { steps, finished } =
            shrink(&self.problem.inputs, confirmed.clone(), &probe, resume, deadline, cancel);
        let last = steps.len() - 1;
        let (mut failing, mut passing, mut next) = (0, last + 1, last);
        let mut smallest = confirmed.clone();
        for _ in 0..LIMIT_PROBES {
            if next == failing {
                break;
            }
            match matchup.probe(steps[next].input.clone(), Care::Thorough, cancel)? {
                Some(finding) if finding.verdict() == confirmed.verdict() => {
                    (failing, smallest) = (next, finding);
                }
                _ => passing = next,
            }
            next = failing.midpoint(passing);
        }
        let answer =
            self.tests(smallest.input.clone(), Care::Quick, cancel).unwrap_or_default().pop();
        let answer =
            answer.filter(|test| test.input == smallest.input).and_then(|test| test.expected);
        smallest.failure.expected = answer.map(|text| String::from_utf8_lossy(&text).into_owned());
        let minimised = finished && failing == last;
        Ok(Some(Counterexample { finding: smallest, minimised, flaky: None }))
    }
}
