//! How a campaign's cases spread over the range of a limited quantity.

use gainsay_core::statement::Measure;
use serde::{Deserialize, Serialize};

/// As many bars as a report's chart has room for.
pub const BUCKETS: usize = 20;

/// How sampled cases spread over one quantity's range.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spread {
    pub least: i64,
    pub greatest: i64,
    pub at_least: u64,
    pub at_greatest: u64,
    /// Equal parts of the range, lowest first. A range of fewer values has one for each.
    pub buckets: Vec<u64>,
}

impl Spread {
    pub(super) fn of(measure: &Measure) -> Self {
        let Measure { value, least, greatest, .. } = *measure;
        let values = u128::from(greatest.abs_diff(least)) + 1;
        let mut buckets = vec![0; values.min(BUCKETS as u128) as usize];
        let bucket = u128::from(value.abs_diff(least)) * buckets.len() as u128 / values;
        if let Some(bucket) = buckets.get_mut(bucket as usize) {
            *bucket = 1;
        }
        let (at_least, at_greatest) = (u64::from(value == least), u64::from(value == greatest));
        Spread { least, greatest, at_least, at_greatest, buckets }
    }

    pub(super) fn add(&mut self, other: &Spread) {
        let is_first = self.buckets.is_empty();
        self.least = if is_first { other.least } else { self.least.min(other.least) };
        self.greatest = if is_first { other.greatest } else { self.greatest.max(other.greatest) };
        self.at_least += other.at_least;
        self.at_greatest += other.at_greatest;
        self.buckets.resize(self.buckets.len().max(other.buckets.len()), 0);
        self.buckets.iter_mut().zip(&other.buckets).for_each(|(sum, more)| *sum += more);
    }
}
