//! Turns a package's program into what gets built: constants filled in, included files added.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use gainsay_core::files::{FileError, HEADERS, below, has_extension, read};

use super::files;
use super::folder::Folder;

/// The format's code and the extensions of each language that can have included files.
pub const LANGUAGES: [(&str, &[&str]); 10] = [
    ("cpp", &["cpp", "cc", "cxx", "c++"]),
    ("c", &["c"]),
    ("java", &["java"]),
    ("python3", &["py", "py3"]),
    ("rust", &["rs"]),
    ("go", &["go"]),
    ("kotlin", &["kt"]),
    ("csharp", &["cs"]),
    ("javascript", &["js"]),
    ("haskell", &["hs"]),
];
/// Longer text between double braces is no constant's name.
const LONGEST_NAME: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Solution,
    Validator,
}

/// Contents by relative name.
type Contents = BTreeMap<String, Vec<u8>>;

impl Folder {
    /// The text with each `{{constant}}` replaced.
    pub(super) fn substitute(&self, text: &str) -> String {
        let mut result = String::with_capacity(text.len());
        let mut rest = text;
        while let Some(at) = rest.find("{{") {
            let inside = &rest[at + 2..];
            let end = inside.bytes().take(LONGEST_NAME).position(|byte| byte == b'}');
            let end = end.filter(|&end| inside[end..].starts_with("}}"));
            let (kept, value, next) =
                match end.and_then(|e| Some((e, self.constants.get(&inside[..e])?))) {
                    Some((end, value)) => (at, value.as_str(), at + end + 4),
                    None => (at + 1, "", at + 1),
                };
            result.extend([&rest[..kept], value]);
            rest = &rest[next..];
        }
        result + rest
    }

    /// The path to build for `program`: itself, or a changed copy in the empty folder `scratch`.
    pub fn stage(
        &self,
        program: &Path,
        purpose: Purpose,
        scratch: &Path,
    ) -> Result<PathBuf, FileError> {
        if let Some(params) = self.params.as_ref().filter(|_| self.holds(program)) {
            return self.stage_with_params(program, params, scratch);
        }
        if !self.is_icpc() || !program.exists() {
            return Ok(program.to_path_buf());
        }
        let original = contents(program)?;
        let mut staged = original.clone();
        let submission = self.submissions.iter().find(|submission| submission.path == program);
        if let Some(script) =
            as_script(&original, purpose, submission.and_then(|s| s.language.as_deref()))
        {
            staged = Contents::from([("run".to_string(), script)]);
        } else if purpose == Purpose::Solution {
            self.include(&mut staged)?;
        }
        // Only the package's own programs know its constants.
        if purpose == Purpose::Validator || submission.is_some() || staged != original {
            for bytes in staged.values_mut() {
                if let Ok(text) = str::from_utf8(bytes) {
                    *bytes = self.substitute(text).into_bytes();
                }
            }
        }
        if staged == original {
            return Ok(program.to_path_buf());
        }
        let is_one_file = program.is_file() && staged.keys().eq(original.keys());
        if program.is_file() && staged.keys().any(|name| is_in(name, "cpp") || is_in(name, "c")) {
            for header in files::entries(program.parent().unwrap_or(Path::new(".")))? {
                if has_extension(&header, &HEADERS) {
                    contents(&header)?
                        .into_iter()
                        .for_each(|(n, b)| _ = staged.entry(n).or_insert(b));
                }
            }
        }
        write(&staged, scratch)?;
        Ok(if is_one_file { scratch.join(files::name(program)) } else { scratch.to_path_buf() })
    }

    /// Whether the program is the folder's own, and not a stranger's solution.
    pub(crate) fn holds(&self, program: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().ok();
        real(program).zip(real(&self.root)).is_some_and(|(program, root)| program.starts_with(root))
    }

    /// Sources include `params.h` and each other by relative paths, so all are copied beside it.
    fn stage_with_params(
        &self,
        program: &Path,
        params: &str,
        scratch: &Path,
    ) -> Result<PathBuf, FileError> {
        let real = |path: &Path| path.canonicalize().map_err(|error| FileError::new(path, error));
        let (root, program) = (real(&self.root)?, real(program)?);
        let mut staged = Contents::new();
        for path in below(&root)? {
            let is_source = has_extension(&path, &HEADERS) || has_extension(&path, &["cpp"]);
            if path == program || is_source && self.holds(&path) {
                staged.insert(files::relative(&path, &root), read(&path)?);
            }
        }
        staged.insert("params.h".to_string(), params.into());
        write(&staged, scratch).map(|()| scratch.join(files::relative(&program, &root)))
    }

    /// Adds `include/LANGUAGE`, or else `include/default`, and keeps a lone source the main file.
    fn include(&self, staged: &mut Contents) -> Result<(), FileError> {
        let found = LANGUAGES.iter().find(|(code, _)| staged.keys().any(|name| is_in(name, code)));
        let Some((code, extensions)) = found else { return Ok(()) };
        let dirs = [code, "default"].map(|name| self.root.join("include").join(name));
        let dir = dirs.iter().find(|dir| dir.is_dir());
        let included = dir.map(|dir| contents(dir)).transpose()?.unwrap_or_default();
        let sources: Vec<&String> = staged.keys().filter(|name| is_in(name, code)).collect();
        let only = sources.first().filter(|_| sources.len() == 1 && !included.is_empty());
        if ["python3", "rust", "javascript"].contains(code)
            && let Some(bytes) = only.map(|name| staged[*name].clone())
        {
            staged.insert(format!("main.{}", extensions[0]), bytes);
        }
        staged.extend(included);
        Ok(())
    }
}

fn is_in(name: &str, language: &str) -> bool {
    LANGUAGES.iter().any(|(code, known)| *code == language && has_extension(Path::new(name), known))
}

/// A lone file that must be started through an interpreter, whatever its extension suggests.
fn as_script(program: &Contents, purpose: Purpose, language: Option<&str>) -> Option<Vec<u8>> {
    let (name, bytes) = program.first_key_value().filter(|_| program.len() == 1)?;
    let first_line = String::from_utf8_lossy(bytes.split(|byte| *byte == b'\n').next()?);
    let has_interpreter = first_line.starts_with("#!");
    let interpreter = match &*name.rsplit_once('.')?.1.to_lowercase() {
        "py" if has_interpreter && first_line.contains("python2") => return Some(bytes.clone()),
        "py" if language == Some("python2") => "python2",
        "py2" => "python2",
        "sh" if !has_interpreter && purpose == Purpose::Validator => "sh",
        "sh" | "bash" if !has_interpreter => "bash",
        _ => return None,
    };
    Some([format!("#!/usr/bin/env {interpreter}\n").as_bytes(), bytes].concat())
}

fn contents(program: &Path) -> Result<Contents, FileError> {
    let base = if program.is_dir() { program } else { program.parent().unwrap_or(program) };
    below(program)?.iter().map(|path| Ok((files::relative(path, base), read(path)?))).collect()
}

fn write(contents: &Contents, dir: &Path) -> Result<(), FileError> {
    contents.iter().try_for_each(|(name, bytes)| {
        let path = dir.join(name);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(&path, bytes)).map_err(|error| FileError::new(&path, error))
    })
}
