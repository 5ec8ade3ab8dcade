//! The warnings of GCC and Clang that bear on a fault.

use std::fmt;

use crate::source::Source;

/// Turns on those that are off by default. They cost the compiler next to nothing.
pub const FLAGS: [&str; 5] =
    ["-Wformat", "-Wreturn-type", "-Wuninitialized", "-Warray-bounds", "-Wsequence-point"];
/// Parts of the names of the warnings that are kept, beside those on formats.
const KEPT: [&str; 11] = [
    "uninitialized",
    "-Wreturn-type",
    "-Wreturn-local-addr",
    "-Woverflow",
    "-Winteger-overflow",
    "-Wshift-count-",
    "-Warray-bounds",
    "-Waggressive-loop",
    "-Wsequence-point",
    "-Wunsequenced",
    "-Wdiv-by-zero",
];

/// A line of the program's own source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    pub number: usize,
    pub text: String,
}

impl fmt::Display for SourceLine {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.file, self.number, self.text)
    }
}

impl SourceLine {
    /// The line that a tool means by `path:line` or `path:line:column`, if it is the program's.
    pub(crate) fn at(place: &str, source: &Source) -> Option<Self> {
        let mut parts = place.split(':');
        let (path, number) = (crate::source::normal(parts.next()?), parts.next()?.parse().ok()?);
        let is_named = |name: &&String| path.ends_with(name) && !path.starts_with("/usr");
        let file = source.files.keys().filter(is_named).max_by_key(|name| name.len())?;
        let text = source.text(file);
        let text = text.lines().nth(usize::checked_sub(number, 1)?)?.trim().to_owned();
        Some(Self { file: source.shown_name(file).to_owned(), number, text })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub line: SourceLine,
    pub message: String,
    /// The column, if the warning is of a `printf` or `scanf` format that doesn't match its argument.
    pub(crate) mismatch: Option<usize>,
}

impl Warning {
    pub(crate) fn is_mismatch(&self) -> bool {
        self.mismatch.is_some()
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.line.file, self.line.number, self.message)
    }
}

pub fn parse(messages: &str, source: &Source) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut caller = None;
    for said in messages.replace(['‘', '’'], "'").lines() {
        if let Some((_, place)) = said.rsplit_once("' at ") {
            caller = caller.or_else(|| SourceLine::at(place, source));
        }
        let Some((place, rest)) = said.split_once(": warning: ") else { continue };
        let (message, option) = rest.rsplit_once(" [").unwrap_or((rest, ""));
        let is_mismatch = option.starts_with("-Wformat") && is_mismatch(message);
        // An uninitialised variable is often first read inside a function of the library's.
        let caller = caller.take().filter(|_| option.contains("uninitialized"));
        if let Some(line) = SourceLine::at(place, source).or(caller)
            && (is_mismatch || KEPT.iter().any(|kept| option.contains(kept)))
        {
            let column = place.split(':').nth(2).and_then(|column| column.parse().ok());
            let mismatch = column.filter(|_| is_mismatch);
            let warning = Warning { line, message: message.to_owned(), mismatch };
            warnings.extend(Some(warning).filter(|warning| !warnings.contains(warning)));
        }
    }
    warnings
}

/// Whether the value that is read or printed has another size or kind than the format says.
fn is_mismatch(message: &str) -> bool {
    if message.contains("expects a matching") || message.contains("more '%' conversions") {
        return true;
    }
    // The last name that is quoted is the type behind any alias.
    let class_in = |half: &str| half.rsplit('\'').nth(1).map(class);
    let Some((expected, given)) = message.split_once(" but ") else { return false };
    // `%d` for a size is right on the 32-bit judges where the habit was formed, and harmless here.
    let is_size = ["size_t", "size_type", "difference_type", "ptrdiff_t"]
        .iter()
        .any(|name| given.contains(name))
        || ["'long unsigned int'", "'long int'"].iter().any(|name| {
            given.ends_with(&format!("type {name}")) && class_in(expected) == Some((false, "int"))
        });
    let is_harmless = is_size && !given.contains('*') || expected.contains("field ");
    !is_harmless && class_in(expected) != class_in(given)
}

/// Whether the type is a pointer, and the size and kind of number in it.
fn class(name: &str) -> (bool, &'static str) {
    let kinds = ["long double", "double", "float", "__int128", "long", "short", "char", "bool"];
    let kind = kinds.into_iter().find(|kind| name.contains(kind)).unwrap_or("int");
    let is_pointer = name.contains('*');
    let promoted = match kind {
        "short" | "char" | "bool" if !is_pointer => "int",
        "float" if !is_pointer => "double",
        _ => kind,
    };
    (is_pointer, promoted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_size_or_kind_is_a_mismatch() {
        for (expected, given, is_real) in [
            ("'int*'", "'ll*' {aka 'long long int*'}", true),
            ("'long long int*'", "'int*'", true),
            ("'int'", "'long long int'", true),
            ("'int'", "'int64_t' {aka 'long int'}", true),
            ("'double'", "'long double'", true),
            ("'int*'", "'int'", true),
            ("'long long int*'", "'int64_t*' {aka 'long int*'}", false),
            ("'char*'", "'char (*)[10]'", false),
            ("'int'", "'std::vector<int>::size_type' {aka 'long unsigned int'}", false),
            ("'int'", "'long int'", false),
        ] {
            let message = format!(
                "format '%_' expects argument of type {expected}, but argument 2 has type {given}"
            );
            assert_eq!(is_mismatch(&message), is_real, "{message}");
        }
    }
}
