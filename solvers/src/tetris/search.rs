//! The forward search: real moves, depth first. Every play that the solver reports comes from here.

use std::collections::HashMap;

use gainsay_problems::budget::{Budget, GaveUp};
use gainsay_problems::tetris::Move;

use super::course::{Action, Course, Goal};
use super::field::{top, Cells};
use super::pruning::Pruning;
use super::rooms::Rooms;
use super::shapes::Shape;

pub struct Search<'a, const W: usize> {
    course: &'a Course<'a>,
    goal: Goal,
    pub rooms: Option<Rooms<'a, W>>,
    /// For a term and the field before it, the most turns that were too few.
    dead_ends: Option<HashMap<(usize, Cells<W>), u32>>,
    whole_field: Cells<W>,
    /// The play that was found, last move first.
    moves: Vec<Move>,
}

impl<'a, const W: usize> Search<'a, W> {
    /// A search within the rooms that a beam of this width finds.
    pub fn new(course: &'a Course<'a>, goal: Goal, beam: usize) -> Self {
        let small = course.prunes(Pruning::SmallGames) && course.plays(goal.end) <= FEW_PLAYS;
        Search {
            course,
            goal,
            rooms: (!small && course.prunes(Pruning::Rooms))
                .then(|| Rooms::new(course, goal, beam)),
            dead_ends: (!small && course.prunes(Pruning::DeadEnds)).then(HashMap::new),
            whole_field: Cells::rectangle(course.solver.width, course.height),
            moves: Vec::new(),
        }
    }

    /// A play that reaches the goal within `turns` turns. The rooms must go that deep.
    pub fn find(&mut self, turns: u32, budget: &mut Budget) -> Result<Option<Vec<Move>>, GaveUp> {
        let found = self.finishes(0, Cells::EMPTY, turns, budget)?;
        self.moves.reverse();
        Ok(found.then(|| std::mem::take(&mut self.moves)))
    }

    fn finishes(
        &mut self,
        at: usize,
        mut field: Cells<W>,
        turns: u32,
        budget: &mut Budget,
    ) -> Result<bool, GaveUp> {
        budget.step()?;
        if at == self.goal.end {
            self.moves.reserve(self.course.stages.len());
            return Ok(true);
        }
        if matches!(&self.rooms, Some(rooms) if !rooms.allow(at, &field, turns)) {
            return Ok(false);
        }
        if let Some(dead_ends) = &self.dead_ends {
            // Only a column's top cell stops a piece, and a shot takes one of its cells or all.
            // So k shots can't uncover any cell below the top k + 1.
            if self.course.prunes(Pruning::TopCells) {
                field = field.top_cells(self.shots_from(at) + 1);
            }
            if matches!(dead_ends.get(&(at, field)), Some(&too_few) if turns <= too_few) {
                return Ok(false);
            }
        }
        let found = self.first_move(at, field, turns, budget)?;
        match (found, &mut self.dead_ends) {
            (Some(made), _) => self.moves.push(made),
            (None, Some(dead_ends)) => {
                if dead_ends.len() >= self.course.table_size::<W>() {
                    dead_ends.clear();
                }
                dead_ends.insert((at, field), turns);
            }
            (None, None) => {}
        }
        Ok(found.is_some())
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
    ) -> Result<Option<Move>, GaveUp> {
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
    ) -> Result<Option<Move>, GaveUp> {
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
    ) -> Result<Option<Move>, GaveUp> {
        // A shot at an empty column, or above every cell, is a pass.
        let height = top(field.0.iter().fold(0, |all, column| all | column));
        let columns = (0..W).filter(|&x| field.0[x] != 0);
        let columns = columns.map(|x| (Move::ShootColumn(x), field.with_column(x, 0)));
        let rows = (0..height).map(|row| (Move::ShootRow(row as usize), field.after_row_shot(row)));
        for (shot, next) in rows.chain(columns).chain([(Move::Pass, field)]) {
            if self.finishes(at + 1, next, turns, budget)? {
                return Ok(Some(shot));
            }
        }
        Ok(None)
    }
}

/// Trying this many plays is quicker than setting up the tables.
const FEW_PLAYS: usize = 2000;
