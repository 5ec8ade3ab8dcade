//! One run of `check` or `stress`, from the solutions' paths to their results.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use gainsay_core::text::{command_line, counted, path_argument};
use gainsay_harness::check::{Settings, Tester};
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Finding;
use gainsay_harness::fixtures::Fixtures;
use gainsay_harness::parallel::Workers;
use gainsay_harness::programs::Runnable;
use gainsay_runner::{BuildError, Program};
use rayon::prelude::*;

use super::given::{Gatherer, Given, Origin};
use super::groups::Groups;
use super::results::{GroupResult, Results, SolutionResult};
use super::{advice, hints, matrix};
use crate::open::{build_solution, interpreter_remark, subtasks};
use crate::task::{RawTest, Task, TestFile};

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
    /// Inputs to run before any other. An invalid one without an answer is passed over.
    pub samples: Vec<RawTest>,
    /// What the spec leaves unchecked or only guesses, so that its inputs may not be valid.
    pub caveats: Vec<String>,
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
        self.line_with(solution, Some(("--input", input)))
    }

    /// `input` is a flag with its file. Without one, the problem's own tests show the failure.
    fn line_with(&self, solution: &Path, input: Option<(&str, &Path)>) -> String {
        let mut own = vec![path_argument(solution)];
        own.extend(
            input.into_iter().flat_map(|(flag, file)| [flag.to_string(), path_argument(file)]),
        );
        let words = self.command.iter().chain(&own).chain(&self.flags).map(String::as_str);
        command_line(["gainsay"].into_iter().chain(words))
    }
}

impl Session<'_> {
    /// Each path is one program: a source file, an executable, or a folder of sources.
    pub fn judge(&self, paths: &[PathBuf]) -> Result<Results, Error> {
        self.judge_with_preview(paths, &|_| ())
    }

    /// `preview` sees the verdicts before they are explained, which may take another build.
    pub fn judge_with_preview(
        &self,
        paths: &[PathBuf],
        preview: &dyn Fn(&Results),
    ) -> Result<Results, Error> {
        let (started, task) = (Instant::now(), self.task);
        if let Some(supplier) = &task.problem.inputs.supplier
            && let Some(flaw) = supplier.flaw(self.settings.seed, self.context.cancel)
        {
            self.context.remark(format!("gainsay: {flaw}"));
        }
        let settings = Settings { may_draw_invalid: !self.caveats.is_empty(), ..self.settings };
        let mut tester = Tester::new(&task.problem, self.workers, settings, paths.len());
        let given = self.gather()?.hand_to(&mut tester)?;

        let (mut solutions, mut programs) = (Vec::new(), Vec::new());
        for (path, build) in paths.iter().zip(self.build(paths)?) {
            solutions.push(SolutionResult::new(path, build.as_ref().err()));
            let runnable = |program| task.runnable(path.display().to_string(), Arc::new(program));
            programs.push(build.ok().map(runnable));
        }
        self.search(&mut tester, &given, built(&mut solutions, &programs));
        for (solution, program) in built(&mut solutions, &programs) {
            if tester.has_news_for(&solution.judgement) {
                let earlier = std::mem::take(&mut solution.judgement);
                solution.judgement = tester.revisit(program, earlier);
                self.conclude(solution, &given);
                program.program.rest();
            }
        }

        self.judge_groups(&given, built(&mut solutions, &programs))?;

        let mut results = Results {
            problem: task.problem.name.clone(),
            variant: task.variant(),
            seconds: 0.0,
            solutions,
            tests: Vec::new(),
            is_by_tests: false,
        };
        for (solution, program) in built(&mut results.solutions, &programs) {
            let remark = task
                .folder
                .as_ref()
                .and_then(|folder| interpreter_remark(folder, &program.program, solution.verdict));
            solution.judgement.remarks.extend(remark);
            solution.advice.caveats.clone_from(&self.caveats);
        }
        preview(&results);
        for (solution, program) in built(&mut results.solutions, &programs) {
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
        results.seconds = started.elapsed().as_secs_f64();
        if self.is_for_page {
            let fill =
                || matrix::fill(&task.problem, &given, &programs, &mut results, self.context);
            self.workers.install(fill);
        }
        Ok(results)
    }

    fn gather(&self) -> Result<Gatherer<'_>, Error> {
        let mut all = Gatherer { task: self.task, context: self.context, given: Vec::new() };
        self.samples.iter().try_for_each(|sample| all.add(sample.clone(), Origin::Sample))?;
        all.add_files(&self.task.tests, Origin::Problem)?;
        all.add_suite()?;
        self.input.map_or(Ok(()), |path| all.add_brought(path))?;
        all.add_files(&self.tests, Origin::Tests)?;
        let (fixtures, _) = self.task.fixtures(&self.fixtures, self.context)?;
        fixtures.into_iter().try_for_each(|fixture| all.add_fixture(fixture))?;
        Ok(all)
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

    fn search(
        &self,
        tester: &mut Tester,
        given: &[Given],
        built: Vec<(&mut SolutionResult, &Runnable)>,
    ) {
        let progress = self.context.listener.task("judging", built.len() as u64);
        let mut jury_fault: Option<Fault> = None;
        for (solution, program) in built {
            // After a fault of the jury's, every later solution would only meet it again.
            solution.judgement.fault.clone_from(&jury_fault);
            if jury_fault.is_none() {
                let name = &program.name;
                let tell =
                    |cases| progress.describe(&format!("{name}: {}", counted(cases, "case")));
                solution.judgement = tester.judge(program, &tell);
                let fault = solution.judgement.fault.clone();
                jury_fault = fault.filter(|fault| !matches!(fault, Fault::Unproven(_)));
                program.program.rest();
            }
            self.conclude(solution, given);
            progress.advance();
        }
    }

    fn judge_groups(
        &self,
        given: &[Given],
        built: Vec<(&mut SolutionResult, &Runnable)>,
    ) -> Result<(), Error> {
        let Session { task, context, workers, settings, .. } = *self;
        let subtasks = workers.install(|| subtasks(task, context))?;
        if subtasks.is_empty() {
            return Ok(());
        }
        let inputs = given.iter().map(|given| &given.input).collect();
        let groups = Groups { task, subtasks, given: inputs, settings, workers, context };
        let progress = context.listener.task("judging groups", built.len() as u64);
        for (solution, program) in built {
            groups.judge(program, solution);
            self.conclude(solution, given);
            for GroupResult { counterexample, size, fixture, .. } in &mut solution.groups {
                let Some(shown) = counterexample.as_ref().filter(|_| size.is_empty()) else {
                    continue;
                };
                *size = task.problem.inputs.describe_size(&shown.finding.input);
                if solution.judgement.failures[0].finding.input != shown.finding.input {
                    let mut finding = shown.finding.clone();
                    finding.failure.expected = None;
                    *fixture = self.save(&finding, &solution.path).ok();
                }
            }
            program.program.rest();
            progress.advance();
        }
        Ok(())
    }

    fn save(&self, finding: &Finding, solution: &Path) -> Result<PathBuf, String> {
        let mut store = self.fixtures.clone();
        store.dir.extend(finding.verdict().is_limit().then_some(SLOW_FOLDER));
        let name = solution.file_name().unwrap_or_default().to_string_lossy();
        let found_by = format!("{}, seed {}", self.reproduction.command[0], self.settings.seed);
        store.save(&self.task.problem, finding, &name, &found_by).map_err(|error| error.to_string())
    }

    /// Takes the verdict, and saves the counterexample at once so that a kill doesn't lose it.
    fn conclude(&self, solution: &mut SolutionResult, given: &[Given]) {
        solution.conclude();
        let SolutionResult { path, judgement, advice, fixture, .. } = solution;
        let Some(shown) = judgement.failures.first() else { return };
        let (mut finding, problem) = (shown.finding.clone(), &self.task.problem);
        let source = given.iter().find(|given| given.input == finding.input);
        advice.size = problem.inputs.describe_size(&finding.input);
        advice.answer_file = source.and_then(|given| given.answer_file(self.task));
        advice.hint = hints::near_miss(self.task, &finding.failure);

        // An answer that the reference hasn't confirmed would accuse right programs ever after.
        let sole_source = source.filter(|given| given.answer.is_some() && !given.is_confirmed);
        if sole_source.is_some() || judgement.answered_by.is_some() {
            finding.failure.expected = None;
        }
        let saved = self.save(&finding, path);
        let line = |input| self.reproduction.line_with(path, input);
        advice.reproduce = match sole_source.map(|given| (given.origin, &*given.path)) {
            Some((Origin::Problem | Origin::Sample, _)) => Some(line(None)),
            Some((Origin::Tests, file)) => Some(line(Some(("--tests", file)))),
            Some((Origin::Brought | Origin::Fixture, file)) => Some(line(Some(("--input", file)))),
            None => saved.as_deref().ok().map(|file| line(Some(("--input", file)))),
        };
        *fixture = Some(saved);
    }
}

/// The solutions that could be built, each with its program.
fn built<'a>(
    solutions: &'a mut [SolutionResult],
    programs: &'a [Option<Runnable>],
) -> Vec<(&'a mut SolutionResult, &'a Runnable)> {
    solutions.iter_mut().zip(programs).filter_map(|(s, p)| Some((s, p.as_ref()?))).collect()
}
