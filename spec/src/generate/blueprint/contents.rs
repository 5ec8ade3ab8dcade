//! Finds what a spec has that a shape may need: lists, grids, graphs, queries and so on.

use super::queries::QueryPart;
use crate::model::{Field, Id, Kind, Model, Step};
use crate::plan::{Plan, Role};

/// Only the first few counts, values and kinds of lines get shapes of their own.
pub const MAX_NAMED: usize = 6;
/// In shorter lists, or with fewer values, quadratic time does no harm.
const ATTACKED_LENGTH: i128 = 1000;

pub struct Contents {
    pub sizes: Vec<Id>,
    /// The variables that neither count anything nor make up a graph.
    pub values: Vec<Id>,
    pub lists: bool,
    /// Whether some list may be in any order, and some may have equal values.
    pub orders: bool,
    pub ties: bool,
    pub strings: bool,
    pub grids: bool,
    /// Whether some integer has a wide range, and whether a long list of such does.
    pub numbers: bool,
    pub keys: bool,
    pub trees: bool,
    /// Whether the trees' nodes may be numbered in any way.
    pub edges: bool,
    pub cycles: bool,
    /// Whether a graph may fall into parts that each have a cycle.
    pub islands: bool,
    pub weights: bool,
    pub queries: bool,
    /// Whether some line names two indices that may come in either order.
    pub pairs: bool,
    pub kinds: usize,
}

impl Contents {
    pub fn of(model: &Model, plan: &Plan) -> Self {
        let lines =
            model.blocks.iter().flat_map(|block| &block.steps).filter_map(|step| match step {
                Step::Line(forms) => Some(forms),
                _ => None,
            });
        let fields =
            lines.clone().flatten().flat_map(|form| &form.fields).filter_map(|field| match field {
                Field::Variable(id) => Some(*id),
                _ => None,
            });
        let is_wired =
            |id: Id| plan.rules[id].is_parent || model.graphs().any(|g| g.ends.contains(&id));
        let values: Vec<Id> =
            fields.filter(|&id| plan.rules[id].role != Role::Size && !is_wired(id)).collect();
        let in_lists = |test: &dyn Fn(Id) -> bool| {
            values.iter().any(|&id| plan.rules[id].role == Role::Many && test(id))
        };
        let is_wide = |id: Id| {
            model.variables[id].kind == Kind::Integer
                && plan.ranges[id].hi - plan.ranges[id].lo.max(0) >= ATTACKED_LENGTH
        };
        let is_long = |id: Id| {
            model.span_of(id).is_some_and(|span| plan.range_of(&span.count).hi >= ATTACKED_LENGTH)
        };
        let cycles = model.graphs().any(|graph| !graph.rules.forest);
        let edges = model.graphs().any(|graph| graph.rules.shape.is_none());
        Contents {
            sizes: plan.sizes(model).take(MAX_NAMED).collect(),
            lists: in_lists(&|_| true),
            orders: in_lists(&|id| model.variables[id].order.is_none()),
            ties: in_lists(&|id| !plan.rules[id].is_distinct),
            strings: in_lists(&|id| matches!(model.variables[id].kind, Kind::Letters(_))),
            grids: in_lists(&|id| is_grid(model, id) && !plan.rules[id].is_distinct),
            numbers: values.iter().any(|&id| is_wide(id) && !model.variables[id].is_permutation),
            keys: in_lists(&|id| is_wide(id) && is_long(id) && !is_weight(model, plan, id)),
            trees: edges || plan.rules.iter().any(|rule| rule.is_parent),
            edges,
            cycles,
            islands: model.graphs().any(|g| !(g.rules.forest || g.rules.connected || g.rules.dag)),
            weights: cycles && in_lists(&|id| is_weight(model, plan, id)),
            queries: in_lists(&|id| QueryPart::of(model, plan, id).is_some()),
            pairs: in_lists(&|id| QueryPart::of(model, plan, id) == Some(QueryPart::From)),
            kinds: lines.map(Vec::len).max().unwrap_or(1).min(MAX_NAMED),
            values,
        }
    }
}

/// Whether the variable is a list in a repeat, and as long in every pass.
pub fn is_grid(model: &Model, id: Id) -> bool {
    let variable = &model.variables[id];
    let rows_and_row = model.blocks[variable.block].rows().zip(variable.list.as_ref());
    rows_and_row.is_some_and(|(rows, row)| model.is_known_before(&row.count, model.start(rows)))
}

/// Whether the variable is a number that stands beside the ends of an edge.
pub fn is_weight(model: &Model, plan: &Plan, id: Id) -> bool {
    let variable = &model.variables[id];
    model.blocks[variable.block].graph.as_ref().is_some_and(|graph| !graph.ends.contains(&id))
        && plan.rules[id].role == Role::Many
        && variable.list.is_none()
        && variable.kind.options().is_none()
}
