//! Solutions as a package's judge builds them, each in a folder whose promise it keeps.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::format::Input;
use gainsay_harness::attempt::{Attempt, Care};
use gainsay_harness::candidate::Candidate;
use gainsay_harness::context::Error;
use gainsay_harness::data::{Data, Mark, Record, Setter, Solution};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Verdict;
use gainsay_harness::programs::{ProblemLimits, Runnable};

use super::groups;
use super::programs::{gather, included, without_judge_flag};
use super::setup::{Built, Setup};
use crate::open;
use crate::read::{Folder, Layout, Purpose};
use crate::write::{Format, Program, in_temporary_folder};

/// The later format wants a solution that is filed as too slow to need this many times the limit.
const TIME_OUT_MARGIN: f64 = 1.5;

/// A solution with the files that the package will hold. Verdicts come from a build of those, and
/// searches use the folder's build, which may be the only one with a fast path.
#[derive(Clone)]
pub struct Exported {
    pub name: String,
    /// `None` for plain files, and for an executable, which no package takes.
    pub program: Option<Program>,
    quick: Runnable,
    judged: Runnable,
}

impl Exported {
    pub fn new(setup: &Setup, built: &Built, format: Format) -> Result<Exported, Error> {
        let (context, name, quick) = (setup.context, built.name.clone(), built.runnable.clone());
        if format == Format::Plain
            || !built.path.is_dir() && !context.runner()?.languages().knows(&built.path)
        {
            return Ok(Exported { name, program: None, judged: quick.clone(), quick });
        }
        let program =
            without_judge_flag(gather(setup.folder(), &built.path, Purpose::Solution, context)?);
        let scratch = in_temporary_folder(
            &[program.below("submissions"), included(setup.folder())?].concat(),
        );
        let scratch = scratch.map_err(Fault::jury)?;
        let layout = if format == Format::Legacy { Layout::Legacy } else { Layout::Versioned };
        let package = Folder { root: scratch.path().into(), layout, ..Folder::default() };
        let path = package.root.join("submissions").join(program.name());
        let judged = open::build_solution(Some(&package), &path, context.runner()?, context.cancel);
        let judged =
            judged.map_err(|error| Error::of_build("package's copy of", &built.path, &error))?;
        let judged = Runnable { program: Arc::new(judged), ..quick.clone() };
        let quick =
            if setup.folder().is_some_and(Folder::is_dialogue) { judged.clone() } else { quick };
        Ok(Exported { name, program: Some(program), quick, judged })
    }

    /// A package's limit is the same for every language.
    pub fn under(&self, limits: ProblemLimits) -> Exported {
        let mut own = self.clone();
        own.judged.limits = match own.program {
            Some(_) => limits.for_any_language(),
            None => limits.for_program(&own.judged.program),
        };
        own.quick.limits = own.judged.limits;
        own
    }

    pub fn solution(&self) -> Solution<'_> {
        Solution { name: &self.name, candidate: self }
    }
}

impl Candidate for Exported {
    fn run(
        &self,
        input: &Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<Attempt>, Fault> {
        Candidate::run(
            if care == Care::Thorough { &self.judged } else { &self.quick },
            input,
            care,
            cancel,
        )
    }

    fn runnable(&self) -> Option<&Runnable> {
        Some(&self.quick)
    }
}

/// The folder for a wrong solution, or why it has none. `limits` are the package's.
pub fn place(
    setup: &Setup,
    setter: &Setter,
    (wrong, record): (&Exported, &Record),
    data: &Data,
    limits: ProblemLimits,
    format: Format,
) -> Result<Result<&'static str, String>, Fault> {
    let killers = || data.files.iter().zip(&record.marks).filter(|(_, mark)| mark.is_kill());
    if killers().all(|(_, mark)| *mark == Mark::Killed(Verdict::Tle)) {
        let relaxed =
            wrong.under(ProblemLimits { time: limits.time.mul_f64(TIME_OUT_MARGIN), ..limits });
        let mut runs =
            killers().rev().map(|(file, _)| setter.records(&[relaxed.solution()], &[&file.test]));
        if runs
            .find(|run| run.as_ref().map_or(true, |records| records[0].kills() > 0))
            .transpose()?
            .is_none()
        {
            let limit = Duration::as_secs_f64(&limits.time);
            return Ok(Err(format!(
                "it needs less than {TIME_OUT_MARGIN} times the limit of {limit} s"
            )));
        }
    }
    let tests: Vec<_> = data.files.iter().map(|file| file.group).collect();
    let passes = |group: usize| record.kills_in(&tests, Some(group)) == 0;
    Ok(match groups::score(&groups::points(setup.folder(), &setup.groups), passes) {
        Some((points, all)) if points == all => Err("it gets all the points".to_string()),
        Some((points, _)) if points > 0.0 && format == Format::Legacy => Ok("partially_accepted"),
        _ => Ok(by_verdicts(&record.marks, format == Format::Legacy)),
    })
}

/// A legacy judge stops at the first failed test, and its checking tool forgives some later verdicts.
/// Judges disagree on what a flood of output gets, and nothing is known of a test that wasn't run.
fn by_verdicts(marks: &[Mark], is_legacy: bool) -> &'static str {
    let folder = |mark: &Mark| match mark {
        Mark::Killed(Verdict::Wa) => "wrong_answer",
        Mark::Killed(Verdict::Tle) => "time_limit_exceeded",
        Mark::Killed(Verdict::Rte | Verdict::Mle) => "run_time_error",
        _ => "rejected",
    };
    let mut folders = marks.iter().filter(|mark| **mark != Mark::Passed).map(folder);
    let first = folders.next().unwrap_or("rejected");
    let is_forgiven = |later| {
        first == "run_time_error" || (first, later) == ("time_limit_exceeded", "wrong_answer")
    };
    if folders.all(|later| later == first || is_legacy && is_forgiven(later)) {
        first
    } else {
        "rejected"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solution_is_filed_by_its_first_verdict_only_if_the_later_ones_keep_that_promise() {
        let [wa, tle, rte, ole] =
            [Verdict::Wa, Verdict::Tle, Verdict::Rte, Verdict::Ole].map(Mark::Killed);
        let both = |marks: &[Mark]| [true, false].map(|is_legacy| by_verdicts(marks, is_legacy));
        assert_eq!(both(&[Mark::Passed, wa, wa]), ["wrong_answer"; 2]);
        assert_eq!(both(&[wa, rte]), ["rejected"; 2]);
        assert_eq!(both(&[tle, wa]), ["time_limit_exceeded", "rejected"]);
        assert_eq!(both(&[rte, tle, wa]), ["run_time_error", "rejected"]);
        assert_eq!(both(&[ole]), ["rejected"; 2]);
        assert_eq!(both(&[tle, Mark::Undecided]), ["rejected"; 2]);
    }
}
