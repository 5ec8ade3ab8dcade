//! A second exact search of Tetris, for games beyond the naive oracle.
//!
//! It asks one question, "can these terms be played within so many rotations?", tries every move,
//! and remembers what each failure proved. It estimates nothing, and merges fields by one rule: a
//! piece lands on the top cells of columns and a shot takes at most one cell from a column that it
//! doesn't empty, so with k cannons to come only the top k + 1 cells of a column matter.

use std::array;

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_problems::tetris::{Answer, Game, Piece, Rules, Term, limits};
use rustc_hash::FxHashMap;

use crate::tetris::Shape;

/// The default budget. A step is one field whose moves are tried, and more where fields are wide.
pub const STEPS: u64 = 1_200_000;

pub fn solve(rules: &Rules, game: &Game, budget: &mut Budget) -> Result<Answer, GaveUp> {
    match rules.width {
        ..=4 => solve_within::<4>(rules, game, budget),
        5..=6 => solve_within::<6>(rules, game, budget),
        _ => solve_within::<{ limits::WIDTH }>(rules, game, budget),
    }
}

/// More than any play has.
const PLENTY: u8 = 3 * limits::TERMS as u8 + 1;
/// What a field needs from which no play gets to the end.
const IMPOSSIBLE: u8 = u8::MAX;

fn solve_within<const COLUMNS: usize>(
    rules: &Rules,
    game: &Game,
    budget: &mut Budget,
) -> Result<Answer, GaveUp> {
    let terms = game.terms();
    let empty = [0; COLUMNS];
    let mut search = Search::new(rules, game.height());
    let mut rotations = 0;
    // Only a piece that no cape can skip may end the game. What follows the last one is harmless.
    let must_fall = |&i: &usize| terms[i].is_piece() && (i == 0 || terms[i - 1] != Term::Cape);
    for last in (0..terms.len()).filter(must_fall) {
        search.extend_to(&terms[..=last]);
        rotations = search.needs(empty, 0, PLENTY, budget)?;
        if rotations == IMPOSSIBLE {
            return Ok(Answer::Lose { at: last + 1 });
        }
    }
    if !rules.count_rotations {
        return Ok(Answer::Win { rotations: None });
    }
    while rotations > 0 {
        let fewer = search.needs(empty, 0, rotations - 1, budget)?;
        if fewer >= rotations {
            break;
        }
        rotations = fewer;
    }
    Ok(Answer::Win { rotations: Some(rotations.into()) })
}

/// One word per column, with bit 0 at the floor. Columns past the rules' width stay empty.
type Field<const COLUMNS: usize> = [u64; COLUMNS];

/// The height of a column.
fn top(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

fn top_cells(column: u64, count: usize) -> u64 {
    let below = (0..count).fold(column, |rest, _| rest & !(1 << top(rest) >> 1));
    column ^ below
}

/// A piece, turned and moved to its columns, at the level of the floor.
struct Placing<const COLUMNS: usize> {
    turns: u8,
    cells: Field<COLUMNS>,
}

impl<const COLUMNS: usize> Placing<COLUMNS> {
    fn all(piece: &Piece, width: usize) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for (turns, shape) in (0..).zip(Shape::turns_of(piece)) {
            for left in 0..(width + 1).saturating_sub(shape.width) {
                let mut cells = [0; COLUMNS];
                for &(row, column) in shape.cells() {
                    cells[left + column] |= 1 << row;
                }
                all.push(Placing { turns, cells });
            }
        }
        all
    }

    fn dropped_on(&self, field: &Field<COLUMNS>) -> Field<COLUMNS> {
        let lift = |x: usize| top(field[x]).saturating_sub(self.cells[x].trailing_zeros());
        let bottom = (0..COLUMNS).map(lift).fold(0, u32::max);
        array::from_fn(|x| field[x] | self.cells[x] << bottom)
    }
}

/// Where a move leads.
#[derive(Clone, Copy)]
struct Outcome<const COLUMNS: usize> {
    field: Field<COLUMNS>,
    next: usize,
    turns: u8,
    /// Orders the moves and nothing else. It is small for a low, level pile.
    bulk: u32,
}

struct Search<'a, const COLUMNS: usize> {
    height: usize,
    placings: Vec<Vec<Placing<COLUMNS>>>,
    terms: &'a [Term],
    /// For each term, the cannons from there on.
    cannons: Vec<usize>,
    /// For each term, the rotations that fields are proved to need at least.
    proved: Vec<FxHashMap<Field<COLUMNS>, u8>>,
    /// The moves of the fields on the current path.
    outcomes: Vec<Outcome<COLUMNS>>,
}

impl<'a, const COLUMNS: usize> Search<'a, COLUMNS> {
    fn new(rules: &Rules, height: usize) -> Self {
        Search {
            height,
            placings: rules.pieces.iter().map(|piece| Placing::all(piece, rules.width)).collect(),
            terms: &[],
            cannons: Vec::new(),
            proved: Vec::new(),
            outcomes: Vec::new(),
        }
    }

    /// Makes the sequence longer. What was proved still holds, since more terms never need less.
    fn extend_to(&mut self, terms: &'a [Term]) {
        let cannons = |from| terms[from..].iter().filter(|&&term| term == Term::Cannon).count();
        self.terms = terms;
        self.cannons = (0..terms.len()).map(cannons).collect();
        self.proved.resize_with(terms.len(), FxHashMap::default);
    }

    /// The rotations of some play from term `next` on that has at most `allowed`. If there is no
    /// such play, a greater number that every play needs at least.
    fn needs(
        &mut self,
        field: Field<COLUMNS>,
        next: usize,
        allowed: u8,
        budget: &mut Budget,
    ) -> Result<u8, GaveUp> {
        if next == self.terms.len() {
            return Ok(0);
        }
        let field = field.map(|column| top_cells(column, self.cannons[next] + 1));
        if let Some(&least) = self.proved[next].get(&field).filter(|&&least| least > allowed) {
            return Ok(least);
        }
        budget.spend(COLUMNS.div_ceil(4) as u64)?;
        let first = self.outcomes.len();
        self.push_outcomes(field, next);
        let mut least = IMPOSSIBLE;
        for i in first..self.outcomes.len() {
            let Outcome { field, next, turns, .. } = self.outcomes[i];
            let rest = match allowed.checked_sub(turns) {
                Some(allowed) => self.needs(field, next, allowed, budget)?,
                None => 0,
            };
            least = least.min(rest.saturating_add(turns));
            if least <= allowed {
                break;
            }
        }
        self.outcomes.truncate(first);
        if least > allowed {
            self.proved[next].insert(field, least);
        }
        Ok(least)
    }

    /// Every legal move, the most promising first.
    fn push_outcomes(&mut self, field: Field<COLUMNS>, index: usize) {
        let first = self.outcomes.len();
        let mut push = |field: Field<COLUMNS>, terms_used: usize, turns| {
            let bulk = field.iter().map(|&column| top(column).pow(2)).sum();
            self.outcomes.push(Outcome { field, next: index + terms_used, turns, bulk });
        };
        match self.terms[index] {
            Term::Piece(piece) => {
                for placing in &self.placings[piece] {
                    let after = placing.dropped_on(&field);
                    if after.iter().all(|column| column >> self.height == 0) {
                        push(after, 1, placing.turns);
                    }
                }
            }
            Term::Cannon => {
                for shot in 0..COLUMNS {
                    push(array::from_fn(|x| if x == shot { 0 } else { field[x] }), 1, 0);
                }
                for row in 0..field.into_iter().map(top).fold(0, u32::max) {
                    let below = (1 << row) - 1;
                    push(field.map(|column| column & below | column >> 1 & !below), 1, 0);
                }
                push(field, 1, 0);
            }
            Term::Cape => {
                push(field, 2, 0);
                push(field, 1, 0);
            }
        }
        self.outcomes[first..].sort_by_key(|outcome| outcome.bulk);
    }
}
