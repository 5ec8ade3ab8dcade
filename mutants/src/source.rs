//! A solution's source with its sites and its mutants.

use crate::language::Language;
use crate::operators::{Edit, Operators};
use crate::sites::{self, Site, SiteKind};
use crate::syntax::{Syntax, children};

/// Judges refuse sources of a quarter of this size, and a longer one is generated code.
const MAX_BYTES: usize = 512 << 10;

#[derive(Clone, Debug)]
pub struct Mutation {
    /// The site that switches to it. One without a site needs a build of its own.
    pub site: Option<usize>,
    pub edit: Edit,
}

pub struct ParsedSource {
    pub language: Language,
    pub text: String,
    pub sites: Vec<Site>,
    pub mutations: Vec<Mutation>,
    /// Where the probe's code goes.
    pub probe_at: usize,
}

impl ParsedSource {
    /// Parts that the grammar doesn't understand get no sites and no mutants.
    pub fn parse(language: Language, text: &str) -> Option<ParsedSource> {
        let syntax = Syntax::parse(language, Some(text).filter(|text| text.len() <= MAX_BYTES)?)?;
        let found = sites::find(&syntax);
        let mut operators = Operators::new(&syntax);
        let (mut sites, mut mutations) = (Vec::new(), Vec::new());
        for (site, node) in &found {
            let edits = operators.in_site(*node, &site.kind);
            if site.kind != SiteKind::Value || !edits.is_empty() {
                mutations.extend(
                    edits.into_iter().map(|edit| Mutation { site: Some(sites.len()), edit }),
                );
                sites.push(site.clone());
            }
        }
        let is_in_site = |node: tree_sitter::Node| {
            found
                .binary_search_by_key(&node.start_byte(), |(site, _)| site.range.start)
                .is_ok_and(|place| found[place].1 == node)
        };
        let constants = operators.outside_sites(is_in_site);
        mutations.extend(constants.into_iter().map(|edit| Mutation { site: None, edit }));
        let probe_at = probe_place(&syntax, text);
        Some(ParsedSource { language, text: text.to_string(), sites, mutations, probe_at })
    }

    /// The whole source with one mistake in it.
    pub fn mutated(&self, mutation: usize) -> String {
        self.edited(0..self.text.len(), mutation)
    }

    /// A part of the source that holds the mutation, with the mistake in it.
    pub fn edited(&self, part: std::ops::Range<usize>, mutation: usize) -> String {
        let Edit { range, replacement } = &self.mutations[mutation].edit;
        [&self.text[part.start..range.start], replacement, &self.text[range.end..part.end]].concat()
    }

    /// The number of the mutated line, and that line before and after, without its indentation.
    pub fn change(&self, mutation: usize) -> (usize, String, String) {
        let range = &self.mutations[mutation].edit.range;
        let (head, tail) = (&self.text[..range.start], &self.text[range.end..]);
        let lines = head.rfind('\n').map_or(0, |at| at + 1)
            ..range.end + tail.find('\n').unwrap_or(tail.len());
        let one_line = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let line = head.matches('\n').count() + 1;
        (line, one_line(&self.text[lines.clone()]), one_line(&self.edited(lines, mutation)))
    }
}

/// After whatever must come first. In C++ that is the includes, or no precompiled header is used.
fn probe_place(syntax: &Syntax, text: &str) -> usize {
    let leading = match syntax.language {
        Language::Java | Language::Rust => return text.len(),
        Language::C | Language::Cpp => "preproc_include",
        Language::Python => "future_import_statement",
    };
    let is_docstring = |node: &tree_sitter::Node| syntax.text(*node).starts_with(['"', '\'']);
    let top = children(syntax.root()).into_iter().skip_while(is_docstring);
    top.take_while(|node| node.kind() == leading).last().map_or(0, |last| last.end_byte())
}
