//! Builds a program together with its family's server, the far end of the fast path.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::builder::Builder;
use crate::BuildError;
use crate::cell::Method;
use crate::languages::Family;
use crate::source::Source;

const NATIVE: [(&str, &str); 4] = [
    ("rewind.c", include_str!("../servers/rewind.c")),
    ("serve.c", include_str!("../servers/serve.c")),
    ("clock.c", include_str!("../servers/clock.c")),
    ("trace.c", include_str!("../servers/trace.c")),
];
/// Only a traced program's server gets the last file, here and in Java.
const PYTHON: [(&str, &str); 3] = [
    ("serve.py", include_str!("../servers/serve.py")),
    ("purity.py", include_str!("../servers/purity.py")),
    ("tracing.py", include_str!("../servers/tracing.py")),
];
const JAVA: [(&str, &str); 4] = [
    ("Server.java", include_str!("../servers/Server.java")),
    ("Classes.java", include_str!("../servers/Classes.java")),
    ("Streams.java", include_str!("../servers/Streams.java")),
    ("Tracer.java", include_str!("../servers/Tracer.java")),
];
const JAVA_ASM: &str = "--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED";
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
        let has_servers = cfg!(target_os = "linux");
        let built = match source.language.family {
            Family::C | Family::Rust if has_servers => self.link_with_server(source, cancel)?,
            family => Built {
                folder: self.compile_plainly(source, cancel)?,
                serving: match family {
                    _ if !has_servers => None,
                    Family::Python => self.python_server(source, cancel)?,
                    Family::Java => self.java_server(source, cancel)?,
                    _ => self.preload_server(source, cancel)?,
                },
            },
        };
        if source.is_traced && built.serving.is_none() {
            let messages = "the installed tools can't build what counts for a trace".to_owned();
            return Err(BuildError::Compile { messages });
        }
        Ok(built)
    }

    fn python_server(
        &self,
        source: &Source,
        cancel: &AtomicBool,
    ) -> Result<Option<Serving>, BuildError> {
        let files = &PYTHON[..PYTHON.len() - usize::from(!source.is_traced)];
        Ok(self.compile_own(&source.language, Vec::new(), files, cancel)?.and_then(|home| {
            let command =
                before_main(&source.language.run, &["-S", home.join("serve.py").to_str()?])?;
            Some(Serving { command, method: Method::Fork, home })
        }))
    }

    fn java_server(
        &self,
        source: &Source,
        cancel: &AtomicBool,
    ) -> Result<Option<Serving>, BuildError> {
        let files = &JAVA[..JAVA.len() - usize::from(!source.is_traced)];
        let exports = source.is_traced.then_some(JAVA_ASM);
        let mut compile = source.language.compile.clone();
        compile.extend(exports.map(String::from));
        Ok(self.compile_own(&source.language, compile, files, cancel)?.and_then(|home| {
            let start = ["-cp", home.to_str()?, "gainsay.Server", "{folder}"];
            let words = [&JAVA_OPTIONS[..], exports.as_slice(), &start].concat();
            let command = before_main(&source.language.run, &words)?;
            Some(Serving { command, method: Method::Resident, home })
        }))
    }

    /// Links the fork server into the program, unless the linker refuses.
    fn link_with_server(&self, source: &Source, cancel: &AtomicBool) -> Result<Built, BuildError> {
        let language = &source.language;
        let is_rust = language.family == Family::Rust;
        let compiler = language.compile.first().filter(|_| !is_rust).map_or("cc", String::as_str);
        let words = [compiler, "-x", "c", "-O2", "-fPIC", "-c", "serve.c"].into_iter();
        let command =
            words.chain(source.is_traced.then_some("-DTRACED")).map(String::from).collect();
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
