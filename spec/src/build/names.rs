//! Finds what each name means: a variable, one of its elements, or the position `i` or `j`.

use super::builder::{Builder, Site};
use super::term::Term;
use crate::model::{Expr, Id, Kind, Place, Span};
use crate::syntax::formula::{Form, Formula};
use gainsay_core::scan::Invalid;

/// What the names in one comparison, or in one sum, are relative to.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub site: &'a Site,
    /// The last-read variable outside sums. `i` is its position.
    pub focus: Option<Id>,
    /// Whether it is the inside of a sum, where a string stands for each of its letters.
    pub is_folded: bool,
    uses: [bool; 2],
    has_two_indices: bool,
}

impl Builder {
    pub fn scope<'a>(&self, site: &'a Site, formulas: &[&Formula]) -> Scope<'a> {
        let mut scope =
            Scope { site, focus: None, is_folded: false, uses: [false; 2], has_two_indices: false };
        formulas.iter().for_each(|formula| self.survey(formula, &mut scope));
        scope
    }

    fn survey(&self, formula: &Formula, scope: &mut Scope) {
        let (site, mut operands) = (scope.site, formula.operands());
        let found = |formula: &Formula| self.find(site, formula.as_name()?, formula.at).ok()?;
        let mut named = found(formula);
        match &formula.form {
            Form::Name(name, _) if named.is_none() => {
                scope.uses[0] |= name == "i";
                scope.uses[1] |= name == "j";
            }
            Form::Name(..) => {
                let indices = self.indices(site, formula);
                scope.has_two_indices |= indices.len() == 2;
                indices.iter().for_each(|index| self.survey(index, scope));
                operands.clear();
            }
            Form::Call(function @ ("abs" | "len"), inner) => {
                if let Some(id) =
                    found(&inner[0]).filter(|&id| *function == "len" || self.is_string(id))
                {
                    named = self.model.variables[id].list.as_ref().and_then(|span| span.length);
                    operands = inner[0].operands();
                }
            }
            // A sum has a scope of its own, but the value that is counted hasn't.
            Form::Call("count", _) => drop(operands.remove(0)),
            Form::Call(_, inner) if inner.len() == 1 => operands.clear(),
            _ => {}
        }
        let moment = |id: &Id| self.model.variables[*id].moment;
        scope.focus = scope.focus.into_iter().chain(named).max_by_key(moment);
        operands.into_iter().for_each(|operand| self.survey(operand, scope));
    }

    /// A name's indices, whether in brackets or as a subscript: `a_1`, `a_i`, `g_ij`.
    pub fn indices(&self, site: &Site, formula: &Formula) -> Vec<Formula> {
        let (Form::Name(name, indices), at) = (&formula.form, formula.at) else {
            return Vec::new();
        };
        let own = self.find(site, name, at).ok().flatten().map(|id| &self.model.variables[id].name);
        let subscript = own.map_or("", |own| name[own.len()..].trim_start_matches('_'));
        match subscript.parse() {
            _ if !indices.is_empty() => indices.clone(),
            Ok(number) => vec![Formula::number(at, number)],
            Err(_) => subscript.chars().map(|c| Formula::name(at, &c.to_string())).collect(),
        }
    }

    /// The variable, if the formula is its name alone or with `i` and `j`: all of its values alike.
    pub fn plain(&self, site: &Site, formula: &Formula) -> Option<Id> {
        let id = self.find(site, formula.as_name()?, formula.at).ok()??;
        let is_position = |index: &Formula| {
            let Form::Name(name, indices) = &index.form else { return false };
            match self.find(site, name, index.at) {
                Ok(Some(other)) => self.model.variables[other].kind == Kind::Position,
                _ => indices.is_empty() && matches!(name.as_str(), "i" | "j"),
            }
        };
        let indices = self.indices(site, formula);
        let is_diagonal = matches!(&indices[..], [a, b] if a.as_name() == b.as_name());
        (indices.iter().all(is_position) && !is_diagonal).then_some(id)
    }

    /// The rows of the focus, if `i` means those and `j` the place in its list.
    fn plane(&self, scope: &Scope) -> Option<&Span> {
        let id = scope.focus.filter(|&id| self.model.variables[id].list.is_some())?;
        let rows = self.model.blocks[self.model.variables[id].block].rows()?;
        let is_implied = scope.has_two_indices && !self.named.contains(&rows.position);
        (self.grid_home(id).is_some() || scope.uses == [true; 2] || is_implied).then_some(rows)
    }

    /// What `i` or `j` goes through.
    fn position(&self, scope: &Scope, name: &str) -> Option<&Span> {
        let own = scope.focus.and_then(|id| self.model.span_of(id));
        let own = own.or(self.model.blocks[scope.site.block].rows());
        match name {
            "i" => self.plane(scope).or(own),
            "j" => own.filter(|_| scope.focus.is_some()),
            _ => None,
        }
    }

    pub fn name(&mut self, scope: &Scope, name: &str, formula: &Formula) -> Result<Term, Invalid> {
        let (site, at) = (scope.site, formula.at);
        if let (None, Some(span)) = (self.find(site, name, at)?, self.position(scope, name)) {
            if scope.uses == [true; 2] && self.plane(scope).is_none() {
                return Err(at.error(PAIRS));
            } else if !formula.operands().is_empty() {
                return Err(at.error("a position takes no index"));
            }
            return Ok(Term::whole(Expr::Var(span.position)));
        }
        let id = self.require(site, name, at)?;
        let (variable, indices) = (&self.model.variables[id], self.indices(site, formula));
        let kind = variable.kind.clone();
        if let Some(term) = self.definitions.get(&id).filter(|_| indices.is_empty()) {
            return Ok(term.clone());
        } else if kind == Kind::Collection {
            return Err(
                at.error(format!("`{name}` is a collection: use `|{name}|` or `x in {name}`"))
            );
        }
        // A pasted `n_i` is about each case, and `S_i` about each row of a grid.
        let is_loose = self.model.span_of(id).is_none()
            || (self.grid_home(id).is_some() && indices.len() == 1 && scope.uses != [true; 2]);
        let expr = if !indices.is_empty() && (!is_loose || self.plain(site, formula).is_none()) {
            let offsets = indices.iter().map(|index| self.integer(scope, index));
            let indices = offsets.collect::<Result<_, _>>()?;
            self.element(scope, id, indices, at)?
        } else if variable.list.is_none() || scope.focus == Some(id) {
            Expr::Var(id)
        } else {
            let place = self.same_place(scope, id).ok_or_else(|| {
                at.error(format!(
                    "`{name}` has many values: say which, as in `max({name})` or `{name}[i]`"
                ))
            })?;
            self.element(scope, id, place, at)?
        };
        Ok(Term::of_kind(expr, &kind))
    }

    /// A list beside a later one, or beside a repeated value, is compared place by place.
    fn same_place(&self, scope: &Scope, id: Id) -> Option<Vec<Expr>> {
        let focus = &self.model.variables[scope.focus?];
        // In a repeat, `count(a <= x)` could as well go through all of `a` for each x.
        if scope.is_folded && focus.list.is_none() && focus.block == scope.site.block {
            return None;
        }
        let rows = match self.grid_home(id) {
            Some(_) => {
                Some(self.model.blocks[focus.block].rows().filter(|_| focus.list.is_some())?)
            }
            None => None,
        };
        let spans = rows.into_iter().chain([self.position(scope, "j")?]);
        Some(spans.map(|span| Expr::Var(span.position)).collect())
    }

    pub fn element(
        &mut self,
        scope: &Scope,
        id: Id,
        indices: Vec<Expr>,
        at: Place,
    ) -> Result<Expr, Invalid> {
        let variable = &self.model.variables[id];
        let (name, rows) = (&variable.name, self.model.blocks[variable.block].rows());
        let is_read = variable.kind != Kind::Position && !variable.kind.is_state();
        let from_zero = |span: &Span, index: &Expr| index.clone().plus(-i128::from(span.first));
        let moved = |span: &Span, index| {
            Some(from_zero(span, index)).filter(|index| span.lead(index) != Some(0))
        };
        let (row, place) = match (rows, &variable.list, &indices[..]) {
            (Some(rows), Some(_), [index])
                if scope.focus == Some(id)
                    && self.plane(scope).is_some()
                    && index.mentions(rows.position) =>
            {
                return Err(at.error(PAIRS));
            }
            (_, Some(list), [index]) if self.grid_home(id).is_none() => (None, Some((list, index))),
            (Some(rows), None, [index]) if is_read => (moved(rows, index), None),
            (Some(rows), Some(list), [row, index]) => (moved(rows, row), Some((list, index))),
            _ => return Err(at.error(format!("`{name}` doesn't take {} index(es)", indices.len()))),
        };
        let expr = match (row, place) {
            (Some(_), _) if variable.is_optional => {
                return Err(
                    at.error(format!("`{name}` takes no index, since not every line has one"))
                );
            }
            (Some(row), Some((list, index))) => {
                Expr::Cell(id, row.into(), from_zero(list, index).into())
            }
            (Some(row), None) => Expr::Item(id, row.into()),
            (None, place) => match place.and_then(|(list, index)| moved(list, index)) {
                Some(index) => Expr::Item(id, index.into()),
                None => return Ok(Expr::Var(id)),
            },
        };
        self.model.variables[id].is_kept = true;
        Ok(expr)
    }
}

const PAIRS: &str = "`i` and `j` are a grid's row and column, and not any two places: \
                     say `distinct`, `sorted` or `b not in a`, or use `i` and `i-1`";
