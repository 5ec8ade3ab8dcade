//! The backward pass: which fields before each term leave enough room for the rest of the game.
//!
//! The promise is this: if a play reaches a field before some term, and can go on to the goal in `t`
//! more turns, then one of that term's rooms that takes at most `t` turns holds the field. At the
//! goal, one room holds every field. Each earlier term's rooms come from undoing every move on each
//! room of the next term, which keeps the promise by induction.
//!
//! Loose rooms are few, but they let a piece stop in mid-air, which now and then lines it up with a
//! row that is shot later. So they may hold hopeless fields too. Exact rooms don't, but there
//! are several times as many.

use gainsay_core::budget::{Budget, GaveUp};

use super::course::{Action, Course, Goal};
use super::field::Cells;
use super::room::Room;
use super::room_set::RoomSet;
use super::shapes::Shape;
use super::sieve::Sieve;

#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub course: &'a Course<'a>,
    pub goal: Goal,
    /// The most rooms that are kept for one term and one number of turns.
    pub beam: usize,
    pub exact: bool,
}

pub struct Rooms<'a, const W: usize> {
    pub pass: Pass<'a>,
    /// The rooms before each term, last term first, after the goal's own. The sets of the earliest
    /// terms are missing if memory ran short.
    sets: Vec<RoomSet<W>>,
    next_turns: u32,
    sieve: Sieve<W>,
    steps: u64,
}

impl<'a, const W: usize> Rooms<'a, W> {
    pub fn new(pass: Pass<'a>) -> Self {
        let Pass { course, goal, beam, .. } = pass;
        let mut sets: Vec<_> = (0..=goal.end).map(|_| RoomSet::new(course.height)).collect();
        sets[0].add(Room::loose(Cells::rectangle(course.solver.width, course.height)));
        Rooms { pass, sets, next_turns: 0, sieve: Sieve::new(course, beam), steps: 0 }
    }

    /// Whether the promise holds. It doesn't once the beam has cut a room off.
    pub fn is_complete(&self) -> bool {
        !self.sieve.has_cut()
    }

    pub fn covers_every_term(&self) -> bool {
        self.sets.len() > self.pass.goal.end
    }

    /// What these rooms have cost so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Whether the field, before term `at`, may still reach the goal within `turns` turns.
    pub fn allow(&self, at: usize, field: Cells<W>, turns: u32) -> bool {
        let set = self.sets.get(self.pass.goal.end - at);
        set.map_or(true, |set| set.holds_within_turns(&Room::only(field), turns))
    }

    /// Works out the rooms that take up to `turns` turns.
    pub fn deepen(&mut self, turns: u32, budget: &mut Budget) -> Result<(), GaveUp> {
        let spent_before = budget.spent();
        while self.next_turns <= turns {
            self.sets[0].close_turns();
            let mut stored: usize = self.sets.iter().map(RoomSet::len).sum();
            for back in 1..self.sets.len() {
                stored -= self.sets[back].len();
                let most = self.pass.course.table_size::<Room<W>>().saturating_sub(stored);
                if !self.extend(back, most, budget)? {
                    // A term without a set rules nothing out, which keeps the promise.
                    self.sets.truncate(back);
                    break;
                }
                self.sets[back].close_turns();
                stored += self.sets[back].len();
            }
            self.next_turns += 1;
        }
        self.steps += budget.spent() - spent_before;
        Ok(())
    }

    /// Adds to the set `back` terms before the goal. Gives up on it when it outgrows `most` rooms.
    fn extend(&mut self, back: usize, most: usize, budget: &mut Budget) -> Result<bool, GaveUp> {
        let Pass { course, goal, .. } = self.pass;
        let stage = &course.stages[goal.end - back];
        let (later, earlier) = self.sets.split_at_mut(back);
        let (next, set, sieve) = (&later[back - 1], &mut earlier[0], &mut self.sieve);
        sieve.expect(course, stage.before);
        for turns in 0..=goal.price(3).min(self.next_turns) {
            for rooms in next.taking(self.next_turns - turns).chunks(64) {
                self.pass.undo(stage.action, turns, rooms, |room| sieve.offer(room));
                if sieve.is_full() {
                    sieve.sift_into(set, budget)?;
                    if set.len() > most {
                        return Ok(false);
                    }
                }
            }
        }
        sieve.sift_into(set, budget)?;
        Ok(set.len() <= most)
    }
}

impl Pass<'_> {
    /// Undoes, on each of the rooms, every move that takes `turns` turns.
    fn undo<const W: usize>(
        &self,
        action: Action,
        turns: u32,
        rooms: &[Room<W>],
        mut offer: impl FnMut(Room<W>),
    ) {
        match action {
            Action::Piece(shape) => self.undo_drops(shape, turns, rooms, offer),
            Action::OptionalPiece(shape) => {
                if turns == 0 {
                    rooms.iter().copied().for_each(&mut offer);
                }
                // A piece takes no cell away, so playing it can help only as a support.
                if self.exact {
                    self.undo_drops(shape, turns, rooms, offer);
                }
            }
            Action::Cape | Action::Cannon if turns > 0 => {}
            Action::Cape => rooms.iter().copied().for_each(offer),
            Action::Cannon => rooms.iter().for_each(|room| self.undo_shots(room, &mut offer)),
        }
    }

    fn undo_drops<const W: usize>(
        &self,
        shape: &Shape,
        turns: u32,
        rooms: &[Room<W>],
        mut offer: impl FnMut(Room<W>),
    ) {
        for piece in shape.placements.iter().filter(|piece| self.goal.price(piece.turns) == turns) {
            if self.exact {
                rooms.iter().for_each(|room| room.before_drop(piece, &mut offer));
            } else {
                rooms
                    .iter()
                    .filter_map(|room| room.loosely_before_drop(piece))
                    .for_each(&mut offer);
            }
        }
    }

    fn undo_shots<const W: usize>(&self, room: &Room<W>, mut offer: impl FnMut(Room<W>)) {
        let (width, height) = (self.course.solver.width, self.course.height);
        // The room before a pass.
        offer(*room);
        (0..width).filter_map(|x| room.before_column_shot(x, height)).for_each(&mut offer);
        // A free row gives the same room whether it goes in just above or just below another one.
        let free =
            (0..width).fold(u64::MAX, |free, x| free & room.space.0[x] & !room.supports.0[x]);
        let distinct = (0..height).filter(|row| free << 1 >> row & 1 == 0);
        distinct.for_each(|row| offer(room.before_row_shot(row)));
    }
}
