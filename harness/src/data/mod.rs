//! Judge data for any problem: choosing tests by what they catch, and scoring anyone's tests.
//!
//! `pool` weighs many cases, `draft` deals the most telling ones into files, `kills` runs the
//! known wrong solvers on those, `hunt` finds cases for any that get through, and `confirm` holds
//! the answers against the oracle. Everything is counted and nothing timed, so results repeat.

mod confirm;
mod draft;
mod features;
mod hunt;
mod kills;
mod limits;
mod make;
mod mutate;
mod pool;
mod score;
mod special;

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use gainsay_core::format::{Case, Input};
use gainsay_core::scan::Strictness;
use gainsay_core::study::{Study, Tuning};

use crate::fault::Fault;
use crate::inputs::Inputs;
use crate::matchup::Matchup;
use crate::parallel::{Deadline, Event, Workers};
use crate::problem::{Candidate, Care, Problem, Reference, Test};
pub use confirm::Confirmation;
pub use draft::Tier;
pub use hunt::Hunt;
pub use kills::{Mark, Record};
pub use limits::Limit;
pub use make::{Data, DataFile, Plan};
pub use pool::Pool;
pub use score::{Duplicate, FileScore, GivenFile, Score};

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

/// A solver that the tests should reject.
#[derive(Clone, Copy)]
pub struct Solution<'a> {
    pub name: &'a str,
    pub candidate: &'a dyn Candidate,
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
    /// Is told of each stage as it begins.
    pub progress: &'a (dyn Fn(&str) + Sync),
}

impl<'a> Setter<'a> {
    fn tuning(&self) -> Tuning {
        self.guide.map_or(features::UNGUIDED, Guide::tuning)
    }

    fn budget(&self) -> u64 {
        self.cases.unwrap_or(self.tuning().cases)
    }

    fn matchup(&self, solution: Solution<'a>) -> Matchup<'a> {
        Matchup::new(self.problem, solution.candidate).against(self.solver)
    }

    /// The input with its answer, if the solver decides every case of it.
    pub fn answer(&self, input: Input, cancel: &AtomicBool) -> Result<Option<Test>, Fault> {
        let mut tests = self.solver.answer(input, Care::Quick, cancel)?;
        Ok(tests.pop().filter(|test| tests.is_empty() && test.expected.is_some()))
    }

    /// The results in the order of the items, whatever the jobs.
    fn map<T, R: Send>(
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
        match self.workers.interrupt().load(std::sync::atomic::Ordering::Relaxed) {
            true => Err(Fault::Cancelled),
            false => Ok(results),
        }
    }

    /// A seed for one part of the work, so that no two parts draw the same choices.
    fn seed_for(&self, part: &str, details: &[i64]) -> u64 {
        gainsay_core::study::Feature::new(0, part, details).with(self.seed as i64).key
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
