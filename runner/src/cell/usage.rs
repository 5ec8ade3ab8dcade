//! What a run uses, and the end that this gives it.

use std::time::Duration;

use crate::run::{End, Limits};

/// How often a run that is still going has its limits and its cancel flag looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// What a run has used so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub output: u64,
}

impl Usage {
    pub fn broken(&self, limits: &Limits) -> Option<End> {
        if self.memory > limits.memory {
            Some(End::MemoryLimit)
        } else if self.output > limits.output {
            Some(End::OutputLimit)
        } else if self.cpu > limits.cpu || self.wall > limits.wall {
            Some(End::TimeLimit)
        } else {
            None
        }
    }
}

pub fn ending(status: std::process::ExitStatus) -> End {
    use std::os::unix::process::ExitStatusExt;
    status.signal().map_or_else(|| End::Exited(status.code().unwrap_or(-1)), End::Signalled)
}
