//! What a sentence says of its subject.

use std::collections::BTreeSet;

use super::comparison::{limits, logic};
use super::description::describe;
use super::fact::{Fact, Limits, Trait};
use super::letters::{alphabet, literal, options};
use super::quality::{LETTERS_LONG, quality};
use super::subject::element;
use crate::syntax::{Condition, Cursor, Relation, Term};

const MULTIPLE: &[&str] = &["a? multiple~ of", "divisible by"];

/// One or more predicates, as in `consists of digits and has length n`.
pub fn predicates(cursor: &mut Cursor, subjects: &[Term]) -> Option<Vec<Fact>> {
    let mut facts = cursor.attempt(|c| predicate(c, subjects))?;
    let next = |c: &mut Cursor| c.need(",? and|that|which?").and_then(|()| predicate(c, subjects));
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
        return ends(subjects, &options(cursor)?, true);
    } else if cursor.take("starts|start|begins|begin with") {
        return ends(subjects, &options(cursor)?, false);
    }
    cursor.need("is|are|be|form|forms|equal|equals all|each|both?")?;
    let is_negated = cursor.take_any(&["not|neither", "different from"]);
    if cursor.take_any(MULTIPLE) {
        let relation = if is_negated { Relation::Unequal } else { Relation::Equal };
        let divisor = |c: &mut Cursor| {
            c.take_any(MULTIPLE);
            c.quantity()
        };
        let divisors = cursor.list(if is_negated { "or|nor" } else { "nor" }, divisor)?;
        return Some(has(divisors.into_iter().map(|by| Trait::Multiple(by, relation)).collect()));
    } else if is_negated && cursor.take("empty") {
        return Some(has(vec![Trait::Length(Limits::at_least(Term::number(1)))]));
    } else if is_negated && !cursor.sees("greater|less|more|larger") {
        cursor.take("equal to");
        let others = cursor.list("or|nor", Cursor::quantity)?;
        let differs = Condition::Chain(vec![subjects.to_vec(), others], vec![Relation::Unequal]);
        return Some(vec![Fact::Holds(differs)]);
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
        if options.len() == subjects.len() && cursor.take(",? respectively") {
            let own = |(subject, option): (&Term, String)| {
                Fact::Has(vec![subject.clone()], Trait::OneOf(vec![option]))
            };
            return Some(subjects.iter().zip(options).map(own).collect());
        }
        // `the first three characters are ABC`
        if let [word] = &options[..]
            && word.len() > 1
            && word.len() == subjects.len()
            && subjects.iter().all(|subject| subject.base() == subjects[0].base())
        {
            let own = |(subject, letter): (&Term, char)| {
                Fact::Holds(Condition::of(
                    subject.clone(),
                    Relation::Equal,
                    Term::Text(letter.into()),
                ))
            };
            return Some(subjects.iter().zip(word.chars()).map(own).collect());
        }
        return Some(has(vec![Trait::OneOf(options)]));
    } else if let Some(length) =
        cursor.attempt(|c| limits(c).filter(|_| c.take("characters|letters long")))
    {
        cursor.take(",? inclusive");
        return Some(has(vec![Trait::Length(length)]));
    } else if let Some(traits) = cursor.attempt(|c| made_from(c, subjects)) {
        return Some(has(traits));
    } else if let Some(ranges) = cursor.attempt(ranges) {
        let any = |term: &Term| ranges.iter().map(|range| range.on(term.clone())).collect();
        return Some(subjects.iter().map(|term| Fact::Holds(Condition::Any(any(term)))).collect());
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

/// `-1 or an integer between 1 and n`
fn ranges(cursor: &mut Cursor) -> Option<Vec<Limits>> {
    let mut range = |before: &str| cursor.need(before).and_then(|()| limits(cursor));
    let ranges = vec![range("either? an? integer?")?, range(",? or an? integer?")?];
    ranges
        .iter()
        .any(|range| {
            range.low.as_ref().map(|low| &low.0) != range.high.as_ref().map(|high| &high.1)
        })
        .then_some(ranges)
}

/// `a permutation of "atcoder"`, `a permutation of R, G and B`, `a subsequence of S`
fn made_from(cursor: &mut Cursor, subjects: &[Term]) -> Option<Vec<Trait>> {
    let ways = [
        ("a|an? permutation~|rearrangement~|anagram~ of", "permutation"),
        ("a? string? obtained by permuting|rearranging|shuffling", "permutation"),
        ("a? non? empty? subsequence~ of", "subsequence"),
        ("a? non? empty? contiguous? substring~ of", "substring"),
    ];
    let (_, way) = ways.into_iter().find(|way| cursor.take(way.0))?;
    cursor.take("the? characters|letters of|in?");
    if let Some(source) = cursor.attempt(|c| {
        c.term().filter(|t| t.as_bare().is_some() && !c.sees(",? ...|integers|numbers|elements"))
    }) {
        return Some(vec![Trait::MadeFrom(way, source)]);
    }
    let items = match cursor.attempt(Cursor::atom) {
        Some(Term::Tuple(items) | Term::Set(items)) => items.iter().map(literal).collect(),
        Some(first) => {
            let rest =
                cursor.attempt(|c| c.need(",|and").and_then(|()| c.list(",? ,|and", Cursor::atom)));
            [first].iter().chain(rest.iter().flatten()).map(literal).collect()
        }
        None => None,
    };
    let items: Vec<String> = items.filter(|_| way == "permutation" && !cursor.sees(",? ..."))?;
    let length = |count: usize| Trait::Length(Limits::exactly(Term::number(count as i128)));
    if items.len() > 1 && (subjects.len() > 1 || items[0].parse::<i64>().is_ok()) {
        let is_unique = (1..items.len()).all(|end| !items[..end].contains(&items[end]));
        let count = (subjects.len() == 1).then(|| length(items.len()));
        let is_whole = is_unique && (count.is_some() || subjects.len() == items.len());
        return is_whole
            .then(|| [Trait::OneOf(items), Trait::Distinct].into_iter().chain(count).collect());
    }
    let word = items.concat();
    let letters: BTreeSet<char> = word.chars().collect();
    let amount = |&letter: &char| {
        let count = Term::number(word.matches(letter).count() as i128);
        Trait::Holds(Term::Text(letter.into()), Limits::exactly(count))
    };
    let amounts = match letters.len() == word.len() {
        true => vec![Trait::Word("distinct")],
        false => letters.iter().map(amount).collect(),
    };
    Some([vec![length(word.len()), Trait::Alphabet(word)], amounts].concat())
}

fn said(subjects: &[Term], traits: Vec<Trait>) -> Vec<Fact> {
    traits.into_iter().map(|found| Fact::Has(subjects.to_vec(), found)).collect()
}

fn equal(terms: Vec<Term>) -> Option<Vec<Fact>> {
    let pair = |pair: &[Term]| Condition::of(pair[1].clone(), Relation::Equal, pair[0].clone());
    (terms.len() > 1).then(|| terms.windows(2).map(pair).map(Fact::Holds).collect())
}

/// That each string begins, or else ends, with one of the words.
fn ends(strings: &[Term], words: &[String], is_suffix: bool) -> Option<Vec<Fact>> {
    let ends_with = |string: &Term, word: &String| {
        let (length, count) = (string.clone().call("len"), word.len() as i128);
        let before = if is_suffix { length.clone().plus(-count) } else { Term::number(0) };
        let letter = |(place, letter): (i128, char)| {
            let found = element(string, before.clone().plus(place))?;
            Some(Condition::of(found, Relation::Equal, Term::Text(letter.into())))
        };
        // The spec passes over a comparison with a letter that isn't there.
        let fits = (count > 1).then(|| Limits::at_least(Term::number(count)).on(length.clone()));
        let parts = fits.map(Some).into_iter().chain((1..).zip(word.chars()).map(letter));
        parts.collect::<Option<_>>().map(Condition::All)
    };
    let any =
        |string: &Term| words.iter().map(|word| ends_with(string, word)).collect::<Option<_>>();
    strings.iter().map(|string| any(string).map(Condition::Any).map(Fact::Holds)).collect()
}
