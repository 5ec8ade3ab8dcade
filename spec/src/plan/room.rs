//! How many items there is room for: edges in a simple graph, distinct values in a range.

use super::rules::Plan;
use crate::analysis::End;
use crate::model::ways::Spot;
use crate::model::{Expr, Graph, Id, Model, Op, Sequence, Span, Test};

impl Plan {
    pub fn imply_from_structure(&mut self, model: &Model) {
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
            if let [only] = &limit.loops[..] {
                let all = |each| Op::Mul.of(only.span.count.clone(), Expr::Const(each));
                let high = limit.high.clone().map(|high| Op::AtMost.of(all(limit.each.lo), high));
                let low = limit.low.clone().map(|low| Op::AtMost.of(low, all(limit.each.hi)));
                implied.extend(
                    high.into_iter().chain(low).map(|condition| (only.span.position, condition)),
                );
            }
        }
        for condition in model.closing_conditions() {
            let Expr::Test(test, sequences, numbers) = &condition.expr else { continue };
            let spans = sequences.iter().filter_map(|sequence| Some(extent(model, sequence)?.0));
            let Some(last) = spans.max_by_key(|span| model.start(span)) else { continue };
            let needs = self.needs(model, *test, sequences, numbers).unwrap_or_default();
            implied.extend(
                needs.into_iter().map(|[less, more]| (last.position, Op::AtMost.of(less, more))),
            );
        }
        for (position, condition) in implied {
            self.imply(model, &condition, position, true);
        }
    }

    /// At least as many as the values that a variable can take in one list or repeat.
    fn width(&self, model: &Model, id: Id, span: &Span) -> Expr {
        let [low, high] = [End::Low, End::High].map(|end| self.steady_bound(model, id, end, span));
        match model.variables[id].kind.options() {
            Some(options) => Expr::Const(options.len() as i128),
            None => self.not_negative(Op::Sub.of(high, low).plus(1)),
        }
    }

    /// What a test needs of the counts, as pairs of a lesser and a greater number.
    fn needs(
        &self,
        model: &Model,
        test: Test,
        sequences: &[Sequence],
        numbers: &[Expr],
    ) -> Option<Vec<[Expr; 2]>> {
        let (first, second) =
            (sequences[0].variable()?, sequences[sequences.len() - 1].variable()?);
        let (span, count) = extent(model, &sequences[0])?;
        let widths = || [first, second].map(|id| self.width(model, id, span));
        let graph = model.blocks[model.variables[first].block].graph.as_ref();
        let others = graph.map(|graph| Op::Sub.of(graph.nodes[1].clone(), graph.nodes[0].clone()));
        Some(match test {
            Test::Subsequence | Test::Substring => vec![[count, extent(model, &sequences[1])?.1]],
            Test::Rearrangement => {
                let other = extent(model, &sequences[1])?.1;
                vec![[count.clone(), other.clone()], [other, count]]
            }
            Test::Occurrences => {
                let all = |times: &Expr| {
                    Op::Mul
                        .of(self.not_negative(numbers[0].clone()), self.not_negative(times.clone()))
                };
                vec![[all(&numbers[1]), count.clone()], [count, all(&numbers[2])]]
            }
            Test::Disjoint { gap } => {
                let each = i128::from(gap) + self.least_distance(first, second);
                let (low, high) = (
                    self.steady_bound(model, first, End::Low, span),
                    self.steady_bound(model, second, End::High, span),
                );
                let room = self.not_negative(Op::Sub.of(high, low).plus(gap.into()));
                vec![[Op::Mul.of(count, Expr::Const(each)), room]]
            }
            // No line of the grid holds three.
            Test::GeneralPosition => {
                widths().map(|width| [count.clone(), Op::Mul.of(width, Expr::Const(2))]).to_vec()
            }
            Test::Polygon { .. } => {
                let [width, height] = widths();
                vec![[Expr::Const(3), count.clone()], [count, Op::Mul.of(width, height)]]
            }
            Test::Bipartite if graph?.rules.simple => {
                let square = Op::Pow.of(self.not_negative(others?.plus(1)), Expr::Const(2));
                let ways = 1 + i128::from(graph?.rules.has_ordered_pairs());
                vec![[count, Op::Mul.of(Op::Div.of(square, Expr::Const(4)), Expr::Const(ways))]]
            }
            // Two or more nodes need an edge each.
            Test::Reach { is_directed: true, from: Spot::All, to: Spot::All } => {
                vec![[Op::Add.of(others.clone()?, Op::Min.of(others?, Expr::Const(1))), count]]
            }
            _ => return None,
        })
    }

    /// How far `later` must lie above `earlier`, if it can't lie below.
    pub fn least_distance(&self, earlier: Id, later: Id) -> i128 {
        let offsets = self.rules[later].lows.iter().map(Expr::split_offset);
        offsets
            .filter(|(base, _)| **base == Expr::Var(earlier))
            .map(|(_, offset)| offset)
            .fold(0, i128::max)
    }
}

/// The outermost list or repeat of a sequence, and its number of values if that is known ahead.
fn extent<'a>(model: &'a Model, sequence: &Sequence) -> Option<(&'a Span, Expr)> {
    let variable = &model.variables[sequence.variable()?];
    match (sequence, &variable.list, model.blocks[variable.block].rows()) {
        (Sequence::List(_), Some(list), _) => Some((list, list.count.clone())),
        (_, None, Some(rows)) if !variable.is_optional => Some((rows, rows.count.clone())),
        (_, Some(list), Some(rows)) => {
            Some((rows, Op::Mul.of(rows.count.clone(), list.count.clone())))
        }
        _ => None,
    }
}

fn edge_counts(graph: &Graph, edges: &Expr) -> impl Iterator<Item = Expr> {
    let (rules, [first, last]) = (graph.rules, graph.nodes.clone());
    let spanning = Op::Sub.of(last, first);
    let ordered_pairs = Op::Mul.of(spanning.clone().plus(1), spanning.clone());
    let pairs =
        Op::Div.of(ordered_pairs, Expr::Const(if rules.has_ordered_pairs() { 1 } else { 2 }));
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
