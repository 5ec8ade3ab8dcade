//! Says what to pass when a program fails for want of something that it can't see.

/// Words of a compiler's refusal, and the advice that follows from them.
const ADVICE: [(&str, &str); 4] = [
    (": No such file or directory", HEADER),
    ("' file not found", HEADER),
    ("can't find crate", CRATE),
    ("unlinked crate", CRATE),
];
const HEADER: &str = "To let a build see more headers, pass their folder with --include DIR.";
const CRATE: &str = "To use other crates, run `cargo build --release` and pass the executable.";

pub fn for_refusal(messages: String) -> String {
    match ADVICE.iter().find(|(words, _)| messages.contains(words)) {
        Some((_, advice)) => format!("{messages}\n{advice}"),
        None => messages,
    }
}

/// The advice joins the last line, which is all that a table shows.
pub fn for_crash(errors: String) -> String {
    let last = errors.lines().last().unwrap_or_default();
    if last.starts_with("ModuleNotFoundError: ") {
        return format!(
            "{} (install it, or pass its folder with --include DIR)\n",
            errors.trim_end()
        );
    }
    errors
}
