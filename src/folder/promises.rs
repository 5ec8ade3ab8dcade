//! `check DIR`: whether each of a folder's solutions gets the verdict that the folder promises.

use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use gainsay_core::format::Input;
use gainsay_core::scan::Strictness;
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::{Finding, Verdict};
use gainsay_harness::inputs::Inputs;
use gainsay_packages::read::{Folder, Submission};
use rayon::prelude::*;

use super::jury::{InputValidators, read_tests};
use super::trial::{Outcome, Trial, ruling};
use super::{identity, is_foreign, reason, remark};
use crate::judging::{Promised, Report, Row, Session, TestResult};
use crate::options::{ProblemArgs, interrupt};
use crate::terminal::{command_line, describe_fault};

const NO_BUILD: &str = "it doesn't compile";

fn ensure_submissions(folder: &Folder) -> Result<()> {
    let place = if folder.is_package() { "submissions" } else { "solutions" };
    let place = folder.root.join(place);
    ensure!(!folder.submissions.is_empty(), "{} holds no solutions: name one", place.display());
    Ok(())
}

/// In our own layout a solution's verdict is that of the usual search.
pub fn by_search(folder: &Folder, session: &Session) -> Result<Report> {
    ensure_submissions(folder)?;
    let paths: Vec<_> = folder.submissions.iter().map(|s| s.path.clone()).collect();
    let mut report = session.judge(&paths)?;
    for (row, submission) in report.rows.iter_mut().zip(&folder.submissions) {
        let is_kept =
            |got| submission.promises.iter().all(|p| p.broken_by(&[("", got, "")]).is_none());
        let broken = match ruling(row.verdict) {
            Some(got) if is_kept(got) => None,
            Some(_) if row.verdict == Verdict::Ac => {
                Some("no input was found that breaks it".into())
            }
            Some(_) => Some(format!("its verdict is {}", row.verdict)),
            None => (row.verdict == Verdict::Ce).then(|| NO_BUILD.to_string()),
        };
        row.promised = Some(promised(submission, broken));
    }
    Ok(report)
}

fn promised(submission: &Submission, broken: Option<String>) -> Promised {
    Promised { name: submission.name.clone(), folder: submission.folder.clone(), broken }
}

/// A package's promises are about its own tests.
pub fn by_tests(folder: &Folder, args: &ProblemArgs) -> Result<Report> {
    let started = Instant::now();
    remark(folder);
    ensure_submissions(folder)?;
    let tests = validated(folder, args)?;
    let mut trial = Trial::new(folder, &tests, args)?;
    trial.build_all(|_| true);
    trial.settle_time_limit()?;
    let mut rows = Vec::new();
    for (index, submission) in folder.submissions.iter().enumerate() {
        let mut row = Row::new(&submission.path, trial.program(index).as_ref().err());
        // A language that gainsay lacks is no mistake of the user's.
        if let Err(error) = trial.program(index)
            && is_foreign(error)
        {
            let advice = "--languages adds a language";
            row.message = Some(format!("{}: {} ({advice})", submission.name, reason(error)));
            row.is_unusable = false;
        }
        let mut broken = (row.verdict == Verdict::Ce).then(|| NO_BUILD.to_string());
        match trial.outcomes(index) {
            Ok(outcomes) if outcomes.is_empty() => {}
            Ok(outcomes) => {
                let results = folder.tests.iter().zip(&outcomes);
                let results: Vec<_> =
                    results.map(|(t, o)| (&*t.name, o.ruling, &*o.message)).collect();
                broken = submission.promises.iter().find_map(|promise| promise.broken_by(&results));
                record(&mut row, &trial, &outcomes, args);
            }
            Err(error) => row.message = Some(describe_fault(&error.downcast::<Fault>()?)),
        }
        row.promised = Some(promised(submission, broken));
        rows.push(row);
    }
    Ok(Report {
        problem: identity::name(folder),
        variant: None,
        seconds: started.elapsed().as_secs_f64(),
        tests: folder.tests.iter().map(|test| test.name.clone()).collect(),
        is_by_tests: true,
        rows,
    })
}

/// The tests' inputs, each passed by the input validators under its own arguments.
fn validated(folder: &Folder, args: &ProblemArgs) -> Result<Vec<Input>> {
    let tests = read_tests(folder)?;
    let validators = InputValidators::build(folder, &tests, args)?;
    let validate = |(index, test): (usize, &Input)| {
        let programs = std::sync::Arc::new(validators.programs.of_test(index).clone());
        let inputs = Inputs { validator: Some(programs), ..Inputs::default() };
        let reading = inputs.read(test.text().as_bytes(), Strictness::Forgiving, interrupt())?;
        reading.map_err(|rule| anyhow!("{}: {rule}", folder.tests[index].input.display()))
    };
    tests.par_iter().enumerate().map(validate).collect::<Vec<_>>().into_iter().collect()
}

fn record(row: &mut Row, trial: &Trial, outcomes: &[Outcome], args: &ProblemArgs) {
    let judgement = &mut row.judgement;
    judgement.runs = outcomes.len() as u64;
    judgement.tally.decide("stored answer", outcomes.len() as u64);
    outcomes.iter().for_each(|outcome| judgement.usage.include(outcome.usage));
    row.tests =
        outcomes.iter().map(|o| TestResult { verdict: o.verdict(), cpu: o.usage.cpu }).collect();

    // For each verdict, the shortest test that gets it.
    let mut failed: Vec<usize> =
        (0..outcomes.len()).filter(|&t| outcomes[t].failure.is_some()).collect();
    failed.sort_by_key(|&test| (outcomes[test].verdict(), trial.tests[test].text().len()));
    failed.dedup_by_key(|test| outcomes[*test].verdict());
    for &test in &failed {
        let failures = outcomes[test].failure.clone().into_iter();
        let findings =
            failures.map(|failure| Finding { input: trial.tests[test].clone(), failure });
        judgement.failures.extend(findings.map(Into::into));
    }
    row.verdict = judgement.verdict();
    if let Some(test) = failed.first().map(|&test| &trial.folder.tests[test]) {
        row.advice.size = format!("test {}", test.name);
        let paths = [&trial.folder.root, &row.path, &test.input].map(|p| p.display().to_string());
        let words = ["gainsay", "check", &paths[0], &paths[1], "--input", &paths[2]];
        let flags = args.words();
        row.advice.reproduce =
            Some(command_line(words.into_iter().chain(flags.iter().map(|w| &**w))));
    }
}
