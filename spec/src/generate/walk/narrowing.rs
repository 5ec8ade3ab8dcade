//! The part of a walk that narrows a value's range to what leaves room for the values after it.

use super::walker::{DeadEnd, Outcome, Walker};
use crate::analysis::End;
use crate::analysis::interval::{Interval, narrow};
use crate::generate::source::{Ask, Remedy, ValueSource};
use crate::model::{Expr, Id, Op};
use crate::plan::limit::SumLimit;
use crate::plan::{Role, Sieve};

/// One value in this many keeps to one side of its `or`, so that a narrow side is met too.
const BRANCH_RARITY: usize = 4;

impl<S: ValueSource> Walker<'_, '_, S> {
    /// Narrows the range by the variable's order and by the sums that it is a part of.
    pub fn restrict(&self, ask: &mut Ask) -> Outcome {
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
        let mut is_entangled = !rule.guards.is_empty() || !rule.conditions.is_empty();
        for limit in self.limits(id).filter(|_| options.is_none()) {
            if limit.term == Expr::Var(id) {
                let each = if rule.is_steady && limit.loops.len() == 1 { own } else { limit.each };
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

    pub fn blame(&self, id: Id) -> usize {
        let variable = &self.model.variables[id];
        let lines = variable.conditions.iter().map(|condition| condition.line);
        lines.chain(self.limits(id).map(|limit| limit.line)).next().unwrap_or(variable.at.line)
    }

    pub fn limits(&self, id: Id) -> impl Iterator<Item = &SumLimit> {
        self.plan.rules[id].limits.iter().map(|&index| &self.plan.limits[index])
    }

    /// What the limit's next term may be, and the most that leaves the others their share.
    fn allowance(&self, limit: &SumLimit, each: Interval) -> (Interval, i128) {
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
    pub fn may_fit(&self, id: Id, lo: i64, hi: i64, is_fair: bool) -> bool {
        let (variable, rule) = (&self.model.variables[id], &self.plan.rules[id]);
        let so_far = |other: Id| match self.model.variables[other].moment < variable.moment {
            _ if other == id => Interval { lo: lo.into(), hi: hi.into() },
            true => Interval::point(self.state.memory.values[other]),
            false => self.plan.ranges[other],
        };
        let conditions = rule
            .conditions
            .iter()
            .map(|condition| &condition.expr)
            .filter(|expr| (lo < hi || rule.role == Role::Size) && !expr.may_be_missing());
        rule.guards.iter().chain(conditions).all(|guard| Interval::of(guard, &so_far).may_be_true())
            && self.limits(id).filter(|limit| limit.symbol.is_none()).all(|limit| {
                let (allowed, fair) = self.allowance(limit, limit.each);
                let allowed = Interval { hi: if is_fair { fair } else { allowed.hi }, ..allowed };
                let term = Interval::of(&limit.term, &so_far);
                allowed.lo <= allowed.hi && term.apply(Op::Equal, allowed).may_be_true()
            })
    }

    pub fn narrowed(&self, ask: Ask, is_fair: bool) -> Option<(i64, i64)> {
        narrow(ask.lo, ask.hi, |lo, hi| self.may_fit(ask.id, lo * ask.unit, hi * ask.unit, is_fair))
    }

    /// Narrows a random value's range beyond what the rules ask. True if its planned value won't do.
    pub fn steer(&mut self, ask: &mut Ask) -> bool {
        let (rule, memory) = (&self.plan.rules[ask.id], &self.state.memory);
        if S::REMEDY != Remedy::Redraw || ask.unit > 1 {
            return false;
        }
        if let Some(pace) = &rule.pace
            && let (Ok(bound), Ok(gap)) = (pace.bound.eval(memory), pace.gap.eval(memory))
        {
            let (lo, hi, left) = (
                i128::from(ask.lo),
                i128::from(ask.hi),
                i128::from(self.state.left[pace.position]),
            );
            let distance = if pace.end == End::High {
                bound.saturating_sub(lo)
            } else {
                hi.saturating_sub(bound)
            };
            let spare = distance.saturating_sub(gap.saturating_mul(left)).max(0);
            let step = self.source.share(spare, left * pace.values + 1, false).min(hi - lo);
            match pace.end {
                End::High => ask.hi = (lo + step) as i64,
                End::Low => ask.lo = (hi - step) as i64,
            }
        }
        if rule.branches.is_empty()
            || rule.role == Role::Size
            || !self.choices.one_in(BRANCH_RARITY)
        {
            return matches!(rule.sieve, Sieve::Member { .. } | Sieve::Divisors(_));
        }
        let branch = &rule.branches[self.choices.range(0, rule.branches.len() - 1)];
        let [lows, highs] = [End::Low, End::High].map(|end| {
            branch
                .iter()
                .filter(|bound| bound.0 == end)
                .map(|bound| bound.1.clone())
                .collect::<Vec<_>>()
        });
        let within = self
            .picks_between(ask.id, &lows, &highs)
            .map(|(lo, hi)| (lo.max(ask.lo), hi.min(ask.hi)));
        (ask.lo, ask.hi) = within.filter(|(lo, hi)| lo <= hi).unwrap_or((ask.lo, ask.hi));
        false
    }
}
