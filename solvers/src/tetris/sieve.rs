//! Trims the candidates for a term's rooms, and keeps those that add something.

use gainsay_core::budget::{Budget, GaveUp};

use super::course::{Course, Facts};
use super::field::Cells;
use super::pruning::Pruning;
use super::room::Room;
use super::room_set::RoomSet;

/// Candidates are sifted in batches of about this many, to bound their memory.
const BATCH: u64 = 1 << 15;

pub struct Sieve<const W: usize> {
    beam: usize,
    drops_dominated: bool,
    has_cut: bool,
    bounds: Cells<W>,
    overhang: Option<u32>,
    fewest_cells: u32,
    offered: u64,
    candidates: Vec<Room<W>>,
    /// Each candidate's number in the low half, and in the high half a rank: the largest first.
    order: Vec<u64>,
}

impl<const W: usize> Sieve<W> {
    pub fn new(course: &Course, beam: usize) -> Self {
        Sieve {
            beam,
            drops_dominated: course.prunes(Pruning::Dominance),
            has_cut: false,
            bounds: Cells::EMPTY,
            overhang: None,
            fewest_cells: 0,
            offered: 0,
            candidates: Vec::with_capacity(32),
            order: Vec::with_capacity(32),
        }
    }

    /// Whether the beam was ever too narrow.
    pub fn has_cut(&self) -> bool {
        self.has_cut
    }

    pub fn is_full(&self) -> bool {
        self.offered >= BATCH
    }

    /// Gets ready for a term. Rooms need to hold only the fields that plays reach, and the facts
    /// are true of all those, so what goes against the facts can be taken from any room.
    pub fn expect(&mut self, course: &Course, facts: Facts) {
        let height =
            if course.prunes(Pruning::StackHeight) { facts.greatest_height } else { course.height };
        let no_shafts = course.prunes(Pruning::Shafts) && facts.shots_so_far == 0;
        self.bounds = Cells::rectangle(course.solver.width, height);
        self.overhang = no_shafts.then_some(facts.overhang);
        self.fewest_cells = if course.prunes(Pruning::CellCount) { facts.fewest_cells } else { 0 };
    }

    #[inline]
    pub fn offer(&mut self, Room { space, supports }: Room<W>) {
        self.offered += 1;
        let space = space.shared_with(&self.bounds);
        let space = self.overhang.map_or(space, |overhang| space.without_shafts(overhang));
        let cells = space.count();
        if cells >= self.fewest_cells && supports.is_within(&space) {
            // A room is ranked after every room that holds it.
            let demands = if supports == Cells::EMPTY { 0 } else { supports.count() };
            let rank = !cells << 16 | demands;
            self.order.push(u64::from(rank) << 32 | self.candidates.len() as u64);
            self.candidates.push(Room { space, supports });
        }
    }

    pub fn sift_into(&mut self, set: &mut RoomSet<W>, budget: &mut Budget) -> Result<(), GaveUp> {
        budget.spend(std::mem::take(&mut self.offered))?;
        self.order.sort_unstable();
        for key in self.order.drain(..) {
            let room = &self.candidates[key as u32 as usize];
            budget.spend(set.steps())?;
            // No room of the set takes more turns than this one, so a holder stands in for it.
            if self.drops_dominated && set.holds(room) {
                continue;
            }
            if set.fresh() == self.beam {
                self.has_cut = true;
                break;
            }
            set.add(*room);
        }
        self.candidates.clear();
        Ok(())
    }
}
