//! The usual kind of problem: a program reads the whole input, and its output is compared.

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;

use super::Judge;
use super::evaluation::{Evaluation, Grade};
use crate::attempt::{Attempt, Care};
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::reference::Test;

/// Says whether an output is right.
pub trait Comparison: Send + Sync {
    /// `None` if `actual` is right, and otherwise why not.
    fn difference(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault>;

    /// The same with points and feedback, from a comparison that has them.
    fn grade(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Grade, Fault> {
        let objection = self.difference(input, expected, actual, care, cancel)?;
        Ok(Grade { objection, ..Grade::default() })
    }
}

pub struct BatchJudge<C>(pub C);

impl<C: Comparison> Judge for BatchJudge<C> {
    fn evaluate(
        &self,
        test: Test,
        candidate: &dyn Candidate,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Evaluation, Fault> {
        let Some(mut attempt) = candidate.run(&test.input, care, cancel)? else {
            let test = Test::undecided(test.input);
            return Ok(Evaluation::new(test, Attempt::default(), Grade::default()));
        };
        let mut grade = Grade::default();
        match (&attempt.broke, &test.expected) {
            (None, Some(expected)) => {
                grade = self.0.grade(&test.input, expected, &attempt.output, care, cancel)?;
            }
            // A solver may run out of steps where no oracle can decide either.
            (Some((kind, _)), None) if kind.verdict.is_limit() && !candidate.is_program() => {
                attempt.broke = None;
            }
            _ => {}
        }
        Ok(Evaluation::new(test, attempt, grade))
    }
}
