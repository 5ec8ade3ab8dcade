//! Gives a case the counts, values and edges that a blueprint asks for.

use gainsay_core::choices::Choices;

use super::contents::{is_grid, is_weight};
use super::counts::Setting;
use super::definition::Blueprint;
use super::layout::{Layout, ListAsk};
use super::queries::{Queries, QueryPart};
use crate::generate::graphs::Tree;
use crate::generate::scale::{near_simplest, value_reach};
use crate::generate::source::{Ask, GraphAsk};
use crate::model::{Id, Model};
use crate::plan::{Plan, Role};

/// One case that is being drawn to a blueprint.
pub struct Drawing<'a> {
    blueprint: Blueprint,
    model: &'a Model,
    plan: &'a Plan,
    size: u32,
    company: usize,
    /// By variable: the count that it took, how often it was asked for, and its part in a query.
    taken: Vec<Option<i64>>,
    turns: Vec<usize>,
    parts: Vec<Option<QueryPart>>,
    lists_filled: usize,
    /// The length of the latest repeat, and how many of its lines have had their kind picked.
    lines: usize,
    kinds_picked: usize,
    /// Those of the latest graph's edges.
    weights: Vec<u64>,
}

impl<'a> Drawing<'a> {
    pub fn new(
        blueprint: Blueprint,
        model: &'a Model,
        plan: &'a Plan,
        size: u32,
        company: usize,
    ) -> Self {
        let variables = model.variables.len();
        Drawing {
            blueprint,
            model,
            plan,
            size,
            company,
            taken: vec![None; variables],
            turns: vec![0; variables],
            parts: (0..variables).map(|id| QueryPart::of(model, plan, id)).collect(),
            lists_filled: 0,
            lines: 0,
            kinds_picked: 0,
            weights: Vec::new(),
        }
    }

    pub fn count(&mut self, ask: Ask) -> i64 {
        let Drawing { model, plan, size, company, .. } = *self;
        let setting = Setting { model, plan, size, company, taken: &self.taken };
        let count = self.blueprint.counts.pick(&setting, ask);
        *self.taken[ask.id].insert(count)
    }

    /// A value that wasn't planned with its list, or whose planned value didn't fit.
    pub fn value(&mut self, choices: &mut Choices, ask: Ask) -> i64 {
        let (id, turn) = (ask.id, self.turns[ask.id]);
        self.turns[id] += 1;
        let (lo, hi) = self.window(ask);
        match (self.part(id), self.weights.get(turn), self.layout(id)) {
            (_, Some(&weight), _) if self.is_weight(id) => {
                lo.max(1).saturating_add_unsigned(weight).min(hi)
            }
            (Some(part), ..) => self.blueprint.queries.pick(choices, part, turn, lo, hi),
            // In a list with a limited sum, the one great value is as great as the limit still allows.
            (_, _, Layout::Peak(_)) if self.plan.rules[id].is_steady => hi,
            (_, _, layout) => layout.value(choices, lo, hi),
        }
    }

    /// Plans a list's values, unless they are better picked one by one.
    pub fn list(&mut self, choices: &mut Choices, ask: Ask, count: usize) -> Vec<i64> {
        let (id, is_distinct) = (ask.id, self.plan.rules[ask.id].is_distinct);
        if self.model.variables[id].list.is_none() {
            self.lines = count;
        }
        if self.is_weight(id) || self.part(id).is_some() {
            return Vec::new();
        }
        if let Some(walls) = self.blueprint.walls.filter(|_| is_grid(self.model, id)) {
            let (row, [open, wall]) = (self.turns[id], self.open_and_wall(ask));
            self.turns[id] += 1;
            let cell = |column| if walls.covers(choices, row, column, count) { wall } else { open };
            return (0..count).map(cell).collect();
        }
        let (lo, hi) = if is_distinct { (ask.lo, ask.hi) } else { self.window(ask) };
        let row = ListAsk { lo, hi, count, turn: self.lists_filled, is_distinct };
        self.lists_filled += 1;
        self.layout(id).values(choices, row)
    }

    pub fn kind(&mut self, choices: &mut Choices, kinds: usize) -> usize {
        self.kinds_picked += 1;
        self.blueprint.kinds.pick(choices, kinds, self.kinds_picked - 1, self.lines)
    }

    pub fn tree(&self) -> Tree {
        self.blueprint.network.tree()
    }

    pub fn graph(&mut self, choices: &mut Choices, ask: GraphAsk, edges: &mut Vec<[u64; 2]>) {
        self.weights = self.blueprint.network.plan(choices, ask, edges);
    }

    /// Whether one term of a limited sum may take all of it.
    pub fn is_greedy(&self) -> bool {
        matches!(self.blueprint.lists, Layout::Peak(_))
    }

    fn layout(&self, id: Id) -> Layout {
        let (blueprint, rule) = (&self.blueprint, &self.plan.rules[id]);
        // Equal queries on equal values test less than random ones.
        let is_query = self.parts[id].is_some()
            && self.model.variables.iter().any(|variable| variable.list.is_some());
        match (blueprint.exception, blueprint.lone) {
            (Some((other, layout)), _) if other == id => layout,
            _ if is_query => Layout::Uniform,
            _ if rule.role == Role::Many => blueprint.lists,
            (_, Some(layout)) => layout,
            _ if self.model.variables[id].kind.options().is_some() || self.company > 1 => {
                Layout::Uniform
            }
            _ if rule.pointer.is_some() => Layout::Middling,
            _ => Layout::Greatest,
        }
    }

    fn part(&self, id: Id) -> Option<QueryPart> {
        self.parts[id].filter(|_| self.blueprint.queries != Queries::Any)
    }

    fn is_weight(&self, id: Id) -> bool {
        self.blueprint.network.has_weights() && is_weight(self.model, self.plan, id)
    }

    /// The part of a range that the size allows.
    fn window(&self, ask: Ask) -> (i64, i64) {
        let reach = value_reach(self.model, self.plan, self.size, ask.id) / ask.unit as u64;
        near_simplest(ask.lo, ask.hi, reach)
    }

    /// Statements draw open cells as `.` and walls as `#`, and otherwise as their least and greatest.
    fn open_and_wall(&self, ask: Ask) -> [i64; 2] {
        let options = self.model.variables[ask.id].kind.options().unwrap_or_default();
        let place = |sign: u8| options.binary_search(&sign.into()).ok().map(|place| place as i64);
        let (lo, hi) = self.window(ask);
        let open = place(b'.').unwrap_or(lo);
        [open, place(b'#').unwrap_or(if open == hi { lo } else { hi })]
    }
}
