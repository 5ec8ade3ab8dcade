//! Noun phrases such as `n distinct integers a_1, …, a_n (1 <= a_i <= 10^9)`.

use super::comparison::{enclosed_conditions, limits, logic};
use super::fact::{Limits, Trait};
use super::letters::{alphabet, options};
use super::quality::{LETTERS_LONG, adjective, measure, quality};
use crate::syntax::{Condition, Cursor, Lexeme, Term};

#[derive(Clone, Debug, Default)]
pub struct Description {
    pub count: Option<Term>,
    pub has_noun: bool,
    pub is_sequence: bool,
    pub names: Vec<Term>,
    pub traits: Vec<Trait>,
    pub conditions: Vec<Condition>,
}

/// Any part may be missing, but not all.
pub fn describe(cursor: &mut Cursor) -> Option<Description> {
    let start = cursor.rest.len();
    let mut description = Description::default();
    cursor.take("exactly? a|an|the?");
    description.count = cursor.attempt(|c| {
        measure(&mut c.clone()).is_none().then_some(())?;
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
            cursor.attempt(|c| {
                self.head(c);
                Some(())
            })?;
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
        if cursor.take_any(&["such that", "satisfying|satisfies|where|with"])
            && let Some(condition) = cursor.attempt(logic)
        {
            self.conditions.push(condition);
            return Some(());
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
