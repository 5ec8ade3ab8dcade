//! The results of `score` as a document.

use gainsay_harness::data::{FileScore, Limit, Mark, Record};
use gainsay_packages::task::Task;
use gainsay_reports::document::{Check, Document, Entry, Fact, Grid, Label, Section, Standing};
use gainsay_reports::evidence;

use crate::commands::score::{Report, answer_state};
use crate::exit::Exit;
use crate::setting::survivor_text;
use crate::terminal::{counted, number};

/// `command` is the one that writes the missing tests.
pub fn document(report: &Report, task: &Task, command: &str) -> Document {
    let score = &report.score;
    let survivors = report.survivors().count() as u64;
    let faulty = score.files.iter().filter(|file| fault(file).is_some()).count() as u64;
    let counts = [(survivors, "survivor"), (faulty, "faulty file")].into_iter();
    let faults: Vec<String> =
        counts.filter(|(n, _)| *n > 0).map(|(n, noun)| counted(n, noun)).collect();
    let headline = match report.exit() {
        Exit::Disagreed => faults.join(", "),
        Exit::Agreed => "No faulty file and no survivor".to_string(),
        _ => "No file could be checked".to_string(),
    };
    let reached = score.limits.iter().filter(|limit| !limit.tests.is_empty()).count();
    let killed = score.records.iter().filter(|record| record.kills() > 0).count();
    let mut sections = vec![suspects(report, task, command), files(report), limits(report)];
    sections.retain(|section| !section.checks.is_empty());
    Document {
        title: format!("gainsay: tests of {}", report.problem),
        headline,
        figures: vec![
            Fact::new("files", score.files.len()),
            Fact::new("cases", number(score.cases())),
            Fact::new("killed", format!("{killed} of {}", score.records.len())),
            Fact::new("limits reached", format!("{reached} of {}", score.limits.len())),
        ],
        sections,
        ..Document::default()
    }
}

fn headings<const N: usize>(columns: [&str; N]) -> Vec<Label> {
    columns.map(Label::plain).to_vec()
}

/// Here a rejection is the good outcome.
fn suspects(report: &Report, task: &Task, command: &str) -> Section {
    let title = "Mistakes and solutions against tests".to_string();
    let mut section = Section { title, seconds: report.seconds, ..Section::default() };
    let mut rows = Vec::new();
    for (record, &is_at_large) in report.score.records.iter().zip(&report.at_large) {
        let (outcome, standing) = match record.kills() {
            0 if is_at_large => ("survives".to_string(), Standing::Fail),
            0 => ("no mistake here".to_string(), Standing::Neutral),
            kills => (format!("killed by {kills}"), Standing::Pass),
        };
        let (badge, number) =
            (Label::new(&outcome, standing), is_at_large.then_some(rows.len() + 1));
        let details = if is_at_large { survivor_text(record, true) } else { String::new() };
        section.checks.push(Check { details, ..Check::new(&record.name, standing, outcome) });
        section.entries.extend(is_at_large.then(|| Entry {
            number,
            badges: vec![badge.clone()],
            ..survivor(record, task, command)
        }));
        let cell = |mark: &Mark| match mark {
            Mark::Killed(verdict) => Label::new(verdict, Standing::Pass),
            Mark::Passed => Label { hint: "passed".to_string(), ..Label::plain("·") },
            Mark::Undecided => Label { hint: "undecided".to_string(), ..Label::plain("?") },
        };
        let name = Label { entry: number, ..Label::plain(&record.name) };
        rows.push((
            standing,
            [name, badge].into_iter().chain(record.marks.iter().map(cell)).collect(),
        ));
    }
    rows.sort_by_key(|(standing, _)| std::cmp::Reverse(*standing));
    let tests = (1..).zip(&report.score.files);
    section.grid = Some(Grid {
        columns: headings(["name", "outcome"]),
        tests: tests
            .map(|(n, file)| Label { hint: file.name.clone(), ..Label::plain(n) })
            .collect(),
        rows: rows.into_iter().map(|(_, cells)| cells).collect(),
    });
    section
}

fn survivor(record: &Record, task: &Task, command: &str) -> Entry {
    let remarks = survivor_text(record, true).lines().take(1).map(String::from).collect();
    let killer = record.hunt.as_ref().and_then(|hunt| hunt.findings.first());
    let shown = killer.map(|killer| Entry {
        pictures: evidence::pictures(task, killer.input.text(), &killer.failure),
        reproduce: Some(command.to_string()),
        ..evidence::entry(killer.input.text(), &killer.failure)
    });
    Entry { title: record.name.clone(), remarks, ..shown.unwrap_or_default() }
}

fn fault(file: &FileScore) -> Option<String> {
    let invalid = file.invalid.as_ref().map(|rule| format!("invalid: {rule}"));
    invalid.or(file.wrong_answer.as_ref().map(|why| format!("wrong answer: {why}")))
}

fn files(report: &Report) -> Section {
    let score = &report.score;
    let (mut rows, mut checks) = (Vec::new(), Vec::new());
    for (place, file) in score.files.iter().enumerate() {
        let answer = format!("answer {}", answer_state(file));
        let (standing, state) = match fault(file) {
            Some(fault) => (Standing::Fail, fault),
            None if answer_state(file) == "right" => (Standing::Pass, answer),
            None if report.exit() == Exit::Inconclusive => (Standing::Unsettled, answer),
            None => (Standing::Neutral, answer),
        };
        let duplicate = score.duplicates.iter().find(|duplicate| duplicate.file == place);
        let same = duplicate.map(|duplicate| (duplicate.same_as + 1).to_string());
        let [number, cases] = [place + 1, file.cases].map(Label::plain);
        let (name, same) = (Label::plain(&file.name), Label::plain(same.unwrap_or_default()));
        rows.push(vec![number, name, cases, same, Label::new(&state, standing)]);
        checks.push(Check::new(&file.name, standing, state));
    }
    let lopsided =
        score.lopsided().map(|(kind, share)| format!("{share}% of the answers are {kind}"));
    let columns = headings(["", "file", "cases", "same as", "state"]);
    Section {
        title: "Files".to_string(),
        warnings: Vec::from_iter(lopsided),
        grid: Some(Grid { columns, rows, ..Grid::default() }),
        checks,
        ..Section::default()
    }
}

/// A limit that no test reaches is worth knowing, but fails nothing.
fn limits(report: &Report) -> Section {
    let outcome = |limit: &Limit| match limit.tests.len() as u64 {
        0 => format!("never reached; the nearest is {}", limit.nearest),
        files => format!("reached by {}", counted(files, "file")),
    };
    let or = |limit: &Limit, missed| if limit.tests.is_empty() { missed } else { Standing::Pass };
    let row = |l: &Limit| {
        vec![Label::plain(l.label()), Label::new(outcome(l), or(l, Standing::Unsettled))]
    };
    let check = |l: &Limit| Check::new(l.label(), or(l, Standing::Neutral), outcome(l));
    let limits = &report.score.limits;
    let (columns, rows) = (headings(["limit", "outcome"]), limits.iter().map(row).collect());
    Section {
        title: "Limits".to_string(),
        grid: Some(Grid { columns, rows, ..Grid::default() }),
        checks: limits.iter().map(check).collect(),
        ..Section::default()
    }
}
