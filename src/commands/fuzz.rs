//! `gainsay fuzz`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use gainsay_harness::campaign::state::StateDir;
use gainsay_harness::stream::Shard;
use gainsay_packages::fuzzing::Fuzzing;
use gainsay_packages::task::Need;

use super::report::publish;
use crate::exit::Exit;
use crate::options::{FixtureArgs, ProblemArgs, SearchArgs};
use crate::registry;
use crate::reporting::ReportArgs;

/// Long enough to meet every catalogued mistake, and short enough to wait for.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Args {
    /// pawns, tetris, or problems' folders [default: both built-in problems]. They share the time
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Stand this catalogued wrong solver in for the real one
    #[arg(long, value_name = "NAME")]
    mistake: Option<String>,
    /// Try every valid case in order of size
    #[arg(long, conflicts_with = "profile")]
    exhaustive: bool,
    /// Do only part I of N of the cases, counted from 1
    #[arg(long, value_name = "I/N", value_parser = shard, default_value = "1/1")]
    shard: Shard,
    /// Keep progress and findings here, go on from there, and don't stop at a finding
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    fixtures: FixtureArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    problem_args: ProblemArgs,
    #[command(flatten)]
    pub reports: ReportArgs,
}

fn shard(text: &str) -> Result<Shard, String> {
    let numbers = text
        .split_once('/')
        .and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
    let shard = numbers.filter(|&(index, count)| 1 <= index && index <= count && count <= 100_000);
    shard
        .map(|(index, count)| Shard { index, count })
        .ok_or("write it as I/N, with I from 1 to N".into())
}

pub fn run(args: &Args) -> Result<Exit> {
    let started = Instant::now();
    let (workers, mistake) = (args.search.workers()?, args.mistake.as_deref());
    let open = || registry::open_all(&args.problems, mistake, &args.problem_args, Need::Solvers);
    let tasks = workers.install(open)?;
    let fuzzing = Fuzzing {
        context: args.problem_args.context()?,
        workers: &workers,
        fixtures: args.fixtures.store(),
        mistake,
        profile: args.search.profile.as_deref(),
        is_exhaustive: args.exhaustive,
        seed: args.search.seed,
        shard: args.shard,
        allowance: args.search.allowance(DEFAULT_TIME),
    };
    let state = args.state.as_deref().map(StateDir::open).transpose()?;
    let (summaries, errors) = fuzzing.run(&tasks, state)?;
    let exit = if errors.is_empty() { Exit::Agreed } else { Exit::Inconclusive };
    let seconds = args.json.then(|| started.elapsed().as_secs_f64());
    Ok(publish(&args.reports, &summaries, &errors, seconds, exit))
}
