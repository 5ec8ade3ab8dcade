//! Lists that may be the edges of a graph, and the orders in which items are best deleted.

use super::tree::{Group, GroupKind, Id, Node};

pub type Edge = [usize; 2];

/// The list's items as edges, if each begins with two of the `vertices` numbered from `base`.
pub fn edges(list: &Group, vertices: usize, base: i64) -> Option<Vec<Edge>> {
    let vertex = |field: Option<&Node>| {
        let index = field?.plain_number()?.value.checked_sub(base)?;
        usize::try_from(index).ok().filter(|&index| index < vertices)
    };
    let edge = |item: &Node| {
        let fields = &item.as_group().filter(|group| group.size.is_none())?.nodes;
        Some([vertex(fields.first())?, vertex(fields.get(1))?])
    };
    list.size.filter(|size| size.extra <= 0 && !list.nodes.is_empty())?;
    list.nodes.iter().map(edge).collect()
}

/// The likeliest edges among `count`'s items, and their list's place in [`Group::groups`].
pub fn find(scope: &Group, count: Id, vertices: usize, base: i64) -> Option<(usize, Vec<Edge>)> {
    let groups = scope.groups().into_iter().enumerate();
    let lists = groups.filter_map(|(place, list)| {
        let rank = match list.size? {
            size if size.count != count => 1,
            size if size.extra < 0 => 0,
            _ => 2,
        };
        Some((rank, place, edges(list, vertices, base)?))
    });
    lists.min_by_key(|&(rank, place, _)| (rank, place)).map(|(_, place, edges)| (place, edges))
}

/// Each vertex with its parent, depth first, so that a stretch of them is mostly whole subtrees.
pub fn depth_first(vertices: usize, edges: &[Edge]) -> Vec<(usize, Option<usize>)> {
    let mut neighbours = vec![Vec::new(); vertices];
    for &[u, v] in edges {
        neighbours[u].push(v);
        neighbours[v].push(u);
    }
    let (mut order, mut is_seen) = (Vec::with_capacity(vertices), vec![false; vertices]);
    let mut pending: Vec<_> = (0..vertices).rev().map(|root| (root, None)).collect();
    while let Some((vertex, parent)) = pending.pop() {
        if !std::mem::replace(&mut is_seen[vertex], true) {
            order.push((vertex, parent));
            pending.extend(neighbours[vertex].iter().map(|&next| (next, Some(vertex))));
        }
    }
    order
}

/// The surviving vertex that each vertex is contracted into. What was connected stays so.
pub fn contract(is_deleted: &[bool], edges: &[Edge]) -> Vec<Option<usize>> {
    let order = depth_first(is_deleted.len(), edges);
    let mut representatives: Vec<_> =
        is_deleted.iter().enumerate().map(|(v, deleted)| (!deleted).then_some(v)).collect();
    let inherit = |representatives: &mut [Option<usize>]| {
        for &(vertex, parent) in &order {
            representatives[vertex] =
                representatives[vertex].or(parent.and_then(|parent| representatives[parent]));
        }
    };
    inherit(&mut representatives);
    // If the root is deleted, a surviving vertex represents its ancestors, and then their subtrees.
    for &(vertex, parent) in order.iter().rev() {
        if let Some(parent) = parent {
            representatives[parent] = representatives[parent].or(representatives[vertex]);
        }
    }
    inherit(&mut representatives);
    representatives
}

/// The edges of a spanning forest first: deleting any of the others keeps a graph connected.
pub fn forest_first(list: &Group) -> Option<Vec<usize>> {
    let vertices = 2 * list.nodes.len() + 2;
    let edges = edges(list, vertices, 0)?;
    let mut parents = vec![None; vertices];
    depth_first(vertices, &edges).into_iter().for_each(|(vertex, parent)| parents[vertex] = parent);
    let mut order: Vec<usize> = (0..edges.len()).collect();
    order.sort_by_key(|&edge| {
        let [u, v] = edges[edge];
        parents[u] != Some(v) && parents[v] != Some(u)
    });
    Some(order)
}

/// Each opening bracket beside its partner, if the word is of balanced brackets.
pub fn brackets_paired(list: &Group) -> Option<Vec<usize>> {
    let (mut order, mut open) = (Vec::new(), Vec::new());
    for (place, node) in list.nodes.iter().enumerate().filter(|_| list.kind == GroupKind::Word) {
        match node {
            Node::Letter('(' | '[' | '{' | '<') => open.push(place),
            Node::Letter(')' | ']' | '}' | '>') => order.extend([open.pop()?, place]),
            _ => return None,
        }
    }
    (open.is_empty() && !order.is_empty()).then_some(order)
}
