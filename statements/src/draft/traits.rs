//! Turns what is said of names, such as `distinct` or `of lowercase letters`, into clauses.

use super::clause::{Clause, Role, alphabet, set};
use super::conditions::Translator;
use super::resolve::{Reference, Resolved, UNSUPPORTED};
use super::sorts::Sort;
use crate::claims::{Limits, Trait};
use crate::syntax::{Condition, Relation, Term};

impl<'a> Translator<'a> {
    pub fn has(&mut self, subjects: &[Term], found: &Trait) -> Resolved<Vec<Clause>> {
        if found.is_sort() {
            let sorted = subjects.iter().map(|subject| self.of_sort(subject, found));
            return Ok(sorted.collect::<Resolved<Vec<_>>>()?.concat());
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

    /// A name needs no clause for its sort. `n/2 is an integer` does.
    fn of_sort(&mut self, subject: &Term, found: &Trait) -> Resolved<Vec<Clause>> {
        let is_name = |term: &Term| {
            matches!(
                term,
                Term::Name(..) | Term::Run(..) | Term::Tuple(_) | Term::Call("abs" | "len", _)
            )
        };
        match subject {
            Term::Binary('/', a, b) if *found == Trait::Integer => {
                self.one(a, &Trait::Multiple((**b).clone(), Relation::Equal))
            }
            _ => is_name(subject).then(Vec::new).ok_or(UNSUPPORTED),
        }
    }

    /// The subject, if it is a whole name and the claim holds for all of it.
    pub fn whole(&self, subject: &Term) -> Resolved<Reference<'a>> {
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
        let is_letter = self.blank.reference(subject).is_ok_and(|reference| reference.is_letter());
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
            Trait::Sign(0) if sort == Ok(Sort::Text) => return Ok(Vec::new()),
            Trait::Sign(_) if sort == Ok(Sort::Text) => {
                let string = self.whole(subject)?;
                let text = format!("{}[1] != '0'", string.variable.name);
                let implied = vec![format!("|{}| = 1 or {text}", string.variable.name)];
                return Ok(vec![Clause { implied, ..Clause::other(Some(string.line), text) }]);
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
            Trait::Alphabet(letters) if is_letter && self.whole(subject).is_err() => {
                let letters: Vec<u8> = letters.bytes().collect();
                let letter = |letter: u8| Term::Text(char::from(letter).into());
                let span = |run: &[u8]| {
                    Limits::between(letter(run[0]), letter(run[run.len() - 1])).on(subject.clone())
                };
                let spans = letters.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(span);
                return Ok(vec![self.free(&Condition::Any(spans.collect()))?]);
            }
            _ => return self.of_whole(&self.whole(subject)?, found),
        };
        self.holds(&condition)
    }

    pub fn of_whole(&mut self, subject: &Reference, found: &Trait) -> Resolved<Vec<Clause>> {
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
            (
                Trait::Holds(..)
                | Trait::HoldsParity(..)
                | Trait::Passing(..)
                | Trait::Covers(..)
                | Trait::EachLetter(_),
                _,
            ) => return self.tally(subject, found),
            (Trait::MadeFrom(way, source), _) => {
                let source = self.whole(source)?;
                let text = format!(" is a {way} of {}", source.variable.name);
                (source.line <= line && !is_nested)
                    .then(|| said(Role::Other, text))
                    .ok_or(UNSUPPORTED)?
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
}
