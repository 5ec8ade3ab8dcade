//! Integer expressions over a spec's variables, and their evaluation.

/// An index into [`Model::variables`](super::Model::variables).
pub type Id = usize;

/// Comparisons and logic give 0 or 1. Division rounds down. Arithmetic saturates at 128 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
    Xor,
    AtMost,
    Equal,
    Unequal,
    And,
    Or,
}

/// A decimal stands in an expression as an integer: its digits without the point.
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
    Binary(Op, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An index names no element, so the rule doesn't apply.
    NoSuchItem,
    /// A division by zero or a negative power, so the rule is broken.
    Undefined,
}

/// The values of one variable since its repeat began.
#[derive(Clone, Debug, Default)]
pub struct Column {
    pub values: Vec<i64>,
    /// Where the latest list begins.
    pub start: usize,
}

impl Column {
    pub fn latest(&self) -> &[i64] {
        &self.values[self.start..]
    }

    pub fn clear(&mut self) {
        self.values.clear();
        self.start = 0;
    }
}

/// What has been read or generated so far, by variable.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub values: Vec<i128>,
    pub columns: Vec<Column>,
}

impl Memory {
    pub fn reset(&mut self, variables: usize) {
        self.values.clear();
        self.values.resize(variables, 0);
        self.columns.resize_with(variables, Column::default);
        self.columns.iter_mut().for_each(Column::clear);
    }
}

impl Op {
    pub fn apply(self, a: i128, b: i128) -> Result<i128, Fault> {
        Ok(match self {
            Op::Add => a.saturating_add(b),
            Op::Sub => a.saturating_sub(b),
            Op::Mul => a.saturating_mul(b),
            Op::Div => a.checked_div_euclid(b).ok_or(Fault::Undefined)?,
            Op::Rem => a.checked_rem_euclid(b).ok_or(Fault::Undefined)?,
            Op::Pow if b < 0 => return Err(Fault::Undefined),
            Op::Pow => a.saturating_pow(b.min(128 + b % 2) as u32),
            Op::Min => a.min(b),
            Op::Max => a.max(b),
            Op::Gcd if b == 0 => a.saturating_abs(),
            Op::Gcd => return self.apply(b, a.checked_rem(b).unwrap_or(0)),
            Op::Xor => a ^ b,
            Op::AtMost => i128::from(a <= b),
            Op::Equal => i128::from(a == b),
            Op::Unequal => i128::from(a != b),
            Op::And => i128::from(a != 0 && b != 0),
            Op::Or => i128::from(a != 0 || b != 0),
        })
    }

    /// `a self b`, with constants folded and kept on the right.
    pub fn of(self, a: Expr, b: Expr) -> Expr {
        match (self, a, b) {
            (op, Expr::Const(a), Expr::Const(b)) if op.apply(a, b).is_ok() => {
                Expr::Const(op.apply(a, b).unwrap_or(0))
            }
            (Op::Add | Op::Mul, a @ Expr::Const(_), b) => self.of(b, a),
            (Op::Sub, a, Expr::Const(b)) => a.plus(b.saturating_neg()),
            (Op::Add, a, Expr::Const(0)) | (Op::Mul | Op::Div, a, Expr::Const(1)) => a,
            (Op::Min | Op::Max, a, b) if a.split_offset().0 == b.split_offset().0 => {
                let a_is_less = a.split_offset().1 < b.split_offset().1;
                if a_is_less == (self == Op::Min) { a } else { b }
            }
            (Op::Add, a, Expr::Const(b)) if a.split_offset().1 != 0 => {
                let (base, offset) = a.split_offset();
                base.clone().plus(offset.saturating_add(b))
            }
            (op, a, b) => Expr::Binary(op, Box::new(a), Box::new(b)),
        }
    }
}

/// Which end of a variable's range an expression limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Low,
    High,
}

impl Expr {
    pub fn plus(self, offset: i128) -> Expr {
        Op::Add.of(self, Expr::Const(offset))
    }

    /// `n - 1` as `n` and -1.
    pub fn split_offset(&self) -> (&Expr, i128) {
        match self {
            Expr::Binary(Op::Add, base, offset) => match **offset {
                Expr::Const(offset) => (base, offset),
                _ => (self, 0),
            },
            _ => (self, 0),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        match *self {
            Expr::Const(value) => Some(value),
            _ => None,
        }
    }

    #[inline]
    pub fn eval(&self, memory: &Memory) -> Result<i128, Fault> {
        match *self {
            Expr::Const(value) => Ok(value),
            Expr::Var(id) => Ok(memory.values[id]),
            _ => self.eval_compound(memory),
        }
    }

    fn eval_compound(&self, memory: &Memory) -> Result<i128, Fault> {
        let at = |values: &[i64], index: i128| {
            let found = usize::try_from(index).ok().and_then(|index| values.get(index));
            found.map(|&value| i128::from(value)).ok_or(Fault::NoSuchItem)
        };
        match self {
            Expr::Item(id, index) => at(memory.columns[*id].latest(), index.eval(memory)?),
            Expr::Cell(id, row, place) => {
                let column = &memory.columns[*id];
                let (width, place) = (column.latest().len() as i128, place.eval(memory)?);
                if !(0..width).contains(&place) {
                    return Err(Fault::NoSuchItem);
                }
                at(&column.values, row.eval(memory)?.saturating_mul(width).saturating_add(place))
            }
            Expr::Abs(inner) => Ok(inner.eval(memory)?.saturating_abs()),
            Expr::Binary(op, a, b) => match (op, a.eval(memory)?) {
                (Op::And, 0) => Ok(0),
                (Op::Or, a) if a != 0 => Ok(1),
                (_, a) => op.apply(a, b.eval(memory)?),
            },
            Expr::Const(_) | Expr::Var(_) => self.eval(memory),
        }
    }

    pub fn holds(&self, memory: &Memory) -> bool {
        !matches!(self.eval(memory), Ok(0) | Err(Fault::Undefined))
    }

    /// This expression and all that it is made of.
    pub fn parts(&self) -> Vec<&Expr> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            match part {
                Expr::Const(_) | Expr::Var(_) => {}
                Expr::Item(_, a) | Expr::Abs(a) => parts.push(a),
                Expr::Cell(_, a, b) | Expr::Binary(_, a, b) => parts.extend([&**a, &**b]),
            }
            next += 1;
        }
        parts
    }

    /// The variables that it uses, whole or by index.
    pub fn variables(&self) -> Vec<Id> {
        let variable = |part: &Expr| match *part {
            Expr::Var(id) | Expr::Item(id, _) | Expr::Cell(id, ..) => Some(id),
            _ => None,
        };
        self.parts().into_iter().filter_map(variable).collect()
    }

    pub fn mentions(&self, id: Id) -> bool {
        self.parts().contains(&&Expr::Var(id))
    }

    /// The bounds on `id` that say the same as this condition, if there are any.
    pub fn as_bounds(&self, id: Id) -> Option<Vec<(End, Expr)>> {
        let Expr::Binary(op @ (Op::AtMost | Op::Equal), a, b) = self else { return None };
        let (side, limit, end) = match (a.mentions(id), b.mentions(id)) {
            (true, false) => (a, b, End::High),
            (false, true) => (b, a, End::Low),
            _ => return None,
        };
        let mut bounds = side.solve(id, end, (**limit).clone())?;
        if *op == Op::Equal {
            bounds.extend(side.solve(id, end.opposite(), (**limit).clone())?);
        }
        Some(bounds)
    }

    /// Bounds on `id`, given that `limit` is this expression's bound at `end`.
    fn solve(&self, id: Id, end: End, limit: Expr) -> Option<Vec<(End, Expr)>> {
        match self {
            Expr::Var(_) => Some(vec![(end, limit)]),
            Expr::Abs(inner)
                if end == End::High
                    && matches!(**inner, Expr::Var(_) | Expr::Binary(Op::Sub, ..)) =>
            {
                let mut bounds =
                    inner.solve(id, End::Low, Op::Sub.of(Expr::Const(0), limit.clone()))?;
                bounds.extend(inner.solve(id, End::High, limit)?);
                Some(bounds).filter(|bounds| bounds.len() == 2)
            }
            Expr::Binary(op, a, b) => match (op, a.mentions(id), b.mentions(id)) {
                (Op::Add, true, false) => a.solve(id, end, Op::Sub.of(limit, (**b).clone())),
                (Op::Add, false, true) => b.solve(id, end, Op::Sub.of(limit, (**a).clone())),
                (Op::Sub, true, false) => a.solve(id, end, Op::Add.of(limit, (**b).clone())),
                (Op::Sub, false, true) => {
                    b.solve(id, end.opposite(), Op::Sub.of((**a).clone(), limit))
                }
                (Op::Mul, true, false) => {
                    let factor = b.constant().filter(|&factor| factor > 0)?;
                    let limit = if end == End::Low { limit.plus(factor - 1) } else { limit };
                    a.solve(id, end, Op::Div.of(limit, Expr::Const(factor)))
                }
                _ => None,
            },
            _ => None,
        }
    }
}

impl End {
    /// Adds a bound at this end, in place of one that it is known to be tighter than.
    pub fn tighten(self, bounds: &mut Vec<Expr>, bound: Expr) {
        let tightest = if self == End::Low { Op::Max } else { Op::Min };
        let is_comparable = |known: &&mut Expr| {
            known.split_offset().0 == bound.split_offset().0
                || known.constant().and(bound.constant()).is_some()
        };
        match bounds.iter_mut().find(is_comparable) {
            Some(known) => *known = tightest.of(known.clone(), bound),
            None => bounds.push(bound),
        }
    }

    fn opposite(self) -> End {
        match self {
            End::Low => End::High,
            End::High => End::Low,
        }
    }
}

/// The tightest of the bounds, within 64 bits. `None` if no value lies between them.
#[inline]
pub fn range(lows: &[Expr], highs: &[Expr], memory: &Memory) -> Option<(i64, i64)> {
    let (mut lo, mut hi) = (i128::from(i64::MIN), i128::from(i64::MAX));
    for low in lows {
        match low.eval(memory) {
            Ok(low) => lo = lo.max(low),
            Err(Fault::NoSuchItem) => {}
            Err(Fault::Undefined) => return None,
        }
    }
    for high in highs {
        match high.eval(memory) {
            Ok(high) => hi = hi.min(high),
            Err(Fault::NoSuchItem) => {}
            Err(Fault::Undefined) => return None,
        }
    }
    (lo <= hi).then_some((lo as i64, hi as i64))
}
