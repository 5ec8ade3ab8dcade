//! Finds the positions and the kinds of query that a claim is about.

use super::conditions::Translator;
use super::resolve::Resolver;
use super::sorts::Names;
use crate::claims::{Claim, Fact, Kind};
use crate::layout::{Extent, is_index};
use crate::syntax::{Condition, Relation, Term};

/// Parts the claim's quantifiers, guards and kinds of query from its facts.
pub fn prepared<'a>(names: &'a Names, claim: &Claim) -> Option<(Claim, Translator<'a>)> {
    let blank = Resolver::new(names, claim.line);
    let mut translator =
        Translator { blank, ranges: Vec::new(), pairings: Vec::new(), guards: Vec::new() };
    let mut prepared = Claim { facts: Vec::new(), ..claim.clone() };
    let layout = &names.layout;
    // The statement has a name for the kind of a query, which the spec hasn't.
    let is_kind_name = |term: &Term| {
        layout.lines.iter().any(|line| line.is_kind)
            && !is_index(term)
            && term.base().is_some_and(|base| !layout.has(base) && base.len() == 1)
    };
    for guard in claim.guards.iter().flat_map(conjuncts) {
        match guard.as_pair() {
            Some((name, Relation::Equal, Term::Number(kind))) if is_kind_name(name) => {
                prepared.kinds.push(Kind::Literal(kind.clone()));
            }
            _ if translator.take_quantifier(guard) => {}
            _ => translator.guards.push(guard.clone()),
        }
    }
    let subscripts: Vec<&Term> = claim
        .facts
        .iter()
        .flat_map(terms)
        .flat_map(Term::parts)
        .filter(|part| matches!(part, Term::Name(..)))
        .flat_map(Term::children)
        .flat_map(Term::parts)
        .collect();
    let is_letter = |term: &Term| {
        term.as_bare().is_some_and(|letter| {
            subscripts.iter().any(|used| used.as_bare().is_some_and(|used| used.contains(letter)))
                || (is_index(term) && !layout.has(letter))
        })
    };
    for fact in &claim.facts {
        let Fact::Holds(condition) = fact else {
            prepared.facts.push(fact.clone());
            continue;
        };
        for part in conjuncts(condition) {
            let names_kinds = part
                .terms()
                .iter()
                .all(|term| is_kind_name(term) || !term.parts().iter().any(|p| p.base().is_some()));
            let is_quantifier =
                part.terms().into_iter().any(is_letter) && translator.take_quantifier(part);
            if !(is_quantifier || (names_kinds && spans_kinds(names, part))) {
                prepared.facts.extend(split(part).into_iter().map(Fact::Holds));
            }
        }
    }
    let is_known = |kind: &Kind| !lines_of(names, std::slice::from_ref(kind)).is_empty();
    prepared.kinds.iter().all(is_known).then_some((prepared, translator))
}

impl Translator<'_> {
    /// Takes the condition if it only says which positions are meant.
    fn take_quantifier(&mut self, condition: &Condition) -> bool {
        let Condition::Chain(groups, relations) = condition else { return false };
        let is_letters = |group: &Vec<Term>| group.iter().all(|term| self.blank.is_index(term));
        let (ends, last) = (groups.len() - 1, &groups[groups.len() - 1][0]);
        let (inner, bounds) = match (&relations[..], last) {
            _ if groups.iter().all(is_letters) => {
                self.pairings.push(condition.clone());
                return true;
            }
            ([Relation::In], Term::Run(low, high)) => {
                (&groups[..1], ((**low).clone(), (**high).clone()))
            }
            _ if ends > 1 && relations.iter().all(|r| r.rises() == Some(true)) => {
                let step = |relation: Relation| i128::from(relation == Relation::Less);
                let low = groups[0][0].clone().plus(step(relations[0]));
                (&groups[1..ends], (low, last.clone().plus(-step(relations[ends - 1]))))
            }
            _ => return false,
        };
        if !inner.iter().all(is_letters) {
            return false;
        }
        if inner.len() > 1 {
            self.pairings.push(Condition::Chain(inner.to_vec(), relations[1..ends - 1].to_vec()));
        }
        // One that starts at another letter matches no list, and is refused where it is used.
        let extent =
            Extent::between(&bounds.0, &bounds.1).unwrap_or(Extent { first: -1, last: bounds.1 });
        let letters = inner.iter().flatten().filter_map(Term::as_bare);
        self.ranges.extend(letters.map(|letter| (letter.into(), extent.clone())));
        true
    }
}

fn conjuncts(condition: &Condition) -> Vec<&Condition> {
    match condition {
        Condition::All(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}

/// `1 <= x, y <= n` as two chains, since x and y may be on different lines.
fn split(condition: &Condition) -> Vec<Condition> {
    let Condition::Chain(groups, relations) = condition else { return vec![condition.clone()] };
    let Some(wide) = groups.iter().position(|group| group.len() > 1) else {
        return vec![condition.clone()];
    };
    let with = |term: &Term| [&groups[..wide], &[vec![term.clone()]], &groups[wide + 1..]].concat();
    groups[wide].iter().map(|term| Condition::Chain(with(term), relations.clone())).collect()
}

/// Whether it only lists the kinds of query, as `1 <= t <= 3` does.
fn spans_kinds(names: &Names, condition: &Condition) -> bool {
    let literals: Vec<&str> = names
        .layout
        .lines
        .iter()
        .filter(|line| line.is_kind)
        .filter_map(|line| line.literal())
        .collect();
    let is_literal =
        |part: &Term| !matches!(part, Term::Number(digits) if !literals.contains(&digits.as_str()));
    !literals.is_empty() && condition.terms().into_iter().flat_map(Term::parts).all(is_literal)
}

pub fn terms(fact: &Fact) -> Vec<&Term> {
    match fact {
        Fact::Holds(condition) | Fact::Counted(condition, _) => condition.terms(),
        Fact::Has(subjects, _) => subjects.iter().collect(),
        _ => Vec::new(),
    }
}

pub fn lines_of(names: &Names, kinds: &[Kind]) -> Vec<usize> {
    let lines = &names.layout.lines;
    let all = (0..lines.len()).filter(|&line| lines[line].is_kind).enumerate();
    let is_meant = |&(position, line): &(usize, usize)| {
        kinds.iter().any(|kind| match kind {
            Kind::Position(wanted) => *wanted == position,
            Kind::Literal(text) => lines[line].literal() == Some(text),
        })
    };
    all.filter(is_meant).map(|(_, line)| line).collect()
}
