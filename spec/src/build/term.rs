//! Expressions together with what they stand for: a number with its decimals, a letter or a word.

use crate::model::{Expr, Kind, Op};
use crate::syntax::formula::Relation;

/// The digits that a quotient of decimals keeps beyond those of its dividend: more than any
/// statement's limits have, and few enough for 128 bits.
const QUOTIENT_PLACES: u32 = 9;
const ZERO: i128 = b'0' as i128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Number,
    /// A letter from 0 to 9, which is also that number.
    Digit,
    Letter,
    Word,
}

impl Sort {
    pub fn of(kind: &Kind) -> Sort {
        match kind {
            Kind::Letters(codes) | Kind::Words(codes) => {
                codes.iter().map(|&code| Sort::of_symbol(code)).max().unwrap_or(Sort::Word)
            }
            _ => Sort::Number,
        }
    }

    pub fn of_symbol(code: i64) -> Sort {
        match u8::try_from(code) {
            Ok(b'0'..=b'9') => Sort::Digit,
            Ok(_) => Sort::Letter,
            Err(_) => Sort::Word,
        }
    }
}

/// `expr` stands for its value divided by 10 to the power `places`.
#[derive(Clone, Debug)]
pub struct Term {
    pub expr: Expr,
    pub places: u32,
    pub sort: Sort,
}

/// Why two terms don't go together.
pub type Mismatch = &'static str;
const NO_NUMBER: Mismatch = "a letter or a word is no number: quote a letter, as in '1'";

impl Term {
    pub fn whole(expr: Expr) -> Term {
        Term { expr, places: 0, sort: Sort::Number }
    }

    pub fn of_kind(expr: Expr, kind: &Kind) -> Term {
        Term { expr, places: kind.places(), sort: Sort::of(kind) }
    }

    pub fn number(self) -> Result<Term, Mismatch> {
        match self.sort {
            Sort::Number => Ok(self),
            Sort::Digit => Ok(Term::whole(self.expr.plus(-ZERO))),
            Sort::Letter | Sort::Word => Err(NO_NUMBER),
        }
    }

    pub fn integer(self) -> Result<Expr, Mismatch> {
        let Term { expr, places: 0, .. } = self.number()? else {
            return Err("this must be an integer");
        };
        Ok(expr)
    }

    fn with_places(self, places: u32) -> Expr {
        Op::Mul.of(self.expr, Expr::Const(10i128.saturating_pow(places - self.places)))
    }

    pub fn combine(self, op: Op, other: Term) -> Result<Term, Mismatch> {
        use Sort::{Digit, Letter, Number};
        let sort = match (op, self.sort, other.sort) {
            (Op::Min | Op::Max, a @ (Digit | Letter), b @ (Digit | Letter)) => a.max(b),
            (Op::Sub, Digit | Letter, Digit | Letter) => Number,
            (Op::Add | Op::Sub, Letter, Number) if other.places == 0 => Letter,
            _ => return self.number()?.combine_numbers(op, other.number()?),
        };
        Ok(Term { expr: op.of(self.expr, other.expr), places: 0, sort })
    }

    fn combine_numbers(self, op: Op, other: Term) -> Result<Term, Mismatch> {
        let places = self.places.max(other.places);
        let (expr, places) = match (op, other.expr.constant()) {
            (Op::Pow, _) if other.places > 0 => return Err("a power must be whole"),
            (Op::Pow, Some(power @ -18..=-1)) if self.expr == Expr::Const(10) && places == 0 => {
                (Expr::Const(1), -power as u32)
            }
            (Op::Pow, Some(power @ 0..=8)) => {
                (op.of(self.expr, other.expr), self.places * power as u32)
            }
            (Op::Pow, _) if places > 0 => return Err("a power of a decimal is at most 8"),
            (Op::Mul, _) => (op.of(self.expr, other.expr), self.places + other.places),
            (Op::Div, _) if places > 0 => {
                let places = self.places + QUOTIENT_PLACES;
                (op.of(self.with_places(places + other.places), other.expr), places)
            }
            (Op::And | Op::Or, _) => (op.of(self.expr, other.expr), 0),
            _ => (op.of(self.with_places(places), other.with_places(places)), places),
        };
        Ok(match expr {
            // 2.5 * 10^5 is an integer.
            Expr::Const(value) if op == Op::Mul && value % 10i128.saturating_pow(places) == 0 => {
                Term::whole(Expr::Const(value / 10i128.saturating_pow(places)))
            }
            expr => Term { expr, places, sort: Sort::Number },
        })
    }

    /// This term in the units of `other`, if it can be one of those exactly.
    pub fn in_units_of(self, other: &Term) -> Result<Expr, Mismatch> {
        match (self.sort, other.sort) {
            (Sort::Number, Sort::Digit) => Ok(self.integer()?.plus(ZERO)),
            (Sort::Number, Sort::Number) if self.places > other.places => {
                Err("this has more decimals than the values that it is looked for among")
            }
            (_, Sort::Number) => Ok(self.number()?.with_places(other.places)),
            (Sort::Number, _) => Err(NO_NUMBER),
            _ => Ok(self.expr),
        }
    }

    /// The condition `self relation other`. A strict order asks for `steps` units between them.
    pub fn compare(self, relation: Relation, other: Term, steps: i128) -> Result<Expr, Mismatch> {
        let places = self.places.max(other.places);
        if relation.rises().is_some() && self.sort.max(other.sort) == Sort::Word {
            return Err("words have no order: compare them with `=` or `!=`");
        }
        // A digit keeps its code, so that `s = 1` says the same as `s = '1'`.
        let (a, b) = match (self.sort, other.sort) {
            _ if places > 0 => {
                (self.number()?.with_places(places), other.number()?.with_places(places))
            }
            (a, b) if a >= b => (self.expr.clone(), other.in_units_of(&self)?),
            _ => (self.in_units_of(&other)?, other.expr),
        };
        Ok(match relation {
            Relation::Less => Op::AtMost.of(a.plus(steps), b),
            Relation::AtMost => Op::AtMost.of(a, b),
            Relation::Greater => Op::AtMost.of(b.plus(steps), a),
            Relation::AtLeast => Op::AtMost.of(b, a),
            Relation::Equal => Op::Equal.of(a, b),
            Relation::Unequal => Op::Unequal.of(a, b),
        })
    }
}
