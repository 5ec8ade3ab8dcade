//! The part of a walk that settles one value and records it.

use super::walker::{DeadEnd, Outcome, Undo, Walker};
use crate::generate::source::{Ask, Remedy, ValueSource};
use crate::model::{Expr, Id, Kind, Sequence, range};
use crate::plan::Sieve;

impl<S: ValueSource> Walker<'_, '_, S> {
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
            if rule.is_arranged && S::REMEDY == Remedy::Redraw {
                shown = places;
            } else if least < places {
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
        let is_steered = !rule.is_free && self.steer(&mut ask);
        let mut picked = match ahead.filter(|_| !is_steered) {
            Some(value) if (ask.lo..=ask.hi).contains(&value) => value,
            Some(value) if S::REMEDY == Remedy::Repair || variable.order.is_some() => {
                value.clamp(ask.lo, ask.hi)
            }
            _ => self.draw(ask).ok_or(stuck)?,
        };
        if rule.is_free {
            self.state.memory.values[id] = self.meaning(ask, picked).into();
            return Ok((picked, shown));
        }
        if S::REMEDY != Remedy::Reject && rule.sieve != Sieve::All {
            picked = self.nearest_sieved(ask, picked).unwrap_or(picked);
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
        self.picks_between(id, &rule.lows, &rule.highs)
    }

    /// The picks whose values lie within the bounds.
    #[inline]
    pub fn picks_between(&self, id: Id, lows: &[Expr], highs: &[Expr]) -> Option<(i64, i64)> {
        let (lo, hi) = range(lows, highs, &self.state.memory)?;
        let Some(options) = self.model.variables[id].kind.options() else { return Some((lo, hi)) };
        let first = options.partition_point(|&option| option < lo) as i64;
        let last = options.partition_point(|&option| option <= hi) as i64 - 1;
        (first <= last).then_some((first, last))
    }

    /// The pick that means the value, or else the nearest one above.
    pub fn pick_of(&self, id: Id, value: i64) -> i64 {
        let place = |options: &[i64]| {
            options.partition_point(|&option| option < value).min(options.len() - 1)
        };
        self.model.variables[id].kind.options().map_or(value, |options| place(options) as i64)
    }

    pub fn picks_of(&self, id: Id, sequence: &Sequence) -> Vec<i64> {
        sequence.values(&self.state.memory).iter().map(|&value| self.pick_of(id, value)).collect()
    }

    #[inline]
    pub fn meaning(&self, ask: Ask, picked: i64) -> i64 {
        self.model.variables[ask.id]
            .kind
            .options()
            .map_or(picked * ask.unit, |options| options[picked as usize])
    }

    /// Sets the value, and checks every rule on it but its bounds.
    pub fn admits(&mut self, id: Id, value: i64) -> Outcome {
        let (variable, rule) = (&self.model.variables[id], &self.plan.rules[id]);
        self.state.memory.values[id] = value.into();
        self.check(&rule.conditions)?;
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
