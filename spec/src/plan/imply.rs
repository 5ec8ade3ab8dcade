//! Passes what a later value needs back to the earlier values that it depends on.

use super::rules::{MAX_IMPLIED, Plan, Rule};
use crate::model::{Expr, Id, Model, Op, Span};

/// A longer condition costs more to check at each value than the retries that it saves.
const MAX_IMPLIED_PARTS: usize = 60;

impl Plan {
    /// Each lower bound of a variable must be at most each upper one, and its conditions must hold.
    pub fn imply_from_variable(&mut self, model: &Model, id: Id) {
        let Rule { lows, highs, .. } = self.rules[id].clone();
        for (low, high) in lows.iter().flat_map(|low| highs.iter().map(move |high| (low, high))) {
            self.imply(model, &Op::AtMost.of(low.clone(), high.clone()), id, true);
        }
        for condition in &model.variables[id].conditions {
            self.imply(model, &condition.expr, id, false);
        }
    }

    /// Turns a condition that must hold when `origin` is read into a bound or a guard on the
    /// earlier variables that it uses.
    pub fn imply(&mut self, model: &Model, condition: &Expr, origin: Id, may_bound: bool) {
        let is_trivial = !self.range_of(condition).may_be_false();
        if is_trivial || !model.is_certain(condition) || condition.parts().len() > MAX_IMPLIED_PARTS
        {
            return;
        }
        let mut ids = condition.variables();
        ids.sort_by_key(|&id| std::cmp::Reverse((model.variables[id].moment, id)));
        ids.dedup();
        for (index, &id) in ids.iter().enumerate() {
            let variable = &model.variables[id];
            if id == origin
                || !variable.kind.is_ranged()
                || variable.list.is_some()
                || !self.is_sure_to_follow(model, id, origin)
            {
                continue;
            }
            let rule = &mut self.rules[id];
            match condition.as_bounds(id).filter(|_| may_bound && index == 0) {
                Some(bounds) => {
                    return bounds.into_iter().for_each(|(end, bound)| rule.add_bound(end, bound));
                }
                None if rule.guards.len() < MAX_IMPLIED && !rule.guards.contains(condition) => {
                    rule.guards.push(condition.clone());
                    rule.is_coupled |= ids[..index].iter().any(|&later| model.is_size(later));
                }
                None => {}
            }
        }
    }

    /// Whether every value of `earlier` is followed by a value of `later`, or by the start of the
    /// list or repeat whose position `later` is.
    pub fn is_sure_to_follow(&self, model: &Model, earlier: Id, later: Id) -> bool {
        let (first, second) = (&model.variables[earlier], &model.variables[later]);
        let is_filled = |span: &Option<Span>| {
            span.as_ref()
                .is_none_or(|span| span.position == later || self.range_of(&span.count).lo > 0)
        };
        let mut block = second.block;
        while block > first.block && is_filled(&model.blocks[block].span) {
            block = model.blocks[block].parent;
        }
        block == first.block
            && is_filled(&second.list)
            && (!second.is_optional || second.at.line == first.at.line)
    }
}
