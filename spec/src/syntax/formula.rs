//! Arithmetic and conditions as they are written, with their names still unresolved.

use super::lex::{Lexeme, Token};
use crate::model::{Op, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Relation {
    pub fn of(token: &Token) -> Option<Relation> {
        match token.lexeme {
            Lexeme::Symbol("<") => Some(Relation::Less),
            Lexeme::Symbol("<=") => Some(Relation::AtMost),
            Lexeme::Symbol(">") => Some(Relation::Greater),
            Lexeme::Symbol(">=") => Some(Relation::AtLeast),
            Lexeme::Symbol("=") => Some(Relation::Equal),
            Lexeme::Symbol("!=") => Some(Relation::Unequal),
            _ => None,
        }
    }

    /// Whether it holds of a left side that is less than, equal to and greater than the right.
    pub fn allows(self) -> [bool; 3] {
        match self {
            Relation::Less => [true, false, false],
            Relation::AtMost => [true, true, false],
            Relation::Greater => [false, false, true],
            Relation::AtLeast => [false, true, true],
            Relation::Equal => [false, true, false],
            Relation::Unequal => [true, false, true],
        }
    }

    /// Whether the values rise from left to right, if it orders them.
    pub fn rises(self) -> Option<bool> {
        match self {
            Relation::Less | Relation::AtMost => Some(true),
            Relation::Greater | Relation::AtLeast => Some(false),
            Relation::Equal | Relation::Unequal => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub at: Place,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Number(i128, u32),
    /// An integer of more than 128 bits, as its digits and a number of zeros after them.
    Long(String, usize),
    Word(String),
    /// A name and its indices, if any.
    Name(String, Vec<Formula>),
    Call(&'static str, Vec<Formula>),
    Binary(Op, Box<Formula>, Box<Formula>),
    Chain(Vec<Formula>, Vec<Relation>),
    Not(Box<Formula>),
    /// `(a, b)`, or with `is_unordered` the pair `{a, b}`.
    Tuple {
        parts: Vec<Formula>,
        is_unordered: bool,
    },
    In(Box<Formula>, Box<Domain>),
}

/// What may follow `in` or `is`.
#[derive(Clone, Debug)]
pub enum Domain {
    Range(Formula, Formula),
    Alphabet(Vec<u8>),
    Set(Vec<String>),
    /// The members of a list or a collection, or of a tuple of names.
    Members(Formula),
    Primes,
    /// The integers that leave this remainder when halved.
    Parity(i128),
}

impl Formula {
    pub fn number(at: Place, value: i128) -> Formula {
        Formula { at, form: Form::Number(value, 0) }
    }

    pub fn name(at: Place, name: &str) -> Formula {
        Formula { at, form: Form::Name(name.to_string(), Vec::new()) }
    }

    pub fn join(self, op: Op, other: Formula) -> Formula {
        Formula { at: self.at, form: Form::Binary(op, Box::new(self), Box::new(other)) }
    }

    pub fn negated(self) -> Formula {
        Formula { at: self.at, form: Form::Not(Box::new(self)) }
    }

    pub fn within(self, domain: Domain) -> Formula {
        Formula { at: self.at, form: Form::In(Box::new(self), Box::new(domain)) }
    }

    pub fn related(self, relation: Relation, other: Formula) -> Formula {
        Formula { at: self.at, form: Form::Chain(vec![self, other], vec![relation]) }
    }

    /// The formulas that it is directly made of.
    pub fn operands(&self) -> Vec<&Formula> {
        match &self.form {
            Form::Number(..) | Form::Long(..) | Form::Word(_) => Vec::new(),
            Form::Name(_, all) | Form::Call(_, all) | Form::Chain(all, _) => all.iter().collect(),
            Form::Tuple { parts, .. } => parts.iter().collect(),
            Form::Binary(_, a, b) => vec![a, b],
            Form::Not(inner) => vec![inner],
            Form::In(subject, domain) => match &**domain {
                Domain::Range(low, high) => vec![subject, low, high],
                _ => vec![subject],
            },
        }
    }

    pub fn length(self) -> Formula {
        Formula { at: self.at, form: Form::Call("len", vec![self]) }
    }

    pub fn as_name(&self) -> Option<&str> {
        match &self.form {
            Form::Name(name, _) => Some(name),
            _ => None,
        }
    }
}
