//! Rearranges planned values so that they pass the tests at the end of their list or repeat.
//!
//! This only proposes. The walk still checks every rule, and draws again if one is broken.

mod edges;
mod maze;
mod points;
mod sequences;

use self::points::BoundingBox;
use super::walker::{DeadEnd, MAX_CASE_BYTES, Outcome, Walker};
use crate::analysis::End;
use crate::generate::source::{Ask, GraphAsk, ValueSource};
use crate::model::geometry::Point;
use crate::model::ways::{Maze, Spot};
use crate::model::{Block, Condition, Expr, Graph, Id, Sequence, Span, Test, range, way_ends};

/// Checking that more points are in general position takes seconds.
const MAX_POINTS_IN_GENERAL_POSITION: usize = 5000;

fn tests(closing: &[Condition]) -> impl Iterator<Item = (Test, &[Sequence], &[Expr])> {
    closing.iter().filter_map(|condition| match &condition.expr {
        Expr::Test(test, sequences, numbers) => Some((*test, &sequences[..], &numbers[..])),
        _ => None,
    })
}

impl<S: ValueSource> Walker<'_, '_, S> {
    fn numbers(&self, exprs: &[Expr]) -> Option<Vec<i128>> {
        exprs.iter().map(|expr| expr.eval(&self.state.memory).ok()).collect()
    }

    pub fn arrange_repeat(&mut self, block: &Block, span: &Span, count: usize) -> Outcome {
        if count == 0 || block.is_cases {
            return Ok(());
        }
        for &id in block.variables.iter().filter(|&&id| !block.has_edge_end(id)) {
            if self.model.variables[id].list.is_some() {
                self.arrange_grid(block, span, id, count);
            } else if let Some(ask) = self.planning_range(id) {
                let mut picks = std::mem::take(&mut self.state.planned[id].values);
                self.arrange_values(&block.closing, ask, count, &mut picks);
                self.state.planned[id].values = picks;
            }
        }
        let of_pairs = |(test, sequences, _): (Test, &[Sequence], _)| match (test, sequences) {
            (
                Test::Disjoint { .. } | Test::GeneralPosition | Test::Polygon { .. },
                &[Sequence::Column(a), Sequence::Column(b)],
            ) => Some((test, [a, b])),
            _ => None,
        };
        let all: Vec<(Test, [Id; 2])> = tests(&block.closing).filter_map(of_pairs).collect();
        for (index, &(test, ids)) in all.iter().enumerate() {
            let pairs = match test {
                Test::Disjoint { gap } => self.intervals(span, ids, gap, count),
                _ if all[..index].iter().any(|earlier| earlier.1 == ids) => continue,
                _ => {
                    let wanted: Vec<_> =
                        all.iter().filter(|other| other.1 == ids).map(|other| other.0).collect();
                    // A smaller case may fit where this one doesn't.
                    Some(self.points(span, ids, &wanted, count).ok_or(DeadEnd::Size(block.line))?)
                }
            };
            let (first, second) = pairs.unwrap_or_default().into_iter().unzip();
            (self.state.planned[ids[0]].values, self.state.planned[ids[1]].values) =
                (first, second);
        }
        Ok(())
    }

    /// The range that a variable keeps to throughout its repeat.
    fn steady_range(&self, id: Id, span: &Span) -> Option<(i64, i64)> {
        let [low, high] =
            [End::Low, End::High].map(|end| [self.plan.steady_bound(self.model, id, end, span)]);
        range(&low, &high, &self.state.memory)
    }

    fn intervals(
        &mut self,
        span: &Span,
        [start, end]: [Id; 2],
        gap: i64,
        count: usize,
    ) -> Option<Vec<Point>> {
        let (lo, hi) = (self.steady_range(start, span)?.0, self.steady_range(end, span)?.1);
        let least = i64::try_from(self.plan.least_distance(start, end)).ok()?;
        let each = least.checked_add(gap)?;
        // With the least lengths and gaps taken out, any values in order will do.
        let hi = hi.checked_sub(each.checked_mul(count as i64)? - gap).filter(|&hi| lo <= hi)?;
        let mut cuts = Vec::new();
        self.source.prepare(self.choices, Ask { id: start, lo, hi, unit: 1 }, 2 * count, &mut cuts);
        while cuts.len() < 2 * count {
            cuts.push(self.choices.pick(lo, hi));
        }
        cuts.iter_mut().for_each(|cut| *cut = (*cut).clamp(lo, hi));
        cuts.sort_unstable();
        let spaced =
            cuts.chunks(2).zip(0..).map(|(cut, k)| (cut[0] + k * each, cut[1] + k * each + least));
        let mut intervals: Vec<Point> = spaced.collect();
        match (self.model.variables[start].order, self.choices.range(0, 7)) {
            (Some(order), _) if order.rising => {}
            (Some(_), _) | (None, 0) => intervals.reverse(),
            (None, 1) => {}
            (None, _) => self.choices.shuffle(&mut intervals),
        }
        Some(intervals)
    }

    fn points(
        &mut self,
        span: &Span,
        [x, y]: [Id; 2],
        wanted: &[Test],
        count: usize,
    ) -> Option<Vec<Point>> {
        let limits = BoundingBox([self.steady_range(x, span)?, self.steady_range(y, span)?]);
        let mut coordinate = |id: Id, index: usize, (lo, hi): (i64, i64)| {
            let planned = self.state.planned[id].values.get(index);
            planned.map_or_else(|| self.choices.pick(lo, hi), |&value| value.clamp(lo, hi))
        };
        let mut points: Vec<Point> = (0..count)
            .map(|k| (coordinate(x, k, limits.0[0]), coordinate(y, k, limits.0[1])))
            .collect();
        let is_convex =
            wanted.iter().any(|test| matches!(test, Test::Polygon { is_convex: true, .. }));
        if wanted.contains(&Test::GeneralPosition) && count > MAX_POINTS_IN_GENERAL_POSITION {
            return None;
        } else if is_convex {
            points = points::convex(self.choices, &points, limits)?;
        } else if wanted.contains(&Test::GeneralPosition) {
            // The test takes this long, and counts as work if the case is given up.
            self.state.prepared += count * count / 4;
            points = points::in_general_position(self.choices, points, limits)?;
        }
        let mut ways = wanted.iter().filter_map(|test| match test {
            Test::Polygon { is_clockwise, .. } => Some(*is_clockwise),
            _ => None,
        });
        if ways.clone().next().is_some() {
            if !is_convex {
                points = points::simple_polygon(self.choices, points, limits)?;
            }
            if ways.find_map(|way| way).unwrap_or_else(|| self.choices.one_in(2)) {
                points.reverse();
            }
            points.rotate_left(self.choices.range(0, count - 1));
        }
        Some(points)
    }

    /// Plans all the rows of a grid at once, if a test is about the whole of it.
    fn arrange_grid(&mut self, block: &Block, rows: &Span, id: Id, height: usize) -> Option<()> {
        let own = Sequence::Column(id);
        tests(&block.closing).find(|(_, sequences, _)| sequences.contains(&own))?;
        let row = self.model.variables[id].list.as_ref()?;
        let width = usize::try_from(row.count.eval(&self.state.memory).ok()?)
            .ok()
            .filter(|&width| width > 0)?;
        let count = width.checked_mul(height).filter(|&count| count <= MAX_CASE_BYTES / 2)?;
        let mut picks = Vec::with_capacity(count);
        for index in 0..height {
            self.move_to(rows, index, height);
            self.prepare(id, width);
            picks.append(&mut self.state.planned[id].values);
        }
        let ask = self.planning_range(id).filter(|_| picks.len() == count)?;
        self.move_to(rows, 0, height);
        self.move_to(row, 0, width);
        self.spread_symbols(ask, &mut picks);
        self.arrange_values(&block.closing, ask, count, &mut picks);
        for (test, sequences, numbers) in tests(&block.closing).filter(|(_, all, _)| all[0] == own)
        {
            let Test::Way { from, to } = test else { continue };
            let cells: Vec<i64> = picks.iter().map(|&pick| self.meaning(ask, pick)).collect();
            let maze =
                Maze { cells: &cells, width, walls: sequences[1].values(&self.state.memory) };
            let (starts, goals) = way_ends(&maze, [from, to], &self.numbers(numbers)?[1..]);
            // The floor is best a letter that is neither counted nor an end of the way.
            let is_taken = |letter: i64| {
                self.limits(id).any(|limit| limit.symbol == Some(letter))
                    || numbers[1..].contains(&Expr::Const(letter.into()))
            };
            let open =
                (ask.lo..=ask.hi).filter(|&pick| !maze.walls.contains(&self.meaning(ask, pick)));
            let floor = open.min_by_key(|&pick| is_taken(self.meaning(ask, pick)))?;
            maze::walls_in_the_way(&maze, &starts, &goals)
                .into_iter()
                .for_each(|cell| picks[cell] = floor);
        }
        self.state.planned[id].grid = picks;
        Some(())
    }

    pub fn arrange_edges(
        &mut self,
        block: &Block,
        graph: &Graph,
        ask: GraphAsk,
        planned: &mut Vec<[u64; 2]>,
    ) {
        let is_rising =
            self.plan.rules[graph.ends[1]].lows.iter().any(|low| low.mentions(graph.ends[0]));
        for (test, _, numbers) in tests(&block.closing) {
            let Some(numbers) = self.numbers(numbers) else { continue };
            let node = |place: usize| {
                u64::try_from(numbers[place] - numbers[0]).ok().filter(|&node| node < ask.nodes)
            };
            match test {
                Test::Bipartite if !ask.rules.forest => {
                    edges::make_bipartite(self.choices, ask, planned)
                }
                Test::Reach { from: Spot::All, to: Spot::All, .. } if ask.rules.directed => {
                    edges::connect_strongly(self.choices, ask, planned);
                }
                Test::Reach { from: Spot::At, to: Spot::At, is_directed } => {
                    if let (Some(from), Some(to)) = (node(2), node(3)) {
                        edges::join([from, to], is_directed, is_rising, planned);
                    }
                }
                Test::Reach { from, to, is_directed: true } if from != to => {
                    if let Some(root) = node(2) {
                        edges::root_at(root, from == Spot::All, is_rising, ask, planned);
                    }
                }
                _ => {}
            }
        }
    }
}
