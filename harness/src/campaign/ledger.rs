//! All that a campaign has done and found. These types are the stored format of campaign state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::spread::Spread;
use crate::finding::{Failure, Finding, Kind};
use crate::minimise::{Counterexample, Rate};
use crate::stream::{Position, Shard};
use crate::tally::Tally;

/// The timeline is thinned out to stay under this many points.
const MAX_POINTS: usize = 256;

/// What makes two runs, or two shards, the same campaign.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CampaignKey {
    pub problem: String,
    pub rules: String,
    /// Whose place the candidate holds: `solver`, or the name of a folder's solution.
    pub role: String,
    /// A profile's name, or `exhaustive`.
    pub mode: String,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Met in an earlier run, and still failing.
    Known,
    /// First met in the latest run.
    New,
    /// The candidate has changed and passes.
    Fixed,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Known => "known",
            Status::New => "new",
            Status::Fixed => "fixed",
        }
    }
}

/// The failures of one kind in one stretch of the stream. Only the first is shrunk.
///
/// Stretches are fixed ranges of case numbers, each 32 times as long as the last. Which hits get
/// shrunk therefore depends on neither interruptions nor shards, and few do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub candidate: String,
    /// `None` once the candidate has changed, so that the new one's hits are shrunk afresh.
    pub stretch: Option<u32>,
    pub first_case: u64,
    /// Inputs that failed.
    pub count: u64,
    pub status: Status,
    pub input: String,
    pub failure: Failure,
    pub is_shrunk: bool,
    /// False if shrinking ran out of time.
    pub minimised: bool,
    pub flaky: Option<Rate>,
    pub fixture: Option<String>,
    /// Why there is no fixture.
    pub unsaved: Option<String>,
}

fn stretch_of(case: u64) -> Option<u32> {
    Some((u64::BITS - (case >> 20).leading_zeros()).div_ceil(5))
}

impl Hit {
    pub(super) fn new(finding: Finding, candidate: &str, case: u64) -> Self {
        Hit {
            candidate: candidate.to_string(),
            stretch: stretch_of(case),
            first_case: case,
            count: 1,
            status: Status::New,
            input: finding.input.text().to_string(),
            failure: finding.failure,
            is_shrunk: false,
            minimised: false,
            flaky: None,
            fixture: None,
            unsaved: None,
        }
    }

    pub(super) fn of_earlier_version(self) -> Self {
        Hit { stretch: None, ..self }
    }

    pub(super) fn shrunk_to(&mut self, smallest: &Counterexample) {
        self.input = smallest.finding.input.text().to_string();
        self.failure = smallest.finding.failure.clone();
        (self.is_shrunk, self.minimised, self.flaky) = (true, smallest.minimised, smallest.flaky);
    }

    pub(super) fn recurs(&mut self, failure: Failure, candidate: &str) {
        self.status = if self.status == Status::Fixed { Status::New } else { Status::Known };
        (self.failure, self.candidate) = (failure, candidate.to_string());
    }

    pub(super) fn is_open_as(&self, kind: &Kind) -> bool {
        self.status != Status::Fixed && self.failure.kind == *kind
    }

    fn gathers(&self, failure: &Failure, case: u64) -> bool {
        // The first release noted no symptom, so its wrong answers stand for all.
        let kinds = [failure.kind.clone(), failure.kind.verdict.into()];
        self.stretch == stretch_of(case) && kinds.contains(&self.failure.kind)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    pub key: CampaignKey,
    pub shard: Shard,
    /// How the command line names the problem: a built-in name, or a folder's path.
    pub argument: String,
    /// `solver`, `mistake NAME`, or a solution's path.
    pub candidate: String,
    /// A fingerprint of all the code that the results rest on.
    pub version: String,
    pub needs_recheck: bool,
    /// Whether the latest run went to its end.
    pub finished: bool,
    pub position: Position,
    pub tally: Tally,
    /// Time spent searching.
    pub seconds: f64,
    /// Seconds, and the cases done by then.
    pub timeline: Vec<(f64, u64)>,
    /// The levels that enumeration has covered completely: their number, and in words.
    pub covered: Option<(usize, String)>,
    /// How a sample of the cases spreads over each limited quantity.
    pub spreads: BTreeMap<String, Spread>,
    /// The smallest input seen at each combination of limits. A changed candidate meets them first.
    pub corpus: BTreeMap<String, String>,
    pub hits: Vec<Hit>,
}

impl Ledger {
    pub fn new(
        key: CampaignKey,
        shard: Shard,
        argument: &str,
        candidate: &str,
        version: &str,
    ) -> Self {
        Ledger {
            key,
            shard,
            argument: argument.to_string(),
            candidate: candidate.to_string(),
            version: version.to_string(),
            needs_recheck: false,
            finished: false,
            position: Position::default(),
            tally: Tally::default(),
            seconds: 0.0,
            timeline: Vec::new(),
            covered: None,
            spreads: BTreeMap::new(),
            corpus: BTreeMap::new(),
            hits: Vec::new(),
        }
    }

    /// Takes up this stored ledger for the run that `fresh` describes. Cases that another version
    /// passed say nothing about this one, so a change keeps only the findings and the corpus.
    pub fn resumed_as(mut self, fresh: Ledger) -> Ledger {
        // What an interrupted run found has yet to be reported as new.
        if self.finished {
            let new = self.hits.iter_mut().filter(|hit| hit.status == Status::New);
            new.for_each(|hit| hit.status = Status::Known);
        }
        if self.version == fresh.version {
            return Ledger { finished: false, argument: fresh.argument, ..self };
        }
        let mut hits: Vec<Hit> = Vec::new();
        for hit in self.hits {
            match hits.iter_mut().find(|kept| kept.input == hit.input) {
                Some(kept) => kept.count += hit.count,
                None => hits.push(hit.of_earlier_version()),
            }
        }
        Ledger { needs_recheck: true, hits, corpus: self.corpus, ..fresh }
    }

    /// Whether this failure would only raise a count.
    pub(super) fn knows(&self, failure: &Failure, case: u64) -> bool {
        self.hits.iter().any(|hit| hit.gathers(failure, case))
    }

    pub(super) fn record(&mut self, finding: Finding, case: u64) {
        match self.hits.iter_mut().find(|hit| hit.gathers(&finding.failure, case)) {
            Some(hit) => hit.count += 1,
            None => self.hits.push(Hit::new(finding, &self.candidate, case)),
        }
    }

    pub(super) fn clock(&mut self, seconds: f64) {
        self.seconds = seconds;
        let spacing = (2.0 * seconds / MAX_POINTS as f64).max(0.1);
        if self.timeline.last().is_none_or(|&(last, _)| seconds - last >= spacing) {
            self.timeline.push((seconds, self.tally.total()));
        }
        if self.timeline.len() > MAX_POINTS {
            let mut last = f64::NEG_INFINITY;
            self.timeline.retain(|&(at, _)| {
                let keep = at - last >= spacing;
                last = if keep { at } else { last };
                keep
            });
        }
    }
}
