//! A memoised depth-first search.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use gainsay_problems::budget::{Budget, GaveUp};
use gainsay_problems::tetris::{Answer, Game, Move, Play, Term};

use super::Solver;

const FREE: i16 = 999;

#[derive(Default)]
struct Mix(u64);

impl Hasher for Mix {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = (self.0.rotate_left(23) ^ u64::from_le_bytes(word))
                .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
    }

    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}

fn top(column: u64) -> u32 {
    64 - column.leading_zeros()
}

pub struct Search<'a, const W: usize> {
    solver: &'a Solver,
    terms: &'a [Term],
    height: usize,
    /// The most turns that fail and the fewest that work.
    known: HashMap<[u64; W], (i16, i16), BuildHasherDefault<Mix>>,
}

impl<'a, const W: usize> Search<'a, W> {
    pub fn new(solver: &'a Solver, game: &'a Game) -> Self {
        Search { solver, terms: game.terms(), height: game.height(), known: HashMap::default() }
    }

    pub fn best(&mut self, budget: &mut Budget) -> Result<Play, GaveUp> {
        let (mut end, mut turns) = (0, FREE);
        while end < self.terms.len() && self.survives(0, end + 1, [0; W], FREE, budget)? {
            end += 1;
        }
        let answer = if end < self.terms.len() {
            Answer::Lose { at: end + 1 }
        } else if self.solver.count_rotations {
            turns = 0;
            while !self.survives(0, end, [0; W], turns, budget)? {
                turns += 1;
            }
            Answer::Win { rotations: Some(turns as u32) }
        } else {
            Answer::Win { rotations: None }
        };
        let (mut field, mut moves) = ([0; W], Vec::new());
        for at in 0..end {
            for choice in 0..self.choices(at) {
                if let Some((made, next, left)) = self.make(at, choice, field, turns) {
                    if self.survives(at + 1, end, next, left, budget)? {
                        if made == Move::Skipped {
                            moves[at - 1] = Move::WearCape;
                        }
                        moves.push(made);
                        (field, turns) = (next, left);
                        break;
                    }
                }
            }
        }
        Ok(Play { answer, moves })
    }

    fn caped(&self, at: usize) -> bool {
        at > 0 && self.terms[at - 1] == Term::Cape
    }

    fn choices(&self, at: usize) -> usize {
        match self.terms[at] {
            Term::Cape => 1,
            Term::Cannon => self.solver.width + self.height + 1,
            Term::Piece(piece) => self.solver.pieces[piece].len() + usize::from(self.caped(at)),
        }
    }

    fn make(
        &self,
        at: usize,
        choice: usize,
        mut field: [u64; W],
        turns: i16,
    ) -> Option<(Move, [u64; W], i16)> {
        match self.terms[at] {
            Term::Cape => Some((Move::Pass, field, turns)),
            Term::Cannon if choice < self.solver.width => {
                field[choice] = 0;
                Some((Move::ShootColumn(choice), field, turns))
            }
            Term::Cannon if choice == self.solver.width + self.height => {
                Some((Move::Pass, field, turns))
            }
            Term::Cannon => {
                let row = self.height - 1 - (choice - self.solver.width);
                let shot =
                    field.map(|column| column & ((1 << row) - 1) | column >> (row + 1) << row);
                Some((Move::ShootRow(row), shot, turns))
            }
            Term::Piece(_) if self.caped(at) && choice == 0 => Some((Move::Skipped, field, turns)),
            Term::Piece(piece) => {
                let way = &self.solver.pieces[piece][choice - usize::from(self.caped(at))];
                let left = if turns == FREE { FREE } else { turns - way.turns as i16 };
                let under = &mut field[way.left..way.left + way.width];
                let rests = under.iter().zip(way.columns);
                let y = rests
                    .map(|(&column, cells)| top(column).saturating_sub(cells.trailing_zeros()))
                    .max()?;
                let mut fits = left >= 0;
                for (column, cells) in under.iter_mut().zip(way.columns) {
                    *column |= cells << y;
                    fits &= *column >> self.height == 0;
                }
                fits.then_some((Move::Drop { turns: way.turns, column: way.left }, field, left))
            }
        }
    }

    fn survives(
        &mut self,
        at: usize,
        mut end: usize,
        mut field: [u64; W],
        turns: i16,
        budget: &mut Budget,
    ) -> Result<bool, GaveUp> {
        while end > at && (!self.terms[end - 1].is_piece() || self.caped(end - 1)) {
            end -= 1;
        }
        budget.step()?;
        if at >= end {
            return Ok(true);
        }
        // With k cannons to come, only the top k + 1 cells of a column can ever matter.
        let cannons =
            self.terms[at..end].iter().filter(|&&term| term == Term::Cannon).count() as u32;
        for column in &mut field {
            while column.count_ones() > cannons + 1 {
                *column &= *column - 1;
            }
        }
        let mut key = field;
        key[0] |= ((at * 64 + end) as u64) << 48;
        let (fails, works) = self.known.get(&key).copied().unwrap_or((-1, FREE + 1));
        if turns <= fails || turns >= works {
            return Ok(turns >= works);
        }
        let mut hopeful = true;
        if let Some(last) = (at..end).rfind(|&i| self.terms[i] == Term::Cannon) {
            let mut reserve = 0;
            while turns != FREE
                && reserve <= turns
                && !self.survives(last + 1, end, [0; W], reserve, budget)?
            {
                reserve += 1;
            }
            hopeful =
                reserve <= turns && self.survives(at, last, field, turns - reserve, budget)?;
        }
        let choices = if cannons == 0 && self.caped(at) { 1 } else { self.choices(at) };
        let mut found = false;
        for choice in 0..if hopeful { choices } else { 0 } {
            if let Some((_, next, left)) = self.make(at, choice, field, turns) {
                if self.survives(at + 1, end, next, left, budget)? {
                    found = true;
                    break;
                }
            }
        }
        if self.known.len() >= (14 << 20) / (2 * W) {
            self.known.clear();
        }
        self.known.insert(key, if found { (fails, turns) } else { (turns, works) });
        Ok(found)
    }
}
