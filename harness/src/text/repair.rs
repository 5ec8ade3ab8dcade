//! Deletes items, and repairs the counts and indices that depend on them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::count::Count;
use super::graph::{self, Edge};
use super::tree::{Column, Group, Id, Node};

/// What becomes of an index whose item is deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dangling {
    /// The query or edge that holds it goes too.
    Drop,
    Next,
    Previous,
}

/// What becomes of the numbers in the surviving items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    Leave,
    /// They point at other items, as parents do, and now point past the deleted ones.
    Follow,
    /// Only their order is kept, so a permutation stays one.
    Rank,
    /// Each becomes its column's greatest, so that fewer items make a sum overflow.
    Greatest,
    /// The values of deleted items are added to a surviving neighbour, so that sums stay the same.
    Sum,
}

/// One guess at what the numbers around a count mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    /// The index of the first item.
    pub base: i64,
    /// Whether the items are vertices, to be contracted along the edges.
    pub contracts: bool,
    /// The columns outside the items that point at them.
    pub indices: Vec<Column>,
    pub dangling: Dangling,
    /// The columns inside the items that might.
    pub own: Vec<Column>,
    pub values: Values,
    /// The columns that may not exceed the count, as in `k ≤ n`.
    pub bounded: Vec<Column>,
}

impl Repair {
    /// The input without the items that are marked.
    pub fn cut(&self, root: &Group, count: &Count, is_deleted: &[bool]) -> Group {
        let mut root = root.clone();
        let Some(scope) = root.at_mut(&count.scope) else { return root };
        let mut ranks = Vec::with_capacity(is_deleted.len());
        let left = is_deleted.iter().fold(0, |rank, deleted| {
            ranks.push(rank);
            rank + i64::from(!deleted)
        });
        let graph =
            self.contracts.then(|| graph::find(scope, count.id, is_deleted.len(), self.base));
        let graph = graph.flatten();
        let representatives = graph.as_ref().map(|(_, edges)| graph::contract(is_deleted, edges));
        let mut repairer = Repairer {
            repair: self,
            count: count.id,
            is_deleted,
            ranks,
            left,
            graph,
            representatives: representatives.unwrap_or_default(),
            groups_met: 0,
            deletions: FxHashMap::default(),
        };
        repairer.repair_group(scope, false);
        let mut deletions = repairer.deletions;
        deletions.insert(count.id, is_deleted.to_vec());
        delete(scope, &deletions);
        root
    }
}

struct Repairer<'a> {
    repair: &'a Repair,
    count: Id,
    is_deleted: &'a [bool],
    /// How many items survive before each, and in all.
    ranks: Vec<i64>,
    left: i64,
    graph: Option<(usize, Vec<Edge>)>,
    representatives: Vec<Option<usize>>,
    groups_met: usize,
    /// By count, the other items that are deleted because of a dangling index.
    deletions: FxHashMap<Id, Vec<bool>>,
}

impl Repairer<'_> {
    fn item(&self, index: i64) -> Option<usize> {
        let item = usize::try_from(index.checked_sub(self.repair.base)?).ok()?;
        (item < self.is_deleted.len()).then_some(item)
    }

    /// The new index of an item, or of the one that stands in for it.
    fn index(&self, item: usize) -> i64 {
        let item = self.representatives.get(item).copied().flatten().unwrap_or(item);
        let steps_back = self.is_deleted[item] && self.repair.dangling == Dangling::Previous;
        (self.ranks[item] - i64::from(steps_back)).min(self.left - 1).max(0) + self.repair.base
    }

    /// Returns whether the group has a dangling index that isn't inside one of its own lists. The
    /// caller then deletes the group.
    fn repair_group(&mut self, group: &mut Group, is_edge: bool) -> bool {
        let edges = self.graph.take_if(|(place, _)| *place == self.groups_met).map(|found| found.1);
        self.groups_met += 1;
        let is_own = group.is_counted_by(self.count);
        if is_own && edges.is_none() {
            self.repair_values(group);
        }
        let mut is_dropped = Vec::with_capacity(group.nodes.len());
        for node in &mut group.nodes {
            is_dropped.push(match node {
                Node::Group(inner) => self.repair_group(inner, edges.is_some()),
                Node::Number(_) if is_edge && is_dropped.len() < 2 => false,
                leaf => self.repair_leaf(leaf),
            });
        }
        let Some(size) = group.size else { return is_dropped.contains(&true) };
        if let Some(edges) = edges {
            is_dropped = self.contract(group, &edges);
            if is_own {
                let mut is_dropped = is_dropped.iter();
                group.nodes.retain(|_| is_dropped.next() == Some(&false));
            }
        }
        if !is_own && size.extra == 0 && is_dropped.contains(&true) {
            let deletions =
                self.deletions.entry(size.count).or_insert(vec![false; is_dropped.len()]);
            deletions
                .iter_mut()
                .zip(is_dropped)
                .for_each(|(deletion, is_dropped)| *deletion |= is_dropped);
        }
        false
    }

    fn repair_leaf(&self, leaf: &mut Node) -> bool {
        let Some(number) = leaf.plain_number_mut().filter(|number| number.id != self.count) else {
            return false;
        };
        let item = self.item(number.value).filter(|_| self.repair.indices.contains(&number.column));
        if let Some(item) = item {
            number.value = self.index(item);
        } else if self.repair.bounded.contains(&number.column) {
            number.value = number.value.min(self.left - 1 + self.repair.base);
        }
        item.is_some_and(|item| self.is_deleted[item]) && self.repair.dangling == Dangling::Drop
    }

    /// Moves the ends of the edges, and tells which have become loops or repeats.
    fn contract(&self, list: &mut Group, edges: &[Edge]) -> Vec<bool> {
        let ascends = edges.iter().all(|[u, v]| u < v);
        let mut seen = FxHashSet::default();
        let is_simple = !list.is_counted_by(self.count)
            && edges.iter().all(|&[u, v]| seen.insert((u.min(v) as i64, u.max(v) as i64)));
        seen.clear();
        let contract = |(item, edge): (&mut Node, &Edge)| {
            let is_stranded = self.representatives[edge[0]].is_none();
            let [u, v] = edge.map(|vertex| self.index(vertex));
            let ends = if ascends && u > v { [v, u] } else { [u, v] };
            let numbers = item.fields_mut().iter_mut().filter_map(Node::plain_number_mut);
            numbers.zip(ends).for_each(|(number, end)| number.value = end);
            is_stranded
                || u == v && edge[0] != edge[1]
                || is_simple && !seen.insert((u.min(v), u.max(v)))
        };
        list.nodes.iter_mut().zip(edges).map(contract).collect()
    }

    fn repair_values(&self, list: &mut Group) {
        let skipped = list.size.map_or(0, |size| usize::from(size.extra < 0));
        let width = list.nodes.first().map_or(0, |item| item.fields().len());
        for field in (0..width).filter(|_| self.repair.values != Values::Leave) {
            let numbers = list.nodes.iter_mut().map(|item| {
                let is_list = item.as_group().is_some_and(|group| group.size.is_some());
                item.fields_mut().get_mut(field).filter(|_| !is_list)?.plain_number_mut()
            });
            let Some(numbers) = numbers.collect::<Option<Vec<_>>>() else { continue };
            let old: Vec<i64> = numbers.iter().map(|number| number.value).collect();
            let survives = |place: usize| self.is_deleted.get(place + skipped) != Some(&true);
            let may_point = self.repair.own.contains(&numbers[0].column);
            let new = match self.repair.values {
                Values::Follow if may_point => self.followed(&old, skipped),
                Values::Rank if may_point => ranked(&old, survives, self.repair.base),
                Values::Greatest => vec![old.iter().copied().max().unwrap_or(0); old.len()],
                Values::Sum => summed(&old, survives),
                _ => continue,
            };
            numbers.into_iter().zip(new).for_each(|(number, value)| number.value = value);
        }
    }

    /// `pointers` lacks the first `skipped` items: a root has no parent.
    fn followed(&self, pointers: &[i64], skipped: usize) -> Vec<i64> {
        let mut ends: Vec<Option<i64>> = vec![None; self.is_deleted.len()];
        let mut follow = |mut pointer: i64| {
            let mut way = Vec::new();
            let end = loop {
                let Some(item) = self.item(pointer) else { break pointer };
                if let Some(end) = ends[item] {
                    break end;
                }
                let next = item.checked_sub(skipped).and_then(|place| pointers.get(place));
                let Some(&next) = next.filter(|_| self.is_deleted[item]) else {
                    break self.index(item);
                };
                // This value is kept if the pointers turn out to form a cycle.
                ends[item] = Some(self.index(item));
                way.push(item);
                pointer = next;
            };
            way.into_iter().for_each(|item| ends[item] = Some(end));
            end
        };
        pointers.iter().map(|&pointer| follow(pointer)).collect()
    }
}

fn ranked(values: &[i64], survives: impl Fn(usize) -> bool, base: i64) -> Vec<i64> {
    let mut sorted: Vec<i64> =
        (0..values.len()).filter(|&p| survives(p)).map(|p| values[p]).collect();
    sorted.sort_unstable();
    sorted.dedup();
    values.iter().map(|value| base + sorted.partition_point(|other| other < value) as i64).collect()
}

fn summed(values: &[i64], survives: impl Fn(usize) -> bool) -> Vec<i64> {
    let mut sums = values.to_vec();
    let Some(mut survivor) = (0..values.len()).find(|&place| survives(place)) else { return sums };
    for (place, &value) in values.iter().enumerate() {
        if survives(place) {
            survivor = place;
        } else {
            sums[survivor] = sums[survivor].saturating_add(value);
        }
    }
    sums
}

/// Takes the deleted items out of their lists, and lowers their counts.
fn delete(scope: &mut Group, deletions: &FxHashMap<Id, Vec<bool>>) {
    let survivors =
        |is_deleted: &[bool]| is_deleted.iter().filter(|deleted| !**deleted).count() as i64;
    scope.edit_groups(&mut |group| {
        if let Some(size) = group.size
            && let Some(is_deleted) = deletions.get(&size.count)
            && group.nodes.len() as i64 == is_deleted.len() as i64 + size.extra
        {
            // In a list of n - 1, the first item has no entry, and nor has the first that survives.
            let mut keeps: Vec<bool> = is_deleted.iter().map(|deleted| !deleted).collect();
            if size.extra < 0 {
                keeps.iter_mut().filter(|keep| **keep).take(1).for_each(|keep| *keep = false);
                keeps.remove(0);
            }
            let mut keeps = keeps.into_iter();
            group.nodes.retain(|_| keeps.next() != Some(false));
        }
        for node in &mut group.nodes {
            if let Node::Number(number) = node
                && let Some(is_deleted) = deletions.get(&number.id)
            {
                number.value = survivors(is_deleted);
            }
        }
    });
}

/// One flag for each of `length` items, which is set for those in `items`.
pub fn marked(length: usize, items: &[usize]) -> Vec<bool> {
    let mut marks = vec![false; length];
    items.iter().for_each(|&item| marks[item] = true);
    marks
}
