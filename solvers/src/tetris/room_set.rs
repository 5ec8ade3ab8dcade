//! The rooms of one term, with an index that tells whether any of them holds a given room.

use super::field::{set_bits, Cells};
use super::room::Room;

/// One bit for each room of a block.
type Members = [u64; WORDS];
const WORDS: usize = 4;
const BLOCK: usize = 64 * WORDS;
/// Up to this many rooms are quicker to scan than to index.
const FEW: usize = 24;

pub struct RoomSet<const W: usize> {
    rooms: Vec<Room<W>>,
    /// `ends[t]` rooms take at most `t` turns, and they come first.
    ends: Vec<usize>,
    /// For each block and column: the rooms whose space has all of the lowest 0, 1, ... `height`
    /// cells, then those whose space has the cell in row 0, 1, ... `height - 1`.
    index: Vec<Members>,
    height: usize,
    with_supports: usize,
}

impl<const W: usize> RoomSet<W> {
    pub fn new(height: u32) -> Self {
        RoomSet {
            rooms: Vec::new(),
            ends: Vec::new(),
            index: Vec::new(),
            height: height as usize,
            with_supports: 0,
        }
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
    pub fn taking(&self, turns: u32) -> &[Room<W>] {
        let start = turns.checked_sub(1).map_or(0, |fewer| self.ends[fewer as usize]);
        &self.rooms[start..self.ends[turns as usize]]
    }

    /// The steps that one look-up counts for.
    pub fn steps(&self) -> u64 {
        1 + (self.len() * W / (16 * BLOCK) + self.with_supports / BLOCK) as u64
    }

    pub fn add(&mut self, room: Room<W>) {
        self.with_supports += usize::from(room.supports != Cells::EMPTY);
        self.rooms.push(room);
        if self.len() > FEW {
            let first = if self.index.is_empty() { 0 } else { self.len() - 1 };
            (first..self.len()).for_each(|number| self.enter(number));
        }
    }

    pub fn holds(&self, room: &Room<W>) -> bool {
        self.holds_among(room, self.len())
    }

    pub fn holds_within_turns(&self, room: &Room<W>, turns: u32) -> bool {
        self.holds_among(room, self.ends[turns as usize])
    }

    fn column_stride(&self) -> usize {
        2 * self.height + 1
    }

    fn enter(&mut self, number: usize) {
        let stride = self.column_stride();
        let start = number / BLOCK * W * stride;
        self.index.resize(start + W * stride, [0; WORDS]);
        let (word, bit) = (number % BLOCK / 64, 1 << (number % 64));
        for (x, &column) in self.rooms[number].space.0.iter().enumerate() {
            let entries = &mut self.index[start + x * stride..][..stride];
            let (solid, single) = entries.split_at_mut(self.height + 1);
            let run = column.trailing_ones() as usize;
            solid[..=run].iter_mut().for_each(|members| members[word] |= bit);
            single[..run].iter_mut().for_each(|members| members[word] |= bit);
            rows_above_gap(column).for_each(|row| single[row][word] |= bit);
        }
    }

    /// The rooms of a block whose space holds this room's.
    fn spacious(&self, block: usize, room: &Room<W>) -> Members {
        let stride = self.column_stride();
        let mut found = [u64::MAX; WORDS];
        let mut require =
            |members: &Members| (0..WORDS).for_each(|word| found[word] &= members[word]);
        for (x, &column) in room.space.0.iter().enumerate() {
            let entries = &self.index[(block * W + x) * stride..][..stride];
            require(&entries[column.trailing_ones() as usize]);
            rows_above_gap(column).for_each(|row| require(&entries[self.height + 1 + row]));
        }
        found
    }

    fn holds_among(&self, room: &Room<W>, count: usize) -> bool {
        let rooms = &self.rooms[..count];
        if self.index.is_empty() {
            return rooms.iter().any(|holder| room.is_within(holder));
        }
        // Recent rooms are the likeliest to hold it.
        rooms.chunks(BLOCK).enumerate().rev().any(|(block, rooms)| {
            self.spacious(block, room).iter().enumerate().any(|(word, &members)| {
                let mut holders =
                    set_bits(members).map_while(|bit| rooms.get(64 * word + bit as usize));
                holders.any(|holder| holder.supports.is_within(&room.supports))
            })
        })
    }
}

/// The rows of a column's cells above its lowest gap.
fn rows_above_gap(column: u64) -> impl Iterator<Item = usize> {
    set_bits(column & (column + 1)).map(|row| row as usize)
}
