//! What is wrong with a spec, shown with the spot that it is about.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use gainsay_core::generator::Unsatisfied;
use gainsay_core::scan::Invalid;

/// A longer line is cut to the part around the spot.
const SHOWN_COLUMNS: usize = 100;

/// A spec that is refused. It reads as one line with the place and the rule, and then a snippet.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(String);

impl SpecError {
    /// A slip at one spot of the spec `text`, which the user knows as `name`.
    pub(crate) fn at(name: &str, text: &str, invalid: &Invalid) -> SpecError {
        let line = shown_line(text, invalid.line);
        let start = line.char_indices().nth(invalid.column - 1).map_or(line.len(), |(at, _)| at);
        let mut rest = line[start..].chars();
        let word = line[start..].find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let first = rest.next().map_or(0, char::len_utf8);
        let end = start + word.unwrap_or(line.len() - start).max(first);
        SpecError(format!("{name}: {invalid}\n{}", snippet(&line, invalid.line, start..end)))
    }

    /// A spec that gives no case. The reason begins with the line to blame, as `line 3: `.
    pub(crate) fn in_line(name: &str, text: &str, reason: &Unsatisfied) -> SpecError {
        let blamed = reason.0.strip_prefix("line ").and_then(|rest| rest.split(':').next());
        let number = blamed.and_then(|number| number.parse().ok()).unwrap_or(1);
        let line = shown_line(text, number);
        let span = line.len() - line.trim_start().len()..line.len();
        SpecError(format!("{name}: {reason}\n{}", snippet(&line, number, span)))
    }
}

/// The line as the lexer counts them, with nothing in it that could steer a terminal.
fn shown_line(text: &str, number: usize) -> String {
    let text = crate::syntax::with_line_feeds(text);
    let line = text.split('\n').nth(number - 1).unwrap_or_default();
    line.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

fn snippet(line: &str, number: usize, span: std::ops::Range<usize>) -> String {
    let mark = AnnotationKind::Primary.span(span);
    let source = Snippet::source(line).line_start(number).annotation(mark);
    let report = [Group::with_level(Level::ERROR).element(source)];
    Renderer::plain().term_width(SHOWN_COLUMNS).render(&report)
}
