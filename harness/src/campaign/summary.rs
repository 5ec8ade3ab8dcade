//! Ledgers as people read them: shards merged, and the hits of one bug made one entry.

use std::collections::BTreeMap;

use super::ledger::{CampaignKey, Hit, Ledger, Status};
use super::spread::Spread;
use crate::stream::Shard;
use crate::tally::Tally;

/// One campaign, over all the shards that were given.
#[derive(Clone, Debug)]
pub struct Summary {
    pub key: CampaignKey,
    pub argument: String,
    pub candidate: String,
    pub tally: Tally,
    /// The longest that any shard searched.
    pub seconds: f64,
    pub timelines: Vec<(Shard, Vec<(f64, u64)>)>,
    pub covered: Option<String>,
    pub spreads: BTreeMap<String, Spread>,
    /// One for each kind of failure and minimised input, with the count of all its hits.
    pub entries: Vec<Hit>,
    /// Why the campaign is not whole: missing or unfinished shards, or shards that don't match.
    pub gaps: Vec<String>,
}

pub fn summarise(ledgers: &[Ledger]) -> Vec<Summary> {
    let mut campaigns: Vec<Vec<&Ledger>> = Vec::new();
    for ledger in ledgers {
        match campaigns.iter_mut().find(|shards| shards[0].key == ledger.key) {
            Some(shards) => shards.push(ledger),
            None => campaigns.push(vec![ledger]),
        }
    }
    campaigns.into_iter().map(merge).collect()
}

fn merge(mut shards: Vec<&Ledger>) -> Summary {
    let mut gaps = Vec::new();
    let first = shards[0];
    // Cases that would count twice, or that other code passed, are left out. Their findings stay.
    let entries = entries(&shards);
    shards.sort_by_key(|ledger| (ledger.shard, std::cmp::Reverse(ledger.position.case)));
    shards.dedup_by_key(|ledger| ledger.shard);
    shards.retain(|ledger| {
        let Shard { index, count } = ledger.shard;
        let fits = count == first.shard.count && ledger.version == first.version;
        if !fits {
            gaps.push(format!("shard {index}/{count} is of another split or another version"));
        } else if !ledger.finished {
            gaps.push(format!("shard {index}/{count} is unfinished"));
        }
        fits
    });
    let count = first.shard.count;
    let missing = (1..=count).filter(|&index| shards.iter().all(|l| l.shard.index != index));
    gaps.extend(missing.map(|index| format!("shard {index}/{count} is missing")));

    let mut tally = Tally::default();
    let mut spreads: BTreeMap<String, Spread> = BTreeMap::new();
    for ledger in &shards {
        tally.add(&ledger.tally);
        for (name, spread) in &ledger.spreads {
            spreads.entry(name.clone()).or_default().add(spread);
        }
    }
    let covered = shards.iter().map(|ledger| &ledger.covered).min().cloned().flatten();
    Summary {
        key: first.key.clone(),
        argument: first.argument.clone(),
        candidate: first.candidate.clone(),
        tally,
        seconds: shards.iter().map(|ledger| ledger.seconds).fold(0.0, f64::max),
        timelines: shards.iter().map(|ledger| (ledger.shard, ledger.timeline.clone())).collect(),
        covered: covered.filter(|_| shards.len() as u64 == count).map(|(_, words)| words),
        spreads,
        entries,
        gaps,
    }
}

fn entries(shards: &[&Ledger]) -> Vec<Hit> {
    let mut hits: Vec<(Shard, &Hit)> =
        shards.iter().flat_map(|l| l.hits.iter().map(|hit| (l.shard, hit))).collect();
    hits.sort_by_key(|&(shard, hit)| (hit.stretch, hit.first_case, shard));
    hits.dedup();
    // The earliest hit of a stretch stands for it, as it would have in a single process.
    let same_stretch = |a: &Hit, b: &Hit| a.stretch.is_some() && a.stretch == b.stretch;
    let stretches = gather(hits.into_iter().map(|(_, hit)| hit.clone()), same_stretch);
    gather(stretches.into_iter(), |a, b| a.input == b.input)
}

fn gather(hits: impl Iterator<Item = Hit>, same: impl Fn(&Hit, &Hit) -> bool) -> Vec<Hit> {
    let mut gathered: Vec<Hit> = Vec::new();
    for hit in hits {
        let joins = |kept: &&mut Hit| {
            kept.candidate == hit.candidate
                && kept.failure.kind == hit.failure.kind
                && same(kept, &hit)
        };
        match gathered.iter_mut().find(joins) {
            Some(kept) => {
                kept.count += hit.count;
                kept.status = kept.status.min(hit.status);
            }
            None => gathered.push(hit),
        }
    }
    gathered
}

impl Summary {
    /// The findings that still fail.
    pub fn open_entries(&self) -> impl Iterator<Item = &Hit> {
        self.entries.iter().filter(|entry| entry.status != Status::Fixed)
    }
}
