//! The one search: lanes of inputs take turns against a candidate, until an observer is satisfied
//! or the allowance is spent.

pub mod ladder;
mod lane;
mod novelty;
mod shaped;
mod source;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::attempt::Care;
use crate::fault::Fault;
use crate::finding::{Failure, Finding, Verdict};
use crate::matchup::Matchup;
use crate::parallel::{Deadline, Event, Workers};
use crate::reach::{Bulk, Reach};
pub use lane::{Lane, Pending};
use novelty::Novelty;
pub use source::{Listed, Make, Outcome, Place, Proposal, Round, Source, Streamed};

/// Under an allowance in cases, each lane gets about this many turns.
const TURNS: f64 = 2.0;
/// Even a huge allowance in cases changes lanes after this many.
const MAX_TURN_CASES: u64 = 100_000;
/// How long past the deadline a function may take to finish its case.
const GRACE: Duration = Duration::from_millis(300);
/// A candidate that has broken a limit this often is spared inputs as large.
const PATIENCE: usize = 2;
/// After this many broken limits the search ends: each costs a whole time limit.
const MAX_STRIKES: usize = 8;
const POLL: Duration = Duration::from_millis(5);

/// When a search ends. With neither limit it ends only with its sources.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    pub time: Option<Duration>,
    pub cases: Option<u64>,
}

/// What a search is for: it is shown every outcome, and says when it has seen enough.
///
/// `D` is what the workers have made of an outcome beforehand, if anything.
pub trait Observer<D = ()> {
    /// Whether a failure is of a kind not yet seen. Only such a one is confirmed before it is shown.
    fn is_news(&self, failure: &Failure, place: &Place) -> bool;

    fn observe(&mut self, outcome: Outcome, digest: D);

    fn is_satisfied(&self) -> bool;

    /// Called now and then with the time searched so far.
    fn tick(&mut self, _searched: Duration) -> Result<(), Fault> {
        Ok(())
    }
}

pub struct Search<'a> {
    matchup: &'a Matchup<'a>,
    workers: &'a Workers,
    allowance: Allowance,
    pub lanes: Vec<Lane<'a>>,
    /// What the candidate is spared, unless every input must be run.
    reach: Option<Reach>,
    novelty: Novelty,
    searched: Duration,
    tried: u64,
    /// Failures on the fast path, or under load, that fresh processes didn't repeat.
    pub unconfirmed: u32,
}

/// How long a turn may be.
struct Turn {
    lane: usize,
    time: Option<Duration>,
    cases: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        matchup: &'a Matchup<'a>,
        workers: &'a Workers,
        allowance: Allowance,
        lanes: Vec<Lane<'a>>,
    ) -> Self {
        Search {
            matchup,
            workers,
            allowance,
            lanes,
            reach: Some(Reach::new(PATIENCE)),
            novelty: Novelty::default(),
            searched: Duration::ZERO,
            tried: 0,
            unconfirmed: 0,
        }
    }

    /// Runs every input however slow the candidate is, so that no count depends on the clock.
    pub fn sparing_nothing(self) -> Self {
        Search { reach: None, ..self }
    }

    /// Goes on from where the search stands.
    pub fn run(&mut self, observer: &mut impl Observer) -> Result<(), Fault> {
        self.run_digesting(|_| (), observer)
    }

    /// As [`run`](Self::run), with `digest` called on each outcome by the worker that made it.
    pub fn run_digesting<D: Send>(
        &mut self,
        digest: impl Fn(&mut Outcome) -> D + Sync,
        observer: &mut impl Observer<D>,
    ) -> Result<(), Fault> {
        while !observer.is_satisfied()
            && self.strikes() < MAX_STRIKES
            && let Some(turn) = self.next_turn()?
        {
            if let Some((mut outcome, digest)) = self.take_turn(&turn, &digest, observer)? {
                self.confirm(turn.lane, &mut outcome, observer)?;
                self.lanes[turn.lane].source.observe(&outcome);
                observer.observe(outcome, digest);
            }
        }
        Ok(())
    }

    /// How many limits the candidate has broken, if it is spared anything.
    fn strikes(&self) -> usize {
        self.reach.as_ref().map_or(0, Reach::strikes)
    }

    /// The lane that has had the least goes next, so that slow lanes starve no other.
    fn next_turn(&self) -> Result<Option<Turn>, Fault> {
        let Allowance { time, cases } = self.allowance;
        let time_left = time.map(|time| time.saturating_sub(self.searched));
        let cases_left = cases.map(|cases| cases.saturating_sub(self.tried));
        let is_spent = time_left == Some(Duration::ZERO) || cases_left == Some(0);
        // Lanes are owed inputs at the limits, and each would cost a slow candidate a time-out.
        if is_spent && self.strikes() > 0 {
            return Ok(None);
        }
        loop {
            let live = self.lanes.iter().enumerate().filter(|(_, lane)| lane.is_live());
            let live: Vec<_> = live.filter(|(_, lane)| !is_spent || lane.debt() > 0).collect();
            // By the clock a lane is passed over while it waits. By cases, results must repeat.
            let order = |lane: &Lane| (cases.is_none() && lane.is_waiting(), lane.spent);
            let by_order = |a: &&(_, &Lane), b: &&(_, &Lane)| {
                order(a.1).partial_cmp(&order(b.1)).expect("costs are numbers")
            };
            let Some(&(index, lane)) = live.iter().min_by(by_order) else { return Ok(None) };
            if self.workers.interrupt().load(Ordering::Relaxed) {
                return Err(Fault::Cancelled);
            }
            if lane.is_waiting() {
                std::thread::sleep(POLL);
                continue;
            }
            if !lane.is_live() {
                continue;
            }
            if is_spent {
                return Ok(Some(Turn { lane: index, time: None, cases: lane.debt() }));
            }
            let is_alone = self.lanes.len() == 1;
            let weights: f64 = self.lanes.iter().map(|lane| lane.weight).sum();
            let full_input = self.matchup.problem.inputs.usual_cases() as f64;
            let share = |all: u64| {
                let whole = all as f64 * lane.weight / weights / lane.case_cost;
                // Some faults show only in a full input, so a turn isn't cut shorter without need.
                (whole / TURNS).max(whole.min(full_input)) as u64
            };
            let cases = cases.zip(cases_left).map_or(u64::MAX, |(all, left)| match is_alone {
                true => left,
                false => share(all).clamp(1, MAX_TURN_CASES).min(left).max(lane.debt()),
            });
            let time = match time_left {
                Some(left) if !is_alone => Some(left.min(lane.turn_length())),
                None if !is_alone && self.allowance.cases.is_none() => Some(lane.turn_length()),
                left => left,
            };
            return Ok(Some(Turn { lane: index, time, cases }));
        }
    }

    /// Runs proposals in parallel until one holds news, which is returned unobserved.
    fn take_turn<D: Send>(
        &mut self,
        turn: &Turn,
        digest: &(impl Fn(&mut Outcome) -> D + Sync),
        observer: &mut impl Observer<D>,
    ) -> Result<Option<(Outcome, D)>, Fault> {
        let started = Instant::now();
        // A program is never cut short: it may be about to break a limit.
        let is_function = !self.matchup.candidate.is_program();
        let time_left =
            turn.time.and(self.allowance.time).map(|time| time.saturating_sub(self.searched));
        let deadline = Deadline {
            last_start: turn.time.map(|time| started + time),
            cancel: time_left.filter(|_| is_function).map(|left| started + left + GRACE),
        };
        let Search { matchup, workers, lanes, reach, novelty, searched, .. } = self;
        let lane = &mut lanes[turn.lane];
        let checked = lane.checked.map(|candidate| matchup.unanswered(candidate));
        let spared = reach.clone();
        let work = |proposal: Proposal, cancel: &AtomicBool| {
            let first_case = proposal.place.cases.start;
            let matchup = checked.as_ref().unwrap_or(matchup);
            match evaluate(proposal, matchup, spared.as_ref(), checked.is_some(), cancel) {
                Ok(mut outcome) => Ok(Ok((digest(&mut outcome), outcome))),
                Err(Fault::Cancelled) => Err(Fault::Cancelled),
                Err(fault) => Ok(Err((fault, first_case))),
            }
        };
        let round = lane.source.propose(turn.cases);
        let (mut proposed, mut tried, mut has_run) = (0, 0, false);
        let consume = |event: Event<Result<(D, Outcome), (Fault, u64)>>| {
            let is_stray = matches!(event, Event::Stray(_));
            let (digest, mut outcome) = match event {
                Event::Next(Ok(done)) | Event::Stray(Ok(done)) => done,
                Event::Next(Err((fault, case))) | Event::Stray(Err((fault, case))) => {
                    let place = lane.source.describe(case);
                    return ControlFlow::Break(Err(place.iter().fold(fault, |f, at| f.at(at))));
                }
                Event::Tick => {
                    let ticked = observer.tick(*searched + started.elapsed());
                    return ticked
                        .map_or_else(|f| ControlFlow::Break(Err(f)), ControlFlow::Continue);
                }
            };
            outcome.is_stray = is_stray;
            proposed += outcome.place.cases.end - outcome.place.cases.start;
            has_run |= !outcome.evaluations.is_empty() || outcome.tally.total() > 0;
            tried += outcome.tally.total();
            outcome.evaluations.iter().for_each(|evaluation| novelty.meet(&evaluation.input));
            let needs_look = |failure: &Failure| {
                // A broken limit changes what the candidate is spared.
                observer.is_news(failure, &outcome.place)
                    || reach.is_some() && failure.kind.verdict.is_limit()
            };
            if outcome.failures().any(needs_look) {
                return ControlFlow::Break(Ok(Some((outcome, digest))));
            }
            lane.source.observe(&outcome);
            observer.observe(outcome, digest);
            if observer.is_satisfied() {
                ControlFlow::Break(Ok(None))
            } else {
                ControlFlow::Continue(())
            }
        };
        let stopped = workers.drive(round, deadline, work, consume);

        // The first run that breaks the time limit comes on top of the allowance, as shrinking does.
        let is_news = matches!(stopped, Ok(Some(Ok(Some(_))))) && self.strikes() == 0;
        let elapsed = started.elapsed();
        let elapsed = turn.time.filter(|_| is_news).map_or(elapsed, |time| time.min(elapsed));
        // A compiler has about half of the machine, and the lane that waits for it must get a turn.
        let is_building = self.lanes.iter().any(|lane| lane.is_live() && lane.is_waiting());
        self.searched += if is_building { elapsed / 2 } else { elapsed };
        self.tried += tried;
        // A lane that has begun to repeat itself waits longer for its next turn.
        let lane = &mut self.lanes[turn.lane];
        let in_cases = self.allowance.cases.map(|_| proposed as f64 * lane.case_cost);
        let cost = in_cases.unwrap_or(elapsed.as_secs_f64());
        lane.cases += proposed;
        lane.end_turn(cost / self.novelty.take_worth(), has_run);
        let news = stopped?.transpose()?.flatten();
        observer.tick(self.searched)?;
        Ok(news)
    }

    /// Repeats each new kind of failure in a fresh process, with the machine to itself.
    fn confirm<D>(
        &mut self,
        lane: usize,
        outcome: &mut Outcome,
        observer: &impl Observer<D>,
    ) -> Result<(), Fault> {
        let checked = self.lanes[lane].checked.map(|candidate| self.matchup.unanswered(candidate));
        let matchup = checked.as_ref().unwrap_or(self.matchup);
        for evaluation in &mut outcome.evaluations {
            let Some(failure) = evaluation.failure.take() else { continue };
            let seen = Finding { input: evaluation.input.clone(), failure };
            let is_news = observer.is_news(&seen.failure, &outcome.place);
            let confirmed =
                if is_news { matchup.confirm(seen, self.workers.interrupt())? } else { Some(seen) };
            let counts = |finding: &Finding| checked.is_none() || finding.verdict() == Verdict::Ub;
            match confirmed.filter(counts) {
                Some(finding) => {
                    if let Some(reach) =
                        self.reach.as_mut().filter(|_| finding.verdict().is_limit())
                    {
                        reach.strike(Bulk::of(&finding.input).blamed_on_length());
                    }
                    (evaluation.input, evaluation.failure) = (finding.input, Some(finding.failure));
                }
                None => {
                    self.unconfirmed += 1;
                    evaluation.usage = Default::default();
                }
            }
        }
        // One report is all that a checked build has to give, and any other failure outranks that.
        // But a wrong answer may yet be taken back.
        if outcome.failures().any(|failure| failure.kind.verdict != Verdict::Wa) {
            self.lanes.iter_mut().filter(|lane| lane.checked.is_some()).for_each(Lane::close);
        }
        Ok(())
    }
}

/// A checked build compares nothing, and is held to no limit.
fn evaluate(
    proposal: Proposal,
    matchup: &Matchup,
    reach: Option<&Reach>,
    is_checked: bool,
    cancel: &AtomicBool,
) -> Result<Outcome, Fault> {
    let care = if proposal.is_fresh { Care::Thorough } else { Care::Quick };
    let mut outcome = Outcome { place: proposal.place, ..Outcome::default() };
    for input in (proposal.make)(cancel)? {
        if reach.is_some_and(|reach| reach.strikes() > 0 && !reach.allows(&Bulk::of(&input))) {
            outcome.was_withheld = true;
            continue;
        }
        for test in matchup.tests(input, care, cancel)? {
            let mut evaluation = matchup.judge(test, care, cancel)?;
            if is_checked {
                evaluation.failure.take_if(|failure| failure.kind.verdict != Verdict::Ub);
                (evaluation.tally, evaluation.usage) = Default::default();
            }
            outcome.tally.add(&evaluation.tally);
            outcome.evaluations.push(evaluation);
        }
    }
    Ok(outcome)
}
