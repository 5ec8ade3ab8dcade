//! The catalogue of mistakes: wrong solvers of the kinds that hurried contestants write.
//!
//! A mistake may call the real solver on a changed case, but the real solver knows of none.

pub mod pawns;
mod pawns_search;
#[cfg(test)]
mod tests;
pub mod tetris;
mod tetris_search;

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_core::statement::Statement;

/// The output for one whole input.
pub type Lines = Result<Vec<String>, GaveUp>;

pub struct Mistake<S: Statement> {
    /// In kebab-case.
    pub name: &'static str,
    /// Completes "behaves as if ...".
    pub behaviour: &'static str,
    pub answer: fn(&S, &[S::Case], &mut Budget) -> Lines,
}

/// A mistake's own search gives up past this many positions in one input, whatever its budget, so
/// that a large input costs a campaign little time and memory.
const MAX_POSITIONS: u32 = 200_000;

/// A budget, under the further limit of [`MAX_POSITIONS`].
struct Allowance<'a, 'cancel> {
    budget: &'a mut Budget<'cancel>,
    positions_left: u32,
}

impl<'a, 'cancel> Allowance<'a, 'cancel> {
    fn new(budget: &'a mut Budget<'cancel>) -> Self {
        Allowance { budget, positions_left: MAX_POSITIONS }
    }

    fn visit(&mut self) -> Result<(), GaveUp> {
        self.positions_left = self.positions_left.checked_sub(1).ok_or(GaveUp::OutOfSteps)?;
        self.budget.step()
    }
}

/// The cases that fit an array which is one too short for the fullest input.
fn short_of_limit<'a, S: Statement>(statement: &S, cases: &'a [S::Case]) -> &'a [S::Case] {
    &cases[..cases.len().min(statement.max_cases() - 1)]
}
