//! `gainsay infer`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use gainsay_builtin::infer;
use gainsay_problems::rules_file;
use gainsay_problems::tetris::{Piece, Rules};
use gainsay_solvers::infer::{Conclusion, Inference};
use serde::Serialize;

use crate::exit::Exit;
use crate::options::{self, ProblemArgs};
use crate::registry;
use crate::terminal::{print, print_json};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["solution", "data"]))]
pub struct Args {
    /// The one problem whose rules are open
    #[arg(value_parser = ["tetris"], ignore_case = true)]
    problem: String,
    /// An accepted solution: a source file or an executable
    solution: Option<PathBuf>,
    /// A judge's tests: .in files with .ans or .out beside them
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// How long to search at most: 30 (seconds), 10m or 8h
    #[arg(long, value_name = "DURATION", default_value = "1m", value_parser = options::duration)]
    time: Duration,
    /// Workers [default: all cores]
    #[arg(long, short, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem_args: ProblemArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let workers = options::workers(args.jobs)?;
    let base = registry::tetris_rules(&args.problem_args)?;
    let context = args.problem_args.context()?;
    let inference = match (&args.solution, &args.data) {
        (Some(path), _) => infer::from_solution(&base, path, args.time, context)?,
        (None, dir) => {
            let dir = dir.as_deref().expect("clap requires one of the two");
            workers.install(|| infer::from_tests(&base, dir, args.time, context))?
        }
    };
    let chosen = infer::chosen(&inference);
    if args.json {
        print_json(&to_json(&inference, chosen))?;
    } else if let Some(rules) = chosen {
        print(&infer::rules_file(&inference, rules))?;
    }
    Ok(match (chosen, inference.conclusion) {
        (Some(_), _) => Exit::Agreed,
        (None, Conclusion::NoFit) => Exit::Disagreed,
        (None, _) => Exit::Inconclusive,
    })
}

#[derive(Serialize)]
struct InferJson {
    finding: &'static str,
    rules: Option<String>,
    sets: usize,
    fits: Vec<Vec<String>>,
    twins: Vec<Vec<String>>,
    unseen: Vec<usize>,
    cases: usize,
    undecided: usize,
}

fn to_json(inference: &Inference, chosen: Option<&Rules>) -> InferJson {
    let drawings = |pieces: &[Piece]| pieces.iter().map(Piece::to_string).collect::<Vec<_>>();
    InferJson {
        finding: match inference.conclusion {
            Conclusion::Unique => "unique",
            Conclusion::Interchangeable => "interchangeable",
            Conclusion::Ambiguous => "ambiguous",
            Conclusion::NoFit => "none",
            Conclusion::Inconclusive => "inconclusive",
        },
        rules: chosen.map(rules_file::write),
        sets: inference.count,
        fits: inference.fits.iter().map(|fit| drawings(&fit.pieces)).collect(),
        twins: inference.twins.iter().map(|twins| drawings(twins)).collect(),
        unseen: inference.unseen.iter().map(|piece| piece + 1).collect(),
        cases: inference.confirmed,
        undecided: inference.undecided,
    }
}
