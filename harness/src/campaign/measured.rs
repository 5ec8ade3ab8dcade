//! What the first case of each input tells about a campaign's coverage of sizes and limits.

use gainsay_core::format::Input;
use gainsay_core::statement::Measure;

use super::ledger::Ledger;
use super::spread::Spread;
use crate::inputs::Inputs;

/// The corpus is saved with the state again and again, so it stays under half a megabyte.
const CORPUS_ENTRIES: usize = 64;
const CORPUS_ENTRY_BYTES: usize = 8 * 1024;

pub(super) struct MeasuredCase {
    measures: Vec<Measure>,
    input: Input,
}

impl MeasuredCase {
    pub(super) fn of(inputs: &Inputs, input: &Input) -> Self {
        let input = inputs.packing().single(input.cases()[0].clone());
        MeasuredCase { measures: inputs.measures(&input), input }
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
