//! Parses a spec's rows into lines of the input, repeats and rows of constraints.

use super::clause::{Clause, VERBS, clauses, is_command};
use super::cursor::Cursor;
use super::formula::{Formula, Relation};
use super::lex::{Lexeme, Row, Token};
use super::line::{Entry, Extent, Line, cases_line, extent, line, literal};
use super::property::ADJECTIVES;
use crate::model::Place;
use gainsay_core::scan::Invalid;

/// Deeper than any statement goes, and shallow enough for recursion.
const MAX_REPEAT_NESTING: usize = 8;
/// With comparisons, verbs and adjectives, these tell a row of constraints from a line of names.
const CLAIM_WORDS: &[&str] = &["∉", "+=", "-=", "reaches", "appears"];

#[derive(Debug)]
pub enum Passes {
    /// `repeat n`, or `for i in 2..n` with the position's name.
    Counted(Option<String>, Extent),
    Cases(Formula),
    /// `repeat 1..100 until 0 0`
    Until(Formula, Formula, Ending),
}

/// What ends a repeat without a count.
#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    File,
    Line,
    Words(Vec<String>),
}

/// Where a repeat's lines stand in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    OwnLines,
    OneLine,
    /// At the end of the line before.
    SameLine,
}

#[derive(Debug)]
pub struct Repeat {
    pub at: Place,
    pub passes: Passes,
    pub placing: Placing,
    pub body: Vec<Part>,
}

#[derive(Debug)]
pub enum Part {
    /// A line's alternatives.
    Line(Vec<Line>),
    Repeat(Box<Repeat>),
    /// `let n = 0`, or without a value `let s = {}`.
    Let(Place, String, Option<Formula>),
    Where(Vec<Clause>),
}

impl Part {
    pub fn is_input(&self) -> bool {
        matches!(self, Part::Line(_) | Part::Repeat(_))
    }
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
        let is_counted = head().skip(1).any(|token| token.is_any(&["lines", "times"]))
            && !head().any(|token| token.is("appears"));
        let is_cases = head().take(3).any(|token| token.is_any(&["cases", "tests", "testcases"]));
        let (passes, placing) = if matches!(cursor.rest(), [word, _, sign, ..] if word.is("let") && sign.is("="))
        {
            return definition(cursor).map(|part| parts.push(part));
        } else if cursor.sees(&["repeat", "for"]) || is_counted {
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
            indent = indent.filter(|&own| self.rows.first().is_some_and(|next| next.indent > own));
            (Passes::Cases(count), Placing::OwnLines)
        } else {
            return plain_part(cursor, parts);
        };
        let mut body = Vec::new();
        if cursor.peek().is_some() {
            self.part(cursor, depth + 1, &mut body)?;
        }
        self.body(indent, depth + 1, &mut body)?;
        if !body.iter().any(Part::is_input) {
            return Err(
                at.error("nothing is repeated: put the line after a colon, or indent it below")
            );
        }
        parts.push(Part::Repeat(Box::new(Repeat { at, passes, placing, body })));
        Ok(())
    }
}

fn definition(cursor: &mut Cursor) -> Result<Part, Invalid> {
    cursor.require("let")?;
    let (at, name) = (cursor.at(), cursor.name("a name")?);
    cursor.require("=")?;
    if matches!(cursor.rest(), [token] if token.lexeme == Lexeme::Set(Vec::new())) {
        return Ok(Part::Let(at, name, None));
    }
    let value = cursor.sum()?;
    cursor.peek().map_or(Ok(Part::Let(at, name, Some(value))), |_| {
        Err(cursor.expected("the end of the line"))
    })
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
        let is_verb = index > 0
            && (Relation::of(token).is_some() || token.is_any(VERBS) || token.is_any(CLAIM_WORDS));
        depth == 0 && (is_verb || token.is_any(ADJECTIVES))
    };
    let is_phrase = matches!(tokens, [a, b, ..] if (a.is("all") && b.is("reach")) || (a.is("general") && b.is("position")));
    !tokens.iter().any(|token| token.is(":"))
        && (is_phrase || is_command(tokens) || tokens.iter().enumerate().any(is_claim))
}

fn passes(cursor: &mut Cursor) -> Result<(Passes, Placing), Invalid> {
    let passes = if cursor.take(&["for"]) {
        let name = cursor.name("a name, as in `for i in 1..n`")?;
        if !cursor.take(&["in", "∈", "="]) {
            return Err(cursor.expected("`in`"));
        }
        Passes::Counted(Some(name), extent(cursor)?)
    } else {
        cursor.take(&["repeat"]);
        let count = cursor.sum()?;
        let most = if cursor.take(&[".."]) { Some(cursor.sum()?) } else { None };
        let is_cases = cursor.take(&["cases"]);
        cursor.take(&["lines", "times"]);
        match most {
            Some(most) => Passes::Until(count, most, ending(cursor)?),
            None if is_cases => Passes::Cases(count),
            None => Passes::Counted(None, Extent { first: 1, last: count }),
        }
    };
    let placing = match passes {
        _ if cursor.take_all(&["on", "the", "same", "line"]) => Placing::SameLine,
        _ if cursor.take_all(&["on", "one", "line"]) => Placing::OneLine,
        Passes::Until(.., Ending::Line) => Placing::OneLine,
        _ => Placing::OwnLines,
    };
    if !cursor.take(&[":", "of"]) && cursor.peek().is_some() {
        return Err(cursor.expected("a colon or the end of the line"));
    }
    Ok((passes, placing))
}

fn ending(cursor: &mut Cursor) -> Result<Ending, Invalid> {
    if !cursor.take(&["until"]) {
        return Err(cursor.expected("`until EOF`, or the last line as in `until 0 0`"));
    } else if cursor.take(&["eof"]) {
        return Ok(Ending::File);
    } else if cursor.take(&["eol"]) {
        return Ok(Ending::Line);
    }
    let words: Vec<_> = std::iter::from_fn(|| literal(cursor)).collect();
    if words.is_empty() {
        return Err(cursor.expected("`EOF`, `EOL`, numbers or quoted words"));
    }
    Ok(Ending::Words(
        words.iter().flat_map(|text| text.split_whitespace()).map(String::from).collect(),
    ))
}
