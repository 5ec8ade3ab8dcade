//! Pawns at any size, by combinatorial game theory.
//!
//! No move touches two columns, so a board is the sum of its columns. Each column's canonical
//! value is derived here from the moves alone, and the `cgt` crate does the theory.

use std::sync::OnceLock;

use cgt::short::partizan::canonical_form::CanonicalForm;
use gainsay_problems::budget::{Budget, GaveUp};
use gainsay_problems::pawns::{Board, Column, MAX_ROWS, Winner};

/// A step is one column.
pub fn solve(board: &Board, budget: &mut Budget) -> Result<Winner, GaveUp> {
    let zero = CanonicalForm::new_integer(0);
    let mut sum = zero.clone();
    for &column in board.columns() {
        budget.step()?;
        sum += value(board.rows(), column);
    }
    // White is Left, who loses moving first exactly in the games that are at most zero.
    Ok(if sum <= zero { Winner::Black } else { Winner::White })
}

type ByRow<T> = [T; MAX_ROWS];

/// By the bottom row, the black pawn's row and the white pawn's row.
static VALUES: ByRow<ByRow<ByRow<OnceLock<CanonicalForm>>>> =
    [const { [const { [const { OnceLock::new() }; MAX_ROWS] }; MAX_ROWS] }; MAX_ROWS];

fn value(rows: usize, Column { black, white }: Column) -> &'static CanonicalForm {
    let bottom = rows - 1;
    VALUES[bottom][black][white].get_or_init(|| {
        let empty_squares = white - black - 1;
        let strides = |at_home: bool| 1..=empty_squares.min(if at_home { 2 } else { 1 });
        let after = |column| value(rows, column).clone();
        CanonicalForm::new_from_moves(
            strides(white == bottom).map(|up| after(Column { black, white: white - up })).collect(),
            strides(black == 0).map(|down| after(Column { black: black + down, white })).collect(),
        )
    })
}
