//! Whatever knows the right answers, and the tests that it makes of inputs.

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;
use gainsay_runner::{End, Run};

use crate::attempt::Care;
use crate::fault::Fault;
use crate::finding::Finding;
use crate::programs::Runnable;
use crate::tally::Tally;

/// An input with its right output, if that is known.
#[derive(Clone, Debug)]
pub struct Test {
    pub input: Input,
    pub expected: Option<Vec<u8>>,
    /// The input's cases: how many were decided, by what, and with which answers.
    pub tally: Tally,
}

const STORED: &str = "stored answer";

impl Test {
    pub fn undecided(input: Input) -> Self {
        let tally = Tally { undecided: input.cases().len() as u64, ..Tally::default() };
        Test { input, expected: None, tally }
    }

    /// `tier` names what decided it.
    pub fn decided(input: Input, expected: Vec<u8>, tier: &'static str) -> Self {
        let mut tally = Tally::default();
        tally.decide(tier, input.cases().len() as u64);
        Test { input, expected: Some(expected), tally }
    }

    /// With an answer from a file.
    pub fn stored(input: Input, expected: Vec<u8>) -> Self {
        Test::decided(input, expected, STORED)
    }

    pub fn is_stored(&self) -> bool {
        self.tally.tiers.contains_key(STORED)
    }
}

/// Whatever knows the right answers.
pub trait Reference: Send + Sync {
    /// One test, or two if only some of the cases could be decided.
    fn answer(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault>;

    /// The program, if the reference is one: it gives up by the clock, which is costly.
    fn runnable(&self) -> Option<&Runnable> {
        None
    }

    /// Makes every later answer come from a fresh run.
    fn distrust_fast_path(&self) {
        self.runnable().into_iter().for_each(|runnable| runnable.program.leave_fast_path());
    }

    /// Whether its answer to this input can be trusted to blame a candidate.
    fn upholds(&self, _finding: &Finding, _cancel: &AtomicBool) -> Result<bool, Fault> {
        Ok(true)
    }

    /// Whether it has failed to uphold a finding before.
    fn is_in_doubt(&self) -> bool {
        false
    }
}

/// The reference where there is none: it decides nothing.
pub struct NoOracle;

impl Reference for NoOracle {
    fn answer(&self, input: Input, _: Care, _: &AtomicBool) -> Result<Vec<Test>, Fault> {
        Ok(vec![Test::undecided(input)])
    }
}

impl Reference for Runnable {
    fn answer(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        let request = self.request(input.text().as_bytes(), care, cancel);
        let run = self.run_for_jury(&request, |run| self.has_finished(run) || is_outgrown(run))?;
        match run.end {
            _ if self.has_finished(&run) => Ok(vec![Test::decided(input, run.stdout, "oracle")]),
            _ if is_outgrown(&run) => Ok(vec![Test::undecided(input)]),
            _ => Err(self.fault("oracle", &run, Some(input.text()))),
        }
    }

    fn runnable(&self) -> Option<&Runnable> {
        Some(self)
    }
}

/// Whether the input was too large for a brute force, as opposed to showing a bug in it.
fn is_outgrown(run: &Run) -> bool {
    const EXHAUSTION: [&str; 4] =
        ["RecursionError", "MemoryError", "StackOverflowError", "bad_alloc"];
    match run.end {
        End::TimeLimit | End::MemoryLimit | End::OutputLimit => true,
        End::Cancelled => false,
        End::Exited(0) if run.thread_crash.is_none() => false,
        End::Exited(_) | End::Signalled(_) => {
            let stderr = String::from_utf8_lossy(&run.stderr);
            EXHAUSTION.iter().any(|sign| stderr.contains(sign))
        }
    }
}
