//! What `check` and `stress` share: their flags, and running once or on every save.

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use gainsay_core::generator::FULL_SIZE;
use gainsay_harness::check::Settings;
use gainsay_harness::finding::Verdict;
use gainsay_harness::parallel::Workers;
use gainsay_harness::search::Allowance;
use gainsay_packages::judging::{Reproduction, Results, Session};
use gainsay_packages::task::{RawTest, Task, tests_below};
use gainsay_reports::{json, solutions};

use crate::exit::Exit;
use crate::options::{FixtureArgs, ProblemArgs, SearchArgs, duration};
use crate::reporting::{self, ReportArgs};
use crate::terminal::{emit, note, print_json, render};
use crate::watch::{FileWatch, Used};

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
    /// How long to minimise a counterexample [default: 10, or 3m with --input]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    shrink_time: Option<Duration>,
    /// Don't look for undefined behaviour and overflow with checked builds
    #[arg(long)]
    pub no_sanitize: bool,
    /// Run again whenever a file that was used changes, the last counterexample first
    #[arg(long)]
    watch: bool,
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

/// One run of the command.
pub struct Iteration<'a> {
    pub workers: &'a Workers,
    /// The last counterexamples, each with the name of its problem.
    earlier: &'a [(String, RawTest)],
    wants_preview: bool,
    /// The beginning of the report, if it has been printed already.
    printed: RefCell<String>,
}

impl Iteration<'_> {
    /// Shows a lone solution's counterexample at once, and leaves its explanation for the end.
    pub fn judge(&self, session: &Session, paths: &[PathBuf]) -> Result<Results> {
        let preview = |results: &Results| {
            // Where other rules may fit, that must lead the report.
            if let ([solution], None) = (&results.solutions[..], &results.variant)
                && self.wants_preview
                && solution.counterexample().is_some()
            {
                let text = render(&solutions::document(results));
                self.printed.replace(emit(text.as_bytes()).map(|()| text).unwrap_or_default());
            }
        };
        Ok(session.judge_with_preview(paths, &preview)?)
    }
}

impl JudgingArgs {
    /// Judges and reports once, or after each change to the files that are `used`.
    pub fn run(&self, used: Used, judge: &dyn Fn(&Iteration) -> Result<Results>) -> Result<Exit> {
        let workers = &self.search.workers()?;
        let (wants_preview, printed) = (!self.json, RefCell::default());
        let first = Iteration { workers, earlier: &[], wants_preview, printed };
        if !self.watch {
            return Ok(self.publish(&judge(&first)?, &first));
        }
        ensure!(
            self.input.as_ref().is_none_or(|path| path.is_file()),
            "--watch needs a file as --input"
        );
        let used = || {
            used()
                .into_iter()
                .chain(self.input.clone())
                .chain(self.tests.clone())
                .chain(self.problem_args.grader.clone())
                .collect()
        };
        let watch = FileWatch::new(&used, self.problem_args.context()?.runner()?)?;
        let (mut exit, mut earlier) = (Exit::Inconclusive, Vec::new());
        while !watch.is_stopped() {
            self.reports().begin()?;
            watch.once(|| {
                let iteration =
                    Iteration { earlier: &earlier, printed: RefCell::default(), ..first };
                match judge(&iteration) {
                    _ if watch.is_outdated() => return,
                    Err(error) => exit = self.reports().fail(&error),
                    Ok(results) => {
                        exit = self.publish(&results, &iteration);
                        let found = counterexamples(&results);
                        if !found.is_empty() {
                            earlier = found;
                        }
                    }
                }
                if !watch.is_stopped() {
                    note("\ngainsay: waiting for a change; Ctrl-C stops\n");
                }
            });
        }
        Ok(exit)
    }

    /// `allowance` is for each solution. `command` is as in [`Reproduction`].
    pub fn session<'a>(
        &'a self,
        task: &'a Task,
        iteration: &Iteration<'a>,
        allowance: Allowance,
        command: Vec<String>,
    ) -> Result<Session<'a>> {
        let shrink_time = if self.input.is_some() { GIVEN_INPUT_SHRINK_TIME } else { SHRINK_TIME };
        let settings = Settings {
            seed: self.search.seed,
            allowance,
            profile: self.search.profile.as_deref().map(|name| task.profile(name)).transpose()?,
            max_size: self.max_size,
            shrink_time: self.shrink_time.unwrap_or(shrink_time),
            sanitize: !self.no_sanitize,
            is_oracle_time_given: false,
            may_draw_invalid: false,
        };
        // A generator that was edited may have made invalid inputs before, and only a check would tell.
        let inputs = &task.problem.inputs;
        let is_checked = inputs.can_validate();
        let earlier =
            iteration.earlier.iter().filter(|(name, _)| is_checked || *name == task.problem.name);
        Ok(Session {
            task,
            context: self.problem_args.context()?,
            workers: iteration.workers,
            settings,
            input: self.input.as_deref(),
            tests: self.tests.as_deref().map(tests_below).transpose()?.unwrap_or_default(),
            samples: earlier.map(|(_, sample)| sample.clone()).collect(),
            caveats: Vec::new(),
            fixtures: self.fixtures.store(),
            reproduction: Reproduction { command, flags: self.problem_args.words() },
            is_for_page: self.reports.html.is_some(),
        })
    }

    pub fn reports(&self) -> ReportArgs {
        ReportArgs { csv: self.csv.clone(), ..self.reports.clone() }
    }

    fn publish(&self, results: &Results, iteration: &Iteration) -> Exit {
        let document = solutions::document(results);
        let printed = if self.json {
            // A script reads the object, but whoever runs it must hear what couldn't be judged.
            let troubled = results.solutions.iter().filter(|s| s.verdict != Verdict::Ce);
            for message in troubled.filter_map(|solution| solution.message.as_ref()) {
                note(format!("gainsay: {message}"));
            }
            print_json(&json::solutions(results))
        } else {
            let text = render(&document);
            emit(text.strip_prefix(&*iteration.printed.borrow()).unwrap_or(&text).as_bytes())
        };
        reporting::after_printing(printed, self.reports().write(results.exit(), document))
    }
}

fn counterexamples(results: &Results) -> Vec<(String, RawTest)> {
    let samples = results.solutions.iter().filter_map(|solution| {
        let input = solution.counterexample()?.finding.input.text().into();
        let path = solution.fixture.clone()?.unwrap_or("the last counterexample".into());
        Some((results.problem.clone(), RawTest { path, input, answer: None }))
    });
    samples.collect()
}
