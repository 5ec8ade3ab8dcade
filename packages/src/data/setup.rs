//! What `make` and `score` share: a problem with its groups, and its right and wrong solutions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gainsay_core::files::has_extension;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::data::{Accepted, Group, Guide, Record, Setter, Solution};
use gainsay_harness::parallel::Workers;
use gainsay_harness::problem::Reference;
use gainsay_harness::programs::Runnable;
use rayon::prelude::*;

use super::groups;
use crate::open;
use crate::task::{Task, solution_paths};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub seed: u64,
    /// How many cases to weigh, if not the problem's usual number.
    pub cases: Option<u64>,
}

/// A solution that the tests should reject.
pub struct Wrong {
    pub path: PathBuf,
    pub runnable: Runnable,
}

pub struct Setup<'a> {
    pub task: &'a Task,
    pub context: &'a Context,
    pub workers: &'a Workers,
    pub options: Options,
    /// The last has no further limits. It has no name if it is the only one.
    pub groups: Vec<Group>,
    /// Those that the folder promises to be rejected, and then those that were named.
    pub wrong: Vec<Wrong>,
}

impl<'a> Setup<'a> {
    /// Builds the folder's wrong solutions, and these.
    pub fn new(
        task: &'a Task,
        solutions: &[PathBuf],
        options: Options,
        context: &'a Context,
        workers: &'a Workers,
    ) -> Result<Self, Error> {
        let own = task.folder.iter().flat_map(|folder| &folder.submissions);
        let mut paths: Vec<PathBuf> =
            own.filter(|s| !s.is_accepted()).map(|s| s.path.clone()).collect();
        for path in solution_paths(solutions)? {
            let place = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_path_buf());
            if paths.iter().all(|known| place(known) != place(&path)) {
                paths.push(path);
            }
        }
        let builds = paths.par_iter().with_max_len(1).map(|path| build(task, path, context));
        let builds: Vec<_> = workers.install(|| builds.collect());
        let wrong = builds.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
        Ok(Setup { task, context, workers, options, groups: groups::of(task)?, wrong })
    }

    /// The catalogued mistakes, and then the wrong solutions.
    pub fn solutions(&self) -> Vec<Solution<'_>> {
        let mistakes = self.task.problem.mistakes.iter();
        let mistakes = mistakes.map(|m| Solution { name: m.name, candidate: &*m.candidate });
        let wrong =
            self.wrong.iter().map(|w| Solution { name: &w.runnable.name, candidate: &w.runnable });
        mistakes.chain(wrong).collect()
    }

    /// The folder's accepted solutions. The one that gives the answers comes first.
    pub fn accepted(&self) -> Vec<Solution<'_>> {
        let programs = self.task.solvers.iter().filter(|solver| solver.candidate.is_program());
        let mut accepted: Vec<_> =
            programs.map(|s| Solution { name: &s.role, candidate: &*s.candidate }).collect();
        accepted.sort_by_key(|s| has_extension(Path::new(s.name), &["py", "py3", "java"]));
        accepted
    }

    /// The accepted solution that answers in place of a brute force.
    fn stand_in(&self) -> Option<Solution<'_>> {
        let has_brute_force = self.task.folder.as_ref().is_some_and(|folder| !folder.is_package());
        self.accepted().first().copied().filter(|_| has_brute_force)
    }

    /// What gives the answers, in words.
    pub fn answerer(&self) -> String {
        match (self.stand_in(), &self.task.folder) {
            (Some(solution), _) => solution.name.to_string(),
            (None, None) => "the solver".to_string(),
            (None, Some(folder)) if folder.is_package() => "an accepted submission".to_string(),
            (None, Some(_)) => "the oracle".to_string(),
        }
    }

    pub fn with_setter<T>(
        &self,
        work: impl FnOnce(&Setter) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Task { problem, oracle, setting, .. } = self.task;
        let (accepted, reference) = (self.stand_in().map(Accepted), &*problem.reference);
        let progress = self.context.listener.task(&problem.name, 1);
        work(&Setter {
            problem,
            solver: accepted.as_ref().map_or(reference, |accepted| accepted as &dyn Reference),
            oracle: if accepted.is_some() { Some(reference) } else { oracle.as_deref() },
            guide: setting.as_deref().map(|setting| setting as &dyn Guide),
            groups: &self.groups,
            workers: self.workers,
            seed: self.options.seed,
            cases: self.options.cases,
            progress: &|stage| progress.describe(stage),
        })
    }
}

/// Whether a solution passed every test and shouldn't have. Under other rules than its catalogue's
/// a mistake may be none, such as ignoring a gadget that doesn't exist.
pub fn survives(task: &Task, record: &Record) -> bool {
    let seems_right = record.hunt.as_ref().is_some_and(|hunt| hunt.findings.is_empty());
    record.kills() == 0 && (task.has_default_rules() || record.is_program || !seems_right)
}

fn build(task: &Task, path: &Path, context: &Context) -> Result<Option<Wrong>, Error> {
    let (name, folder) = (path.display().to_string(), task.folder.as_ref());
    let is_submission =
        folder.is_some_and(|f| f.is_package() && f.submissions.iter().any(|s| s.path == path));
    match open::build_solution(folder, path, context.runner()?, context.cancel) {
        Ok(program) => {
            Ok(Some(Wrong { path: path.into(), runnable: task.runnable(name, Arc::new(program)) }))
        }
        // Packages are written for judges with many more languages.
        Err(error) if is_submission && open::is_foreign(&error) => {
            context.remark(format!("{name} is left out: {error}"));
            Ok(None)
        }
        Err(gainsay_runner::BuildError::Compile { messages }) => Err(Error::Invalid(format!(
            "{name} doesn't compile, so no test can tell anything of it:\n{messages}"
        ))),
        Err(error) => Err(Error::of_build("solution", path, &error)),
    }
}
