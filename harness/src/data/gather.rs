//! Fills the pool: draws cases, breeds from the best, looks for worst cases, and runs the mutants.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::choices::Choices;
use gainsay_core::format::Case;
use gainsay_core::generator::Generator;
use rustc_hash::FxHashSet;

use super::draft::{DraftFile, draft};
use super::mutants::Screening;
use super::pool::{Origin, Pool, key};
use super::setter::{Setter, Stage};
use super::tier::Tier;
use super::{edits, features};
use crate::fault::Fault;
use crate::jury::Oracle;

/// Of every 5 cases, how many are drawn. The others are bred.
const DRAWN_FIFTHS: u64 = 2;
/// More rounds with fewer cases each no longer climb any higher.
const ROUNDS: u64 = 9;
/// Twins come in the last rounds, when their originals are the ones that will be kept.
const TWIN_ROUNDS: u64 = 2;
/// An edit of a longer case changes too little of it.
const PARENT_BYTES: usize = 4 << 10;
/// A mutant is run until this many cases kill it, so that the draft has some to choose from.
const KILLERS: usize = 12;
/// About half a minute of CPU time for running mutants on the pool.
const SCREENING: Duration = Duration::from_secs(24);

impl<'a> Setter<'a> {
    /// Weighs about as many cases as the budget says, for so many files. `given` are the setter's own.
    pub fn pool(&self, given: Vec<Case>, files: usize) -> Result<Pool<'a>, Fault> {
        let solver = Oracle::new(self.solver);
        let mut pool = self.drawn_pool(given, files, &solver)?;
        for round in 0..ROUNDS {
            let Some(generator) = self.problem.inputs.generator() else { break };
            self.breed(&mut pool, generator, round, files, &solver)?;
        }
        self.add_worst_cases(&mut pool, &solver)?;
        self.add_kills(&mut pool)?;
        Ok(pool)
    }

    pub(super) fn drawn_pool(
        &self,
        given: Vec<Case>,
        files: usize,
        solver: &Oracle,
    ) -> Result<Pool<'a>, Fault> {
        let (mut pool, own) = (Pool::default(), Origin { is_given: true, ..Origin::default() });
        let weighed =
            self.map(given, |case, cancel| self.weigh(case, own.clone(), solver, cancel))?;
        self.add(&mut pool, weighed.into_iter().flatten());

        let fifths = if self.problem.inputs.generator().is_some() { DRAWN_FIFTHS } else { 5 };
        let orders = self.orders(self.budget() * fifths / 5, files);
        let is_late = || self.clock.is_past(Stage::Drawing);
        let drawn =
            self.stage("drawing cases", orders.iter().enumerate(), |(number, order), cancel| {
                match order.is_essential || !is_late() {
                    true => self.draw(order, number as i64, cancel),
                    false => Ok(Vec::new()),
                }
            })?;
        let (mut seen, mut cases) = (FxHashSet::default(), Vec::new());
        for (order, drawn) in orders.iter().zip(drawn) {
            let new = drawn.into_iter().filter(|(case, _)| seen.insert(key(&case.text)));
            cases.extend(
                new.enumerate().map(|(place, drawn)| (order.is_essential && place < 2, drawn)),
            );
        }
        let weighed =
            self.stage("weighing cases", cases, |(is_essential, (case, origin)), cancel| {
                match is_essential || !self.clock.is_past(Stage::Weighing) {
                    true => self.weigh(case, origin, solver, cancel),
                    false => Ok(None),
                }
            })?;
        self.add(&mut pool, weighed.into_iter().flatten());
        if pool.entries.is_empty() {
            return Err(Fault::jury("no case could be made and answered"));
        }
        Ok(pool)
    }

    fn breed(
        &self,
        pool: &mut Pool,
        generator: &dyn Generator,
        round: u64,
        files: usize,
        solver: &Oracle,
    ) -> Result<(), Fault> {
        let parents = parents(pool, &draft(self, pool, files));
        let (known, is_twin) = (&*pool, round + TWIN_ROUNDS >= ROUNDS);
        let breed = |index: usize, cancel: &AtomicBool| {
            let dice = &mut Choices::random(self.seed_for("breed", &[round as i64]), index as u64);
            let parent = dice.one_of(&parents);
            let edit = if is_twin { edits::twin } else { edits::variant };
            let case = edit(generator, &known.entries[parent].case, dice);
            let Some(case) =
                case.filter(|case| !known.has(case) && !self.clock.is_past(Stage::Breeding))
            else {
                return Ok(None);
            };
            self.weigh(
                case,
                Origin { twin_of: is_twin.then_some(parent), ..Origin::default() },
                solver,
                cancel,
            )
        };
        let count =
            if parents.is_empty() { 0 } else { self.budget() * (5 - DRAWN_FIFTHS) / 5 / ROUNDS };
        let name = format!("breeding cases, round {} of {ROUNDS}", round + 1);
        let weighed = self.stage(&name, 0..count as usize, breed)?;
        self.add(pool, weighed.into_iter().flatten());
        Ok(())
    }

    fn add_worst_cases(&self, pool: &mut Pool, solver: &Oracle) -> Result<(), Fault> {
        let searches: Vec<_> = (0..self.groups.len())
            .rev()
            .flat_map(|g| self.timed.iter().map(move |p| (g, p)))
            .collect();
        let progress = self.listener.task("searching for worst cases", searches.len() as u64);
        for (group, program) in searches {
            let admitted = pool.entries.iter().filter(|entry| entry.groups[group].is_some());
            let longest = admitted.map(|entry| entry.case.text.len()).max().unwrap_or(0);
            // No solution is too slow for so little, unless it is for every input.
            if longest > PARENT_BYTES && !self.clock.is_past(Stage::WorstCases) {
                let narrower = self.groups[group].inputs.as_ref();
                let origin =
                    Origin { group: narrower.map(|_| group), is_worst: true, ..Origin::default() };
                for case in self.worst_cases(program, group, longest / 8)? {
                    let case =
                        narrower.map_or(Ok(case.clone()), |inputs| self.reread(inputs, case))?;
                    // A worst case is often a shape that has been drawn already.
                    let known = pool.entries.iter_mut().filter(|entry| entry.case == case);
                    known.for_each(|entry| entry.origin.is_worst = true);
                    let weighed =
                        self.weigh(case, origin.clone(), solver, self.workers.interrupt())?;
                    self.add(pool, weighed);
                }
            }
            progress.advance();
        }
        Ok(())
    }

    /// Makes "kills this mutant" a feature of the short cases, worth more the fewer have it.
    fn add_kills(&self, pool: &mut Pool<'a>) -> Result<(), Fault> {
        let tests = self.short_tests(pool);
        let tests: Vec<_> = tests.iter().map(|(entry, test)| (*entry, test)).collect();
        pool.mutants = self.mutants(&tests)?;
        let mut screenings = vec![Screening::default(); pool.mutants.len()];
        self.screen(&pool.mutants, &mut screenings, &tests, KILLERS, &mut self.scaled(SCREENING))?;
        for (number, Screening { killers, passed, .. }) in screenings.iter().enumerate() {
            let feature = pool.index(features::of_kill(number, killers.len(), passed.len()));
            killers.iter().for_each(|&entry| pool.entries[entry].features.insert(0, feature));
            pool.killers.push(
                killers.iter().copied().min_by_key(|&entry| pool.entries[entry].case.text.len()),
            );
        }
        Ok(())
    }
}

/// The chosen cases, each as often as it should be bred from. Slow ones cost the most to weigh.
fn parents(pool: &Pool, files: &[DraftFile]) -> Vec<usize> {
    let mut parents = Vec::new();
    for file in files {
        let times = match file.tier {
            Tier::Small | Tier::Plain => 6,
            Tier::Medium => 4,
            Tier::Large => 2,
            Tier::Slow => 1,
        };
        let originals = file.units.iter().map(|unit| unit[0]);
        let short = originals.filter(|&entry| pool.entries[entry].case.text.len() <= PARENT_BYTES);
        parents.extend(short.collect::<Vec<_>>().repeat(times));
    }
    parents
}
