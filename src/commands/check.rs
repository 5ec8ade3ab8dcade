//! `gainsay check`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use gainsay_packages::judging::{Reproduction, by_search, by_tests};
use gainsay_packages::open;
use gainsay_packages::read::Folder;
use gainsay_packages::task::{Need, solution_paths};

use crate::exit::Exit;
use crate::judging::JudgingArgs;
use crate::registry;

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
    let workers = args.judging.search.workers()?;
    let JudgingArgs { problem_args, input, tests, .. } = &args.judging;
    let command = vec!["check".to_string(), args.problem.clone()];
    if args.solutions.is_empty() && registry::is_folder(&args.problem) {
        let folder = Folder::read(Path::new(&args.problem))?;
        if folder.is_package() {
            ensure!(
                input.is_none() && tests.is_none(),
                "a package's promises are about its own tests: --input and --tests need a SOLUTION"
            );
            let reproduction = Reproduction { command, flags: problem_args.words() };
            let context = problem_args.context()?;
            let results = workers.install(|| by_tests(&folder, context, &reproduction))?;
            return Ok(args.judging.publish(&results));
        }
    }
    let task = workers.install(|| registry::open(Need::Judging, &args.problem, problem_args))?;
    let allowance = args.judging.search.allowance(DEFAULT_TIME);
    let session = args.judging.session(&task, &workers, allowance, command)?;
    let results = match (&args.solutions[..], &task.folder) {
        ([], Some(folder)) => by_search(folder, &session)?,
        ([], None) => bail!("name a SOLUTION to judge"),
        (given, Some(folder)) => session.judge(&open::solution_paths(folder, given)?)?,
        (given, None) => session.judge(&solution_paths(given)?)?,
    };
    Ok(args.judging.publish(&results))
}
