//! Parses one line of the input: its names, lists and fixed words, and then its constraints.

use super::clause::{Clause, clauses};
use super::cursor::Cursor;
use super::formula::{Form, Formula};
use super::lex::Lexeme;
use crate::model::{Op, Place};
use gainsay_core::scan::Invalid;

/// Positions from `first` to `last`.
#[derive(Clone, Debug)]
pub struct Extent {
    pub first: i64,
    pub last: Formula,
}

#[derive(Clone, Debug)]
pub enum Entry {
    Literal(String),
    /// With no extent it is a single value, with one a list, with two a grid.
    Name(String, Vec<Extent>),
    /// No space stands between the entries on either side.
    Glue,
}

#[derive(Debug)]
pub struct Line {
    pub entries: Vec<(Place, Entry)>,
    pub clauses: Vec<Clause>,
}

/// `t cases: 1..100`, or just `cases: 1..100`.
pub fn cases_line(cursor: &mut Cursor) -> Result<Line, Invalid> {
    let at = cursor.at();
    let name = cursor.name("a name, as in `t cases: 1..100`")?;
    while cursor.take(&["test", "cases", "tests", "testcases"]) {}
    constrained(cursor, vec![(at, Entry::Name(name, Vec::new()))])
}

pub fn line(cursor: &mut Cursor) -> Result<Line, Invalid> {
    let mut entries = Vec::new();
    // Whether a comma, or a space within quotes, parts the last entry from the next.
    let mut is_parted = true;
    while cursor.peek().is_some() && !cursor.sees(&[":", "("]) {
        let is_tied = !entries.is_empty() && cursor.take(&["~"]);
        let (at, touches) = (cursor.at(), is_tied || (cursor.is_glued() && !is_parted));
        is_parted = false;
        if cursor.take(&["..."]) {
            elided_list(cursor, &mut entries)?;
        } else if let Some(text) = literal(cursor) {
            entries.extend((touches && !text.starts_with(' ')).then_some((at, Entry::Glue)));
            entries.extend(text.split_whitespace().map(|word| (at, Entry::Literal(word.into()))));
            is_parted = text.ends_with(' ');
        } else {
            entries.extend(touches.then_some((at, Entry::Glue)));
            entries.push((at, named_entry(cursor)?));
        }
        is_parted |= cursor.take(&[","]);
    }
    if entries.is_empty() {
        return Err(cursor.expected("a name"));
    }
    constrained(cursor, entries)
}

fn constrained(cursor: &mut Cursor, entries: Vec<(Place, Entry)>) -> Result<Line, Invalid> {
    let is_enclosed = cursor.take(&["("]);
    if !is_enclosed && cursor.peek().is_some() {
        cursor.require(":")?;
    }
    let is_own = |name: &str| {
        entries.iter().any(|(_, entry)| matches!(entry, Entry::Name(own, _) if own == name))
    };
    let clauses = clauses(cursor, &is_own)?;
    if is_enclosed {
        cursor.require(")")?;
    }
    Ok(Line { entries, clauses })
}

pub fn literal(cursor: &mut Cursor) -> Option<String> {
    let token = cursor.peek()?;
    let is_signed = cursor.rest().get(1).is_some_and(|next| {
        next.at.column == token.end
            && matches!(next.lexeme, Lexeme::Number(..) | Lexeme::Symbol(_))
            && !next.is_any(&[":", ","])
    });
    cursor.next += match &token.lexeme {
        Lexeme::Symbol("-") if is_signed => 2,
        Lexeme::Number(..) | Lexeme::Quoted(_) => 1,
        Lexeme::Symbol("+" | "-" | "*" | "/" | "?" | "!" | "<" | ">" | "=" | "^" | "%") => 1,
        _ => return None,
    };
    match &token.lexeme {
        Lexeme::Quoted(text) => Some(text.clone()),
        _ => Some(cursor.text_since(token.at)),
    }
}

fn named_entry(cursor: &mut Cursor) -> Result<Entry, Invalid> {
    let name = cursor.name("a name, or a colon before the constraints")?;
    let mut extents = Vec::new();
    while cursor.take(&["["]) {
        extents.push(extent(cursor)?);
        cursor.require("]")?;
    }
    Ok(Entry::Name(name, extents))
}

/// `n` or `2..n`.
pub fn extent(cursor: &mut Cursor) -> Result<Extent, Invalid> {
    let first = cursor.sum()?;
    if !cursor.take(&[".."]) {
        return Ok(Extent { first: 1, last: first });
    }
    Ok(Extent { first: first_position(&first)?, last: cursor.sum()? })
}

fn first_position(formula: &Formula) -> Result<i64, Invalid> {
    match formula.form {
        Form::Number(first @ 0..=1_000_000, 0) => Ok(first as i64),
        _ => Err(formula.at.error("the first position must be a small number, such as 0, 1 or 2")),
    }
}

/// Turns the `a_1 a_2` before the dots and the `a_n` after them into one list.
fn elided_list(cursor: &mut Cursor, entries: &mut Vec<(Place, Entry)>) -> Result<(), Invalid> {
    cursor.take(&[","]);
    let at = cursor.at();
    let misuse = || at.error("expected a list such as `a_1 ... a_n`, or `a[n]`");
    let (name, last) = subscripted(at, &named_entry(cursor)?).ok_or_else(misuse)?;
    let mut first = None;
    while let Some((at, (_, index))) = entries.last().and_then(|(at, entry)| {
        Some((*at, subscripted(*at, entry).filter(|(base, _)| *base == name)?))
    }) {
        first = Some((at, first_position(&index)?));
        entries.pop();
    }
    let (at, first) = first.ok_or_else(misuse)?;
    entries.push((at, Entry::Name(name, vec![Extent { first, last }])));
    Ok(())
}

/// `a_1`, `a1`, `a_n`, `a_2n` or `a[n-1]`, as a name and its subscript.
fn subscripted(at: Place, entry: &Entry) -> Option<(String, Formula)> {
    let Entry::Name(name, extents) = entry else { return None };
    if let [extent] = &extents[..] {
        return Some((name.clone(), extent.last.clone()));
    }
    let (base, subscript) = name.rsplit_once('_').unwrap_or_else(|| name.split_at(1));
    let (digits, letters) =
        subscript.split_at(subscript.bytes().take_while(u8::is_ascii_digit).count());
    let number = digits.parse().ok().map(|value| Formula::number(at, value));
    let index = match (number, letters) {
        (number, "") => number?,
        (Some(factor), _) => factor.join(Op::Mul, Formula::name(at, letters)),
        (None, _) => Formula::name(at, letters),
    };
    Some((base.to_string(), index))
}
