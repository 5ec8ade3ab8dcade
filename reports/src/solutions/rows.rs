//! A row for each solution: in the report's table, and in the spreadsheet.

use gainsay_core::text::number;
use gainsay_harness::finding::Verdict;
use gainsay_harness::programs::MIB;
use gainsay_packages::judging::{GroupResult, Results, SolutionResult, TestResult};

use super::entry::{extent, gist, promise, search_remarks};
use super::groups;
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
    add("score", &|_, s| s.score.map(|score| Label::plain(groups::figure(score.points))));
    add("groups", &|_, s| {
        let verdicts: Vec<String> =
            s.groups.iter().map(|group| group.verdict.to_string()).collect();
        (!verdicts.is_empty()).then(|| Label::plain(verdicts.join(" ")))
    });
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
        add("compared up to", &|_, s| furthest(s).map(Label::plain));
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

/// The first of the problem's sizes: "n = 46 of 200,000".
fn furthest(solution: &SolutionResult) -> Option<String> {
    let first = solution.judgement.extent.0.first().filter(|_| solution.verdict != Verdict::Wa)?;
    Some(first.compared.map_or("nothing".to_string(), |value| first.describe(value)))
}

fn test_cell(result: Option<&TestResult>) -> Label {
    match result.filter(|result| result.verdict != Verdict::Error) {
        Some(result) => {
            Label { hint: format!("{:.2} s", result.cpu.as_secs_f64()), ..badge(result.verdict) }
        }
        None => Label { hint: "not judged".to_string(), ..Label::plain("·") },
    }
}

type Cell = fn(&SolutionResult, &Results) -> String;

/// Scripts count on this order, so new columns go last.
const SHEET: &[(&str, Cell)] = &[
    ("solution", |s, _| s.path.display().to_string()),
    ("verdict", |s, _| s.verdict.to_string()),
    ("cases", |s, _| s.judgement.tally.cases.to_string()),
    ("undecided", |s, _| s.judgement.tally.undecided.to_string()),
    ("runs", |s, _| s.judgement.runs.to_string()),
    ("cpu_seconds", |s, _| format!("{:.3}", s.judgement.usage.cpu.as_secs_f64())),
    ("memory_mib", |s, _| s.judgement.usage.memory.div_ceil(MIB).to_string()),
    ("detail", |s, _| gist(s).unwrap_or_default().to_string()),
    ("mistake", |s, _| s.advice.diagnosis.iter().map(|diagnosis| diagnosis.name).collect()),
    ("fixture", |s, _| s.fixture.iter().flatten().map(|path| path.to_string_lossy()).collect()),
    ("promise", |s, _| promise(s).unwrap_or_default().text),
    ("compared", |s, results| extent(results, s).unwrap_or_default()),
    ("remarks", |s, _| {
        [
            search_remarks(&s.judgement),
            s.advice.caveats.clone(),
            Vec::from_iter(s.advice.hint.clone()),
        ]
        .concat()
        .join(" ")
    }),
];

/// The heading, and then a row for each solution.
pub fn sheet(results: &Results) -> Vec<Vec<String>> {
    let solutions = &results.solutions;
    let is_scored =
        solutions.iter().any(|solution| solution.groups.iter().any(|g| g.points.is_some()));
    let names = groups::names(solutions);
    let mut heading: Vec<String> = SHEET.iter().map(|(name, _)| name.to_string()).collect();
    heading.extend(is_scored.then(|| "score".to_string()));
    heading.extend(names.iter().map(|name| format!("group {name}")));
    let row = |solution: &SolutionResult| {
        let mut row: Vec<String> = SHEET.iter().map(|(_, cell)| cell(solution, results)).collect();
        // What doesn't compile has earned nothing. What wasn't judged has no score at all.
        let nothing = (solution.verdict == Verdict::Ce).then_some(0.0);
        let score = solution.score.map(|score| score.points).or(nothing);
        row.extend(is_scored.then(|| score.map(groups::figure).unwrap_or_default()));
        let cell =
            |group: &GroupResult| group.points.map_or(group.verdict.to_string(), groups::figure);
        row.extend(
            (0..names.len()).map(|at| solution.groups.get(at).map(cell).unwrap_or_default()),
        );
        row
    };
    [heading].into_iter().chain(solutions.iter().map(row)).collect()
}
