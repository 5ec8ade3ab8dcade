//! What comes of running a solution against an interactor.

use crate::run::Run;

/// The places of the two sides in a pair.
pub(crate) const SOLUTION: usize = 0;
pub(crate) const INTERACTOR: usize = 1;

/// Neither run has a standard output, and each one's wall time is only the time that it slept.
#[derive(Clone, Debug)]
pub struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    pub ending: Ending,
    /// The interactor's lines after `<` and the solution's after `>`. Of a long one, the start and the end.
    pub transcript: String,
}

/// Which of the two runs tells the verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The interactor ended by itself. Unless it accepted, the solution's end says nothing.
    Judged,
    /// The solution crashed or broke a limit, and the interactor had no objection to what it had said.
    SolutionFailed,
    /// Each waited for the other.
    Deadlock {
        /// What the solution and the interactor wrote once their inputs were closed.
        held_back: [Vec<u8>; 2],
    },
}
