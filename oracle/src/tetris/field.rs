//! The field as a grid of cells, and what a falling piece or a shot does to it.

use gainsay_problems::tetris::Piece;

/// A piece in one orientation: the row and column of each cell, from its bottom left corner.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    cells: Vec<(usize, usize)>,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Shape {
    /// The piece after 0, 1, 2 and 3 clockwise quarter turns.
    pub(crate) fn turns_of(piece: &Piece) -> [Shape; 4] {
        let mut cells = Vec::new();
        for (row, squares) in piece.rows().iter().rev().enumerate() {
            cells.extend((0..squares.len()).filter(|&x| squares[x]).map(|column| (row, column)));
        }
        let start = Shape { cells, width: piece.rows()[0].len(), height: piece.rows().len() };
        let once = start.turned_clockwise();
        let twice = once.turned_clockwise();
        let thrice = twice.turned_clockwise();
        [start, once, twice, thrice]
    }

    /// The left edge becomes the top, and the top becomes the right edge.
    fn turned_clockwise(&self) -> Shape {
        let cells = self.cells.iter().map(|&(row, column)| (self.width - 1 - column, row));
        Shape { cells: cells.collect(), width: self.height, height: self.width }
    }

    pub(crate) fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }
}

/// Rows count from 0 at the floor, columns from 0 at the left.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    width: usize,
    height: usize,
    /// Row by row from the floor: `EMPTY`, or the index of a term.
    cells: Vec<u8>,
}

const EMPTY: u8 = u8::MAX;

impl Field {
    pub fn empty(width: usize, height: usize) -> Field {
        Field { width, height, cells: vec![EMPTY; width * height] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// The index of the term that filled the cell. Everything outside the field is empty.
    pub fn cell(&self, row: usize, column: usize) -> Option<usize> {
        let is_inside = row < self.height && column < self.width;
        let cell = if is_inside { self.cells[row * self.width + column] } else { EMPTY };
        (cell != EMPTY).then_some(usize::from(cell))
    }

    /// Lets the shape fall from above the field with its left edge in column `left`, and marks
    /// its cells with `term`. `None` if it sticks out at the side or comes to rest too high.
    pub(crate) fn after_drop(&self, shape: &Shape, left: usize, term: usize) -> Option<Field> {
        if left.saturating_add(shape.width) > self.width {
            return None;
        }
        let cells_at =
            |bottom: usize| shape.cells.iter().map(move |&(y, x)| (bottom + y, left + x));
        let mut bottom = self.height;
        while bottom > 0 && cells_at(bottom - 1).all(|(y, x)| self.cell(y, x).is_none()) {
            bottom -= 1;
        }
        if bottom + shape.height > self.height {
            return None;
        }
        let mut field = self.clone();
        for (row, column) in cells_at(bottom) {
            field.cells[row * self.width + column] = term as u8;
        }
        Some(field)
    }

    /// Everything above the row comes down by one. `None` if there is no such row.
    pub(crate) fn without_row(&self, row: usize) -> Option<Field> {
        (row < self.height).then(|| {
            let mut field = self.clone();
            field.cells.drain(row * self.width..(row + 1) * self.width);
            field.cells.resize(self.cells.len(), EMPTY);
            field
        })
    }

    /// The column is emptied where it stands. `None` if there is no such column.
    pub(crate) fn without_column(&self, column: usize) -> Option<Field> {
        (column < self.width).then(|| {
            let mut field = self.clone();
            for row in 0..self.height {
                field.cells[row * self.width + column] = EMPTY;
            }
            field
        })
    }
}
