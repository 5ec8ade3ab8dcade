//! What the choice of tests needs of an accepted solution: its coverage and its mutants.

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;

use crate::candidate::Candidate;
use crate::fault::Fault;

/// An accepted solution that mutants can be made of.
pub trait Mutable: Sync {
    fn name(&self) -> &str;

    /// The line of each site of [`Coverage::hits`], or `None` for one that isn't counted.
    fn lines(&self) -> Vec<Option<usize>>;

    /// `None` if the run failed, or was too long to count.
    fn coverage(&self, input: &Input, cancel: &AtomicBool) -> Result<Option<Coverage>, Fault>;

    /// Those at the sites that some input has reached so far. `None` if they don't build.
    fn mutants(&self) -> Result<Option<Mutants<'_>>, Fault>;
}

/// What one run of an accepted solution did.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// For each site, the number of bits in how often it ran.
    pub hits: Vec<u8>,
    pub steps: u64,
}

pub struct Mutants<'a> {
    /// Built as they are, but without a mistake. Unless it passes, their kills mean nothing.
    pub control: Box<dyn Candidate + 'a>,
    pub list: Vec<Mutant<'a>>,
}

pub struct Mutant<'a> {
    pub change: Change,
    /// A quick run reports as its CPU time an estimate that is the same on every machine.
    /// A thorough one is of the changed source alone, under the problem's limits.
    pub candidate: Box<dyn Candidate + 'a>,
}

/// A mutant as a diff of one line.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Change {
    pub file: String,
    pub line: usize,
    pub before: String,
    pub after: String,
}
