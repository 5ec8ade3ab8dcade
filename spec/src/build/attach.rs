//! Puts each condition where it is checked: as a bound where possible, else at its point.

use super::builder::{Builder, Site};
use super::timing::{Point, View};
use crate::analysis::End;
use crate::model::{Condition, Expr, Id, Kind, Op, Review, Task};
use crate::syntax::clause::Clause;
use gainsay_core::scan::Invalid;

impl Builder {
    pub fn attach(&mut self, site: &Site, expr: Expr, clause: &Clause) -> Result<(), Invalid> {
        let at = clause.at;
        self.weigh(&expr, at)?;
        match &expr {
            Expr::Const(0) => return Err(at.error(format!("`{}` can never hold", clause.text))),
            Expr::Const(_) => return Ok(()),
            Expr::Binary(Op::AtMost, low, high) => self.note_floor(low, high, clause)?,
            _ => self.bound_length(site, &expr, clause)?,
        }
        let (point, uses_state) = (self.point(&expr), self.model.uses_state(&expr));
        let condition = Condition { expr, text: clause.text.clone(), line: at.line };
        // The end of a list comes one moment after its name.
        let is_known = point.is_none_or(|point| self.moment(point) <= site.start + 1);
        if is_known && (uses_state || site.is_alternative) {
            let view = View { moment: site.start + 1, ..site.view() };
            self.check_visible(&condition.expr, view, at)?;
            self.form(site.form).guards.push(condition);
            return Ok(());
        }
        let (point, expr) =
            (point.ok_or_else(|| at.error("this names no value of the input"))?, &condition.expr);
        let variables = &self.model.variables;
        let is_here = self.view(point).line == Some(site.line);
        let is_about_here = expr.variables().iter().any(|&id| variables[id].at.line == site.line);
        if (uses_state && !is_here) || (site.is_alternative && !is_about_here) {
            return Err(at.error("this is known only at a later line, and belongs there"));
        }
        match (self.reviewed(expr, point, at)?, point) {
            (Some(source), _) => self.add_review(point, source, Task::Check(condition)),
            (None, Point::EachValue(id)) if self.bound(id, expr) => {}
            (None, Point::EachValue(id)) => {
                self.bound_branches(id, expr);
                self.model.variables[id].conditions.push(condition);
            }
            (None, Point::EndOfList(id)) => self.model.variables[id].closing.push(condition),
            (None, Point::EndOfRepeat(block)) => self.model.blocks[block].closing.push(condition),
        }
        Ok(())
    }

    /// Heeds what a constant lower limit says of a length, or of how often a value is a member.
    fn note_floor(&mut self, low: &Expr, high: &Expr, clause: &Clause) -> Result<(), Invalid> {
        match (low, high) {
            (Expr::Const(0), &Expr::Var(id)) if self.model.variables[id].name.starts_with('|') => {
                return Err(clause
                    .at
                    .error("a string without a count can't be empty: start its length at 1"));
            }
            (Expr::Const(1..), Expr::Count(_, key)) => {
                let is_plain = |part: &&Expr| {
                    matches!(part, Expr::Var(_) | Expr::Binary(Op::Min | Op::Max, ..))
                };
                self.drawn.extend(key.iter().filter(is_plain).flat_map(Expr::variables));
            }
            _ => {}
        }
        Ok(())
    }

    pub fn add_review(&mut self, point: Point, source: Id, task: Task) {
        let reviews = match point {
            Point::EachValue(id) | Point::EndOfList(id) => &mut self.model.variables[id].reviews,
            Point::EndOfRepeat(block) => &mut self.model.blocks[block].reviews,
        };
        reviews.push(Review { source, task });
    }

    /// Makes the condition a part of the variable's range, if it can be one.
    pub fn bound(&mut self, id: Id, condition: &Expr) -> bool {
        let variable = &mut self.model.variables[id];
        let Some(bounds) = condition.as_bounds(id).filter(|_| variable.kind.options().is_none())
        else {
            return false;
        };
        for (end, bound) in bounds {
            end.tighten(
                if end == End::Low { &mut variable.lows } else { &mut variable.highs },
                bound,
            );
        }
        true
    }

    /// Whichever side of an `or` holds, the value lies within the loosest of their bounds.
    fn bound_branches(&mut self, id: Id, condition: &Expr) {
        let Some(branches) = condition.branches(id) else { return };
        for end in [End::Low, End::High] {
            let tightest = branches.iter().map(|bounds| {
                let own = bounds.iter().filter(|bound| bound.0 == end).map(|bound| bound.1.clone());
                own.reduce(|a, b| end.tighter().of(a, b))
            });
            let all: Option<Vec<Expr>> = tightest.collect();
            let loosest = all
                .and_then(|all| all.into_iter().reduce(|a, b| end.opposite().tighter().of(a, b)));
            // A side that isn't taken may well divide by zero.
            let may_fail = |part: &&Expr| matches!(part, Expr::Binary(Op::Div | Op::Rem | Op::Pow, _, b) if b.constant().is_none_or(|b| b <= 0));
            match (end, loosest.filter(|bound| !bound.parts().iter().any(may_fail))) {
                (End::Low, Some(low)) => self.bound(id, &Op::AtMost.of(low, Expr::Var(id))),
                (End::High, Some(high)) => self.bound(id, &Op::AtMost.of(Expr::Var(id), high)),
                (_, None) => continue,
            };
        }
    }

    /// The tightest of a variable's bounds at one end that are known before `moment`.
    pub fn steady_bound(&self, id: Id, end: End, moment: usize) -> Option<Expr> {
        let variable = &self.model.variables[id];
        let bounds = if end == End::Low { &variable.lows } else { &variable.highs };
        let steady = bounds.iter().filter(|bound| self.model.is_steady(bound, moment));
        steady.cloned().reduce(|a, b| end.tighter().of(a, b))
    }

    /// Refuses a number that nothing limits, since a forgotten range is the likeliest slip.
    pub fn check_bounds(&self) -> Result<(), Invalid> {
        let variables = &self.model.variables;
        for block in self.model.blocks.iter().filter(|block| block.ends_with_line) {
            let length = block.span.as_ref().and_then(|span| span.length).map(|id| &variables[id]);
            let is_filled = |low: &Expr| low.constant().is_some_and(|low| low > 0);
            if let Some(length) = length.filter(|length| !length.lows.iter().any(is_filled)) {
                return Err(length
                    .at
                    .error("a repeat until EOL can't be empty: start its range at 1"));
            }
        }
        for (id, variable) in variables.iter().enumerate() {
            if !variable.kind.is_ranged() || self.drawn.contains(&id) {
                continue;
            }
            let name = &variable.name;
            let is_in = |exprs: &[Expr]| exprs.iter().any(|expr| expr.mentions(id));
            let is_limited = variables.iter().any(|other| {
                let mut limits = other.conditions.iter().map(|condition| &condition.expr);
                is_in(&other.lows)
                    || other
                        .highs
                        .iter()
                        .any(|high| matches!(high, Expr::Binary(Op::Sub, _, b) if b.mentions(id)))
                    || limits.any(|limit| {
                        matches!(limit, Expr::Binary(Op::AtMost | Op::Equal, ..))
                            && limit.mentions(id)
                    })
                    || matches!(&other.kind, Kind::Tally { term, .. } if term.mentions(id))
            });
            // One bound that applies only at times leaves the other times open.
            let is_open = |bounds: &[Expr]| matches!(bounds, [] | [Expr::Binary(Op::Unless, ..)]);
            let missing = if is_open(&variable.lows)
                && !variables.iter().any(|other| is_in(&other.highs))
            {
                "a lower"
            } else if is_open(&variable.highs) && !is_limited {
                "an upper"
            } else {
                let is_wide = |bounds: &[Expr]| matches!(bounds, [Expr::Const(bound)] if i64::try_from(*bound).is_err());
                if is_wide(&variable.lows) || is_wide(&variable.highs) {
                    let rule = format!(
                        "`{name}` must fit 64 bits with its decimals: only single integers can be longer"
                    );
                    return Err(variable.at.error(rule));
                }
                continue;
            };
            return Err(variable
                .at
                .error(format!("`{name}` needs {missing} bound, as in `1 <= {name} <= 100`")));
        }
        Ok(())
    }
}
