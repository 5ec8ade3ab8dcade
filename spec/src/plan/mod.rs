//! What the generator works out about a spec once: each variable's role, and the bounds that keep
//! it from leaving later values without a choice.

pub mod interval;
pub mod limit;

use crate::model::{End, Expr, Id, Op};
use crate::model::{Graph, Kind, Model, Span, Variable};

use self::interval::{Interval, narrow};
use self::limit::{Limit, limits};

/// Implied rules only save retries, so those past these sizes are dropped.
const MAX_IMPLIED: usize = 8;
const MAX_IMPLIED_PARTS: usize = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// It says how many there are of something.
    Size,
    /// A case has one such value.
    Lone,
    #[default]
    Many,
}

#[derive(Clone, Debug, Default)]
pub struct Rule {
    pub role: Role,
    /// The spec's own bounds and the implied ones.
    pub lows: Vec<Expr>,
    pub highs: Vec<Expr>,
    /// Conditions that are checked later, but that its value can already rule out.
    pub guards: Vec<Expr>,
    /// Indices of the limits whose terms it is a part of.
    pub limits: Vec<usize>,
    /// Whether its bounds stay the same throughout its list or repeat.
    pub is_steady: bool,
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
    pub limits: Vec<Limit>,
    /// The variables in the order in which they become known.
    pub in_order: Vec<Id>,
    pub case_block: usize,
    /// Whether a case counts anything.
    pub has_sizes: bool,
}

impl Plan {
    /// Without `looks_ahead`, a walk gets stuck only at the line whose rule it can't keep.
    pub fn new(model: &Model, looks_ahead: bool) -> Plan {
        let own_bounds = |variable: &Variable| match variable.kind.options() {
            Some(_) => Rule::default(),
            None => Rule {
                lows: variable.lows.clone(),
                highs: variable.highs.clone(),
                ..Rule::default()
            },
        };
        let mut in_order: Vec<Id> = (0..model.variables.len()).collect();
        in_order.sort_by_key(|&id| model.variables[id].moment);
        let rules = model.variables.iter().map(own_bounds).collect();
        let mut plan = Plan {
            rules,
            ranges: Vec::new(),
            limits: Vec::new(),
            in_order,
            case_block: model.case_block(),
            has_sizes: false,
        };
        plan.ranges = plan.ranges_above(model, &[]);
        let loads: Vec<Id> =
            model.cases.iter().flat_map(|cases| &cases.loads).map(|load| load.tally).collect();
        plan.limits = limits(model, &plan.ranges, &loads);
        if looks_ahead {
            plan.imply_from_structure(model);
            for id in plan.in_order.clone().into_iter().rev() {
                plan.imply_from_variable(model, id);
            }
            plan.ranges = plan.ranges_above(model, &[]);
        }
        plan.in_order.clone().into_iter().for_each(|id| plan.describe(model, id));
        plan.has_sizes = plan.sizes(model).count() > 0;
        plan
    }

    /// What each variable can be when some lie the given amounts above their lower bounds.
    pub fn ranges_above(&self, model: &Model, raised: &[(Id, i64)]) -> Vec<Interval> {
        let mut ranges = vec![Interval::ANY; model.variables.len()];
        for &id in &self.in_order {
            let (rule, kind) = (&self.rules[id], &model.variables[id].kind);
            let of = |expr: &Expr| Interval::of(expr, &|id| ranges[id]);
            ranges[id] = match (kind, kind.options()) {
                (Kind::Tally { .. }, _) => Interval::ANY,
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
                    let lo = rule
                        .lows
                        .iter()
                        .filter(|low| !has_index(low))
                        .map(|low| of(low).lo)
                        .fold(Interval::ANY_VALUE.lo, i128::max);
                    let hi = rule
                        .highs
                        .iter()
                        .filter(|high| !has_index(high))
                        .map(|high| of(high).hi)
                        .fold(Interval::ANY_VALUE.hi, i128::min);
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

    /// A simple graph has room for only so many edges, and a range for so many distinct values.
    fn imply_from_structure(&mut self, model: &Model) {
        let mut implied: Vec<(Id, Expr)> = Vec::new();
        for span in model.spans() {
            implied.push((span.position, Op::AtMost.of(Expr::Const(0), span.count.clone())));
        }
        for block in &model.blocks {
            if let (Some(graph), Some(span)) = (&block.graph, &block.span) {
                implied.extend(
                    edge_counts(graph, &span.count).map(|condition| (span.position, condition)),
                );
            }
        }
        let strict = (0..model.variables.len())
            .filter(|&id| model.variables[id].order.is_some_and(|order| order.strict));
        let keys = model.uniques.iter().map(|unique| (unique.key.clone(), unique.by_line));
        for (key, by_line) in keys.chain(strict.map(|id| (vec![id], false))) {
            let variable = &model.variables[key[0]];
            let is_of_strings = by_line && key.iter().any(|&id| model.variables[id].list.is_some());
            let is_skippable = variable.is_optional && variable.list.is_none();
            if let Some(span) = model.span_of(key[0]).filter(|_| !is_of_strings && !is_skippable) {
                let widths = key.iter().map(|&id| self.width(model, id, span));
                let room = widths.fold(Expr::Const(1), |room, width| Op::Mul.of(room, width));
                implied.push((span.position, Op::AtMost.of(span.count.clone(), room)));
            }
        }
        for limit in self.limits.iter().filter(|limit| !model.variables[limit.source].is_optional) {
            if let [tier] = &limit.tiers[..] {
                let all = |each| Op::Mul.of(tier.span.count.clone(), Expr::Const(each));
                let high = limit.high.clone().map(|high| Op::AtMost.of(all(limit.each.lo), high));
                let low = limit.low.clone().map(|low| Op::AtMost.of(low, all(limit.each.hi)));
                implied.extend(
                    high.into_iter().chain(low).map(|condition| (tier.span.position, condition)),
                );
            }
        }
        for (position, condition) in implied {
            self.imply(model, &condition, position, true);
        }
    }

    /// At least as many as the values that a variable can take in one list or repeat.
    fn width(&self, model: &Model, id: Id, span: &Span) -> Expr {
        let start = model.variables[span.position].moment;
        let tightest = |bounds: &[Expr], op: Op, fallback| {
            let steady = bounds
                .iter()
                .filter(|bound| !has_index(bound) && model.is_known_before(bound, start));
            steady.cloned().reduce(|a, b| op.of(a, b)).unwrap_or(Expr::Const(fallback))
        };
        let (rule, range) = (&self.rules[id], self.ranges[id]);
        match model.variables[id].kind.options() {
            Some(options) => Expr::Const(options.len() as i128),
            None => {
                let width = Op::Sub
                    .of(
                        tightest(&rule.highs, Op::Min, range.hi),
                        tightest(&rule.lows, Op::Max, range.lo),
                    )
                    .plus(1);
                if self.range_of(&width).lo < 0 { Op::Max.of(width, Expr::Const(0)) } else { width }
            }
        }
    }

    /// Each lower bound of a variable must be at most each upper one, and its conditions must hold.
    fn imply_from_variable(&mut self, model: &Model, id: Id) {
        let Rule { lows, highs, .. } = self.rules[id].clone();
        for (low, high) in lows.iter().flat_map(|low| highs.iter().map(move |high| (low, high))) {
            self.imply(model, &Op::AtMost.of(low.clone(), high.clone()), id, true);
        }
        for condition in &model.variables[id].conditions {
            self.imply(model, &condition.expr, id, false);
        }
    }

    /// Has the variables before `origin` take heed of a condition that holds when `origin` is read.
    fn imply(&mut self, model: &Model, condition: &Expr, origin: Id, may_bound: bool) {
        let is_trivial = !self.range_of(condition).may_be_false();
        if is_trivial || has_index(condition) || condition.parts().len() > MAX_IMPLIED_PARTS {
            return;
        }
        let mut ids = condition.variables();
        ids.sort_by_key(|&id| std::cmp::Reverse((model.variables[id].moment, id)));
        ids.dedup();
        for (index, &id) in ids.iter().enumerate() {
            let variable = &model.variables[id];
            let is_number =
                matches!(variable.kind, Kind::Integer | Kind::Decimal { .. } | Kind::Length);
            if id == origin
                || !is_number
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
    fn is_sure_to_follow(&self, model: &Model, earlier: Id, later: Id) -> bool {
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

    fn describe(&mut self, model: &Model, id: Id) {
        let variable = &model.variables[id];
        let span = model.span_of(id);
        let is_steering = |limit: &Limit| {
            let source = &model.variables[limit.source];
            let is_beside = source.list.is_none()
                && source.block == variable.block
                && self.is_sure_to_follow(model, id, limit.source);
            !has_index(&limit.term)
                && limit.term.mentions(id)
                && (limit.source == id || is_beside && variable.kind != Kind::Position)
        };
        let limits: Vec<usize> =
            (0..self.limits.len()).filter(|&index| is_steering(&self.limits[index])).collect();
        let pointer = self.pointer(model, id);
        let rule = &mut self.rules[id];
        rule.role = match span {
            _ if model.is_size(id) => Role::Size,
            None => Role::Lone,
            Some(_) => Role::Many,
        };
        rule.is_coupled |= limits.iter().any(|&index| self.limits[index].source != id);
        rule.limits = limits;
        rule.pointer = pointer.filter(|_| rule.role != Role::Size);
        rule.is_steady = span.is_some_and(|span| {
            let start = model.variables[span.position].moment;
            rule.lows.iter().chain(&rule.highs).all(|bound| model.is_known_before(bound, start))
        });
        rule.is_free = variable.is_plain() && rule.guards.is_empty() && rule.limits.is_empty();
        let counts_symbol = |&tally: &Id| {
            self.limits.iter().any(|limit| limit.tally == tally && limit.symbol.is_some())
        };
        rule.is_only_counted = variable.tallies.iter().all(counts_symbol)
            && variable.kind.options().is_some()
            && variable.conditions.is_empty()
            && variable.uniques.is_empty()
            && variable.order.is_none();
        let is_own = |&index: &usize| {
            model.uniques[index].key == [id]
                && (variable.list.is_none() || !model.uniques[index].by_line)
        };
        rule.is_distinct =
            variable.uniques.iter().any(is_own) || variable.order.is_some_and(|order| order.strict);
        rule.is_parent = span.is_some_and(|span| {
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
}

impl Rule {
    fn add_bound(&mut self, end: End, bound: Expr) {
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

fn has_index(expr: &Expr) -> bool {
    expr.parts().iter().any(|part| matches!(part, Expr::Item(..) | Expr::Cell(..)))
}

fn edge_counts(graph: &Graph, edges: &Expr) -> impl Iterator<Item = Expr> {
    let (rules, [first, last]) = (graph.rules, graph.nodes.clone());
    let spanning = Op::Sub.of(last, first);
    let ordered_pairs = Op::Mul.of(spanning.clone().plus(1), spanning.clone());
    let pairs =
        Op::Div.of(ordered_pairs, Expr::Const(if rules.directed && !rules.dag { 1 } else { 2 }));
    let conditions = [
        (rules.connected, Op::AtMost.of(spanning.clone(), edges.clone())),
        (rules.forest, Op::AtMost.of(edges.clone(), Op::Max.of(spanning, Expr::Const(0)))),
        (rules.simple, Op::AtMost.of(edges.clone(), pairs)),
    ];
    // A tree's `n - 1` edges always suit its n nodes.
    let is_tree =
        rules.forest && Op::Add.of(graph.nodes[0].clone(), edges.clone()) == graph.nodes[1];
    conditions
        .into_iter()
        .filter(move |(applies, _)| *applies && !is_tree)
        .map(|(_, condition)| condition)
}
