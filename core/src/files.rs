//! Finding and reading users' files.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::text::decode;

/// The extensions of C and C++ files that are included rather than compiled.
pub const HEADERS: [&str; 9] = ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc"];
/// Several times the largest tests that judges use.
const MAX_BYTES: u64 = 512 << 20;

/// A file that can't be used, and why.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: String,
}

impl FileError {
    pub fn new(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        FileError { path: path.into(), cause: cause.to_string() }
    }
}

/// The file, or standard input if it is `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(MAX_BYTES + 1).read_to_end(&mut bytes);
    let length = if path == Path::new("-") {
        read(&mut std::io::stdin())
    } else {
        File::open(path).and_then(|mut file| read(&mut file))
    };
    if length.map_err(|error| FileError::new(path, error))? as u64 > MAX_BYTES {
        return Err(FileError::new(path, format!("over the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    Ok(decode(&read(path)?))
}

pub fn has_extension(path: &Path, extensions: &[impl AsRef<OsStr>]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|e| found.eq_ignore_ascii_case(e)))
}

/// Whether editors, interpreters or archivers left it there.
pub fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.ends_with('~') || name == "__pycache__" || name == "__MACOSX"
}

/// Every file at any depth below a folder but clutter, in order of name. For a file, that file.
pub fn below(dir: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for entry in walk(dir) {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            // A link to nothing is for whoever reads it to report.
            Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists()) {
                Some(link) => link.to_path_buf(),
                None => return Err(FileError::new(dir, error)),
            },
        };
        files.extend(Some(path).filter(|path| !path.is_dir()));
    }
    Ok(files)
}

/// Like [`below`], but one file at a time, and passing over what can't be read.
pub fn reachable(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    walk(dir).flatten().filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path)
}

fn walk(dir: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> + use<> {
    let walk = WalkDir::new(dir).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.path()))
}
