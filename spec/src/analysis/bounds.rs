//! Turns conditions into bounds on one of their variables.

use crate::model::{Expr, Id, Op};

/// Which end of a variable's range an expression limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Low,
    High,
}

impl Expr {
    /// The bounds on `id` that say the same as this condition, if there are any.
    pub fn as_bounds(&self, id: Id) -> Option<Vec<(End, Expr)>> {
        let Expr::Binary(op, a, b) = self else { return None };
        match op {
            Op::AtMost | Op::Equal => {}
            Op::And => return Some([a.as_bounds(id)?, b.as_bounds(id)?].concat()),
            Op::Or if !a.mentions(id) => {
                let at_times = |(end, bound)| (end, Op::Unless.of((**a).clone(), bound));
                return Some(b.as_bounds(id)?.into_iter().map(at_times).collect());
            }
            _ => return None,
        }
        let (side, limit, end) = match (a.mentions(id), b.mentions(id)) {
            (true, false) => (a, b, End::High),
            (false, true) => (b, a, End::Low),
            _ => return None,
        };
        let mut bounds = side.solve(id, end, (**limit).clone())?;
        if *op == Op::Equal {
            bounds.extend(side.solve(id, end.opposite(), (**limit).clone())?);
        }
        Some(bounds)
    }

    /// The bounds on `id` of each side of an `or`, as in `a = -1 or 1 <= a <= n`.
    pub fn branches(&self, id: Id) -> Option<Vec<Vec<(End, Expr)>>> {
        match self {
            Expr::Binary(Op::Or, a, b) => Some([a.branches(id)?, b.branches(id)?].concat()),
            _ => Some(vec![self.as_bounds(id).filter(|_| !self.may_be_missing())?]),
        }
    }

    /// Bounds on `id`, given that `limit` is this expression's bound at `end`.
    fn solve(&self, id: Id, end: End, limit: Expr) -> Option<Vec<(End, Expr)>> {
        match self {
            Expr::Var(_) => Some(vec![(end, limit)]),
            Expr::Abs(inner)
                if end == End::High
                    && matches!(**inner, Expr::Var(_) | Expr::Binary(Op::Sub, ..)) =>
            {
                let mut bounds =
                    inner.solve(id, End::Low, Op::Sub.of(Expr::Const(0), limit.clone()))?;
                bounds.extend(inner.solve(id, End::High, limit)?);
                Some(bounds).filter(|bounds| bounds.len() == 2)
            }
            Expr::Binary(op, a, b) => match (op, a.mentions(id), b.mentions(id)) {
                (Op::Add, true, false) => a.solve(id, end, Op::Sub.of(limit, (**b).clone())),
                (Op::Add, false, true) => b.solve(id, end, Op::Sub.of(limit, (**a).clone())),
                (Op::Sub, true, false) => a.solve(id, end, Op::Add.of(limit, (**b).clone())),
                (Op::Sub, false, true) => {
                    b.solve(id, end.opposite(), Op::Sub.of((**a).clone(), limit))
                }
                (Op::Mul, true, false) => {
                    let factor = b.constant().filter(|&factor| factor > 0)?;
                    let limit = if end == End::Low { limit.plus(factor - 1) } else { limit };
                    a.solve(id, end, Op::Div.of(limit, Expr::Const(factor)))
                }
                _ => None,
            },
            _ => None,
        }
    }
}

impl End {
    /// What gives the tighter of two bounds at this end.
    pub fn tighter(self) -> Op {
        if self == End::Low { Op::Max } else { Op::Min }
    }

    /// Adds a bound at this end, in place of one that it is known to be tighter than.
    pub fn tighten(self, bounds: &mut Vec<Expr>, bound: Expr) {
        let is_comparable = |known: &&mut Expr| {
            known.split_offset().0 == bound.split_offset().0
                || known.constant().and(bound.constant()).is_some()
        };
        match bounds.iter_mut().find(is_comparable) {
            Some(known) => *known = self.tighter().of(known.clone(), bound),
            None => bounds.push(bound),
        }
    }

    pub fn opposite(self) -> End {
        match self {
            End::Low => End::High,
            End::High => End::Low,
        }
    }
}
