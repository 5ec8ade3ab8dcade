//! Makes a failing input smaller, keeping it valid and its failure of the same kind.
//!
//! Passes propose inputs, and [`Shrinker::attempt`] keeps one only if it is smaller and fails, so
//! shrinking ends. Nothing is random: unless time runs out, the result repeats.

mod cases;
pub(crate) mod items;
mod sweep;
mod tape;
mod text;

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use gainsay_core::format::{Case, Input, Packing};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::fault::Fault;
use crate::finding::Finding;
use crate::inputs::Inputs;

/// Runs the candidate on a valid input.
pub type Probe<'a> = &'a dyn Fn(Input) -> Result<Option<Finding>, Fault>;

/// Where the search that met the failure stood: a supplier is asked for the inputs after it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Resume {
    pub seed: u64,
    pub index: u64,
}

pub struct Shrunk {
    /// Ever smaller findings. The last is the smallest.
    pub steps: Vec<Finding>,
    /// False if time ran out or the user interrupted.
    pub finished: bool,
}

/// Time ran out, or the user interrupted.
#[derive(Debug)]
struct Stop;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tried {
    /// The input was smaller and failed: it is now the best.
    Kept,
    /// It passed, failed in another way, or was no smaller.
    Dropped,
    /// The validator refused it, so the candidate wasn't run.
    Invalid,
}

/// In a list longer than this, a width is given up once `FUTILE` ranges have failed to shorten it.
const LONG_LIST: usize = 2_000;
const FUTILE: usize = 8;
/// An input longer than this is costly to edit, and nobody reads it to its end.
const LONG_BYTES: usize = 8 << 10;
/// Shrinking a long input ends once it has tried inputs of this many bytes in all without gaining a
/// twentieth: about a hundred and fifty tries at a megabyte.
const STALLED_BYTES: usize = 150 << 20;
/// Earlier steps are thinned out to at most this many.
const MAX_STEPS: usize = 32;

struct Shrinker<'a> {
    inputs: &'a Inputs,
    packing: Packing,
    probe: Probe<'a>,
    cancel: &'a AtomicBool,
    deadline: Instant,
    best: Finding,
    earlier: Vec<Finding>,
    passed: FxHashSet<u64>,
    refused: FxHashSet<u64>,
    /// How often the candidate has been run.
    probes: usize,
    /// The best input's length at the last real gain, and the bytes tried since.
    stall: (usize, usize),
}

pub fn shrink(
    inputs: &Inputs,
    start: Finding,
    probe: Probe,
    resume: Resume,
    deadline: Instant,
    cancel: &AtomicBool,
) -> Shrunk {
    let mut shrinker = Shrinker {
        inputs,
        packing: inputs.packing(),
        probe,
        cancel,
        deadline,
        best: start,
        earlier: Vec::new(),
        passed: FxHashSet::default(),
        refused: FxHashSet::default(),
        probes: 0,
        stall: (usize::MAX, 0),
    };
    let finished = shrinker.run(resume).is_ok();
    let mut steps = shrinker.earlier;
    steps.push(shrinker.best);
    Shrunk { steps, finished }
}

impl Shrinker<'_> {
    fn run(&mut self, resume: Resume) -> Result<(), Stop> {
        let Some(generator) = self.inputs.generator() else {
            let has_validator = self.inputs.validator.is_some();
            return if has_validator { self.edit_text() } else { self.sweep_supplier(resume) };
        };
        self.isolate_a_case()?;
        self.for_a_while(|shrinker| shrinker.sweep_shapes(generator))?;
        self.edit_until_stuck()?;
        // Edits can end in a local minimum, so look afresh among the inputs that are smaller still.
        let stuck = self.best.input.clone();
        self.for_a_while(|shrinker| shrinker.sweep_levels(generator))?;
        self.for_a_while(|shrinker| shrinker.sweep_random(generator))?;
        if self.best.input != stuck {
            self.edit_until_stuck()?;
        }
        Ok(())
    }

    fn edit_until_stuck(&mut self) -> Result<(), Stop> {
        loop {
            let before = self.best.input.clone();
            self.delete_cases()?;
            self.simplify_cases()?;
            self.edit_tapes()?;
            if self.best.input == before {
                return Ok(());
            }
        }
    }

    /// A sweep mostly finds nothing, so with a slow candidate it gets only part of the time left.
    fn for_a_while(
        &mut self,
        sweep: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (now, deadline) = (Instant::now(), self.deadline);
        self.deadline = now + deadline.saturating_duration_since(now) / 4;
        let swept = sweep(self);
        self.deadline = deadline;
        swept.or_else(|Stop| self.check_time())
    }

    fn check_time(&self) -> Result<(), Stop> {
        let over = self.cancel.load(Ordering::Relaxed) || Instant::now() >= self.deadline;
        if over { Err(Stop) } else { Ok(()) }
    }

    fn check_progress(&mut self, tried: usize) -> Result<(), Stop> {
        let bytes = self.best.input.text().len();
        if bytes < self.stall.0 - self.stall.0 / 20 || bytes <= LONG_BYTES {
            self.stall = (bytes, 0);
        }
        self.stall.1 += tried;
        // Without a grammar, most tries only cost a validator's run, and gains come in bursts.
        if self.stall.1 > STALLED_BYTES && self.inputs.generator().is_some() {
            Err(Stop)
        } else {
            Ok(())
        }
    }

    /// Keeps the input if it is valid, smaller than the best, and fails in the same way.
    fn attempt(&mut self, input: Input) -> Result<Tried, Stop> {
        self.check_time()?;
        self.check_progress(input.text().len())?;
        let key = FxBuildHasher.hash_one(input.text());
        if !input.is_smaller_than(&self.best.input) || self.passed.contains(&key) {
            return Ok(Tried::Dropped);
        }
        if self.refused.contains(&key) || !self.is_valid(&input)? {
            self.refused.insert(key);
            return Ok(Tried::Invalid);
        }
        let Some(finding) = self.failure_on(input)? else {
            self.passed.insert(key);
            return Ok(Tried::Dropped);
        };
        if self.earlier.len() == MAX_STEPS {
            self.earlier = self.earlier.drain(..).step_by(2).collect();
        }
        self.earlier.push(std::mem::replace(&mut self.best, finding));
        Ok(Tried::Kept)
    }

    /// [`attempt`](Self::attempt) for these cases as one input.
    fn keeps(&mut self, cases: Vec<Case>) -> Result<bool, Stop> {
        let Some(input) = self.packing.join(cases) else { return Ok(false) };
        Ok(matches!(self.attempt(input)?, Tried::Kept))
    }

    fn is_valid(&self, input: &Input) -> Result<bool, Stop> {
        let Some(validator) = &self.inputs.validator else { return Ok(true) };
        match validator.accepts(input.text().as_bytes(), self.cancel) {
            Err(Fault::Cancelled) => Err(Stop),
            accepts => Ok(accepts == Ok(true)),
        }
    }

    /// A fault of the jury's on an edited input only rules that input out: the finding stands.
    fn failure_on(&mut self, input: Input) -> Result<Option<Finding>, Stop> {
        self.probes += 1;
        let cases = input.cases().len();
        match (self.probe)(input) {
            Err(Fault::Cancelled) => Err(Stop),
            result => Ok(result.ok().flatten().filter(|finding| {
                finding.failure.kind == self.best.failure.kind
                    && finding.input.cases().len() == cases
            })),
        }
    }

    fn cases(&self) -> Vec<Case> {
        self.best.input.cases().to_vec()
    }
}

/// Bisects between two values, for the failing one that lies nearest to the passing one.
fn bisect(
    mut failing: i64,
    mut passing: i64,
    mut keeps: impl FnMut(i64) -> Result<bool, Stop>,
) -> Result<(), Stop> {
    while failing.abs_diff(passing) > 1 {
        let middle = failing.midpoint(passing);
        *(if keeps(middle)? { &mut failing } else { &mut passing }) = middle;
    }
    Ok(())
}

/// Offers `edit` ever shorter ranges of a list, back to front: halves, quarters, and so on.
/// `edit` returns the list's length afterwards.
fn in_ranges<E>(
    mut length: usize,
    mut edit: impl FnMut(std::ops::Range<usize>) -> Result<usize, E>,
) -> Result<(), E> {
    let mut width = length;
    while width > 0 {
        let (mut end, before) = (length, length);
        while end > 0 && (length <= LONG_LIST || length < before || before - end < FUTILE * width) {
            let start = end.saturating_sub(width);
            length = edit(start..end)?;
            end = start.min(length);
        }
        width = if width == 1 { 0 } else { width.div_ceil(2).min(length) };
    }
    Ok(())
}
