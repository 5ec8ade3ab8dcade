//! Tapes with items taken out, and with the counts and pointers mended in the ways that may suit.

use std::ops::Range;

use gainsay_core::choices::{CountMark, Item, Tape, TapeLog};
use rustc_hash::{FxHashMap, FxHashSet};

/// What becomes of the pointers when items go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mending {
    /// Those at a deleted item move to the next one, and later ones stay with their items.
    Shift,
    /// Those at a deleted item move to what that item pointed at, as orphans to a grandparent.
    Inherit,
    /// Items of other lists that point at a deleted item go too, as a node's edges do.
    Cascade,
    /// They keep their values, as values that merely share a count's range should.
    Ignore,
}

impl Mending {
    pub const ALL: [Mending; 4] = [Self::Shift, Self::Inherit, Self::Cascade, Self::Ignore];
}

/// A tape under edit, where `None` is a deleted choice.
struct Draft<'a> {
    log: &'a TapeLog,
    values: Vec<Option<i64>>,
}

impl<'a> Draft<'a> {
    fn new(log: &'a TapeLog) -> Self {
        Draft { log, values: log.choices.iter().map(|choice| Some(choice.value)).collect() }
    }

    /// Deletes these items, given by their count and index, from every list that has them.
    fn delete(&mut self, items: &FxHashSet<(CountMark, usize)>) {
        for item in self.log.items.iter().filter(|item| items.contains(&(item.count, item.index))) {
            self.values[item.span.clone()].fill(None);
        }
        for (count, _) in items {
            self.values[count.0] = self.values[count.0].map(|value| value - 1);
        }
    }

    /// Gives each pointer into `count` the index that `target` makes of its own.
    fn redirect(&mut self, count: CountMark, target: impl Fn(i64) -> i64) {
        for (value, choice) in self.values.iter_mut().zip(&self.log.choices) {
            if let (Some(value), Some((_, first))) =
                (value, choice.points_into.filter(|to| to.0 == count))
            {
                *value = first + target(*value - first);
            }
        }
    }

    fn tape(self) -> Tape {
        self.values.into_iter().flatten().collect()
    }
}

/// The indices of `count` that the item points at.
fn targets<'a>(log: &'a TapeLog, item: &Item, count: CountMark) -> impl Iterator<Item = i64> + 'a {
    log.choices[item.span.clone()].iter().filter_map(move |choice| {
        choice.points_into.filter(|to| to.0 == count).map(|(_, first)| choice.value - first)
    })
}

pub fn has_pointers(log: &TapeLog, count: CountMark) -> bool {
    log.choices.iter().any(|choice| choice.points_into.is_some_and(|to| to.0 == count))
}

/// The tape without these items of a count. `None` if there must be more, or if `mending` would
/// do no more than [`Mending::Shift`].
pub fn without(
    log: &TapeLog,
    count: CountMark,
    items: Range<usize>,
    mending: Mending,
) -> Option<Tape> {
    let gone = items.start as i64..items.end as i64;
    let (counter, removed) = (log.choices[count.0], items.len() as i64);
    if counter.value - removed < counter.lo {
        return None;
    }
    let mut draft = Draft::new(log);
    let is_gone = |item: &&Item| item.count == count && items.contains(&item.index);
    log.items.iter().filter(is_gone).for_each(|item| draft.values[item.span.clone()].fill(None));
    draft.values[count.0] = Some(counter.value - removed);
    match mending {
        Mending::Shift => {}
        Mending::Ignore => return Some(draft.tape()),
        Mending::Inherit => {
            let heirs = heirs(log, count, log.items.iter().filter(is_gone))?;
            draft.redirect(count, |index| heirs.get(&index).copied().unwrap_or(index));
        }
        Mending::Cascade => {
            let depends = |item: &&Item| {
                item.count != count && targets(log, item, count).any(|index| gone.contains(&index))
            };
            let dependents: FxHashSet<_> =
                log.items.iter().filter(depends).map(|item| (item.count, item.index)).collect();
            if dependents.is_empty() {
                return None;
            }
            draft.delete(&dependents);
        }
    }
    draft.redirect(count, |index| {
        if index > gone.start { (index - removed).max(gone.start) } else { index }
    });
    Some(draft.tape())
}

/// For each of these items, where its chain of pointers leaves them.
fn heirs<'a>(
    log: &TapeLog,
    count: CountMark,
    items: impl Iterator<Item = &'a Item>,
) -> Option<FxHashMap<i64, i64>> {
    let parent = |item: &Item| {
        let own = item.index as i64;
        Some((own, targets(log, item, count).find(|&index| index != own)?))
    };
    let mut heirs: FxHashMap<i64, i64> = items.filter_map(parent).collect();
    // Each round doubles the length of the chains that are followed, and a cycle can't stall it.
    for _ in 0..=heirs.len().checked_ilog2()? {
        heirs = heirs.iter().map(|(&own, next)| (own, *heirs.get(next).unwrap_or(next))).collect();
    }
    Some(heirs)
}

/// If the item is an edge, the tape in which one of its ends has been merged into the other. The
/// edges that this turns into loops or repeats go too.
pub fn contracted(log: &TapeLog, edge: &Item, keeps_first_end: bool) -> Option<Tape> {
    let (nodes, _) = log.choices[edge.span.clone()].iter().find_map(|choice| choice.points_into)?;
    let ends = |item: &Item| {
        let mut targets = targets(log, item, nodes);
        targets.next().zip(targets.next())
    };
    let (kept, gone) = ends(edge).map(|(a, b)| if keeps_first_end { (a, b) } else { (b, a) })?;
    if nodes == edge.count || kept == gone || gone < 0 {
        return None;
    }
    let merged = |node| if node == gone { kept } else { node };
    let mut neighbours = FxHashSet::from_iter([kept]);
    let is_spare = |item: &&Item| match ends(item).map(|(a, b)| (merged(a), merged(b))) {
        Some((a, b)) if item.count == edge.count && (a == kept || b == kept) => {
            !neighbours.insert(a + b - kept)
        }
        _ => false,
    };
    let spare = log.items.iter().filter(is_spare).map(|item| (item.count, item.index));
    let mut draft = Draft::new(log);
    draft.delete(&spare.chain([(nodes, gone as usize)]).collect());
    draft.redirect(nodes, |node| merged(node) - i64::from(merged(node) > gone));
    Some(draft.tape())
}

/// The tape in which the pointers at two items have changed places.
pub fn renumbered(log: &TapeLog, count: CountMark, a: i64, b: i64) -> Tape {
    let mut draft = Draft::new(log);
    draft.redirect(count, |index| if index == a || index == b { a + b - index } else { index });
    draft.tape()
}
