//! The search for inputs that kill one solution. It is counted in cases, so it repeats.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::format::Input;
use gainsay_core::generator::FULL_SIZE;
use gainsay_core::scan::Strictness;

use super::lanes::Scope;
use super::mutable::Mutant;
use super::mutants::{SHORT_BYTES, Screening, unless_faulty};
use super::setter::{Group, Setter, Solution, Stage};
use crate::attempt::Care;
use crate::fault::Fault;
use crate::finding::{Failure, Finding};
use crate::inputs::Inputs;
use crate::jury::Oracle;
use crate::matchup::Matchup;
use crate::reference::{Reference, Test};
use crate::search::{Observer, Outcome, Place};
use crate::shrink::Resume;

/// A program gets this many times the cases of a catalogued mistake: it is what the user asked about.
const PROGRAM_EFFORT: u64 = 6;
/// A hunt ends after this many runs that took over this part of the time limit and showed nothing.
const SLOW_RUNS: u32 = 24;
const SLOW_PART: u32 = 3;
/// Shrinking a short input ends by itself long before this, and so repeats.
const SHRINK_TIME: Duration = Duration::from_secs(30);
/// CPU time for hunting all the mutants that pass the tests. Most of them are equivalent.
const MUTANTS_TIME: Duration = Duration::from_secs(8);
/// However many they are, each gets this many cases, and no more however few.
const MUTANT_CASES: (u64, u64) = (60, 2_000);
/// A hunt whose runs have cost this many times its share of that time ends early.
const WORK_MARGIN: u32 = 2;
/// They have passed large tests already. Up to this size a case has a few hundred items.
const MUTANT_SIZE: u32 = 58;

#[derive(Clone, Debug, Default)]
pub struct Hunt {
    /// The cases that the solution answered.
    pub tried: u64,
    /// The failure minimised, and then as it was found. A broken limit is kept only as found.
    pub findings: Vec<Finding>,
}

impl Setter<'_> {
    /// Fresh inputs of every size, as many as are usual for the solution.
    pub(super) fn scope(&self, solution: Solution, group: usize) -> Scope<'static> {
        let effort = if solution.candidate.is_program() { PROGRAM_EFFORT } else { 1 };
        let (max_size, cases) = (Some(FULL_SIZE), effort * self.budget());
        Scope { group, max_size, cases, max_shrunk_bytes: usize::MAX, ..Scope::default() }
    }

    /// Hunts for each solution in each group that `scope` wants, and returns their indexes too.
    pub(super) fn hunt_each(
        &self,
        solutions: &[Solution],
        mut pairs: Vec<(usize, usize)>,
        scope: impl Fn(usize, usize) -> Option<Scope<'static>> + Sync,
    ) -> Result<Vec<(usize, usize, Hunt)>, Fault> {
        let solver = Oracle::new(self.solver);
        let progress = self.listener.task("hunting for what gets through", pairs.len() as u64);
        let hunt = |(index, group): (usize, usize), cancel: &AtomicBool| {
            let hunt = scope(index, group)
                .map(|scope| self.hunt(solutions[index], scope, &solver, cancel));
            progress.advance();
            Ok(hunt.transpose()?.map(|hunt| (index, group, hunt)))
        };
        // A program's time-out is confirmed with the machine to itself, so programs go one by one.
        let programs: Vec<_> =
            pairs.extract_if(.., |(index, _)| solutions[*index].candidate.is_program()).collect();
        let mut hunts = self.map(pairs, hunt)?;
        for pair in programs {
            hunts.push(hunt(pair, self.workers.interrupt())?);
        }
        Ok(hunts.into_iter().flatten().collect())
    }

    /// Each mutant comes with how it has fared so far, and perhaps an input that seems to kill it.
    pub(super) fn hunt_for_mutants(
        &self,
        mutants: Vec<(&Mutant, &Screening, Option<Input>)>,
    ) -> Result<Vec<Hunt>, Fault> {
        let solver = Oracle::new(self.solver).remembering();
        let share = self.scaled(MUTANTS_TIME) / mutants.len().max(1) as u32;
        self.stage("hunting for mutants", mutants, |(mutant, screening, lead), cancel| {
            if self.clock.is_past(Stage::Hunting) {
                return Ok(Hunt::default());
            }
            let cases = share.as_nanos() / screening.cheapest.unwrap_or_default().as_nanos().max(1);
            let scope = Scope {
                group: self.groups.len() - 1,
                max_size: lead.is_none().then_some(MUTANT_SIZE),
                listed: vec![Vec::from_iter(lead)],
                cases: cases
                    .clamp(MUTANT_CASES.0.into(), MUTANT_CASES.1.into())
                    .min(self.budget().into()) as u64,
                // A mutant that fails only at the limits would be shrunk for a long time, and by little.
                max_shrunk_bytes: 8 * SHORT_BYTES,
                program: None,
                // The count of cases goes by its cheapest run, and others may cost far more.
                work: Some(WORK_MARGIN * share),
            };
            Ok(unless_faulty(self.hunt(mutant.solution(), scope, &solver, cancel))?
                .unwrap_or_default())
        })
    }

    /// Looks for a wrong answer or a crash. Failing that, for a broken limit.
    fn hunt(
        &self,
        solution: Solution,
        scope: Scope,
        solver: &Oracle,
        cancel: &AtomicBool,
    ) -> Result<Hunt, Fault> {
        let group = &self.groups[scope.group];
        let reference = WithinGroup { inputs: &self.problem.inputs, solver, group };
        let matchup = Matchup::new(self.problem, solution.candidate).against(&reference);
        // Half of what is left, so that the next hunts get some.
        let time = self.clock.left(Stage::Hunting).map(|left| left / 2);
        let slow = solution
            .candidate
            .runnable()
            .map_or(Duration::MAX, |program| program.limits.cpu / SLOW_PART);
        let (mut hunter, max_shrunk_bytes) = (
            Hunter { slow: (slow, 0), work_left: scope.work, ..Hunter::default() },
            scope.max_shrunk_bytes,
        );
        let program = solution.candidate.runnable().filter(|_| scope.max_size.is_some());
        self.search(&matchup, Scope { program, ..scope }, time, &mut hunter)?;

        let shrunk = hunter.fault.clone().filter(|f| f.input.text().len() <= max_shrunk_bytes);
        let (resume, patience) =
            (Resume { seed: self.seed, index: 0 }, time.unwrap_or(SHRINK_TIME).min(SHRINK_TIME));
        let least = shrunk.map(|fault| matchup.minimise(fault, resume, patience, cancel).finding);
        let mut findings: Vec<Finding> =
            least.into_iter().chain(hunter.fault.or(hunter.broken_limit)).collect();
        findings.dedup_by(|a, b| a.input == b.input);
        Ok(Hunt { tried: hunter.tried, findings })
    }
}

#[derive(Default)]
struct Hunter {
    tried: u64,
    /// From how much CPU time a run is slow, and how many were.
    slow: (Duration, u32),
    /// The CPU time that its runs may still take, if that is limited.
    work_left: Option<Duration>,
    fault: Option<Finding>,
    broken_limit: Option<Finding>,
}

impl Observer for Hunter {
    fn is_news(&self, failure: &Failure, _: &Place) -> bool {
        !failure.kind.verdict.is_limit() || self.broken_limit.is_none()
    }

    fn observe(&mut self, outcome: Outcome, (): ()) {
        self.tried += outcome.tally.cases;
        self.slow.1 += u32::from(outcome.evaluations.iter().any(|e| e.usage.cpu >= self.slow.0));
        let work: Duration = outcome.evaluations.iter().map(|e| e.usage.cpu).sum();
        self.work_left = self.work_left.map(|left| left.saturating_sub(work));
        let findings = outcome.evaluations.into_iter().filter_map(|e| e.into_finding());
        // A test needs its answer.
        for finding in findings.filter(|finding| finding.failure.expected.is_some()) {
            let is_limit = finding.verdict().is_limit();
            if is_limit { &mut self.broken_limit } else { &mut self.fault }.get_or_insert(finding);
        }
    }

    fn is_satisfied(&self) -> bool {
        self.fault.is_some() || self.slow.1 >= SLOW_RUNS || self.work_left == Some(Duration::ZERO)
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
