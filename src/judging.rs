//! The flags that `check` and `stress` share.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gainsay_core::generator::FULL_SIZE;
use gainsay_harness::campaign::Allowance;
use gainsay_harness::check::Settings;
use gainsay_harness::finding::Verdict;
use gainsay_harness::parallel::Workers;
use gainsay_packages::judging::{Reproduction, Results, Session};
use gainsay_packages::task::{Task, tests_below};
use gainsay_reports::{json, solutions};

use crate::exit::Exit;
use crate::options::{FixtureArgs, ProblemArgs, SearchArgs};
use crate::reporting::{self, ReportArgs};
use crate::terminal::note;

/// Most failures are minimal long before this, and a user is waiting.
const SHRINK_TIME: Duration = Duration::from_secs(10);
/// Minimising is the whole job when the failing input is given.
const GIVEN_INPUT_SHRINK_TIME: Duration = Duration::from_secs(180);

#[derive(clap::Args)]
pub struct JudgingArgs {
    /// A failing input to minimise, such as a judge's big test
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Existing tests to run first: .in files, with .ans or .out beside them if there are any
    #[arg(long, value_name = "DIR")]
    pub tests: Option<PathBuf>,
    /// Keep generated cases below this size, from 0 to 100
    #[arg(long, value_name = "SIZE", default_value_t = FULL_SIZE, value_parser = clap::value_parser!(u32).range(0..=100))]
    pub max_size: u32,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub fixtures: FixtureArgs,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub problem_args: ProblemArgs,
    #[command(flatten)]
    reports: ReportArgs,
    /// Also write the verdicts as CSV, a row for each solution
    #[arg(long, value_name = "FILE", value_parser = reporting::report_path)]
    csv: Option<PathBuf>,
}

impl JudgingArgs {
    /// `allowance` is for each solution. `command` is as in [`Reproduction`].
    pub fn session<'a>(
        &'a self,
        task: &'a Task,
        workers: &'a Workers,
        allowance: Allowance,
        command: Vec<String>,
    ) -> Result<Session<'a>> {
        let settings = Settings {
            seed: self.search.seed,
            allowance,
            profile: self.search.profile.as_deref().map(|name| task.profile(name)).transpose()?,
            max_size: self.max_size,
            shrink_time: if self.input.is_some() { GIVEN_INPUT_SHRINK_TIME } else { SHRINK_TIME },
            sanitize: true,
            is_oracle_time_given: false,
        };
        Ok(Session {
            task,
            context: self.problem_args.context()?,
            workers,
            settings,
            input: self.input.as_deref(),
            tests: self.tests.as_deref().map(tests_below).transpose()?.unwrap_or_default(),
            fixtures: self.fixtures.store(),
            reproduction: Reproduction { command, flags: self.problem_args.words() },
            is_for_page: self.reports.html.is_some(),
        })
    }

    pub fn reports(&self) -> ReportArgs {
        ReportArgs { csv: self.csv.clone(), ..self.reports.clone() }
    }

    pub fn publish(&self, results: &Results) -> Exit {
        // A script reads the object, but whoever runs it must hear what couldn't be judged.
        let troubled = results.solutions.iter().filter(|s| self.json && s.verdict != Verdict::Ce);
        for message in troubled.filter_map(|solution| solution.message.as_ref()) {
            note(format!("gainsay: {message}"));
        }
        let json = self.json.then(|| json::solutions(results));
        self.reports().publish(solutions::document(results), json, results.exit())
    }
}
