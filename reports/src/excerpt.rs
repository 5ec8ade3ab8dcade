//! The part of a text that is worth showing, with what differs from another text marked.

use std::ops::Range;

use serde::{Serialize, Serializer};

/// As much as a page shows without becoming slow.
const PAGE: Bounds = Bounds { lines: 60, width: 1_000 };
/// What is shown before the first difference.
const LEAD_LINES: usize = 5;
const LEAD_BYTES: usize = 80;
/// Java names an exception in the first lines of its trace, and Python in the last.
const LOG_HEAD: usize = 4;
const LOG_TAIL: usize = 12;
/// Decimals this close are taken to differ only in their rounding.
const CLOSE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub struct Excerpt {
    pub title: String,
    text: String,
    marks: Vec<Range<usize>>,
    /// Whether its marks show what is right, and not what is wrong.
    pub(crate) is_right: bool,
    part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    /// From the beginning, or from just before a first mark that lies further on.
    Leading,
    BothEnds,
    Whole,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub lines: usize,
    /// In bytes.
    pub width: usize,
}

/// An excerpt, cut to a size.
#[derive(Serialize)]
pub(crate) struct View<'a> {
    pub title: &'a str,
    pub is_right: bool,
    pub lines: Vec<Line<'a>>,
    pub skipped_after: usize,
}

#[derive(Serialize)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub skipped_before: usize,
    pub spans: Vec<Span<'a>>,
}

#[derive(Serialize)]
pub(crate) struct Span<'a> {
    pub text: &'a str,
    pub is_marked: bool,
}

impl Excerpt {
    /// The beginning of a text.
    pub fn new(title: &str, text: &str) -> Self {
        let (title, text) = (title.to_string(), text.to_string());
        Excerpt { title, text, marks: Vec::new(), is_right: false, part: Part::Leading }
    }

    pub fn whole(title: &str, text: &str) -> Self {
        Excerpt { part: Part::Whole, ..Excerpt::new(title, text) }
    }

    /// The first and the last lines of what a program wrote to standard error.
    pub fn log(title: &str, text: &str) -> Self {
        Excerpt { part: Part::BothEnds, ..Excerpt::new(title, text) }
    }

    /// Two outputs from just before their first difference, each with its differing tokens marked.
    pub fn compared(expected: &str, actual: &str) -> [Excerpt; 2] {
        let marked = |title, text, tokens: Vec<&str>| {
            let range = |token: &str| offset(text, token)..offset(text, token) + token.len();
            Excerpt { marks: tokens.into_iter().map(range).collect(), ..Excerpt::new(title, text) }
        };
        let [right, given] = differences(expected, actual);
        let expected = Excerpt { is_right: true, ..marked("expected", expected, right) };
        [expected, marked("actual", actual, given)]
    }

    pub(crate) fn show_whole(&mut self) {
        self.part = Part::Whole;
    }

    pub(crate) fn view(&self, size: Bounds) -> View<'_> {
        let text = &*self.text;
        let total = text.lines().count();
        let first = self.marks.first().map_or(0, |mark| text[..mark.start].matches('\n').count());
        let start = if first < size.lines - LEAD_LINES { 0 } else { first - LEAD_LINES };
        let is_shown = |index: usize| match self.part {
            Part::Leading => (start..start + size.lines).contains(&index),
            Part::BothEnds => index < LOG_HEAD || index + LOG_TAIL >= total,
            Part::Whole => true,
        };
        let width = if self.part == Part::Whole { text.len() + LEAD_BYTES } else { size.width };
        let (mut marks, mut lines, mut next) = (self.marks.iter().peekable(), Vec::new(), 0);
        for (index, line) in text.lines().enumerate().filter(|(index, _)| is_shown(*index)) {
            let at = offset(text, line);
            let own = std::iter::from_fn(|| marks.next_if(|mark| mark.start <= at + line.len()));
            let own: Vec<_> = own.map(|mark| mark.start - at..mark.end - at).collect();
            let spans = spans(line, &own, width);
            lines.push(Line { number: index + 1, skipped_before: index - next, spans });
            next = index + 1;
        }
        View { title: &self.title, is_right: self.is_right, lines, skipped_after: total - next }
    }
}

impl Serialize for Excerpt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view(PAGE).serialize(serializer)
    }
}

/// Where a slice of `text` starts in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

fn spans<'a>(line: &'a str, marks: &[Range<usize>], width: usize) -> Vec<Span<'a>> {
    let first = marks.first().map_or(0, |mark| mark.start);
    let is_far = line.len() > width && first + LEAD_BYTES > width;
    let start = if is_far { line.floor_char_boundary(first - LEAD_BYTES) } else { 0 };
    let end = line.floor_char_boundary(start + width);
    let mut parts = vec![(if start > 0 { "... " } else { "" }, false)];
    let mut at = start;
    for mark in marks.iter().take_while(|mark| mark.start < end) {
        let stop = mark.end.min(end);
        parts.extend([(&line[at..mark.start], false), (&line[mark.start..stop], true)]);
        at = stop;
    }
    parts.extend([(&line[at..end], false), (if end < line.len() { " ..." } else { "" }, false)]);
    let parts = parts.into_iter().filter(|(text, _)| !text.is_empty());
    parts.map(|(text, is_marked)| Span { text, is_marked }).collect()
}

/// A judge compares by position, so no edit script is sought. The first of these that finds
/// anything counts: tokens beyond rounding, any tokens, whole lines.
fn differences<'a>(expected: &'a str, actual: &'a str) -> [Vec<&'a str>; 2] {
    let tokens = || [expected, actual].map(str::split_ascii_whitespace);
    let is_found = |found: &[Vec<&str>; 2]| found.iter().any(|marks| !marks.is_empty());
    Some(unlike(tokens(), |a, b| a == b || is_rounding(a, b)))
        .filter(is_found)
        .or_else(|| Some(unlike(tokens(), |a, b| a == b)).filter(is_found))
        .unwrap_or_else(|| unlike([expected, actual].map(str::lines), |a, b| a == b))
}

fn unlike<'a>(
    [mut left, mut right]: [impl Iterator<Item = &'a str>; 2],
    is_alike: fn(&str, &str) -> bool,
) -> [Vec<&'a str>; 2] {
    let mut found = [Vec::new(), Vec::new()];
    // No excerpt has room for more.
    while found[0].len().max(found[1].len()) < PAGE.lines * PAGE.width {
        match (left.next(), right.next()) {
            (None, None) => break,
            (Some(a), Some(b)) if is_alike(a, b) => {}
            (a, b) => {
                found[0].extend(a);
                found[1].extend(b);
            }
        }
    }
    found
}

fn is_rounding(a: &str, b: &str) -> bool {
    let numbers = a.parse::<f64>().ok().zip(b.parse::<f64>().ok());
    (a.contains('.') || b.contains('.'))
        && numbers.is_some_and(|(a, b)| (a - b).abs() <= CLOSE * a.abs().max(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(excerpt: &Excerpt) -> Vec<(usize, &str)> {
        let lines = excerpt.view(PAGE).lines.into_iter();
        let spans = lines.flat_map(|l| l.spans.into_iter().map(move |s| (l.number, s)));
        spans.filter(|(_, span)| span.is_marked).map(|(line, span)| (line, span.text)).collect()
    }

    #[test]
    fn only_the_tokens_that_differ_are_marked_whatever_the_layout() {
        let [expected, actual] = Excerpt::compared("1 2\n0.5 4\n", "1\r\n2 0.5000001  5 é\n");
        assert_eq!(marked(&expected), [(2, "4")]);
        assert_eq!(marked(&actual), [(2, "5"), (2, "é")]);
    }

    #[test]
    fn a_difference_far_down_or_far_along_is_brought_into_view() {
        let lead = "é\n".repeat(5_000) + &"é ".repeat(5_000);
        let [_, actual] = Excerpt::compared(&format!("{lead}7\n"), &format!("{lead}8\n"));
        assert_eq!(marked(&actual), [(5_001, "8")]);
        let lines = actual.view(PAGE).lines;
        assert_eq!((lines[0].skipped_before, lines.len()), (4_995, 6));
    }

    #[test]
    fn outputs_that_differ_only_in_spaces_have_their_lines_marked() {
        let [_, actual] = Excerpt::compared("a\nb c\n", "a\nb  c\n\n");
        assert_eq!(marked(&actual), [(2, "b  c")]);
    }
}
