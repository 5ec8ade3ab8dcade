//! Parses the constraints that follow a line's colon.

use super::formula::{Cursor, Form, Formula, Relation};
use super::lex::{Lexeme, Token};
use crate::model::{Op, Place};
use gainsay_core::scan::Invalid;

#[rustfmt::skip]
pub const ADJECTIVES: &[&str] = &[
    "distinct", "sorted", "increasing", "decreasing", "nondecreasing", "nonincreasing",
    "permutation", "parents", "graph", "tree", "forest", "dag", "simple", "connected", "acyclic",
    "directed", "undirected", "weighted", "path", "star", "caterpillar", "strictly", "balanced",
];
pub const VERBS: &[&str] = &["in", "∈", "is", "are", "has", "have"];

#[derive(Clone, Debug)]
pub enum Property {
    Range(Formula, Formula),
    Alphabet(Vec<u8>),
    Set(Vec<String>),
    Decimals { least: u32, places: u32 },
    Adjectives(Vec<&'static str>),
}

#[derive(Clone, Debug)]
pub enum Claim {
    /// `1 <= u, v <= n`: every term of a group is related to every term of the next.
    Chain(Vec<Vec<Formula>>, Vec<Relation>),
    Free(Formula),
    /// Without subjects, it is said of the names on the line.
    Property(Vec<Formula>, Property),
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
    let is_open = left.last().map_or(false, |group| group.iter().all(is_value));
    match second {
        Claim::Chain(right, after) if is_open && is_value(&right[0][0]) => {
            match (&before[..], after.first()) {
                ([], _) | (_, None) => true,
                ([before], Some(after)) => {
                    let (last, next) = (left[1][0].as_name(), right[0][0].as_name());
                    let is_limit = !left[0][0].as_name().map_or(false, is_own);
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
        Claim::Free(_) => {}
    }
}

fn claim(cursor: &mut Cursor) -> Result<Claim, Invalid> {
    let is_name = |token: &&Token| matches!(token.lexeme, Lexeme::Name(_)) && !token.is_any(VERBS);
    let mut subjects = Vec::new();
    let start = cursor.next;
    if let Some(property) = property(cursor)? {
        // distinct(x, y) and distinct x y
        let is_enclosed = matches!(property, Property::Adjectives(_)) && cursor.take(&["("]);
        while cursor.peek().filter(is_name).is_some() && !cursor.sees(&["and"]) {
            subjects.push(cursor.sum()?);
            if is_enclosed {
                cursor.take(&[","]);
            }
        }
        if is_enclosed {
            cursor.require(")")?;
        }
        return Ok(Claim::Property(subjects, property));
    }
    let first = cursor.comparison()?;
    if cursor.take(&[".."]) {
        return Ok(Claim::Property(subjects, Property::Range(first, cursor.sum()?)));
    }
    let is_logic = matches!(first.form, Form::Binary(Op::And | Op::Or | Op::Equal, ..));
    let mut ahead = cursor.rest().iter().take_while(|token| !token.is_any(&[",", ";"]));
    if is_logic || ahead.any(|token| token.is_any(&["or", "||"])) {
        cursor.next = start;
        return Ok(Claim::Free(cursor.condition()?));
    } else if let Form::Chain(terms, relations) = first.form {
        return Ok(Claim::Chain(terms.into_iter().map(|term| vec![term]).collect(), relations));
    }
    subjects.push(first);
    if !cursor.take(VERBS) && !cursor.sees(ADJECTIVES) {
        return Ok(Claim::Chain(vec![subjects], Vec::new()));
    }
    if cursor.rest().get(1).map_or(false, |token| token.is_any(ADJECTIVES)) {
        cursor.take(&["a", "an"]);
    }
    let property = match property(cursor)? {
        Some(property) => property,
        None => {
            let low = cursor.sum()?;
            cursor.require("..")?;
            Property::Range(low, cursor.sum()?)
        }
    };
    Ok(Claim::Property(subjects, property))
}

/// Any property but a bare range, which begins like a comparison.
fn property(cursor: &mut Cursor) -> Result<Option<Property>, Invalid> {
    let Some(token) = cursor.peek() else { return Ok(None) };
    let named = |names: &[&str], letters: &[std::ops::RangeInclusive<u8>]| {
        token.is_any(names).then(|| letters.iter().cloned().flatten().collect())
    };
    let letters = match &token.lexeme {
        Lexeme::Alphabet(letters) => Some(letters.clone()),
        Lexeme::Quoted(letters) if cursor.rest().get(1).and_then(Relation::of).is_none() => {
            Some(letters.bytes().collect())
        }
        _ => named(&["lowercase"], &[b'a'..=b'z'])
            .or_else(|| named(&["uppercase"], &[b'A'..=b'Z']))
            .or_else(|| named(&["letters"], &[b'A'..=b'Z', b'a'..=b'z']))
            .or_else(|| named(&["digits"], &[b'0'..=b'9'])),
    };
    if let Some(letters) = letters {
        if letters.contains(&b' ') {
            return Err(token.at.error("a string can't hold spaces: describe each word by itself"));
        }
        cursor.next += 1;
        cursor.take(&["letters"]);
        return Ok(Some(Property::Alphabet(letters)));
    } else if let Lexeme::Set(items) = &token.lexeme {
        cursor.next += 1;
        return Ok(Some(Property::Set(items.clone())));
    } else if cursor.take(&["["]) {
        let low = cursor.sum()?;
        if !cursor.take(&[",", ".."]) {
            return Err(cursor.expected("`,` or `..`"));
        }
        let high = cursor.sum()?;
        cursor.require("]")?;
        return Ok(Some(Property::Range(low, high)));
    }
    let words: Vec<_> = std::iter::from_fn(|| adjective(cursor)).collect();
    if words.is_empty() { decimals(cursor) } else { Ok(Some(Property::Adjectives(words))) }
}

fn adjective(cursor: &mut Cursor) -> Option<&'static str> {
    if let [non, dash, word, ..] = cursor.rest() {
        if non.is("non") && dash.is("-") && word.is_any(&["decreasing", "increasing"]) {
            cursor.next += 3;
            return Some(if word.is("decreasing") { "nondecreasing" } else { "nonincreasing" });
        }
    }
    ADJECTIVES.iter().copied().find(|word| cursor.take(&[word]))
}

fn decimals(cursor: &mut Cursor) -> Result<Option<Property>, Invalid> {
    let rest = cursor.rest();
    let is_limit =
        matches!(rest, [a, b, ..] if (a.is("up") && b.is("to")) || (a.is("at") && b.is("most")));
    let skipped = if is_limit { 2 } else { usize::from(cursor.sees(&["exactly"])) };
    match &rest[skipped..] {
        [number, word, ..] if word.is_any(&["decimals", "decimal"]) => {
            let Lexeme::Number(places @ 1..=18, 0) = number.lexeme else {
                return Err(number.at.error("the number of decimals must be 1 to 18"));
            };
            cursor.next += skipped + 2;
            cursor.take(&["places"]);
            let places = places as u32;
            Ok(Some(Property::Decimals { least: if is_limit { 0 } else { places }, places }))
        }
        _ => Ok(None),
    }
}
