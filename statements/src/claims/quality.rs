//! Adjectives, and the phrases that do their work: `of length n`, `consists of digits`.

use super::comparison::limits;
use super::counts::{amounts, contents};
use super::fact::{Limits, Trait};
use super::letters::{DIGITS, alphabet, literal};
use crate::syntax::{Cursor, Term};

pub const LETTERS_LONG: &str = "characters|letters|symbols long? ,? inclusive?";

pub fn adjective(cursor: &mut Cursor) -> Option<Vec<Trait>> {
    let one = || Term::number(1);
    let table = [
        ("single? space|whitespace separated", None),
        ("single|given|initial", None),
        ("positive|natural", Some(Trait::Sign(1))),
        ("non negative", Some(Trait::Sign(0))),
        ("nonnegative", Some(Trait::Sign(0))),
        ("pairwise|mutually? distinct|different|unique", Some(Trait::Distinct)),
        ("pairwise? coprime", Some(Trait::Word("coprime"))),
        ("non empty", Some(Trait::Length(Limits::at_least(one())))),
        ("nonempty", Some(Trait::Length(Limits::at_least(one())))),
        ("odd length", Some(Trait::LengthParity(1))),
        ("even length", Some(Trait::LengthParity(0))),
        ("odd", Some(Trait::Word("odd"))),
        ("even", Some(Trait::Word("even"))),
        ("binary", Some(Trait::Alphabet("01".into()))),
        ("a? palindrome", Some(Trait::Word("palindrome"))),
    ];
    if cursor.sees("prime number~|integer~") {
        return cursor.skip().map(|_| vec![Trait::Word("prime")]);
    } else if cursor.sees("valid|correct|regular|balanced bracket|parenthesis|parentheses") {
        return cursor.skip().map(|_| vec![Trait::Word("balanced")]);
    } else if let Some(order) = cursor.attempt(order) {
        return Some(vec![order]);
    } else if let Some(traits) = cursor.attempt(measure) {
        return Some(traits);
    }
    let (_, found) = table.into_iter().find(|entry| cursor.take(entry.0))?;
    cursor.attempt(|c| c.need(",").and_then(|()| adjective(&mut c.clone())));
    Some(found.into_iter().collect())
}

/// Without `strictly` or `non`, authors mean either, and only `distinct` beside it tells.
fn order(cursor: &mut Cursor) -> Option<Trait> {
    cursor.take("sorted|given|listed? in? the|a?");
    let orders = [
        ("strictly increasing|ascending", "increasing"),
        ("strictly decreasing|descending", "decreasing"),
        ("non decreasing|descending", "nondecreasing"),
        ("nondecreasing", "nondecreasing"),
        ("non increasing|ascending", "nonincreasing"),
        ("nonincreasing", "nonincreasing"),
        ("increasing", "increasing"),
        ("decreasing", "decreasing"),
        ("ascending", "nondecreasing"),
        ("descending", "nonincreasing"),
    ];
    let (_, word) = orders.into_iter().find(|order| cursor.take(order.0))?;
    cursor.take("order");
    Some(Trait::Word(word))
}

/// What may follow a noun or a subject alike: `of length n`, `consists of digits`.
pub fn quality(cursor: &mut Cursor) -> Option<Vec<Trait>> {
    if cursor.take("of|with|has|have|having|whose? a|the? length|lengths|size of|is|are? each?") {
        // Some authors leave out the `from` or `between`.
        let span = |c: &mut Cursor| {
            let low = c
                .quantity()
                .filter(|_| c.take("to|through") || c.take("and") && c.sees("# .. inclusive"))?;
            let high = c.quantity()?;
            c.take_any(&[",? inclusive", "( inclusive )"]);
            Some(Limits::between(low, high))
        };
        let limits = cursor.attempt(span).or_else(|| limits(cursor))?;
        cursor.take(LETTERS_LONG);
        return Some(vec![Trait::Length(limits)]);
    } else if cursor.take_any(&[
        "without any? leading zero~",
        "has|have|contain~ no leading zero~",
        "do|does not have|contain leading zero~",
        "whose topmost|leading|first digit~ is|are not #|zero",
    ]) {
        return Some(vec![Trait::NoLeadingZero]);
    } else if let Some(found) = cursor.attempt(decimals).or_else(|| cursor.attempt(order)) {
        return Some(vec![found]);
    } else if let Some(found) =
        cursor.attempt(|c| c.need("contain~|has|have").and_then(|()| contents(c)))
    {
        return Some(found);
    } else if let Some(found) = cursor.attempt(composition).or_else(|| cursor.attempt(digits)) {
        return Some(found);
    }
    let verbs = [
        "only? consist~|composed|made|formed only|solely|entirely? of",
        "only contain~",
        "contain~",
        "of",
    ];
    cursor.take_any(&verbs).then_some(())?;
    let count = cursor.attempt(|c| limits(c).filter(|_| !c.sees(",|and|or|-|)") && !c.is_at_end()));
    let letters = cursor.attempt(alphabet);
    if letters.is_none() {
        cursor.need("characters|symbols|letters").filter(|()| count.is_some())?;
    }
    // `contains a` says that one is there, not that there are no others.
    let letters =
        letters.map(|letters| (letters.len() > 1).then_some(Trait::Alphabet(letters)).ok_or(()));
    Some(count.map(Trait::Length).into_iter().chain(letters.transpose().ok()?).collect())
}

/// `consists of n 0's and n 1's`, and so of nothing else.
fn composition(cursor: &mut Cursor) -> Option<Vec<Trait>> {
    cursor.need("consist~|composed|formed|made up? of|from")?;
    let mut traits = amounts(cursor).filter(|amounts| amounts.len() > 1)?;
    let letter =
        |found: &Trait| if let Trait::Holds(item, _) = found { literal(item) } else { None };
    traits.insert(0, Trait::Alphabet(traits.iter().map(letter).collect::<Option<_>>()?));
    Some(traits)
}

/// `length-3`, `5-letter` and `n-digit`, before a noun.
pub fn measure(cursor: &mut Cursor) -> Option<Vec<Trait>> {
    let length = |count: Term| Trait::Length(Limits::exactly(count));
    if cursor.take("length -") {
        return Some(vec![length(cursor.atom()?)]);
    }
    let count = cursor.quantity()?;
    if cursor.sees("character|letter string~|word~") {
        return cursor.skip().map(|_| vec![length(count)]);
    }
    cursor.sees("digit positive? integer~|number~").then(|| cursor.skip())?;
    Some(of_digits(count))
}

/// `has n digits in decimal notation, none of which is 0`
fn digits(cursor: &mut Cursor) -> Option<Vec<Trait>> {
    cursor.need("has|have exactly?")?;
    let count = cursor.quantity().filter(|_| cursor.take("decimal? digits"))?;
    cursor.take_any(&["in its|the? decimal representation|notation?", "in base ten"]);
    let mut zero = *cursor;
    if zero.take(",? and? none of which|them is|are") && zero.quantity()?.constant()? == 0 {
        *cursor = zero;
        return Some(vec![
            Trait::Alphabet(DIGITS[1..].into()),
            Trait::Length(Limits::exactly(count)),
        ]);
    }
    Some(of_digits(count))
}

fn of_digits(count: Term) -> Vec<Trait> {
    match count.constant() {
        Some(count @ 1..=18) => {
            let high = 10i128.pow(count as u32) - 1;
            let low = if count == 1 { 0 } else { high / 10 + 1 };
            vec![Trait::Value(Limits::between(Term::number(low), Term::number(high)))]
        }
        _ => vec![
            Trait::Alphabet(DIGITS.into()),
            Trait::Length(Limits::exactly(count)),
            Trait::NoLeadingZero,
        ],
    }
}

fn decimals(cursor: &mut Cursor) -> Option<Trait> {
    cursor.take("given? with|has|have");
    let limits = limits(cursor)?;
    let after_point = "decimal? digit~|characters after the? decimal? point?";
    cursor.take_any(&[after_point, "decimal places|digits in? input?", "decimals"]).then_some(())?;
    Some(Trait::Decimals { is_exact: limits.low.is_some(), places: limits.high?.1.constant()? })
}
