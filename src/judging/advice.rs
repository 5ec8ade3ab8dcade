//! Gathers what helps a contestant to understand a counterexample. None of it affects a verdict.

use std::path::Path;
use std::time::Duration;

use gainsay_core::format::Input;
use gainsay_harness::check::diagnose;
use gainsay_harness::finding::{Finding, Verdict};
use gainsay_harness::fixtures::Fixtures;
use gainsay_harness::programs::{MIB, Runnable};
use gainsay_runner::{Instrumentation, Limits, Request, Start};

use super::{Advice, Row, Session};
use crate::options::interrupt;
use crate::terminal::command_line;

/// Inputs that only break a limit are kept apart, or every later check would time out on them first.
const SLOW_FOLDER: &str = "too-slow";
const EXPLAINED_CASES: usize = 2;
const SANITIZER_LINES: usize = 3;

pub(super) fn save_fixture(session: &Session, row: &mut Row) {
    let Some(finding) = row.counterexample().map(|c| &c.finding) else { return };
    let mut dir = session.args.fixtures.fixtures.clone();
    dir.extend(finding.verdict().is_limit().then_some(SLOW_FOLDER));
    let name = row.path.file_name().unwrap_or_default().to_string_lossy();
    let found_by = format!("{}, seed {}", session.command[0], session.args.search.seed);
    let saved = Fixtures { dir }.save(&session.task.problem, finding, &name, &found_by);
    row.fixture = Some(saved.map_err(|error| error.to_string()));
}

pub(super) fn advise(session: &Session, solution: &Runnable, row: &Row) -> Advice {
    let Some(counterexample) = row.counterexample() else { return Advice::default() };
    let (Finding { input, .. }, task) = (&counterexample.finding, session.task);
    let mut advice = Advice { size: task.problem.inputs.describe_size(input), ..Advice::default() };
    if let Some(Ok(fixture)) = &row.fixture {
        advice.reproduce = Some(reproduce(session, &row.path, fixture));
    }
    if let Some(explainer) = task.explainer.as_ref().filter(|_| session.args.reports.html.is_some())
    {
        advice.pictures = explainer.pictures(input, &counterexample.finding.failure, interrupt());
    }
    if row.verdict == Verdict::Rte {
        advice.sanitizer = sanitize(session, &row.path, solution.limits, input);
    }
    if row.verdict != Verdict::Wa {
        return advice;
    }
    if let Some(explainer) =
        task.explainer.as_ref().filter(|_| input.cases().len() <= EXPLAINED_CASES)
    {
        let explanations = input.cases().iter().filter_map(|case| explainer.explain(case).ok());
        advice.explanation = Some(explanations.collect::<Vec<_>>().join("\n"));
    }
    if counterexample.flaky.is_none() {
        advice.diagnosis = diagnose(&task.problem, solution, input, interrupt()).ok().flatten();
        advice.other_rules =
            task.explainer.as_ref().and_then(|e| e.fitting_variant(solution, input, interrupt()));
    }
    advice
}

fn reproduce(session: &Session, solution: &Path, fixture: &Path) -> String {
    // A leading dash would make a flag of the path.
    let word = |path: &Path| match path.display().to_string() {
        text if text.starts_with('-') => format!("./{text}"),
        text => text,
    };
    let mut words = vec!["gainsay".to_string()];
    words.extend(session.command.iter().cloned());
    words.extend([word(solution), "--input".to_string(), word(fixture)]);
    words.extend(session.args.problem_args.words());
    command_line(words.iter().map(String::as_str))
}

/// The sanitizers' headline and the frames in the solution's own source.
fn sanitize(session: &Session, path: &Path, limits: Limits, input: &Input) -> Option<String> {
    let runner = session.args.problem_args.runner().ok()?;
    let program = runner
        .build(path, interrupt())
        .ok()?
        .variant(Instrumentation::Checked, interrupt())
        .ok()??;
    let (cpu, wall) = (10 * limits.cpu, 10 * limits.wall + Duration::from_secs(10));
    let limits = Limits { cpu, wall, memory: 4 * limits.memory + 512 * MIB, ..limits };
    let request = Request::new(input.text().as_bytes(), limits, interrupt());
    let run = program.run(&Request { start: Start::Fresh, ..request }).ok()?;
    let stderr = String::from_utf8_lossy(&run.stderr);
    let headline =
        stderr.lines().find(|l| l.contains("runtime error:") || l.contains("ERROR: "))?;
    let headline = headline.split_once("ERROR: ").map_or(headline, |(_, rest)| rest);
    let mut text = headline.split(" at pc ").next().unwrap_or(headline).to_string() + "\n";

    let name = path.file_name()?.to_string_lossy();
    let source = crate::files::read_text(path).unwrap_or_default();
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
