//! Finds values that each build on the one before, and would use up their range too soon.

use super::rules::{Pace, Plan};
use crate::analysis::End;
use crate::model::{Expr, Id, Model, Op, Span};

impl Plan {
    pub fn find_paces(&mut self, model: &Model) {
        for first in (0..model.variables.len()).filter(|&id| model.variables[id].kind.is_ranged()) {
            let Some(span) = model.span_of(first) else { continue };
            for end in [End::Low, End::High] {
                for bound in self.rules[first].bounds(end.opposite()).to_vec() {
                    self.pace_from(model, first, span, end, &bound);
                }
            }
        }
    }

    /// Paces the cycle of bounds that `bound` on `first` closes, if it looks at the item before.
    fn pace_from(
        &mut self,
        model: &Model,
        first: Id,
        span: &Span,
        end: End,
        bound: &Expr,
    ) -> Option<()> {
        let variables = &model.variables;
        let is_in_run = |id: Id| {
            let is_sure = variables[id].list.is_some() || !variables[id].is_optional;
            is_sure && model.span_of(id).is_some_and(|own| own.position == span.position)
        };
        let step = |bound: &Expr, base: &dyn Fn(&Expr) -> Option<Id>| {
            let (id, offset) = split(bound, base).filter(|&(id, _)| is_in_run(id))?;
            let gap = if end == End::High { offset } else { Op::Sub.of(Expr::Const(0), offset) };
            model.is_steady(&gap, model.start(span)).then_some((id, gap))
        };
        let (last, entry) = step(bound, &|part| match part {
            Expr::Item(id, index) if span.lead(index) == Some(-1) && is_in_run(first) => Some(*id),
            _ => None,
        })?;
        let (mut cycle, mut gap) = (vec![last], entry.clone());
        while let Some(&latest) = cycle.last().filter(|&&latest| latest != first) {
            let is_between = |id: &Id| (first..latest).contains(id);
            let earlier = |part: &Expr| {
                if let Expr::Var(id) = part { Some(*id).filter(is_between) } else { None }
            };
            let steps = self.rules[latest]
                .bounds(end.opposite())
                .iter()
                .filter_map(|bound| step(bound, &earlier));
            let (id, own) = steps.max_by_key(|&(id, _)| id)?;
            cycle.push(id);
            gap = Op::Add.of(gap, own);
        }
        // Values that may also step back don't run out of room.
        if self.range_of(&gap).lo < 0 {
            return None;
        }
        let from = self.steady_bound(model, first, end.opposite(), span);
        let to = self.steady_bound(model, last, end, span);
        let distance = if end == End::High { Op::Sub.of(to, from) } else { Op::Sub.of(from, to) };
        let room = self.not_negative(Op::Add.of(distance, entry));
        self.imply(
            model,
            &Op::AtMost.of(Op::Mul.of(span.count.clone(), gap.clone()), room),
            span.position,
            true,
        );
        for &id in &cycle {
            let (bound, values) = (self.steady_bound(model, id, end, span), cycle.len() as i128);
            self.rules[id].pace =
                Some(Pace { position: span.position, end, bound, gap: gap.clone(), values });
        }
        Some(())
    }
}

/// The variable that `base` finds among the terms of a sum, and the sum of the other terms.
fn split(sum: &Expr, base: &dyn Fn(&Expr) -> Option<Id>) -> Option<(Id, Expr)> {
    let with = |term: &Expr, op: Op, other: &Expr| {
        split(term, base).map(|(id, rest)| (id, op.of(rest, other.clone())))
    };
    match sum {
        Expr::Binary(Op::Add, a, b) => with(a, Op::Add, b).or_else(|| with(b, Op::Add, a)),
        Expr::Binary(Op::Sub, a, b) => with(a, Op::Sub, b),
        _ => base(sum).map(|id| (id, Expr::Const(0))),
    }
}
