//! The manners in which one variable's values are drawn and arranged.

use gainsay_core::choices::Choices;
use rustc_hash::FxHashSet;

use super::scale::{around, simplest};

/// Where in its range a variable's values lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Whole,
    /// Within the style's width of zero, or of the end that is nearest to it.
    Small,
    Low,
    High,
    /// At or next to either end, or zero.
    Extremes,
    /// Of any number of bits, often next to a power of two or ten.
    Magnitudes,
}

/// How the values of a list or a repeat relate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Random,
    Equal,
    /// One value, with a few others among it.
    Mostly,
    Few,
    Runs,
    Rising,
    Falling,
    NearlySorted,
    Mirrored,
    Periodic,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub zone: Zone,
    pub width: u64,
    pub pattern: Pattern,
    /// How far from the simplest value any may lie.
    pub magnitude: u64,
    /// Values are multiples of this where their range allows: round decimals.
    pub grain: i64,
}

impl Style {
    /// The part of the range that values come from, with room for `count` of them if possible.
    #[inline]
    fn window(&self, lo: i64, hi: i64, count: u64) -> (i64, i64) {
        let around = |centre: i64, reach: u64| around(centre, reach.max(count), lo, hi);
        let (low, high) = around(simplest(lo, hi), self.magnitude);
        let (from, to) = match self.zone {
            Zone::Small => around(simplest(lo, hi), self.width),
            Zone::Low => around(low, self.width),
            Zone::High => around(high, self.width),
            _ => (low, high),
        };
        (from.max(low), to.min(high))
    }

    #[inline]
    pub fn pick(&self, choices: &mut Choices, lo: i64, hi: i64) -> i64 {
        let grain = self.grain;
        if grain > 1 && lo / grain < hi / grain {
            let coarse = Style { grain: 1, magnitude: self.magnitude / grain as u64 + 1, ..*self };
            return (coarse.pick(choices, lo / grain, hi / grain) * grain).clamp(lo, hi);
        }
        let (lo, hi) = self.window(lo, hi, 0);
        match self.zone {
            Zone::Extremes => {
                let next = |end: i64, step: i64| end.saturating_add(step).clamp(lo, hi);
                choices.one_of(&[
                    lo,
                    lo,
                    lo,
                    hi,
                    hi,
                    hi,
                    next(lo, 1),
                    next(hi, -1),
                    simplest(lo, hi),
                ])
            }
            Zone::Magnitudes => {
                let largest = lo.unsigned_abs().max(hi.unsigned_abs()).clamp(1, i64::MAX as u64);
                let bits = choices.pick(0, largest.ilog2().into());
                let magnitude = match choices.pick(0, 7) {
                    step @ 0..=2 => (1 << bits) + step - 1,
                    3 => 10i64.pow((1u64 << bits).ilog10()) - choices.pick(0, 1),
                    _ => (1 << bits) + choices.pick(0, (1 << bits) - 1),
                };
                let is_negative = lo < 0 && (hi <= 0 || choices.one_in(2));
                let value = if is_negative { -magnitude } else { magnitude };
                if (lo..=hi).contains(&value) { value } else { choices.pick(lo, hi) }
            }
            _ => choices.pick(lo, hi),
        }
    }

    pub fn fill(
        &self,
        choices: &mut Choices,
        (lo, hi): (i64, i64),
        count: usize,
        values: &mut Vec<i64>,
    ) {
        let drawn = match self.pattern {
            Pattern::Equal | Pattern::Mostly => 1,
            Pattern::Few | Pattern::Periodic => choices.range(2, 4).min(count),
            Pattern::Runs => choices.range(1, count.isqrt() + 1).min(count),
            Pattern::Mirrored => count.div_ceil(2),
            _ => count,
        };
        if self.grain == 1 && !matches!(self.zone, Zone::Extremes | Zone::Magnitudes) {
            let (lo, hi) = self.window(lo, hi, 0);
            values.extend((0..drawn).map(|_| choices.pick(lo, hi)));
        } else {
            values.extend((0..drawn).map(|_| self.pick(choices, lo, hi)));
        }
        let rarity =
            if self.pattern == Pattern::Mostly { choices.one_of(&[3, 5, 10, count]) } else { 1 };
        for index in drawn..count {
            let value = match self.pattern {
                Pattern::Mostly if choices.one_in(rarity) => self.pick(choices, lo, hi),
                Pattern::Few => values[choices.range(0, drawn - 1)],
                Pattern::Runs if choices.range(1, count) > 2 * drawn.min(count / 4) => {
                    values[index - 1]
                }
                Pattern::Runs => self.pick(choices, lo, hi),
                Pattern::Mirrored => values[count - 1 - index],
                _ => values[index % drawn],
            };
            values.push(value);
        }
        if self.pattern == Pattern::Mostly {
            values.swap(0, choices.range(0, count - 1));
        }
        self.arrange(choices, values);
    }

    /// Gives nothing if the range is too narrow.
    pub fn fill_distinct(
        &self,
        choices: &mut Choices,
        (lo, hi): (i64, i64),
        count: usize,
        values: &mut Vec<i64>,
    ) {
        let slack = if self.zone == Zone::Whole { 0 } else { self.width };
        let (lo, hi) = self.window(lo, hi, count as u64 - 1 + slack);
        if hi.abs_diff(lo) < count as u64 - 1 {
            return;
        } else if hi.abs_diff(lo) < 3 * count as u64 {
            values.extend(lo..=hi);
            for index in 0..count {
                let other = choices.range(index, values.len() - 1);
                values.swap(index, other);
            }
            values.truncate(count);
        } else {
            let mut seen = FxHashSet::with_capacity_and_hasher(count, Default::default());
            while values.len() < count {
                let mut value = self.pick(choices, lo, hi);
                if seen.contains(&value) {
                    value = choices.pick(lo, hi);
                }
                // Choices that have run out give the same value for ever.
                while !seen.insert(value) {
                    value = if value == hi { lo } else { value + 1 };
                }
                values.push(value);
            }
        }
        self.arrange(choices, values);
    }

    fn arrange(&self, choices: &mut Choices, values: &mut [i64]) {
        if matches!(self.pattern, Pattern::Rising | Pattern::Falling | Pattern::NearlySorted) {
            values.sort_unstable();
        }
        let last = values.len() - 1;
        match self.pattern {
            Pattern::Falling => values.reverse(),
            Pattern::NearlySorted => values.swap(choices.range(0, last), choices.range(0, last)),
            _ => {}
        }
    }
}
