//! The extreme ways to fill a list, a string or a row of a grid.

use gainsay_core::choices::Choices;

use super::attacks::Attack;
use crate::generate::numbers::{primes_down_from, with_many_divisors};
use crate::generate::scale::simplest;

/// Primes are slow to find, so a list repeats this many.
const MAX_PRIMES: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    #[default]
    Uniform,
    Least,
    Middling,
    Greatest,
    /// Within a thousandth of the range from its top.
    Huge,
    /// The three values nearest to zero.
    Tiny,
    /// Each value is the least or the greatest.
    Ends,
    /// The two in turn.
    Zigzag,
    Few,
    /// About as many runs of equal values as each is long.
    Runs,
    /// Consecutive values, shuffled.
    Distinct,
    Rising,
    Falling,
    OrganPipe,
    Valley,
    /// All least, but for the greatest at this percentage of the length.
    Peak(usize),
    /// All greatest, but for the least there.
    Dip(usize),
    Periodic,
    Palindrome,
    /// The Fibonacci word, which has the longest chains of borders.
    Fibonacci,
    /// Its blocks collide with their complements under every polynomial hash modulo 2^64.
    ThueMorse,
    Primes,
    ManyDivisors,
    PowersOfTwo,
    Hostile(Attack),
}

/// The layouts that are worth a try in small cases too.
pub const FOR_SMALL_CASES: &[Layout] = {
    use Layout::*;
    &[Zigzag, OrganPipe, Valley, Distinct, Fibonacci, ThueMorse, Primes, PowersOfTwo]
};

/// A list that is to be filled.
#[derive(Clone, Copy, Debug)]
pub struct ListAsk {
    pub lo: i64,
    pub hi: i64,
    /// At least 1.
    pub count: usize,
    /// How many lists came before it.
    pub turn: usize,
    pub is_distinct: bool,
}

impl Layout {
    /// A value on its own.
    pub fn value(self, choices: &mut Choices, lo: i64, hi: i64) -> i64 {
        let value = match self {
            Layout::Least => lo,
            Layout::Middling => lo.midpoint(hi),
            Layout::Greatest => hi,
            Layout::Huge => choices.pick(hi - (hi.abs_diff(lo) / 1000) as i64, hi),
            Layout::Tiny => {
                let first = simplest(lo, hi).saturating_sub(1).max(lo);
                choices.pick(first, first.saturating_add(2).min(hi))
            }
            Layout::Ends | Layout::Zigzag => choices.one_of(&[lo, hi]),
            Layout::Primes => {
                primes_down_from(Layout::Huge.value(choices, lo, hi)).next().unwrap_or(hi)
            }
            Layout::ManyDivisors => with_many_divisors(hi),
            Layout::PowersOfTwo => 1 << choices.range(0, hi.max(1).ilog2() as usize),
            _ => choices.pick(lo, hi),
        };
        value.clamp(lo, hi)
    }

    pub fn values(self, choices: &mut Choices, row: ListAsk) -> Vec<i64> {
        let ListAsk { lo, hi, count, turn, is_distinct } = row;
        let by_index = |value: &mut dyn FnMut(usize) -> i64| (0..count).map(value).collect();
        let second = lo.saturating_add(1).min(hi);
        let mut drawn = |layout: Layout, count: usize| -> Vec<i64> {
            (0..count).map(|_| layout.value(choices, lo, hi)).collect()
        };
        let mut values: Vec<i64> = match self {
            Layout::Least | Layout::Middling | Layout::Greatest | Layout::ManyDivisors => {
                drawn(self, 1).repeat(count)
            }
            Layout::Zigzag => by_index(&mut |index| if index % 2 == 0 { lo } else { hi }),
            Layout::Few => {
                let few = drawn(Layout::Uniform, 3);
                by_index(&mut |_| choices.one_of(&few))
            }
            Layout::Runs => {
                let runs = drawn(Layout::Uniform, count.isqrt());
                by_index(&mut |index| runs[index * runs.len() / count])
            }
            Layout::Distinct => {
                let first = simplest(lo, hi).min(hi.saturating_sub(count as i64 - 1)).max(lo);
                let mut values: Vec<i64> = (first..=hi).cycle().take(count).collect();
                choices.shuffle(&mut values);
                values
            }
            Layout::Rising | Layout::Falling | Layout::OrganPipe | Layout::Valley => {
                self.arranged(drawn(Layout::Uniform, count), row)
            }
            Layout::Peak(percent) | Layout::Dip(percent) => {
                let (one, rest) = if self == Layout::Peak(percent) { (hi, lo) } else { (lo, hi) };
                by_index(&mut |index| if index == (count - 1) * percent / 100 { one } else { rest })
            }
            Layout::Periodic => by_index(&mut |index| if index % 3 == 2 { second } else { lo }),
            Layout::Palindrome => {
                let half = drawn(Layout::Uniform, count.div_ceil(2));
                by_index(&mut |index| half[index.min(count - 1 - index)])
            }
            Layout::Fibonacci => fibonacci_word(lo, second, count),
            Layout::ThueMorse => by_index(&mut |index| {
                if (index.count_ones() as usize + turn).is_multiple_of(2) { lo } else { second }
            }),
            Layout::Primes => {
                let primes = primes_down_from(hi).take_while(|&prime| prime >= lo);
                let primes: Vec<i64> = primes.take(count.isqrt().min(MAX_PRIMES)).collect();
                by_index(&mut |index| primes.get(index % primes.len().max(1)).map_or(hi, |&p| p))
            }
            Layout::Hostile(attack) => attack
                .values((lo, hi), count, is_distinct)
                .unwrap_or_else(|| drawn(Layout::Uniform, count)),
            _ => drawn(self, count),
        };
        if is_distinct {
            separate(&mut values, lo, hi);
        }
        values
    }

    fn arranged(self, mut values: Vec<i64>, row: ListAsk) -> Vec<i64> {
        values.sort_unstable();
        separate(&mut values, row.lo, row.hi);
        if matches!(self, Layout::Falling | Layout::Valley) {
            values.reverse();
        }
        if matches!(self, Layout::Rising | Layout::Falling) {
            return values;
        }
        let back = values.iter().skip(1).step_by(2).rev();
        values.iter().step_by(2).chain(back).copied().collect()
    }
}

fn fibonacci_word(a: i64, b: i64, count: usize) -> Vec<i64> {
    let (mut word, mut before) = (vec![a, b], 1);
    while word.len() < count {
        let length = word.len();
        word.extend_from_within(..before);
        before = length;
    }
    word.truncate(count);
    word
}

/// Moves equal values apart and keeps the order of the others, if the range has room for that.
pub fn separate(values: &mut [i64], lo: i64, hi: i64) {
    if hi.abs_diff(lo) < (values.len() as u64).saturating_sub(1) {
        return;
    }
    let mut sorted: Vec<(i64, usize)> = values.iter().copied().zip(0..).collect();
    sorted.sort_unstable();
    let mut floor = lo;
    for (rank, &(value, place)) in sorted.iter().enumerate() {
        values[place] = value.clamp(floor, hi - (sorted.len() - 1 - rank) as i64);
        floor = values[place].saturating_add(1);
    }
}

/// Where a grid has walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walls {
    Nowhere,
    Everywhere,
    /// So few that the open cells hang together.
    Scattered,
    Checkered,
    /// One corridor winds through the whole grid.
    Snake,
}

impl Walls {
    pub fn covers(self, choices: &mut Choices, row: usize, column: usize, columns: usize) -> bool {
        match self {
            Walls::Nowhere => false,
            Walls::Everywhere => true,
            Walls::Scattered => choices.one_in(6),
            Walls::Checkered => (row + column) % 2 == 1,
            Walls::Snake => row % 2 == 1 && column != if row % 4 == 1 { columns - 1 } else { 0 },
        }
    }
}
