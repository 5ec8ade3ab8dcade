//! A mutant schema: one source that holds many mutants, of which each run switches one on.

use std::collections::BTreeMap;

use crate::language::Language;
use crate::sites::{Site, SiteKind};
use crate::source::ParsedSource;

/// A number that no mutant has. A site without mutants asks for it, only to be counted.
const NO_MUTANT: usize = 1_000_000;
/// Rust refuses to compile some of the mistakes that it can foresee.
const RUST_LINTS: &str = "#![allow(warnings, arithmetic_overflow, unconditional_panic)]\n";

/// The sites that are instrumented, each with the mutations that it can switch to.
pub type SiteSelection = BTreeMap<usize, Vec<usize>>;

pub struct Schema {
    pub text: String,
    /// From which line on the text is which site's, and which of its mutations.
    origins: Vec<(usize, usize, Option<usize>)>,
    lines: usize,
}

/// The number that switches a mutation on. 0 runs the original.
pub fn number(mutation: usize) -> usize {
    mutation + 1
}

impl Schema {
    pub fn new(source: &ParsedSource, selection: &SiteSelection) -> Schema {
        let mut schema = Schema { text: String::new(), origins: Vec::new(), lines: 1 };
        let probe = format!("\n{}", source.language.probe(source.sites.len()));
        let is_probe_last = source.probe_at == source.text.len();
        let mut copied = if is_probe_last { 0 } else { source.probe_at };
        schema.push(if source.language == Language::Rust { RUST_LINTS } else { "" });
        schema.push(&source.text[..copied]);
        schema.push(if is_probe_last { "" } else { &probe });
        for (&site, mutations) in selection {
            let Some(Site { range, .. }) = source.sites.get(site) else { continue };
            schema.push(&source.text[copied..range.start]);
            schema.switch(source, site, mutations);
            copied = range.end;
        }
        schema.push(&source.text[copied..]);
        schema.push(if is_probe_last { &probe } else { "" });
        schema
    }

    fn push(&mut self, text: &str) {
        self.lines += text.matches('\n').count();
        self.text += text;
    }

    /// Writes a site with each alternative on a line of its own, so that errors can be traced to it.
    fn switch(&mut self, source: &ParsedSource, index: usize, mutations: &[usize]) {
        let (site, language) = (&source.sites[index], source.language);
        let original = &source.text[site.range.clone()];
        let (open, alternative, otherwise) = patterns(language, &site.kind);
        let mut alternatives: Vec<(Option<usize>, String)> =
            mutations.iter().map(|&m| (Some(m), source.edited(site.range.clone(), m))).collect();
        if alternatives.is_empty() {
            alternatives.push((None, original.to_string()));
        }
        let (call, variable) = language.probe_names();
        let line_break = match &site.kind {
            SiteKind::Statement { indentation } => format!("\n{indentation}"),
            _ => "\n".to_string(),
        };
        self.push(open);
        for (place, (mutation, code)) in alternatives.into_iter().enumerate() {
            let active = if place == 0 { format!("{call}({index})") } else { variable.to_string() };
            let test = format!("{active} == {}", mutation.map_or(NO_MUTANT, number));
            self.push(&line_break);
            self.origins.push((self.lines, index, mutation));
            // Python's `else` and `if` make one word.
            self.push(if place > 0 && alternative.ends_with(": CODE") { "el" } else { "" });
            self.push(&alternative.replace("TEST", &test).replace("CODE", &code));
        }
        self.push(&line_break);
        self.origins.push((self.lines, index, None));
        self.push(&otherwise.replace("CODE", original));
    }

    /// Takes out of the selection what a compiler's messages blame.
    pub fn drop_blamed(&self, messages: &str, selection: &mut SiteSelection) {
        for line in messages.lines().filter_map(blamed_line) {
            let before = self.origins.partition_point(|&(start, ..)| start <= line);
            let Some(&(_, site, mutation)) = self.origins[..before].last() else { continue };
            match (mutation, selection.get_mut(&site)) {
                (Some(mutation), Some(own)) => own.retain(|&other| other != mutation),
                _ => drop(selection.remove(&site)),
            }
        }
    }
}

/// What opens a switch, one alternative, and the original that ends it.
fn patterns(language: Language, kind: &SiteKind) -> (&'static str, &'static str, &'static str) {
    match (language, kind) {
        (Language::Python, SiteKind::Statement { .. }) => ("", "if TEST: CODE", "else: CODE"),
        (Language::Python, _) => ("(", "(CODE) if TEST else", "(CODE))"),
        (Language::Rust, SiteKind::Statement { .. }) => ("", "if TEST { CODE } else", "{ CODE }"),
        (Language::Rust, _) => ("(", "if TEST { CODE } else", "{ CODE })"),
        (_, SiteKind::Statement { .. }) => ("{", "if (TEST) { CODE } else", "{ CODE } }"),
        (_, SiteKind::Condition) => ("(", "TEST ? !!(CODE) :", "!!(CODE))"),
        _ => ("(", "TEST ? (CODE) :", "(CODE))"),
    }
}

/// The line of the program's own file that one line of gcc's, javac's, rustc's or Python's names.
fn blamed_line(message: &str) -> Option<usize> {
    if let Some((_, line)) = message.split_once("\", line ") {
        return line.split(',').next()?.trim().parse().ok();
    }
    let is_blame =
        ["error", "required from here", "--> "].iter().any(|sign| message.contains(sign));
    let mut parts = message.trim_start().trim_start_matches("--> ").split(':');
    let is_own = parts.next().is_some_and(|file| !file.starts_with('/'));
    parts.next()?.parse().ok().filter(|_| is_blame && is_own)
}
