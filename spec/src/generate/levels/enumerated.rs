//! The source that offers each case of one level exactly once.

use gainsay_core::choices::Choices;

use super::footprint::is_ranked;
use crate::generate::scale::simplest;
use crate::generate::source::{Ask, Remedy, ValueSource};
use crate::model::Id;
use crate::plan::{Plan, Role};

/// One last level holds every case that has grown further, which no enumeration gets to.
pub const MAX_GROWTH: i64 = 24;
#[derive(Clone, Copy, Debug)]
pub struct Class {
    /// `None` for all growths past [`MAX_GROWTH`].
    pub growth: Option<i64>,
    pub ranks: (u64, u64),
    pub least: (usize, usize),
}

/// Offers exactly the values that a case of one level may have.
pub struct Enumerated<'a> {
    plan: &'a Plan,
    class: Class,
    last_size: Option<Id>,
    growth: i64,
    rank: u64,
}

impl<'a> Enumerated<'a> {
    pub fn new(plan: &'a Plan, class: Class, last_size: Option<Id>) -> Self {
        Enumerated { plan, class, last_size, growth: 0, rank: 0 }
    }

    /// Whether the case that has been walked belongs to this level and no earlier one.
    pub fn is_of_level(&self) -> bool {
        self.rank >= self.class.ranks.0
            && self.class.growth.map_or(self.growth > MAX_GROWTH, |growth| growth == self.growth)
    }
}

impl ValueSource for Enumerated<'_> {
    const REMEDY: Remedy = Remedy::Reject;

    fn pick(&mut self, choices: &mut Choices, Ask { id, lo, hi, .. }: Ask) -> Option<i64> {
        if self.plan.rules[id].role == Role::Size {
            let top =
                self.class.growth.map_or(hi, |growth| lo.saturating_add(growth - self.growth));
            let is_forced = self.class.growth.is_some() && self.last_size == Some(id);
            let size = if is_forced {
                Some(top).filter(|&top| top <= hi)?
            } else {
                choices.pick(lo, top.min(hi))
            };
            self.growth = self.growth.saturating_add(size.saturating_sub(lo));
            return Some(size);
        } else if !is_ranked(self.plan, id) {
            return Some(choices.pick(lo, hi));
        }
        let highest = self.class.ranks.1.min(hi.abs_diff(lo));
        let base = if highest > i64::MAX as u64 { i64::MIN } else { 0 };
        let rank = choices.pick(base, base.wrapping_add_unsigned(highest)).abs_diff(base);
        self.rank = self.rank.max(rank);
        let centre = simplest(lo, hi);
        let (below, above) = (centre.abs_diff(lo), hi.abs_diff(centre));
        let paired = below.min(above);
        let (is_above, distance) = if rank.div_ceil(2) <= paired {
            (rank % 2 == 1, rank.div_ceil(2))
        } else {
            (above > below, rank - paired)
        };
        Some(if is_above {
            centre.wrapping_add_unsigned(distance)
        } else {
            centre.wrapping_sub_unsigned(distance)
        })
    }
}
