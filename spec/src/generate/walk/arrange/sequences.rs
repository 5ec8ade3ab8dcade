//! Arranges one variable's values: as a part of another list, within bounds, or each so often.

use gainsay_core::choices::Choices;
use rustc_hash::FxHashMap;

use crate::generate::source::{Ask, ValueSource};
use crate::generate::walk::walker::Walker;
use crate::model::primes::{factors, is_prime};
use crate::model::{Condition, Expr, Sequence, Test, digits, without_leading_zeros};

/// One string in this many begins as the string that it is compared with, where the traps are.
const SHARED_PREFIX_RARITY: usize = 3;

impl<S: ValueSource> Walker<'_, '_, S> {
    pub fn arrange_values(
        &mut self,
        closing: &[Condition],
        ask: Ask,
        count: usize,
        picks: &mut Vec<i64>,
    ) {
        let (id, rule) = (ask.id, &self.plan.rules[ask.id]);
        if !rule.is_arranged && rule.pins.is_empty() {
            return;
        }
        self.state.prepared += count - picks.len().min(count);
        while picks.len() < count {
            picks.push(self.choices.pick(ask.lo, ask.hi));
        }
        let (mut lows, mut highs) = (Vec::new(), Vec::new());
        for condition in closing {
            let Expr::Test(test, sequences, numbers) = &condition.expr else { continue };
            let Some(place) = sequences.iter().position(|one| one.variable() == Some(id)) else {
                continue;
            };
            let numbers: Vec<i128> =
                numbers.iter().map(|n| n.eval(&self.state.memory).unwrap_or(0)).collect();
            let other = sequences.get(1 - place);
            let others = other.map_or(Vec::new(), |other| self.picks_of(id, other));
            match *test {
                Test::Compare { as_numbers, allowed } => {
                    let number = Sequence::Text(digits(numbers.first().map_or(0, |&n| n.max(0))));
                    let bound = if as_numbers {
                        self.padded(ask, other.unwrap_or(&number), count)
                    } else {
                        Some(others)
                    };
                    let Some(bound) = bound else { continue };
                    if self.choices.one_in(SHARED_PREFIX_RARITY) {
                        let shared = self.choices.near_ends(0, bound.len().min(count));
                        picks[..shared].copy_from_slice(&bound[..shared]);
                    }
                    lows.extend((!allowed[0]).then(|| bound.clone()));
                    highs.extend((!allowed[2]).then_some(bound));
                }
                Test::Subsequence | Test::Substring => {
                    let (part, whole) =
                        if place == 0 { (count, others.len()) } else { (others.len(), count) };
                    let is_joined = *test == Test::Substring || self.choices.one_in(4);
                    for (inner, outer) in
                        places(self.choices, part, whole, is_joined).into_iter().enumerate()
                    {
                        if place == 0 {
                            picks[inner] = others[outer]
                        } else {
                            picks[outer] = others[inner]
                        }
                    }
                }
                Test::Rearrangement if others.len() == count => {
                    *picks = others;
                    match self.choices.range(0, 5) {
                        0 => picks.reverse(),
                        1 => picks.swap(
                            self.choices.range(0, count - 1),
                            self.choices.range(0, count - 1),
                        ),
                        _ => self.choices.shuffle(picks),
                    }
                }
                Test::Occurrences => deal(self.choices, ask, [numbers[1], numbers[2]], picks),
                Test::Coprime if self.model.variables[id].kind.is_ranged() => {
                    make_coprime(self.choices, ask, picks)
                }
                _ => {}
            }
        }
        if !lows.is_empty() || !highs.is_empty() {
            // The first letter may have a bound of its own, as a number's first digit has.
            lows.extend(self.bounds(id).map(|(lo, _)| vec![lo]));
            keep_between(self.choices, ask, lows, highs, picks);
        }
        if let Some(order) = self.model.variables[id].order {
            order.sort(picks);
        }
        self.place_pins(ask, picks);
    }

    /// The digits of a number with zeros before them, unless it has more than `count`.
    fn padded(&self, ask: Ask, number: &Sequence, count: usize) -> Option<Vec<i64>> {
        let digits = without_leading_zeros(number.values(&self.state.memory));
        let zeros = std::iter::repeat_n(i64::from(b'0'), count.checked_sub(digits.len())?);
        Some(zeros.chain(digits.iter().copied()).map(|digit| self.pick_of(ask.id, digit)).collect())
    }

    /// Swaps each fixed value into its place, which keeps a permutation one.
    fn place_pins(&self, ask: Ask, picks: &mut [i64]) {
        for [index, value] in &self.plan.rules[ask.id].pins {
            let index = self.evaluate(index).and_then(|index| usize::try_from(index).ok());
            let (Some(index), Some(value)) =
                (index.filter(|&index| index < picks.len()), self.evaluate(value))
            else {
                continue;
            };
            let pick = self.pick_of(ask.id, value).clamp(ask.lo, ask.hi);
            let is_movable =
                self.plan.rules[ask.id].is_distinct && self.model.variables[ask.id].order.is_none();
            match picks.iter().position(|&other| other == pick).filter(|_| is_movable) {
                Some(other) => picks.swap(index, other),
                None => picks[index] = pick,
            }
        }
    }
}

/// `part` rising indices below `whole`, side by side or anywhere. None if there are too few.
pub fn places(choices: &mut Choices, part: usize, whole: usize, is_joined: bool) -> Vec<usize> {
    let Some(spare) = whole.checked_sub(part) else { return Vec::new() };
    if is_joined {
        let start = choices.near_ends(0, spare);
        return (start..start + part).collect();
    }
    let mut places = Vec::with_capacity(part);
    for index in 0..whole {
        if choices.range(0, whole - index - 1) < part - places.len() {
            places.push(index);
        }
    }
    places
}

/// Changes letters for as long as the string is level with one of its bounds.
fn keep_between(
    choices: &mut Choices,
    ask: Ask,
    mut lows: Vec<Vec<i64>>,
    mut highs: Vec<Vec<i64>>,
    picks: &mut [i64],
) {
    for (index, pick) in picks.iter_mut().enumerate() {
        let lo = lows.iter().filter_map(|low| low.get(index).copied()).fold(ask.lo, i64::max);
        let hi = highs.iter().filter_map(|high| high.get(index).copied()).fold(ask.hi, i64::min);
        if lo <= hi && !(lo..=hi).contains(pick) {
            *pick = choices.pick(lo, hi);
        }
        lows.retain(|low| low.get(index) == Some(pick));
        highs.retain(|high| high.get(index) == Some(pick));
    }
}

/// Changes as few picks as it takes for each value to come from `least` to `most` times.
fn deal(choices: &mut Choices, ask: Ask, [least, most]: [i128; 2], picks: &mut [i64]) {
    let mut order: Vec<usize> = (0..picks.len()).collect();
    choices.shuffle(&mut order);
    let mut counts: FxHashMap<i64, i128> = FxHashMap::default();
    let mut take = |pick: i64, limit: i128| {
        let count = counts.entry(pick).or_default();
        let has_room = *count < limit && (ask.lo..=ask.hi).contains(&pick);
        *count += i128::from(has_room);
        has_room
    };
    // First the places that each value needs, and then those that it may have.
    for limit in [least, most].into_iter().filter(|&limit| limit > 0) {
        order.retain(|&index| !take(picks[index], limit));
        let mut values = (ask.lo..=ask.hi).peekable();
        while let (Some(&index), Some(&value)) = (order.last(), values.peek()) {
            if take(value, limit) {
                picks[index] = value;
                order.pop();
            } else {
                values.next();
            }
        }
    }
}

/// Keeps each value that shares nothing with those before, and puts a new prime or 1 for the others.
fn make_coprime(choices: &mut Choices, ask: Ask, picks: &mut [i64]) {
    let mut used = rustc_hash::FxHashSet::default();
    let mut primes = (ask.lo.max(2)..=ask.hi).filter(|&number| is_prime(number as u64));
    for pick in picks.iter_mut() {
        let own = factors(pick.unsigned_abs());
        // What is left unfactored would have to be compared with every other value.
        let is_plain = *pick != 0 && own.last().is_none_or(|&factor| is_prime(factor));
        if is_plain && own.iter().all(|factor| !used.contains(factor)) {
            used.extend(own);
        } else {
            *pick = primes.find(|&prime| used.insert(prime as u64)).unwrap_or(1);
        }
    }
    choices.shuffle(picks);
}
