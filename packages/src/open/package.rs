//! A package's submissions on its own tests.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Verdict;
use gainsay_harness::programs::{ProblemLimits, Runnable};
use gainsay_harness::table::Cell;
use gainsay_runner::{BuildError, Program, Runner};
use rayon::prelude::*;

use crate::read::{Folder, Layout, Promise, Purpose, Submission, TestCase};
use crate::suite::build::build;
use crate::suite::{Entrant, Suite};

/// The time limit while the real one is being derived.
const MEASURING_TIME: Duration = Duration::from_secs(60);

pub struct Submissions<'a> {
    pub folder: &'a Folder,
    pub suite: Arc<Suite>,
    /// Until the time limit is known, a generous one.
    pub limits: ProblemLimits,
    pub context: &'a Context,
    runner: &'a Runner,
    programs: Vec<OnceLock<Result<Arc<Program>, BuildError>>>,
    /// By submission and test.
    pub cells: Vec<Vec<Cell>>,
}

impl<'a> Submissions<'a> {
    pub fn new(folder: &'a Folder, suite: Suite, context: &'a Context) -> Result<Self, Error> {
        let time = folder.limits.time.unwrap_or(MEASURING_TIME);
        Ok(Submissions {
            folder,
            limits: context.limits(ProblemLimits { time, ..folder.limits.stated() }),
            context,
            runner: context.runner()?,
            programs: folder.submissions.iter().map(|_| OnceLock::new()).collect(),
            cells: vec![vec![Cell::Pending; suite.tests.len()]; folder.submissions.len()],
            suite: Arc::new(suite),
        })
    }

    /// With every submission built. Cores that `prepare` leaves idle begin with that.
    pub fn built(
        folder: &'a Folder,
        prepare: impl FnOnce() -> Result<Suite, Error> + Send,
        context: &'a Context,
    ) -> Result<Self, Error> {
        let (runner, is_prepared) = (context.runner()?, AtomicBool::new(false));
        let build_early = |submission: &Submission| {
            if is_prepared.load(Relaxed) {
                return OnceLock::new();
            }
            let built = build(folder, &submission.path, Purpose::Solution, runner, context.cancel);
            built.map(Arc::new).into()
        };
        let (suite, programs) = rayon::join(
            || {
                let suite = prepare();
                is_prepared.store(true, Relaxed);
                suite
            },
            || folder.submissions.par_iter().with_max_len(1).map(build_early).collect(),
        );
        let submissions = Submissions { programs, ..Self::new(folder, suite?, context)? };
        submissions.build(&Vec::from_iter(0..folder.submissions.len()));
        Ok(submissions)
    }

    pub fn program(&self, submission: usize) -> &Result<Arc<Program>, BuildError> {
        let (path, cancel) = (&self.folder.submissions[submission].path, self.context.cancel);
        let build = || build(self.folder, path, Purpose::Solution, self.runner, cancel);
        self.programs[submission].get_or_init(|| build().map(Arc::new))
    }

    pub fn take_program(&mut self, submission: usize) -> Result<Arc<Program>, BuildError> {
        self.program(submission);
        self.programs[submission].take().expect("it has just been built")
    }

    pub fn runnable(&self, submission: usize) -> Option<Runnable> {
        let program = self.program(submission).as_ref().ok()?.clone();
        let name = self.folder.submissions[submission].path.display().to_string();
        Some(Runnable { name, limits: self.limits.for_any_language(), program })
    }

    /// Those of these submissions that can be built.
    fn build(&self, submissions: &[usize]) -> Vec<(usize, Runnable)> {
        let building = self.context.listener.task("building", submissions.len() as u64);
        let built = submissions.par_iter().with_max_len(1).filter_map(|&submission| {
            let runnable = self.runnable(submission);
            building.advance();
            Some((submission, runnable?))
        });
        built.collect()
    }

    /// Runs these submissions on the tests that they have yet to meet, if they can be built.
    pub fn judge(&mut self, submissions: &[usize]) -> Result<(), Fault> {
        let built = self.build(submissions);
        let mut entrants = Vec::new();
        for (index, cells) in self.cells.iter_mut().enumerate() {
            if let Some((_, program)) = built.iter().find(|(submission, _)| *submission == index) {
                let may_stop = may_stop(self.folder, &self.folder.submissions[index]);
                entrants.push(Entrant { program, cells, may_stop });
            }
        }
        self.suite.run(&mut entrants, self.context)
    }

    /// Derives the time limit from the submissions that may not exceed it, unless one is given.
    pub fn settle_time_limit(&mut self) -> Result<(), Error> {
        let Folder { submissions, tests, root, limits, .. } = self.folder;
        let is_given = limits.time.or(self.context.overrides.time).is_some();
        let Some(timing) = limits.timing.filter(|_| !is_given) else { return Ok(()) };
        let mut timed = Vec::new();
        for (index, submission) in submissions.iter().enumerate() {
            let is_timed = |test: &TestCase| submission.is_timed_on(&test.name);
            let cell = |test| if is_timed(test) { Cell::Pending } else { Cell::Skipped };
            self.cells[index] = tests.iter().map(cell).collect();
            timed.extend(tests.iter().any(is_timed).then_some(index));
        }
        self.judge(&timed)?;
        let slowest = |&index: &usize| {
            let cells = &self.cells[index];
            // One that hangs will break its promise under any limit, and sets none.
            let hangs = cells.iter().any(|cell| cell.verdict() == Some(Verdict::Tle));
            let time = cells.iter().filter_map(Cell::outcome).map(|run| run.usage.cpu).max();
            Some((time.filter(|_| !hangs)?, &submissions[index].name))
        };
        if let Some(fault) = self.cells.iter().flatten().find_map(Cell::fault) {
            return Err(fault.clone().into());
        }
        let root = root.display();
        let (time, name) =
            timed.iter().filter_map(slowest).max().ok_or(Error::Invalid(format!(
                "{root} states no time limit, and no accepted submission ran: pass --time-limit"
            )))?;
        self.limits.time = timing.limit(time);
        for cell in self.cells.iter_mut().flatten() {
            if cell.outcome().is_none_or(|run| run.usage.cpu > self.limits.time) {
                *cell = Cell::Pending;
            }
        }
        let (limit, time) = (self.limits.time.as_secs_f64(), time.as_secs_f64());
        self.context.remark(format!(
            "{root}: time limit {limit} s, derived from {name}, which takes {time:.2} s"
        ));
        Ok(())
    }
}

/// A judge of the legacy format stops at a failed test. Any other promise is about every test.
fn may_stop(folder: &Folder, submission: &Submission) -> bool {
    let is_free = submission.promises.iter().all(Promise::allows_all);
    folder.layout == Layout::Legacy || submission.is_accepted() || is_free
}

/// Says what was passed over in reading the folder.
pub fn remark(folder: &Folder, context: &Context) {
    for remark in &folder.remarks {
        context.remark(format!("{}: {remark}", folder.root.display()));
    }
}

/// Explains a time-out that the package's judge may not see.
pub fn interpreter_remark(folder: &Folder, program: &Program, verdict: Verdict) -> Option<String> {
    let remark = "It ran on CPython. Judges run Python on the faster PyPy, which isn't installed.";
    let applies = folder.is_icpc() && verdict == Verdict::Tle && program.language() == "Python";
    applies.then(|| remark.to_string())
}
