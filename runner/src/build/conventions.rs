//! Chooses the interpreter, standard and flags under which a program was meant to run.

use std::path::Path;

use gainsay_core::files::{HEADERS, has_extension};

use super::builder::Builder;
use crate::languages::Family;
use crate::source::Source;
use crate::source::{includes, java, scripts};
use crate::{BuildError, Recipe};

const CPP_17: &str = "-std=gnu++17";
const CPP_20: &str = "-std=gnu++20";
/// The spelling that GCC 11 and Clang 13 know too.
const CPP_23: &str = "-std=gnu++2b";
/// Words of a refusal, and the standard under which the same source may well compile. C++20 dropped
/// `cin >> s + 1`, and took names such as `ranges` and `midpoint` that programs use for their own.
const OTHER_STANDARDS: [(&str, &str); 9] = [
    ("no match for ‘operator>>’", CPP_17),
    ("is ambiguous", CPP_17),
    ("‘concept’", CPP_17),
    ("‘requires’", CPP_17),
    ("has no member named", CPP_23),
    ("is not a member of ‘std", CPP_23),
    ("C++23", CPP_23),
    ("c++23", CPP_23),
    ("c++2b", CPP_23),
];
/// The guards of four headers in `<bits/stdc++.h>` that contests seldom use, and that take nearly a third
/// of a build's time even when they are precompiled.
const SLOW_HEADERS: [&str; 4] =
    ["-D_GLIBCXX_FILESYSTEM", "-D_GLIBCXX_REGEX", "-D_GLIBCXX_FUTURE", "-D_GLIBCXX_SYNCSTREAM"];
/// Every name that those headers declare has one of these in it.
const SLOW_NAMES: [&str; 13] = [
    "filesystem",
    "regex",
    "cmatch",
    "smatch",
    "sub_match",
    "match_results",
    "future",
    "promise",
    "async",
    "launch",
    "packaged_task",
    "syncstream",
    "syncbuf",
];
/// The Java releases that have `main` without a class or arguments as a preview. Later ones just have it.
const JAVA_PREVIEWS: std::ops::Range<u32> = 21..25;

impl Builder {
    pub(super) fn adapt(&self, source: &mut Source, recipe: &Recipe) -> Result<(), BuildError> {
        if source.language.is_sanitized() {
            // The search for leaks traces the program, which the sandbox forbids.
            let options = source.language.environment.entry("ASAN_OPTIONS".to_owned());
            options.or_insert_with(|| "detect_leaks=0".to_owned());
        }
        if source.language.is_custom {
            return Ok(());
        }
        match source.language.family {
            // The jury's own scripts may need packages that only the usual Python has.
            Family::Python => self.choose_python(source, recipe.package && !recipe.jury),
            Family::Java => self.allow_new_main(source)?,
            Family::C => skip_unused_headers(source),
            _ => {}
        }
        if recipe.package {
            let language = &mut source.language;
            language.compile.retain(|word| !word.contains("ONLINE_JUDGE"));
            language.run.retain(|word| !word.contains("ONLINE_JUDGE"));
            language.replace(CPP_20, CPP_23);
            language.replace("-Xss{stack}m", "-Xss64m");
        }
        Ok(())
    }

    fn choose_python(&self, source: &mut Source, is_package: bool) {
        let script = &source.files[&source.main];
        let named =
            scripts::interpreter(script).map(|mut words| words.swap_remove(0)).unwrap_or_default();
        let is_installed = |tool: &str| self.tools.find(tool, &self.cache).is_some();
        // A virtual environment's, which a stranger's script must not be able to choose.
        let own = scripts::interpreter_path(script).filter(|path| {
            self.config.own_programs && !path.starts_with("/usr/") && !path.starts_with("/bin/")
        });
        let is_python = scripts::is_python(&named);
        let is_versioned = named.starts_with("python2") || named.contains("3.");
        let exact = own
            .or(is_versioned.then(|| named.clone()))
            .filter(|tool| is_python && is_installed(tool));
        let wants_pypy = if is_package { is_installed("pypy3") } else { named.starts_with("pypy") };
        let language = &mut source.language;
        if let Some(pypy) = self.config.languages.named("PyPy").filter(|_| wants_pypy) {
            let found = std::mem::replace(language, pypy.clone());
            language.readable.extend(found.readable);
            language.environment.extend(found.environment);
        }
        if let Some(tool) = exact.filter(|_| !is_package || named.starts_with("python2")) {
            language.replace(&language.run[0].clone(), &tool);
            if named.starts_with("python2") {
                // It has no `-I`, and the server is written in Python 3.
                language.compile.retain(|word| word != "-I");
                language.family = Family::Other;
            }
        }
    }

    fn allow_new_main(&self, source: &mut Source) -> Result<(), BuildError> {
        let outlines: Vec<_> =
            source.units.iter().map(|unit| java::outline(&source.text(unit))).collect();
        if source.main.is_empty() || outlines.iter().any(|outline| outline.has_classic_main) {
            return Ok(());
        }
        let language = &mut source.language;
        match self.tool(language, &language.compile[0])?.and_then(|javac| javac.java_release()) {
            Some(release) if release < JAVA_PREVIEWS.start => {
                let tool = format!("javac {} or later", JAVA_PREVIEWS.start);
                let language = "Java without `static void main(String[])`".to_owned();
                return Err(BuildError::MissingTool { language, tool });
            }
            Some(release) if JAVA_PREVIEWS.contains(&release) => {
                language
                    .compile
                    .extend(["--enable-preview".to_owned(), format!("--release={release}")]);
                language.run.insert(1, "--enable-preview".to_owned());
            }
            _ => {}
        }
        Ok(())
    }
}

/// Only where all of the program's text is at hand, and none of it could mean anything in them.
fn skip_unused_headers(source: &mut Source) {
    let mentions = |file: &String| {
        let text = source.text(file);
        SLOW_NAMES.iter().any(|name| text.contains(name))
    };
    let is_all_here = source.include.is_empty() && source.outside.is_empty();
    if source.language.is_cpp() && is_all_here && !includes::reached(source).iter().any(mentions) {
        source.language.compile.extend(SLOW_HEADERS.map(String::from));
    }
}

/// The source under other flags, if the refusal suggests any.
pub fn second_attempt(source: &Source, messages: &str) -> Option<Source> {
    let uses = |standard: &str| source.language.compile.iter().any(|word| word == standard);
    let first_error = messages.lines().find(|line| line.contains("error: "))?;
    // Some installed library may need the headers that were skipped.
    if uses(SLOW_HEADERS[0]) && first_error.starts_with('/') {
        let mut other = source.clone();
        other.language.compile.retain(|word| !SLOW_HEADERS.contains(&word.as_str()));
        return Some(other);
    }
    let (old, new) = if uses(CPP_23) && first_error.contains(CPP_23) {
        (CPP_23, CPP_20)
    } else {
        (CPP_20, OTHER_STANDARDS.iter().find(|(words, _)| first_error.contains(words))?.1)
    };
    let mut other = (uses(old) && !source.language.is_custom).then(|| source.clone())?;
    other.language.replace(old, new);
    Some(other)
}

/// A package's program finds its own files in its working folder. It has no use for its sources there.
pub fn working_files(source: &Source, recipe: &Recipe) -> Vec<(String, Vec<u8>)> {
    let is_data = |name: &str| {
        let path = Path::new(name);
        name != source.main && !source.language.claims(path) && !has_extension(path, &HEADERS)
    };
    let files = source.files.iter().filter(|(name, _)| recipe.package && is_data(name));
    files.map(|(name, contents)| (name.clone(), contents.clone())).collect()
}
