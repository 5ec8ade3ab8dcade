//! Turns every claim into clauses on the lines that it is about.

use super::clause::{Clause, Role};
use super::conditions::Translator;
use super::edges;
use super::needless::implies;
use super::resolve::{Miss, Resolved, Resolver, UNSUPPORTED};
use super::scopes::{lines_of, prepared, terms};
use super::sorts::Names;
use crate::claims::{Claim, Fact, Findings, Limits, Standing, Trait};
use crate::layout::is_index;
use crate::syntax::{Condition, Relation, Term};

/// The clauses, and the sentences that couldn't be turned into any.
pub fn translate(names: &Names, findings: &Findings) -> (Vec<Clause>, Vec<String>) {
    let (mut clauses, mut weak, mut unread) = (Vec::new(), Vec::new(), Vec::new());
    let alias = alias(names, findings);
    for claim in &findings.claims {
        let Some(facts) = clauses_by_fact(names, &without_alias(claim, alias.as_ref())) else {
            unread.push(claim.quote.clone());
            continue;
        };
        let is_aside = claim.standing == Standing::Aside;
        for (fact, found) in facts {
            let is_of_input = |term: &&Term| term.base().is_some_and(|name| names.layout.has(name));
            match found {
                Ok(found) if is_aside || matches!(fact, Fact::Has(_, Trait::Sign(_))) => {
                    weak.extend(found)
                }
                Ok(found) => clauses.extend(found),
                // The story also describes things that aren't in the input.
                Err(_)
                    if is_aside && !(is_weighty(&fact) && terms(&fact).iter().all(is_of_input)) => {
                }
                Err(_) => unread.push(claim.quote.clone()),
            }
        }
    }
    for clause in weak {
        if !clauses.iter().any(|known| implies(known, &clause)) {
            clauses.push(clause);
        }
    }
    unread.extend(edges::add(names, &findings.claims, findings.is_directed, &mut clauses));
    let mut distinct: Vec<Clause> = Vec::new();
    for clause in clauses {
        if !distinct.iter().any(|known| known.is_same(&clause)) {
            distinct.push(clause);
        }
    }
    join_ranges(&mut distinct);
    (distinct, unread)
}

/// Whether nothing else would show that the spec lacks it, as a missing length or alphabet does.
fn is_weighty(fact: &Fact) -> bool {
    matches!(
        fact,
        Fact::Has(
            _,
            Trait::Word(_)
                | Trait::Holds(..)
                | Trait::HoldsParity(..)
                | Trait::Passing(..)
                | Trait::Covers(..)
        )
    )
}

/// Each fact of the claim with its clauses. `None` if its kinds of query aren't the input's.
pub fn clauses_by_fact(names: &Names, claim: &Claim) -> Option<Vec<(Fact, Resolved<Vec<Clause>>)>> {
    let (claim, translator) = prepared(names, claim)?;
    let signed =
        |clause| Clause { quote: Some(claim.quote.clone()), standing: claim.standing, ..clause };
    let clauses =
        |fact| Ok(everywhere(&translator, &claim, fact)?.into_iter().map(signed).collect());
    Some(claim.facts.iter().map(|fact| (fact.clone(), clauses(fact))).collect())
}

/// Writes `1 <= x` and `x <= 9` as one chain.
fn join_ranges(clauses: &mut Vec<Clause>) {
    let sides = |clause: &Clause| {
        let (low, high) = clause
            .after
            .split_once(" <= ")
            .filter(|_| clause.role == Role::Range && clause.subject.is_empty())?;
        (!clause.after.contains(['>', '(']) && clause.after.matches('<').count() == 1)
            .then(|| (low.to_string(), high.to_string()))
    };
    for upper in (0..clauses.len()).rev() {
        let (Some((subject, high)), Some(line)) = (sides(&clauses[upper]), clauses[upper].line)
        else {
            continue;
        };
        let low = |clause: &Clause| {
            sides(clause).filter(|(low, name)| {
                *name == subject && low.parse::<i64>().is_ok() && clause.line == Some(line)
            })
        };
        if let Some((lower, (low, _))) =
            clauses.iter().enumerate().find_map(|(index, clause)| Some((index, low(clause)?)))
        {
            let quote = clauses[upper].quote.clone().or(clauses[lower].quote.clone());
            clauses[lower] = Clause { quote, ..Clause::range(line, &low, &subject, &high) };
            clauses.remove(upper);
        }
    }
}

/// A name that isn't in the input but stands for a string's length, and that length.
fn alias(names: &Names, findings: &Findings) -> Option<(Term, Term)> {
    let pair = |fact: &Fact| match fact {
        Fact::Has(
            strings,
            Trait::Length(Limits { low: Some((low, _)), high: Some((_, high)) }),
        ) if low == high => Some((low.clone(), strings.first()?.clone().call("len"))),
        Fact::Holds(condition) => match condition.as_pair()? {
            (name, Relation::Equal, length @ Term::Call("abs", _)) => {
                Some((name.clone(), length.clone()))
            }
            _ => None,
        },
        _ => None,
    };
    let is_unknown = |(name, length): &(Term, Term)| {
        name.as_bare().is_some_and(|name| name.len() == 1 && !names.layout.has(name))
            && length.children()[0].as_bare().is_some()
    };
    findings.claims.iter().flat_map(|claim| &claim.facts).filter_map(pair).find(is_unknown)
}

fn without_alias(claim: &Claim, alias: Option<&(Term, Term)>) -> Claim {
    let Some((name, length)) = alias else { return claim.clone() };
    let change = |part: &Term| (part == name).then(|| length.clone());
    let replaced = |fact: &Fact| match fact {
        Fact::Has(strings, Trait::Length(limits)) if *limits == Limits::exactly(name.clone()) => {
            Fact::Holds(Condition::All(
                strings
                    .iter()
                    .map(|s| Condition::of(s.clone().call("len"), Relation::Equal, length.clone()))
                    .collect(),
            ))
        }
        Fact::Holds(condition) => Fact::Holds(condition.replace(&change)),
        _ => fact.clone(),
    };
    Claim { facts: claim.facts.iter().map(replaced).collect(), ..claim.clone() }
}

/// The fact's clauses for each line that has its names.
fn everywhere(translator: &Translator, claim: &Claim, fact: &Fact) -> Resolved<Vec<Clause>> {
    let names = translator.blank.names;
    let lines = &names.layout.lines;
    let mut contexts: Vec<Option<usize>> =
        lines_of(names, &claim.kinds).into_iter().map(Some).collect();
    if contexts.is_empty() && claim.line.is_none() {
        let is_named = |name: &str| {
            terms(fact).iter().any(|term| {
                let parts = if matches!(name, "i" | "j") { vec![*term] } else { term.parts() };
                parts.iter().any(|part| part.base() == name.split('_').next())
            })
        };
        let is_shared =
            |name: &str| lines.iter().filter(|line| line.variable(name).is_some()).count() > 1;
        let holds = |&line: &usize| {
            lines[line]
                .variables()
                .any(|v| is_named(&v.name) && (lines[line].is_kind || is_shared(&v.name)))
        };
        contexts.extend((0..lines.len()).filter(holds).map(Some));
    }
    if contexts.is_empty() {
        contexts.push(claim.line);
    }
    let mut clauses = None;
    for context in contexts {
        let mut translator = translator.clone();
        translator.blank.context = context;
        for fact in members(&translator.blank, fact) {
            match clauses_of(&mut translator, claim, &fact) {
                Ok(found) => clauses.get_or_insert_with(Vec::new).extend(found),
                Err(Miss::Elsewhere) => {}
                Err(miss) => return Err(miss),
            }
        }
    }
    clauses.ok_or(UNSUPPORTED)
}

/// A fact about `x_i`, where the input has `x_1` and `x_2`, as one fact for each.
fn members(resolver: &Resolver, fact: &Fact) -> Vec<Fact> {
    let layout = &resolver.names.layout;
    let is_family = |term: &&Term| matches!(term, Term::Name(base, subscripts) if !layout.has(base) && subscripts.last().is_some_and(is_index) && resolver.reference(term).is_err());
    let Some(Term::Name(base, subscripts)) =
        terms(fact).into_iter().flat_map(Term::parts).find(is_family)
    else {
        return vec![fact.clone()];
    };
    let letter = &subscripts[subscripts.len() - 1];
    let names = layout.lines.iter().flat_map(|line| line.variables());
    let suffixes =
        names.filter_map(|variable| variable.name.strip_prefix(base.as_str())?.strip_prefix('_'));
    let member = |suffix: &str| {
        let change = |part: &Term| (part == letter).then(|| Term::Number(suffix.into()));
        match fact {
            Fact::Holds(condition) => Fact::Holds(condition.replace(&change)),
            Fact::Has(subjects, found) if *found != Trait::Distinct => Fact::Has(
                subjects.iter().map(|subject| subject.replace(&change)).collect(),
                found.clone(),
            ),
            _ => fact.clone(),
        }
    };
    let members: Vec<Fact> = suffixes.map(member).collect();
    if members.is_empty() { vec![fact.clone()] } else { members }
}

fn clauses_of(translator: &mut Translator, claim: &Claim, fact: &Fact) -> Resolved<Vec<Clause>> {
    match fact {
        Fact::Holds(condition) => translator.holds(condition),
        Fact::Counted(condition, limits) => translator.counted(condition, limits),
        Fact::Has(subjects, found) => translator.has(subjects, found),
        Fact::Graph(_) | Fact::Degree(_) | Fact::Points(_) if translator.guards.is_empty() => {
            Ok(Vec::new())
        }
        Fact::Occurs => {
            let line = translator.blank.context.ok_or(UNSUPPORTED)?;
            // Two sentences about different kinds need two counters.
            let lines = &translator.blank.names.layout.lines;
            let place = |line: usize| lines[..=line].iter().filter(|line| line.is_kind).count();
            let kinds = lines_of(translator.blank.names, &claim.kinds).into_iter().map(place);
            let name = kinds.fold("asked".to_string(), |name, kind| format!("{name}_{kind}"));
            let count = Clause::of_state(line, &format!("let {name} = 0"), format!("{name} += 1"));
            Ok(vec![Clause { closing: Some(format!("{name} >= 1")), ..count }])
        }
        _ => Err(UNSUPPORTED),
    }
}
