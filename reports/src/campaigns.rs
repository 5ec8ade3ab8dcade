//! The results of `fuzz`, `report` and `replay` as documents.

use std::path::Path;

use gainsay_core::exit::Exit;
use gainsay_core::text::{command_line, counted, number};
use gainsay_harness::campaign::ledger::{Hit, Status};
use gainsay_harness::campaign::summary::Summary;
use gainsay_harness::fingerprint;
use gainsay_harness::stream::Shard;
use gainsay_harness::tally::Counts;
use gainsay_packages::fuzzing::{Regression, Replay};
use gainsay_packages::task::Task;

use crate::chart::{Histogram, RangeEnd, Timeline};
use crate::document::{Check, Document, Entry, Fact, Label, Section, Standing};
use crate::evidence::{self, CUT_SHORT};

pub fn exit(summaries: &[Summary]) -> Exit {
    let exit = |summary: &Summary| match summary.open_entries().next() {
        Some(_) => Exit::Disagreed,
        None if summary.tally.cases == 0 || !summary.gaps.is_empty() => Exit::Inconclusive,
        None => Exit::Agreed,
    };
    summaries.iter().map(exit).max().unwrap_or(Exit::Inconclusive)
}

/// `errors` kept campaigns from running or from being read. `illustrator` gives the problem that
/// draws a campaign's findings.
pub fn document(
    summaries: &[Summary],
    errors: &[String],
    illustrator: &dyn Fn(&Summary) -> Option<Task>,
) -> Document {
    let sum = |count: fn(&Summary) -> u64| summaries.iter().map(count).sum::<u64>();
    let hits = || summaries.iter().flat_map(|summary| &summary.entries);
    let with = |status| hits().filter(|hit| hit.status == status).count() as u64;
    let is_whole = errors.is_empty() && exit(summaries) == Exit::Agreed;
    let headline = match with(Status::New) + with(Status::Known) {
        0 if !is_whole => "Incomplete: nothing can be concluded".to_string(),
        0 if sum(|s| s.tally.undecided) > 0 => "All decided cases agree".to_string(),
        0 => "All agree".to_string(),
        open => counted(open, "disagreement"),
    };
    let mut figures = vec![
        Fact::new("cases", number(sum(|s| s.tally.cases))),
        Fact::new("undecided", number(sum(|s| s.tally.undecided))),
    ];
    figures
        .extend([Status::New, Status::Known, Status::Fixed].map(|s| Fact::new(s.name(), with(s))));
    let mut sections = Vec::from_iter((!errors.is_empty()).then(|| Section::of_errors(errors)));
    sections.extend(summaries.iter().map(|summary| campaign(summary, illustrator(summary))));
    // What needs attention comes first.
    sections.sort_by_key(|s| std::cmp::Reverse(s.checks.iter().map(|c| c.standing).max()));
    let title = format!("gainsay: {}", counted(summaries.len() as u64, "campaign"));
    Document { title, headline, figures, sections, ..Document::default() }
}

fn outcome(summary: &Summary) -> String {
    match summary.open_entries().count() {
        0 if summary.tally.cases == 0 => "no case was decided".to_string(),
        0 if !summary.gaps.is_empty() => "no disagreement so far".to_string(),
        0 if summary.tally.undecided > 0 => "all decided cases agree".to_string(),
        0 => "all agree".to_string(),
        count => counted(count as u64, "disagreement"),
    }
}

fn campaign(summary: &Summary, task: Option<Task>) -> Section {
    let Summary { key, tally, seconds, .. } = summary;
    let (standing, outcome) = (exit(std::slice::from_ref(summary)).into(), outcome(summary));
    let rate = number((tally.total() as f64 / seconds.max(1e-6)) as u64);
    let effort = format!("{} in {seconds:.1} s, {rate} a second", counted(tally.cases, "case"));
    let list = |counts: &Counts, show: &dyn Fn(u64) -> String| {
        let parts = counts.iter().map(|(name, &count)| format!("{name} {}", show(count)));
        parts.collect::<Vec<_>>().join(", ")
    };
    let share = |count: u64| format!("{:.0}%", 100.0 * count as f64 / tally.cases as f64);
    let mut facts = vec![
        Fact::new("compared", format!("{effort}; {} undecided", number(tally.undecided))),
        Fact::new("decided by", list(&tally.tiers, &number)),
        Fact::new("answers", list(&tally.answers, &share)),
        Fact::new("covered completely", summary.covered.as_deref().unwrap_or_default()),
    ];
    facts.retain(|fact| !fact.value.is_empty());

    let mut hits: Vec<&Hit> = summary.entries.iter().collect();
    hits.sort_by_key(|hit| (hit.status != Status::New, hit.status));
    let entries: Vec<Entry> = hits.iter().map(|hit| entry(summary, hit, task.as_ref())).collect();

    let search = Check::new("search", standing, format!("{outcome}; {effort}"));
    let mut checks = vec![Check { seconds: *seconds, ..search }];
    // A failure is counted once, under its own name.
    checks.retain(|check| check.standing != Standing::Fail);
    checks.extend(summary.gaps.iter().map(|gap| Check::new(gap, Standing::Unsettled, gap)));
    checks.extend(hits.iter().zip(&entries).map(|(hit, entry)| check(hit, entry)));
    if tally.undecided > 0 {
        let message = format!("{} that no oracle could decide", counted(tally.undecided, "case"));
        checks.push(Check::new("undecided cases", Standing::Neutral, message));
    }

    let series = summary
        .timelines
        .iter()
        .map(|(Shard { index, count }, points)| (format!("shard {index}/{count}"), points.clone()));
    let histograms = summary.spreads.iter().map(|(name, spread)| {
        let ends = [(spread.least, spread.at_least), (spread.greatest, spread.at_greatest)];
        let ends = ends.map(|(value, cases)| RangeEnd { value: value.to_string(), cases });
        Histogram::new(name, ends, &spread.buckets)
    });
    Section {
        title: format!("{}, {} ({}, seed {})", key.problem, summary.candidate, key.mode, key.seed),
        badge: Some(Label::new(outcome, standing)),
        seconds: *seconds,
        warnings: summary.gaps.iter().map(|gap| format!("incomplete: {gap}")).collect(),
        facts,
        entries,
        timeline: Timeline::new(&series.collect::<Vec<_>>()),
        histograms: histograms.collect(),
        checks,
        ..Section::default()
    }
}

/// Named after its input, so that CI follows one finding from night to night.
fn check(Hit { input, failure, status, .. }: &Hit, entry: &Entry) -> Check {
    let name = format!("{} on {}", failure.kind.verdict, fingerprint([input]));
    let standing = if *status == Status::Fixed { Standing::Pass } else { Standing::Fail };
    Check::new(name, standing, format!("{}: {}", status.name(), failure.detail)).showing(entry)
}

fn entry(summary: &Summary, hit: &Hit, task: Option<&Task>) -> Entry {
    let Hit { input, failure, status, .. } = hit;
    let standing = match status {
        Status::New => Standing::Fail,
        Status::Known => Standing::Unsettled,
        Status::Fixed => Standing::Pass,
    };
    let mut entry = Entry {
        title: failure.kind.verdict.in_words().to_string(),
        badges: vec![
            Label::new(status.name(), standing),
            Label::new(counted(hit.count, "hit"), Standing::Neutral),
        ],
        is_folded: *status == Status::Fixed,
        remarks: vec![failure.detail.clone()],
        pictures: task.map(|task| evidence::pictures(task, input, failure)).unwrap_or_default(),
        reproduce: replay_command(summary, hit),
        facts: Vec::from_iter(hit.fixture.iter().map(|path| Fact::new("fixture", path))),
        ..evidence::entry(input, failure)
    };
    entry.remarks.extend(hit.flaky.map(evidence::flakiness));
    entry.remarks.extend((!hit.minimised).then(|| CUT_SHORT.to_string()));
    if hit.fixture.is_none() {
        evidence::keep_whole(&mut entry, hit.unsaved.as_deref().unwrap_or("it has no fixture"));
    }
    entry
}

/// The command that runs a campaign's fixtures against its candidate.
fn replay_command(summary: &Summary, hit: &Hit) -> Option<String> {
    let fixtures = Path::new(hit.fixture.as_ref()?).parent()?.parent()?.to_str()?;
    let mut words = vec!["gainsay", "replay", &summary.argument];
    let mistake = hit.candidate.strip_prefix("mistake ");
    words.extend(mistake.into_iter().flat_map(|name| ["--mistake", name]));
    words.extend(["--fixtures", fixtures].into_iter().filter(|_| fixtures != "fixtures"));
    Some(command_line(words))
}

pub fn replay(Replay { fixtures, tally, regressions, .. }: &Replay) -> Document {
    let entry = |Regression { fixture, candidate, finding, .. }: &Regression| Entry {
        title: format!("{}, {candidate}", fixture.display()),
        badges: vec![evidence::badge(finding.verdict())],
        remarks: vec![finding.failure.detail.clone()],
        ..evidence::entry(finding.input.text(), &finding.failure)
    };
    let conclusion = format!(
        "{}, {}, {} undecided: {}",
        counted(*fixtures, "fixture"),
        counted(tally.cases, "case"),
        number(tally.undecided),
        counted(regressions.len() as u64, "disagreement")
    );
    let section = Section {
        entries: regressions.iter().map(entry).collect(),
        conclusions: Vec::from_iter((*fixtures > 0).then_some(conclusion)),
        ..Section::default()
    };
    Document { sections: vec![section], ..Document::default() }
}
