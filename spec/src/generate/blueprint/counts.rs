//! How a shape sets the counts of a case against each other.

use crate::analysis::interval::Interval;
use crate::generate::scale::reach;
use crate::generate::source::Ask;
use crate::model::{Expr, Id, Model};
use crate::plan::Plan;

/// Thue-Morse strings collide in blocks of this length, forwards and backwards.
const THUE_MORSE_BLOCK: i64 = 2048;
/// How far above its least a short count lies: enough for a sum of a few values to overflow.
const SHORT: i64 = 9;

/// Each count is as great as the size allows, but for what the variant says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Counts {
    #[default]
    Greatest,
    AllLeast,
    Short,
    Least(Id),
    Half(Id),
    /// The square root of its greatest.
    Root(Id),
    /// All the others are least.
    Only(Id),
    /// One more than a power of two, where sizes that are rounded up are furthest off.
    PastPowerOfTwo,
    WholeBlocks,
    Odd,
    /// A graph has this many edges for each of a tree's.
    Degree(i64),
    Cycle,
    Triangles,
    /// A graph has so few nodes that it is complete.
    Dense,
}

/// What a count depends on, besides its range.
pub struct Setting<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub size: u32,
    pub company: usize,
    /// By variable, the value that it last took.
    pub taken: &'a [Option<i64>],
}

impl Counts {
    pub fn pick(self, setting: &Setting, Ask { id, lo, hi, .. }: Ask) -> i64 {
        let mut top = setting.top(id, lo, hi);
        if setting.plan.rules[id].is_coupled && !matches!(self, Counts::Least(_) | Counts::Only(_))
        {
            top = setting.balanced(id, lo, top);
        }
        let (nodes, edges) = (setting.nodes_for(id), setting.edges_for(id));
        let wanted = match self {
            Counts::AllLeast => Some(lo),
            Counts::Short => Some(lo.saturating_add(SHORT)),
            Counts::Least(other) if other == id => Some(lo),
            Counts::Half(other) if other == id => Some(top / 2),
            Counts::Root(other) if other == id => Some(top.max(0).isqrt()),
            Counts::Only(other) if other != id => Some(lo.max(1)),
            Counts::PastPowerOfTwo if top > 2 => Some((1 << (top - 1).ilog2()) + 1),
            // A collision needs a whole block, which a quadratic brute force can still answer.
            Counts::WholeBlocks if top >= THUE_MORSE_BLOCK / 16 && hi >= THUE_MORSE_BLOCK => {
                return (top - top % THUE_MORSE_BLOCK).max(THUE_MORSE_BLOCK).max(lo);
            }
            Counts::Odd => Some((top - 1) | 1),
            Counts::Degree(degree) => nodes
                .map(|nodes| (nodes - 1).saturating_mul(degree))
                .or(edges.map(|edges| edges / degree + 1)),
            Counts::Cycle => nodes.or(edges),
            Counts::Triangles => nodes.or(edges).map(|count| count.min(top) / 3 * 3),
            Counts::Dense => edges.map(|edges| edges.saturating_mul(2).isqrt() + 1),
            _ => None,
        };
        wanted.unwrap_or(top).clamp(lo, top)
    }
}

/// The greatest value that the size allows the count `id`.
pub fn top(plan: &Plan, size: u32, id: Id, lo: i64, hi: i64) -> i64 {
    let width = hi.abs_diff(lo).min(i64::MAX as u64);
    // A graph needs more edges than nodes to be interesting.
    let factor = if plan.rules[id].counts_edges { 2 } else { 1 };
    lo + reach(size, width).saturating_mul(factor).min(width) as i64
}

impl Setting<'_> {
    fn top(&self, id: Id, lo: i64, hi: i64) -> i64 {
        top(self.plan, self.size, id, lo, hi)
    }

    /// The variables that count the nodes and the edges of each graph that has one of each.
    fn graphs(&self) -> impl Iterator<Item = (Id, Id)> {
        self.model.blocks.iter().filter_map(|block| {
            let nodes = block.graph.as_ref()?.nodes[1].split_offset().0;
            match (nodes, &block.span.as_ref()?.count) {
                (&Expr::Var(nodes), &Expr::Var(edges)) if nodes != edges => Some((nodes, edges)),
                _ => None,
            }
        })
    }

    /// How many nodes there are, if `id` counts edges.
    fn nodes_for(&self, id: Id) -> Option<i64> {
        self.taken[self.graphs().find(|graph| graph.1 == id)?.0]
    }

    /// How many edges there can be, if `id` counts nodes.
    fn edges_for(&self, id: Id) -> Option<i64> {
        let edges = self.graphs().find(|graph| graph.0 == id)?.1;
        let Interval { lo, hi } = self.plan.ranges[edges];
        let lo = lo.max(0) as i64;
        Some(self.taken[edges].unwrap_or_else(|| self.top(edges, lo, (hi as i64).max(lo))).max(0))
    }

    /// The greatest value that leaves as much to the later counts that share a limit with it.
    fn balanced(&self, id: Id, mut lo: i64, mut hi: i64) -> i64 {
        let (plan, rule) = (self.plan, &self.plan.rules[id]);
        let fits = |value: i64| {
            let of = |other: Id| match (self.taken[other], plan.ranges[other]) {
                (Some(taken), _) if other != id => Interval::point(taken.into()),
                (_, range) if self.model.is_size(other) => {
                    Interval::point(i128::from(value).min(range.hi).max(range.lo))
                }
                (_, range) => range,
            };
            let mut limits = rule.limits.iter().map(|&index| &plan.limits[index]);
            rule.guards.iter().all(|guard| Interval::of(guard, &of).may_be_true())
                && limits.all(|limit| {
                    let sharers = if limit.is_load { self.company.max(1) as i128 } else { 1 };
                    let high = limit.high.as_ref().and_then(Expr::constant);
                    high.is_none_or(|high| Interval::of(&limit.term, &of).lo <= high / sharers)
                })
        };
        while lo < hi {
            let middle = hi - (hi - lo) / 2;
            (lo, hi) = if fits(middle) { (middle, hi) } else { (lo, middle - 1) };
        }
        lo
    }
}
