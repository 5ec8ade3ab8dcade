//! `check DIR`: a folder's solutions beside its promises.

use std::time::Instant;

use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Verdict;

use super::groups::record;
use super::hints;
use super::results::{Promised, Results, SolutionResult, TestResult};
use super::session::{Reproduction, Session};
use crate::open::{self, Verified};
use crate::read::{Folder, Submission, TestCase};
use crate::suite::Suite;

/// In our own layout a solution's verdict is that of the usual search.
pub fn by_search(folder: &Folder, session: &Session) -> Result<Results, Error> {
    open::ensure_submissions(folder)?;
    let paths: Vec<_> = folder.submissions.iter().map(|s| s.path.clone()).collect();
    let mut results = session.judge(&paths)?;
    for (solution, submission) in results.solutions.iter_mut().zip(&folder.submissions) {
        let points = solution.score.map(|score| score.points);
        let broken = open::broken_by_verdict(submission, solution.verdict, points);
        solution.promised = Some(promised(submission, broken));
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
    let (suite, verified) = open::verify(folder, context)?;
    let verified = folder.submissions.iter().zip(verified);
    let solutions = verified.map(|(submission, verified)| {
        solution(folder, &suite, submission, verified, reproduction, context)
    });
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
    suite: &Suite,
    submission: &Submission,
    verified: Verified,
    reproduction: &Reproduction,
    context: &Context,
) -> SolutionResult {
    let Verified { program, runnable, cells, grade, broken } = verified;
    let mut solution = SolutionResult::new(&submission.path, program.as_ref().err());
    solution.promised = Some(promised(submission, broken));
    // A language that gainsay lacks is no mistake of the user's.
    if let Some(error) = program.as_ref().err().filter(|error| open::is_foreign(error)) {
        let (name, reason) = (&submission.name, open::reason(error));
        solution.message = Some(format!("{name}: {reason} (--languages adds a language)"));
        solution.is_unusable = false;
    }
    solution.message = solution.message.or(grade.as_ref().err().map(Fault::describe));
    if solution.message.is_some() {
        return solution;
    }
    for cell in &cells {
        let usage = cell.outcome().map(|outcome| outcome.usage);
        if let Some(usage) = usage {
            solution.judgement.runs += 1;
            solution.judgement.tally.decide("stored answer", 1);
            solution.judgement.usage.include(usage);
        }
        let verdict = cell.verdict().unwrap_or(Verdict::Error);
        solution.tests.push(TestResult { verdict, cpu: usage.unwrap_or_default().cpu });
    }
    // As on a judge, the first failed test gives the verdict.
    let mut rest: Vec<usize> = (0..cells.len()).collect();
    while let Some(test) = suite.shortest_failure(&rest, &cells) {
        let TestCase { name, input, answer, .. } = &folder.tests[test];
        let finding = suite.finding(test, &cells);
        if solution.judgement.failures.is_empty() {
            let hungry = finding.as_ref().filter(|finding| finding.verdict() == Verdict::Mle);
            solution.advice.hint = runnable.as_ref().zip(hungry).and_then(|(program, finding)| {
                hints::memory_needed(
                    &**suite.judges.of_test(test),
                    program,
                    finding,
                    context.cancel,
                )
            });
            solution.advice.answer_file = answer.clone().filter(|file| file.exists());
            solution.advice.size = format!("test {name}");
            solution.advice.reproduce =
                input.exists().then(|| reproduction.line(&solution.path, input));
        }
        solution.judgement.failures.extend(finding.map(Into::into));
        rest.retain(|&other| cells[other].verdict() != cells[test].verdict());
    }
    solution.verdict = solution.judgement.verdict();
    let remark = program.ok().and_then(|p| open::interpreter_remark(folder, &p, solution.verdict));
    solution.judgement.remarks.extend(remark);
    grade.iter().flatten().for_each(|grade| record(folder, suite, &cells, grade, &mut solution));
    solution
}
