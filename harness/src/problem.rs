//! A problem as the harness sees it, and the parts that it is made of.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::format::Input;
use gainsay_runner::Trace;

use crate::fault::Fault;
use crate::finding::{Finding, Kind};
use crate::inputs::Inputs;
use crate::judge::Judge;
use crate::programs::Runnable;
use crate::tally::Tally;

#[derive(Clone)]
pub struct Problem {
    /// Also names the problem's folder of fixtures.
    pub name: String,
    /// Whatever else a fixture's meaning depends on, such as the Tetris rules. Often empty.
    pub rules: String,
    pub inputs: Inputs,
    /// What solutions and mistakes are held against.
    pub reference: Arc<dyn Reference>,
    /// A folder's accepted solutions. They answer beyond the reference, and can outvote it.
    pub accepted: Vec<Runnable>,
    pub judge: Arc<dyn Judge>,
    pub mistakes: Arc<[Mistake]>,
}

impl Problem {
    pub fn new(
        name: &str,
        inputs: Inputs,
        reference: Box<dyn Reference>,
        judge: Box<dyn Judge>,
    ) -> Self {
        Problem {
            name: name.to_string(),
            rules: String::new(),
            inputs,
            reference: reference.into(),
            accepted: Vec::new(),
            judge: judge.into(),
            mistakes: Arc::default(),
        }
    }
}

/// A catalogued wrong solver.
pub struct Mistake {
    pub name: &'static str,
    /// Completes "behaves as if".
    pub behaviour: &'static str,
    pub candidate: Box<dyn Candidate>,
}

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
        self.runnable().into_iter().for_each(Runnable::leave_fast_path);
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
