//! Splits C, C++ and Java into tokens, so that comments and literals are never taken for code.

use std::ops::Range;

/// A word, a number, a literal with its quotes, or one mark of punctuation.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// In bytes.
    pub start: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(first) = source[start..].chars().next() {
        let rest = &source[start..];
        start += if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else if first.is_whitespace() {
            first.len_utf8()
        } else {
            let length = token_length(rest).max(first.len_utf8());
            tokens.push(Token { text: &rest[..length], start });
            length
        };
    }
    tokens
}

fn token_length(text: &str) -> usize {
    if let Some((mark, body)) = text.strip_prefix("R\"").and_then(|raw| raw.split_once('(')) {
        let close = format!("){mark}\"");
        return body.find(&close).map_or(text.len(), |at| 3 + mark.len() + at + close.len());
    }
    if let Some(quote) = ["\"\"\"", "\"", "'"].into_iter().find(|quote| text.starts_with(quote)) {
        return literal_length(text, quote);
    }
    let is_number = text.trim_start_matches('.').starts_with(|first: char| first.is_ascii_digit());
    let continues = |&(at, letter): &(usize, char)| {
        let is_exponent = matches!(letter, '+' | '-') && text[..at].ends_with(['e', 'E']);
        is_word(letter) || is_number && (matches!(letter, '.' | '\'') || is_exponent)
    };
    text.char_indices().find(|placed| !continues(placed)).map_or(text.len(), |(at, _)| at)
}

fn literal_length(text: &str, quote: &str) -> usize {
    let bytes = text.as_bytes();
    let mut at = quote.len();
    while at < bytes.len() && !bytes[at..].starts_with(quote.as_bytes()) {
        // An apostrophe in `#error` or `#if 0` opens nothing.
        if bytes[at] == b'\n' && quote.len() == 1 {
            return at;
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + quote.len())
}

/// The arguments of the call whose name is token `name`, as ranges of tokens.
pub fn arguments(tokens: &[Token], name: usize) -> Option<Vec<Range<usize>>> {
    tokens.get(name + 1).filter(|next| next.text == "(")?;
    let (mut found, mut start, mut depth) = (Vec::new(), name + 2, 0);
    for (at, token) in tokens.iter().enumerate().skip(start) {
        match (token.text, depth) {
            ("," | ")", 0) => {
                found.push(start..at);
                start = at + 1;
                if token.text == ")" {
                    return Some(found);
                }
            }
            ("(" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", _) => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The source with each range replaced. An edit that overlaps an earlier one is dropped.
pub fn edited(source: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut copied) = (String::new(), 0);
    for (range, text) in edits {
        if range.start >= copied {
            result.extend([&source[copied..range.start], &text]);
            copied = range.end;
        }
    }
    result + &source[copied..]
}
