//! What the first case of each input tells about a campaign's coverage of sizes and limits.

use gainsay_core::format::Input;
use gainsay_core::statement::Measure;
use serde::{Deserialize, Serialize};

use super::ledger::Ledger;
use crate::inputs::Inputs;

pub const BUCKETS: usize = 20;
const CORPUS_ENTRIES: usize = 64;
const CORPUS_ENTRY_BYTES: usize = 8 * 1024;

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
    fn of(measure: &Measure) -> Self {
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

pub(super) struct Sample {
    measures: Vec<Measure>,
    input: Input,
}

impl Sample {
    pub(super) fn of(inputs: &Inputs, input: &Input) -> Self {
        let input = inputs.packing().single(input.cases()[0].clone());
        Sample { measures: inputs.measures(&input), input }
    }

    pub(super) fn add_to(self, ledger: &mut Ledger) {
        let mut limits = Vec::new();
        for measure in self.measures {
            if measure.value == measure.least {
                limits.push(format!("least {}", measure.name));
            } else if measure.value == measure.greatest {
                limits.push(format!("greatest {}", measure.name));
            }
            let spread = Spread::of(&measure);
            ledger.spreads.entry(measure.name).or_default().add(&spread);
        }
        let (limits, text) = (limits.join(", "), self.input.text());
        let is_better = match ledger.corpus.get(&limits) {
            Some(kept) => text.len() < kept.len(),
            None => ledger.corpus.len() < CORPUS_ENTRIES && text.len() <= CORPUS_ENTRY_BYTES,
        };
        if is_better {
            ledger.corpus.insert(limits, text.to_string());
        }
    }
}
