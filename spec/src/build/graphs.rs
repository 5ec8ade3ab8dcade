//! Applies words such as `tree`, `simple` and `bipartite`, and claims such as `1 reaches n`.

use super::builder::{Builder, Site};
use crate::analysis::End;
use crate::model::ways::Spot;
use crate::model::{Expr, Field, Graph, GraphRules, Id, Kind, Op, Sequence, Shape, Span, Test};
use crate::syntax::clause::Clause;
use crate::syntax::formula::Formula;
use gainsay_core::scan::Invalid;

impl Builder {
    /// Each node's parent comes before it.
    pub fn parents(&mut self, site: &Site, id: Id, clause: &Clause) -> Result<(), Invalid> {
        let span = self.span(id, clause)?;
        if span.position_of_root().is_none() || self.model.variables[id].kind != Kind::Integer {
            return Err(clause.at.error(
                "parents are integers from the second node on, as in `p[2..n]` or `p[1..n-1]`",
            ));
        }
        let root = Expr::Const(span.position_of_root().unwrap_or(0).into());
        self.attach(site, Op::AtMost.of(root, Expr::Var(id)), clause)?;
        self.attach(site, Op::AtMost.of(Expr::Var(id).plus(1), Expr::Var(span.position)), clause)
    }

    pub fn graph(
        &mut self,
        site: &Site,
        ids: &[Id],
        words: &[&str],
        clause: &Clause,
    ) -> Result<(), Invalid> {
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
            if shape.is_some() && rules.shape.is_some_and(|known| Some(known) != shape) {
                return Err(clause.at.error("a tree can be given only one shape"));
            }
            rules.shape = rules.shape.or(shape);
            rules.directed |= matches!(word, "directed" | "dag" | "strongly connected");
            rules.simple |= matches!(word, "simple" | "tournament");
            rules.connected |=
                shape.is_some() || matches!(word, "connected" | "tree" | "strongly connected");
            rules.forest |= shape.is_some() || matches!(word, "forest" | "tree");
            rules.dag |= matches!(word, "acyclic" | "dag");
        }
        if is_list {
            if !(rules.connected && rules.forest)
                || words.iter().any(|word| matches!(*word, "tournament" | "strongly connected"))
            {
                return Err(clause.at.error(
                    "a list can be a `tree` of parents: give other graphs as repeated lines",
                ));
            }
            self.model.variables[ids[0]].graph = Some(graph);
            return Ok(());
        }
        self.model.blocks[block].graph = Some(graph.clone());
        for &word in words {
            match word {
                "bipartite" => {
                    self.test_edges(site, &graph, Test::Bipartite, Vec::new(), clause)?
                }
                "strongly connected" => {
                    let test = Test::Reach { is_directed: true, from: Spot::All, to: Spot::All };
                    self.test_edges(site, &graph, test, graph.nodes.to_vec(), clause)?;
                }
                "tournament" => {
                    let others = Op::Sub.of(graph.nodes[1].clone(), graph.nodes[0].clone());
                    let pairs =
                        Op::Div.of(Op::Mul.of(others.clone().plus(1), others), Expr::Const(2));
                    self.attach(site, Op::Equal.of(span.count.clone(), pairs), clause)?;
                    self.tournaments.push(block);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn test_edges(
        &mut self,
        site: &Site,
        graph: &Graph,
        test: Test,
        numbers: Vec<Expr>,
        clause: &Clause,
    ) -> Result<(), Invalid> {
        graph.ends.iter().for_each(|&id| self.model.variables[id].is_kept = true);
        self.attach(
            site,
            Expr::Test(test, graph.ends.map(Sequence::Column).to_vec(), numbers),
            clause,
        )
    }

    /// `1 reaches n`, where an end that is `None` is `all`.
    pub fn apply_reach(
        &mut self,
        site: &Site,
        ends: &[Option<Formula>; 2],
        clause: &Clause,
    ) -> Result<(), Invalid> {
        let block = site.own.first().map_or(site.block, |&id| self.model.variables[id].block);
        let is_tournament = self.tournaments.contains(&block);
        let graph = self.model.blocks[block].graph.as_mut().ok_or_else(|| {
            clause.at.error(
                "this belongs on the line of a `graph`, or with `avoiding '#'` on that of a grid",
            )
        })?;
        let [from, to] =
            ends.each_ref().map(|end| if end.is_some() { Spot::At } else { Spot::All });
        graph.rules.connected |= from == Spot::All || to == Spot::All;
        let (graph, scope) = (graph.clone(), self.scope(site, &[]));
        let mut numbers = graph.nodes.to_vec();
        for end in ends.iter().flatten() {
            numbers.push(self.integer(&scope, end)?);
        }
        let test = Test::Reach { is_directed: graph.rules.directed || is_tournament, from, to };
        self.test_edges(site, &graph, test, numbers, clause)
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
        let outermost = |end: End| {
            let bounds = values.iter().filter_map(|&id| self.steady_bound(id, end, start));
            bounds.reduce(|a, b| end.opposite().tighter().of(a, b))
        };
        let first = match span.position_of_root().filter(|_| values.len() == 1) {
            Some(root) => Expr::Const(root.into()),
            None => outermost(End::Low).unwrap_or(Expr::Const(1)),
        };
        let by_size = (is_tree && span.length.is_none())
            .then(|| Op::Add.of(first.clone(), span.count.clone()));
        let stated = outermost(End::High).filter(|_| values.len() == 2);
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
        self.model.blocks[self.model.variables[u].block]
            .forms()
            .any(|form| form.fields.windows(2).any(are_they))
    }

    /// `acyclic` means a forest unless some clause says `directed`.
    pub fn settle_graphs(&mut self) {
        for (index, block) in self.model.blocks.iter_mut().enumerate() {
            let Some(Graph { rules, .. }) = &mut block.graph else { continue };
            // No two nodes of a tournament are joined both ways, as in a simple undirected graph.
            let is_tournament = self.tournaments.contains(&index);
            rules.forest |= rules.dag && !rules.directed && !is_tournament;
            rules.directed = if is_tournament { rules.dag } else { rules.directed };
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
