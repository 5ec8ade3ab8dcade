//! Changes planned edges to make a graph bipartite, or to have ways between its nodes.

use gainsay_core::choices::Choices;
use rustc_hash::FxHashSet;

use crate::generate::source::GraphAsk;
use crate::model::graph::{renumbered, sides};
use crate::model::ways::Adjacency;

type Edge = [u64; 2];

/// The nodes that have an edge, and the edges by the indices of those.
fn compact(edges: &[Edge]) -> (Vec<u64>, Vec<[usize; 2]>) {
    let (nodes, small) = renumbered(edges.iter().copied());
    let mut labels = vec![0; nodes];
    for (&node, &label) in small.iter().flatten().zip(edges.iter().flatten()) {
        labels[node] = label;
    }
    (labels, small)
}

/// Keeps the edges that cross between two sides, which join the same parts, and draws the others anew.
pub fn make_bipartite(choices: &mut Choices, ask: GraphAsk, edges: &mut Vec<Edge>) {
    let (rules, wanted) = (ask.rules, ask.edges);
    let is_two_way = rules.has_ordered_pairs();
    let (labels, small) = compact(edges);
    let side = sides(labels.len(), &small).0;
    let mut groups = [false, true].map(|own| {
        (0..labels.len()).filter(|&k| side[k] == own).map(|k| labels[k]).collect::<Vec<_>>()
    });
    let room =
        |groups: &[Vec<u64>; 2]| groups[0].len() * groups[1].len() * (1 + usize::from(is_two_way));
    // Each edge goes from the first side to the second until the end.
    let crossing = small.iter().filter(|&&[u, v]| side[u] != side[v]);
    let mut kept: Vec<(Edge, bool)> = crossing
        .map(|&[u, v]| {
            (if side[u] { [labels[v], labels[u]] } else { [labels[u], labels[v]] }, side[u])
        })
        .collect();
    if room(&groups) < if rules.simple { wanted } else { 1 } {
        let mut nodes: Vec<u64> = (0..ask.nodes.min(2 * wanted as u64)).collect();
        choices.shuffle(&mut nodes);
        (groups, kept) = Default::default();
        for (index, node) in nodes.into_iter().enumerate() {
            let (own, others) = (index % 2, &groups[1 - index % 2]);
            if rules.connected && index > 0 {
                let other = others[choices.range(0, others.len() - 1)];
                kept.push((
                    if own == 0 { [node, other] } else { [other, node] },
                    choices.one_in(2),
                ));
            }
            groups[own].push(node);
        }
    }
    let [first, second] = &groups;
    if second.is_empty() {
        return;
    }
    let key = |(edge, is_turned): (Edge, bool)| (edge, is_turned && is_two_way);
    let mut present: FxHashSet<_> = kept.iter().copied().map(key).collect();
    // Chance is slow to find the last free pairs of a dense graph.
    let mut all = Vec::new();
    if rules.simple && room(&groups) <= 3 * wanted {
        let pairs = first.iter().flat_map(|&u| second.iter().map(move |&v| [u, v]));
        all.extend(pairs.flat_map(|pair| [(pair, false), (pair, true)]));
        choices.shuffle(&mut all);
    }
    for _ in 0..8 * wanted + 64 {
        if kept.len() >= wanted {
            break;
        }
        let edge = all.pop().unwrap_or_else(|| {
            ([choices.one_of(first), choices.one_of(second)], choices.one_in(2))
        });
        kept.extend((!rules.simple || present.insert(key(edge))).then_some(edge));
    }
    choices.shuffle(&mut kept);
    *edges = kept
        .into_iter()
        .map(|([u, v], is_turned)| if is_turned && !rules.dag { [v, u] } else { [u, v] })
        .collect();
}

/// Lays paths that each leave the nodes so far and come back to them, and adds the planned edges.
pub fn connect_strongly(choices: &mut Choices, ask: GraphAsk, edges: &mut Vec<Edge>) {
    let nodes = ask.nodes as usize;
    if nodes < 2 || ask.edges < nodes {
        return;
    }
    let mut order: Vec<u64> = (0..ask.nodes).collect();
    choices.shuffle(&mut order);
    let paths = choices.near_ends(1, (ask.edges + 1 - nodes).min(nodes - 1));
    let (mut laid, mut start) = (Vec::with_capacity(ask.edges), 1);
    for later in (0..paths).rev() {
        let most = nodes - start - later;
        let length = if later == 0 {
            most
        } else {
            choices.range(1, (2 * most / (later + 1)).clamp(1, most))
        };
        let [from, to] = [(); 2].map(|()| order[choices.range(0, start - 1)]);
        let path = [&[from], &order[start..start + length], &[to]].concat();
        laid.extend(path.windows(2).map(|pair| [pair[0], pair[1]]));
        start += length;
    }
    let present: FxHashSet<Edge> = laid.iter().copied().collect();
    laid.extend(edges.iter().filter(|edge| !ask.rules.simple || !present.contains(*edge)));
    laid.truncate(ask.edges);
    choices.shuffle(&mut laid);
    *edges = laid;
}

/// Turns the edges of a connected graph so that `root` reaches all nodes, or all reach it.
pub fn root_at(root: u64, is_inward: bool, is_rising: bool, ask: GraphAsk, edges: &mut [Edge]) {
    let nodes = ask.nodes as usize;
    let small: Vec<[usize; 2]> = edges.iter().map(|edge| edge.map(|node| node as usize)).collect();
    let way = usize::from(is_inward);
    if !is_rising && Adjacency::new(nodes, &small, &[way]).reached(root as usize).len() == nodes {
        return;
    }
    let reached = Adjacency::new(nodes, &small, &[0, 1]).reached(root as usize);
    let mut ranks = vec![0; nodes];
    for (rank, &(node, _)) in reached.iter().enumerate() {
        ranks[node] = if is_inward { nodes - 1 - rank } else { rank } as u64;
    }
    let ordered =
        |[u, v]: Edge| if ranks[u as usize] <= ranks[v as usize] { [u, v] } else { [v, u] };
    if is_rising {
        edges.iter_mut().for_each(|edge| *edge = ordered(*edge).map(|node| ranks[node as usize]));
    } else if ask.rules.dag {
        edges.iter_mut().for_each(|edge| *edge = ordered(*edge));
    } else {
        let present: FxHashSet<Edge> = edges.iter().copied().collect();
        for index in reached.into_iter().filter_map(|(_, edge)| edge) {
            if !present.contains(&ordered(edges[index])) {
                edges[index].reverse();
            }
        }
    }
}

/// If there is no way between the two, moves one edge to lead on from as far as a way gets.
pub fn join([from, to]: Edge, is_directed: bool, is_rising: bool, edges: &mut [Edge]) {
    if is_rising {
        edges.iter_mut().for_each(|edge| edge.sort_unstable());
    }
    let (labels, small) = compact(&[&*edges, &[[from, from]]].concat());
    let ways: &[usize] = if is_directed { &[0] } else { &[0, 1] };
    let mut reached = Adjacency::new(labels.len(), &small, ways).reached(small[edges.len()][0]);
    if reached.iter().any(|&(node, _)| labels[node] == to) {
        return;
    }
    let on_the_way: FxHashSet<usize> = reached.iter().filter_map(|step| step.1).collect();
    // With no edge to spare, the last step is the one that moves.
    let spare =
        (0..edges.len()).rfind(|index| !on_the_way.contains(index)).or_else(|| reached.pop()?.1);
    let last = reached.iter().map(|&(node, _)| labels[node]).rfind(|&node| !is_rising || node < to);
    if let (Some(spare), Some(last)) = (spare, last) {
        edges[spare] = [last, to];
    }
}
