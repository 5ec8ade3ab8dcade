//! One run of a candidate: how it is asked for, and what came of it.

use std::time::Duration;

use gainsay_runner::Trace;

use crate::finding::Kind;

/// How much trouble a run is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    /// On the fast path.
    Quick,
    /// Quick, under a fraction of the time limit: it only guides the shrinking of a time-out.
    Hasty,
    /// Quick, and stopped after this much CPU time if the limit is longer.
    Within(Duration),
    /// In a fresh process, or with every cross-check: what a verdict rests on.
    Thorough,
}

/// The most that runs used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
    /// Whether any of them printed more than white space.
    pub has_printed: bool,
}

impl Usage {
    pub fn include(&mut self, other: Usage) {
        self.cpu = self.cpu.max(other.cpu);
        self.memory = self.memory.max(other.memory);
        self.has_printed |= other.has_printed;
    }
}

/// What a candidate did with an input.
#[derive(Clone, Debug, Default)]
pub struct Attempt {
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
    /// A failure that needs no reference to be seen, and its description.
    pub broke: Option<(Kind, String)>,
    pub usage: Usage,
    /// Whether it ran in a fresh process.
    pub is_fresh: bool,
    /// The uncaught exception of a thread, where the program exited with 0 all the same.
    pub thread_crash: Option<String>,
    /// Only from a traced variant of a program, on the fast path.
    pub trace: Option<Trace>,
    /// What it and an interactor said to each other.
    pub dialogue: String,
}
