//! Random trees and graphs of the shapes that break solutions.

use gainsay_core::choices::Choices;
use rustc_hash::FxHashSet;

use super::source::GraphAsk;
use crate::model::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tree {
    Random,
    /// Each parent is one of the last few nodes.
    Deep,
    Path,
    Star,
    Caterpillar,
    /// A path that ends in a star.
    Broom,
    Binary,
    /// About as many paths from the root as each is long.
    Spider,
    /// A path with a star at each end.
    TwoHubs,
    /// Each parent is one of the last √n nodes: deep, and branching throughout.
    Bushy,
}

/// How a graph's nodes are numbered and its edges listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    Any,
    /// From the root outwards.
    Tidy,
    /// Numbered like that, and listed from the leaves inwards.
    Backwards,
    /// At random, but so that the tree stays deep from node 1, and along its edges' directions.
    Shuffled,
}

impl Tree {
    pub fn any(choices: &mut Choices) -> Tree {
        use Tree::*;
        let special = [Deep, Deep, Bushy, Path, Star, Caterpillar, Broom, Binary, Spider, TwoHubs];
        if choices.one_in(3) { Random } else { choices.one_of(&special) }
    }

    /// The parents of nodes 1 to `count`, each before its child.
    pub fn parents(self, choices: &mut Choices, count: u64) -> impl Iterator<Item = u64> {
        let spine = choices.pick(count as i64 / 3, 2 * count as i64 / 3 + 1);
        let legs = count.isqrt() as i64 + 1;
        (1..=count as i64).map(move |node| match self {
            Tree::Random => choices.pick(0, node - 1),
            Tree::Deep => choices.pick((node - 3).max(0), node - 1),
            Tree::Caterpillar if node > spine => choices.pick(0, spine),
            Tree::Broom if node > spine => spine,
            Tree::TwoHubs if node > spine / 2 => choices.one_of(&[0, spine / 2]),
            Tree::Path | Tree::Caterpillar | Tree::Broom | Tree::TwoHubs => node - 1,
            Tree::Spider => (node - legs).max(0),
            Tree::Bushy => choices.pick((node - legs).max(0), node - 1),
            Tree::Star => 0,
            Tree::Binary => (node - 1) / 2,
        } as u64)
    }
}

/// Edges that meet the rules: a tree or a part of one, and then random pairs.
pub fn graph(
    choices: &mut Choices,
    ask: GraphAsk,
    tree: Tree,
    numbering: Numbering,
    edges: &mut Vec<[u64; 2]>,
) {
    let GraphAsk { rules, nodes, edges: wanted, is_rooted } = ask;
    if wanted == 0 {
        return;
    }
    let tree = match rules.shape {
        Some(Shape::Path) => Tree::Path,
        Some(Shape::Star) => Tree::Star,
        Some(Shape::Caterpillar) if !matches!(tree, Tree::Path | Tree::Star | Tree::Broom) => {
            Tree::Caterpillar
        }
        _ => tree,
    };
    // With far more nodes than edges, only some nodes take part.
    let used = nodes.min(4 * wanted as u64);
    if rules.connected || rules.forest || tree != Tree::Random {
        let spanned = if numbering == Numbering::Any && choices.one_in(2) {
            used - 1
        } else {
            (used - 1).min(wanted as u64)
        };
        edges
            .extend(tree.parents(choices, spanned).zip(1..).map(|(parent, child)| [parent, child]));
        if edges.len() > wanted {
            choices.shuffle(edges);
            edges.truncate(wanted);
        }
    }
    let spanning = edges.len();
    add_pairs(choices, GraphAsk { nodes: used, ..ask }, edges);
    let is_tidy = match numbering {
        Numbering::Any => choices.one_in(4),
        _ => numbering != Numbering::Shuffled,
    };
    let stays_deep = numbering == Numbering::Shuffled && tree != Tree::Star;
    let mut labels: Vec<u64> = (0..used).collect();
    if !is_tidy {
        let stride = if choices.one_in(2) { nodes / used } else { 1 };
        labels.iter_mut().for_each(|label| *label = nodes - 1 - (used - 1 - *label) * stride);
        let keeps_root = is_rooted || stays_deep || choices.one_in(3);
        choices.shuffle(&mut labels[usize::from(keeps_root)..]);
    }
    let may_turn = !is_tidy
        && !is_rooted
        && !rules.dag
        && (!rules.directed || !stays_deep && choices.one_in(2));
    for edge in edges.iter_mut().take(spanning).filter(|_| may_turn) {
        edge.rotate_left(choices.range(0, 1));
    }
    edges.iter_mut().for_each(|edge| *edge = edge.map(|node| labels[node as usize]));
    if is_rooted {
        edges.iter_mut().for_each(|edge| edge.reverse());
        edges.sort_unstable();
    } else if !is_tidy {
        choices.shuffle(edges);
    } else if numbering == Numbering::Backwards {
        edges.reverse();
    }
}

/// Adds random edges up to the count. An acyclic graph's pairs rise, as its tree's edges do.
pub fn add_pairs(choices: &mut Choices, ask: GraphAsk, edges: &mut Vec<[u64; 2]>) {
    let GraphAsk { rules, nodes, edges: wanted, .. } = ask;
    if edges.len() == wanted {
        return;
    }
    let key = |edge| rules.edge_key(edge);
    let mut present: FxHashSet<[u64; 2]> = FxHashSet::default();
    if rules.simple {
        present.reserve(wanted);
        present.extend(edges.iter().copied().map(key));
    }
    let pairs = nodes.saturating_mul(nodes - 1) / if rules.has_ordered_pairs() { 1 } else { 2 };
    if rules.simple && pairs <= 3 * wanted as u64 {
        let start = edges.len();
        let all = (0..nodes).flat_map(|u| (0..nodes).map(move |v| [u, v]));
        edges.extend(
            all.filter(|&[u, v]| u != v && key([u, v]) == [u, v] && !present.contains(&[u, v])),
        );
        choices.shuffle(&mut edges[start..]);
        edges.truncate(wanted);
        for edge in edges[start..].iter_mut().filter(|_| !rules.directed) {
            edge.rotate_left(choices.range(0, 1));
        }
        return;
    }
    // The bound matters only when choices have run out. The walk then finds the missing edges.
    for _ in 0..8 * wanted + 64 {
        let pair = [(); 2].map(|()| choices.pick(0, nodes as i64 - 1) as u64);
        let is_loop = pair[0] == pair[1] && (rules.simple || rules.dag);
        if !is_loop && (!rules.simple || present.insert(key(pair))) {
            edges.push(if rules.dag { key(pair) } else { pair });
            if edges.len() == wanted {
                return;
            }
        }
    }
}
