//! `gainsay replay`.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Result, anyhow};
use gainsay_core::scan::Strictness;
use gainsay_harness::finding::Finding;
use gainsay_harness::fixtures::Fixture;
use gainsay_harness::matchup::Matchup;
use gainsay_harness::problem::{Care, Test};
use gainsay_harness::tally::Tally;
use gainsay_packages::task::{Need, Task};
use serde_json::json;

use crate::exit::Exit;
use crate::findings;
use crate::options::{FixtureArgs, ProblemArgs, interrupt};
use crate::registry;
use crate::terminal::{counted, note, print, print_json};

#[derive(clap::Args)]
pub struct Args {
    /// pawns, tetris, or problems' folders [default: both built-in problems]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Stand this catalogued wrong solver in for the real one
    #[arg(long, value_name = "NAME")]
    mistake: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    fixtures: FixtureArgs,
    #[command(flatten)]
    problem_args: ProblemArgs,
}

#[derive(Default)]
struct Results {
    fixtures: u64,
    tally: Tally,
    text: String,
    disagreements: Vec<serde_json::Value>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let started = Instant::now();
    let mistake = args.mistake.as_deref();
    let (mut results, mut exit) = (Results::default(), Exit::Agreed);
    for task in registry::open_all(&args.problems, mistake, &args.problem_args, Need::Solvers)? {
        task.targets(mistake)?;
        let mut by_rules: BTreeMap<Option<String>, Vec<Fixture>> = BTreeMap::new();
        for fixture in task.fixtures(&args.fixtures.store(), args.problem_args.context()?)? {
            by_rules.entry(fixture.rules.clone()).or_default().push(fixture);
        }
        for fixtures in by_rules.values() {
            let own = under_its_own_rules(&task, &fixtures[0])?;
            for fixture in fixtures {
                if let Err(error) =
                    replay(own.as_ref().unwrap_or(&task), mistake, fixture, &mut results)
                {
                    note(format!("gainsay: {}: {error}", fixture.path.display()));
                    exit = exit.max(crate::exit::of_error(&error));
                }
            }
        }
    }
    let Results { fixtures, tally, text, disagreements } = results;
    if !disagreements.is_empty() {
        exit = Exit::Disagreed;
    } else if exit == Exit::Agreed && (tally.cases == 0 || tally.undecided > 0) {
        let dir = args.fixtures.fixtures.display();
        let why = if fixtures == 0 { "nothing to replay" } else { "some cases were not decided" };
        note(format!("gainsay: {dir}: {why}"));
        exit = Exit::Inconclusive;
    }
    if args.json {
        print_json(&json!({
            "cases": tally.cases,
            "undecided": tally.undecided,
            "seconds": started.elapsed().as_secs_f64(),
            "disagreements": disagreements,
            "fixtures": fixtures,
        }))?;
    } else if fixtures > 0 {
        let (fixtures, cases) = (counted(fixtures, "fixture"), counted(tally.cases, "case"));
        let failed = counted(disagreements.len() as u64, "disagreement");
        print(&format!("{text}{fixtures}, {cases}, {} undecided: {failed}\n", tally.undecided))?;
    }
    Ok(exit)
}

/// A fixture says which rules it was found under, and means nothing under others.
fn under_its_own_rules(task: &Task, fixture: &Fixture) -> Result<Option<Task>> {
    let Some(rules) = fixture.rules.as_ref().filter(|_| task.variant().is_some()) else {
        return Ok(None);
    };
    let path = fixture.path.with_extension("toml");
    registry::reopen(&task.problem.name, rules)
        .map_err(|e| anyhow!("{}: in its rules, {e}", path.display()))
}

fn replay(
    task: &Task,
    mistake: Option<&str>,
    fixture: &Fixture,
    results: &mut Results,
) -> Result<()> {
    let (problem, cancel) = (&task.problem, interrupt());
    let input = problem.inputs.read(&fixture.input, Strictness::Forgiving, cancel)?;
    let input = input.map_err(|rule| anyhow!(rule))?;
    let path = fixture.path.display().to_string();
    results.fixtures += 1;
    for target in task.targets(mistake)? {
        let tests = match &fixture.answer {
            Some(answer) => {
                vec![Test::decided(input.clone(), answer.clone().into_bytes(), "fixture")]
            }
            None => target.reference.answer(input.clone(), Care::Thorough, cancel)?,
        };
        for test in tests {
            let evaluation =
                Matchup::new(problem, target.candidate).judge(test, Care::Thorough, cancel)?;
            results.tally.add(&evaluation.tally);
            if let Some(Finding { input, failure }) = evaluation.into_finding() {
                let verdict = failure.kind.verdict.in_words();
                results.text +=
                    &format!("{path}, {}: {verdict}: {}\n", target.name, failure.detail);
                results.text += &(findings::show_failure(input.text(), &failure) + "\n");
                let shown =
                    findings::disagreement(&problem.name, Some(&path), input.text(), &failure);
                results.disagreements.push(shown);
            }
        }
    }
    Ok(())
}
