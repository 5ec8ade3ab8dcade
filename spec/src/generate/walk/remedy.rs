//! The part of a walk that finds another value for one that breaks a rule.

use super::walker::Walker;
use crate::generate::source::{Ask, Remedy, ValueSource};
use crate::plan::Sieve;

/// The work of checking one guard, in about bytes of a case.
pub const GUARD_WORK: usize = 24;
/// How often a value is drawn again: half of the times in the profile's manner, then uniformly.
const REDRAWS: usize = 8;
/// How far from a value that won't do the search goes first: past the gaps of small moduli.
const NEIGHBOURS: i64 = 12;
/// How far one search may go, for it to fit the work that a small case may waste.
const MAX_SEARCH: u64 = 4096;

impl<S: ValueSource> Walker<'_, '_, S> {
    /// Another value for one that isn't admitted. It has been set in memory.
    #[cold]
    pub fn remedy(&mut self, mut ask: Ask, picked: i64) -> Option<i64> {
        if S::REMEDY == Remedy::Reject {
            return None;
        }
        let (id, bottom) = (ask.id, ask.lo);
        let variable = &self.model.variables[id];
        if variable.kind.options().is_none() {
            self.state.wasted += 8;
            (ask.lo, ask.hi) = self.narrowed(ask, false)?;
        }
        let effort = 1
            + 2 * self.plan.rules[id].conditions.len()
            + GUARD_WORK * self.plan.rules[id].guards.len();
        let will_do = |walker: &mut Self, picked: i64| {
            walker.state.wasted += effort;
            walker.admits(id, walker.meaning(ask, picked)).is_ok()
        };
        let near = picked.clamp(ask.lo, ask.hi);
        let is_member = matches!(self.plan.rules[id].sieve, Sieve::Member { .. });
        if S::REMEDY == Remedy::Redraw && variable.order.is_none() {
            for attempt in 0..REDRAWS {
                let is_usual = attempt < REDRAWS / 2 || is_member;
                let again = if is_usual {
                    self.draw(ask)?
                } else {
                    let any = self.choices.pick(ask.lo, ask.hi);
                    self.nearest_sieved(ask, any).unwrap_or(any)
                };
                if will_do(self, again) {
                    return Some(again);
                }
            }
            if is_member {
                return None;
            }
        }
        let neighbours = (0..=NEIGHBOURS)
            .flat_map(|distance| [near.saturating_add(distance), near.saturating_sub(distance)]);
        if let Some(found) = neighbours
            .skip(1)
            .filter(|other| (ask.lo..=ask.hi).contains(other))
            .find(|&other| will_do(self, other))
        {
            return Some(found);
        }
        let is_resumed = (self.plan.rules[id].is_distinct || variable.graph.is_some())
            && self.plan.rules[id].planning.is_some();
        let start = match S::REMEDY {
            // The search for a free value of a distinct list goes on where the last one ended.
            _ if is_resumed => {
                bottom.saturating_add_unsigned(self.state.cursors[id]).clamp(ask.lo, ask.hi)
            }
            // From the bottom it would find the same value every time.
            Remedy::Redraw if variable.order.is_none() => self.choices.pick(ask.lo, ask.hi),
            _ => ask.lo,
        };
        let below = if is_resumed { start } else { ask.lo }..start;
        for (tried, other) in (start..=ask.hi).chain(below).enumerate() {
            if !self.has_patience() || (!is_resumed && tried as u64 > MAX_SEARCH) {
                break;
            } else if will_do(self, other) {
                self.state.cursors[id] = other.abs_diff(bottom);
                return Some(other);
            }
        }
        None
    }
}
