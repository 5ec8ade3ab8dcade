//! A limit on a search, counted in steps so that results repeat.

use std::sync::atomic::{AtomicBool, Ordering};

/// Why a search stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaveUp {
    OutOfSteps,
    Cancelled,
}

/// The steps that a search may take, and a flag that stops it early: a thread can't be killed.
#[derive(Debug)]
pub struct Budget<'a> {
    limit: u64,
    spent: u64,
    cancel: &'a AtomicBool,
}

/// A cancel flag for work that nobody cancels.
pub static NEVER: AtomicBool = AtomicBool::new(false);

impl<'a> Budget<'a> {
    pub fn new(steps: u64, cancel: &'a AtomicBool) -> Self {
        Budget { limit: steps, spent: 0, cancel }
    }

    pub fn unlimited() -> Self {
        Budget::new(u64::MAX, &NEVER)
    }

    #[inline]
    pub fn step(&mut self) -> Result<(), GaveUp> {
        self.spend(1)
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), GaveUp> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent > self.limit {
            Err(GaveUp::OutOfSteps)
        } else if self.cancel.load(Ordering::Relaxed) {
            Err(GaveUp::Cancelled)
        } else {
            Ok(())
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }
}
