//! What a judge says of one candidate on one test.

use gainsay_core::format::Input;
use gainsay_runner::Trace;

use crate::attempt::{Attempt, Usage};
use crate::finding::{Failure, Finding, Verdict};
use crate::reference::Test;
use crate::tally::Tally;

/// Output beyond what was expected, and standard error, are kept up to this many bytes: more than
/// any report shows.
const KEPT_EXCESS: usize = 16 * 1024;

/// What a checker or an interactor awards for one test.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Score {
    /// From `score.txt`, or testlib's `quitp`.
    Points(f64),
    /// Of the test's points: from `score_multiplier.txt`, or testlib's `_pc` as a percentage.
    Share(f64),
}

/// What was made of a candidate's output.
#[derive(Clone, Debug, Default)]
pub struct Grade {
    /// Why it is wrong, if it is.
    pub objection: Option<String>,
    pub score: Option<Score>,
    /// All that the checker wrote for the judges.
    pub feedback: String,
}

/// The result of one test.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub input: Input,
    pub tally: Tally,
    pub usage: Usage,
    pub failure: Option<Failure>,
    pub score: Option<Score>,
    /// All that the checker wrote for the judges.
    pub feedback: String,
    pub trace: Option<Trace>,
}

impl Evaluation {
    /// A crash or a broken limit wins over the grade.
    pub fn new(test: Test, attempt: Attempt, grade: Grade) -> Self {
        let Test { input, expected, tally } = test;
        let Attempt { output, stderr, broke, usage, is_fresh, trace, dialogue, thread_crash } =
            attempt;
        let Grade { objection, score, feedback } = grade;
        let score = score.filter(|_| broke.is_none());
        let broke = broke.or(objection.map(|detail| (Verdict::Wa.into(), detail)));
        let shown = |detail: String| match &thread_crash {
            Some(crash) => format!("{detail}, after a thread crashed with {crash}"),
            None => detail,
        };
        let failure = broke.map(|(kind, detail)| Failure {
            kind,
            detail: shown(detail),
            actual: kept(&output, expected.as_ref().map_or(0, Vec::len) + KEPT_EXCESS),
            expected: expected.as_ref().map(|text| kept(text, usize::MAX)),
            // A traceback names its cause last.
            stderr: kept(&stderr[stderr.len().saturating_sub(KEPT_EXCESS)..], KEPT_EXCESS),
            dialogue,
            is_fresh,
        });
        Evaluation { input, tally, usage, failure, score, feedback, trace }
    }

    /// `None` where nothing failed, but nothing was compared either.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.failure {
            Some(failure) => Some(failure.kind.verdict),
            None => (self.tally.undecided == 0).then_some(Verdict::Ac),
        }
    }

    pub fn into_finding(self) -> Option<Finding> {
        self.failure.map(|failure| Finding { input: self.input, failure })
    }
}

fn kept(bytes: &[u8], most: usize) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(most)]).into_owned()
}
