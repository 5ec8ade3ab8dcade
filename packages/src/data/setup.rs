//! What making and scoring share: a problem with its groups, and its right and wrong solutions.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use gainsay_core::files::has_extension;
use gainsay_core::text::counted;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::data::{Accepted, Clock, Group, Guide, Mutable, Record, Setter, Solution};
use gainsay_harness::parallel::Workers;
use gainsay_harness::programs::Runnable;
use gainsay_harness::reference::Reference;
use gainsay_runner::BuildError;
use rayon::prelude::*;

use super::{groups, originals};
use crate::open;
use crate::read::Folder;
use crate::task::{Task, solution_paths};

/// Mutants of more solutions cost more than they add.
const MOST_MUTATED: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub seed: u64,
    /// How many cases to weigh, if not the problem's usual number.
    pub cases: Option<u64>,
    /// How long the work may take from `started` on.
    pub time: Option<Duration>,
    pub started: Instant,
}

/// Someone's program, built as its problem's folder asks.
pub struct Built {
    /// An accepted one's is its place within the folder, and a wrong one's is its path.
    pub name: String,
    pub path: PathBuf,
    pub runnable: Runnable,
}

impl Built {
    pub fn solution(&self) -> Solution<'_> {
        Solution { name: &self.name, candidate: &self.runnable }
    }
}

pub struct Setup<'a> {
    pub task: &'a Task,
    pub context: &'a Context,
    pub workers: &'a Workers,
    pub options: Options,
    pub clock: Clock,
    /// The last has no further limits. It has no name if it is the only one.
    pub groups: Vec<Group>,
    /// The quickest first. A folder that has none has its oracle here.
    pub accepted: Vec<Built>,
    /// Those that the folder promises to be rejected, and then those that were named.
    pub wrong: Vec<Built>,
}

impl<'a> Setup<'a> {
    /// Builds the folder's solutions, and these wrong ones.
    pub fn new(
        task: &'a Task,
        solutions: &[PathBuf],
        options: Options,
        context: &'a Context,
        workers: &'a Workers,
    ) -> Result<Self, Error> {
        let own = || task.folder.iter().flat_map(|folder| &folder.submissions);
        let mut wrong: Vec<PathBuf> =
            own().filter(|s| !s.is_accepted()).map(|s| s.path.clone()).collect();
        for path in solution_paths(solutions)? {
            let place = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_path_buf());
            if wrong.iter().all(|known| place(known) != place(&path)) {
                wrong.push(path);
            }
        }
        let wrong = wrong.into_iter().map(|path| (path.display().to_string(), path)).collect();
        let mut accepted: Vec<_> =
            own().filter(|s| s.is_accepted()).map(|s| (s.name.clone(), s.path.clone())).collect();
        accepted.sort_by_key(|(_, path)| {
            (path.is_dir(), !has_extension(path, &["c", "cc", "cpp", "cxx", "c++", "rs"]))
        });
        let oracle = task
            .folder
            .as_ref()
            .and_then(|folder| folder.oracle.clone())
            .filter(|_| accepted.is_empty());
        accepted.extend(
            oracle.map(|path| (path.file_name().unwrap_or_default().display().to_string(), path)),
        );

        let build_all = |programs: Vec<(String, PathBuf)>| {
            let builds = programs
                .into_par_iter()
                .with_max_len(1)
                .map(|(name, path)| build(task, name, path, context));
            let builds: Vec<_> = workers.install(|| builds.collect());
            builds.into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>, _>>()
        };
        Ok(Setup {
            task,
            context,
            workers,
            options,
            clock: Clock::new(options.started, options.time),
            groups: workers.install(|| groups::of(task, context))?,
            accepted: build_all(accepted)?,
            wrong: build_all(wrong)?,
        })
    }

    /// Does the work so that, if it is stopped, the same work later goes on from the runs made so far.
    pub fn resumably<T, E>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let runs_programs = self.folder().is_some() || !self.wrong.is_empty();
        let Some(runner) = runs_programs.then(|| self.context.runner().ok()).flatten() else {
            return work();
        };
        let here = std::env::current_dir().unwrap_or_default();
        let runs =
            runner.keep_journal(&format!("{:?}", (here, &self.task.argument, self.options.seed)));
        if runs > 0 {
            self.context.remark(format!(
                "going on from {} of a job that was stopped",
                counted(runs as u64, "run")
            ));
        }
        let result = work();
        if !self.context.cancel.load(Ordering::Relaxed) {
            runner.discard_journal();
        }
        result
    }

    /// The catalogued mistakes.
    pub fn mistakes(&self) -> impl Iterator<Item = Solution<'_>> {
        self.task
            .problem
            .mistakes
            .iter()
            .map(|m| Solution { name: m.name, candidate: &*m.candidate })
    }

    /// Whether the only right program is the folder's oracle, which promises no speed.
    pub fn has_only_oracle(&self) -> bool {
        self.task.folder.as_ref().is_some_and(|folder| folder.accepted().next().is_none())
    }

    /// The accepted solution that answers in place of a brute force.
    fn stand_in(&self) -> Option<&Built> {
        let has_brute_force =
            self.task.folder.as_ref().is_some_and(|f| !f.is_package() && !f.is_dialogue());
        self.accepted.first().filter(|_| has_brute_force && !self.has_only_oracle())
    }

    /// What gives the answers, in words.
    pub fn answerer(&self) -> String {
        match (self.stand_in(), &self.task.folder) {
            (Some(solution), _) => solution.name.clone(),
            (None, None) => "the solver".to_string(),
            (None, Some(folder)) if folder.is_dialogue() => "the interactor".to_string(),
            (None, Some(folder)) if folder.is_package() => "an accepted submission".to_string(),
            (None, Some(_)) => "the oracle".to_string(),
        }
    }

    pub fn with_setter<T>(
        &self,
        work: impl FnOnce(&Setter) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Task { problem, oracle, setting, folder, .. } = self.task;
        let (accepted, reference) =
            (self.stand_in().map(|built| Accepted(built.solution())), &*problem.reference);
        // A mutant's answers could only be judged by talking to it.
        let mutated = folder
            .as_ref()
            .filter(|folder| !folder.is_dialogue())
            .map_or(&[][..], |_| &self.accepted);
        let original = |built: &Built| {
            originals::of(
                &built.name,
                &built.path,
                self.folder(),
                built.runnable.limits,
                self.context,
            )
        };
        let originals: Vec<_> =
            self.workers.install(|| mutated.par_iter().take(MOST_MUTATED).map(original).collect());
        let originals: Vec<_> =
            originals.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
        // The brute force is what a contestant's slow solution is most like.
        let brute_force = reference.runnable().filter(|_| accepted.is_some());
        let timed = mutated.iter().take(1).map(|built| &built.runnable).chain(brute_force);
        work(&Setter {
            problem,
            solver: accepted.as_ref().map_or(reference, |accepted| accepted as &dyn Reference),
            oracle: if accepted.is_some() { Some(reference) } else { oracle.as_deref() },
            guide: setting.as_deref().map(|setting| setting as &dyn Guide),
            groups: &self.groups,
            workers: self.workers,
            seed: self.options.seed,
            cases: self.options.cases,
            originals: &originals
                .iter()
                .map(|original| original as &dyn Mutable)
                .collect::<Vec<_>>(),
            timed: &timed.cloned().collect::<Vec<_>>(),
            clock: &self.clock,
            listener: &*self.context.listener,
        })
    }

    pub fn folder(&self) -> Option<&'a Folder> {
        self.task.folder.as_ref()
    }
}

/// Whether a solution passed every test and shouldn't have. Under other rules than its catalogue's
/// a mistake may be none, such as ignoring a gadget that doesn't exist.
pub fn survives(task: &Task, record: &Record) -> bool {
    let seems_right = record.hunt().is_some_and(|hunt| hunt.findings.is_empty());
    record.kills() == 0 && (task.has_default_rules() || record.is_program || !seems_right)
}

fn build(
    task: &Task,
    name: String,
    path: PathBuf,
    context: &Context,
) -> Result<Option<Built>, Error> {
    let folder = task.folder.as_ref();
    let is_submission =
        folder.is_some_and(|f| f.is_package() && f.submissions.iter().any(|s| s.path == path));
    match open::build_solution(folder, &path, context.runner()?, context.cancel) {
        Ok(program) => {
            let runnable = task.runnable(path.display().to_string(), Arc::new(program));
            Ok(Some(Built { name, path, runnable }))
        }
        // Packages are written for judges with many more languages.
        Err(error) if is_submission && open::is_foreign(&error) => {
            context.remark(format!("{name} is not run: {}", open::reason(&error)));
            Ok(None)
        }
        Err(BuildError::Compile { messages }) => Err(Error::Invalid(format!(
            "{name} doesn't compile, so no test can tell anything of it:\n{messages}"
        ))),
        Err(error) => Err(Error::of_build("solution", &path, &error)),
    }
}
