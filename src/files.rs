//! Reading users' files.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use gainsay_harness::inputs::Inputs;
use gainsay_problems::format::Input;
use gainsay_problems::scan::Strictness;
use gainsay_problems::text::decode;
use walkdir::WalkDir;

use crate::options::interrupt;

pub const HEADERS: [&str; 6] = ["h", "hh", "hpp", "hxx", "inc", "tcc"];
const MAX_BYTES: u64 = 512 << 20;

/// The file, or standard input where there is none or it is `-`.
pub fn read(path: Option<&Path>) -> Result<Vec<u8>> {
    // Most inputs fit, and are then read without a copy.
    let mut bytes = Vec::with_capacity(1 << 16);
    let mut read = |source: &mut dyn Read| source.take(MAX_BYTES + 1).read_to_end(&mut bytes);
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => File::open(path).and_then(|mut file| read(&mut file)),
        None => read(&mut std::io::stdin()),
    }
    .with_context(|| name(path))?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "{}: over the limit of {} MiB",
        name(path),
        MAX_BYTES >> 20
    );
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read(Some(path))?).into_owned())
}

pub fn name(path: Option<&Path>) -> String {
    path.map_or("standard input".to_string(), |path| path.display().to_string())
}

/// A valid input, whatever its layout.
pub fn read_input(inputs: &Inputs, path: Option<&Path>) -> Result<Input> {
    let reading = inputs.read(&read(path)?, Strictness::Forgiving, interrupt())?;
    reading.map_err(|rule| anyhow!("{}: {rule}", name(path)))
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|e| found.eq_ignore_ascii_case(e)))
}

/// Every file below a folder, in order of name, but for hidden ones and Python's caches.
pub fn below(dir: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !name.starts_with('.') && !name.starts_with("__pycache__") && name != "__MACOSX"
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(dir).sort_by_file_name().into_iter().filter_entry(is_shown) {
        files.extend(Some(entry?.into_path()).filter(|path| !path.is_dir()));
    }
    Ok(files)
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
