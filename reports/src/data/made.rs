//! The tests that `data` made.

use gainsay_core::text::{counted, number};
use gainsay_harness::data::{Data, Record};
use gainsay_packages::data::{Made, Setup, Timing};

use super::kills;
use crate::document::{Document, Grid, Label, Section};

/// `place` says where they were written.
pub fn made(setup: &Setup, made: &Made, place: &str) -> Document {
    let (task, Made { data, manifest, timing, .. }) = (setup.task, made);
    let names: Vec<&str> = manifest.files.iter().map(|file| &*file.name).collect();
    let sizes = data.files.iter().map(|file| task.problem.inputs.describe_size(&file.test.input));
    let rows =
        names.iter().zip(sizes).map(|(name, size)| vec![Label::plain(name), Label::plain(size)]);
    let columns = ["file", "size"].map(Label::plain).to_vec();
    let files = Section {
        grid: Some(Grid { columns, rows: rows.collect(), ..Grid::default() }),
        ..Section::default()
    };

    let mut kills = kills::section(task, &data.records, &names, None);
    let lines = &mut kills.conclusions;
    let only_large = data.records.iter().filter(|record| needs_large_files(data, record));
    let only_large: Vec<&str> = only_large.map(|record| &*record.name).collect();
    if !only_large.is_empty() {
        lines
            .push(format!("wrong only beyond a plain solution's reach: {}", only_large.join(", ")));
    }
    for (index, group) in setup.groups.iter().enumerate() {
        if data.files.iter().all(|file| file.group != Some(index)) {
            lines.push(format!("{} is left out: no case was found for it", group.name));
        }
    }
    let tests: Vec<_> = data.files.iter().map(|file| file.group).collect();
    let groups: Vec<&str> = setup.groups.iter().map(|group| &*group.name).collect();
    lines.extend(kills::passed_groups(&data.records, &tests, &groups));
    lines.extend(manifest.cut_short.then(|| kills::CUT_SHORT.to_string()));
    lines.extend(kills::mutants_line(data.mutants));
    lines.extend(match data.shapes {
        (_, 0) => None,
        (shown, all) if shown == all => Some(format!("shapes: all {all} at full size")),
        (shown, all) => {
            Some(format!("shapes: {shown} of {all} at full size; more --files hold more"))
        }
    });
    let unconfirmed: u64 = data.files.iter().map(|file| file.confirmation.unconfirmed).sum();
    let confirmed = match manifest.cases - unconfirmed {
        0 => String::new(),
        cases => {
            format!(", and an oracle confirmed {} of {}", number(cases), number(manifest.cases))
        }
    };
    let (count, cases) = (counted(names.len() as u64, "file"), counted(manifest.cases, "case"));
    lines.extend([
        format!("killed: {} mistakes and solutions", kills::tally(task, &data.records)),
        kills::limits_line(&data.limits),
        format!("answers: from {}{confirmed}", setup.answerer()),
        timing_line(timing),
        format!("wrote {place}: {count}, {cases} ({} weighed)", number(manifest.cases_weighed)),
    ]);
    Document { sections: vec![files, kills], ..Document::default() }
}

fn needs_large_files(data: &Data, record: &Record) -> bool {
    let faults = data.files.iter().zip(&record.marks).filter(|(_, mark)| mark.is_fault());
    faults.map(|(file, _)| file.tier).min().is_some_and(|tier| !tier.is_plain())
}

fn timing_line(timing: &Timing) -> String {
    let limit = timing.limit.as_secs_f64();
    match timing.slowest.zip(timing.suggested()).map(|(a, b)| (a.as_secs_f64(), b.as_secs_f64())) {
        None => format!("time limit: {limit} s, the problem's own. No solution was timed"),
        Some((slowest, suggested)) => format!(
            "time limit: {limit} s. The slowest accepted run took {slowest:.2} s, which suggests {suggested} s"
        ),
    }
}
