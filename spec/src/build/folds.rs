//! Functions, and above all those that fold many values into one: `sum`, `count`, `max`.

use super::builder::{Builder, Site};
use super::names::Scope;
use super::term::{Sort, Term};
use super::timing::Point;
use crate::model::{Expr, Extreme, Id, Kind, Op, Place, ROOT, Task};
use crate::syntax::formula::{Formula, Relation};
use gainsay_core::scan::Invalid;

impl Builder {
    pub fn call(
        &mut self,
        scope: &Scope,
        function: &str,
        arguments: &[Formula],
        at: Place,
    ) -> Result<Term, Invalid> {
        let fold = match function {
            "min" => Op::Min,
            "max" => Op::Max,
            "gcd" => Op::Gcd,
            "xor" => Op::Xor,
            _ => Op::Add,
        };
        let (site, first) = (scope.site, &arguments[0]);
        let collection = self.collection(site, first);
        match (function, arguments, collection) {
            ("abs" | "len", [_], Some(id)) => Ok(Term::whole(Expr::Var(id))),
            ("min" | "max", [_], Some(id)) => {
                let which = if fold == Op::Min { Extreme::Least } else { Extreme::Greatest };
                match self.members.get(&id).map(|sample| &sample.parts[..]) {
                    Some([part]) => Ok(Term { expr: Expr::Peek(id, which), ..part.clone() }),
                    _ => Err(at.error(
                        "this needs a collection that an earlier line adds single values to",
                    )),
                }
            }
            ("abs" | "len", [inner], _) => self.magnitude(scope, function, inner),
            ("count", [source, value], _) => {
                self.occurrences(scope, source, value).map(Term::whole)
            }
            ("count", [condition], _) => {
                let holds = condition.clone().related(Relation::Unequal, Formula::number(at, 0));
                self.tally(site, function, fold, &holds)
            }
            (_, [term], _) => self.tally(site, function, fold, term),
            (_, [first, rest @ ..], _) if fold != Op::Add => {
                let first = self.operand(scope, first)?;
                rest.iter().try_fold(first, |so_far, next| {
                    so_far.combine(fold, self.operand(scope, next)?).map_err(|rule| at.error(rule))
                })
            }
            _ => Err(at.error(format!("`{function}` doesn't take {} arguments", arguments.len()))),
        }
    }

    /// The length of a string or a list, or the absolute value of a number.
    fn magnitude(
        &mut self,
        scope: &Scope,
        function: &str,
        inner: &Formula,
    ) -> Result<Term, Invalid> {
        let (site, at) = (scope.site, inner.at);
        let id = inner.as_name().map(|name| self.find(site, name, at)).transpose()?.flatten();
        let is_string = id.is_some_and(|id| self.is_string(id));
        if function == "abs" && !is_string {
            let term = self.resolve(scope, inner)?.number().map_err(|rule| at.error(rule))?;
            return Ok(Term { expr: Expr::Abs(term.expr.into()), ..term });
        }
        // The length of a repeat without a count is unknown until it ends.
        let span = id
            .and_then(|id| self.model.span_of(id))
            .filter(|span| is_string || span.length.is_none());
        let span = span.ok_or_else(|| at.error("`len` takes a string or a list"))?;
        match (span.length, &self.indices(site, inner)[..]) {
            _ if self.plain(site, inner).is_some() => Ok(Term::whole(span.count.clone())),
            (Some(length), [row]) => {
                let row = self.integer(scope, row)?;
                self.element(scope, length, vec![row], at).map(Term::whole)
            }
            _ => Err(at.error("only a repeated string without a count has a length by index")),
        }
    }

    /// Folds `formula` over all its values in this pass of the block where it is written.
    pub fn tally(
        &mut self,
        site: &Site,
        function: &str,
        fold: Op,
        formula: &Formula,
    ) -> Result<Term, Invalid> {
        let (at, mut scope) = (formula.at, self.scope(site, &[formula]));
        scope.is_folded = true;
        let mut term = self.resolve(&scope, formula)?;
        if !matches!(fold, Op::Min | Op::Max) || term.sort == Sort::Word {
            term = term.number().map_err(|rule| at.error(rule))?;
        }
        let nothing =
            || at.error(format!("`{function}` needs a list, or a value that is repeated"));
        let point = self.point(&term.expr).ok_or_else(nothing)?;
        let source = match (self.reviewed(&term.expr, point, at)?, point) {
            (Some(source), _) | (None, Point::EachValue(source)) => source,
            _ => return Err(nothing()),
        };
        let (model, variable) = (&self.model, &self.model.variables[source]);
        let mut home = if function == "total" { ROOT } else { site.block };
        while !model.encloses(home, variable.block) {
            home = model.blocks[home].parent;
        }
        if variable.list.is_none() && home == variable.block {
            home = (home != ROOT).then_some(model.blocks[home].parent).ok_or_else(nothing)?;
        }
        if self.moment(self.end_within(source, home)) < self.moment(point) {
            return Err(at.error(format!("`{function}` of one pass can't look at later passes")));
        }
        let id = self.declare_tally(function, (fold, term.expr, source), point, home)?;
        Ok(Term { expr: Expr::Var(id), ..term })
    }

    /// A tally that is fed at `point`, and starts afresh with each pass of `home`.
    pub fn declare_tally(
        &mut self,
        function: &str,
        (fold, term, source): (Op, Expr, Id),
        point: Point,
        home: usize,
    ) -> Result<Id, Invalid> {
        let (model, kind) = (&self.model, Kind::Tally { fold, term, source });
        if let Some(&id) =
            model.blocks[home].tallies.iter().find(|&&id| model.variables[id].kind == kind)
        {
            return Ok(id);
        }
        let id = self.declare_gathered(function, kind, source, home)?;
        match point {
            Point::EachValue(_) => self.model.variables[source].tallies.push(id),
            _ => self.add_review(point, source, Task::Feed(id)),
        }
        Ok(id)
    }

    /// A variable that is complete when a pass of `home` has given all the values of `source`.
    pub fn declare_gathered(
        &mut self,
        function: &str,
        kind: Kind,
        source: Id,
        home: usize,
    ) -> Result<Id, Invalid> {
        let variable = &self.model.variables[source];
        let is_optional = variable.is_optional && home == variable.block;
        let (name, moment) =
            (format!("{function}({})", variable.name), self.moment(self.end_within(source, home)));
        let id = self.declare(name, variable.at, kind, home, moment)?;
        self.model.variables[id].is_optional = is_optional;
        self.model.blocks[home].tallies.push(id);
        Ok(id)
    }
}
