//! The judging of one candidate on one test.

mod batch;
mod evaluation;
mod interactive;
mod open;
mod unaided;

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;

use crate::attempt::{Attempt, Care};
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::reference::Test;
pub use batch::{BatchJudge, Comparison};
pub use evaluation::{Evaluation, Grade, Score};
pub use interactive::{Host, HostedOracle, InteractiveJudge, Pass, Played};
pub use open::{OpenAnswers, OpenJudge};
pub use unaided::UnaidedJudge;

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

    /// Why passing all its tests is no ground for `AC`, if it isn't.
    fn reservation(&self) -> Option<String> {
        None
    }
}

/// A candidate that gives one output, whatever the input.
struct Recorded<'a>(&'a [u8]);

impl Candidate for Recorded<'_> {
    fn run(&self, _: &Input, _: Care, _: &AtomicBool) -> Result<Option<Attempt>, Fault> {
        Ok(Some(Attempt { output: self.0.to_vec(), ..Attempt::default() }))
    }
}
