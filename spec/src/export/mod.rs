//! A validator that a judge builds with bare `rustc`: the reader, and finished models as literals.

mod literal;

use self::literal::Literal;
use crate::spec::Spec;

/// The text of a folder's `mod.rs`, with its modules written out in place.
macro_rules! folder {
    ($folder:literal: $($name:literal),* $(; $inner:literal = $text:expr)?) => {
        [$(($name, include_str!(concat!("../", $folder, "/", $name, ".rs")))),* $(, ($inner, $text))?]
            .into_iter()
            .fold(include_str!(concat!("../", $folder, "/mod.rs")).to_string(), |text, (name, body)| {
                text.replacen(&format!("mod {name};"), &format!("mod {name} {{\n{body}}}"), 1)
            })
    };
}

/// One Rust file that holds an input to `spec`, and to the group that its argument names.
pub fn validator_source(spec: Option<&Spec>, groups: &[(&str, &Spec)]) -> String {
    let read = folder!("model/read": "notes", "reader", "rules", "steps", "value");
    let model = folder!("model": "bag", "expr", "geometry", "graph", "memory", "op", "primes",
        "state", "test", "types", "ways"; "read" = &read);
    let scan = gainsay_core::SOURCES.get_file("scan.rs").and_then(|file| file.contents_utf8());
    let scan = scan.expect("the scanner is among the core's sources");
    let whole = spec.map(|spec| ("None".to_string(), spec));
    let groups = groups.iter().map(|&(name, spec)| (format!("Some({name:?})"), spec));
    let models: String = whole
        .into_iter()
        .chain(groups)
        .map(|(name, spec)| {
            let source = crate::syntax::with_line_feeds(spec.source());
            let comment: String = source
                .lines()
                .map(|line| format!("        // {}\n", line.escape_debug()))
                .collect();
            format!("{comment}        ({name}, {}),\n", spec.model().literal())
        })
        .collect();
    format!(
        "{}\nfn models() -> Vec<(Option<&'static str>, Model)> {{\n    vec![\n{models}    ]\n}}\n\n\
         pub mod scan {{\n{scan}}}\n\npub mod model {{\n{model}}}\n",
        include_str!("main.rs.in")
    )
}
