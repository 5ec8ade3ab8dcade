//! The search on one solution, from the smallest input to the verdict.

use std::time::Duration;

use gainsay_runner::Instrumentation;

use super::earned::ensure_earned;
use super::judgement::Recorder;
use super::{Judgement, Tester};
use crate::attempt::Care;
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::finding::Verdict;
use crate::guide::{self, Tracers};
use crate::jury::{Jury, too_slow};
use crate::matchup::Matchup;
use crate::problem::Problem;
use crate::search::ladder::Ladder;
use crate::search::{Allowance, Lane, Listed, Pending, Search};
use crate::shrink::Resume;
use crate::stream::smallest_input;
use crate::variants::{CheckedBuilds, Variant, while_building};

/// Most bugs show within this time, and no compiler takes a core from the search before it is over.
const HEAD_START: Duration = Duration::from_millis(400);
/// However slow its build was, a checked build gets this many cases of each kind.
const OWED_TO_CHECKED: u64 = 8;
/// A case on the checked builds costs about as much as this many on the plain one.
const CHECKED_COST: f64 = 20.0;
/// Cases chosen beforehand take at most this part of an allowance in cases.
const HARDENED_SHARE: u64 = 4;
/// The shapes at the limits are run again once a widened copy can answer them, with this weight.
const OVERFLOW_WEIGHT: f64 = 4.0;

/// Meets the known tests that are new to the solution, and then generated ones if asked.
pub(super) fn examine(
    tester: &Tester,
    solution: &dyn Candidate,
    judgement: Judgement,
    generate: bool,
    progress: &dyn Fn(u64),
) -> Judgement {
    let Tester { problem, workers, settings, oracle, .. } = tester;
    let delay = settings.allowance.time.filter(|_| settings.allowance.cases.is_none());
    let delay = delay.map(|time| HEAD_START.min(time / 4));
    let plain = solution.runnable().filter(|_| settings.sanitize);
    let variants = [Instrumentation::Checked, Instrumentation::Poisoned, Instrumentation::Widened]
        .map(|instrumentation| Variant::new(plain, instrumentation, delay));
    let [checked, poisoned, widened] = &variants;
    // Traced builds find the rarest faults, so they are made after the checked ones have begun.
    let traced = [solution.runnable(), problem.reference.runnable()]
        .map(|plain| Variant::new(plain, Instrumentation::Traced, delay.map(|delay| 2 * delay)));
    let jury = Jury::new(problem, oracle, solution.runnable()).with_widened(widened);
    // A generator program seldom makes all that the spec allows, so the spec draws inputs too.
    let mut drawn = (*problem).clone();
    if problem.inputs.grammar.is_some() && !settings.may_draw_invalid {
        drawn.inputs.supplier = None;
    }
    let mut examination = Examination {
        tester,
        drawn: &drawn,
        jury: &jury,
        matchup: &Matchup::new(problem, solution).against(&jury),
        checked: &CheckedBuilds { checked, poisoned, judge: &*problem.judge },
        overflow: &Overflow { jury: &jury, widened },
        tracers: &Tracers { solution: &traced[0], reference: &traced[1] },
        minimised_verdict: judgement.failures.first().map(|failure| failure.finding.verdict()),
        recorder: Recorder::new(judgement, progress),
    };
    let builds: Vec<&Variant> = variants.iter().chain(&traced).collect();
    let fault = while_building(&builds, workers.interrupt(), || {
        let searched = examination.search(generate);
        examination.minimise().and(searched).err()
    });
    examination.conclude(fault)
}

struct Examination<'a> {
    tester: &'a Tester<'a>,
    /// The problem without its generator program, if its spec can draw inputs.
    drawn: &'a Problem,
    jury: &'a Jury<'a>,
    matchup: &'a Matchup<'a>,
    checked: &'a CheckedBuilds<'a>,
    overflow: &'a Overflow<'a>,
    tracers: &'a Tracers<'a>,
    recorder: Recorder<'a>,
    /// The verdict whose counterexample has been minimised.
    minimised_verdict: Option<Verdict>,
}

/// The widened copy, which is worth building only once answers are lacking.
struct Overflow<'a> {
    jury: &'a Jury<'a>,
    widened: &'a Variant<'a>,
}

impl Pending for Overflow<'_> {
    fn is_available(&self) -> Option<bool> {
        if self.jury.lacks_answers() { self.widened.is_available() } else { Some(false) }
    }
}

impl<'a> Examination<'a> {
    fn search(&mut self, generate: bool) -> Result<(), Fault> {
        let Tester { known, settings, .. } = self.tester;
        if generate && !self.survives_smallest()? {
            return Ok(());
        }
        // Shortest first, so that the longer ones can be left after a few time-outs.
        let mut known: Vec<_> = known[self.recorder.judgement.known_met..].to_vec();
        known.sort_by_key(|input| input.text().len());
        let before = self.recorder.judgement.tally.total();
        self.run(Allowance::default(), vec![Lane::new(Listed::new(known.clone()))])?;
        if !generate {
            return Ok(());
        }
        let ladder = Ladder {
            inputs: &self.drawn.inputs,
            seed: settings.seed,
            profile: settings.profile,
            max_size: settings.max_size,
        };
        let supplied = Ladder { inputs: &self.tester.problem.inputs, ..ladder };
        let has_both = supplied.inputs.supplier.is_some() && ladder.inputs.supplier.is_none();
        let ladders = || has_both.then_some(supplied).into_iter().chain([ladder]);
        let mut lanes: Vec<Lane> = ladders().flat_map(|ladder| ladder.lanes()).collect();
        let has_generator = !lanes.is_empty();
        let share = settings.allowance.cases.map(|cases| (cases / HARDENED_SHARE) as usize);
        lanes.extend(ladder.hardened(share.unwrap_or(usize::MAX)));
        let given = Lane::new(Listed::new(known.clone())).owing(known.len() as u64);
        lanes.extend([given].into_iter().chain(ladders().flat_map(|ladder| ladder.survey())).map(
            |mut lane| {
                lane.checked = Some(self.checked);
                let owed = lane.owed.max(OWED_TO_CHECKED);
                lane.awaiting(self.checked).owing(owed).costing(CHECKED_COST)
            },
        ));
        let beyond = self.tester.undecided.iter().map(|(_, input)| input.clone());
        let beyond = Lane::new(Listed::new(beyond)).owing(self.tester.undecided.len() as u64);
        let beyond = [beyond].into_iter().chain(ladder.limits());
        lanes.extend(beyond.map(|lane| lane.weighing(OVERFLOW_WEIGHT).awaiting(self.overflow)));
        if let Some(solution) = self.matchup.candidate.runnable() {
            lanes.extend(guide::lanes(self.drawn, &ladder, solution, self.tracers, &known));
        }
        let cases = settings.allowance.cases.map(|cases| cases.saturating_sub(before));
        let is_exhausted = self.run(Allowance { cases, ..settings.allowance }, lanes)?;
        ensure_earned(self.tester, self.matchup, &self.recorder, has_generator && !is_exhausted)
    }

    /// A solution that breaks a limit on the smallest input would break it on every other.
    fn survives_smallest(&mut self) -> Result<bool, Fault> {
        let Tester { problem, workers, oracle, .. } = self.tester;
        let cancel = workers.interrupt();
        problem.inputs.objection_to_a_draw(cancel)?;
        let Some(input) = smallest_input(&problem.inputs, cancel)? else { return Ok(true) };
        if let Some(program) = problem.reference.runnable()
            && oracle
                .answer(input.clone(), Care::Thorough, cancel)?
                .iter()
                .any(|test| test.expected.is_none())
        {
            return Err(oracle.first_crash().unwrap_or_else(|| too_slow(&program.name, &input)));
        }
        self.run(Allowance::default(), vec![Lane::new(Listed::new([input]).fresh())])?;
        Ok(!self.recorder.judgement.failures.iter().any(|f| f.finding.verdict().is_limit()))
    }

    /// Searches until a wrong answer stands. Returns whether enumeration came to its end.
    fn run(&mut self, allowance: Allowance, lanes: Vec<Lane<'a>>) -> Result<bool, Fault> {
        let mut search = Search::new(self.matchup, self.tester.workers, allowance, lanes);
        let mut pursue = || loop {
            search.run(&mut self.recorder)?;
            if !self.recorder.judgement.has(Verdict::Wa) || self.minimise()? {
                return Ok(());
            }
        };
        let pursued: Result<(), Fault> = pursue();
        let judgement = &mut self.recorder.judgement;
        judgement.unconfirmed += search.unconfirmed;
        let sources = search.lanes.iter().filter(|lane| lane.checked.is_none());
        let enumerated =
            sources.filter_map(|lane| Some((lane.source.coverage()?, &lane.source))).next();
        let is_exhausted = enumerated.as_ref().is_some_and(|(_, source)| source.is_exhausted());
        judgement.covered = enumerated.map(|(words, _)| words).or(judgement.covered.take());
        pursued.map(|()| is_exhausted)
    }

    /// Minimises the failure that gives the verdict. False if it had to be taken back.
    fn minimise(&mut self) -> Result<bool, Fault> {
        let Tester { settings, workers, .. } = self.tester;
        let Some(first) = self.recorder.judgement.failures.first() else { return Ok(true) };
        let (finding, cancel) = (first.finding.clone(), workers.interrupt());
        let verdict = finding.verdict();
        if self.minimised_verdict == Some(verdict) {
            return Ok(true);
        }
        let checked = self.matchup.unanswered(self.checked);
        let matchup = if verdict == Verdict::Ub { &checked } else { self.matchup };
        let resume = Resume { seed: settings.seed, index: self.recorder.next_case };
        match matchup.counterexample(finding, resume, settings.shrink_time, cancel) {
            Ok(Some(least)) => {
                let judgement = &mut self.recorder.judgement;
                judgement.answered_by = (verdict == Verdict::Wa)
                    .then(|| self.jury.stand_in_for(&least.finding.input, cancel))
                    .flatten();
                if let Some(solution) =
                    matchup.candidate.runnable().filter(|_| verdict == Verdict::Tle)
                {
                    // As it was found: shrinking keeps the time, and may spoil the pattern.
                    let slow = &judgement.failures[0].finding.input;
                    let growth = guide::growth(matchup.problem, solution, slow, cancel);
                    judgement.remarks.extend(growth.ok().flatten());
                }
                (judgement.failures[0], self.minimised_verdict) = (least, Some(verdict));
                Ok(true)
            }
            unfounded => {
                self.recorder.retract();
                unfounded.map(|_| false)
            }
        }
    }

    fn conclude(self, fault: Option<Fault>) -> Judgement {
        let Tester { problem, oracle, undecided, .. } = self.tester;
        let mut judgement = self.recorder.finish(&problem.inputs);
        judgement.fault = fault;
        judgement.runs += self.matchup.runs();
        let mut remarks = self.jury.remarks();
        let edge =
            oracle.edge().zip(problem.reference.runnable()).map(|((input, why), program)| {
                let (name, size) = (&program.name, problem.inputs.describe_size(&input));
                format!("The oracle {name} is out of its depth at {size}: {why}")
            });
        remarks.extend(edge.clone());
        let outdated = std::mem::replace(&mut judgement.edge, edge);
        for (known, _) in undecided.iter().filter(|(known, _)| known.must_be_compared) {
            let beyond = |_| format!("{} is beyond the oracle.", known.name);
            remarks.extend(problem.reference.runnable().map(beyond));
        }
        if let Some(why) = self.checked.checked.failure() {
            remarks.push(format!("It was judged without a checked build, which failed: {why}"));
        }
        if let Some(why) = self.tracers.solution.failure() {
            remarks.push(format!("It was searched unguided, since its traced build failed: {why}"));
        }
        judgement.remarks.retain(|old| !remarks.contains(old) && Some(old) != outdated.as_ref());
        judgement.remarks.extend(remarks);
        judgement
    }
}
