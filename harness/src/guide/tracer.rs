//! What the guided sources share: making valid inputs, tracing them on a worker, and handing what
//! was seen back to the source.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gainsay_core::choices::Choices;
use gainsay_core::format::{Case, Input};
use gainsay_core::generator::{Draw, Generator};
use gainsay_core::threads::lock;
use gainsay_runner::Trace;
use rustc_hash::FxHashMap;

use crate::attempt::Care;
use crate::fault::Fault;
use crate::problem::Problem;
use crate::reference::Test;
use crate::search::{Make, Outcome, Pending, Place, Proposal, Round};
use crate::variants::Variant;

/// A traced run is stopped after this long: guidance lives on many quick runs.
const TRACE_TIME: Duration = Duration::from_millis(300);

/// The traced builds.
pub struct Tracers<'a> {
    pub solution: &'a Variant<'a>,
    pub reference: &'a Variant<'a>,
}

/// Either build is enough, but a search that must repeat has to know which there are.
impl Pending for Tracers<'_> {
    fn is_available(&self) -> Option<bool> {
        let (solution, reference) = (self.solution.is_available(), self.reference.is_available());
        Some(solution? | reference?)
    }
}

#[derive(Clone, Copy)]
pub struct Maker<'a> {
    pub problem: &'a Problem,
    pub generator: &'a dyn Generator,
    pub seed: u64,
}

/// What a traced run showed.
pub struct Traced {
    pub trace: Trace,
    /// If so, the trace ends wherever the clock stopped it.
    pub was_stopped: bool,
}

impl Maker<'_> {
    pub fn choices(&self, number: u64) -> Choices<'static> {
        Choices::random(self.seed, number)
    }

    pub fn draw(&self, profile: usize, size: u32, choices: &mut Choices) -> Option<Case> {
        self.generator.draw(Draw { profile, size, company: 1 }, choices).ok()
    }

    /// The inputs that hold these cases, but for any that a validator program refuses.
    pub fn inputs(&self, cases: Vec<Case>, cancel: &AtomicBool) -> Result<Vec<Input>, Fault> {
        self.problem.inputs.keep_valid(self.problem.inputs.packing().pack(cases), cancel)
    }

    pub fn input(&self, case: Option<Case>, cancel: &AtomicBool) -> Result<Option<Input>, Fault> {
        Ok(self.inputs(Vec::from_iter(case), cancel)?.pop())
    }

    /// `None` if there is no such build, or it gave no trace.
    pub fn trace(
        &self,
        build: &Variant,
        input: &Input,
        cancel: &AtomicBool,
    ) -> Result<Option<Traced>, Fault> {
        let Some(program) = build.get() else { return Ok(None) };
        let (test, care) = (Test::undecided(input.clone()), Care::Within(TRACE_TIME));
        let evaluation = match self.problem.judge.evaluate(test, program, care, cancel) {
            // No verdict, not even on the jury, rests on a traced build.
            Err(fault) if fault != Fault::Cancelled => return Ok(None),
            evaluation => evaluation?,
        };
        let was_stopped = evaluation.failure.is_some_and(|failure| failure.kind.verdict.is_limit());
        Ok(evaluation.trace.map(|trace| Traced { trace, was_stopped }))
    }
}

/// What workers have noted about a round's proposals. The source takes each note when it observes
/// that proposal, so what it learns doesn't depend on which worker was quicker.
pub struct Notes<T> {
    by_number: Arc<Mutex<FxHashMap<u64, T>>>,
    /// The number of the first proposal that hasn't been observed.
    pub next: u64,
}

/// The input for the search to judge, if any, and the note.
pub type Work<T> = Result<(Option<Input>, Option<T>), Fault>;

impl<'a, T: Send + 'a> Notes<T> {
    pub fn new() -> Self {
        Notes { by_number: Arc::default(), next: 0 }
    }

    /// One proposal for each number, of one case.
    pub fn round(
        &mut self,
        numbers: Range<u64>,
        work: impl Fn(u64, &AtomicBool) -> Work<T> + Send + Sync + 'a,
    ) -> Round<'a> {
        self.by_number = Arc::default();
        let shared = Arc::new((work, self.by_number.clone()));
        Box::new(numbers.map(move |number| {
            let shared = shared.clone();
            let make: Make = Box::new(move |cancel| {
                let (work, notes) = &*shared;
                let (input, note) = work(number, cancel)?;
                lock(notes).extend(note.map(|note| (number, note)));
                Ok(Vec::from_iter(input))
            });
            let place = Place { cases: number..number + 1, ..Place::default() };
            Proposal { place, is_fresh: false, make }
        }))
    }

    pub fn take(&mut self, outcome: &Outcome) -> Option<T> {
        self.next = outcome.place.cases.end;
        lock(&self.by_number).remove(&outcome.place.cases.start)
    }
}
