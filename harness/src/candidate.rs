//! Whatever is on trial.

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;

use crate::attempt::{Attempt, Care};
use crate::fault::Fault;
use crate::programs::Runnable;

/// Anything that answers: a Rust function, or someone's program.
pub trait Candidate: Send + Sync {
    /// `None` from a mistake whose own search outran its budget: that decides nothing.
    fn run(&self, input: &Input, care: Care, cancel: &AtomicBool)
    -> Result<Option<Attempt>, Fault>;

    /// The program, if the candidate is one.
    fn runnable(&self) -> Option<&Runnable> {
        None
    }

    /// Whether [`Self::runnable`] is a checked build, against which nothing else counts.
    fn shows_only_undefined_behaviour(&self) -> bool {
        false
    }

    /// Whether two runs on one input can differ. A function's can't.
    fn is_program(&self) -> bool {
        self.runnable().is_some()
    }

    /// Makes every later run a fresh one.
    fn leave_fast_path(&self) {
        self.runnable().into_iter().for_each(|runnable| runnable.program.leave_fast_path());
    }
}

impl Candidate for Runnable {
    fn run(
        &self,
        input: &Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<Attempt>, Fault> {
        let run = Runnable::run(self, &self.request(input.text().as_bytes(), care, cancel))?;
        Ok(Some(self.attempt(run)))
    }

    fn runnable(&self) -> Option<&Runnable> {
        Some(self)
    }
}
