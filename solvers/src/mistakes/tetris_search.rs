//! A search of Tetris with one flaw, for the mistakes that no changed case can imitate.

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_problems::tetris::{limits, Answer, Game, Rules, Term};
use rustc_hash::FxHashMap;

use super::{Allowance, Lines};
use crate::bit_field::{dropped, solid, summit, top, turns_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    TurnsEitherWay,
    CountsTurnedPieces,
    NeverTurnsThrice,
    MissesRightEdge,
    FullRowsVanish,
    ShootsRowsOnly,
    ShootsColumnsOnly,
    ShootsTopRowOnly,
    CellsFallAfterShot,
    ForgetsHoles,
    TakesFirstWin,
    TakesEarliestLoss,
    DropsLowest,
}

/// One word per column, with bit 0 at the floor.
type Field = [u64; limits::WIDTH];

/// What a move leaves: a field, the index of the next term, and the rotations that it took.
type Outcome = (Field, usize, u32);

pub fn answer(flaw: Flaw, rules: &Rules, games: &[Game], budget: &mut Budget) -> Lines {
    let shapes: Vec<_> = rules.pieces.iter().map(turns_of).collect();
    let mut allowance = Allowance::new(budget);
    let line = |game| {
        let mut search = Search { flaw, rules, game, shapes: &shapes, known: FxHashMap::default() };
        Ok(search.best([0; limits::WIDTH], 0, &mut allowance)?.to_string())
    };
    games.iter().map(line).collect()
}

fn without_row(field: Field, row: u32) -> Field {
    field.map(|column| column & solid(row) | column >> (row + 1) << row)
}

struct Search<'a> {
    flaw: Flaw,
    rules: &'a Rules,
    game: &'a Game,
    shapes: &'a [[Vec<u64>; 4]],
    known: FxHashMap<(Field, usize), Answer>,
}

impl Search<'_> {
    fn best(
        &mut self,
        mut field: Field,
        next: usize,
        allowance: &mut Allowance,
    ) -> Result<Answer, GaveUp> {
        let to_come = &self.game.terms()[next..];
        if to_come.is_empty() {
            return Ok(Answer::Win { rotations: self.rules.count_rotations.then_some(0) });
        }
        let holes_matter = self.flaw == Flaw::FullRowsVanish || to_come.contains(&Term::Cannon);
        if !holes_matter || self.flaw == Flaw::ForgetsHoles {
            field = field.map(|column| solid(top(column)));
        }
        if let Some(&answer) = self.known.get(&(field, next)) {
            return Ok(answer);
        }
        allowance.visit()?;
        let mut best = None;
        for (after, following, cost) in self.outcomes(field, next) {
            if let Some(Answer::Win { rotations }) = best {
                if self.flaw == Flaw::TakesFirstWin || cost >= rotations.unwrap_or(0) {
                    continue;
                }
            }
            let answer = match self.best(after, following, allowance)? {
                Answer::Win { rotations } => Answer::Win { rotations: rotations.map(|r| r + cost) },
                loss => loss,
            };
            best = best.into_iter().chain([answer]).max_by_key(|&answer| self.merit(answer));
        }
        let best = best.unwrap_or(Answer::Lose { at: next + 1 });
        self.known.insert((field, next), best);
        Ok(best)
    }

    fn merit(&self, answer: Answer) -> (bool, i64) {
        match answer {
            Answer::Win { rotations } => (true, -i64::from(rotations.unwrap_or(0))),
            Answer::Lose { at } if self.flaw == Flaw::TakesEarliestLoss => (false, -(at as i64)),
            Answer::Lose { at } => (false, at as i64),
        }
    }

    fn outcomes(&self, field: Field, index: usize) -> Vec<Outcome> {
        match self.game.terms()[index] {
            Term::Piece(piece) => self.drops(field, piece, index + 1),
            Term::Cannon => self.shots(field).chain([field]).map(|f| (f, index + 1, 0)).collect(),
            Term::Cape => vec![(field, index + 2, 0), (field, index + 1, 0)],
        }
    }

    fn drops(&self, field: Field, piece: usize, next: usize) -> Vec<Outcome> {
        let costs: &[u32] = match self.flaw {
            Flaw::TurnsEitherWay => &[0, 1, 2, 1],
            Flaw::CountsTurnedPieces => &[0, 1, 1, 1],
            Flaw::NeverTurnsThrice => &[0, 1, 2],
            _ => &[0, 1, 2, 3],
        };
        let width = self.rules.width - usize::from(self.flaw == Flaw::MissesRightEdge);
        let mut drops = Vec::new();
        for (shape, &cost) in self.shapes[piece].iter().zip(costs) {
            let lefts = 0..(width + 1).saturating_sub(shape.len());
            drops.extend(lefts.filter_map(|x| Some((self.drop(field, shape, x)?, next, cost))));
        }
        if self.flaw == Flaw::DropsLowest {
            let lowest = drops.iter().map(|(field, ..)| summit(field)).min();
            drops.retain(|(field, ..)| Some(summit(field)) == lowest);
        }
        drops
    }

    fn drop(&self, field: Field, shape: &[u64], left: usize) -> Option<Field> {
        let mut field = dropped(&field, shape, left).0;
        if summit(&field) as usize > self.game.height() {
            return None;
        }
        if self.flaw == Flaw::FullRowsVanish {
            let full = field[..self.rules.width].iter().fold(u64::MAX, |all, column| all & column);
            field =
                (0..top(full)).rev().filter(|row| full >> row & 1 == 1).fold(field, without_row);
        }
        Some(field)
    }

    fn shots(&self, field: Field) -> impl Iterator<Item = Field> + '_ {
        let (rows, columns) = match self.flaw {
            Flaw::ShootsRowsOnly => (0..summit(&field), 0),
            Flaw::ShootsColumnsOnly => (0..0, self.rules.width),
            Flaw::ShootsTopRowOnly => {
                (summit(&field).saturating_sub(1)..summit(&field), self.rules.width)
            }
            _ => (0..summit(&field), self.rules.width),
        };
        let columns = (0..columns).map(move |column| {
            let mut field = field;
            field[column] = 0;
            field
        });
        columns.chain(rows.map(move |row| without_row(field, row))).map(|field| {
            if self.flaw == Flaw::CellsFallAfterShot {
                field.map(|column| solid(column.count_ones()))
            } else {
                field
            }
        })
    }
}
