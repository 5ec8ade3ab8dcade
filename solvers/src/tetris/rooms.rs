//! The backward pass: how much room the rest of the game leaves before each term.
//!
//! A room is a set of cells, with a number of turns. The promise is this: if a play reaches a field
//! before some term, and can go on to the goal in `t` more turns, then the field lies within one of
//! that term's rooms that takes at most `t` turns. At the goal, the one room is the whole field.
//! Each earlier term's rooms come from undoing every move on each room of the next term, which
//! keeps the promise by induction.
//!
//! The converse nearly holds: the pass errs only in letting a piece stop in mid-air, which now and
//! then lines it up with a row that is shot later. So rooms rule fields out, and never rule them in.

use gainsay_problems::budget::{Budget, GaveUp};

use super::course::{Action, Course, Facts, Goal};
use super::field::{rows, Cells};
use super::pruning::Pruning;
use super::room_set::RoomSet;

/// Candidates are sorted and sifted in batches of about this many, to bound their memory.
const BATCH: usize = 1 << 15;

pub struct Rooms<'a, const W: usize> {
    course: &'a Course<'a>,
    goal: Goal,
    /// The most rooms that are kept for one term and one number of turns.
    beam: usize,
    /// The rooms before each term, last term first, after the goal's own. The sets of the earliest
    /// terms are missing if memory ran short.
    sets: Vec<RoomSet<W>>,
    next_turns: u32,
    complete: bool,
    batch: Batch<W>,
}

impl<'a, const W: usize> Rooms<'a, W> {
    pub fn new(course: &'a Course<'a>, goal: Goal, beam: usize) -> Self {
        let mut sets: Vec<_> = (0..=goal.end).map(|_| RoomSet::new(course.height)).collect();
        sets[0].add(Cells::rectangle(course.solver.width, course.height));
        Rooms { course, goal, beam, sets, next_turns: 0, complete: true, batch: Batch::new() }
    }

    /// Whether the promise holds. It doesn't once the beam has cut a room off.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    pub fn covers_every_term(&self) -> bool {
        self.sets.len() > self.goal.end
    }

    /// Whether the field, before term `at`, may still reach the goal within `turns` turns.
    pub fn allow(&self, at: usize, field: &Cells<W>, turns: u32) -> bool {
        self.sets.get(self.goal.end - at).map_or(true, |set| set.holds_within_turns(field, turns))
    }

    /// Adds the rooms that take 0 turns, on the next call those that take 1, and so on.
    pub fn deepen(&mut self, budget: &mut Budget) -> Result<(), GaveUp> {
        self.sets[0].close_turns();
        let mut stored: usize = self.sets.iter().map(RoomSet::len).sum();
        for back in 1..self.sets.len() {
            stored -= self.sets[back].len();
            let most = self.course.table_size::<W>().saturating_sub(stored);
            if !self.extend(back, most, budget)? {
                // A term without a set rules nothing out, which keeps the promise.
                self.sets.truncate(back);
                break;
            }
            self.sets[back].close_turns();
            stored += self.sets[back].len();
        }
        self.next_turns += 1;
        Ok(())
    }

    /// Adds to the set `back` terms before the goal. Gives up on it when it outgrows `most` rooms.
    fn extend(&mut self, back: usize, most: usize, budget: &mut Budget) -> Result<bool, GaveUp> {
        let Rooms { course, goal, beam, next_turns: turns, .. } = *self;
        let stage = &course.stages[goal.end - back];
        let (later, earlier) = self.sets.split_at_mut(back);
        let (next, set, batch) = (&later[back - 1], &mut earlier[0], &mut self.batch);
        let trim = Trim::new(course, stage.before);
        let most_turns = if let Action::Piece(_) = stage.action { goal.price(3) } else { 0 };
        for spent in 0..=most_turns.min(turns) {
            for rooms in next.taking(turns - spent).chunks(BATCH / 64) {
                let mut tried = 0;
                undo(course, goal, stage.action, spent, rooms, |room| {
                    tried += 1;
                    batch.offer(&trim, room);
                });
                budget.spend(tried)?;
                if batch.rooms.len() >= BATCH {
                    self.complete &= batch.sift_into(set, course, beam, budget)?;
                    if set.len() > most {
                        return Ok(false);
                    }
                }
            }
        }
        self.complete &= batch.sift_into(set, course, beam, budget)?;
        Ok(set.len() <= most)
    }
}

/// Undoes, on each of the rooms, every move that takes `turns` turns.
fn undo<const W: usize>(
    course: &Course,
    goal: Goal,
    action: Action,
    turns: u32,
    rooms: &[Cells<W>],
    mut offer: impl FnMut(Cells<W>),
) {
    match action {
        Action::Piece(shape) => {
            for piece in shape.placements.iter().filter(|piece| goal.price(piece.turns) == turns) {
                rooms.iter().filter_map(|room| room.before_drop(piece)).for_each(&mut offer);
            }
        }
        // Played or not, an optional piece takes no cell away.
        Action::OptionalPiece(_) | Action::Cape => rooms.iter().copied().for_each(offer),
        // Passing needs no room of its own: the room before a column's shot holds the room after it.
        Action::Cannon => {
            for room in rooms {
                (0..course.solver.width)
                    .for_each(|x| offer(room.with_column(x, rows(course.height))));
                // A free row next to one that is free already gives the same room on either side.
                let free =
                    room.0[..course.solver.width].iter().fold(u64::MAX, |all, column| all & column);
                let distinct = (0..course.height).filter(|row| free << 1 >> row & 1 == 0);
                distinct.for_each(|row| offer(room.before_row_shot(row)));
            }
        }
    }
}

/// Takes from a room what no play can fill by then. The promise is only about fields that plays
/// reach, and the [`Facts`] hold for all of those.
struct Trim<const W: usize> {
    bounds: Cells<W>,
    overhang: Option<u32>,
    fewest_cells: u32,
}

impl<const W: usize> Trim<W> {
    fn new(course: &Course, facts: Facts) -> Self {
        let height =
            if course.prunes(Pruning::StackHeight) { facts.greatest_height } else { course.height };
        let no_shafts = course.prunes(Pruning::Shafts) && facts.shots_so_far == 0;
        Trim {
            bounds: Cells::rectangle(course.solver.width, height),
            overhang: no_shafts.then_some(facts.overhang),
            fewest_cells: if course.prunes(Pruning::CellCount) { facts.fewest_cells } else { 0 },
        }
    }
}

/// Candidates for one set.
struct Batch<const W: usize> {
    rooms: Vec<Cells<W>>,
    /// Each room's number, below a rank that sorts the largest room first.
    order: Vec<u32>,
}

const NUMBER_BITS: u32 = 20;

impl<const W: usize> Batch<W> {
    fn new() -> Self {
        Batch { rooms: Vec::with_capacity(64), order: Vec::with_capacity(64) }
    }

    #[inline]
    fn offer(&mut self, trim: &Trim<W>, room: Cells<W>) {
        let room = room.shared_with(&trim.bounds);
        let room = trim.overhang.map_or(room, |overhang| room.without_shafts(overhang));
        let cells = room.count();
        if cells >= trim.fewest_cells {
            self.order.push(!cells << NUMBER_BITS | self.rooms.len() as u32);
            self.rooms.push(room);
        }
    }

    /// Empties the batch into the set, and tells whether the beam was wide enough.
    fn sift_into(
        &mut self,
        set: &mut RoomSet<W>,
        course: &Course,
        beam: usize,
        budget: &mut Budget,
    ) -> Result<bool, GaveUp> {
        self.order.sort_unstable();
        let mut complete = true;
        for key in self.order.drain(..) {
            let room = self.rooms[key as usize % (1 << NUMBER_BITS)];
            budget.spend(set.steps())?;
            // No room of the set takes more turns, and a field within this room is within its holder.
            if course.prunes(Pruning::Dominance) && set.holds(&room) {
                continue;
            }
            if set.fresh() == beam {
                complete = false;
                break;
            }
            set.add(room);
        }
        self.rooms.clear();
        Ok(complete)
    }
}
