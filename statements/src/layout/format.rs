//! Reads a picture of the format, as AtCoder draws it with `…` and `⋮`.

use super::cells::{Cell, Row, field, repeated, row, unpack};
use super::model::{Extent, Layout, is_index};
use super::queries;
use crate::page::{Block, Page};
use crate::syntax::{Sentence, Term};

/// The most lines that one pass of a repeat may have.
const MAX_PERIOD: usize = 4;

pub fn read(pictures: &[Vec<Sentence>], page: &Page) -> Option<Layout> {
    let mut reader =
        Reader { layout: Layout::default(), pictures, page, indexed: indexed_names(page) };
    reader.picture()?;
    // A lone number, and then the picture of one case.
    if !reader.pictures.is_empty() && reader.layout.lines.len() == 1 {
        reader.layout.has_cases = true;
        reader.picture()?;
    }
    reader.pictures.is_empty().then_some(reader.layout)
}

/// The names that the text uses with a subscript such as `i`.
fn indexed_names(page: &Page) -> Vec<String> {
    let mut names = Vec::new();
    for block in &page.constraints {
        let (Block::Paragraph(text) | Block::Item(_, text)) = block else { continue };
        for sentence in Sentence::all(text) {
            for mut place in sentence.cursor().places().filter(|place| place.sees("@ _")) {
                match place.atom() {
                    Some(Term::Name(name, subscripts)) if subscripts.iter().any(is_index) => {
                        names.push(name)
                    }
                    _ => {}
                }
            }
        }
    }
    names
}

struct Reader<'a> {
    layout: Layout,
    pictures: &'a [Vec<Sentence>],
    page: &'a Page,
    indexed: Vec<String>,
}

impl Reader<'_> {
    fn picture(&mut self) -> Option<()> {
        let rows = self.rows()?;
        let mut rest = &rows[..];
        while let Some(row) = rest.first() {
            let Some((period, length)) = self.repeat_at(rest) else {
                self.layout.add_line(
                    row.iter().map(field).collect::<Option<_>>().filter(|_| !row.is_empty())?,
                    None,
                );
                rest = &rest[1..];
                continue;
            };
            self.repeat(&rest[..period], &rest[length - period..length])?;
            rest = &rest[length..];
        }
        Some(())
    }

    /// The next picture's rows.
    fn rows(&mut self) -> Option<Vec<Row>> {
        let lines = self.pictures.split_off_first()?;
        let mut rows = lines.iter().map(row).collect::<Option<Vec<Row>>>()?;
        rows.dedup_by(|a, b| a.is_empty() && b.is_empty());
        unpack(&mut rows);
        Some(rows.into_iter().map(|row| self.with_lists(row)).collect())
    }

    /// Makes a list of `A_1 A_2 A_3`, unless they are better taken one by one.
    fn with_lists(&self, row: Row) -> Row {
        let follows = |a: &Cell, b: &Cell| {
            let (Cell::Values { last, .. }, Cell::Values { first, .. }) = (a, b) else {
                return false;
            };
            let column = |subscripts: &[Term]| subscripts.last()?.constant();
            a.base() == b.base()
                && column(last).is_some_and(|at| column(first) == at.checked_add(1))
        };
        let merged = |cells: &[Cell]| match (&cells[0], &cells[cells.len() - 1]) {
            (Cell::Values { base, first, .. }, Cell::Values { last, is_glued, .. })
                if *is_glued || first.len() > 1 || self.indexed.contains(base) =>
            {
                let (base, first, last) = (base.clone(), first.clone(), last.clone());
                vec![Cell::Values { base, first, last, is_glued: *is_glued }]
            }
            _ => cells.to_vec(),
        };
        row.chunk_by(follows).flat_map(merged).collect()
    }

    /// If a repeat begins here: the rows of one pass, and all its rows.
    fn repeat_at(&self, rows: &[Row]) -> Option<(usize, usize)> {
        let bases = |rows: &[Row]| -> Vec<Vec<String>> {
            rows.iter()
                .map(|row| row.iter().map(|cell| cell.base().to_string()).collect())
                .collect()
        };
        let start = rows[0].first()?.row()?.constant()?;
        (1..=MAX_PERIOD.min(rows.len())).find_map(|period| {
            let pass = bases(&rows[..period]);
            let (mut length, mut passes, mut has_dots) = (period, 1, false);
            loop {
                let is_dots = rows.get(length).is_some_and(Vec::is_empty);
                let from = length + usize::from(is_dots);
                let Some(next) = rows.get(from..from + period).filter(|next| bases(next) == pass)
                else {
                    break;
                };
                let position = next[0][0].row().map(Term::constant);
                if !is_dots
                    && position
                        .is_none_or(|at| at.is_some_and(|at| Some(at) != start.checked_add(passes)))
                    && !has_dots
                {
                    break;
                }
                (length, passes, has_dots) = (from + period, passes + 1, has_dots || is_dots);
            }
            let is_indexed = |cell: &Cell| {
                self.indexed.iter().any(|name| name == cell.base())
                    || matches!(cell, Cell::Values { first, .. } if first.len() > 1)
            };
            (has_dots || (passes > 1 && rows[0].iter().all(is_indexed))).then_some((period, length))
        })
    }

    fn repeat(&mut self, first: &[Row], last: &[Row]) -> Option<()> {
        let extent = Extent::between(first[0][0].row()?, last[0][0].row()?)?;
        let word = first[0][0].base().to_lowercase();
        if word.contains("case") || word.contains("test") {
            (self.layout.lines.len() == 1 && !self.layout.has_cases).then_some(())?;
            self.layout.has_cases = true;
            return self.picture();
        }
        let repeat = self.layout.add_repeat(extent.clone());
        if first.len() == 1
            && first[0].len() == 1
            && word.len() > 3
            && !self.indexed.contains(&word)
            || word.starts_with("quer")
        {
            return self.queries(repeat);
        }
        for (top, bottom) in first.iter().zip(last) {
            let fields = top.iter().zip(bottom).map(|(top, bottom)| repeated(top, bottom, &extent));
            self.layout.add_line(fields.collect::<Option<_>>()?, Some(repeat));
        }
        Some(())
    }

    /// The lines that `query_i` stands for: in the remaining pictures, or else in the text.
    fn queries(&mut self, repeat: usize) -> Option<()> {
        let mut lines = Vec::new();
        while !self.pictures.is_empty() {
            for row in self.rows()? {
                lines.push(
                    row.iter().map(|cell| field(&cell.without_index())).collect::<Option<_>>()?,
                );
            }
        }
        for blocks in [&self.page.input, &self.page.story] {
            if lines.is_empty() {
                lines = queries::in_text(blocks);
            }
        }
        queries::add(&mut self.layout, lines, repeat)
    }
}
