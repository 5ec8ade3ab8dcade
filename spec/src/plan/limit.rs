//! Limits on sums and counts, in the form in which a generator can steer towards them.

use crate::analysis::End;
use crate::analysis::interval::Interval;
use crate::model::{Condition, Expr, Id, Kind, Memory, Model, Op, Span};

/// A list or a repeat whose remaining items will add to the sum.
#[derive(Clone, Debug)]
pub struct Loop {
    pub span: Span,
    /// The fewest and the most terms that one item adds.
    terms: [Expr; 2],
}

/// Bounds on a sum, known before its first term.
#[derive(Clone, Debug)]
pub struct SumLimit {
    pub tally: Id,
    pub source: Id,
    pub term: Expr,
    /// What one term can be.
    pub each: Interval,
    pub low: Option<Expr>,
    pub high: Option<Expr>,
    /// From the innermost outwards.
    pub loops: Vec<Loop>,
    /// Whether the sum runs across the cases of a file.
    pub is_load: bool,
    /// Set if the sum counts how often the source has this value.
    pub symbol: Option<i64>,
    pub line: usize,
}

/// What a limit leaves for the terms from the next one on.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub need: i128,
    pub allowed: i128,
    /// The fewest and the most terms after the next one.
    pub later: Interval,
}

impl Room {
    /// What the next term may be, if each later one lies in `each`.
    pub fn for_next(self, each: Interval) -> Interval {
        Interval { lo: self.need, hi: self.allowed }.apply(Op::Sub, self.later.apply(Op::Mul, each))
    }
}

impl SumLimit {
    /// `left` has, by position variable, the items that follow the current one.
    #[inline]
    pub fn room(&self, memory: &Memory, left: &[i64]) -> Room {
        let mut later = Interval::point(0);
        for Loop { span, terms } in self.loops.iter().filter(|one| left[one.span.position] > 0) {
            let [fewest, most] = terms.each_ref().map(|terms| {
                terms.eval(memory).unwrap_or(0).clamp(0, i64::MAX.into())
                    * i128::from(left[span.position])
            });
            later =
                Interval { lo: later.lo.saturating_add(fewest), hi: later.hi.saturating_add(most) };
        }
        let rest = |bound: &Option<Expr>| {
            Some(bound.as_ref()?.eval(memory).ok()?.saturating_sub(memory.values[self.tally]))
        };
        Room {
            need: rest(&self.low).unwrap_or(i128::MIN),
            allowed: rest(&self.high).unwrap_or(i128::MAX),
            later,
        }
    }
}

pub fn limits(model: &Model, ranges: &[Interval], loads: &[Id]) -> Vec<SumLimit> {
    let closing: Vec<&Condition> = model.closing_conditions().collect();
    let limit = |tally| limit(model, ranges, &closing, tally, loads.contains(&tally));
    (0..model.variables.len()).filter_map(limit).collect()
}

fn limit(
    model: &Model,
    ranges: &[Interval],
    closing: &[&Condition],
    tally: Id,
    is_load: bool,
) -> Option<SumLimit> {
    let Kind::Tally { fold: Op::Add, ref term, source } = model.variables[tally].kind else {
        return None;
    };
    let range = |expr: &Expr| Interval::of(expr, &|id| ranges[id]);
    let variable = &model.variables[source];
    // A sum that waits for the end of its list is too late to steer by.
    variable.tallies.contains(&tally).then_some(())?;
    let mut spans: Vec<&Span> = variable.list.iter().collect();
    let mut block = variable.block;
    while block != model.variables[tally].block {
        spans.extend(&model.blocks[block].span);
        block = model.blocks[block].parent;
    }
    let mut loops = Vec::new();
    for (depth, span) in spans.iter().enumerate() {
        let is_skippable = variable.is_optional && (depth > 0 || variable.list.is_none());
        let mut terms = [Expr::Const((!is_skippable).into()), Expr::Const(1)];
        for inner in &spans[..depth] {
            let Interval { lo, hi } = range(&inner.count);
            let [fewest, most] = match model.is_known_before(&inner.count, model.start(span)) {
                true => [inner.count.clone(), inner.count.clone()],
                false => [Expr::Const(lo.max(0)), Expr::Const(hi)],
            };
            let [a, b] = terms;
            terms = [Op::Mul.of(a, fewest), Op::Mul.of(b, most)];
        }
        loops.push(Loop { span: (*span).clone(), terms });
    }
    let first_term = model.start(spans.last()?);
    let (mut low, mut high, mut line) = (None::<Expr>, None::<Expr>, None);
    for condition in closing {
        let bounds = condition.expr.as_bounds(tally).unwrap_or_default().into_iter();
        for (end, bound) in bounds.filter(|(_, bound)| model.is_steady(bound, first_term)) {
            let known = if end == End::Low { &mut low } else { &mut high };
            *known = known.take().into_iter().chain([bound]).reduce(|a, b| end.tighter().of(a, b));
            line = Some(condition.line);
        }
    }
    let symbol = match term {
        Expr::Binary(Op::Equal, a, b) if **a == Expr::Var(source) => {
            b.constant().and_then(|value| value.try_into().ok())
        }
        _ => None,
    };
    // A term that looks at a missing neighbour adds nothing.
    let mut each = range(term);
    if term.may_be_missing() {
        each = each.hull(Interval::point(0));
    }
    Some(SumLimit {
        tally,
        source,
        term: term.clone(),
        each,
        low,
        high,
        loops,
        is_load,
        symbol,
        line: line?,
    })
}
