//! Deletes the items of each count, trying the ways to repair what is left.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Editor, in_promising_ranges};
use crate::shrink::{Stop, Tried};
use crate::text::count::{Count, counts};
use crate::text::repair::{Repair, Values, marked};
use crate::text::structure::SMALL;

/// Lists up to this long also lose every stretch, and every pair, of their items.
const SHORT_LIST: usize = 14;
/// On a large input, a repair is skipped for a while after this many invalid results in a row.
const STRIKES: u32 = 3;
/// One deletion is repaired in at most this many ways on a large input, and on a small one.
const FEW_REPAIRS: usize = 14;
const MANY_REPAIRS: usize = 60;
/// Of those, at most this many valid ones are run: at first, and when stuck on a small input.
const FEW_RUNS: usize = 3;
const MANY_RUNS: usize = 8;

/// The repairs for one count, the last that worked first, each with its strikes.
struct Repairs {
    count: Count,
    ways: Vec<(Repair, u32)>,
    runs: usize,
}

impl Editor<'_, '_> {
    pub(super) fn cut_counts(&mut self, is_stuck: bool) -> Result<(), Stop> {
        let mut done = FxHashSet::default();
        let mut pending = counts(&self.tree).into_iter();
        while let Some(count) = pending.find(|count| done.insert(count.id)) {
            let before = self.shrinker.best.input.size();
            self.cut_count(count, is_stuck)?;
            if self.shrinker.best.input.size() != before {
                pending = counts(&self.tree).into_iter();
            }
        }
        Ok(())
    }

    fn is_small(&self) -> bool {
        self.shrinker.best.input.text().len() <= SMALL
    }

    fn cut_count(&mut self, count: Count, is_stuck: bool) -> Result<(), Stop> {
        self.shrinker.check_time()?;
        let mut ways = count.repairs(&self.tree);
        let Some(likeliest) = ways.first().cloned() else { return Ok(()) };
        let mut runs = FEW_RUNS;
        if is_stuck {
            if !self.shrinker.may_polish() {
                return Ok(());
            }
            runs = if self.is_small() { MANY_RUNS } else { 2 };
            let heavier = [Values::Greatest, Values::Sum];
            ways.splice(0..0, heavier.map(|values| Repair { values, ..likeliest.clone() }));
        }
        let ways = ways.into_iter().map(|repair| (repair, 0)).collect();
        let mut repairs = Repairs { count, ways, runs };
        if repairs.count.deletion_order(&self.tree).is_some() {
            self.cut_ranges(&mut repairs, true)?;
        }
        self.cut_ranges(&mut repairs, false)?;
        if is_stuck {
            repairs.runs = FEW_RUNS + 1;
            self.cut_closely(&mut repairs)?;
        }
        Ok(())
    }

    fn cut_ranges(&mut self, repairs: &mut Repairs, in_deletion_order: bool) -> Result<(), Stop> {
        let count = repairs.count.clone();
        let order_of = |editor: &Self| {
            let special = in_deletion_order.then(|| count.deletion_order(&editor.tree)).flatten();
            special.unwrap_or_else(|| (0..count.length(&editor.tree)).collect())
        };
        let mut order: Vec<usize> = order_of(self);
        in_promising_ranges(order.len(), |range| {
            let is_last_of_width = range.start == 0;
            let is_all_of_many = range.len() == order.len() && order.len() > 2;
            let is_kept =
                !is_all_of_many && self.cut(repairs, &marked(order.len(), &order[range]))?;
            if is_last_of_width {
                repairs
                    .ways
                    .iter_mut()
                    .for_each(|(_, strikes)| *strikes = (*strikes).min(STRIKES - 1));
            }
            if is_kept {
                order = order_of(self);
            }
            Ok(is_kept.then_some(order.len()))
        })
    }

    /// Some items can only go together, such as a value and its negative.
    fn cut_closely(&mut self, repairs: &mut Repairs) -> Result<(), Stop> {
        let length = repairs.count.length(&self.tree);
        for last in (0..length).rev().filter(|_| length <= SHORT_LIST) {
            for first in 0..last {
                for items in [(first..=last).collect(), vec![first, last]] {
                    if !self.shrinker.may_polish() || self.cut(repairs, &marked(length, &items))? {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether the input still fails without these items, under some repair.
    fn cut(&mut self, repairs: &mut Repairs, is_deleted: &[bool]) -> Result<bool, Stop> {
        let is_small = self.is_small();
        let (mut texts, mut runs) = (FxHashSet::default(), 0);
        for place in 0..repairs.ways.len().min(if is_small { MANY_REPAIRS } else { FEW_REPAIRS }) {
            let (repair, strikes) = &mut repairs.ways[place];
            if place > 0 && *strikes >= STRIKES && !is_small {
                continue;
            }
            let tree = repair.cut(&self.tree, &repairs.count, is_deleted);
            let text = tree.text();
            let is_new = texts.insert(FxBuildHasher.hash_one(&text));
            match if is_new { self.shrinker.attempt_text(text)? } else { Tried::Invalid } {
                Tried::Kept => {
                    (self.tree, *strikes) = (tree, 0);
                    repairs.ways[..=place].rotate_right(1);
                    return Ok(true);
                }
                Tried::Dropped => (runs, *strikes) = (runs + 1, 0),
                Tried::Invalid => *strikes += 1,
            }
            if runs == repairs.runs {
                break;
            }
        }
        Ok(false)
    }
}
