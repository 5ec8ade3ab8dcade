//! The search for the inputs that cost a program the most.

use std::sync::atomic::AtomicBool;

use gainsay_core::choices::Choices;
use gainsay_core::format::{Case, Input};
use gainsay_core::generator::Draw;
use gainsay_runner::Instrumentation;

use super::lanes::Scope;
use super::setter::{Setter, Stage};
use crate::attempt::{Attempt, Care};
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::finding::Failure;
use crate::matchup::Matchup;
use crate::programs::Runnable;
use crate::reference::NoOracle;
use crate::search::{Observer, Outcome, Place};

/// Of the budget's cases, this part is traced for each program: a survey and two or three climbs.
const TRACED_PART: u64 = 4;
/// The largest cases that the search traces have a few hundred items.
const SURVEY_SIZE: u32 = 60;
/// Blocks of a compiled program. Quadratic work on such a case is less, and cubic work is more.
const QUICK_COST: u64 = 10_000_000;

impl Setter<'_> {
    /// Cases of at least `bytes` that the program's cost led to, the first and the last of them.
    pub(super) fn worst_cases(
        &self,
        program: &Runnable,
        group: usize,
        bytes: usize,
    ) -> Result<Vec<Case>, Fault> {
        if !self.is_quick_to_trace(program)? {
            return Ok(Vec::new());
        }
        let matchup = Matchup::new(self.problem, &Idle).against(&NoOracle);
        let cases = self.budget() / TRACED_PART;
        let scope = Scope { group, program: Some(program), cases, ..Scope::default() };
        let mut leads = Leads { bytes, cases: Vec::new(), proposals_left: cases };
        self.search(&matchup, scope, self.clock.left(Stage::WorstCases), &mut leads)?;
        Ok(leads.cases)
    }

    /// The search stops a traced run by the clock, which mustn't happen if results are to repeat.
    fn is_quick_to_trace(&self, program: &Runnable) -> Result<bool, Fault> {
        let (inputs, cancel) = (&self.problem.inputs, self.workers.interrupt());
        let draw =
            Draw { profile: inputs.profile("max").unwrap_or(0), size: SURVEY_SIZE, company: 1 };
        let case =
            inputs.drawing_generator().and_then(|g| g.draw(draw, &mut Choices::random(0, 0)).ok());
        let Some((case, traced)) = case.zip(program.variant(Instrumentation::Traced, cancel)?)
        else {
            return Ok(false);
        };
        let attempt = Candidate::run(&traced, &inputs.packing().single(case), Care::Hasty, cancel)?;
        let trace =
            attempt.filter(|attempt| attempt.broke.is_none()).and_then(|attempt| attempt.trace);
        let most =
            if program.program.time_multiplier() > 1.0 { QUICK_COST / 20 } else { QUICK_COST };
        Ok(trace.is_some_and(|trace| trace.cost <= most))
    }
}

/// The search is wanted only for the inputs that it proposes, so nothing is run on them.
struct Idle;

impl Candidate for Idle {
    fn run(&self, _: &Input, _: Care, _: &AtomicBool) -> Result<Option<Attempt>, Fault> {
        Ok(None)
    }
}

struct Leads {
    bytes: usize,
    cases: Vec<Case>,
    proposals_left: u64,
}

impl Observer for Leads {
    fn is_news(&self, _: &Failure, _: &Place) -> bool {
        false
    }

    fn observe(&mut self, outcome: Outcome, (): ()) {
        self.proposals_left = self.proposals_left.saturating_sub(1);
        let proposed = outcome.evaluations.iter().map(|evaluation| &evaluation.input.cases()[0]);
        for case in proposed.filter(|case| case.text.len() >= self.bytes) {
            self.cases.truncate(1);
            self.cases.push(case.clone());
        }
    }

    fn is_satisfied(&self) -> bool {
        self.proposals_left == 0
    }
}
