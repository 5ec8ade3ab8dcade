//! A campaign: one candidate against a reference on a stream of cases, for a night or ten seconds.

pub mod ledger;
pub mod sample;
pub mod state;
pub mod summary;

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use gainsay_core::format::Input;
use gainsay_core::scan::Strictness;

use crate::fault::Fault;
use crate::finding::Finding;
use crate::fixtures::Fixtures;
use crate::jury::Jury;
use crate::matchup::Matchup;
use crate::parallel::{Deadline, Event, Workers};
use crate::problem::Care;
use crate::shrink::Resume;
use crate::stream::{Aim, Batch, Position, Stream};
use crate::tally::Tally;
use ledger::{Hit, Ledger, Status};
use sample::Sample;

const SHRINK_TIME: Duration = Duration::from_secs(30);
/// How long past the deadline running cases may take to finish. A program needs time to time out.
const GRACE: Duration = Duration::from_millis(300);
/// A flaky finding counts as fixed only after this many passes.
const FLAKY_RECHECKS: u32 = 300;

/// When a search ends. With neither limit it ends only with its stream.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    pub time: Option<Duration>,
    pub cases: Option<u64>,
}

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

/// What came of one batch.
struct Outcome {
    first_case: u64,
    after: Position,
    tally: Tally,
    sample: Option<Sample>,
    findings: Vec<Finding>,
}

impl Campaign<'_> {
    /// Goes on from where the ledger stands. Whatever the result, the ledger holds all that was done.
    pub fn run(&self, ledger: &mut Ledger, watch: Watch) -> Result<(), Fault> {
        let stream = Stream::new(&self.matchup.problem.inputs, ledger.key.seed, self.aim);
        let jury = Jury::new(self.matchup.reference, &self.matchup.problem.inputs);
        if ledger.needs_recheck {
            self.recheck(ledger)?;
        }
        let mut time_left = self.allowance.time;
        loop {
            self.minimise_hits(ledger, &stream, watch)?;
            if !self.is_stored && !ledger.hits.is_empty() {
                break;
            }
            let started = Instant::now();
            let suspect = self.search(ledger, &stream, &jury, time_left, watch)?;
            time_left = time_left.map(|time| time.saturating_sub(started.elapsed()));
            let Some(mut outcome) = suspect else { break };
            for seen in std::mem::take(&mut outcome.findings) {
                outcome.findings.extend(self.matchup.confirm(seen, self.workers.interrupt())?);
            }
            absorb(ledger, outcome, &stream);
            watch(ledger, Moment::Finding)?;
        }
        ledger.finished = self.allowance.cases.is_none_or(|cases| {
            let end = stream.batches(ledger.position.clone(), cases, ledger.shard).next();
            end.is_none() || !self.is_stored
        });
        Ok(())
    }

    /// Runs batches until the allowance is spent, or one holds a failure that needs a closer look.
    fn search(
        &self,
        ledger: &mut Ledger,
        stream: &Stream,
        jury: &Jury,
        time: Option<Duration>,
        watch: Watch,
    ) -> Result<Option<Outcome>, Fault> {
        if time == Some(Duration::ZERO) {
            return Ok(None);
        }
        let end = self.allowance.cases.unwrap_or(u64::MAX);
        let batches = stream.batches(ledger.position.clone(), end, ledger.shard);
        let (started, seconds_before) = (Instant::now(), ledger.seconds);
        let last_start = time.map(|time| started + time);
        let cancel = last_start.filter(|_| !self.matchup.candidate.is_program()).map(|t| t + GRACE);
        let work = |batch: Batch, cancel: &AtomicBool| {
            let first_case = batch.cases.start;
            self.work(batch, stream, jury, cancel).map_err(|f| f.at(&stream.describe(first_case)))
        };
        let consume = |event: Event<Outcome>| {
            match event {
                // A stored campaign's position must not pass the batch that was cancelled.
                Event::Stray(_) if self.is_stored => {}
                Event::Next(outcome) | Event::Stray(outcome)
                    if outcome.findings.iter().any(|f| !ledger.knows(f, outcome.first_case)) =>
                {
                    return ControlFlow::Break(Ok(outcome));
                }
                Event::Next(outcome) => absorb(ledger, outcome, stream),
                Event::Stray(outcome) => ledger.tally.add(&outcome.tally),
                Event::Tick => {
                    ledger.clock(seconds_before + started.elapsed().as_secs_f64());
                    if let Err(fault) = watch(ledger, Moment::Progress) {
                        return ControlFlow::Break(Err(fault));
                    }
                }
            }
            ControlFlow::Continue(())
        };
        let stopped = self.workers.drive(batches, Deadline { last_start, cancel }, work, consume);
        ledger.clock(seconds_before + started.elapsed().as_secs_f64());
        stopped?.transpose()
    }

    fn work(
        &self,
        mut batch: Batch,
        stream: &Stream,
        jury: &Jury,
        cancel: &AtomicBool,
    ) -> Result<Outcome, Fault> {
        let (mut tally, mut sample, mut findings) = (Tally::default(), None, Vec::new());
        for input in stream.make(&mut batch, cancel)? {
            if self.is_stored && sample.is_none() {
                sample = Some(Sample::of(&self.matchup.problem.inputs, &input));
            }
            for test in jury.tests(input, batch.size, cancel)? {
                let evaluation = self.matchup.judge(test, Care::Quick, cancel)?;
                tally.add(&evaluation.tally);
                findings.extend(evaluation.into_finding());
            }
        }
        Ok(Outcome { first_case: batch.cases.start, after: batch.after, tally, sample, findings })
    }

    /// Shrinks and stores each hit that still needs it. The raw hit is already safe in the ledger.
    fn minimise_hits(
        &self,
        ledger: &mut Ledger,
        stream: &Stream,
        watch: Watch,
    ) -> Result<(), Fault> {
        let interrupt = self.workers.interrupt();
        for index in 0..ledger.hits.len() {
            let hit = &mut ledger.hits[index];
            if hit.status == Status::Fixed || (hit.is_shrunk && hit.fixture.is_some()) {
                continue;
            }
            // Not under `interrupt`: the finding must reach a fixture even then.
            let Some(input) = self.reread(&hit.input)? else { continue };
            let mut finding = Finding { input, failure: hit.failure.clone() };
            if !hit.is_shrunk {
                let resume = Resume { seed: ledger.key.seed, index: hit.first_case + 1 };
                let smallest = self.matchup.minimise(finding, resume, SHRINK_TIME, interrupt);
                if self.is_stored && interrupt.load(std::sync::atomic::Ordering::Relaxed) {
                    return Err(Fault::Cancelled);
                }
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
    fn recheck(&self, ledger: &mut Ledger) -> Result<(), Fault> {
        let probe = |text: &str, tries: u32| -> Result<Option<Finding>, Fault> {
            let Some(input) = self.reread(text)? else { return Ok(None) };
            self.matchup.probe_up_to(tries, &input, Care::Thorough, self.workers.interrupt())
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

fn absorb(ledger: &mut Ledger, outcome: Outcome, stream: &Stream) {
    ledger.tally.add(&outcome.tally);
    for finding in outcome.findings {
        ledger.record(finding, outcome.first_case);
    }
    if let Some(sample) = outcome.sample {
        sample.add_to(ledger);
    }
    // A level counts as covered only if every case up to its end was decided.
    if ledger.tally.undecided == 0 && outcome.after.level > ledger.position.level {
        ledger.covered = stream.coverage(&outcome.after).map(|words| (outcome.after.level, words));
    }
    ledger.position = outcome.after;
}
