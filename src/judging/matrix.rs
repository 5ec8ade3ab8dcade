//! Every solution against every given test and counterexample, for a page's table.

use gainsay_core::format::Input;
use gainsay_harness::finding::Verdict;
use gainsay_harness::matchup::Matchup;
use gainsay_harness::problem::{Care, Test};
use gainsay_harness::programs::Runnable;

use super::{Report, Session, TestResult};
use crate::files;
use crate::options::interrupt;

const MAX_COLUMNS: usize = 40;
/// After this many broken limits the rest of a solution's row stays empty.
const PATIENCE: usize = 2;

/// No verdict depends on it, and a cell that can't be judged is left empty.
pub(super) fn fill(session: &Session, solutions: &[(usize, Runnable)], report: &mut Report) {
    let problem = &session.task.problem;
    let mut columns: Vec<(String, Test)> = Vec::new();
    let answered = |input: Input| {
        let mut tests = problem.reference.answer(input.clone(), Care::Quick, interrupt()).ok()?;
        Some(if tests.len() == 1 { tests.remove(0) } else { Test::undecided(input) })
    };
    for (number, rows) in (1..).zip(report.groups()).take(MAX_COLUMNS) {
        let input = rows[0].counterexample().map(|shown| shown.finding.input.clone());
        columns.extend(input.and_then(answered).map(|test| (format!("#{number}"), test)));
    }
    for given in session.given_tests().unwrap_or_default().iter().take(MAX_COLUMNS) {
        let Ok(input) = files::read_input(&problem.inputs, Some(&given.input)) else { continue };
        let test = match given.answer.as_deref().map(files::read_text) {
            Some(answer) => {
                answer.ok().map(|text| Test::decided(input, text.into(), "stored answer"))
            }
            None => answered(input),
        };
        let name = given.input.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        columns.extend(test.map(|test| (name, test)));
    }

    for (index, solution) in solutions {
        let (row, matchup) = (&mut report.rows[*index], Matchup::new(problem, solution));
        for (_, test) in &columns {
            let failures = row.judgement.failures.iter().map(|failure| &failure.finding);
            let known = failures.filter(|f| f.input == test.input).map(|f| f.verdict()).next();
            let strikes = row.tests.iter().filter(|result| result.verdict.is_limit()).count();
            let evaluation = (strikes < PATIENCE && !known.is_some_and(Verdict::is_limit))
                .then(|| matchup.judge(test.clone(), Care::Thorough, interrupt()).ok())
                .flatten();
            let seen = evaluation.as_ref().and_then(|evaluation| match &evaluation.failure {
                Some(failure) => Some(failure.kind.verdict),
                None => test.expected.as_ref().map(|_| Verdict::Ac),
            });
            let cpu = evaluation.map_or(row.judgement.usage.cpu, |evaluation| evaluation.usage.cpu);
            row.tests.push(TestResult { verdict: known.or(seen).unwrap_or(Verdict::Error), cpu });
        }
        solution.program.rest();
    }
    report.tests = columns.into_iter().map(|(name, _)| name).collect();
}
