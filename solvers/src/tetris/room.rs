//! A room stands for many fields at once. Undoing a move on it gives the rooms before that move.

use super::field::{rows, set_bits, Cells};
use super::shapes::top;
use super::shapes::Placement;

/// The fields that have no cell outside `space`, and have all of `supports`.
#[derive(Clone, Copy)]
pub struct Room<const W: usize> {
    pub space: Cells<W>,
    /// Cells that later pieces must land on. Loose rooms ask for none.
    pub supports: Cells<W>,
}

impl<const W: usize> Room<W> {
    pub fn loose(space: Cells<W>) -> Self {
        Room { space, supports: Cells::EMPTY }
    }

    /// The room of just this field.
    pub fn only(field: Cells<W>) -> Self {
        Room { space: field, supports: field }
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.space.is_within(&other.space) && other.supports.is_within(&self.supports)
    }

    /// A loose room with all the fields that the drop takes into this one, and perhaps others.
    ///
    /// The piece rests within the space, so no higher than the highest place where it fits.
    /// It fell past all that lies above its underside, so nothing was there.
    pub fn loosely_before_drop(&self, piece: &Placement) -> Option<Self> {
        let lift = top(self.space.lifts(piece)).checked_sub(1)?;
        Some(Room::loose(self.space.below(piece, lift)))
    }

    /// Rooms with exactly the fields that the drop takes into this one. Some may be empty.
    pub fn before_drop(&self, piece: &Placement, mut offer: impl FnMut(Self)) {
        let lifts = self.space.lifts(piece);
        // The piece fits at every height below this one, so there it may land wherever it will.
        let sheltered = lifts.trailing_ones();
        if sheltered > 0 {
            offer(Room { space: self.space.below(piece, sheltered - 1), supports: self.supports });
        }
        // That leaves landing higher up, or as one of the supports. Both need a given height.
        for lift in set_bits(lifts) {
            let supports = self.supports.without(&Cells::of(piece, lift));
            if lift < sheltered && supports == self.supports {
                continue;
            }
            let space = self.space.below(piece, lift);
            if lift == 0 {
                offer(Room { space, supports });
                continue;
            }
            for x in (0..W).filter(|&x| piece.columns[x] != 0) {
                let under = 1 << (lift + piece.columns[x].trailing_zeros() - 1);
                offer(Room { space, supports: supports.with_column(x, supports.0[x] | under) });
            }
        }
    }

    /// The column may hold anything, but no support survives there.
    pub fn before_column_shot(&self, column: usize, height: u32) -> Option<Self> {
        let space = self.space.with_column(column, rows(height));
        (self.supports.0[column] == 0).then_some(Room { space, supports: self.supports })
    }

    /// The row may hold anything. The result reaches beyond the field: the caller cuts it to size.
    pub fn before_row_shot(&self, row: u32) -> Self {
        Room { space: self.space.with_row(row, true), supports: self.supports.with_row(row, false) }
    }
}
