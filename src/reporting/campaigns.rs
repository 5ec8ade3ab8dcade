//! The results of `fuzz` and `report` as a document.

use gainsay_harness::campaign::ledger::{Hit, Status};
use gainsay_harness::campaign::summary::Summary;
use gainsay_harness::stream::Shard;
use gainsay_harness::tally::Counts;
use gainsay_reports::chart::{End, Histogram, Timeline};
use gainsay_reports::document::{Check, Document, Fact, Finding, Label, Section, Standing};

use super::{evidence, pictures, standing, stderr, troubles};
use crate::findings::{self, replay_command, show_flakiness};
use crate::registry;
use crate::terminal::{counted, number};

/// `errors` are what kept campaigns from running or from being read.
pub fn document(summaries: &[Summary], errors: &[String]) -> Document {
    let sum = |count: fn(&Summary) -> u64| summaries.iter().map(count).sum::<u64>();
    let entries = || summaries.iter().flat_map(|summary| &summary.entries);
    let with = |status| entries().filter(|entry| entry.status == status).count() as u64;
    let is_whole = errors.is_empty() && findings::exit(summaries) == crate::exit::Exit::Agreed;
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
    let mut sections = Vec::from_iter((!errors.is_empty()).then(|| troubles(errors)));
    sections.extend(summaries.iter().map(campaign));
    // What needs attention comes first.
    sections.sort_by_key(|s| std::cmp::Reverse(s.checks.iter().map(|c| c.standing).max()));
    let title = format!("gainsay: {}", counted(summaries.len() as u64, "campaign"));
    Document { title, headline, figures, sections, ..Document::default() }
}

fn campaign(summary: &Summary) -> Section {
    let Summary { key, tally, seconds, .. } = summary;
    let standing = standing(findings::exit(std::slice::from_ref(summary)));
    let outcome = findings::outcome(summary);
    let rate = number((tally.total() as f64 / seconds.max(1e-6)) as u64);
    let effort = format!("{} in {seconds:.1} s, {rate} a second", counted(tally.cases, "case"));
    let list = |counts: &Counts| {
        let parts = counts.iter().map(|(name, &count)| format!("{name} {}", number(count)));
        parts.collect::<Vec<_>>().join("; ")
    };
    let mut facts = vec![
        Fact::new("compared", &effort),
        Fact::new(
            "undecided",
            if tally.undecided > 0 { number(tally.undecided) } else { String::new() },
        ),
        Fact::new("decided by", list(&tally.tiers)),
        Fact::new("answers", list(&tally.answers)),
        Fact::new("covered completely", summary.covered.as_deref().unwrap_or_default()),
    ];
    facts.retain(|fact| !fact.value.is_empty());

    let search = Check::new("search", standing, format!("{outcome}; {effort}"));
    let mut checks = vec![Check { seconds: *seconds, ..search }];
    // A failure is counted once, under its own name.
    checks.retain(|check| check.standing != Standing::Fail);
    checks.extend(summary.gaps.iter().map(|gap| Check::new(gap, Standing::Unsettled, gap)));
    checks.extend(summary.entries.iter().map(|entry| check(summary, entry)));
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
        let ends = ends.map(|(value, cases)| End { value: value.to_string(), cases });
        Histogram::new(name, ends, &spread.buckets)
    });
    let mut entries: Vec<&Hit> = summary.entries.iter().collect();
    entries.sort_by_key(|entry| (entry.status != Status::New, entry.status));
    Section {
        title: format!("{}, {} ({}, seed {})", key.problem, summary.candidate, key.mode, key.seed),
        badge: Some(Label::new(outcome, standing)),
        seconds: *seconds,
        warnings: summary.gaps.clone(),
        facts,
        table: None,
        findings: entries.into_iter().map(|entry| finding(summary, entry)).collect(),
        timeline: Timeline::new(&series.collect::<Vec<_>>()),
        histograms: histograms.collect(),
        checks,
    }
}

/// Runnable after its input, so that CI follows one finding from night to night.
fn check(summary: &Summary, entry: &Hit) -> Check {
    let Hit { failure, status, .. } = entry;
    let name =
        format!("{} on {}", failure.kind.verdict, gainsay_harness::fingerprint([&entry.input]));
    let standing = if *status == Status::Fixed { Standing::Pass } else { Standing::Fail };
    let check = Check::new(name, standing, format!("{}: {}", status.name(), failure.detail));
    Check { details: findings::show_entry(summary, entry).trim_start().to_string(), ..check }
}

fn finding(summary: &Summary, entry: &Hit) -> Finding {
    let (Hit { input, failure, status, .. }, key) = (entry, &summary.key);
    let standing = match status {
        Status::New => Standing::Fail,
        Status::Known => Standing::Unsettled,
        Status::Fixed => Standing::Pass,
    };
    let task = registry::reopen(&key.problem, &key.rules).ok().flatten();
    let mut remarks = Vec::from_iter(entry.flaky.map(show_flakiness));
    remarks.extend((!entry.minimised).then(|| super::CUT_SHORT.to_string()));
    remarks
        .extend(entry.unsaved.iter().map(|why| format!("The fixture could not be saved: {why}")));
    let mut texts = evidence(input, failure);
    texts[0].title.extend(entry.fixture.iter().map(|path| format!(": {path}")));
    Finding {
        number: None,
        title: format!("{}: {}", failure.kind.verdict.in_words(), failure.detail),
        badges: vec![
            Label::new(status.name(), standing),
            Label::new(counted(entry.count, "hit"), Standing::Neutral),
        ],
        is_folded: *status == Status::Fixed,
        remarks,
        texts,
        pictures: task.map(|task| pictures(&task, input, failure)).unwrap_or_default(),
        notes: Vec::from_iter(stderr(failure)),
        reproduce: replay_command(summary, entry),
    }
}
