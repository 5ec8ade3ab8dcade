//! A checker without an oracle. It can reject an output that is invalid in itself, and accept one
//! only if it needs no answer to do so.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::{Evaluation, Grade, Judge};
use crate::attempt::Care;
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::reference::Test;

/// A checker that has failed this often without an answer, and never passed, is taken to need one.
const TRIES: u32 = 4;

pub struct UnaidedJudge<J> {
    judge: J,
    failures_without_answer: AtomicU32,
    has_done_without_answer: AtomicBool,
}

impl<J: Judge> UnaidedJudge<J> {
    pub fn new(judge: J) -> Self {
        UnaidedJudge {
            judge,
            failures_without_answer: 0.into(),
            has_done_without_answer: false.into(),
        }
    }

    /// Whether the checker accepts the output against an empty answer, and not just anything.
    fn accepts_alone(
        &self,
        test: &Test,
        output: &[u8],
        cancel: &AtomicBool,
    ) -> Result<bool, Fault> {
        let is_proven = self.has_done_without_answer.load(Relaxed);
        if !is_proven && self.failures_without_answer.load(Relaxed) >= TRIES {
            return Ok(false);
        }
        let accepts =
            |output| match self.judge.objection(&test.input, b"", output, Care::Quick, cancel) {
                Err(Fault::Cancelled) => Err(Fault::Cancelled),
                objection => Ok(objection == Ok(None)),
            };
        let is_accepted = accepts(output)? && (is_proven || !accepts(b"?nonsense?\n")?);
        self.has_done_without_answer.fetch_or(is_accepted, Relaxed);
        self.failures_without_answer.fetch_add(u32::from(!is_accepted && !is_proven), Relaxed);
        Ok(is_accepted)
    }
}

impl<J: Judge> Judge for UnaidedJudge<J> {
    fn evaluate(
        &self,
        mut test: Test,
        candidate: &dyn Candidate,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Evaluation, Fault> {
        if test.expected.is_some() {
            return self.judge.evaluate(test, candidate, care, cancel);
        }
        let mut grade = Grade::default();
        let Some(attempt) = candidate.run(&test.input, care, cancel)? else {
            return Ok(Evaluation::new(test, Default::default(), grade));
        };
        if attempt.broke.is_none() {
            let output = &attempt.output;
            if self.accepts_alone(&test, output, cancel)? {
                test.tally = Default::default();
                test.tally.decide("checker", test.input.cases().len() as u64);
            } else {
                grade.objection =
                    self.judge.objection(&test.input, output, output, care, cancel)?;
            }
        }
        Ok(Evaluation::new(test, attempt, grade))
    }
}
