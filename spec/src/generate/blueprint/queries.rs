//! How a shape places the ranges and the indices that a repeat's lines name.

use gainsay_core::choices::Choices;

use crate::model::{Expr, Id, Model};
use crate::plan::{Plan, Role};

/// A wide range begins and ends within this share of the whole from its ends.
const WIDE_MARGIN: u64 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Queries {
    #[default]
    Any,
    Full,
    /// Nearly full, and all different, which no cache helps with.
    Wide,
    Points,
    Nested,
    /// 1 2, then 2 3, and so on.
    Chain,
    /// 2 1, then 3 2, and so on: the deepest tree for a union-find that links the other way.
    BackwardChain,
    /// 1 2, then 1 3, and so on.
    Fan,
}

/// What a value is to the line that it stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueryPart {
    Start,
    /// It is at least the start.
    End,
    /// The first index of two, and the second. Neither bounds the other.
    From,
    To,
    OnlyIndex,
}

impl QueryPart {
    pub fn of(model: &Model, plan: &Plan, id: Id) -> Option<QueryPart> {
        let variable = &model.variables[id];
        let is_loose = |&other: &Id| {
            let (known, rule) = (&model.variables[other], &plan.rules[other]);
            (known.block, known.at.line) == (variable.block, variable.at.line)
                && rule.role == Role::Many
                && !(rule.is_distinct || rule.is_parent)
                && known.list.is_none()
                && known.order.is_none()
                && !model.blocks[known.block].has_edge_end(other)
        };
        let line: Vec<Id> = (0..model.variables.len()).filter(is_loose).collect();
        let bounds = |low: Id, high: Id| plan.rules[high].lows.iter().any(|l| l.mentions(low));
        let ceiling = |other: Id| {
            plan.rules[other].highs.iter().find_map(|high| match high.split_offset().0 {
                Expr::Var(bound) => Some(*bound),
                _ => None,
            })
        };
        // Two values up to the same n name two of n things, even if no list has n items.
        let is_index = |&one: &Id| {
            let is_twin = |&other: &Id| other != one && ceiling(other) == ceiling(one);
            plan.rules[one].pointer.is_some() || ceiling(one).is_some() && line.iter().any(is_twin)
        };
        let indices: Vec<Id> = line.iter().copied().filter(is_index).collect();
        if !line.contains(&id) {
            None
        } else if line.iter().any(|&start| start != id && bounds(start, id)) {
            Some(QueryPart::End)
        } else if line.iter().any(|&end| end != id && bounds(id, end)) {
            Some(QueryPart::Start)
        } else {
            Some(match indices.iter().position(|&other| other == id)? {
                _ if indices.len() == 1 => QueryPart::OnlyIndex,
                place if place < indices.len() / 2 => QueryPart::From,
                _ => QueryPart::To,
            })
        }
    }
}

impl Queries {
    /// The value for the line that `turn` lines precede.
    pub fn pick(
        self,
        choices: &mut Choices,
        part: QueryPart,
        turn: usize,
        lo: i64,
        hi: i64,
    ) -> i64 {
        let (width, turn) = (hi.abs_diff(lo), turn as u64);
        let is_upper = match part {
            QueryPart::Start | QueryPart::From => false,
            QueryPart::End | QueryPart::To => true,
            QueryPart::OnlyIndex => turn % 2 == 1,
        };
        let inside = |depth: u64| if is_upper { width - depth } else { depth };
        let offset = match (self, part) {
            (Queries::Full, _) => inside(0),
            (Queries::Wide, _) => inside(choices.pick(0, (width / WIDE_MARGIN) as i64) as u64),
            (Queries::Nested, _) => inside(turn % (width / 2 + 1)),
            (Queries::Points | Queries::Chain, QueryPart::End) => u64::from(self == Queries::Chain),
            (Queries::Points, _) => turn % width.saturating_add(1),
            (Queries::Chain | Queries::Fan, QueryPart::End | QueryPart::To) => {
                turn % width.max(1) + 1
            }
            (Queries::BackwardChain, QueryPart::From) => turn % width.max(1) + 1,
            (Queries::Chain | Queries::BackwardChain, _) => turn % width.max(1),
            (Queries::Fan, _) => 0,
            (Queries::Any, _) => return choices.pick(lo, hi),
        };
        lo.wrapping_add_unsigned(offset.min(width))
    }
}

/// Which of a line's alternatives are taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kinds {
    #[default]
    Any,
    /// Nearly always this one. The few others show in the output what it has done.
    Mostly(usize),
    /// All of the first kind, then all of the second, and so on.
    InPhases,
    InTurn,
}

impl Kinds {
    pub fn pick(self, choices: &mut Choices, kinds: usize, turn: usize, lines: usize) -> usize {
        match self {
            Kinds::Mostly(kind) if !choices.one_in(100) => kind % kinds,
            Kinds::InPhases => turn * kinds / lines.max(1) % kinds,
            Kinds::InTurn => turn % kinds,
            _ => choices.range(0, kinds - 1),
        }
    }
}
