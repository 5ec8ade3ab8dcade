//! `check DIR`: a folder's solutions beside its promises.

use std::time::Instant;

use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Verdict;
use gainsay_harness::table::Cell;

use super::results::{Promised, Results, SolutionResult, TestResult};
use super::session::{Reproduction, Session};
use crate::open::{self, Verified};
use crate::read::{Folder, Submission};

/// In our own layout a solution's verdict is that of the usual search.
pub fn by_search(folder: &Folder, session: &Session) -> Result<Results, Error> {
    open::ensure_submissions(folder)?;
    let paths: Vec<_> = folder.submissions.iter().map(|s| s.path.clone()).collect();
    let mut results = session.judge(&paths)?;
    for (solution, submission) in results.solutions.iter_mut().zip(&folder.submissions) {
        solution.promised =
            Some(promised(submission, open::broken_by_verdict(submission, solution.verdict)));
    }
    Ok(results)
}

fn promised(submission: &Submission, broken: Option<String>) -> Promised {
    Promised { name: submission.name.clone(), folder: submission.folder.clone(), broken }
}

/// A package's promises are about its own tests.
pub fn by_tests(
    folder: &Folder,
    context: &Context,
    reproduction: &Reproduction,
) -> Result<Results, Error> {
    let started = Instant::now();
    let verified = folder.submissions.iter().zip(open::verify(folder, context)?);
    let solutions =
        verified.map(|(submission, verified)| solution(folder, submission, verified, reproduction));
    Ok(Results {
        problem: open::name(folder, &[]),
        variant: None,
        solutions: solutions.collect(),
        seconds: started.elapsed().as_secs_f64(),
        tests: folder.tests.iter().map(|test| test.name.clone()).collect(),
        is_by_tests: true,
    })
}

fn solution(
    folder: &Folder,
    submission: &Submission,
    verified: Verified,
    reproduction: &Reproduction,
) -> SolutionResult {
    let Verified { build_error, cells, findings, broken } = verified;
    let mut solution = SolutionResult::new(&submission.path, build_error.as_ref());
    solution.promised = Some(promised(submission, broken));
    // A language that gainsay lacks is no mistake of the user's.
    if let Some(error) = build_error.as_ref().filter(|error| open::is_foreign(error)) {
        let (name, reason) = (&submission.name, open::reason(error));
        solution.message = Some(format!("{name}: {reason} (--languages adds a language)"));
        solution.is_unusable = false;
    }
    solution.message = solution.message.or(cells.iter().find_map(Cell::fault).map(Fault::describe));
    if solution.message.is_some() {
        return solution;
    }
    for outcome in cells.iter().filter_map(Cell::outcome) {
        solution.judgement.runs += 1;
        solution.judgement.tally.decide("stored answer", 1);
        solution.judgement.usage.include(outcome.usage);
        let verdict = outcome.verdict().unwrap_or(Verdict::Error);
        solution.tests.push(TestResult { verdict, cpu: outcome.usage.cpu });
    }
    if let Some(test) = findings.first().map(|&(test, _)| &folder.tests[test]) {
        solution.advice.size = format!("test {}", test.name);
        solution.advice.reproduce = Some(reproduction.line(&solution.path, &test.input));
    }
    solution.judgement.failures.extend(findings.into_iter().map(|(_, finding)| finding.into()));
    solution.verdict = solution.judgement.verdict();
    solution
}
