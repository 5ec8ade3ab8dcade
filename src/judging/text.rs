//! A report on solutions, for the terminal.

use gainsay_harness::check::Judgement;
use gainsay_harness::finding::Verdict;
use gainsay_harness::minimise::Counterexample;
use gainsay_harness::programs::MIB;

use super::{Report, Row};
use crate::findings::{show_failure, show_flakiness};
use crate::terminal::{block, counted, indented, number, one_line};

pub(super) fn render(report: &Report) -> String {
    let text = match &report.rows[..] {
        _ if report.is_by_tests => String::new(),
        [row] => single(report, row),
        _ => many(report),
    };
    let has_promises = report.rows.iter().any(|row| row.promised.is_some());
    if has_promises { text + &super::promises::render(report) } else { text }
}

fn name(row: &Row) -> String {
    one_line(&row.path.to_string_lossy())
}

pub fn single(report: &Report, row: &Row) -> String {
    let mut text = other_rules(row);
    text += &format!("{}: {} ({})\n", name(row), row.verdict, row.verdict.in_words());
    if let Some(counterexample) = row.counterexample() {
        text += &remarks(row, counterexample);
        text += &evidence(row, counterexample);
        text.extend(row.advice.explanation.iter().map(|why| format!("  why:\n{}", indented(why))));
        text += &pieces(report, &[row]);
        text += &whereabouts(row, counterexample);
    }
    if row.judgement.runs > 0 {
        text += &effort(&row.judgement);
    }
    text + &row.message.iter().map(|message| indented(message)).collect::<String>()
}

/// Leads the report: a solution written for other pieces is probably not wrong at all.
fn other_rules(row: &Row) -> String {
    let Some(rules) = &row.advice.other_rules else { return String::new() };
    format!(
        "{} fits another set of pieces in every case tried:\n{}\
         To judge it by those, save this as pieces.toml and add --rules pieces.toml:\n{}\
         The verdict below follows the pieces in force.\n\n",
        name(row),
        indented(&rules.drawing),
        indented(&rules.file),
    )
}

fn pieces(report: &Report, rows: &[&Row]) -> String {
    let rules =
        report.variant.as_ref().filter(|_| rows.iter().any(|r| r.counterexample().is_some()));
    rules.map(|r| format!("  pieces in force:\n{}", indented(&r.drawing))).unwrap_or_default()
}

/// What is particular to one solution's failure.
pub fn remark_lines(row: &Row, counterexample: &Counterexample) -> Vec<String> {
    let Row { judgement, advice, .. } = row;
    let mut lines = vec![counterexample.finding.failure.detail.clone()];
    lines.extend(counterexample.flaky.map(show_flakiness));
    lines.extend(advice.diagnosis.map(|diagnosis| {
        let cases = counted(diagnosis.cases, "case");
        format!(
            "It behaves as if {} (mistake {}, alike on {cases}).",
            diagnosis.behaviour, diagnosis.name
        )
    }));
    if row.verdict.is_limit() {
        let fault = match row.verdict {
            Verdict::Tle => "too slow",
            Verdict::Mle => "too hungry",
            _ => "too wordy",
        };
        lines.push(match &judgement.passed_up_to {
            Some(size) => format!(
                "No answer was wrong, and it passed up to this size: {size}. It is {fault} at {}.",
                advice.size
            ),
            None => format!("It is {fault} already at {}.", advice.size),
        });
    }
    for other in &judgement.failures[1..] {
        lines.push(format!("also {}: {}", other.finding.verdict(), other.finding.failure.detail));
    }
    lines
}

fn remarks(row: &Row, counterexample: &Counterexample) -> String {
    let lines = remark_lines(row, counterexample);
    let text: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    text + &row.advice.sanitizer.iter().map(|said| block("sanitizers", said)).collect::<String>()
}

fn evidence(row: &Row, Counterexample { finding, minimised, .. }: &Counterexample) -> String {
    let text = show_failure(finding.input.text(), &finding.failure);
    if *minimised || row.verdict.is_limit() {
        return text;
    }
    text + "  shrinking was cut short, so a smaller input may fail too\n"
}

fn whereabouts(row: &Row, counterexample: &Counterexample) -> String {
    match (&row.fixture, &row.advice.reproduce) {
        (Some(Err(why)), _) => {
            let input = counterexample.finding.input.text();
            format!("  the input could not be saved ({why}), so here it is whole:\n{input}")
        }
        (_, Some(command)) => format!("  reproduce: {}\n", one_line(command)),
        _ => String::new(),
    }
}

/// How much was tried: an `AC` is worth no more than this.
fn effort(judgement: &Judgement) -> String {
    let Judgement { tally, usage, .. } = judgement;
    let mut text = format!(
        "  tried {} in {}; at most {:.2} s and {} MiB\n",
        counted(tally.cases, "case"),
        counted(judgement.runs, "run"),
        usage.cpu.as_secs_f64(),
        usage.memory.div_ceil(MIB),
    );
    if judgement.verdict() == Verdict::Ac {
        text.extend(judgement.covered.iter().map(|covered| format!("  among them {covered}\n")));
        let limits = if judgement.passed_limits { ", and cases at the limits" } else { "" };
        text.extend(
            judgement
                .passed_up_to
                .iter()
                .map(|size| format!("  largest compared: {size}{limits}\n")),
        );
    }
    if tally.undecided > 0 {
        let cases = counted(tally.undecided, "more case");
        text += &format!(
            "  {cases} undecided: too large for the oracle, so the output went unchecked\n"
        );
    }
    if judgement.unconfirmed > 0 {
        let failures = counted(u64::from(judgement.unconfirmed), "failure");
        text += &format!("  {failures} didn't recur in a fresh process on its own\n");
    }
    text
}

fn many(report: &Report) -> String {
    let groups = report.groups();
    let mut text: String = report.rows.iter().map(other_rules).collect();
    text += &table(report, &groups);
    for (number, group) in (1..).zip(&groups) {
        text += &show_group(number, group);
    }
    text += &pieces(report, &groups.concat());
    for row in &report.rows {
        text.extend(
            row.message
                .iter()
                .map(|message| format!("\n{}: {}\n{}", name(row), row.verdict, indented(message))),
        );
    }
    let mut verdicts: Vec<Verdict> = report.rows.iter().map(|row| row.verdict).collect();
    verdicts.sort();
    let counts = verdicts.chunk_by(|a, b| a == b).map(|same| format!("{} {}", same.len(), same[0]));
    let counts = counts.collect::<Vec<_>>().join(", ");
    text + &format!("\n{} solutions in {:.1} s: {counts}\n", report.rows.len(), report.seconds)
}

fn table(report: &Report, groups: &[Vec<&Row>]) -> String {
    let width = report.rows.iter().map(|row| name(row).chars().count()).fold(8, usize::max);
    let line = |[name, verdict, time, memory, cases, group]: [&str; 6]| {
        let line = format!("{name:width$}  {verdict:7} {time:>7} {memory:>8} {cases:>11}  {group}");
        line.trim_end().to_string() + "\n"
    };
    let mut text = line(["solution", "verdict", "time", "memory", "cases", "counterexample"]);
    for row in &report.rows {
        let Judgement { usage, tally, runs, .. } = &row.judgement;
        let group = groups.iter().position(|group| group.iter().any(|r| std::ptr::eq(*r, row)));
        let [time, memory, cases] = [
            format!("{:.2} s", usage.cpu.as_secs_f64()),
            format!("{} MiB", usage.memory.div_ceil(MIB)),
            number(tally.cases),
        ]
        .map(|figure| if *runs > 0 { figure } else { String::new() });
        let group = group.map(|index| format!("#{}", index + 1)).unwrap_or_default();
        text += &line([&name(row), &row.verdict.to_string(), &time, &memory, &cases, &group]);
    }
    text
}

fn show_group(number: usize, group: &[&Row]) -> String {
    let failures = group.iter().filter_map(|row| Some((row, row.counterexample()?)));
    let mut text = format!("\n#{number} breaks {}\n", counted(group.len() as u64, "solution"));
    for (index, (row, counterexample)) in failures.enumerate() {
        let failure = &counterexample.finding.failure;
        if index == 0 {
            text += &block("input", counterexample.finding.input.text());
            text.extend(failure.expected.iter().map(|expected| block("expected", expected)));
        }
        text += &format!("  {}: {}\n", name(row), row.verdict);
        let details = remarks(row, counterexample) + &whereabouts(row, counterexample);
        text.extend(details.lines().map(|line| format!("  {line}\n")));
    }
    text
}
