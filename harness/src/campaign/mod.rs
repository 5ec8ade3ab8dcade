//! A campaign: one candidate against a reference on a stream of cases, for a night or ten seconds.

pub mod ledger;
mod measured;
pub mod spread;
pub mod state;
pub mod summary;

use std::time::Duration;

use gainsay_core::format::Input;
use gainsay_core::scan::Strictness;

use crate::attempt::Care;
use crate::fault::Fault;
use crate::finding::{Failure, Finding};
use crate::fixtures::Fixtures;
use crate::jury::{Jury, Oracle};
use crate::matchup::Matchup;
use crate::parallel::Workers;
use crate::search::{Allowance, Lane, Observer, Outcome, Place, Search, Streamed};
use crate::shrink::Resume;
use crate::stream::{Aim, Stream};
use ledger::{Hit, Ledger, Status};
use measured::MeasuredCase;

/// Nobody waits for a campaign, so its findings get longer than a solution's.
const SHRINK_TIME: Duration = Duration::from_secs(30);
/// A flaky finding counts as fixed only after this many passes.
const FLAKY_RECHECKS: u32 = 300;

/// Why the ledger is shown to the caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Progress,
    /// A finding changed, and must not be lost.
    Finding,
}

pub type Watch<'a> = &'a mut dyn FnMut(&Ledger, Moment) -> Result<(), Fault>;

pub struct Campaign<'a> {
    pub matchup: Matchup<'a>,
    pub workers: &'a Workers,
    pub fixtures: &'a Fixtures,
    pub aim: Aim,
    pub allowance: Allowance,
    /// Whether the ledger outlives the run. Such a campaign goes on after a finding.
    pub is_stored: bool,
}

/// Writes a search's outcomes into the ledger. It pauses the search at each new hit, for shrinking.
struct Bookkeeper<'a> {
    ledger: &'a mut Ledger,
    stream: &'a Stream<'a>,
    watch: Watch<'a>,
    is_stored: bool,
    seconds_before: f64,
    has_new_hit: bool,
}

impl Observer<Option<MeasuredCase>> for Bookkeeper<'_> {
    fn is_news(&self, failure: &Failure, place: &Place) -> bool {
        !self.ledger.knows(failure, place.cases.start)
    }

    fn observe(&mut self, outcome: Outcome, sample: Option<MeasuredCase>) {
        let Outcome { place, evaluations, tally, is_stray, .. } = outcome;
        // A stored campaign's position must not pass the input that was cancelled.
        if is_stray && self.is_stored {
            return;
        }
        let (hits, ledger) = (self.ledger.hits.len(), &mut *self.ledger);
        ledger.tally.add(&tally);
        for finding in evaluations.into_iter().filter_map(|evaluation| evaluation.into_finding()) {
            ledger.record(finding, place.cases.start);
        }
        self.has_new_hit |= ledger.hits.len() > hits;
        if is_stray {
            return;
        }
        sample.into_iter().for_each(|sample| sample.add_to(ledger));
        // A level counts as covered only if every case up to its end was decided.
        if ledger.tally.undecided == 0 && place.after.level > ledger.position.level {
            ledger.covered =
                self.stream.coverage(&place.after).map(|words| (place.after.level, words));
        }
        ledger.position = place.after;
    }

    fn is_satisfied(&self) -> bool {
        self.has_new_hit
    }

    fn tick(&mut self, searched: Duration) -> Result<(), Fault> {
        self.ledger.clock(self.seconds_before + searched.as_secs_f64());
        (self.watch)(self.ledger, Moment::Progress)
    }
}

impl Campaign<'_> {
    /// Goes on from where the ledger stands. Whatever the result, the ledger holds all that was done.
    pub fn run(&self, ledger: &mut Ledger, watch: Watch) -> Result<(), Fault> {
        let Matchup { problem, reference, candidate, .. } = self.matchup;
        let oracle = Oracle::new(reference);
        let jury = Jury::new(problem, &oracle, candidate.runnable());
        let mut matchup = Matchup::new(problem, candidate).against(&jury);
        // Or else a rare bug would only raise the count of a common one, or be shrunk into it.
        matchup.tells_symptoms_apart = self.is_stored && candidate.is_program();
        if ledger.needs_recheck {
            self.recheck(&matchup, ledger)?;
        }
        let stream = Stream::new(&problem.inputs, ledger.key.seed, self.aim);
        let end = self.allowance.cases.unwrap_or(u64::MAX);
        let source = Streamed::new(stream.clone()).part(ledger.position.clone(), end, ledger.shard);
        let allowance = Allowance { cases: None, ..self.allowance };
        let mut search = Search::new(&matchup, self.workers, allowance, vec![Lane::new(source)])
            .sparing_nothing();
        // Passing inputs are dropped on the worker, so that results that wait take little memory.
        let is_stored = self.is_stored;
        let digest = |outcome: &mut Outcome| {
            let first = outcome.evaluations.first().filter(|_| is_stored);
            let sample =
                first.map(|evaluation| MeasuredCase::of(&problem.inputs, &evaluation.input));
            outcome.evaluations.retain(|evaluation| evaluation.failure.is_some());
            outcome.evaluations.shrink_to_fit();
            sample
        };
        let (seconds_before, stream) = (ledger.seconds, &stream);
        let mut keeper =
            Bookkeeper { ledger, stream, watch, is_stored, seconds_before, has_new_hit: true };
        while std::mem::take(&mut keeper.has_new_hit) {
            self.minimise_hits(&matchup, keeper.ledger, stream, keeper.watch)?;
            if is_stored || keeper.ledger.hits.is_empty() {
                search.run_digesting(digest, &mut keeper)?;
            }
            if keeper.has_new_hit {
                (keeper.watch)(keeper.ledger, Moment::Finding)?;
            }
        }
        let ledger = keeper.ledger;
        ledger.finished = self.allowance.cases.is_none_or(|cases| {
            let end = stream.batches(ledger.position.clone(), cases, ledger.shard).next();
            end.is_none() || !is_stored
        });
        oracle.total_failure().filter(|_| ledger.tally.cases == 0).map_or(Ok(()), Err)
    }

    /// Shrinks and stores each hit that still needs it. The raw hit is already safe in the ledger.
    fn minimise_hits(
        &self,
        matchup: &Matchup,
        ledger: &mut Ledger,
        stream: &Stream,
        watch: Watch,
    ) -> Result<(), Fault> {
        let interrupt = self.workers.interrupt();
        let mut index = 0;
        while let Some(hit) = ledger.hits.get_mut(index) {
            index += 1;
            if hit.status == Status::Fixed || (hit.is_shrunk && hit.fixture.is_some()) {
                continue;
            }
            // Not under `interrupt`: the finding must reach a fixture even then.
            let Some(input) = self.reread(&hit.input)? else { continue };
            let mut finding = Finding { input, failure: hit.failure.clone() };
            if !hit.is_shrunk {
                let resume = Resume { seed: ledger.key.seed, index: hit.first_case + 1 };
                let smallest = matchup.counterexample(finding, resume, SHRINK_TIME, interrupt);
                if self.is_stored && interrupt.load(std::sync::atomic::Ordering::Relaxed) {
                    return Err(Fault::Cancelled);
                }
                let Ok(Some(smallest)) = smallest else {
                    // The answer that it differs from can't be trusted.
                    index -= 1;
                    ledger.hits.remove(index);
                    smallest?;
                    continue;
                };
                hit.shrunk_to(&smallest);
                finding = smallest.finding;
            }
            let found_by = format!("fuzz {}, {}", ledger.key.mode, stream.describe(hit.first_case));
            let saved =
                self.fixtures.save(self.matchup.problem, &finding, &hit.candidate, &found_by);
            hit.fixture = saved.as_ref().ok().map(|path| path.display().to_string());
            hit.unsaved = saved.err().map(|error| error.to_string());
            watch(ledger, Moment::Finding)?;
        }
        Ok(())
    }

    /// After a change to the candidate: which findings are fixed, and does the corpus still pass?
    fn recheck(&self, matchup: &Matchup, ledger: &mut Ledger) -> Result<(), Fault> {
        let probe = |text: &str, tries: u32| -> Result<Option<Finding>, Fault> {
            let Some(input) = self.reread(text)? else { return Ok(None) };
            matchup.probe_up_to(tries, &input, Care::Thorough, self.workers.interrupt())
        };
        for hit in &mut ledger.hits {
            match probe(&hit.input, if hit.flaky.is_some() { FLAKY_RECHECKS } else { 1 })? {
                Some(finding) => hit.recurs(finding.failure, &ledger.candidate),
                None => hit.status = Status::Fixed,
            }
        }
        for text in ledger.corpus.values() {
            if let Some(finding) = probe(text, 1)?
                && !ledger.hits.iter().any(|hit| hit.is_open_as(&finding.failure.kind))
            {
                ledger.hits.push(Hit::new(finding, &ledger.candidate, 0).of_earlier_version());
            }
        }
        ledger.needs_recheck = false;
        Ok(())
    }

    /// A stored input, unless the problem's constraints have changed against it.
    fn reread(&self, text: &str) -> Result<Option<Input>, Fault> {
        let never = &gainsay_core::budget::NEVER;
        Ok(self.matchup.problem.inputs.read(text.as_bytes(), Strictness::Strict, never)?.ok())
    }
}
