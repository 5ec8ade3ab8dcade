//! Remembers which inputs were too much for a program, so that it is spared larger ones.

use gainsay_core::format::Input;

/// The size of enumerated cases. At or below it, only its bytes tell how large an input is.
pub const ENUMERATED_SIZE: u32 = 1;

#[derive(Clone, Copy, Debug)]
struct Bulk {
    size: u32,
    packed: bool,
    bytes: usize,
}

impl Bulk {
    fn of(input: &Input, size: u32) -> Self {
        Bulk { size, packed: input.cases().len() > 1, bytes: input.text().len() }
    }

    /// A file of many cases that was too slow says nothing about one case alone.
    fn is_at_least(self, other: Bulk) -> bool {
        let by_bytes = self.size == other.size && self.size <= ENUMERATED_SIZE;
        let as_large = if by_bytes { self.bytes >= other.bytes } else { self.size >= other.size };
        as_large && (self.packed || !other.packed)
    }
}

#[derive(Clone, Debug)]
pub struct Reach {
    /// How many strikes pass before anything is withheld.
    patience: usize,
    strikes: Vec<Bulk>,
}

impl Reach {
    pub fn new(patience: usize) -> Self {
        Reach { patience, strikes: Vec::new() }
    }

    /// Notes that the input, drawn at `size`, broke a limit.
    pub fn strike(&mut self, input: &Input, size: u32) {
        self.strikes.push(Bulk::of(input, size));
    }

    pub fn strikes(&self) -> usize {
        self.strikes.len()
    }

    pub fn allows(&self, input: &Input, size: u32) -> bool {
        let bulk = Bulk::of(input, size);
        self.strikes.len() < self.patience || !self.strikes.iter().any(|&s| bulk.is_at_least(s))
    }
}
