//! The part of a walk that places symbols whose count is limited, such as a grid's one `S`.

use super::walker::Walker;
use crate::generate::source::{Ask, Remedy, ValueSource};
use crate::model::{Id, Span};

/// How many values that aren't counted may fill the other places: enough for variety.
const MAX_FILLERS: usize = 8;

/// How often a symbol must and may still come, and in how many places.
struct Quota {
    picked: i64,
    need: i64,
    allowed: i64,
    places: i64,
}

impl<S: ValueSource> Walker<'_, '_, S> {
    /// Whether, after `value`, each counted symbol can still occur as often as it must.
    pub fn leaves_room_for_symbols(&self, id: Id, value: i64) -> bool {
        let mut owed: Vec<(i64, usize, i128)> = Vec::new();
        self.limits(id).all(|limit| {
            let Some(symbol) = limit.symbol else { return true };
            let room = limit.room(&self.state.memory, &self.state.left);
            let own = i128::from(symbol == value);
            let need = room.need.saturating_sub(own).max(0);
            // Other symbols that are counted over the same stretch compete for its places.
            let rivals =
                owed.iter().filter(|other| other.0 != symbol && other.1 == limit.loops.len());
            let all = rivals.fold(need, |all, other| all.saturating_add(other.2));
            if need > 0
                && !owed.iter().any(|other| (other.0, other.1) == (symbol, limit.loops.len()))
            {
                owed.push((symbol, limit.loops.len(), need));
            }
            own <= room.allowed && all <= room.later.hi
        })
    }

    /// Changes the next random picks so that every place has the same chance of a counted symbol.
    pub fn spread_symbols(&mut self, ask: Ask, picks: &mut [i64]) {
        if S::REMEDY != Remedy::Redraw || self.limits(ask.id).all(|limit| limit.symbol.is_none()) {
            return;
        }
        let options = self.model.variables[ask.id].kind.options();
        let small = |count: i128| count.clamp(0, u32::MAX.into()) as i64;
        let quotas = self.limits(ask.id).filter_map(|limit| {
            let symbol = limit.symbol?;
            let picked = options.map_or(Some(symbol), |options| {
                options.binary_search(&symbol).ok().map(|index| index as i64)
            });
            let picked = picked.filter(|picked| (ask.lo..=ask.hi).contains(picked))?;
            let room = limit.room(&self.state.memory, &self.state.left);
            Some(Quota {
                picked,
                need: small(room.need),
                allowed: small(room.allowed),
                places: small(room.later.lo) + 1,
            })
        });
        let mut quotas: Vec<Quota> = quotas.collect();
        let is_capped = |picked| {
            quotas.iter().any(|quota| quota.picked == picked && quota.allowed < quota.places)
        };
        let fillers: Vec<i64> =
            (ask.lo..=ask.hi).filter(|&other| !is_capped(other)).take(MAX_FILLERS).collect();
        for pick in picks {
            // One random number decides for all quotas: each has its own part of the range.
            let lot = self.choices.pick(0, u32::MAX.into()) as u64;
            let (mut owed, mut is_unwanted) = (0, false);
            for quota in &quotas {
                let place = ((lot * quota.places.max(1) as u64) >> 32) as i64;
                owed += quota.need;
                if quota.need > 0 && place < owed {
                    (*pick, is_unwanted) = (quota.picked, false);
                    break;
                }
                is_unwanted |=
                    *pick == quota.picked && place - owed >= 2 * (quota.allowed - quota.need);
            }
            if is_unwanted && !fillers.is_empty() {
                *pick = fillers[self.source.filler(self.choices, fillers.len())];
            }
            for quota in &mut quotas {
                let own = i64::from(*pick == quota.picked);
                (quota.need, quota.allowed) = ((quota.need - own).max(0), quota.allowed - own);
                quota.places -= 1;
            }
        }
    }

    /// Records a whole planned list whose only rules are counts, which its end checks.
    pub fn count_symbols(&mut self, id: Id, span: &Span) {
        let (variable, state) = (&self.model.variables[id], &mut *self.state);
        let Some(options) = variable.kind.options() else { return };
        let values = state.planned[id].values.iter().map(|&picked| options[picked as usize]);
        for limit in self.plan.limits.iter().filter(|limit| limit.source == id) {
            state.memory.values[limit.tally] +=
                values.clone().filter(|&value| Some(value) == limit.symbol).count() as i128;
        }
        if variable.is_kept {
            state.memory.columns[id].values.extend(values);
        }
        state.left[span.position] = 0;
    }
}
