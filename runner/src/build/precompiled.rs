//! Precompiles GCC's `<bits/stdc++.h>`, which is most of the time that a contest program takes to build.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use super::Builder;
use super::source::Source;
use crate::languages::Family;
use crate::locks::locked;

const HEADER: &str = "bits/stdc++.h";
/// Precompiling costs about as much as it saves on this many builds.
const WORTH_AFTER: u32 = 4;

/// How many builds have wanted the header, or `None` once it has failed to compile.
pub type Demand = std::sync::Mutex<Option<u32>>;

impl Builder {
    /// A folder in which GCC will find the header precompiled, if the source can use one.
    pub(super) fn precompiled_header(
        &self,
        source: &Source,
        cancel: &AtomicBool,
    ) -> Option<PathBuf> {
        let language = &source.language;
        let is_gcc = language
            .compile
            .first()
            .is_some_and(|name| name.contains("g++") && !name.contains("clang"));
        if language.family != Family::C
            || !is_gcc
            || !source.units.iter().all(|unit| opens_with_header(&source.files[unit]))
        {
            return None;
        }
        let words = language.compile.iter().filter(|word| !word.starts_with('{'));
        let words =
            words.map(|word| if word == "main" { format!("{HEADER}.gch") } else { word.clone() });
        let command = words.chain(["-c", "-x", "c++-header", HEADER].map(String::from)).collect();
        let text = format!("#include_next <{HEADER}>\n");

        // Other builds wait here, since they would only do the same work more slowly.
        let mut demand = locked(&self.header_demand);
        let wanted = demand.as_mut()?;
        *wanted += 1;
        // A build that is cancelled from the start gives only what is cached.
        let cancel = if *wanted < WORTH_AFTER { &AtomicBool::new(true) } else { cancel };
        let folder = self.compile_own(language, command, &[(HEADER, &text)], cancel).ok()?;
        if folder.is_none() {
            *demand = None;
        }
        folder
    }
}

/// A macro or pragma before the header could change what it means.
fn opens_with_header(source: &[u8]) -> bool {
    let text = String::from_utf8_lossy(source);
    let mut rest = text.trim_start();
    while let Some(end) = [("//", "\n"), ("/*", "*/")]
        .iter()
        .find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
    {
        rest = end.1.trim_start();
    }
    rest.strip_prefix("#include")
        .is_some_and(|name| name.trim_start().starts_with(&format!("<{HEADER}>")))
}
