//! Which test kills what and which reaches what, as text and as JSON.

use gainsay_harness::data::{Limit, Mark, Record};
use gainsay_harness::finding::Verdict;
use serde_json::{Value, json};

use crate::terminal::{block, counted, one_line};

/// A wider table is cut into several.
const COLUMNS: usize = 60;

fn letter(mark: Mark) -> char {
    match mark {
        Mark::Passed => '.',
        Mark::Undecided => '?',
        Mark::Killed(Verdict::Wa) => 'W',
        Mark::Killed(Verdict::Tle) => 'T',
        Mark::Killed(Verdict::Mle) => 'M',
        Mark::Killed(Verdict::Ole) => 'O',
        Mark::Killed(_) => 'R',
    }
}

/// A row for each suspect, and a column for each file under its number.
pub fn table(records: &[Record]) -> String {
    let Some(files) = records.first().map(|record| record.marks.len()) else {
        return String::new();
    };
    let width = records.iter().map(|r| one_line(&r.name).chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for start in (0..files).step_by(COLUMNS) {
        let end = files.min(start + COLUMNS);
        for power in (0..=end.ilog10()).rev().map(|exponent| 10usize.pow(exponent)) {
            let digit = |number: usize| match number / power {
                0 => " ".to_string(),
                digits => (digits % 10).to_string(),
            };
            let (title, kills) = if power == 1 { ("file", "kills") } else { ("", "") };
            let digits: String = (start + 1..=end).map(digit).collect();
            text += &format!("  {title:width$}  {kills:5}  {digits}\n");
        }
        for record in records {
            let marks: String = record.marks[start..end].iter().map(|&mark| letter(mark)).collect();
            text +=
                &format!("  {:width$}  {:5}  {marks}\n", one_line(&record.name), record.kills());
        }
    }
    text + "  W wrong answer, R crash, T M O time, memory, output limit, . passed, ? undecided\n"
}

/// What was done about a suspect that no test kills.
pub fn survivor_text(record: &Record, is_at_large: bool) -> String {
    let name = one_line(&record.name);
    let tried = counted(record.hunt.as_ref().map_or(0, |hunt| hunt.tried), "case");
    let Some(finding) = record.hunt.as_ref().and_then(|hunt| hunt.findings.first()) else {
        return match is_at_large {
            true => format!("{name} survives, and {tried} more didn't kill it: it may be right\n"),
            false => format!("{name} seems to be no mistake under these rules: {tried} tried\n"),
        };
    };
    let failure = &finding.failure;
    format!("{name} survives. A test that kills it ({}):\n", finding.verdict().in_words())
        + &block("input", finding.input.text())
        + &block("answer", failure.expected.as_deref().unwrap_or_default())
}

/// The mistakes' records, and the solutions'.
pub fn records_json(records: &[Record], files: &[&str]) -> (Vec<Value>, Vec<Value>) {
    let one = |record: &Record| {
        let marks = || files.iter().zip(&record.marks);
        let named =
            |is: fn(Mark) -> bool| marks().filter(move |&(_, &m)| is(m)).map(|(name, _)| name);
        let mut value = json!({
            "name": record.name,
            "killed_by": named(Mark::is_kill).collect::<Vec<_>>(),
            "undecided": named(|mark| mark == Mark::Undecided).collect::<Vec<_>>(),
            "verdict": record.first_verdict(),
        });
        if let Some(hunt) = record.hunt.as_ref().filter(|_| record.kills() == 0) {
            value["tried"] = hunt.tried.into();
            value["new_test"] = json!(hunt.findings.first().map(|finding| json!({
                "input": finding.input.text(),
                "expected": finding.failure.expected,
                "actual": finding.failure.actual,
            })));
        }
        value
    };
    let of = |is_program| records.iter().filter(|r| r.is_program == is_program).map(one).collect();
    (of(false), of(true))
}

pub fn limits_text(limits: &[Limit]) -> String {
    let missed = limits.iter().filter(|limit| limit.tests.is_empty());
    let missed: Vec<String> =
        missed.map(|l| format!("{} (nearest: {})", l.label(), l.nearest)).collect();
    match (limits.len(), missed.is_empty()) {
        (0, _) => "limits: none is known\n".to_string(),
        (count, true) => format!("limits: all {count} reached\n"),
        (_, false) => format!("limits never reached: {}\n", missed.join(", ")),
    }
}

pub fn limits_json(limits: &[Limit], files: &[&str]) -> Vec<Value> {
    let one = |limit: &Limit| {
        let reached_by: Vec<&str> = limit.tests.iter().map(|&test| files[test]).collect();
        json!({"name": limit.name, "bound": limit.bound, "nearest": limit.nearest, "reached_by": reached_by})
    };
    limits.iter().map(one).collect()
}
