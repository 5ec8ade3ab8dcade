//! The exact solver for Tetris with gadgets.
//!
//! A pass from the last term to the first works out how much room the rest of the game leaves
//! ([`rooms`]). A search from the first term then plays real moves, and only those that stay within
//! some room ([`search`]). docs/tetris-solver.md has the whole argument.

mod course;
mod field;
mod optimum;
mod pruning;
mod room;
mod room_set;
mod rooms;
mod search;
mod shapes;
mod sieve;

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_problems::tetris::{limits, Answer, Game, Play, Rules};

use self::course::Course;
use self::optimum::best_play;
pub use self::pruning::Pruning;
use self::pruning::Prunings;
use self::shapes::Shape;

/// With the tables' indexes and slack, this keeps any game under 160 MiB.
const TABLE_BYTES: usize = 32 << 20;

/// Solves games under one set of rules. It keeps nothing from one game to the next.
#[derive(Clone, Debug)]
pub struct Solver {
    width: usize,
    count_rotations: bool,
    shapes: Vec<Shape>,
    prunings: Prunings,
    table_bytes: usize,
}

impl Solver {
    pub fn new(rules: &Rules) -> Solver {
        Solver::with_prunings(rules, &Pruning::ALL)
    }

    /// A solver that takes only the given shortcuts. Its answers are the same.
    pub fn with_prunings(rules: &Rules, prunings: &[Pruning]) -> Solver {
        Solver {
            width: rules.width,
            count_rotations: rules.count_rotations,
            shapes: rules.pieces.iter().map(|piece| Shape::new(piece, rules.width)).collect(),
            prunings: Prunings::new(prunings),
            table_bytes: TABLE_BYTES,
        }
    }

    /// Limits the bytes of fields in each of the solver's two tables. Less costs only time.
    pub fn with_table_bytes(self, table_bytes: usize) -> Solver {
        Solver { table_bytes, ..self }
    }

    /// The answer to a game that is valid under the solver's rules.
    pub fn solve(&self, game: &Game, budget: &mut Budget) -> Result<Answer, GaveUp> {
        self.play(game, budget).map(|play| play.answer)
    }

    /// A best play and its answer.
    pub fn play(&self, game: &Game, budget: &mut Budget) -> Result<Play, GaveUp> {
        let course = Course::new(self, game);
        match self.width {
            0..=4 => best_play::<4>(&course, budget),
            5..=6 => best_play::<6>(&course, budget),
            _ => best_play::<{ limits::WIDTH }>(&course, budget),
        }
    }
}
