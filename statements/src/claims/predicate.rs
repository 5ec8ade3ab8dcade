//! What a sentence says of its subject.

use super::comparison::{limits, logic};
use super::description::describe;
use super::fact::{Fact, Limits, Trait};
use super::letters::{alphabet, options};
use super::quality::{LETTERS_LONG, quality};
use crate::syntax::{Condition, Cursor, Relation, Term};

/// One or more predicates, as in `consists of digits and has length n`.
pub fn predicates(cursor: &mut Cursor, subjects: &[Term]) -> Option<Vec<Fact>> {
    let mut facts = cursor.attempt(|c| predicate(c, subjects))?;
    let next = |c: &mut Cursor| c.need(",? and?").and_then(|()| predicate(c, subjects));
    while let Some(more) = cursor.attempt(next) {
        facts.extend(more);
    }
    Some(facts)
}

fn predicate(cursor: &mut Cursor, subjects: &[Term]) -> Option<Vec<Fact>> {
    let has = |traits: Vec<Trait>| said(subjects, traits);
    cursor.take_any(&["is|are guaranteed to", "will|must|each|all|both"]);
    if let Some(traits) = cursor.attempt(quality) {
        return Some(has(traits));
    } else if cursor.sees("do|does? not exceed") {
        let limits = limits(cursor)?;
        cursor.take("characters|letters|symbols");
        let is_absolute = cursor.take("by|in the|its|their? absolute value");
        let term = |term: &Term| if is_absolute { term.clone().call("abs") } else { term.clone() };
        return Some(subjects.iter().map(|s| Fact::Holds(limits.on(term(s)))).collect());
    } else if cursor.take("is? present|occur~|appear~ in? the? input? at most once in? the? input?")
    {
        return Some(has(vec![Trait::Distinct]));
    } else if cursor.take("satisfy|satisfies") {
        return Some(vec![Fact::Holds(logic(cursor)?)]);
    } else if cursor.take("have|has the? equal|same length~") {
        return equal(subjects.iter().map(|term| term.clone().call("len")).collect());
    } else if cursor.take("ends|end with") {
        return ends(subjects, options(cursor)?, |string| string.clone().call("len"));
    } else if cursor.take("starts|start|begins|begin with") {
        return ends(subjects, options(cursor)?, |_| Term::number(1));
    } else if let Some(found) = cursor.attempt(|c| occurrences(c, subjects)) {
        return Some(vec![found]);
    }
    cursor.need("is|are|be|form|forms|equal|equals all|each|both?")?;
    let is_negated = cursor.take("not");
    if cursor.take_any(&["a? multiple~ of", "divisible by"]) {
        let relation = if is_negated { Relation::Unequal } else { Relation::Equal };
        return Some(has(vec![Trait::Multiple(cursor.quantity()?, relation)]));
    } else if is_negated && cursor.take("empty") {
        return Some(has(vec![Trait::Length(Limits::at_least(Term::number(1)))]));
    } else if is_negated && !cursor.sees("greater|less|more|larger") {
        cursor.take("equal to");
        let other = cursor.quantity()?;
        let differs = |term: &Term| Condition::of(term.clone(), Relation::Unequal, other.clone());
        return Some(subjects.iter().map(|term| Fact::Holds(differs(term))).collect());
    } else if is_negated {
        let is_upper = cursor.take("greater|more|larger than");
        cursor.take("less than");
        let relation = if is_upper { Relation::AtMost } else { Relation::AtLeast };
        let limit = cursor.quantity()?;
        let bound = |term: &Term| Condition::of(term.clone(), relation, limit.clone());
        return Some(subjects.iter().map(|term| Fact::Holds(bound(term))).collect());
    } else if !cursor.sees("equal to") && cursor.take("the? equal|same") {
        return equal(subjects.to_vec());
    }
    cursor.take("equal? either? to");
    complement(cursor, subjects)
}

/// What follows `is`.
pub fn complement(cursor: &mut Cursor, subjects: &[Term]) -> Option<Vec<Fact>> {
    let has = |traits: Vec<Trait>| said(subjects, traits);
    if let Some(options) = cursor.attempt(|c| options(c).filter(|_| !c.sees(",? ...|or|digit"))) {
        return Some(has(vec![Trait::OneOf(options)]));
    }
    cursor.take_any(&["one of the? following? characters|letters|symbols :?", "either"]);
    if let Some(letters) = cursor.attempt(|c| c.sees("'").then(|| alphabet(c))?) {
        return Some(has(vec![Trait::Character, Trait::Alphabet(letters)]));
    } else if let Some(description) = cursor.attempt(|c| describe(c).filter(|d| d.names.is_empty()))
    {
        let mut facts = has(description.traits);
        // `a sequence of n integers`
        if let Some(count) = description.count.filter(|count| count.constant() != Some(1)) {
            facts.extend(has(vec![Trait::Length(Limits::exactly(count))]));
        }
        return Some(
            facts.into_iter().chain(description.conditions.into_iter().map(Fact::Holds)).collect(),
        );
    }
    let limits = limits(cursor).filter(|_| !cursor.sees("of"))?;
    let is_length = cursor.take(LETTERS_LONG) && subjects.iter().all(|term| term.base().is_some());
    Some(has(vec![if is_length { Trait::Length(limits) } else { Trait::Value(limits) }]))
}

fn said(subjects: &[Term], traits: Vec<Trait>) -> Vec<Fact> {
    traits.into_iter().map(|found| Fact::Has(subjects.to_vec(), found)).collect()
}

fn equal(terms: Vec<Term>) -> Option<Vec<Fact>> {
    let pair = |pair: &[Term]| Condition::of(pair[1].clone(), Relation::Equal, pair[0].clone());
    (terms.len() > 1).then(|| terms.windows(2).map(pair).map(Fact::Holds).collect())
}

fn ends(strings: &[Term], letters: Vec<String>, place: fn(&Term) -> Term) -> Option<Vec<Fact>> {
    let letter = |string: &Term| {
        let Term::Name(name, subscripts) = string else { return None };
        Some(Term::Name(name.clone(), subscripts.iter().cloned().chain([place(string)]).collect()))
    };
    let subjects = strings.iter().map(letter).collect::<Option<_>>()?;
    letters
        .iter()
        .all(|text| text.len() == 1)
        .then(|| vec![Fact::Has(subjects, Trait::OneOf(letters))])
}

/// `occurs exactly once in S`, said of a letter.
fn occurrences(cursor: &mut Cursor, subjects: &[Term]) -> Option<Fact> {
    let [letter @ Term::Text(_)] = subjects else { return None };
    cursor.need("occurs|appears exactly once in|among")?;
    let once = Limits::exactly(Term::number(1));
    Some(Fact::Has(vec![cursor.term()?], Trait::Holds(letter.clone(), once)))
}
