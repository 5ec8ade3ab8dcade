//! The state of one walk.

use gainsay_core::choices::Choices;
use rustc_hash::FxHashSet;

use super::wiring::Wiring;
use crate::model::{Condition, Expr, Id, Key, Kind, Memory, Model, Span, Variable};
use crate::plan::Plan;

/// No case is larger than this. Judges' inputs are smaller, and a run holds several copies of one.
pub const MAX_CASE_BYTES: usize = 64 << 20;
/// The work that a case may waste on values that it doesn't keep: enough for a small case to search
/// a few thousand values, and for a large one to draw each value a few times.
const SPARE_WORK: usize = 20_000;
const SPARE_WORK_PER_BYTE: usize = 16;

/// Why a walk gave no case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    /// A rule on this line of the spec couldn't be met.
    Rule(usize),
    /// The list or repeat on this line makes the case too large.
    Size(usize),
}

pub type Outcome<T = ()> = Result<T, DeadEnd>;

/// How to take back a line that must be drawn again.
pub enum Undo {
    Column { id: Id, rows: usize, length: usize },
    Tally(Id, i128),
    Key(usize, u64),
}

/// Values that a source has given ahead.
#[derive(Default)]
pub struct Planned {
    pub values: Vec<i64>,
    pub next: usize,
    /// The values of all the rows of a grid that was planned as a whole.
    pub grid: Vec<i64>,
    /// The member of a collection that this variable and those after it take their values from.
    pub member: Key,
}

impl Planned {
    pub fn clear(&mut self) {
        self.values.clear();
        self.grid.clear();
    }
}

/// A walk's buffers, reused because a small case would spend most of its time allocating.
#[derive(Default)]
pub struct Buffers {
    pub text: Vec<u8>,
    pub memory: Memory,
    /// By position variable, how many items follow the current one.
    pub left: Vec<i64>,
    pub planned: Vec<Planned>,
    /// By variable, how far above its lower bound the search for a free value has come.
    pub cursors: Vec<u64>,
    /// By unique, the fingerprints of its keys.
    pub seen: Vec<FxHashSet<u64>>,
    pub undo: Vec<Undo>,
    pub spare_wirings: Vec<Wiring>,
    /// Work that didn't become text.
    pub wasted: usize,
    /// How many values and edges have been planned, whether used or not.
    pub prepared: usize,
}

pub struct Walker<'a, 'c, S> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub source: &'a mut S,
    pub choices: &'a mut Choices<'c>,
    pub state: &'a mut Buffers,
    /// The graph of the innermost repeat.
    pub wiring: Option<Wiring>,
}

impl<S> Walker<'_, '_, S> {
    #[inline]
    pub fn move_to(&mut self, span: &Span, index: usize, count: usize) {
        self.state.memory.values[span.position] = i128::from(span.first) + index as i128;
        self.state.left[span.position] = (count - 1 - index) as i64;
    }

    pub fn has_patience(&self) -> bool {
        let Buffers { wasted, prepared, text, .. } = &*self.state;
        *wasted < SPARE_WORK + SPARE_WORK_PER_BYTE * text.len()
            && wasted + prepared < MAX_CASE_BYTES
    }

    /// The expression's value, if it has one that fits 64 bits.
    pub fn evaluate(&self, expr: &Expr) -> Option<i64> {
        expr.eval(&self.state.memory).ok()?.try_into().ok()
    }

    pub fn check(&self, conditions: &[Condition]) -> Outcome {
        let broken = conditions.iter().find(|condition| !condition.expr.holds(&self.state.memory));
        broken.map_or(Ok(()), |condition| Err(DeadEnd::Rule(condition.line)))
    }
}

/// Empties a set. A large one is replaced, since clearing takes as long as it has ever been large.
pub fn empty<T>(set: &mut FxHashSet<T>) {
    if set.capacity() > 256 { *set = FxHashSet::default() } else { set.clear() }
}

/// Writes what a source picked, and a space unless it is a letter of a string.
#[inline]
pub fn write(text: &mut Vec<u8>, model: &Model, variable: &Variable, picked: i64, places: u32) {
    let mut digits = itoa::Buffer::new();
    match &variable.kind {
        Kind::Letters(letters) => return text.push(letters[picked as usize] as u8),
        Kind::Words(words) => text.extend_from_slice(model.word(words[picked as usize]).as_bytes()),
        Kind::Numbers(numbers) => {
            text.extend_from_slice(digits.format(numbers[picked as usize]).as_bytes())
        }
        _ if variable.width > 0 => {
            text.extend(format!("{picked:0width$}", width = variable.width).bytes())
        }
        _ if places == 0 => text.extend_from_slice(digits.format(picked).as_bytes()),
        _ => {
            let digits = digits.format(picked.unsigned_abs()).as_bytes();
            text.extend((picked < 0).then_some(b'-'));
            text.extend(std::iter::repeat_n(
                b'0',
                (places as usize + 1).saturating_sub(digits.len()),
            ));
            text.extend_from_slice(digits);
            text.insert(text.len() - places as usize, b'.');
        }
    }
    text.push(b' ');
}
