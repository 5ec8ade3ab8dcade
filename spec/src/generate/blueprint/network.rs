//! Graphs, with their weights, on which searches and shortest paths do the most work.

use gainsay_core::choices::Choices;

use crate::generate::graphs::{Numbering, Tree, add_pairs, graph};
use crate::generate::source::GraphAsk;

/// The rows of a lattice. Long and narrow ones make queue-based Bellman-Ford quadratic.
const LATTICE_ROWS: u64 = 10;
/// The weights along a lattice go up to this, and those across it are 0.
const LATTICE_WEIGHT: i64 = 100_000;
/// The weight of an edge that is only there to make up the count.
const HEAVY: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Network {
    /// A tree, and random edges if more are wanted.
    Around(Tree, Numbering),
    Cycle,
    /// As many components as can each have a cycle.
    Triangles,
    /// Layers of this width, each joined to all of the next: exponentially many paths.
    Layered(u64),
    /// Each of many nodes shortens the way to one hub, which has many neighbours.
    Hub,
    Lattice,
    /// Longer jumps cost more than their steps, so every edge shortens a way.
    Convex,
}

impl Default for Network {
    fn default() -> Self {
        Network::Around(Tree::Random, Numbering::Any)
    }
}

impl Network {
    pub fn tree(self) -> Tree {
        match self {
            Network::Around(tree, _) => tree,
            _ => Tree::Random,
        }
    }

    pub fn has_weights(self) -> bool {
        matches!(self, Network::Hub | Network::Lattice | Network::Convex)
    }

    /// Plans the edges. Returns how far above the lightest each one's weight is, if it matters.
    pub fn plan(self, choices: &mut Choices, ask: GraphAsk, edges: &mut Vec<[u64; 2]>) -> Vec<u64> {
        let nodes = ask.nodes.min(ask.edges as u64 + 1);
        let is_free = nodes > 4 && !ask.rules.forest && !ask.is_rooted;
        let needs_back_edges = ask.rules.has_ordered_pairs();
        let mut weighted: Vec<([u64; 2], u64)> = match self {
            Network::Cycle if is_free => {
                let closing = if ask.rules.dag { [0, nodes - 1] } else { [nodes - 1, 0] };
                (1..nodes).map(|node| [node - 1, node]).chain([closing]).map(|e| (e, 0)).collect()
            }
            Network::Triangles if is_free && !ask.rules.connected && !ask.rules.dag => {
                let next = |node: u64| node / 3 * 3 + (node + 1) % 3;
                (0..nodes / 3 * 3).map(|node| ([node, next(node)], 0)).collect()
            }
            Network::Layered(width) if is_free => layers(nodes, width, ask.edges),
            Network::Hub if is_free => hub(choices, nodes, ask),
            Network::Lattice if is_free => lattice(choices, nodes, needs_back_edges),
            Network::Convex if is_free => {
                let jumps =
                    |length| (length..nodes).map(move |to| ([to - length, to], length * length));
                (1..nodes).flat_map(jumps).take(ask.edges).collect()
            }
            _ => {
                let numbering = if let Network::Around(_, numbering) = self {
                    numbering
                } else {
                    Numbering::Any
                };
                graph(choices, ask, self.tree(), numbering, edges);
                return Vec::new();
            }
        };
        weighted.truncate(ask.edges);
        if self == Network::Lattice {
            choices.shuffle(&mut weighted);
        }
        edges.extend(weighted.iter().map(|&(edge, _)| edge));
        add_pairs(choices, ask, edges);
        let weights = weighted.into_iter().map(|(_, weight)| weight);
        weights.chain(std::iter::repeat(HEAVY)).take(ask.edges).collect()
    }
}

fn layers(nodes: u64, width: u64, wanted: usize) -> Vec<([u64; 2], u64)> {
    // Narrower layers, if there are too few edges to reach the last node.
    let width = width.min(wanted as u64 / (nodes - 1)).max(1);
    let before = |node: u64| match (node - 1) / width {
        0 => 0..1,
        layer => 1 + (layer - 1) * width..1 + layer * width,
    };
    (1..nodes).flat_map(|node| before(node).map(move |from| ([from, node], 0))).collect()
}

fn hub(choices: &mut Choices, nodes: u64, ask: GraphAsk) -> Vec<([u64; 2], u64)> {
    // Each way to the hub takes one edge more than a tree would.
    let ways = (nodes / 2).min(ask.edges as u64 + 2 - nodes);
    let hub = ways + 1;
    let to_hub = (1..=ways).flat_map(|way| [([0, way], way), ([way, hub], 2 * (ways - way))]);
    let mut neighbours: Vec<u64> = (hub + 1..nodes).collect();
    // Spare edges leave the hub too, where the rules allow that.
    if ask.rules.has_ordered_pairs() {
        neighbours.extend(1..hub);
    }
    let rounds = if ask.rules.simple { 1 } else { ask.edges.div_ceil(neighbours.len()) };
    let mut neighbours = neighbours.repeat(rounds);
    neighbours.truncate(ask.edges - 2 * ways as usize);
    choices.shuffle(&mut neighbours);
    // The leaves lie beyond every way to the hub, so a search for one of them can't stop early.
    to_hub.chain(neighbours.into_iter().map(|node| ([hub, node], 2 * ways))).collect()
}

fn lattice(choices: &mut Choices, nodes: u64, needs_back_edges: bool) -> Vec<([u64; 2], u64)> {
    let rows = LATTICE_ROWS.min(nodes.isqrt());
    let lower = || (1..nodes).filter(move |node| node % rows > 0);
    let mut edges: Vec<_> = lower().map(|node| ([node - 1, node], 0)).collect();
    // The first row comes first: with the columns, it connects the nodes.
    for row in 0..rows {
        let along = (row + rows..nodes).step_by(rows as usize);
        edges.extend(along.map(|to| ([to - rows, to], choices.pick(1, LATTICE_WEIGHT) as u64)));
    }
    edges.extend(lower().filter(|_| needs_back_edges).map(|node| ([node, node - 1], 0)));
    edges
}
