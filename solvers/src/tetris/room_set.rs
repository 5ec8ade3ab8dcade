//! The rooms of one term, with an index that tells whether any of them holds given cells.

use super::field::Cells;

/// One bit for each room of a block.
type Members = [u64; 4];
const BLOCK: usize = 256;
/// Up to this many rooms are quicker to scan than to index.
const FEW: usize = 24;

pub struct RoomSet<const W: usize> {
    rooms: Vec<Cells<W>>,
    /// `ends[t]` rooms take at most `t` turns, and they come first.
    ends: Vec<usize>,
    /// For each block and column: the rooms that have all of the lowest 0, 1, ... `height` cells,
    /// then the rooms that have the cell in row 0, 1, ... `height - 1`.
    index: Vec<Members>,
    height: usize,
}

impl<const W: usize> RoomSet<W> {
    pub fn new(height: u32) -> Self {
        RoomSet { rooms: Vec::new(), ends: Vec::new(), index: Vec::new(), height: height as usize }
    }

    pub fn len(&self) -> usize {
        self.rooms.len()
    }

    /// The number of rooms added since the last number of turns was closed.
    pub fn fresh(&self) -> usize {
        self.len() - self.ends.last().unwrap_or(&0)
    }

    /// Rooms added from now on take one turn more.
    pub fn close_turns(&mut self) {
        self.ends.push(self.len());
    }

    /// The rooms that take exactly `turns` turns.
    pub fn taking(&self, turns: u32) -> &[Cells<W>] {
        let start = turns.checked_sub(1).map_or(0, |fewer| self.ends[fewer as usize]);
        &self.rooms[start..self.ends[turns as usize]]
    }

    /// The steps that one look-up counts for.
    pub fn steps(&self) -> u64 {
        1 + (self.len() / (16 * BLOCK) * W) as u64
    }

    pub fn add(&mut self, room: Cells<W>) {
        self.rooms.push(room);
        if self.len() > FEW {
            let first = if self.index.is_empty() { 0 } else { self.len() - 1 };
            (first..self.len()).for_each(|number| self.enter(number));
        }
    }

    pub fn holds(&self, cells: &Cells<W>) -> bool {
        self.holds_among(cells, self.len())
    }

    pub fn holds_within_turns(&self, cells: &Cells<W>, turns: u32) -> bool {
        self.holds_among(cells, self.ends[turns as usize])
    }

    fn column_stride(&self) -> usize {
        2 * self.height + 1
    }

    fn enter(&mut self, number: usize) {
        let stride = self.column_stride();
        let start = number / BLOCK * W * stride;
        self.index.resize(start + W * stride, [0; 4]);
        let (word, bit) = (number % BLOCK / 64, 1 << (number % 64));
        for (x, &column) in self.rooms[number].0.iter().enumerate() {
            let entries = &mut self.index[start + x * stride..][..stride];
            let (solid, single) = entries.split_at_mut(self.height + 1);
            let run = column.trailing_ones() as usize;
            solid[..=run].iter_mut().for_each(|members| members[word] |= bit);
            single[..run].iter_mut().for_each(|members| members[word] |= bit);
            loose_rows(column).for_each(|row| single[row][word] |= bit);
        }
    }

    fn holds_among(&self, cells: &Cells<W>, count: usize) -> bool {
        if self.index.is_empty() {
            return self.rooms[..count].iter().any(|room| cells.is_within(room));
        }
        let stride = self.column_stride();
        // Recent rooms are the likeliest to hold the cells.
        (0..(count + BLOCK - 1) / BLOCK).rev().any(|block| {
            let entries = &self.index[block * W * stride..][..W * stride];
            let mut holders = [u64::MAX; 4];
            let mut require =
                |members: &Members| (0..4).for_each(|word| holders[word] &= members[word]);
            for (x, &column) in cells.0.iter().enumerate() {
                require(&entries[x * stride + column.trailing_ones() as usize]);
                loose_rows(column)
                    .for_each(|row| require(&entries[x * stride + self.height + 1 + row]));
            }
            let word = holders.iter().position(|&members| members != 0);
            word.map_or(false, |word| {
                block * BLOCK + word * 64 + (holders[word].trailing_zeros() as usize) < count
            })
        })
    }
}

/// The rows of a column's cells above its lowest gap.
fn loose_rows(column: u64) -> impl Iterator<Item = usize> {
    let mut rest = column & (column + 1);
    std::iter::from_fn(move || {
        let row = (rest != 0).then_some(rest.trailing_zeros() as usize)?;
        rest &= rest - 1;
        Some(row)
    })
}
