//! Sources of inputs that look inside the programs: at the constants in their text, at the code
//! that a run reaches, and at what a run costs.

mod compare;
mod constants;
mod coverage;
mod edit;
mod growth;
mod literals;
mod resize;
#[cfg(test)]
mod tests;
mod tracer;
mod worst;

use gainsay_core::format::Input;
use gainsay_core::generator::FULL_SIZE;

use crate::problem::Problem;
use crate::programs::Runnable;
use crate::search::Lane;
use crate::search::ladder::Ladder;
use constants::Constants;
use coverage::Coverage;
pub use growth::growth;
use tracer::Maker;
pub use tracer::Tracers;
use worst::WorstCases;

/// Together these take about a fifth of the search, of which random cases find the most. Coverage
/// needs thousands of runs to get anywhere, and the other two a few hundred.
const CONSTANTS_WEIGHT: f64 = 1.5;
const COVERAGE_WEIGHT: f64 = 3.0;
const WORST_CASES_WEIGHT: f64 = 1.5;

/// The lanes for one solution. `known` are inputs to start from, such as the samples.
pub fn lanes<'a>(
    problem: &'a Problem,
    ladder: &Ladder,
    solution: &Runnable,
    tracers: &'a Tracers<'a>,
    known: &[Input],
) -> Vec<Lane<'a>> {
    // These sources choose their own sizes and values, so they would break a user's restriction.
    let is_unrestricted = ladder.profile.is_none() && ladder.max_size == FULL_SIZE;
    let Some(generator) = problem.inputs.drawing_generator().filter(|_| is_unrestricted) else {
        return Vec::new();
    };
    let maker = |stream: u64| Maker { problem, generator, seed: ladder.seed ^ stream << 56 };
    let programs = [Some(solution), problem.reference.runnable()];
    let texts = programs.into_iter().flatten().map(|runnable| runnable.program.source_text());
    let literals = literals::dictionary(texts);
    let coverage = Coverage::new(maker(2), tracers, literals.clone(), known);
    // A traced case takes a run of its own, where a hundred usual ones may share one.
    let cost = problem.inputs.usual_cases() as f64;
    vec![
        Lane::new(Constants::new(maker(1), literals)).weighing(CONSTANTS_WEIGHT),
        Lane::new(coverage).weighing(COVERAGE_WEIGHT).costing(cost).awaiting(tracers),
        Lane::new(WorstCases::new(maker(3), tracers))
            .weighing(WORST_CASES_WEIGHT)
            .costing(cost)
            .awaiting(tracers.solution),
    ]
}
