//! Brings conditions forward from the end of a list to the values that can already break them.
//!
//! Each early condition follows from the late one, which is still checked. So `d[i][j] = d[j][i]`,
//! `a[i] < a[i+1]` and `p[1] = 1` are met value by value, and not by drawing all of them again.

use super::rules::{MAX_IMPLIED, Plan};
use crate::analysis::End;
use crate::model::{Condition, Expr, Id, Kind, Model, Op, Span};

impl Plan {
    pub fn bring_forward(&mut self, model: &Model) {
        for (source, condition) in model.reviewed_conditions() {
            let expr = &condition.expr;
            match shifted(model, source, expr) {
                Some(shifted) => self.add_early(model, source, shifted, condition),
                None => self.add_early(model, source, expr.clone(), condition),
            }
            self.pivot(model, condition, Some(source));
        }
        for condition in model.closing_conditions() {
            self.pivot(model, condition, None);
        }
        for id in 0..model.variables.len() {
            model.variables[id]
                .closing
                .iter()
                .for_each(|condition| self.finish(model, id, condition));
        }
    }

    /// Makes `expr` a condition on the last of its variables to be read in the list or repeat of
    /// `source`, provided that all it uses is known by then.
    fn add_early(&mut self, model: &Model, source: Id, expr: Expr, late: &Condition) {
        let variables = &model.variables;
        let block = variables[source].block;
        let is_own = |&id: &Id| expr.mentions(id);
        let current = variables[source]
            .list
            .is_none()
            .then(|| model.blocks[block].variables.iter().copied().filter(is_own));
        let id =
            current.and_then(|ids| ids.max_by_key(|&id| variables[id].moment)).unwrap_or(source);
        // An element that its repeat hasn't come to is missing, but anything else would be stale.
        let is_known = |part: &Expr| {
            part.own_variables().into_iter().all(|other| {
                let is_by_row = matches!(part, Expr::Cell(..))
                    || matches!(part, Expr::Item(..)) && variables[other].list.is_none();
                variables[other].moment <= variables[id].moment
                    || (is_by_row && variables[other].block == block)
            })
        };
        let is_late = |part: &Expr| matches!(part, Expr::Test(..)) || !is_known(part);
        if variables[id].kind != Kind::Position && !expr.parts().into_iter().any(is_late) {
            self.require(model, id, Condition { expr, ..late.clone() });
        }
    }

    fn require(&mut self, model: &Model, id: Id, condition: Condition) {
        let (rule, bounds) = (&mut self.rules[id], condition.expr.as_bounds(id));
        let is_said = bounds.is_some() && model.variables[id].kind.is_ranged();
        bounds.into_iter().flatten().for_each(|(end, bound)| rule.add_bound(end, bound));
        if !is_said && rule.conditions.len() < MAX_IMPLIED {
            rule.conditions.push(condition);
        }
    }

    /// For each element that the condition names by index, such as `a[k]`, adds the early
    /// condition "this is not element k, or the condition holds for this value".
    fn pivot(&mut self, model: &Model, condition: &Condition, source: Option<Id>) {
        let expr = &condition.expr;
        for element in expr.parts() {
            let Some((id, indices)) = indices(model, element) else { continue };
            let is_relative = indices.iter().all(|(span, index)| span.lead(index).is_some());
            // Positions mean the same here as in a review only within its own list or repeat.
            let is_elsewhere = source.is_some_and(|source| {
                let [a, b] = [source, id].map(|id| &model.variables[id]);
                source != id && (a.block != b.block || a.list.is_some() || b.list.is_some())
            });
            if is_relative || is_elsewhere || indices.iter().any(|(_, index)| index.mentions(id)) {
                continue;
            }
            let own = expr.replaced(&|part| (part == element).then_some(Expr::Var(id)));
            if let (None, [(span, index)]) = (source, &indices[..]) {
                self.pin(model, id, span, index, &own);
            }
            let is_other =
                indices.iter().map(|(span, index)| Op::Unequal.of(span.index(), (*index).clone()));
            let is_other = is_other.reduce(|a, b| Op::Or.of(a, b)).unwrap_or(Expr::Const(0));
            self.add_early(model, id, Op::Or.of(is_other, own), condition);
        }
    }

    /// Notes a fixed element, and that in an ordered list the first and the last bound all others.
    fn pin(&mut self, model: &Model, id: Id, span: &Span, index: &Expr, condition: &Expr) {
        let is_steady = |expr: &Expr| model.is_steady(expr, model.start(span));
        let bounds = condition.as_bounds(id).unwrap_or_default();
        if !is_steady(index) || !bounds.iter().all(|(_, bound)| is_steady(bound)) {
            return;
        }
        let rule = &mut self.rules[id];
        if let [(_, low), (_, high)] = &bounds[..]
            && low == high
        {
            rule.pins.push([index.clone(), low.clone()]);
        }
        let Some(order) = model.variables[id].order else { return };
        let is_last = *index == span.count.clone().plus(-1);
        for (end, bound) in bounds {
            let is_ahead = (end == End::High) == order.rising;
            if (is_ahead && is_last) || (!is_ahead && *index == Expr::Const(0)) {
                rule.add_bound(end, bound);
            }
        }
    }

    /// Has a list's last element settle a condition on its sums, such as `sum(a) % 7 = 0`.
    fn finish(&mut self, model: &Model, id: Id, condition: &Condition) {
        let variable = &model.variables[id];
        let Some(span) = variable.list.as_ref().filter(|_| variable.kind.is_ranged()) else {
            return;
        };
        let total = |part: &Expr| {
            let &Expr::Var(tally) = part else { return None };
            let Kind::Tally { fold, term, .. } = &model.variables[tally].kind else { return None };
            // A limit steers every element already.
            let is_limited = self.limits.iter().any(|limit| limit.tally == tally)
                && condition.expr.as_bounds(tally).is_some();
            (variable.tallies.contains(&tally)
                && !is_limited
                && matches!(fold, Op::Add | Op::Xor)
                && !term.may_be_missing())
            .then(|| fold.of(part.clone(), term.clone()))
        };
        let parts = condition.expr.parts();
        let is_ready = |part: &&Expr| {
            let is_earlier = |&other: &Id| model.variables[other].moment < variable.moment;
            total(part).is_some() || part.own_variables().iter().all(is_earlier)
        };
        if parts.iter().all(is_ready) {
            let is_earlier = Op::Unequal.of(span.index().plus(1), span.count.clone());
            let expr = Op::Or.of(is_earlier, condition.expr.replaced(&total));
            self.require(model, id, Condition { expr, ..condition.clone() });
        }
    }
}

/// The variable of an element, and each of its indices with what it counts along.
fn indices<'a>(model: &'a Model, element: &'a Expr) -> Option<(Id, Vec<(&'a Span, &'a Expr)>)> {
    match element {
        Expr::Item(id, index) => Some((*id, vec![(model.span_of(*id)?, index)])),
        Expr::Cell(id, row, place) => {
            let variable = &model.variables[*id];
            Some((
                *id,
                vec![(model.blocks[variable.block].rows()?, row), (variable.list.as_ref()?, place)],
            ))
        }
        _ => None,
    }
}

/// The condition as seen from the element furthest ahead: `a[i] < a[i+1]` as `a[i-1] < a[i]`.
fn shifted(model: &Model, source: Id, expr: &Expr) -> Option<Expr> {
    let variable = &model.variables[source];
    let (rows, list) = (model.blocks[variable.block].rows(), variable.list.as_ref());
    let lead = |element: &Expr| {
        let (id, indices) = indices(model, element)?;
        let mut leads = [0, 0];
        for (span, index) in indices {
            let axis = [rows, list]
                .iter()
                .position(|own| own.is_some_and(|own| own.position == span.position))?;
            leads[axis] = span.lead(index)?;
        }
        Some(leads)
            .filter(|_| id == source || (list.is_none() && model.variables[id].list.is_none()))
    };
    let ahead = expr
        .parts()
        .into_iter()
        .filter_map(|part| Some((lead(part)?, *part.own_variables().first()?)));
    let (leads, furthest) = ahead.max().filter(|&(leads, _)| leads > [0, 0])?;
    let back = |span: Option<&Span>, axis: usize| span.map(|span| span.index().plus(-leads[axis]));
    // Across rows, only single values and the source's own cells can be looked up.
    let is_lost = |part: &&Expr| {
        part.own_variables().into_iter().any(|id| {
            let other = &model.variables[id];
            let is_gathered =
                other.kind != Kind::Position && other.list.is_none() && !other.is_kept;
            let is_listed = other.list.is_some() && id != source;
            leads[0] != 0
                && other.block == variable.block
                && (is_gathered
                    || is_listed
                    || matches!(part, Expr::Item(..)) && id == source && lead(part).is_none())
        })
    };
    if expr.parts().iter().any(is_lost) {
        return None;
    }
    let element = |id: Id, own: [i128; 2]| {
        let at =
            |span: Option<&Span>, axis: usize| Some(Box::new(back(span, axis)?.plus(own[axis])));
        let is_listed = id == source && list.is_some();
        match (own[0] == leads[0], is_listed) {
            (true, _) if !is_listed || own[1] == leads[1] => Some(Expr::Var(id)),
            (true, _) => Some(Expr::Item(id, at(list, 1)?)),
            (false, true) => Some(Expr::Cell(id, at(rows, 0)?, at(list, 1)?)),
            (false, false) => Some(Expr::Item(id, at(rows, 0)?)),
        }
    };
    let moved = expr.replaced(&|part| match *part {
        Expr::Var(id) if model.variables[id].kind == Kind::Position => {
            let axis = [rows, list]
                .iter()
                .position(|span| span.is_some_and(|span| span.position == id))?;
            Some(part.clone().plus(-leads[axis]))
        }
        Expr::Var(id) if model.variables[id].block == variable.block => element(id, [0, 0]),
        Expr::Item(id, _) | Expr::Cell(id, ..) => element(id, lead(part)?),
        _ => None,
    });
    // The place that this is now about must exist. Logic may decide without looking at it.
    let has_logic =
        expr.parts().iter().any(|part| matches!(part, Expr::Binary(Op::And | Op::Or, ..)));
    if has_logic || !expr.mentions(source) || variable.kind == Kind::Position {
        let origin = element(furthest, [0, 0])?;
        return Some(Op::Or.of(Op::Unequal.of(origin.clone(), origin), moved));
    }
    Some(moved)
}
