//! Finds the numbers of an input that count its items.

use super::graph;
use super::tree::{COUNTS, Group, GroupKind, Id, Node};

/// A number that counts no list may still count what indices point at, if it is no more than this.
const MAX_UNLISTED: i64 = 1_000_000;

/// A number that counts items, or a list that nothing counts.
#[derive(Clone, Debug)]
pub struct Count {
    pub id: Id,
    /// The path to the group that holds its lists and whatever points into them: its case.
    pub scope: Vec<usize>,
    /// False where only indices show the items, as with a graph's vertices.
    pub is_listed: bool,
}

/// In the order of the text, so an outer count comes before those within its items.
pub fn counts(root: &Group) -> Vec<Count> {
    let mut found = Vec::new();
    collect(root, false, &mut Vec::new(), &mut Vec::new(), &mut found);
    found
}

fn collect(
    group: &Group,
    is_item: bool,
    path: &mut Vec<usize>,
    declared: &mut Vec<Id>,
    found: &mut Vec<Count>,
) {
    if let Some(size) = group.size.filter(|size| !declared.contains(&size.count)) {
        found.push(Count { id: size.count, scope: path.clone(), is_listed: true });
    }
    let outer = declared.len();
    for (place, node) in group.nodes.iter().enumerate() {
        match node {
            Node::Number(number) if group.kind == GroupKind::Line => {
                let is_listed = number.column == COUNTS;
                if is_listed || !is_item && (2..=MAX_UNLISTED).contains(&number.value) {
                    let scope = path[..path.len() - usize::from(!is_item)].to_vec();
                    found.push(Count { id: number.id, scope, is_listed });
                    declared.push(number.id);
                }
            }
            Node::Group(inner) => {
                path.push(place);
                collect(inner, group.size.is_some(), path, declared, found);
                path.pop();
            }
            _ => {}
        }
    }
    if is_item {
        declared.truncate(outer);
    }
}

impl Count {
    /// How many items it counts now.
    pub fn length(&self, root: &Group) -> usize {
        let groups = root.at(&self.scope).map(Group::groups).unwrap_or_default();
        let length = groups.iter().find_map(|group| match group.size {
            Some(size) if size.count == self.id => Some(group.nodes.len() as i64 - size.extra),
            _ if group.kind == GroupKind::Line => group.nodes.iter().find_map(|node| match node {
                Node::Number(number) if number.id == self.id => Some(number.value),
                _ => None,
            }),
            _ => None,
        });
        length.unwrap_or(0).max(0) as usize
    }

    /// The items in an order whose stretches are likely to leave a valid input when deleted.
    /// `None` if there is no better one than that of the text.
    pub fn deletion_order(&self, root: &Group) -> Option<Vec<usize>> {
        let (scope, length) = (root.at(&self.scope)?, self.length(root));
        let own = scope.groups().into_iter().find(|group| group.is_counted_by(self.id));
        let by_edges = || {
            let (_, edges) =
                [1, 0].iter().find_map(|&base| graph::find(scope, self.id, length, base))?;
            Some(graph::depth_first(length, &edges).into_iter().map(|(vertex, _)| vertex).collect())
        };
        let by_items =
            own.and_then(|own| graph::brackets_paired(own).or_else(|| graph::forest_first(own)));
        by_items.filter(|order| order.len() == length).or_else(by_edges)
    }
}
