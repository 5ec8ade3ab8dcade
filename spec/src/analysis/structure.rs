//! How a model's blocks and variables relate.

use crate::model::{
    Action, Block, Condition, Expr, Form, Graph, GraphRules, Id, Kind, Model, Order, ROOT, Span,
    Step, Task, Variable,
};

impl Kind {
    pub fn is_state(&self) -> bool {
        matches!(self, Kind::Counter | Kind::Collection)
    }

    /// Whether its values come from a range, and not from a list of options.
    pub fn is_ranged(&self) -> bool {
        matches!(self, Kind::Integer | Kind::Decimal { .. } | Kind::Length)
    }
}

impl Action {
    pub fn values(&self) -> &[Expr] {
        match self {
            Action::Set(value) => std::slice::from_ref(value),
            Action::Add(key) | Action::Remove(key) => key,
            Action::Clear | Action::Pop(_) => &[],
        }
    }
}

impl Order {
    pub fn sort(self, values: &mut [i64]) {
        values.sort_unstable();
        if !self.rising {
            values.reverse();
        }
    }
}

impl GraphRules {
    /// Whether an edge and its reverse can both be present, and so are different edges.
    pub fn has_ordered_pairs(self) -> bool {
        self.directed && !self.dag
    }

    /// The same for two edges of which a simple graph can have only one.
    pub fn edge_key(self, [u, v]: [u64; 2]) -> [u64; 2] {
        if self.has_ordered_pairs() || u < v { [u, v] } else { [v, u] }
    }
}

impl Block {
    /// Whether the block's lines are a graph's edges, and the variable is one of their two ends.
    pub fn has_edge_end(&self, id: Id) -> bool {
        self.graph.as_ref().is_some_and(|graph| graph.ends.contains(&id))
    }

    /// Its extent, if its passes are rows that an index can name, and not test cases.
    pub fn rows(&self) -> Option<&Span> {
        self.span.as_ref().filter(|_| !self.is_cases)
    }

    pub fn forms(&self) -> impl Iterator<Item = &Form> {
        self.steps.iter().flat_map(|step| match step {
            Step::Line(forms) => &forms[..],
            _ => &[],
        })
    }
}

impl Span {
    /// The current item's index from 0.
    pub fn index(&self) -> Expr {
        Expr::Var(self.position).plus(-i128::from(self.first))
    }

    /// How far an index from 0 lies ahead of the current item, if that is always the same.
    pub fn lead(&self, index: &Expr) -> Option<i128> {
        let (base, offset) = index.split_offset();
        (*base == Expr::Var(self.position)).then(|| offset.saturating_add(self.first.into()))
    }
}

impl Model {
    /// Whether `inner` is `outer` or lies within it.
    pub fn encloses(&self, outer: usize, inner: usize) -> bool {
        outer == inner || (inner > outer && self.encloses(outer, self.blocks[inner].parent))
    }

    /// The list or the repeat that gives a variable many values.
    pub fn span_of(&self, id: Id) -> Option<&Span> {
        let variable = &self.variables[id];
        variable.list.as_ref().or_else(|| self.blocks[variable.block].rows())
    }

    /// Whether `expr` uses a counter or a collection, and so may change from line to line.
    pub fn uses_state(&self, expr: &Expr) -> bool {
        expr.variables().iter().any(|&id| self.variables[id].kind.is_state())
    }

    /// Whether `expr` always has a value, and keeps it while its variables keep theirs.
    pub fn is_certain(&self, expr: &Expr) -> bool {
        !expr.may_be_missing() && !self.uses_state(expr)
    }

    /// When the first item of a list or a repeat begins.
    pub fn start(&self, span: &Span) -> usize {
        self.variables[span.position].moment
    }

    /// Whether `expr` has its one value before `moment`.
    pub fn is_known_before(&self, expr: &Expr, moment: usize) -> bool {
        let is_known = |variable: &Variable| variable.moment < moment && !variable.kind.is_state();
        expr.variables().iter().all(|&id| is_known(&self.variables[id]))
    }

    /// Whether `expr` is sure to have a value, and the same one from `moment` on.
    pub fn is_steady(&self, expr: &Expr, moment: usize) -> bool {
        !expr.may_be_missing() && self.is_known_before(expr, moment)
    }

    /// Every list's and repeat's extent.
    pub fn spans(&self) -> impl Iterator<Item = &Span> {
        let lists = self.variables.iter().filter_map(|variable| variable.list.as_ref());
        lists.chain(self.blocks.iter().filter_map(|block| block.span.as_ref()))
    }

    /// What is checked once at the end of each list and repeat.
    pub fn closing_conditions(&self) -> impl Iterator<Item = &Condition> {
        let of_lists = self.variables.iter().flat_map(|variable| &variable.closing);
        of_lists.chain(self.blocks.iter().flat_map(|block| &block.closing))
    }

    /// What is checked for each value at the end of its list or repeat.
    pub fn reviewed_conditions(&self) -> impl Iterator<Item = (Id, &Condition)> {
        let of_lists = self.variables.iter().flat_map(|variable| &variable.reviews);
        let reviews = of_lists.chain(self.blocks.iter().flat_map(|block| &block.reviews));
        reviews.filter_map(|review| match &review.task {
            Task::Check(condition) => Some((review.source, condition)),
            Task::Feed(_) => None,
        })
    }

    pub fn graphs(&self) -> impl Iterator<Item = &Graph> {
        let lists = self.variables.iter().filter_map(|variable| variable.graph.as_ref());
        lists.chain(self.blocks.iter().filter_map(|block| block.graph.as_ref()))
    }

    /// Whether the variable says how many there are of something.
    pub fn is_size(&self, id: Id) -> bool {
        let follows = |expr: &Expr| {
            expr.variables().into_iter().any(|other| match &self.variables[other].kind {
                Kind::Tally { term, .. } => *term == Expr::Var(id),
                _ => other == id,
            })
        };
        matches!(self.variables[id].kind, Kind::Integer | Kind::Length)
            && (self.spans().any(|span| follows(&span.count))
                || self.graphs().any(|graph| follows(&graph.nodes[1])))
    }

    /// The block that is one case.
    pub fn case_block(&self) -> usize {
        self.cases.as_ref().map_or(ROOT, |cases| cases.block)
    }

    /// The list whose position this is.
    pub fn list_at(&self, position: Id) -> Option<Id> {
        let is_its =
            |list: &Variable| list.list.as_ref().is_some_and(|span| span.position == position);
        self.variables.iter().position(is_its)
    }
}
