//! How each instrumentation changes a build.

use super::source::Source;
use crate::Instrumentation;
use crate::languages::Family;

const SANITIZE: [&str; 7] = [
    "-g",
    "-O0",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
    "-no-pie",
];
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
/// MiB for the sanitizers' shadow memory and quarantine.
const SANITIZER_ALLOWANCE: u32 = 1024;

/// `None` if the language has no such variant.
pub fn instrument(plain: &Source, instrumentation: Instrumentation) -> Option<Source> {
    let mut source = plain.clone();
    let language = &mut source.language;
    match (instrumentation, language.family) {
        (Instrumentation::Checked, Family::C) => {
            language.compile.extend(SANITIZE.map(String::from));
            language
                .environment
                .extend(SANITIZER_OPTIONS.map(|(name, value)| (name.into(), value.into())));
            language.memory_allowance += SANITIZER_ALLOWANCE;
        }
        _ => return None,
    }
    Some(source)
}
