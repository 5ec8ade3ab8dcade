//! Pawns by the closed form: a board is a sum of independent games, one per column.

use gainsay_problems::pawns::{Board, Column, Winner};

/// A game worth some ups (downs if negative) plus a nimber.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Value {
    pub ups: i32,
    pub nimber: u32,
}

impl Value {
    pub fn of_column(rows: usize, column: Column) -> Value {
        let gap = (column.white - column.black - 1) as u32;
        let spare = gap.saturating_sub(1) as i32;
        match (column.white == rows - 1, column.black == 0) {
            (true, true) => Value { ups: 0, nimber: if gap <= 2 { gap } else { 0 } },
            (true, false) => Value { ups: spare, nimber: gap % 2 },
            (false, true) => Value { ups: -spare, nimber: gap % 2 },
            (false, false) => Value { ups: 0, nimber: gap % 2 },
        }
    }

    pub fn of_columns(rows: usize, columns: &[Column]) -> Value {
        columns.iter().map(|&column| Value::of_column(rows, column)).sum()
    }

    /// Whether the player whom ups favour wins by moving first. A single down loses except
    /// beside a star, with which it is confused with zero.
    pub fn wins_moving_first(self) -> bool {
        self.ups > 0 || (self.ups == 0 && self.nimber != 0) || (self.ups == -1 && self.nimber == 1)
    }
}

impl std::iter::Sum for Value {
    fn sum<I: Iterator<Item = Value>>(values: I) -> Value {
        values.fold(Value::default(), |sum, value| Value {
            ups: sum.ups + value.ups,
            nimber: sum.nimber ^ value.nimber,
        })
    }
}

pub fn solve(board: &Board) -> Winner {
    if Value::of_columns(board.rows(), board.columns()).wins_moving_first() {
        Winner::White
    } else {
        Winner::Black
    }
}

/// White's pawn in `column`, counted from 0, goes up by `squares`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advance {
    pub column: usize,
    pub squares: usize,
}

/// A first move after which Black loses, if White has one.
pub fn winning_move(board: &Board) -> Option<Advance> {
    let moves = (0..board.columns().len())
        .flat_map(|column| [1, 2].map(|squares| Advance { column, squares }));
    moves.into_iter().find(|&Advance { column, squares }| {
        let mut columns = board.columns().to_vec();
        let Column { black, white } = columns[column];
        if white <= black + squares || (squares == 2 && white != board.rows() - 1) {
            return false;
        }
        columns[column].white -= squares;
        let left = Value::of_columns(board.rows(), &columns);
        !Value { ups: -left.ups, ..left }.wins_moving_first()
    })
}
