//! Values that depend on earlier values of the case, or on a dictionary's constants. Independent
//! draws from a wide range are never equal, adjacent, or each other's multiples.

use gainsay_core::choices::Choices;
use gainsay_core::generator::Dictionary;

use super::blueprint::layout::{FOR_SMALL_CASES, ListAsk, separate};
use super::numbers::notable;
use crate::model::Kind;

/// How many of the latest values a new one may be made from.
const REMEMBERED: usize = 8;
/// How many ways are tried to make a value that lies in its range.
const TRIES: usize = 4;
/// No more elements of a list are made one by one, since primes are slow to find.
const MAX_SPRINKLED: usize = 32;

pub struct Relations<'a> {
    dictionary: &'a Dictionary,
    /// The latest is the last.
    recent: Vec<i64>,
    /// The latest list, and its kind.
    list: Vec<i64>,
    kind: Option<&'a Kind>,
}

pub fn is_integer(kind: &Kind) -> bool {
    kind.options().is_none() && kind.places() == 0
}

fn near(choices: &mut Choices, value: i64) -> i64 {
    value.saturating_add(choices.one_of(&[0, 0, 0, -1, 1]))
}

impl<'a> Relations<'a> {
    pub fn new(dictionary: &'a Dictionary) -> Self {
        Relations { dictionary, recent: Vec::new(), list: Vec::new(), kind: None }
    }

    pub fn remember(&mut self, value: i64) {
        if self.recent.len() == REMEMBERED {
            self.recent.remove(0);
        }
        self.recent.push(value);
    }

    /// A count from the dictionary up to `hi`, or a related one up to `top`. `None` for neither.
    pub fn count(&self, choices: &mut Choices, lo: i64, top: i64, hi: i64) -> Option<i64> {
        if !self.dictionary.counts.is_empty() && !choices.one_in(4) {
            let count = choices.one_of(&self.dictionary.counts);
            return Some(near(choices, count)).filter(|count| (lo..=hi).contains(count));
        }
        choices.one_in(3).then(|| self.derived(choices, lo, top))?
    }

    /// An integer from the dictionary within `range`, or a related one within `window`.
    pub fn value(
        &self,
        choices: &mut Choices,
        range: (i64, i64),
        window: (i64, i64),
    ) -> Option<i64> {
        if self.dictionary.values.is_empty() || choices.one_in(4) {
            return self.derived(choices, window.0, window.1);
        }
        let constant = choices.one_of(&self.dictionary.values);
        let latest = self.recent.last().copied().unwrap_or(1);
        // Programs also compare a sum, a difference or a remainder with their constants.
        let value = match choices.range(0, 11) {
            0 => constant.saturating_sub(latest),
            1 => constant.saturating_add(latest),
            2 => constant.saturating_mul(choices.one_of(&[-1, 2, 3, latest])),
            _ => near(choices, constant),
        };
        Some(value).filter(|value| (range.0..=range.1).contains(value))
    }

    fn derived(&self, choices: &mut Choices, lo: i64, hi: i64) -> Option<i64> {
        (0..TRIES).find_map(|_| {
            let value = if self.recent.is_empty() || choices.one_in(4) {
                let sign = if lo < 0 && choices.one_in(2) { -1 } else { 1 };
                sign * i128::from(notable(choices, hi.max(lo.saturating_neg())))
            } else {
                self.combined(choices)? + choices.one_of(&[0, 0, 0, 0, -1, 1])
            };
            i64::try_from(value).ok().filter(|value| (lo..=hi).contains(value))
        })
    }

    fn combined(&self, choices: &mut Choices) -> Option<i128> {
        let [a, b] = [(); 2].map(|()| i128::from(choices.one_of(&self.recent)));
        let small = i128::from(choices.one_of(&[2, 2, 3, 10]));
        Some(match (choices.range(0, 13), &self.recent[..]) {
            (0, _) => a + b,
            (1, _) => a - b,
            (2, _) => a * b,
            (3, _) => a * small,
            (4, _) => a / small,
            (5, _) => a.abs().isqrt(),
            (6, _) => choices.one_of(&[-a, a ^ b, a.midpoint(b)]),
            // A multiple of one value that is next to another.
            (7, _) => b.checked_div(a)? * a,
            // The ratio of the latest value to this one is nearly that of the two before.
            (8 | 9, &[.., x, y, z]) => (i128::from(y) * i128::from(z)).checked_div(x.into())?,
            _ => a,
        })
    }

    /// Changes a list that was drawn on its own, and remembers it. `row` is what the size allows.
    pub fn relate(
        &mut self,
        choices: &mut Choices,
        kind: &'a Kind,
        range: (i64, i64),
        row: ListAsk,
        values: &mut Vec<i64>,
    ) {
        let has_words = !self.dictionary.words.is_empty();
        let has_constants = is_integer(kind) && !self.dictionary.values.is_empty();
        match (kind, choices.range(0, 7)) {
            (Kind::Letters(letters), 1..) if has_words => self.spell(choices, letters, values),
            (_, 1..) if has_constants => self.sprinkle(choices, range, row, values),
            (_, 0..=3) if self.kind == Some(kind) => self.echo(choices, row, values),
            (_, 0..=2 | 4) if is_integer(kind) => self.sprinkle(choices, range, row, values),
            (_, 3 | 5) if is_integer(kind) => self.make_regular(choices, row, values),
            (_, 6) => *values = choices.one_of(FOR_SMALL_CASES).values(choices, row),
            _ => {}
        }
        if row.is_distinct {
            separate(values, range.0, range.1);
        }
        if is_integer(kind) {
            let sum = |values: &[i64]| values.iter().fold(0, |sum: i64, &v| sum.saturating_add(v));
            self.remember(sum(values));
            self.remember(sum(&values[choices.range(0, row.count - 1)..]));
            self.remember(choices.one_of(values));
            self.remember(choices.one_of(values));
        }
        self.list.clone_from(values);
        self.kind = Some(kind);
    }

    fn sprinkle(
        &mut self,
        choices: &mut Choices,
        range: (i64, i64),
        row: ListAsk,
        values: &mut [i64],
    ) {
        let places = choices.one_of(&[1, 2, 3, row.count]).min(MAX_SPRINKLED);
        for _ in 0..places {
            let place = choices.range(0, row.count - 1);
            self.remember(values[place.saturating_sub(1)]);
            if let Some(value) = self.value(choices, range, (row.lo, row.hi)) {
                let run = if choices.one_in(8) { place..row.count } else { place..place + 1 };
                values[run].fill(value);
                self.remember(value);
            }
        }
    }

    /// Makes the list the one before: whole or a part, turned or shuffled, and a little changed.
    fn echo(&self, choices: &mut Choices, row: ListAsk, values: &mut [i64]) {
        let start = if choices.one_in(2) { 0 } else { choices.range(0, self.list.len() - 1) };
        let shift = if choices.one_in(4) { choices.pick(-2, 2) } else { 0 };
        let changed = choices.one_in(2).then(|| choices.range(0, row.count - 1));
        for (place, earlier) in self.list.iter().cycle().skip(start).take(row.count).enumerate() {
            if Some(place) != changed {
                values[place] = earlier.saturating_add(shift).clamp(row.lo, row.hi);
            }
        }
        match choices.range(0, 7) {
            0 => values.reverse(),
            1 => choices.shuffle(values),
            2 => values.swap(choices.range(0, row.count - 1), choices.range(0, row.count - 1)),
            _ => {}
        }
    }

    /// Gives the values a common factor, a common difference or a common ratio.
    fn make_regular(&self, choices: &mut Choices, row: ListAsk, values: &mut [i64]) {
        let fits = |value: &i64| (row.lo..=row.hi).contains(value);
        let small = choices.pick(2, 6);
        let factor = self.derived(choices, 2, (row.hi / 2).max(2)).unwrap_or(small);
        let (step, way) = (choices.one_of(&[1, -1, small, factor]), choices.range(0, 3));
        for place in 0..row.count {
            let next = match (way, place.checked_sub(1).map(|before| values[before])) {
                (0, Some(before)) => before.checked_add(step),
                (1, Some(before)) => before.checked_mul(small),
                (0 | 1, None) => None,
                _ => Some(values[place] / factor * factor),
            };
            values[place] = next.filter(fits).unwrap_or(values[place]);
        }
    }

    /// Writes words of the dictionary, and parts of them, over a string.
    fn spell(&self, choices: &mut Choices, letters: &[i64], values: &mut [i64]) {
        let words = &self.dictionary.words;
        let mut place = if choices.one_in(2) { 0 } else { choices.range(0, values.len() - 1) };
        for _ in 0..choices.one_of(&[1, 2, values.len()]) {
            let word = words[choices.range(0, words.len() - 1)].as_bytes();
            let cut = choices.range(0, word.len());
            let part = choices.one_of(&[word, word, word, word, &word[..cut], &word[cut..]]);
            let known = part.iter().filter_map(|&byte| letters.binary_search(&byte.into()).ok());
            for (slot, letter) in values.iter_mut().skip(place).zip(known) {
                *slot = letter as i64;
            }
            place += part.len() + usize::from(choices.one_in(6));
        }
    }
}
