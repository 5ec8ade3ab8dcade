//! Decides when an expression can be evaluated, and whether all that it names is at hand then.

use super::declare::Builder;
use crate::model::Kind;
use crate::model::Place;
use crate::model::{Expr, Id};
use gainsay_core::scan::Invalid;

/// When a condition is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    EachValue(Id),
    EndOfList(Id),
    EndOfRepeat(usize),
}

impl Builder {
    /// The point at which the last of the expression's values is read.
    pub fn point(&self, expr: &Expr) -> Option<Point> {
        let points = expr.parts().into_iter().filter_map(|part| self.point_of_part(part));
        points.max_by_key(|&point| self.moment(point))
    }

    fn point_of_part(&self, part: &Expr) -> Option<Point> {
        let (Expr::Var(id) | Expr::Item(id, _) | Expr::Cell(id, ..)) = *part else { return None };
        let variable = &self.model.variables[id];
        let looks_back =
            || self.model.span_of(id).map_or(false, |span| part.mentions(span.position));
        match (part, &variable.kind) {
            (_, Kind::Position) => None,
            (_, Kind::Tally { source, .. }) => Some(self.end_within(*source, variable.block)),
            (Expr::Var(_), _) => Some(Point::EachValue(id)),
            _ if looks_back() => Some(Point::EachValue(id)),
            (Expr::Item(..), _) if variable.list.is_some() => Some(Point::EndOfList(id)),
            _ => Some(Point::EndOfRepeat(variable.block)),
        }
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

    pub fn check_visible(&self, expr: &Expr, point: Point, at: Place) -> Result<(), Invalid> {
        let model = &self.model;
        let (block, line) = match point {
            Point::EachValue(id) | Point::EndOfList(id) => {
                (model.variables[id].block, Some(model.variables[id].at.line))
            }
            Point::EndOfRepeat(block) => (model.blocks[block].parent, None),
        };
        for part in expr.parts() {
            let (Expr::Var(id) | Expr::Item(id, _) | Expr::Cell(id, ..)) = *part else { continue };
            let variable = &model.variables[id];
            let is_position_of = |list: &Id| {
                model.variables[*list].list.as_ref().map(|span| span.position) == Some(id)
            };
            let list = self
                .named
                .iter()
                .copied()
                .find(is_position_of)
                .or(variable.list.as_ref().map(|_| id));
            let (home, is_fleeting) = match part {
                Expr::Var(_) => {
                    (variable.block, list.map_or(false, |list| point != Point::EachValue(list)))
                }
                Expr::Item(..) if variable.list.is_some() => (variable.block, false),
                _ => (model.blocks[variable.block].parent, false),
            };
            let name = &variable.name;
            if is_fleeting || !model.encloses(home, block) || variable.moment > self.moment(point) {
                return Err(at.error(format!(
                    "`{name}` has no single value at the point where the rest of this is known: \
                     use an index, or a function such as `max`"
                )));
            } else if variable.is_optional && line != Some(variable.at.line) {
                return Err(at.error(format!("`{name}` is known only on its own alternative line")));
            }
        }
        Ok(())
    }
}
