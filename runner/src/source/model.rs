//! All that a build is given: a language, and files by name.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use crate::languages::Language;
use crate::run::MIB;

/// The most that one program's files may hold.
pub const MAX_BYTES: u64 = 256 * MIB;

/// Contents by relative name.
pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Default)]
pub struct Source {
    pub language: Language,
    pub files: Files,
    /// The files that go to the compiler.
    pub units: Vec<String>,
    /// The file or class to start.
    pub main: String,
    /// Compiler flags that make no difference to a precompiled header.
    pub flags: Vec<String>,
    /// Whether its server is to count what it does.
    pub is_traced: bool,
    /// Folders of headers that the compiler searches.
    pub include: Vec<PathBuf>,
    /// Headers that are included by an absolute path, and so are read where they are.
    pub outside: Vec<PathBuf>,
    /// The user's name for each file that is built under another.
    pub shown_names: BTreeMap<String, String>,
}

impl Source {
    pub fn text(&self, file: &str) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.files[file])
    }

    pub fn shown_name<'a>(&'a self, file: &'a str) -> &'a str {
        self.shown_names.get(file).map_or(file, String::as_str)
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        let Some(contents) = self.files.remove(old) else { return };
        self.files.insert(new.to_owned(), contents);
        let shown = self.shown_names.remove(old).unwrap_or_else(|| old.to_owned());
        self.shown_names.insert(new.to_owned(), shown);
        for name in self.units.iter_mut().chain([&mut self.main]).filter(|name| *name == old) {
            *name = new.to_owned();
        }
    }

    /// Puts the user's names for files into a compiler's messages or a traceback.
    pub fn with_shown_names(&self, text: &str) -> String {
        let mut text = format!("\n{text}");
        for (name, shown) in &self.shown_names {
            for (before, after) in [("\"", "\""), ("(", ":"), ("\n", ":"), (" ", ":")] {
                text = text
                    .replace(&format!("{before}{name}{after}"), &format!("{before}{shown}{after}"));
            }
        }
        text.split_off(1)
    }
}

pub fn contents(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    if metadata.len() > MAX_BYTES {
        return Err(io::Error::other(format!("larger than {} MiB", MAX_BYTES / MIB)));
    }
    fs::read(path)
}

pub fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// The folder that holds a file, which is never the empty path.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path without `.`, and with `..` only at its start.
pub fn normal(path: impl AsRef<Path>) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.as_ref().components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            part => normal.push(part),
        }
    }
    normal
}
