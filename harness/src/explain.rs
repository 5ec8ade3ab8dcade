//! What a problem can say about its own answers, where gainsay understands it.

use std::sync::atomic::AtomicBool;

use gainsay_core::budget::GaveUp;
use gainsay_core::format::{Case, Input};
use gainsay_core::scan::Invalid;
use serde::Serialize;

use crate::finding::Failure;
use crate::programs::Runnable;

/// More pictures than this would bury the one that matters.
const DRAWN_CASES: usize = 3;

pub trait Explainer: Send + Sync {
    /// Reads an input in any layout, and answers it however long that takes.
    fn solve(&self, text: &str, options: SolveOptions) -> Result<Solved, Invalid>;

    /// Why a case's answer is what it is.
    fn explain(&self, case: &Case) -> Result<String, GaveUp>;

    fn picture(&self, case: &Case, cancel: &AtomicBool) -> Option<Picture>;

    /// The rules in force, if the problem lets a user choose them.
    fn variant(&self) -> Option<RuleSet>;

    /// Other rules under which all of a solution's answers are right, those to `counterexample` too.
    fn fitting_variant(
        &self,
        solution: &Runnable,
        counterexample: &Input,
        cancel: &AtomicBool,
    ) -> Option<RuleSet>;

    /// A few cases of a failing input: those that were answered wrongly, or else the last.
    fn pictures(&self, input: &Input, failure: &Failure, cancel: &AtomicBool) -> Vec<Picture> {
        let cases = input.cases();
        let expected: Vec<&str> = failure.expected.as_deref().unwrap_or_default().lines().collect();
        let actual: Vec<&str> = failure.actual.lines().map(str::trim).collect();
        let mut shown: Vec<usize> = (0..cases.len()).collect();
        if cases.len() > DRAWN_CASES {
            shown.retain(|&case| expected.get(case) != actual.get(case));
            shown.truncate(DRAWN_CASES);
            shown.extend(shown.is_empty().then_some(cases.len() - 1));
        }
        let draw = |case: usize| {
            let mut picture = self.picture(&cases[case], cancel)?;
            if cases.len() > 1 {
                picture.caption.insert_str(0, &format!("case {}: ", case + 1));
            }
            Some(picture)
        };
        shown.into_iter().filter_map(draw).collect()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SolveOptions {
    /// Gives the naive oracle's answers, and not the solver's.
    pub oracle: bool,
    pub explain: bool,
}

/// The output for an input, up to a case that the oracle gave up on.
pub struct Solved {
    pub output: String,
    /// That case, counted from 1.
    pub gave_up_on: Option<usize>,
}

/// One choice of a problem's rules.
#[derive(Clone, Debug)]
pub struct RuleSet {
    /// What variants differ in, as a plural noun.
    pub parts: &'static str,
    /// Those parts, drawn as text.
    pub drawing: String,
    /// A file for `--rules`.
    pub file: String,
    pub is_default: bool,
}

/// A board, or the fields of a play.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Picture {
    pub caption: String,
    pub is_chequered: bool,
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Frame {
    pub caption: String,
    pub width: usize,
    pub height: usize,
    pub marks: Vec<Symbol>,
}

/// Counted from the top left square.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Symbol {
    pub x: usize,
    pub y: usize,
    pub kind: SymbolKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SymbolKind {
    White,
    Black,
    /// The square that a move goes to.
    Target,
    Block,
    /// Part of the piece that has just fallen.
    Newest,
    /// Part of a piece that has no place.
    Stuck,
}
