//! The meaning of a sentence, before it is matched with the input's lines.

use super::state::State;
use crate::syntax::{Condition, Relation, Term};

/// A lower and an upper limit, each with `<` or `<=`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub low: Option<(Term, Relation)>,
    pub high: Option<(Relation, Term)>,
}

impl Limits {
    pub fn between(low: Term, high: Term) -> Limits {
        Limits { low: Some((low, Relation::AtMost)), high: Some((Relation::AtMost, high)) }
    }

    pub fn exactly(value: Term) -> Limits {
        Limits::between(value.clone(), value)
    }

    pub fn at_least(low: Term) -> Limits {
        Limits { low: Some((low, Relation::AtMost)), high: None }
    }

    pub fn on(&self, term: Term) -> Condition {
        match (self.low.clone(), self.high.clone()) {
            (Some((low, _)), Some((_, high))) if low == high => {
                Condition::of(term, Relation::Equal, high)
            }
            (low, high) => {
                let (low, before) = low.unzip();
                let (after, high) = high.unzip();
                let groups = [low, Some(term), high].into_iter().flatten().map(|term| vec![term]);
                Condition::Chain(groups.collect(), before.into_iter().chain(after).collect())
            }
        }
    }
}

/// What can be said of a value or a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trait {
    Integer,
    Real,
    Text,
    Character,
    /// `positive` and `non-negative`, by their least integer. Most ranges make them needless.
    Sign(i128),
    Value(Limits),
    Length(Limits),
    /// The remainder of the length by 2.
    LengthParity(i128),
    Alphabet(String),
    OneOf(Vec<String>),
    Decimals {
        is_exact: bool,
        places: i128,
    },
    /// One of the spec's own words, such as `prime` or `increasing`.
    Word(&'static str),
    Distinct,
    /// Of these numbers, or of 1 to its length.
    Permutation(Option<(Term, Term)>),
    Multiple(Term, Relation),
    /// How often it holds this element.
    Holds(Term, Limits),
    /// The remainder by 2 of how often it holds this element.
    HoldsParity(String, i128),
    /// How many elements pass a test, which is written as it follows a name: `%2 = 0`.
    Passing(&'static str, Limits),
    /// How often a string holds each letter of its alphabet.
    EachLetter(i128),
    /// How often it holds each number from the first to the second.
    Covers(Term, Term, Limits),
    /// It is a `permutation`, `subsequence` or `substring` of another.
    MadeFrom(&'static str, Term),
    NoLeadingZero,
}

impl Trait {
    /// Whether it says no more than what sort of value this is.
    pub fn is_sort(&self) -> bool {
        matches!(self, Trait::Integer | Trait::Real | Trait::Text | Trait::Character)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Holds(Condition),
    /// For how many elements the condition holds.
    Counted(Condition, Limits),
    Has(Vec<Term>, Trait),
    /// The spec's words for the edges.
    Graph(Vec<&'static str>),
    /// The most edges at one node.
    Degree(Term),
    /// The spec's word for the lines that hold x and y.
    Points(&'static str),
    /// Some query is of the claim's kinds.
    Occurs,
}

/// A kind of query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Counted from 0.
    Position(usize),
    Literal(String),
}

/// How far a claim or a clause can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    Stated,
    /// It comes from the story, whose names and nouns may have nothing to do with the input.
    Aside,
    /// It is what a quoted sentence probably means, and holds only if the samples agree.
    Guessed,
}

#[derive(Clone, Debug, Default)]
pub struct Claim {
    pub facts: Vec<Fact>,
    /// The facts hold where all of these do. They include quantifiers such as `1 <= i <= n`.
    pub guards: Vec<Condition>,
    /// The kinds of query that it is about. None means all.
    pub kinds: Vec<Kind>,
    /// The line of the input that was being described.
    pub line: Option<usize>,
    /// The name of an edge's end, if the sentence says which edges it means.
    pub end: Option<String>,
    pub standing: Standing,
    pub quote: String,
}

impl Claim {
    /// `S is a string` leaves everything open, so what follows it can't be a mere gloss.
    pub fn says_more_than_sorts(&self) -> bool {
        self.facts.iter().any(|fact| !matches!(fact, Fact::Has(_, found) if found.is_sort()))
    }
}

/// A sentence that speaks of something, such as a permutation, that the spec must then have.
#[derive(Clone, Debug)]
pub struct Hint {
    /// Any of these in the spec settles it.
    pub marks: &'static [&'static str],
    pub quote: String,
}

/// All that the sentences have given so far.
#[derive(Debug, Default)]
pub struct Findings {
    pub claims: Vec<Claim>,
    pub hints: Vec<Hint>,
    /// Sentences that may constrain the input, and that no rule understood.
    pub unread: Vec<String>,
    /// What the quoted sentences probably mean.
    pub guesses: Vec<Claim>,
    pub state: State,
    /// Whether edges have a direction, if the statement says.
    pub is_directed: Option<bool>,
}
