//! What making and scoring tests work with: a problem, its groups and its programs.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gainsay_core::format::{Case, Input};
use gainsay_core::scan::Strictness;
use gainsay_core::study::{Feature, Study, Tuning};

use super::features::UNGUIDED;
use super::mutable::Mutable;
use crate::attempt::Care;
use crate::candidate::Candidate;
use crate::context::Listener;
use crate::fault::Fault;
use crate::inputs::Inputs;
use crate::parallel::{Deadline, Event, Workers};
use crate::problem::Problem;
use crate::programs::Runnable;
use crate::reference::{Reference, Test};

/// What a built-in problem knows about its cases.
pub trait Guide: Send + Sync {
    fn tuning(&self) -> Tuning;
    /// The case's output and its study. `None` if the solver gives up on it.
    fn study(&self, case: &Case, cancel: &AtomicBool) -> Result<Option<(String, Study)>, Fault>;
    /// Sorts one case's output into a few kinds.
    fn kind_of_answer(&self, output: &str) -> &'static str;
}

/// The rule that a valid input with this right output breaks, if any.
pub type GroupRule = Box<dyn Fn(&Input, &[u8]) -> Option<String> + Send + Sync>;

/// A test group: the inputs that meet some further limits.
#[derive(Default)]
pub struct Group {
    pub name: String,
    pub about: String,
    /// A narrower format, which also draws the group's cases.
    pub inputs: Option<Inputs>,
    pub rule: Option<GroupRule>,
}

impl Group {
    pub fn objection(
        &self,
        input: &Input,
        output: &[u8],
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        if let Some(inputs) = &self.inputs
            && let Err(rule) = inputs.read(input.text().as_bytes(), Strictness::Strict, cancel)?
        {
            return Ok(Some(rule));
        }
        Ok(self.rule.as_ref().and_then(|rule| rule(input, output)))
    }
}

/// A program, or a catalogued mistake.
#[derive(Clone, Copy)]
pub struct Solution<'a> {
    pub name: &'a str,
    pub candidate: &'a dyn Candidate,
}

/// The parts of the work that a limit on time can cut short, each with the percentage of the time
/// at which it ends. The rest is for answering, running and confirming the tests.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    Drawing = 15,
    Weighing = 30,
    Breeding = 36,
    WorstCases = 44,
    Mutants = 62,
    Hunting = 75,
}

/// The time that the work may take, if it is limited.
#[derive(Default)]
pub struct Clock {
    span: Option<(Instant, Duration)>,
    has_cut: AtomicBool,
}

impl Clock {
    pub fn new(started: Instant, time: Option<Duration>) -> Self {
        Clock { span: time.map(|time| (started, time)), has_cut: false.into() }
    }

    /// Whether work was left undone, so that another run may give another result.
    pub fn has_cut(&self) -> bool {
        self.has_cut.load(Relaxed)
    }

    pub(super) fn left(&self, stage: Stage) -> Option<Duration> {
        self.span
            .map(|(started, time)| (time * stage as u32 / 100).saturating_sub(started.elapsed()))
    }

    pub(super) fn is_past(&self, stage: Stage) -> bool {
        let is_past = self.left(stage).is_some_and(|left| left.is_zero());
        self.note_cut(is_past);
        is_past
    }

    pub(super) fn note_cut(&self, is_cut: bool) {
        self.has_cut.fetch_or(is_cut, Relaxed);
    }
}

/// Everything that makes or scores a problem's tests.
#[derive(Clone, Copy)]
pub struct Setter<'a> {
    pub problem: &'a Problem,
    /// Answers inputs of every size.
    pub solver: &'a dyn Reference,
    /// Confirms those answers where it can decide.
    pub oracle: Option<&'a dyn Reference>,
    pub guide: Option<&'a dyn Guide>,
    /// At least one. The last has no further limits.
    pub groups: &'a [Group],
    pub workers: &'a Workers,
    pub seed: u64,
    /// How many cases to weigh, if not the problem's usual number. Hunts scale with it.
    pub cases: Option<u64>,
    /// The accepted solutions that mutants are made of.
    pub originals: &'a [&'a dyn Mutable],
    /// The right programs whose worst cases are looked for.
    pub timed: &'a [Runnable],
    pub clock: &'a Clock,
    pub listener: &'a dyn Listener,
}

impl Setter<'_> {
    pub(super) fn tuning(&self) -> Tuning {
        self.guide.map_or(UNGUIDED, Guide::tuning)
    }

    pub(super) fn budget(&self) -> u64 {
        self.cases.unwrap_or(self.tuning().cases)
    }

    /// An amount of work that is usual for a folder, in proportion to the budget.
    pub(super) fn scaled(&self, usual: Duration) -> Duration {
        usual.mul_f64(self.budget() as f64 / UNGUIDED.cases as f64)
    }

    /// The input with its answer, if the solver decides every case of it.
    pub fn answer(&self, input: Input, cancel: &AtomicBool) -> Result<Option<Test>, Fault> {
        let mut tests = self.solver.answer(input, Care::Quick, cancel)?;
        Ok(tests.pop().filter(|test| tests.is_empty() && test.expected.is_some()))
    }

    /// The results in the order of the items, whatever the jobs.
    pub(super) fn map<T, R: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(T, &AtomicBool) -> Result<R, Fault> + Sync,
    ) -> Result<Vec<R>, Fault> {
        let mut results = Vec::new();
        self.workers.drive(items.into_iter(), Deadline::default(), work, |event| {
            if let Event::Next(result) | Event::Stray(result) = event {
                results.push(result);
            }
            ControlFlow::<()>::Continue(())
        })?;
        match self.workers.interrupt().load(Relaxed) {
            true => Err(Fault::Cancelled),
            false => Ok(results),
        }
    }

    /// As [`map`](Self::map), under a line of progress.
    pub(super) fn stage<T, R: Send>(
        &self,
        name: &str,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator + Send>,
        work: impl Fn(T, &AtomicBool) -> Result<R, Fault> + Sync,
    ) -> Result<Vec<R>, Fault> {
        let items = items.into_iter();
        let progress = self.listener.task(name, items.len() as u64);
        self.map(items, |item, cancel| work(item, cancel).inspect(|_| progress.advance()))
    }

    /// A seed for one part of the work, so that no two parts draw the same choices.
    pub(super) fn seed_for(&self, part: &str, details: &[i64]) -> u64 {
        Feature::new(0, part, details).with(self.seed as i64).key
    }
}

/// An accepted solution in the solver's place. It must answer whatever it is given.
pub struct Accepted<'a>(pub Solution<'a>);

impl Reference for Accepted<'_> {
    fn answer(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        let Solution { name, candidate } = self.0;
        let mut attempt = candidate.run(&input, care, cancel)?;
        if care != Care::Thorough && attempt.as_ref().is_some_and(|a| a.broke.is_some()) {
            attempt = candidate.run(&input, Care::Thorough, cancel)?;
        }
        let Some(attempt) = attempt else { return Ok(vec![Test::undecided(input)]) };
        if let Some((_, detail)) = attempt.broke {
            return Err(Fault::on_input(format!("the solution {name} {detail}"), input.text()));
        }
        Ok(vec![Test::decided(input, attempt.output, "accepted solution")])
    }
}
