//! Turns a path into a program: reads it, compiles it in a cell, and caches the result.

mod cache;
mod compile;
mod fast;
mod java;
mod precompiled;
mod source;
mod tools;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use nix::sys::resource::{Resource, getrlimit, setrlimit};

use crate::cell::{Isolation, Policy};
use crate::error::Doing;
use crate::languages::{Family, Language};
use crate::pool::Pool;
use crate::program::Recipe;
use crate::{BuildError, Error, Languages, Limits, Program};
pub(crate) use cache::Cache;
use fast::Built;
use source::Source;
use tools::{Tool, Tools};

const SANITIZE: [&str; 7] = [
    "-g",
    "-O0",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
    "-no-pie",
];
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
/// MiB for the sanitizers' shadow memory and quarantine.
const SANITIZER_ALLOWANCE: u32 = 1024;

#[derive(Clone, Debug)]
pub struct Config {
    pub sandbox: bool,
    pub languages: Languages,
    /// Folders of headers that builds may read.
    pub include: Vec<PathBuf>,
    /// By default `$XDG_CACHE_HOME/gainsay` or `~/.cache/gainsay`; a temporary folder if it can't be written.
    pub cache: Option<PathBuf>,
}

impl Default for Config {
    fn default() -> Self {
        Self { sandbox: true, languages: Languages::builtin(), include: Vec::new(), cache: None }
    }
}

/// Builds programs, from any number of threads.
pub struct Runner {
    isolation: Isolation,
    languages: Languages,
    include: Vec<PathBuf>,
    build_limits: Limits,
    cache: Arc<Cache>,
    pool: Arc<Pool>,
    tools: Tools,
    header_demand: precompiled::Demand,
    system: Vec<PathBuf>,
}

impl Runner {
    /// Uses the strongest isolation that the machine allows, and refuses if a sandbox is wanted and there is none.
    pub fn new(config: Config) -> Result<Self, Error> {
        let choices = if config.sandbox {
            &[Isolation::Namespaces, Isolation::Landlock][..]
        } else {
            &[Isolation::None]
        };
        Self::with_isolation(config, choices)
    }

    /// Uses the first of `choices` that works, whatever `config.sandbox` says.
    pub fn with_isolation(config: Config, choices: &[Isolation]) -> Result<Self, Error> {
        let system = tools::system();
        let isolation = if choices == [Isolation::None] {
            Isolation::None
        } else {
            Isolation::first_working(choices, &system)?
        };
        // Each idle cell holds eight descriptors. Where the limit stays low, only a machine of many cores notices.
        let _ = getrlimit(Resource::RLIMIT_NOFILE)
            .and_then(|(_, most)| setrlimit(Resource::RLIMIT_NOFILE, most, most));
        let resolve = |folder: &PathBuf| {
            let listed = folder.read_dir().and_then(|_| folder.canonicalize());
            listed.doing(&format!("read the include folder {}", folder.display()))
        };
        Ok(Self {
            isolation,
            languages: config.languages,
            include: config.include.iter().map(resolve).collect::<Result<_, _>>()?,
            build_limits: compile::LIMITS,
            cache: Arc::new(Cache::open(config.cache).doing("make a folder for builds")?),
            tools: Tools::default(),
            header_demand: Some(0).into(),
            system,
            pool: Arc::new(Pool::new()),
        })
    }

    /// Replaces the compiler's limits of 60 s of CPU time and 2 GiB.
    pub fn with_build_limits(self, build_limits: Limits) -> Self {
        Self { build_limits, ..self }
    }

    pub fn isolation(&self) -> Isolation {
        self.isolation
    }

    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    /// Builds a source file, an executable, or a folder that is one program.
    pub fn build(&self, path: &Path, cancel: &AtomicBool) -> Result<Program, BuildError> {
        first_that_compiles(source::read(path, &self.languages)?, |mut source| {
            source.add_modules(&self.include);
            let built = self.compile_with_server(&source, cancel)?;
            self.program(source, built, false)
        })
    }

    /// Builds C or C++ under the address and undefined-behaviour sanitizers. Other languages give `None`.
    pub fn build_sanitized(
        &self,
        path: &Path,
        cancel: &AtomicBool,
    ) -> Result<Option<Program>, BuildError> {
        first_that_compiles(source::read(path, &self.languages)?, |mut source| {
            if source.language.family != Family::C {
                return Ok(None);
            }
            source.language.compile.extend(SANITIZE.map(String::from));
            source
                .language
                .environment
                .extend(SANITIZER_OPTIONS.map(|(name, value)| (name.into(), value.into())));
            source.language.memory_allowance += SANITIZER_ALLOWANCE;
            let folder = self.compile_plainly(&source, cancel)?;
            self.program(source, Built { folder, serving: None }, true).map(Some)
        })
    }

    fn program(
        &self,
        source: Source,
        built: Built,
        fixed_addresses: bool,
    ) -> Result<Program, BuildError> {
        let Source { mut language, main, .. } = source;
        if main.is_empty() && language.family == Family::Java {
            return Err(BuildError::Compile {
                messages: "no class has a `main` method".to_owned(),
            });
        }
        let tool = self.tool(&language, &language.run[0])?;
        let mut policy = Policy { fixed_addresses, ..self.policy(&language, tool.as_slice()) };
        let Built { folder, mut serving } = built;
        policy
            .readable
            .extend(serving.iter().map(|serving| &serving.home).chain([&folder]).cloned());
        for command in
            serving.iter_mut().map(|serving| &mut serving.command).chain([&mut language.run])
        {
            for word in command.iter_mut() {
                *word =
                    word.replace("{main}", &main).replace("{folder}", &folder.to_string_lossy());
            }
            if let Some(tool) = &tool {
                command[0] = tool.path.to_string_lossy().into_owned();
            }
        }
        Ok(Program::new(Recipe {
            language,
            policy,
            serving,
            pool: self.pool.clone(),
            _cache: self.cache.clone(),
        }))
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
