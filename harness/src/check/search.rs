//! The search on one solution.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use gainsay_core::format::Input;
use gainsay_core::generator::FULL_SIZE;

use super::novelty::Novelty;
use super::stages::{Stage, lives, stages};
use super::{Checker, Judgement};
use crate::campaign::Allowance;
use crate::fault::Fault;
use crate::finding::{Finding, Verdict};
use crate::judge::Evaluation;
use crate::jury::too_slow;
use crate::matchup::Matchup;
use crate::parallel::{Deadline, Event};
use crate::problem::{Candidate, Care, Test};
use crate::reach::Reach;
use crate::shrink::Resume;
use crate::stream::{Batch, Position, Shard, smallest_input};

/// After this many broken limits a solution gets only smaller inputs.
const PATIENCE: usize = 3;
/// After this many it gets none.
const MAX_STRIKES: usize = 8;
/// Each stage gets about this many turns, none longer than `MAX_TURN`.
const TURNS: f64 = 3.0;
const MAX_TURN: Duration = Duration::from_millis(500);

pub(super) struct Search<'s, 'a> {
    checker: &'s Checker<'a>,
    matchup: Matchup<'s>,
    judgement: Judgement,
    progress: &'s dyn Fn(u64),
    reach: Reach,
    novelty: Novelty,
    /// The longest input that passed at each size.
    passed: BTreeMap<u32, Input>,
    /// The least size at which a limit was broken.
    struck_size: Option<u32>,
    resume: Resume,
}

/// The results for one piece of work.
struct Done {
    size: u32,
    after: Position,
    evaluation: Vec<Evaluation>,
}

impl<'s, 'a> Search<'s, 'a> {
    pub(super) fn new(
        checker: &'s Checker<'a>,
        solution: &'s dyn Candidate,
        judgement: Judgement,
        progress: &'s dyn Fn(u64),
    ) -> Self {
        Search {
            checker,
            matchup: Matchup::new(checker.problem, solution).with_answers(&checker.stored),
            judgement,
            progress,
            reach: Reach::new(PATIENCE),
            novelty: Novelty::default(),
            passed: BTreeMap::new(),
            struck_size: None,
            resume: Resume { seed: checker.settings.seed, index: 0 },
        }
    }

    /// Meets the known tests that are new to the solution, and then generated ones if asked.
    pub(super) fn run(mut self, generate: bool) -> Judgement {
        let verdict_before = self.judgement.verdict();
        self.judgement.fault = self.search(generate).err();
        let Search { checker, matchup, mut judgement, resume, .. } = self;
        if judgement.verdict() != verdict_before
            && let Some(first) = judgement.failures.first_mut()
        {
            let (patience, cancel) = (checker.settings.shrink_time, checker.workers.interrupt());
            *first = matchup.minimise(first.finding.clone(), resume, patience, cancel);
        }
        judgement.runs += matchup.runs();
        let mut below = self.passed.range(..self.struck_size.map_or(u32::MAX, |size| size.max(1)));
        if let Some((_, largest)) = below.next_back() {
            judgement.passed_up_to.get_or_insert(checker.problem.inputs.describe_size(largest));
        }
        judgement
    }

    fn search(&mut self, generate: bool) -> Result<(), Fault> {
        let mut tried = 0;
        if generate {
            let strikes = self.meet_smallest()?;
            if strikes > 0 {
                return Ok(());
            }
            tried = self.judgement.tally.total();
        }
        self.meet_known()?;
        if generate {
            self.meet_generated(tried)?;
        }
        self.ensure_decided()
    }

    fn ensure_decided(&self) -> Result<(), Fault> {
        let (Checker { problem, settings, .. }, Judgement { tally, failures, .. }) =
            (self.checker, &self.judgement);
        if tally.cases > 0 && failures.is_empty() && !self.judgement.usage.has_printed {
            return Err(Fault::jury(
                "neither the solution nor the oracle ever printed anything: \
                 both must use standard input and output",
            ));
        }
        let is_idle = tally.cases == 0 && tally.undecided > 0 && failures.is_empty();
        let Some(oracle) = problem.reference.program().filter(|_| is_idle) else { return Ok(()) };
        let fault =
            Fault::jury(format!("the oracle {oracle} hangs or breaks its limits on every input"));
        Err(match &problem.inputs.supplier {
            Some(supplier) => fault.at(&supplier.describe(settings.seed, 0)),
            None => fault,
        })
    }

    fn is_over(&self) -> bool {
        self.has(Verdict::Wa) || self.reach.strikes() >= MAX_STRIKES
    }

    fn has(&self, verdict: Verdict) -> bool {
        self.judgement.failures.iter().any(|failure| failure.finding.verdict() == verdict)
    }

    /// Returns the number of limits that it broke.
    fn meet_smallest(&mut self) -> Result<usize, Fault> {
        let Checker { problem, workers, jury, .. } = self.checker;
        let cancel = workers.interrupt();
        let Some(input) = smallest_input(&problem.inputs, cancel)? else { return Ok(0) };
        let mut evaluation = Vec::new();
        for test in jury.tests(input, 0, cancel)? {
            if let (None, Some(oracle)) = (&test.expected, problem.reference.program()) {
                return Err(too_slow(oracle, &test.input));
            }
            evaluation.push(self.matchup.judge(test, Care::Thorough, cancel)?);
        }
        self.examine(0, evaluation, Care::Thorough)?;
        Ok(self.reach.strikes())
    }

    /// Shortest first, so that after three time-outs the rest can be left.
    fn meet_known(&mut self) -> Result<(), Fault> {
        let mut tests: Vec<&Test> = self.checker.known[self.judgement.known_met..].iter().collect();
        tests.sort_by_key(|test| test.input.text().len());
        let mut next = Position::default();
        while (next.case as usize) < tests.len()
            && !self.has(Verdict::Wa)
            && self.reach.strikes() < PATIENCE
        {
            let items = (1..).zip(tests.iter().copied()).skip(next.case as usize);
            self.turn(items, None, &mut next, |matchup, (case, test), cancel| {
                let evaluation = vec![matchup.judge(test.clone(), Care::Quick, cancel)?];
                Ok(Done { size: 0, after: Position { case, ..Position::default() }, evaluation })
            })?;
        }
        // Where a known input lies on the scale of sizes is unknown.
        if self.checker.problem.inputs.drawing_generator().is_some() {
            self.passed.clear();
            (self.reach, self.struck_size) = (Reach::new(PATIENCE), None);
        }
        Ok(())
    }

    /// Gives the next turn to the stage that has had the least, so that slow stages starve no other.
    fn meet_generated(&mut self, mut tried: u64) -> Result<(), Fault> {
        let Checker { problem, settings, .. } = self.checker;
        let Allowance { time, cases } = settings.allowance;
        let mut stages = stages(&problem.inputs, settings);
        let shares = stages.len() as f64 * TURNS;
        let mut used = Duration::ZERO;
        while !self.is_over() && cases.is_none_or(|cases| tried < cases) {
            let time_left = time.map(|time| time.saturating_sub(used));
            let may_run = |stage: &&mut Stage| {
                let is_owed = stage.is_limit && stage.spent == 0.0;
                stage.is_live() && (time_left != Some(Duration::ZERO) || is_owed)
            };
            let least =
                stages.iter_mut().filter(may_run).min_by(|a, b| a.spent.total_cmp(&b.spent));
            let Some(stage) = least else { break };
            let length =
                time.zip(time_left).map(|(all, left)| all.div_f64(shares).min(MAX_TURN).min(left));
            let quota = cases.map(|cases| {
                let whole_input = if stage.is_limit { stage.stream.cases_per_input() } else { 1 };
                let share = (cases as f64 / shares).min(100_000.0) as u64;
                share.max(whole_input).min(cases - tried)
            });

            let (started, before) = (Instant::now(), self.judgement.tally.clone());
            let stopped = self.stage_turn(stage, length, quota)?;
            // Time-outs and confirmations come on top of the allowance, as shrinking does.
            let elapsed = started.elapsed();
            let charged = length.filter(|_| stopped).map_or(elapsed, |length| length.min(elapsed));
            used += charged;
            tried += self.judgement.tally.total() - before.total();
            // A stage that has begun to repeat itself waits longer for its next turn.
            let cost = quota.map_or(charged.as_secs_f64().max(1e-9), |quota| quota as f64);
            stage.spent += cost / self.novelty.take_worth();
            let decided = self.judgement.tally.cases > before.cases;
            stage.lives = if decided { lives(&problem.inputs) } else { stage.lives - 1 };

            let is_clean = self.judgement.failures.is_empty();
            let is_whole = is_clean && self.judgement.tally.undecided == before.undecided;
            stage.has_decided |= decided && stage.position.case >= stage.stream.cases_per_input();
            stage.is_whole &= is_whole;
            if let Some(covered) = stage.stream.coverage(&stage.position).filter(|_| stage.is_whole)
            {
                self.judgement.covered = Some(covered);
            }
        }
        let mut limits = stages.iter().filter(|stage| stage.is_limit).peekable();
        self.judgement.passed_limits = settings.max_size == FULL_SIZE
            && limits.peek().is_some()
            && limits.all(|stage| stage.has_decided);
        Ok(())
    }

    fn stage_turn(
        &mut self,
        stage: &mut Stage,
        length: Option<Duration>,
        quota: Option<u64>,
    ) -> Result<bool, Fault> {
        let Stage { stream, position, starts_fresh, .. } = stage;
        let (jury, reach) = (&self.checker.jury, self.reach.clone());
        let end = quota.map_or(u64::MAX, |quota| position.case + quota);
        let batches = stream.batches(position.clone(), end, Shard::WHOLE);
        let judge = |matchup: &Matchup, batch: &mut Batch, cancel: &AtomicBool| {
            let is_spot_check = batch.cases.start == 0 && *starts_fresh
                || batch.number >= 1024 && batch.number.is_power_of_two();
            let care = if is_spot_check { Care::Thorough } else { Care::Quick };
            let mut evaluation = Vec::new();
            for input in stream.make(batch, cancel)? {
                if reach.allows(&input, batch.size) {
                    for test in jury.tests(input, batch.size, cancel)? {
                        evaluation.push(matchup.judge(test, care, cancel)?);
                    }
                }
            }
            Ok(evaluation)
        };
        let stopped = self.turn(batches, length, position, |matchup, mut batch, cancel| {
            let evaluation = judge(matchup, &mut batch, cancel)
                .map_err(|fault: Fault| fault.at(&stream.describe(batch.cases.start)))?;
            Ok(Done { size: batch.size, after: batch.after, evaluation })
        })?;
        self.resume.index = position.case;
        Ok(stopped)
    }

    /// Runs items in parallel until one needs a closer look, which it then gets with the machine to
    /// itself. Returns whether that happened.
    fn turn<T>(
        &mut self,
        items: impl Iterator<Item = T> + Send,
        length: Option<Duration>,
        position: &mut Position,
        work: impl Fn(&Matchup, T, &AtomicBool) -> Result<Done, Fault> + Sync,
    ) -> Result<bool, Fault> {
        let deadline = Deadline { last_start: length.map(|l| Instant::now() + l), cancel: None };
        let crashes = self.has(Verdict::Rte);
        let is_news = |evaluation: &Evaluation| {
            evaluation
                .failure
                .as_ref()
                .is_some_and(|f| !(crashes && f.kind.verdict == Verdict::Rte))
        };
        let Search { checker, matchup, judgement, passed, progress, novelty, .. } = self;
        let consume = |event: Event<Done>| {
            match event {
                Event::Next(done) | Event::Stray(done) => {
                    *position = done.after;
                    done.evaluation.iter().for_each(|evaluation| novelty.meet(&evaluation.input));
                    if done.evaluation.iter().any(is_news) {
                        return ControlFlow::Break((done.size, done.evaluation));
                    }
                    done.evaluation
                        .into_iter()
                        .for_each(|j| count(judgement, passed, done.size, j));
                }
                Event::Tick => progress(judgement.tally.total()),
            }
            ControlFlow::Continue(())
        };
        let work = |item, cancel: &AtomicBool| work(matchup, item, cancel);
        let Some((size, evaluation)) = checker.workers.drive(items, deadline, work, consume)?
        else {
            return Ok(false);
        };
        self.examine(size, evaluation, Care::Quick)?;
        Ok(true)
    }

    /// Counts results that may hold failures, confirming each verdict the first time that it shows.
    fn examine(&mut self, size: u32, results: Vec<Evaluation>, care: Care) -> Result<(), Fault> {
        for mut evaluation in results {
            if let Some(failure) = evaluation.failure.clone() {
                let seen = Finding { input: evaluation.input.clone(), failure };
                let is_settled =
                    self.has(seen.verdict()) || care == Care::Thorough && seen.verdict().is_limit();
                let cancel = self.checker.workers.interrupt();
                let confirmed =
                    if is_settled { Some(seen) } else { self.matchup.confirm(seen, cancel)? };
                match confirmed {
                    Some(finding) => self.record(finding, size),
                    None => {
                        self.judgement.unconfirmed += 1;
                        (evaluation.failure, evaluation.usage) = (None, Default::default());
                    }
                }
            }
            count(&mut self.judgement, &mut self.passed, size, evaluation);
        }
        Ok(())
    }

    fn record(&mut self, finding: Finding, size: u32) {
        if finding.verdict().is_limit() {
            self.reach.strike(&finding.input, size);
            self.struck_size = Some(self.struck_size.map_or(size, |least| least.min(size)));
        }
        if !self.has(finding.verdict()) {
            self.judgement.failures.push(finding.into());
            self.judgement.failures.sort_by_key(|failure| failure.finding.verdict());
        }
    }
}

fn count(
    judgement: &mut Judgement,
    passed: &mut BTreeMap<u32, Input>,
    size: u32,
    evaluation: Evaluation,
) {
    judgement.tally.add(&evaluation.tally);
    judgement.usage.include(evaluation.usage);
    let is_longest = |kept: &Input| evaluation.input.text().len() > kept.text().len();
    if evaluation.failure.is_none()
        && evaluation.tally.cases > 0
        && passed.get(&size).is_none_or(is_longest)
    {
        passed.insert(size, evaluation.input);
    }
}
