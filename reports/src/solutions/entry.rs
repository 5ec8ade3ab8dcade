//! All that a report says about one solution.

use gainsay_core::exit::Exit;
use gainsay_core::text::counted;
use gainsay_harness::check::Judgement;
use gainsay_harness::finding::Verdict;
use gainsay_harness::minimise::Counterexample;
use gainsay_harness::programs::MIB;
use gainsay_packages::judging::{Results, SolutionResult};

use super::groups;
use crate::document::{Entry, Fact, Label};
use crate::evidence::{self, CUT_SHORT, badge};
use crate::excerpt::Excerpt;

pub fn entry(results: &Results, solution: &SolutionResult) -> Entry {
    let SolutionResult { advice, judgement, .. } = solution;
    let mut entry = match solution.counterexample() {
        Some(counterexample) => rejection(results, solution, counterexample),
        None => Entry::default(),
    };
    entry.title = solution.name();
    entry.badges = [badge(solution.verdict)].into_iter().chain(promise(solution)).collect();
    match &solution.message {
        Some(message) if solution.verdict == Verdict::Ce => {
            entry.notes.push(Excerpt::new("the compiler says", message));
        }
        message => entry.remarks.extend(message.clone()),
    }
    entry.pictures.clone_from(&advice.pictures);
    entry.reproduce.clone_from(&advice.reproduce);

    // Among several, the table has the figures, and only news is unfolded.
    let is_lone = results.solutions.len() == 1 && !results.is_by_tests;
    let (remarks, common) = (search_remarks(judgement), common_remarks(results));
    let has_news = !entry.remarks.is_empty() || remarks.iter().any(|r| !common.contains(r));
    entry.is_folded =
        !is_lone && (results.is_by_tests || !has_news) && solution.exit() == Exit::Agreed;
    entry.remarks.extend(remarks.into_iter().filter(|r| entry.is_folded || !common.contains(r)));
    entry.remarks.extend(advice.caveats.iter().cloned());
    if judgement.runs > 0 && (is_lone || solution.verdict == Verdict::Ac) {
        entry.facts = effort(results, solution);
    }

    groups::describe(solution, results.is_by_tests, &mut entry);
    entry.facts.extend(advice.hint.iter().map(|hint| Fact::new("hint", hint)));
    entry.facts.extend(advice.diagnosis.map(|diagnosis| {
        let (behaviour, cases) = (diagnosis.behaviour, counted(diagnosis.cases, "case"));
        let name = diagnosis.name;
        Fact::new(
            "diagnosis",
            format!("It behaves as if {behaviour} (mistake {name}, alike on {cases})."),
        )
    }));
    entry
        .explanations
        .extend(advice.sanitizer.iter().map(|said| Excerpt::new("sanitizers and compiler", said)));
    entry.explanations.extend(advice.explanation.iter().map(|why| Excerpt::whole("why", why)));
    entry
}

fn rejection(
    results: &Results,
    solution: &SolutionResult,
    counterexample: &Counterexample,
) -> Entry {
    let Counterexample { finding, minimised, flaky, .. } = counterexample;
    let SolutionResult { judgement, advice, verdict, .. } = solution;
    let mut entry = evidence::entry(finding.input.text(), &finding.failure);
    let file = advice.answer_file.as_ref().map(|path| path.display().to_string());
    if let ([_, expected, _], Some(source)) =
        (&mut entry.texts[..], file.or(judgement.answered_by.clone()))
    {
        expected.title += &format!(" (from {source})");
    }
    let (remarks, detail) = (&mut entry.remarks, &finding.failure.detail);
    if results.is_by_tests {
        remarks.push(format!("{verdict} on {}: {detail}", advice.size));
        return entry;
    }
    remarks.push(detail.clone());
    remarks.extend(flaky.map(evidence::flakiness));
    // A deadlock, which has a cause of its own, has nothing to do with the input's size.
    if verdict.is_limit() && finding.failure.kind.cause.is_empty() {
        remarks.push(broken_limit(solution));
    } else if !minimised {
        remarks.push(CUT_SHORT.to_string());
    }
    let others = judgement.failures[1..].iter().map(|other| &other.finding);
    remarks
        .extend(others.map(|other| format!("also {}: {}", other.verdict(), other.failure.detail)));
    if let Some(Err(why)) = &solution.fixture {
        evidence::keep_whole(&mut entry, why);
    }
    entry
}

fn broken_limit(SolutionResult { verdict, judgement, advice, .. }: &SolutionResult) -> String {
    let fault = match verdict {
        Verdict::Tle => "is too slow",
        Verdict::Mle => "needs too much memory",
        _ => "prints too much",
    };
    match &judgement.passed_up_to {
        Some(size) => format!(
            "No answer was wrong, and it passed up to this size: {size}. It {fault} at {}.",
            advice.size
        ),
        None => format!("It {fault} already at {}.", advice.size),
    }
}

/// What the search has to say beside the verdict.
pub(crate) fn search_remarks(judgement: &Judgement) -> Vec<String> {
    let failures = counted(u64::from(judgement.unconfirmed), "failure");
    let unconfirmed = format!("{failures} didn't recur in a fresh process on its own");
    judgement
        .remarks
        .iter()
        .cloned()
        .chain((judgement.unconfirmed > 0).then_some(unconfirmed))
        .collect()
}

/// Remarks on the problem rather than on a solution: every accepted one of several has them.
pub(super) fn common_remarks(results: &Results) -> Vec<String> {
    let mut accepted = results.solutions.iter().filter(|solution| solution.verdict == Verdict::Ac);
    let first = accepted.next().filter(|_| accepted.clone().next().is_some());
    let mut common = first.map(|first| first.judgement.remarks.clone()).unwrap_or_default();
    common.retain(|remark| accepted.clone().all(|other| other.judgement.remarks.contains(remark)));
    common
}

/// How far answers were compared, against how far the limits go.
pub(crate) fn extent(results: &Results, solution: &SolutionResult) -> Option<String> {
    let Judgement { runs, extent, tally, .. } = &solution.judgement;
    let on_tests = format!(
        "compared on {} of the package's {}",
        tally.cases,
        counted(results.tests.len() as u64, "test")
    );
    (*runs > 0).then(|| if results.is_by_tests { on_tests } else { extent.to_string() })
}

/// How much was tried: an `AC` is worth no more than this.
fn effort(results: &Results, solution: &SolutionResult) -> Vec<Fact> {
    let judgement = &solution.judgement;
    let Judgement { tally, usage, .. } = judgement;
    let tried = format!(
        "{} in {}; at most {:.2} s and {} MiB",
        counted(tally.cases, "case"),
        counted(judgement.runs, "run"),
        usage.cpu.as_secs_f64(),
        usage.memory.div_ceil(MIB),
    );
    let mut facts = vec![Fact::new("tried", tried)];
    if judgement.verdict() == Verdict::Ac {
        facts.extend(judgement.covered.iter().map(|covered| Fact::new("among them", covered)));
    }
    // A wrong answer ends the search, so how far it had come says little.
    if solution.verdict != Verdict::Wa {
        facts.extend(extent(results, solution).map(|extent| Fact::new("answers", extent)));
    }
    if judgement.checked_runs > 0 && solution.verdict == Verdict::Ac {
        let runs = counted(judgement.checked_runs, "run");
        facts.push(Fact::new("checked builds", format!("nothing found in {runs}")));
    }
    if tally.undecided > 0 {
        let cases = counted(tally.undecided, "more case");
        facts.push(Fact::new("undecided", format!("{cases} ran with no answer to compare with")));
    }
    facts
}

/// The first thing to say about a solution that isn't simply accepted.
pub(super) fn gist(solution: &SolutionResult) -> Option<&str> {
    let broken = solution.promised.as_ref().and_then(|promised| promised.broken.as_deref());
    let failure = solution.counterexample().map(|shown| &*shown.finding.failure.detail);
    broken.or(failure).or(solution.message.as_deref())?.lines().next()
}

/// How a solution stands to its folder's promise.
pub(super) fn promise(solution: &SolutionResult) -> Option<Label> {
    let exit = solution.exit();
    solution.promised.as_ref().map(|_| Label::new(promise_in_words(exit), exit.into()))
}

pub(super) fn promise_in_words(exit: Exit) -> &'static str {
    match exit {
        Exit::Agreed => "as promised",
        Exit::Disagreed => "not as promised",
        Exit::Invalid | Exit::Inconclusive => "not judged",
    }
}
