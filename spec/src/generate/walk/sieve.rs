//! The part of a walk that draws straight from the few values that a condition allows.

use super::walker::Walker;
use crate::generate::source::{Ask, Remedy, ValueSource};
use crate::model::primes::{factors, is_prime};
use crate::model::{Id, Key};
use crate::plan::Sieve;

/// How many members or divisors are drawn in search of one within the value's own range.
const TRIES: usize = 8;

/// The values `first + k * step`.
#[derive(Clone, Copy)]
struct Progression {
    first: i64,
    step: i64,
}

impl Progression {
    /// The range of k for the values of `ask`.
    fn within(self, ask: Ask) -> Option<Ask> {
        let (first, step) = (i128::from(self.first), i128::from(self.step));
        let lo = (i128::from(ask.lo) - first + step - 1).div_euclid(step);
        let hi = (i128::from(ask.hi) - first).div_euclid(step);
        (lo <= hi).then_some(Ask { lo: lo as i64, hi: hi as i64, ..ask })
    }

    fn at(self, k: i64) -> i64 {
        self.first.wrapping_add(k.wrapping_mul(self.step))
    }
}

impl<S: ValueSource> Walker<'_, '_, S> {
    fn progression(&self, id: Id) -> Option<Progression> {
        let Sieve::Congruent { modulus, remainder } = &self.plan.rules[id].sieve else {
            return None;
        };
        let memory = &self.state.memory;
        let step = i64::try_from(modulus.eval(memory).ok()?.saturating_abs()).ok()?;
        let first = remainder.eval(memory).ok()?.checked_rem_euclid(step.into())? as i64;
        Some(Progression { first, step })
    }

    /// One value from the source. A tape has the value itself, whatever the sieve.
    #[inline]
    pub fn draw(&mut self, ask: Ask) -> Option<i64> {
        let is_within = |pick: &i64| (ask.lo..=ask.hi).contains(pick);
        match (&self.plan.rules[ask.id].sieve, S::REMEDY) {
            (Sieve::Congruent { .. }, Remedy::Redraw | Remedy::Reject) => {
                match self.progression(ask.id) {
                    Some(values) => {
                        Some(values.at(self.source.pick(self.choices, values.within(ask)?)?))
                    }
                    None => self.source.pick(self.choices, ask),
                }
            }
            (Sieve::Primes, Remedy::Redraw) => {
                let pick = self.source.pick(self.choices, ask)?;
                self.nearest_sieved(ask, pick)
            }
            (Sieve::Divisors(number), Remedy::Redraw) => {
                let number = self.evaluate(number);
                let factors = factors(number.map_or(0, i64::unsigned_abs));
                let mut divisor =
                    || factors.iter().filter(|_| self.choices.one_in(2)).product::<u64>() as i64;
                let found =
                    (0..TRIES).map(|_| divisor()).find(is_within).filter(|_| number != Some(0));
                found.or_else(|| self.source.pick(self.choices, ask))
            }
            (&Sieve::Member { collection, part, leader, is_unordered, .. }, Remedy::Redraw) => {
                let tries = if ask.id == leader { TRIES } else { 1 };
                let drawn = (0..tries).find_map(|_| {
                    if ask.id == leader {
                        self.state.planned[leader].member =
                            self.any_member(collection, is_unordered)?;
                    }
                    Some(self.pick_of(ask.id, self.state.planned[leader].member[part]) / ask.unit)
                        .filter(is_within)
                });
                drawn.or_else(|| self.nearest_sieved(ask, ask.lo))
            }
            _ => self.source.pick(self.choices, ask),
        }
    }

    fn any_member(&mut self, collection: Id, is_unordered: bool) -> Option<Key> {
        let members = &self.state.memory.bags[collection];
        let mut member = members.member(self.choices.range(0, members.size().checked_sub(1)?));
        if is_unordered && self.choices.one_in(2) {
            member.swap(0, 1);
        }
        Some(member)
    }

    pub fn prepare_sieved(&mut self, ask: Ask, count: usize, planned: &mut Vec<i64>) {
        let Some(values) = self.progression(ask.id).filter(|_| !self.plan.rules[ask.id].is_parent)
        else {
            self.source.prepare(self.choices, ask, count, planned);
            let rule = &self.plan.rules[ask.id];
            if rule.sieve == Sieve::Primes && rule.is_distinct {
                make_distinct_primes(ask, planned);
            }
            return;
        };
        if let Some(ask) = values.within(ask) {
            self.source.prepare(self.choices, ask, count, planned);
            planned.iter_mut().for_each(|pick| *pick = values.at(*pick));
        }
    }

    /// The next value from `pick` up that the sieve lets through, or else the next one down.
    pub fn nearest_sieved(&self, ask: Ask, pick: i64) -> Option<i64> {
        let id = ask.id;
        match self.plan.rules[id].sieve {
            Sieve::Congruent { .. } => {
                let values = self.progression(id)?;
                let above = values.within(Ask { lo: pick, ..ask }).map(|above| above.lo);
                Some(values.at(above.unwrap_or(values.within(ask)?.hi)))
            }
            Sieve::Primes => {
                let (above, below) = (pick.max(2)..=ask.hi, ask.lo.max(2)..pick);
                above.chain(below.rev()).find(|&number| is_prime(number as u64))
            }
            Sieve::Member { collection, width: 1, .. } if ask.unit == 1 => {
                let members =
                    self.state.memory.bags[collection].neighbours([self.meaning(ask, pick), 0, 0]);
                members
                    .map(|member| self.pick_of(id, member[0]))
                    .find(|pick| (ask.lo..=ask.hi).contains(pick))
            }
            _ => None,
        }
    }
}

/// Moves each value up to a prime of its own, keeping their order. Those that the range has no
/// more room for take the primes below the least.
fn make_distinct_primes(ask: Ask, planned: &mut [i64]) {
    let mut order: Vec<usize> = (0..planned.len()).collect();
    order.sort_unstable_by_key(|&index| planned[index]);
    let least = order.first().map_or(ask.lo, |&index| planned[index]);
    let is_prime = |number: &i64| is_prime(*number as u64);
    let mut below = (ask.lo.max(2)..least).rev().filter(is_prime);
    let (mut primes, mut above) = (Vec::new(), 2..=ask.hi);
    for &index in &order {
        if !above.is_empty() {
            above = planned[index].max(*above.start())..=ask.hi;
        }
        primes.extend(above.find(is_prime).or_else(|| below.next()));
    }
    primes.sort_unstable();
    order.into_iter().zip(primes).for_each(|(index, prime)| planned[index] = prime);
}
