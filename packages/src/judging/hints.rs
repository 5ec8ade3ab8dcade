//! Rejections that a setting of the problem's might undo.

use std::sync::atomic::AtomicBool;

use gainsay_harness::attempt::Care;
use gainsay_harness::compare::Tokens;
use gainsay_harness::finding::{Failure, Finding, Verdict};
use gainsay_harness::judge::Judge;
use gainsay_harness::programs::{MIB, Runnable};
use gainsay_harness::reference::Test;

use crate::task::Task;

/// The errors that statements allow, strictest first.
const TOLERANCES: [f64; 3] = [1e-6, 1e-4, 1e-2];
/// A program may take this much over its limit to show what it needs: enough for the usual misjudged
/// table, and little enough for a small machine.
const SPARE_MEMORY: u64 = 1024 * MIB;

/// Names the setting under which the outputs would agree. A judge's own rules are not open to that.
pub(super) fn near_miss(task: &Task, failure: &Failure) -> Option<String> {
    let is_package = task.folder.as_ref().is_some_and(|folder| folder.is_package());
    let (expected, actual) = (failure.expected.as_ref()?, &failure.actual);
    let difference =
        |tokens: Tokens| tokens.first_difference(expected.as_bytes(), actual.as_bytes());
    let is_judged_by = |tokens| difference(tokens).as_ref() == Some(&failure.detail);
    if is_package || task.explainer.is_some() {
        return None;
    }
    let advise = |what: &str, flag: String, key: String| {
        let remedy = if task.folder.is_some() { format!("{key} in gainsay.toml") } else { flag };
        Some(format!("The outputs differ only {what}. If the judge allows that, {remedy}."))
    };
    if is_judged_by(Tokens::EXACT) && difference(Tokens::default()).is_none() {
        return advise("in white space", "drop --exact".into(), "drop `exact`".into());
    }
    if !is_judged_by(Tokens::default()) {
        return None;
    }
    if difference(Tokens::ICPC).is_none() {
        return advise(
            "in letter case",
            "add --ignore-case".into(),
            "set `ignore_case = true`".into(),
        );
    }
    // Two large integers are within any tolerance of each other, and that is no rounding.
    let mut pairs = expected.split_whitespace().zip(actual.split_whitespace());
    let are_decimals = pairs.all(|(a, b)| a == b || a.contains('.') || b.contains('.'));
    let fits =
        |error: &f64| are_decimals && difference(Tokens::default().within(Some(*error))).is_none();
    let error = TOLERANCES.into_iter().find(fits)?;
    advise(
        "by rounding",
        format!("add --tolerance {error:e}"),
        format!("set `tolerance = {error:e}`"),
    )
}

/// Runs a solution that broke the memory limit again with more, to say how much it needs.
pub(super) fn memory_needed(
    judge: &dyn Judge,
    solution: &Runnable,
    finding: &Finding,
    cancel: &AtomicBool,
) -> Option<String> {
    let mut roomy = solution.clone();
    roomy.limits.memory += SPARE_MEMORY;
    let test = Test::undecided(finding.input.clone());
    let evaluation = judge.evaluate(test, &roomy, Care::Thorough, cancel).ok()?;
    let used = evaluation.usage.memory.div_ceil(MIB);
    let needed = match evaluation.verdict() {
        Some(Verdict::Mle) => format!("more than {}", roomy.limits.memory / MIB),
        _ if evaluation.usage.memory <= solution.limits.memory => return None,
        Some(Verdict::Tle | Verdict::Rte | Verdict::Ole) => format!("at least {used}"),
        _ => used.to_string(),
    };
    Some(format!("It needs {needed} MiB on this input. --memory-limit sets the limit."))
}
