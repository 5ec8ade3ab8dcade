//! The part of a walk that writes lists and strings, and has their values planned as a whole.

use crate::model::Id;
use crate::model::{Block, Kind, Span};

use super::source::{Ask, Remedy, Source};
use super::walk::{DeadEnd, MAX_CASE_BYTES, Outcome, Walker, write};
use crate::plan::Role;

impl<'a, S: Source> Walker<'a, '_, S> {
    pub fn list(&mut self, id: Id, span: &'a Span) -> Outcome {
        let (variable, rule) = (&self.model.variables[id], &self.plan.rules[id]);
        let count = self.count(span)?;
        let column = &mut self.state.memory.columns[id];
        column.start = column.values.len();
        let asked = self.choices.asked();
        if !self.is_distinct_across_rows(id) {
            self.prepare(id, count);
        }
        let is_taken_ahead = self.choices.asked() > asked;
        let mut planned = std::mem::take(&mut self.state.planned[id].values);
        let is_planned = count > 0 && planned.len() == count && variable.kind.places() == 0;
        if is_planned && rule.is_steady && !rule.limits.is_empty() {
            self.move_to(span, 0, count);
            let (lo, hi) = self.bounds(id).ok_or(DeadEnd::Rule(variable.at.line))?;
            self.spread_symbols(Ask { id, lo, hi, unit: 1 }, &mut planned);
        }
        self.state.planned[id].values = planned;
        if is_planned && rule.is_steady && (rule.is_free || rule.is_only_counted) {
            self.count_symbols(id, span);
            for &value in &self.state.planned[id].values {
                write(&mut self.state.text, self.model, &variable.kind, value, 0);
            }
        } else {
            let wiring = variable
                .graph
                .as_ref()
                .map(|graph| self.open_graph(graph, count, true))
                .transpose()?;
            let outer = std::mem::replace(&mut self.wiring, wiring);
            let outcome = self.elements(id, span, count, is_taken_ahead.then_some(asked));
            let wiring = std::mem::replace(&mut self.wiring, outer);
            outcome?;
            if let Some((graph, wiring)) = variable.graph.as_ref().zip(wiring) {
                self.close_graph(graph, wiring)?;
            }
        }
        if self.state.text.len() > MAX_CASE_BYTES {
            return Err(DeadEnd::Size(variable.at.line));
        } else if count > 0 && matches!(variable.kind, Kind::Letters(_)) {
            self.state.text.push(b' ');
        }
        self.enter_keys(id, true)?;
        self.check(&variable.closing)
    }

    /// `taken_at` is where on the tape the elements begin, if they were all taken ahead.
    fn elements(
        &mut self,
        id: Id,
        span: &'a Span,
        count: usize,
        taken_at: Option<usize>,
    ) -> Outcome {
        let variable = &self.model.variables[id];
        if let Some(wiring) = &self.wiring {
            let planned = &mut self.state.planned[id];
            planned.values.clear();
            planned.values.extend(wiring.planned.iter().map(|edge| wiring.label(edge[1])));
        }
        for index in 0..count {
            let asked = self.choices.asked();
            self.move_to(span, index, count);
            let (picked, places) = self.value(id)?;
            write(&mut self.state.text, self.model, &variable.kind, picked, places);
            if let Some(wiring) = &mut self.wiring {
                wiring.add([index as u64 + 1, wiring.node(picked)]);
            }
            if let Some(mut item) = self.item(span, index, asked) {
                item.span = taken_at.map_or(item.span, |start| start + index..start + index + 1);
                self.choices.note_item(item);
            }
        }
        Ok(())
    }

    fn is_distinct_across_rows(&self, id: Id) -> bool {
        let variable = &self.model.variables[id];
        let spans_rows = |&index: &usize| self.model.uniques[index].scope != variable.block;
        self.plan.rules[id].is_distinct
            && variable.list.is_some()
            && variable.uniques.iter().any(spans_rows)
            && !matches!(variable.kind, Kind::Letters(_))
    }

    /// Plans the values that a variable takes in the `passes` of its repeat.
    pub fn prepare_repeated(&mut self, id: Id, block: &Block, passes: usize) {
        let is_end = block.graph.as_ref().is_some_and(|graph| graph.ends.contains(&id));
        match &self.model.variables[id].list {
            None if !is_end && !block.is_cases => self.prepare(id, passes),
            Some(row) if self.is_distinct_across_rows(id) => {
                let cells =
                    row.count.eval(&self.state.memory).unwrap_or(0).saturating_mul(passes as i128);
                let start = block
                    .span
                    .as_ref()
                    .map_or(0, |span| self.model.variables[span.position].moment);
                let rule = &self.plan.rules[id];
                let is_steady = rule
                    .lows
                    .iter()
                    .chain(&rule.highs)
                    .all(|bound| self.model.is_known_before(bound, start));
                self.prepare(
                    id,
                    if is_steady && cells < (MAX_CASE_BYTES / 2) as i128 {
                        cells.max(0) as usize
                    } else {
                        0
                    },
                );
            }
            _ => {}
        }
    }

    /// Chance seldom finds the last free cells of a small board, so keys that must fill much of
    /// their range are dealt from a shuffled pack of all of them.
    pub fn deal_crowded_keys(&mut self, block: &Block, passes: usize) {
        let (model, rules) = (self.model, &self.plan.rules);
        let uniques = block.variables.iter().flat_map(|&id| &model.variables[id].uniques);
        for key in uniques.map(|&index| &model.uniques[index].key).filter(|key| key.len() > 1) {
            let is_simple = |id: Id| {
                rules[id].is_steady
                    && model.variables[id].list.is_none()
                    && model.variables[id].order.is_none()
            };
            let range = |&id: &Id| self.bounds(id).filter(|_| is_simple(id));
            let width = |(lo, hi): (i64, i64)| hi.abs_diff(lo).saturating_add(1);
            let keys = key.iter().try_fold(1u64, |keys, id| keys.checked_mul(width(range(id)?)));
            let Some(keys) = keys.filter(|&keys| keys <= 2 * passes as u64) else { continue };
            let ranges: Vec<_> = key.iter().filter_map(range).collect();
            let mut pack: Vec<u64> = (0..keys).collect();
            self.choices.shuffle(&mut pack);
            for (&id, range) in key.iter().zip(ranges) {
                let deal = |card: &mut u64| {
                    range.0 + (std::mem::replace(card, *card / width(range)) % width(range)) as i64
                };
                self.state.planned[id].values = pack.iter_mut().map(deal).collect();
            }
        }
    }

    /// On a tape a permutation is the ranks of any values, so deleting some keeps the rest in order.
    fn ranks(&mut self, ask: Ask, count: usize) -> Option<Vec<i64>> {
        let ask = Ask { hi: (self.plan.ranges[ask.id].hi as i64).max(ask.hi), ..ask };
        let keyed = (0..count).map(|index| Some((self.source.key(self.choices, ask)?, index)));
        let mut keyed: Vec<(i64, usize)> = keyed.collect::<Option<_>>()?;
        keyed.sort_unstable();
        let mut ranks = vec![0; count];
        for (rank, (_, index)) in keyed.into_iter().enumerate() {
            ranks[index] = ask.lo.saturating_add(rank as i64);
        }
        Some(ranks)
    }

    fn prepare(&mut self, id: Id, count: usize) {
        let rule = &self.plan.rules[id];
        self.state.cursors[id] = 0;
        let mut values = std::mem::take(&mut self.state.planned[id].values);
        values.clear();
        self.state.prepared += count;
        if S::REMEDY != Remedy::Reject && count > 0 && rule.role != Role::Size {
            let range = if rule.is_steady {
                self.bounds(id)
            } else {
                // A parent's range grows with its position.
                let least = self.plan.ranges[id].lo as i64;
                rule.is_parent.then_some((least, least))
            };
            if let Some((lo, hi)) = range {
                let ask = Ask { id, lo, hi, unit: 1 };
                if S::REMEDY == Remedy::Redraw {
                    self.source.prepare(self.choices, ask, count, &mut values);
                } else if self.model.variables[id].is_permutation {
                    values = self.ranks(ask, count).unwrap_or_default();
                }
            }
        }
        let planned = &mut self.state.planned[id];
        (planned.values, planned.next) = (values, 0);
    }
}
