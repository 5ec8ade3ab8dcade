//! A Tetris field as one word per column, with bit 0 at the floor. The mistakes and the study of
//! games share it, and the real solver has its own.

use gainsay_problems::tetris::Piece;

/// The columns of the piece after 0, 1, 2 and 3 clockwise turns.
pub fn turns_of(piece: &Piece) -> [Vec<u64>; 4] {
    let mut rows = piece.rows().to_vec();
    [(); 4].map(|()| {
        // A column read upwards is a row of the turned piece.
        rows = (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x]).collect()).collect();
        let word = |cells: &Vec<bool>| cells.iter().rfold(0, |word, &c| word << 1 | u64::from(c));
        rows.iter().map(word).collect()
    })
}

/// The height of a column.
pub fn top(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

/// A column without holes.
pub fn solid(height: u32) -> u64 {
    (1 << height) - 1
}

/// The height of the highest column.
pub fn summit(field: &[u64]) -> u32 {
    top(field.iter().fold(0, |all, column| all | column))
}

/// The field after a drop with the shape's left edge in `column`, and the row that it rests on.
pub fn dropped<const W: usize>(field: &[u64; W], shape: &[u64], column: usize) -> ([u64; W], u32) {
    let lift = |(cells, below): (&u64, &u64)| top(*below).saturating_sub(cells.trailing_zeros());
    let bottom = shape.iter().zip(&field[column..]).map(lift).fold(0, u32::max);
    let mut after = *field;
    shape.iter().zip(&mut after[column..]).for_each(|(cells, below)| *below |= cells << bottom);
    (after, bottom)
}
