//! Chains and runs, taken apart into single terms and put together as text.

use crate::layout::Extent;
use crate::syntax::{Relation, Term};

pub fn joined(texts: &[String], relations: &[Relation]) -> String {
    let signs = relations.iter().map(|relation| format!(" {} ", relation.symbol()));
    texts
        .iter()
        .zip(signs.chain([String::new()]))
        .map(|(text, sign)| format!("{text}{sign}"))
        .collect()
}

/// Each way to take one term of every group. Too many give one empty way, which nothing accepts.
pub fn combinations(groups: &[Vec<Term>]) -> Vec<Vec<&Term>> {
    const MOST: usize = 64;
    if groups
        .iter()
        .try_fold(1usize, |ways, group| ways.checked_mul(group.len()))
        .is_none_or(|ways| ways > MOST)
    {
        return vec![vec![&Term::Dots]];
    }
    groups.iter().fold(vec![Vec::new()], |ways, group| {
        ways.iter()
            .flat_map(|way| group.iter().map(move |term| [&way[..], &[term]].concat()))
            .collect()
    })
}

/// `a_1` and `a_n` as `a` with the subscript `letter`, and the positions that it runs over.
pub fn generalise(first: &Term, last: &Term, letter: &str) -> Option<(Term, Extent)> {
    match (first, last) {
        (Term::Name(name, low), Term::Name(_, high)) if low.len() == high.len() => {
            let unpacked = |subscripts: &[Term]| subscripts[0].unpacked().map(Vec::from);
            let is_packed = low.len() == 1 && low[0].constant().is_none();
            let (low, high) = if is_packed {
                (unpacked(low)?, unpacked(high)?)
            } else {
                (low.clone(), high.clone())
            };
            let axis = (0..low.len()).rfind(|&axis| low[axis] != high[axis])?;
            let extent =
                Extent::between(&low[axis], &high[axis]).filter(|_| low[..axis] == high[..axis])?;
            let mut subscripts = low;
            subscripts[axis] = Term::name(letter);
            Some((Term::Name(name.clone(), subscripts), extent))
        }
        (Term::Call(function, low), Term::Call(_, high)) => {
            generalise(low.first()?, high.first()?, letter)
                .map(|(term, extent)| (term.call(function), extent))
        }
        (Term::Tuple(low), Term::Tuple(high)) => {
            let parts = low.iter().zip(high).map(|(low, high)| generalise(low, high, letter));
            let (terms, mut extents): (Vec<_>, Vec<_>) =
                parts.collect::<Option<Vec<_>>>()?.into_iter().unzip();
            Some((Term::Tuple(terms), extents.pop()?))
        }
        (Term::Binary(op, a, b), Term::Binary(_, c, d)) => {
            let side = |low: &Term, high: &Term| match low == high {
                true => Some((low.clone(), None)),
                false => generalise(low, high, letter).map(|(term, extent)| (term, Some(extent))),
            };
            let ((left, on_left), (right, on_right)) = (side(a, c)?, side(b, d)?);
            Some((left.join(*op, right), on_left.or(on_right)?))
        }
        _ => None,
    }
}
