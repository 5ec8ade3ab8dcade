//! Which test kills which solution, for `data` and for `score`.

use gainsay_core::text::counted;
use gainsay_harness::data::{Hunt, Limit, Mark, MutantTally, Record};
use gainsay_packages::data::survives;
use gainsay_packages::task::Task;

use crate::document::{Check, Entry, Grid, Label, Section, Standing};
use crate::evidence;

pub const CUT_SHORT: &str = "--time cut the search short, so another run may give another result";
const LEGEND: &str =
    "W wrong answer, R crash, T M O time, memory, output limit, · passed, ? undecided";

/// Here a rejection is the good outcome. `command` is the one that writes the missing tests.
pub fn section(task: &Task, records: &[Record], files: &[&str], command: Option<&str>) -> Section {
    let mut section =
        Section { title: "Mistakes and solutions against tests".to_string(), ..Section::default() };
    let mut rows = Vec::new();
    for record in records {
        let (outcome, standing) = match record.kills() {
            0 if survives(task, record) => ("survives".to_string(), Standing::Fail),
            0 => ("no mistake under these rules".to_string(), Standing::Neutral),
            kills => (format!("killed by {kills}"), Standing::Pass),
        };
        let badge = Label::new(&outcome, standing);
        let number = (standing == Standing::Fail).then_some(rows.len() + 1);
        let entry = number.map(|_| Entry {
            number,
            badges: vec![badge.clone()],
            ..survivor(task, record, command)
        });
        let check = Check::new(&record.name, standing, outcome);
        section.checks.push(entry.iter().fold(check, Check::showing));
        section.entries.extend(entry);
        let name = Label { entry: number, ..Label::plain(&record.name) };
        rows.push((
            standing,
            [name, badge].into_iter().chain(record.marks.iter().map(cell)).collect(),
        ));
    }
    rows.sort_by_key(|(standing, _)| std::cmp::Reverse(*standing));
    section.grid = (!rows.is_empty()).then(|| Grid {
        columns: ["name", "outcome"].map(Label::plain).to_vec(),
        tests: (1..)
            .zip(files)
            .map(|(n, name)| Label { hint: name.to_string(), ..Label::plain(n) })
            .collect(),
        rows: rows.into_iter().map(|(_, cells)| cells).collect(),
        legend: Some(LEGEND),
    });
    section
}

fn cell(mark: &Mark) -> Label {
    match mark {
        Mark::Killed(verdict) => Label::new(verdict, Standing::Pass),
        Mark::Passed => Label { hint: "passed".to_string(), ..Label::plain("·") },
        Mark::Undecided => Label { hint: "undecided".to_string(), ..Label::plain("?") },
    }
}

fn survivor(task: &Task, record: &Record, command: Option<&str>) -> Entry {
    let title = record.name.clone();
    let Some(killer) = record.hunt().and_then(|hunt| hunt.findings.first()) else {
        let tried = counted(record.hunt().map_or(0, |hunt| hunt.tried), "more case");
        return Entry {
            title,
            remarks: vec![format!("{tried} didn't kill it: it may be right")],
            ..Entry::default()
        };
    };
    Entry {
        title,
        remarks: vec![format!("A test that kills it ({}):", killer.verdict().in_words())],
        pictures: evidence::pictures(task, killer.input.text(), &killer.failure),
        reproduce: command.map(String::from),
        ..evidence::entry(killer.input.text(), &killer.failure)
    }
}

/// Such as `3 of 4`. A mistake that is none under the rules in force doesn't count.
pub fn tally(task: &Task, records: &[Record]) -> String {
    let killed = records.iter().filter(|record| record.kills() > 0).count();
    format!(
        "{killed} of {}",
        killed + records.iter().filter(|record| survives(task, record)).count()
    )
}

/// Which solutions keep a group's points, and how hard that was tried. `tests` has each file's group.
pub fn passed_groups(records: &[Record], tests: &[Option<usize>], groups: &[&str]) -> Vec<String> {
    let lines = |record: &Record| {
        let line = |(group, hunt): (usize, &Hunt)| {
            let how = match hunt.findings.is_empty() {
                true => {
                    format!("{} of that group didn't kill it", counted(hunt.tried, "more case"))
                }
                false => "a case of that group would kill it".to_string(),
            };
            format!("{} passes the group {}: {how}", record.name, groups[group])
        };
        Vec::from_iter(
            record.passed_groups(tests).filter(|&(group, _)| !groups[group].is_empty()).map(line),
        )
    };
    records.iter().flat_map(lines).collect()
}

pub fn mutants_line(MutantTally { killed, missed, set_aside }: MutantTally) -> Option<String> {
    let aside = format!("; {set_aside} more behaved as the original on every input that was tried");
    let aside = if set_aside > 0 { &aside } else { "" };
    (killed + missed + set_aside > 0)
        .then(|| format!("mutants: {killed} of {} killed{aside}", killed + missed))
}

pub fn limits_line(limits: &[Limit]) -> String {
    let missed = limits.iter().filter(|limit| limit.tests.is_empty());
    let missed: Vec<String> =
        missed.map(|l| format!("{} (nearest: {})", l.label(), l.nearest)).collect();
    match (limits.len(), missed.is_empty()) {
        (0, _) => "limits: none is known".to_string(),
        (count, true) => format!("limits: all {count} reached"),
        (_, false) => format!("limits never reached: {}", missed.join(", ")),
    }
}
