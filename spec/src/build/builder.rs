//! A model in the making, and its table of names.

use std::collections::HashMap;

use super::term::Term;
use crate::model::{Expr, FIRST_WORD, Field, Form, Id, Kind, Model, Place, Span, Step, Variable};
use gainsay_core::scan::Invalid;

/// Several searches take time by the square of this.
const MAX_VARIABLES: usize = 1000;
/// Chains repeat their terms, so a short spec could otherwise ask for a huge expression.
const MAX_WEIGHT: usize = 200_000;

/// Where a form is in the model.
#[derive(Clone, Copy, Debug, Default)]
pub struct FormAt {
    pub block: usize,
    pub step: usize,
    pub index: usize,
}

/// Where a formula stands in the spec.
#[derive(Clone, Debug)]
pub struct Site {
    pub block: usize,
    /// The variables of its line, or else of the line before.
    pub own: Vec<Id>,
    pub is_on_line: bool,
    pub is_alternative: bool,
    pub line: usize,
    /// The moments of the last name before its line, and of the last name on it.
    pub start: usize,
    pub moment: usize,
    /// The form that takes its guards and changes.
    pub form: FormAt,
}

/// What the members of a collection are like.
pub struct Member {
    pub parts: Vec<Term>,
    pub is_unordered: bool,
}

#[derive(Default)]
pub struct Builder {
    pub model: Model,
    /// The variables that the spec names.
    pub named: Vec<Id>,
    /// The block in which each grid was written. It gets a block of its own for its rows.
    pub grids: Vec<(Id, usize)>,
    /// The strings that stand for numbers of more than 64 bits.
    pub long: Vec<Id>,
    /// The variables that take their values from others, and so need no range.
    pub drawn: Vec<Id>,
    /// The blocks whose edges make a tournament.
    pub tournaments: Vec<usize>,
    /// The names from `let` that a line changes, and what the others stand for.
    pub changed: Vec<Id>,
    pub definitions: HashMap<Id, Term>,
    pub members: HashMap<Id, Member>,
    /// The parts of all formulas so far.
    weight: usize,
}

impl Builder {
    pub fn declare(
        &mut self,
        name: String,
        at: Place,
        kind: Kind,
        block: usize,
        moment: usize,
    ) -> Result<Id, Invalid> {
        if self.model.variables.len() >= MAX_VARIABLES {
            return Err(at.error(format!(
                "a spec has at most {MAX_VARIABLES} names, lists, repeats and sums"
            )));
        }
        self.model.variables.push(Variable {
            name,
            at,
            kind,
            block,
            moment,
            is_optional: false,
            list: None,
            width: 0,
            lows: Vec::new(),
            highs: Vec::new(),
            order: None,
            is_kept: false,
            is_permutation: false,
            conditions: Vec::new(),
            reviews: Vec::new(),
            closing: Vec::new(),
            tallies: Vec::new(),
            uniques: Vec::new(),
            graph: None,
        });
        Ok(self.model.variables.len() - 1)
    }

    /// Declares a variable that is known `earlier` moments before `owner`, on the same line.
    pub fn companion(
        &mut self,
        owner: Id,
        name: String,
        kind: Kind,
        earlier: usize,
    ) -> Result<Id, Invalid> {
        let Variable { at, block, moment, is_optional, .. } = self.model.variables[owner];
        let id = self.declare(name, at, kind, block, moment - earlier)?;
        self.model.variables[id].is_optional = is_optional;
        Ok(id)
    }

    pub fn make_list(&mut self, id: Id, first: i64, length: Option<Id>) -> Result<(), Invalid> {
        let position = self.companion(id, "i".to_string(), Kind::Position, 1)?;
        let count = length.map_or(Expr::Const(0), Expr::Var);
        self.model.variables[id].list = Some(Span { position, first, count, length });
        Ok(())
    }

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

    pub fn weigh(&mut self, expr: &Expr, at: Place) -> Result<(), Invalid> {
        self.add_weight(expr.parts().len(), at)
    }

    pub fn add_weight(&mut self, weight: usize, at: Place) -> Result<(), Invalid> {
        self.weight += weight;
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

    pub fn is_string(&self, id: Id) -> bool {
        matches!(self.model.variables[id].kind, Kind::Letters(_))
    }

    /// The block in which the variable was written, if it is a grid.
    pub fn grid_home(&self, id: Id) -> Option<usize> {
        self.grids.iter().find(|grid| grid.0 == id).map(|grid| grid.1)
    }

    pub fn form(&mut self, at: FormAt) -> &mut Form {
        match &mut self.model.blocks[at.block].steps[at.step] {
            Step::Line(forms) => &mut forms[at.index],
            _ => unreachable!("the layout gives each site a line"),
        }
    }

    /// The form that the variable is a field of.
    pub fn form_of(&mut self, id: Id) -> Option<&mut Form> {
        let steps = &mut self.model.blocks[self.model.variables[id].block].steps;
        let mut forms = steps.iter_mut().flat_map(|step| match step {
            Step::Line(forms) => &mut forms[..],
            _ => &mut [],
        });
        forms.find(|form| {
            form.fields.iter().any(|field| matches!(field, Field::Variable(own) if *own == id))
        })
    }
}
