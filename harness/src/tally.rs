//! Counts of the cases that were tried.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub type Counts = BTreeMap<Cow<'static, str>, u64>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Cases that were compared.
    pub cases: u64,
    pub undecided: u64,
    /// How many cases each oracle decided.
    pub tiers: Counts,
    /// The mix of answers, where the problem has kinds of answer.
    pub answers: Counts,
}

impl Tally {
    pub fn decide(&mut self, tier: &'static str, cases: u64) {
        self.cases += cases;
        *self.tiers.entry(tier.into()).or_default() += cases;
    }

    pub fn add(&mut self, other: &Tally) {
        self.cases += other.cases;
        self.undecided += other.undecided;
        add_counts(&mut self.tiers, &other.tiers);
        add_counts(&mut self.answers, &other.answers);
    }

    pub fn total(&self) -> u64 {
        self.cases + self.undecided
    }
}

fn add_counts(sum: &mut Counts, more: &Counts) {
    for (name, count) in more {
        *sum.entry(name.clone()).or_default() += count;
    }
}
