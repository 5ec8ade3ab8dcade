//! The ways to turn a piece and to choose its columns.

use gainsay_problems::tetris::{limits, Move, Piece};

/// The number of rows up to and including a column's highest cell.
pub fn top(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

/// A piece, turned and moved to its columns, with its bottom row on the floor.
#[derive(Clone, Debug)]
pub struct Placement {
    pub turns: u32,
    left: usize,
    /// The cells of each column of the field, one bit for each row.
    pub columns: [u64; limits::WIDTH],
}

impl Placement {
    pub fn to_move(&self) -> Move {
        Move::Drop { turns: self.turns, column: self.left }
    }
}

#[derive(Clone, Debug)]
pub struct Shape {
    /// Those with fewer turns come first. There are none if the piece is too wide either way.
    pub placements: Vec<Placement>,
    pub cells: u32,
    /// The most rows that a placement spans.
    pub height: u32,
    /// The most by which a column of a placement tops the higher of its neighbours.
    pub overhang: u32,
}

impl Shape {
    pub fn new(piece: &Piece, field_width: usize) -> Shape {
        let rows = piece.rows();
        let (mut width, mut height) = (rows[0].len(), rows.len());
        let mut cells: Vec<(usize, usize)> = (0..width * height)
            .map(|i| (i % width, i / width))
            .filter(|&(x, y)| rows[height - 1 - y][x])
            .collect();
        let placements = Vec::with_capacity(4 * field_width);
        let mut shape = Shape { placements, cells: cells.len() as u32, height: 0, overhang: 0 };
        for turns in 0..4 {
            let mut columns = [0; limits::WIDTH];
            for &(x, y) in &cells {
                columns[x] |= 1 << y;
            }
            let repeated = shape.placements.iter().any(|earlier| earlier.columns == columns);
            if width <= field_width && !repeated {
                shape.height = shape.height.max(height as u32);
                shape.overhang = shape.overhang.max(overhang(&columns[..width]));
                for left in 0..=field_width - width {
                    shape.placements.push(Placement { turns, left, columns });
                    columns.rotate_right(1);
                }
            }
            for cell in &mut cells {
                *cell = (cell.1, width - 1 - cell.0);
            }
            std::mem::swap(&mut width, &mut height);
        }
        shape
    }
}

fn overhang(columns: &[u64]) -> u32 {
    let at = |x: usize| columns.get(x).copied().unwrap_or(0);
    let rise = |x: usize| match at(x.wrapping_sub(1)) | at(x + 1) {
        // Upright bars pile up without a neighbour.
        0 => limits::HEIGHT as u32,
        beside => top(columns[x]).saturating_sub(top(beside)),
    };
    (0..columns.len()).map(rise).max().unwrap_or(0)
}
