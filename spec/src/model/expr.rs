//! Integer expressions over a spec's variables, and their evaluation.

use super::bag::{Extreme, Key};
use super::memory::{Id, Memory};
use super::op::{Fault, Op};
use super::primes::is_prime;
use super::test::Test;

/// A decimal stands in an expression as its digits without the point, and a letter as its code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Const(i128),
    /// The value last read.
    Var(Id),
    /// An element of a list, or of the values read in a repeat, counted from 0.
    Item(Id, Box<Expr>),
    /// An element of a list in a repeat, by row and column counted from 0.
    Cell(Id, Box<Expr>, Box<Expr>),
    Abs(Box<Expr>),
    Prime(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// How often a collection holds these values as a member.
    Count(Id, Vec<Expr>),
    /// A member of a collection of single values.
    Peek(Id, Extreme),
    /// Whether whole sequences pass a test, which may take numbers too.
    Test(Test, Vec<Sequence>, Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sequence {
    /// The list or string last read.
    List(Id),
    /// All that a variable has been in its repeat.
    Column(Id),
    Text(Vec<i64>),
}

impl Sequence {
    pub fn values<'a>(&'a self, memory: &'a Memory) -> &'a [i64] {
        match self {
            Sequence::List(id) => memory.columns[*id].latest(),
            Sequence::Column(id) => &memory.columns[*id].values,
            Sequence::Text(letters) => letters,
        }
    }
}

impl Expr {
    #[inline]
    pub fn eval(&self, memory: &Memory) -> Result<i128, Fault> {
        match *self {
            Expr::Const(value) => Ok(value),
            Expr::Var(id) => Ok(memory.values[id]),
            _ => self.eval_compound(memory),
        }
    }

    fn eval_compound(&self, memory: &Memory) -> Result<i128, Fault> {
        let index = |index: &Expr| usize::try_from(index.eval(memory)?).or(Err(Fault::Missing));
        let found = |value: Option<&i64>| value.map(|&value| value.into()).ok_or(Fault::Missing);
        match self {
            Expr::Item(id, place) => found(memory.columns[*id].latest().get(index(place)?)),
            Expr::Cell(id, row, place) => {
                found(memory.columns[*id].row(index(row)?).get(index(place)?))
            }
            Expr::Abs(inner) => Ok(inner.eval(memory)?.saturating_abs()),
            Expr::Prime(inner) => {
                Ok(u64::try_from(inner.eval(memory)?).map_or(false, is_prime).into())
            }
            Expr::Binary(op, a, b) => match (op, a.eval(memory)) {
                (Op::And, Ok(0)) => Ok(0),
                (Op::Or, Ok(a)) if a != 0 => Ok(1),
                (Op::Unless, Ok(a)) if a != 0 => Err(Fault::Missing),
                // Where one side is missing, the other may still decide.
                (Op::And, Err(Fault::Missing)) if b.eval(memory) == Ok(0) => Ok(0),
                (Op::Or, Err(Fault::Missing)) if b.eval(memory).unwrap_or(0) != 0 => Ok(1),
                (_, a) => op.apply(a?, b.eval(memory)?),
            },
            Expr::Count(id, parts) => {
                Ok(key(parts, memory)?.map_or(0, |key| memory.bags[*id].count(&key) as i128))
            }
            Expr::Peek(id, which) => found(memory.bags[*id].peek(*which).as_ref().map(|k| &k[0])),
            Expr::Test(test, sequences, numbers) => {
                let sequences: Vec<_> = sequences.iter().map(|one| one.values(memory)).collect();
                let numbers: Result<Vec<_>, _> = numbers.iter().map(|n| n.eval(memory)).collect();
                Ok(test.holds(&sequences, &numbers?).into())
            }
            Expr::Const(_) | Expr::Var(_) => self.eval(memory),
        }
    }

    pub fn holds(&self, memory: &Memory) -> bool {
        !matches!(self.eval(memory), Ok(0) | Err(Fault::Undefined))
    }
}

/// The values as a member of a collection, if they fit 64 bits.
pub fn key(parts: &[Expr], memory: &Memory) -> Result<Option<Key>, Fault> {
    let mut key = Key::default();
    for (slot, part) in key.iter_mut().zip(parts) {
        let Ok(value) = i64::try_from(part.eval(memory)?) else { return Ok(None) };
        *slot = value;
    }
    Ok(Some(key))
}

/// The tightest of the bounds, within 64 bits. `None` if no value lies between them.
#[inline]
pub fn range(lows: &[Expr], highs: &[Expr], memory: &Memory) -> Option<(i64, i64)> {
    let (mut lo, mut hi) = (i128::from(i64::MIN), i128::from(i64::MAX));
    for low in lows {
        match low.eval(memory) {
            Ok(low) => lo = lo.max(low),
            Err(Fault::Missing) => {}
            Err(Fault::Undefined) => return None,
        }
    }
    for high in highs {
        match high.eval(memory) {
            Ok(high) => hi = hi.min(high),
            Err(Fault::Missing) => {}
            Err(Fault::Undefined) => return None,
        }
    }
    (lo <= hi).then_some((lo as i64, hi as i64))
}
