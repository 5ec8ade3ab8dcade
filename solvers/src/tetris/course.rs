//! A game, with what holds before each of its terms however it is played.

use gainsay_problems::tetris::{Game, Term};

use super::pruning::Pruning;
use super::shapes::Shape;
use super::Solver;

#[derive(Clone, Copy)]
pub enum Action<'a> {
    Piece(&'a Shape),
    /// A piece that follows a cape.
    OptionalPiece(&'a Shape),
    Cannon,
    Cape,
}

/// What is true of every field that some play reaches at one point of the game.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub shots_so_far: u32,
    pub fewest_cells: u32,
    pub greatest_height: u32,
    /// The most by which a column tops the higher of its neighbours, until the first cannon.
    pub overhang: u32,
}

impl Facts {
    fn after(mut self, action: Action, width: u32, height: u32) -> Facts {
        if let Action::Piece(shape) | Action::OptionalPiece(shape) = action {
            // A piece rests on the floor or on a cell, so it adds at most its own height.
            self.greatest_height = height.min(self.greatest_height + shape.height);
            // A column's top cell belongs to a piece, whose other cells stay until a shot.
            self.overhang = self.overhang.max(shape.overhang);
        }
        match action {
            Action::Piece(shape) => self.fewest_cells += shape.cells,
            Action::Cannon => {
                // A shot takes at most one full row or one full column.
                let taken = width.max(self.greatest_height);
                self.fewest_cells = self.fewest_cells.saturating_sub(taken);
                self.shots_so_far += 1;
            }
            Action::OptionalPiece(_) | Action::Cape => {}
        }
        self
    }
}

pub struct Stage<'a> {
    pub before: Facts,
    pub action: Action<'a>,
}

pub struct Course<'a> {
    pub solver: &'a Solver,
    pub height: u32,
    pub stages: Vec<Stage<'a>>,
}

impl<'a> Course<'a> {
    pub fn new(solver: &'a Solver, game: &Game) -> Self {
        let height = game.height() as u32;
        let mut stages: Vec<Stage> = Vec::with_capacity(game.terms().len());
        let mut before = Facts::default();
        for &term in game.terms() {
            let caped = matches!(stages.last(), Some(Stage { action: Action::Cape, .. }));
            let action = match term {
                Term::Piece(index) if caped => Action::OptionalPiece(&solver.shapes[index]),
                Term::Piece(index) => Action::Piece(&solver.shapes[index]),
                Term::Cannon => Action::Cannon,
                Term::Cape => Action::Cape,
            };
            stages.push(Stage { before, action });
            before = before.after(action, solver.width as u32, height);
        }
        Course { solver, height, stages }
    }

    pub fn prunes(&self, pruning: Pruning) -> bool {
        self.solver.prunings.has(pruning)
    }

    /// How many entries one table may hold.
    pub fn table_size<Entry>(&self) -> usize {
        self.solver.table_bytes / std::mem::size_of::<Entry>()
    }

    /// The first `end` terms without those at their end that no play can fail at.
    pub fn trimmed(&self, end: usize) -> usize {
        let may_fail = |stage: &Stage| matches!(stage.action, Action::Piece(_));
        self.stages[..end].iter().rposition(may_fail).map_or(0, |last| last + 1)
    }

    /// A number of terms that no play gets beyond.
    pub fn most_terms(&self) -> usize {
        let capacity = self.solver.width as u32 * self.height;
        let overfills = |stage: &Stage| match stage.action {
            Action::Piece(shape) => stage.before.fewest_cells + shape.cells > capacity,
            _ => false,
        };
        let first = self.stages.iter().position(overfills);
        first.filter(|_| self.prunes(Pruning::CellCount)).unwrap_or(self.stages.len())
    }

    /// An upper bound on the number of ways to play the first `end` terms.
    pub fn plays(&self, end: usize) -> usize {
        let choices = |stage: &Stage| match stage.action {
            Action::Piece(shape) => shape.placements.len(),
            Action::OptionalPiece(shape) => shape.placements.len() + 1,
            Action::Cannon => self.solver.width + stage.before.greatest_height as usize + 1,
            Action::Cape => 1,
        };
        // A piece without placements ends every play, but only after the search has got there.
        self.stages[..end]
            .iter()
            .fold(1, |plays, stage| choices(stage).max(1).saturating_mul(plays))
    }
}

/// What a search is asked for: a play of the first `end` terms, the last of them a piece.
#[derive(Clone, Copy)]
pub struct Goal {
    pub end: usize,
    pub counts_turns: bool,
}

impl Goal {
    pub fn price(self, turns: u32) -> u32 {
        if self.counts_turns {
            turns
        } else {
            0
        }
    }
}
