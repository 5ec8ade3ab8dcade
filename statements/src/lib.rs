//! Drafts an input spec from a problem's statement, from its samples alone, or from a
//! checktestdata file. See docs/statements.md.
//!
//! `page` parts a statement into sections and `syntax` those into sentences. `layout` finds which
//! values stand on which lines, and `claims` what the sentences say of them. `draft` writes both as
//! a spec, and tries it on the samples.

mod beside;
mod claims;
mod ctd;
mod draft;
mod guess;
mod judging;
mod layout;
mod page;
mod syntax;

use std::path::Path;

use gainsay_core::files::{FileError, has_extension, read_text};
use gainsay_core::text::number;

pub use crate::beside::samples_below;
use crate::claims::{Findings, Standing};
pub use crate::ctd::from_checktestdata;
pub use crate::draft::{Draft, caveats};
pub use crate::guess::guess;
pub use crate::judging::Judging;
use crate::page::Page;
pub use crate::page::Sample;

/// Many times a page that was saved with its formulas drawn.
pub const MAX_STATEMENT_BYTES: usize = 4 << 20;
/// The text that remains without markup and samples. The longest statements have a tenth of it.
const MAX_PROSE_BYTES: usize = 200_000;

/// Why no spec can be drafted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("over the limit of {} bytes for {}", number(*.0 as u64), .1)]
    TooLarge(usize, &'static str),
    #[error("this is no statement: it has no section called Input, and no sample")]
    NoStatement,
    #[error(
        "no format was found: the input section wasn't understood, and there is no sample to guess from"
    )]
    NoFormat,
    #[error("the samples have no format in common: write a spec")]
    NoCommonFormat,
    #[error(
        "the problem is interactive, so the statement doesn't give the format of its tests: {0}"
    )]
    Interactive(String),
}

/// All that a statement says to a judge.
#[derive(Clone, Debug)]
pub struct Statement {
    /// A statement whose input can't be told still has samples and limits.
    pub draft: Result<Draft, Refusal>,
    pub samples: Vec<Sample>,
    pub judging: Judging,
}

impl Statement {
    /// Reads the file, or standard input for `-`. If it holds no samples, those beside it count.
    pub fn open(path: &Path) -> Result<Statement, FileError> {
        let text = read_text(path)?;
        Statement::read(&text, beside::samples(path)?).map_err(|cause| FileError::new(path, cause))
    }

    /// `beside` are samples that are kept outside the statement, as in an ICPC package.
    pub fn read(text: &str, beside: Vec<Sample>) -> Result<Statement, Refusal> {
        if text.len() > MAX_STATEMENT_BYTES {
            return Err(Refusal::TooLarge(MAX_STATEMENT_BYTES, "a statement"));
        }
        let mut page = Page::read(text);
        if page.texts().map(str::len).sum::<usize>() > MAX_PROSE_BYTES {
            return Err(Refusal::TooLarge(MAX_PROSE_BYTES, "a statement's text"));
        }
        let judging = Judging::of(&page);
        if page.input.is_empty() && page.samples.is_empty() && judging.interaction.is_none() {
            return Err(Refusal::NoStatement);
        }
        if page.samples.is_empty() {
            page.samples = beside;
        }
        let draft = match &judging.interaction {
            Some(quote) => Err(Refusal::Interactive(quote.clone())),
            None => draft(&page),
        };
        Ok(Statement { draft, samples: page.samples, judging })
    }
}

/// The text of a spec file. A `.ctd` file is translated.
pub fn read_spec(path: &Path) -> Result<String, FileError> {
    let text = read_text(path)?;
    if !has_extension(path, &["ctd"]) {
        return Ok(text);
    }
    from_checktestdata(&text)
        .map_err(|invalid| FileError::new(path, format!("line {}: {}", invalid.line, invalid.rule)))
}

fn draft(page: &Page) -> Result<Draft, Refusal> {
    let samples: Vec<&str> = page.samples.iter().map(|sample| sample.input.as_str()).collect();
    let mut findings = Findings::default();
    findings.read_constraints(&page.constraints);
    let layout = layout::read(page, &mut findings);
    findings.read_story(&page.story);
    findings.read_promises(&page.output);
    findings.read_remarks(&page.remarks);
    findings.read_effects(page.story.iter().chain(&page.input));
    let mut caveats = Vec::new();
    if let Some(layout) = layout {
        match draft::of_statement(layout, &findings, &samples) {
            Ok(draft) => return Ok(draft),
            Err(cause) => caveats.extend(cause),
        }
    }
    if samples.is_empty() {
        return Err(Refusal::NoFormat);
    }
    let claimed = findings
        .claims
        .iter()
        .filter(|claim| claim.standing == Standing::Stated && !claim.facts.is_empty());
    let quotes = claimed.map(|claim| &claim.quote).chain(&findings.unread);
    caveats.extend(quotes.map(|quote| draft::unchecked(quote)));
    guess::with_caveats(&samples, caveats)
}
