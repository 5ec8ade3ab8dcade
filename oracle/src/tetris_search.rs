//! A second exact search of Tetris, for games beyond the naive oracle.
//!
//! It asks one question, "can these terms be played with so many rotations?", tries every move,
//! and remembers the fields from which the answer was no. It estimates nothing. Its only savings:
//!
//! - A piece lands on the top cells of columns, and a shot uncovers at most one cell per column.
//!   So with k cannons to come, only the top k + 1 cells of a column matter.
//! - Gadgets after the last piece change nothing.

use gainsay_problems::budget::{Budget, GaveUp};
use gainsay_problems::tetris::{Answer, Game, Rules, Term, limits};
use rustc_hash::FxHashMap;

use crate::tetris::Shape;

/// The default budget. A step is one field, and more than one under rules with wide fields.
pub const STEPS: u64 = 2_000_000;

pub fn solve(rules: &Rules, game: &Game, budget: &mut Budget) -> Result<Answer, GaveUp> {
    match rules.width {
        ..=4 => solve_within::<4>(rules, game, budget),
        5..=6 => solve_within::<6>(rules, game, budget),
        _ => solve_within::<{ limits::WIDTH }>(rules, game, budget),
    }
}

fn solve_within<const COLUMNS: usize>(
    rules: &Rules,
    game: &Game,
    budget: &mut Budget,
) -> Result<Answer, GaveUp> {
    let drops: Vec<_> =
        rules.pieces.iter().map(|p| drops_of(&Shape::turns_of(p), rules.width)).collect();
    let search_of = |terms| Search::<COLUMNS>::new(rules.width, game.height(), &drops, terms);
    let terms = game.terms();
    let must_fall = |&i: &usize| terms[i].is_piece() && (i == 0 || terms[i - 1] != Term::Cape);
    let mut end = 0;
    for last in (0..terms.len()).filter(must_fall) {
        end = last + 1;
        if !search_of(&terms[..end]).is_playable(ANY, budget)? {
            return Ok(Answer::Lose { at: end });
        }
    }
    if !rules.count_rotations {
        return Ok(Answer::Win { rotations: None });
    }
    let mut search = search_of(&terms[..end]);
    let mut rotations = 0;
    while !search.is_playable(rotations, budget)? {
        rotations += 1;
    }
    Ok(Answer::Win { rotations: Some(rotations.into()) })
}

const ANY: u8 = u8::MAX;

type Field<const COLUMNS: usize> = [u64; COLUMNS];

struct Drop<const COLUMNS: usize> {
    turns: u8,
    cells: Field<COLUMNS>,
}

fn drops_of<const COLUMNS: usize>(shapes: &[Shape; 4], width: usize) -> Vec<Drop<COLUMNS>> {
    let mut drops = Vec::new();
    for (turns, shape) in (0..).zip(shapes) {
        for left in 0..(width + 1).saturating_sub(shape.width) {
            let mut cells = [0; COLUMNS];
            for &(row, column) in shape.cells() {
                cells[left + column] |= 1 << row;
            }
            drops.push(Drop { turns, cells });
        }
    }
    drops
}

fn top(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

struct Search<'a, const COLUMNS: usize> {
    width: usize,
    height: usize,
    drops: &'a [Vec<Drop<COLUMNS>>],
    terms: &'a [Term],
    cannons: Vec<u32>,
    fails: Vec<FxHashMap<Field<COLUMNS>, u8>>,
}

impl<'a, const COLUMNS: usize> Search<'a, COLUMNS> {
    fn new(
        width: usize,
        height: usize,
        drops: &'a [Vec<Drop<COLUMNS>>],
        terms: &'a [Term],
    ) -> Self {
        let cannons = (0..terms.len())
            .map(|i| terms[i..].iter().filter(|&&t| t == Term::Cannon).count() as u32)
            .collect();
        Search {
            width,
            height,
            drops,
            terms,
            cannons,
            fails: vec![FxHashMap::default(); terms.len()],
        }
    }

    fn is_playable(&mut self, rotations: u8, budget: &mut Budget) -> Result<bool, GaveUp> {
        self.plays([0; COLUMNS], 0, rotations, budget)
    }

    fn plays(
        &mut self,
        field: Field<COLUMNS>,
        next: usize,
        rotations: u8,
        budget: &mut Budget,
    ) -> Result<bool, GaveUp> {
        if next == self.terms.len() {
            return Ok(true);
        }
        let k = self.cannons[next];
        let field = field.map(|c| {
            let mut rest = c;
            for _ in 0..=k {
                rest &= !(1 << top(rest) >> 1);
            }
            c ^ rest
        });
        if self.fails[next].get(&field).is_some_and(|&most| rotations <= most) {
            return Ok(false);
        }
        budget.step()?;
        match self.terms[next] {
            Term::Piece(piece) => {
                let mut options = [(0, 0, [0; COLUMNS]); 40];
                let mut n = 0;
                for drop in &self.drops[piece] {
                    if drop.turns > rotations {
                        break;
                    }
                    let bottom = (0..COLUMNS)
                        .map(|x| top(field[x]).saturating_sub(drop.cells[x].trailing_zeros()))
                        .max()
                        .unwrap();
                    let after: Field<COLUMNS> =
                        std::array::from_fn(|x| field[x] | drop.cells[x] << bottom);
                    if after.iter().all(|c| c >> self.height == 0) {
                        options[n] = (
                            after.iter().map(|&c| top(c) * top(c)).sum::<u32>(),
                            drop.turns,
                            after,
                        );
                        n += 1;
                    }
                }
                options[..n].sort_unstable_by_key(|o| o.0);
                for &(_, turns, after) in &options[..n] {
                    if self.plays(
                        after,
                        next + 1,
                        if rotations == ANY { ANY } else { rotations - turns },
                        budget,
                    )? {
                        return Ok(true);
                    }
                }
            }
            Term::Cannon => {
                for x in 0..self.width {
                    let mut after = field;
                    after[x] = 0;
                    if self.plays(after, next + 1, rotations, budget)? {
                        return Ok(true);
                    }
                }
                for row in 0..=top(field.iter().fold(0, |a, c| a | c)) {
                    let after = field.map(|c| c & ((1 << row) - 1) | c >> (row + 1) << row);
                    if self.plays(after, next + 1, rotations, budget)? {
                        return Ok(true);
                    }
                }
            }
            Term::Cape => {
                if self.plays(field, next + 2, rotations, budget)?
                    || self.plays(field, next + 1, rotations, budget)?
                {
                    return Ok(true);
                }
            }
        }
        self.fails[next].insert(field, rotations);
        Ok(false)
    }
}
