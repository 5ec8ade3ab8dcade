//! What `check` and `stress` share: building solutions, judging them and reporting on them.

mod advice;
pub mod folder;
mod matrix;
pub mod promises;
mod report;
pub mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use gainsay_core::generator::FULL_SIZE;
use gainsay_core::scan::Strictness;
use gainsay_harness::campaign::Allowance;
use gainsay_harness::check::{Checker, Settings, Stored};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Verdict;
use gainsay_harness::parallel::Workers;
use gainsay_harness::programs::Runnable;
use gainsay_packages::open::build_solution;
use gainsay_packages::task::Task;
use gainsay_runner::{BuildError, Program};
use rayon::prelude::*;

use crate::exit::Exit;
use crate::files::{self, TestFile};
use crate::options::{self, FixtureArgs, ProblemArgs, SearchArgs, interrupt};
use crate::reporting::{self, ReportArgs};
use crate::terminal::{counted, harmless, note, one_line, print, print_json, progress_bar};
pub use report::{Advice, Promised, Report, Row, TestResult};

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
    pub reports: ReportArgs,
    /// Also write the verdicts as CSV, a row for each solution
    #[arg(long, value_name = "FILE", value_parser = reporting::report_path)]
    pub csv: Option<PathBuf>,
}

impl JudgingArgs {
    /// Prints and writes the report in the forms that the flags ask for.
    pub fn publish(&self, report: &Report) -> Result<Exit> {
        let printed = self.print(report);
        let exit = self.reports.write(report.exit(), || reporting::solutions::document(report));
        let sheet = |path: &PathBuf| reporting::save(path, Ok(reporting::solutions::sheet(report)));
        let exit = self.csv.iter().map(sheet).fold(exit, Exit::max);
        Ok(reporting::after_printing(printed, exit))
    }

    fn print(&self, report: &Report) -> Result<(), Fault> {
        if self.json {
            // A script reads the object, but whoever runs it must hear what couldn't be judged.
            for row in report.rows.iter().filter(|row| row.verdict != Verdict::Ce) {
                row.message.iter().for_each(|message| note(format!("gainsay: {message}")));
            }
            print_json(&report.json())?;
        } else {
            print(&text::render(report))?;
        }
        Ok(())
    }
}

pub struct Session<'a> {
    pub task: &'a Task,
    pub args: &'a JudgingArgs,
    pub workers: &'a Workers,
    /// For each solution.
    pub allowance: Allowance,
    /// The words between `gainsay` and the solution in a command that reproduces a finding.
    pub command: Vec<String>,
}

impl Session<'_> {
    /// Each path is one program: a source file, an executable, or a folder of sources.
    pub fn judge(&self, paths: &[PathBuf]) -> Result<Report> {
        let started = Instant::now();
        let mut checker = self.checker(paths.len())?;
        let builds = self.build(paths)?;
        let mut rows: Vec<Row> = Vec::new();
        let mut solutions: Vec<(usize, Runnable)> = Vec::new();
        for (path, build) in paths.iter().zip(builds) {
            rows.push(Row::new(path, build.as_ref().err()));
            solutions.extend(build.ok().map(|program| (rows.len() - 1, self.named(path, program))));
        }

        let bar = progress_bar(solutions.len() as u64).with_prefix("judging");
        let mut jury_fault: Option<Fault> = None;
        for (index, solution) in &solutions {
            let judgement = &mut rows[*index].judgement;
            // After a fault of the jury's, every later solution would only meet it again.
            judgement.fault.clone_from(&jury_fault);
            if jury_fault.is_none() {
                let name = harmless(&one_line(&solution.name));
                let progress =
                    |cases| bar.set_message(format!("{name}: {}", counted(cases, "case")));
                *judgement = checker.judge(solution, &progress);
                jury_fault.clone_from(&judgement.fault);
                solution.program.rest();
                // Saved at once, so that a kill loses nothing that was found.
                advice::save_fixture(self, &mut rows[*index]);
            }
            bar.inc(1);
        }
        for (index, solution) in &solutions {
            let row = &mut rows[*index];
            if checker.has_news_for(&row.judgement) {
                row.judgement = checker.revisit(solution, std::mem::take(&mut row.judgement));
                advice::save_fixture(self, row);
            }
            row.conclude();
            row.advice = advice::advise(self, solution, row);
            solution.program.rest();
        }
        let mut report = Report {
            problem: self.task.problem.name.clone(),
            variant: self.task.variant(),
            seconds: started.elapsed().as_secs_f64(),
            rows,
            tests: Vec::new(),
            is_by_tests: false,
        };
        if self.args.reports.html.is_some() {
            matrix::fill(self, &solutions, &mut report);
        }
        Ok(report)
    }

    fn named(&self, path: &Path, program: Program) -> Runnable {
        self.task.runnable(path.display().to_string(), Arc::new(program))
    }

    fn build(&self, paths: &[PathBuf]) -> Result<Vec<Result<Program, BuildError>>> {
        let runner = self.args.problem_args.runner()?;
        let bar = progress_bar(paths.len() as u64).with_prefix("building");
        let build = |path: &PathBuf| {
            let built = build_solution(self.task.folder.as_ref(), path, runner, interrupt());
            bar.inc(1);
            built
        };
        Ok(self.workers.install(|| paths.par_iter().with_max_len(1).map(build).collect()))
    }

    /// The problem's own tests, the given input and the existing tests.
    fn given_tests(&self) -> Result<Vec<TestFile>> {
        let mut tests = self.task.tests.clone();
        tests.extend(self.args.input.clone().map(TestFile::of));
        let existing = self.args.tests.as_deref().map(files::tests_below);
        tests.extend(existing.transpose()?.unwrap_or_default());
        Ok(tests)
    }

    /// A checker that knows the given input, the existing tests and the fixtures.
    fn checker(&self, solutions: usize) -> Result<Checker<'_>> {
        let (args, problem) = (self.args, &self.task.problem);
        let profile =
            args.search.profile.as_deref().map(|name| options::profile(&problem.inputs, name));
        let settings = Settings {
            seed: args.search.seed,
            allowance: self.allowance,
            profile: profile.transpose()?,
            max_size: args.max_size,
            shrink_time: if args.input.is_some() { GIVEN_INPUT_SHRINK_TIME } else { SHRINK_TIME },
        };
        if let Some(supplier) = &problem.inputs.supplier
            && let Some(flaw) = supplier.flaw(settings.seed, interrupt())
        {
            note(format!("gainsay: {flaw}"));
        }
        let mut checker = Checker::new(problem, self.workers, settings, solutions);
        for TestFile { input: path, answer } in &self.given_tests()? {
            let input = files::read_input(&problem.inputs, Some(path))?;
            let answer = answer.as_deref().map(files::read_text).transpose()?;
            // The answer beside an `--input` is often a fixture's.
            let stored =
                if args.input.as_ref() == Some(path) { Stored::Spare } else { Stored::Binding };
            let added = checker.add_known(input, answer.as_deref().map_or(Stored::Nothing, stored));
            added.map_err(|fault| fault.at(&path.display().to_string()))?;
        }
        for fixture in self.task.fixtures(&args.fixtures.store(), args.problem_args.context()?)? {
            if fixture.rules.is_some_and(|rules| rules != problem.rules) {
                continue;
            }
            let place = fixture.path.display().to_string();
            let stored = fixture.answer.as_deref().map_or(Stored::Nothing, Stored::Spare);
            match problem.inputs.read(&fixture.input, Strictness::Forgiving, interrupt())? {
                Ok(input) => checker.add_known(input, stored).map_err(|fault| fault.at(&place))?,
                Err(rule) => note(format!("{place} is left out, since it is invalid: {rule}")),
            }
        }
        Ok(checker)
    }
}
