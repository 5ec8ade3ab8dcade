//! What the reader can note about a case besides its validity.

use crate::model::Id;

/// Everything that a case says, in no particular relation to how it is generated.
#[derive(Default)]
pub struct Transcript {
    /// By variable, each of its values.
    pub values: Vec<Vec<i64>>,
    /// Which alternative each line took, where it had several.
    pub forms: Vec<usize>,
    /// How many digits follow each decimal's point, where that may vary.
    pub places: Vec<u32>,
}

/// The least and the greatest of a variable's values, and the widest bounds that were in force.
#[derive(Clone, Copy)]
pub struct Spread {
    pub values: (i64, i64),
    pub bounds: (i64, i64),
}

#[derive(Default)]
pub struct Notes {
    pub transcript: Option<Transcript>,
    /// By variable. With none, nothing is measured.
    pub spreads: Vec<Option<Spread>>,
}

impl Notes {
    #[inline]
    pub fn value(&mut self, id: Id, value: i64) {
        if let Some(transcript) = &mut self.transcript {
            transcript.values[id].push(value);
        }
    }

    #[inline]
    pub fn measure(&mut self, id: Id, value: i64, bounds: (i64, i64)) {
        let Some(spread) = self.spreads.get_mut(id) else { return };
        let widen = |(a, b): (i64, i64), (lo, hi): (i64, i64)| (a.min(lo), b.max(hi));
        let spread = spread.get_or_insert(Spread { values: (value, value), bounds });
        *spread = Spread {
            values: widen(spread.values, (value, value)),
            bounds: widen(spread.bounds, bounds),
        };
    }
}
