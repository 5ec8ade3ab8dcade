//! Turns a recipe into a build: reads its sources, compiles them in a cell, and caches the result.

mod cache;
mod compile;
mod fast;
mod java;
mod link;
mod precompiled;
mod source;
mod tools;
mod variants;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::cell::{Isolation, Policy};
use crate::error::Doing;
use crate::languages::{Family, Language};
use crate::{BuildError, Error, Instrumentation, Languages, Limits, Recipe};
use cache::Cache;
use fast::Built;
pub(crate) use fast::Serving;
use source::Source;
use tools::{Tool, Tools};

#[derive(Clone, Debug)]
pub struct Config {
    pub sandbox: bool,
    pub languages: Languages,
    /// Folders of headers that builds may read.
    pub include: Vec<PathBuf>,
    /// The programs are the user's own, so a build sees the headers and modules that its source names.
    pub own_programs: bool,
    /// By default `$XDG_CACHE_HOME/gainsay` or `~/.cache/gainsay`; a temporary folder if it can't be written.
    pub cache: Option<PathBuf>,
    pub build_limits: Limits,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            sandbox: true,
            languages: Languages::builtin(),
            include: Vec::new(),
            own_programs: false,
            cache: None,
            build_limits: compile::LIMITS,
        }
    }
}

pub(crate) struct Builder {
    pub config: Config,
    pub isolation: Isolation,
    cache: Cache,
    tools: Tools,
    header_demand: precompiled::Demand,
    system: Vec<PathBuf>,
}

/// A finished build: all that it takes to start the program.
pub(crate) struct Build {
    /// With the paths in its `run` command filled in.
    pub language: Language,
    pub policy: Policy,
    pub serving: Option<Serving>,
    /// What every run finds in its working folder.
    pub working_files: Vec<(String, Vec<u8>)>,
    /// Without any instrumentation.
    source: Arc<Source>,
    /// Also keeps a temporary cache for as long as its programs.
    builder: Arc<Builder>,
}

impl Build {
    pub fn variant(
        &self,
        instrumentation: Instrumentation,
        cancel: &AtomicBool,
    ) -> Result<Option<Build>, BuildError> {
        variants::instrument(&self.source, instrumentation)
            .map(|source| self.builder.finish(&source, self.source.clone(), cancel))
            .transpose()
    }
}

impl Builder {
    pub fn new(mut config: Config, choices: &[Isolation]) -> Result<Self, Error> {
        let system = tools::system();
        let isolation = if choices == [Isolation::None] {
            Isolation::None
        } else {
            Isolation::first_working(choices, &system)?
        };
        for folder in &mut config.include {
            let listed = folder.read_dir().and_then(|_| folder.canonicalize());
            *folder = listed.doing(&format!("read the include folder {}", folder.display()))?;
        }
        Ok(Self {
            isolation,
            cache: Cache::open(config.cache.clone()).doing("make a folder for builds")?,
            config,
            tools: Tools::default(),
            header_demand: Some(0).into(),
            system,
        })
    }

    pub fn build(
        self: &Arc<Self>,
        recipe: &Recipe,
        cancel: &AtomicBool,
    ) -> Result<Build, BuildError> {
        first_that_compiles(source::read(&recipe.path, &self.config.languages)?, |mut source| {
            source.add_modules(&self.config.include);
            let source = Arc::new(source);
            self.finish(&source, source.clone(), cancel)
        })
    }

    /// Compiles `source`, which is `plain` or a variant of it, and works out how to start the result.
    fn finish(
        self: &Arc<Self>,
        source: &Source,
        plain: Arc<Source>,
        cancel: &AtomicBool,
    ) -> Result<Build, BuildError> {
        let Built { folder, mut serving } = self.compile_with_server(source, cancel)?;
        let mut language = source.language.clone();
        if source.main.is_empty() && language.family == Family::Java {
            return Err(BuildError::Compile {
                messages: "no class has a `main` method".to_owned(),
            });
        }
        let tool = self.tool(&language, &language.run[0])?;
        let fixed_addresses = language.is_sanitized();
        let mut policy = Policy { fixed_addresses, ..self.policy(&language, tool.as_slice()) };
        policy
            .readable
            .extend(serving.iter().map(|serving| &serving.home).chain([&folder]).cloned());
        for command in
            serving.iter_mut().map(|serving| &mut serving.command).chain([&mut language.run])
        {
            for word in command.iter_mut() {
                *word = word
                    .replace("{folder}", &folder.to_string_lossy())
                    .replace("{main}", &source.main);
            }
            if let Some(tool) = &tool {
                command[0] = tool.path.to_string_lossy().into_owned();
            }
        }
        let working_files = Vec::new();
        Ok(Build { language, policy, serving, working_files, source: plain, builder: self.clone() })
    }

    /// The installed tool that a command starts with, or `None` if it starts a file of the program's.
    fn tool(&self, language: &Language, word: &str) -> Result<Option<Tool>, BuildError> {
        if word.starts_with('{') || word.starts_with("./") {
            return Ok(None);
        }
        let missing =
            || BuildError::MissingTool { language: language.name.clone(), tool: word.to_owned() };
        self.tools.find(word).map(Some).ok_or_else(missing)
    }

    fn policy(&self, language: &Language, tools: &[Tool]) -> Policy {
        let needed = tools.iter().flat_map(|tool| &tool.readable);
        let readable =
            self.system.iter().chain(needed).chain(&language.readable).cloned().collect();
        let folders = tools.iter().filter_map(|tool| tool.path.parent()?.to_str());
        let path = folders.chain(["/usr/local/bin:/usr/bin:/bin"]).collect::<Vec<_>>().join(":");
        // A fixed hash seed makes a Python program repeat itself, on either path.
        let usual = [("PATH", path.as_str()), ("LANG", "C.UTF-8"), ("PYTHONHASHSEED", "0")];
        let mut environment = language.environment.clone();
        for (name, value) in usual {
            environment.entry(name.to_owned()).or_insert_with(|| value.to_owned());
        }
        Policy { environment, ..Policy::new(self.isolation, readable) }
    }
}

/// Tries each reading of a file, and reports the likeliest one's error if none compiles.
fn first_that_compiles<T>(
    sources: Vec<Source>,
    build: impl Fn(Source) -> Result<T, BuildError>,
) -> Result<T, BuildError> {
    let mut results = sources.into_iter().map(build);
    match results.next().expect("a readable file has a language") {
        Err(error @ BuildError::Compile { .. }) => {
            results.find(Result::is_ok).unwrap_or(Err(error))
        }
        result => result,
    }
}
