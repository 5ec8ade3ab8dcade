//! The ways to turn a piece and to choose its columns.

use gainsay_problems::tetris::{limits, Piece};

#[derive(Clone, Debug)]
pub struct Placement {
    pub turns: u32,
    pub left: usize,
    pub width: usize,
    /// One bit for each cell of a column, the lowest bit for the piece's bottom row.
    pub columns: [u64; limits::PIECE_SIDE],
}

/// Every distinct placement within a field's width, those with fewer turns first.
pub fn placements(piece: &Piece, field_width: usize) -> Vec<Placement> {
    let rows = piece.rows();
    let (mut width, mut height) = (rows[0].len(), rows.len());
    let mut cells: Vec<(usize, usize)> = (0..width * height)
        .map(|i| (i % width, i / width))
        .filter(|&(x, y)| rows[height - 1 - y][x])
        .collect();
    let mut all: Vec<Placement> = Vec::new();
    for turns in 0..4 {
        let mut columns = [0; limits::PIECE_SIDE];
        for &(x, y) in &cells {
            columns[x] |= 1 << y;
        }
        if all.iter().all(|earlier| earlier.columns != columns) {
            let lefts = 0..(field_width + 1).saturating_sub(width);
            all.extend(lefts.map(|left| Placement { turns, left, width, columns }));
        }
        for cell in &mut cells {
            *cell = (cell.1, width - 1 - cell.0);
        }
        std::mem::swap(&mut width, &mut height);
    }
    all
}
