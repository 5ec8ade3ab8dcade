//! A search of Pawns under misread rules for which there is no closed form.

use gainsay_problems::budget::{Budget, GaveUp};
use gainsay_problems::pawns::Board;
use rustc_hash::FxHashMap;

use super::visit_position;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Misreading {
    LastMoveLoses,
    DoubleStepJumps,
    DoubleStepCompulsory,
    DoubleStepFromSecondRow,
}

/// Each column's pawns as their distances from their own home rows, the mover's first. Sorted.
type Position = Vec<(u8, u8)>;

pub fn white_wins(
    misreading: Misreading,
    board: &Board,
    budget: &mut Budget,
) -> Result<bool, GaveUp> {
    let last_row = board.rows() as u8 - 1;
    let columns = board.columns().iter().map(|c| (last_row - c.white as u8, c.black as u8));
    Search { misreading, last_row, known: FxHashMap::default() }.wins(columns.collect(), budget)
}

struct Search {
    misreading: Misreading,
    last_row: u8,
    known: FxHashMap<Position, bool>,
}

impl Search {
    fn wins(&mut self, mut position: Position, budget: &mut Budget) -> Result<bool, GaveUp> {
        position.sort_unstable();
        if let Some(&wins) = self.known.get(&position) {
            return Ok(wins);
        }
        visit_position(self.known.len(), budget)?;
        let mut wins = self.misreading == Misreading::LastMoveLoses;
        'search: for (i, &(own, other)) in position.iter().enumerate() {
            for target in self.targets(own, self.last_row - other).into_iter().flatten() {
                let mut next: Position =
                    position.iter().map(|&(own, other)| (other, own)).collect();
                next[i].1 = target;
                wins = !self.wins(next, budget)?;
                if wins {
                    break 'search;
                }
            }
        }
        self.known.insert(position, wins);
        Ok(wins)
    }

    /// Where the pawn on row `from` may go. Rows count from its own home row.
    fn targets(&self, from: u8, opponent: u8) -> [Option<u8>; 2] {
        let is_empty = |row: u8| row <= self.last_row && row != opponent;
        let start = u8::from(self.misreading == Misreading::DoubleStepFromSecondRow);
        let gets_past = is_empty(from + 1) || self.misreading == Misreading::DoubleStepJumps;
        let double = from == start && gets_past && is_empty(from + 2);
        let must_double = double && self.misreading == Misreading::DoubleStepCompulsory;
        [(is_empty(from + 1) && !must_double).then_some(from + 1), double.then_some(from + 2)]
    }
}
