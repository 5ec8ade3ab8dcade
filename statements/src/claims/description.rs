//! Noun phrases such as `n distinct integers a_1, …, a_n (1 <= a_i <= 10^9)`.

use super::fact::{Limits, Trait};
use super::letters::{alphabet, options};
use crate::syntax::{Condition, Cursor, Lexeme, Relation, Term};

#[derive(Clone, Debug, Default)]
pub struct Description {
    pub count: Option<Term>,
    pub has_noun: bool,
    pub is_sequence: bool,
    pub names: Vec<Term>,
    pub traits: Vec<Trait>,
    pub conditions: Vec<Condition>,
}

pub const LETTERS_LONG: &str = "characters|letters|symbols long? ,? inclusive?";

/// Any part may be missing, but not all.
pub fn describe(cursor: &mut Cursor) -> Option<Description> {
    let start = cursor.rest.len();
    let mut description = Description::default();
    cursor.take("exactly? a|an|the?");
    description.count = cursor.attempt(|c| {
        let count = if c.take("single|only") { Term::number(1) } else { c.quantity()? };
        let mut ahead = *c;
        while adjective(&mut ahead).is_some() {}
        Description::default().noun(&mut ahead).map(|()| count)
    });
    description.head(cursor);
    if description.is_sequence && description.traits.is_empty() || cursor.sees("of") {
        description.elements(cursor);
    }
    if description.has_noun {
        description.names(cursor);
    }
    while cursor.attempt(|c| description.modifier(c)).is_some() {
        if description.has_noun && description.names.is_empty() {
            description.names(cursor);
        }
    }
    let is_empty = !description.has_noun && description.traits.is_empty();
    (cursor.rest.len() < start && !is_empty).then_some(description)
}

impl Description {
    /// Names and their limits, with no noun before them.
    pub fn of_names(cursor: &mut Cursor) -> Option<Description> {
        let mut description = Description::default();
        cursor.sees("@").then(|| description.names(cursor))?;
        while cursor.attempt(|c| description.modifier(c)).is_some() {}
        (!description.names.is_empty()).then_some(description)
    }

    fn head(&mut self, cursor: &mut Cursor) {
        while let Some(traits) = cursor.attempt(adjective) {
            self.traits.extend(traits);
        }
        cursor.attempt(|c| self.noun(c));
    }

    fn noun(&mut self, cursor: &mut Cursor) -> Option<()> {
        if cursor.take_any(&[
            "real|decimal number~|value~",
            "floating point number~|value~",
            "decimal",
        ]) {
            self.traits.push(Trait::Real);
        } else if cursor.take("bracket|parenthesis|parentheses sequence|string") {
            self.traits.extend([Trait::Text, Trait::Alphabet("()".into())]);
        } else if cursor.take("integer? array~|sequence~|list") {
            self.is_sequence = true;
        } else if cursor.take("permutation~") {
            self.is_sequence = true;
            self.traits.push(Trait::Permutation(None));
        } else if cursor.take("pair|pairs|couple of") {
            self.count = Some(Term::number(2));
            cursor.attempt(|c| Some(self.head(c)))?;
        } else if cursor
            .take_any(&["integer~ number~|value~?", "numbers|values|elements|vertices|indices"])
            || (!cursor.sees("number|value of") && cursor.take("number|value"))
        {
            self.traits.push(Trait::Integer);
        } else if cursor.take("prime|primes") {
            self.traits.push(Trait::Word("prime"));
        } else if cursor.take("string|strings|word|words") {
            self.traits.push(Trait::Text);
        } else if let Some(letters) =
            cursor.attempt(|c| (!c.sees("#|'")).then(|| alphabet(c))?.filter(|a| a.len() > 1))
        {
            self.traits.extend([Trait::Character, Trait::Alphabet(letters)]);
        } else {
            cursor.need("character|characters|symbol~|letter~")?;
            self.traits.push(Trait::Character);
        }
        self.has_noun = true;
        Some(())
    }

    /// The `a of n integers` after `an array`.
    fn elements(&mut self, cursor: &mut Cursor) {
        let mut ahead = *cursor;
        let names = ahead.attempt(names).unwrap_or_default();
        if !self.is_sequence || !ahead.take_any(&[",? consisting|containing of?", "of"]) {
            return;
        }
        if let Some(inner) = ahead.attempt(describe).filter(|inner| inner.has_noun) {
            *cursor = ahead;
            self.count = inner.count;
            self.names = if inner.names.is_empty() { names } else { inner.names };
            self.traits.extend(inner.traits);
            self.conditions.extend(inner.conditions);
        }
    }

    /// Names, each perhaps with its limits: `n (1 <= n <= 9) and k`.
    fn names(&mut self, cursor: &mut Cursor) {
        let mut separator = ":|,|—?";
        while let Some(more) = cursor.attempt(|c| c.need(separator).and_then(|()| names(c))) {
            self.names.extend(more.into_iter().flat_map(|name| match name {
                Term::Tuple(names) => names,
                name => vec![name],
            }));
            self.names.dedup();
            match cursor.attempt(enclosed_conditions) {
                Some(conditions) => self.conditions.push(conditions),
                None => return,
            }
            separator = ",? ,|and";
        }
        // `an integer 1 <= n <= 100` names it in passing.
        if self.names.is_empty() {
            self.conditions.extend(cursor.attempt(Cursor::chain));
        }
    }

    fn modifier(&mut self, cursor: &mut Cursor) -> Option<()> {
        if let Some(conditions) = cursor.attempt(enclosed_conditions) {
            self.conditions.push(conditions);
            return Some(());
        }
        cursor.take("each? ,? and? each|all? that|which?");
        if cursor.take_any(&["such that", "satisfying|satisfies|where|with"]) {
            if let Some(condition) = cursor.attempt(logic) {
                self.conditions.push(condition);
                return Some(());
            }
        }
        let is_permutation = self.traits.contains(&Trait::Permutation(None));
        if let Some(range) = cursor.attempt(|c| permuted(c).filter(|_| is_permutation)) {
            self.traits.retain(|known| *known != Trait::Permutation(None));
            self.traits.push(Trait::Permutation(Some(range)));
        } else if let Some(traits) = cursor.attempt(quality) {
            self.traits.extend(traits);
        } else if let Some(limits) = cursor.attempt(|c| {
            limits(c).filter(|l| l.low.as_ref().map(|l| &l.0) != l.high.as_ref().map(|h| &h.1))
        }) {
            self.traits.push(if cursor.take(LETTERS_LONG) {
                Trait::Length(limits)
            } else {
                // `at most 8 digits` limits something else.
                let is_word = matches!(cursor.peek(), Some(Lexeme::Word(_)));
                (!is_word
                    || cursor.sees("and|denoting|representing|each|separated|which|where|that"))
                .then_some(Trait::Value(limits))?
            });
        } else if self.traits.contains(&Trait::Character)
            && !self.traits.iter().any(|t| matches!(t, Trait::Alphabet(_)))
        {
            cursor.take("of? them|which? is|are? either?");
            self.traits.push(Trait::Alphabet(alphabet(cursor)?));
        } else if cursor.sees("either") {
            self.traits.push(Trait::OneOf(options(cursor)?));
        } else {
            let spacing = "separated by|with a? single? space~|whitespace~";
            return cursor.take_any(&[spacing, "each", "inclusive", "respectively"]).then_some(());
        }
        Some(())
    }
}

fn adjective(cursor: &mut Cursor) -> Option<Vec<Trait>> {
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
        let limits = limits(cursor)?;
        cursor.take(LETTERS_LONG);
        return Some(vec![Trait::Length(limits)]);
    } else if cursor.take_any(&[
        "without any? leading zero~",
        "has|have|contain~ no leading zero~",
        "do|does not have|contain leading zero~",
    ]) {
        return Some(vec![Trait::NoLeadingZero]);
    } else if let Some(found) = cursor.attempt(decimals).or_else(|| cursor.attempt(order)) {
        return Some(vec![found]);
    } else if let Some(found) = cursor.attempt(holding) {
        return Some(found);
    }
    let verbs = [
        "only? consist~|composed|made only|solely|entirely? of",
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

/// `contains at least one #`
fn holding(cursor: &mut Cursor) -> Option<Vec<Trait>> {
    cursor.need("contain~|has|have")?;
    let one = |c: &mut Cursor| {
        let limits = limits(c)?;
        c.take("occurrence~ of");
        c.take("the? character|letter");
        let item = c.atom().filter(|item| matches!(item, Term::Text(text) if text.len() == 1))?;
        // The plural's s.
        let is_plural = c.sees("@") && c.rest[0].is_glued;
        c.take(if is_plural { "@" } else { "" });
        Some(Trait::Holds(item, limits))
    };
    let first = one(cursor)?;
    Some(
        [first]
            .into_iter()
            .chain(cursor.attempt(|c| c.need("and").and_then(|()| one(c))))
            .collect(),
    )
}

fn decimals(cursor: &mut Cursor) -> Option<Trait> {
    cursor.take("given? with|has|have");
    let limits = limits(cursor)?;
    let after_point = "decimal? digit~|characters after the? decimal? point?";
    cursor.take_any(&[after_point, "decimal places|digits in? input?", "decimals"]).then_some(())?;
    Some(Trait::Decimals { is_exact: limits.low.is_some(), places: limits.high?.1.constant()? })
}

/// `between 1 and n`, `at most 100`, or just a quantity.
pub fn limits(cursor: &mut Cursor) -> Option<Limits> {
    let mut limits = Limits::default();
    if cursor.take("in|from|within the? range|interval [") {
        let [low, high] = cursor.terms()?.try_into().ok()?;
        return cursor.need("]").map(|()| Limits::between(low, high));
    } else if cursor.take("in? the? range? between|from") {
        let low = cursor.quantity()?;
        cursor.need("and|to|through")?;
        limits = Limits::between(low, cursor.quantity()?);
    } else if cursor.attempt(|c| one_limit(c, &mut limits)).is_some() {
        cursor.attempt(|c| c.need(",? and|but").and_then(|()| one_limit(c, &mut limits)));
    } else {
        cursor.take_any(&["exactly", "equal to"]);
        return cursor.quantity().map(Limits::exactly);
    }
    cursor.take_any(&[",? inclusive~", "( both? inclusive~ )"]);
    Some(limits)
}

fn one_limit(cursor: &mut Cursor, limits: &mut Limits) -> Option<()> {
    #[rustfmt::skip]
    let phrases = [
        ("at most", Relation::AtMost), ("up to", Relation::AtMost),
        ("no|not be? more|greater|larger|longer|bigger than", Relation::AtMost),
        ("do|does|will|must? not exceed~", Relation::AtMost),
        ("less|smaller than or equal to", Relation::AtMost), ("strictly? less|smaller than", Relation::Less),
        ("at least", Relation::AtLeast), ("no|not less|smaller|fewer than", Relation::AtLeast),
        ("greater|larger than or equal to", Relation::AtLeast),
        ("strictly? greater|larger|more than", Relation::Greater),
    ];
    let (_, relation) = phrases.into_iter().find(|phrase| cursor.take(phrase.0))?;
    let limit = cursor.quantity()?;
    match relation {
        Relation::AtLeast => limits.low = Some((limit, Relation::AtMost)),
        Relation::Greater => limits.low = Some((limit, Relation::Less)),
        _ => limits.high = Some((relation, limit)),
    }
    Some(())
}

/// The `of (1, 2, …, n)` after `a permutation`.
fn permuted(cursor: &mut Cursor) -> Option<(Term, Term)> {
    cursor.need("of the? integers|numbers|set?")?;
    if let Some(Term::Run(first, last)) =
        cursor.attempt(|c| c.terms()?.pop().filter(|t| matches!(t, Term::Run(..))))
    {
        return Some((*first, *last));
    }
    let Limits { low, high } = cursor.sees("from|between").then(|| limits(cursor))??;
    Some((low?.0, high?.1))
}

/// `n, m and k`, where no comparison follows.
pub fn names(cursor: &mut Cursor) -> Option<Vec<Term>> {
    cursor.list(",? ,|and?", |c| {
        let is_name = |term: &Term| term.base().is_some();
        let name = c.atom().filter(|term| match term {
            Term::Tuple(names) => names.iter().all(is_name),
            _ => is_name(term),
        })?;
        (!c.sees("<|<=|>|>=|!=|th|+|*|^|lines|integers|numbers")).then_some(name)
    })
}

/// Comparisons joined by `and` and `or`.
pub fn logic(cursor: &mut Cursor) -> Option<Condition> {
    let joined = |mut parts: Vec<Condition>, group: fn(Vec<Condition>) -> Condition| {
        if parts.len() == 1 { parts.remove(0) } else { group(parts) }
    };
    let all = |cursor: &mut Cursor| {
        let mut parts = vec![cursor.chain()?];
        parts.extend(std::iter::from_fn(|| {
            cursor.attempt(|c| c.need(",? and").and_then(|()| c.chain()))
        }));
        Some(joined(parts, Condition::All))
    };
    cursor.take("either");
    let mut parts = vec![all(cursor)?];
    parts.extend(std::iter::from_fn(|| cursor.attempt(|c| c.need(",? or").and_then(|()| all(c)))));
    Some(joined(parts, Condition::Any))
}

/// A parenthesis that holds nothing but comparisons.
pub fn enclosed_conditions(cursor: &mut Cursor) -> Option<Condition> {
    let mut inside = cursor.parenthesis()?;
    let mut parts = Vec::new();
    while !inside.is_at_end() {
        parts.push(inside.attempt(logic)?);
        inside.take(",|;");
    }
    Some(Condition::All(parts))
}
