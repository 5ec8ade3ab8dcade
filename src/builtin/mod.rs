//! The registry of built-in problems, and what each must provide.

mod adapters;
mod panics;
pub mod pawns;
mod setting;
pub mod tetris;

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_core::format::Case;
use gainsay_core::generator::Generator;
use gainsay_core::scan::Invalid;
use gainsay_core::statement::Statement;
use gainsay_core::study::{Pace, Study};
use gainsay_harness::data::Group;
use gainsay_problems::tetris::Rules;
use gainsay_solvers::mistakes::Mistake;

use crate::subject::Subject;
use adapters::subject;
pub use setting::{Export, Setting};

type Open = fn(&Rules) -> Subject;

const REGISTRY: [(&str, Open); 2] = [
    (pawns::PawnsProblem::NAME, |_| subject(pawns::PawnsProblem)),
    (tetris::TetrisProblem::NAME, |rules| Subject {
        tetris_rules: Some(rules.clone()),
        ..subject(tetris::TetrisProblem::new(rules))
    }),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    REGISTRY.iter().map(|&(name, _)| name)
}

pub fn open(name: &str, rules: &Rules) -> Option<Subject> {
    let found = REGISTRY.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|(_, open)| open(rules))
}

/// One case's line of output.
pub type Line = Cow<'static, str>;

type CaseOf<P> = <<P as BuiltIn>::Statement as Statement>::Case;

/// A rule that the solver's answers must obey, and how they broke it.
pub struct Violation {
    pub rule: &'static str,
    pub detail: String,
}

pub trait BuiltIn: Send + Sync + 'static {
    type Statement: Statement + Clone + Send + Sync + 'static;

    const NAME: &'static str;
    const MISTAKES: &'static [Mistake<Self::Statement>];
    /// What summaries call the oracle for cases beyond the naive one's reach.
    const SECOND_ORACLE: &'static str;
    const PACE: Pace;

    fn statement(&self) -> &Self::Statement;
    fn generator(&self) -> Arc<dyn Generator>;
    /// Whatever of the problem is data, as text.
    fn rules(&self) -> String;
    /// Sorts a line of output into the few kinds whose mix a summary shows.
    fn kind_of_answer(line: &str) -> &'static str;

    fn solve(&self, case: &CaseOf<Self>, budget: &mut Budget) -> Result<Line, GaveUp>;
    fn explain(&self, case: &CaseOf<Self>) -> Result<String, GaveUp>;

    fn is_within_reach(&self, case: &CaseOf<Self>) -> bool;
    fn naive_oracle(&self, case: &CaseOf<Self>, cancel: &AtomicBool) -> Result<Line, GaveUp>;
    fn second_oracle(&self, case: &CaseOf<Self>, cancel: &AtomicBool) -> Result<Line, GaveUp>;

    /// Checks the solver against itself, on a case beyond the naive oracle's reach.
    fn audit(&self, case: &CaseOf<Self>, budget: &mut Budget) -> Result<Option<Violation>, GaveUp>;

    /// The case's answer, and what it asks of a solution.
    fn study(&self, case: &CaseOf<Self>, cancel: &AtomicBool) -> Result<(Line, Study), GaveUp>;
    fn groups(&self) -> Vec<Group> {
        Vec::new()
    }
    fn export(&self) -> Export;
}

/// What `solve` is asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Asking {
    /// The naive oracle's answers, and not the solver's.
    pub oracle: bool,
    pub explain: bool,
}

/// The output for an input, up to a case that the oracle gave up on.
pub struct Solved {
    pub output: String,
    /// That case, counted from 1.
    pub gave_up_on: Option<usize>,
}

/// What only a built-in problem can say.
pub trait Tutor: Send + Sync {
    fn explain(&self, case: &Case) -> Result<String, GaveUp>;
    /// Reads an input in any layout, and answers it however long that takes.
    fn solve(&self, text: &str, asking: Asking) -> Result<Solved, Invalid>;
}
