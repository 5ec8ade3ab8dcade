//! One run of `check` or `stress`, from the solutions' paths to their results.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use gainsay_core::text::{command_line, counted, path_argument};
use gainsay_harness::check::{Checker, Settings};
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::fixtures::Fixtures;
use gainsay_harness::parallel::Workers;
use gainsay_harness::programs::Runnable;
use gainsay_runner::{BuildError, Program};
use rayon::prelude::*;

use super::results::{Results, SolutionResult};
use super::{advice, given, matrix};
use crate::open::build_solution;
use crate::task::{Task, TestFile};

/// Inputs that only break a limit are kept apart, or every later check would time out on them first.
const SLOW_FOLDER: &str = "too-slow";

pub struct Session<'a> {
    pub task: &'a Task,
    pub context: &'a Context,
    pub workers: &'a Workers,
    pub settings: Settings,
    /// A failing input to minimise.
    pub input: Option<&'a Path>,
    /// Tests to run first, after the task's own.
    pub tests: Vec<TestFile>,
    pub fixtures: Fixtures,
    pub reproduction: Reproduction,
    /// Whether to make what only a page shows: pictures, and the table against every test.
    pub is_for_page: bool,
}

/// The words of a command that judges one solution on one input.
pub struct Reproduction {
    /// Between `gainsay` and the solution, from the command's name on.
    pub command: Vec<String>,
    /// After the input.
    pub flags: Vec<String>,
}

impl Reproduction {
    pub fn line(&self, solution: &Path, input: &Path) -> String {
        let own = [path_argument(solution), "--input".to_string(), path_argument(input)];
        let words = self.command.iter().chain(&own).chain(&self.flags).map(String::as_str);
        command_line(["gainsay"].into_iter().chain(words))
    }
}

impl Session<'_> {
    /// Each path is one program: a source file, an executable, or a folder of sources.
    pub fn judge(&self, paths: &[PathBuf]) -> Result<Results, Error> {
        let (started, task) = (Instant::now(), self.task);
        if let Some(supplier) = &task.problem.inputs.supplier
            && let Some(flaw) = supplier.flaw(self.settings.seed, self.context.cancel)
        {
            self.context.remark(format!("gainsay: {flaw}"));
        }
        let given = given::gather(task, self.input, &self.tests, &self.fixtures, self.context)?;
        let mut checker = Checker::new(&task.problem, self.workers, self.settings, paths.len());
        given.iter().try_for_each(|given| given.add_to(&mut checker))?;

        let (mut solutions, mut programs) = (Vec::new(), Vec::new());
        for (path, build) in paths.iter().zip(self.build(paths)?) {
            solutions.push(SolutionResult::new(path, build.as_ref().err()));
            let runnable = |program| task.runnable(path.display().to_string(), Arc::new(program));
            programs.push(build.ok().map(runnable));
        }
        let built = solutions.iter_mut().zip(&programs);
        let mut built: Vec<_> = built.filter_map(|(s, p)| Some((s, p.as_ref()?))).collect();
        self.search(&mut checker, &mut built);
        for (solution, program) in built {
            if checker.has_news_for(&solution.judgement) {
                let earlier = std::mem::take(&mut solution.judgement);
                solution.judgement = checker.revisit(program, earlier);
                self.conclude(solution);
            }
            advice::explain(
                task,
                program,
                solution,
                self.is_for_page,
                self.settings.sanitize,
                self.workers,
            );
            program.program.rest();
        }

        let mut results = Results {
            problem: task.problem.name.clone(),
            variant: task.variant(),
            seconds: started.elapsed().as_secs_f64(),
            solutions,
            tests: Vec::new(),
            is_by_tests: false,
        };
        if self.is_for_page {
            let fill =
                || matrix::fill(&task.problem, &given, &programs, &mut results, self.context);
            self.workers.install(fill);
        }
        Ok(results)
    }

    fn build(&self, paths: &[PathBuf]) -> Result<Vec<Result<Program, BuildError>>, Error> {
        let (runner, cancel) = (self.context.runner()?, self.context.cancel);
        let progress = self.context.listener.task("building", paths.len() as u64);
        let build = |path: &PathBuf| {
            let built = build_solution(self.task.folder.as_ref(), path, runner, cancel);
            progress.advance();
            built
        };
        Ok(self.workers.install(|| paths.par_iter().with_max_len(1).map(build).collect()))
    }

    fn search(&self, checker: &mut Checker, built: &mut [(&mut SolutionResult, &Runnable)]) {
        let progress = self.context.listener.task("judging", built.len() as u64);
        let mut jury_fault: Option<Fault> = None;
        for (solution, program) in built {
            // After a fault of the jury's, every later solution would only meet it again.
            solution.judgement.fault.clone_from(&jury_fault);
            if jury_fault.is_none() {
                let name = &program.name;
                let tell =
                    |cases| progress.describe(&format!("{name}: {}", counted(cases, "case")));
                solution.judgement = checker.judge(*program, &tell);
                let fault = solution.judgement.fault.clone();
                jury_fault = fault.filter(|fault| !matches!(fault, Fault::Unproven(_)));
                program.program.rest();
            }
            self.conclude(solution);
            progress.advance();
        }
    }

    /// Takes the verdict, and saves the counterexample at once so that a kill doesn't lose it.
    fn conclude(&self, solution: &mut SolutionResult) {
        solution.conclude();
        let Some(shown) = solution.judgement.failures.first() else { return };
        let (finding, problem) = (&shown.finding, &self.task.problem);
        let mut store = self.fixtures.clone();
        store.dir.extend(finding.verdict().is_limit().then_some(SLOW_FOLDER));
        let name = solution.path.file_name().unwrap_or_default().to_string_lossy();
        let found_by = format!("{}, seed {}", self.reproduction.command[0], self.settings.seed);
        let saved = store.save(problem, finding, &name, &found_by);
        solution.advice.size = problem.inputs.describe_size(&finding.input);
        solution.advice.reproduce =
            saved.as_ref().ok().map(|fixture| self.reproduction.line(&solution.path, fixture));
        solution.fixture = Some(saved.map_err(|error| error.to_string()));
    }
}
