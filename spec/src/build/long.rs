//! Numbers of more than 64 bits, which become strings of digits: `n: 1..10^100`.

use super::builder::{Builder, Site};
use crate::model::{Condition, Expr, Id, Kind, Op, digits, without_leading_zeros};
use crate::syntax::clause::{Claim, Clause};
use crate::syntax::formula::{Domain, Form, Formula};
use crate::syntax::property::Property;
use gainsay_core::scan::Invalid;

/// Twice the longest limits that statements have.
const MAX_DIGITS: usize = 2_000_000;
/// A power of another base than ten is multiplied out, which takes quadratic time.
const MAX_POWER_DIGITS: usize = 1000;
const ZERO: i64 = b'0' as i64;

/// The codes of the digits of a constant such as `2*10^100 - 1`, if it isn't negative.
pub fn constant(formula: &Formula) -> Option<Vec<i64>> {
    let small = |formula: &Formula| narrow(&constant(formula)?).map(i128::from);
    let padded = |text: &str, zeros: usize| {
        let text = text.bytes().map(i64::from).chain(std::iter::repeat_n(ZERO, zeros));
        (zeros <= MAX_DIGITS).then(|| text.collect())
    };
    match &formula.form {
        Form::Number(value, 0) => Some(digits(*value)),
        Form::Long(text, zeros) => padded(text, *zeros),
        Form::Binary(Op::Pow, base, power) => {
            match (small(base)?, usize::try_from(small(power)?).ok()?) {
                (10, zeros) => padded("1", zeros),
                (base @ 2.., power) => (0..power).try_fold(digits(1), |product, _| {
                    scaled(&product, base, 0).filter(|product| product.len() <= MAX_POWER_DIGITS)
                }),
                _ => None,
            }
        }
        Form::Binary(op @ (Op::Add | Op::Sub | Op::Mul), a, b) => {
            let (a, b) = (constant(a)?, constant(b)?);
            let (long, short) = if *op != Op::Sub && a.len() < b.len() { (b, a) } else { (a, b) };
            let short = i128::from(narrow(&short)?);
            match op {
                Op::Mul => scaled(&long, short, 0),
                _ => scaled(&long, 1, if *op == Op::Add { short } else { -short }),
            }
        }
        _ => None,
    }
}

fn narrow(text: &[i64]) -> Option<i64> {
    text.iter().try_fold(0i64, |value, digit| value.checked_mul(10)?.checked_add(digit - ZERO))
}

/// `text * factor + addend`.
fn scaled(text: &[i64], factor: i128, addend: i128) -> Option<Vec<i64>> {
    let (mut carry, mut low) = (addend, text.to_vec());
    for digit in low.iter_mut().rev() {
        carry += i128::from(*digit - ZERO) * factor;
        (*digit, carry) = (ZERO + carry.rem_euclid(10) as i64, carry.div_euclid(10));
    }
    let all = [digits(Some(carry).filter(|&carry| carry >= 0)?), low].concat();
    Some(all[all.len() - without_leading_zeros(&all).len().max(1)..].to_vec())
}

impl Builder {
    /// Makes a string of each single integer that only a constant of more than 64 bits limits.
    pub fn find_long_numbers(&mut self, clauses: &[(Site, &[Clause])]) -> Result<(), Invalid> {
        let (mut wide, mut short) = (Vec::new(), Vec::new());
        for (site, siblings) in clauses {
            for clause in *siblings {
                for (ids, limit) in self.limited(site, siblings, clause) {
                    let Some(limit) = constant(limit) else { continue };
                    (if narrow(&limit).is_some() { &mut short } else { &mut wide }).extend(ids);
                }
            }
        }
        for id in wide {
            let variable = &self.model.variables[id];
            if variable.kind != Kind::Integer || variable.list.is_some() || short.contains(&id) {
                continue;
            }
            let (text, line) = (format!("{} has no leading zero", variable.name), variable.at.line);
            self.set_kind(id, Kind::Letters((ZERO..ZERO + 10).collect()))?;
            self.long.push(id);
            let variable = &mut self.model.variables[id];
            let Some(span) = &variable.list else { continue };
            let is_later = Op::Unequal.of(span.index(), Expr::Const(0));
            let is_free = Op::Or.of(is_later, Op::Equal.of(span.count.clone(), Expr::Const(1)));
            let expr =
                Op::Or.of(is_free, Op::AtMost.of(Expr::Const((ZERO + 1).into()), Expr::Var(id)));
            variable.conditions.push(Condition { expr, text, line });
        }
        Ok(())
    }

    /// Each formula that the clause makes an upper limit, with the variables that it limits.
    fn limited<'c>(
        &self,
        site: &Site,
        siblings: &[Clause],
        clause: &'c Clause,
    ) -> Vec<(Vec<Id>, &'c Formula)> {
        let ids = |terms: &[Formula]| {
            terms.iter().filter_map(|term| self.plain(site, term)).collect::<Vec<_>>()
        };
        match &clause.claim {
            Claim::Property(subjects, Property::In(Domain::Range(_, high))) => {
                let own = self.unclaimed(site, siblings, clause).unwrap_or_default();
                vec![(if subjects.is_empty() { own } else { ids(subjects) }, high)]
            }
            Claim::Chain(groups, relations) => {
                let limits = groups.iter().enumerate().flat_map(|(index, group)| {
                    let rising = relations[..index]
                        .iter()
                        .rev()
                        .take_while(|r| r.rises() == Some(true))
                        .count();
                    let falling =
                        relations[index..].iter().take_while(|r| r.rises() == Some(false)).count();
                    let below: Vec<Id> = groups[index - rising..=index + falling]
                        .iter()
                        .flat_map(|group| ids(group))
                        .collect();
                    group.iter().map(move |limit| (below.clone(), limit))
                });
                limits.collect()
            }
            _ => Vec::new(),
        }
    }
}
