//! `check DIR`: a folder's solutions beside its promises.

use std::time::Instant;

use anyhow::Result;
use gainsay_core::text::command_line;
use gainsay_harness::finding::Verdict;
use gainsay_harness::table::Cell;
use gainsay_packages::open::{self, Verified};
use gainsay_packages::read::{Folder, Submission};

use super::{Promised, Report, Row, Session, TestResult};
use crate::options::ProblemArgs;
use crate::terminal::describe_fault;

/// In our own layout a solution's verdict is that of the usual search.
pub fn by_search(folder: &Folder, session: &Session) -> Result<Report> {
    open::ensure_submissions(folder)?;
    let paths: Vec<_> = folder.submissions.iter().map(|s| s.path.clone()).collect();
    let mut report = session.judge(&paths)?;
    for (row, submission) in report.rows.iter_mut().zip(&folder.submissions) {
        row.promised = Some(promised(submission, open::broken_by_verdict(submission, row.verdict)));
    }
    Ok(report)
}

fn promised(submission: &Submission, broken: Option<String>) -> Promised {
    Promised { name: submission.name.clone(), folder: submission.folder.clone(), broken }
}

/// A package's promises are about its own tests.
pub fn by_tests(folder: &Folder, args: &ProblemArgs) -> Result<Report> {
    let started = Instant::now();
    let results = folder.submissions.iter().zip(open::verify(folder, args.context()?)?);
    let rows = results.map(|(submission, verified)| row(folder, submission, verified, args));
    Ok(Report {
        problem: open::name(folder, &[]),
        variant: None,
        rows: rows.collect(),
        seconds: started.elapsed().as_secs_f64(),
        tests: folder.tests.iter().map(|test| test.name.clone()).collect(),
        is_by_tests: true,
    })
}

fn row(folder: &Folder, submission: &Submission, verified: Verified, args: &ProblemArgs) -> Row {
    let Verified { build_error, cells, findings, broken } = verified;
    let mut row = Row::new(&submission.path, build_error.as_ref());
    row.promised = Some(promised(submission, broken));
    // A language that gainsay lacks is no mistake of the user's.
    if let Some(error) = build_error.as_ref().filter(|error| open::is_foreign(error)) {
        let (name, reason) = (&submission.name, open::reason(error));
        row.message = Some(format!("{name}: {reason} (--languages adds a language)"));
        row.is_unusable = false;
    }
    row.message = row.message.or(cells.iter().find_map(Cell::fault).map(describe_fault));
    if row.message.is_some() {
        return row;
    }
    for outcome in cells.iter().filter_map(Cell::outcome) {
        row.judgement.runs += 1;
        row.judgement.tally.decide("stored answer", 1);
        row.judgement.usage.include(outcome.usage);
        let verdict = outcome.verdict().unwrap_or(Verdict::Error);
        row.tests.push(TestResult { verdict, cpu: outcome.usage.cpu });
    }
    if let Some(test) = findings.first().map(|&(test, _)| &folder.tests[test]) {
        row.advice.size = format!("test {}", test.name);
        let paths = [&folder.root, &row.path, &test.input].map(|p| p.display().to_string());
        let words = ["gainsay", "check", &paths[0], &paths[1], "--input", &paths[2]];
        let flags = args.words();
        row.advice.reproduce =
            Some(command_line(words.into_iter().chain(flags.iter().map(|w| &**w))));
    }
    row.judgement.failures.extend(findings.into_iter().map(|(_, finding)| finding.into()));
    row.verdict = row.judgement.verdict();
    row
}
