//! How many of the cases that a solution meets are new to it.

use std::hash::BuildHasher;

use gainsay_core::format::Input;
use rustc_hash::{FxBuildHasher, FxHashSet};

/// Only short cases repeat, and there aren't many more of those than this.
const REMEMBERED: usize = 200_000;
const SHORT_BYTES: usize = 64;
/// Old cases in new company still show state that is kept between cases.
const LEAST_WORTH: f64 = 0.05;

#[derive(Default)]
pub struct Novelty {
    seen: FxHashSet<u64>,
    met: u32,
    repeated: u32,
}

impl Novelty {
    pub fn meet(&mut self, input: &Input) {
        for case in input.cases() {
            self.met += 1;
            if case.text.len() <= SHORT_BYTES {
                let key = FxBuildHasher.hash_one(&case.text);
                let has_room = self.seen.len() < REMEMBERED;
                let is_old =
                    if has_room { !self.seen.insert(key) } else { self.seen.contains(&key) };
                self.repeated += u32::from(is_old);
            }
        }
    }

    /// The share of new cases since the last call.
    pub fn take_worth(&mut self) -> f64 {
        let (met, repeated) = (std::mem::take(&mut self.met), std::mem::take(&mut self.repeated));
        (1.0 - f64::from(repeated) / f64::from(met.max(1))).max(LEAST_WORTH)
    }
}
