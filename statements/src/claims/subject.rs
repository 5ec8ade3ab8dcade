//! What a sentence is about: `each of S and T`, `the sum of n over all test cases`, `it`.

use super::description::names;
use crate::syntax::{Cursor, Lexeme, Term};

/// The subscript that stands for every letter of a string.
pub const EVERY: &str = "every";
/// The name that stands for the input's one repeated string, such as a grid's rows.
pub const GRID: &str = "the grid";
/// And the one for its one string outside any repeat.
pub const STRING: &str = "the string";
const NOUNS: &str = "string~|word~|array~|sequence~|integer~|number~|value~|element~|pair~|triple~|tuple~|point~|coordinate~|name~|permutation~|line|lines|square~|position~|grid|matrix";

/// `topic` is what was described last, which `it` and `the string` mean.
pub fn subject(cursor: &mut Cursor, topic: &[Term]) -> Option<Vec<Term>> {
    if let Some(sums) = cursor.attempt(|c| sums(c, topic)) {
        return Some(sums);
    } else if let Some(formula) = cursor.attempt(apposition) {
        return Some(vec![formula]);
    } else if topic.is_empty()
        && cursor.take_any(&["the given|whole|entire|input? grid", "the given strings"])
    {
        return Some(vec![Term::name(GRID)]);
    } else if cursor.take("the greatest common divisor of all? the?") {
        return Some(vec![Term::Call("gcd", cursor.attempt(|c| subject(c, topic))?)]);
    }
    cursor.take("each|every|all|both? of? the? given?");
    let all = |terms: Vec<Term>, change: &dyn Fn(Term) -> Option<Term>| {
        terms.into_iter().map(change).collect::<Option<Vec<Term>>>()
    };
    if cursor.take("its|their length~") {
        return all(topic.to_vec(), &|term| Some(term.call("len")));
    } else if cursor.take("length~ of") {
        // Whatever the story calls it, only a string has a length to speak of.
        let called = |c: &mut Cursor| {
            (c.take("the|this|each") && c.skip().is_some() && topic.len() == 1)
                .then(|| topic.to_vec())
        };
        let strings = cursor.attempt(|c| subject(c, topic)).or_else(|| cursor.attempt(called))?;
        return all(strings, &|term| Some(term.call("len")));
    } else if cursor.take("absolute value~ of") {
        return all(cursor.attempt(|c| subject(c, topic))?, &|term| Some(term.call("abs")));
    } else if cursor.take("character~|letter~|digit~ of|in") {
        let strings = cursor.attempt(|c| subject(c, topic))?;
        return all(strings, &|term| element(&term, Term::name(EVERY)));
    } else if let Some(letters) = cursor.attempt(|c| letters_at(c, topic)) {
        return Some(letters);
    } else if cursor.take("element~|value~|number~|integer~ of|in") {
        return cursor.attempt(|c| subject(c, topic));
    } else if cursor.take("character~") {
        return all(topic.to_vec(), &|term| element(&term, Term::name(EVERY)));
    }
    let is_pronoun = cursor.take("it|they|them");
    cursor.take("this|these|those");
    let count = cursor.attempt(|c| {
        c.term().filter(|_| c.sees("pairs|points|coordinates|strings|integers|numbers"))
    });
    // `all n + m points` are more than those that were described last.
    let topic = if count.is_some_and(|count| count.as_bare().is_none()) { &[] } else { topic };
    cursor.take("ordered");
    let is_tuple = topic.len() == 2 && cursor.sees("pair~|point~|tuple~");
    let has_noun = !is_pronoun && cursor.take(NOUNS);
    // Whatever the story calls it, these are said of what was just described.
    let is_called = |c: &mut Cursor| {
        let is_word = matches!(c.skip()?.lexeme, Lexeme::Word(_));
        (is_word
            && topic.len() == 1
            && (c.sees("only? consist~ only? of") || c.sees("is|are given with")))
        .then_some(())
    };
    let has_noun = has_noun || cursor.attempt(is_called).is_some();
    let is_whole = |c: &Cursor| !c.sees("+|-|*|/");
    let points = |c: &mut Cursor| {
        c.list(",? ,|and", |c| c.atom().filter(|term| matches!(term, Term::Tuple(_))))
    };
    let named = cursor.attempt(|c| names(c).filter(|_| is_whole(c) && !c.sees(",? ,|and (")));
    let named = named.or_else(|| cursor.attempt(points));
    if let Some(named) =
        named.or_else(|| Some(vec![cursor.term().filter(|term| term.constant().is_none())?]))
    {
        return Some(named);
    }
    // Of several names, `they are distinct` may speak of a line's values or of the lines.
    let is_ambiguous = topic.len() > 1 && cursor.finds(&["distinct|different|unique|once"]);
    match () {
        () if is_tuple => Some(vec![Term::Tuple(topic.to_vec())]),
        () => {
            ((is_pronoun || has_noun) && !topic.is_empty() && !is_ambiguous).then(|| topic.to_vec())
        }
    }
}

/// `the total number of elements, ∑ L_i,`
fn apposition(cursor: &mut Cursor) -> Option<Term> {
    cursor.need("the total|number|length|sum")?;
    while !cursor.take(",") {
        cursor.skip().filter(|token| matches!(token.lexeme, Lexeme::Word(_) | Lexeme::Name(_)))?;
    }
    let formula = cursor.term().filter(|term| matches!(term, Term::Call(..)))?;
    cursor.need(",").map(|()| formula)
}

/// `first and last characters of S`, `N-th character of S`
fn letters_at(cursor: &mut Cursor, topic: &[Term]) -> Option<Vec<Term>> {
    // A negative place counts from the end.
    let place = |c: &mut Cursor| match () {
        () if c.take("the? last") => Some(Term::number(-1)),
        () if c.take("the? first") => Some(Term::number(1)),
        () if c.take("the? second") => Some(Term::number(2)),
        () => c.need("the?").and(c.term()).filter(|_| c.take("th|st|nd|rd")),
    };
    let mut places = cursor.list(",? ,|and", place)?;
    if let Some(count) =
        cursor.attempt(|c| c.quantity()?.constant().filter(|count| (2..=8).contains(count)))
    {
        let [end] = &places[..] else { return None };
        let first =
            [(1, 1), (-1, -count)].into_iter().find(|pair| end.constant() == Some(pair.0))?.1;
        places = (first..first + count).map(Term::number).collect();
    }
    cursor.need("character~|letter~|digit~")?;
    let strings = match cursor.take("of|in") {
        true => subject(cursor, topic)?,
        false => vec![Term::name(
            topic.first().filter(|_| topic.len() == 1).map_or(Some(STRING), Term::base)?,
        )],
    };
    let letter = |(string, place): (&Term, &Term)| match place.constant() {
        Some(back @ ..0) => element(string, string.clone().call("len").plus(back + 1)),
        _ => element(string, place.clone()),
    };
    strings
        .iter()
        .flat_map(|string| places.iter().map(move |place| (string, place)))
        .map(letter)
        .collect()
}

pub fn element(term: &Term, index: Term) -> Option<Term> {
    let Term::Name(name, subscripts) = term else { return None };
    Some(Term::Name(name.clone(), subscripts.iter().cloned().chain([index]).collect()))
}

/// `the sum of n and the sum of q over all test cases`
fn sums(cursor: &mut Cursor, topic: &[Term]) -> Option<Vec<Term>> {
    cursor.take("both");
    let mut terms = summands(cursor, topic)?;
    while let Some(more) = cursor.attempt(|c| c.need(",? ,|and").and_then(|()| summands(c, topic)))
    {
        terms.extend(more);
    }
    let function = if over_cases(cursor) { "total" } else { "sum" };
    // `the sum of a_1, …, a_n` has its run inside the sum, and that of lengths too.
    let inside = |term: Term| match term {
        Term::Call("len", inner) => match inner.into_iter().next()? {
            Term::Run(first, last) => {
                Some(Term::Run(Box::new(first.call("len")), Box::new(last.call("len"))))
            }
            term => Some(term.call("len")),
        },
        term => Some(term),
    };
    terms.into_iter().map(|term| Some(inside(term)?.call(function))).collect()
}

fn summands(cursor: &mut Cursor, topic: &[Term]) -> Option<Vec<Term>> {
    let is_plural = cursor.sees("the? sums");
    let is_length = cursor
        .take_any(&["the? total length of", "the? total? sum of the? all? string? lengths of?"]);
    (is_length
        || cursor.take_any(&[
            "the? total? sum|sums of? all? the? values|elements? of|in?",
            "the total",
        ]))
    .then_some(())?;
    let formulas = |c: &mut Cursor| {
        if is_plural {
            c.list(",? ,|and", Cursor::term)
        } else {
            c.terms().filter(|terms| terms.len() == 1)
        }
    };
    let terms = cursor.attempt(|c| formulas(c).filter(|_| !c.sees("strings")));
    let terms = terms.or_else(|| subject(cursor, topic).filter(|terms| terms.len() == 1))?;
    cursor.take("values");
    let measure = |term: Term| {
        if is_length && !matches!(term, Term::Call("abs", _)) { term.call("len") } else { term }
    };
    Some(terms.into_iter().map(measure).collect())
}

/// `over all test cases in a single input`
pub fn over_cases(cursor: &mut Cursor) -> bool {
    let cases = "over|across|for|in|among|on all|the? of? the? @? given? input? test? cases|testcases|tests|queries|datasets";
    let sets = "over|across|for|in all the? sets of? input? data?";
    let file = "in|within|of|per|for a|each|one|the? single? input|test|file file?";
    let is_over_cases = cursor.take_any(&[cases, sets]);
    let is_in_file = !cursor.sees(".. test case") || is_over_cases;
    (is_in_file && cursor.take(file)) || is_over_cases
}
