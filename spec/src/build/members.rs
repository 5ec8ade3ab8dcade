//! Membership: `x in a`, `(u, v) not in edges` and `count(a, x)`.

use super::builder::{Builder, Member, Site};
use super::names::Scope;
use super::term::Term;
use super::timing::Point;
use crate::model::{Action, Change, Expr, Id, KEY_WIDTH, Kind, Op};
use crate::syntax::formula::{Form, Formula, Relation};
use gainsay_core::scan::Invalid;

impl Builder {
    /// The collection that the formula names, if it is the name of one.
    pub fn collection(&self, site: &Site, formula: &Formula) -> Option<Id> {
        self.plain(site, formula).filter(|&id| self.model.variables[id].kind == Kind::Collection)
    }

    /// How often `value` is among the members of a collection, a list or a repeat.
    pub fn occurrences(
        &mut self,
        scope: &Scope,
        source: &Formula,
        value: &Formula,
    ) -> Result<Expr, Invalid> {
        let (site, at) = (scope.site, source.at);
        if let Some(id) = self.collection(site, source) {
            return Ok(Expr::Count(id, self.key(scope, id, value)?));
        }
        let parts = self.tuple(scope, value)?;
        let moment = |expr: &Expr| self.point(expr).map_or(0, |point| self.moment(point));
        let value_moment = parts.iter().map(|part| moment(&part.expr)).max().unwrap_or(0);
        let last = self.scope(site, &[source]).focus;
        let last = last.ok_or_else(|| {
            at.error("expected the name of a list, a repeated value or a collection")
        })?;
        let start = self.outermost_start(site, last);
        let is_single = |&id: &Id| {
            let is_unnamed =
                self.model.variables[id].kind == Kind::Position && !self.named.contains(&id);
            let is_each = self.model.variables[id].list.is_some()
                && parts.iter().any(|part| part.expr.mentions(id));
            !is_unnamed && !is_each
        };
        let is_fixed = |part: &Term| {
            self.model.is_known_before(&part.expr, start)
                && part.expr.variables().iter().all(is_single)
        };
        // One value that is known beforehand is counted as the list goes by.
        if value_moment < start && parts.iter().all(is_fixed) {
            let is_it = source.clone().related(Relation::Equal, value.clone());
            let count = self.tally(site, "count", Op::Add, &is_it)?.expr;
            // Where the value is missing, so is its count.
            let unsure = parts.into_iter().map(|part| part.expr).filter(Expr::may_be_missing);
            return Ok(unsure.fold(count, |count, part| {
                Op::Unless.of(Op::Unequal.of(part.clone(), part), count)
            }));
        }
        let id = self.gather(site, source, last, is_unordered(value))?;
        let source_line = self.model.variables[last].at.line;
        let is_later_line = |part: &Term| {
            part.expr.variables().iter().any(|&id| self.model.variables[id].at.line > source_line)
        };
        if value_moment <= self.model.variables[id].moment || !parts.iter().any(is_later_line) {
            return Err(value.at.error(
                "this must be a single value from before those that it is looked for among, or come on \
                 a line after all of them: within one list, say `distinct` or `every value appears`",
            ));
        }
        Ok(Expr::Count(id, self.key(scope, id, value)?))
    }

    /// The block in a pass of which all the values of `id` are meant, as seen from `site`.
    fn home_of_values(&self, site: &Site, id: Id) -> usize {
        let variable = &self.model.variables[id];
        let is_within = self.model.encloses(variable.block, site.block);
        let mut home = variable.block;
        if variable.list.is_none() || !is_within {
            home = self.model.blocks[home].parent;
        }
        while !self.model.encloses(home, site.block) {
            home = self.model.blocks[home].parent;
        }
        home
    }

    /// When the first of those values begins.
    fn outermost_start(&self, site: &Site, id: Id) -> usize {
        let (model, home) = (&self.model, self.home_of_values(site, id));
        let span = match self.end_within(id, home) {
            Point::EndOfRepeat(block) => model.blocks[block].span.as_ref(),
            _ => model.variables[id].list.as_ref(),
        };
        span.map_or(usize::MAX, |span| model.start(span))
    }

    /// Has the line of `last` put each of its values into a collection of their own.
    fn gather(
        &mut self,
        site: &Site,
        source: &Formula,
        last: Id,
        is_unordered: bool,
    ) -> Result<Id, Invalid> {
        let (at, home) = (source.at, self.home_of_values(site, last));
        let mut scope = self.scope(site, &[source]);
        scope.is_folded = true;
        let source = match &source.form {
            Form::Tuple { parts, .. } if parts.len() == 2 => {
                Formula { at, form: Form::Tuple { parts: parts.clone(), is_unordered } }
            }
            _ => source.clone(),
        };
        let id = self.declare_gathered("members", Kind::Members, last, home)?;
        let key = self.key(&scope, id, &source)?;
        let (view, variable) = (self.view(Point::EachValue(last)), &mut self.model.variables[last]);
        let (each, line) = (variable.list.as_ref().map(|_| last), variable.at.line);
        variable.is_kept |= each.is_some();
        for part in &key {
            self.check_visible(part, view, at)?;
            if !self.model.is_certain(part) && !matches!(part, Expr::Item(..)) {
                return Err(
                    at.error("expected the name of a list, a repeated value or a collection")
                );
            }
        }
        let form = self.form_of(last).ok_or_else(|| at.error("this is no value of the input"))?;
        form.changes.push(Change { target: id, action: Action::Add(key), each, line });
        Ok(id)
    }

    /// The formula as a member of the collection, in the shape and units of its first mention.
    pub fn key(&mut self, scope: &Scope, id: Id, formula: &Formula) -> Result<Vec<Expr>, Invalid> {
        let (parts, at) = (self.tuple(scope, formula)?, formula.at);
        let own = Member { parts: parts.clone(), is_unordered: is_unordered(formula) };
        let known = self.members.entry(id).or_insert(own);
        if parts.len() > KEY_WIDTH {
            return Err(at.error(format!("a member has at most {KEY_WIDTH} values")));
        } else if (parts.len(), is_unordered(formula)) != (known.parts.len(), known.is_unordered) {
            return Err(
                at.error("this isn't shaped as the other members are: `x`, `(x, y)` or `{x, y}`")
            );
        }
        let alike =
            parts.into_iter().zip(&known.parts).map(|(part, known)| part.in_units_of(known));
        alike.collect::<Result<_, _>>().map_err(|rule| at.error(rule))
    }
}

fn is_unordered(formula: &Formula) -> bool {
    matches!(formula.form, Form::Tuple { is_unordered: true, .. })
}
