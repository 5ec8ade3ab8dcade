//! Applies ranges, alphabets and comparisons: as bounds where possible, else as conditions.

use super::declare::{Builder, Site};
use super::resolve::Scaled;
use super::timing::Point;
use crate::model::{Condition, Kind};
use crate::model::{End, Expr, Id, Op};
use crate::syntax::clause::{Claim, Clause, Property};
use crate::syntax::formula::{Formula, Relation};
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
            let is_position = self.model.variables[id].kind == Kind::Position;
            (!is_position)
                .then_some(id)
                .ok_or_else(|| subject.at.error("this is a position, not a value of the input"))
        };
        match subjects {
            [] if site.own.is_empty() => {
                Err(clause.at.error("there is no name that this could be about"))
            }
            [] => Ok(site.own.clone()),
            _ => subjects.iter().map(variable).collect(),
        }
    }

    /// The names on the line that no other clause gives a range or an alphabet of their own.
    fn unclaimed(
        &self,
        site: &Site,
        siblings: &[Clause],
        clause: &Clause,
    ) -> Result<Vec<Id>, Invalid> {
        let mut claimed = Vec::new();
        for sibling in siblings {
            let (terms, is_range): (Vec<&Formula>, bool) = match &sibling.claim {
                Claim::Property(_, Property::Decimals { .. } | Property::Adjectives(_))
                | Claim::Free(_) => continue,
                Claim::Property(subjects, _) => (subjects.iter().collect(), true),
                Claim::Chain(groups, _) => {
                    (groups[1..groups.len() - 1].iter().flatten().collect(), false)
                }
            };
            let ids =
                terms.iter().filter_map(|term| self.find(site, term.as_name()?, term.at).ok()?);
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
        let moment = |id: Option<Id>| id.map(|id| self.model.variables[id].moment);
        let ends = groups[0].iter().chain(&groups[groups.len() - 1]);
        moment(self.focus(site, ends))
            > moment(self.focus(site, groups[1..groups.len() - 1].iter().flatten()))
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
            Property::Alphabet(letters) => {
                Kind::Letters(in_order(letters.iter().map(|&letter| letter.into()).collect()))
            }
            Property::Set(items) if items.is_empty() => {
                return Err(clause.at.error("the set is empty"));
            }
            Property::Set(items) if items.iter().any(|item| item.contains("..")) => {
                return Err(clause
                    .at
                    .error("list every member of a set, or use a range such as `1..n`"));
            }
            Property::Set(items) => {
                let number =
                    |item: &String| item.parse::<i64>().ok().filter(|n| n.to_string() == *item);
                match items.iter().map(number).collect() {
                    Some(numbers) => Kind::Numbers(in_order(numbers)),
                    None => {
                        Kind::Words(in_order(items.iter().map(|item| self.intern(item)).collect()))
                    }
                }
            }
            Property::Range(..) | Property::Adjectives(_) => return Ok(()),
        };
        let ids = if subjects.is_empty() && kind.places() == 0 {
            self.unclaimed(site, siblings, clause)?
        } else {
            self.subjects(site, subjects, clause)?
        };
        for id in ids {
            let variable = &mut self.model.variables[id];
            let name = variable.name.clone();
            if variable.kind != Kind::Integer {
                return Err(clause
                    .at
                    .error(format!("`{name}` already has an alphabet, a set or decimals")));
            }
            variable.kind = kind.clone();
            if matches!(kind, Kind::Letters(_)) && variable.list.is_none() {
                let length = self.companion(id, format!("|{name}|"), Kind::Length, 2)?;
                self.model.variables[length].lows.push(Expr::Const(1));
                self.make_list(id, 1, Some(length))?;
            }
        }
        Ok(())
    }

    pub fn apply_comparisons(
        &mut self,
        site: &Site,
        siblings: &[Clause],
        clause: &Clause,
    ) -> Result<(), Invalid> {
        match &clause.claim {
            Claim::Free(formula) => {
                let condition = self.resolve(site, self.focus(site, [formula]), formula)?;
                self.attach(condition.expr, clause)
            }
            Claim::Chain(groups, relations) => self.chain(site, groups, relations, clause),
            Claim::Property(subjects, Property::Range(low, high)) => {
                let mut subjects = subjects.clone();
                if subjects.is_empty() {
                    let ids = self.unclaimed(site, siblings, clause)?;
                    subjects.extend(
                        ids.iter()
                            .map(|&id| Formula::name(clause.at, &self.model.variables[id].name)),
                    );
                }
                for subject in subjects {
                    // The range of a string is that of its length.
                    let id = subject
                        .as_name()
                        .map(|name| self.require(site, name, subject.at))
                        .transpose()?;
                    let subject = match id.map(|id| &self.model.variables[id].kind) {
                        Some(Kind::Letters(_)) => subject.length(),
                        _ => subject,
                    };
                    let groups = [vec![low.clone()], vec![subject], vec![high.clone()]];
                    self.chain(site, &groups, &[Relation::AtMost; 2], clause)?;
                }
                Ok(())
            }
            Claim::Property(..) => Ok(()),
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
                    let focus = self.focus(site, [a, b]);
                    if end == start + 1 {
                        let (a, b) = (self.resolve(site, focus, a)?, self.resolve(site, focus, b)?);
                        self.check_decimals(&a, &b, clause)
                            .and(self.check_decimals(&b, &a, clause))?;
                        self.attach(a.compare(relations[start], b, 1), clause)?;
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
        let focus = self.focus(site, ends);
        let (Ok(a), Ok(b)) =
            (self.resolve(site, focus, ends[0]), self.resolve(site, focus, ends[1]))
        else {
            return self.weigh(&Expr::Const(0), clause.at);
        };
        let mut middle = Vec::new();
        for term in between {
            middle.push(self.resolve(site, self.focus(site, [*term]), term)?);
        }
        let strict = relations
            .iter()
            .filter(|relation| matches!(relation, Relation::Less | Relation::Greater))
            .count();
        let is_whole = middle.iter().chain([&a, &b]).all(|term| term.places == 0);
        let relation =
            if relations[0].rises() == Some(true) { Relation::Less } else { Relation::Greater };
        let expr = a.compare(relation, b, if is_whole { strict } else { strict.min(1) } as i128);
        let Some(Point::EachValue(id)) = self.point(&expr) else { return Ok(()) };
        // It follows only if the terms between have a value whenever this variable has.
        let own = &self.model.variables[id];
        let is_certain = |part: &Expr| match *part {
            Expr::Var(other) => {
                let variable = &self.model.variables[other];
                let is_at_hand = !variable.is_optional || variable.at.line == own.at.line;
                other == id
                    || (variable.list.is_none()
                        && is_at_hand
                        && self.model.encloses(variable.block, own.block))
            }
            Expr::Item(..) | Expr::Cell(..) => false,
            _ => true,
        };
        let is_implied = middle.iter().all(|term| term.expr.parts().into_iter().all(is_certain));
        if is_implied && self.check_visible(&expr, Point::EachValue(id), clause.at).is_ok() {
            self.bound(id, &expr);
        }
        Ok(())
    }

    fn check_decimals(
        &self,
        value: &Scaled,
        limit: &Scaled,
        clause: &Clause,
    ) -> Result<(), Invalid> {
        match (&value.expr, &limit.expr) {
            (&Expr::Var(id), Expr::Const(_))
                if limit.places > 0 && self.model.variables[id].kind == Kind::Integer =>
            {
                let name = &self.model.variables[id].name;
                Err(clause.at.error(format!(
                    "say how many decimals `{name}` has, as in `{name} has up to 6 decimals`"
                )))
            }
            _ => Ok(()),
        }
    }

    /// Makes the condition a part of the variable's range, if it can be one.
    fn bound(&mut self, id: Id, condition: &Expr) -> bool {
        let variable = &mut self.model.variables[id];
        let Some(bounds) = condition.as_bounds(id).filter(|_| variable.kind.options().is_none())
        else {
            return false;
        };
        for (end, bound) in bounds {
            end.tighten(
                if end == End::Low { &mut variable.lows } else { &mut variable.highs },
                bound,
            );
        }
        true
    }

    pub fn attach(&mut self, expr: Expr, clause: &Clause) -> Result<(), Invalid> {
        self.weigh(&expr, clause.at)?;
        let Some(point) = self.point(&expr) else {
            return match expr {
                Expr::Const(0) => Err(clause.at.error(format!("`{}` can never hold", clause.text))),
                Expr::Const(_) => Ok(()),
                _ => Err(clause.at.error("this names no value of the input")),
            };
        };
        self.check_visible(&expr, point, clause.at)?;
        if let Expr::Binary(Op::AtMost, low, length) = &expr {
            let is_string = |id: Id| self.model.variables[id].name.starts_with('|');
            if matches!((&**low, &**length), (Expr::Const(0), &Expr::Var(id)) if is_string(id)) {
                return Err(clause
                    .at
                    .error("a string without a count can't be empty: start its length at 1"));
            }
        }
        let conditions = match point {
            Point::EachValue(id) if self.bound(id, &expr) => return Ok(()),
            Point::EachValue(id) => &mut self.model.variables[id].conditions,
            Point::EndOfList(id) => &mut self.model.variables[id].closing,
            Point::EndOfRepeat(block) => &mut self.model.blocks[block].closing,
        };
        conditions.push(Condition { expr, text: clause.text.clone(), line: clause.at.line });
        Ok(())
    }

    /// Refuses a number that nothing limits, since a forgotten range is the likeliest slip.
    pub fn check_bounds(&self) -> Result<(), Invalid> {
        let variables = &self.model.variables;
        for (id, variable) in variables.iter().enumerate() {
            if !matches!(variable.kind, Kind::Integer | Kind::Decimal { .. } | Kind::Length) {
                continue;
            }
            let name = &variable.name;
            let is_in = |exprs: &[Expr]| exprs.iter().any(|expr| expr.mentions(id));
            let is_limited = variables.iter().any(|other| {
                let mut limits = other.conditions.iter().map(|condition| &condition.expr);
                is_in(&other.lows)
                    || other
                        .highs
                        .iter()
                        .any(|high| matches!(high, Expr::Binary(Op::Sub, _, b) if b.mentions(id)))
                    || limits.any(|limit| {
                        matches!(limit, Expr::Binary(Op::AtMost | Op::Equal, ..))
                            && limit.mentions(id)
                    })
                    || matches!(&other.kind, Kind::Tally { term, .. } if term.mentions(id))
            });
            let missing = if variable.lows.is_empty()
                && !variables.iter().any(|other| is_in(&other.highs))
            {
                "a lower"
            } else if variable.highs.is_empty() && !is_limited {
                "an upper"
            } else {
                let is_wide = |bounds: &[Expr]| matches!(bounds, [Expr::Const(bound)] if i64::try_from(*bound).is_err());
                if is_wide(&variable.lows) || is_wide(&variable.highs) {
                    let rule = format!(
                        "`{name}` must fit 64 bits with its decimals: describe a longer number as a string of digits"
                    );
                    return Err(variable.at.error(rule));
                }
                continue;
            };
            return Err(variable
                .at
                .error(format!("`{name}` needs {missing} bound, as in `1 <= {name} <= 100`")));
        }
        Ok(())
    }
}
