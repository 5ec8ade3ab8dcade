//! Runs one compiler command in a cell, unless its result is cached.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::cache::{self, Key};
use super::source::{self, Files, Source};
use super::{Builder, tools};
use crate::cell::{self, Cell, Policy};
use crate::error::Doing;
use crate::languages::{Family, Language};
use crate::run::MIB;
use crate::{BuildError, End, Limits, Request, signal_name};

pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(300),
    memory: 2048 * MIB,
    output: 16 * MIB,
};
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
        let Source { language, files, .. } = job.source;
        let tool =
            language.compile.first().map(|word| self.tool(language, word)).transpose()?.flatten();
        let mut command = self.command(job);
        let mut policy = Policy { building: true, ..self.policy(language, tool.as_slice()) };
        policy.readable.extend(self.config.include.iter().chain(&job.needs).cloned());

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
        if language.headers || !language.compile.is_empty() && job.source.units.is_empty() {
            self.add_included(&mut key).doing("read an include folder")?;
        }

        let files: Vec<_> =
            files.iter().map(|(name, contents)| (name.as_str(), contents.as_slice())).collect();
        let request =
            Request { files: &files, ..Request::new(b"", self.config.build_limits, cancel) };
        let fill = |draft: &Path| {
            if let Some(folder) = self.precompiled_header(job.source, cancel) {
                let command = [&command[..], &[format!("-I{}", folder.display())]].concat();
                let readable = [&policy.readable[..], &[folder]].concat();
                // A refusal must never be the precompiled header's doing, so it is confirmed without.
                if compile_into(draft, &command, &Policy { readable, ..policy.clone() }, &request)
                    .is_ok()
                {
                    return Ok(());
                }
            }
            compile_into(draft, &command, &policy, &request)
        };
        self.cache.entry(key, fill).doing("write the build cache")?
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
            Source { language, units: files.keys().cloned().collect(), files, main: String::new() };
        match self.compile(&Job::new(&source), cancel) {
            Err(BuildError::Compile { .. } | BuildError::MissingTool { .. }) => Ok(None),
            result => result.map(Some),
        }
    }

    fn command(&self, job: &Job) -> Vec<String> {
        let Source { language, units, main, .. } = job.source;
        let file = |name: &String| {
            if name.starts_with(['-', '@']) { format!("./{name}") } else { name.clone() }
        };
        let expand = |word: &String| match word.as_str() {
            "{sources}" => units.iter().map(file).collect(),
            "{include}" => {
                let given =
                    self.config.include.iter().map(|folder| format!("-I{}", folder.display()));
                // Last of all, so that a `time.h` beside the source does not replace the system's.
                given.chain(["-idirafter.".to_owned()]).collect()
            }
            _ => vec![word.replace("{main}", &file(main))],
        };
        let mut words = language.compile.iter().flat_map(expand);
        words.next().into_iter().chain(job.flags.iter().cloned()).chain(words).collect()
    }

    fn add_included(&self, key: &mut Key) -> std::io::Result<()> {
        for folder in &self.config.include {
            for path in source::files_under(folder)? {
                // Any file can be included, but only headers are worth reading: others may be huge tests.
                if let Some(header) =
                    source::is_header(&path).then(|| fs::read(&path).ok()).flatten()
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
