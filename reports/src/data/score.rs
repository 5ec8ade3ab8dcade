//! What `score` found.

use gainsay_core::exit::Exit;
use gainsay_core::text::{counted, number};
use gainsay_harness::data::{FileScore, Gap, Limit, MutantScore, Score, Unreached};
use gainsay_harness::finding::Finding;
use gainsay_packages::data::{Added, Scored};

use super::kills;
use crate::document::{Check, Document, Entry, Fact, Grid, Label, Section, Standing};
use crate::evidence;

/// More kinds of answer don't fit a line.
const KINDS: usize = 6;

/// `command` is the one that writes the missing tests, unless they are written already.
pub fn score(scored: &Scored, command: &str, seconds: f64) -> Document {
    let Scored { task, score, .. } = scored;
    let count =
        |is: fn(&FileScore) -> bool| score.files.iter().filter(|file| is(file)).count() as u64;
    let counts = [
        (scored.survivors().count() as u64, "survivor"),
        (scored.weak_groups().len() as u64, "weak group"),
        (score.mutants.gaps.len() as u64, "missed mutant"),
        (count(|f| f.fault().is_some()), "faulty file"),
    ];
    let faults: Vec<String> =
        counts.iter().filter(|(n, _)| *n > 0).map(|&(n, noun)| counted(n, noun)).collect();
    let headline = match scored.exit() {
        Exit::Disagreed => faults.join(", "),
        Exit::Agreed => "No faulty file and no survivor".to_string(),
        _ => "No file could be checked".to_string(),
    };
    let names: Vec<&str> = score.files.iter().map(|file| &*file.name).collect();
    let killed = kills::tally(task, &score.records);
    let mut kills = Section {
        seconds,
        ..kills::section(task, &score.records, &names, Some(command).filter(|c| !c.is_empty()))
    };
    let groups: Vec<&str> = scored.groups.iter().map(String::as_str).collect();
    kills.conclusions = kills::passed_groups(&score.records, &score.groups(), &groups);
    for (record, group, finding) in scored.weak_groups() {
        let title = format!("{} in the group {}", record.name, groups[group]);
        add_gap(&mut kills, title, Vec::new(), &finding, command);
    }
    let mut limits = limits(&score.limits);
    limits.conclusions.extend(scored.was_cut.then(|| kills::CUT_SHORT.to_string()));
    limits.conclusions.push(format!(
        "{killed} mistakes and solutions killed, {}, {}",
        counted(count(|file| file.invalid.is_some()), "invalid file"),
        counted(count(|file| file.wrong_answer.is_some()), "wrong answer file"),
    ));
    let reached = score.limits.iter().filter(|limit| !limit.tests.is_empty()).count();
    let mut sections = vec![kills, mutants(&score.mutants, command), files(scored), limits];
    sections.retain(|section| !section.checks.is_empty() || !section.conclusions.is_empty());
    Document {
        title: format!("gainsay: tests of {}", task.problem.name),
        headline,
        figures: vec![
            Fact::new("files", score.files.len()),
            Fact::new("cases", number(score.cases())),
            Fact::new("killed", killed),
            Fact::new("limits reached", format!("{reached} of {}", score.limits.len())),
        ],
        sections,
        ..Document::default()
    }
}

/// Something wrong that the tests let pass, with a test that wouldn't.
fn add_gap(
    section: &mut Section,
    title: String,
    mut remarks: Vec<String>,
    finding: &Finding,
    command: &str,
) {
    remarks.push(format!("A test that kills it ({}):", finding.verdict().in_words()));
    let entry = Entry {
        title,
        badges: vec![Label::new("survives", Standing::Fail)],
        remarks,
        reproduce: Some(command.to_string())
            .filter(|command| !command.is_empty() && section.entries.is_empty()),
        ..evidence::entry(finding.input.text(), &finding.failure)
    };
    section.checks.push(Check::new(&entry.title, Standing::Fail, "survives").showing(&entry));
    section.entries.push(entry);
}

fn mutants(MutantScore { tally, gaps, unreached }: &MutantScore, command: &str) -> Section {
    let mut section =
        Section { title: "Mutants of the accepted solutions".to_string(), ..Section::default() };
    for Gap { change, finding } in gaps {
        let diff = vec![format!("- {}", change.before), format!("+ {}", change.after)];
        let title = format!("{}, line {}", change.file, change.line);
        add_gap(&mut section, title, diff, finding, command);
    }
    for Unreached { file, lines } in unreached {
        let runs = lines.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        section.conclusions.push(format!(
            "no test reaches {file}, {noun} {}",
            runs.collect::<Vec<_>>().join(", ")
        ));
    }
    section.conclusions.extend(kills::mutants_line(*tally));
    section
}

/// `score`'s findings, and then the tests that were added for them. `place` says where.
pub fn added(Added { scored, names, .. }: &Added, place: &str) -> Document {
    let mut conclusions: Vec<String> =
        names.iter().map(|name| format!("added {name}.in")).collect();
    conclusions.push(format!(
        "{place}: {} kept, {} added",
        counted(scored.score.files.len() as u64, "test"),
        names.len()
    ));
    let mut document = score(scored, "", 0.0);
    document.sections.push(Section { conclusions, ..Section::default() });
    document
}

fn files(scored: &Scored) -> Section {
    let (score, mut rows, mut checks) = (&scored.score, Vec::new(), Vec::new());
    for (place, file) in score.files.iter().enumerate() {
        let answer = format!("answer {}", file.answer_state());
        let (standing, state) = match file.fault() {
            Some(fault) => (Standing::Fail, fault),
            None if file.answer_state() == "right" => (Standing::Pass, answer),
            None if scored.exit() == Exit::Inconclusive => (Standing::Unsettled, answer),
            None => (Standing::Neutral, answer),
        };
        let duplicate = score.duplicates.iter().find(|duplicate| duplicate.file == place);
        let same = duplicate.map(|duplicate| (duplicate.same_as + 1).to_string());
        let [number, cases] = [place + 1, file.cases].map(Label::plain);
        let (name, same) = (Label::plain(&file.name), Label::plain(same.unwrap_or_default()));
        rows.push(vec![number, name, cases, same, Label::new(&state, standing)]);
        checks.push(Check::new(&file.name, standing, state));
    }
    let columns = ["", "file", "cases", "same as", "state"].map(Label::plain).to_vec();
    let repeats = format!("repeats of an earlier case: {}", number(score.repeated_cases));
    Section {
        title: "Files".to_string(),
        grid: Some(Grid { columns, rows, ..Grid::default() }),
        checks,
        conclusions: answers(score)
            .into_iter()
            .chain((score.repeated_cases > 0).then_some(repeats))
            .collect(),
        ..Section::default()
    }
}

fn answers(score: &Score) -> Option<String> {
    let mut kinds: Vec<_> = score.answers.iter().collect();
    kinds.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let named =
        kinds.iter().take(KINDS).map(|(kind, count)| format!("{kind} ({})", number(**count)));
    let mut parts: Vec<String> = named.collect();
    parts.extend((kinds.len() > KINDS).then(|| "others".to_string()));
    let lopsided = score.lopsided().map(|(kind, share)| format!(" are lopsided, {share}% {kind}"));
    (!parts.is_empty())
        .then(|| format!("answers{}: {}", lopsided.unwrap_or_default(), parts.join(", ")))
}

/// A limit that no test reaches is worth knowing, but fails nothing.
fn limits(limits: &[Limit]) -> Section {
    let check = |limit: &Limit| {
        let (standing, message) = match limit.tests.len() as u64 {
            0 => (Standing::Neutral, format!("never reached; the nearest is {}", limit.nearest)),
            files => (Standing::Pass, format!("reached by {}", counted(files, "file"))),
        };
        Check::new(limit.label(), standing, message)
    };
    Section {
        title: "Limits".to_string(),
        conclusions: vec![kills::limits_line(limits)],
        checks: limits.iter().map(check).collect(),
        ..Section::default()
    }
}
