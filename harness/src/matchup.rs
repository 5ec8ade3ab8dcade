//! One candidate against one reference: the judging of a single input.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use gainsay_core::format::Input;

use crate::attempt::Care;
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::finding::{Failure, Finding, Verdict};
use crate::judge::Evaluation;
use crate::problem::Problem;
use crate::reference::{NoOracle, Reference, Test};
use crate::symptom::symptom;

pub struct Matchup<'a> {
    pub problem: &'a Problem,
    pub reference: &'a dyn Reference,
    pub candidate: &'a dyn Candidate,
    /// Whether wrong answers with different symptoms count as different kinds of failure.
    pub tells_symptoms_apart: bool,
    runs: AtomicU64,
}

impl<'a> Matchup<'a> {
    /// Holds the candidate against the problem's own reference.
    pub fn new(problem: &'a Problem, candidate: &'a dyn Candidate) -> Self {
        Matchup {
            problem,
            reference: &*problem.reference,
            candidate,
            tells_symptoms_apart: false,
            runs: AtomicU64::new(0),
        }
    }

    pub fn against(self, reference: &'a dyn Reference) -> Self {
        Matchup { reference, ..self }
    }

    /// Another candidate on the same problem, with nothing to answer for it.
    pub fn unanswered(&self, candidate: &'a dyn Candidate) -> Self {
        Matchup::new(self.problem, candidate).against(&NoOracle)
    }

    /// How often the candidate has been run.
    pub fn runs(&self) -> u64 {
        self.runs.load(Ordering::Relaxed)
    }

    pub fn judge(&self, test: Test, care: Care, cancel: &AtomicBool) -> Result<Evaluation, Fault> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let mut evaluation = self.problem.judge.evaluate(test, self.candidate, care, cancel)?;
        if let Some(Failure { kind, expected: Some(expected), actual, .. }) =
            &mut evaluation.failure
            && self.tells_symptoms_apart
            && *kind == Verdict::Wa.into()
        {
            kind.cause = symptom(expected, actual).to_string();
        }
        Ok(evaluation)
    }

    /// The input with the reference's answer.
    pub fn tests(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        self.reference.answer(input, care, cancel)
    }

    /// Asks the reference and then the candidate.
    pub fn probe(
        &self,
        input: Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<Finding>, Fault> {
        self.probe_up_to(1, &input, care, cancel)
    }

    /// Probes until a run fails or `tries` have passed, for a candidate that may be flaky.
    pub fn probe_up_to(
        &self,
        tries: u32,
        input: &Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<Finding>, Fault> {
        for test in self.tests(input.clone(), care, cancel)? {
            for _ in 0..tries {
                if let Some(finding) = self.judge(test.clone(), care, cancel)?.into_finding() {
                    return Ok(Some(finding));
                }
            }
        }
        Ok(None)
    }
}
