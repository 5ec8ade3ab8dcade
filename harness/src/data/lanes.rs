//! The lanes of a search for judge data.

use std::time::{Duration, Instant};

use gainsay_core::format::Input;
use gainsay_core::generator::FULL_SIZE;
use gainsay_runner::Instrumentation;

use super::setter::Setter;
use crate::fault::Fault;
use crate::guide::{self, Tracers};
use crate::matchup::Matchup;
use crate::problem::Problem;
use crate::programs::Runnable;
use crate::search::ladder::Ladder;
use crate::search::{Allowance, Lane, Listed, Observer, Outcome, Round, Search, Source};
use crate::variants::{Variant, while_building};

/// A lane's share of bytes for each case of the allowance, so that large inputs stay few.
const LANE_BYTES_PER_CASE: u64 = 600;
/// A lane ends once this many of its inputs were undecided: each costs a whole budget of steps.
const UNDECIDED_INPUTS: u32 = 2;

/// Where a search looks, and how hard.
#[derive(Default)]
pub(super) struct Scope<'a> {
    pub group: usize,
    /// Inputs at hand. Each list is a lane.
    pub listed: Vec<Vec<Input>>,
    /// Up to which size fresh inputs are drawn, if any are.
    pub max_size: Option<u32>,
    /// Its worst cases are looked for. With fresh inputs, its constants and coverage guide too.
    pub program: Option<&'a Runnable>,
    pub cases: u64,
    /// A limit on the CPU time of its runs. Only mutants have one, whose times are estimates that repeat.
    pub work: Option<Duration>,
    /// A longer failure stays as it was found.
    pub max_shrunk_bytes: usize,
}

impl Setter<'_> {
    pub(super) fn search(
        &self,
        matchup: &Matchup,
        scope: Scope,
        time: Option<Duration>,
        observer: &mut impl Observer,
    ) -> Result<(), Fault> {
        let inputs = self.groups[scope.group].inputs.as_ref().unwrap_or(&self.problem.inputs);
        let problem = Problem { inputs: inputs.clone(), ..self.problem.clone() };
        let [solution, reference] =
            [scope.program, None].map(|p| Variant::new(p, Instrumentation::Traced, None));
        let tracers = Tracers { solution: &solution, reference: &reference };
        // Users' generators expect small seeds. These follow the ones that the pool used.
        let seed = self.seed.wrapping_add(self.budget());
        let ladder =
            Ladder { inputs, seed, profile: None, max_size: scope.max_size.unwrap_or(FULL_SIZE) };
        let mut guided =
            scope.program.map_or(Vec::new(), |p| guide::lanes(&problem, &ladder, p, &tracers, &[]));

        let mut lanes: Vec<Lane> =
            scope.listed.into_iter().map(|own| Lane::new(Listed::new(own)).owing(1)).collect();
        if scope.max_size.is_some() {
            let fresh = ladder.lanes().into_iter().chain(guided);
            lanes.extend(fresh.map(|lane| rationed(lane, scope.cases * LANE_BYTES_PER_CASE)));
        } else {
            lanes.extend(guided.pop());
        }
        let (allowance, started) = (Allowance { time, cases: Some(scope.cases) }, Instant::now());
        let mut search = Search::new(matchup, self.workers, allowance, lanes);
        while_building(&[&solution], self.workers.interrupt(), || search.run(observer))?;
        self.clock.note_cut(time.is_some_and(|time| started.elapsed() >= time));
        Ok(())
    }
}

fn rationed(mut lane: Lane<'_>, bytes: u64) -> Lane<'_> {
    let source = std::mem::replace(&mut lane.source, Box::new(Listed::new([])));
    lane.source =
        Box::new(Rationed { source, bytes_left: bytes, run: 0, longest: 1, undecided: 0 });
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
