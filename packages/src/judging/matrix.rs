//! Every solution against every given test and counterexample, for a page's table.

use gainsay_core::format::Input;
use gainsay_harness::attempt::Care;
use gainsay_harness::context::Context;
use gainsay_harness::finding::Verdict;
use gainsay_harness::problem::Problem;
use gainsay_harness::programs::Runnable;
use gainsay_harness::reference::Test;
use gainsay_harness::table::{Cell, Column, PATIENCE, Row, Table};

use super::given::{Given, Origin};
use super::results::{Results, TestResult};

/// Of each kind. A page has no room for more.
const MAX_COLUMNS: usize = 40;

/// No verdict depends on it, and a cell that can't be judged is left empty.
pub(super) fn fill(
    problem: &Problem,
    given: &[Given],
    programs: &[Option<Runnable>],
    results: &mut Results,
    context: &Context,
) {
    let (names, tests): (Vec<_>, Vec<_>) = tests(problem, given, results, context).unzip();
    let column = |test| Column { test, judge: &*problem.judge, section: 0 };
    let columns: Vec<Column> = tests.iter().map(column).collect();
    let table = Table { columns: &columns, cancel: context.cancel, progress: &|_| () };
    for (solution, program) in results.solutions.iter_mut().zip(programs) {
        let Some(program) = program else { continue };
        let failures = solution.judgement.failures.iter().map(|failure| &failure.finding);
        let seen =
            |test: &Test| failures.clone().find(|f| f.input == test.input).map(|f| f.verdict());
        let mut rows = [Row::new(program, tests.len(), Some(PATIENCE))];
        for (cell, test) in rows[0].cells.iter_mut().zip(&tests) {
            if seen(test).is_some_and(Verdict::is_limit) {
                *cell = Cell::Skipped;
            }
        }
        if table.fill(&mut rows).is_err() {
            break;
        }
        let result = |(cell, test): (&Cell, &Test)| TestResult {
            verdict: seen(test).or(cell.verdict()).unwrap_or(Verdict::Error),
            cpu: cell.outcome().map_or(solution.judgement.usage, |outcome| outcome.usage).cpu,
        };
        solution.tests = rows[0].cells.iter().zip(&tests).map(result).collect();
        program.program.rest();
    }
    results.tests = names;
}

/// The counterexamples and then the given tests, by name.
fn tests(
    problem: &Problem,
    given: &[Given],
    results: &Results,
    context: &Context,
) -> impl Iterator<Item = (String, Test)> {
    let answered = |input: &Input| {
        let mut tests =
            problem.reference.answer(input.clone(), Care::Quick, context.cancel).ok()?;
        Some(if tests.len() == 1 { tests.remove(0) } else { Test::undecided(input.clone()) })
    };
    let groups = (1..).zip(results.by_counterexample()).take(MAX_COLUMNS);
    let counterexamples = groups.filter_map(move |(number, group)| {
        let shown = results.solutions[group[0]].counterexample()?;
        Some((format!("#{number}"), answered(&shown.finding.input)?))
    });
    let given = given.iter().filter(|given| given.origin != Origin::Fixture).take(MAX_COLUMNS);
    counterexamples.chain(given.filter_map(move |Given { path, input, answer, .. }| {
        let test = match answer {
            Some((_, answer)) => {
                Test::decided(input.clone(), answer.clone().into(), "stored answer")
            }
            None => answered(input)?,
        };
        Some((path.file_stem()?.to_string_lossy().into_owned(), test))
    }))
}
