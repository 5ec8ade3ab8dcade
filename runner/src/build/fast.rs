//! Builds a program together with its family's server, the far end of the fast path.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::Builder;
use super::source::Source;
use crate::BuildError;
use crate::cell::Method;
use crate::languages::Family;

const NATIVE: [(&str, &str); 1] = [("serve.c", include_str!("../servers/serve.c"))];
const PYTHON: [(&str, &str); 2] = [
    ("serve.py", include_str!("../servers/serve.py")),
    ("purity.py", include_str!("../servers/purity.py")),
];
const JAVA: [(&str, &str); 3] = [
    ("Server.java", include_str!("../servers/Server.java")),
    ("Classes.java", include_str!("../servers/Classes.java")),
    ("Streams.java", include_str!("../servers/Streams.java")),
];
/// Java 8 needs no opening, and doesn't know the option.
const JAVA_OPTIONS: [&str; 3] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "-XX:MaxMetaspaceSize=64m",
];

/// How a program's server is started.
pub(crate) struct Serving {
    pub command: Vec<String>,
    pub method: Method,
    /// The folder of the server's own files.
    pub home: PathBuf,
}

pub struct Built {
    pub folder: PathBuf,
    pub serving: Option<Serving>,
}

impl Builder {
    pub(super) fn compile_with_server(
        &self,
        source: &Source,
        cancel: &AtomicBool,
    ) -> Result<Built, BuildError> {
        let language = &source.language;
        let has_servers = cfg!(target_os = "linux");
        if has_servers && matches!(language.family, Family::C | Family::Rust) {
            return self.link_with_server(source, cancel);
        }
        let folder = self.compile_plainly(source, cancel)?;
        let serving = match language.family {
            _ if !has_servers => None,
            Family::Python => {
                self.compile_own(language, Vec::new(), &PYTHON, cancel)?.and_then(|home| {
                    let command =
                        before_main(&language.run, &["-S", home.join("serve.py").to_str()?])?;
                    Some(Serving { command, method: Method::Fork, home })
                })
            }
            Family::Java => self
                .compile_own(language, language.compile.clone(), &JAVA, cancel)?
                .and_then(|home| {
                    let start = ["-cp", home.to_str()?, "gainsay.Server", "{folder}"];
                    let command =
                        before_main(&language.run, &[&JAVA_OPTIONS[..], &start].concat())?;
                    Some(Serving { command, method: Method::Resident, home })
                }),
            _ => self.preload_server(source, cancel)?,
        };
        Ok(Built { folder, serving })
    }

    /// Links the fork server into the program, unless the linker refuses.
    fn link_with_server(&self, source: &Source, cancel: &AtomicBool) -> Result<Built, BuildError> {
        let language = &source.language;
        let is_rust = language.family == Family::Rust;
        let compiler = language.compile.first().filter(|_| !is_rust).map_or("cc", String::as_str);
        let command =
            [compiler, "-x", "c", "-O2", "-fPIC", "-c", "serve.c"].map(String::from).to_vec();
        if let Some(home) = self.compile_own(language, command, &NATIVE, cancel)?
            && let Some(folder) = self.link(source, &home.join("serve.o"), cancel)?
        {
            let serving = Serving { command: language.run.clone(), method: Method::Fork, home };
            return Ok(Built { folder, serving: Some(serving) });
        }
        Ok(Built { folder: self.compile_plainly(source, cancel)?, serving: None })
    }

    /// An executable can't be linked again, but the loader can put the server into a dynamic one.
    fn preload_server(
        &self,
        source: &Source,
        cancel: &AtomicBool,
    ) -> Result<Option<Serving>, BuildError> {
        let start = source.files.get("run").map_or(&[][..], |file| &file[..file.len().min(4096)]);
        let is_dynamic =
            start.starts_with(b"\x7fELF") && String::from_utf8_lossy(start).contains("/ld-linux");
        if !is_dynamic || !source.units.is_empty() {
            return Ok(None);
        }
        let command = "cc -O2 -fPIC -shared -DPRELOADED -o serve.so serve.c"
            .split(' ')
            .map(String::from)
            .collect();
        Ok(self.compile_own(&source.language, command, &NATIVE, cancel)?.map(|home| {
            let preload = [
                "/usr/bin/env".to_owned(),
                "LD_BIND_NOW=1".to_owned(),
                format!("LD_PRELOAD={}/serve.so", home.display()),
            ];
            Serving {
                command: [&preload[..], &source.language.run].concat(),
                method: Method::Fork,
                home,
            }
        }))
    }
}

/// The command with `words` before the program's name, which so becomes the server's argument.
fn before_main(command: &[String], words: &[&str]) -> Option<Vec<String>> {
    let (before, after) =
        command.split_at(command.iter().position(|word| word.contains("{main}"))?);
    Some(
        before
            .iter()
            .cloned()
            .chain(words.iter().map(|&word| word.to_owned()))
            .chain(after.iter().cloned())
            .collect(),
    )
}
