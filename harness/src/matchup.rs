//! One candidate against one reference: the judging of a single input.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use gainsay_core::format::Input;

use crate::fault::Fault;
use crate::finding::Finding;
use crate::judge::Evaluation;
use crate::problem::{Candidate, Care, Problem, Reference, Test};

pub struct Matchup<'a> {
    pub problem: &'a Problem,
    pub reference: &'a dyn Reference,
    pub candidate: &'a dyn Candidate,
    stored: &'a [Test],
    runs: AtomicU64,
}

impl<'a> Matchup<'a> {
    /// Holds the candidate against the problem's own reference.
    pub fn new(problem: &'a Problem, candidate: &'a dyn Candidate) -> Self {
        Matchup {
            problem,
            reference: &*problem.reference,
            candidate,
            stored: &[],
            runs: AtomicU64::new(0),
        }
    }

    pub fn against(self, reference: &'a dyn Reference) -> Self {
        Matchup { reference, ..self }
    }

    /// These tests keep their answers, which the reference may be too slow to repeat.
    pub fn with_answers(self, stored: &'a [Test]) -> Self {
        Matchup { stored, ..self }
    }

    /// How often the candidate has been run.
    pub fn runs(&self) -> u64 {
        self.runs.load(Ordering::Relaxed)
    }

    pub fn judge(&self, test: Test, care: Care, cancel: &AtomicBool) -> Result<Evaluation, Fault> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        self.problem.judge.evaluate(test, self.candidate, care, cancel)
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
