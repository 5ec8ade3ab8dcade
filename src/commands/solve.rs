//! `gainsay solve`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gainsay_core::text::decode;
use gainsay_harness::attempt::Care;
use gainsay_harness::explain::{SolveOptions, Solved};
use gainsay_harness::fault::Fault;
use gainsay_harness::reference::Test;
use gainsay_packages::task::Need;

use crate::exit::Exit;
use crate::files;
use crate::options::{ProblemArgs, interrupt};
use crate::registry;
use crate::terminal::emit;

#[derive(clap::Args)]
pub struct Args {
    /// pawns, tetris, or a problem's folder
    problem: String,
    /// The input, in any layout [default: standard input]
    file: Option<PathBuf>,
    /// Ask the naive oracle instead of the solver
    #[arg(long)]
    oracle: bool,
    /// Show why: the columns' values and a winning move, or the best play
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    problem_args: ProblemArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let task = registry::open(Need::Answers, &args.problem, &args.problem_args)?;
    let file = args.file.as_deref();
    let Some(explainer) = &task.explainer else {
        ensure!(!args.explain, "only the built-in problems can explain their answers");
        let input = files::read_input(&task.problem.inputs, file)?;
        let tests = task.problem.reference.answer(input, Care::Thorough, interrupt())?;
        let [Test { expected: Some(answer), .. }] = &tests[..] else {
            return Err(Fault::jury("the oracle broke its limits on this input").into());
        };
        emit(answer)?;
        return Ok(Exit::Agreed);
    };
    let options = SolveOptions { oracle: args.oracle, explain: args.explain };
    let solved = explainer.solve(&decode(&files::read(file)?), options);
    let Solved { output, gave_up_on } = solved.with_context(|| files::name(file))?;
    emit(output.as_bytes())?;
    match gave_up_on {
        Some(case) => {
            Err(Fault::jury(format!("the oracle gave up on case {case}: it is too large")).into())
        }
        None => Ok(Exit::Agreed),
    }
}
