//! The cells of a picture of the format, and the fields that they stand for.

use super::model::{Extent, Field, Variable, full_name, is_index};
use crate::syntax::{Cursor, Lexeme, Sentence, Term};

#[derive(Clone, Debug)]
pub enum Cell {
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
pub type Row = Vec<Cell>;

impl Cell {
    pub fn base(&self) -> &str {
        match self {
            Cell::Literal(base) | Cell::Values { base, .. } => base,
        }
    }

    /// The subscript that numbers the rows, if this is in a repeat.
    pub fn row(&self) -> Option<&Term> {
        match self {
            Cell::Values { first, last, .. } if first.first() == last.first() => first.first(),
            _ => None,
        }
    }

    pub fn without_index(&self) -> Cell {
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

pub fn row(line: &Sentence) -> Option<Row> {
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
pub fn unpack(rows: &mut [Row]) {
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
pub fn field(cell: &Cell) -> Option<Field> {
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
pub fn repeated(top: &Cell, bottom: &Cell, rows: &Extent) -> Option<Field> {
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
    // `K_1` in the first row and `K_N` in the last are both this row's K. `W_1` in both is a name.
    let is_shared = last.get(1) == low_last.get(1);
    let column = |subscripts: &[Term], row: &Term| match subscripts {
        [_, column] => Some(column.replace(&|part| match part {
            Term::Name(name, inner) if !is_shared && inner.len() == 1 && inner[0].is_same(row) => {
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
