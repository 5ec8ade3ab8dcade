//! The forward search: real moves, depth first. Every play that the solver reports comes from here.

use std::collections::HashMap;

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_problems::tetris::Move;

use super::course::{Action, Course, Goal};
use super::field::Cells;
use super::pruning::Pruning;
use super::rooms::{Pass, Rooms};
use super::shapes::top;
use super::shapes::Shape;

/// Trying this many plays is quicker than setting up the tables.
const FEW_PLAYS: usize = 2000;
/// The fewest fields that a search visits before it blames its rooms.
const PATIENCE: u64 = 1000;

pub enum Outcome {
    Found(Vec<Move>),
    Impossible,
    Unknown,
}

enum Stop {
    GaveUp(GaveUp),
    OutOfPatience,
}

type DeadEnd<const W: usize> = ((usize, Cells<W>), u32);

pub struct Search<'a, const W: usize> {
    course: &'a Course<'a>,
    goal: Goal,
    rooms: Option<Rooms<'a, W>>,
    /// For a term and the field before it, the most turns that were too few.
    dead_ends: Option<HashMap<(usize, Cells<W>), u32>>,
    whole_field: Cells<W>,
    patience: u64,
    /// The play that was found, last move first.
    moves: Vec<Move>,
}

impl<'a, const W: usize> Search<'a, W> {
    /// A search within the rooms that a beam of this width finds.
    pub fn new(course: &'a Course<'a>, goal: Goal, beam: usize) -> Self {
        let small = course.prunes(Pruning::SmallGames) && course.plays(goal.end) <= FEW_PLAYS;
        let pass = Pass { course, goal, beam, exact: !course.prunes(Pruning::LooseRooms) };
        Search {
            course,
            goal,
            rooms: (!small && course.prunes(Pruning::Rooms)).then(|| Rooms::new(pass)),
            dead_ends: (!small && course.prunes(Pruning::DeadEnds)).then(HashMap::new),
            whole_field: Cells::rectangle(course.solver.width, course.height),
            patience: 0,
            moves: Vec::new(),
        }
    }

    /// Looks for a play that reaches the goal within `turns` turns.
    pub fn attempt(&mut self, turns: u32, budget: &mut Budget) -> Result<Outcome, GaveUp> {
        let mut conclusive = true;
        self.patience = u64::MAX;
        if let Some(rooms) = &mut self.rooms {
            rooms.deepen(turns, budget)?;
            conclusive = rooms.is_complete();
            // Where loose rooms have outgrown their table, exact ones would do so sooner.
            let can_tighten = !rooms.pass.exact && rooms.covers_every_term();
            if can_tighten || !conclusive {
                self.patience = PATIENCE + rooms.steps() / 4;
            }
        }
        match self.finishes(0, Cells::EMPTY, turns, budget) {
            Ok(true) => {
                self.moves.reverse();
                Ok(Outcome::Found(std::mem::take(&mut self.moves)))
            }
            Ok(false) if conclusive => Ok(Outcome::Impossible),
            Err(Stop::OutOfPatience) if conclusive => {
                // The loose rooms hold too many hopeless fields. The dead ends stay true.
                if let Some(rooms) = &mut self.rooms {
                    *rooms = Rooms::new(Pass { exact: true, ..rooms.pass });
                }
                self.attempt(turns, budget)
            }
            Ok(false) | Err(Stop::OutOfPatience) => Ok(Outcome::Unknown),
            Err(Stop::GaveUp(reason)) => Err(reason),
        }
    }

    fn finishes(
        &mut self,
        at: usize,
        field: Cells<W>,
        turns: u32,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        budget.step().map_err(Stop::GaveUp)?;
        self.patience = self.patience.checked_sub(1).ok_or(Stop::OutOfPatience)?;
        if at == self.goal.end {
            self.moves.reserve(self.course.stages.len());
            return Ok(true);
        }
        if matches!(&self.rooms, Some(rooms) if !rooms.allow(at, field, turns)) {
            return Ok(false);
        }
        let known = self.dead_ends.as_ref().filter(|dead_ends| !dead_ends.is_empty());
        let too_few = known.and_then(|dead_ends| dead_ends.get(&self.position(at, field)));
        if too_few >= Some(&turns) {
            return Ok(false);
        }
        let found = self.first_move(at, field, turns, budget)?;
        match found {
            Some(made) => self.moves.push(made),
            None => self.remember_dead_end(at, field, turns),
        }
        Ok(found.is_some())
    }

    /// What the rest of the game depends on. Only a column's top cell stops a piece, and a shot takes
    /// at most one of its cells, or all. So k shots can't uncover any cell below the top k + 1.
    fn position(&self, at: usize, field: Cells<W>) -> (usize, Cells<W>) {
        let forgets = self.course.prunes(Pruning::TopCells);
        (at, if forgets { field.top_cells(self.shots_from(at) + 1) } else { field })
    }

    fn remember_dead_end(&mut self, at: usize, field: Cells<W>, turns: u32) {
        if let Some(mut dead_ends) = self.dead_ends.take() {
            // A hash table may be more than half empty.
            if 2 * dead_ends.len() >= self.course.table_size::<DeadEnd<W>>() {
                dead_ends.clear();
            }
            dead_ends.insert(self.position(at, field), turns);
            self.dead_ends = Some(dead_ends);
        }
    }

    fn shots_from(&self, at: usize) -> u32 {
        let stages = &self.course.stages;
        stages[self.goal.end - 1].before.shots_so_far - stages[at].before.shots_so_far
    }

    /// The first move of a play from here to the goal.
    fn first_move(
        &mut self,
        at: usize,
        field: Cells<W>,
        turns: u32,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Stop> {
        match self.course.stages[at].action {
            Action::Piece(shape) => self.first_drop(shape, at, field, turns, budget),
            Action::OptionalPiece(shape) => {
                if self.finishes(at + 1, field, turns, budget)? {
                    return Ok(Some(Move::Skipped));
                }
                // Without shots, the same moves on a lower skyline keep it lower. Before a shot,
                // the piece may be needed to lift another into the row that is shot.
                if self.course.prunes(Pruning::LateCapes) && self.shots_from(at) == 0 {
                    return Ok(None);
                }
                self.first_drop(shape, at, field, turns, budget)
            }
            Action::Cannon => self.first_shot(at, field, turns, budget),
            Action::Cape => {
                let found = self.finishes(at + 1, field, turns, budget)?;
                let worn = self.moves.last() == Some(&Move::Skipped);
                Ok(found.then_some(if worn { Move::WearCape } else { Move::Pass }))
            }
        }
    }

    fn first_drop(
        &mut self,
        shape: &Shape,
        at: usize,
        field: Cells<W>,
        turns: u32,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Stop> {
        let goal = self.goal;
        for piece in shape.placements.iter().take_while(|piece| goal.price(piece.turns) <= turns) {
            let (next, left) = (field.after_drop(piece), turns - goal.price(piece.turns));
            if next.is_within(&self.whole_field) && self.finishes(at + 1, next, left, budget)? {
                return Ok(Some(piece.to_move()));
            }
        }
        Ok(None)
    }

    fn first_shot(
        &mut self,
        at: usize,
        field: Cells<W>,
        turns: u32,
        budget: &mut Budget,
    ) -> Result<Option<Move>, Stop> {
        // A shot at an empty column, or above every cell, is a pass.
        let height = top(field.0.iter().fold(0, |all, column| all | column));
        let columns = (0..W).filter(|&x| field.0[x] != 0);
        let columns = columns.map(|x| (Move::ShootColumn(x), field.with_column(x, 0)));
        let rows = (0..height).map(|row| (Move::ShootRow(row as usize), field.without_row(row)));
        for (shot, next) in rows.chain(columns).chain([(Move::Pass, field)]) {
            if self.finishes(at + 1, next, turns, budget)? {
                return Ok(Some(shot));
            }
        }
        Ok(None)
    }
}
