//! Where a walk through a spec gets its values.

use gainsay_core::choices::{Choices, CountMark};

use crate::model::{GraphRules, Id};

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

pub trait ValueSource {
    const REMEDY: Remedy;

    /// `None` if the source has no value to give in that range.
    fn pick(&mut self, choices: &mut Choices, ask: Ask) -> Option<i64>;

    /// A value of which only the rank matters, so that it points at nothing.
    fn key(&mut self, choices: &mut Choices, ask: Ask) -> Option<i64> {
        Some(choices.pick(ask.lo, ask.hi))
    }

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
    fn set_retrying(&mut self, _is_retrying: bool) {}

    /// Which of so many values takes the place of a symbol that has come too often.
    fn filler(&mut self, _choices: &mut Choices, _fillers: usize) -> usize {
        0
    }

    /// Where on the tape the size `id` was last picked.
    fn mark(&self, _id: Id) -> Option<CountMark> {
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
