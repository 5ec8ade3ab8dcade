//! Clauses that keep values apart: within one list, or between two.

use std::slice::from_ref;

use super::clause::{Clause, Role};
use super::conditions::Translator;
use super::resolve::{Reference, Resolved, UNSUPPORTED};
use super::sorts::Sort;
use crate::claims::{Fact, Trait};
use crate::syntax::{Condition, Relation, Term};

impl<'a> Translator<'a> {
    pub fn distinct(&mut self, subjects: &[Term]) -> Resolved<Vec<Clause>> {
        if subjects.iter().all(|subject| matches!(subject, Term::Tuple(_))) {
            return self.distinct_tuples(subjects);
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
                clauses.push(apart(from_ref(other), from_ref(&reference))?);
            }
            earlier.push(reference);
        }
        Ok(clauses)
    }

    /// `(0, 0), (x_i, y_i) and (p_i, q_i) are distinct`
    fn distinct_tuples(&mut self, tuples: &[Term]) -> Resolved<Vec<Clause>> {
        let columns: Vec<_> = tuples.iter().map(|tuple| self.columns(tuple)).collect();
        let line = |columns: &Option<Vec<Reference>>| Some(columns.as_ref()?[0].line);
        // Two points of one line differ there, and may come again on other lines.
        let is_one_line =
            tuples.len() > 1 && columns.iter().all(|own| line(own) == line(&columns[0]));
        let mut clauses = Vec::new();
        for (index, own) in columns.iter().enumerate() {
            if let Some(own) = own.as_ref().filter(|_| !is_one_line) {
                clauses
                    .push(Clause::other(Some(own[0].line), format!("distinct({})", listed(own))));
            }
            for (other, tuple) in columns[..index].iter().zip(tuples) {
                clauses.push(match (other, own) {
                    (Some(other), Some(own)) if !is_one_line => apart(other, own)?,
                    _ => self.free(&Condition::of(
                        tuple.clone(),
                        Relation::Unequal,
                        tuples[index].clone(),
                    ))?,
                });
            }
        }
        (!clauses.is_empty()).then_some(clauses).ok_or(UNSUPPORTED)
    }

    /// The parts of a tuple, or the one term, if they are all the values of one repeat or list.
    fn columns(&self, term: &Term) -> Option<Vec<Reference<'a>>> {
        let parts = if let Term::Tuple(parts) = term { parts } else { from_ref(term) };
        let parts = parts.iter().map(|part| self.whole(part).ok()).collect::<Option<Vec<_>>>()?;
        let is_column = |part: &Reference| {
            let is_repeated = self.blank.names.layout.rows(part.line).is_some();
            let is_list = part.variable.list.is_some();
            part.line == parts[0].line && is_repeated != is_list && (!is_list || parts.len() == 1)
        };
        parts.iter().all(is_column).then_some(parts)
    }

    /// `a_i != b_j` and `a_i ∉ {b_1, …, b_m}`, where the two positions have nothing in common.
    pub fn as_apart(&self, condition: &Condition) -> Option<Clause> {
        let (a, Relation::Unequal, b) = condition.as_pair()? else { return None };
        let mut own = self.clone();
        let (a, b) = (own.general(a).ok()?, own.general(b).ok()?);
        let (a, b) = (own.columns(&a)?, own.columns(&b)?);
        let letter = |side: &[Reference]| {
            let is_same = side.iter().all(|part| part.subscripts == side[0].subscripts);
            side[0].subscripts.first().cloned().filter(|_| is_same && !side[0].is_letter())
        };
        let is_free = letter(&a)? != letter(&b)? && self.pairings.is_empty();
        apart(&a, &b).ok().filter(|_| is_free && a[0].variable != b[0].variable)
    }

    /// `a_i != a_j`, `(x_i, y_i) != (x_j, y_j)` and `x_i != x_j or y_i != y_j`
    pub fn as_distinct(&mut self, condition: &Condition) -> Option<Fact> {
        let parts = match condition {
            Condition::Any(parts) => parts.iter().collect(),
            _ => vec![condition],
        };
        let mut subjects = Vec::new();
        for part in parts {
            let pairs: Vec<(&Term, &Term)> = match part.as_pair()? {
                (Term::Tuple(a), Relation::Unequal, Term::Tuple(b)) if a.len() == b.len() => {
                    a.iter().zip(b).collect()
                }
                (a, Relation::Unequal, b) => vec![(a, b)],
                _ => return None,
            };
            for (a, b) in pairs {
                let (a, b) = (self.blank.reference(a).ok()?, self.blank.reference(b).ok()?);
                let ((own, row), (other, same_row)) =
                    (a.subscripts.split_last()?, b.subscripts.split_last()?);
                let is_free = self.blank.is_own(&a) && self.blank.is_own(&b);
                (a.variable == b.variable && is_free && own != other && row == same_row)
                    .then_some(())?;
                // The letter of a run marks a subject as one row.
                let own = if row.is_empty() { own.clone() } else { Term::name("#") };
                subjects.push(Term::Name(a.variable.name.clone(), [row, &[own]].concat()));
            }
        }
        let subject = if subjects.len() == 1 { subjects.remove(0) } else { Term::Tuple(subjects) };
        Some(Fact::Has(vec![subject], Trait::Distinct))
    }
}

fn listed(columns: &[Reference]) -> String {
    columns.iter().map(|part| part.variable.name.as_str()).collect::<Vec<_>>().join(", ")
}

/// That no value or tuple of one side is among the other's.
fn apart(a: &[Reference], b: &[Reference]) -> Resolved<Clause> {
    let (earlier, later) = if a[0].line <= b[0].line { (a, b) } else { (b, a) };
    let [old, new] = [earlier, later].map(|side| match side {
        [one] => one.variable.name.clone(),
        _ => format!("({})", listed(side)),
    });
    let line = later[0].line;
    if earlier[0].line < line {
        return Ok(Clause::other(Some(line), format!("{new} not in {old}")));
    }
    // Within one repeat, the spec can only look at the lines so far.
    (later[0].extents.len() == 1 && later[0].variable.list.is_none())
        .then_some(())
        .ok_or(UNSUPPORTED)?;
    let text = format!(
        "{old} != {new}, {old} not in used, {new} not in used, add {old} to used, add {new} to used"
    );
    let implied = [old, new].map(|name| format!("{name} is distinct")).into();
    Ok(Clause { implied, ..Clause::of_state(line, "let used = {}", text) })
}
