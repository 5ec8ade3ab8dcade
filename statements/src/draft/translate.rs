//! Turns every claim into clauses on the lines that it is about.

use super::clause::{Clause, Role};
use super::conditions::Translator;
use super::edges;
use super::resolve::{Miss, Resolved, Resolver, UNSUPPORTED};
use super::sorts::Names;
use crate::claims::{Claim, Fact, Findings, Kind, Limits, Trait};
use crate::layout::is_index;
use crate::syntax::{Condition, Relation, Term};

/// The clauses, and the sentences that couldn't be turned into any.
pub fn translate(names: &Names, findings: &Findings) -> (Vec<Clause>, Vec<String>) {
    let (mut clauses, mut weak, mut unread) = (Vec::new(), Vec::new(), Vec::new());
    let alias = alias(names, findings);
    for claim in &findings.claims {
        let Some((claim, translator)) = prepared(names, &without_alias(claim, alias.as_ref()))
        else {
            unread.push(claim.quote.clone());
            continue;
        };
        for fact in &claim.facts {
            let quote = Some(claim.quote.clone()).filter(|_| !claim.is_aside);
            let is_weak = claim.is_aside || matches!(fact, Fact::Has(_, Trait::Sign(_)));
            match everywhere(&translator, &claim, fact) {
                Ok(found) => {
                    let found =
                        found.into_iter().map(|clause| Clause { quote: quote.clone(), ..clause });
                    if is_weak { weak.extend(found) } else { clauses.extend(found) }
                }
                Err(_) => unread.extend(quote),
            }
        }
    }
    for clause in weak {
        if !clauses.iter().any(|known| implies(known, &clause)) {
            clauses.push(clause);
        }
    }
    unread.extend(edges::add(names, findings, &mut clauses));
    let mut distinct: Vec<Clause> = Vec::new();
    for clause in clauses {
        if !distinct.iter().any(|known| known.line == clause.line && known.text() == clause.text())
        {
            distinct.push(clause);
        }
    }
    join_ranges(&mut distinct);
    (distinct, unread)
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

/// Whether a clause makes needless one from the story or from a word such as `positive`.
fn implies(known: &Clause, weak: &Clause) -> bool {
    let is_alike =
        known.role == weak.role && weak.role <= Role::Sort && known.subject == weak.subject;
    let text = known.text();
    let least = text.split(' ').next().and_then(|least| least.parse::<f64>().ok());
    let is_bounded = weak.after.split_once(" <= ").is_some_and(|(low, name)| {
        let has_name = text.split(' ').skip(1).any(|term| term == name);
        let is_strict = text.split(' ').nth(1) == Some("<");
        has_name
            && !text.contains('>')
            && least.map(|least| least + f64::from(is_strict))
                >= low.parse().ok().or(Some(f64::MAX))
    });
    known.line == weak.line && (is_alike || (known.role == Role::Range && is_bounded))
}

/// Parts the claim's quantifiers, guards and kinds of query from its facts.
fn prepared<'a>(names: &'a Names, claim: &Claim) -> Option<(Claim, Translator<'a>)> {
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

fn terms(fact: &Fact) -> Vec<&Term> {
    match fact {
        Fact::Holds(condition) | Fact::Counted(condition, _) => condition.terms(),
        Fact::Has(subjects, _) => subjects.iter().collect(),
        _ => Vec::new(),
    }
}

fn lines_of(names: &Names, kinds: &[Kind]) -> Vec<usize> {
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
            match clauses_of(&mut translator, &fact) {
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

fn clauses_of(translator: &mut Translator, fact: &Fact) -> Resolved<Vec<Clause>> {
    match fact {
        Fact::Holds(condition) => translator.holds(condition),
        Fact::Counted(condition, limits) => translator.counted(condition, limits),
        Fact::Has(subjects, found) => translator.has(subjects, found),
        Fact::Graph(_) | Fact::Points(_) if translator.guards.is_empty() => Ok(Vec::new()),
        Fact::Occurs => {
            let line = translator.blank.context.ok_or(UNSUPPORTED)?;
            Ok(vec![Clause {
                role: Role::Occurrence,
                ..Clause::other(Some(line), "asked += 1".into())
            }])
        }
        _ => Err(UNSUPPORTED),
    }
}
