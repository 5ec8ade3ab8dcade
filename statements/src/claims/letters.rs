//! Alphabets and sets of literal values, in words.

use super::cues;
use crate::syntax::{Cursor, Lexeme, Term};

const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
pub const DIGITS: &str = "0123456789";
const NAMED: [(&str, &str); 8] = [
    ("zeros|zeroes", "0"),
    ("ones", "1"),
    ("question mark~", "?"),
    ("dots|periods", "."),
    ("asterisks", "*"),
    ("underscores", "_"),
    ("parentheses", "()"),
    ("binary digits", "01"),
];

/// `lowercase English letters, digits and ?`
pub fn alphabet(cursor: &mut Cursor) -> Option<String> {
    let mut letters = cursor.attempt(part)?;
    while let Some(more) = cursor.attempt(|c| c.need(",? and|or? /? or?").and_then(|()| part(c))) {
        letters += &more;
    }
    cursor.take("only");
    Some(letters)
}

fn part(cursor: &mut Cursor) -> Option<String> {
    cursor.take("only? a|an|the? following?");
    let letters = if let Some(letters) = cursor.attempt(cased_letters) {
        // `lowercase letters a and b` has only those two.
        let listed = |c: &mut Cursor| (c.take(":?") && c.sees("'")).then(|| alphabet(c))?;
        let spanned = cursor.attempt(|c| c.need(",? from|between?").and_then(|()| span(c)));
        spanned.or_else(|| cursor.attempt(listed)).unwrap_or(letters)
    } else if let Some((_, letters)) = NAMED.iter().find(|named| cursor.take(named.0)) {
        letters.to_string()
    } else {
        let are_digits = cursor.take("decimal? digit|digits");
        cursor.take("character~|symbol~|letter~? :?");
        match cursor
            .attempt(span)
            .or_else(|| cursor.attempt(letter).inspect(|_| plural(cursor)).map(String::from))
        {
            Some(letters) => letters,
            None => are_digits.then(|| DIGITS.to_string())?,
        }
    };
    // `digits (1-9)` narrows them, and other remarks only explain.
    let narrowed = cursor.attempt(|c| {
        let mut inside = c.parenthesis()?;
        let is_listed = letters.len() > 1 && inside.sees("'|#|from|between");
        let narrowed = inside.attempt(|c| alphabet(c).filter(|_| is_listed && c.is_at_end()));
        (narrowed.is_some() || !cues::may_constrain(inside)).then_some(narrowed)
    });
    Some(narrowed.flatten().unwrap_or(letters))
}

fn cased_letters(cursor: &mut Cursor) -> Option<String> {
    let mut letters = String::new();
    let mut has_language = false;
    loop {
        if cursor.take_any(&["lowercase|small", "lower case"]) {
            letters += LOWERCASE;
        } else if cursor.take_any(&["uppercase|capital|big|large", "upper case"]) {
            letters += &LOWERCASE.to_uppercase();
        } else if cursor.take("english|latin") {
            has_language = true;
        } else if letters.is_empty() || !cursor.take("and|or|/") {
            break;
        }
    }
    cursor.need("alphabet? letter~|alphabet~|character~")?;
    has_language |= cursor.take("of|from the? english|latin alphabet");
    match letters.is_empty() {
        true => has_language.then(|| LOWERCASE.to_uppercase() + LOWERCASE),
        false => Some(letters),
    }
}

/// `from 1 through 9`, `a-z`, `a, b, …, z`
fn span(cursor: &mut Cursor) -> Option<String> {
    let is_between = cursor.take("between");
    cursor.take("from");
    let first = letter(cursor)?;
    if !cursor.take(if is_between { "and" } else { "-|to|through" }) {
        cursor.take(", '|#");
        cursor.need(",? ... ,? and?")?;
    }
    let last = letter(cursor).filter(|last| first < *last)?;
    cursor.take_any(&[",? inclusive", "( inclusive )"]);
    Some((first..=last).collect())
}

fn letter(cursor: &mut Cursor) -> Option<char> {
    let (Lexeme::Code(text) | Lexeme::Number(text)) = &cursor.skip()?.lexeme else { return None };
    let is_alone = !cursor.sees("^|*|<|<=|'") || cursor.sees("'");
    text.chars().next().filter(|c| text.len() == 1 && c.is_ascii_graphic() && is_alone)
}

/// Moves past the s of `0's`.
pub fn plural(cursor: &mut Cursor) {
    cursor.attempt(|c| {
        c.skip().filter(|token| token.is_glued && token.lexeme == Lexeme::Name("s".into()))
    });
}

/// `0, 1 or 2` and `"ABC" or "ARC"`. A single number is left to the limits.
pub fn options(cursor: &mut Cursor) -> Option<Vec<String>> {
    cursor.take("either? one? of? the? following? letters|characters|strings|numbers? :?");
    let option = |c: &mut Cursor| {
        let text = literal(&c.term()?)?;
        c.attempt(|c| c.parenthesis().filter(|inside| !cues::may_constrain(*inside)));
        (!c.sees("<|<=")).then_some(text)
    };
    let is_text = cursor.sees("'");
    let mut options = vec![option(cursor)?];
    while let Some(next) = cursor.attempt(|c| c.need(",? ,|or|and").and_then(|()| option(c))) {
        options.push(next);
    }
    (is_text || options.len() > 1).then_some(options)
}

pub fn literal(term: &Term) -> Option<String> {
    match term {
        Term::Text(text) => Some(text.clone()),
        _ => term.constant().map(|value| value.to_string()),
    }
}
