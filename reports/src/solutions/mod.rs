//! The results of `check` and `stress` as a document.

pub(crate) mod entry;
mod groups;
mod rows;

use gainsay_core::exit::Exit;
use gainsay_core::text::counted;
use gainsay_harness::finding::Verdict;
use gainsay_packages::judging::{Results, SolutionResult};

use crate::document::{Check, Document, Entry, Fact, Section, Standing};
use crate::excerpt::Excerpt;
use entry::entry;
pub use rows::sheet;

pub fn document(results: &Results) -> Document {
    let solutions = &results.solutions;
    let numbered =
        |index: usize| Entry { number: Some(index + 1), ..entry(results, &solutions[index]) };
    let mut entries: Vec<Entry> = (0..solutions.len()).map(numbered).collect();
    let checks =
        solutions.iter().zip(&entries).flat_map(|(s, entry)| checks(results, s, entry)).collect();

    let groups = if results.is_by_tests { Vec::new() } else { results.by_counterexample() };
    for (number, group) in (1..).zip(&groups).filter(|_| solutions.len() > 1) {
        let heading = format!("#{number} breaks {}", counted(group.len() as u64, "solution"));
        group.iter().for_each(|&index| entries[index].group = Some(heading.clone()));
    }
    let group_of =
        |entry: &Entry| groups.iter().position(|g| g.iter().any(|i| Some(i + 1) == entry.number));
    entries.sort_by_key(|entry| group_of(entry).unwrap_or(usize::MAX));

    let is_any_shown = solutions.iter().any(|solution| solution.counterexample().is_some());
    let in_force = results.variant.iter().filter(|_| is_any_shown);
    let in_force = in_force.map(|v| Excerpt::whole(&format!("{} in force", v.parts), &v.drawing));
    let section = Section {
        title: results.problem.clone(),
        seconds: results.seconds,
        preface: solutions.iter().flat_map(other_rules).collect(),
        grid: Some(rows::grid(results, &groups)),
        entries,
        appendix: in_force.collect(),
        conclusions: conclusions(results),
        checks,
        ..Section::default()
    };
    let figures = verdict_counts(solutions).into_iter().map(|(v, n)| Fact::new(v.to_string(), n));
    Document {
        title: format!("gainsay: {}", results.problem),
        headline: headline(results),
        figures: figures.chain([Fact::new("seconds", format!("{:.1}", results.seconds))]).collect(),
        sections: vec![section],
        sheet: sheet(results),
        ..Document::default()
    }
}

fn headline(results: &Results) -> String {
    let standings = results.solutions.iter().map(|solution| Standing::from(solution.exit()));
    let count = |wanted| standings.clone().filter(|&standing| standing == wanted).count();
    let good = if results.has_promises() { "as promised" } else { "accepted" };
    let all = counted(results.solutions.len() as u64, "solution");
    let headline = format!("{} of {all} {good}", count(Standing::Pass));
    match count(Standing::Unsettled) {
        0 => headline,
        unjudged => format!("{headline}, {unjudged} not judged"),
    }
}

fn verdict_counts(solutions: &[SolutionResult]) -> Vec<(Verdict, usize)> {
    let mut verdicts: Vec<Verdict> = solutions.iter().map(|solution| solution.verdict).collect();
    verdicts.sort();
    verdicts.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect()
}

/// Leads the report: a solution written for other rules is probably not wrong at all.
fn other_rules(solution: &SolutionResult) -> Vec<Excerpt> {
    let Some(variant) = &solution.advice.other_rules else { return Vec::new() };
    let (name, parts) = (solution.name(), variant.parts);
    let fits = format!("{name} fits another set of {parts} in every case tried");
    let remedy = format!(
        "The verdict below follows the {parts} in force. To judge it by the others, save this as \
         {parts}.toml and add --rules {parts}.toml"
    );
    vec![Excerpt::whole(&fits, &variant.drawing), Excerpt::whole(&remedy, &variant.file)]
}

fn conclusions(results: &Results) -> Vec<String> {
    let solutions = &results.solutions;
    let all = counted(solutions.len() as u64, "solution");
    let mut lines = entry::common_remarks(results);
    if solutions.len() > 1 && !results.is_by_tests {
        let counts = verdict_counts(solutions).into_iter().map(|(v, count)| format!("{count} {v}"));
        let counts = counts.collect::<Vec<_>>().join(", ");
        lines.push(format!("{all} in {:.1} s: {counts}", results.seconds));
    }
    if !results.has_promises() {
        return lines;
    }
    for promised in solutions.iter().filter_map(|solution| solution.promised.as_ref()) {
        let name = &promised.name;
        lines.extend(promised.broken.iter().map(|why| format!("broken promise: {name}: {why}")));
    }
    let counts = [Exit::Agreed, Exit::Disagreed, Exit::Inconclusive].map(|exit| {
        let words = entry::promise_in_words(exit);
        (solutions.iter().filter(|s| entry::promise_in_words(s.exit()) == words).count(), words)
    });
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let counts: Vec<String> = counts.map(|(count, words)| format!("{count} {words}")).collect();
    let tests = counted(results.tests.len() as u64, "test");
    let on = if results.is_by_tests { format!(" on {tests}") } else { String::new() };
    lines.push(format!("{all}{on}: {}", counts.join(", ")));
    lines
}

fn checks(results: &Results, solution: &SolutionResult, entry: &Entry) -> Vec<Check> {
    let (name, judgement) = (solution.name(), &solution.judgement);
    let effort = counted(judgement.tally.cases, "case");
    let mut message = format!("{}: {}", solution.verdict, entry::gist(solution).unwrap_or(&effort));
    if solution.verdict != Verdict::Wa {
        let more =
            entry::extent(results, solution).into_iter().chain(entry::search_remarks(judgement));
        message.extend(more.map(|words| format!("; {words}")));
    }
    let check = Check::new(&name, solution.exit().into(), message).showing(entry);
    let mut checks = vec![Check { seconds: judgement.usage.cpu.as_secs_f64(), ..check }];
    if judgement.tally.undecided > 0 {
        let message = format!("{} without an answer", counted(judgement.tally.undecided, "case"));
        checks.push(Check::new(format!("{name}: undecided cases"), Standing::Neutral, message));
    }
    checks
}
