//! The one question that a generator asks, "a number from lo to hi", and who answers it.

use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// Answers to replay. One that is out of range is clamped, and a missing one is the lowest.
pub type Tape = Vec<i64>;

/// The place on a tape of a choice that counts something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CountMark(pub usize);

/// A question and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub value: i64,
    pub lo: i64,
    pub hi: i64,
    /// Set when the value points at an item: the items' count, and the value that means item 0.
    pub points_into: Option<(CountMark, i64)>,
}

/// The choices that make up item `index` of those that `count` counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub count: CountMark,
    pub index: usize,
    pub span: Range<usize>,
}

/// What a generator asked while it replayed a tape. It tells the shrinker which choices
/// must change together.
#[derive(Clone, Debug, Default)]
pub struct TapeLog {
    pub choices: Vec<Choice>,
    pub counts: Vec<CountMark>,
    pub items: Vec<Item>,
}

impl TapeLog {
    pub fn tape(&self) -> Tape {
        self.choices.iter().map(|choice| choice.value).collect()
    }
}

enum Answers<'a> {
    Random(Pcg64Mcg),
    Bytes(&'a [u8]),
    Tape(&'a [i64]),
}

pub struct Choices<'a> {
    answers: Answers<'a>,
    /// Kept only for a tape: random cases are too many, and too large, to record.
    log: TapeLog,
}

impl<'a> Choices<'a> {
    /// The answers for case `index` of the stream `seed`, the same in every release.
    pub fn random(seed: u64, index: u64) -> Self {
        let stream = Pcg64Mcg::seed_from_u64(seed).random::<u64>();
        let mixed = stream ^ index.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self::new(Answers::Random(Pcg64Mcg::seed_from_u64(mixed)))
    }

    /// Answers from a fuzzer's bytes, and the lowest once they run out.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self::new(Answers::Bytes(bytes))
    }

    pub fn from_tape(tape: &'a [i64]) -> Self {
        Self::new(Answers::Tape(tape))
    }

    fn new(answers: Answers<'a>) -> Self {
        Choices { answers, log: TapeLog::default() }
    }

    /// A number from `lo` to `hi`, both included. The lowest is the simplest.
    #[inline]
    pub fn pick(&mut self, lo: i64, hi: i64) -> i64 {
        debug_assert!(lo <= hi, "no number is from {lo} to {hi}");
        match &mut self.answers {
            Answers::Random(rng) => rng.random_range(lo..=hi),
            Answers::Bytes(bytes) => {
                let span = hi.abs_diff(lo);
                let needed = (u64::BITS - span.leading_zeros()).div_ceil(8) as usize;
                let (taken, rest) = bytes.split_at(needed.min(bytes.len()));
                *bytes = rest;
                let raw = taken.iter().fold(0, |raw, &byte| raw << 8 | u64::from(byte));
                lo.wrapping_add_unsigned(span.checked_add(1).map_or(raw, |values| raw % values))
            }
            Answers::Tape(tape) => {
                let value = tape.get(self.log.choices.len()).map_or(lo, |&v| v.clamp(lo, hi));
                self.log.choices.push(Choice { value, lo, hi, points_into: None });
                value
            }
        }
    }

    /// [`pick`](Self::pick) for sizes and positions.
    #[inline]
    pub fn range(&mut self, lo: usize, hi: usize) -> usize {
        self.pick(lo as i64, hi as i64) as usize
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.range(1, times) == times
    }

    pub fn one_of<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.range(0, options.len() - 1)]
    }

    /// Like [`range`](Self::range), but half the time at or next to an end.
    pub fn near_ends(&mut self, lo: usize, hi: usize) -> usize {
        match self.range(0, 11) {
            0 | 1 => lo,
            2 => hi.min(lo + 1),
            3 => lo.max(hi.saturating_sub(1)),
            4 | 5 => hi,
            _ => self.range(lo, hi),
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in 0..items.len().saturating_sub(1) {
            items.swap(i, self.range(i, items.len() - 1));
        }
    }

    /// Picks how many items follow. Any number of lists may share the one count.
    pub fn count(&mut self, lo: i64, hi: i64) -> (i64, CountMark) {
        let mark = CountMark(self.log.choices.len());
        if matches!(self.answers, Answers::Tape(_)) {
            self.log.counts.push(mark);
        }
        (self.pick(lo, hi), mark)
    }

    /// Notes that the choices made in `build` are item `index` of `count`.
    pub fn item<T>(
        &mut self,
        count: CountMark,
        index: usize,
        build: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let start = self.asked();
        let item = build(self);
        self.note_item(Item { count, index, span: start..self.asked() });
        item
    }

    /// How many choices a tape has given.
    pub fn asked(&self) -> usize {
        self.log.choices.len()
    }

    /// [`item`](Self::item) for when the index is known only after the item is built.
    pub fn note_item(&mut self, item: Item) {
        if !item.span.is_empty() {
            self.log.items.push(item);
        }
    }

    /// Picks a number that points at an item of `count`, where `first` means item 0.
    pub fn pointer(&mut self, count: CountMark, first: i64, lo: i64, hi: i64) -> i64 {
        let value = self.pick(lo, hi);
        if let Some(choice) = self.log.choices.last_mut() {
            choice.points_into = Some((count, first));
        }
        value
    }

    pub fn into_log(self) -> TapeLog {
        self.log
    }
}
