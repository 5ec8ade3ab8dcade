//! The table of languages, which a user's file can extend or override.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;

use gainsay_core::files::has_extension;
use serde::Deserialize;

use crate::Error;

const BUILTIN: &str = include_str!("languages.toml");

/// The conventions that a language's tools follow, which decide its fast path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Family {
    /// The compiler takes GCC's options.
    C,
    Rust,
    Python,
    Java,
    #[default]
    Other,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub headers: bool,
    /// The name under which a single file is built, where its own could mean something to the tools.
    pub stem: Option<String>,
    pub compile: Vec<String>,
    pub run: Vec<String>,
    pub time_multiplier: Option<f64>,
    /// MiB that the runtime may hold beyond the limit, which it enforces itself.
    pub memory_allowance: u32,
    pub out_of_memory: Vec<String>,
    pub readable: Vec<std::path::PathBuf>,
    pub environment: BTreeMap<String, String>,
    pub family: Family,
    /// The user has chosen its commands, so nothing is changed in them.
    #[serde(skip)]
    pub is_custom: bool,
}

impl Language {
    pub fn claims(&self, path: &Path) -> bool {
        has_extension(path, &self.extensions)
    }

    pub fn is_cpp(&self) -> bool {
        self.family == Family::C && !self.compile.is_empty() && self.claims(Path::new("a.cpp"))
    }

    /// Whether its commands name one file of several.
    pub fn needs_main_file(&self) -> bool {
        let mut words = self.compile.iter().chain(&self.run);
        self.family != Family::Java && words.any(|word| word.contains("{main}"))
    }

    /// Changes one word of its commands.
    pub fn replace(&mut self, old: &str, new: &str) {
        for word in self.compile.iter_mut().chain(&mut self.run).filter(|word| *word == old) {
            *word = new.to_owned();
        }
    }

    pub fn is_sanitized(&self) -> bool {
        self.compile.iter().any(|word| word.starts_with("-fsanitize="))
    }

    fn check(&self) -> Result<(), &'static str> {
        if self.extensions.is_empty() {
            Err("`extensions` must name at least one extension")
        } else if self.run.is_empty() {
            Err("`run` must give a command")
        } else if self.time_multiplier.is_some_and(|factor| !(0.01..=1000.0).contains(&factor)) {
            Err("`time_multiplier` must be from 0.01 to 1000")
        } else {
            Ok(())
        }
    }
}

/// How each kind of source is compiled and run.
#[derive(Clone, Debug)]
pub struct Languages {
    /// The user's come first, so that they win an extension.
    table: Vec<Language>,
}

impl Default for Languages {
    fn default() -> Self {
        Self::builtin()
    }
}

impl Languages {
    pub fn builtin() -> Self {
        Self::with_overrides("").expect("the built-in table is valid")
    }

    /// The built-in languages, extended and overridden key by key by a TOML file.
    pub fn load(path: &Path) -> Result<Self, Error> {
        std::fs::read_to_string(path)
            .map_err(|error| error.to_string())
            .and_then(|text| Self::with_overrides(text.trim_start_matches('\u{feff}')))
            .map_err(|reason| Error::Languages { path: path.to_owned(), reason })
    }

    /// Whether the extension, in any letter case, is a known language's.
    pub fn knows(&self, path: &Path) -> bool {
        self.table.iter().any(|language| language.claims(path))
    }

    /// The languages that a file may be in, likeliest first: `.C` is C++ by custom, but may be
    /// C where the whole name is in capitals.
    pub(crate) fn candidates(&self, path: &Path) -> Vec<&Language> {
        let exact = |language: &Language| {
            language.extensions.iter().any(|e| path.extension() == Some(OsStr::new(e)))
        };
        let first = self.table.iter().find(|language| exact(language));
        let others = self.table.iter().filter(|language| language.claims(path) && !exact(language));
        let has_capitals =
            path.extension().is_some_and(|found| found != found.to_ascii_lowercase());
        first.into_iter().chain(others.take(usize::from(has_capitals || first.is_none()))).collect()
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Language> {
        self.table.iter().find(|language| language.name == name)
    }

    pub(crate) fn extensions(&self) -> Vec<&str> {
        self.table.iter().map(|language| language.extensions[0].as_str()).collect()
    }

    fn with_overrides(text: &str) -> Result<Self, String> {
        type Tables = BTreeMap<String, toml::Table>;
        // Reading the user's text alone, as languages, gives errors their line and column.
        toml::from_str::<BTreeMap<String, Language>>(text).map_err(|error| error.to_string())?;
        let overrides: Tables = toml::from_str(text).map_err(|error| error.to_string())?;
        let mut builtin: Tables = toml::from_str(BUILTIN).map_err(|error| error.to_string())?;
        let mut merged = Vec::new();
        for (key, changes) in overrides {
            let mut keys = builtin
                .remove(&key.to_lowercase().replace("++", "pp").replace('#', "sharp"))
                .unwrap_or_default();
            let is_custom = changes.contains_key("compile") || changes.contains_key("run");
            keys.extend(changes);
            merged.push((key, keys, is_custom));
        }
        let mut table = Vec::new();
        let builtin = builtin.into_iter().map(|(key, keys)| (key, keys, false));
        for (key, keys, is_custom) in merged.into_iter().chain(builtin) {
            let mut language: Language =
                keys.try_into().map_err(|error| format!("[{key}]: {error}"))?;
            language.check().map_err(|rule| format!("[{key}]: {rule}"))?;
            for extension in &mut language.extensions {
                *extension = extension.trim().trim_start_matches('.').to_owned();
            }
            if language.name.is_empty() {
                language.name = key;
            }
            table.push(Language { is_custom, ..language });
        }
        Ok(Self { table })
    }
}
