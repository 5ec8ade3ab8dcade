//! Where a walk through a spec gets its values, and the source that reads them off a tape.

use crate::language::expr::Id;
use crate::language::model::GraphRules;

use super::plan::{Plan, Role};
use gainsay_core::choices::{Choices, Mark};

/// What to do about a value that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Draw the value or its line again, and then look nearby.
    Redraw,
    /// Take the nearest value that will do.
    Repair,
    Reject,
}

/// A request for one value. For letters and words it is an index into the options.
#[derive(Clone, Copy, Debug)]
pub struct Ask {
    pub id: Id,
    pub lo: i64,
    pub hi: i64,
    /// What one step is worth, for a decimal that is written with fewer places than it may have.
    pub unit: i64,
}

pub trait Source {
    const REMEDY: Remedy;

    /// `None` if the source has no value to give in that range.
    fn pick(&mut self, choices: &mut Choices, ask: Ask) -> Option<i64>;

    /// Which of a line's alternatives to take.
    fn form(&mut self, choices: &mut Choices, forms: usize) -> usize {
        choices.range(0, forms - 1)
    }

    /// How many decimals to write.
    fn places(&mut self, choices: &mut Choices, _id: Id, least: u32, most: u32) -> u32 {
        choices.pick(least.into(), most.into()) as u32
    }

    /// Announces `count` requests like `ask`, and may answer them all at once in `planned`.
    fn prepare(
        &mut self,
        _choices: &mut Choices,
        _ask: Ask,
        _count: usize,
        _planned: &mut Vec<i64>,
    ) {
    }

    /// Announces a graph, and may give its edges, between nodes numbered from 0, in `planned`.
    fn prepare_graph(
        &mut self,
        _choices: &mut Choices,
        _graph: GraphAsk,
        _planned: &mut Vec<[u64; 2]>,
    ) {
    }

    /// How much of a sum's `spare` room the next of `terms` terms may take.
    fn share(&self, spare: i128, _terms: i128, _is_load: bool) -> i128 {
        spare
    }

    /// Says whether the values are wanted for a second try, at which the usual ones have failed.
    fn stray(&mut self, _is_straying: bool) {}

    /// Which of so many values takes the place of a symbol that has come too often.
    fn filler(&mut self, _choices: &mut Choices, _fillers: usize) -> usize {
        0
    }

    /// Where on the tape the size `id` was last picked.
    fn mark(&self, _id: Id) -> Option<Mark> {
        None
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GraphAsk {
    pub rules: GraphRules,
    pub nodes: u64,
    pub edges: usize,
    /// Whether edge k must lead from node k + 1 to its parent.
    pub is_rooted: bool,
}

/// Takes each value as the tape has it, and marks counts and pointers for the shrinker.
pub struct Taped<'a> {
    plan: &'a Plan,
    permutations: &'a [Id],
    marks: Vec<Option<Mark>>,
}

impl<'a> Taped<'a> {
    pub fn new(plan: &'a Plan, permutations: &'a [Id]) -> Self {
        Taped { plan, permutations, marks: vec![None; plan.rules.len()] }
    }
}

impl Source for Taped<'_> {
    const REMEDY: Remedy = Remedy::Repair;

    fn pick(&mut self, choices: &mut Choices, Ask { id, lo, hi, .. }: Ask) -> Option<i64> {
        let rule = &self.plan.rules[id];
        if rule.role == Role::Size {
            let (value, mark) = choices.count(lo, hi);
            self.marks[id] = Some(mark);
            return Some(value);
        }
        Some(match rule.pointer.and_then(|(size, first)| Some((self.marks[size]?, first))) {
            Some((mark, first)) => choices.pointer(mark, first, lo, hi),
            None => choices.pick(lo, hi),
        })
    }

    /// A permutation is the ranks of any values, so deleting some keeps the order of the rest.
    fn prepare(&mut self, choices: &mut Choices, ask: Ask, count: usize, planned: &mut Vec<i64>) {
        if self.permutations.contains(&ask.id) {
            let hi = (self.plan.ranges[ask.id].hi as i64).max(ask.hi);
            let mut keyed: Vec<(i64, usize)> =
                (0..count).map(|index| (choices.pick(ask.lo, hi), index)).collect();
            keyed.sort_unstable();
            planned.resize(count, 0);
            for (rank, (_, index)) in keyed.into_iter().enumerate() {
                planned[index] = ask.lo.saturating_add(rank as i64);
            }
        }
    }

    fn mark(&self, id: Id) -> Option<Mark> {
        self.marks[id]
    }
}
