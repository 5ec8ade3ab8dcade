//! The objects of `fuzz`, `report` and `replay`.

use std::borrow::Cow;

use gainsay_harness::campaign::ledger::{Hit, Status};
use gainsay_harness::campaign::summary::Summary;
use gainsay_harness::finding::{Failure, Verdict};
use gainsay_harness::tally::Counts;
use gainsay_packages::fuzzing::{Regression, Replay};
use serde::Serialize;

#[derive(Serialize)]
struct CampaignsJson<'a> {
    cases: u64,
    undecided: u64,
    seconds: f64,
    disagreements: Vec<HitJson<'a>>,
    fixed: Vec<HitJson<'a>>,
    campaigns: Vec<CampaignJson<'a>>,
}

#[derive(Serialize)]
struct CampaignJson<'a> {
    problem: &'a str,
    candidate: &'a str,
    mode: &'a str,
    seed: u64,
    cases: u64,
    undecided: u64,
    seconds: f64,
    decided_by: &'a Counts,
    answers: &'a Counts,
    covered: Option<&'a str>,
    gaps: &'a [String],
}

#[derive(Serialize)]
struct HitJson<'a> {
    #[serde(flatten)]
    disagreement: Disagreement<'a>,
    candidate: &'a str,
    count: u64,
    status: Status,
}

#[derive(Serialize)]
struct Disagreement<'a> {
    problem: &'a str,
    fixture: Option<Cow<'a, str>>,
    input: &'a str,
    expected: Option<&'a str>,
    actual: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    dialogue: &'a str,
    verdict: Verdict,
    detail: &'a str,
}

#[derive(Serialize)]
struct ReplayJson<'a> {
    cases: u64,
    undecided: u64,
    seconds: f64,
    disagreements: Vec<Disagreement<'a>>,
    fixtures: u64,
}

pub fn campaigns(summaries: &[Summary], seconds: f64) -> impl Serialize {
    let hits = summaries.iter().flat_map(|summary| summary.entries.iter().map(|h| hit(summary, h)));
    let (fixed, disagreements) = hits.partition(|hit| hit.status == Status::Fixed);
    CampaignsJson {
        cases: summaries.iter().map(|summary| summary.tally.cases).sum(),
        undecided: summaries.iter().map(|summary| summary.tally.undecided).sum(),
        seconds,
        disagreements,
        fixed,
        campaigns: summaries.iter().map(campaign).collect(),
    }
}

pub fn replay(replay: &Replay, seconds: f64) -> impl Serialize {
    let regressions =
        replay.regressions.iter().map(|Regression { problem, fixture, finding, .. }| {
            let fixture = Some(fixture.to_string_lossy());
            disagreement(problem, fixture, finding.input.text(), &finding.failure)
        });
    ReplayJson {
        cases: replay.tally.cases,
        undecided: replay.tally.undecided,
        seconds,
        disagreements: regressions.collect(),
        fixtures: replay.fixtures,
    }
}

fn campaign(summary: &Summary) -> CampaignJson<'_> {
    let Summary { key, tally, .. } = summary;
    CampaignJson {
        problem: &key.problem,
        candidate: &summary.candidate,
        mode: &key.mode,
        seed: key.seed,
        cases: tally.cases,
        undecided: tally.undecided,
        seconds: summary.seconds,
        decided_by: &tally.tiers,
        answers: &tally.answers,
        covered: summary.covered.as_deref(),
        gaps: &summary.gaps,
    }
}

fn hit<'a>(summary: &'a Summary, hit: &'a Hit) -> HitJson<'a> {
    let fixture = hit.fixture.as_deref().map(Cow::from);
    HitJson {
        disagreement: disagreement(&summary.key.problem, fixture, &hit.input, &hit.failure),
        candidate: &hit.candidate,
        count: hit.count,
        status: hit.status,
    }
}

fn disagreement<'a>(
    problem: &'a str,
    fixture: Option<Cow<'a, str>>,
    input: &'a str,
    failure: &'a Failure,
) -> Disagreement<'a> {
    let Failure { expected, actual, dialogue, detail, kind, .. } = failure;
    let (expected, verdict) = (expected.as_deref(), kind.verdict);
    Disagreement { problem, fixture, input, expected, actual, dialogue, verdict, detail }
}
