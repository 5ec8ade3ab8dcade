//! The Tetris solver's speed: `cargo bench --bench tetris -- compare --seed 1`, or `-- hunt 600`.

mod baseline;
mod cases;
mod compare;
mod hunt;

use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};

#[derive(Parser)]
#[command(bin_name = "cargo bench --bench tetris --")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Cargo passes this to every benchmark.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Times the solver beside the baseline, and fails if they disagree or a target is missed
    Compare(compare::Options),
    /// Climbs on the solver's step count, and prints the worst cases as a table
    Hunt {
        seconds: u64,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

fn main() -> anyhow::Result<()> {
    match Arguments::parse().command {
        Some(Command::Compare(options)) => compare::run(&options)?,
        Some(Command::Hunt { seconds, seed }) => hunt::run(Duration::from_secs(seconds), seed),
        None => Arguments::command().print_help()?,
    }
    Ok(())
}
