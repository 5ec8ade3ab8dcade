//! Matches a formula's names with the input's.

use super::sorts::{Names, Sort};
use crate::claims::{GRID, STRING};
use crate::layout::{Extent, Variable, full_name};
use crate::syntax::Term;

/// Why a formula can't be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// It names something that only another kind of query has.
    Elsewhere,
    Unsupported,
}

pub type Resolved<T> = Result<T, Miss>;
pub const UNSUPPORTED: Miss = Miss::Unsupported;

/// A name of the input, as a formula uses it.
pub struct Reference<'a> {
    pub line: usize,
    pub variable: &'a Variable,
    pub sort: Sort,
    pub subscripts: Vec<Term>,
    /// The positions of its repeat, and those of its list or letters if they are known.
    pub extents: Vec<Option<&'a Extent>>,
}

impl Reference<'_> {
    pub fn is_letter(&self) -> bool {
        self.sort == Sort::Text && self.subscripts.len() == self.extents.len()
    }
}

/// A letter that runs over positions.
#[derive(Clone)]
pub struct Index {
    pub letter: String,
    /// 0 for `i` and 1 for `j`.
    pub axis: usize,
    pub extent: Option<Extent>,
    /// The least and the greatest k in the subscripts `i + k`.
    pub offsets: (i128, i128),
    pub is_shifted: bool,
}

#[derive(Clone)]
pub struct Resolver<'a> {
    pub names: &'a Names,
    /// The line whose names go first.
    pub context: Option<usize>,
    pub indices: Vec<Index>,
    /// The last line that the formula needs.
    pub line: Option<usize>,
    /// It sums over a whole repeat or over all cases, and so belongs at the end.
    pub is_closing: bool,
    pub is_by_row: Option<bool>,
}

impl<'a> Resolver<'a> {
    pub fn new(names: &'a Names, context: Option<usize>) -> Self {
        Resolver {
            names,
            context,
            indices: Vec::new(),
            line: None,
            is_closing: false,
            is_by_row: None,
        }
    }

    fn line_of(&self, name: &str) -> Resolved<usize> {
        let lines = &self.names.layout.lines;
        let holders = || (0..lines.len()).filter(|&line| lines[line].variable(name).is_some());
        let is_plain = |line: &usize| !lines[*line].is_kind;
        let before = holders().filter(is_plain).rfind(|&line| Some(line) <= self.context);
        let own = holders().find(|&line| Some(line) == self.context);
        let miss = if holders().next().is_some() { Miss::Elsewhere } else { UNSUPPORTED };
        own.or(before).or(holders().find(is_plain)).ok_or(miss)
    }

    fn only_string(&self, is_repeated: bool) -> Option<&'a str> {
        let lines = self
            .names
            .layout
            .lines
            .iter()
            .enumerate()
            .filter(|line| line.1.repeat.is_some() == is_repeated);
        let mut strings = lines.flat_map(|(index, line)| {
            line.variables().filter(move |v| self.names.sort(index, &v.name) == Sort::Text)
        });
        strings.next().filter(|_| strings.next().is_none()).map(|string| string.name.as_str())
    }

    pub fn reference(&self, term: &Term) -> Resolved<Reference<'a>> {
        let Term::Name(base, subscripts) = term else { return Err(UNSUPPORTED) };
        if [GRID, STRING].contains(&base.as_str()) {
            return self.reference(&Term::Name(
                self.only_string(base == GRID).ok_or(UNSUPPORTED)?.into(),
                subscripts.clone(),
            ));
        }
        // The last subscripts may be part of the name, as in `x_1` and `x_{i,1}`.
        let named = |own: usize| {
            let name = full_name(base, &subscripts[own..]).ok_or(UNSUPPORTED)?;
            self.line_of(&name).map(|line| (line, name, own))
        };
        let found = (0..subscripts.len()).map(named).find(|found| *found != Err(UNSUPPORTED));
        let (line, name, own) = found.unwrap_or_else(|| named(subscripts.len()))?;
        let layout = &self.names.layout;
        let variable = layout.lines[line].variable(&name).ok_or(UNSUPPORTED)?;
        let sort = self.names.sort(line, &name);
        let mut extents: Vec<_> = layout.rows(line).map(Some).into_iter().collect();
        if variable.list.is_some() || sort == Sort::Text {
            extents.push(variable.list.as_ref());
        }
        let mut subscripts = subscripts[..own].to_vec();
        if let ([packed], 2) = (&subscripts[..], extents.len()) {
            let is_pair = |pair: &[Term; 2]| {
                packed.as_bare().is_some()
                    || pair[0].constant().is_none()
                    || variable.list.is_some()
            };
            subscripts = packed.unpacked().filter(is_pair).map_or(subscripts.clone(), Vec::from);
        }
        // Prose numbers the cases, and leaves out the row of a list in a repeat.
        let is_free = |subscript: &Term| self.is_index(subscript);
        let is_numeric_row = extents.len() == 2 && subscripts.len() == 1 && sort != Sort::Text;
        if (extents.is_empty() && layout.has_cases || is_numeric_row)
            && subscripts.iter().all(is_free)
        {
            subscripts.clear();
        }
        if subscripts.len() > extents.len() || (is_numeric_row && !subscripts.is_empty()) {
            return Err(UNSUPPORTED);
        }
        Ok(Reference { line, variable, sort, subscripts, extents })
    }

    /// Whether it is a letter that names no value.
    pub fn is_index(&self, term: &Term) -> bool {
        let is_letter = |name: &str| {
            name.len() == 1 || name.starts_with('#') || name == "every" || name.ends_with('p')
        };
        let is_elsewhere = |name: &str| match self.line_of(name) {
            Ok(line) => {
                matches!(name, "i" | "j")
                    && Some(line) != self.context
                    && self.names.layout.lines[line].repeat.is_some()
            }
            Err(_) => true,
        };
        term.as_bare().is_some_and(|name| is_letter(name) && is_elsewhere(name))
    }

    /// Whether it stands for each element in turn, or is a single value.
    pub fn is_own(&self, reference: &Reference) -> bool {
        let subscripts = &reference.subscripts;
        subscripts.iter().all(|subscript| self.is_index(subscript))
            && (subscripts.len() < 2 || subscripts[0] != subscripts[1])
    }

    /// Finds which letters run over which positions. Two that run independently are refused.
    pub fn bind(&mut self, terms: &[&Term]) -> Resolved<()> {
        let mut parts = terms.to_vec();
        let mut references = Vec::new();
        while let Some(part) = parts.pop() {
            references.extend(self.reference(part));
            if !matches!(part, Term::Call("sum" | "total", _)) {
                parts.extend(part.children());
            }
        }
        references.reverse();
        references.sort_by_key(|reference| std::cmp::Reverse(reference.subscripts.len()));
        for reference in references {
            for (axis, subscript) in reference.subscripts.iter().enumerate() {
                let (Some(letter), offset) = subscript.split_offset() else { continue };
                let Some(letter) = letter.as_bare().filter(|_| self.is_index(letter)) else {
                    continue;
                };
                if let Some(index) = self.indices.iter_mut().find(|index| index.letter == letter) {
                    index.offsets = (index.offsets.0.min(offset), index.offsets.1.max(offset));
                } else if self.indices.iter().any(|index| index.axis == axis) {
                    return Err(UNSUPPORTED);
                } else {
                    let (extent, is_shifted) =
                        (reference.extents[axis].cloned(), reference.variable.is_shifted);
                    self.indices.push(Index {
                        letter: letter.into(),
                        axis,
                        extent,
                        offsets: (offset, offset),
                        is_shifted,
                    });
                }
            }
        }
        Ok(())
    }

    /// Refuses a quantifier that covers fewer or other positions than the spec's clause will.
    pub fn check_ranges(&self, ranges: &[(String, Extent)]) -> Resolved<()> {
        let is_covered = |(letter, range): &(String, Extent)| {
            let index =
                self.indices.iter().find(|index| index.letter == *letter && !index.is_shifted);
            let Some(Index { extent: Some(extent), offsets, .. }) = index else { return true };
            let first = extent.first.saturating_sub(offsets.0);
            range.is_same(&Extent {
                first,
                last: extent.last.clone().plus(offsets.1.saturating_neg()),
            })
        };
        ranges.iter().all(is_covered).then_some(()).ok_or(UNSUPPORTED)
    }
}
