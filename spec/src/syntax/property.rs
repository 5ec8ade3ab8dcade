//! Parses what can be said of a name: `[a-z]`, `distinct`, `2 decimals`, `a subsequence of s`.

use super::cursor::Cursor;
use super::formula::{Domain, Formula, Relation};
use super::lex::Lexeme;
use crate::model::Test;
use gainsay_core::scan::Invalid;

#[rustfmt::skip]
pub const ADJECTIVES: &[&str] = &[
    "distinct", "sorted", "increasing", "decreasing", "nondecreasing", "nonincreasing",
    "permutation", "parents", "graph", "tree", "forest", "dag", "simple", "connected", "acyclic",
    "directed", "undirected", "weighted", "path", "star", "caterpillar", "strictly", "balanced",
    "bipartite", "tournament", "palindrome", "symmetric", "coprime", "pairwise", "disjoint",
    "nonoverlapping", "convex", "clockwise", "counterclockwise",
];
/// Adjectives of several tokens, and what each means.
const PHRASES: &[(&[&str], &str)] = &[
    (&["non", "-", "decreasing"], "nondecreasing"),
    (&["non", "-", "increasing"], "nonincreasing"),
    (&["non", "-", "overlapping"], "nonoverlapping"),
    (&["strongly", "connected"], "strongly connected"),
    (&["general", "position"], "general position"),
    (&["convex", "polygon"], "convex"),
    (&["simple", "polygon"], "simple polygon"),
];
const KINSHIPS: [(&str, Test); 3] = [
    ("subsequence", Test::Subsequence),
    ("substring", Test::Substring),
    ("permutation", Test::Rearrangement),
];

#[derive(Clone, Debug)]
pub enum Property {
    In(Domain),
    Decimals {
        least: u32,
        places: u32,
    },
    /// Padded with zeros to this many digits.
    Width(usize),
    Adjectives(Vec<&'static str>),
    /// Related to another list, as its subsequence for one.
    Kin(Test, Formula),
    /// Every value of its range appears a number of times that is so related to the formula.
    Appears(Relation, Formula),
}

/// Any property but a bare range, which begins like a comparison.
pub fn property(cursor: &mut Cursor) -> Result<Option<Property>, Invalid> {
    if let Some(domain) = cursor.plain_domain()? {
        return Ok(Some(Property::In(domain)));
    }
    if let Some(&(_, test)) = KINSHIPS.iter().find(|(word, _)| cursor.take_all(&[word, "of"])) {
        return Ok(Some(Property::Kin(test, cursor.sum()?)));
    }
    let words: Vec<_> = std::iter::from_fn(|| adjective(cursor)).collect();
    if words.is_empty() {
        return notation(cursor);
    }
    Ok(Some(Property::Adjectives(words)))
}

/// What follows `every value` and its subject.
pub fn appearances(cursor: &mut Cursor) -> Result<Property, Invalid> {
    let once = Formula::number(cursor.at(), 1);
    cursor.require("appears")?;
    let relation = match () {
        () if cursor.peek().is_none() || cursor.sees(&[",", ";", ")", "and"]) => {
            return Ok(Property::Appears(Relation::AtLeast, once));
        }
        () if cursor.take_all(&["at", "least"]) => Relation::AtLeast,
        () if cursor.take_all(&["at", "most"]) => Relation::AtMost,
        () => Relation::Equal,
    };
    cursor.take(&["exactly"]);
    let times = match () {
        () if cursor.take(&["once"]) => once,
        () if cursor.take(&["twice"]) => Formula::number(once.at, 2),
        () => cursor.sum().and_then(|times| cursor.require("times").map(|()| times))?,
    };
    Ok(Property::Appears(relation, times))
}

fn adjective(cursor: &mut Cursor) -> Option<&'static str> {
    let phrase = PHRASES.iter().find(|(words, _)| cursor.take_all(words));
    let word = || ADJECTIVES.iter().copied().find(|word| cursor.take(&[word]));
    phrase.map(|(_, meaning)| *meaning).or_else(word)
}

/// How a number is written.
fn notation(cursor: &mut Cursor) -> Result<Option<Property>, Invalid> {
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
        [number, word, ..] if word.is_any(&["digits", "digit"]) && !is_limit => {
            let Lexeme::Number(width @ 1..=18, 0) = number.lexeme else {
                return Err(number.at.error("the number of digits must be 1 to 18"));
            };
            cursor.next += skipped + 2;
            Ok(Some(Property::Width(width as usize)))
        }
        _ => Ok(None),
    }
}
