//! The part of a walk that builds graphs edge by edge, and mends an edge that would spoil one.

use super::walker::{DeadEnd, MAX_CASE_BYTES, Outcome, Walker, empty, write};
use super::wiring::Wiring;
use crate::generate::source::{Ask, GraphAsk, Remedy, ValueSource};
use crate::model::{Block, Graph, GraphRules, Id, graph};

/// How many nodes on from an unfit edge's end are tried, before all pairs are gone through.
const NEIGHBOURS: u64 = 6;

impl<S: ValueSource> Walker<'_, '_, S> {
    /// Without `block`, the graph is a list of parents.
    pub fn open_graph(
        &mut self,
        graph: &Graph,
        edges: usize,
        block: Option<&Block>,
    ) -> Outcome<Wiring> {
        let (rules, stuck) = (graph.rules, DeadEnd::Rule(graph.line));
        let [first, last] = graph.nodes.each_ref().map(|label| self.evaluate(label));
        let (first_label, last_label) = first.zip(last).ok_or(stuck)?;
        let nodes = i64::try_from((i128::from(last_label) - i128::from(first_label) + 1).max(0))
            .map_err(|_| stuck)? as u64;
        let pairs = u128::from(nodes) * u128::from(nodes.saturating_sub(1))
            / if rules.has_ordered_pairs() { 1 } else { 2 };
        if (rules.connected && nodes > edges as u64 + 1)
            || (edges > 0
                && (nodes == 0
                    || (rules.dag && nodes == 1)
                    || (rules.forest && nodes <= edges as u64)))
            || (rules.simple && edges as u128 > pairs)
        {
            return Err(stuck);
        }
        let mut wiring = self.state.spare_wirings.pop().unwrap_or_default();
        (wiring.rules, wiring.first_label, wiring.nodes, wiring.wanted) =
            (rules, first_label, nodes, edges);
        (wiring.next_planned, wiring.cursor) = (0, [0, 0]);
        if wiring.tracks_components() {
            if nodes > (MAX_CASE_BYTES / 2) as u64 {
                return Err(DeadEnd::Size(graph.line));
            }
            wiring.components.reset(nodes as usize);
            wiring.degrees.clear();
            wiring.degrees.resize(nodes as usize, 0);
        }
        self.state.prepared += edges + wiring.degrees.len() / 8;
        wiring.edges.clear();
        wiring.planned.clear();
        empty(&mut wiring.present);
        let ask = GraphAsk { rules, nodes, edges, is_rooted: block.is_none() };
        self.source.prepare_graph(self.choices, ask, &mut wiring.planned);
        if let Some(block) = block.filter(|_| !wiring.planned.is_empty()) {
            self.arrange_edges(block, graph, ask, &mut wiring.planned);
        }
        Ok(wiring)
    }

    /// Directed cycles and shapes aren't watched edge by edge, so they are checked here.
    pub fn close_graph(&mut self, graph: &Graph, wiring: Wiring) -> Outcome {
        let rules = graph.rules;
        let is_flawed = (rules.dag || rules.shape.is_some())
            && graph::check(GraphRules { simple: false, ..rules }, wiring.nodes, &wiring.edges)
                .is_err();
        self.state.spare_wirings.push(wiring);
        if is_flawed { Err(DeadEnd::Rule(graph.line)) } else { Ok(()) }
    }

    /// Writes both ends of the next edge. The caller adds it once its line is complete.
    pub fn edge(&mut self, graph: &Graph) -> Outcome<[u64; 2]> {
        let stuck = DeadEnd::Rule(graph.line);
        let mut wiring = self.wiring.take().ok_or(stuck)?;
        let edge = self.choose_edge(graph, &mut wiring);
        let labels = edge.map(|edge| edge.map(|node| wiring.label(node)));
        self.wiring = Some(wiring);
        for (id, label) in graph.ends.into_iter().zip(labels.ok_or(stuck)?) {
            self.commit(id)?;
            write(&mut self.state.text, self.model, &self.model.variables[id], label, 0);
        }
        edge.ok_or(stuck)
    }

    fn choose_edge(&mut self, graph: &Graph, wiring: &mut Wiring) -> Option<[u64; 2]> {
        // A line that is drawn again gets a fresh edge, and the next line its planned one.
        let is_first_try = wiring.next_planned <= wiring.edges.len();
        wiring.next_planned = wiring.edges.len() + 1;
        let [u, v] = match wiring.planned.get(wiring.edges.len()) {
            Some(&edge) if is_first_try => edge,
            _ => {
                let (lo, hi) = (wiring.label(0), wiring.label(wiring.nodes - 1));
                let mut end = |id: Id| {
                    Some(wiring.node(self.source.pick(self.choices, Ask { id, lo, hi, unit: 1 })?))
                };
                [end(graph.ends[0])?, end(graph.ends[1])?]
            }
        };
        if self.fits(graph, wiring, [u, v]) {
            return Some([u, v]);
        } else if S::REMEDY == Remedy::Reject {
            return None;
        }
        let nodes = wiring.nodes;
        let nearby =
            (0..=NEIGHBOURS).flat_map(|step| [[u, (v + step) % nodes], [(v + step) % nodes, u]]);
        if let Some(edge) = nearby.skip(1).find(|&edge| self.fits(graph, wiring, edge)) {
            return Some(edge);
        }
        while wiring.cursor[0] < nodes && self.has_patience() {
            let [a, b] = wiring.cursor;
            if self.fits(graph, wiring, [a, b]) {
                return Some([a, b]);
            }
            self.state.wasted += 1;
            let is_spent = b + 1 == nodes
                || wiring.degrees.get(a as usize) == Some(&2) && graph.rules.shape.is_some();
            wiring.cursor = if is_spent { [a + 1, 0] } else { [a, b + 1] };
        }
        None
    }

    /// Sets both ends, and says whether they suit the graph and their own rules.
    fn fits(&mut self, graph: &Graph, wiring: &mut Wiring, edge: [u64; 2]) -> bool {
        graph.ends.into_iter().zip(edge).all(|(id, node)| {
            let (label, variable) = (wiring.label(node), &self.model.variables[id]);
            let is_in_order = variable
                .order
                .zip(self.state.memory.columns[id].latest().last())
                .is_none_or(|(order, &previous)| {
                    if label == previous {
                        !order.strict
                    } else {
                        (label > previous) == order.rising
                    }
                });
            self.state.memory.values[id] = label.into();
            is_in_order
                && self.bounds(id).is_some_and(|(lo, hi)| (lo..=hi).contains(&label))
                && (self.plan.rules[id].is_free || self.admits(id, label).is_ok())
        }) && wiring.allows(edge)
    }
}
