//! Keeps the cases that reach new code in the solution or the reference, and varies them.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::choices::Choices;
use gainsay_core::format::{Case, Input};
use gainsay_core::generator::{Dictionary, Draw};
use gainsay_runner::Operands;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::compare::changes;
use super::edit::{Change, Editable, Hints};
use super::tracer::{Maker, Notes, Traced, Tracers, Work};
use crate::reach::{Bulk, Reach};
use crate::search::{Outcome, Round, Source};

/// The corpus changes only between rounds. Shorter ones would keep the workers waiting.
const ROUND: u64 = 48;
/// At most this many of a round's cases follow a comparison, and the rest are random.
const FOLLOWED: usize = 32;
/// One case in this many is drawn afresh, and so are all of the first round's.
const FRESH_RARITY: usize = 8;
const FRESH_SIZES: [u32; 4] = [10, 22, 28, 35];
/// Longer cases are slow to run, and an edit seldom hits the value that matters.
const MAX_CASE_BYTES: usize = 4 << 10;
/// With [`MAX_CASE_BYTES`], this bounds the memory.
const MAX_CORPUS: usize = 1024;
/// Half of the edits go to this many newest cases, which are likeliest to lead further.
const NEWEST: usize = 6;
/// A program that is stopped this often is traced on smaller inputs only.
const PATIENCE: usize = 2;

struct Entry {
    editable: Editable,
    changes: Vec<Change>,
}

/// A comparison to follow.
type Lead = (Arc<Entry>, Change);

/// A case, and the traces of the solution and the reference.
struct Note {
    editable: Editable,
    bulk: Bulk,
    traces: [Option<Traced>; 2],
}

/// What a round's cases are made from.
#[derive(Clone)]
struct Corpus {
    entries: Vec<Arc<Entry>>,
    reaches: [Reach; 2],
    literals: Arc<Dictionary>,
    known: Arc<[Case]>,
    /// The leads for the next cases.
    leads: VecDeque<Lead>,
}

pub struct Coverage<'a> {
    maker: Maker<'a>,
    tracers: &'a Tracers<'a>,
    corpus: Corpus,
    seen: FxHashSet<u64>,
    /// For each piece of code in each program, the least length of a case that has reached it.
    shortest: FxHashMap<(usize, u32), usize>,
    /// The last is followed first.
    leads: Vec<Lead>,
    notes: Notes<Note>,
}

impl<'a> Coverage<'a> {
    pub fn new(
        maker: Maker<'a>,
        tracers: &'a Tracers<'a>,
        literals: Dictionary,
        known: &[Input],
    ) -> Self {
        let cases = known.iter().flat_map(Input::cases);
        let short = cases.filter(|case| case.text.len() <= MAX_CASE_BYTES);
        let corpus = Corpus {
            entries: Vec::new(),
            reaches: [(); 2].map(|()| Reach::new(PATIENCE)),
            literals: Arc::new(literals),
            known: short.take(ROUND as usize).cloned().collect(),
            leads: VecDeque::new(),
        };
        Coverage {
            maker,
            tracers,
            corpus,
            seen: FxHashSet::default(),
            shortest: FxHashMap::default(),
            leads: Vec::new(),
            notes: Notes::new(),
        }
    }

    /// Whether the trace of program `index` has a feature that none before had.
    fn learn(&mut self, index: usize, traced: &Traced) -> bool {
        let before = self.seen.len();
        let features = traced.trace.features.iter();
        self.seen.extend(features.map(|feature| FxBuildHasher.hash_one((index, feature))));
        // Coming nearer to a constant is progress too, though the branch is still the same.
        for Operands { left, right, .. } in
            traced.trace.operands.iter().filter(|o| o.left_is_constant)
        {
            let distance = left.abs_diff(*right).checked_ilog2();
            self.seen.insert(FxBuildHasher.hash_one((index, left, left < right, distance)));
        }
        self.seen.len() > before
    }

    /// Whether a case reaches some code that none before did, or that only far longer ones did.
    fn breaks_ground(&mut self, index: usize, traced: &Traced, length: usize) -> bool {
        let mut is_first = false;
        for place in traced.trace.places() {
            let least = self.shortest.entry((index, place)).or_insert(usize::MAX);
            if length <= *least / 2 {
                (*least, is_first) = (length, true);
            }
        }
        is_first
    }
}

impl Corpus {
    /// `number` is `turn` places into its round.
    fn next_case(&self, maker: Maker, number: u64, turn: usize) -> Option<Editable> {
        let (generator, choices) = (maker.generator, &mut maker.choices(number));
        if let Some(case) = self.known.get(number as usize) {
            return Editable::of(generator, case);
        }
        if let Some((entry, change)) = self.leads.get(turn) {
            return entry.editable.changed(generator, *change, choices);
        }
        if self.entries.is_empty() || choices.one_in(FRESH_RARITY) {
            let draw = Draw { profile: 0, size: choices.one_of(&FRESH_SIZES), company: 1 };
            let none = Dictionary::default();
            let dictionary = if choices.one_in(2) { &self.literals } else { &none };
            return Editable::of(generator, &generator.draw_with(draw, dictionary, choices).ok()?);
        }
        let (entry, donor) = (self.pick(choices), self.pick(choices));
        let hints = Hints {
            changes: &entry.changes,
            constants: &self.literals.values,
            donor: &donor.editable.trace.choices,
        };
        entry.editable.edited(generator, hints, choices)
    }

    /// Of two cases the shorter is taken, since it runs sooner and has fewer values to guess among.
    fn pick(&self, choices: &mut Choices) -> &Entry {
        let count = self.entries.len();
        let first = if choices.one_in(2) { count.saturating_sub(NEWEST) } else { 0 };
        let [a, b] = [(); 2].map(|()| &*self.entries[choices.range(first, count - 1)]);
        if a.editable.length() <= b.editable.length() { a } else { b }
    }

    fn trace(
        &self,
        maker: Maker,
        tracers: &Tracers,
        editable: Option<Editable>,
        cancel: &AtomicBool,
    ) -> Work<Note> {
        let editable = editable.filter(|editable| editable.case.text.len() <= MAX_CASE_BYTES);
        let input = maker.input(editable.as_ref().map(|editable| editable.case.clone()), cancel)?;
        let Some((editable, input)) = editable.zip(input) else { return Ok((None, None)) };
        let (bulk, mut traces) = (Bulk::of(&input), [None, None]);
        for (index, build) in [tracers.solution, tracers.reference].into_iter().enumerate() {
            if self.reaches[index].allows(&bulk) {
                traces[index] = maker.trace(build, &input, cancel)?;
            }
        }
        Ok((Some(input), Some(Note { editable, bulk, traces })))
    }
}

impl<'a> Source<'a> for Coverage<'a> {
    fn propose(&mut self, cases: u64) -> Round<'a> {
        // Leads that the last round didn't get to go back on the pile.
        self.leads.extend(self.corpus.leads.drain(..).rev());
        self.corpus
            .leads
            .extend(self.leads.drain(self.leads.len().saturating_sub(FOLLOWED)..).rev());
        let (maker, tracers, corpus) = (self.maker, self.tracers, self.corpus.clone());
        let first = self.notes.next;
        self.notes.round(first..first + cases.min(ROUND), move |number, cancel| {
            let case = corpus.next_case(maker, number, (number - first) as usize);
            corpus.trace(maker, tracers, case, cancel)
        })
    }

    fn observe(&mut self, outcome: &Outcome) {
        self.corpus.leads.pop_front();
        let Some(Note { editable, bulk, traces }) = self.notes.take(outcome) else { return };
        let (mut is_new, mut is_first, mut is_slow) = (false, false, false);
        let mut operands = Vec::new();
        // Where the reference has no answer, a wrong one can't be seen.
        let is_decided =
            outcome.tally.undecided == 0 || self.maker.problem.reference.runnable().is_none();
        for (index, traced) in traces.into_iter().enumerate() {
            let Some(traced) = traced else { continue };
            if traced.was_stopped {
                self.corpus.reaches[index].strike(bulk);
                is_slow = true;
            } else if is_decided {
                self.corpus.reaches[index].manage(&bulk);
                is_new |= self.learn(index, &traced);
                is_first |= self.breaks_ground(index, &traced, editable.length());
                operands.extend(traced.trace.operands);
            }
        }
        if !(is_new || is_first) || is_slow || outcome.failures().next().is_some() {
            return;
        }
        let entry = Arc::new(Entry { changes: changes(&editable, &operands), editable });
        if is_first {
            self.leads.extend(entry.changes.iter().rev().map(|&change| (entry.clone(), change)));
        }
        if self.corpus.entries.len() == MAX_CORPUS {
            self.corpus.entries.remove(0);
        }
        self.corpus.entries.push(entry);
    }
}
