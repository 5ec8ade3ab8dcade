//! A cell is where programs run, one at a time: a scratch folder, limits and, on Linux, a sandbox.

mod folder;
mod plain;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{End, Error, Limits};
pub(crate) use folder::put_files;
pub(crate) use plain::Cell;

/// How often a run that is still going has its limits and its cancel flag looked at.
const TICK: Duration = Duration::from_millis(10);

/// What stands between a program and the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Isolation {
    /// Private mount, process and IPC namespaces, seccomp, and Landlock where the kernel has it.
    Namespaces,
    /// Landlock and seccomp, for machines that forbid namespaces.
    Landlock,
    /// Limits only.
    None,
}

impl Isolation {
    pub(crate) fn strongest() -> Result<Self, Error> {
        Ok(Self::None)
    }
}

/// What the programs in a cell may see.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Policy {
    pub isolation: Isolation,
    pub readable: Vec<PathBuf>,
    pub environment: BTreeMap<String, String>,
    pub building: bool,
}

/// What a run has used so far.
#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    cpu: Duration,
    wall: Duration,
    memory: u64,
    output: u64,
}

impl Usage {
    fn broken(&self, limits: &Limits) -> Option<End> {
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

/// The start and the end of standard error: a compiler's reason comes first, a crash's last.
#[derive(Default)]
struct Excerpt(Vec<u8>);

impl Excerpt {
    const HALF: usize = 32 << 10;

    fn push(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
        if self.0.len() > 2 * Self::HALF {
            self.0.drain(Self::HALF..self.0.len() - Self::HALF);
        }
    }
}

fn ending(status: std::process::ExitStatus) -> End {
    use std::os::unix::process::ExitStatusExt;
    status.signal().map_or_else(|| End::Exited(status.code().unwrap_or(-1)), End::Signalled)
}
