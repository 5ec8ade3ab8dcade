//! What a report says about a solution's points and test groups.

use gainsay_packages::judging::{GroupResult, SolutionResult};

use crate::document::{Entry, Fact};
use crate::excerpt::Excerpt;

/// `30`, or `12.5`: sums of fractions carry noise far beyond what any judge shows.
pub(super) fn figure(points: f64) -> String {
    format!("{points:.6}").trim_end_matches('0').trim_end_matches('.').to_string()
}

fn out_of(points: f64, most: Option<f64>) -> String {
    figure(points) + &most.map(|most| format!(" of {}", figure(most))).unwrap_or_default()
}

pub(super) fn score(solution: &SolutionResult) -> Option<String> {
    solution.score.map(|score| out_of(score.points, score.best))
}

/// The names of the groups, which are the same for every solution that was judged.
pub(super) fn names(solutions: &[SolutionResult]) -> Vec<&str> {
    let judged = solutions.iter().find(|solution| !solution.groups.is_empty());
    judged.iter().flat_map(|solution| &solution.groups).map(|group| &*group.name).collect()
}

/// A line for each group, and each counterexample that the entry doesn't show already.
pub(super) fn describe(solution: &SolutionResult, is_by_tests: bool, entry: &mut Entry) {
    entry.facts.extend(score(solution).map(|score| Fact::new("score", score)));
    let mut shown = Vec::from_iter(solution.counterexample().map(|shown| &shown.finding.input));
    for group in &solution.groups {
        entry.facts.push(Fact::new(&group.name, line(group, is_by_tests)));
        let Some(finding) = group.counterexample.as_ref().map(|shown| &shown.finding) else {
            continue;
        };
        if !is_by_tests && !shown.contains(&&finding.input) {
            shown.push(&finding.input);
            let title = format!("{} in {}, {}", group.verdict, group.name, finding.failure.detail);
            entry.notes.push(Excerpt::new(&title, finding.input.text()));
        }
    }
}

fn line(group: &GroupResult, is_by_tests: bool) -> String {
    let place = if is_by_tests || group.size.starts_with("test ") { "on" } else { "at" };
    let mut line = match group.counterexample {
        Some(_) => format!("{} {place} {}", group.verdict, group.size),
        None => group.verdict.to_string(),
    };
    line.extend(
        group.points.map(|points| format!(", {} points", out_of(points, group.max_points))),
    );
    line.extend(group.blocked_by.iter().map(|other| format!(", since {other} failed")));
    line.extend(group.fixture.iter().map(|path| format!(" ({})", path.display())));
    line
}
