//! Pawns as the statement tells it: tries every move on a grid of squares.

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_problems::pawns::{Board, Column, Winner};
use rustc_hash::FxHashSet;

/// The default budget. A step is one position, and 6 rows by 5 columns allow 2 × 15⁵ of them.
pub const STEPS: u64 = 1_600_000;

pub fn solve(board: &Board, budget: &mut Budget) -> Result<Winner, GaveUp> {
    let mut grid = vec![vec![None; board.rows()]; board.columns().len()];
    for (squares, column) in grid.iter_mut().zip(board.columns()) {
        squares[column.black] = Some(Colour::Black);
        squares[column.white] = Some(Colour::White);
    }
    let mut search =
        Search { start: board, grid, won: FxHashSet::default(), lost: FxHashSet::default() };
    Ok(if search.wins(Colour::White, budget)? { Winner::White } else { Winner::Black })
}

/// Whether [`STEPS`] would cover every position that can follow from the board.
pub fn is_within_reach(board: &Board) -> bool {
    let placings = |column: &Column| span(column) * (span(column) + 1) / 2;
    board.columns().iter().map(placings).fold(2, u64::saturating_mul) <= STEPS
}

/// How many squares either pawn of a column can ever stand on.
fn span(column: &Column) -> u64 {
    (column.white - column.black) as u64
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Colour {
    White,
    Black,
}

struct Search<'a> {
    start: &'a Board,
    /// Column by column, each from the top down.
    grid: Vec<Vec<Option<Colour>>>,
    /// The numbers of the positions that the player to move is known to win, and to lose.
    won: FxHashSet<u64>,
    lost: FxHashSet<u64>,
}

impl Search<'_> {
    /// Whether the player to move will make the last move.
    fn wins(&mut self, player: Colour, budget: &mut Budget) -> Result<bool, GaveUp> {
        // Positions too many to number are far too many to visit.
        let position = self.number_of_position(player).ok_or(GaveUp::OutOfSteps)?;
        let is_won = self.won.contains(&position);
        if is_won || self.lost.contains(&position) {
            return Ok(is_won);
        }
        budget.step()?;
        let wins = self.has_winning_move(player, budget)?;
        if wins { &mut self.won } else { &mut self.lost }.insert(position);
        Ok(wins)
    }

    fn has_winning_move(&mut self, player: Colour, budget: &mut Budget) -> Result<bool, GaveUp> {
        let (forward, home, opponent) = match player {
            Colour::White => (-1, self.start.rows() - 1, Colour::Black),
            Colour::Black => (1, 0, Colour::White),
        };
        for column in 0..self.grid.len() {
            let from = self.row_of(player, column);
            let farthest = if from == home { 2 } else { 1 };
            for squares in 1..=farthest {
                let to = from.wrapping_add_signed(forward * squares);
                let is_empty = self.grid[column].get(to) == Some(&None);
                if !is_empty {
                    break;
                }
                self.grid[column].swap(from, to);
                let opponent_wins = self.wins(opponent, budget)?;
                self.grid[column].swap(from, to);
                if !opponent_wins {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn row_of(&self, pawn: Colour, column: usize) -> usize {
        let row = self.grid[column].iter().position(|&square| square == Some(pawn));
        row.expect("nothing is captured")
    }

    /// A number whose digits say who is to move and how far each pawn has come.
    fn number_of_position(&self, player: Colour) -> Option<u64> {
        let mut number = player as u64;
        for (i, start) in self.start.columns().iter().enumerate() {
            let black = self.row_of(Colour::Black, i) - start.black;
            let white = start.white - self.row_of(Colour::White, i);
            for digit in [black, white] {
                number = number.checked_mul(span(start))?.checked_add(digit as u64)?;
            }
        }
        Some(number)
    }
}
