//! Classifies each variable, so that the walk can skip the checks that it does not need.

use super::limit::SumLimit;
use super::rules::{Plan, Role, Sieve, counter};
use crate::analysis::End;
use crate::analysis::interval::Interval;
use crate::model::{Action, Expr, Graph, Id, Kind, Model, Op, Sequence, Test};

impl Plan {
    pub fn describe(&mut self, model: &Model, id: Id) {
        let variable = &model.variables[id];
        let span = model.span_of(id);
        let is_steering = |limit: &SumLimit| {
            let source = &model.variables[limit.source];
            let is_beside = source.list.is_none()
                && source.block == variable.block
                && self.is_sure_to_follow(model, id, limit.source);
            model.is_certain(&limit.term)
                && limit.term.mentions(id)
                && (limit.source == id || is_beside && variable.kind != Kind::Position)
        };
        let limits: Vec<usize> =
            (0..self.limits.len()).filter(|&index| is_steering(&self.limits[index])).collect();
        let pointer = self.pointer(model, id);
        let lifts_a_size = model.variables.iter().enumerate().any(|(other, later)| {
            later.lows.iter().any(|low| *low.split_offset().0 == Expr::Var(id))
                && model.is_size(other)
        });
        let planning = span.and_then(|span| {
            let is_known = |bound: &&Expr| model.is_known_before(bound, model.start(span));
            let ends = [End::Low, End::High].map(|end| self.rules[id].bounds(end));
            let mut others = ends.iter().copied().flatten().filter(|bound| !is_known(bound));
            let known = |bounds: &[Expr]| bounds.iter().filter(is_known).cloned().collect();
            others.all(Expr::may_be_missing).then(|| ends.map(known))
        });
        let rule = &mut self.rules[id];
        rule.role = match span {
            _ if model.is_size(id) => Role::Size,
            // In `k n: 1 <= k <= n`, a large k would make a case large at any size.
            None if variable.kind == Kind::Integer && lifts_a_size => Role::Size,
            None => Role::Lone,
            Some(_) => Role::Many,
        };
        rule.is_coupled |= limits.iter().any(|&index| self.limits[index].source != id);
        (rule.limits, rule.planning) = (limits, planning);
        rule.is_arranged = model.closing_conditions().any(|condition| {
            matches!(&condition.expr, Expr::Test(_, all, _) if all.iter().any(|one| Sequence::variable(one) == Some(id)))
        });
        rule.pointer = pointer.filter(|_| rule.role != Role::Size);
        rule.is_steady = span.is_some_and(|span| {
            rule.lows
                .iter()
                .chain(&rule.highs)
                .all(|bound| model.is_known_before(bound, model.start(span)))
        });
        rule.is_free = variable.is_plain()
            && rule.conditions.is_empty()
            && rule.sieve == Sieve::All
            && rule.pace.is_none()
            && rule.guards.is_empty()
            && rule.limits.is_empty();
        let counts_symbol = |&tally: &Id| {
            self.limits.iter().any(|limit| limit.tally == tally && limit.symbol.is_some())
        };
        rule.is_only_counted = variable.tallies.iter().all(counts_symbol)
            && variable.kind.options().is_some()
            && rule.conditions.is_empty()
            && variable.uniques.is_empty()
            && variable.order.is_none();
        let is_own = |&index: &usize| {
            model.uniques[index].key == [id]
                && (variable.list.is_none() || !model.uniques[index].by_line)
        };
        rule.is_distinct =
            variable.uniques.iter().any(is_own) || variable.order.is_some_and(|order| order.strict);
        rule.is_parent = span.filter(|_| variable.kind.is_ranged()).is_some_and(|span| {
            rule.highs.iter().any(|high| *high.split_offset().0 == Expr::Var(span.position))
        });
        rule.counts_edges = model.blocks.iter().any(|block| {
            let counts = |graph: &Graph| {
                block.span.as_ref().is_some_and(|span| span.count.mentions(id))
                    && !graph.nodes[1].mentions(id)
            };
            block.graph.as_ref().is_some_and(counts)
        });
    }

    /// A value from 0 or 1 up to a size, or up to a position, points at that size's items.
    fn pointer(&self, model: &Model, id: Id) -> Option<(Id, i64)> {
        let least = self.ranges[id].lo;
        if model.variables[id].kind != Kind::Integer || least < -1 {
            return None;
        }
        self.rules[id].highs.iter().find_map(|high| {
            let (&Expr::Var(bound), offset @ -8..=8) = high.split_offset() else { return None };
            match model.spans().find(|span| span.position == bound) {
                Some(span) => Some((counter(span)?.0, i64::from(least > 0 || offset >= 0))),
                None if model.is_size(bound) => Some((bound, i64::from(least > 0 || offset >= 0))),
                None => self.rules[bound].pointer,
            }
        })
    }

    /// Looks among the conditions for those that say where to draw from.
    pub fn find_sieves(&mut self, model: &Model) {
        for (id, variable) in model.variables.iter().enumerate() {
            for condition in &variable.conditions {
                let sieves = match &condition.expr {
                    Expr::Binary(Op::AtMost, least, count) if least.constant() >= Some(1) => {
                        members(model, count)
                    }
                    expr if variable.kind.places() == 0 && variable.kind.is_ranged() => {
                        sieve(expr, id).map(|sieve| vec![(id, sieve)])
                    }
                    _ => None,
                };
                for (id, sieve) in sieves.unwrap_or_default() {
                    let own = &mut self.rules[id].sieve;
                    // Members are fewer than the values of any other sieve.
                    if *own == Sieve::All || matches!(sieve, Sieve::Member { .. }) {
                        *own = sieve;
                    }
                }
                match condition.expr.branches(id) {
                    Some(branches) if branches.len() > 1 => self.rules[id].branches = branches,
                    _ => {}
                }
                for (end, bound) in condition.expr.as_bounds(id).unwrap_or_default() {
                    self.rules[id].add_bound(end, bound);
                }
            }
        }
    }

    /// A value that is taken from among others lies within their range.
    pub fn bound_by_sources(&mut self, model: &Model) {
        let changes =
            || model.blocks.iter().flat_map(|block| block.forms()).flat_map(|form| &form.changes);
        for id in
            self.in_order.clone().into_iter().filter(|&id| model.variables[id].kind.is_ranged())
        {
            let mut sources: Vec<Interval> = Vec::new();
            if let Sieve::Member { collection, part, is_unordered, .. } = self.rules[id].sieve {
                for change in changes().filter(|change| change.target == collection) {
                    let Action::Add(key) = &change.action else { continue };
                    let parts = if is_unordered { key } else { &key[part..=part] };
                    sources.extend(parts.iter().map(|part| self.range_of(part)));
                }
            }
            let kin = model.closing_conditions().find_map(|condition| match &condition.expr {
                Expr::Test(Test::Subsequence | Test::Substring | Test::Rearrangement, both, _) => {
                    both[1].variable().filter(|_| both[0].variable() == Some(id))
                }
                _ => None,
            });
            sources.extend(kin.map(|whole| self.ranges[whole]));
            let Some(Interval { lo, hi }) = sources.into_iter().reduce(Interval::hull) else {
                continue;
            };
            let own = &mut self.ranges[id];
            (own.lo, own.hi) = (own.lo.max(lo), own.hi.min(hi));
            self.rules[id].add_bound(End::Low, Expr::Const(own.lo));
            self.rules[id].add_bound(End::High, Expr::Const(own.hi));
        }
    }
}

fn sieve(condition: &Expr, id: Id) -> Option<Sieve> {
    let own = Expr::Var(id);
    let (rest, remainder) = match condition {
        Expr::Prime(number) => return (**number == own).then_some(Sieve::Primes),
        Expr::Binary(Op::Equal, a, b) if a.mentions(id) => (a, b),
        Expr::Binary(Op::Equal, a, b) => (b, a),
        _ => return None,
    };
    let Expr::Binary(Op::Rem, number, modulus) = &**rest else { return None };
    match number.split_offset() {
        _ if remainder.mentions(id) || condition.may_be_missing() => None,
        (base, offset) if *base == own && !modulus.mentions(id) => {
            let remainder = Op::Sub.of((**remainder).clone(), Expr::Const(offset));
            Some(Sieve::Congruent { modulus: (**modulus).clone(), remainder })
        }
        _ if **modulus == own && **remainder == Expr::Const(0) && !number.mentions(id) => {
            Some(Sieve::Divisors((**number).clone()))
        }
        _ => None,
    }
}

/// The sieves of the variables that make up a member, if it is made of one line's variables.
fn members(model: &Model, count: &Expr) -> Option<Vec<(Id, Sieve)>> {
    let Expr::Count(collection, key) = count else { return None };
    let (parts, is_unordered) = match &key[..] {
        [Expr::Binary(Op::Min, a, b), Expr::Binary(Op::Max, c, d)] if (a, b) == (c, d) => {
            (vec![&**a, &**b], true)
        }
        _ => (key.iter().collect(), false),
    };
    let variable = |part: &Expr| if let Expr::Var(id) = part { Some(*id) } else { None };
    let ids: Vec<Id> = parts.into_iter().map(variable).collect::<Option<_>>()?;
    let leader = *ids.iter().min()?;
    let is_beside = |&id: &Id| {
        let (own, first) = (&model.variables[id], &model.variables[leader]);
        own.at.line == first.at.line
            && own.kind != Kind::Position
            && (ids.len() == 1 || own.list.is_none())
    };
    let sieve = |(part, &id)| {
        (
            id,
            Sieve::Member { collection: *collection, part, leader, width: ids.len(), is_unordered },
        )
    };
    ids.iter().all(is_beside).then(|| ids.iter().enumerate().map(sieve).collect())
}
