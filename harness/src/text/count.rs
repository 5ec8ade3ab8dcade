//! The counts of an input, and the ways worth trying to repair it when some of their items go.

use rustc_hash::FxHashMap;

use super::graph;
use super::repair::{Orphans, Repair, Values};
use super::tree::{COUNTS, Column, Group, Id, Node, Shape};

/// A number that counts no list may still count what indices point at, if it is no more than this.
const MAX_UNLISTED: i64 = 1_000_000;
/// At most this many columns are doubted one by one.
const DOUBTED_COLUMNS: usize = 6;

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
            Node::Number(number) if group.shape == Shape::Line => {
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

/// What is known of a column's values.
struct Spread {
    least: i64,
    most: i64,
    samples: i32,
    /// Whether it is part of the counted items themselves.
    is_own: bool,
    is_in_list: bool,
}

impl Count {
    /// How many items it counts now.
    pub fn length(&self, root: &Group) -> usize {
        let groups = root.at(&self.scope).map(Group::groups).unwrap_or_default();
        let length = groups.iter().find_map(|group| match group.size {
            Some(size) if size.count == self.id => Some(group.nodes.len() as i64 - size.extra),
            _ if group.shape == Shape::Line => group.nodes.iter().find_map(|node| match node {
                Node::Number(number) if number.id == self.id => Some(number.value),
                _ => None,
            }),
            _ => None,
        });
        length.unwrap_or(0).max(0) as usize
    }

    /// The items in an order whose stretches are likely to leave a valid input when deleted.
    /// `None` if there is no better one than that of the text.
    pub fn special_order(&self, root: &Group) -> Option<Vec<usize>> {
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

    /// The likeliest first. None if the number can't be counting anything.
    pub fn repairs(&self, root: &Group) -> Vec<Repair> {
        let Some(scope) = root.at(&self.scope) else { return Vec::new() };
        let length = self.length(root);
        let columns = self.possible_indices(scope, length as i64);
        if !self.is_listed && !columns.iter().any(|(_, spread)| spread.is_in_list) {
            return Vec::new();
        }
        // Indices drawn evenly would seldom all stay far below the count.
        let is_likely = |spread: &Spread| {
            ((spread.most + 1) as f64 / length as f64).powi(spread.samples.min(50)) > 0.02
        };
        let chosen = |is_chosen: &dyn Fn(Column, &Spread) -> bool| -> Vec<Column> {
            columns.iter().filter(|(c, s)| !s.is_own && is_chosen(*c, s)).map(|(c, _)| *c).collect()
        };
        let mut choices = vec![
            (chosen(&|_, spread| is_likely(spread) && spread.is_in_list), 0),
            (chosen(&|_, _| true), 1),
            (Vec::new(), 2),
        ];
        for &doubted in chosen(&|_, _| true).iter().take(DOUBTED_COLUMNS) {
            choices.push((chosen(&|column, spread| is_likely(spread) != (column == doubted)), 3));
        }
        let own: Vec<Column> = columns.iter().filter(|(_, s)| s.is_own).map(|(c, _)| *c).collect();
        let all: Vec<Column> = columns.iter().map(|(column, _)| *column).collect();
        let likely = || columns.iter().map(|(_, spread)| spread).filter(|spread| is_likely(spread));
        let is_from_zero =
            likely().any(|s| s.least == 0) && likely().all(|s| s.most < length as i64);

        let mut repairs: Vec<(i32, Repair)> = Vec::new();
        for (base, base_cost) in [(i64::from(!is_from_zero), 0), (i64::from(is_from_zero), 3)] {
            let edge_list = graph::find(scope, self.id, length, base);
            let is_tree = edge_list.as_ref().is_some_and(|(_, edges)| edges.len() + 1 == length);
            let contractions = [(true, i32::from(!is_tree)), (false, i32::from(is_tree))];
            for (contracts, graph_cost) in
                contractions.into_iter().skip(usize::from(edge_list.is_none()))
            {
                for (indices, choice_cost) in &choices {
                    let orphans = [(Orphans::Drop, 0), (Orphans::Next, 0), (Orphans::Previous, 2)];
                    let values = [(Values::Leave, 0), (Values::Follow, 1), (Values::Rank, 1)];
                    for (orphans, orphan_cost) in some_or_first(orphans, !indices.is_empty()) {
                        for (values, value_cost) in some_or_first(values, !own.is_empty()) {
                            for (bounded, bound_cost) in [(Vec::new(), 0), (all.clone(), 2)] {
                                let (indices, own) = (indices.clone(), own.clone());
                                let repair = Repair {
                                    base,
                                    contracts,
                                    indices,
                                    orphans,
                                    own,
                                    values,
                                    bounded,
                                };
                                let cost = base_cost + graph_cost + choice_cost + orphan_cost;
                                repairs.push((cost + value_cost + bound_cost, repair));
                            }
                        }
                    }
                }
            }
        }
        // Most counts are only counts, whatever numbers happen to stay below them.
        let (indices, bounded) = (Vec::new(), Vec::new());
        let (base, orphans, values) = (i64::from(!is_from_zero), Orphans::Drop, Values::Leave);
        repairs
            .push((0, Repair { base, contracts: false, indices, orphans, own, values, bounded }));
        repairs.sort_by_key(|(cost, _)| *cost);
        let mut distinct: Vec<Repair> = Vec::new();
        for (_, repair) in repairs {
            if !distinct.contains(&repair) && (distinct.is_empty() || !columns.is_empty()) {
                distinct.push(repair);
            }
        }
        distinct
    }

    /// The columns whose values could all point at items, or be -1 for none.
    fn possible_indices(&self, scope: &Group, length: i64) -> Vec<(Column, Spread)> {
        let mut spreads = FxHashMap::default();
        self.survey(scope, None, &mut spreads);
        let mut columns: Vec<_> = spreads.into_iter().collect();
        columns.retain(|(_, spread)| spread.least >= -1 && spread.most <= length);
        columns.sort_by_key(|(column, _)| *column);
        columns
    }

    fn survey(&self, group: &Group, owner: Option<Id>, spreads: &mut FxHashMap<Column, Spread>) {
        let owner = group.size.map(|size| size.count).or(owner);
        for node in &group.nodes {
            if let Some(inner) = node.as_group() {
                self.survey(inner, owner, spreads);
            } else if let Some(number) = node.datum().filter(|number| number.id != self.id) {
                let (is_own, is_in_list) = (owner == Some(self.id), owner.is_some());
                let first =
                    Spread { least: i64::MAX, most: i64::MIN, samples: 0, is_own, is_in_list };
                let spread = spreads.entry(number.column).or_insert(first);
                spread.least = spread.least.min(number.value);
                spread.most = spread.most.max(number.value);
                spread.samples += 1;
            }
        }
    }
}

fn some_or_first<T>(options: [T; 3], all_matter: bool) -> impl Iterator<Item = T> {
    options.into_iter().take(if all_matter { 3 } else { 1 })
}
