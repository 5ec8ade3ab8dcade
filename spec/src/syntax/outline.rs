//! Parses a spec's rows into lines of the input, repeats and rows of constraints.

use super::clause::{ADJECTIVES, Clause, VERBS, clauses};
use super::formula::{Cursor, Form, Formula, Relation};
use super::lex::{Lexeme, Row, Token};
use crate::model::{Op, Place};
use gainsay_core::scan::Invalid;

pub const MAX_REPEAT_NESTING: usize = 8;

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
}

#[derive(Debug)]
pub struct Line {
    pub entries: Vec<(Place, Entry)>,
    pub clauses: Vec<Clause>,
}

#[derive(Debug)]
pub enum Passes {
    /// `repeat n`, or `for i in 2..n` with the position's name.
    Counted(Option<String>, Extent),
    Cases(Formula),
    /// `repeat 1..100 until 0 0`
    Until(Formula, Formula, Vec<String>),
}

#[derive(Debug)]
pub enum Part {
    /// A line's alternatives.
    Line(Vec<Line>),
    Repeat(Place, Box<Passes>, Vec<Part>),
    Where(Vec<Clause>),
}

pub fn outline(rows: &[Row]) -> Result<Vec<Part>, Invalid> {
    let mut parts = Vec::new();
    Outliner { rows }.body(None, 0, &mut parts)?;
    Ok(parts)
}

struct Outliner<'a> {
    rows: &'a [Row],
}

impl Outliner<'_> {
    /// Takes the rows that are indented further than `indent`.
    fn body(
        &mut self,
        indent: Option<usize>,
        depth: usize,
        parts: &mut Vec<Part>,
    ) -> Result<(), Invalid> {
        while let Some((row, rest)) = self.rows.split_first() {
            if Some(row.indent) <= indent && !row.tokens[0].is("or") {
                break;
            }
            self.rows = rest;
            self.part(&mut Cursor::new(row), depth, parts)?;
        }
        Ok(())
    }

    fn part(
        &mut self,
        cursor: &mut Cursor,
        depth: usize,
        parts: &mut Vec<Part>,
    ) -> Result<(), Invalid> {
        let at = cursor.at();
        if depth > MAX_REPEAT_NESTING {
            return Err(at.error(format!("repeats nest at most {MAX_REPEAT_NESTING} deep")));
        }
        let mut indent = Some(cursor.row.indent);
        let head = || cursor.rest().iter().take_while(|token| !token.is(":"));
        let is_counted = head().skip(1).any(|token| token.is_any(&["lines", "times"]));
        let is_cases = head().take(3).any(|token| token.is_any(&["cases", "tests", "testcases"]));
        let passes = if cursor.sees(&["repeat", "for"]) || is_counted {
            passes(cursor)?
        } else if is_cases {
            let line = cases_line(cursor)?;
            let Entry::Name(name, _) = &line.entries[0].1 else {
                return Err(cursor.expected("a name"));
            };
            let count = Formula::name(at, name);
            // Without constraints, it names a number that an earlier line has given.
            if parts.is_empty() || !line.clauses.is_empty() {
                parts.push(Part::Line(vec![line]));
            }
            // Unless the case is indented, it is all the rest.
            indent =
                indent.filter(|&own| self.rows.first().map_or(false, |next| next.indent > own));
            Passes::Cases(count)
        } else {
            return plain_part(cursor, parts);
        };
        let mut body = Vec::new();
        if cursor.peek().is_some() {
            self.part(cursor, depth + 1, &mut body)?;
        }
        self.body(indent, depth + 1, &mut body)?;
        if body.iter().all(|part| matches!(part, Part::Where(_))) {
            return Err(
                at.error("nothing is repeated: put the line after a colon, or indent it below")
            );
        }
        parts.push(Part::Repeat(at, Box::new(passes), body));
        Ok(())
    }
}

fn plain_part(cursor: &mut Cursor, parts: &mut Vec<Part>) -> Result<(), Invalid> {
    let at = cursor.at();
    if cursor.take(&["or"]) {
        let Some(Part::Line(alternatives)) = parts.last_mut() else {
            return Err(at.error("`or` must follow the line that it is an alternative to"));
        };
        alternatives.push(line(cursor)?);
    } else if cursor.take(&["where", "constraints"]) || holds_only_constraints(cursor.rest()) {
        // A dash that stands apart at the start is a list's bullet, and no minus sign.
        let is_bullet = matches!(cursor.rest(), [mark, next, ..] if mark.is_any(&["-", "*"]) && mark.end < next.at.column);
        cursor.next += usize::from(is_bullet && cursor.next == 0);
        cursor.take(&[":"]);
        parts.push(Part::Where(clauses(cursor, &|_| true)?));
    } else {
        cursor.take(&["either"]);
        parts.push(Part::Line(vec![line(cursor)?]));
    }
    cursor.peek().map_or(Ok(()), |_| Err(cursor.expected("the end of the line")))
}

fn holds_only_constraints(tokens: &[Token]) -> bool {
    let mut depth = 0;
    let is_claim = |(index, token): (usize, &Token)| {
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        let is_verb = index > 0 && (Relation::of(token).is_some() || token.is_any(VERBS));
        depth == 0 && (is_verb || token.is_any(ADJECTIVES))
    };
    !tokens.iter().any(|token| token.is(":")) && tokens.iter().enumerate().any(is_claim)
}

fn passes(cursor: &mut Cursor) -> Result<Passes, Invalid> {
    let passes = if cursor.take(&["for"]) {
        let Some(Lexeme::Name(name)) = cursor.peek().map(|token| &token.lexeme) else {
            return Err(cursor.expected("a name, as in `for i in 1..n`"));
        };
        cursor.next += 1;
        if !cursor.take(&["in", "∈", "="]) {
            return Err(cursor.expected("`in`"));
        }
        Passes::Counted(Some(name.clone()), extent(cursor)?)
    } else {
        cursor.take(&["repeat"]);
        let count = cursor.sum()?;
        let most = if cursor.take(&[".."]) { Some(cursor.sum()?) } else { None };
        let is_cases = cursor.take(&["cases"]);
        cursor.take(&["lines", "times"]);
        match most {
            Some(most) => Passes::Until(count, most, terminator(cursor)?),
            None if is_cases => Passes::Cases(count),
            None => Passes::Counted(None, Extent { first: 1, last: count }),
        }
    };
    if !cursor.take(&[":", "of"]) && cursor.peek().is_some() {
        return Err(cursor.expected("a colon or the end of the line"));
    }
    Ok(passes)
}

fn terminator(cursor: &mut Cursor) -> Result<Vec<String>, Invalid> {
    if !cursor.take(&["until"]) {
        return Err(cursor.expected("`until EOF`, or the last line as in `until 0 0`"));
    } else if cursor.take(&["eof"]) {
        return Ok(Vec::new());
    }
    let words: Vec<_> = std::iter::from_fn(|| literal(cursor)).collect();
    if words.is_empty() {
        return Err(cursor.expected("`EOF`, numbers or quoted words"));
    }
    Ok(words.iter().flat_map(|text| text.split_whitespace()).map(String::from).collect())
}

/// `t cases: 1..100`, or just `cases: 1..100`.
fn cases_line(cursor: &mut Cursor) -> Result<Line, Invalid> {
    let at = cursor.at();
    let name = match cursor.peek().map(|token| &token.lexeme) {
        Some(Lexeme::Name(name)) => name.clone(),
        _ => return Err(cursor.expected("a name, as in `t cases: 1..100`")),
    };
    cursor.next += 1;
    while cursor.take(&["test", "cases", "tests", "testcases"]) {}
    constrained(cursor, vec![(at, Entry::Name(name, Vec::new()))])
}

fn line(cursor: &mut Cursor) -> Result<Line, Invalid> {
    let mut entries = Vec::new();
    while cursor.peek().is_some() && !cursor.sees(&[":", "("]) {
        let at = cursor.at();
        if cursor.take(&["..."]) {
            elided_list(cursor, &mut entries)?;
        } else if let Some(text) = literal(cursor) {
            entries.extend(text.split_whitespace().map(|word| (at, Entry::Literal(word.into()))));
        } else {
            entries.push((at, named_entry(cursor)?));
        }
        cursor.take(&[","]);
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

fn literal(cursor: &mut Cursor) -> Option<String> {
    let token = cursor.peek()?;
    cursor.next += match &token.lexeme {
        Lexeme::Symbol("-") if matches!(cursor.rest().get(1), Some(next) if next.at.column == token.end) => {
            2
        }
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
    let Some(Lexeme::Name(name)) = cursor.peek().map(|token| &token.lexeme) else {
        return Err(cursor.expected("a name, or a colon before the constraints"));
    };
    cursor.next += 1;
    let mut extents = Vec::new();
    while cursor.take(&["["]) {
        extents.push(extent(cursor)?);
        cursor.require("]")?;
    }
    Ok(Entry::Name(name.clone(), extents))
}

/// `n` or `2..n`.
fn extent(cursor: &mut Cursor) -> Result<Extent, Invalid> {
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
