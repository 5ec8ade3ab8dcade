//! Arithmetic and logic on two integers.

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
    /// The right side, which is missing if the left side holds: a bound that applies only at times.
    Unless,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An index names no element, so the rule doesn't apply.
    Missing,
    /// A division by zero or a negative power, so the rule is broken.
    Undefined,
}

impl Op {
    pub fn apply(self, a: i128, b: i128) -> Result<i128, Fault> {
        Ok(match self {
            Op::Add => a.saturating_add(b),
            Op::Sub => a.saturating_sub(b),
            Op::Mul => a.saturating_mul(b),
            Op::Div if b < 0 => return self.apply(a.saturating_neg(), b.saturating_neg()),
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
            Op::Unless if a != 0 => return Err(Fault::Missing),
            Op::Unless => b,
        })
    }
}
