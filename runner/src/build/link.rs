//! Links native programs in the way that makes them quickest to start.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::builder::Builder;
use super::compile::Job;
use crate::BuildError;
use crate::languages::Family;
use crate::source::Source;

/// A static program forks and exits in half the time. Before glibc 2.34 it needs all of the thread library.
const STATIC_C: [&str; 4] =
    ["-static", "-s", "-Wl,--gc-sections", "-Wl,--whole-archive,-lpthread,--no-whole-archive"];
const STATIC_RUST: [&str; 3] =
    ["-Ctarget-feature=+crt-static", "-Crelocation-model=static", "-Cstrip=symbols"];

/// servers/clock.c takes the place of this function.
const WRAPPED_CLOCK: &str = "-Wl,--wrap=clock_gettime";

impl Builder {
    /// Builds the source with an object file of ours: statically if that works. `None` if the linker refuses.
    pub(super) fn link(
        &self,
        source: &Source,
        object: &Path,
        cancel: &AtomicBool,
    ) -> Result<Option<PathBuf>, BuildError> {
        let is_rust = source.language.family == Family::Rust;
        let needs: Vec<_> = object.parent().map(Path::to_owned).into_iter().collect();
        let prefix = if is_rust { "-Clink-arg=" } else { "" };
        let server = [format!("{prefix}{}", object.display()), format!("{prefix}{WRAPPED_CLOCK}")];
        let statically = if is_rust { &STATIC_RUST[..] } else { &STATIC_C };
        // The sanitizers work only in a dynamic program.
        let mut first = if source.language.is_sanitized() { vec![] } else { statically.to_vec() };
        // It takes half the time of the usual linker.
        if !is_rust
            && !source.language.is_custom
            && self.tools.find("ld.gold", &self.cache).is_some()
        {
            first.push("-fuse-ld=gold");
        }
        for linking in [&first[..], &[]] {
            let flags = linking.iter().map(|&flag| flag.to_owned()).chain(server.clone()).collect();
            match self.compile(&Job { source, flags, needs: needs.clone() }, cancel) {
                Err(BuildError::Compile { messages }) if is_from_linker(&messages) => {}
                result => return result.map(Some),
            }
        }
        Ok(None)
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
}

fn is_from_linker(messages: &str) -> bool {
    ["ld returned", "ld.gold: ", "undefined reference", "linker command failed", "linking with"]
        .iter()
        .any(|sign| messages.contains(sign))
        || is_too_far(messages)
}

fn is_too_far(messages: &str) -> bool {
    ["relocation truncated", "relocation overflow", "failed to convert GOTPCREL", "out of range: "]
        .iter()
        .any(|sign| messages.contains(sign))
}
