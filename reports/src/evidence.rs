//! What every report shows of a failure.

use gainsay_core::budget::NEVER;
use gainsay_core::scan::Strictness;
use gainsay_harness::explain::Picture;
use gainsay_harness::finding::{Failure, Verdict};
use gainsay_harness::minimise::Rate;
use gainsay_packages::task::Task;

use crate::document::{Entry, Label, Standing};
use crate::excerpt::Excerpt;

pub(crate) const CUT_SHORT: &str = "Shrinking was cut short, so a smaller input may fail too.";

/// An entry that holds the input, both outputs or the dialogue, and the end of standard error.
pub fn entry(input: &str, failure: &Failure) -> Entry {
    let outputs = match &failure.expected {
        // The outputs are right, or the verdict would be another.
        _ if failure.kind.verdict == Verdict::Ub && failure.dialogue.is_empty() => Vec::new(),
        _ if !failure.dialogue.is_empty() => {
            vec![Excerpt::log("dialogue (< to the solution, > from it)", &failure.dialogue)]
        }
        Some(expected) => Excerpt::compared(expected, &failure.actual).to_vec(),
        None => vec![Excerpt::new("actual (no answer is known)", &failure.actual)],
    };
    let stderr = Excerpt::log("standard error", &failure.stderr);
    Entry {
        texts: [vec![Excerpt::new("input", input)], outputs].concat(),
        notes: Vec::from_iter((!failure.stderr.is_empty()).then_some(stderr)),
        ..Entry::default()
    }
}

/// Without a fixture, the report holds the only copy of the input.
pub(crate) fn keep_whole(entry: &mut Entry, why_unsaved: &str) {
    entry
        .remarks
        .push(format!("The input could not be saved ({why_unsaved}), so here it is whole."));
    entry.texts[0].show_whole();
}

pub fn pictures(task: &Task, input: &str, failure: &Failure) -> Vec<Picture> {
    let Some(explainer) = &task.explainer else { return Vec::new() };
    match task.problem.inputs.read(input.as_bytes(), Strictness::Forgiving, &NEVER) {
        Ok(Ok(input)) => explainer.pictures(&input, failure, &NEVER),
        _ => Vec::new(),
    }
}

pub(crate) fn badge(verdict: Verdict) -> Label {
    let standing = match verdict {
        Verdict::Ac => Standing::Pass,
        Verdict::Error => Standing::Unsettled,
        _ => Standing::Fail,
    };
    Label { hint: verdict.in_words().to_string(), ..Label::new(verdict, standing) }
}

pub(crate) fn flakiness(Rate { failures, runs }: Rate) -> String {
    let percent = 100.0 * f64::from(failures) / f64::from(runs);
    let decimals = usize::from(percent < 1.0);
    format!("flaky: it failed {failures} of {runs} runs on this input ({percent:.decimals$}%)")
}
