//! The object of `check` and `stress`.

use std::borrow::Cow;

use gainsay_core::exit::Exit;
use gainsay_harness::check::Extent;
use gainsay_harness::finding::Verdict;
use gainsay_harness::minimise::{Counterexample, Rate};
use gainsay_packages::judging::{GroupResult, Results, SolutionResult};
use serde::Serialize;

use crate::solutions::entry::{extent, search_remarks};

#[derive(Serialize)]
struct ResultsJson<'a> {
    seconds: f64,
    solutions: Vec<SolutionJson<'a>>,
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    path: Cow<'a, str>,
    verdict: Verdict,
    cases: u64,
    undecided: u64,
    runs: u64,
    counterexample: Option<CounterexampleJson<'a>>,
    verdicts: Vec<Verdict>,
    message: Option<&'a str>,
    cpu_seconds: f64,
    memory_bytes: u64,
    covered: Option<&'a str>,
    passed_up_to: Option<&'a str>,
    mistake: Option<&'a str>,
    behaves_as_if: Option<&'a str>,
    fits_rules: Option<&'a str>,
    sanitizer: Option<&'a str>,
    compared: Option<String>,
    extent: &'a Extent,
    checked_runs: u64,
    remarks: Vec<String>,
    hint: Option<&'a str>,
    caveats: &'a [String],
    score: Option<f64>,
    max_score: Option<f64>,
    graded_as: Option<String>,
    groups: Vec<GroupJson<'a>>,
    #[serde(flatten)]
    promise: Option<PromiseJson<'a>>,
}

#[derive(Serialize)]
struct CounterexampleJson<'a> {
    input: &'a str,
    expected: Option<&'a str>,
    expected_from: Option<String>,
    actual: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    dialogue: &'a str,
    detail: &'a str,
    stderr: &'a str,
    size: &'a str,
    minimised: bool,
    flaky: Option<Rate>,
    fixture: Option<Cow<'a, str>>,
    reproduce: Option<&'a str>,
}

#[derive(Serialize)]
struct GroupJson<'a> {
    name: &'a str,
    verdict: Verdict,
    points: Option<f64>,
    max_points: Option<f64>,
    blocked_by: Option<&'a str>,
    counterexample: Option<CounterexampleJson<'a>>,
}

#[derive(Serialize)]
struct PromiseJson<'a> {
    promised: &'a str,
    as_promised: bool,
    broken_promise: Option<&'a str>,
    tests: Vec<TestJson<'a>>,
}

#[derive(Serialize)]
struct TestJson<'a> {
    name: &'a str,
    verdict: Verdict,
    cpu_seconds: f64,
}

pub fn solutions(results: &Results) -> impl Serialize {
    let solutions = results.solutions.iter().map(|one| solution(one, results)).collect();
    ResultsJson { seconds: results.seconds, solutions }
}

fn solution<'a>(solution: &'a SolutionResult, results: &'a Results) -> SolutionJson<'a> {
    let SolutionResult { judgement, advice, .. } = solution;
    let tests = results.tests.iter().filter(|_| results.is_by_tests).zip(&solution.tests).map(
        |(name, result)| TestJson {
            name,
            verdict: result.verdict,
            cpu_seconds: result.cpu.as_secs_f64(),
        },
    );
    SolutionJson {
        path: solution.path.to_string_lossy(),
        verdict: solution.verdict,
        cases: judgement.tally.cases,
        undecided: judgement.tally.undecided,
        runs: judgement.runs,
        counterexample: solution.counterexample().map(|shown| counterexample(solution, shown)),
        verdicts: judgement.failures.iter().map(|failure| failure.finding.verdict()).collect(),
        message: solution.message.as_deref(),
        cpu_seconds: judgement.usage.cpu.as_secs_f64(),
        memory_bytes: judgement.usage.memory,
        covered: judgement.covered.as_deref(),
        passed_up_to: judgement.passed_up_to.as_deref(),
        mistake: advice.diagnosis.map(|diagnosis| diagnosis.name),
        behaves_as_if: advice.diagnosis.map(|diagnosis| diagnosis.behaviour),
        fits_rules: advice.other_rules.as_ref().map(|variant| &*variant.file),
        sanitizer: advice.sanitizer.as_deref(),
        compared: extent(results, solution),
        extent: &judgement.extent,
        checked_runs: judgement.checked_runs,
        remarks: search_remarks(judgement),
        caveats: &advice.caveats,
        hint: advice.hint.as_deref(),
        score: solution.score.map(|score| score.points),
        max_score: solution.score.and_then(|score| score.best),
        graded_as: solution.score.and_then(|score| Some(score.graded_as?.to_string())),
        groups: solution.groups.iter().map(|one| group(solution, one)).collect(),
        promise: solution.promised.as_ref().map(|promised| PromiseJson {
            promised: &promised.folder,
            as_promised: solution.exit() == Exit::Agreed,
            broken_promise: promised.broken.as_deref(),
            tests: tests.collect(),
        }),
    }
}

fn group<'a>(solution: &'a SolutionResult, group: &'a GroupResult) -> GroupJson<'a> {
    let counterexample = group.counterexample.as_ref().map(|shown| {
        let json = counterexample(solution, shown);
        if solution.counterexample().is_some_and(|own| own.finding.input == shown.finding.input) {
            return json;
        }
        let fixture = group.fixture.as_ref().map(|path| path.to_string_lossy());
        CounterexampleJson {
            expected_from: None,
            size: &group.size,
            fixture,
            reproduce: None,
            ..json
        }
    });
    GroupJson {
        name: &group.name,
        verdict: group.verdict,
        points: group.points,
        max_points: group.max_points,
        blocked_by: group.blocked_by.as_deref(),
        counterexample,
    }
}

fn counterexample<'a>(
    solution: &'a SolutionResult,
    shown: &'a Counterexample,
) -> CounterexampleJson<'a> {
    let failure = &shown.finding.failure;
    let file = solution.advice.answer_file.as_ref().map(|path| path.display().to_string());
    CounterexampleJson {
        input: shown.finding.input.text(),
        expected: failure.expected.as_deref(),
        expected_from: file.or(solution.judgement.answered_by.clone()),
        actual: &failure.actual,
        dialogue: &failure.dialogue,
        detail: &failure.detail,
        stderr: &failure.stderr,
        size: &solution.advice.size,
        minimised: shown.minimised,
        flaky: shown.flaky,
        fixture: solution.fixture.iter().flatten().next().map(|path| path.to_string_lossy()),
        reproduce: solution.advice.reproduce.as_deref(),
    }
}
