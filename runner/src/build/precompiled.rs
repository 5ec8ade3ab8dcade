//! Precompiles the standard headers that a C++ source opens with, which are most of its build time.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use gainsay_core::threads::lock;

use super::builder::Builder;
use super::cache::Key;
use crate::source::Source;
use crate::source::tokens::tokens;

const HEADER: &str = "preamble.h";
const EVERYTHING: &str = "bits/stdc++.h";
/// Precompiling costs about as much as it saves on this many builds.
const WORTH_AFTER: u32 = 4;

impl Builder {
    /// A header for `-include`, with its precompiled form beside it, if that is worth having.
    pub(super) fn precompiled_header(
        &self,
        source: &Source,
        cancel: &AtomicBool,
    ) -> Option<PathBuf> {
        let language = &source.language;
        let is_gcc = language.is_cpp() && !language.compile[0].contains("clang");
        if !is_gcc || language.compile.iter().any(|word| word.starts_with("-include")) {
            return None;
        }
        let is_users = |header: &str| {
            source.include.iter().any(|folder| folder.join(header).exists())
                || header != EVERYTHING && source.files.keys().any(|name| name.ends_with(header))
        };
        let opening = |unit: &String| preamble(&source.text(unit), is_users);
        let text = opening(source.units.first()?)?;
        if source.units[1..].iter().any(|unit| opening(unit).as_ref() != Some(&text)) {
            return None;
        }
        let words = language.compile.iter().filter(|word| !word.starts_with('{'));
        let words =
            words.map(|word| if word == "main" { format!("{HEADER}.gch") } else { word.clone() });
        let command = words.chain(["-c", "-x", "c++-header", HEADER].map(String::from)).collect();

        let name = format!("{command:?}{text}");
        // A build that is cancelled from the start gives only what is cached.
        let cancel = if self.is_worth_it(&name)? { cancel } else { &AtomicBool::new(true) };
        let folder = self.compile_own(language, command, &[(HEADER, &text)], cancel).ok()?;
        if folder.is_none() {
            lock(&self.header_demand).insert(name, None);
        }
        Some(folder?.join(HEADER))
    }

    /// A first command never waits for a header. But a user who comes back with a changed source is
    /// editing it, and will come back many times more.
    fn is_worth_it(&self, name: &str) -> Option<bool> {
        let mut demand = lock(&self.header_demand);
        let wanted = demand.entry(name.to_owned()).or_insert_with(|| {
            let mut key = Key::default();
            key.add(name);
            Some(if self.config.own_programs && self.cache.mark(key) { WORTH_AFTER - 1 } else { 0 })
        });
        let wanted = wanted.as_mut()?;
        // Counting starts over, so that other builds go on without the header while it is made.
        *wanted = (*wanted + 1) % WORTH_AFTER;
        Some(*wanted == 0)
    }
}

/// The directives that open the source, up to its last standard header or to the one that has all.
/// Macros and pragmas among them are kept, since they change what the headers mean.
fn preamble(source: &str, is_users: impl Fn(&str) -> bool) -> Option<String> {
    let (mut text, mut usable, mut depth) = (String::new(), 0, 0);
    let tokens = tokens(source);
    let mut rest = &tokens[..];
    while let [hash, name, ..] = rest
        && hash.text == "#"
    {
        let end = source[hash.start..].find('\n').map_or(source.len(), |end| hash.start + end);
        let (line, later) = rest.split_at(rest.partition_point(|token| token.start < end));
        let directive = &source[hash.start..line.last()?.range().end];
        let header = directive.split_once('<').and_then(|(_, name)| name.strip_suffix('>'));
        let header = header.or(directive.contains(EVERYTHING).then_some(EVERYTHING));
        match name.text {
            _ if directive.ends_with('\\') => break,
            "include" if header.is_none_or(&is_users) => break,
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" => depth -= 1,
            "include" | "define" | "undef" | "pragma" | "else" | "elif" => {}
            _ => break,
        }
        // Spaces don't matter here, and many sources should share one header.
        text += &match header.filter(|_| name.text == "include") {
            Some(header) => format!("#include <{header}>\n"),
            None => format!("{directive}\n"),
        };
        if depth == 0 && matches!(name.text, "include" | "endif") && text.contains("#include") {
            usable = text.len();
            if text.contains(EVERYTHING) {
                break;
            }
        }
        rest = later;
    }
    (usable > 0).then(|| text[..usable].to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_preamble_ends_with_the_last_standard_header() {
        let of = |source| preamble(source, |header| header == "mine.h");
        assert_eq!(
            of(
                "/* by\n me */\r\n#pragma GCC optimize(\"O3\") // x\n#include<bits/stdc++.h>\n#include <map>"
            ),
            Some("#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>\n".to_owned())
        );
        assert_eq!(
            of("#include <map>\n#define N 5\n#include <mine.h>\n#include <set>"),
            Some("#include <map>\n".to_owned())
        );
        assert_eq!(of("#ifdef LOCAL\n#include <map>\n#include \"debug.h\"\n#endif"), None);
        assert_eq!(of("#include\"bits/stdc++.h\""), of("#include <bits/stdc++.h>"));
        assert_eq!(of("int early;\n#include <bits/stdc++.h>"), None);
    }
}
