//! One of a folder's tests: where it comes from, and what its validators are told.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::files;

#[derive(Clone, Debug, Default)]
pub struct TestCase {
    /// Such as `secret/03-large`.
    pub name: String,
    /// Where it is stored. If it isn't, `written_input` or `call` makes it.
    pub input: PathBuf,
    /// The stored answer.
    pub answer: Option<PathBuf>,
    /// The texts that a package's settings hold in place of files.
    pub written_input: Option<String>,
    pub written_answer: Option<String>,
    pub call: Option<GeneratorCall>,
    /// The program that makes a missing answer, if not the first accepted one.
    pub solution: Option<PathBuf>,
    /// The SHA-256 of the input and of the answer, where the package publishes them.
    pub hashes: Option<[String; 2]>,
    /// What it is worth, if not an equal part of its group's points.
    pub points: Option<f64>,
    pub arguments: Arguments,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GeneratorCall {
    /// The program, and then any files that are built with it.
    pub sources: Vec<PathBuf>,
    /// `{seed}` stands for the seed.
    pub args: Vec<String>,
    /// The test's own seeds: each is tried if the generator fails on those before.
    pub seeds: std::ops::Range<u64>,
    /// The file that it may write in place of printing the input.
    pub file: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arguments {
    pub input_validators: ValidatorArgs,
    /// For the output validators, or else for the default comparison.
    pub output_validators: ValidatorArgs,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValidatorArgs {
    pub for_all: Vec<String>,
    pub by_name: BTreeMap<String, Vec<String>>,
}

impl ValidatorArgs {
    pub fn of(&self, validator: &Path) -> Vec<String> {
        let name = files::name(validator);
        let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
        let own = self.by_name.get(&name).or(self.by_name.get(stem));
        self.for_all.iter().chain(own.into_iter().flatten()).cloned().collect()
    }
}
