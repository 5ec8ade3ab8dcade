//! Pawns at any size, by combinatorial game theory.
//!
//! No move touches two columns, so a board is the sum of its columns. Each column's canonical
//! value is derived here from the moves alone.

use std::cell::RefCell;

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_problems::pawns::{Board, Column, Winner};
use rustc_hash::FxHashMap;

use crate::game_values::{Value, Values, ZERO};

/// It stays small: all boards together have only a few thousand values.
#[derive(Default)]
struct Theory {
    values: Values,
    columns: FxHashMap<(usize, Column), Value>,
}

thread_local! {
    static THEORY: RefCell<Theory> = RefCell::default();
}

/// A step is one column.
pub fn solve(board: &Board, budget: &mut Budget) -> Result<Winner, GaveUp> {
    THEORY.with_borrow_mut(|theory| {
        let mut sum = ZERO;
        for &column in board.columns() {
            budget.step()?;
            let value = theory.value(board.rows(), column);
            sum = theory.values.add(sum, value);
        }
        // White is Left, who loses moving first exactly in the games that are at most zero.
        Ok(if theory.values.is_at_most(sum, ZERO) { Winner::Black } else { Winner::White })
    })
}

impl Theory {
    fn value(&mut self, rows: usize, column: Column) -> Value {
        if let Some(&value) = self.columns.get(&(rows, column)) {
            return value;
        }
        let Column { black, white } = column;
        let empty_squares = white - black - 1;
        let strides = |at_home: bool| 1..=empty_squares.min(if at_home { 2 } else { 1 });
        let by_white = strides(white == rows - 1).map(|up| Column { black, white: white - up });
        let by_black = strides(black == 0).map(|down| Column { black: black + down, white });
        let options = [
            by_white.map(|after| self.value(rows, after)).collect(),
            by_black.map(|after| self.value(rows, after)).collect(),
        ];
        let value = self.values.of(options);
        self.columns.insert((rows, column), value);
        value
    }
}
