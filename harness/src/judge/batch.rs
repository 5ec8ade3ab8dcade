//! The usual kind of problem: a program reads the whole input, and its output is compared.

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;

use super::{Evaluation, Judge};
use crate::fault::Fault;
use crate::finding::{Failure, Verdict};
use crate::problem::{Candidate, Care, Test, Usage};

/// Output beyond what was expected, and standard error, are kept up to this many bytes: more than
/// any report shows.
const KEPT_EXCESS: usize = 16 * 1024;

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
        let Some(attempt) = candidate.run(&test.input, care, cancel)? else {
            let Test { input, tally, .. } = Test::undecided(test.input);
            return Ok(Evaluation { input, tally, usage: Usage::default(), failure: None });
        };
        let Test { input, expected, tally } = test;
        let broke = match (attempt.broke, &expected) {
            (None, Some(expected)) => {
                let difference =
                    self.0.difference(&input, expected, &attempt.output, care, cancel)?;
                difference.map(|detail| (Verdict::Wa.into(), detail))
            }
            // A solver may run out of steps where no oracle can decide either.
            (Some((kind, _)), None) if kind.verdict.is_limit() && !candidate.is_program() => None,
            (broke, _) => broke,
        };
        let stderr = &attempt.stderr;
        let failure = broke.map(|(kind, detail)| Failure {
            kind,
            detail,
            actual: kept(&attempt.output, expected.as_ref().map_or(0, Vec::len) + KEPT_EXCESS),
            expected: expected.as_ref().map(|text| kept(text, usize::MAX)),
            // A traceback names its cause last.
            stderr: kept(&stderr[stderr.len().saturating_sub(KEPT_EXCESS)..], KEPT_EXCESS),
            is_fresh: attempt.is_fresh,
        });
        Ok(Evaluation { input, tally, usage: attempt.usage, failure })
    }
}

fn kept(bytes: &[u8], most: usize) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(most)]).into_owned()
}
