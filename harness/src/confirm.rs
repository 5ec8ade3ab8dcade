//! Whether a failure that was seen once is the program's own, and how often it happens.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gainsay_core::format::Input;
use gainsay_core::text::{block, counted};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::attempt::Care;
use crate::fault::Fault;
use crate::finding::{Finding, Verdict};
use crate::matchup::Matchup;

/// A failure with rate r is missed by `CERTAINTY / r` runs once in a thousand times.
const CERTAINTY: u32 = 7;
/// Enough to see that a program fails every time, and too few to be felt.
const GLANCE: Repeats = Repeats { runs: 8, failures: u32::MAX, time: Duration::from_millis(300) };
const FRESH_GLANCE: Repeats = Repeats { runs: 2, ..GLANCE };
/// On the fast path, even a rare failure recurs often enough within this to give a rate.
const RATE: Repeats = Repeats { runs: 30_000, failures: 8, time: Duration::from_secs(3) };
/// A rate for the report, of a program that fails often.
const FRESH_RATE: Repeats =
    Repeats { runs: 200, failures: u32::MAX, time: Duration::from_millis(600) };
/// The most time for fresh runs to repeat a failure that recurs on the fast path, and one that doesn't.
/// A busy machine needs minutes for the 3,500 starts of Python that a rate of 1 in 500 calls for.
const RECURRENCE_TIMES: (Duration, Duration) = (Duration::from_secs(300), Duration::from_secs(15));
/// Fewer fresh runs than this would miss a failure that depends on addresses.
const LEAST_FRESH_RUNS: u32 = 60;
/// Shrinking a rare failure can't afford more runs for each input that passes.
const MAX_RETRIES: u32 = 2_000;

/// How often a program failed when run again and again on one input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rate {
    pub failures: u32,
    pub runs: u32,
}

impl Rate {
    pub(crate) fn runs_to_trust_a_pass(self) -> u32 {
        (CERTAINTY * self.runs / self.failures.max(1)).clamp(2, MAX_RETRIES)
    }
}

/// Repeating ends at the first of these.
#[derive(Clone, Copy)]
struct Repeats {
    runs: u32,
    failures: u32,
    time: Duration,
}

impl Matchup<'_> {
    /// Repeats a failure in fresh processes. `None` if the fast path, or the load on the machine,
    /// was to blame. Nothing else should be running, since time counts.
    pub fn confirm(&self, seen: Finding, cancel: &AtomicBool) -> Result<Option<Finding>, Fault> {
        // A broken limit shows without an answer, which would be slow to get for such an input.
        if seen.verdict().is_limit()
            && self.candidate.is_program()
            && let Some(mut again) =
                self.unanswered(self.candidate).probe(seen.input.clone(), Care::Thorough, cancel)?
        {
            again.failure.expected = seen.failure.expected;
            return Ok(Some(again));
        }
        let confirmed = self.probe(seen.input.clone(), Care::Thorough, cancel)?;
        if confirmed.is_some() || seen.verdict().is_limit() {
            return Ok(confirmed);
        }
        if !self.candidate.is_program() {
            let message = "the reference gave two different answers for one input";
            return Err(Fault::on_input(message, seen.input.text()));
        }
        if seen.verdict() == Verdict::Wa && !self.is_still_wrong(&seen, cancel)? {
            return Ok(None);
        }
        if seen.failure.is_fresh {
            return Ok(Some(seen));
        }
        let (quick, _) = self.repeat(&seen.input, Care::Quick, RATE, cancel)?;
        let (runs, time) = match quick.failures {
            0 => (CERTAINTY * quick.runs, RECURRENCE_TIMES.1),
            failures => (CERTAINTY * quick.runs / failures, RECURRENCE_TIMES.0),
        };
        let until_one = Repeats { runs: runs.max(LEAST_FRESH_RUNS), failures: 1, time };
        let (fresh, recurred) = self.repeat(&seen.input, Care::Thorough, until_one, cancel)?;
        if recurred.is_some() {
            return Ok(recurred);
        }
        let is_fast_paths_fault = quick.failures > 0 && fresh.runs >= runs;
        if seen.verdict() == Verdict::Wa && !is_fast_paths_fault {
            let message = format!(
                "it gave a wrong answer ({}), and then the right one in {} of a fresh process. \
                 It may be wrong very rarely",
                seen.failure.detail,
                counted(fresh.runs.into(), "run")
            );
            let input = block("input", seen.input.text());
            return Err(Fault::Unproven(format!("{message}\n{}", input.trim_end())));
        }
        self.candidate.leave_fast_path();
        Ok(None)
    }

    /// Whether a fresh answer rejects the output that was seen. If not, the jury's fast path erred.
    fn is_still_wrong(&self, seen: &Finding, cancel: &AtomicBool) -> Result<bool, Fault> {
        let Finding { input, failure } = seen;
        let tests = self.tests(input.clone(), Care::Thorough, cancel)?;
        let Some(expected) = tests.first().and_then(|test| test.expected.as_deref()) else {
            return Ok(false);
        };
        let (judge, actual) = (&self.problem.judge, failure.actual.as_bytes());
        let is_wrong = judge.objection(input, expected, actual, Care::Thorough, cancel)?.is_some();
        if !is_wrong {
            self.reference.distrust_fast_path();
        }
        Ok(is_wrong)
    }

    /// The rate of failure on the fast path, unless every run fails. A failure that only fresh
    /// processes show takes the candidate off the fast path.
    pub(crate) fn quick_rate(
        &self,
        input: &Input,
        cancel: &AtomicBool,
    ) -> Result<Option<Rate>, Fault> {
        if !self.candidate.is_program() {
            return Ok(None);
        }
        let (glance, _) = self.repeat(input, Care::Quick, GLANCE, cancel)?;
        if glance.failures == glance.runs {
            return Ok(None);
        }
        let (mut rate, _) = self.repeat(input, Care::Quick, RATE, cancel)?;
        if rate.failures == 0 {
            self.candidate.leave_fast_path();
            rate = self.repeat(input, Care::Quick, RATE, cancel)?.0;
        }
        Ok(Some(rate))
    }

    /// The rate of failure, unless every fresh run fails. One failure is already seen.
    pub(crate) fn flakiness(
        &self,
        input: &Input,
        quick: Option<Rate>,
        cancel: &AtomicBool,
    ) -> Result<Option<Rate>, Fault> {
        if !self.candidate.is_program() {
            return Ok(None);
        }
        let (glance, _) = self.repeat(input, Care::Thorough, FRESH_GLANCE, cancel)?;
        if glance.failures == glance.runs && quick.is_none() {
            return Ok(None);
        }
        let (more, _) = self.repeat(input, Care::Thorough, FRESH_RATE, cancel)?;
        let (failures, runs) = (glance.failures + more.failures, glance.runs + more.runs);
        // So few fresh runs can't measure a rare failure.
        let rare = quick.filter(|quick| failures == 0 && quick.failures > 0);
        Ok((failures < runs)
            .then(|| rare.unwrap_or(Rate { failures: failures + 1, runs: runs + 1 })))
    }

    /// Runs on every core. Returns the rate, and one of the failures.
    fn repeat(
        &self,
        input: &Input,
        care: Care,
        until: Repeats,
        cancel: &AtomicBool,
    ) -> Result<(Rate, Option<Finding>), Fault> {
        let Some(test) = self.tests(input.clone(), care, cancel)?.into_iter().next() else {
            return Ok((Rate::default(), None));
        };
        let deadline = Instant::now() + until.time;
        let (runs, failures, first) = (AtomicU32::new(0), AtomicU32::new(0), OnceLock::new());
        let goes_on = |_: &u32| {
            failures.load(Relaxed) < until.failures
                && (runs.load(Relaxed) == 0 || Instant::now() < deadline)
        };
        (0..until.runs).into_par_iter().take_any_while(goes_on).try_for_each(|_| {
            if let Some(finding) = self.judge(test.clone(), care, cancel)?.into_finding() {
                failures.fetch_add(1, Relaxed);
                let _ = first.set(finding);
            }
            runs.fetch_add(1, Relaxed);
            Ok::<_, Fault>(())
        })?;
        Ok((Rate { failures: failures.into_inner(), runs: runs.into_inner() }, first.into_inner()))
    }
}
