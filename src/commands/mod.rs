//! The command line: each command parses its flags, calls the libraries and prints.

mod check;
mod data;
mod fuzz;
mod generate;
mod infer;
mod init;
mod list;
mod manual;
mod replay;
mod report;
mod score;
mod solve;
mod spec;
mod stress;
mod validate;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::exit::Exit;
use crate::reporting::ReportArgs;

/// Finds the smallest valid input on which two programs disagree.
#[derive(Parser)]
#[command(name = "gainsay", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
#[allow(clippy::large_enum_variant, reason = "only one is ever made")]
enum Command {
    /// Name the built-in problems, their profiles and their mistakes
    List(list::Args),
    /// Print the judge's answer to an input
    Solve(solve::Args),
    /// Check inputs to the byte, as a judge's validator does
    Validate(validate::Args),
    /// Print one valid input
    Generate(generate::Args),
    /// Hold a problem's solver against its oracle, and minimise any disagreement into a fixture
    Fuzz(fuzz::Args),
    /// Run the fixtures
    Replay(replay::Args),
    /// Judge solutions, with the smallest counterexample to each one rejected
    Check(check::Args),
    /// Judge your own solutions, from a brute force and a generator, a spec or a statement
    Stress(stress::Args),
    /// Print the spec that a problem's statement describes
    Spec(spec::Args),
    /// Make a problem's folder, as an example or from a statement
    Init(init::Args),
    /// Recover the Tetris pieces from an accepted solution or a judge's answers
    Infer(infer::Args),
    /// Write judge data that no known wrong solution survives, as a problem package
    Data(data::Args),
    /// Say which mistakes, solutions and limits a folder of tests misses
    Score(score::Args),
    /// Merge the state folders of campaigns and report on them
    Report(report::Args),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

impl Command {
    fn reports(&self) -> ReportArgs {
        match self {
            Command::Fuzz(args) => args.reports.clone(),
            Command::Report(args) => args.reports.clone(),
            Command::Check(args) => args.judging.reports(),
            Command::Stress(args) => args.judging.reports(),
            Command::Score(args) => args.reports.clone(),
            _ => ReportArgs::default(),
        }
    }
}

pub fn main() -> ExitCode {
    let cli = || manual::with_examples(Cli::command());
    let parsed = cli().try_get_matches().and_then(|matches| Cli::from_arg_matches(&matches));
    let command = parsed.unwrap_or_else(|error| refuse(&error)).command;
    let reports = command.reports();
    let run = || match command {
        Command::List(args) => list::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Validate(args) => validate::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Fuzz(args) => fuzz::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Spec(args) => spec::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Infer(args) => infer::run(&args),
        Command::Data(args) => data::run(&args),
        Command::Score(args) => score::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Completions { shell } => manual::completions(cli(), shell),
        Command::Man => manual::man(cli()),
    };
    let run = std::panic::AssertUnwindSafe(|| reports.begin().and_then(|()| run()));
    let exit = match std::panic::catch_unwind(run) {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => reports.fail(&error),
        // A bug of ours concludes nothing about anyone's program.
        Err(_) => {
            reports.write_error("gainsay itself crashed");
            Exit::Inconclusive
        }
    };
    ExitCode::from(exit.code())
}

/// Prints the help, or what is wrong with the command line, and exits.
fn refuse(error: &clap::Error) -> ! {
    if error.use_stderr() {
        let words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
        ReportArgs::salvaged(&words.collect::<Vec<_>>()).write_error(&error.to_string());
    }
    error.exit()
}
