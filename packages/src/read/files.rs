//! Finding and reading the files of a folder.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use gainsay_core::files::{FileError, HEADERS, has_extension, is_clutter};
use gainsay_core::text::decode;
use serde::de::DeserializeOwned;
use serde_yaml_ng::Value;

const MAX_SETTINGS_BYTES: u64 = 1 << 20;
/// The YAML parser's time grows with the square of the nesting.
const MAX_BRACKET_DEPTH: i64 = 100;
/// What editors, compilers and authors leave beside programs.
const NO_PROGRAM: [&str; 15] = [
    "bak", "class", "disabled", "dsym", "gch", "in", "log", "md", "o", "orig", "pyc", "swp",
    "template", "txt", "yaml",
];

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What a folder holds directly, in order of name. A missing folder holds nothing.
pub fn entries(dir: &Path) -> Result<Vec<PathBuf>, FileError> {
    if !dir.is_dir() {
        return Ok(Vec::new());
    }
    let listed = fs::read_dir(dir).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| FileError::new(dir, error))?;
    paths.retain(|path| !is_clutter(path));
    paths.sort();
    Ok(paths)
}

pub fn may_be_program(path: &Path) -> bool {
    let is_other = has_extension(path, &NO_PROGRAM) || has_extension(path, &HEADERS);
    !is_other && !name(path).eq_ignore_ascii_case("readme")
}

/// The programs in a folder: each is a file or a folder.
pub fn programs(dir: &Path) -> Result<Vec<PathBuf>, FileError> {
    Ok(entries(dir)?.into_iter().filter(|path| may_be_program(path)).collect())
}

/// The entry with this name, in any letter case.
pub fn named(entries: &[PathBuf], wanted: &str) -> Option<PathBuf> {
    let exact = entries.iter().find(|path| name(path) == wanted);
    exact.or_else(|| entries.iter().find(|path| name(path).eq_ignore_ascii_case(wanted))).cloned()
}

/// The programs called `stem.*`, in any letter case.
pub fn with_stem(entries: &[PathBuf], stem: &str) -> Vec<PathBuf> {
    let has_stem = |path: &&PathBuf| path.file_stem().is_some_and(|s| s.eq_ignore_ascii_case(stem));
    entries.iter().filter(has_stem).filter(|path| may_be_program(path)).cloned().collect()
}

/// `path` below `root`, with `/` between its parts.
pub fn relative(path: &Path, root: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned()
}

/// A small file of settings.
pub fn text(path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    let read = |file: File| file.take(MAX_SETTINGS_BYTES + 1).read_to_end(&mut bytes);
    File::open(path).and_then(read).map_err(|error| FileError::new(path, error))?;
    if bytes.len() as u64 > MAX_SETTINGS_BYTES {
        return Err(FileError::new(path, "a file of settings holds at most 1 MiB"));
    }
    Ok(decode(&bytes))
}

/// A file that holds only comments gives the default.
pub fn yaml<T: DeserializeOwned + Default>(path: &Path, text: &str) -> Result<T, FileError> {
    let mut depths = text.bytes().scan(0, |depth: &mut i64, byte| {
        *depth += i64::from(b"[{".contains(&byte)) - i64::from(b"]}".contains(&byte));
        *depth = (*depth).max(0);
        Some(*depth)
    });
    if depths.any(|depth| depth > MAX_BRACKET_DEPTH) {
        return Err(FileError::new(
            path,
            format!("brackets nest at most {MAX_BRACKET_DEPTH} deep"),
        ));
    }
    let parsed = serde_yaml_ng::from_str::<Option<T>>(text);
    parsed.map(Option::unwrap_or_default).map_err(|error| FileError::new(path, error))
}

pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// The words of a string, or the items of a sequence.
pub fn words(value: &Value) -> Option<Vec<String>> {
    match value {
        Value::Null => Some(Vec::new()),
        Value::Sequence(items) => items.iter().map(scalar).collect(),
        _ => Some(scalar(value)?.split_whitespace().map(str::to_string).collect()),
    }
}
