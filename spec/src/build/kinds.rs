//! Finds the variables that a property is said of, and gives them alphabets, sets and decimals.

use super::builder::{Builder, Site};
use crate::model::{Expr, Id, Kind, Variable};
use crate::syntax::clause::{Claim, Clause};
use crate::syntax::formula::{Domain, Formula};
use crate::syntax::property::Property;
use gainsay_core::scan::Invalid;

impl Builder {
    /// The variables that a property is said of.
    pub fn subjects(
        &self,
        site: &Site,
        subjects: &[Formula],
        clause: &Clause,
    ) -> Result<Vec<Id>, Invalid> {
        let variable = |subject: &Formula| {
            let name = subject.as_name().ok_or_else(|| subject.at.error("expected a name"))?;
            let id = self.require(site, name, subject.at)?;
            let kind = &self.model.variables[id].kind;
            let is_read = *kind != Kind::Position && !kind.is_state();
            let rule = "this can only be said of a value of the input, by its name alone";
            self.plain(site, subject).filter(|_| is_read).ok_or_else(|| subject.at.error(rule))
        };
        match subjects {
            [] if site.own.is_empty() => {
                Err(clause.at.error("there is no name that this could be about"))
            }
            [] => Ok(site.own.clone()),
            _ => subjects.iter().map(variable).collect(),
        }
    }

    /// On `k a[k]: distinct` the word is about the list.
    pub fn subjects_or_lists(
        &self,
        site: &Site,
        subjects: &[Formula],
        clause: &Clause,
    ) -> Result<Vec<Id>, Invalid> {
        let mut ids = self.subjects(site, subjects, clause)?;
        let is_list = |id: &Id| self.model.variables[*id].list.is_some() && !self.is_string(*id);
        if subjects.is_empty() && ids.iter().any(is_list) {
            ids.retain(is_list);
        }
        Ok(ids)
    }

    /// The names on the line that no other clause gives a range or an alphabet of their own.
    pub fn unclaimed(
        &self,
        site: &Site,
        siblings: &[Clause],
        clause: &Clause,
    ) -> Result<Vec<Id>, Invalid> {
        let mut claimed = Vec::new();
        for sibling in siblings {
            let (terms, is_range): (Vec<&Formula>, bool) = match &sibling.claim {
                Claim::Property(
                    subjects,
                    Property::In(Domain::Range(..) | Domain::Alphabet(_) | Domain::Set(_)),
                ) => (subjects.iter().collect(), true),
                Claim::Chain(groups, _) => {
                    (groups[1..groups.len() - 1].iter().flatten().collect(), false)
                }
                _ => continue,
            };
            let ids = terms.iter().filter_map(|term| self.plain(site, term));
            // In `l r: 1..n, 1 <= l <= r` the chain doesn't close l's range.
            let is_closed = is_range
                || !matches!(&sibling.claim, Claim::Chain(groups, _) if self.ends_on_line(site, groups));
            claimed.extend(ids.filter(|_| is_closed));
        }
        let mut ids = self.subjects(site, &[], clause)?;
        let all = ids.clone();
        ids.retain(|id| !claimed.contains(id));
        Ok(if ids.is_empty() { all } else { ids })
    }

    fn ends_on_line(&self, site: &Site, groups: &[Vec<Formula>]) -> bool {
        let moment = |terms: Vec<&Formula>| {
            self.scope(site, &terms).focus.map(|id| self.model.variables[id].moment)
        };
        moment(groups[0].iter().chain(&groups[groups.len() - 1]).collect())
            > moment(groups[1..groups.len() - 1].iter().flatten().collect())
    }

    pub fn apply_kind(
        &mut self,
        site: &Site,
        siblings: &[Clause],
        clause: &Clause,
    ) -> Result<(), Invalid> {
        let Claim::Property(subjects, property) = &clause.claim else { return Ok(()) };
        let in_order = |mut options: Vec<i64>| {
            options.sort_unstable();
            options.dedup();
            options
        };
        let kind = match property {
            Property::Decimals { least, places } => {
                Kind::Decimal { least: *least, places: *places }
            }
            Property::In(Domain::Alphabet(letters)) => {
                Kind::Letters(in_order(letters.iter().map(|&letter| letter.into()).collect()))
            }
            Property::In(Domain::Set(items)) if items.is_empty() => {
                return Err(clause.at.error("the set is empty"));
            }
            Property::In(Domain::Set(items)) if items.iter().any(|item| item.contains("..")) => {
                return Err(clause
                    .at
                    .error("list every member of a set, or use a range such as `1..n`"));
            }
            Property::In(Domain::Set(items)) => {
                let number =
                    |item: &String| item.parse::<i64>().ok().filter(|n| n.to_string() == *item);
                match items.iter().map(number).collect() {
                    Some(numbers) => Kind::Numbers(in_order(numbers)),
                    None => {
                        Kind::Words(in_order(items.iter().map(|item| self.intern(item)).collect()))
                    }
                }
            }
            _ => return Ok(()),
        };
        let ids = match &subjects[..] {
            _ if kind.places() > 0 => self.subjects(site, subjects, clause)?,
            [] => self.unclaimed(site, siblings, clause)?,
            _ => {
                let whole = subjects.iter().filter(|subject| self.takes_kind(site, subject));
                let ids =
                    whole.map(|subject| self.subjects(site, std::slice::from_ref(subject), clause));
                ids.collect::<Result<Vec<_>, _>>()?.concat()
            }
        };
        for id in ids {
            let Variable { name, kind: known, .. } = &self.model.variables[id];
            if *known != Kind::Integer {
                return Err(clause
                    .at
                    .error(format!("`{name}` already has an alphabet, a set or decimals")));
            }
            self.set_kind(id, kind.clone())?;
        }
        Ok(())
    }

    pub fn set_kind(&mut self, id: Id, kind: Kind) -> Result<(), Invalid> {
        let variable = &mut self.model.variables[id];
        variable.kind = kind;
        if matches!(variable.kind, Kind::Letters(_)) && variable.list.is_none() {
            let (name, block) = (format!("|{}|", variable.name), variable.block);
            let length = self.companion(id, name, Kind::Length, 2)?;
            self.model.variables[length].lows.push(Expr::Const(1));
            self.model.blocks[block].variables.push(length);
            self.make_list(id, 1, Some(length))?;
        }
        Ok(())
    }

    /// Whether an alphabet or a set says what this subject is, and not only what it may be here.
    pub fn takes_kind(&self, site: &Site, subject: &Formula) -> bool {
        self.plain(site, subject).is_some_and(|id| !site.is_alternative || site.own.contains(&id))
    }
}
