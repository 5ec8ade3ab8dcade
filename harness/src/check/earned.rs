//! Whether a search that found nothing is ground for `AC`.

use gainsay_core::format::Input;
use gainsay_core::text::counted;

use super::judgement::{ENOUGH_CASES, Recorder};
use super::{Judgement, Tester};
use crate::attempt::Care;
use crate::fault::Fault;
use crate::matchup::Matchup;

/// A generator that repeats itself this often over has no more to give.
const REPETITION: u64 = 3;
/// No problem has fewer inputs than this, so a generator that makes fewer proves nothing.
const LEAST_SPACE: u64 = 3;
/// Of the cases that `--cases` asks for, one in this many must be distinct and compared.
const ASKED_SHARE: u64 = 4;

/// `has_more` says whether inputs exist beyond those that were tried.
pub(super) fn ensure_earned(
    tester: &Tester,
    matchup: &Matchup,
    recorder: &Recorder,
    has_more: bool,
) -> Result<(), Fault> {
    let Tester { problem, settings, oracle, undecided, workers, .. } = tester;
    let Judgement { tally, failures, usage, .. } = &recorder.judgement;
    let program = problem.reference.runnable();
    if !failures.is_empty() {
        return Ok(());
    }
    if let Some(fault) = oracle.total_failure().filter(|_| tally.cases == 0) {
        let place = problem.inputs.supplier.as_ref().map(|s| s.describe(settings.seed, 0));
        return Err(place.iter().fold(fault, |fault, place| fault.at(place)));
    }
    if let Some(reservation) = problem.judge.reservation() {
        return Err(Fault::Unproven(reservation));
    }
    if tally.cases > 0 && !usage.has_printed {
        return Err(Fault::jury("neither the solution nor the oracle ever printed anything"));
    }
    // An accepted solution, or a checker alone, may have decided what the oracle couldn't.
    let is_compared = |input: &Input| -> Result<bool, Fault> {
        let mut is_whole = true;
        for test in matchup.tests(input.clone(), Care::Quick, workers.interrupt())? {
            is_whole &= matchup.judge(test, Care::Quick, workers.interrupt())?.verdict().is_some();
        }
        Ok(is_whole)
    };
    for (known, input) in undecided.iter().filter(|(known, _)| known.must_be_compared) {
        if !is_compared(input)? {
            let why = program.map_or("no oracle answers it".to_string(), |oracle| {
                format!("it is too much for the oracle {}", oracle.name)
            });
            return Err(Fault::Unproven(format!(
                "{} was never compared: {why}. Nothing else failed. \
                 If you have its answer, put that beside it as a .ans file",
                known.name
            )));
        }
    }
    let distinct = recorder.distinct_cases() as u64;
    let asked = settings.allowance.cases.map_or(u64::MAX, |cases| cases / ASKED_SHARE);
    let repeats_itself =
        tally.undecided == 0 && distinct >= LEAST_SPACE && tally.cases >= REPETITION * distinct;
    let is_all_compared = !has_more && tally.cases > 0;
    if is_all_compared || repeats_itself || distinct >= asked.clamp(1, ENOUGH_CASES as u64) {
        return Ok(());
    }
    let compared = counted(distinct, "distinct case");
    Err(Fault::Unproven(match program {
        _ if tally.total() == 0 && problem.inputs.validator.is_some() => {
            let why = problem.inputs.objection_to_a_draw(workers.interrupt())?.unwrap_or_default();
            format!("no valid input was found: the validator refuses every one. {why}")
        }
        None if tally.undecided > 0 => format!(
            "nothing crashed or broke a limit, but that is no ground for AC: {compared} compared. \
             Give --oracle to compare answers"
        ),
        _ if tally.cases >= REPETITION * LEAST_SPACE && distinct < LEAST_SPACE => format!(
            "nothing failed, but that is no ground for AC: {compared} compared, over and over"
        ),
        _ => format!(
            "nothing failed, but that is no ground for AC: {compared} compared. \
             It needs more time, smaller inputs, or faster programs on the jury's side"
        ),
    }))
}
