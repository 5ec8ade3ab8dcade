//! A place in a row's tokens, from which the parsers take what they expect.

use super::lex::{Lexeme, Row, Token};
use crate::model::Place;
use gainsay_core::scan::{Invalid, quoted};

/// Deeper than any statement goes, and shallow enough for recursion.
const MAX_NESTING: usize = 24;

pub struct Cursor<'a> {
    pub row: &'a Row,
    pub next: usize,
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(row: &'a Row) -> Self {
        Cursor { row, next: 0, depth: 0 }
    }

    pub fn rest(&self) -> &'a [Token] {
        &self.row.tokens[self.next..]
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.rest().first()
    }

    pub fn sees(&self, texts: &[&str]) -> bool {
        self.peek().is_some_and(|token| token.is_any(texts))
    }

    pub fn take(&mut self, texts: &[&str]) -> bool {
        let seen = self.sees(texts);
        self.next += usize::from(seen);
        seen
    }

    pub fn require(&mut self, text: &str) -> Result<(), Invalid> {
        self.take(&[text]).then_some(()).ok_or_else(|| self.expected(&format!("`{text}`")))
    }

    pub fn at(&self) -> Place {
        let last = &self.row.tokens[self.row.tokens.len() - 1];
        self.peek().map_or(Place { line: last.at.line, column: last.end }, |token| token.at)
    }

    /// The spec's own text from `from` to the end of the token last taken.
    pub fn text_since(&self, from: Place) -> String {
        let end = self.row.tokens[self.next.max(1) - 1].end.max(from.column);
        let text = self.row.characters[from.column - 1..end - 1].iter();
        text.map(|&c| if c.is_control() { ' ' } else { c }).collect()
    }

    pub fn expected(&self, what: &str) -> Invalid {
        let found = self.peek().map_or("the end of the line".to_string(), |token| {
            let text: String =
                self.row.characters[token.at.column - 1..token.end - 1].iter().collect();
            quoted(text.as_bytes())
        });
        self.at().error(format!("expected {what}, found {found}"))
    }

    /// Whether the next token touches the one before.
    pub fn is_glued(&self) -> bool {
        let previous = self.next.checked_sub(1).map(|index| self.row.tokens[index].end);
        self.peek().is_some_and(|token| Some(token.at.column) == previous)
    }

    /// Takes these words if all of them come next.
    pub fn take_all(&mut self, words: &[&str]) -> bool {
        let rest = self.rest();
        let seen =
            rest.len() >= words.len() && rest.iter().zip(words).all(|(token, word)| token.is(word));
        self.next += if seen { words.len() } else { 0 };
        seen
    }

    /// Takes a name. `what` describes it for the error.
    pub fn name(&mut self, what: &str) -> Result<String, Invalid> {
        let Some(Lexeme::Name(name)) = self.peek().map(|token| &token.lexeme) else {
            return Err(self.expected(what));
        };
        self.next += 1;
        Ok(name.clone())
    }

    pub fn nested<T>(&mut self, parse: fn(&mut Self) -> Result<T, Invalid>) -> Result<T, Invalid> {
        if self.depth >= MAX_NESTING {
            return Err(self.at().error(format!("a formula nests at most {MAX_NESTING} deep")));
        }
        self.depth += 1;
        let formula = parse(self);
        self.depth -= 1;
        formula
    }
}
