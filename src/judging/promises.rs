//! A folder's solutions beside the verdicts that it promises, for the terminal.

use gainsay_harness::finding::Verdict;

use super::{Promised, Report, Row};
use crate::exit::Exit;
use crate::findings::show_failure;
use crate::terminal::{counted, indented, one_line};

/// A package's whole report, or what follows the usual one for a folder of our own.
pub(super) fn render(report: &Report) -> String {
    let rows = report.rows.iter().filter_map(|row| Some((row, row.promised.as_ref()?)));
    let rows: Vec<(&Row, &Promised)> = rows.collect();
    let mut text = String::new();
    if report.is_by_tests {
        text += &table(&rows);
        let news = rows.iter().filter(|(row, _)| row.exit() == Exit::Disagreed);
        text.extend(news.map(|(row, p)| format!("\n{}: {}", one_line(&p.name), details(row))));
        text += "\n";
        for (row, Promised { name, .. }) in rows.iter().filter(|r| r.0.verdict == Verdict::Error) {
            let message = row.message.as_deref().unwrap_or_default();
            let why = message.strip_prefix(&format!("{name}: ")).unwrap_or(message);
            text += &format!("not judged: {}: {why}\n", one_line(name));
        }
    }
    for (_, Promised { name, broken, .. }) in &rows {
        text.extend(
            broken.iter().map(|why| format!("broken promise: {}: {why}\n", one_line(name))),
        );
    }
    let count = |standing: &str| rows.iter().filter(|(row, _)| row.standing() == standing).count();
    let solutions = counted(rows.len() as u64, "solution");
    let on =
        report.is_by_tests.then(|| format!(" on {}", counted(report.tests.len() as u64, "test")));
    let standings = ["as promised", "not as promised", "not judged"].map(|s| (count(s), s));
    let standings = standings.iter().filter(|(count, _)| *count > 0);
    let standings: Vec<String> =
        standings.map(|(count, words)| format!("{count} {words}")).collect();
    text + &format!("{solutions}{}: {}\n", on.unwrap_or_default(), standings.join(", "))
}

fn table(rows: &[(&Row, &Promised)]) -> String {
    let width = rows.iter().map(|(_, p)| one_line(&p.name).chars().count()).fold(10, usize::max);
    let line = |[name, verdict, time, passed, standing]: [&str; 5]| {
        let line = format!("{name:width$}  {verdict:7} {time:>7} {passed:>9}  {standing}");
        line.trim_end().to_string() + "\n"
    };
    let mut text = line(["submission", "verdict", "time", "passed", ""]);
    for (row, promised) in rows {
        let passed = row.tests.iter().filter(|test| test.verdict == Verdict::Ac).count();
        let [time, passed] = [
            format!("{:.2} s", row.judgement.usage.cpu.as_secs_f64()),
            format!("{passed}/{}", row.tests.len()),
        ]
        .map(|figure| if row.tests.is_empty() { String::new() } else { figure });
        let verdict = row.verdict.to_string();
        text += &line([&one_line(&promised.name), &verdict, &time, &passed, row.standing()]);
    }
    text
}

/// What went wrong on the shortest test with the solution's verdict, or why it wasn't run.
pub fn details(row: &Row) -> String {
    match (&row.message, row.counterexample()) {
        (Some(message), _) => format!("{}\n{}", row.verdict.in_words(), indented(message)),
        (None, Some(shown)) => {
            let (input, failure) = (shown.finding.input.text(), &shown.finding.failure);
            let heading = format!("{} on {}: {}", row.verdict, row.advice.size, failure.detail);
            format!("{heading}\n{}", show_failure(input, failure))
        }
        (None, None) => format!("{} on every test\n", row.verdict),
    }
}
