//! The part of a walk that has all the values of a list or a repeat planned before it writes them.

use super::walker::{MAX_CASE_BYTES, Walker};
use crate::generate::source::{Ask, Remedy, ValueSource};
use crate::model::{Block, Expr, Id, Kind, Sequence, Span, Test};
use crate::plan::Role;

impl<S: ValueSource> Walker<'_, '_, S> {
    pub fn plan_list(&mut self, id: Id, span: &Span, count: usize) {
        if let Some(rows) = self.model.blocks[self.model.variables[id].block].span.as_ref()
            && let planned = &mut self.state.planned[id]
            && !planned.grid.is_empty()
        {
            let row = (self.state.memory.values[rows.position] - i128::from(rows.first)) as usize;
            planned.values =
                planned.grid.chunks(count.max(1)).nth(row).unwrap_or_default().to_vec();
            planned.next = 0;
        } else if !self.is_distinct_across_rows(id) {
            self.prepare(id, count);
            let is_planned = S::REMEDY == Remedy::Redraw && count > 0;
            let Some(ask) = self.planning_range(id).filter(|_| is_planned) else { return };
            let mut picks = std::mem::take(&mut self.state.planned[id].values);
            self.move_to(span, 0, count);
            if picks.len() == count && self.model.variables[id].kind.places() == 0 {
                self.spread_symbols(ask, &mut picks);
            }
            self.arrange_values(&self.model.variables[id].closing, ask, count, &mut picks);
            self.state.planned[id].values = picks;
        }
    }

    /// What a variable's values may be throughout its list or repeat, if they can be planned.
    pub fn planning_range(&self, id: Id) -> Option<Ask> {
        let [lows, highs] = self.plan.rules[id].planning.as_ref()?;
        let (lo, hi) = self.picks_between(id, lows, highs)?;
        Some(Ask { id, lo, hi, unit: 1 })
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
        self.state.planned[id].grid.clear();
        match &self.model.variables[id].list {
            None if !block.has_edge_end(id) && !block.is_cases => self.prepare(id, passes),
            Some(row) if self.is_distinct_across_rows(id) => {
                let cells =
                    row.count.eval(&self.state.memory).unwrap_or(0).saturating_mul(passes as i128);
                let start = block.span.as_ref().map_or(0, |span| self.model.start(span));
                let mut bounds = self.plan.rules[id].planning.iter().flatten().flatten();
                let is_steady = bounds.all(|bound| self.model.is_known_before(bound, start));
                let is_planned = is_steady && cells < (MAX_CASE_BYTES / 2) as i128;
                self.prepare(id, if is_planned { cells.max(0) as usize } else { 0 });
            }
            _ => {}
        }
    }

    /// Where distinct tuples must fill much of their range, as cells of a small board do, random
    /// draws seldom find the last free ones. So all possible tuples are shuffled and taken in turn.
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

    /// The sorted values of a list that must be a permutation of known values.
    fn known_values(&self, ask: Ask, count: usize) -> Option<Vec<i64>> {
        let (variable, memory) = (&self.model.variables[ask.id], &self.state.memory);
        let repeated = |times: usize| {
            (0..count).map(|rank| ask.lo.saturating_add((rank / times) as i64)).collect()
        };
        let own = Sequence::List(ask.id);
        let of_test = |expr: &Expr| match expr {
            Expr::Test(Test::Occurrences, all, numbers)
                if all[0] == own && numbers[1] == numbers[2] =>
            {
                usize::try_from(numbers[1].eval(memory).ok()?)
                    .ok()
                    .filter(|&times| times > 0)
                    .map(repeated)
            }
            Expr::Test(Test::Rearrangement, both, _) if both.contains(&own) => {
                let mut pack = self.picks_of(ask.id, both.iter().find(|&other| *other != own)?);
                pack.sort_unstable();
                Some(pack).filter(|pack| pack.len() == count)
            }
            _ => None,
        };
        match variable.is_permutation {
            true => Some(repeated(1)),
            false => variable.closing.iter().find_map(|condition| of_test(&condition.expr)),
        }
    }

    /// A tape holds a permutation as arbitrary keys, whose ranks give its values. So it stays a
    /// permutation, in the same order, when the shrinker deletes some of them.
    fn ranked(&mut self, ask: Ask, count: usize) -> Option<Vec<i64>> {
        let pack = self.known_values(ask, count)?;
        let is_ranged = self.model.variables[ask.id].kind.is_ranged();
        let hi = if is_ranged { (self.plan.ranges[ask.id].hi as i64).max(ask.hi) } else { ask.hi };
        let keyed = (0..count)
            .map(|index| Some((self.source.key(self.choices, Ask { hi, ..ask })?, index)));
        let mut keyed: Vec<(i64, usize)> = keyed.collect::<Option<_>>()?;
        keyed.sort_unstable();
        let mut picks = vec![0; count];
        for ((_, index), pick) in keyed.into_iter().zip(pack) {
            picks[index] = pick;
        }
        Some(picks)
    }

    pub fn prepare(&mut self, id: Id, count: usize) {
        let rule = &self.plan.rules[id];
        self.state.cursors[id] = 0;
        let mut values = std::mem::take(&mut self.state.planned[id].values);
        values.clear();
        self.state.prepared += count;
        // A parent's range grows with its position.
        let least = self.plan.ranges[id].lo as i64;
        let of_parent = rule.is_parent.then_some(Ask { id, lo: least, hi: least, unit: 1 });
        let is_wanted = S::REMEDY != Remedy::Reject && count > 0 && rule.role != Role::Size;
        match self.planning_range(id).or(of_parent).filter(|_| is_wanted) {
            Some(ask) if S::REMEDY == Remedy::Redraw => {
                self.prepare_sieved(ask, count, &mut values)
            }
            Some(ask) => values = self.ranked(ask, count).unwrap_or_default(),
            None => {}
        }
        let planned = &mut self.state.planned[id];
        (planned.values, planned.next) = (values, 0);
    }
}
