//! What a folder says about its problem.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gainsay_core::files::{FileError, HEADERS, below, has_extension};
use gainsay_harness::programs::{MIB, ProblemLimits};
use gainsay_harness::scripts::Convention;

use super::files;
use super::promise::Submission;
use super::scoring::Scoring;
use super::test_case::TestCase;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// `input.spec`, `oracle.*` and `solutions/`.
    #[default]
    Own,
    /// The ICPC package format before it had versions.
    Legacy,
    /// The ICPC package format 2025-09, or a draft of it.
    Versioned,
    Polygon,
    LibraryChecker,
}

/// Every path but those of `include` starts with `root`.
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
    /// Those of our own layout. A package's are in `scoring`.
    pub groups: Vec<SpecGroup>,
    pub generator: Option<PathBuf>,
    pub gen_args: Option<String>,
    /// The generator calls that `data` makes tests of.
    pub planned: Vec<PlannedTest>,
    pub validators: Vec<PathBuf>,
    /// A package has none: one of its accepted submissions stands in.
    pub oracle: Option<PathBuf>,
    /// An output is right if all of them accept it.
    pub checkers: Vec<PathBuf>,
    pub interactor: Option<PathBuf>,
    /// How often a solution may be run on one test, if more than once.
    pub passes: Option<u32>,
    /// How our own layout compares outputs. A package says so in each test's arguments.
    pub comparison: Comparison,
    pub tests: Vec<TestCase>,
    /// How a scored package's tests give points.
    pub scoring: Option<Scoring>,
    pub submissions: Vec<Submission>,
    /// The jury's files that every solution is built with.
    pub graders: Vec<PathBuf>,
    /// Folders of headers for the folder's own programs.
    pub include: Vec<PathBuf>,
    /// The text of the `params.h` that library-checker's programs include.
    pub params: Option<String>,
    /// The text for each `{{name}}` in a package's programs.
    pub constants: BTreeMap<String, String>,
    pub allows_file_writing: bool,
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
    /// For one run of a package's output validator.
    pub validation_time: Option<Duration>,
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
#[derive(Clone, Debug, PartialEq)]
pub struct SpecGroup {
    pub name: String,
    pub spec: PathBuf,
    /// If one group has points, all have.
    pub points: Option<f64>,
    /// Earlier groups that a solution must pass to get this one's points.
    pub requires: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlannedTest {
    pub name: String,
    pub generator: PathBuf,
    pub args: Vec<String>,
    pub group: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub exact: bool,
    pub ignore_case: bool,
    pub tolerance: Option<f64>,
    pub convention: Option<Convention>,
}

impl Folder {
    /// Whether it is in a judge's layout, where tests decide.
    pub fn is_package(&self) -> bool {
        self.layout != Layout::Own
    }

    pub fn is_icpc(&self) -> bool {
        matches!(self.layout, Layout::Legacy | Layout::Versioned)
    }

    /// Whether the jury's program takes part in each run.
    pub fn is_dialogue(&self) -> bool {
        self.interactor.is_some() || self.passes.is_some()
    }

    /// The submissions that are promised to pass every test.
    pub fn accepted(&self) -> impl Iterator<Item = &Submission> {
        self.submissions.iter().filter(|submission| submission.is_accepted())
    }

    /// An ICPC package's judge ignores a file unless its name is plain. A remark says so.
    pub(super) fn admits(&mut self, path: &Path) -> bool {
        let place = files::relative(path, &self.root);
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
        let is_legal = |name: &str| !name.starts_with('-') && name.chars().all(is_plain);
        let is_admitted =
            !self.is_icpc() || place.trim_end_matches(".c++").split('/').all(is_legal);
        if !is_admitted {
            self.remarks.push(format!(
                "{place} is left out: the format allows only letters, digits, `_`, `.` and `-` in names"
            ));
        }
        is_admitted
    }

    /// Reports show what a package's files hold, so none may be a link to a file of the user's.
    pub(super) fn ensure_contained(&self) -> Result<(), FileError> {
        let real_root = self.root.canonicalize().map_err(|e| FileError::new(&self.root, e))?;
        let tests = self.tests.iter().flat_map(|test| {
            let sources = test.call.iter().flat_map(|call| &call.sources);
            [&test.input].into_iter().chain(&test.answer).chain(&test.solution).chain(sources)
        });
        let grader = self.scoring.iter().flat_map(|scoring| &scoring.program);
        let included = self.root.join("include");
        let lists = [&self.validators, &self.checkers, &self.graders].into_iter().flatten();
        let single = [&self.statement, &self.spec, &self.interactor].into_iter().flatten();
        let submissions = self.submissions.iter().map(|submission| &submission.path);
        let named = tests.chain(grader).chain(lists).chain(single).chain(submissions);
        for path in named.chain([&included]).filter(|path| path.exists()) {
            for file in below(path)? {
                // Contests keep one copy of a header such as testlib.h for all their problems.
                let is_shared = |real: &Path| &file != path && has_extension(real, &HEADERS);
                let real = file.canonicalize().unwrap_or_else(|_| real_root.clone());
                if !real.starts_with(&real_root) && !is_shared(&real) {
                    return Err(FileError::new(file, "it leads outside the package"));
                }
            }
        }
        Ok(())
    }
}
