//! Interval arithmetic: what an expression may come to while some of its variables are open.

use crate::model::{Expr, Id, Op};

/// Every possible value lies from `lo` to `hi`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub lo: i128,
    pub hi: i128,
}

impl Interval {
    pub const ANY: Interval = Interval { lo: i128::MIN, hi: i128::MAX };
    pub const ANY_VALUE: Interval = Interval { lo: i64::MIN as i128, hi: i64::MAX as i128 };

    pub fn point(value: i128) -> Self {
        Interval { lo: value, hi: value }
    }

    pub fn of(expr: &Expr, variable: &impl Fn(Id) -> Interval) -> Self {
        match expr {
            Expr::Const(value) => Interval::point(*value),
            Expr::Var(id) => variable(*id),
            Expr::Item(..) | Expr::Cell(..) | Expr::Peek(..) => Interval::ANY,
            Expr::Prime(_) | Expr::Test(..) => Interval { lo: 0, hi: 1 },
            Expr::Count(..) => Interval { lo: 0, ..Interval::ANY_VALUE },
            Expr::Abs(inner) => {
                let Interval { lo, hi } = Interval::of(inner, variable);
                Interval { lo: lo.max(hi.saturating_neg()).max(0), hi: hi.max(lo.saturating_neg()) }
            }
            Expr::Binary(op, a, b) => {
                Interval::of(a, variable).apply(*op, Interval::of(b, variable))
            }
        }
    }

    pub fn hull(self, other: Interval) -> Interval {
        Interval { lo: self.lo.min(other.lo), hi: self.hi.max(other.hi) }
    }

    pub fn may_be_true(self) -> bool {
        self != Interval::point(0)
    }

    pub fn may_be_false(self) -> bool {
        self.lo <= 0 && 0 <= self.hi
    }

    fn truth(may_be_false: bool, may_be_true: bool) -> Self {
        Interval { lo: i128::from(!may_be_false), hi: i128::from(may_be_true) }
    }

    pub fn apply(self, op: Op, other: Interval) -> Interval {
        let (a, b) = (self, other);
        let of = |x, y| op.apply(x, y).unwrap_or(0);
        if a.lo == a.hi && b.lo == b.hi {
            return op.apply(a.lo, b.lo).map_or(Interval::ANY, Interval::point);
        }
        let may_meet = a.lo <= b.hi && b.lo <= a.hi;
        match op {
            Op::Add | Op::Min | Op::Max => Interval { lo: of(a.lo, b.lo), hi: of(a.hi, b.hi) },
            Op::Sub => Interval { lo: of(a.lo, b.hi), hi: of(a.hi, b.lo) },
            Op::Div | Op::Rem if b.lo <= 0 => Interval::ANY,
            Op::Pow if a.lo < 0 || b.lo < 0 => Interval::ANY,
            Op::Mul | Op::Div | Op::Pow => {
                let corners = [of(a.lo, b.lo), of(a.lo, b.hi), of(a.hi, b.lo), of(a.hi, b.hi)];
                corners
                    .map(Interval::point)
                    .into_iter()
                    .fold(Interval::point(corners[0]), Interval::hull)
            }
            Op::Rem => Interval { lo: 0, hi: b.hi - 1 },
            Op::Gcd | Op::Xor | Op::Unless => Interval::ANY,
            Op::AtMost => Interval::truth(a.hi > b.lo, a.lo <= b.hi),
            Op::Equal => Interval::truth(true, may_meet),
            Op::Unequal => Interval::truth(may_meet, true),
            Op::And => Interval::truth(
                a.may_be_false() || b.may_be_false(),
                a.may_be_true() && b.may_be_true(),
            ),
            Op::Or => Interval::truth(
                a.may_be_false() && b.may_be_false(),
                a.may_be_true() || b.may_be_true(),
            ),
        }
    }
}

/// Trims `lo..=hi` to where `may_fit` allows values. It must allow a range if it allows a part of it.
pub fn narrow(lo: i64, hi: i64, may_fit: impl Fn(i64, i64) -> bool) -> Option<(i64, i64)> {
    // Moves `inside`, at which `fits` holds, as far towards `outside` as it still does.
    let search = |mut inside: i64, mut outside: i64, fits: &dyn Fn(i64) -> bool| {
        if fits(outside) {
            return outside;
        }
        while inside.abs_diff(outside) > 1 {
            let middle = inside.midpoint(outside);
            *(if fits(middle) { &mut inside } else { &mut outside }) = middle;
        }
        inside
    };
    if !may_fit(lo, hi) {
        return None;
    }
    let lo = search(hi, lo, &|end| may_fit(lo, end));
    Some((lo, search(lo, hi, &|start| may_fit(start, hi))))
}
