//! A problem with several right answers, and no checker. Two outputs can still be seen to differ on
//! whether there is an answer at all.

use std::sync::atomic::AtomicBool;

use super::{Evaluation, Judge};
use crate::attempt::Care;
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::finding::{Failure, Verdict};
use crate::reference::Test;

pub struct OpenJudge<J> {
    pub judge: J,
    pub answers: OpenAnswers,
}

#[derive(Clone, Debug)]
pub struct OpenAnswers {
    /// The statement's sentence that allows several.
    pub quote: String,
    /// The outputs that say that there is none.
    pub denials: Vec<&'static str>,
}

impl OpenAnswers {
    fn is_denial(&self, output: &str) -> bool {
        self.denials.iter().any(|word| word.eq_ignore_ascii_case(output.trim()))
    }

    fn may_be_right(&self, failure: &Failure) -> bool {
        let expected = failure.expected.as_deref().unwrap_or_default();
        failure.kind.verdict == Verdict::Wa
            && self.is_denial(expected) == self.is_denial(&failure.actual)
    }
}

impl<J: Judge> Judge for OpenJudge<J> {
    fn evaluate(
        &self,
        test: Test,
        candidate: &dyn Candidate,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Evaluation, Fault> {
        let mut evaluation = self.judge.evaluate(test, candidate, care, cancel)?;
        if evaluation.failure.take_if(|failure| self.answers.may_be_right(failure)).is_some() {
            evaluation.tally = Test::undecided(evaluation.input.clone()).tally;
        }
        Ok(evaluation)
    }

    fn reservation(&self) -> Option<String> {
        Some(format!(
            "nothing failed, but several answers are right, so it needs --checker: {}\n\
             If there is only one, save `gainsay spec` of the statement and pass that as --spec",
            self.answers.quote
        ))
    }
}
