//! A place in a sentence, and the matching of phrases there.

use super::lex::{Lexeme, Token};

/// How deep formulas and phrases may nest.
const MAX_DEPTH: usize = 24;
/// The most tokens that `..` skips in a phrase.
const MAX_GAP: usize = 24;

impl Token {
    /// Whether it is one of the words or symbols in `a|an|the`. `guarante~` stands for every word
    /// that begins so, `#` for a number, `@` for a name and `'` for literal text.
    pub fn is(&self, options: &str) -> bool {
        let is_option = |option: &str| match &self.lexeme {
            Lexeme::Word(word) => {
                option.strip_suffix('~').map_or(word == option, |stem| word.starts_with(stem))
            }
            Lexeme::Symbol("|") => option == "bar",
            Lexeme::Symbol("'") => option == "tick",
            Lexeme::Symbol(symbol) => *symbol == option,
            Lexeme::Number(_) => option == "#",
            Lexeme::Name(_) => option == "@",
            Lexeme::Code(_) => option == "'",
        };
        options.split('|').any(is_option)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    pub rest: &'a [Token],
    depth: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(rest: &'a [Token]) -> Self {
        Cursor { rest, depth: 0 }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn peek(&self) -> Option<&'a Lexeme> {
        self.rest.first().map(|token| &token.lexeme)
    }

    pub fn skip(&mut self) -> Option<&'a Token> {
        self.rest.split_off_first()
    }

    /// The tokens between an earlier cursor and this one.
    pub fn since(&self, start: Cursor<'a>) -> &'a [Token] {
        &start.rest[..start.rest.len() - self.rest.len()]
    }

    /// Moves past a phrase such as `is|are not? sorted`. Each part matches one token as
    /// [`Token::is`] does, a part that ends in `?` may be missing, and `..` skips a few tokens.
    pub fn take(&mut self, phrase: &str) -> bool {
        let rest = after(self.rest, phrase);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    pub fn take_any(&mut self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.take(phrase))
    }

    pub fn need(&mut self, phrase: &str) -> Option<()> {
        self.take(phrase).then_some(())
    }

    pub fn sees(&self, phrase: &str) -> bool {
        after(self.rest, phrase).is_some()
    }

    /// Whether one of the phrases occurs here or later.
    pub fn finds(&self, phrases: &[&str]) -> bool {
        self.places().any(|place| phrases.iter().any(|phrase| place.sees(phrase)))
    }

    /// This place and every later one.
    pub fn places(&self) -> impl Iterator<Item = Cursor<'a>> + use<'a> {
        let Cursor { rest, depth } = *self;
        (0..rest.len()).map(move |start| Cursor { rest: &rest[start..], depth })
    }

    /// Runs a parser, and stays in place if it fails.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = Cursor { rest: self.rest, depth: self.depth + 1 };
        let parsed = if self.depth < MAX_DEPTH { parse(&mut trial)? } else { None? };
        self.rest = trial.rest;
        Some(parsed)
    }

    /// Moves past a parenthesis and all that it holds, and returns a cursor on the inside.
    pub fn parenthesis(&mut self) -> Option<Cursor<'a>> {
        let mut depth = 0;
        self.sees("(").then_some(())?;
        let end = self.rest.iter().position(|token| {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            depth == 0
        })?;
        let inside = &self.rest[1..end];
        self.rest = &self.rest[end + 1..];
        let inside = inside.split_last().filter(|(last, _)| last.is(".")).map_or(inside, |s| s.1);
        Some(Cursor { rest: inside, depth: self.depth + 1 })
    }
}

fn after<'a>(tokens: &'a [Token], phrase: &str) -> Option<&'a [Token]> {
    if phrase.is_empty() {
        return Some(tokens);
    }
    let (part, rest) = phrase.split_once(' ').unwrap_or((phrase, ""));
    if part == ".." {
        return (0..=tokens.len().min(MAX_GAP)).find_map(|gap| after(&tokens[gap..], rest));
    }
    let optional = part.strip_suffix('?').filter(|part| !part.is_empty() && !part.ends_with('|'));
    let first = tokens.first().filter(|token| token.is(optional.unwrap_or(part)));
    first
        .and_then(|_| after(&tokens[1..], rest))
        .or_else(|| optional.and_then(|_| after(tokens, rest)))
}
