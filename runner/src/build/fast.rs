//! Builds a program together with its family's server, the far end of the fast path.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::Runner;
use super::compile::Job;
use super::source::{Files, Source};
use crate::BuildError;
use crate::cell::Method;
use crate::languages::{Family, Language};
use crate::program::Serving;

const NATIVE: [(&str, &str); 1] = [("serve.c", include_str!("../servers/serve.c"))];
const PYTHON: [(&str, &str); 2] = [("serve.py", include_str!("../servers/serve.py")), ("purity.py", include_str!("../servers/purity.py"))];
const JAVA: [(&str, &str); 3] = [
    ("Server.java", include_str!("../servers/Server.java")),
    ("Classes.java", include_str!("../servers/Classes.java")),
    ("Streams.java", include_str!("../servers/Streams.java")),
];
/// A static program forks and exits in half the time. Before glibc 2.34 it needs all of the thread library.
const STATIC_C: [&str; 3] = ["-static", "-s", "-Wl,--whole-archive,-lpthread,--no-whole-archive"];
const STATIC_RUST: [&str; 3] =
    ["-Ctarget-feature=+crt-static", "-Crelocation-model=static", "-Cstrip=symbols"];
/// Java 8 needs no opening, and doesn't know the option.
const JAVA_OPTIONS: [&str; 3] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "-XX:MaxMetaspaceSize=64m",
];

pub struct Built {
    pub folder: PathBuf,
    /// The server's own folder, and how to start it.
    pub server: Option<(PathBuf, Serving)>,
}

impl Runner {
    pub(super) fn compile_with_server(
        &self,
        source: &Source,
        cancel: &AtomicBool,
    ) -> Result<Built, BuildError> {
        let language = &source.language;
        let text = |folder: &Path, name: &str| folder.join(name).to_string_lossy().into_owned();
        let before_main = |words: Vec<String>| {
            let mut command = language.run.clone();
            let at = command.iter().position(|word| word.contains("{main}"))?;
            command.splice(at..at, words);
            Some(command)
        };
        let (folder, server) = match language.family {
            _ if !cfg!(target_os = "linux") => (self.compile(&Job::new(source), cancel)?, None),
            Family::C | Family::Rust => return self.link_with_server(source, cancel),
            Family::Other => (self.compile(&Job::new(source), cancel)?, None),
            Family::Python => {
                let folder = self.compile(&Job::new(source), cancel)?;
                let server = self.server(language, Vec::new(), &PYTHON, cancel)?;
                (
                    folder,
                    server.and_then(|home| {
                        Some((before_main(vec!["-S".to_owned(), text(&home, "serve.py")])?, Method::Fork, home))
                    }),
                )
            }
            Family::Java => {
                let folder = self.compile(&Job::new(source), cancel)?;
                let server = self
                    .server(language, language.compile.clone(), &JAVA, cancel)?
                    .and_then(|home| {
                        let start = ["-cp", &text(&home, ""), "gainsay.Server", "{folder}"]
                            .map(String::from);
                        Some((
                            before_main([&JAVA_OPTIONS.map(String::from)[..], &start].concat())?,
                            Method::Resident,
                            home,
                        ))
                    });
                (folder, server)
            }
        };
        Ok(Built {
            folder,
            server: server.map(|(command, method, home)| (home, Serving { command, method })),
        })
    }

    /// Links the fork server into the program: statically if that works, and not at all if it must be.
    fn link_with_server(&self, source: &Source, cancel: &AtomicBool) -> Result<Built, BuildError> {
        let language = &source.language;
        let is_rust = language.family == Family::Rust;
        let compiler = language.compile.first().filter(|_| !is_rust).map_or("cc", String::as_str);
        let command =
            [compiler, "-x", "c", "-O2", "-fPIC", "-c", "serve.c"].map(String::from).to_vec();
        if let Some(home) = self.server(language, command, &NATIVE, cancel)? {
            let object =
                format!("{}{}/serve.o", if is_rust { "-Clink-arg=" } else { "" }, home.display());
            for linking in [if is_rust { &STATIC_RUST[..] } else { &STATIC_C }, &[]] {
                let flags =
                    linking.iter().map(|&flag| flag.to_owned()).chain([object.clone()]).collect();
                match self.compile(&Job { source, flags, needs: vec![home.clone()] }, cancel) {
                    Err(BuildError::Compile { messages }) if is_from_linker(&messages) => {}
                    result => {
                        let serving =
                            Serving { command: language.run.clone(), method: Method::Fork };
                        return Ok(Built { folder: result?, server: Some((home, serving)) });
                    }
                }
            }
        }
        Ok(Built { folder: self.compile_plainly(source, cancel)?, server: None })
    }

    /// Compiles without a server. Static arrays beyond 2 GiB need wider addresses than the usual flags give.
    pub(super) fn compile_plainly(
        &self,
        source: &Source,
        cancel: &AtomicBool,
    ) -> Result<PathBuf, BuildError> {
        match self.compile(&Job::new(source), cancel) {
            Err(BuildError::Compile { messages })
                if source.language.family == Family::C && is_too_far(&messages) =>
            {
                let model =
                    if cfg!(target_arch = "x86_64") { "-mcmodel=medium" } else { "-mcmodel=large" };
                self.compile(&Job { flags: vec![model.to_owned()], ..Job::new(source) }, cancel)
            }
            result => result,
        }
    }

    /// The folder of a built server, or `None` if these tools can't build it.
    fn server(
        &self,
        language: &Language,
        compile: Vec<String>,
        files: &[(&str, &str)],
        cancel: &AtomicBool,
    ) -> Result<Option<PathBuf>, BuildError> {
        let files: Files =
            files.iter().map(|&(name, text)| (name.to_owned(), text.into())).collect();
        let language = Language { compile, headers: false, ..language.clone() };
        let source =
            Source { language, units: files.keys().cloned().collect(), files, main: String::new() };
        match self.compile(&Job::new(&source), cancel) {
            Err(BuildError::Compile { .. }) => Ok(None),
            result => result.map(Some),
        }
    }
}

fn is_from_linker(messages: &str) -> bool {
    ["ld returned", "linker command failed", "linking with"]
        .iter()
        .any(|sign| messages.contains(sign))
        || is_too_far(messages)
}

fn is_too_far(messages: &str) -> bool {
    ["relocation truncated", "failed to convert GOTPCREL", "out of range: "]
        .iter()
        .any(|sign| messages.contains(sign))
}
