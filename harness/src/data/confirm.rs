//! Holds the solver's answers against the oracle, wherever that decides.

use std::sync::atomic::AtomicBool;

use super::setter::Setter;
use crate::attempt::Care;
use crate::fault::Fault;
use crate::reference::{Reference, Test};
use crate::tally::{Counts, Tally};

/// An oracle that is a program is spared larger inputs once it has been too slow this often.
const PATIENCE: usize = 3;

/// How the answers of one input were confirmed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Confirmation {
    /// How many cases each oracle decided.
    pub oracles: Counts,
    /// The cases that rest on the solver alone.
    pub unconfirmed: u64,
}

impl Setter<'_> {
    /// One for each test. A disagreement is a fault of the jury's.
    pub fn confirm(&self, tests: &[&Test]) -> Result<Vec<Confirmation>, Fault> {
        let unconfirmed = |test: &&Test| Confirmation {
            oracles: Counts::new(),
            unconfirmed: test.input.cases().len() as u64,
        };
        let mut confirmations: Vec<Confirmation> = tests.iter().map(unconfirmed).collect();
        let Some(oracle) = self.oracle else { return Ok(confirmations) };
        let mut order: Vec<usize> = (0..tests.len()).collect();
        let longest_case = |test: &Test| test.input.cases().iter().map(|c| c.text.len()).max();
        order.sort_by_key(|&place| longest_case(tests[place]));
        // The same turns whatever the jobs, so that the same inputs are spared.
        let together = if oracle.runnable().is_some() { PATIENCE } else { tests.len().max(1) };
        let progress = self.listener.task("confirming the answers", tests.len() as u64);
        for turn in order.chunks(together) {
            let tallies =
                self.map(turn, |&place, cancel| self.confirm_one(oracle, tests[place], cancel))?;
            let is_outgrown = tallies.iter().all(|tally| tally.cases == 0);
            for (&place, tally) in turn.iter().zip(tallies) {
                confirmations[place].unconfirmed -= tally.cases;
                confirmations[place].oracles = tally.tiers;
                progress.advance();
            }
            if is_outgrown {
                break;
            }
        }
        Ok(confirmations)
    }

    pub(super) fn confirm_one(
        &self,
        oracle: &dyn Reference,
        test: &Test,
        cancel: &AtomicBool,
    ) -> Result<Tally, Fault> {
        let mut tally = Tally::default();
        for part in oracle.answer(test.input.clone(), Care::Quick, cancel)? {
            let Some(right) = &part.expected else { continue };
            let answered = match part.input == test.input {
                true => test.expected.clone(),
                false => self.answer(part.input.clone(), cancel)?.and_then(|test| test.expected),
            };
            let Some(ours) = answered else { continue };
            let judge = &self.problem.judge;
            if let Some(why) = judge.objection(&part.input, right, &ours, Care::Quick, cancel)? {
                let message =
                    format!("the oracle rejects the answer that the tests would get: {why}");
                return Err(Fault::on_input(message, part.input.text()));
            }
            tally.add(&part.tally);
        }
        Ok(tally)
    }
}
