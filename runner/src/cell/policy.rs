//! What a cell is set up with.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::run::FileRules;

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

/// What the programs in a cell may see.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Policy {
    pub isolation: Isolation,
    pub readable: Vec<PathBuf>,
    pub environment: BTreeMap<String, String>,
    pub building: bool,
    /// Older sanitizers crash under the wide address randomisation of newer kernels.
    pub fixed_addresses: bool,
    /// Whether a server gets memory for traces.
    pub traced: bool,
    pub rules: FileRules,
}

impl Policy {
    pub fn new(isolation: Isolation, readable: Vec<PathBuf>) -> Self {
        Self {
            isolation,
            readable,
            environment: BTreeMap::new(),
            building: false,
            fixed_addresses: false,
            traced: false,
            rules: FileRules::default(),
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
