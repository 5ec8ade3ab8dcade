//! Holds the accepted solutions to the tests, and settles the time limit by them.

use std::collections::HashSet;
use std::time::Duration;

use gainsay_harness::attempt::Care;
use gainsay_harness::data::{Setter, Solution};
use gainsay_harness::fault::Fault;
use gainsay_harness::fingerprint;
use gainsay_harness::reference::Test;
use nix::time::ClockId;

use super::setup::Setup;

/// The package format wants this margin over the slowest accepted solution.
const LEAST_MARGIN: u32 = 2;
/// Between the formats' defaults of 2 and 5.
const SUGGESTED_MARGIN: f64 = 3.0;

pub struct Timing {
    /// The most CPU time that an accepted solution used on a test, if any was timed.
    pub slowest: Option<Duration>,
    /// The problem's own limit. It is doubled only while it leaves too little margin, so that the
    /// package seldom depends on a measurement.
    pub limit: Duration,
    /// The tests that every accepted solution has passed.
    passed: HashSet<String>,
}

impl Timing {
    pub(super) fn new(limit: Duration) -> Timing {
        Timing { slowest: None, limit, passed: HashSet::new() }
    }

    /// A flag fixes it. So does a source package, whose time-outs must stay time-outs.
    pub(super) fn is_fixed(setup: &Setup) -> bool {
        setup.context.overrides.time.is_some()
            || setup.folder().is_some_and(|folder| folder.is_package())
    }

    /// Every accepted solution must pass every test.
    pub(super) fn measure(
        &mut self,
        setup: &Setup,
        setter: &Setter,
        accepted: &[Solution],
        mut tests: Vec<&Test>,
    ) -> Result<(), Fault> {
        tests.retain(|test| self.passed.insert(fingerprint([test.input.text()])));
        for record in setter.records(accepted, &tests)? {
            let failed = record.marks.iter().position(|mark| mark.is_kill());
            if let Some((place, verdict)) = failed.zip(record.first_verdict()) {
                let (name, answerer) = (&record.name, setup.answerer());
                let message = format!(
                    "{name}, run as on a judge, gets {verdict} on a test that {answerer} answered"
                );
                return Err(Fault::on_input(message, tests[place].input.text()));
            }
            self.slowest = self.slowest.max(Some(record.slowest));
        }
        for test in tests.into_iter().filter(|_| setup.folder().is_none()) {
            let now =
                || ClockId::CLOCK_THREAD_CPUTIME_ID.now().map(Duration::from).map_err(Fault::jury);
            let before = now()?;
            setter.solver.answer(test.input.clone(), Care::Quick, setup.context.cancel)?;
            self.slowest = self.slowest.max(Some(now()? - before));
        }
        while self.limit < LEAST_MARGIN * self.slowest.unwrap_or_default()
            && !Timing::is_fixed(setup)
        {
            self.limit *= 2;
        }
        Ok(())
    }

    pub fn suggested(&self) -> Option<Duration> {
        let seconds = (SUGGESTED_MARGIN * self.slowest?.as_secs_f64()).ceil().max(1.0);
        Some(Duration::from_secs_f64(seconds))
    }
}
