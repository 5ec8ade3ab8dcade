//! Where a search takes its inputs from.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;

use crate::fault::Fault;
use crate::finding::Failure;
use crate::judge::Evaluation;
use crate::stream::{Position, Shard, Stream};
use crate::tally::Tally;

/// Makes a proposal's inputs, on a worker.
pub type Make<'a> = Box<dyn FnOnce(&AtomicBool) -> Result<Vec<Input>, Fault> + Send + 'a>;
/// A round's proposals. They are fixed before any is run, so results don't depend on the jobs.
pub type Round<'a> = Box<dyn Iterator<Item = Proposal<'a>> + Send + 'a>;

/// Proposes inputs in rounds, and observes what came of them.
pub trait Source<'a> {
    /// The next round, of about `cases` cases at most. Time may end it after its first proposal.
    fn propose(&mut self, cases: u64) -> Round<'a>;

    /// Is told of each proposal that was run, in order.
    fn observe(&mut self, outcome: &Outcome);

    /// Whether it has nothing more to propose.
    fn is_exhausted(&self) -> bool {
        false
    }

    /// Names the input that begins with this case, so that the user can make it again.
    fn describe(&self, _case: u64) -> Option<String> {
        None
    }

    /// What it has covered completely with cases that were compared and passed, in words.
    fn coverage(&self) -> Option<String> {
        None
    }
}

/// The work of making and running one input, or a few.
pub struct Proposal<'a> {
    pub place: Place,
    /// Whether it runs in a fresh process, which keeps the fast path honest.
    pub is_fresh: bool,
    pub make: Make<'a>,
}

/// Where in its source a proposal stands.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub cases: Range<u64>,
    /// From 0 to 100, or 0 if the source doesn't choose sizes.
    pub size: u32,
    /// Where a stream stands after it.
    pub after: Position,
    /// The name of the shape that it has, if any.
    pub shape: Option<String>,
}

/// What came of a proposal.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub place: Place,
    pub evaluations: Vec<Evaluation>,
    /// The sum of the evaluations' tallies.
    pub tally: Tally,
    /// Whether an input was withheld, since the candidate broke a limit on one no larger.
    pub was_withheld: bool,
    /// Whether an earlier proposal was cancelled at the deadline.
    pub is_stray: bool,
}

impl Outcome {
    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.evaluations.iter().filter_map(|evaluation| evaluation.failure.as_ref())
    }
}

/// Inputs that are already at hand.
pub struct Listed {
    inputs: Arc<[Input]>,
    next: usize,
    is_fresh: bool,
}

impl Listed {
    pub fn new(inputs: impl IntoIterator<Item = Input>) -> Self {
        Listed { inputs: inputs.into_iter().collect(), next: 0, is_fresh: false }
    }

    /// Runs each in a fresh process.
    pub fn fresh(self) -> Self {
        Listed { is_fresh: true, ..self }
    }
}

impl<'a> Source<'a> for Listed {
    fn propose(&mut self, _: u64) -> Round<'a> {
        let (inputs, is_fresh) = (self.inputs.clone(), self.is_fresh);
        Box::new((self.next..inputs.len()).map(move |index| {
            let (input, index) = (inputs[index].clone(), index as u64);
            let place = Place { cases: index..index + 1, ..Place::default() };
            Proposal { place, is_fresh, make: Box::new(|_| Ok(vec![input])) }
        }))
    }

    fn observe(&mut self, outcome: &Outcome) {
        self.next = outcome.place.cases.end as usize;
    }

    fn is_exhausted(&self) -> bool {
        self.next == self.inputs.len()
    }
}

/// The inputs of a stream, in order.
pub struct Streamed<'a> {
    stream: Arc<Stream<'a>>,
    position: Position,
    end: u64,
    shard: Shard,
    checks_fast_path: bool,
    /// Whether every case so far was compared and passed.
    is_unbroken: bool,
    covered: Option<String>,
}

/// Fresh runs come at each power of two from here on, so their share of the time stays small.
const FIRST_SPOT_CHECK: u64 = 1024;

impl<'a> Streamed<'a> {
    pub fn new(stream: Stream<'a>) -> Self {
        Streamed {
            stream: Arc::new(stream),
            position: Position::default(),
            end: u64::MAX,
            shard: Shard::WHOLE,
            checks_fast_path: false,
            is_unbroken: true,
            covered: None,
        }
    }

    /// Only one shard's inputs, from a position up to case `end`.
    pub fn part(self, position: Position, end: u64, shard: Shard) -> Self {
        Streamed { position, end, shard, ..self }
    }

    /// Runs the first input in a fresh process, and ever fewer of the later ones.
    pub fn with_spot_checks(self) -> Self {
        Streamed { checks_fast_path: true, ..self }
    }
}

impl<'a> Source<'a> for Streamed<'a> {
    fn propose(&mut self, cases: u64) -> Round<'a> {
        let end = self.position.case.saturating_add(cases).min(self.end);
        let (stream, checks) = (self.stream.clone(), self.checks_fast_path);
        Box::new(self.stream.batches(self.position.clone(), end, self.shard).map(
            move |mut batch| {
                let is_spot = batch.cases.start == 0
                    || batch.number >= FIRST_SPOT_CHECK && batch.number.is_power_of_two();
                let after = std::mem::take(&mut batch.after);
                let place =
                    Place { cases: batch.cases.clone(), size: batch.size, after, shape: None };
                let stream = stream.clone();
                let make: Make = Box::new(move |cancel| stream.make(&mut batch, cancel));
                Proposal { place, is_fresh: checks && is_spot, make }
            },
        ))
    }

    fn observe(&mut self, outcome: &Outcome) {
        self.is_unbroken &= outcome.tally.undecided == 0
            && !outcome.was_withheld
            && !outcome.is_stray
            && outcome.failures().next().is_none();
        if self.is_unbroken && outcome.place.after.level > self.position.level {
            self.covered = self.stream.coverage(&outcome.place.after);
        }
        self.position.clone_from(&outcome.place.after);
    }

    fn is_exhausted(&self) -> bool {
        self.position.case >= self.end || self.stream.ends_at(&self.position)
    }

    fn describe(&self, case: u64) -> Option<String> {
        Some(self.stream.describe(case))
    }

    fn coverage(&self) -> Option<String> {
        self.covered.clone()
    }
}
