//! What `data` and `score` share: a problem with its solver, its groups and its solutions.

mod kills;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use gainsay_harness::data::{Accepted, Group, Guide, Record, Setter, Solution};
use gainsay_harness::fault::Fault;
use gainsay_harness::inputs::Inputs;
use gainsay_harness::parallel::Workers;
use gainsay_harness::problem::Reference;
use gainsay_harness::programs::Runnable;
use gainsay_packages::open;
use gainsay_packages::task::{Need, Task, solution_paths};
use gainsay_runner::BuildError;
use rayon::prelude::*;

use crate::files;
use crate::options::{self, ProblemArgs, interrupt};
use crate::registry;
use crate::terminal::{harmless, note, progress_bar};
pub use kills::{limits_json, limits_text, records_json, survivor_text, table};

/// The name of the group that is added where every group of a folder has further limits.
const WIDEST: &str = "full";

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SettingArgs {
    /// The same seed gives the same result
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// How many cases to weigh, and to try on each mistake that gets through [default: the problem's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    pub cases: Option<u64>,
    /// Workers [default: all cores]
    #[arg(long, short, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub problem_args: ProblemArgs,
}

/// A solution that the tests should reject.
pub struct Wrong {
    pub path: PathBuf,
    pub named: Runnable,
}

pub struct Cast<'a> {
    pub args: &'a SettingArgs,
    pub subject: Task,

    pub workers: Workers,
    /// The last has no further limits. It has no name if it is the only one.
    pub groups: Vec<Group>,
    /// Those that the folder promises to be rejected, and then those on the command line.
    pub wrong: Vec<Wrong>,
}

impl<'a> Cast<'a> {
    pub fn open(problem: &str, solutions: &[PathBuf], args: &'a SettingArgs) -> Result<Self> {
        let workers = options::workers(args.jobs)?;
        let open = || registry::open(Need::Solvers, problem, &args.problem_args);
        let subject = workers.install(open)?;

        let groups = groups(&subject)?;
        let mut cast = Cast { args, subject, workers, groups, wrong: Vec::new() };
        let own = cast.subject.folder.iter().flat_map(|folder| &folder.submissions);
        let mut paths: Vec<PathBuf> =
            own.filter(|s| !s.is_accepted()).map(|s| s.path.clone()).collect();
        for path in solution_paths(solutions)? {
            let place = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_path_buf());
            if paths.iter().all(|known| place(known) != place(&path)) {
                paths.push(path);
            }
        }
        if !paths.is_empty() {
            args.problem_args.runner()?;
        }
        let builds: Vec<Result<Option<Wrong>>> = cast
            .workers
            .install(|| paths.par_iter().with_max_len(1).map(|path| cast.build(path)).collect());
        cast.wrong = builds.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
        Ok(cast)
    }

    fn build(&self, path: &Path) -> Result<Option<Wrong>> {
        let name = path.display().to_string();
        let (runner, folder) = (self.args.problem_args.runner()?, self.subject.folder.as_ref());
        let built = open::build_solution(folder, path, runner, interrupt());
        let is_submission =
            folder.is_some_and(|f| f.is_package() && f.submissions.iter().any(|s| s.path == path));
        let program = match built {
            Ok(program) => program,
            // Packages are written for judges with many more languages.
            Err(error) if is_submission && open::is_foreign(&error) => {
                note(format!("{name} is left out: {error}"));
                return Ok(None);
            }
            Err(BuildError::Cancelled) => return Err(Fault::Cancelled.into()),
            Err(BuildError::Compile { messages }) => {
                return Err(anyhow!(
                    "{name} doesn't compile, so no test can tell anything of it:\n{messages}"
                ));
            }
            Err(error @ BuildError::Unusable { .. }) => return Err(anyhow!("{error}")),
            Err(error) => return Err(Fault::jury(format!("{name}: {error}")).into()),
        };

        Ok(Some(Wrong { path: path.into(), named: self.subject.runnable(name, Arc::new(program)) }))
    }

    /// The catalogue, and then the wrong solutions.
    pub fn solutions(&self) -> Vec<Solution<'_>> {
        let mistakes = self.subject.problem.mistakes.iter();
        let mistakes = mistakes.map(|m| Solution { name: m.name, candidate: &*m.candidate });
        let wrong =
            self.wrong.iter().map(|w| Solution { name: &w.named.name, candidate: &w.named });
        mistakes.chain(wrong).collect()
    }

    /// The folder's accepted solutions. The one that gives the answers comes first.
    pub fn accepted(&self) -> Vec<Solution<'_>> {
        let programs = self.subject.solvers.iter().filter(|solver| solver.candidate.is_program());
        let mut accepted: Vec<_> =
            programs.map(|s| Solution { name: &s.role, candidate: &*s.candidate }).collect();
        accepted.sort_by_key(|s| files::has_extension(Path::new(s.name), &["py", "py3", "java"]));
        accepted
    }

    /// The accepted solution that answers in place of a brute force.
    fn stand_in(&self) -> Option<Solution<'_>> {
        let has_brute_force =
            self.subject.folder.as_ref().is_some_and(|folder| !folder.is_package());
        self.accepted().first().copied().filter(|_| has_brute_force)
    }

    /// What gives the answers, in words.
    pub fn answerer(&self) -> String {
        match (self.stand_in(), &self.subject.folder) {
            (Some(solution), _) => solution.name.to_string(),
            (None, None) => "the solver".to_string(),
            (None, Some(folder)) if folder.is_package() => "an accepted submission".to_string(),
            (None, Some(_)) => "the oracle".to_string(),
        }
    }

    /// Does the work under a line of progress.
    pub fn set<T>(&self, work: impl FnOnce(&Setter) -> Result<T>) -> Result<T> {
        let Task { problem, oracle, setting, .. } = &self.subject;
        let (trusted, reference) = (self.stand_in().map(Accepted), &*problem.reference);
        let bar = progress_bar(1).with_prefix(harmless(&problem.name));
        work(&Setter {
            problem,
            solver: trusted.as_ref().map_or(reference, |trusted| trusted as &dyn Reference),
            oracle: if trusted.is_some() { Some(reference) } else { oracle.as_deref() },
            guide: setting.as_deref().map(|setting| setting as &dyn Guide),
            groups: &self.groups,
            workers: &self.workers,
            seed: self.args.seed,
            cases: self.args.cases,
            progress: &|stage| bar.set_message(stage.to_string()),
        })
    }

    /// Whether the solution got through and shouldn't have. Under other rules than its catalogue's a
    /// mistake may be none, such as ignoring a gadget that doesn't exist.
    pub fn is_at_large(&self, record: &Record) -> bool {
        let has_other_rules = !self.subject.has_default_rules();
        let seems_right = record.hunt.as_ref().is_some_and(|hunt| hunt.findings.is_empty());
        record.kills() == 0 && !(has_other_rules && seems_right && !record.is_program)
    }
}

fn groups(subject: &Task) -> Result<Vec<Group>> {
    let mut groups = subject.setting.as_ref().map(|setting| setting.groups()).unwrap_or_default();
    let Some(folder) = subject.folder.as_ref().filter(|folder| !folder.groups.is_empty()) else {
        groups.extend(groups.is_empty().then(Group::default));
        return Ok(groups);
    };
    let own = folder.spec.as_deref().map(files::read_text).transpose()?;
    for group in &folder.groups {
        let is_narrower = Some(files::read_text(&group.spec)?) != own;
        let grammar = is_narrower.then(|| open::grammar(&group.spec)).transpose()?;
        let inputs = grammar.map(|grammar| Inputs { grammar: Some(grammar), ..Inputs::default() });
        let spec = group.spec.strip_prefix(&folder.root).unwrap_or(&group.spec);
        let about = format!("what {} allows", spec.display());
        groups.push(Group { name: group.name.clone(), about, inputs, rule: None });
    }
    groups.sort_by_key(|group| group.inputs.is_none());
    if groups.iter().all(|group| group.inputs.is_some()) {
        let mut name = WIDEST.to_string();
        while groups.iter().any(|group| group.name.eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        groups.push(Group { name, about: "no further limits".to_string(), ..Group::default() });
    }
    Ok(groups)
}
