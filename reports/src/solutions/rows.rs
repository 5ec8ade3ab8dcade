//! A row for each solution: in the report's table, and in the spreadsheet.

use gainsay_core::text::number;
use gainsay_harness::finding::Verdict;
use gainsay_harness::programs::MIB;
use gainsay_packages::judging::{Results, SolutionResult, TestResult};

use super::entry::{gist, promise};
use crate::document::{Grid, Label};
use crate::evidence::badge;

/// `groups` hold the indices of the solutions that share each counterexample.
pub(super) fn grid(results: &Results, groups: &[Vec<usize>]) -> Grid {
    let solutions = || results.solutions.iter().enumerate();
    let mut grid = Grid { rows: vec![Vec::new(); results.solutions.len()], ..Grid::default() };
    // A column that would be empty is left out.
    let mut add = |heading: &str, cell: &dyn Fn(usize, &SolutionResult) -> Option<Label>| {
        let cells: Vec<_> = solutions().map(|(index, solution)| cell(index, solution)).collect();
        if cells.iter().any(Option::is_some) {
            grid.columns.push(Label::plain(heading));
            grid.rows.iter_mut().zip(cells).for_each(|(row, c)| row.push(c.unwrap_or_default()));
        }
    };
    let figure =
        |s: &SolutionResult, text: String| (s.judgement.runs > 0).then(|| Label::plain(text));
    add("solution", &|index, s| Some(Label { entry: Some(index + 1), ..Label::plain(s.name()) }));
    add("verdict", &|_, s| Some(badge(s.verdict)));
    add("time", &|_, s| figure(s, format!("{:.2} s", s.judgement.usage.cpu.as_secs_f64())));
    add("memory", &|_, s| figure(s, format!("{} MiB", s.judgement.usage.memory.div_ceil(MIB))));
    if results.is_by_tests {
        let passed =
            |s: &SolutionResult| s.tests.iter().filter(|t| t.verdict == Verdict::Ac).count();
        add("passed", &|_, s| figure(s, format!("{}/{}", passed(s), s.tests.len())));
    } else {
        add("cases", &|_, s| figure(s, number(s.judgement.tally.cases)));
        add("undecided", &|_, s| {
            let undecided = s.judgement.tally.undecided;
            (undecided > 0).then(|| Label::plain(number(undecided)))
        });
    }
    add("counterexample", &|index, _| {
        let group = groups.iter().position(|group| group.contains(&index))?;
        Some(Label::plain(format!("#{}", group + 1)))
    });
    add("promise", &|_, s| promise(s));

    for (row, solution) in grid.rows.iter_mut().zip(&results.solutions) {
        row.extend((0..results.tests.len()).map(|test| test_cell(solution.tests.get(test))));
    }
    let heading = |name: &String| {
        let number = name.strip_prefix('#').and_then(|number| number.parse::<usize>().ok());
        let group = number.and_then(|number| groups.get(number.checked_sub(1)?));
        Label { entry: group.map(|group| group[0] + 1), ..Label::plain(name) }
    };
    Grid { tests: results.tests.iter().map(heading).collect(), ..grid }
}

fn test_cell(result: Option<&TestResult>) -> Label {
    match result.filter(|result| result.verdict != Verdict::Error) {
        Some(result) => {
            Label { hint: format!("{:.2} s", result.cpu.as_secs_f64()), ..badge(result.verdict) }
        }
        None => Label { hint: "not judged".to_string(), ..Label::plain("·") },
    }
}

type Cell = fn(&SolutionResult) -> String;

/// Scripts count on this order, so new columns go last.
const SHEET: &[(&str, Cell)] = &[
    ("solution", |s| s.path.display().to_string()),
    ("verdict", |s| s.verdict.to_string()),
    ("cases", |s| s.judgement.tally.cases.to_string()),
    ("undecided", |s| s.judgement.tally.undecided.to_string()),
    ("runs", |s| s.judgement.runs.to_string()),
    ("cpu_seconds", |s| format!("{:.3}", s.judgement.usage.cpu.as_secs_f64())),
    ("memory_mib", |s| s.judgement.usage.memory.div_ceil(MIB).to_string()),
    ("detail", |s| gist(s).unwrap_or_default().to_string()),
    ("mistake", |s| s.advice.diagnosis.iter().map(|diagnosis| diagnosis.name).collect()),
    ("fixture", |s| s.fixture.iter().flatten().map(|path| path.to_string_lossy()).collect()),
    ("promise", |s| promise(s).unwrap_or_default().text),
];

/// The heading, and then a row for each solution.
pub fn sheet(solutions: &[SolutionResult]) -> Vec<Vec<String>> {
    let heading = SHEET.iter().map(|(name, _)| name.to_string()).collect();
    let row = |solution| SHEET.iter().map(|(_, cell)| cell(solution)).collect();
    [heading].into_iter().chain(solutions.iter().map(row)).collect()
}
