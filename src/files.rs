//! Reading users' files.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
pub use gainsay_core::files::{HEADERS, below, has_extension, read_text};
use gainsay_core::format::Input;
use gainsay_core::scan::Strictness;
use gainsay_harness::inputs::Inputs;

use crate::options::interrupt;

/// The file, or standard input where there is none or it is `-`.
pub fn read(path: Option<&Path>) -> Result<Vec<u8>> {
    Ok(gainsay_core::files::read(path.unwrap_or(Path::new("-")))?)
}

pub fn name(path: Option<&Path>) -> String {
    path.map_or("standard input".to_string(), |path| path.display().to_string())
}

/// A valid input, whatever its layout.
pub fn read_input(inputs: &Inputs, path: Option<&Path>) -> Result<Input> {
    let reading = inputs.read(&read(path)?, Strictness::Forgiving, interrupt())?;
    reading.map_err(|rule| anyhow!("{}: {rule}", name(path)))
}

/// An existing test: `NAME.in`, and `NAME.ans` or `NAME.out` if there is one.
#[derive(Clone, Debug)]
pub struct TestFile {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl TestFile {
    pub fn of(input: PathBuf) -> TestFile {
        let beside = ["ans", "out", "ANS", "OUT"].map(|extension| input.with_extension(extension));
        TestFile { answer: beside.into_iter().find(|path| path.is_file() && *path != input), input }
    }
}

pub fn tests_below(dir: &Path) -> Result<Vec<TestFile>> {
    let inputs = below(dir)?.into_iter().filter(|path| has_extension(path, &["in"]));
    let tests: Vec<TestFile> = inputs.map(TestFile::of).collect();
    ensure!(!tests.is_empty(), "{} holds no .in files", dir.display());
    Ok(tests)
}
