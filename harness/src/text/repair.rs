//! Deletes items, and mends the counts and indices that depend on them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::count::Count;
use super::graph::{self, Edge};
use super::tree::{Column, Group, Id, Node};

/// What becomes of an index whose item is deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orphans {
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
    /// Each takes on those of the deleted items beside it, so that sums stay.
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
    pub orphans: Orphans,
    /// The columns inside the items that might.
    pub own: Vec<Column>,
    pub values: Values,
    /// The columns that may not exceed the count, as in `k ≤ n`.
    pub bounded: Vec<Column>,
}

impl Repair {
    /// The input without the items that are marked.
    pub fn cut(&self, root: &Group, count: &Count, is_gone: &[bool]) -> Group {
        let mut root = root.clone();
        let Some(scope) = root.at_mut(&count.scope) else { return root };
        let mut ranks = Vec::with_capacity(is_gone.len());
        let left = is_gone.iter().fold(0, |rank, gone| {
            ranks.push(rank);
            rank + i64::from(!gone)
        });
        let graph = self.contracts.then(|| graph::find(scope, count.id, is_gone.len(), self.base));
        let graph = graph.flatten();
        let heirs = graph.as_ref().map(|(_, edges)| graph::contract(is_gone, edges));
        let mut mender = Mender {
            repair: self,
            count: count.id,
            is_gone,
            ranks,
            left,
            graph,
            heirs: heirs.unwrap_or_default(),
            groups_met: 0,
            losses: FxHashMap::default(),
        };
        mender.mend(scope, false);
        let mut losses = mender.losses;
        losses.insert(count.id, is_gone.to_vec());
        delete(scope, &losses);
        root
    }
}

struct Mender<'a> {
    repair: &'a Repair,
    count: Id,
    is_gone: &'a [bool],
    /// How many items survive before each, and in all.
    ranks: Vec<i64>,
    left: i64,
    graph: Option<(usize, Vec<Edge>)>,
    heirs: Vec<Option<usize>>,
    groups_met: usize,
    /// The items of other counts that go too.
    losses: FxHashMap<Id, Vec<bool>>,
}

impl Mender<'_> {
    fn item(&self, index: i64) -> Option<usize> {
        let item = usize::try_from(index.checked_sub(self.repair.base)?).ok()?;
        (item < self.is_gone.len()).then_some(item)
    }

    /// The new index of an item, or of the one that stands in for it.
    fn index(&self, item: usize) -> i64 {
        let item = self.heirs.get(item).copied().flatten().unwrap_or(item);
        let steps_back = self.is_gone[item] && self.repair.orphans == Orphans::Previous;
        (self.ranks[item] - i64::from(steps_back)).min(self.left - 1).max(0) + self.repair.base
    }

    /// Returns whether the group holds an orphan that no list within it has dropped.
    fn mend(&mut self, group: &mut Group, is_edge: bool) -> bool {
        let edges = self.graph.take_if(|(place, _)| *place == self.groups_met).map(|found| found.1);
        self.groups_met += 1;
        let is_own = group.is_counted_by(self.count);
        if is_own && edges.is_none() {
            self.mend_values(group);
        }
        let mut is_lost = Vec::with_capacity(group.nodes.len());
        for node in &mut group.nodes {
            is_lost.push(match node {
                Node::Group(inner) => self.mend(inner, edges.is_some()),
                Node::Number(_) if is_edge && is_lost.len() < 2 => false,
                leaf => self.mend_leaf(leaf),
            });
        }
        let Some(size) = group.size else { return is_lost.contains(&true) };
        if let Some(edges) = edges {
            is_lost = self.contract(group, &edges);
            if is_own {
                let mut is_lost = is_lost.iter();
                group.nodes.retain(|_| is_lost.next() == Some(&false));
            }
        }
        if !is_own && size.extra == 0 && is_lost.contains(&true) {
            let losses = self.losses.entry(size.count).or_insert(vec![false; is_lost.len()]);
            losses.iter_mut().zip(is_lost).for_each(|(loss, is_lost)| *loss |= is_lost);
        }
        false
    }

    fn mend_leaf(&self, leaf: &mut Node) -> bool {
        let Some(number) = leaf.datum_mut().filter(|number| number.id != self.count) else {
            return false;
        };
        let item = self.item(number.value).filter(|_| self.repair.indices.contains(&number.column));
        if let Some(item) = item {
            number.value = self.index(item);
        } else if self.repair.bounded.contains(&number.column) {
            number.value = number.value.min(self.left - 1 + self.repair.base);
        }
        item.is_some_and(|item| self.is_gone[item]) && self.repair.orphans == Orphans::Drop
    }

    /// Moves the ends of the edges, and tells which have become loops or repeats.
    fn contract(&self, list: &mut Group, edges: &[Edge]) -> Vec<bool> {
        let ascends = edges.iter().all(|[u, v]| u < v);
        let mut seen = FxHashSet::default();
        let is_simple = !list.is_counted_by(self.count)
            && edges.iter().all(|&[u, v]| seen.insert((u.min(v) as i64, u.max(v) as i64)));
        seen.clear();
        let contract = |(item, edge): (&mut Node, &Edge)| {
            let is_stranded = self.heirs[edge[0]].is_none();
            let [u, v] = edge.map(|vertex| self.index(vertex));
            let ends = if ascends && u > v { [v, u] } else { [u, v] };
            let numbers = item.fields_mut().iter_mut().filter_map(Node::datum_mut);
            numbers.zip(ends).for_each(|(number, end)| number.value = end);
            is_stranded
                || u == v && edge[0] != edge[1]
                || is_simple && !seen.insert((u.min(v), u.max(v)))
        };
        list.nodes.iter_mut().zip(edges).map(contract).collect()
    }

    fn mend_values(&self, list: &mut Group) {
        let skipped = list.size.map_or(0, |size| usize::from(size.extra < 0));
        let width = list.nodes.first().map_or(0, |item| item.fields().len());
        for field in (0..width).filter(|_| self.repair.values != Values::Leave) {
            let numbers = list.nodes.iter_mut().map(|item| {
                let is_list = item.as_group().is_some_and(|group| group.size.is_some());
                item.fields_mut().get_mut(field).filter(|_| !is_list)?.datum_mut()
            });
            let Some(numbers) = numbers.collect::<Option<Vec<_>>>() else { continue };
            let old: Vec<i64> = numbers.iter().map(|number| number.value).collect();
            let survives = |place: usize| self.is_gone.get(place + skipped) != Some(&true);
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
        let mut ends: Vec<Option<i64>> = vec![None; self.is_gone.len()];
        let mut follow = |mut pointer: i64| {
            let mut way = Vec::new();
            let end = loop {
                let Some(item) = self.item(pointer) else { break pointer };
                if let Some(end) = ends[item] {
                    break end;
                }
                let next = item.checked_sub(skipped).and_then(|place| pointers.get(place));
                let Some(&next) = next.filter(|_| self.is_gone[item]) else {
                    break self.index(item);
                };
                // This stands if the way turns out to be a circle.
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
    let Some(mut heir) = (0..values.len()).find(|&place| survives(place)) else { return sums };
    for (place, &value) in values.iter().enumerate() {
        if survives(place) {
            heir = place;
        } else {
            sums[heir] = sums[heir].saturating_add(value);
        }
    }
    sums
}

/// Takes the lost items out of their lists, and lowers their counts.
fn delete(scope: &mut Group, losses: &FxHashMap<Id, Vec<bool>>) {
    let survivors = |is_gone: &[bool]| is_gone.iter().filter(|gone| !**gone).count() as i64;
    scope.edit_groups(&mut |group| {
        if let Some(size) = group.size
            && let Some(is_gone) = losses.get(&size.count)
            && group.nodes.len() as i64 == is_gone.len() as i64 + size.extra
        {
            // In a list of n - 1, the first item has no entry, and nor has the first that survives.
            let mut keeps: Vec<bool> = is_gone.iter().map(|gone| !gone).collect();
            if size.extra < 0 {
                keeps.iter_mut().filter(|keep| **keep).take(1).for_each(|keep| *keep = false);
                keeps.remove(0);
            }
            let mut keeps = keeps.into_iter();
            group.nodes.retain(|_| keeps.next() != Some(false));
        }
        for node in &mut group.nodes {
            if let Node::Number(number) = node
                && let Some(is_gone) = losses.get(&number.id)
            {
                number.value = survivors(is_gone);
            }
        }
    });
}
