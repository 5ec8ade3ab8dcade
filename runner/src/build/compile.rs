//! Runs one compiler command in a cell, unless its result is cached.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use gainsay_core::files::{HEADERS, has_extension, reachable};

use super::builder::Builder;
use super::cache::{self, Key};
use super::tools;
use crate::cell::{self, Cell, Policy};
use crate::diagnostics::{machine, warnings};
use crate::error::Doing;
use crate::languages::{Family, Language};
use crate::run::MIB;
use crate::source::{Files, Source, folder_of};
use crate::{BuildError, End, Limits, Request, signal_name};

/// The file of a finished build that holds what the compiler said.
pub const MESSAGES: &str = "gainsay-messages";
/// An include folder with more files than this was given by mistake.
const MAX_INCLUDED: usize = 100_000;
const MESSAGE_LINES: usize = 40;
const MESSAGE_WIDTH: usize = 400;

pub struct Job<'a> {
    pub source: &'a Source,
    /// Put before the language's own, so that our server is linked first and starts first.
    pub flags: Vec<String>,
    /// Cached builds of our own that the flags name.
    pub needs: Vec<PathBuf>,
}

impl<'a> Job<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, flags: Vec::new(), needs: Vec::new() }
    }
}

impl Builder {
    /// The cached folder with the job's sources and all that the compiler made of them.
    pub(super) fn compile(&self, job: &Job, cancel: &AtomicBool) -> Result<PathBuf, BuildError> {
        let Source { language, files, include, outside, .. } = job.source;
        let tool =
            language.compile.first().map(|word| self.tool(language, word)).transpose()?.flatten();
        let mut command = command(job);
        // A compiler may itself need the language's runtime, as Kotlin's needs Java.
        let runtime = self.tool(language, &language.run[0]).ok().flatten();
        let tools: Vec<_> = tool.iter().cloned().chain(runtime).collect();
        let mut policy = Policy { building: true, ..self.policy(language, &tools) };
        policy.readable.extend(include.iter().chain(&job.needs).chain(outside).cloned());

        let mut key = Key::default();
        if let Some(tool) = &tool {
            command[0] = tool.path.to_string_lossy().into_owned();
            key.add(tool.stamp());
        }
        // What was built without a sandbox may hold files that a sandboxed build can't see.
        key.add(format!(
            "{command:?} {:?} {}",
            policy.environment,
            self.isolation == crate::Isolation::None
        ));
        for (name, contents) in files {
            key.add(name);
            key.add(contents);
        }
        outside.iter().for_each(|header| key.add(tools::stamp(header)));
        if language.headers || !language.compile.is_empty() && job.source.units.is_empty() {
            add_included(&mut key, include).doing("read an include folder")?;
        }

        let files: Vec<_> =
            files.iter().map(|(name, contents)| (name.as_str(), contents.as_slice())).collect();
        let request =
            Request { files: &files, ..Request::new(b"", self.config.build_limits, cancel) };
        let fill = |draft: &Path| {
            if let Some(header) = self.precompiled_header(job.source, cancel) {
                let mut command = command.clone();
                command.splice(1..1, ["-include".to_owned(), header.display().to_string()]);
                let mut policy = policy.clone();
                policy.readable.extend(header.parent().map(Path::to_owned));
                match compile_into(draft, &command, &policy, &request) {
                    // A refusal must never be the precompiled header's doing.
                    Err(BuildError::Compile { messages }) if !is_about(job.source, &messages) => {}
                    result => return result,
                }
            }
            compile_into(draft, &command, &policy, &request)
        };
        self.cache.entry(key, cancel, fill)
    }

    /// Builds files of our own with a language's tools. `None` if the tools are missing or can't.
    pub(super) fn compile_own(
        &self,
        language: &Language,
        compile: Vec<String>,
        files: &[(&str, &str)],
        cancel: &AtomicBool,
    ) -> Result<Option<PathBuf>, BuildError> {
        let files: Files =
            files.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect();
        let language =
            Language { compile, headers: false, family: Family::Other, ..language.clone() };
        let source =
            Source { language, units: files.keys().cloned().collect(), files, ..Source::default() };
        match self.compile(&Job::new(&source), cancel) {
            Err(BuildError::Compile { .. } | BuildError::MissingTool { .. }) => Ok(None),
            result => result.map(Some),
        }
    }
}

fn command(job: &Job) -> Vec<String> {
    let Source { language, units, main, flags, include, .. } = job.source;
    let file = |name: &String| {
        if name.starts_with(['-', '@']) { format!("./{name}") } else { name.clone() }
    };
    let expand = |word: &String| match word.as_str() {
        "{sources}" => units.iter().map(file).collect(),
        "{include}" => {
            let given = include.iter().map(|folder| format!("-I{}", folder.display()));
            // Last of all, so that a `time.h` beside the source does not replace the system's.
            given.chain([format!("-idirafter{}", folder_of(Path::new(main)).display())]).collect()
        }
        _ => vec![word.replace("{main}", &file(main))],
    };
    let mut words = language.compile.iter().flat_map(expand);
    let is_strict = language.compile.iter().any(|word| word.starts_with("-Werror"));
    let warnings = warnings::FLAGS.iter().filter(|_| language.family == Family::C && !is_strict);
    let ours = job.flags.iter().chain(flags).cloned().chain(warnings.map(|&flag| flag.into()));
    words.next().into_iter().chain(ours).chain(words).collect()
}

fn add_included(key: &mut Key, include: &[PathBuf]) -> std::io::Result<()> {
    for folder in include {
        for (count, path) in reachable(folder).enumerate() {
            if count == MAX_INCLUDED {
                return Err(std::io::Error::other(format!("it holds more than {count} files")));
            }
            // Any file can be included, but only headers are worth reading: others may be huge tests.
            if let Some(header) =
                has_extension(&path, &HEADERS).then(|| fs::read(&path).ok()).flatten()
            {
                key.add(path.as_os_str().as_encoded_bytes());
                key.add(header);
            } else {
                key.add(tools::stamp(&path));
            }
        }
    }
    Ok(())
}

/// Whether the compiler found an error at a line of the program's own, or the linker spoke.
fn is_about(source: &Source, messages: &str) -> bool {
    let place = |line| Some(str::split_once(line, ": error: ")?.0);
    messages.contains("ld returned")
        || messages
            .lines()
            .filter_map(place)
            .any(|place| warnings::SourceLine::at(place, source).is_some())
}

fn compile_into(
    draft: &Path,
    command: &[String],
    policy: &Policy,
    request: &Request,
) -> Result<(), BuildError> {
    if command.is_empty() {
        return Ok(cell::put_files(draft, request.files).doing("write the build cache")?);
    }
    if request.cancel.load(Ordering::Relaxed) {
        return Err(BuildError::Cancelled);
    }
    let mut cell = Cell::open(policy, request).doing("set up the sandbox")?;
    let run = cell.run(command, request).doing(&format!("run {}", command[0]))?;
    let Limits { cpu, memory, .. } = request.limits;
    let cause = match run.end {
        End::Exited(0) => {
            fs::write(draft.join(MESSAGES), &run.stderr).doing("write the build cache")?;
            return Ok(cache::copy_tree(cell.folder(), draft).doing("write the build cache")?);
        }
        End::Cancelled => return Err(BuildError::Cancelled),
        End::Exited(_) if !(run.stderr.is_empty() && run.stdout.is_empty()) => None,
        End::Exited(code) => Some(format!("the compiler exited with code {code}")),
        End::Signalled(signal) => {
            Some(format!("the compiler was ended by {}", signal_name(signal)))
        }
        End::TimeLimit => Some(format!("the compiler did not finish in {cpu:?}")),
        End::MemoryLimit => Some(format!("the compiler needed more than {} MiB", memory / MIB)),
        End::OutputLimit => Some("the compiler wrote too much".to_owned()),
    };
    machine::check_build(&run, &request.limits)?;
    let said = String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned();
    let lines: Vec<_> = said.lines().collect();
    // Warnings must not crowd out the reason.
    let first_error = lines
        .iter()
        .position(|line| line.contains("error:") || line.starts_with("error"))
        .unwrap_or(0);
    let start = if first_error < MESSAGE_LINES / 2 { 0 } else { first_error - 5 };
    let shown = lines[start..]
        .iter()
        .take(MESSAGE_LINES)
        .map(|line| line.chars().take(MESSAGE_WIDTH).collect());
    Err(BuildError::Compile {
        messages: cause.into_iter().chain(shown).collect::<Vec<String>>().join("\n"),
    })
}

/// Tries each source, and reports the likeliest one's error if none compiles.
pub fn first_that_compiles<T>(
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
