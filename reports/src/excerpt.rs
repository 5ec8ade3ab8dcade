//! The part of a text that is worth showing, with what differs from another text marked.

use serde::Serialize;

const MAX_LINES: usize = 60;
const MAX_LINE_CHARS: usize = 1_000;
/// What is shown before the first difference.
const LEAD_LINES: usize = 5;
const LEAD_CHARS: usize = 80;
/// Decimals this close are taken to differ only in their rounding.
const CLOSE: f64 = 1e-6;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Excerpt {
    pub title: String,
    /// Whether its marks show what is right, and not what is wrong.
    pub is_right: bool,
    pub lines: Vec<Line>,
    pub lines_before: usize,
    pub lines_after: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Line {
    pub number: usize,
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Span {
    pub text: String,
    pub is_marked: bool,
}

impl Excerpt {
    /// The beginning of a text.
    pub fn new(title: &str, text: &str) -> Self {
        Excerpt::around(title, text, &[])
    }

    /// Two outputs from just before their first difference, each with its differing tokens marked.
    pub fn compared(expected: &str, actual: &str) -> [Excerpt; 2] {
        let [right, given] = differences(expected, actual);
        let expected = Excerpt::around("expected", expected, &right);
        [Excerpt { is_right: true, ..expected }, Excerpt::around("actual", actual, &given)]
    }

    fn around(title: &str, text: &str, marks: &[&str]) -> Self {
        let mut marks = marks.iter().map(|mark| (offset(text, mark), mark.len())).peekable();
        let first = marks.peek().map_or(0, |(at, _)| text[..*at].matches('\n').count());
        let total = text.lines().count();
        let lines_before = if first < MAX_LINES - LEAD_LINES { 0 } else { first - LEAD_LINES };
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(text.lines()).skip(lines_before).take(MAX_LINES) {
            let start = offset(text, line);
            let own = std::iter::from_fn(|| marks.next_if(|(at, _)| *at <= start + line.len()));
            let own: Vec<_> = own.map(|(at, length)| at - start..at - start + length).collect();
            lines.push(Line { number, spans: spans(line, &own) });
        }
        let lines_after = total - lines_before - lines.len();
        Excerpt { title: title.to_string(), is_right: false, lines, lines_before, lines_after }
    }
}

/// Where a slice of `text` starts in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

fn spans(line: &str, marks: &[std::ops::Range<usize>]) -> Vec<Span> {
    let first = marks.first().map_or(0, |mark| mark.start);
    let is_far = first + LEAD_CHARS > MAX_LINE_CHARS;
    let start = if is_far { line.floor_char_boundary(first - LEAD_CHARS) } else { 0 };
    let end = line.floor_char_boundary(start + MAX_LINE_CHARS);
    let mut parts = vec![(if start > 0 { "… " } else { "" }, false)];
    let mut at = start;
    for mark in marks.iter().take_while(|mark| mark.start < end) {
        let stop = mark.end.min(end);
        parts.extend([(&line[at..mark.start], false), (&line[mark.start..stop], true)]);
        at = stop;
    }
    parts.extend([(&line[at..end], false), (if end < line.len() { " …" } else { "" }, false)]);
    let parts = parts.into_iter().filter(|(text, _)| !text.is_empty());
    parts.map(|(text, is_marked)| Span { text: text.to_string(), is_marked }).collect()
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
    while found[0].len().max(found[1].len()) < MAX_LINES * MAX_LINE_CHARS {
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
        let spans = excerpt.lines.iter().flat_map(|l| l.spans.iter().map(move |s| (l.number, s)));
        spans.filter(|(_, span)| span.is_marked).map(|(line, span)| (line, &*span.text)).collect()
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
        assert_eq!((actual.lines_before, actual.lines.len()), (4_995, 6));
    }

    #[test]
    fn outputs_that_differ_only_in_spaces_have_their_lines_marked() {
        let [_, actual] = Excerpt::compared("a\nb c\n", "a\nb  c\n\n");
        assert_eq!(marked(&actual), [(2, "b  c")]);
    }
}
