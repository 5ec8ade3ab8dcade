//! How large counts and values may be at each size. All in integers, so seeds repeat everywhere.

use gainsay_core::generator::FULL_SIZE;

use crate::model::{Id, Model};
use crate::plan::{Plan, Role};

/// The size up to which counts don't depend on their limit.
const MIDDLE: u32 = 50;
/// How far a count may lie above its least, at sizes 0, 10, ... 50.
const REACHES: [u64; 6] = [0, 2, 5, 11, 31, 99];
/// The bits that a value may have, at sizes 0, 2, ... 24. Brute forces often take time by value as
/// well as by count, so no size has values that are far beyond those of the size before.
const VALUE_BITS: [u32; 13] = [2, 2, 3, 3, 4, 5, 7, 10, 14, 20, 31, 41, 64];

/// How far a count may lie above its least, if its greatest lies `width` above.
pub fn reach(size: u32, width: u64) -> u64 {
    let (step, within) = (size as usize / 10, u64::from(size % 10));
    let middle = REACHES[REACHES.len() - 1];
    if size >= FULL_SIZE {
        width
    } else if size < MIDDLE {
        (REACHES[step] + ((REACHES[step + 1] - REACHES[step]) * within + 5) / 10).min(width)
    } else if width <= middle {
        width
    } else {
        let rise =
            (log(width) - log(middle)) * u64::from(size - MIDDLE) / u64::from(FULL_SIZE - MIDDLE);
        exp(log(middle) + rise).clamp(middle, width)
    }
}

/// How far a value may lie from the simplest one of its range.
pub fn magnitude(size: u32) -> u64 {
    u64::MAX >> (64 - VALUE_BITS[(size as usize / 2).min(VALUE_BITS.len() - 1)])
}

/// [`magnitude`] for one variable, whose range may already grow with the size.
pub fn value_reach(model: &Model, plan: &Plan, size: u32, id: Id) -> u64 {
    let (kind, rule) = (&model.variables[id].kind, &plan.rules[id]);
    let whole = if kind.options().is_some() || rule.pointer.is_some() {
        u64::MAX
    } else if rule.role == Role::Lone && !plan.has_sizes {
        // With nothing to count, it is the lone values that make a case large.
        reach(size, u64::MAX).saturating_mul(4).saturating_add(3)
    } else {
        magnitude(size)
    };
    whole.saturating_mul(10u64.pow(kind.places()))
}

/// The part of a range that lies within `reach` of its simplest value.
pub fn near_simplest(lo: i64, hi: i64, reach: u64) -> (i64, i64) {
    around(simplest(lo, hi), reach, lo, hi)
}

/// The part of a range that lies within `reach` of `centre`.
pub fn around(centre: i64, reach: u64, lo: i64, hi: i64) -> (i64, i64) {
    (lo.max(centre.saturating_sub_unsigned(reach)), hi.min(centre.saturating_add_unsigned(reach)))
}

/// About 1024 times the binary logarithm: exact at powers of two, and straight between them.
pub fn log(value: u64) -> u64 {
    let whole = value.max(1).ilog2();
    u64::from(whole) * 1024 + ((u128::from(value.max(1)) << 10 >> whole) as u64 - 1024)
}

fn exp(log: u64) -> u64 {
    (u128::from(1024 + log % 1024) << (log / 1024) >> 10) as u64
}

/// The value of the range that is nearest to zero.
pub fn simplest(lo: i64, hi: i64) -> i64 {
    0.clamp(lo, hi)
}
