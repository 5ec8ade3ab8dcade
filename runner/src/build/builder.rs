//! What all builds share: the settings, the cache and the installed tools.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

use super::cache::{Cache, Key};
use super::tools::{self, Tool, Tools};
use crate::cell::{Isolation, Policy};
use crate::error::Doing;
use crate::languages::Language;
use crate::{BuildError, Config, Error};

pub(crate) struct Builder {
    pub config: Config,
    pub isolation: Isolation,
    pub(super) cache: Cache,
    pub(super) tools: Tools,
    /// How many builds have wanted each precompiled header. `None` once it has failed to compile.
    pub(super) header_demand: Mutex<HashMap<String, Option<u32>>>,
    system: Vec<PathBuf>,
}

impl Builder {
    pub fn new(mut config: Config, choices: &[Isolation]) -> Result<Self, Error> {
        let system = tools::system();
        let isolation = if choices == [Isolation::None] {
            Isolation::None
        } else {
            Isolation::first_working(choices, &system)?
        };
        config.include = resolve(&config.include)?;
        Ok(Self {
            isolation,
            cache: Cache::open(config.cache.clone()).doing("make a folder for builds")?,
            config,
            tools: Tools::default(),
            header_demand: Default::default(),
            system,
        })
    }

    /// The installed tool that a command starts with, or `None` if it starts a file of the program's.
    pub(super) fn tool(&self, language: &Language, word: &str) -> Result<Option<Tool>, BuildError> {
        if word.starts_with('{') || word.starts_with("./") {
            return Ok(None);
        }
        let missing =
            || BuildError::MissingTool { language: language.name.clone(), tool: word.to_owned() };
        self.tools.find(word, &self.cache).map(Some).ok_or_else(missing)
    }

    pub(super) fn policy(&self, language: &Language, tools: &[Tool]) -> Policy {
        let needed = tools.iter().flat_map(|tool| &tool.readable);
        let readable =
            self.system.iter().chain(needed).chain(&language.readable).cloned().collect();
        let folders = tools.iter().filter_map(|tool| tool.path.parent()?.to_str());
        let path = folders.chain(["/usr/local/bin:/usr/bin:/bin"]).collect::<Vec<_>>().join(":");
        // A fixed hash seed makes a Python program repeat itself, on either path.
        let usual = [("PATH", path.as_str()), ("LANG", "C.UTF-8"), ("PYTHONHASHSEED", "0")];
        // Conda's launchers find the real tool through this.
        let conda =
            tools.iter().find_map(Tool::conda_prefix).map(|prefix| ("CONDA_PREFIX", prefix));
        let mut environment = language.environment.clone();
        for (name, value) in usual.into_iter().chain(conda) {
            environment.entry(name.to_owned()).or_insert_with(|| value.to_owned());
        }
        Policy { environment, ..Policy::new(self.isolation, readable) }
    }
}

pub fn resolve(folders: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let resolve = |folder: &PathBuf| {
        let listed = folder.read_dir().and_then(|_| folder.canonicalize());
        listed.doing(&format!("read the include folder {}", folder.display()))
    };
    folders.iter().map(resolve).collect()
}

impl Builder {
    pub fn journal_path(&self, job: &str) -> PathBuf {
        let mut key = Key::default();
        key.add(format!("journal {job}"));
        self.cache.file(key)
    }
}
