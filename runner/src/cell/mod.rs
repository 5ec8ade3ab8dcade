//! A cell is where programs run, one at a time: a scratch folder, limits and, on Linux, a sandbox.

mod folder;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod plain;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{End, Error, Limits, Request};
pub(crate) use folder::put_files;
#[cfg(target_os = "linux")]
pub(crate) use linux::Cell;
#[cfg(not(target_os = "linux"))]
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
    /// The first of `choices` under which a trial program really runs.
    pub(crate) fn first_working(choices: &[Self], system: &[PathBuf]) -> Result<Self, Error> {
        let mut causes = Vec::new();
        for &isolation in choices {
            let policy = Policy::new(isolation, system.to_vec());
            let cancel = AtomicBool::new(false);
            let request = Request::new(b"", Limits::default(), &cancel);
            let command = ["/bin/sh", "-c", ":"].map(String::from);
            let cause = match Cell::open(&policy, &request)
                .and_then(|mut cell| cell.run(&command, &request))
            {
                Ok(run) if run.end == End::Exited(0) => return Ok(isolation),
                Ok(run) => format!("a trial program ended as {:?}", run.end),
                Err(error) => error.to_string(),
            };
            causes.push(format!("{isolation:?}: {cause}"));
        }
        Err(Error::NoIsolation { cause: causes.join("; ") })
    }
}

/// What the programs in a cell may see.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Policy {
    pub isolation: Isolation,
    pub readable: Vec<PathBuf>,
    pub environment: BTreeMap<String, String>,
    pub building: bool,
    /// Older sanitizers crash under the wide address randomisation of newer kernels.
    pub fixed_addresses: bool,
}

impl Policy {
    pub fn new(isolation: Isolation, readable: Vec<PathBuf>) -> Self {
        Self {
            isolation,
            readable,
            environment: BTreeMap::new(),
            building: false,
            fixed_addresses: false,
        }
    }
}

/// How a server runs its program.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method {
    /// In a forked child.
    Fork,
    /// Inside itself.
    Resident,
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
