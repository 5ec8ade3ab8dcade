//! The judging of one candidate on one test.

mod batch;

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;

use crate::fault::Fault;
use crate::finding::{Failure, Finding, Verdict};
use crate::problem::{Attempt, Candidate, Care, Test, Usage};
use crate::tally::Tally;
pub use batch::{BatchJudge, Comparison};

/// Runs a candidate on a test, and says how it did.
pub trait Judge: Send + Sync {
    /// A test without an answer can still show a crash or a broken limit.
    fn evaluate(
        &self,
        test: Test,
        candidate: &dyn Candidate,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Evaluation, Fault>;

    /// Why an output that is already at hand is wrong, or `None` if it is right.
    fn objection(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        let test = Test::decided(input.clone(), expected.to_vec(), "stored answer");
        Ok(self.evaluate(test, &Recorded(actual), care, cancel)?.failure.map(|f| f.detail))
    }
}

/// The result of one test.
#[derive(Clone, Debug)]
pub struct Evaluation {
    pub input: Input,
    pub tally: Tally,
    pub usage: Usage,
    pub failure: Option<Failure>,
}

impl Evaluation {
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

/// A candidate that gives one output, whatever the input.
struct Recorded<'a>(&'a [u8]);

impl Candidate for Recorded<'_> {
    fn run(&self, _: &Input, _: Care, _: &AtomicBool) -> Result<Option<Attempt>, Fault> {
        Ok(Some(Attempt { output: self.0.to_vec(), ..Attempt::default() }))
    }
}
