//! The part of a walk that settles one value: its range, the rules on it, and what to do instead.

use crate::model::{Expr, Id, Op, range};

use super::source::{Ask, Remedy, Source};
use super::walk::{DeadEnd, Outcome, Undo, Walker};
use crate::model::Kind;
use crate::plan::Role;
use crate::plan::interval::{Interval, narrow};
use crate::plan::limit::Limit;

/// The work of checking one guard, in about bytes of a case.
pub const GUARD_WORK: usize = 24;
const REDRAWS: usize = 8;
/// How far from a value that won't do the search goes, before it starts at the lower bound.
const NEIGHBOURS: i64 = 12;
/// How far one search may go. One that finds a free value for a distinct list resumes there.
const MAX_SEARCH: u64 = 4096;

impl<S: Source> Walker<'_, '_, S> {
    /// Picks and records a value. Returns it as picked, with the number of its decimals.
    #[inline]
    pub fn value(&mut self, id: Id) -> Outcome<(i64, u32)> {
        let (variable, rule) = (&self.model.variables[id], &self.plan.rules[id]);
        let stuck = DeadEnd::Rule(variable.at.line);
        let (lo, hi) = self.bounds(id).ok_or(stuck)?;
        let mut ask = Ask { id, lo, hi, unit: 1 };
        if !rule.is_free {
            self.restrict(&mut ask)?;
        }
        let mut shown = 0;
        if let Kind::Decimal { least, places } = variable.kind {
            let in_places = |shown: u32| in_units(ask, 10i64.pow(places - shown));
            shown = (least..places).find(|&shown| in_places(shown).is_some()).unwrap_or(places);
            if least < places {
                shown = self.source.places(self.choices, id, shown, places);
            }
            ask = in_places(shown).ok_or(stuck)?;
        }
        let planned = &mut self.state.planned[id];
        let ahead = planned
            .values
            .get(planned.next)
            .map(|value| if ask.unit == 1 { *value } else { value.div_euclid(ask.unit) });
        planned.next += 1;
        let mut picked = match ahead {
            Some(value) if (ask.lo..=ask.hi).contains(&value) => value,
            Some(value) if S::REMEDY == Remedy::Repair || variable.order.is_some() => {
                value.clamp(ask.lo, ask.hi)
            }
            _ => self.source.pick(self.choices, ask).ok_or(stuck)?,
        };
        if rule.is_free {
            self.state.memory.values[id] = self.meaning(ask, picked).into();
            return Ok((picked, shown));
        }
        if variable.list.is_none() && ask.unit == 1 {
            self.spread_symbols(ask, std::slice::from_mut(&mut picked));
        }
        let picked = match self.admits(id, self.meaning(ask, picked)) {
            Ok(()) => picked,
            Err(dead_end) => self.remedy(ask, picked).ok_or(dead_end)?,
        };
        self.commit(id)?;
        Ok((picked, shown))
    }

    #[inline]
    pub fn bounds(&self, id: Id) -> Option<(i64, i64)> {
        let rule = &self.plan.rules[id];
        match self.model.variables[id].kind.options() {
            Some(options) => Some((0, options.len() as i64 - 1)),
            None => range(&rule.lows, &rule.highs, &self.state.memory),
        }
    }

    #[inline]
    pub fn meaning(&self, ask: Ask, picked: i64) -> i64 {
        self.model.variables[ask.id]
            .kind
            .options()
            .map_or(picked * ask.unit, |options| options[picked as usize])
    }

    /// Narrows the range by the variable's order and by the sums that it is a part of.
    fn restrict(&self, ask: &mut Ask) -> Outcome {
        let (id, state) = (ask.id, &*self.state);
        let (variable, rule) = (&self.model.variables[id], &self.plan.rules[id]);
        let own = Interval { lo: ask.lo.into(), hi: ask.hi.into() };
        let (mut hard, mut soft_hi, mut line) = (own, own.hi, variable.at.line);
        let options = variable.kind.options();
        if let Some(order) = variable.order {
            let is_sure = rule.is_steady && (variable.list.is_some() || !variable.is_optional);
            let span = self.model.span_of(id).filter(|_| is_sure && order.strict);
            let kept_free = span.map_or(0, |span| i128::from(state.left[span.position]));
            let previous = state.memory.columns[id].latest().last().map(|&value| {
                options.map_or(value.into(), |options| {
                    options.partition_point(|&option| option < value) as i128
                })
            });
            let step = i128::from(order.strict);
            hard = match order.rising {
                true => Interval {
                    lo: previous.map_or(own.lo, |value| own.lo.max(value + step)),
                    hi: own.hi - kept_free,
                },
                false => Interval {
                    lo: own.lo + kept_free,
                    hi: previous.map_or(own.hi, |value| own.hi.min(value - step)),
                },
            };
        }
        let mut is_entangled = !rule.guards.is_empty() || !variable.conditions.is_empty();
        for limit in self.limits(id).filter(|_| options.is_none()) {
            if limit.term == Expr::Var(id) {
                let each = if rule.is_steady && limit.tiers.len() == 1 { own } else { limit.each };
                let (allowed, fair) = self.allowance(limit, each);
                hard = Interval { lo: hard.lo.max(allowed.lo), hi: hard.hi.min(allowed.hi) };
                (soft_hi, line) = (soft_hi.min(fair), limit.line);
            } else {
                is_entangled = true;
            }
        }
        if hard.lo > hard.hi {
            return Err(DeadEnd::Rule(line));
        }
        (ask.lo, ask.hi) = (hard.lo as i64, hard.hi as i64);
        if is_entangled && rule.role == Role::Size {
            (ask.lo, ask.hi) = self
                .narrowed(*ask, true)
                .or_else(|| self.narrowed(*ask, false).map(|(lo, _)| (lo, lo)))
                .ok_or(DeadEnd::Rule(self.blame(id)))?;
        }
        ask.hi = soft_hi.clamp(ask.lo.into(), ask.hi.into()) as i64;
        Ok(())
    }

    fn blame(&self, id: Id) -> usize {
        let variable = &self.model.variables[id];
        let lines = variable.conditions.iter().map(|condition| condition.line);
        lines.chain(self.limits(id).map(|limit| limit.line)).next().unwrap_or(variable.at.line)
    }

    pub fn limits(&self, id: Id) -> impl Iterator<Item = &Limit> {
        self.plan.rules[id].limits.iter().map(|&index| &self.plan.limits[index])
    }

    /// What the limit's next term may be, and the most that leaves the others their share.
    fn allowance(&self, limit: &Limit, each: Interval) -> (Interval, i128) {
        let room = limit.room(&self.state.memory, &self.state.left);
        let allowed = room.for_next(each);
        if limit.high.is_none() || limit.symbol.is_some() || each.lo < 0 || allowed.hi <= each.lo {
            return (allowed, allowed.hi);
        }
        // Across a file it is the whole of a case's sum that must fit its share.
        let high = limit.high.as_ref().and_then(Expr::constant).filter(|_| limit.is_load);
        let others = high.map_or(0, |high| high - self.source.share(high, 1, true));
        let spare = (allowed.hi - others - each.lo).max(0);
        (allowed, each.lo + self.source.share(spare, room.later.lo.saturating_add(1), false))
    }

    /// Whether some value from `lo` to `hi` may suit what follows. With `is_fair`, within its share.
    fn may_fit(&self, id: Id, lo: i64, hi: i64, is_fair: bool) -> bool {
        let (variable, rule) = (&self.model.variables[id], &self.plan.rules[id]);
        let so_far = |other: Id| match self.model.variables[other].moment < variable.moment {
            _ if other == id => Interval { lo: lo.into(), hi: hi.into() },
            true => Interval::point(self.state.memory.values[other]),
            false => self.plan.ranges[other],
        };
        let conditions = variable
            .conditions
            .iter()
            .map(|condition| &condition.expr)
            .filter(|_| lo < hi || rule.role == Role::Size);
        rule.guards.iter().chain(conditions).all(|guard| Interval::of(guard, &so_far).may_be_true())
            && self.limits(id).filter(|limit| limit.symbol.is_none()).all(|limit| {
                let (allowed, fair) = self.allowance(limit, limit.each);
                let allowed = Interval { hi: if is_fair { fair } else { allowed.hi }, ..allowed };
                let term = Interval::of(&limit.term, &so_far);
                allowed.lo <= allowed.hi && term.apply(Op::Equal, allowed).may_be_true()
            })
    }

    fn narrowed(&self, ask: Ask, is_fair: bool) -> Option<(i64, i64)> {
        narrow(ask.lo, ask.hi, |lo, hi| self.may_fit(ask.id, lo * ask.unit, hi * ask.unit, is_fair))
    }

    /// Sets the value, and checks every rule on it but its bounds.
    pub fn admits(&mut self, id: Id, value: i64) -> Outcome {
        let (variable, rule) = (&self.model.variables[id], &self.plan.rules[id]);
        self.state.memory.values[id] = value.into();
        self.check(&variable.conditions)?;
        for &index in &variable.uniques {
            let unique = &self.model.uniques[index];
            if (variable.list.is_none() || !unique.by_line)
                && self.state.seen[index].contains(&self.fingerprint(index))
            {
                return Err(DeadEnd::Rule(unique.line));
            }
        }
        if let Some((graph, wiring)) = variable.graph.as_ref().zip(self.wiring.as_mut()) {
            let child = wiring.node(self.state.memory.values[graph.ends[0]] as i64);
            if !wiring.allows([child, wiring.node(value)]) {
                return Err(DeadEnd::Rule(graph.line));
            }
        }
        let is_steered = !rule.guards.is_empty() || !rule.limits.is_empty();
        if is_steered
            && !(self.leaves_room_for_symbols(id, value) && self.may_fit(id, value, value, false))
        {
            return Err(DeadEnd::Rule(self.blame(id)));
        }
        Ok(())
    }

    /// Another value for one that isn't admitted. It has been set in memory.
    #[cold]
    fn remedy(&mut self, mut ask: Ask, picked: i64) -> Option<i64> {
        if S::REMEDY == Remedy::Reject {
            return None;
        }
        let (id, bottom) = (ask.id, ask.lo);
        let variable = &self.model.variables[id];
        if variable.kind.options().is_none() {
            self.state.wasted += 8;
            (ask.lo, ask.hi) = self.narrowed(ask, false)?;
        }
        let effort =
            1 + 2 * variable.conditions.len() + GUARD_WORK * self.plan.rules[id].guards.len();
        let will_do = |walker: &mut Self, picked: i64| {
            walker.state.wasted += effort;
            walker.admits(id, walker.meaning(ask, picked)).is_ok()
        };
        let near = picked.clamp(ask.lo, ask.hi);
        if S::REMEDY == Remedy::Redraw && variable.order.is_none() {
            for attempt in 0..REDRAWS {
                let is_usual = attempt < REDRAWS / 2;
                let again = if is_usual {
                    self.source.pick(self.choices, ask)?
                } else {
                    self.choices.pick(ask.lo, ask.hi)
                };
                if will_do(self, again) {
                    return Some(again);
                }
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
            && self.plan.rules[id].is_steady;
        let start = bottom
            .saturating_add_unsigned(if is_resumed { self.state.cursors[id] } else { 0 })
            .clamp(ask.lo, ask.hi);
        for (tried, other) in (start..=ask.hi).enumerate() {
            if !self.has_patience() || (!is_resumed && tried as u64 > MAX_SEARCH) {
                break;
            } else if will_do(self, other) {
                self.state.cursors[id] = other.abs_diff(bottom);
                return Some(other);
            }
        }
        None
    }

    /// Records the value that is set in memory.
    pub fn commit(&mut self, id: Id) -> Outcome {
        let (variable, memory) = (&self.model.variables[id], &mut self.state.memory);
        if variable.is_kept {
            memory.columns[id].values.push(memory.values[id] as i64);
        }
        if !variable.tallies.iter().all(|&tally| self.model.feed(tally, memory)) {
            return Err(DeadEnd::Rule(variable.at.line));
        }
        self.enter_keys(id, variable.list.is_none())
    }

    #[inline]
    pub fn enter_keys(&mut self, id: Id, by_line: bool) -> Outcome {
        for &index in &self.model.variables[id].uniques {
            let unique = &self.model.uniques[index];
            if unique.by_line == by_line {
                let key = self.fingerprint(index);
                if !self.state.seen[index].insert(key) {
                    return Err(DeadEnd::Rule(unique.line));
                }
                self.state.undo.push(Undo::Key(index, key));
            }
        }
        Ok(())
    }

    /// Equal keys have equal fingerprints, so a collision can only cost a retry.
    fn fingerprint(&self, unique: usize) -> u64 {
        let mix = |hash: u64, value: i64| {
            let hash = (hash ^ value as u64).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (hash ^ hash >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(29)
        };
        let (unique, memory) = (&self.model.uniques[unique], &self.state.memory);
        unique.key.iter().fold(0, |hash, &id| {
            match unique.by_line && self.model.variables[id].list.is_some() {
                true => mix(memory.columns[id].latest().iter().copied().fold(hash, mix), 0),
                false => mix(hash, memory.values[id] as i64),
            }
        })
    }
}

/// The multiples of `unit` within the range, if there are any.
fn in_units(ask: Ask, unit: i64) -> Option<Ask> {
    let lo = ask.lo.div_euclid(unit) + i64::from(ask.lo.rem_euclid(unit) > 0);
    let hi = ask.hi.div_euclid(unit);
    (lo <= hi).then_some(Ask { lo, hi, unit, ..ask })
}
