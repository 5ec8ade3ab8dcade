//! Sentences that count: `there is an i such that`, `contains two Rs`, `none of them is 0`.

use super::comparison::{enclosed_conditions, limits, logic};
use super::description::names;
use super::fact::{Claim, Fact, Limits, Trait};
use super::letters::{alphabet, literal, options, plural};
use super::subject::{GRID, element, subject};
use crate::syntax::{Condition, Cursor, Relation, Term};

const ITEMS: &str = "the? character~|letter~|digit~|integer~|number~|value~?";
#[rustfmt::skip]
const TESTS: [(&str, &str); 6] = [
    ("even", "%2 = 0"), ("odd", "%2 != 0"), ("positive", " > 0"), ("negative", " < 0"),
    ("non zero", " != 0"), ("nonzero", " != 0"),
];

fn test(cursor: &mut Cursor) -> Option<&'static str> {
    TESTS.iter().find(|test| cursor.take(test.0)).map(|test| test.1)
}

fn some() -> Limits {
    Limits::at_least(Term::number(1))
}

/// `there is exactly one i such that a_i = 0`, `at least one of a_i is 0`
pub fn counted(cursor: &mut Cursor, claim: &mut Claim) -> Option<Vec<Fact>> {
    if !cursor.take("there is|are|exists|exist") {
        let count = cursor.sees("at|exactly").then(|| limits(cursor))??;
        cursor.need("element~|value~? of|in? the?")?;
        let [values] = names(cursor)?.try_into().ok()?;
        cursor.need("is|are|equals")?;
        if let Some(test) = test(cursor) {
            return Some(vec![Fact::Has(vec![values], Trait::Passing(test, count))]);
        }
        let condition = Condition::of(values, Relation::Equal, cursor.quantity()?);
        return Some(vec![Fact::Counted(condition, count)]);
    }
    let is_denied = cursor.take("no");
    let is_bare = cursor.sees("@ (|such|with|satisfying") || cursor.clone().chain().is_some();
    let count = match () {
        () if is_denied => Limits::exactly(Term::number(0)),
        () if is_bare || cursor.take_any(&["a|an|some", "one or more"]) => some(),
        () => limits(cursor)?,
    };
    cursor.take("integer~|index|indices|pair~|cell~|square~ of? integers|indices?");
    let range = cursor.attempt(Cursor::chain).map_or_else(
        || names(cursor).map(|_| cursor.attempt(enclosed_conditions)),
        |chain| Some(Some(chain)),
    )?;
    cursor.need("such|with|satisfying|where that?")?;
    let in_words = |c: &mut Cursor| {
        let element = c.term().filter(|_| c.take("is") && c.sees("'"))?;
        Some(Condition::of(element, Relation::Equal, c.atom()?))
    };
    let condition = cursor.attempt(logic).or_else(|| in_words(cursor))?;
    let fact = match (&claim.guards[..], condition.as_pair()) {
        ([], Some((a, Relation::Equal, b))) if is_denied => {
            Fact::Holds(Condition::of(a.clone(), Relation::Unequal, b.clone()))
        }
        ([], _) => Fact::Counted(condition, count),
        // `For each 1 <= k <= m, there is an i such that a_i = k`
        ([guard], Some((a, Relation::Equal, b))) => {
            let (low, letter, high) = span(guard)?;
            let values = [(a, b), (b, a)].into_iter().find(|pair| pair.1 == letter)?.0;
            let is_apart = values.base().is_some() && !values.parts().contains(&letter);
            let found = Trait::Covers(low.clone(), high.clone(), count);
            is_apart.then(|| Fact::Has(vec![values.clone()], found))?
        }
        _ => return None,
    };
    claim.guards = Vec::from_iter(range);
    Some(vec![fact])
}

/// The three terms of `1 <= k <= m` or `k = 1, …, m`.
fn span(guard: &Condition) -> Option<(&Term, &Term, &Term)> {
    let Condition::Chain(_, relations) = guard else { return None };
    match (&guard.terms()[..], &relations[..]) {
        (&[low, letter, high], [Relation::AtMost, Relation::AtMost]) => Some((low, letter, high)),
        (&[letter, Term::Run(low, high)], [Relation::In]) => Some((low, letter, high)),
        _ => None,
    }
}

/// `each of R, M and S occurs exactly once in T`, `there are two Rs in T`
pub fn occurrence(cursor: &mut Cursor, topic: &[Term]) -> Option<Vec<Fact>> {
    let place = |c: &mut Cursor| c.need("in|among").and_then(|()| subject(c, topic));
    let mut holders = None;
    let traits = if cursor.take("there is|are|exist|exists") {
        amounts(cursor)?
    } else {
        // The `k` of `for each k`.
        let letter = |c: &mut Cursor| {
            c.take("the? integer|number|value");
            c.atom().filter(|term| {
                term.as_bare().is_some() && c.sees("occurs|appears .. exactly|least")
            })
        };
        let letter = cursor.attempt(letter).filter(|_| cursor.finds(&["once|twice|times"]));
        let items = letter.map(|letter| vec![letter]).or_else(|| items(cursor))?;
        cursor
            .take_any(&["each? occur~|appear~|exist~", "is|are each? present|written"])
            .then_some(())?;
        holders = cursor.attempt(place);
        let is_bare = holders.is_some() && !cursor.finds(&["once|twice|times"]);
        tally(items, if is_bare { some() } else { times(cursor)? })?
    };
    let is_letter = |found: &Trait| matches!(found, Trait::Holds(Term::Text(item), _) if item.parse::<i64>().is_err());
    let holders = match holders {
        Some(holders) => holders,
        None if cursor.sees("in|among") => place(cursor)?,
        None if topic.is_empty() && traits.iter().all(is_letter) => vec![Term::name(GRID)],
        None => topic.to_vec(),
    };
    // `among S_1, …, S_n` counts in all of them together.
    let holder = match <[Term; 1]>::try_from(holders).ok()? {
        [run @ Term::Run(..)] => Term::name(run.base()?),
        [holder] => holder,
    };
    Some(traits.into_iter().map(|found| Fact::Has(vec![holder.clone()], found)).collect())
}

/// What follows `contains`: `one R and two Ms`, `each of R and M exactly once`.
pub fn contents(cursor: &mut Cursor) -> Option<Vec<Trait>> {
    let one_of_each = |c: &mut Cursor| {
        let count = limits(c)?;
        c.take_any(&["each of", "of each of?", "occurrence~ of each of?"]).then_some(())?;
        tally(items(c)?, count)
    };
    cursor
        .attempt(|c| tally(items(c)?, times(c)?))
        .or_else(|| cursor.attempt(one_of_each))
        .or_else(|| amounts(cursor))
}

/// `at least one R, two Ms and n 0's`
pub fn amounts(cursor: &mut Cursor) -> Option<Vec<Trait>> {
    let amount = |c: &mut Cursor| {
        if let Some(rest) = ["an even number of", "an odd number of"].iter().position(|p| c.take(p))
        {
            return Some(Trait::HoldsParity(item(c)?, rest as i128));
        }
        let count = if c.take("no") { Limits::exactly(Term::number(0)) } else { limits(c)? };
        match test(c) {
            Some(test) => {
                c.need("integer~|number~|value~|element~").map(|()| Trait::Passing(test, count))
            }
            None => Some(Trait::Holds(Term::Text(item(c)?), count)),
        }
    };
    let mut traits = vec![cursor.attempt(amount)?];
    while let Some(next) = cursor.attempt(|c| c.need(",? ,|and").and_then(|()| amount(c))) {
        traits.push(next);
    }
    Some(traits)
}

/// What is counted: `R`, `0's`, `ones`.
fn item(cursor: &mut Cursor) -> Option<String> {
    if let Some(digit) = ["zero|zeros|zeroes", "ones"].iter().position(|word| cursor.take(word)) {
        return Some(digit.to_string());
    }
    cursor.take_any(&["occurrence~|copies of", "cell~|square~ with|containing|marked"]);
    cursor.take(ITEMS);
    let item = literal(&cursor.atom()?).filter(|item| item.len() == 1)?;
    plural(cursor);
    Some(item)
}

/// Letters, numbers, or one run of numbers.
fn items(cursor: &mut Cursor) -> Option<Vec<Term>> {
    let is_each = cursor.sees("each|every");
    cursor.take("each|every|all? of?");
    let is_class = is_each && !cursor.sees("#");
    let class = |c: &mut Cursor| {
        alphabet(c).filter(|all| is_class && all.len() > 1 && !c.sees("from|between"))
    };
    if let Some(letters) = cursor.attempt(class) {
        return Some(letters.chars().map(|letter| Term::Text(letter.into())).collect());
    }
    cursor.take(ITEMS);
    if cursor.sees("from|between") {
        let Limits { low, high } = limits(cursor)?;
        return Some(vec![Term::Run(Box::new(low?.0), Box::new(high?.1))]);
    }
    let run = |c: &mut Cursor| c.terms().filter(|terms| matches!(terms[..], [Term::Run(..)]));
    let listed = |c: &mut Cursor| Some(options(c)?.into_iter().map(Term::Text).collect());
    let single = |c: &mut Cursor| Some(vec![Term::Text(literal(&c.atom()?)?)]);
    cursor.attempt(run).or_else(|| cursor.attempt(listed)).or_else(|| single(cursor))
}

/// `exactly once each`, `at most 4 times`
fn times(cursor: &mut Cursor) -> Option<Limits> {
    let in_a_word = |c: &mut Cursor| {
        let (is_least, is_most) = (c.take("at least"), c.take("at most"));
        c.take("exactly|only");
        let count = ["once", "twice"].iter().position(|word| c.take(word))? + 1;
        let Limits { low, high } = Limits::exactly(Term::number(count as i128));
        Some(Limits { low: low.filter(|_| !is_most), high: high.filter(|_| !is_least) })
    };
    let count =
        cursor.attempt(in_a_word).or_else(|| limits(cursor).filter(|_| cursor.take("times")));
    cursor.take("each");
    count
}

fn tally(items: Vec<Term>, count: Limits) -> Option<Vec<Trait>> {
    let found = |item: Term| match item {
        Term::Run(first, _) if first.constant().is_none() => None,
        Term::Run(first, last) => Some(Trait::Covers(*first, *last, count.clone())),
        item => Some(Trait::Holds(item, count.clone())),
    };
    items.into_iter().map(found).collect()
}

/// `none of them is 0`, `no two adjacent letters of s are equal`
pub fn denial(cursor: &mut Cursor, topic: &[Term]) -> Option<Vec<Fact>> {
    let differs =
        |a: &Term, b: &Term| Fact::Holds(Condition::of(a.clone(), Relation::Unequal, b.clone()));
    if cursor.take("none|neither of") {
        let subjects = subject(cursor, topic)?;
        cursor.need("is|are|equals equal? to?")?;
        let values = cursor.list(",? ,|or|nor", Cursor::quantity)?;
        let pairs = subjects.iter().flat_map(|a| values.iter().map(move |b| differs(a, b)));
        return Some(pairs.collect());
    }
    let is_denied = cursor.take("no two");
    cursor.take("any|every|all? two?");
    cursor
        .need("adjacent|neighboring|neighbouring|consecutive characters|letters|elements of|in")?;
    let subjects = subject(cursor, topic)?;
    cursor.need(if is_denied { "are the? equal|same" } else { "are different|distinct" })?;
    let neighbours = |whole: &Term| {
        let at = |offset| element(whole, Term::name("k").plus(offset));
        Some(differs(&at(0)?, &at(1)?))
    };
    subjects.iter().map(neighbours).collect()
}
