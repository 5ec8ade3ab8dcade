//! What `let` names, and what lines do to it: `size += 1`, `add x to s`.

use super::builder::{Builder, Site};
use super::timing::View;
use crate::model::{Action, Change, Expr, Id, Kind, Op, Place};
use crate::syntax::clause::{Claim, Clause, Effect};
use crate::syntax::formula::Formula;
use gainsay_core::scan::Invalid;

impl Builder {
    /// Notes which names are changed by some line. The others only stand for their formulas.
    pub fn find_counters(&mut self, clauses: &[(Site, &[Clause])]) -> Result<(), Invalid> {
        for (site, clause) in
            clauses.iter().flat_map(|(site, all)| all.iter().map(move |one| (site, one)))
        {
            if let Claim::Change(name, _) = &clause.claim {
                let id = self.require(site, name, clause.at)?;
                self.changed.push(id);
            }
        }
        Ok(())
    }

    pub fn define(&mut self, site: &Site, id: Id, value: Option<&Formula>) -> Result<(), Invalid> {
        let at = self.model.variables[id].at;
        let Some(value) = value else { return self.add_change(site, id, Action::Clear, at) };
        let term = self.operand(&self.scope(site, &[]), value)?;
        self.check_visible(&term.expr, site.view(), value.at)?;
        if self.changed.contains(&id) || self.model.uses_state(&term.expr) {
            let value = term.integer().map_err(|rule| value.at.error(rule))?;
            return self.add_change(site, id, Action::Set(value), at);
        }
        self.definitions.insert(id, term);
        Ok(())
    }

    pub fn apply_change(
        &mut self,
        site: &Site,
        name: &str,
        effect: &Effect,
        clause: &Clause,
    ) -> Result<(), Invalid> {
        let (at, id) = (clause.at, self.require(site, name, clause.at)?);
        let is_shift = matches!(effect, Effect::Shift(..));
        if self.model.variables[id].kind != if is_shift { Kind::Counter } else { Kind::Collection }
        {
            let start = if is_shift { "0" } else { "{}" };
            return Err(at.error(format!(
                "only a name from a line such as `let {name} = {start}` can change so"
            )));
        }
        self.check_visible(&Expr::Var(id), site.view(), at)?;
        let at_least_one = |count| Op::AtMost.of(Expr::Const(1), count);
        let action = match effect {
            Effect::Shift(op, step) => {
                Action::Set(op.of(Expr::Var(id), self.integer(&self.scope(site, &[step]), step)?))
            }
            Effect::Add(member) => {
                Action::Add(self.key(&self.scope(site, &[member]), id, member)?)
            }
            Effect::Remove(member) => {
                let key = self.key(&self.scope(site, &[member]), id, member)?;
                self.attach(site, at_least_one(Expr::Count(id, key.clone())), clause)?;
                Action::Remove(key)
            }
            &Effect::Pop(which) => {
                self.attach(site, at_least_one(Expr::Var(id)), clause)?;
                Action::Pop(which)
            }
        };
        self.add_change(site, id, action, at)
    }

    fn add_change(
        &mut self,
        site: &Site,
        target: Id,
        action: Action,
        at: Place,
    ) -> Result<(), Invalid> {
        let values = action.values();
        let is_each = |&id: &Id| {
            self.model.variables[id].list.is_some() && values.iter().any(|value| value.mentions(id))
        };
        let each = site.own.iter().copied().rfind(is_each);
        if each.is_none() && site.form.block != site.block {
            return Err(at.error(
                "a change on a grid's line must name the grid: put others on a line of their own",
            ));
        }
        for value in values {
            self.check_visible(value, View { list: each, ..site.view() }, at)?;
        }
        if let Some(list) = each {
            self.model.variables[list].is_kept = true;
        }
        self.form(site.form).changes.push(Change { target, action, each, line: at.line });
        Ok(())
    }
}
