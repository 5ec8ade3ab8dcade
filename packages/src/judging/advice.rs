//! Gathers what helps a contestant to understand a counterexample. None of it affects a verdict.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::files::read_text;
use gainsay_core::format::Input;
use gainsay_harness::check::diagnose;
use gainsay_harness::finding::{Finding, Verdict};
use gainsay_harness::programs::{MIB, Runnable};
use gainsay_runner::{Instrumentation, Limits, Request, Start};

use super::results::SolutionResult;
use crate::task::Task;

/// An explanation of more cases is longer than anyone reads.
const EXPLAINED_CASES: usize = 2;
const SANITIZER_LINES: usize = 3;

pub(super) fn explain(
    task: &Task,
    program: &Runnable,
    solution: &mut SolutionResult,
    wants_pictures: bool,
    cancel: &AtomicBool,
) {
    let SolutionResult { path, verdict, judgement, advice, .. } = solution;
    let Some(counterexample) = judgement.failures.first() else { return };
    let Finding { input, failure } = &counterexample.finding;
    let explainer = task.explainer.as_deref();
    if let Some(explainer) = explainer.filter(|_| wants_pictures) {
        advice.pictures = explainer.pictures(input, failure, cancel);
    }
    if *verdict == Verdict::Rte {
        advice.sanitizer = sanitize(program, path, input, cancel);
    }
    if *verdict != Verdict::Wa {
        return;
    }
    if let Some(explainer) = explainer.filter(|_| input.cases().len() <= EXPLAINED_CASES) {
        let explanations = input.cases().iter().filter_map(|case| explainer.explain(case).ok());
        advice.explanation = Some(explanations.collect::<Vec<_>>().join("\n"));
    }
    if counterexample.flaky.is_none() {
        advice.diagnosis = diagnose(&task.problem, program, input, cancel).ok().flatten();
        advice.other_rules = explainer.and_then(|e| e.fitting_variant(program, input, cancel));
    }
}

/// The sanitizers' headline and the frames in the solution's own source.
fn sanitize(
    solution: &Runnable,
    path: &Path,
    input: &Input,
    cancel: &AtomicBool,
) -> Option<String> {
    let program = solution.program.variant(Instrumentation::Checked, cancel).ok()??;
    let limits = solution.limits;
    let (cpu, wall) = (10 * limits.cpu, 10 * limits.wall + Duration::from_secs(10));
    let limits = Limits { cpu, wall, memory: 4 * limits.memory + 512 * MIB, ..limits };
    let request = Request::new(input.text().as_bytes(), limits, cancel);
    let run = program.run(&Request { start: Start::Fresh, ..request }).ok()?;
    let stderr = String::from_utf8_lossy(&run.stderr);
    let headline =
        stderr.lines().find(|l| l.contains("runtime error:") || l.contains("ERROR: "))?;
    let headline = headline.split_once("ERROR: ").map_or(headline, |(_, rest)| rest);
    let mut text = headline.split(" at pc ").next().unwrap_or(headline).to_string() + "\n";

    let name = path.file_name()?.to_string_lossy();
    let source = read_text(path).unwrap_or_default();
    let mut numbers: Vec<usize> = Vec::new();
    for (_, after) in stderr.lines().filter_map(|line| line.split_once(&format!("{name}:"))) {
        let number = after.split(|c: char| !c.is_ascii_digit()).next().and_then(|n| n.parse().ok());
        numbers.extend(number.filter(|number| *number > 0 && !numbers.contains(number)));
    }
    for number in numbers.into_iter().take(SANITIZER_LINES) {
        let line = source.lines().nth(number - 1).unwrap_or_default().trim();
        text += &format!("{name}:{number}: {line}\n");
    }
    Some(text)
}
