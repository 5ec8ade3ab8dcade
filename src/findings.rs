//! The results of `fuzz`, `replay` and `report`, as text and as JSON.

use gainsay_harness::campaign::ledger::{Hit, Status};
use gainsay_harness::campaign::summary::Summary;
use gainsay_harness::finding::Failure;
use gainsay_harness::minimise::Rate;
use gainsay_harness::tally::{Counts, Tally};
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::terminal::{block, command_line, counted, number};

/// An input, the right output and the candidate's.
pub fn show_failure(input: &str, failure: &Failure) -> String {
    let mut text = block("input", input);
    text += &match &failure.expected {
        Some(expected) => block("expected", expected),
        None => "  expected: (the oracle can't decide this input)\n".to_string(),
    };
    text += &block("actual", &failure.actual);
    if !failure.stderr.is_empty() {
        text += &block("standard error", &failure.stderr);
    }
    text
}

pub fn show_flakiness(Rate { failures, runs }: Rate) -> String {
    let percent = 100.0 * f64::from(failures) / f64::from(runs);
    format!("flaky: it failed {failures} of {runs} runs on this input ({percent:.0}%)")
}

/// One element of `disagreements`.
pub fn disagreement(problem: &str, fixture: Option<&str>, input: &str, failure: &Failure) -> Value {
    json!({
        "problem": problem,
        "fixture": fixture,
        "input": input,
        "expected": failure.expected,
        "actual": failure.actual,
        "verdict": failure.kind.verdict,
        "detail": failure.detail,
    })
}

/// The command that runs a campaign's fixtures against its candidate.
pub fn replay_command(summary: &Summary, entry: &Hit) -> Option<String> {
    let fixtures = std::path::Path::new(entry.fixture.as_ref()?).parent()?.parent()?.to_str()?;
    let mut words = vec!["gainsay", "replay", &summary.argument];
    words.extend(
        entry.candidate.strip_prefix("mistake ").into_iter().flat_map(|m| ["--mistake", m]),
    );
    words.extend(["--fixtures", fixtures].into_iter().filter(|_| fixtures != "fixtures"));
    Some(command_line(words))
}

pub fn exit(summaries: &[Summary]) -> Exit {
    let exit = |summary: &Summary| match summary.open_entries().next() {
        Some(_) => Exit::Disagreed,
        None if summary.tally.cases == 0 || !summary.gaps.is_empty() => Exit::Inconclusive,
        None => Exit::Agreed,
    };
    summaries.iter().map(exit).max().unwrap_or(Exit::Inconclusive)
}

pub fn json(summaries: &[Summary], seconds: f64) -> Value {
    let mut total = Tally::default();
    let (mut disagreements, mut fixed, mut campaigns) = (Vec::new(), Vec::new(), Vec::new());
    for summary in summaries {
        let Summary { key, tally, .. } = summary;
        total.add(tally);
        for entry in &summary.entries {
            let mut value =
                disagreement(&key.problem, entry.fixture.as_deref(), &entry.input, &entry.failure);
            value["candidate"] = json!(entry.candidate);
            value["count"] = json!(entry.count);
            value["status"] = json!(entry.status);
            if entry.status == Status::Fixed { &mut fixed } else { &mut disagreements }.push(value);
        }
        campaigns.push(json!({
            "problem": key.problem,
            "candidate": summary.candidate,
            "mode": key.mode,
            "seed": key.seed,
            "cases": tally.cases,
            "undecided": tally.undecided,
            "seconds": summary.seconds,
            "decided_by": tally.tiers,
            "answers": tally.answers,
            "covered": summary.covered,
            "gaps": summary.gaps,
        }));
    }
    json!({
        "cases": total.cases,
        "undecided": total.undecided,
        "seconds": seconds,
        "disagreements": disagreements,
        "fixed": fixed,
        "campaigns": campaigns,
    })
}

pub fn text(summaries: &[Summary]) -> String {
    summaries.iter().map(campaign).collect::<Vec<_>>().join("\n")
}

pub fn outcome(summary: &Summary) -> String {
    let tally = &summary.tally;
    match summary.open_entries().count() {
        0 if tally.cases == 0 => "no case was decided".to_string(),
        0 if !summary.gaps.is_empty() => "no disagreement so far".to_string(),
        0 if tally.undecided > 0 => "all decided cases agree".to_string(),
        0 => "all agree".to_string(),
        count => counted(count as u64, "disagreement"),
    }
}

fn campaign(summary: &Summary) -> String {
    let (Summary { key, tally, seconds, .. }, outcome) = (summary, outcome(summary));
    let rate = number((tally.total() as f64 / seconds.max(1e-6)) as u64);
    let mut text = format!(
        "{}, {} ({}, seed {}): {outcome}\n",
        key.problem, summary.candidate, key.mode, key.seed
    );
    text += &format!(
        "  {} in {seconds:.1} s, {rate} a second; {} undecided\n",
        counted(tally.cases, "case"),
        number(tally.undecided)
    );
    let list = |title: &str, counts: &Counts, show: &dyn Fn(u64) -> String| {
        let parts: Vec<String> =
            counts.iter().map(|(name, &n)| format!("{name} {}", show(n))).collect();
        if parts.is_empty() { String::new() } else { format!("  {title}: {}\n", parts.join(", ")) }
    };
    text += &list("decided by", &tally.tiers, &number);
    text += &list("answers", &tally.answers, &|n| {
        format!("{:.0}%", 100.0 * n as f64 / tally.cases as f64)
    });
    text.extend(summary.covered.iter().map(|covered| format!("  covered completely: {covered}\n")));
    text.extend(summary.gaps.iter().map(|gap| format!("  incomplete: {gap}\n")));
    text.extend(summary.entries.iter().map(|entry| show_entry(summary, entry)));
    text
}

pub fn show_entry(summary: &Summary, entry: &Hit) -> String {
    let Hit { failure, status, .. } = entry;
    let hits = counted(entry.count, "hit");
    let mut text = format!(
        "\n{} ({}, {hits}): {}\n",
        failure.kind.verdict.in_words(),
        status.name(),
        failure.detail
    );
    if *status != Status::Fixed {
        // Without a fixture the screen holds the only copy.
        if entry.fixture.is_none() && entry.input.lines().count() > 40 {
            text += &format!("  the whole input:\n{}", entry.input);
        }
        text += &show_failure(&entry.input, failure);
        text.extend(entry.flaky.map(|rate| format!("  {}\n", show_flakiness(rate))));
        text.extend(
            (!entry.minimised)
                .then_some("  shrinking was cut short, so a smaller input may fail too\n"),
        );
    }
    text.extend(entry.fixture.iter().map(|path| format!("  fixture: {path}\n")));
    text.extend(
        entry.unsaved.iter().map(|why| format!("  the fixture could not be saved: {why}\n")),
    );
    text.extend(replay_command(summary, entry).map(|command| format!("  reproduce: {command}\n")));
    text
}
