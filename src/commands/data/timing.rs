//! The package's time limit, and the one that the measured times suggest.

use std::time::Duration;

use gainsay_harness::data::{Data, Record, Setter};
use gainsay_harness::fault::Fault;
use gainsay_harness::problem::Care;
use nix::time::ClockId;

use crate::options::interrupt;
use crate::setting::Cast;

/// The package format wants this margin over the slowest accepted solution.
const LEAST_MARGIN: u32 = 2;
const SUGGESTED_MARGIN: f64 = 3.0;

pub struct Timing {
    /// The most CPU time that an accepted solution used on a test.
    pub slowest: Duration,
    /// The problem's own limit. It is doubled only while it leaves too little margin, so that the
    /// package seldom depends on a measurement.
    pub limit: Duration,
    pub suggested: Duration,
    /// False where a folder's only right program is its reference, whose runs aren't timed.
    pub is_measured: bool,
}

impl Timing {
    pub fn measure(
        setter: &Setter,
        cast: &Cast,
        data: &Data,
        accepted: &[Record],
    ) -> Result<Timing, Fault> {
        let mut slowest = accepted.iter().map(|record| record.slowest).max().unwrap_or_default();
        if cast.subject.folder.is_none() {
            let now =
                || ClockId::CLOCK_THREAD_CPUTIME_ID.now().map(Duration::from).map_err(Fault::jury);
            for file in data.files.iter().filter(|file| !file.tier.is_plain()) {
                let before = now()?;
                setter.solver.answer(file.test.input.clone(), Care::Quick, interrupt())?;
                slowest = slowest.max(now()? - before);
            }
        }
        let mut limit = cast.subject.limits.time;
        while limit < LEAST_MARGIN * slowest && cast.args.problem_args.time_limit.is_none() {
            limit *= 2;
        }
        let seconds = (SUGGESTED_MARGIN * slowest.as_secs_f64()).ceil().max(1.0);
        let is_measured = cast.subject.folder.is_none() || !accepted.is_empty();
        Ok(Timing { slowest, limit, is_measured, suggested: Duration::from_secs_f64(seconds) })
    }

    pub fn text(&self) -> String {
        let [slowest, limit, suggested] =
            [self.slowest, self.limit, self.suggested].map(|t| t.as_secs_f64());
        if !self.is_measured {
            return format!("time limit: {limit} s, the problem's own. No solution was timed\n");
        }
        format!(
            "time limit: {limit} s. The slowest accepted run took {slowest:.2} s, which suggests {suggested} s\n"
        )
    }
}
