//! The lines of an input, without their constraints.

use crate::syntax::Term;

/// Positions from `first` to `last`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extent {
    pub first: i128,
    pub last: Term,
}

impl Extent {
    pub fn of(count: Term) -> Extent {
        Extent { first: 1, last: count }
    }

    pub fn between(first: &Term, last: &Term) -> Option<Extent> {
        let first = first.constant().filter(|first| (0..1000).contains(first))?;
        Some(Extent { first, last: last.clone() })
    }

    pub fn count(&self) -> Term {
        self.last.clone().plus(1 - self.first)
    }

    pub fn is_same(&self, other: &Extent) -> bool {
        self.first == other.first && self.last.is_same(&other.last)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    /// Within a repeat, `i` in the extent is the repeat's position.
    pub list: Option<Extent>,
    /// The list is a string: no spaces part its elements.
    pub is_glued: bool,
    /// The statement numbers the elements otherwise, as in the rows of a triangle.
    pub is_shifted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Literal(String),
    Variable(Variable),
}

impl Field {
    pub fn name(&self) -> Option<&str> {
        match self {
            Field::Variable(variable) => Some(&variable.name),
            Field::Literal(_) => None,
        }
    }

    pub fn single(name: &str) -> Field {
        Field::Variable(Variable { name: name.into(), ..Variable::default() })
    }

    pub fn list(name: &str, extent: Extent) -> Field {
        Field::Variable(Variable { name: name.into(), list: Some(extent), ..Variable::default() })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub fields: Vec<Field>,
    /// An index into [`Layout::repeats`].
    pub repeat: Option<usize>,
    /// It is one kind of query. Its neighbours in the repeat are the others.
    pub is_kind: bool,
    /// The passes of its repeat share one line of the input.
    pub is_inline: bool,
}

impl Line {
    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.fields.iter().filter_map(|field| match field {
            Field::Variable(variable) => Some(variable),
            Field::Literal(_) => None,
        })
    }

    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.variables().find(|variable| variable.name == name)
    }

    /// The word or number that tells this kind of query from the others.
    pub fn literal(&self) -> Option<&str> {
        match self.fields.first()? {
            Field::Literal(text) => Some(text),
            Field::Variable(_) => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub lines: Vec<Line>,
    pub repeats: Vec<Extent>,
    /// The first line begins with the number of cases, and all the others are one case.
    pub has_cases: bool,
}

impl Layout {
    /// Returns the repeat's index.
    pub fn add_repeat(&mut self, extent: Extent) -> usize {
        self.repeats.push(extent);
        self.repeats.len() - 1
    }

    pub fn add_line(&mut self, fields: Vec<Field>, repeat: Option<usize>) {
        self.lines.push(Line { fields, repeat, ..Line::default() });
    }

    pub fn has(&self, name: &str) -> bool {
        self.lines.iter().any(|line| line.variable(name).is_some())
    }

    pub fn rows(&self, line: usize) -> Option<&Extent> {
        self.lines[line].repeat.map(|repeat| &self.repeats[repeat])
    }

    /// The name of the number of cases.
    pub fn case_count(&self) -> Option<&str> {
        Some(&self.lines.first().filter(|_| self.has_cases)?.variables().next()?.name)
    }

    /// The first of `wanted`'s letters that is no name yet, or else that with a number.
    pub fn fresh_name(&self, wanted: &str, taken: &[Field]) -> String {
        let taken = Line { fields: taken.to_vec(), ..Line::default() };
        let letters = wanted.chars().map(String::from);
        let mut names = letters.chain((2..).map(|number| format!("{}{number}", &wanted[..1])));
        names.find(|name| !self.has(name) && taken.variable(name).is_none()).unwrap_or_default()
    }
}

/// The name of a value whose subscripts are part of its name, as in `x_1` and `S_x`.
pub fn full_name(base: &str, subscripts: &[Term]) -> Option<String> {
    subscripts.iter().try_fold(base.to_string(), |name, subscript| match subscript {
        Term::Number(digits) => Some(format!("{name}_{digits}")),
        _ => Some(format!("{name}_{}", subscript.as_bare()?)),
    })
}

/// Whether a subscript stands for every position.
pub fn is_index(subscript: &Term) -> bool {
    matches!(subscript.as_bare(), Some("i" | "j" | "k"))
}
