//! Which tests kill which mutants of the accepted solutions.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::mutable::{Mutant, Mutants};
use super::setter::{Setter, Solution, Stage};
use crate::attempt::Care;
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::reference::Test;

/// A test up to this long costs little more than starting the program.
pub const SHORT_BYTES: usize = 8 << 10;
/// Short tests are run in batches of this many, between which killed mutants drop out.
const BATCH: usize = 24;
/// So many tests reach all of a solution that is worth mutating.
const REACHING_TESTS: usize = 200;

impl Mutant<'_> {
    pub(super) fn solution(&self) -> Solution<'_> {
        Solution { name: &self.change.file, candidate: &*self.candidate }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct MutantTally {
    pub killed: usize,
    /// Some valid input kills each of these, and no test does.
    pub missed: usize,
    /// No input was found that tells these from the original.
    pub set_aside: usize,
}

/// How one mutant fared on tests that are known by their numbers.
#[derive(Clone, Debug, Default)]
pub(super) struct Screening {
    pub passed: FxHashSet<usize>,
    pub killers: Vec<usize>,
    /// The least that one of its runs is estimated to have cost.
    pub cheapest: Option<Duration>,
    /// Whether it has broken a limit, which is too costly to see again and again.
    pub is_slow: bool,
}

impl Screening {
    fn is_settled(&self, enough: usize) -> bool {
        self.killers.len() >= if self.is_slow { 1 } else { enough }
    }
}

/// What one run of a mutant showed.
struct Tried {
    is_killed: bool,
    is_slow: bool,
    cost: Duration,
}

impl<'a> Setter<'a> {
    /// The mutants of each accepted solution whose control passes these tests.
    pub(super) fn mutants(&self, tests: &[(usize, &Test)]) -> Result<Vec<Mutant<'a>>, Fault> {
        let built = self.stage("building mutants", self.originals, |original, cancel| {
            for (_, test) in tests.iter().take(REACHING_TESTS) {
                if !self.clock.is_past(Stage::Mutants) {
                    original.coverage(&test.input, cancel)?;
                }
            }
            let Some(Mutants { control, list }) = original.mutants()? else { return Ok(None) };
            for (_, test) in tests.iter().take(2 * BATCH) {
                if self.try_mutant(&*control, test, cancel)?.is_some_and(|tried| tried.is_killed) {
                    return Ok(None);
                }
            }
            Ok(Some(list))
        })?;
        for (original, _) in self.originals.iter().zip(&built).filter(|(_, list)| list.is_none()) {
            let name = original.name();
            self.listener
                .remark(&format!("{name} gives no mutants: it doesn't work with them built in"));
        }
        Ok(built.into_iter().flatten().flatten().collect())
    }

    /// Runs each mutant on the tests in turn, until `enough` have killed it or `budget` is spent.
    pub(super) fn screen(
        &self,
        mutants: &[Mutant],
        screenings: &mut [Screening],
        tests: &[(usize, &Test)],
        enough: usize,
        budget: &mut Duration,
    ) -> Result<(), Fault> {
        let is_short = |(_, test): &(usize, &Test)| test.input.text().len() <= SHORT_BYTES;
        let runs = tests.chunk_by(|a, b| is_short(a) && is_short(b));
        let batches: Vec<_> = runs.flat_map(|run| run.chunks(BATCH)).collect();
        let progress = self.listener.task("running mutants", batches.len() as u64);
        for batch in batches {
            let is_limited = *budget != Duration::MAX;
            if budget.is_zero() || is_limited && self.clock.is_past(Stage::Mutants) {
                break;
            }
            let live =
                mutants.iter().zip(screenings.iter_mut()).filter(|(_, s)| !s.is_settled(enough));
            let costs = self.map(live, |(mutant, screening), cancel| {
                let mut spent = Duration::ZERO;
                for &(number, test) in batch {
                    if screening.is_settled(enough) || screening.passed.contains(&number) {
                        continue;
                    }
                    let Some(Tried { is_killed, is_slow, cost }) =
                        self.try_mutant(&*mutant.candidate, test, cancel)?
                    else {
                        continue;
                    };
                    spent += cost;
                    screening.is_slow |= is_slow;
                    screening.cheapest =
                        screening.cheapest.into_iter().chain([cost]).filter(|c| !c.is_zero()).min();
                    screening.killers.extend(is_killed.then_some(number));
                    screening.passed.extend((!is_killed).then_some(number));
                }
                Ok(spent)
            })?;
            if is_limited {
                *budget = budget.saturating_sub(costs.into_iter().sum());
            }
            progress.advance();
        }
        Ok(())
    }

    /// As [`screen`](Self::screen) for a first kill. Only the long tests, which come last, are paid for.
    pub(super) fn screen_files(
        &self,
        mutants: &[Mutant],
        screenings: &mut [Screening],
        tests: &[(usize, &Test)],
        budget: &mut Duration,
    ) -> Result<(), Fault> {
        let (short, long): (Vec<_>, Vec<_>) =
            tests.iter().copied().partition(|(_, test)| test.input.text().len() <= SHORT_BYTES);
        self.screen(mutants, screenings, &short, 1, &mut { Duration::MAX })?;
        self.screen(mutants, screenings, &long, 1, budget)
    }

    /// `None` if nothing can be told.
    fn try_mutant(
        &self,
        mutant: &dyn Candidate,
        test: &Test,
        cancel: &AtomicBool,
    ) -> Result<Option<Tried>, Fault> {
        let Some(expected) = test.expected.as_deref() else { return Ok(None) };
        let Some(attempt) = mutant.run(&test.input, Care::Quick, cancel)? else { return Ok(None) };
        let objection = || {
            self.problem.judge.objection(
                &test.input,
                expected,
                &attempt.output,
                Care::Quick,
                cancel,
            )
        };
        let is_killed = attempt.broke.is_some()
            || attempt.output != expected
                && unless_faulty(objection())?.is_none_or(|why| why.is_some());
        let is_slow = attempt.broke.is_some_and(|(kind, _)| kind.verdict.is_limit());
        Ok(Some(Tried { is_killed, is_slow, cost: attempt.usage.cpu }))
    }
}

/// A mutant's garbage may break a checker, which is no reason to stop.
pub(super) fn unless_faulty<T>(result: Result<T, Fault>) -> Result<Option<T>, Fault> {
    match result {
        Err(Fault::Cancelled) => Err(Fault::Cancelled),
        result => Ok(result.ok()),
    }
}
