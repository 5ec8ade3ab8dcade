//! Reads an input token by token, strictly or forgivingly, and says where it breaks a rule.

use std::fmt;

/// `Strict` holds an input to the byte, as a judge's validator does. `Forgiving` takes any layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    Strict,
    Forgiving,
}

/// A broken rule, and its place counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub line: usize,
    pub column: usize,
    pub rule: String,
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.rule)
    }
}

impl std::error::Error for Invalid {}

impl Invalid {
    /// The rule broken at byte `offset` of `text`.
    pub fn at(text: &[u8], offset: usize, rule: impl Into<String>) -> Self {
        let before = &text[..offset.min(text.len())];
        let line_start = before.iter().rposition(|&b| b == b'\n').map_or(0, |i| i + 1);
        Invalid {
            line: 1 + before.iter().filter(|&&b| b == b'\n').count(),
            column: 1 + before.len() - line_start,
            rule: rule.into(),
        }
    }
}

/// A user's token as a message may show it: short, and with control characters escaped.
pub fn quoted(token: &[u8]) -> String {
    const SHOWN: usize = 24;
    let start = String::from_utf8_lossy(&token[..token.len().min(SHOWN)]);
    format!("`{}{}`", start.escape_debug(), if token.len() > SHOWN { "..." } else { "" })
}

pub struct Scanner<'a> {
    text: &'a [u8],
    offset: usize,
    token_start: usize,
    /// The most bytes that the next token may have.
    token_limit: usize,
    strictness: Strictness,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a [u8], strictness: Strictness) -> Self {
        Scanner { text, offset: 0, token_start: 0, token_limit: usize::MAX, strictness }
    }

    pub fn is_strict(&self) -> bool {
        self.strictness == Strictness::Strict
    }

    /// Where the token last read begins.
    pub fn token_start(&self) -> usize {
        self.token_start
    }

    /// What is still to be read.
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.offset..]
    }

    pub fn invalid_at(&self, offset: usize, rule: impl Into<String>) -> Invalid {
        Invalid::at(self.text, offset, rule)
    }

    /// Blames the token last read.
    pub fn invalid(&self, rule: impl Into<String>) -> Invalid {
        self.invalid_at(self.token_start, rule)
    }

    /// Cuts the next token short, for a field that the next one touches.
    pub fn limit_next_token(&mut self, bytes: usize) {
        self.token_limit = bytes;
    }

    /// The next run of characters that aren't white space. `what` names it for the error.
    pub fn token(&mut self, what: &str) -> Result<&'a [u8], Invalid> {
        self.skip_forgiven_space();
        let rest = &self.text[self.offset..];
        let rest = &rest[..rest.len().min(std::mem::replace(&mut self.token_limit, usize::MAX))];
        let length = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
        if length == 0 {
            return Err(self.expected(what));
        }
        self.token_start = self.offset;
        self.offset += length;
        Ok(&rest[..length])
    }

    pub fn integer(&mut self, what: &str, lo: i64, hi: i64) -> Result<i64, Invalid> {
        let token = self.token(what)?;
        let signed = matches!(token[0], b'-' | b'+');
        let digits = &token[usize::from(signed)..];
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            self.offset = self.token_start;
            return Err(self.expected(&format!("{what} (an integer)")));
        }
        if self.is_strict() && (token[0] == b'+' || (digits[0] == b'0' && token.len() > 1)) {
            let found = quoted(token);
            return Err(self.invalid(format!("{what} has a needless sign or zero: {found}")));
        }
        match std::str::from_utf8(token).ok().and_then(|text| text.parse().ok()) {
            Some(value) if lo <= value && value <= hi => Ok(value),
            _ => Err(self.invalid(format!("{what} must be {lo} to {hi}, not {}", quoted(token)))),
        }
    }

    /// An `integer` that counts something.
    pub fn count(&mut self, what: &str, lo: usize, hi: usize) -> Result<usize, Invalid> {
        self.integer(what, lo as i64, hi as i64).map(|value| value as usize)
    }

    pub fn space(&mut self) -> Result<(), Invalid> {
        self.separator(b' ', "a single space")
    }

    pub fn end_of_line(&mut self) -> Result<(), Invalid> {
        self.separator(b'\n', "the end of the line")
    }

    /// Whether another token follows on the current line.
    pub fn line_goes_on(&self) -> bool {
        let next = self.text[self.offset..].iter().find(|&&b| b != b' ' && b != b'\t');
        matches!(next, Some(byte) if !byte.is_ascii_whitespace())
    }

    /// `after` says what the file should have ended with.
    pub fn end_of_file(&mut self, after: impl fmt::Display) -> Result<(), Invalid> {
        self.skip_forgiven_space();
        if self.offset == self.text.len() {
            return Ok(());
        }
        Err(self.expected(&format!("the end of the file after {after}")))
    }

    fn separator(&mut self, byte: u8, what: &str) -> Result<(), Invalid> {
        if self.is_strict() {
            if self.text.get(self.offset) != Some(&byte) {
                return Err(self.expected(what));
            }
            self.offset += 1;
        }
        Ok(())
    }

    fn skip_forgiven_space(&mut self) {
        if !self.is_strict() {
            let rest = &self.text[self.offset..];
            self.offset += rest.iter().take_while(|b| b.is_ascii_whitespace()).count();
        }
    }

    #[cold]
    fn expected(&self, what: &str) -> Invalid {
        let rest = &self.text[self.offset..];
        let found = match rest {
            [] => "the end of the file".to_string(),
            [b'\n', ..] => "the end of the line".to_string(),
            [b'\r', ..] => "a carriage return (CRLF line ending)".to_string(),
            [b' ', ..] => "a space".to_string(),
            [b'\t', ..] => "a tab".to_string(),
            [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                "a byte-order mark".to_string()
            }
            _ => quoted(rest.split(u8::is_ascii_whitespace).next().unwrap_or(rest)),
        };
        self.invalid_at(self.offset, format!("expected {what}, found {found}"))
    }
}
