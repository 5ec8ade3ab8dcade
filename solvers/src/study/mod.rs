//! What each case of a built-in problem asks of a solution, beyond the catalogue of mistakes.
//!
//! A feature stands for a whole family of wrong solutions that nobody has written down: those that
//! misjudge one kind of column, or never try one kind of move.

pub mod pawns;
pub mod tetris;
mod tetris_moves;
mod tetris_search;

/// The weight of a feature on which the answer turns.
const DECISIVE: u16 = 4;

/// Rounds towards zero, to one of 0, 1, 2, 3, 4, 6, 8, 12, 16, 24 and so on.
fn coarse(value: i64) -> i64 {
    let dropped = (i64::BITS - value.abs().leading_zeros()).saturating_sub(2);
    (value.abs() >> dropped << dropped) * value.signum()
}
