//! Learns which inputs are too much for a program, so that it is spared others as large.
//!
//! Some programs are slow by length and some by value, so an input has several sizes. A failure is
//! put down to those in which it goes beyond everything that the program has managed.

use gainsay_core::format::Input;

/// A case's first line mostly holds its parameters, and this many of them are told apart.
const PARAMETERS: usize = 4;
const DIMENSIONS: usize = 3 + PARAMETERS;
/// Where no size is to blame, inputs are spared from this power of each size on. A program that
/// fails at 10^9 is then spared 5·10^7, where it would hardly do better.
const SLACK: f64 = 0.85;
/// More items than any line of parameters has. A brute force's bug shows on so few.
const SHORT_ITEMS: u64 = 16;
/// No brute force is out of its depth on so few items and so small numbers.
const TINY: (u64, u64) = (6, 5);
/// After this many failures the gap between what passed and what failed is no longer halved, since
/// each failure costs a time limit. Sizes then grow by at most `CREEP` at a time.
const EXPLORING_STRIKES: usize = 3;
const CREEP: f64 = 1.25;

/// An input's sizes: the items (numbers and letters) in all and in its longest case, the greatest
/// number below a case's first line, and the numbers on that line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bulk([u64; DIMENSIONS]);

impl Bulk {
    pub fn of(input: &Input) -> Self {
        let mut sizes = [0; DIMENSIONS];
        for case in input.cases() {
            let (first, rest) = case.text.split_once('\n').unwrap_or((&case.text, ""));
            let first =
                first.split_ascii_whitespace().zip((3..DIMENSIONS).chain([2].into_iter().cycle()));
            let mut items = 0;
            for (token, dimension) in first.chain(rest.split_ascii_whitespace().map(|t| (t, 2))) {
                let number = token.parse::<i64>().map(i64::unsigned_abs);
                items += if number.is_ok() { 1 } else { token.len() as u64 };
                sizes[dimension] = sizes[dimension].max(number.unwrap_or(0));
            }
            sizes[0] += items;
            sizes[1] = sizes[1].max(items);
        }
        Bulk(sizes)
    }

    /// The sizes to blame when a solution is too slow: few are slow by value on a long input.
    pub fn blamed_on_length(mut self) -> Self {
        if self.0[1] > SHORT_ITEMS {
            self.0[2..].fill(0);
        }
        self
    }

    /// How many numbers and letters the input has.
    pub fn items(&self) -> u64 {
        self.0[0]
    }

    pub fn is_short(&self) -> bool {
        self.items() <= SHORT_ITEMS
    }

    pub fn is_tiny(&self) -> bool {
        self.items() <= TINY.0 && self.greatest_number() <= TINY.1
    }

    pub fn greatest_number(&self) -> u64 {
        self.0[2..].iter().copied().max().unwrap_or(0)
    }

    /// Whether it is at least as large as `other` in every way.
    pub fn covers(&self, other: &Bulk) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours >= theirs)
    }

    /// Whether some size of it is a word's bits or a few times that, and `other` lies just below.
    pub fn is_past_a_word_from(&self, other: &Bulk) -> bool {
        let mut sizes = self.0.iter().zip(&other.0);
        sizes.any(|(&ours, &theirs)| (31..=260).contains(&ours) && (16..ours).contains(&theirs))
    }
}

#[derive(Clone, Debug)]
pub struct Reach {
    /// How many failures pass before anything is withheld.
    patience: usize,
    /// The greatest of each size among the inputs that it managed.
    managed: Bulk,
    strikes: Vec<Bulk>,
}

impl Reach {
    pub fn new(patience: usize) -> Self {
        Reach { patience, managed: Bulk::default(), strikes: Vec::new() }
    }

    pub fn manage(&mut self, bulk: &Bulk) {
        self.managed.0.iter_mut().zip(bulk.0).for_each(|(most, size)| *most = size.max(*most));
    }

    /// Notes that an input was too much.
    pub fn strike(&mut self, bulk: Bulk) {
        self.strikes.push(bulk);
    }

    pub fn strikes(&self) -> usize {
        self.strikes.len()
    }

    /// Whether no size of the input is beyond what was managed.
    pub fn has_managed(&self, bulk: &Bulk) -> bool {
        self.managed.covers(bulk)
    }

    pub fn allows(&self, bulk: &Bulk) -> bool {
        self.strikes.len() < self.patience || !self.strikes.iter().any(|s| self.condemns(s, bulk))
    }

    fn condemns(&self, strike: &Bulk, bulk: &Bulk) -> bool {
        let sizes = || {
            (0..DIMENSIONS)
                .map(|d| (self.managed.0[d] as f64, strike.0[d] as f64, bulk.0[d] as f64))
        };
        if self.managed.covers(strike) || self.managed == Bulk::default() {
            return sizes().all(|(_, struck, size)| size >= struck.powf(SLACK).floor());
        }
        let mut blamed = sizes().filter(|(managed, struck, _)| struck > managed);
        // Halfway between the two, on the scale on which costs grow.
        let is_past_halfway = |(managed, struck, size): (f64, f64, f64)| {
            size > managed && size * size >= (managed + 1.0) * struck
        };
        if self.strikes.len() < self.patience + EXPLORING_STRIKES {
            return blamed.all(is_past_halfway);
        }
        blamed.any(|sizes| is_past_halfway(sizes) || sizes.2 > CREEP * (sizes.0 + 1.0))
    }
}

#[cfg(test)]
mod tests {
    use gainsay_core::format::Packing;

    use super::*;

    fn list(length: usize, value: u64) -> Bulk {
        let text = format!("{length}\n{}\n", format!("{value} ").repeat(length));
        Bulk::of(&Packing::WHOLE_FILE.single(text.into()))
    }

    #[test]
    fn a_program_that_is_slow_by_value_still_gets_long_lists() {
        let mut reach = Reach::new(1);
        reach.manage(&list(5, 1000));
        reach.strike(list(3, 1_000_000_000));
        assert!(reach.allows(&list(100_000, 20)));
        assert!(!reach.allows(&list(1, 500_000_000)));
    }

    #[test]
    fn early_failures_far_above_leave_room_to_grow() {
        let mut reach = Reach::new(1);
        (0..9).for_each(|_| reach.strike(list(1, 900)));
        for value in 0..100 {
            assert!(reach.allows(&list(1, value)), "{value}");
            reach.manage(&list(1, value));
        }
    }

    #[test]
    fn a_program_that_is_slow_by_length_still_gets_large_values() {
        let mut reach = Reach::new(1);
        reach.manage(&list(20, 1000));
        reach.strike(list(40, 900));
        assert!(reach.allows(&list(10, 1_000_000_000)));
        assert!(!reach.allows(&list(35, 1)));
    }
}
