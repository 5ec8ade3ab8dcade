//! What a search learns about one solution.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::time::Duration;

use gainsay_core::format::Input;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::extent::{Extent, Furthest, extent};
use crate::attempt::Usage;
use crate::fault::Fault;
use crate::finding::{Failure, Verdict};
use crate::inputs::Inputs;
use crate::minimise::Counterexample;
use crate::search::{Observer, Outcome, Place};
use crate::tally::Tally;

/// Fewer distinct cases than this are no ground for `AC`, unless no more are to be had.
pub(super) const ENOUGH_CASES: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Judgement {
    pub tally: Tally,
    pub runs: u64,
    /// How often its checked builds ran.
    pub checked_runs: u64,
    pub usage: Usage,
    /// One for each verdict that a run got, in the order of verdicts. The first is minimised.
    pub failures: Vec<Counterexample>,
    /// Who gave the first failure's expected output, unless the oracle or a file did.
    pub answered_by: Option<String>,
    /// What enumeration covered completely.
    pub covered: Option<String>,
    /// How far answers were compared.
    pub extent: Extent,
    /// The size of the largest input that passed, below any that broke a limit.
    pub passed_up_to: Option<String>,
    /// Whether inputs at the problem's limits were decided and passed.
    pub passed_limits: bool,
    /// Failures on the fast path, or under load, that fresh processes didn't repeat.
    pub unconfirmed: u32,
    /// Whole sentences on what bears on the verdict, such as where the oracle's reach ends.
    pub remarks: Vec<String>,
    /// Why nothing can be concluded, through no fault of the solution's.
    pub fault: Option<Fault>,
    /// The remark on where the oracle's reach ends, which a later search may move.
    pub(super) edge: Option<String>,
    /// How many of the known tests it has met.
    pub(super) known_met: usize,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match self.failures.first() {
            Some(failure) => failure.finding.verdict(),
            None if self.fault.is_some() || self.tally.cases == 0 => Verdict::Error,
            None => Verdict::Ac,
        }
    }

    pub(super) fn has(&self, verdict: Verdict) -> bool {
        self.failures.iter().any(|failure| failure.finding.verdict() == verdict)
    }
}

/// Fills a judgement from a search's outcomes. It is satisfied by a wrong answer, and goes on after
/// any lesser failure.
pub(super) struct Recorder<'a> {
    pub judgement: Judgement,
    progress: &'a dyn Fn(u64),
    compared: Furthest,
    unchecked: Furthest,
    /// The longest input that passed, for each number of bits in its length.
    passed: BTreeMap<u32, Input>,
    /// The least length of an input that broke a limit.
    struck_bytes: usize,
    /// The first distinct cases that were compared.
    distinct: FxHashSet<u64>,
    /// The case after the last one observed.
    pub next_case: u64,
}

impl<'a> Recorder<'a> {
    pub fn new(judgement: Judgement, progress: &'a dyn Fn(u64)) -> Self {
        Recorder {
            judgement,
            progress,
            compared: Furthest::default(),
            unchecked: Furthest::default(),
            passed: BTreeMap::new(),
            struck_bytes: usize::MAX,
            distinct: FxHashSet::default(),
            next_case: 0,
        }
    }

    /// Up to [`ENOUGH_CASES`] or a few more.
    pub fn distinct_cases(&self) -> usize {
        self.distinct.len()
    }

    /// Takes back a wrong answer whose expected output can't be trusted.
    pub fn retract(&mut self) {
        let cases = self.judgement.failures.remove(0).finding.input.cases().len() as u64;
        // Larger inputs may have agreed by chance.
        self.compared = Furthest::default();
        self.passed.clear();
        let tally = &mut self.judgement.tally;
        let counted = cases.min(tally.cases);
        (tally.cases, tally.undecided) = (tally.cases - counted, tally.undecided + counted);
    }

    pub fn finish(mut self, inputs: &Inputs) -> Judgement {
        let judgement = &mut self.judgement;
        if judgement.extent.0.is_empty() {
            judgement.extent = extent(inputs, &self.compared, &self.unchecked);
            judgement.passed_limits = judgement.extent.reaches_limits();
        }
        let mut below = self.passed.values().filter(|input| input.text().len() < self.struck_bytes);
        if let Some(largest) = below.next_back() {
            judgement.passed_up_to.get_or_insert_with(|| inputs.describe_size(largest));
        }
        self.judgement
    }
}

impl Observer for Recorder<'_> {
    fn is_news(&self, failure: &Failure, _: &Place) -> bool {
        !self.judgement.has(failure.kind.verdict)
    }

    fn observe(&mut self, outcome: Outcome, (): ()) {
        self.next_case = outcome.place.cases.end;
        self.judgement.tally.add(&outcome.tally);
        for evaluation in outcome.evaluations {
            self.judgement.usage.include(evaluation.usage);
            let (input, tally) = (&evaluation.input, &evaluation.tally);
            let bytes = input.text().len();
            if let Some(failure) = &evaluation.failure {
                if failure.kind.verdict.is_limit() {
                    self.struck_bytes = self.struck_bytes.min(bytes);
                }
                if self.is_news(failure, &outcome.place) {
                    // Shrinking says more about any other failure than where it was first seen.
                    let shape =
                        outcome.place.shape.iter().filter(|_| failure.kind.verdict.is_limit());
                    let what = failure.kind.verdict;
                    let remark = |shape| format!("The {what} first showed on the shape {shape}.");
                    self.judgement.remarks.extend(shape.map(remark));
                    let failures = &mut self.judgement.failures;
                    failures.extend(evaluation.into_finding().map(Counterexample::from));
                    failures.sort_by_key(|failure| failure.finding.verdict());
                }
            } else if tally.cases > 0 {
                self.compared.meet(input);
                if self.distinct.len() < ENOUGH_CASES {
                    let cases = input.cases().iter();
                    self.distinct.extend(cases.map(|case| FxBuildHasher.hash_one(&case.text)));
                }
                let bits = bytes.max(1).ilog2();
                if self.passed.get(&bits).is_none_or(|kept| bytes > kept.text().len()) {
                    self.passed.insert(bits, evaluation.input);
                }
            } else if tally.undecided > 0 {
                self.unchecked.meet(input);
            } else {
                self.judgement.checked_runs += 1;
            }
        }
    }

    fn is_satisfied(&self) -> bool {
        self.judgement.has(Verdict::Wa)
    }

    fn tick(&mut self, _: Duration) -> Result<(), Fault> {
        (self.progress)(self.judgement.tally.total());
        Ok(())
    }
}
