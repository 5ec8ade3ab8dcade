//! Checks that edges make the graph that a spec asks for.

use super::ways::Adjacency;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Path,
    Star,
    Caterpillar,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphRules {
    pub directed: bool,
    pub simple: bool,
    /// Whatever the edges' directions.
    pub connected: bool,
    /// No cycle, whatever the edges' directions.
    pub forest: bool,
    /// No cycle along the edges' directions.
    pub dag: bool,
    pub shape: Option<Shape>,
}

/// Disjoint sets of nodes.
#[derive(Clone, Debug, Default)]
pub struct Components {
    leaders: Vec<usize>,
    count: usize,
}

impl Components {
    pub fn reset(&mut self, nodes: usize) {
        self.leaders.clear();
        self.leaders.extend(0..nodes);
        self.count = nodes;
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn leader(&mut self, mut node: usize) -> usize {
        while self.leaders[node] != node {
            self.leaders[node] = self.leaders[self.leaders[node]];
            node = self.leaders[node];
        }
        node
    }

    /// Whether the two were apart. The lower leader leads the union.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.leader(a), self.leader(b));
        self.leaders[a.max(b)] = a.min(b);
        self.count -= usize::from(a != b);
        a != b
    }
}

/// What is wrong with a graph, and the index of the edge to blame if there is one.
pub type Flaw = (Option<usize>, &'static str);

/// `edges` join nodes numbered from 0 and below `nodes`.
pub fn check(rules: GraphRules, nodes: u64, edges: &[[u64; 2]]) -> Result<(), Flaw> {
    const APART: Flaw = (None, "the graph must be connected");
    if rules.simple {
        check_simple(rules.directed, edges)?;
    }
    if rules.connected && nodes > edges.len() as u64 + 1 {
        return Err(APART);
    } else if !(rules.connected || rules.forest || rules.dag) {
        return Ok(());
    }
    // Nodes without edges are left out if they are most, so that a huge count allocates nothing.
    let (nodes, edges) = match nodes <= 2 * edges.len() as u64 + 1 {
        true => (nodes as usize, edges.iter().map(|edge| edge.map(|node| node as usize)).collect()),
        false => renumbered(edges.iter().copied()),
    };
    let mut components = Components::default();
    components.reset(nodes);
    for (index, &[u, v]) in edges.iter().enumerate() {
        if !components.join(u, v) && rules.forest {
            return Err((Some(index), "this edge closes a cycle"));
        }
    }
    if rules.connected && components.count() > 1 {
        return Err(APART);
    } else if rules.dag && has_directed_cycle(nodes, &edges) {
        return Err((None, "the graph must have no directed cycle"));
    }
    rules.shape.map_or(Ok(()), |shape| check_shape(shape, nodes, &edges))
}

fn check_simple(directed: bool, edges: &[[u64; 2]]) -> Result<(), Flaw> {
    let key = |&[u, v]: &[u64; 2]| if directed || u < v { [u, v] } else { [v, u] };
    let mut sorted: Vec<_> = edges.iter().map(key).zip(0..).collect();
    sorted.sort_unstable();
    let repeats = sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1);
    let repeat = repeats.min().map(|index| (Some(index), "a simple graph has no edge twice"));
    let own = edges
        .iter()
        .position(|[u, v]| u == v)
        .map(|index| (Some(index), "a simple graph has no loop"));
    repeat.into_iter().chain(own).min().map_or(Ok(()), Err)
}

/// How many nodes have an edge, and the edges with those nodes numbered from 0.
pub fn renumbered<T: Ord + Copy>(
    edges: impl Iterator<Item = [T; 2]> + Clone,
) -> (usize, Vec<[usize; 2]>) {
    let mut used: Vec<T> = edges.clone().flatten().collect();
    used.sort_unstable();
    used.dedup();
    let rank = |node| used.partition_point(|&other| other < node);
    (used.len(), edges.map(|edge| edge.map(rank)).collect())
}

/// A side for each node, which the earliest edges cross, and whether all edges do.
pub fn sides(nodes: usize, edges: &[[usize; 2]]) -> (Vec<bool>, bool) {
    // Node 2k stands for k on one side, and 2k + 1 for k on the other.
    let mut components = Components::default();
    components.reset(2 * nodes);
    let mut is_bipartite = true;
    for &[u, v] in edges {
        if components.leader(2 * u) == components.leader(2 * v) {
            is_bipartite = false;
        } else {
            components.join(2 * u, 2 * v + 1);
            components.join(2 * u + 1, 2 * v);
        }
    }
    ((0..nodes).map(|node| components.leader(2 * node) % 2 == 1).collect(), is_bipartite)
}

/// Peels off nodes that no edge enters. Only a cycle leaves some behind.
fn has_directed_cycle(nodes: usize, edges: &[[usize; 2]]) -> bool {
    let adjacency = Adjacency::new(nodes, edges, &[0]);
    let mut entering = vec![0usize; nodes];
    edges.iter().for_each(|&[_, v]| entering[v] += 1);
    let mut free: Vec<usize> = (0..nodes).filter(|&node| entering[node] == 0).collect();
    while let Some(node) = free.pop() {
        for &(target, _) in adjacency.leaving(node) {
            entering[target] -= 1;
            if entering[target] == 0 {
                free.push(target);
            }
        }
    }
    entering.iter().any(|&count| count > 0)
}

fn check_shape(shape: Shape, nodes: usize, edges: &[[usize; 2]]) -> Result<(), Flaw> {
    let degrees = |wanted: &dyn Fn(&&[usize; 2]) -> bool| {
        let mut degrees = vec![0usize; nodes];
        edges.iter().filter(wanted).flatten().for_each(|&node| degrees[node] += 1);
        degrees
    };
    let all = degrees(&|_| true);
    let inner = degrees(&|edge| edge.iter().all(|&node| all[node] > 1));
    let (degrees, most, rule) = match shape {
        Shape::Path => (&all, 2, "the tree must be a path"),
        Shape::Star => (&inner, 0, "the tree must be a star"),
        Shape::Caterpillar => (&inner, 2, "the tree must be a caterpillar"),
    };
    degrees.iter().all(|&degree| degree <= most).then_some(()).ok_or((None, rule))
}
