//! Reads a problem's folder into plain data: gainsay's own layout, or an ICPC/Kattis package.

mod files;
mod own;
mod package;
mod promise;
mod staging;
mod submissions;
mod test_data;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gainsay_core::files::FileError;
use gainsay_harness::programs::{MIB, ProblemLimits};

pub(crate) use files::entries;
pub use gainsay_harness::scripts::Convention;
pub use promise::{Promise, Ruling};
pub use staging::Purpose;
pub use submissions::Submission;
pub use test_data::{Arguments, TestCase, ValidatorArgs};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// `input.spec`, `oracle.*` and `solutions/`.
    #[default]
    Own,
    /// The package format before it had versions.
    Legacy,
    /// The package format 2025-09, or a draft of it.
    Versioned,
}

/// What a folder says about its problem. Every path starts with `root`.
#[derive(Clone, Debug, Default)]
pub struct Folder {
    pub root: PathBuf,
    pub layout: Layout,
    /// The name for people, where one is given.
    pub title: Option<String>,
    /// What identifies the problem wherever its folder lies.
    pub id: Option<String>,
    pub statement: Option<PathBuf>,
    pub limits: Limits,
    pub spec: Option<PathBuf>,
    pub groups: Vec<Group>,
    pub generator: Option<PathBuf>,
    pub gen_args: Option<String>,
    pub validators: Vec<PathBuf>,
    /// A package has none: one of its accepted submissions stands in.
    pub oracle: Option<PathBuf>,
    /// An output is right if all of them accept it.
    pub checkers: Vec<PathBuf>,
    /// How our own layout compares outputs. A package says so in each test's [`Arguments`].
    pub comparison: Comparison,
    pub tests: Vec<TestCase>,
    pub submissions: Vec<Submission>,
    /// The text for each `{{name}}` in a package's programs.
    pub constants: BTreeMap<String, String>,
    /// What was passed over, for the user to hear.
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    pub time: Option<Duration>,
    /// How a package's time limit follows from its submissions where `time` is missing.
    pub timing: Option<Timing>,
    pub memory_mib: Option<u64>,
    pub output_mib: Option<u64>,
}

impl Limits {
    /// With the usual ones in place of those that are missing.
    pub fn stated(self) -> ProblemLimits {
        let usual = ProblemLimits::default();
        ProblemLimits {
            time: self.time.unwrap_or(usual.time),
            memory: self.memory_mib.map_or(usual.memory, |mib| mib * MIB),
            output: self.output_mib.map_or(usual.output, |mib| mib * MIB),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub multiplier: f64,
    pub resolution: Duration,
}

impl Timing {
    /// The least multiple of the resolution that leaves the slowest run its margin.
    pub fn limit(self, slowest: Duration) -> Duration {
        let steps = slowest.as_secs_f64() * self.multiplier / self.resolution.as_secs_f64();
        self.resolution * (steps.ceil() as u32).max(1)
    }
}

/// A test group: the inputs that a narrower spec allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub name: String,
    pub spec: PathBuf,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub exact: bool,
    pub tolerance: Option<f64>,
    pub convention: Option<Convention>,
}

impl Folder {
    pub fn read(root: &Path) -> Result<Folder, FileError> {
        let entries = files::entries(root)?;
        match files::named(&entries, "problem.yaml") {
            Some(metadata) if files::with_stem(&entries, "oracle").is_empty() => {
                package::read(root, &metadata)
            }
            _ => own::read(root, &entries),
        }
    }

    pub fn is_package(&self) -> bool {
        self.layout != Layout::Own
    }

    /// The submissions that are promised to pass every test.
    pub fn accepted(&self) -> impl Iterator<Item = &Submission> {
        self.submissions.iter().filter(|submission| submission.is_accepted())
    }
}

fn seconds(path: &Path, key: &str, value: f64) -> Result<Duration, FileError> {
    if !(0.001..=86_400.0).contains(&value) {
        return Err(FileError::new(path, format!("{key} must be from 0.001 to 86400 seconds")));
    }
    Ok(Duration::from_secs_f64(value))
}

fn mebibytes(path: &Path, key: &str, value: Option<u64>) -> Result<Option<u64>, FileError> {
    if value.is_some_and(|mib| !(1..=1 << 20).contains(&mib)) {
        return Err(FileError::new(path, format!("{key} must be from 1 to 1048576 MiB")));
    }
    Ok(value)
}
