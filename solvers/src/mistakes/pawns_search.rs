//! A search of Pawns under misread rules for which there is no closed form.

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_problems::pawns::{Board, Winner};
use rustc_hash::FxHashMap;

use super::{Allowance, Lines};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Misreading {
    LastMoveLoses,
    DoubleStepJumps,
    DoubleStepCompulsory,
    DoubleStepFromSecondRow,
}

pub fn answer(misreading: Misreading, boards: &[Board], budget: &mut Budget) -> Lines {
    let mut allowance = Allowance::new(budget);
    let line = |board: &Board| {
        let last_row = board.rows() as u8 - 1;
        let mut search = Search { misreading, last_row, known: FxHashMap::default() };
        let columns = board.columns().iter().map(|c| (last_row - c.white as u8, c.black as u8));
        let start = Position { columns: columns.collect(), shared_moves: 0, lead: 0 };
        let white_wins = search.wins(start, &mut allowance)?;
        Ok(if white_wins { Winner::White } else { Winner::Black }.line().to_string())
    };
    boards.iter().map(line).collect()
}

/// A board as the player to move sees it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    /// The rows of the mover's pawn and the other one, each counted from its own home row.
    columns: Vec<(u8, u8)>,
    /// Single steps that either player may take, from columns with no double step left.
    shared_moves: u16,
    /// How many more steps the mover has than the other, in columns whose pawns have passed.
    lead: i16,
}

/// Where the last move wins, a move in one of two such columns is answered in the other.
fn cancel_mirror_images(columns: &mut Vec<(u8, u8)>) {
    for (own, other) in std::mem::take(columns) {
        match columns.iter().position(|&column| column == (other, own)) {
            Some(image) => _ = columns.swap_remove(image),
            None => columns.push((own, other)),
        }
    }
}

struct Search {
    misreading: Misreading,
    last_row: u8,
    known: FxHashMap<Position, bool>,
}

impl Search {
    fn wins(&mut self, mut position: Position, allowance: &mut Allowance) -> Result<bool, GaveUp> {
        self.simplify(&mut position);
        if let Some(&wins) = self.known.get(&position) {
            return Ok(wins);
        }
        allowance.visit()?;
        let mut wins = self.misreading == Misreading::LastMoveLoses;
        for next in self.after_moves(&position) {
            wins = !self.wins(next, allowance)?;
            if wins {
                break;
            }
        }
        self.known.insert(position, wins);
        Ok(wins)
    }

    /// Trades each column that offers no more choices for its number of moves.
    fn simplify(&self, position: &mut Position) {
        position.columns.retain(|&(own, other)| {
            if own + other > self.last_row {
                position.lead += i16::from(other) - i16::from(own);
            } else if own.min(other) > self.double_step_row() {
                position.shared_moves += u16::from(self.last_row - own - other - 1);
            } else {
                return true;
            }
            false
        });
        if self.misreading != Misreading::LastMoveLoses {
            cancel_mirror_images(&mut position.columns);
        }
        position.columns.sort_unstable();
        // Whoever wins without a pair of shared moves answers the one with the other.
        position.shared_moves %= 2;
    }

    fn after_moves(&self, position: &Position) -> Vec<Position> {
        let columns = position.columns.iter().map(|&(own, other)| (other, own)).collect();
        let turned = Position { columns, lead: -position.lead, ..*position };
        let mut positions = Vec::new();
        for (i, &(own, other)) in position.columns.iter().enumerate() {
            for target in self.targets(own, self.last_row - other).into_iter().flatten() {
                let mut next = turned.clone();
                next.columns[i].1 = target;
                positions.push(next);
            }
        }
        if position.shared_moves > 0 {
            positions.push(Position { shared_moves: position.shared_moves - 1, ..turned.clone() });
        }
        if position.lead > 0 {
            positions.push(Position { lead: turned.lead + 1, ..turned });
        }
        positions
    }

    fn double_step_row(&self) -> u8 {
        u8::from(self.misreading == Misreading::DoubleStepFromSecondRow)
    }

    /// Where the pawn on row `from` may go. Rows count from its own home row.
    fn targets(&self, from: u8, opponent: u8) -> [Option<u8>; 2] {
        let is_empty = |row: u8| row <= self.last_row && row != opponent;
        let gets_past = is_empty(from + 1) || self.misreading == Misreading::DoubleStepJumps;
        let double = from == self.double_step_row() && gets_past && is_empty(from + 2);
        let must_double = double && self.misreading == Misreading::DoubleStepCompulsory;
        [(is_empty(from + 1) && !must_double).then_some(from + 1), double.then_some(from + 2)]
    }
}
