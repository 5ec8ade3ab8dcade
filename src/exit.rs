//! Exit codes, which scripts rely on.

use gainsay_harness::campaign::state::StateError;
use gainsay_harness::context::Error;
use gainsay_harness::fault::Fault;

/// Where several apply, the greatest in this order is the one returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Cases were decided and none disagreed.
    Agreed,
    /// Bad usage or invalid input.
    Invalid,
    /// The jury's side or gainsay failed, or no case was decided.
    Inconclusive,
    /// A disagreement or a rejected solution.
    Disagreed,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Exit::Agreed => 0,
            Exit::Disagreed => 1,
            Exit::Invalid => 2,
            Exit::Inconclusive => 3,
        }
    }

    /// An error is the user's to mend unless it is a [`Fault`] or the machine's.
    pub fn of_error(error: &anyhow::Error) -> Exit {
        let is_ours = fault_in(error).is_some()
            || matches!(error.downcast_ref(), Some(StateError::Io { .. }));
        if is_ours { Exit::Inconclusive } else { Exit::Invalid }
    }
}

/// The fault of the jury's side or the machine that an error stands for.
pub fn fault_in(error: &anyhow::Error) -> Option<&Fault> {
    match error.downcast_ref() {
        Some(Error::Fault(fault)) => Some(fault),
        _ => error.downcast_ref(),
    }
}
