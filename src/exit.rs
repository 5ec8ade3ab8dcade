//! The exit code for an error.

pub use gainsay_core::exit::Exit;
use gainsay_harness::campaign::state::StateError;
use gainsay_harness::context::Error;
use gainsay_harness::fault::Fault;

/// An error is the user's to mend unless it is a [`Fault`] or the machine's.
pub fn of_error(error: &anyhow::Error) -> Exit {
    let is_ours =
        fault_in(error).is_some() || matches!(error.downcast_ref(), Some(StateError::Io { .. }));
    if is_ours { Exit::Inconclusive } else { Exit::Invalid }
}

/// The fault of the jury's side or the machine that an error stands for.
pub fn fault_in(error: &anyhow::Error) -> Option<&Fault> {
    match error.downcast_ref() {
        Some(Error::Fault(fault)) => Some(fault),
        _ => error.downcast_ref(),
    }
}
