//! Tetris as the statement tells it: tries every move on a grid of cells.

mod field;
mod replay;

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_problems::tetris::{Answer, Game, Rules, Term};
use rustc_hash::FxHashMap;

pub use field::Field;
pub(crate) use field::Shape;
pub use replay::{IllegalPlay, replay};

/// The default budget. A step is one field, and more than one where fields are large.
pub const STEPS: u64 = 220_000;

const CELLS_PER_STEP: usize = 100;

pub fn solve(rules: &Rules, game: &Game, budget: &mut Budget) -> Result<Answer, GaveUp> {
    let mut search = Search {
        terms: game.terms(),
        shapes: rules.pieces.iter().map(Shape::turns_of).collect(),
        counts_rotations: rules.count_rotations,
        known: FxHashMap::default(),
    };
    search.best(Field::empty(rules.width, game.height()), 0, budget)
}

/// Whether [`STEPS`] is likely to be enough, by a rough count of the fields that can arise.
pub fn is_within_reach(rules: &Rules, game: &Game) -> bool {
    let (width, height) = (rules.width, game.height());
    let (mut fields, mut rows_used, mut cells) = (1u64, 0, 0);
    let mut steps = 0u64;
    for &term in game.terms() {
        let choices = match term {
            Term::Piece(index) => {
                let rows = rules.pieces[index].rows();
                let sides = [rows.len(), rows[0].len()];
                rows_used = height.min(rows_used + sides[0].max(sides[1]));
                cells += rows.iter().flatten().filter(|&&cell| cell).count();
                if cells > width * height {
                    continue;
                }
                sides.iter().map(|&side| 2 * (width + 1).saturating_sub(side)).sum()
            }
            Term::Cannon if rows_used > 0 => {
                cells = cells.min(width * height).saturating_sub(width.max(height));
                1 + width + rows_used
            }
            Term::Cannon | Term::Cape => 1,
        };
        fields = fields.saturating_mul(choices.max(1) as u64);
        steps = steps.saturating_add(fields);
    }
    steps <= STEPS / steps_per_field(width, height)
}

fn steps_per_field(width: usize, height: usize) -> u64 {
    (width * height).div_ceil(CELLS_PER_STEP) as u64
}

/// A win beats a loss, fewer rotations beat more, and a later loss beats an earlier one.
pub(crate) fn better(one: Answer, other: Answer) -> Answer {
    std::cmp::max_by_key(one, other, |answer| match *answer {
        Answer::Win { rotations } => (true, -i64::from(rotations.unwrap_or(0))),
        Answer::Lose { at } => (false, at as i64),
    })
}

struct Search<'a> {
    terms: &'a [Term],
    shapes: Vec<[Shape; 4]>,
    counts_rotations: bool,
    known: FxHashMap<(Field, usize), Answer>,
}

/// What a move leaves: a field, the index of the next term, and the rotations that it took.
type Outcome = (Field, usize, u32);

impl Search<'_> {
    /// The best end of the game from `field`, with the term at index `next` still to come.
    fn best(&mut self, field: Field, next: usize, budget: &mut Budget) -> Result<Answer, GaveUp> {
        let perfect = Answer::Win { rotations: self.counts_rotations.then_some(0) };
        if next == self.terms.len() {
            return Ok(perfect);
        }
        let position = (field, next);
        if let Some(&answer) = self.known.get(&position) {
            return Ok(answer);
        }
        budget.spend(steps_per_field(position.0.width(), position.0.height()))?;
        let mut best = Answer::Lose { at: next + 1 };
        for (field, next, turns) in self.outcomes(&position.0, next) {
            let answer = match self.best(field, next, budget)? {
                Answer::Win { rotations } => {
                    Answer::Win { rotations: rotations.map(|r| r + turns) }
                }
                loss => loss,
            };
            best = better(best, answer);
            if best == perfect {
                break;
            }
        }
        self.known.insert(position, best);
        Ok(best)
    }

    fn outcomes(&self, field: &Field, index: usize) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        match self.terms[index] {
            Term::Piece(piece) => {
                for (turns, shape) in (0..).zip(&self.shapes[piece]) {
                    // All cells get the same mark, so that fields of the same form are equal.
                    let drops = (0..field.width()).filter_map(|x| field.after_drop(shape, x, 0));
                    outcomes.extend(drops.map(|field| (field, index + 1, turns)));
                }
            }
            Term::Cannon => {
                let rows = (0..field.height()).filter_map(|row| field.without_row(row));
                let columns = (0..field.width()).filter_map(|x| field.without_column(x));
                outcomes.push((field.clone(), index + 1, 0));
                outcomes.extend(rows.chain(columns).map(|field| (field, index + 1, 0)));
            }
            Term::Cape => {
                outcomes.push((field.clone(), index + 2, 0));
                outcomes.push((field.clone(), index + 1, 0));
            }
        }
        outcomes
    }
}
