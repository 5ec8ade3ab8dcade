//! Finding and reading the files of a folder.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use gainsay_core::files::{FileError, HEADERS, has_extension, is_clutter};
use gainsay_core::text::decode;
use serde::de::DeserializeOwned;
use serde_yaml_ng::Value;
use toml::Spanned;

/// A few lines of settings can plan any number of tests, and each is held in memory.
pub const MAX_TESTS: usize = 10_000;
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

/// The first file that exists with one of these extensions in place of the path's own.
pub fn beside(path: &Path, extensions: &[&str]) -> Option<PathBuf> {
    extensions.iter().map(|extension| path.with_extension(extension)).find(|path| path.exists())
}

/// The path that a package's settings name, unless it leads outside the package.
pub fn within(root: &Path, name: &str) -> Result<PathBuf, String> {
    let mut path = PathBuf::new();
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::Normal(part) => path.push(part),
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => return Err(format!("{name} leads outside the package")),
        }
    }
    Ok(root.join(path))
}

pub fn existing(root: &Path, name: &str) -> Result<PathBuf, String> {
    Some(within(root, name)?).filter(|path| path.is_file()).ok_or(format!("{name} is missing"))
}

pub fn seconds(key: &str, value: f64) -> Result<Duration, String> {
    let is_sane = (0.001..=86_400.0).contains(&value);
    is_sane
        .then(|| Duration::from_secs_f64(value))
        .ok_or(format!("{key} must be from 0.001 to 86400 seconds"))
}

pub fn mebibytes(key: &str, value: u64) -> Result<u64, String> {
    Some(value)
        .filter(|mib| (1..=1 << 20).contains(mib))
        .ok_or(format!("{key} must be from 1 to 1048576 MiB"))
}

/// An error at the first line that holds `key`, since YAML's values don't know their places.
pub fn at_key(path: &Path, key: &str, cause: impl Display) -> FileError {
    let holds = |line: &str| line.split('#').next().is_some_and(|code| code.contains(key));
    let line = text(path).unwrap_or_default().lines().position(holds).unwrap_or(0) + 1;
    FileError::new(path, format!("line {line}: {cause}"))
}

/// A TOML file, whose values know their lines.
pub struct TomlFile {
    pub path: PathBuf,
    text: String,
}

impl TomlFile {
    /// A missing file is empty.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = if path.exists() { text(path)? } else { String::new() };
        Ok(TomlFile { path: path.to_path_buf(), text })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        toml::from_str(&self.text).map_err(|e| FileError::new(&self.path, e.to_string().trim_end()))
    }

    /// What `convert` makes of a value, or its refusal at the value's line.
    pub fn check<T, U>(
        &self,
        value: &Spanned<T>,
        convert: impl FnOnce(&T) -> Result<U, String>,
    ) -> Result<U, FileError> {
        let line = self.text.bytes().take(value.span().start).filter(|&b| b == b'\n').count() + 1;
        convert(value.get_ref())
            .map_err(|cause| FileError::new(&self.path, format!("line {line}: {cause}")))
    }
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
