//! Follows a layout through the samples, line by line, and notes what each name holds there.

use std::collections::HashMap;

use super::model::{Extent, Field, Layout, Line};
use crate::syntax::Term;

/// Where a sample leaves the layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mismatch {
    pub sample: usize,
    /// Counted from 1.
    pub line: usize,
}

/// What the samples show of one name.
#[derive(Clone, Debug, Default)]
pub struct Seen<'a> {
    pub tokens: Vec<&'a str>,
    /// Whether its list was written without spaces, if one was long enough to tell.
    pub is_glued: Option<bool>,
}

pub struct Rest<'a> {
    pub rows: Vec<Vec<&'a str>>,
    /// The integer that each name had last.
    pub values: HashMap<String, i128>,
}

#[derive(Debug, Default)]
pub struct Survey<'a> {
    seen: HashMap<(usize, String), Seen<'a>>,
}

impl<'a> Survey<'a> {
    pub fn of(layout: &Layout, samples: &[&'a str]) -> Result<Survey<'a>, Mismatch> {
        let mut survey = Survey::default();
        for (sample, text) in samples.iter().enumerate() {
            let mut walk = Walk::new(layout, text, &mut survey);
            if walk.file().is_none() || walk.next < walk.rows.len() {
                let line = walk.rows.get(walk.next).or(walk.rows.last()).map_or(1, |row| row.0);
                return Err(Mismatch { sample, line });
            }
        }
        Ok(survey)
    }

    /// What follows in a sample after one pass through the layout's lines.
    pub fn after(layout: &Layout, sample: &'a str) -> Option<Rest<'a>> {
        let mut survey = Survey::default();
        let mut walk = Walk::new(layout, sample, &mut survey);
        walk.lines(0..layout.lines.len())?;
        Some(Rest {
            rows: walk.rows.drain(walk.next..).map(|row| row.1).collect(),
            values: walk.values,
        })
    }

    pub fn seen(&self, line: usize, name: &str) -> Seen<'a> {
        self.seen.get(&(line, name.to_string())).cloned().unwrap_or_default()
    }
}

struct Walk<'a, 'b> {
    layout: &'b Layout,
    survey: &'b mut Survey<'a>,
    /// The lines that aren't blank, each with its number.
    rows: Vec<(usize, Vec<&'a str>)>,
    next: usize,
    values: HashMap<String, i128>,
}

impl<'a, 'b> Walk<'a, 'b> {
    fn new(layout: &'b Layout, text: &'a str, survey: &'b mut Survey<'a>) -> Self {
        let rows = (1..).zip(text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()));
        let rows = rows.filter(|row| !row.1.is_empty()).collect();
        Walk { layout, survey, rows, next: 0, values: HashMap::new() }
    }

    fn file(&mut self) -> Option<()> {
        let end = self.layout.lines.len();
        let Some(count) = self.layout.case_count() else { return self.lines(0..end) };
        self.lines(0..1)?;
        (0..self.count(&Extent::of(Term::name(count)))?).try_for_each(|_| self.lines(1..end))
    }

    fn lines(&mut self, range: std::ops::Range<usize>) -> Option<()> {
        let layout = self.layout;
        let indices: Vec<usize> = range.collect();
        for group in indices.chunk_by(|&a, &b| layout.lines[a].repeat == layout.lines[b].repeat) {
            let rows = layout.rows(group[0]);
            for pass in 0..rows.map_or(Some(1), |rows| self.count(rows))? {
                if let Some(rows) = rows {
                    self.values.insert("i".into(), rows.first + pass as i128);
                }
                if layout.lines[group[0]].is_kind {
                    let word = *self.rows.get(self.next)?.1.first()?;
                    self.line(
                        *group.iter().find(|&&kind| layout.lines[kind].literal() == Some(word))?,
                    )?;
                } else {
                    group.iter().try_for_each(|&line| self.line(line))?;
                }
            }
        }
        Some(())
    }

    /// A count that the sample has no room for is a mismatch, which also bounds the work.
    fn count(&self, extent: &Extent) -> Option<usize> {
        let product = |name: &str| {
            let mut letters = name.chars().map(|letter| self.values.get(&letter.to_string()));
            letters.try_fold(1i128, |product, value| product.checked_mul(*value?))
        };
        let value = |term: &Term| {
            let name = term.base()?;
            let Term::Name(_, subscripts) = term else { return None };
            let full =
                super::model::full_name(name, subscripts).and_then(|full| self.values.get(&full));
            full.or(self.values.get(name)).copied().or_else(|| product(name))
        };
        let room =
            self.rows.get(self.next).map_or(0, |row| row.1.iter().map(|token| token.len()).sum());
        extent
            .count()
            .value(&value)?
            .try_into()
            .ok()
            .filter(|&count| count <= self.rows.len() + room)
    }

    fn line(&mut self, index: usize) -> Option<()> {
        let Line { fields, .. } = &self.layout.lines[index];
        let row = self.rows.get(self.next).map(|row| row.1.clone()).unwrap_or_default();
        let mut rest = &row[..];
        for (position, field) in fields.iter().enumerate() {
            let variable = match field {
                Field::Literal(text) => {
                    rest.split_off_first().filter(|token| *token == text)?;
                    continue;
                }
                Field::Variable(variable) => variable,
            };
            let count = variable.list.as_ref().map_or(Some(1), |list| self.count(list))?;
            let is_glued =
                count > 1 && rest.len() == fields.len() - position && rest[0].len() == count;
            let tokens = rest.split_off(..if is_glued { 1 } else { count })?;
            let seen = self.survey.seen.entry((index, variable.name.clone())).or_default();
            if count > 1 && *seen.is_glued.get_or_insert(is_glued) != is_glued {
                return None;
            }
            seen.tokens.extend(tokens);
            if let (None, Some(Ok(value))) =
                (&variable.list, tokens.first().map(|token| token.parse()))
            {
                self.values.insert(variable.name.clone(), value);
            }
        }
        // An empty list has a blank line, or none.
        let is_blank = rest.len() == row.len();
        (is_blank || rest.is_empty()).then(|| self.next += usize::from(!is_blank))
    }
}
