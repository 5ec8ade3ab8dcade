//! Parses the constraints that follow a line's colon.

use super::cursor::Cursor;
use super::formula::{Domain, Form, Formula, Relation};
use super::lex::{Lexeme, Token};
use super::property::{ADJECTIVES, Property, appearances, property};
use crate::model::{Extreme, Op, Place};
use gainsay_core::scan::Invalid;

pub const VERBS: &[&str] = &["in", "∈", "is", "are", "has", "have"];
const EXTREMES: [(&str, Extreme); 4] = [
    ("first", Extreme::First),
    ("last", Extreme::Last),
    ("min", Extreme::Least),
    ("max", Extreme::Greatest),
];

/// What a line does to the counter or collection that it names.
#[derive(Clone, Debug)]
pub enum Effect {
    /// `+=` or `-=`.
    Shift(Op, Formula),
    Add(Formula),
    Remove(Formula),
    Pop(Extreme),
}

/// `1 reaches n`, or `'S' reaches all avoiding '#'`. An end that is `None` is `all`.
#[derive(Clone, Debug)]
pub struct Way {
    pub ends: [Option<Formula>; 2],
    pub walls: Option<Vec<u8>>,
}

#[derive(Clone, Debug)]
pub enum Claim {
    /// `1 <= u, v <= n`: every term of a group is related to every term of the next.
    Chain(Vec<Vec<Formula>>, Vec<Relation>),
    Free(Formula),
    /// Without subjects, it is said of the names on the line.
    Property(Vec<Formula>, Property),
    Way(Way),
    Change(String, Effect),
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub claim: Claim,
    pub at: Place,
    pub text: String,
}

/// The clauses up to the end of the row or a closing parenthesis. `is_own` knows the line's names.
pub fn clauses(cursor: &mut Cursor, is_own: &dyn Fn(&str) -> bool) -> Result<Vec<Clause>, Invalid> {
    let mut clauses: Vec<Clause> = Vec::new();
    let mut after_comma = false;
    while cursor.peek().is_some() && !cursor.sees(&[")"]) {
        let at = cursor.at();
        let claim = claim(cursor)?;
        match clauses
            .last_mut()
            .filter(|last| after_comma && continues(&last.claim, &claim, is_own))
        {
            Some(last) => {
                extend(&mut last.claim, claim);
                last.text = cursor.text_since(last.at);
            }
            None => clauses.push(Clause { claim, at, text: cursor.text_since(at) }),
        }
        after_comma = cursor.take(&[","]);
        let is_parted = cursor.take(&[";", "and", "&&"]);
        if !after_comma && !is_parted && cursor.peek().is_some() && !cursor.sees(&[")"]) {
            return Err(cursor.expected("a comma or the end of the line"));
        }
        after_comma &= !is_parted;
    }
    let is_unfinished =
        |clause: &&Clause| matches!(&clause.claim, Claim::Chain(_, r) if r.is_empty());
    match clauses.iter().find(is_unfinished) {
        Some(clause) => Err(clause.at.error(format!(
            "`{}` is no constraint: expected a range such as `1..100`, a comparison, an alphabet \
             such as `[a-z]`, or a word such as `distinct`",
            clause.text
        ))),
        None => Ok(clauses),
    }
}

/// Whether the comma between two claims only parts names, as in `1 <= u, v <= n`.
fn continues(first: &Claim, second: &Claim, is_own: &dyn Fn(&str) -> bool) -> bool {
    let Claim::Chain(left, before) = first else { return false };
    let is_value =
        |term: &Formula| matches!(term.form, Form::Name(..) | Form::Call("abs" | "len", _));
    let is_open = left.last().is_some_and(|group| group.iter().all(is_value));
    match second {
        Claim::Chain(right, after) if is_open && is_value(&right[0][0]) => {
            match (&before[..], after.first()) {
                ([], _) | (_, None) => true,
                ([before], Some(after)) => {
                    let (last, next) = (left[1][0].as_name(), right[0][0].as_name());
                    let is_limit = !left[0][0].as_name().is_some_and(is_own);
                    let is_alike = before.rises().is_some() && before.rises() == after.rises();
                    is_limit && is_alike && (last.is_none() || last != next)
                }
                _ => false,
            }
        }
        Claim::Property(subjects, _) => before.is_empty() && !subjects.is_empty(),
        _ => false,
    }
}

fn extend(first: &mut Claim, second: Claim) {
    let Claim::Chain(groups, relations) = first else { return };
    let mut shared = groups.pop().unwrap_or_default();
    match second {
        Claim::Chain(mut right, after) => {
            shared.append(&mut right[0]);
            right[0] = shared;
            groups.extend(right);
            relations.extend(after);
        }
        Claim::Property(subjects, property) => {
            shared.extend(subjects);
            *first = Claim::Property(shared, property);
        }
        _ => {}
    }
}

fn claim(cursor: &mut Cursor) -> Result<Claim, Invalid> {
    if cursor.sees(&["if"]) || own_tokens(cursor.rest()).any(|token| token.is_any(&["or", "||"])) {
        return Ok(Claim::Free(cursor.condition()?));
    } else if let Some(claim) = worded_claim(cursor)? {
        return Ok(claim);
    } else if let Some(property) = property(cursor)? {
        return Ok(Claim::Property(subjects_after(cursor)?, property));
    }
    let first = cursor.comparison()?;
    if cursor.take(&[".."]) {
        return Ok(Claim::Property(Vec::new(), Property::In(Domain::Range(first, cursor.sum()?))));
    } else if cursor.take(&["reaches"]) {
        return way(cursor, Some(first));
    } else if let Some(name) = first.as_name().filter(|_| cursor.sees(&["+=", "-="])) {
        let op = if cursor.sees(&["+="]) { Op::Add } else { Op::Sub };
        cursor.next += 1;
        return Ok(Claim::Change(name.to_string(), Effect::Shift(op, cursor.sum()?)));
    }
    let subjects = match first.form {
        Form::Not(_) | Form::Binary(Op::And | Op::Or, ..) => return Ok(Claim::Free(first)),
        Form::In(subject, domain) => {
            return Ok(Claim::Property(vec![*subject], Property::In(*domain)));
        }
        Form::Chain(terms, relations) => {
            return Ok(Claim::Chain(terms.into_iter().map(|term| vec![term]).collect(), relations));
        }
        _ => vec![first],
    };
    if !cursor.take(VERBS) && !cursor.sees(ADJECTIVES) {
        return Ok(Claim::Chain(vec![subjects], Vec::new()));
    }
    if matches!(cursor.rest().get(1), Some(Token { lexeme: Lexeme::Name(_), .. })) {
        cursor.take(&["a", "an"]);
    }
    let property = match property(cursor)? {
        Some(property) => property,
        None => {
            let low = cursor.sum()?;
            cursor.require("..")?;
            Property::In(Domain::Range(low, cursor.sum()?))
        }
    };
    Ok(Claim::Property(subjects, property))
}

/// The names in `distinct(x, y)` and `distinct x y`.
fn subjects_after(cursor: &mut Cursor) -> Result<Vec<Formula>, Invalid> {
    let is_name = |token: &Token| matches!(token.lexeme, Lexeme::Name(_)) && !token.is_any(VERBS);
    let (is_enclosed, mut subjects) = (cursor.take(&["("]), Vec::new());
    while cursor.peek().is_some_and(is_name) && !cursor.sees(&["and"]) {
        subjects.push(cursor.sum()?);
        if is_enclosed {
            cursor.take(&[","]);
        }
    }
    if is_enclosed {
        cursor.require(")")?;
    }
    Ok(subjects)
}

/// The tokens before the first comma or semicolon outside brackets.
fn own_tokens(tokens: &[Token]) -> impl Iterator<Item = &Token> {
    let mut depth = 0;
    tokens.iter().take_while(move |token| {
        depth += i32::from(token.is_any(&["(", "["])) - i32::from(token.is_any(&[")", "]"]));
        depth > 0 || !token.is_any(&[",", ";"])
    })
}

/// Whether the tokens begin `add x to s` or `remove x from s`, and not with a name such as `add`.
pub fn is_command(tokens: &[Token]) -> bool {
    let mut clause = own_tokens(tokens).skip(2);
    match tokens.first() {
        Some(verb) if verb.is("add") => clause.any(|token| token.is("to")),
        Some(verb) if verb.is("remove") => clause.any(|token| token.is("from")),
        _ => false,
    }
}

/// A claim that begins with words of its own.
fn worded_claim(cursor: &mut Cursor) -> Result<Option<Claim>, Invalid> {
    if cursor.take_all(&["every", "value"]) {
        let subjects = if cursor.take(&["of"]) { vec![cursor.sum()?] } else { Vec::new() };
        return Ok(Some(Claim::Property(subjects, appearances(cursor)?)));
    } else if cursor.take_all(&["all", "reach"]) {
        return way(cursor, None).map(Some);
    } else if !is_command(cursor.rest()) {
        return Ok(None);
    }
    let effect = if cursor.take(&["add"]) {
        Effect::Add(cursor.sum().and_then(|member| cursor.require("to").map(|()| member))?)
    } else if let Some(&(_, which)) =
        EXTREMES.iter().find(|(word, _)| cursor.take_all(&["remove", word, "from"]))
    {
        Effect::Pop(which)
    } else {
        cursor.require("remove")?;
        Effect::Remove(cursor.sum().and_then(|member| cursor.require("from").map(|()| member))?)
    };
    Ok(Some(Claim::Change(cursor.name("the name of a collection")?, effect)))
}

fn way(cursor: &mut Cursor, from: Option<Formula>) -> Result<Claim, Invalid> {
    let to = if cursor.take(&["all"]) { None } else { Some(cursor.sum()?) };
    let mut walls = None;
    if cursor.take(&["avoiding"]) {
        let at = cursor.at();
        let Some(Domain::Alphabet(letters)) = cursor.plain_domain()? else {
            return Err(at.error("expected the letters of the walls, such as '#'"));
        };
        walls = Some(letters);
    }
    Ok(Claim::Way(Way { ends: [from, to], walls }))
}
