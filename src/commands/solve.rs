//! `gainsay solve`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use gainsay_harness::fault::Fault;
use gainsay_harness::problem::{Care, Test};
use gainsay_problems::format::Input;

use crate::builtin::Tutor;
use crate::exit::Exit;
use crate::files;
use crate::options::{ProblemArgs, interrupt};
use crate::subject::{Need, Subject};
use crate::terminal::{emit, indented};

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
    let subject = Subject::open_for(Need::Answers, &args.problem, &args.problem_args)?;
    let input = files::read_input(&subject.problem.inputs, args.file.as_deref())?;
    let Some(tutor) = &subject.tutor else {
        ensure!(!args.explain, "only the built-in problems can explain their answers");
        let tests = subject.problem.reference.answer(input, Care::Thorough, interrupt())?;
        let [Test { expected: Some(answer), .. }] = &tests[..] else {
            return Err(Fault::jury("the oracle broke its limits on this input").into());
        };
        emit(answer)?;
        return Ok(Exit::Agreed);
    };
    let mut output = String::new();
    let solved = solve_cases(args, &**tutor, &input, &mut output);
    emit(output.as_bytes())?;
    Ok(solved.map(|()| Exit::Agreed)?)
}

fn solve_cases(
    args: &Args,
    tutor: &dyn Tutor,
    input: &Input,
    output: &mut String,
) -> Result<(), Fault> {
    for (number, case) in (1..).zip(input.cases()) {
        let gave_up =
            |_| Fault::jury(format!("the oracle gave up on case {number}: it is too large"));
        let line = if args.oracle { tutor.ask_naive_oracle(case) } else { tutor.solve(case) };
        output.extend([&*line.map_err(gave_up)?, "\n"]);
        if args.explain {
            *output += &indented(&tutor.explain(case).map_err(gave_up)?);
        }
    }
    Ok(())
}
