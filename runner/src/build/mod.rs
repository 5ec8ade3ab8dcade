//! Turns a recipe into a build: reads its sources, compiles them in a cell, and caches the result.

mod cache;
mod cargo;
mod compile;
mod conventions;
mod fast;
mod formats;
mod graders;
mod hints;
mod includes;
mod java;
mod link;
mod machine;
mod modules;
mod precompiled;
mod read;
mod scripts;
mod source;
mod tokens;
mod tools;
mod traced;
mod undefined;
mod variants;
mod warnings;
mod widen;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::cell::{Isolation, Policy};
use crate::error::Doing;
use crate::languages::{Family, Language};
use crate::{BuildError, Error, Instrumentation, Languages, Limits, Recipe, Run};
use cache::Cache;
use fast::Built;
pub(crate) use fast::Serving;
pub(crate) use read::is_one_program;
use source::{Files, Source};
use tools::{Tool, Tools};
pub use undefined::UndefinedBehaviour;
pub use warnings::{Line, Warning};

#[derive(Clone, Debug)]
pub struct Config {
    pub sandbox: bool,
    pub languages: Languages,
    /// Folders of headers that builds may read.
    pub include: Vec<PathBuf>,
    /// Built together with every program that is not the jury's.
    pub graders: Vec<PathBuf>,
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
            graders: Vec::new(),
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
    folder: PathBuf,
    is_variant: bool,
    plain: Arc<Plain>,
}

/// What a program's variants are made from.
struct Plain {
    recipe: Recipe,
    source: Source,
    folder: PathBuf,
    /// Also keeps a temporary cache for as long as its programs.
    builder: Arc<Builder>,
}

impl Build {
    pub fn source_text(&self) -> &[u8] {
        let source = &self.plain.source;
        let main =
            source.files.get(&source.main).or_else(|| source.files.get(source.units.first()?));
        main.filter(|text| !text.contains(&0)).map_or(&[], Vec::as_slice)
    }

    pub fn variant(
        &self,
        instrumentation: Instrumentation,
        cancel: &AtomicBool,
    ) -> Result<Option<Build>, BuildError> {
        let Plain { source, builder, .. } = &*self.plain;
        let sources = builder.instrument(source, &self.warnings(), instrumentation, cancel)?;
        if sources.is_empty() {
            return Ok(None);
        }
        let (source, built) = first_that_compiles(sources, |source| {
            builder.compile_with_server(&source, cancel).map(|built| (source, built))
        })?;
        let has_mismatch =
            || read_warnings(&built.folder, &source).iter().any(Warning::is_mismatch);
        if instrumentation == Instrumentation::Widened && has_mismatch() {
            return Ok(None);
        }
        builder.finish(&source, built, self.plain.clone()).map(Some)
    }

    pub fn warnings(&self) -> Vec<Warning> {
        read_warnings(&self.plain.folder, &self.plain.source)
    }

    pub fn undefined_behaviour(&self, run: &Run) -> Option<UndefinedBehaviour> {
        undefined::find(run, &self.plain.source)
    }

    /// Words a crash in the user's terms, and makes an error of one that was the machine's doing.
    pub fn review(&self, run: &mut Run, limits: &Limits) -> Result<(), Error> {
        let Plain { recipe, source, .. } = &*self.plain;
        // An instrumented build asks more of the machine, and may fail where the program would not.
        if self.is_variant {
            return Ok(());
        }
        machine::check_run(run, limits, recipe.jury)?;
        if run.end != crate::End::Exited(0) || run.thread_crash.is_some() {
            let text = String::from_utf8_lossy(&run.stderr);
            let text = text.replace(&format!("{}/", self.folder.display()), "");
            run.stderr = hints::for_crash(source.with_shown_names(&text)).into_bytes();
        }
        Ok(())
    }
}

fn read_warnings(folder: &std::path::Path, source: &Source) -> Vec<Warning> {
    let said = std::fs::read(folder.join(compile::MESSAGES)).unwrap_or_default();
    warnings::parse(&String::from_utf8_lossy(&said), source)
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

    pub fn build(
        self: &Arc<Self>,
        recipe: &Recipe,
        cancel: &AtomicBool,
    ) -> Result<Build, BuildError> {
        let (source, built) = first_that_compiles(self.gather(recipe)?, |mut source| {
            self.add_graders(&mut source, recipe, cancel)?;
            self.adapt(&mut source, recipe)?;
            let compile = |source: &Source| self.compile_with_server(source, cancel);
            match compile(&source) {
                Err(BuildError::Compile { messages }) => {
                    conventions::other_standard(&source, &messages)
                        .and_then(|other| compile(&other).ok().map(|built| (other, built)))
                        .ok_or_else(|| {
                            let messages = hints::for_refusal(source.with_shown_names(&messages));
                            BuildError::Compile { messages }
                        })
                }
                result => result.map(|built| (source, built)),
            }
        })?;
        if source.main.is_empty() && source.language.family == Family::Java {
            let messages = "no class has a `main` method".to_owned();
            return Err(BuildError::Compile { messages });
        }
        let (recipe, folder) = (recipe.clone(), built.folder.clone());
        let plain = Arc::new(Plain { recipe, source, folder, builder: self.clone() });
        self.finish(&plain.source, built, plain.clone())
    }

    pub fn sources(&self, recipe: &Recipe) -> Result<Files, BuildError> {
        let mut source = self.gather(recipe)?.swap_remove(0);
        if source.language.headers && !recipe.path.is_dir() {
            let include = source.include.clone();
            includes::add_named(&mut source, &recipe.path, &include, |_| false);
            let reached = includes::reached(&source);
            source.files.retain(|name, _| reached.contains(name));
        }
        Ok(source.files)
    }

    /// Each reading of the program, with the headers and modules that it may see.
    fn gather(&self, recipe: &Recipe) -> Result<Vec<Source>, BuildError> {
        let Config { languages, include, own_programs, .. } = &self.config;
        let mut sources = read::read(recipe, languages)?;
        for source in &mut sources {
            source.include = [include.clone(), resolve(&recipe.include)?].concat();
            match resolve(recipe.root.as_slice())?.pop() {
                _ if !source.language.headers => modules::add(source, &recipe.path, *own_programs),
                Some(root) => includes::add_below(source, &recipe.path, &root),
                None if *own_programs => includes::add_own(source, &recipe.path),
                None => {}
            }
        }
        Ok(sources)
    }

    /// Works out how to start what was made of `source`, which is the plain one or a variant of it.
    fn finish(
        &self,
        source: &Source,
        built: Built,
        plain: Arc<Plain>,
    ) -> Result<Build, BuildError> {
        let Built { folder, mut serving } = built;
        let mut language = source.language.clone();
        let tool = self.tool(&language, &language.run[0])?;
        let fixed_addresses = plain.recipe.fixed_addresses || language.is_sanitized();
        let mut policy = Policy {
            fixed_addresses,
            traced: source.is_traced,
            ..self.policy(&language, tool.as_slice())
        };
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
        let working_files = conventions::working_files(&plain.source, &plain.recipe);
        let is_variant = !std::ptr::eq(source, &plain.source);
        Ok(Build { language, policy, serving, working_files, folder, is_variant, plain })
    }

    /// The installed tool that a command starts with, or `None` if it starts a file of the program's.
    fn tool(&self, language: &Language, word: &str) -> Result<Option<Tool>, BuildError> {
        if word.starts_with('{') || word.starts_with("./") {
            return Ok(None);
        }
        let missing =
            || BuildError::MissingTool { language: language.name.clone(), tool: word.to_owned() };
        self.tools.find(word, &self.cache).map(Some).ok_or_else(missing)
    }

    fn policy(&self, language: &Language, tools: &[Tool]) -> Policy {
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

fn resolve(folders: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let resolve = |folder: &PathBuf| {
        let listed = folder.read_dir().and_then(|_| folder.canonicalize());
        listed.doing(&format!("read the include folder {}", folder.display()))
    };
    folders.iter().map(resolve).collect()
}

/// Tries each source, and reports the likeliest one's error if none compiles.
fn first_that_compiles<T>(
    sources: Vec<Source>,
    build: impl Fn(Source) -> Result<T, BuildError>,
) -> Result<T, BuildError> {
    let mut results = sources.into_iter().map(build);
    match results.next().expect("there is a source") {
        Err(error @ BuildError::Compile { .. }) => {
            results.find(Result::is_ok).unwrap_or(Err(error))
        }
        result => result,
    }
}
