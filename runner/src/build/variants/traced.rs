//! Builds a program so that it counts what it does. Python and Java are rewritten by their servers.

use crate::languages::Family;
use crate::source::Source;

const GCC: &str = "-fsanitize-coverage=trace-pc,trace-cmp";
const RUSTC: [&str; 4] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-trace-pc",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];
/// The functions of the C library whose work servers/trace.c counts.
const WRAPPED: &str = "-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset,--wrap=memcmp,--wrap=strlen";

/// `None` if the language can't be traced.
pub fn traced(plain: &Source) -> Option<Source> {
    let mut source = Source { is_traced: true, ..plain.clone() };
    match plain.language.family {
        _ if !cfg!(target_os = "linux") => return None,
        Family::C => source.flags.extend([GCC, WRAPPED].map(String::from)),
        Family::Rust => {
            source.flags.extend(RUSTC.map(String::from));
            source.flags.push(format!("-Clink-arg={WRAPPED}"));
        }
        Family::Python | Family::Java => {}
        _ => return None,
    }
    Some(source)
}
