//! The package's time limit, and the one that the measured times suggest.

use std::time::Duration;

use gainsay_harness::data::{Data, Record, Setter};
use gainsay_harness::fault::Fault;
use gainsay_harness::problem::Care;
use nix::time::ClockId;

use super::setup::Setup;

/// The package format wants this margin over the slowest accepted solution.
const LEAST_MARGIN: u32 = 2;
/// Between the formats' defaults of 2 and 5.
const SUGGESTED_MARGIN: f64 = 3.0;

pub struct Timing {
    /// The most CPU time that an accepted solution used on a test. `None` where a folder's only
    /// right program is its reference, whose runs aren't timed.
    pub slowest: Option<Duration>,
    /// The problem's own limit. It is doubled only while it leaves too little margin, so that the
    /// package seldom depends on a measurement.
    pub limit: Duration,
}

impl Timing {
    pub(super) fn measure(
        setter: &Setter,
        setup: &Setup,
        data: &Data,
        accepted: &[Record],
    ) -> Result<Timing, Fault> {
        let mut slowest = accepted.iter().map(|record| record.slowest).max();
        if setup.task.folder.is_none() {
            let now =
                || ClockId::CLOCK_THREAD_CPUTIME_ID.now().map(Duration::from).map_err(Fault::jury);
            for file in &data.files {
                let before = now()?;
                setter.solver.answer(file.test.input.clone(), Care::Quick, setup.context.cancel)?;
                slowest = slowest.max(Some(now()? - before));
            }
        }
        let mut limit = setup.task.limits.time;
        while limit < LEAST_MARGIN * slowest.unwrap_or_default()
            && setup.context.overrides.time.is_none()
        {
            limit *= 2;
        }
        Ok(Timing { slowest, limit })
    }

    pub fn suggested(&self) -> Option<Duration> {
        let seconds = (SUGGESTED_MARGIN * self.slowest?.as_secs_f64()).ceil().max(1.0);
        Some(Duration::from_secs_f64(seconds))
    }
}
