//! What the parts of one sentence say only when they are taken together.

use super::fact::{Claim, Fact, Limits, Trait};
use crate::syntax::{Condition, Relation, Term};

/// `a_{i,j} != a_{k,l}` wherever `(i, j) != (k, l)` says that all cells are distinct.
pub fn distinct_cells(claim: &mut Claim) {
    let cells = |fact: &Fact| {
        let Fact::Holds(condition) = fact else { return None };
        let (cell @ Term::Name(a, own), Relation::Unequal, Term::Name(b, other)) =
            condition.as_pair()?
        else {
            return None;
        };
        let ([i, j], [k, l]) = (&own[..], &other[..]) else { return None };
        let differ = |a: &Term, b: &Term| Condition::of(a.clone(), Relation::Unequal, b.clone());
        let guards = [
            differ(&Term::Tuple(own.clone()), &Term::Tuple(other.clone())),
            Condition::Any(vec![differ(i, k), differ(j, l)]),
        ];
        let are_letters = [i, j, k, l].iter().all(|term| term.base().is_some());
        (a == b && are_letters && i != k && j != l && i != l && i != j)
            .then(|| (cell.base().map(String::from), guards))
    };
    let Some((Some(grid), guards)) = claim.facts.first().and_then(cells) else { return };
    let is_guarded = match &claim.facts[1..] {
        [] => claim.guards.iter().any(|guard| guards.contains(guard)),
        [Fact::Holds(guard)] => guards.contains(guard),
        _ => false,
    };
    if is_guarded {
        claim.guards.retain(|guard| !guards.contains(guard));
        let cell = Term::Name(grid, vec![Term::name("i"), Term::name("j")]);
        claim.facts = vec![Fact::Has(vec![cell], Trait::Distinct)];
    }
}

/// A string whose counted letters add up to its length has no others.
pub fn filled_strings(facts: &mut Vec<Fact>) {
    let exact = |limits: &Limits| {
        let count = limits.high.as_ref()?.1.clone();
        count.constant().filter(|_| *limits == Limits::exactly(count.clone()))
    };
    let length = |fact: &Fact| match fact {
        Fact::Has(strings, Trait::Length(limits)) => Some((strings.clone(), exact(limits)?)),
        _ => None,
    };
    let Some((strings, length)) = facts.iter().find_map(length) else { return };
    let amount = |fact: &Fact| match fact {
        Fact::Has(own, Trait::Holds(Term::Text(letter), limits))
            if *own == strings && letter.len() == 1 =>
        {
            Some((letter.clone(), exact(limits).filter(|count| *count > 0)?))
        }
        _ => None,
    };
    let (letters, counts): (String, Vec<i128>) = facts.iter().filter_map(amount).unzip();
    let is_text = facts.contains(&Fact::Has(strings.clone(), Trait::Text));
    let has_alphabet = facts.iter().any(|fact| matches!(fact, Fact::Has(_, Trait::Alphabet(_))));
    let total = counts.iter().fold(0, |sum: i128, count| sum.saturating_add(*count));
    if !is_text || has_alphabet || counts.is_empty() || total != length {
        return;
    }
    if counts.iter().all(|count| *count == counts[0]) {
        facts.retain(|fact| amount(fact).is_none());
        facts.push(Fact::Has(strings.clone(), Trait::EachLetter(counts[0])));
    }
    facts.push(Fact::Has(strings, Trait::Alphabet(letters)));
}
