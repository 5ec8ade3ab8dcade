//! Sets of cells, as bits.

use std::{array, iter};

use super::shapes::{top, Placement};

/// The lowest `count` rows of a column.
pub fn rows(count: u32) -> u64 {
    (1 << count) - 1
}

/// The positions of the bits that are set, lowest first.
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// One bit for each row of a column, from the floor up. Columns beyond the rules' width stay empty.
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

    /// The piece, `lift` rows above the floor.
    pub fn of(piece: &Placement, lift: u32) -> Self {
        Cells::each(|x| piece.columns[x] << lift)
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

    pub fn without(&self, other: &Self) -> Self {
        Cells::each(|x| self.0[x] & !other.0[x])
    }

    pub fn with_column(&self, column: usize, cells: u64) -> Self {
        Cells::each(|x| if x == column { cells } else { self.0[x] })
    }

    /// Pushes in a full or an empty row.
    pub fn with_row(&self, row: u32, full: bool) -> Self {
        let pushed = u64::from(full) << row;
        Cells::each(|x| self.0[x] & rows(row) | pushed | self.0[x] >> row << (row + 1))
    }

    pub fn without_row(&self, row: u32) -> Self {
        Cells::each(|x| self.0[x] & rows(row) | self.0[x] >> (row + 1) << row)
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

    /// One bit for each height at which the piece lies within these cells.
    pub fn lifts(&self, piece: &Placement) -> u64 {
        (0..W).fold(u64::MAX, |lifts, x| {
            set_bits(piece.columns[x]).fold(lifts, |lifts, row| lifts & self.0[x] >> row)
        })
    }

    /// The cells that don't stop the piece on its way down to `lift`.
    pub fn below(&self, piece: &Placement, lift: u32) -> Self {
        let lowest_and_above = |column: u64| column | column.wrapping_neg();
        Cells::each(|x| self.0[x] & !(lowest_and_above(piece.columns[x]) << lift))
    }
}
