//! One candidate against one reference: the judging of a single input.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use gainsay_problems::format::Input;

use crate::fault::Fault;
use crate::finding::{Failure, Finding, Verdict};
use crate::problem::{Candidate, Care, Problem, Reference, Test, Usage};
use crate::tally::Tally;

/// Output beyond what was expected, and standard error, are kept up to this many bytes.
const KEPT_EXCESS: usize = 16 * 1024;

pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub reference: &'a dyn Reference,
    pub candidate: &'a dyn Candidate,
    stored: &'a [Test],
    runs: AtomicU64,
}

/// The result of one test.
#[derive(Clone, Debug)]
pub struct Judged {
    pub input: Input,
    pub tally: Tally,
    pub usage: Usage,
    pub failure: Option<Failure>,
}

impl Judged {
    pub fn into_finding(self) -> Option<Finding> {
        self.failure.map(|failure| Finding { input: self.input, failure })
    }
}

impl<'a> Trial<'a> {
    /// Holds the candidate against the problem's own reference.
    pub fn new(problem: &'a Problem, candidate: &'a dyn Candidate) -> Self {
        Trial {
            problem,
            reference: &*problem.reference,
            candidate,
            stored: &[],
            runs: AtomicU64::new(0),
        }
    }

    pub fn against(self, reference: &'a dyn Reference) -> Self {
        Trial { reference, ..self }
    }

    /// These tests keep their answers, which the reference may be too slow to repeat.
    pub fn with_answers(self, stored: &'a [Test]) -> Self {
        Trial { stored, ..self }
    }

    /// How often the candidate has been run.
    pub fn runs(&self) -> u64 {
        self.runs.load(Ordering::Relaxed)
    }

    /// An undecided test can still show a crash or a broken limit.
    pub fn judge(&self, test: Test, care: Care, cancel: &AtomicBool) -> Result<Judged, Fault> {
        let Some(attempt) = self.candidate.run(&test.input, care, cancel)? else {
            let Test { input, tally, .. } = Test::undecided(test.input);
            return Ok(Judged { input, tally, usage: Usage::default(), failure: None });
        };
        self.runs.fetch_add(1, Ordering::Relaxed);
        let Test { input, expected, tally } = test;
        let broke = match (attempt.broke, &expected) {
            (None, Some(expected)) => {
                let comparison = &self.problem.comparison;
                let difference =
                    comparison.difference(&input, expected, &attempt.output, care, cancel)?;
                difference.map(|detail| (Verdict::Wa.into(), detail))
            }
            // A solver may run out of steps where no oracle can decide either.
            (Some((kind, _)), None) if kind.verdict.is_limit() && !self.candidate.is_program() => {
                None
            }
            (broke, _) => broke,
        };
        let failure = broke.map(|(kind, detail)| Failure {
            kind,
            detail,
            actual: kept(&attempt.output, expected.as_ref().map_or(0, Vec::len) + KEPT_EXCESS),
            expected: expected.as_ref().map(|text| kept(text, usize::MAX)),
            stderr: kept(&attempt.stderr, KEPT_EXCESS),
            is_fresh: attempt.is_fresh,
        });
        Ok(Judged { input, tally, usage: attempt.usage, failure })
    }

    /// The input with its stored answer, or else with the reference's.
    pub fn tests(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        match self.stored.iter().find(|test| test.input == input) {
            Some(test) => Ok(vec![test.clone()]),
            None => self.reference.answer(input, care, cancel),
        }
    }

    /// Asks the reference and then the candidate.
    pub fn probe(
        &self,
        input: Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<Finding>, Fault> {
        for test in self.tests(input, care, cancel)? {
            if let Some(finding) = self.judge(test, care, cancel)?.into_finding() {
                return Ok(Some(finding));
            }
        }
        Ok(None)
    }

    /// Probes until a run fails or `tries` have passed, for a candidate that may be flaky.
    pub fn probe_up_to(
        &self,
        tries: u32,
        input: &Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<Finding>, Fault> {
        let mut runs = (0..tries).map(|_| self.probe(input.clone(), care, cancel));
        runs.find(|run| run != &Ok(None)).unwrap_or(Ok(None))
    }
}

fn kept(bytes: &[u8], most: usize) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(most)]).into_owned()
}
