//! A multiset that also knows the order in which its members came: a set, queue, stack or heap.

use std::collections::{BTreeMap, VecDeque};

/// The most values in a member.
pub const KEY_WIDTH: usize = 3;

/// A member. One of fewer values is filled up with zeros.
pub type Key = [i64; KEY_WIDTH];

/// Which member is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    First,
    Last,
    Least,
    Greatest,
}

#[derive(Clone, Debug, Default)]
pub struct Bag {
    /// Each member with its place in `present` while it is there. Its index is its age.
    history: Vec<(Key, Option<usize>)>,
    /// No member before this age is left.
    oldest: usize,
    /// The ages of the members that are left, in any order, so that one can be drawn at once.
    present: Vec<usize>,
    ages: BTreeMap<Key, VecDeque<usize>>,
}

impl Bag {
    pub fn size(&self) -> usize {
        self.present.len()
    }

    pub fn count(&self, key: &Key) -> usize {
        self.ages.get(key).map_or(0, VecDeque::len)
    }

    /// Each index below the size gives one of the members.
    pub fn member(&self, index: usize) -> Key {
        self.history[self.present[index]].0
    }

    /// The next members at or above the key, and below it.
    pub fn neighbours(&self, key: Key) -> impl Iterator<Item = Key> + '_ {
        let (above, below) = (self.ages.range(key..).next(), self.ages.range(..key).next_back());
        above.into_iter().chain(below).map(|(key, _)| *key)
    }

    pub fn peek(&self, which: Extreme) -> Option<Key> {
        match which {
            Extreme::First => self.history.get(self.oldest).map(|entry| entry.0),
            Extreme::Last => self.history.last().map(|entry| entry.0),
            Extreme::Least => self.ages.keys().next().copied(),
            Extreme::Greatest => self.ages.keys().next_back().copied(),
        }
    }

    pub fn add(&mut self, key: Key) {
        self.ages.entry(key).or_default().push_back(self.history.len());
        self.history.push((key, Some(self.present.len())));
        self.present.push(self.history.len() - 1);
    }

    /// Takes out the oldest copy of the key, or the newest. `None` if there is none.
    pub fn remove(&mut self, key: &Key, is_newest: bool) -> Option<()> {
        let ages = self.ages.get_mut(key)?;
        let age = if is_newest { ages.pop_back()? } else { ages.pop_front()? };
        if ages.is_empty() {
            self.ages.remove(key);
        }
        let place = self.history[age].1.take()?;
        self.present.swap_remove(place);
        if let Some(&moved) = self.present.get(place) {
            self.history[moved].1 = Some(place);
        }
        while matches!(self.history.last(), Some((_, None))) {
            self.history.pop();
        }
        self.oldest = self.oldest.min(self.history.len());
        while matches!(self.history.get(self.oldest), Some((_, None))) {
            self.oldest += 1;
        }
        Some(())
    }
}
