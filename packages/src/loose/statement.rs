//! What a statement adds to the user's flags.

use std::path::Path;

use gainsay_harness::compare::Tokens;
use gainsay_harness::context::Error;
use gainsay_harness::judge::OpenAnswers;
use gainsay_harness::programs::MIB;
use gainsay_spec::Spec;
use gainsay_statements::{Judging, Statement};

use crate::open::Parts;
use crate::task::RawTest;

/// Takes the limits, the way to compare and the samples. Returns the drafted spec, unless `parts`
/// has another source of inputs.
pub(super) fn apply(
    path: &Path,
    parts: &mut Parts,
    samples: &mut Vec<RawTest>,
) -> Result<Option<Spec>, Error> {
    let Statement { draft, samples: own, judging } = Statement::open(path)?;
    let refuse = |why: String| Err(Error::Invalid(format!("{}: {why}", path.display())));
    let Judging { time_limit, memory_mib, tolerance, ignores_case, .. } = judging;
    if let (Some(quote), None) = (&judging.interaction, &parts.interactor) {
        return refuse(format!("the problem is interactive, so it needs --interactor: {quote}"));
    }
    let has_judge = parts.checker.is_some() || parts.interactor.is_some();
    parts.open_answers = judging.several_answers.filter(|_| !has_judge).map(|quote| {
        // Unlike a word, -1 may be a value like any other.
        let is_shown = own.iter().any(|s| s.answer.as_deref().is_some_and(|a| a.trim() == "-1"));
        let denials = ["No", "Impossible"].into_iter().chain(is_shown.then_some("-1")).collect();
        OpenAnswers { quote, denials }
    });

    parts.limits.time = time_limit.unwrap_or(parts.limits.time);
    parts.limits.memory = memory_mib.map_or(parts.limits.memory, |mib| mib * MIB);
    if parts.tokens != Tokens::EXACT {
        parts.tokens = parts.tokens.within(parts.tokens.absolute_tolerance.or(tolerance));
        parts.tokens.case_sensitive &= !ignores_case;
    }
    // An interactive problem's samples are the two sides of a dialogue.
    samples.extend(own.into_iter().filter(|_| parts.interactor.is_none()).map(|sample| RawTest {
        path: path.to_path_buf(),
        input: sample.input.into_bytes(),
        answer: sample.answer.map(|answer| (path.to_path_buf(), answer)),
    }));
    match draft {
        _ if parts.spec.is_some() || parts.generator.is_some() => Ok(None),
        Ok(draft) => Ok(Some(draft.spec)),
        Err(refusal) => refuse(refusal.to_string()),
    }
}
