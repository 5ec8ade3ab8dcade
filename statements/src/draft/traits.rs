//! Turns what is said of names, such as `distinct` or `of lowercase letters`, into clauses.

use super::clause::{Clause, Role, alphabet, set};
use super::conditions::Translator;
use super::resolve::{Reference, Resolved, UNSUPPORTED};
use super::sorts::Sort;
use crate::claims::{Limits, Trait};
use crate::syntax::{Condition, Relation, Term};

impl<'a> Translator<'a> {
    pub fn has(&mut self, subjects: &[Term], found: &Trait) -> Resolved<Vec<Clause>> {
        if matches!(found, Trait::Integer | Trait::Real | Trait::Text | Trait::Character) {
            // These only decide a name's sort.
            return Ok(Vec::new());
        }
        let subjects =
            subjects.iter().map(|subject| self.general(subject)).collect::<Resolved<Vec<_>>>()?;
        match (found, &subjects[..]) {
            (Trait::Distinct, _) => self.distinct(&subjects),
            (Trait::Word("coprime"), [a, b]) => {
                let gcd = Term::Call("gcd", vec![a.clone(), b.clone()]);
                self.holds(&Condition::of(gcd, Relation::Equal, Term::number(1)))
            }
            (Trait::Word("coprime"), [_, _, ..]) => Err(UNSUPPORTED),
            _ => Ok(subjects
                .iter()
                .map(|subject| self.one(subject, found))
                .collect::<Resolved<Vec<_>>>()?
                .concat()),
        }
    }

    /// The subject, if it is a whole name and the claim holds for all of it.
    fn whole(&self, subject: &Term) -> Resolved<Reference<'a>> {
        let reference = self.blank.reference(subject)?;
        let mut resolver = self.blank.clone();
        resolver.bind(&[subject])?;
        resolver.check_ranges(&self.ranges)?;
        (self.blank.is_own(&reference) && self.guards.is_empty())
            .then_some(reference)
            .ok_or(UNSUPPORTED)
    }

    fn one(&mut self, subject: &Term, found: &Trait) -> Resolved<Vec<Clause>> {
        let remainder = |term: Term, divisor: &Term, relation, rest| {
            Condition::of(term.join('%', divisor.clone()), relation, Term::number(rest))
        };
        let (two, length) = (Term::number(2), subject.clone().call("len"));
        let sort = self.blank.reference(subject).map(|reference| reference.sort);
        let condition = match found {
            Trait::Value(limits) => limits.on(subject.clone()),
            Trait::Length(limits)
                if sort == Ok(Sort::Word) && *limits == Limits::exactly(Term::number(1)) =>
            {
                return Ok(Vec::new());
            }
            Trait::Length(limits) => limits.on(length),
            Trait::LengthParity(rest) => remainder(length, &two, Relation::Equal, *rest),
            Trait::Sign(1) if sort == Ok(Sort::Decimal) => {
                Condition::of(Term::number(0), Relation::Less, subject.clone())
            }
            Trait::Sign(least) => Limits::at_least(Term::number(*least)).on(subject.clone()),
            Trait::Multiple(divisor, relation) => remainder(subject.clone(), divisor, *relation, 0),
            Trait::Word("even") if self.whole(subject).is_err() => {
                remainder(subject.clone(), &two, Relation::Equal, 0)
            }
            Trait::Word("odd") if self.whole(subject).is_err() => {
                remainder(subject.clone(), &two, Relation::Unequal, 0)
            }
            Trait::NoLeadingZero if sort != Ok(Sort::Text) => return Ok(Vec::new()),
            Trait::OneOf(options) if self.whole(subject).is_err() => {
                let equal = |option: &String| {
                    Condition::of(subject.clone(), Relation::Equal, Term::Text(option.clone()))
                };
                return Ok(vec![self.free(&Condition::Any(options.iter().map(equal).collect()))?]);
            }
            _ => return self.of_whole(&self.whole(subject)?, found),
        };
        self.holds(&condition)
    }

    fn of_whole(&mut self, subject: &Reference, found: &Trait) -> Resolved<Vec<Clause>> {
        let (line, name) = (subject.line, &subject.variable.name);
        let said = |role, text: String| Clause::said_of(line, role, name, text);
        let is_nested = subject.extents.len() == 2;
        let by_row = |clause| Clause { is_by_row: is_nested.then_some(true), ..clause };
        let letters = |letters: &str| letters.chars().map(String::from).collect::<Vec<_>>();
        let clause = match (found, subject.sort) {
            (Trait::Alphabet(letters), Sort::Text) => {
                said(Role::Sort, format!(" in {}", alphabet(letters)))
            }
            (Trait::Alphabet(text), Sort::Word) => {
                said(Role::Sort, format!(" in {}", set(&letters(text)).ok_or(UNSUPPORTED)?))
            }
            (Trait::OneOf(options), Sort::Text)
                if subject.is_letter()
                    && (options.len() == 1 || options.iter().all(|o| o.len() == 1)) =>
            {
                said(Role::Sort, format!(" in {}", alphabet(&options.concat())))
            }
            (Trait::OneOf(options), Sort::Word | Sort::Integer) => {
                said(Role::Sort, format!(" in {}", set(options).ok_or(UNSUPPORTED)?))
            }
            (Trait::Decimals { is_exact, places }, _) => said(
                Role::Sort,
                format!(" has {}{places} decimals", if *is_exact { "" } else { "up to " }),
            ),
            (Trait::Word(word), _) => by_row(said(Role::Other, format!(" is {word}"))),
            (Trait::NoLeadingZero, _) => {
                Clause::other(Some(line), format!("|{name}| = 1 or {name}[1] != '0'"))
            }
            (Trait::Holds(Term::Text(item), limits), Sort::Text) => {
                let is_named_whole = subject.subscripts.is_empty() && self.blank.context.is_none();
                let is_whole_grid = is_nested && (subject.is_letter() || is_named_whole);
                by_row(self.limited(
                    &format!("count({name}, '{item}')"),
                    limits,
                    Some(line).filter(|_| !is_whole_grid),
                )?)
            }
            (Trait::Permutation(range), Sort::Integer) => {
                let mut clauses = Vec::new();
                if let Some((first, last)) = range {
                    let count =
                        subject.extents.last().copied().flatten().ok_or(UNSUPPORTED)?.count();
                    count
                        .is_same(&last.clone().join('-', first.clone()).plus(1))
                        .then_some(())
                        .ok_or(UNSUPPORTED)?;
                    if first.constant() != Some(1) {
                        clauses = self.holds(&Condition::between(
                            first.clone(),
                            Term::name(name),
                            last.clone(),
                        ))?;
                    }
                }
                clauses.push(by_row(said(Role::Other, " is a permutation".into())));
                return Ok(clauses);
            }
            _ => return Err(UNSUPPORTED),
        };
        Ok(vec![clause])
    }

    fn distinct(&mut self, subjects: &[Term]) -> Resolved<Vec<Clause>> {
        if let [Term::Tuple(parts)] = subjects {
            let parts = parts.iter().map(|part| self.whole(part)).collect::<Resolved<Vec<_>>>()?;
            let is_in_row =
                |part: &Reference| part.line == parts[0].line && part.variable.list.is_none();
            parts.iter().all(is_in_row).then_some(()).ok_or(UNSUPPORTED)?;
            let names: Vec<&str> = parts.iter().map(|part| part.variable.name.as_str()).collect();
            return Ok(vec![Clause::other(
                Some(parts[0].line),
                format!("distinct({})", names.join(", ")),
            )]);
        }
        let is_run = |subject: &Term| {
            subject
                .parts()
                .iter()
                .any(|part| part.as_bare().is_some_and(|name| name.starts_with('#')))
        };
        let is_list = |subject: &Term| {
            self.whole(subject).is_ok_and(|r| r.variable.list.is_some() && r.sort != Sort::Text)
        };
        if subjects.len() > 1 && !subjects.iter().any(|subject| is_run(subject) || is_list(subject))
        {
            let mut clauses = Vec::new();
            for (index, a) in subjects.iter().enumerate() {
                for b in &subjects[index + 1..] {
                    clauses.push(self.free(&Condition::of(
                        a.clone(),
                        Relation::Unequal,
                        b.clone(),
                    ))?);
                }
            }
            return Ok(clauses);
        }
        let mut clauses = Vec::new();
        let mut earlier: Vec<Reference> = Vec::new();
        for subject in subjects {
            let reference = self.whole(subject)?;
            let (line, name) = (reference.line, &reference.variable.name);
            let is_repeated = self.blank.names.layout.rows(line).is_some();
            let is_by_row = match reference.sort {
                Sort::Text if is_repeated == reference.is_letter() => return Err(UNSUPPORTED),
                Sort::Text => true,
                _ => is_run(subject) || reference.subscripts.is_empty(),
            };
            let clause = Clause::said_of(line, Role::Other, name, " is distinct".into());
            clauses.push(Clause {
                is_by_row: (reference.extents.len() == 2).then_some(is_by_row),
                ..clause
            });
            for other in &earlier {
                (other.line < line).then_some(()).ok_or(UNSUPPORTED)?;
                clauses.push(Clause::other(
                    Some(line),
                    format!("{name} not in {}", other.variable.name),
                ));
            }
            earlier.push(reference);
        }
        Ok(clauses)
    }
}
