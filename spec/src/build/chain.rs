//! Applies ranges, chains of comparisons and other conditions.

use super::builder::{Builder, Site};
use super::names::Scope;
use super::term::{Sort, Term};
use super::timing::Point;
use crate::model::{Expr, Id, Kind, Op};
use crate::syntax::clause::{Claim, Clause};
use crate::syntax::formula::{Domain, Form, Formula, Relation};
use crate::syntax::property::Property;
use gainsay_core::scan::Invalid;

impl Builder {
    pub fn apply_conditions(
        &mut self,
        site: &Site,
        siblings: &[Clause],
        clause: &Clause,
    ) -> Result<(), Invalid> {
        match &clause.claim {
            Claim::Free(formula) => self.condition(site, formula, clause),
            Claim::Chain(groups, relations) => self.chain(site, groups, relations, clause),
            Claim::Change(name, effect) => self.apply_change(site, name, effect, clause),
            Claim::Property(subjects, Property::In(domain)) => {
                let ids = match domain {
                    _ if !subjects.is_empty() => Vec::new(),
                    Domain::Range(..) => self.unclaimed(site, siblings, clause)?,
                    Domain::Primes | Domain::Parity(_) => {
                        self.subjects_or_lists(site, &[], clause)?
                    }
                    _ => Vec::new(),
                };
                let name = |&id: &Id| Formula::name(clause.at, &self.model.variables[id].name);
                let subjects: Vec<_> =
                    ids.iter().map(name).chain(subjects.iter().cloned()).collect();
                subjects
                    .into_iter()
                    .try_for_each(|subject| self.confine(site, subject, domain, clause))
            }
            &Claim::Property(ref subjects, Property::Width(width)) => {
                let mut ids = self.subjects(site, subjects, clause)?;
                let all = ids.len();
                ids.retain(|&id| self.model.variables[id].kind == Kind::Integer);
                if ids.is_empty() || (ids.len() < all && !subjects.is_empty()) {
                    return Err(clause
                        .at
                        .error("only an integer from a range can have a fixed number of digits"));
                }
                for id in ids {
                    self.model.variables[id].width = width;
                    self.bound(id, &Op::AtMost.of(Expr::Const(0), Expr::Var(id)));
                    self.bound(
                        id,
                        &Op::AtMost.of(Expr::Var(id), Expr::Const(10i128.pow(width as u32) - 1)),
                    );
                }
                Ok(())
            }
            Claim::Property(subjects, Property::Kin(test, whole)) => {
                let parts = self.subjects_or_lists(site, subjects, clause)?;
                parts
                    .into_iter()
                    .try_for_each(|part| self.apply_kinship(site, part, *test, whole, clause))
            }
            Claim::Property(..) | Claim::Way(_) => Ok(()),
        }
    }

    pub fn condition(
        &mut self,
        site: &Site,
        formula: &Formula,
        clause: &Clause,
    ) -> Result<(), Invalid> {
        let condition = self.integer(&self.scope(site, &[formula]), formula)?;
        self.attach(site, condition, clause)
    }

    fn confine(
        &mut self,
        site: &Site,
        subject: Formula,
        domain: &Domain,
        clause: &Clause,
    ) -> Result<(), Invalid> {
        match domain {
            Domain::Alphabet(_) | Domain::Set(_) if self.takes_kind(site, &subject) => Ok(()),
            Domain::Range(low, high) => {
                // The range of a string is that of its length.
                let is_text = |id: Id| self.is_string(id) && !self.long.contains(&id);
                let subject = if self.plain(site, &subject).is_some_and(is_text) {
                    subject.length()
                } else {
                    subject
                };
                let groups = [vec![low.clone()], vec![subject], vec![high.clone()]];
                self.chain(site, &groups, &[Relation::AtMost; 2], clause)
            }
            _ => self.condition(site, &subject.within(domain.clone()), clause),
        }
    }

    fn chain(
        &mut self,
        site: &Site,
        groups: &[Vec<Formula>],
        relations: &[Relation],
        clause: &Clause,
    ) -> Result<(), Invalid> {
        for start in 0..relations.len() {
            let run = relations[start..].iter().take_while(|next| {
                next.rises().is_some() && next.rises() == relations[start].rises()
            });
            for end in start + 1..=start + run.count().max(1) {
                for (a, b) in
                    groups[start].iter().flat_map(|a| groups[end].iter().map(move |b| (a, b)))
                {
                    if end == start + 1 {
                        let scope = self.scope(site, &[a, b]);
                        self.check_decimals(&scope, a, b).and(self.check_decimals(&scope, b, a))?;
                        let link = self.compare(&scope, a, relations[start], b)?;
                        self.attach(site, link, clause)?;
                    } else {
                        let between: Vec<_> =
                            groups[start + 1..end].iter().map(|group| &group[0]).collect();
                        self.imply(site, [a, b], &between, &relations[start..end], clause)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds what a chain says of two terms that aren't neighbours, so that in `1 <= l < r <= n`
    /// it is known that l is below n before r is read.
    fn imply(
        &mut self,
        site: &Site,
        ends: [&Formula; 2],
        between: &[&Formula],
        relations: &[Relation],
        clause: &Clause,
    ) -> Result<(), Invalid> {
        let scope = self.scope(site, &ends);
        let is_long = |term: &&Formula| {
            self.whole_string(&scope, term).is_some_and(|id| self.long.contains(&id))
        };
        if between.iter().all(is_long) && ends.iter().any(is_long) {
            let strictest =
                relations.iter().find(|relation| !relation.allows()[1]).unwrap_or(&relations[0]);
            let link = self.compare(&scope, ends[0], *strictest, ends[1])?;
            return self.attach(site, link, clause);
        }
        let mut terms = Vec::new();
        for term in ends.iter().chain(between) {
            let scope = if terms.len() < 2 { scope } else { self.scope(site, &[term]) };
            let is_number = self.whole_string(&scope, term).is_none();
            match self.resolve(&scope, term) {
                Ok(term) if is_number && term.sort == Sort::Number => terms.push(term),
                _ => return self.add_weight(1, clause.at),
            }
        }
        let (a, b, middle) = (terms.remove(0), terms.remove(0), terms);
        let strict = relations
            .iter()
            .filter(|relation| matches!(relation, Relation::Less | Relation::Greater))
            .count();
        let is_whole = middle.iter().chain([&a, &b]).all(|term| term.places == 0);
        let relation =
            if relations[0].rises() == Some(true) { Relation::Less } else { Relation::Greater };
        let steps = if is_whole { strict } else { strict.min(1) };
        let Ok(expr) = a.compare(relation, b, steps as i128) else { return Ok(()) };
        let Some(Point::EachValue(id)) = self.point(&expr) else { return Ok(()) };
        // It follows only if the terms between have a value whenever this variable has.
        let own = &self.model.variables[id];
        let is_at_hand = |&other: &Id| {
            let variable = &self.model.variables[other];
            let is_single = variable.list.is_none() && self.model.list_at(other).is_none();
            let is_on_line = !variable.is_optional || variable.at.line == own.at.line;
            other == id
                || (is_single && is_on_line && self.model.encloses(variable.block, own.block))
        };
        let is_sure = |term: &Term| {
            self.model.is_certain(&term.expr) && term.expr.variables().iter().all(is_at_hand)
        };
        // On one alternative, or of a changing state, a chain says nothing of other lines.
        let is_local = site.is_alternative || self.model.uses_state(&expr);
        if middle.iter().all(is_sure)
            && (!is_local || own.at.line == site.line)
            && self.check_visible(&expr, self.view(Point::EachValue(id)), clause.at).is_ok()
        {
            self.bound(id, &expr);
        }
        Ok(())
    }

    /// A limit such as 0.5 on an integer most likely means that its decimals were forgotten.
    fn check_decimals(
        &mut self,
        scope: &Scope,
        value: &Formula,
        limit: &Formula,
    ) -> Result<(), Invalid> {
        let is_integer = |&id: &Id| self.model.variables[id].kind == Kind::Integer;
        let Some(id) = self.plain(scope.site, value).filter(is_integer) else { return Ok(()) };
        if is_constant(limit) && self.resolve(scope, limit)?.places > 0 {
            let name = &self.model.variables[id].name;
            return Err(value.at.error(format!(
                "say how many decimals `{name}` has, as in `{name} has up to 6 decimals`"
            )));
        }
        Ok(())
    }
}

fn is_constant(formula: &Formula) -> bool {
    matches!(formula.form, Form::Number(..) | Form::Binary(..))
        && formula.operands().into_iter().all(is_constant)
}
