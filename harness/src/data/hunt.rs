//! The search for inputs that kill one solution. It is counted in cases, so it repeats.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::format::Input;
use gainsay_core::generator::FULL_SIZE;
use gainsay_core::scan::Strictness;

use super::{Group, Setter, Solution};
use crate::fault::Fault;
use crate::finding::{Failure, Finding};
use crate::inputs::Inputs;
use crate::jury::Oracle;
use crate::matchup::Matchup;
use crate::problem::{Care, Reference, Test};
use crate::search::ladder::Ladder;
use crate::search::{Allowance, Lane, Listed, Observer, Outcome, Place, Round, Search, Source};
use crate::shrink::Resume;

/// A program gets this many times the cases of a catalogued mistake: it is what the user asked about.
const PROGRAM_EFFORT: u64 = 6;
/// A lane's share of bytes for each case of the allowance, so that large inputs stay few.
const LANE_BYTES_PER_CASE: u64 = 600;
/// A lane ends once this many of its inputs were undecided: each costs a whole budget of steps.
const UNDECIDED_INPUTS: u32 = 2;
/// Shrinking a short input ends by itself long before this, and so repeats.
const SHRINK_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, Default)]
pub struct Hunt {
    /// The cases that the solution answered.
    pub tried: u64,
    /// The failure minimised, and then as it was found. A broken limit is kept only as found.
    pub findings: Vec<Finding>,
}

/// Where a hunt looks, and how hard.
pub(super) struct Scope {
    pub group: usize,
    /// Inputs at hand. Each list is a lane.
    pub listed: Vec<Vec<Input>>,
    /// Up to which size fresh inputs are drawn, if any are.
    pub max_size: Option<u32>,
    pub cases: u64,
    /// A longer failure stays as it was found.
    pub max_shrunk_bytes: usize,
}

impl Setter<'_> {
    /// Fresh inputs of every size, as many as are usual for the solution.
    pub(super) fn scope(&self, solution: Solution, group: usize) -> Scope {
        let effort = if solution.candidate.is_program() { PROGRAM_EFFORT } else { 1 };
        let (max_size, cases) = (Some(FULL_SIZE), effort * self.budget());
        Scope { group, listed: Vec::new(), max_size, cases, max_shrunk_bytes: usize::MAX }
    }

    /// Looks for a wrong answer or a crash. Failing that, for a broken limit.
    pub(super) fn hunt(&self, solution: Solution, scope: Scope, solver: &Oracle, cancel: &AtomicBool) -> Result<Hunt, Fault> {
        let group = &self.groups[scope.group];
        let reference = WithinGroup { inputs: &self.problem.inputs, solver, group };
        let matchup = Matchup::new(self.problem, solution.candidate).against(&reference);
        let inputs = group.inputs.as_ref().unwrap_or(&self.problem.inputs);
        // Users' generators expect small seeds. These follow the ones that the pool used.
        let seed = self.seed.wrapping_add(self.budget());
        let ladder = scope.max_size.map(|max_size| Ladder { inputs, seed, profile: None, max_size });
        let listed = scope.listed.into_iter().map(|inputs| Lane::new(Listed::new(inputs)));
        let lanes = listed.chain(ladder.iter().flat_map(Ladder::lanes));
        let lanes = lanes.map(|lane| rationed(lane, scope.cases * LANE_BYTES_PER_CASE)).collect();

        let (allowance, mut hunter) = (Allowance { time: None, cases: Some(scope.cases) }, Hunter::default());
        Search::new(&matchup, self.workers, allowance, lanes).run(&mut hunter)?;
        let shrunk = hunter.fault.clone().filter(|f| f.input.text().len() <= scope.max_shrunk_bytes);
        let resume = Resume { seed: self.seed, index: 0 };
        let least = shrunk.map(|fault| matchup.minimise(fault, resume, SHRINK_TIME, cancel).finding);
        let mut findings: Vec<Finding> = least.into_iter().chain(hunter.fault.or(hunter.broken_limit)).collect();
        findings.dedup_by(|a, b| a.input == b.input);
        Ok(Hunt { tried: hunter.tried, findings })
    }
}

#[derive(Default)]
struct Hunter {
    tried: u64,
    fault: Option<Finding>,
    broken_limit: Option<Finding>,
}

impl Observer for Hunter {
    fn is_news(&self, failure: &Failure, _: &Place) -> bool {
        !failure.kind.verdict.is_limit() || self.broken_limit.is_none()
    }

    fn observe(&mut self, outcome: Outcome, (): ()) {
        self.tried += outcome.tally.cases;
        let findings = outcome.evaluations.into_iter().filter_map(|e| e.into_finding());
        // A test needs its answer.
        for finding in findings.filter(|finding| finding.failure.expected.is_some()) {
            let is_limit = finding.verdict().is_limit();
            if is_limit { &mut self.broken_limit } else { &mut self.fault }.get_or_insert(finding);
        }
    }

    fn is_satisfied(&self) -> bool {
        self.fault.is_some()
    }
}

/// Gives only tests that could go into the group, so that neither the search nor shrinking leaves it.
struct WithinGroup<'a> {
    inputs: &'a Inputs,
    solver: &'a Oracle<'a>,
    group: &'a Group,
}

impl Reference for WithinGroup<'_> {
    fn answer(&self, mut input: Input, _: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        if self.group.inputs.is_some() {
            // A group's format may count its sums in another way, and knows no validator program.
            let reading = self.inputs.read(input.text().as_bytes(), Strictness::Strict, cancel)?;
            let Ok(read) = reading else { return Ok(Vec::new()) };
            input = read;
        }
        let mut tests = Vec::new();
        for test in self.solver.answer(input, Care::Quick, cancel)? {
            let objection = |answer| self.group.objection(&test.input, answer, cancel);
            if test.expected.as_deref().map(objection).transpose()?.flatten().is_none() {
                tests.push(test);
            }
        }
        Ok(tests)
    }
}

fn rationed(mut lane: Lane<'_>, bytes: u64) -> Lane<'_> {
    let source = std::mem::replace(&mut lane.source, Box::new(Listed::new([])));
    lane.source = Box::new(Rationed { source, bytes_left: bytes, run: 0, longest: 1, undecided: 0 });
    lane
}

/// A source that ends once its inputs have been too long or too hard. A count of cases alone would
/// spend as many runs at the limits as on tiny inputs.
struct Rationed<'a> {
    source: Box<dyn Source<'a> + 'a>,
    bytes_left: u64,
    /// How many proposals were run, and the bytes of the longest.
    run: u64,
    longest: u64,
    undecided: u32,
}

impl<'a> Source<'a> for Rationed<'a> {
    fn propose(&mut self, cases: u64) -> Round<'a> {
        let proposals = (self.bytes_left / self.longest).clamp(1, 2 * self.run + 1);
        Box::new(self.source.propose(cases).take(proposals as usize))
    }

    fn observe(&mut self, outcome: &Outcome) {
        let bytes: u64 = outcome.evaluations.iter().map(|e| e.input.text().len() as u64).sum();
        self.bytes_left = self.bytes_left.saturating_sub(bytes);
        (self.run, self.longest) = (self.run + 1, self.longest.max(bytes));
        self.undecided += u32::from(outcome.tally.undecided > 0);
        self.source.observe(outcome);
    }

    fn is_exhausted(&self) -> bool {
        self.bytes_left == 0 || self.undecided >= UNDECIDED_INPUTS || self.source.is_exhausted()
    }

    fn describe(&self, case: u64) -> Option<String> {
        self.source.describe(case)
    }
}
