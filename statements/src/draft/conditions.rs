//! Turns comparisons into clauses, with their quantifiers and guards.

use super::clause::{Clause, Role};
use super::groups::{combinations, generalise, joined};
use super::resolve::{Resolved, Resolver, UNSUPPORTED};
use super::sorts::Sort;
use crate::claims::{Fact, Limits, Trait};
use crate::layout::Extent;
use crate::syntax::{Condition, Relation, Term};

/// Writes the facts of one claim.
#[derive(Clone)]
pub struct Translator<'a> {
    /// It has bound no letter yet.
    pub blank: Resolver<'a>,
    /// The positions over which letters are said to run.
    pub ranges: Vec<(String, Extent)>,
    /// Conditions such as `i != j`.
    pub pairings: Vec<Condition>,
    pub guards: Vec<Condition>,
}

impl<'a> Translator<'a> {
    /// Replaces each run outside a sum by its general term.
    pub fn general(&mut self, term: &Term) -> Resolved<Term> {
        let Term::Run(first, last) = term else { return Ok(term.clone()) };
        let letter = format!("#{}", self.ranges.len());
        let (term, extent) = generalise(first, last, &letter).ok_or(UNSUPPORTED)?;
        self.ranges.push((letter, extent));
        Ok(term)
    }

    pub fn holds(&mut self, condition: &Condition) -> Resolved<Vec<Clause>> {
        if let Some(fact) = self.as_distinct(condition).or_else(|| self.as_options(condition)) {
            let Fact::Has(subjects, found) = fact else { return Err(UNSUPPORTED) };
            return self.has(&subjects, &found);
        }
        if let Some(clause) = self.as_other_list(condition).or_else(|| self.as_apart(condition)) {
            return Ok(vec![clause]);
        }
        match condition {
            Condition::Chain(groups, relations)
                if groups.iter().any(|group| group == &[Term::Dots]) =>
            {
                self.ordered(groups, relations)
            }
            Condition::Chain(groups, relations)
                if self.guards.is_empty() && !relations.contains(&Relation::In) =>
            {
                let mut clauses = Vec::new();
                for terms in combinations(groups) {
                    let terms = terms
                        .into_iter()
                        .map(|term| self.general(term))
                        .collect::<Resolved<Vec<_>>>()?;
                    clauses.extend(self.chain(&terms, relations)?);
                }
                Ok(clauses)
            }
            _ => Ok(self.hull(condition).into_iter().chain([self.free(condition)?]).collect()),
        }
    }

    fn bound(&self, terms: &[&Term]) -> Resolved<Resolver<'a>> {
        let mut resolver = self.blank.clone();
        resolver.bind(terms)?;
        resolver.check_ranges(&self.ranges)?;
        Ok(resolver)
    }

    fn placed(&self, resolver: &Resolver, clause: Clause) -> Resolved<Clause> {
        let lines = &self.blank.names.layout.lines;
        let kind = self.blank.context.filter(|&line| lines[line].is_kind);
        let line = resolver.line.max(kind);
        match resolver.is_closing {
            true if resolver.line.is_some_and(|line| lines[line].repeat.is_some()) => {
                Err(UNSUPPORTED)
            }
            true => Ok(Clause { line: None, ..clause }),
            false => Ok(Clause {
                line: Some(line.ok_or(UNSUPPORTED)?),
                is_by_row: resolver.is_by_row,
                ..clause
            }),
        }
    }

    fn chain(&mut self, terms: &[Term], relations: &[Relation]) -> Resolved<Vec<Clause>> {
        let terms: Vec<&Term> = terms.iter().collect();
        if relations.len() > 1 && relations.iter().all(|&relation| relation == Relation::Equal) {
            let pair = |term: &&Term| {
                self.chain(&[(*term).clone(), terms[terms.len() - 1].clone()], &relations[..1])
            };
            return Ok(terms[..terms.len() - 1]
                .iter()
                .map(pair)
                .collect::<Resolved<Vec<_>>>()?
                .concat());
        }
        let mut resolver = self.bound(&terms)?;
        if resolver.indices.len() > 1
            && !self.pairings.is_empty()
            && !resolver.indices[0].is_shifted
        {
            let groups = terms.iter().map(|&term| vec![term.clone()]).collect();
            return Ok(vec![self.free(&Condition::Chain(groups, relations.to_vec()))?]);
        }
        let texts = resolver.links(&terms, relations)?;
        if let ([a, b], [Relation::Equal]) = (&terms[..], relations) {
            if texts[0] == texts[1] {
                return Ok(Vec::new());
            }
            if let Some(clauses) =
                self.length(a, b, &texts[1]).or_else(|| self.length(b, a, &texts[0]))
            {
                return Ok(clauses);
            }
        }
        let clause = match (&texts[..], relations) {
            ([low, subject, high], [first, second]) if !subject.contains(['+', '-', '*', '(']) => {
                Clause {
                    before: format!("{low} {} ", first.symbol()),
                    subject: subject.clone(),
                    after: format!(" {} {high}", second.symbol()),
                    ..Clause::default()
                }
            }
            _ => Clause::other(None, joined(&texts, relations)),
        };
        let is_range =
            relations.iter().any(|relation| relation.rises().is_some()) && !resolver.is_closing;
        let role = if is_range && !clause.text().contains('[') { Role::Range } else { Role::Other };
        Ok(vec![self.placed(&resolver, Clause { role, ..clause })?])
    }

    /// `|s| = n` as the extent of s, if n is known by then.
    fn length(&self, length: &Term, value: &Term, text: &str) -> Option<Vec<Clause>> {
        let Term::Call("abs" | "len", inner) = length else { return None };
        let string =
            self.blank.reference(inner.first()?).ok().filter(|string| self.blank.is_own(string))?;
        if let Some(list) = &string.variable.list {
            return list.count().is_same(value).then(Vec::new);
        }
        if let (Some(rows), [_]) = (self.blank.names.layout.rows(string.line), &string.extents[..])
        {
            let is_column = string.subscripts.is_empty() || string.sort == Sort::Integer;
            return (is_column && rows.count().is_same(value)).then(Vec::new);
        }
        let is_earlier = |part: &&Term| {
            self.blank
                .reference(part)
                .map_or(true, |r| r.line <= string.line && r.sort != Sort::Text)
        };
        (string.sort == Sort::Text && value.parts().iter().all(is_earlier)).then(|| {
            vec![Clause::said_of(string.line, Role::Length, &string.variable.name, text.into())]
        })
    }

    /// Any condition, under the claim's guards.
    pub fn free(&mut self, condition: &Condition) -> Resolved<Clause> {
        let mut resolver = self.bound(
            &[condition.terms(), self.guards.iter().flat_map(Condition::terms).collect()].concat(),
        )?;
        let pairings = self.pairings.iter().filter(|_| resolver.indices.len() > 1);
        let guards: Vec<Condition> = self.guards.iter().chain(pairings).cloned().collect();
        let mut text = resolver.condition(condition)?;
        if !guards.is_empty() {
            text = format!("if {} then {text}", resolver.condition(&Condition::All(guards))?);
        }
        self.placed(&resolver, Clause::other(None, text))
    }

    pub fn counted(&mut self, condition: &Condition, limits: &Limits) -> Resolved<Vec<Clause>> {
        let Condition::Chain(groups, relations) = condition else { return Err(UNSUPPORTED) };
        let general = |group: &Vec<Term>| group.iter().map(|term| self.general(term)).collect();
        let condition = Condition::Chain(
            groups.iter().map(general).collect::<Resolved<_>>()?,
            relations.clone(),
        );
        let mut resolver = self.bound(&condition.terms())?;
        let text = resolver.condition(&condition)?;
        let line = resolver.line.filter(|_| {
            self.guards.is_empty() && !resolver.indices.is_empty() && self.pairings.is_empty()
        });
        let line = line.ok_or(UNSUPPORTED)?;
        // `count(s, 'x')` reads better than `count(s[i] = 'x')`.
        let text =
            match text.split_once("[i]").filter(|_| text.ends_with('\'') && !text.contains("!=")) {
                Some((name, rest)) => {
                    format!("{name},{}", rest.trim_start_matches("[j]").trim_start_matches(" ="))
                }
                None => text,
            };
        let is_repeated = self.blank.names.layout.rows(line).is_some();
        Ok(vec![self.limited(
            &format!("count({text})"),
            limits,
            Some(line).filter(|_| !is_repeated),
        )?])
    }

    /// A clause that limits a formula which is already written.
    pub fn limited(&self, text: &str, limits: &Limits, line: Option<usize>) -> Resolved<Clause> {
        let Condition::Chain(groups, relations) = limits.on(Term::Dots) else {
            return Err(UNSUPPORTED);
        };
        let mut resolver = self.blank.clone();
        let write = |group: &Vec<Term>| {
            if group[0] == Term::Dots { Ok(text.into()) } else { resolver.term(&group[0], None) }
        };
        let texts = groups.iter().map(write).collect::<Resolved<Vec<_>>>()?;
        Ok(Clause::other(
            line.map(|line| line.max(resolver.line.unwrap_or(0))),
            joined(&texts, &relations),
        ))
    }

    /// `0 = a_1 < a_2 < … < a_n <= 10^9`
    fn ordered(&mut self, groups: &[Vec<Term>], relations: &[Relation]) -> Resolved<Vec<Clause>> {
        let terms: Vec<&Term> = groups.iter().map(|group| &group[0]).collect();
        let dots = terms
            .iter()
            .position(|term| **term == Term::Dots)
            .filter(|&dots| dots > 0)
            .ok_or(UNSUPPORTED)?;
        let is_member =
            |term: &&&Term| term.base().is_some() && term.base() == terms[dots - 1].base();
        let first = dots - terms[..dots].iter().rev().take_while(is_member).count();
        let last = dots + terms[dots + 1..].iter().take_while(is_member).count();
        let order = relations[dots - 1];
        let is_even = first < dots
            && last > dots
            && relations[first..last].iter().all(|&relation| relation == order);
        let word = match order {
            _ if !is_even || groups.iter().any(|group| group.len() > 1) => return Err(UNSUPPORTED),
            Relation::Less => "increasing",
            Relation::AtMost => "nondecreasing",
            Relation::Greater => "decreasing",
            Relation::AtLeast => "nonincreasing",
            _ => return Err(UNSUPPORTED),
        };
        let run = Term::Run(Box::new(terms[first].clone()), Box::new(terms[last].clone()));
        let mut outer = [&relations[..first], &relations[last..]].concat();
        let loose = if order.rises() == Some(true) { Relation::AtMost } else { Relation::AtLeast };
        let mut clauses = Vec::new();
        for (position, end, limit) in
            [(first.wrapping_sub(1), first, first.wrapping_sub(1)), (first, last, last + 1)]
        {
            if outer.get(position) == Some(&Relation::Equal) {
                outer[position] = loose;
                clauses.extend(
                    self.chain(&[terms[end].clone(), terms[limit].clone()], &[Relation::Equal])?,
                );
            }
        }
        if !outer.is_empty() {
            let groups = [&groups[..first], &[vec![run.clone()]], &groups[last + 1..]].concat();
            clauses.extend(self.holds(&Condition::Chain(groups, outer))?);
        }
        clauses.extend(self.has(&[run], &Trait::Word(word))?);
        Ok(clauses)
    }

    /// `c = 0 or c = 1` and `c ∈ {0, 1}`
    fn as_options(&self, condition: &Condition) -> Option<Fact> {
        let literal = |term: &Term| match term {
            Term::Text(text) => Some(text.clone()),
            _ => term.constant().map(|value| value.to_string()),
        };
        match condition {
            Condition::Chain(groups, relations) if relations == &[Relation::In] => {
                match &groups[1][..] {
                    [Term::Set(members)] => Some(Fact::Has(
                        groups[0].clone(),
                        Trait::OneOf(members.iter().map(literal).collect::<Option<_>>()?),
                    )),
                    [Term::Run(low, high)] if low.constant().is_some() => Some(Fact::Has(
                        groups[0].clone(),
                        Trait::Value(Limits::between((**low).clone(), (**high).clone())),
                    )),
                    _ => None,
                }
            }
            Condition::Any(parts) => {
                let subject = parts[0].as_pair()?.0;
                let option = |part: &Condition| match part.as_pair()? {
                    (term, Relation::Equal, value) if term == subject => literal(value),
                    _ => None,
                };
                Some(Fact::Has(
                    vec![subject.clone()],
                    Trait::OneOf(parts.iter().map(option).collect::<Option<_>>()?),
                ))
            }
            _ => None,
        }
    }

    /// The range that `a = -1 or 1 <= a <= n` implies, which the spec wants stated.
    fn hull(&mut self, condition: &Condition) -> Option<Clause> {
        let Condition::Any(parts) = condition else { return None };
        let (subject, Relation::Equal, value) = parts.iter().find_map(Condition::as_pair)? else {
            return None;
        };
        let range = parts
            .iter()
            .map(Condition::terms)
            .find(|terms| terms.len() == 3 && terms[1] == subject)?;
        (parts.len() == 2 && self.guards.is_empty() && value.constant()? < range[0].constant()?)
            .then_some(())?;
        self.chain(&[value.clone(), subject.clone(), range[2].clone()], &[Relation::AtMost; 2])
            .ok()?
            .pop()
    }
}
