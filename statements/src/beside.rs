//! Finds the samples that are kept in files beside a statement.

use std::path::Path;

use gainsay_core::files::{FileError, below, has_extension, read_text};

use crate::page::Sample;

/// From the statement's folder: an ICPC package's samples, and the usual names of others.
const FOLDERS: [&str; 4] = ["../data/sample", "data/sample", "samples", "sample"];

pub fn samples(statement: &Path) -> Result<Vec<Sample>, FileError> {
    let home = statement.parent().unwrap_or(Path::new(""));
    let folder = FOLDERS.iter().map(|name| home.join(name)).find(|path| path.is_dir());
    folder.map_or(Ok(Vec::new()), |folder| samples_below(&folder))
}

/// Every `.in` file at any depth, with its `.ans` or `.out`.
pub fn samples_below(folder: &Path) -> Result<Vec<Sample>, FileError> {
    let sample = |input: &Path| {
        let answer = ["ans", "out"]
            .map(|end| input.with_extension(end))
            .into_iter()
            .find(|path| path.is_file());
        Ok(Sample {
            input: read_text(input)?,
            answer: answer.as_deref().map(read_text).transpose()?,
        })
    };
    below(folder)?
        .iter()
        .filter(|path| has_extension(path, &["in"]))
        .map(|path| sample(path))
        .collect()
}
