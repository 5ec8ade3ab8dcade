//! Whether each of a folder's solutions gets the verdict that the folder promises.

use std::sync::Arc;

use gainsay_core::format::Input;
use gainsay_harness::attempt::Care;
use gainsay_harness::candidate::Candidate;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Verdict;
use gainsay_harness::programs::{MIB, Runnable};
use gainsay_harness::table::Cell;
use gainsay_runner::{BuildError, Program};

use super::package::{Submissions, remark};
use crate::read::{Folder, Promise, Ruling, Scoring, Submission};
use crate::suite::Suite;
use crate::suite::grade::{GroupGrade, SCORE_PRECISION};
use crate::suite::load::Loaded;

const NO_BUILD: &str = "it doesn't compile";
/// A program that prints this much is taken to print without end.
const FLOOD: u64 = 256 * MIB;

/// How one of a package's submissions did on its tests.
pub struct Verified {
    pub program: Result<Arc<Program>, BuildError>,
    /// The same under the package's limits.
    pub runnable: Option<Runnable>,
    /// One for each test.
    pub cells: Vec<Cell>,
    /// Its points where the package is scored, or the fault of the jury's side.
    pub grade: Result<Option<GroupGrade>, Fault>,
    /// How its verdicts go against its promises.
    pub broken: Option<String>,
}

pub fn ensure_submissions(folder: &Folder) -> Result<(), Error> {
    let place = folder.root.join(if folder.is_package() { "submissions" } else { "solutions" });
    match folder.submissions.is_empty() {
        true => Err(Error::Invalid(format!("{} holds no solutions: name one", place.display()))),
        false => Ok(()),
    }
}

/// In our own layout a promise is about the verdict of the usual search.
pub fn broken_by_verdict(
    submission: &Submission,
    verdict: Verdict,
    points: Option<f64>,
) -> Option<String> {
    let is_partial = submission.promises.iter().any(|promise| promise.is_partial);
    let is_kept = |got| submission.promises.iter().all(|p| p.broken_by(&[("", got, "")]).is_none());
    match Ruling::of(verdict) {
        Some(_) if is_partial && points == Some(0.0) => Some("it gets no points".into()),
        Some(got) if is_kept(got) && !(is_partial && got == Ruling::Ac) => None,
        Some(Ruling::Ac) => Some("no input was found that breaks it".into()),
        Some(_) => Some(format!("its verdict is {verdict}")),
        None => (verdict == Verdict::Ce).then(|| NO_BUILD.to_string()),
    }
}

/// A package's promises are about its own tests. The results are in the order of its submissions.
pub fn verify(folder: &Folder, context: &Context) -> Result<(Arc<Suite>, Vec<Verified>), Error> {
    remark(folder, context);
    ensure_submissions(folder)?;
    let prepare = || {
        let loaded = Loaded::new(folder, context)?;
        loaded.validators.check(folder, &loaded.tests, context.cancel)?;
        loaded.into_suite(folder, context)
    };
    let mut package = Submissions::built(folder, prepare, context)?;
    package.settle_time_limit()?;
    let all: Vec<usize> = (0..folder.submissions.len()).collect();
    package.judge(&all)?;
    let mut results = Vec::new();
    for index in all {
        let (mut grade, mut broken) = (Ok(None), None);
        let runnable = package.runnable(index);
        if let Some(program) = &runnable {
            grade = package.suite.grade(&package.cells[index], context);
            if let Ok(grade) = &grade {
                broken = broken_by_tests(&package, index, program, grade.as_ref())?;
            }
        }
        let (program, cells) =
            (package.take_program(index), std::mem::take(&mut package.cells[index]));
        if matches!(program, Err(BuildError::Compile { .. })) {
            broken = Some(NO_BUILD.to_string());
        }
        results.push(Verified { program, runnable, cells, grade, broken });
    }
    Ok((package.suite, results))
}

fn broken_by_tests(
    package: &Submissions,
    index: usize,
    program: &Runnable,
    grade: Option<&GroupGrade>,
) -> Result<Option<String>, Fault> {
    let (folder, submission) = (package.folder, &package.folder.submissions[index]);
    let mut results = Vec::new();
    for ((case, test), cell) in
        folder.tests.iter().zip(&package.suite.tests).zip(&package.cells[index])
    {
        let Some((outcome, mut ruling)) = cell.outcome().zip(cell.verdict().and_then(Ruling::of))
        else {
            continue;
        };
        // Judges that only cut an endless output short let the program run into the time limit.
        if cell.verdict() == Some(Verdict::Ole)
            && (wants_time_out(submission) || !submission.permits(&case.name, Ruling::Wa))
            && prints_without_end(package, program, &test.input)?
        {
            ruling = Ruling::Tle;
        }
        results.push((&*case.name, ruling, &*outcome.feedback));
    }
    let by_verdicts = |promise: &Promise| {
        let has_grader = folder.scoring.as_ref().is_some_and(Scoring::has_grader);
        let graded = grade.filter(|_| has_grader).map(|grade| grade.ruling);
        promise.broken_by(&results).filter(|_| graded.is_none_or(|got| promise.required != [got]))
    };
    let by_score = |promise: &Promise| broken_by_score(folder, promise, grade?);
    Ok(submission
        .promises
        .iter()
        .find_map(|promise| by_verdicts(promise).or_else(|| by_score(promise))))
}

fn prints_without_end(
    package: &Submissions,
    program: &Runnable,
    input: &Input,
) -> Result<bool, Fault> {
    // A dialogue's limit on output is already far above what one that ends would need.
    if package.folder.interactor.is_some() {
        return Ok(true);
    }
    let mut flooding = program.clone();
    flooding.limits.output = FLOOD.max(2 * program.limits.output);
    let attempt = Candidate::run(&flooding, input, Care::Thorough, package.context.cancel)?;
    let verdict = attempt.and_then(|attempt| attempt.broke).map(|(kind, _)| kind.verdict);
    Ok(matches!(verdict, Some(Verdict::Ole | Verdict::Tle)))
}

fn wants_time_out(submission: &Submission) -> bool {
    submission.promises.iter().any(|promise| promise.required == [Ruling::Tle])
}

fn broken_by_score(folder: &Folder, promise: &Promise, grade: &GroupGrade) -> Option<String> {
    let scoring @ Scoring { best, .. } = folder.scoring.as_ref()?;
    if promise.is_partial && scoring.has_grader() && grade.ruling != Ruling::Ac {
        return Some(format!("it is graded {}, and must be accepted", grade.ruling));
    }
    if promise.is_partial && best.is_some_and(|best| (best - grade.points).abs() < SCORE_PRECISION)
    {
        return Some("it gets every point".to_string());
    }
    let [least, most] = promise.score?;
    let is_outside =
        |g: &&GroupGrade| g.points < least - SCORE_PRECISION || g.points > most + SCORE_PRECISION;
    let missed =
        grade.walk().into_iter().filter(|group| promise.scores(&group.name)).find(is_outside)?;
    let place = if missed.name.is_empty() { String::new() } else { format!(" in {}", missed.name) };
    let range = if least == most { least.to_string() } else { format!("from {least} to {most}") };
    Some(format!("it scores {}{place}, where it must score {range}", missed.points))
}
