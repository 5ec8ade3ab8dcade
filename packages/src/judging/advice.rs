//! Gathers what helps a contestant to understand a counterexample. None of it affects a verdict.

use std::sync::atomic::AtomicBool;

use gainsay_harness::attempt::Care;
use gainsay_harness::check::diagnose;
use gainsay_harness::finding::{Finding, Verdict};
use gainsay_harness::parallel::Workers;
use gainsay_harness::programs::Runnable;
use gainsay_harness::reference::Test;
use gainsay_runner::Instrumentation;

use super::hints;
use super::results::SolutionResult;
use crate::task::Task;

/// An explanation of more cases is longer than anyone reads.
const EXPLAINED_CASES: usize = 2;

pub(super) fn explain(
    task: &Task,
    program: &Runnable,
    solution: &mut SolutionResult,
    wants_pictures: bool,
    sanitize: bool,
    workers: &Workers,
) {
    let cancel = workers.interrupt();
    let SolutionResult { verdict, judgement, advice, .. } = solution;
    let Some(counterexample) = judgement.failures.first() else { return };
    let Finding { input, failure } = &counterexample.finding;
    let explainer = task.explainer.as_deref();
    if let Some(explainer) = explainer.filter(|_| wants_pictures) {
        advice.pictures = explainer.pictures(input, failure, cancel);
    }
    if *verdict == Verdict::Mle {
        advice.hint =
            hints::memory_needed(&*task.problem.judge, program, &counterexample.finding, cancel);
    }
    if sanitize {
        advice.sanitizer = checked_build(task, program, &counterexample.finding, cancel);
    }
    if *verdict != Verdict::Wa {
        return;
    }
    if let Some(explainer) = explainer.filter(|_| input.cases().len() <= EXPLAINED_CASES) {
        let explanations = input.cases().iter().filter_map(|case| explainer.explain(case).ok());
        advice.explanation = Some(explanations.collect::<Vec<_>>().join("\n"));
    }
    if counterexample.flaky.is_none() {
        advice.diagnosis = diagnose(&task.problem, program, input, workers).ok().flatten();
        advice.other_rules = explainer.and_then(|e| e.fitting_variant(program, input, cancel));
    }
}

/// What a checked build reports on the input, and the compiler's warnings that may bear on it.
fn checked_build(
    task: &Task,
    solution: &Runnable,
    finding: &Finding,
    cancel: &AtomicBool,
) -> Option<String> {
    let report = |instrumentation| {
        let build = solution.variant(instrumentation, cancel).ok()??;
        // Through the judge, since the input may be an interactor's.
        let expected = finding.failure.expected.clone().map(String::into_bytes);
        let test = Test { expected, ..Test::undecided(finding.input.clone()) };
        // A fault that makes a program hang shows long before the time is up.
        let is_slow = finding.verdict() == Verdict::Tle;
        let care = if is_slow { Care::Within(solution.limits.cpu) } else { Care::Quick };
        let failure = task.problem.judge.evaluate(test, &build, care, cancel).ok()?.failure?;
        (failure.kind.verdict == Verdict::Ub).then_some(failure.detail)
    };
    // The verdict `UB` is such a report already.
    let is_reported = finding.verdict() == Verdict::Ub;
    let report = (!is_reported).then(|| report(Instrumentation::Checked)).flatten();
    let warnings = solution.program.warnings().into_iter().map(|warning| warning.to_string());
    let lines: Vec<String> = report.into_iter().chain(warnings).collect();
    (!lines.is_empty()).then(|| lines.join("\n") + "\n")
}
