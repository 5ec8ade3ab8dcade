//! Decides when an expression can be evaluated, and whether all that it names is at hand then.

use super::builder::{Builder, Site};
use crate::model::{Expr, Id, Kind, Place, Sequence};
use gainsay_core::scan::Invalid;

/// When a condition is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    EachValue(Id),
    EndOfList(Id),
    EndOfRepeat(usize),
}

/// What is at hand at some point.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub block: usize,
    pub moment: usize,
    /// The list whose elements pass by one at a time.
    pub list: Option<Id>,
    /// The line of the spec, which matters if it is one of several alternatives.
    pub line: Option<usize>,
}

impl Site {
    /// What is at hand once its line has been read.
    pub fn view(&self) -> View {
        View { block: self.form.block, moment: self.moment + 1, list: None, line: Some(self.line) }
    }
}

impl Builder {
    /// The point at which the last of the expression's values is read.
    pub fn point(&self, expr: &Expr) -> Option<Point> {
        let (earlier, own): (Vec<_>, Vec<_>) =
            expr.parts().into_iter().partition(|part| self.is_of_earlier_pass(part));
        let points = own.into_iter().flat_map(|part| self.points_of(part));
        let point = points.max_by_key(|&point| self.moment(point));
        // An earlier pass is at hand from the start of this one, but not before the repeat.
        let is_in_pass = |id: Id| {
            let rows = self.model.blocks[self.model.variables[id].block].rows();
            point.zip(rows).is_some_and(|(point, rows)| self.moment(point) > self.model.start(rows))
        };
        let mut looked_at = earlier.into_iter().flat_map(Expr::own_variables);
        looked_at.find(|&id| !is_in_pass(id)).map(Point::EachValue).or(point)
    }

    fn is_of_earlier_pass(&self, part: &Expr) -> bool {
        let (Expr::Item(id, index) | Expr::Cell(id, index, _)) = part else { return false };
        let variable = &self.model.variables[*id];
        let rows = self.model.blocks[variable.block].rows();
        (variable.list.is_none() || matches!(part, Expr::Cell(..)))
            && rows.and_then(|rows| rows.lead(index)).is_some_and(|lead| lead < 0)
    }

    fn points_of(&self, part: &Expr) -> Vec<Point> {
        let variables = &self.model.variables;
        let end_of_repeat = |id: &Id| Point::EndOfRepeat(variables[*id].block);
        let point = match part {
            Expr::Var(id) => match variables[*id].kind {
                Kind::Position => self.model.list_at(*id).map(Point::EachValue),
                Kind::Tally { source, .. } => Some(self.end_within(source, variables[*id].block)),
                Kind::Counter | Kind::Collection => None,
                _ => Some(Point::EachValue(*id)),
            },
            Expr::Item(id, index) => Some(match &variables[*id].list {
                Some(span) if span.lead(index).is_some_and(|lead| lead < 0) => {
                    Point::EachValue(*id)
                }
                Some(_) => Point::EndOfList(*id),
                None => end_of_repeat(id),
            }),
            Expr::Cell(id, ..) => Some(end_of_repeat(id)),
            Expr::Test(_, sequences, _) => {
                let end = |sequence: &Sequence| match sequence {
                    Sequence::List(id) => Some(Point::EndOfList(*id)),
                    Sequence::Column(id) => Some(end_of_repeat(id)),
                    Sequence::Text(_) => None,
                };
                return sequences.iter().filter_map(end).collect();
            }
            _ => None,
        };
        point.into_iter().collect()
    }

    /// The point at which a pass of `scope` has given all the values of `id`.
    pub fn end_within(&self, id: Id, scope: usize) -> Point {
        let mut block = self.model.variables[id].block;
        if block == scope {
            return Point::EndOfList(id);
        }
        while self.model.blocks[block].parent != scope {
            block = self.model.blocks[block].parent;
        }
        Point::EndOfRepeat(block)
    }

    pub fn moment(&self, point: Point) -> usize {
        match point {
            Point::EachValue(id) => self.model.variables[id].moment,
            Point::EndOfList(id) => self.model.variables[id].moment + 1,
            Point::EndOfRepeat(block) => self.model.blocks[block].end_moment,
        }
    }

    pub fn view(&self, point: Point) -> View {
        let (model, moment) = (&self.model, self.moment(point));
        match point {
            Point::EachValue(id) | Point::EndOfList(id) => {
                let variable = &model.variables[id];
                let list = (point == Point::EachValue(id)).then_some(id);
                View { block: variable.block, moment, list, line: Some(variable.at.line) }
            }
            Point::EndOfRepeat(block) => {
                View { block: model.blocks[block].parent, moment, list: None, line: None }
            }
        }
    }

    pub fn check_visible(&self, expr: &Expr, view: View, at: Place) -> Result<(), Invalid> {
        let model = &self.model;
        for part in expr.parts() {
            for id in part.own_variables() {
                let variable = &model.variables[id];
                let is_of_all_passes = match part {
                    Expr::Item(..) => variable.list.is_none(),
                    Expr::Test(_, sequences, _) => sequences.contains(&Sequence::Column(id)),
                    _ => matches!(part, Expr::Cell(..)),
                };
                let home = if is_of_all_passes {
                    model.blocks[variable.block].parent
                } else {
                    variable.block
                };
                let list = match variable.kind {
                    Kind::Position => model.list_at(id),
                    _ => variable.list.as_ref().map(|_| id),
                };
                let is_fleeting =
                    matches!(part, Expr::Var(_)) && list.is_some() && list != view.list;
                let is_read = variable.moment <= view.moment || self.is_of_earlier_pass(part);
                let name = &variable.name;
                if is_fleeting || !is_read || !model.encloses(home, view.block) {
                    return Err(at.error(format!(
                        "`{name}` has no single value at the point where the rest of this is \
                         known: use an index, or a function such as `max`"
                    )));
                } else if variable.is_optional && view.line != Some(variable.at.line) {
                    return Err(
                        at.error(format!("`{name}` is known only on its own alternative line"))
                    );
                }
            }
        }
        Ok(())
    }

    /// Checks that the expression can be evaluated at its point. If that takes going through the
    /// list or the repeat again, as for `a[i] < a[i+1]`, this gives the variable to go through.
    pub fn reviewed(
        &mut self,
        expr: &Expr,
        point: Point,
        at: Place,
    ) -> Result<Option<Id>, Invalid> {
        let view = self.view(point);
        let Err(unseen) = self.check_visible(expr, view, at) else { return Ok(None) };
        let (block, source) = match point {
            Point::EachValue(_) => return Err(unseen),
            Point::EndOfList(id) => (view.block, id),
            Point::EndOfRepeat(block) => (block, self.review_source(expr, block).ok_or(unseen)?),
        };
        self.check_visible(expr, View { block, list: Some(source), ..view }, at)?;
        for id in expr.variables().into_iter().chain([source]) {
            let variable = &mut self.model.variables[id];
            variable.is_kept |= id == source || (variable.block == block && block != view.block);
        }
        Ok(Some(source))
    }

    /// The repeat's list that the expression goes through, or else the last of its single values.
    fn review_source(&self, expr: &Expr, block: usize) -> Option<Id> {
        let (model, rows) = (&self.model, self.model.blocks[block].rows()?);
        // What is gathered in one pass, or changes between passes, can't be had again.
        let is_lost = |&id: &Id| {
            let variable = &model.variables[id];
            let is_gathered = matches!(variable.kind, Kind::Tally { .. } | Kind::Members);
            variable.kind.is_state() || (is_gathered && variable.block == block)
        };
        let current = expr.parts().into_iter().filter_map(|part| match *part {
            Expr::Var(id) if model.variables[id].block == block => model.list_at(id).or(Some(id)),
            _ => None,
        });
        let source = current
            .max_by_key(|&id| (model.variables[id].list.is_some(), model.variables[id].moment));
        (!expr.variables().iter().any(is_lost)).then_some(source.unwrap_or(rows.position))
    }
}
