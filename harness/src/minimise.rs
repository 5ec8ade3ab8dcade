//! From a failure seen once on the fast path to a small one that a fresh process repeats.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use gainsay_core::budget::NEVER;
use gainsay_core::format::Input;
use serde::{Deserialize, Serialize};

use crate::fault::Fault;
use crate::finding::{Finding, Verdict};
use crate::matchup::Matchup;
use crate::problem::Care;
use crate::shrink::{Resume, Shrunk, shrink};

/// A failure that a fresh process doesn't repeat at once is given this many runs, or this long.
const RECURRENCE_RUNS: u32 = 3_000;
const RECURRENCE_TIME: Duration = Duration::from_secs(4);
const FLAKINESS_RUNS: u32 = 12;
const RATE_RUNS: u32 = 200;
const RATE_TIME: Duration = Duration::from_millis(600);
const MAX_RETRIES: u32 = 200;
/// Every failing run of a time-out is slow, so its shrinking is kept short.
const LIMIT_SHRINK_TIME: Duration = Duration::from_secs(3);

/// How often a program failed when run again and again on one input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rate {
    pub failures: u32,
    pub runs: u32,
}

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
    /// Repeats a failure in fresh processes. `None` if they pass: then the fast path, or the load on
    /// the machine, was to blame. Nothing else should be running, since time counts.
    pub fn confirm(&self, seen: Finding, cancel: &AtomicBool) -> Result<Option<Finding>, Fault> {
        let confirmed = self.probe(seen.input.clone(), Care::Thorough, cancel)?;
        if confirmed.is_some() || seen.verdict().is_limit() {
            return Ok(confirmed);
        }
        if !self.candidate.is_program() {
            let message = "the reference gave two different answers for one input";
            return Err(Fault::on_input(message, seen.input.text()));
        }
        let (_, recurred) = self.repeat(&seen.input, Care::Thorough, Until::Failure, cancel)?;
        if recurred.is_none() {
            if self.stands_alone(&seen, cancel)? {
                return Ok(Some(seen));
            }
            self.candidate.leave_fast_path();
            self.reference.distrust_fast_path();
        }
        Ok(recurred)
    }

    /// Whether one sighting is proof: a fresh process failed, against an answer that is confirmed.
    fn stands_alone(&self, seen: &Finding, cancel: &AtomicBool) -> Result<bool, Fault> {
        let Finding { input, failure } = seen;
        if !failure.is_fresh || seen.verdict() != Verdict::Wa {
            return Ok(failure.is_fresh);
        }
        let tests = self.tests(input.clone(), Care::Thorough, cancel)?;
        let Some(expected) = tests.first().and_then(|test| test.expected.as_deref()) else {
            return Ok(false);
        };
        let (judge, actual) = (&self.problem.judge, failure.actual.as_bytes());
        Ok(judge.objection(input, expected, actual, Care::Thorough, cancel)?.is_some())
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
            self.minimise_limit(&confirmed, resume, cancel)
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
            let tries = if is_program { self.tries_needed(&confirmed.input, cancel)? } else { 1 };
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
                let flaky = self.flakiness(&finding.input, tries > 1, cancel)?;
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
        cancel: &AtomicBool,
    ) -> Result<Option<Counterexample>, Fault> {
        let care = if confirmed.verdict() == Verdict::Tle { Care::Hasty } else { Care::Quick };
        let probe = |input| self.probe(input, care, cancel);
        let deadline = Instant::now() + LIMIT_SHRINK_TIME;
        let Shrunk { steps, finished } =
            shrink(&self.problem.inputs, confirmed.clone(), &probe, resume, deadline, cancel);
        let last = steps.len() - 1;
        let (mut failing, mut passing, mut next) = (0, last + 1, last);
        let mut smallest = confirmed.clone();
        for _ in 0..3 {
            if next == failing {
                break;
            }
            match self.probe(steps[next].input.clone(), Care::Thorough, cancel)? {
                Some(finding) if finding.verdict() == confirmed.verdict() => {
                    (failing, smallest) = (next, finding);
                }
                _ => passing = next,
            }
            next = failing.midpoint(passing);
        }
        let minimised = finished && failing == last;
        Ok(Some(Counterexample { finding: smallest, minimised, flaky: None }))
    }

    /// How many runs it takes to trust that an input passes.
    fn tries_needed(&self, input: &Input, cancel: &AtomicBool) -> Result<u32, Fault> {
        let (rate, _) = self.repeat(input, Care::Quick, Until::Runs(FLAKINESS_RUNS), cancel)?;
        if rate.failures == rate.runs {
            return Ok(1);
        }
        let (mut rate, _) = self.repeat(input, Care::Quick, Until::Runs(RATE_RUNS), cancel)?;
        if rate.failures == 0 {
            self.candidate.leave_fast_path();
            rate = self.repeat(input, Care::Quick, Until::Runs(RATE_RUNS), cancel)?.0;
        }
        Ok((5 * rate.runs / rate.failures.max(1)).clamp(2, MAX_RETRIES))
    }

    /// The rate of failure in fresh processes, unless every run fails. One failure is already seen.
    fn flakiness(
        &self,
        input: &Input,
        is_suspected: bool,
        cancel: &AtomicBool,
    ) -> Result<Option<Rate>, Fault> {
        if !self.candidate.is_program() {
            return Ok(None);
        }
        let (glance, _) = self.repeat(input, Care::Thorough, Until::Runs(3), cancel)?;
        if glance.failures == glance.runs && !is_suspected {
            return Ok(None);
        }
        let (more, _) = self.repeat(input, Care::Thorough, Until::Runs(RATE_RUNS), cancel)?;
        let failures = 1 + glance.failures + more.failures;
        let rate = Rate { failures, runs: 1 + glance.runs + more.runs };
        Ok((rate.failures < rate.runs).then_some(rate))
    }

    fn repeat(
        &self,
        input: &Input,
        care: Care,
        until: Until,
        cancel: &AtomicBool,
    ) -> Result<(Rate, Option<Finding>), Fault> {
        let (runs, time) = match until {
            Until::Failure => (RECURRENCE_RUNS, RECURRENCE_TIME),
            Until::Runs(runs) => (runs, RATE_TIME),
        };
        let Some(test) = self.tests(input.clone(), care, cancel)?.into_iter().next() else {
            return Ok((Rate::default(), None));
        };
        let deadline = Instant::now() + time;
        let mut rate = Rate::default();
        while rate.runs < runs && (rate.runs == 0 || Instant::now() < deadline) {
            let finding = self.judge(test.clone(), care, cancel)?.into_finding();
            rate.runs += 1;
            rate.failures += u32::from(finding.is_some());
            if finding.is_some() && matches!(until, Until::Failure) {
                return Ok((rate, finding));
            }
        }
        Ok((rate, None))
    }
}

#[derive(Clone, Copy)]
enum Until {
    Failure,
    Runs(u32),
}
