//! A plan: for each variable, its role and the rules by which its values are picked.

use super::limit::SumLimit;
use crate::analysis::End;
use crate::analysis::interval::{Interval, narrow};
use crate::model::{Condition, Expr, Id, Kind, Model, Op, Span};

/// Implied rules only save retries, so a variable takes no more than this many of a kind.
pub const MAX_IMPLIED: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// It says how many there are of something.
    Size,
    /// A case has one such value.
    Lone,
    #[default]
    Many,
}

/// The few values of a range that a condition allows, and that chance would seldom find.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Sieve {
    #[default]
    All,
    Congruent {
        modulus: Expr,
        remainder: Expr,
    },
    Primes,
    Divisors(Expr),
    /// Value number `part` of a collection's member, which the variable `leader` picks.
    Member {
        collection: Id,
        part: usize,
        leader: Id,
        width: usize,
        is_unordered: bool,
    },
}

/// How fast values may move if each builds on the one before, as in `l > r[i-1]`.
#[derive(Clone, Debug)]
pub struct Pace {
    pub position: Id,
    /// The end of the range that they move towards, and its bound.
    pub end: End,
    pub bound: Expr,
    /// The least that one item moves, and in how many values.
    pub gap: Expr,
    pub values: i128,
}

#[derive(Clone, Debug, Default)]
pub struct Rule {
    pub role: Role,
    /// The spec's own bounds and the implied ones.
    pub lows: Vec<Expr>,
    pub highs: Vec<Expr>,
    /// The spec's own conditions, and what those at the end of its list already ask of each value.
    pub conditions: Vec<Condition>,
    /// The bounds of each side of an `or` among them.
    pub branches: Vec<Vec<(End, Expr)>>,
    pub sieve: Sieve,
    pub pace: Option<Pace>,
    /// The elements that must have certain values: the index from 0, and the value.
    pub pins: Vec<[Expr; 2]>,
    /// Conditions that are checked later, but that its value can already rule out.
    pub guards: Vec<Expr>,
    /// Indices of the limits whose terms it is a part of.
    pub limits: Vec<usize>,
    /// Whether its bounds stay the same throughout its list or repeat.
    pub is_steady: bool,
    /// The bounds within which a whole list can be planned, if any others apply only at times.
    pub planning: Option<[Vec<Expr>; 2]>,
    /// Whether its planned values are arranged to pass a test, and so must not be rounded.
    pub is_arranged: bool,
    /// Whether any value in its range will do, and nothing but the text depends on it.
    pub is_free: bool,
    /// Whether counts of its symbols are all the rules on it.
    pub is_only_counted: bool,
    pub is_distinct: bool,
    /// The size whose items it points at, and the value that means the first.
    pub pointer: Option<(Id, i64)>,
    /// Whether it is below its own position, as a tree's parents are.
    pub is_parent: bool,
    pub counts_edges: bool,
    /// Whether it shares a limit with a later size, as in `n * m <= 1e6`.
    pub is_coupled: bool,
}

pub struct Plan {
    pub rules: Vec<Rule>,
    /// What each variable can ever be.
    pub ranges: Vec<Interval>,
    pub limits: Vec<SumLimit>,
    /// The variables in the order in which they become known.
    pub in_order: Vec<Id>,
    pub case_block: usize,
    /// Whether a case counts anything.
    pub has_sizes: bool,
}

impl Plan {
    /// What each variable can be when some lie the given amounts above their lower bounds.
    pub fn ranges_above(&self, model: &Model, raised: &[(Id, i64)]) -> Vec<Interval> {
        let mut ranges = vec![Interval::ANY; model.variables.len()];
        for &id in &self.in_order {
            let (rule, kind) = (&self.rules[id], &model.variables[id].kind);
            let of = |expr: &Expr| Interval::of(expr, &|id| ranges[id]);
            ranges[id] = match (kind, kind.options()) {
                (Kind::Tally { .. } | Kind::Counter, _) => Interval::ANY,
                (Kind::Members | Kind::Collection, _) => Interval { lo: 0, ..Interval::ANY_VALUE },
                (Kind::Position, _) => {
                    model.spans().find(|span| span.position == id).map_or(Interval::ANY, |span| {
                        Interval {
                            lo: span.first.into(),
                            hi: of(&span.count).hi.max(1).saturating_add((span.first - 1).into()),
                        }
                    })
                }
                (_, Some(options)) => {
                    Interval { lo: options[0].into(), hi: options[options.len() - 1].into() }
                }
                _ => {
                    let raise =
                        raised.iter().find(|raise| raise.0 == id).map_or(0, |raise| raise.1);
                    // A bound that looks at a neighbour may not apply.
                    let sure = |end| {
                        rule.bounds(end).iter().filter(|bound| !bound.may_be_missing()).map(of)
                    };
                    let lo = sure(End::Low).fold(Interval::ANY_VALUE.lo, |lo, low| lo.max(low.lo));
                    let hi =
                        sure(End::High).fold(Interval::ANY_VALUE.hi, |hi, high| hi.min(high.hi));
                    Interval { lo: lo.saturating_add(raise.into()), hi }
                }
            };
        }
        ranges
    }

    /// The sizes within a case, in their order.
    pub fn sizes<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = Id> + 'a {
        let is_within = |id: Id| model.encloses(self.case_block, model.variables[id].block);
        self.in_order
            .iter()
            .copied()
            .filter(move |&id| self.rules[id].role == Role::Size && is_within(id))
    }

    /// The most that a variable can be in any input, or more where the rules are too tangled to tell.
    pub fn greatest(&self, id: Id) -> i64 {
        let (lo, hi) = (self.ranges[id].lo as i64, self.ranges[id].hi as i64);
        let may_fit = |lo: i64, hi: i64| {
            let own = Interval { lo: lo.into(), hi: hi.into() };
            let range = |other| if other == id { own } else { self.ranges[other] };
            self.rules[id].guards.iter().all(|guard| Interval::of(guard, &range).may_be_true())
        };
        narrow(lo, hi.max(lo), may_fit).map_or(hi, |(_, hi)| hi)
    }

    pub fn range_of(&self, expr: &Expr) -> Interval {
        Interval::of(expr, &|id| self.ranges[id])
    }

    /// The tightest of a variable's bounds at one end that holds throughout a list or a repeat.
    pub fn steady_bound(&self, model: &Model, id: Id, end: End, span: &Span) -> Expr {
        let (rule, range) = (&self.rules[id], self.ranges[id]);
        let steady =
            rule.bounds(end).iter().filter(|bound| model.is_steady(bound, model.start(span)));
        let loosest = Expr::Const(if end == End::Low { range.lo } else { range.hi });
        steady.cloned().reduce(|a, b| end.tighter().of(a, b)).unwrap_or(loosest)
    }

    /// The expression, or 0 where that is more.
    pub fn not_negative(&self, expr: Expr) -> Expr {
        if self.range_of(&expr).lo < 0 { Op::Max.of(expr, Expr::Const(0)) } else { expr }
    }
}

impl Rule {
    pub fn bounds(&self, end: End) -> &[Expr] {
        if end == End::Low { &self.lows } else { &self.highs }
    }

    pub fn add_bound(&mut self, end: End, bound: Expr) {
        let bounds = if end == End::Low { &mut self.lows } else { &mut self.highs };
        if bounds.len() < MAX_IMPLIED {
            end.tighten(bounds, bound);
        }
    }
}

/// The size that a count of the form `k * n + c` follows, with k and c.
pub fn counter(span: &Span) -> Option<(Id, i64, i64)> {
    let (base, offset) = span.count.split_offset();
    let (id, factor) = match base {
        Expr::Var(id) => (*id, 1),
        Expr::Binary(Op::Mul, a, b) => match (&**a, &**b) {
            (&Expr::Var(id), &Expr::Const(factor @ 1..=1000)) => (id, factor as i64),
            _ => return None,
        },
        _ => return None,
    };
    Some((id, factor, offset.try_into().ok()?))
}
