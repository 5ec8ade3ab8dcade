//! Reads a picture of the format, as AtCoder draws it with `…` and `⋮`.

use super::model::{Extent, Field, Layout, Variable, full_name, is_index};
use super::queries;
use crate::page::{Block, Page};
use crate::syntax::{Cursor, Lexeme, Sentence, Term};

/// The most lines that one pass of a repeat may have.
const MAX_PERIOD: usize = 4;

#[derive(Clone, Debug)]
enum Cell {
    Literal(String),
    /// A name, with the subscripts of its first and last element. They are equal for one value.
    Values {
        base: String,
        first: Vec<Term>,
        last: Vec<Term>,
        is_glued: bool,
    },
}

/// A line of the picture. A line of dots has no cells.
type Row = Vec<Cell>;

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
                    && position.is_none_or(|at| at.is_some_and(|at| at != start + passes))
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

impl Cell {
    fn base(&self) -> &str {
        match self {
            Cell::Literal(base) | Cell::Values { base, .. } => base,
        }
    }

    /// The subscript that numbers the rows, if this is in a repeat.
    fn row(&self) -> Option<&Term> {
        match self {
            Cell::Values { first, last, .. } if first.first() == last.first() => first.first(),
            _ => None,
        }
    }

    fn without_index(&self) -> Cell {
        let mut cell = self.clone();
        if let Cell::Values { first, last, .. } = &mut cell {
            first.retain(|subscript| {
                !is_index(subscript) || last.len() == 1 && *last != [subscript.clone()]
            });
            last.drain(..last.len() - first.len().min(last.len()));
        }
        cell
    }
}

fn row(line: &Sentence) -> Option<Row> {
    if line.tokens.iter().all(|token| token.is("...|:|.")) {
        return Some(Vec::new());
    }
    let mut cursor = line.cursor();
    let terms = cursor.list(",?", Cursor::atom).filter(|_| cursor.is_at_end())?;
    let names = line.tokens.iter().skip(1).filter(|token| matches!(token.lexeme, Lexeme::Name(_)));
    let is_glued = names.clone().all(|token| token.is_glued) && terms.len() + names.count() > 2;
    let cell = |term: Term| match term {
        Term::Number(digits) => Some(Cell::Literal(digits)),
        Term::Name(base, first) => {
            Some(Cell::Values { base, last: first.clone(), first, is_glued })
        }
        Term::Run(first, last) => match (*first, *last) {
            (Term::Name(base, first), Term::Name(_, last)) => {
                Some(Cell::Values { base, first, last, is_glued })
            }
            _ => None,
        },
        _ => None,
    };
    terms.into_iter().map(cell).collect()
}

/// Parts the subscripts of a name that begins at `a_{11}`.
fn unpack(rows: &mut [Row]) {
    let (mut seen, mut packed) = (Vec::new(), Vec::new());
    for cell in rows.iter_mut().flatten() {
        let Cell::Values { base, first, last, .. } = cell else { continue };
        if !seen.contains(base) && matches!(&first[..], [Term::Number(digits)] if digits.len() == 2)
        {
            packed.push(base.clone());
        }
        seen.push(base.clone());
        for subscripts in [first, last].into_iter().filter(|_| packed.contains(base)) {
            if let Some(both) =
                subscripts.first().filter(|_| subscripts.len() == 1).and_then(Term::unpacked)
            {
                *subscripts = both.into();
            }
        }
    }
}

/// A cell outside any repeat.
fn field(cell: &Cell) -> Option<Field> {
    Some(match cell {
        Cell::Literal(text) => Field::Literal(text.clone()),
        Cell::Values { base, first, last, .. } if first == last => {
            Field::single(&full_name(base, first)?)
        }
        Cell::Values { base, first, last, is_glued } => {
            let ([first], [last]) = (&first[..], &last[..]) else { return None };
            let list = Some(Extent::between(first, last)?);
            Field::Variable(Variable {
                name: base.clone(),
                list,
                is_glued: *is_glued,
                is_shifted: false,
            })
        }
    })
}

/// The field of which `top` is in the first pass of a repeat, and `bottom` in the last.
fn repeated(top: &Cell, bottom: &Cell, rows: &Extent) -> Option<Field> {
    let (
        Cell::Values { base, first, last, is_glued },
        Cell::Values { first: low_first, last: low_last, .. },
    ) = (top, bottom)
    else {
        return field(top);
    };
    if first == last && low_first == low_last {
        return Some(Field::single(&full_name(base, first.get(1..)?)?));
    }
    // `K_1` in the first row and `K_N` in the last are both this row's K.
    let column = |subscripts: &[Term], row: &Term| match subscripts {
        [_, column] => Some(column.replace(&|part| match part {
            Term::Name(name, inner) if inner.len() == 1 && inner[0].is_same(row) => {
                Some(Term::name(name))
            }
            _ => None,
        })),
        _ => None,
    };
    let top_row = Term::number(rows.first);
    let columns = Extent::between(&column(first, &top_row)?, &column(last, &top_row)?)?;
    let (low_first, low_last) = (column(low_first, &rows.last)?, column(low_last, &rows.last)?);
    let is_shifted = low_first.constant() != Some(columns.first);
    let low_count = low_last.join('-', low_first).plus(1);
    let steps = rows.last.clone().plus(-rows.first);
    let list = if low_count.is_same(&columns.count()) {
        columns
    } else if low_count.is_same(&columns.count().join('+', steps.clone())) {
        let count = columns.count().plus(-rows.first);
        let last = match count.constant() {
            Some(offset) => Term::name("i").plus(offset + columns.first - 1),
            None => count.join('+', Term::name("i")).plus(columns.first - 1),
        };
        Extent { last, ..columns }
    } else if low_count.is_same(&columns.count().join('-', steps)) {
        Extent::of(columns.count().plus(rows.first).join('-', Term::name("i")))
    } else {
        return None;
    };
    Some(Field::Variable(Variable {
        name: base.clone(),
        list: Some(list),
        is_glued: *is_glued,
        is_shifted,
    }))
}
