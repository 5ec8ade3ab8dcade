//! Comparing an output with the right one, token by token.

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;
use gainsay_core::scan::quoted;

use crate::attempt::Care;
use crate::fault::Fault;
use crate::judge::Comparison;

/// The settings are those of the problem package format's default output validator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tokens {
    pub case_sensitive: bool,
    /// Whether the white space around tokens must match too.
    pub space_change_sensitive: bool,
    /// A number passes if it is within either tolerance.
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    /// Whether an error passes that only binary rounding puts above the tolerance.
    pub forgives_rounding: bool,
}

impl Default for Tokens {
    fn default() -> Self {
        Tokens { case_sensitive: true, forgives_rounding: true, ..Tokens::ICPC }
    }
}

impl Tokens {
    /// The default output validator without flags.
    pub const ICPC: Tokens = Tokens {
        case_sensitive: false,
        space_change_sensitive: false,
        absolute_tolerance: None,
        relative_tolerance: None,
        forgives_rounding: false,
    };

    /// Byte for byte.
    pub const EXACT: Tokens =
        Tokens { case_sensitive: true, space_change_sensitive: true, ..Tokens::ICPC };

    /// With this as both the absolute and the relative tolerance.
    pub fn within(self, tolerance: Option<f64>) -> Tokens {
        Tokens { absolute_tolerance: tolerance, relative_tolerance: tolerance, ..self }
    }

    /// The first difference, with its line in `actual`.
    pub fn first_difference(&self, expected: &[u8], actual: &[u8]) -> Option<String> {
        if expected == actual {
            return None;
        }
        let (mut right, mut given) = (Reader::new(expected), Reader::new(actual));
        loop {
            let (right_space, given_space) = (right.take(true), given.take(true));
            if self.space_change_sensitive && right_space != given_space {
                let (right, found) = (show_space(right_space), show_space(given_space));
                return Some(format!("line {}: expected {right}, found {found}", given.line()));
            }
            let (right_token, given_token) = (right.take(false), given.take(false));
            if right_token.is_empty() && given_token.is_empty() {
                return None;
            }
            if let Some(excess) = self.mismatch(right_token, given_token) {
                let (right, found) = (show_token(right_token), show_token(given_token));
                let place = given.place();
                return Some(format!("{place}: expected {right}, found {found}{excess}"));
            }
        }
    }

    fn is_tolerant(&self) -> bool {
        self.absolute_tolerance.or(self.relative_tolerance).is_some()
    }

    /// `None` if the token passes, and otherwise what there is to add about it.
    fn mismatch(&self, right: &[u8], given: &[u8]) -> Option<String> {
        if right == given || !self.case_sensitive && right.eq_ignore_ascii_case(given) {
            return None;
        }
        let Some((right, given)) = number(right).zip(number(given)).filter(|_| self.is_tolerant())
        else {
            return Some(String::new());
        };
        let relative = self.relative_tolerance.unwrap_or(0.0) * right.abs();
        let tolerance = self.absolute_tolerance.unwrap_or(0.0).max(relative);
        // In binary, 0.100001 - 0.1 comes out a hair above 0.000001.
        let rounding = (f64::EPSILON * (right.abs() + tolerance) * 2.0).min(tolerance / 1e3);
        let rounding = if self.forgives_rounding { rounding } else { 0.0 };
        let error = (given - right).abs();
        (error > tolerance + rounding).then(|| format!(" (off by {error:.1e})"))
    }
}

impl Comparison for Tokens {
    fn difference(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        _: Care,
        _: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        let is_nan = |token: &[u8]| token.strip_prefix(b"-").unwrap_or(token) == b"nan";
        if self.is_tolerant() && expected.split(u8::is_ascii_whitespace).any(is_nan) {
            return Err(Fault::on_input("the right answer is given as `nan`", input.text()));
        }
        Ok(self.first_difference(expected, actual))
    }
}

/// `nan` and `inf` are words, not numbers, so no tolerance lets them pass.
fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn show_token(token: &[u8]) -> String {
    if token.is_empty() { "the end of the output".to_string() } else { quoted(token) }
}

fn show_space(space: &[u8]) -> String {
    if space.is_empty() { "no white space".to_string() } else { quoted(space) }
}

struct Reader<'a> {
    text: &'a [u8],
    /// What was taken last.
    taken: std::ops::Range<usize>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a [u8]) -> Self {
        Reader { text, taken: 0..0 }
    }

    /// The next stretch of white space, or of anything else. It may be empty.
    fn take(&mut self, space: bool) -> &'a [u8] {
        let start = self.taken.end;
        let length = self.text[start..].iter().take_while(|byte| is_space(byte) == space).count();
        self.taken = start..start + length;
        &self.text[start..start + length]
    }

    fn line(&self) -> usize {
        1 + self.text[..self.taken.start].iter().filter(|&&byte| byte == b'\n').count()
    }

    /// The line of the last token, and its number in that line unless it is the first.
    fn place(&self) -> String {
        let before = self.text[..self.taken.start].rsplit(|&byte| byte == b'\n').next();
        match before.unwrap_or_default().split(is_space).filter(|t| !t.is_empty()).count() {
            0 => format!("line {}", self.line()),
            earlier => format!("line {}, token {}", self.line(), earlier + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(tokens: Tokens, expected: &str, actual: &str) -> bool {
        tokens.first_difference(expected.as_bytes(), actual.as_bytes()).is_none()
    }

    #[test]
    fn layout_is_ignored_and_letter_case_is_not() {
        assert!(passes(Tokens::default(), "1 2\nYES\n", " 1\t2 \r\n\x0b\x0cYES"));
        assert!(!passes(Tokens::default(), "YES\n", "yes\n"));
        assert!(passes(Tokens::ICPC, "YES\n", "yes\n"));
        assert!(!passes(Tokens::ICPC, "1.0\n", "1\n"));
    }

    #[test]
    fn the_difference_names_its_line() {
        let difference = |actual: &[u8]| Tokens::default().first_difference(b"1\n2 3\n", actual);
        assert_eq!(difference(b"1\n2 4\n").unwrap(), "line 2, token 2: expected `3`, found `4`");
        assert_eq!(difference(b"").unwrap(), "line 1: expected `1`, found the end of the output");
        assert_eq!(
            difference(b"1\n2 3\n\x1b").unwrap(),
            "line 3: expected the end of the output, found `\\u{1b}`"
        );
    }

    #[test]
    fn exact_comparison_sees_every_byte() {
        assert!(passes(Tokens::EXACT, "1 2\n", "1 2\n"));
        for actual in ["1 2", "1 2\r\n", "1  2\n", " 1 2\n", "1 2\n\n", "1\n2\n"] {
            assert!(!passes(Tokens::EXACT, "1 2\n", actual), "{actual:?}");
        }
    }

    #[test]
    fn a_number_passes_within_either_tolerance() {
        let absolute = Tokens { absolute_tolerance: Some(1e-6), ..Tokens::default() };
        let relative = Tokens { relative_tolerance: Some(1e-6), ..Tokens::default() };
        let both = Tokens::default().within(Some(1e-6));
        for (expected, actual, passed) in [
            ("1000000", "1000000.5", [false, true, true]),
            ("0", "-1e-7", [true, false, true]),
            ("0.1", "0.100001", [true, false, true]),
            ("0.1", "0.1000011", [false, false, false]),
            ("200", "2.0e2", [true, true, true]),
        ] {
            assert_eq!([absolute, relative, both].map(|t| passes(t, expected, actual)), passed);
        }
    }

    #[test]
    fn no_tolerance_lets_nan_inf_or_words_pass() {
        let tokens = Tokens::default().within(Some(1e300));
        for actual in ["nan", "-nan", "inf", "Infinity", "1e999", "1x", "0x1", ""] {
            assert!(!passes(tokens, "1e300", actual), "{actual}");
        }
        assert!(!passes(tokens, "inf", "1e300"));
    }
}
