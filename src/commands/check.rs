//! `gainsay check`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gainsay_packages::judging::{Reproduction, Results, by_search, by_tests};
use gainsay_packages::read::Folder;
use gainsay_packages::task::{Need, solution_paths};
use gainsay_packages::{beside, open};

use crate::exit::Exit;
use crate::judging::{Iteration, JudgingArgs};
use crate::registry;

/// For each solution, so that a class of a hundred takes minutes.
const DEFAULT_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// pawns, tetris, or a problem's folder
    problem: String,
    /// Source files, executables, or folders of them [default: those in the problem's folder,
    /// each of which must get the verdict that its subfolder promises]
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    pub judging: JudgingArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    judge(&args.problem, &args.solutions, &args.judging)
}

pub(super) fn judge(problem: &str, solutions: &[PathBuf], args: &JudgingArgs) -> Result<Exit> {
    let used = || {
        let folder = registry::is_folder(problem).then(|| Folder::read(Path::new(problem)).ok());
        solutions
            .iter()
            .cloned()
            .chain(folder.flatten().iter().flat_map(beside::files_of))
            .collect()
    };
    args.run(&used, &|iteration| judge_once(problem, solutions, args, iteration))
}

fn judge_once(
    problem: &str,
    solutions: &[PathBuf],
    args: &JudgingArgs,
    iteration: &Iteration,
) -> Result<Results> {
    let JudgingArgs { problem_args, input, tests, .. } = args;
    let command = vec!["check".to_string(), problem.to_string()];
    if solutions.is_empty() && registry::is_folder(problem) {
        let folder = registry::read_folder(problem, problem_args)?;
        if folder.is_package() {
            ensure!(
                input.is_none() && tests.is_none(),
                "a package's promises are about its own tests: --input and --tests need a SOLUTION"
            );
            let reproduction = Reproduction { command, flags: problem_args.words() };
            let context = problem_args.context()?;
            return Ok(iteration.workers.install(|| by_tests(&folder, context, &reproduction))?);
        }
    }
    let task =
        iteration.workers.install(|| registry::open(Need::Judging, problem, problem_args))?;
    let mut session =
        args.session(&task, iteration, args.search.allowance(DEFAULT_TIME), command)?;
    session.caveats = task.caveats()?;
    match (solutions, &task.folder) {
        ([], Some(folder)) => Ok(by_search(folder, &session)?),
        ([], None) => bail!("name a SOLUTION to judge"),
        (given, Some(folder)) => iteration.judge(&session, &open::solution_paths(folder, given)?),
        (given, None) => iteration.judge(&session, &solution_paths(given)?),
    }
}
