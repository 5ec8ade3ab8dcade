//! The repairs that are worth trying when some of a count's items are deleted, the likeliest first.

use rustc_hash::FxHashMap;

use super::count::Count;
use super::graph;
use super::repair::{Dangling, Repair, Values};
use super::tree::{Column, Group, Id};

/// Each of this many columns is also tried with the opposite guess on whether it holds indices.
/// Every one multiplies the repairs that the validator is asked about.
const DOUBTED_COLUMNS: usize = 6;

/// What is known of a column's values.
struct ColumnStats {
    least: i64,
    most: i64,
    samples: i32,
    /// Whether it is part of the counted items themselves.
    is_own: bool,
    is_in_list: bool,
}

impl Count {
    /// Empty if the number can't be counting anything.
    pub fn repairs(&self, root: &Group) -> Vec<Repair> {
        let Some(scope) = root.at(&self.scope) else { return Vec::new() };
        let length = self.length(root);
        let columns = self.possible_indices(scope, length as i64);
        if !self.is_listed && !columns.iter().any(|(_, stats)| stats.is_in_list) {
            return Vec::new();
        }
        // Indices drawn evenly would seldom all stay far below the count.
        let is_likely = |stats: &ColumnStats| {
            ((stats.most + 1) as f64 / length as f64).powi(stats.samples.min(50)) > 0.02
        };
        let chosen = |is_chosen: &dyn Fn(Column, &ColumnStats) -> bool| -> Vec<Column> {
            columns.iter().filter(|(c, s)| !s.is_own && is_chosen(*c, s)).map(|(c, _)| *c).collect()
        };
        let mut choices = vec![
            (chosen(&|_, stats| is_likely(stats) && stats.is_in_list), 0),
            (chosen(&|_, _| true), 1),
            (Vec::new(), 2),
        ];
        for &doubted in chosen(&|_, _| true).iter().take(DOUBTED_COLUMNS) {
            choices.push((chosen(&|column, stats| is_likely(stats) != (column == doubted)), 3));
        }
        let own: Vec<Column> = columns.iter().filter(|(_, s)| s.is_own).map(|(c, _)| *c).collect();
        let all: Vec<Column> = columns.iter().map(|(column, _)| *column).collect();
        let likely = || columns.iter().map(|(_, stats)| stats).filter(|stats| is_likely(stats));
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
                    let dangling =
                        [(Dangling::Drop, 0), (Dangling::Next, 0), (Dangling::Previous, 2)];
                    let values = [(Values::Leave, 0), (Values::Follow, 1), (Values::Rank, 1)];
                    for (dangling, dangling_cost) in some_or_first(dangling, !indices.is_empty()) {
                        for (values, value_cost) in some_or_first(values, !own.is_empty()) {
                            for (bounded, bound_cost) in [(Vec::new(), 0), (all.clone(), 2)] {
                                let (indices, own) = (indices.clone(), own.clone());
                                let repair = Repair {
                                    base,
                                    contracts,
                                    indices,
                                    dangling,
                                    own,
                                    values,
                                    bounded,
                                };
                                let cost = base_cost + graph_cost + choice_cost + dangling_cost;
                                repairs.push((cost + value_cost + bound_cost, repair));
                            }
                        }
                    }
                }
            }
        }
        // Most counts are only counts, whatever numbers happen to stay below them.
        let (indices, bounded) = (Vec::new(), Vec::new());
        let (base, dangling, values) = (i64::from(!is_from_zero), Dangling::Drop, Values::Leave);
        repairs
            .push((0, Repair { base, contracts: false, indices, dangling, own, values, bounded }));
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
    fn possible_indices(&self, scope: &Group, length: i64) -> Vec<(Column, ColumnStats)> {
        let mut columns_seen = FxHashMap::default();
        self.survey(scope, None, &mut columns_seen);
        let mut columns: Vec<_> = columns_seen.into_iter().collect();
        columns.retain(|(_, stats)| stats.least >= -1 && stats.most <= length);
        columns.sort_by_key(|(column, _)| *column);
        columns
    }

    fn survey(
        &self,
        group: &Group,
        owner: Option<Id>,
        columns_seen: &mut FxHashMap<Column, ColumnStats>,
    ) {
        let owner = group.size.map(|size| size.count).or(owner);
        for node in &group.nodes {
            if let Some(inner) = node.as_group() {
                self.survey(inner, owner, columns_seen);
            } else if let Some(number) = node.plain_number().filter(|number| number.id != self.id) {
                let (is_own, is_in_list) = (owner == Some(self.id), owner.is_some());
                let first =
                    ColumnStats { least: i64::MAX, most: i64::MIN, samples: 0, is_own, is_in_list };
                let stats = columns_seen.entry(number.column).or_insert(first);
                stats.least = stats.least.min(number.value);
                stats.most = stats.most.max(number.value);
                stats.samples += 1;
            }
        }
    }
}

fn some_or_first<T>(options: [T; 3], all_matter: bool) -> impl Iterator<Item = T> {
    options.into_iter().take(if all_matter { 3 } else { 1 })
}
