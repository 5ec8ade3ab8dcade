//! A spec's text as a tree of lines, repeats and constraints, with its names still unresolved.

pub mod clause;
mod cursor;
mod expression;
pub mod formula;
mod lex;
pub mod line;
pub mod outline;
pub mod property;

use gainsay_core::scan::Invalid;

pub fn parse(text: &str) -> Result<Vec<outline::Part>, Invalid> {
    outline::outline(&lex::rows(&with_line_feeds(text))?)
}

/// The text without a byte-order mark, and with every kind of line ending as a line feed.
pub fn with_line_feeds(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
