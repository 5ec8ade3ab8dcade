//! `gainsay check`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::exit::Exit;
use crate::judging::{JudgingArgs, Session, solution_paths};
use crate::subject::Subject;

const DEFAULT_TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Args {
    /// pawns, tetris, or a problem's folder
    problem: String,
    /// Source files, executables, or folders of them
    #[arg(value_name = "SOLUTION", required = true)]
    solutions: Vec<PathBuf>,
    #[command(flatten)]
    pub judging: JudgingArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let workers = args.judging.search.workers()?;
    let subject = Subject::open(&args.problem, &args.judging.problem_args)?;
    let session = Session {
        subject: &subject,
        args: &args.judging,
        workers: &workers,
        allowance: args.judging.search.allowance(DEFAULT_TIME),
        command: vec!["check".to_string(), args.problem.clone()],
    };
    let report = session.judge(&solution_paths(&args.solutions)?)?;
    args.judging.publish(&report)
}
