//! Turns formulas into expressions: finds what each name means and when its value is known.

use super::declare::{Builder, Site};
use super::timing::Point;
use crate::model::Place;
use crate::model::{Expr, Id, Op};
use crate::model::{FIRST_WORD, Kind, ROOT};
use crate::syntax::formula::{Form, Formula, Relation};
use gainsay_core::scan::Invalid;

/// Chains repeat their terms, so a short spec could otherwise ask for a huge expression.
const MAX_WEIGHT: usize = 200_000;
/// The digits that a quotient of decimals keeps beyond those of its dividend.
const QUOTIENT_PLACES: u32 = 9;

/// An expression that stands for its value divided by 10 to the power `places`.
#[derive(Clone, Debug)]
pub struct Scaled {
    pub expr: Expr,
    pub places: u32,
}

impl Scaled {
    fn whole(expr: Expr) -> Scaled {
        Scaled { expr, places: 0 }
    }

    fn with_places(self, places: u32) -> Expr {
        Op::Mul.of(self.expr, Expr::Const(10i128.saturating_pow(places - self.places)))
    }

    fn combine(self, op: Op, other: Scaled) -> Scaled {
        let places = self.places.max(other.places);
        let (expr, places) = match (op, other.expr.constant()) {
            (Op::Pow, Some(power @ -18..=-1)) if self.expr == Expr::Const(10) => {
                (Expr::Const(1), -power as u32)
            }
            (Op::Pow, Some(power @ 0..=8)) => {
                (op.of(self.expr, other.expr), self.places * power as u32)
            }
            (Op::Mul, _) => (op.of(self.expr, other.expr), self.places + other.places),
            (Op::Div, _) if places > 0 => {
                let places = self.places + QUOTIENT_PLACES;
                (op.of(self.with_places(places + other.places), other.expr), places)
            }
            (Op::AtMost | Op::Equal | Op::Unequal | Op::And | Op::Or, _) => {
                (op.of(self.with_places(places), other.with_places(places)), 0)
            }
            _ => (op.of(self.with_places(places), other.with_places(places)), places),
        };
        match expr {
            // 2.5 * 10^5 is an integer.
            Expr::Const(value) if op == Op::Mul && value % 10i128.saturating_pow(places) == 0 => {
                Scaled::whole(Expr::Const(value / 10i128.saturating_pow(places)))
            }
            expr => Scaled { expr, places },
        }
    }

    /// The condition `self relation other`. A strict order asks for `steps` units between them.
    pub fn compare(self, relation: Relation, other: Scaled, steps: i128) -> Expr {
        let places = self.places.max(other.places);
        let (a, b) = (self.with_places(places), other.with_places(places));
        match relation {
            Relation::Less => Op::AtMost.of(a.plus(steps), b),
            Relation::AtMost => Op::AtMost.of(a, b),
            Relation::Greater => Op::AtMost.of(b.plus(steps), a),
            Relation::AtLeast => Op::AtMost.of(b, a),
            Relation::Equal => Op::Equal.of(a, b),
            Relation::Unequal => Op::Unequal.of(a, b),
        }
    }
}

impl Builder {
    /// The variable that `name` means at `site`. `a_i` means `a`, unless a line names it so.
    pub fn find(&self, site: &Site, name: &str, at: Place) -> Result<Option<Id>, Invalid> {
        let variables = &self.model.variables;
        let namesakes: Vec<Id> =
            self.named.iter().copied().filter(|&id| variables[id].name == name).collect();
        let is_in_scope = |&id: &Id| {
            let variable = &variables[id];
            let is_earlier = !variable.is_optional && variable.moment <= site.moment;
            (site.is_on_line && site.own.contains(&id))
                || (is_earlier && self.model.encloses(variable.block, site.block))
        };
        // `i` beside `or 1 i x` still means the position.
        let is_position = matches!(name, "i" | "j") && site.is_on_line;
        match (namesakes.iter().copied().rfind(is_in_scope), &namesakes[..]) {
            (Some(id), _) => Ok(Some(id)),
            (None, _) if is_position => Ok(None),
            (None, &[id]) => Ok(Some(id)),
            (None, []) => {
                name.rsplit_once('_').map_or(Ok(None), |(base, _)| self.find(site, base, at))
            }
            (None, &[first, second, ..]) => Err(at.error(format!(
                "lines {} and {} both have a `{name}`: put this on the line that it is about",
                variables[first].at.line, variables[second].at.line
            ))),
        }
    }

    pub fn require(&self, site: &Site, name: &str, at: Place) -> Result<Id, Invalid> {
        self.find(site, name, at)?.ok_or_else(|| {
            let mut names = self.named.iter().map(|&id| &self.model.variables[id].name);
            at.error(match names.find(|other| other.eq_ignore_ascii_case(name)) {
                Some(other) => format!("`{name}` is unknown here: do you mean `{other}`?"),
                None => format!("`{name}` is on no line of the input"),
            })
        })
    }

    /// The last-read variable that the formulas name outside sums. `i` is its position.
    pub fn focus<'f>(
        &self,
        site: &Site,
        formulas: impl IntoIterator<Item = &'f Formula>,
    ) -> Option<Id> {
        let of = |formula: &Formula| match &formula.form {
            Form::Number(..) | Form::Word(_) => None,
            Form::Name(name, _) => self.find(site, name, formula.at).ok().flatten(),
            Form::Binary(_, a, b) => self.focus(site, [&**a, &**b]),
            Form::Chain(terms, _) | Form::Call("abs", terms) => self.focus(site, terms),
            Form::Call("min" | "max" | "gcd" | "xor", terms) if terms.len() > 1 => {
                self.focus(site, terms)
            }
            Form::Call(..) => None,
        };
        formulas.into_iter().filter_map(of).max_by_key(|&id| self.model.variables[id].moment)
    }

    pub fn resolve(
        &mut self,
        site: &Site,
        focus: Option<Id>,
        formula: &Formula,
    ) -> Result<Scaled, Invalid> {
        let at = formula.at;
        let resolved = match &formula.form {
            Form::Number(digits, places) => Scaled { expr: Expr::Const(*digits), places: *places },
            Form::Word(word) => Scaled::whole(Expr::Const(self.intern(word).into())),
            Form::Name(name, indices) => self.name(site, focus, name, indices, at)?,
            Form::Call(function, arguments) => self.call(site, focus, function, arguments, at)?,
            Form::Binary(op, a, b) => {
                let (a, b) = (self.resolve(site, focus, a)?, self.resolve(site, focus, b)?);
                let is_small_power = matches!(b.expr, Expr::Const(0..=8));
                if *op == Op::Pow && (b.places > 0 || (a.places > 0 && !is_small_power)) {
                    return Err(at.error("a power must be whole, and at most 8 on a decimal"));
                }
                a.combine(*op, b)
            }
            Form::Chain(terms, relations) => {
                let mut all = Expr::Const(1);
                let mut left = self.resolve(site, focus, &terms[0])?;
                for (index, (term, &relation)) in terms[1..].iter().zip(relations).enumerate() {
                    let right = self.resolve(site, focus, term)?;
                    let link = left.compare(relation, right.clone(), 1);
                    all = if index == 0 { link } else { Op::And.of(all, link) };
                    left = right;
                }
                Scaled::whole(all)
            }
        };
        self.weigh(&resolved.expr, at)?;
        if resolved.places > 36 {
            return Err(at.error("this has more than 36 decimals"));
        }
        Ok(resolved)
    }

    pub fn weigh(&mut self, expr: &Expr, at: Place) -> Result<(), Invalid> {
        self.weight += expr.parts().len();
        if self.weight > MAX_WEIGHT {
            return Err(at.error("the spec's formulas are too long to work with"));
        }
        Ok(())
    }

    pub fn intern(&mut self, word: &str) -> i64 {
        if let [letter] = word.as_bytes() {
            return i64::from(*letter);
        }
        let words = &mut self.model.words;
        let index = words.iter().position(|known| known == word).unwrap_or_else(|| {
            words.push(word.to_string());
            words.len() - 1
        });
        FIRST_WORD + index as i64
    }

    /// The integer that says how many items there are, which must be known before `user` is read.
    pub fn count(&mut self, site: &Site, formula: &Formula, user: Id) -> Result<Expr, Invalid> {
        let Scaled { expr, places } = self.resolve(site, None, formula)?;
        if places > 0 || !self.model.is_known_before(&expr, self.model.variables[user].moment) {
            return Err(formula
                .at
                .error("a count must be an integer made of what is read before it"));
        }
        self.check_visible(&expr, Point::EachValue(user), formula.at)?;
        Ok(expr)
    }

    /// What `i` or `j` means beside `focus`: for a grid its row and its column.
    fn position(&self, site: &Site, focus: Option<Id>, name: &str) -> Option<Id> {
        let of_block = |block: usize| {
            let block = &self.model.blocks[block];
            block.span.as_ref().filter(|_| !block.is_cases)
        };
        let span = match (focus, name) {
            (Some(id), "i") if self.grids.iter().any(|grid| grid.0 == id) => {
                of_block(self.model.variables[id].block)
            }
            (Some(id), "i" | "j") => self.model.span_of(id).or_else(|| of_block(site.block)),
            (None, "i") => of_block(site.block),
            _ => None,
        };
        span.map(|span| span.position)
    }

    fn name(
        &mut self,
        site: &Site,
        focus: Option<Id>,
        name: &str,
        indices: &[Formula],
        at: Place,
    ) -> Result<Scaled, Invalid> {
        if let (None, Some(position)) =
            (self.find(site, name, at)?, self.position(site, focus, name))
        {
            return Ok(Scaled::whole(Expr::Var(position)));
        }
        let id = self.require(site, name, at)?;
        let variable = &self.model.variables[id];
        let (places, is_list) = (variable.kind.places(), variable.list.is_some());
        let subscript = name[variable.name.len()..].trim_start_matches('_');
        let implied = match subscript.parse() {
            Ok(number) => vec![Formula::number(at, number)],
            Err(_) => subscript.chars().map(|c| Formula::name(at, &c.to_string())).collect(),
        };
        let indices = if indices.is_empty() { &implied } else { indices };
        let mut is_generic = |index: &Formula| matches!(index.as_name(), Some(name @ ("i" | "j")) if matches!(self.find(site, name, at), Ok(None)));
        let is_current = !is_list || focus == Some(id);
        let is_own =
            indices.is_empty() || (focus == Some(id) && indices.iter().all(&mut is_generic));
        let expr = match indices {
            _ if is_current && is_own => Expr::Var(id),
            // A list beside a later one is compared place by place.
            [] => {
                let is_grid = self.grids.iter().any(|grid| grid.0 == id);
                let place = ["i", "j"].map(|name| Formula::name(at, name));
                if self.position(site, focus, "j").is_none() {
                    let rule = format!(
                        "`{name}` has many values: say which, as in `max({name})` or `{name}[1]`"
                    );
                    return Err(at.error(rule));
                }
                self.element(site, focus, id, &place[usize::from(!is_grid)..], at)?
            }
            _ => self.element(site, focus, id, indices, at)?,
        };
        Ok(Scaled { expr, places })
    }

    fn element(
        &mut self,
        site: &Site,
        focus: Option<Id>,
        id: Id,
        indices: &[Formula],
        at: Place,
    ) -> Result<Expr, Invalid> {
        let variable = &self.model.variables[id];
        let (name, block) = (variable.name.clone(), &self.model.blocks[variable.block]);
        let rows = block.span.as_ref().filter(|_| !block.is_cases);
        let spans = match (rows, &variable.list, indices.len()) {
            (_, Some(span), 1) | (Some(span), None, 1) => vec![span.clone()],
            (Some(rows), Some(list), 2) if list.length.is_none() => {
                vec![rows.clone(), list.clone()]
            }
            (_, _, count) => {
                return Err(at.error(format!("`{name}` doesn't take {count} index(es)")));
            }
        };
        let mut offsets = Vec::new();
        let mut is_current = true;
        for (index, span) in indices.iter().zip(&spans) {
            let index = self.resolve(site, focus, index)?;
            let (base, offset) = index.expr.split_offset();
            let is_relative = *base == Expr::Var(span.position);
            if index.places > 0 {
                return Err(at.error("an index must be an integer"));
            } else if is_relative && is_current && offset > 0 {
                return Err(at.error(format!(
                    "this isn't read yet: look back instead, as in `{name}[i-1]`"
                )));
            }
            is_current &= is_relative && offset == 0;
            offsets.push(Box::new(index.expr.plus(-i128::from(span.first))));
        }
        let mut offsets = offsets.into_iter();
        self.model.variables[id].is_kept |= !is_current;
        Ok(match (offsets.next(), offsets.next()) {
            (Some(row), Some(place)) if !is_current => Expr::Cell(id, row, place),
            (Some(index), None) if !is_current => Expr::Item(id, index),
            _ => Expr::Var(id),
        })
    }

    fn call(
        &mut self,
        site: &Site,
        focus: Option<Id>,
        function: &str,
        arguments: &[Formula],
        at: Place,
    ) -> Result<Scaled, Invalid> {
        let fold = match function {
            "min" => Op::Min,
            "max" => Op::Max,
            "gcd" => Op::Gcd,
            "xor" => Op::Xor,
            _ => Op::Add,
        };
        match (function, arguments) {
            ("abs" | "len", [inner]) => {
                let id =
                    inner.as_name().map(|name| self.require(site, name, inner.at)).transpose()?;
                let is_string = id
                    .map_or(false, |id| matches!(self.model.variables[id].kind, Kind::Letters(_)));
                if function == "abs" && !is_string {
                    let Scaled { expr, places } = self.resolve(site, focus, inner)?;
                    return Ok(Scaled { expr: Expr::Abs(Box::new(expr)), places });
                }
                // The length of a repeat without a count is unknown until it ends.
                let span = id
                    .and_then(|id| self.model.span_of(id))
                    .filter(|span| is_string || span.length.is_none());
                span.map(|span| Scaled::whole(span.count.clone()))
                    .ok_or_else(|| at.error("`len` takes a string or a list"))
            }
            ("count", [list, value]) => {
                self.tally(site, function, fold, &list.clone().join(Op::Equal, value.clone()))
            }
            ("count", [condition]) => self.tally(
                site,
                function,
                fold,
                &condition.clone().join(Op::Unequal, Formula::number(at, 0)),
            ),
            (_, [term]) => self.tally(site, function, fold, term),
            (_, [first, rest @ ..]) if fold != Op::Add => {
                let first = self.resolve(site, focus, first)?;
                rest.iter().try_fold(first, |so_far, next| {
                    Ok(so_far.combine(fold, self.resolve(site, focus, next)?))
                })
            }
            _ => Err(at.error(format!("`{function}` doesn't take {} arguments", arguments.len()))),
        }
    }

    /// Folds `formula` over all its values in this pass of the block where it is written.
    fn tally(
        &mut self,
        site: &Site,
        function: &str,
        fold: Op,
        formula: &Formula,
    ) -> Result<Scaled, Invalid> {
        let Scaled { expr: term, places } =
            self.resolve(site, self.focus(site, [formula]), formula)?;
        let nothing =
            || formula.at.error(format!("`{function}` needs a list, or a value that is repeated"));
        let Some(Point::EachValue(source)) = self.point(&term) else { return Err(nothing()) };
        self.check_visible(&term, Point::EachValue(source), formula.at)?;
        let model = &self.model;
        let variable = &model.variables[source];
        let mut scope = if function == "total" { ROOT } else { site.block };
        while !model.encloses(scope, variable.block) {
            scope = model.blocks[scope].parent;
        }
        if variable.list.is_none() && scope == variable.block {
            scope = (scope != ROOT).then_some(model.blocks[scope].parent).ok_or_else(nothing)?;
        }
        let id = self.declare_tally(function, Kind::Tally { fold, term, source }, source, scope)?;
        Ok(Scaled { expr: Expr::Var(id), places })
    }

    pub fn declare_tally(
        &mut self,
        function: &str,
        kind: Kind,
        source: Id,
        scope: usize,
    ) -> Result<Id, Invalid> {
        let (model, variable) = (&self.model, &self.model.variables[source]);
        if let Some(&id) =
            model.blocks[scope].tallies.iter().find(|&&id| model.variables[id].kind == kind)
        {
            return Ok(id);
        }
        let moment = self.moment(self.end_within(source, scope));
        let is_optional = variable.is_optional && scope == variable.block;
        let id = self.declare(
            format!("{function}({})", variable.name),
            variable.at,
            kind,
            scope,
            moment,
        )?;
        self.model.variables[id].is_optional = is_optional;
        self.model.variables[source].tallies.push(id);
        self.model.blocks[scope].tallies.push(id);
        Ok(id)
    }
}
