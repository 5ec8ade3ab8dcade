//! Lowers numbers and letters, many at once where that keeps the failure.

use std::collections::{BTreeMap, BTreeSet};

use super::{Editor, in_promising_ranges};
use crate::shrink::{Stop, Tried, bisect};
use crate::text::tree::{Column, Group, GroupKind, Number};

/// Values are lowered one by one only where there are no more than this many.
const FEW: usize = 60;

impl Editor<'_, '_> {
    pub(super) fn lower_values(&mut self) -> Result<(), Stop> {
        let columns: BTreeSet<Column> =
            self.tree.plain_numbers().iter().map(|n| n.column).collect();
        self.lower_together(None)?;
        for &column in columns.iter().take(FEW) {
            self.lower_together(Some(column))?;
            self.flatten_numbers(column)?;
        }
        self.close_gaps()?;
        self.lower_apart()?;
        self.shorten_words()?;
        self.lower_letters()
    }

    fn keeps(&mut self, tree: impl FnOnce(&Group) -> Group) -> Result<bool, Stop> {
        Ok(self.shrinker.may_polish() && self.attempt(tree(&self.tree))? == Tried::Kept)
    }

    fn keeps_numbers(&mut self, change: impl FnMut(usize, &Number) -> i64) -> Result<bool, Stop> {
        self.keeps(|tree| tree.with_numbers(change))
    }

    fn distinct_values(&self, column: Option<Column>) -> Vec<i64> {
        let numbers = self.tree.plain_numbers().into_iter();
        let numbers = numbers.filter(|number| column.is_none_or(|column| number.column == column));
        BTreeSet::from_iter(numbers.map(|number| number.value)).into_iter().collect()
    }

    /// Changes that keep the order of a column's values, or of all values, or their last digits.
    fn lower_together(&mut self, column: Option<Column>) -> Result<(), Stop> {
        let keeps = |editor: &mut Self, change: &dyn Fn(i64) -> i64| {
            editor.keeps_numbers(|_, number| match column {
                Some(column) if number.column != column => number.value,
                _ => change(number.value),
            })
        };
        let sorted = self.distinct_values(column);
        let rank = |value| sorted.partition_point(|&other| other < value) as i64;
        for base in [0, 1, -rank(0), -rank(0) - 1] {
            if keeps(self, &|value| base + rank(value))? {
                return Ok(());
            }
        }
        let least = sorted.first().copied().unwrap_or(0);
        let step = sorted.iter().fold(0, |step, value| gcd(step, value.abs_diff(least))).max(1);
        for base in [0, 1] {
            keeps(self, &|value| (value.abs_diff(least) / step).saturating_add(base) as i64)?;
        }
        for divisor in [1_000_000, 1_000, 10, 2] {
            while keeps(self, &|value| {
                if value.unsigned_abs() > 9 { value / divisor } else { value }
            })? {}
        }
        for modulus in [10, 100, 1_000] {
            keeps(self, &|value| value % modulus)?;
        }
        Ok(())
    }

    /// Makes whole stretches the plainest value, which is quick where few of them matter.
    fn flatten_numbers(&mut self, column: Column) -> Result<(), Stop> {
        let numbers = self.tree.plain_numbers();
        let places: Vec<usize> =
            (0..numbers.len()).filter(|&p| numbers[p].column == column).collect();
        let least = self.distinct_values(Some(column)).first().copied().unwrap_or(0);
        in_promising_ranges(places.len(), |range| {
            let (first, last) = (places[range.start], places[range.end - 1]);
            for plain in BTreeSet::from([0, 1, least.max(1)]) {
                let flatten = |place, number: &Number| {
                    let is_chosen = number.column == column && (first..=last).contains(&place);
                    if is_chosen && !(0..plain).contains(&number.value) {
                        plain
                    } else {
                        number.value
                    }
                };
                if self.keeps_numbers(flatten)? {
                    return Ok(Some(places.len()));
                }
            }
            Ok(None)
        })
    }

    /// Moves each value down to the one below it, and all greater ones along, so differences stay.
    fn close_gaps(&mut self) -> Result<(), Stop> {
        let mut sorted = self.distinct_values(None);
        for place in (0..sorted.len()).filter(|_| sorted.len() <= FEW).collect::<Vec<_>>() {
            let from = sorted[place];
            let floor = place.checked_sub(1).map_or(0, |below| sorted[below].max(0)) + 1;
            let gaps = [1, 10, 100].map(|unit| from.saturating_sub(floor) / unit * unit);
            for gap in gaps.into_iter().filter(|&gap| gap > 0) {
                if self
                    .keeps_numbers(|_, n| if n.value >= from { n.value - gap } else { n.value })?
                {
                    sorted[place..].iter_mut().for_each(|value| *value -= gap);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Tied values first, since a failure that needs the tie survives only if they change together.
    fn lower_apart(&mut self) -> Result<(), Stop> {
        let numbers = self.tree.plain_numbers();
        let mut ties: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for (place, number) in numbers.iter().enumerate() {
            ties.entry(number.value).or_default().push(place);
        }
        for places in ties.values().filter(|places| places.len() > 1 && ties.len() <= FEW) {
            self.lower(places)?;
        }
        (0..numbers.len())
            .filter(|_| numbers.len() <= FEW)
            .try_for_each(|place| self.lower(&[place]))
    }

    /// Moves the equal numbers at these places towards zero.
    fn lower(&mut self, places: &[usize]) -> Result<(), Stop> {
        let mut failing = self.tree.plain_numbers()[places[0]].value;
        let mut keeps = |value: i64| {
            self.keeps_numbers(
                |p, n| if places.binary_search(&p).is_ok() { value } else { n.value },
            )
        };
        let sign = failing.signum();
        let powers = (1..19).map(|exponent| sign * 10i64.pow(exponent));
        let shorter = powers.take_while(|power| power.unsigned_abs() < failing.unsigned_abs());
        let mut passing = 0;
        for value in (0..10).chain([-1]).chain(shorter).collect::<Vec<_>>() {
            if keeps(value)? {
                if value.abs() < 10 {
                    return Ok(());
                }
                failing = value;
                break;
            }
            passing = if value.abs() < 10 { 0 } else { value };
        }
        // Digits that are all 0 or 1 may be a string.
        while let Some(digits) = Some(failing.to_string()).filter(|d| d.bytes().all(|b| b < b'2')) {
            let without = (0..digits.len())
                .filter_map(|d| [&digits[..d], &digits[d + 1..]].concat().parse().ok());
            let mut without = without.map(|value| Ok(keeps(value)?.then_some(value)));
            let Some(value) = without.find_map(Result::transpose).transpose()? else { break };
            (failing, passing) = (value, 0);
        }
        if failing < 0 && keeps(failing.saturating_neg())? {
            (failing, passing) = (failing.saturating_neg(), 0);
        }
        bisect(failing, passing, keeps)
    }

    /// Words that nothing counts may have to stay equal, or equally long, so they lose letters together.
    fn shorten_words(&mut self) -> Result<(), Stop> {
        let counts = self.tree.number_ids();
        let free_length = |group: &Group| {
            let is_free = group.size.is_some_and(|size| !counts.contains(&size.count));
            (is_free && group.kind == GroupKind::Word).then_some(group.nodes.len())
        };
        let lengths = BTreeSet::from_iter(self.tree.groups().into_iter().filter_map(free_length));
        for mut length in lengths.into_iter().rev().take(FEW) {
            in_promising_ranges(length, |range| {
                let is_kept = range.len() < length
                    && self.keeps(|tree| {
                        let mut tree = tree.clone();
                        tree.edit_groups(&mut |word| {
                            if free_length(word) == Some(length) {
                                word.nodes.drain(range.clone());
                            }
                        });
                        tree
                    })?;
                length -= if is_kept { range.len() } else { 0 };
                Ok(is_kept.then_some(length))
            })?;
        }
        Ok(())
    }

    fn lower_letters(&mut self) -> Result<(), Stop> {
        let alphabet = BTreeSet::from_iter(self.tree.letters());
        for &old in alphabet.iter().take(FEW) {
            for new in plainer(old, &alphabet) {
                if self.keeps(|tree| tree.with_letters(|_, l| if l == old { new } else { l }))? {
                    break;
                }
            }
        }
        let letters = self.tree.letters();
        let (length, alphabet) = (letters.len(), BTreeSet::from_iter(letters));
        in_promising_ranges(length, |range| {
            for choice in 0..2 {
                let flatten = |place, letter| match range.contains(&place) {
                    true => plainer(letter, &alphabet).nth(choice).unwrap_or(letter),
                    false => letter,
                };
                if self.keeps(|tree| tree.with_letters(flatten))? {
                    return Ok(Some(length));
                }
            }
            Ok(None)
        })
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Letters of the same kind that come before this one, the plainest first.
fn plainer(letter: char, alphabet: &BTreeSet<char>) -> impl Iterator<Item = char> {
    let first = ['0'..='9', 'A'..='Z', 'a'..='z'].into_iter().find(|kind| kind.contains(&letter));
    let symbols = alphabet.first().copied().filter(|_| first.is_none());
    first.into_iter().flat_map(|kind| kind.take(4)).chain(symbols).filter(move |&new| new < letter)
}
