//! The flags that `data` and `score` share.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use gainsay_packages::data::{Options, Setup};
use gainsay_packages::task::Need;

use crate::logbook::with_progress;
use crate::options::{self, ProblemArgs};
use crate::registry;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SettingArgs {
    /// The same seed gives the same result
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// How many cases to weigh, and to try on each mistake that gets through [default: the problem's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    pub cases: Option<u64>,
    /// Stop searching in time to end after about this long, as in 90s or 5m
    #[arg(long, value_name = "DURATION", value_parser = options::duration)]
    pub time: Option<Duration>,
    /// Workers [default: all cores]
    #[arg(long, short, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub problem_args: ProblemArgs,
}

impl SettingArgs {
    /// Opens the problem and builds the solutions for as long as `work` lasts.
    pub fn with_setup<T>(
        &self,
        problem: &str,
        solutions: &[PathBuf],
        work: impl FnOnce(&Setup) -> Result<T>,
    ) -> Result<T> {
        let options = Options {
            seed: self.seed,
            cases: self.cases,
            time: self.time,
            started: Instant::now(),
        };
        let (workers, context) = (options::workers(self.jobs)?, self.problem_args.context()?);
        with_progress(context, |context| {
            let task =
                workers.install(|| registry::open(Need::Solvers, problem, &self.problem_args))?;
            let setup = Setup::new(&task, solutions, options, context, &workers)?;
            setup.resumably(|| work(&setup))
        })
    }
}
