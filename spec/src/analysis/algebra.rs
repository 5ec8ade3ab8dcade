//! Builds expressions, takes them apart and rewrites them.

use crate::model::{Expr, Id, Op, Sequence};

impl Op {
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

    fn operands(&self) -> Vec<&Expr> {
        match self {
            Expr::Const(_) | Expr::Var(_) | Expr::Peek(..) => Vec::new(),
            Expr::Item(_, a) | Expr::Abs(a) | Expr::Prime(a) => vec![a],
            Expr::Cell(_, a, b) | Expr::Binary(_, a, b) => vec![a, b],
            Expr::Count(_, all) | Expr::Test(_, _, all) => all.iter().collect(),
        }
    }

    /// This expression and all that it is made of.
    pub fn parts(&self) -> Vec<&Expr> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            parts.extend(part.operands());
            next += 1;
        }
        parts
    }

    /// The variables that it names itself, apart from those in its operands.
    pub fn own_variables(&self) -> Vec<Id> {
        match self {
            Expr::Var(id)
            | Expr::Item(id, _)
            | Expr::Cell(id, ..)
            | Expr::Count(id, _)
            | Expr::Peek(id, _) => vec![*id],
            Expr::Test(_, sequences, _) => {
                sequences.iter().filter_map(Sequence::variable).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The variables that it uses, whole or by index.
    pub fn variables(&self) -> Vec<Id> {
        self.parts().into_iter().flat_map(Expr::own_variables).collect()
    }

    /// Whether it uses the latest value of the variable.
    pub fn mentions(&self, id: Id) -> bool {
        self.parts().contains(&&Expr::Var(id))
    }

    /// Whether it may lack a value, so that a rule made of it doesn't apply.
    pub fn may_be_missing(&self) -> bool {
        use Expr::{Binary, Cell, Item, Peek};
        let is_unsure =
            |part: &&Expr| matches!(part, Item(..) | Cell(..) | Peek(..) | Binary(Op::Unless, ..));
        self.parts().iter().any(is_unsure)
    }

    /// A copy in which each outermost part that `with` has a replacement for is replaced.
    pub fn replaced(&self, with: &impl Fn(&Expr) -> Option<Expr>) -> Expr {
        let inner = |expr: &Expr| Box::new(expr.replaced(with));
        let all = |exprs: &[Expr]| exprs.iter().map(|expr| expr.replaced(with)).collect();
        with(self).unwrap_or_else(|| match self {
            Expr::Const(_) | Expr::Var(_) | Expr::Peek(..) => self.clone(),
            Expr::Item(id, index) => Expr::Item(*id, inner(index)),
            Expr::Cell(id, row, place) => Expr::Cell(*id, inner(row), inner(place)),
            Expr::Abs(a) => Expr::Abs(inner(a)),
            Expr::Prime(a) => Expr::Prime(inner(a)),
            Expr::Binary(op, a, b) => op.of(a.replaced(with), b.replaced(with)),
            Expr::Count(id, parts) => Expr::Count(*id, all(parts)),
            Expr::Test(test, sequences, numbers) => {
                Expr::Test(*test, sequences.clone(), all(numbers))
            }
        })
    }

    pub fn negated(self) -> Expr {
        match self {
            Expr::Binary(Op::Equal, a, b) => Op::Unequal.of(*a, *b),
            Expr::Binary(Op::Unequal, a, b) => Op::Equal.of(*a, *b),
            Expr::Binary(Op::AtMost, a, b) => Op::AtMost.of(b.plus(1), *a),
            other => Op::Equal.of(other, Expr::Const(0)),
        }
    }
}

impl Sequence {
    pub fn variable(&self) -> Option<Id> {
        match *self {
            Sequence::List(id) | Sequence::Column(id) => Some(id),
            Sequence::Text(_) => None,
        }
    }
}
