//! The search for inputs that kill one solution. It is counted in cases, so it repeats.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use gainsay_core::format::Input;
use gainsay_core::generator::FULL_SIZE;

use super::pool::SIZES;
use super::{Setter, Solution};
use crate::fault::Fault;
use crate::finding::Finding;
use crate::matchup::Matchup;
use crate::problem::Care;
use crate::shrink::{Resume, shrink};
use crate::stream::{Aim, Position, Shard, Stream};

/// A source is dropped once the solution has given up, or broken a limit, this often on it.
const STRIKES: u32 = 2;
/// An input counts as at least one case for each this many bytes.
const CASE_BYTES: usize = 2_000;
/// Sources above this size get a turn only in every fourth round.
const CHEAP_SIZE: u32 = 70;
const SHRINK_PROBES: u32 = 6_000;
/// Shrinking ends by its count of runs. This is only for a program that is slow on all of them.
const SHRINK_TIME: Duration = Duration::from_secs(120);

#[derive(Clone, Debug, Default)]
pub struct Hunt {
    /// The cases that the solution answered.
    pub tried: u64,
    /// The first is minimised, unless it only breaks a limit.
    pub findings: Vec<Finding>,
}

/// `None` once a source has run dry.
type Turn = Option<Result<Vec<Input>, Fault>>;

/// Where a hunt takes inputs from, a few in each round.
pub struct Source<'a> {
    size: u32,
    strikes: u32,
    next: Box<dyn FnMut(&AtomicBool) -> Turn + 'a>,
}

impl<'a> Source<'a> {
    pub fn listed(size: u32, mut inputs: impl Iterator<Item = Input> + 'a) -> Self {
        Source { size, strikes: 0, next: Box::new(move |_| Some(Ok(vec![inputs.next()?]))) }
    }

    /// Takes the streams in turn.
    fn streamed(size: u32, streams: Vec<Stream<'a>>) -> Self {
        let mut positions = vec![Position::default(); streams.len()];
        let mut turns = (0..streams.len()).cycle();
        let next = move |cancel: &AtomicBool| {
            let turn = turns.next()?;
            let (stream, position) = (&streams[turn], &mut positions[turn]);
            let mut batch = stream.batches(position.clone(), u64::MAX, Shard::WHOLE).next()?;
            position.clone_from(&batch.after);
            Some(match stream.make(&mut batch, cancel) {
                // A special profile may be impossible under these limits.
                Err(Fault::Jury { input: None, .. }) if turn > 0 => Ok(Vec::new()),
                inputs => inputs,
            })
        };
        Source { size, strikes: 0, next: Box::new(next) }
    }
}

impl<'a> Setter<'a> {
    /// Fresh inputs of every kind, up to a size.
    pub(super) fn fresh_sources(&self, most: u32) -> Vec<Source<'a>> {
        let inputs = &self.problem.inputs;
        let stream =
            |aim, details: [i64; 2]| Stream::new(inputs, self.seed_for("hunt", &details), aim);
        let Some(generator) = inputs.drawing_generator() else {
            // Users' generators expect small seeds. These follow the ones that the pool used.
            let seed = self.seed.wrapping_add(self.budget());
            let supplied = Stream::new(inputs, seed, Aim::Sized { profile: 0, size: 0 });
            return vec![Source::streamed(0, vec![supplied])];
        };
        let mut sources = vec![Source::streamed(0, vec![stream(Aim::Exhaustive, [0, 0])])];
        for size in SIZES {
            let sized =
                |profile| stream(Aim::Sized { profile, size }, [profile as i64, size.into()]);
            sources.push(Source::streamed(size, vec![sized(0)]));
            sources
                .push(Source::streamed(size, (0..generator.profiles().len()).map(sized).collect()));
        }
        for (profile, size) in [(0, SIZES[0]), (inputs.profile("max").unwrap_or(0), FULL_SIZE)] {
            let crowded = stream(Aim::Crowded { profile, size }, [-1, size.into()]);
            sources.push(Source::streamed(size.max(CHEAP_SIZE + 1), vec![crowded]));
        }
        sources.retain(|source| source.size <= most);
        sources
    }

    /// Looks for `wanted` wrong answers or crashes. Failing that, for one broken limit.
    pub(super) fn hunt(
        &self,
        solution: Solution<'a>,
        mut sources: Vec<Source>,
        wanted: usize,
        cancel: &AtomicBool,
    ) -> Result<Hunt, Fault> {
        let matchup = self.matchup(solution);
        let is_program = solution.candidate.is_program();
        let mut left = if is_program { 6 * self.budget() } else { self.budget() };
        let (mut hunt, mut too_much) = (Hunt::default(), None);
        let mut ceiling = FULL_SIZE;
        'rounds: for round in 0.. {
            sources.retain(|source| source.strikes < STRIKES && source.size <= ceiling);
            if sources.is_empty() {
                break;
            }
            for source in &mut sources {
                if source.size > ceiling || source.size > CHEAP_SIZE && round % 4 != 0 {
                    continue;
                }
                let Some(inputs) = (source.next)(cancel).transpose()? else {
                    source.strikes = STRIKES;
                    continue;
                };
                left = left.saturating_sub(u64::from(inputs.is_empty()));
                for input in inputs {
                    let cases = input.cases().len();
                    left = left.saturating_sub(cases.max(input.text().len() / CASE_BYTES) as u64);
                    let Some(test) = self.answer(input, cancel)? else {
                        source.strikes += 1;
                        continue;
                    };
                    let evaluation = matchup.judge(test, Care::Quick, cancel)?;
                    source.strikes += u32::from(evaluation.tally.undecided > 0);
                    hunt.tried += evaluation.tally.cases;
                    match evaluation.into_finding() {
                        Some(finding) if finding.verdict().is_limit() => {
                            source.strikes += 1;
                            if source.size > 0 {
                                ceiling = ceiling.min(source.size - 1);
                            }
                            too_much.get_or_insert(finding);
                        }
                        Some(finding) => {
                            let finding = self.narrowed(&matchup, finding, cancel)?;
                            let is_new =
                                |new: &Finding| hunt.findings.iter().all(|f| f.input != new.input);
                            hunt.findings.extend(finding.filter(is_new));
                        }
                        None => {}
                    }
                }
                // Each source has had a turn, however small the budget.
                if hunt.findings.len() >= wanted || left == 0 && round > 0 {
                    break 'rounds;
                }
            }
        }
        if let Some(first) = hunt.findings.first() {
            let least = self.least(&matchup, first.clone(), cancel)?;
            hunt.findings.retain(|finding| finding.input != least.input);
            hunt.findings.insert(0, least);
        } else if let Some(finding) = too_much {
            hunt.findings.extend(matchup.probe(finding.input, Care::Thorough, cancel)?);
        }
        Ok(hunt)
    }

    /// The failure on as few cases as halving finds, if a fresh process repeats it.
    fn narrowed(
        &self,
        matchup: &Matchup,
        mut finding: Finding,
        cancel: &AtomicBool,
    ) -> Result<Option<Finding>, Fault> {
        let packing = self.problem.inputs.packing();
        'halving: while finding.input.cases().len() > 1 {
            let (front, back) = finding.input.cases().split_at(finding.input.cases().len() / 2);
            for half in [front.to_vec(), back.to_vec()].map(|cases| packing.join(cases)) {
                let Some(half) = half else { continue };
                if self.problem.inputs.objection(&half, cancel)?.is_none()
                    && let Some(smaller) = matchup.probe(half, Care::Quick, cancel)?
                    && smaller.failure.kind == finding.failure.kind
                {
                    finding = smaller;
                    continue 'halving;
                }
            }
            break;
        }
        matchup.probe(finding.input, Care::Thorough, cancel)
    }

    fn least(
        &self,
        matchup: &Matchup,
        finding: Finding,
        cancel: &AtomicBool,
    ) -> Result<Finding, Fault> {
        let probes = Cell::new(0);
        let probe = |input| match probes.replace(probes.get() + 1) {
            SHRINK_PROBES.. => Err(Fault::Cancelled),
            _ => matchup.probe(input, Care::Quick, cancel),
        };
        let (resume, deadline) =
            (Resume { seed: self.seed, index: 0 }, Instant::now() + SHRINK_TIME);
        let mut shrunk =
            shrink(&self.problem.inputs, finding.clone(), &probe, resume, deadline, cancel);
        let least =
            shrunk.steps.pop().map(|least| matchup.probe(least.input, Care::Thorough, cancel));
        Ok(least.transpose()?.flatten().unwrap_or(finding))
    }
}
