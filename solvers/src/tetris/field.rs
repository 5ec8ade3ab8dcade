//! Sets of cells, and each move's effect on them, forwards and backwards.

use std::array;

use super::shapes::Placement;

/// The number of rows up to and including a column's highest cell.
pub fn top(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

/// The lowest `count` rows of a column.
pub fn rows(count: u32) -> u64 {
    (1 << count) - 1
}

/// A column's lowest cell and every row above it.
fn shadow(column: u64) -> u64 {
    column | column.wrapping_neg()
}

/// The filled cells of a field, or the cells of a room: one bit for each row of a column, from the
/// floor up. Columns beyond the rules' width stay empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cells<const W: usize>(pub [u64; W]);

impl<const W: usize> Cells<W> {
    pub const EMPTY: Self = Cells([0; W]);

    fn each(column: impl FnMut(usize) -> u64) -> Self {
        Cells(array::from_fn(column))
    }

    pub fn rectangle(width: usize, height: u32) -> Self {
        Cells::each(|x| if x < width { rows(height) } else { 0 })
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    pub fn is_within(&self, other: &Self) -> bool {
        (0..W).fold(0, |outside, x| outside | self.0[x] & !other.0[x]) == 0
    }

    pub fn shared_with(&self, other: &Self) -> Self {
        Cells::each(|x| self.0[x] & other.0[x])
    }

    pub fn with_column(&self, column: usize, cells: u64) -> Self {
        Cells::each(|x| if x == column { cells } else { self.0[x] })
    }

    /// Only the highest `count` cells of each column.
    pub fn top_cells(mut self, count: u32) -> Self {
        for column in &mut self.0 {
            for _ in count..column.count_ones() {
                *column &= *column - 1;
            }
        }
        self
    }

    /// Cuts each column off `overhang` rows above the higher of its neighbours.
    pub fn without_shafts(&self, overhang: u32) -> Self {
        let at = |x: usize| self.0.get(x).copied().unwrap_or(0);
        let limit = |x: usize| top(at(x.wrapping_sub(1)) | at(x + 1)) + overhang;
        Cells::each(|x| self.0[x] & rows(limit(x).min(u64::BITS - 1)))
    }

    /// The field once the piece has come to rest, which may be above the field's top.
    pub fn after_drop(&self, piece: &Placement) -> Self {
        let covered = (0..W).filter(|&x| piece.columns[x] != 0);
        let in_the_way =
            covered.fold(0, |all, x| all | self.0[x] >> piece.columns[x].trailing_zeros());
        let lift = top(in_the_way);
        Cells::each(|x| self.0[x] | piece.columns[x] << lift)
    }

    pub fn after_row_shot(&self, row: u32) -> Self {
        Cells::each(|x| self.0[x] & rows(row) | self.0[x] >> (row + 1) << row)
    }

    /// A room that holds every field which is within this room after the drop, if there can be one.
    ///
    /// The piece rests somewhere in this room, so no higher than the highest place where it fits.
    /// It fell past all that lies above its underside, so nothing was there.
    pub fn before_drop(&self, piece: &Placement) -> Option<Self> {
        let mut lifts = u64::MAX;
        for x in 0..W {
            let mut cells = piece.columns[x];
            while cells != 0 {
                lifts &= self.0[x] >> cells.trailing_zeros();
                cells &= cells - 1;
            }
        }
        let lift = top(lifts).checked_sub(1)?;
        Some(Cells::each(|x| self.0[x] & !(shadow(piece.columns[x]) << lift)))
    }

    /// The room for the fields which are within this room after the shot: the row may hold anything.
    /// The result reaches beyond the field, and the caller cuts it to size.
    pub fn before_row_shot(&self, row: u32) -> Self {
        Cells::each(|x| self.0[x] & rows(row) | 1 << row | self.0[x] >> row << (row + 1))
    }
}
