//! The state of one reading, and the spaces between its tokens.

use std::collections::HashSet;

use super::notes::Notes;
use crate::model::{Memory, Model, Span};
use gainsay_core::scan::{Invalid, Scanner, Strictness};

/// The keys that a rule of distinctness has met.
#[derive(Default)]
pub struct Seen {
    pub short: HashSet<[i64; 2]>,
    pub long: HashSet<Vec<i64>>,
}

pub struct Reader<'a> {
    pub model: &'a Model,
    pub scanner: Scanner<'a>,
    pub memory: Memory,
    /// What has been read, in strict layout.
    pub clean: Vec<u8>,
    pub notes: Notes,
    pub seen: Vec<Seen>,
    /// Whether the next token has no space before it.
    pub is_joined: bool,
    pub empty_passes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model, text: &'a [u8], strictness: Strictness) -> Self {
        let mut memory = Memory::default();
        memory.reset(model.variables.len());
        Reader {
            model,
            scanner: Scanner::new(text, strictness),
            memory,
            clean: Vec::with_capacity(text.len()),
            notes: Notes::default(),
            seen: model.uniques.iter().map(|_| Seen::default()).collect(),
            is_joined: true,
            empty_passes: 0,
        }
    }

    pub fn separate(&mut self) -> Result<(), Invalid> {
        if !std::mem::take(&mut self.is_joined) {
            self.scanner.space()?;
            self.clean.push(b' ');
        }
        Ok(())
    }

    pub fn end_line(&mut self) -> Result<(), Invalid> {
        self.is_joined = true;
        self.clean.push(b'\n');
        self.scanner.end_of_line()
    }

    pub fn upcoming(&self) -> impl Iterator<Item = &'a [u8]> {
        self.scanner.rest().split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
    }

    pub fn count(&self, span: &Span) -> Result<u64, Invalid> {
        let count = span.count.eval(&self.memory).ok().filter(|&count| count >= 0);
        count.map(|count| count.min(u64::MAX.into()) as u64).ok_or_else(|| {
            let line = self.model.variables[span.position].at.line;
            self.scanner
                .invalid(format!("the count at line {line} of the spec is negative or undefined"))
        })
    }
}
