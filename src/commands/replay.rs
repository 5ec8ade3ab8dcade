//! `gainsay replay`.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Result, anyhow};
use gainsay_harness::fixtures::Fixture;
use gainsay_packages::fuzzing::Replay;
use gainsay_packages::task::{Need, Task};
use gainsay_reports::{campaigns, json};

use crate::exit::{self, Exit};
use crate::options::{FixtureArgs, ProblemArgs};
use crate::registry;
use crate::reporting::ReportArgs;
use crate::terminal::note;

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

pub fn run(args: &Args) -> Result<Exit> {
    let started = Instant::now();
    let (mistake, context) = (args.mistake.as_deref(), args.problem_args.context()?);
    let (mut replay, mut exit) = (Replay::default(), Exit::Agreed);
    for task in registry::open_all(&args.problems, mistake, &args.problem_args, Need::Solvers)? {
        task.targets(mistake)?;
        let mut by_rules: BTreeMap<Option<String>, Vec<Fixture>> = BTreeMap::new();
        let (sound, damaged) = task.fixtures(&args.fixtures.store(), context)?;
        // A regression test that didn't run has not passed.
        exit = exit.max(if damaged > 0 { Exit::Invalid } else { Exit::Agreed });
        for fixture in sound {
            by_rules.entry(fixture.rules.clone()).or_default().push(fixture);
        }
        for fixtures in by_rules.values() {
            let own = under_its_own_rules(&task, &fixtures[0])?;
            let task = own.as_ref().unwrap_or(&task);
            for fixture in fixtures {
                if let Err(error) = replay.run(task, mistake, fixture, context.cancel) {
                    note(format!("gainsay: {}: {error}", fixture.path.display()));
                    exit = exit.max(exit::of_error(&error.into()));
                }
            }
        }
    }
    let Replay { fixtures, tally, regressions } = &replay;
    if !regressions.is_empty() {
        exit = Exit::Disagreed;
    } else if exit == Exit::Agreed && (tally.cases == 0 || tally.undecided > 0) {
        let why = if *fixtures == 0 { "nothing to replay" } else { "some cases were not decided" };
        note(format!("gainsay: {}: {why}", args.fixtures.store().dir.display()));
        exit = Exit::Inconclusive;
    }
    let json = args.json.then(|| json::replay(&replay, started.elapsed().as_secs_f64()));
    Ok(ReportArgs::default().publish(campaigns::replay(&replay), json, exit))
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
