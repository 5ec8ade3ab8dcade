//! Applies words such as `distinct`, `sorted`, `permutation` and `tree`.

use super::declare::{Builder, Site};
use crate::model::{Condition, Field, Graph, GraphRules, Kind, Order, Shape, Span, Step, Unique};
use crate::model::{Expr, Id, Op};
use crate::syntax::clause::{Claim, Clause, Property};
use gainsay_core::scan::Invalid;

impl Builder {
    pub fn apply_adjectives(&mut self, site: &Site, clause: &Clause) -> Result<(), Invalid> {
        let Claim::Property(subjects, Property::Adjectives(words)) = &clause.claim else {
            return Ok(());
        };
        let mut ids = self.subjects(site, subjects, clause)?;
        ids.sort_unstable();
        ids.dedup();
        // On `k a[k]: distinct` the word is about the list.
        let is_list = |id: &Id| {
            let variable = &self.model.variables[*id];
            variable.list.is_some() && !matches!(variable.kind, Kind::Letters(_))
        };
        if subjects.is_empty() && ids.iter().any(is_list) {
            ids.retain(is_list);
        }
        let has = |word| words.contains(&word);
        let mut of_graph = Vec::new();
        for &word in words {
            let order = |rising, strict| Order { rising, strict: strict || has("strictly") };
            match word {
                "distinct" => self.distinct(&ids, clause)?,
                "sorted" if has("decreasing") || has("nonincreasing") => {}
                "sorted" | "nondecreasing" => self.order(&ids, order(true, false), clause)?,
                "increasing" => self.order(&ids, order(true, true), clause)?,
                "nonincreasing" => self.order(&ids, order(false, false), clause)?,
                "decreasing" => self.order(&ids, order(false, true), clause)?,
                "permutation" => ids.iter().try_for_each(|&id| self.permutation(id, clause))?,
                "parents" => self.parents(ids[0], clause)?,
                "balanced" => ids.iter().try_for_each(|&id| self.balanced(id, clause))?,
                "strictly" => {}
                _ => of_graph.push(word),
            }
        }
        if of_graph.is_empty() {
            return Ok(());
        }
        self.graph(&ids, &of_graph, clause)
    }

    fn span(&self, id: Id, clause: &Clause) -> Result<Span, Invalid> {
        self.model.span_of(id).cloned().ok_or_else(|| {
            let name = &self.model.variables[id].name;
            clause.at.error(format!(
                "`{}` needs a list or a repeat, but `{name}` is a single value",
                clause.text
            ))
        })
    }

    fn distinct(&mut self, ids: &[Id], clause: &Clause) -> Result<(), Invalid> {
        let variables = &self.model.variables;
        let first = &variables[ids[0]];
        let (home, block) = (first.block, &self.model.blocks[first.block]);
        let is_repeated = block.span.is_some() && !block.is_cases;
        let is_string = |id: Id| matches!(variables[id].kind, Kind::Letters(_));
        let is_single = |&id: &Id| variables[id].list.is_none() || (is_string(id) && is_repeated);
        let line = clause.at.line;
        if !ids.iter().all(is_single) {
            for &id in ids {
                self.span(id, clause)?;
                let grid = self.grids.iter().find(|grid| grid.0 == id);
                let scope = grid.map_or(self.model.variables[id].block, |grid| grid.1);
                self.add_unique(Unique { key: vec![id], by_line: false, scope, line });
            }
        } else if is_repeated && ids.iter().all(|&id| variables[id].at.line == first.at.line) {
            self.add_unique(Unique { key: ids.to_vec(), by_line: true, scope: block.parent, line });
        } else if ids.len() > 1 && ids.iter().all(|&id| variables[id].block == home) && !is_repeated
        {
            for (index, &a) in ids.iter().enumerate() {
                for &b in &ids[..index] {
                    self.attach(Op::Unequal.of(Expr::Var(a), Expr::Var(b)), clause)?;
                }
            }
        } else {
            self.span(ids[0], clause)?;
            return Err(clause.at.error("the names that are distinct together must share a line"));
        }
        Ok(())
    }

    fn add_unique(&mut self, unique: Unique) {
        let index = self.model.uniques.len();
        for &id in unique.key.iter().filter(|_| unique.by_line) {
            let variable = &mut self.model.variables[id];
            variable.is_kept |= variable.list.is_some();
        }
        self.model.variables[unique.key[unique.key.len() - 1]].uniques.push(index);
        self.model.blocks[unique.scope].uniques.push(index);
        self.model.uniques.push(unique);
    }

    fn order(&mut self, ids: &[Id], order: Order, clause: &Clause) -> Result<(), Invalid> {
        let id = ids[0];
        self.span(id, clause)?;
        let variable = &mut self.model.variables[id];
        if ids.len() > 1 {
            return Err(clause.at.error(format!(
                "say which value is in order, as in `{} is sorted`",
                variable.name
            )));
        } else if matches!(variable.kind, Kind::Words(_))
            || variable.order.map_or(false, |known| known.rising != order.rising)
        {
            return Err(clause.at.error(format!("`{}` can't be in this order", variable.name)));
        }
        let strict = order.strict || variable.order.map_or(false, |known| known.strict);
        (variable.order, variable.is_kept) = (Some(Order { strict, ..order }), true);
        Ok(())
    }

    /// From 1, unless a lower bound says otherwise.
    fn permutation(&mut self, id: Id, clause: &Clause) -> Result<(), Invalid> {
        let Span { mut count, length, .. } = self.span(id, clause)?;
        let is_grid = self.grids.iter().any(|grid| grid.0 == id);
        let variable = &mut self.model.variables[id];
        if let Some(rows) = self.model.blocks[variable.block].span.as_ref().filter(|_| is_grid) {
            count = Op::Mul.of(rows.count.clone(), count);
        }
        let is_skippable = variable.is_optional && variable.list.is_none();
        if variable.kind != Kind::Integer || is_skippable || length.is_some() {
            return Err(clause.at.error("a permutation is a list of integers with a count"));
        }
        let first = variable.lows.iter().find_map(Expr::constant).unwrap_or(1);
        let last = count.plus(first.saturating_sub(1));
        for (bounds, bound) in
            [(&mut variable.lows, Expr::Const(first)), (&mut variable.highs, last)]
        {
            if !bounds.contains(&bound) {
                bounds.push(bound);
            }
        }
        variable.is_permutation = variable.list.is_some() && !is_grid;
        self.distinct(&[id], clause)
    }

    /// A string of brackets. The first letter of the two in ASCII opens.
    fn balanced(&mut self, id: Id, clause: &Clause) -> Result<(), Invalid> {
        let variable = &self.model.variables[id];
        let misuse = || clause.at.error("`balanced` needs a string of two letters, such as \"()\"");
        let (Kind::Letters(letters), Some(span)) = (&variable.kind, &variable.list) else {
            return Err(misuse());
        };
        let [opening, _] = letters[..] else { return Err(misuse()) };
        let is_even = Op::Equal.of(Op::Rem.of(span.count.clone(), Expr::Const(2)), Expr::Const(0));
        let opens = Op::Equal.of(Expr::Var(id), Expr::Const(opening.into()));
        let step = Op::Mul.of(opens, Expr::Const(2)).plus(-1);
        let depth = self.declare_tally(
            "depth",
            Kind::Tally { fold: Op::Add, term: step.clone(), source: id },
            id,
            variable.block,
        )?;
        // A value's conditions are checked before it is added to its tallies.
        let stays_open = Op::AtMost.of(Expr::Const(0), Op::Add.of(Expr::Var(depth), step));
        let condition = |expr| Condition { expr, text: clause.text.clone(), line: clause.at.line };
        let variable = &mut self.model.variables[id];
        variable.conditions.push(condition(stays_open));
        variable.closing.push(condition(Op::Equal.of(Expr::Var(depth), Expr::Const(0))));
        self.attach(is_even, clause)
    }

    /// Each node's parent comes before it.
    fn parents(&mut self, id: Id, clause: &Clause) -> Result<(), Invalid> {
        let span = self.span(id, clause)?;
        if span.position_of_root().is_none() || self.model.variables[id].kind != Kind::Integer {
            return Err(clause.at.error(
                "parents are integers from the second node on, as in `p[2..n]` or `p[1..n-1]`",
            ));
        }
        let root = Expr::Const(span.position_of_root().unwrap_or(0).into());
        self.attach(Op::AtMost.of(root, Expr::Var(id)), clause)?;
        self.attach(Op::AtMost.of(Expr::Var(id).plus(1), Expr::Var(span.position)), clause)
    }

    fn graph(&mut self, ids: &[Id], words: &[&str], clause: &Clause) -> Result<(), Invalid> {
        let span = self.span(ids[0], clause)?;
        let first = &self.model.variables[ids[0]];
        let (block, is_list) = (first.block, first.list.is_some());
        let known = if is_list { &first.graph } else { &self.model.blocks[block].graph };
        let mut graph = match known.clone() {
            Some(graph) => graph,
            None => self.new_graph(ids, &span, words, clause)?,
        };
        let rules = &mut graph.rules;
        for &word in words {
            let shape =
                [("path", Shape::Path), ("star", Shape::Star), ("caterpillar", Shape::Caterpillar)];
            let shape = shape.iter().find(|shape| shape.0 == word).map(|shape| shape.1);
            rules.shape = rules.shape.or(shape);
            rules.directed |= matches!(word, "directed" | "dag");
            rules.simple |= word == "simple";
            rules.connected |= shape.is_some() || matches!(word, "connected" | "tree");
            rules.forest |= shape.is_some() || matches!(word, "forest" | "tree");
            rules.dag |= matches!(word, "acyclic" | "dag");
        }
        if is_list {
            if !(rules.connected && rules.forest) {
                return Err(clause.at.error(
                    "a list can be a `tree` of parents: give other graphs as repeated lines",
                ));
            }
            self.model.variables[ids[0]].graph = Some(graph);
        } else {
            self.model.blocks[block].graph = Some(graph);
        }
        Ok(())
    }

    /// Takes the nodes' numbers from the ends' bounds. A tree's follow from its size.
    fn new_graph(
        &mut self,
        ids: &[Id],
        span: &Span,
        words: &[&str],
        clause: &Clause,
    ) -> Result<Graph, Invalid> {
        let variables = &self.model.variables;
        let is_end = |id: Id| {
            variables[id].kind == Kind::Integer
                && variables[id].list.is_none()
                && !variables[id].is_optional
        };
        let (ends, values) = match *ids {
            [list, ..]
                if variables[list].list.is_some() && variables[list].kind == Kind::Integer =>
            {
                ([span.position, list], vec![list])
            }
            [u, v, ..] if is_end(u) && is_end(v) && self.are_neighbours(u, v) => {
                ([u, v], vec![u, v])
            }
            _ => {
                return Err(clause.at.error(
                    "an edge is two integers side by side, as in `repeat m: u v: 1..n, graph`",
                ));
            }
        };
        let start = variables[span.position].moment;
        let is_tree =
            words.iter().any(|word| matches!(*word, "tree" | "path" | "star" | "caterpillar"));
        let outermost = |builder: &Builder,
                         inner: Op,
                         outer: Op,
                         of: fn(&crate::model::Variable) -> &Vec<Expr>| {
            let tightest = |&id: &Id| {
                let bounds = of(&builder.model.variables[id]).iter();
                bounds
                    .filter(|bound| builder.model.is_known_before(bound, start))
                    .cloned()
                    .reduce(|a, b| inner.of(a, b))
            };
            values.iter().filter_map(tightest).reduce(|a, b| outer.of(a, b))
        };
        let first = match span.position_of_root().filter(|_| values.len() == 1) {
            Some(root) => Expr::Const(root.into()),
            None => outermost(self, Op::Max, Op::Min, |variable| &variable.lows)
                .unwrap_or(Expr::Const(1)),
        };
        let by_size = (is_tree && span.length.is_none())
            .then(|| Op::Add.of(first.clone(), span.count.clone()));
        let stated = outermost(self, Op::Min, Op::Max, |variable| &variable.highs)
            .filter(|_| values.len() == 2);
        let last = stated
            .or(by_size)
            .ok_or_else(|| clause.at.error("give the nodes' range, as in `u v: 1..n, graph`"))?;
        for id in values {
            let variable = &mut self.model.variables[id];
            for (bounds, bound) in [(&mut variable.lows, &first), (&mut variable.highs, &last)] {
                if !bounds.contains(bound) {
                    bounds.push(bound.clone());
                }
            }
        }
        Ok(Graph { ends, nodes: [first, last], rules: GraphRules::default(), line: clause.at.line })
    }

    fn are_neighbours(&self, u: Id, v: Id) -> bool {
        let are_they = |pair: &[Field]| matches!(*pair, [Field::Variable(a), Field::Variable(b)] if (a, b) == (u, v));
        let steps = &self.model.blocks[self.model.variables[u].block].steps;
        steps
            .iter()
            .any(|step| matches!(step, Step::Line(forms) if forms[0].windows(2).any(are_they)))
    }

    /// `acyclic` means a forest unless some clause says `directed`.
    pub fn settle_graphs(&mut self) {
        for graph in self.model.blocks.iter_mut().filter_map(|block| block.graph.as_mut()) {
            let rules = &mut graph.rules;
            rules.forest |= rules.dag && !rules.directed;
            rules.dag &= !rules.forest;
        }
    }
}

impl Span {
    /// In a list of parents, the node before the first position.
    fn position_of_root(&self) -> Option<i64> {
        (self.first > 0).then_some(self.first - 1)
    }
}
