//! The exact solver for Tetris with gadgets.

mod search;
mod shapes;

use gainsay_problems::budget::{Budget, GaveUp};
use gainsay_problems::tetris::{Answer, Game, Play, Rules};

use self::search::Search;
use self::shapes::{placements, Placement};

/// Solves games under one set of rules. It keeps nothing from one game to the next.
#[derive(Clone, Debug)]
pub struct Solver {
    width: usize,
    count_rotations: bool,
    pieces: Vec<Vec<Placement>>,
}

impl Solver {
    pub fn new(rules: &Rules) -> Solver {
        let pieces = rules.pieces.iter().map(|piece| placements(piece, rules.width)).collect();
        Solver { width: rules.width, count_rotations: rules.count_rotations, pieces }
    }

    pub fn solve(&self, game: &Game, budget: &mut Budget) -> Result<Answer, GaveUp> {
        self.play(game, budget).map(|play| play.answer)
    }

    /// A best play and its answer.
    pub fn play(&self, game: &Game, budget: &mut Budget) -> Result<Play, GaveUp> {
        if self.width <= 4 {
            Search::<4>::new(self, game).best(budget)
        } else {
            Search::<10>::new(self, game).best(budget)
        }
    }
}
