//! Where a sentence applies: `for each i`, `if i ≠ j`, `in queries of the second kind`.

use super::comparison::logic;
use super::fact::{Claim, Kind};
use super::subject::over_cases;
use crate::syntax::{Condition, Cursor, Lexeme, Term};

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
const QUERIES: &str = "query|queries|event~|operation~";
const KINDS: &str = "type|types|kind|kinds|format|formats|form";

/// Adds one phrase of scope to the claim.
pub fn scope(cursor: &mut Cursor, claim: &mut Claim) -> Option<()> {
    let anywhere = [
        "in this version of? the? problem?",
        "if provided|given",
        "in the given graph @?",
        "for|in each|every test? case|testcase",
    ];
    if let Some(kinds) = cursor.attempt(|c| c.need("for|in|if").and_then(|()| kinds(c))) {
        claim.kinds.extend(kinds);
        return Some(());
    } else if cursor.take_any(&anywhere) || over_cases(cursor) {
        return Some(());
    } else if cursor.take("if|when|whenever") {
        claim.guards.push(cursor.attempt(logic).or_else(|| enclosed(cursor))?);
        return Some(());
    }
    cursor.need("for each|every|all|any? valid? integer~|index|indices|pair~? of? integers?")?;
    if let Some(guard) = cursor.attempt(logic) {
        claim.guards.push(guard);
        return Some(());
    }
    cursor.list(",|and", |c| {
        c.atom().filter(|term| {
            term.parts().iter().all(|part| !matches!(part, Term::Name(_, s) if !s.is_empty()))
                && !c.sees("<|<=|is|consists")
        })
    })?;
    let named = |c: &mut Cursor| c.need("such|with|satisfying|where that?").and_then(|()| logic(c));
    claim.guards.extend(cursor.attempt(enclosed).or_else(|| cursor.attempt(named)));
    Some(())
}

fn enclosed(cursor: &mut Cursor) -> Option<Condition> {
    let mut inside = cursor.parenthesis()?;
    logic(&mut inside).filter(|_| inside.is_at_end())
}

/// A sentence that is nothing but a scope and a colon.
pub fn heading(mut cursor: Cursor) -> Option<Claim> {
    let mut claim = Claim::default();
    scope(&mut cursor, &mut claim)?;
    (cursor.take(":|,?") && cursor.is_at_end()).then_some(claim)
}

/// `a query of the first or second type`, `type 3 queries`, `each query`
pub fn kinds(cursor: &mut Cursor) -> Option<Vec<Kind>> {
    let mut kinds = Vec::new();
    let (mut has_query, mut has_kind) = (false, false);
    loop {
        let is_number = cursor.sees("#") && !cursor.sees("# <|<=|=|*|^");
        if let Some(position) = ORDINALS.iter().position(|word| cursor.take(word)) {
            kinds.push(Kind::Position(position));
        } else if let (Some(Lexeme::Number(digits)), true) = (cursor.peek(), is_number) {
            kinds.push(Kind::Literal(digits.clone()));
            cursor.take("# st|nd|rd|th?");
        } else if cursor.take(QUERIES) {
            has_query = true;
        } else if cursor.take(KINDS) {
            has_kind = true;
            cursor.take("-");
        } else if cursor.sees(", and|or? first|second|third|fourth")
            || cursor.sees(", and|or? # ,|and|or|queries")
        {
            cursor.skip();
        } else if cursor.sees("@ th (") {
            cursor.take("@ th");
            cursor.parenthesis()?;
        } else if !cursor.take_any(&["a|an|each|every|the|all|any|of|in|is|with|and|or", "@ th"]) {
            return (has_kind != kinds.is_empty() && (has_query || has_kind)).then_some(kinds);
        }
    }
}
