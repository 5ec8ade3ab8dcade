//! `gainsay infer`.

mod data;
mod text;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::Result;
use gainsay_core::statement::Statement;
use gainsay_harness::problem::Care;
use gainsay_harness::programs::{ProblemLimits, Runnable};
use gainsay_problems::rules_file;
use gainsay_problems::tetris::{Game, Piece, Rules};
use gainsay_solvers::infer::{self, Finding, Inference};
use serde_json::{Value, json};

use self::data::Data;
use crate::exit::Exit;
use crate::judging::ask_tetris;
use crate::options::{self, ProblemArgs, interrupt};
use crate::terminal::{block, note, print, print_json};

const TICK: Duration = Duration::from_millis(50);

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
    let base = args.problem_args.tetris_rules()?;
    let inference = match (&args.solution, &args.data) {
        (Some(path), _) => from_solution(args, &base, path)?,
        (None, dir) => {
            let data = Data::read(&base, dir.as_deref().expect("clap requires one of the two"))?;
            let search = |cancel: &_| infer::from_answers(&base, &data.known, cancel);
            let (inference, cut_short) = within(args.time, |c| workers.install(|| search(c)));
            let place = inference.near_miss.as_ref().and_then(|miss| data.place_of(miss));
            note(text::describe(&inference, cut_short, place));
            inference
        }
    };
    let chosen = text::chosen(&inference);
    if args.json {
        print_json(&to_json(&inference, chosen))?;
    } else if let Some(rules) = chosen {
        print(&text::rules_file(&inference, rules))?;
    }
    Ok(match (chosen, inference.finding) {
        (Some(_), _) => Exit::Agreed,
        (None, Finding::NoFit) => Exit::Disagreed,
        (None, _) => Exit::Inconclusive,
    })
}

fn from_solution(args: &Args, base: &Rules, path: &Path) -> Result<Inference> {
    let program = args.problem_args.build("solution", path)?;
    let limits = args.problem_args.limits(ProblemLimits::default()).for_program(&program);
    let solution = Runnable { name: path.display().to_string(), program, limits };
    let mut unanswered: Option<Vec<Game>> = None;
    let mut ask = |games: &[Game]| {
        ask_tetris(base, &solution, games).inspect(|answers| {
            if answers.contains(&None) {
                unanswered.get_or_insert_with(|| games.to_vec());
            }
        })
    };
    let (inference, cut_short) =
        within(args.time, |cancel| infer::from_solution(base, &mut ask, cancel));
    let inference = inference?;
    note(text::describe(&inference, cut_short, None));
    if let Some(games) = unanswered.filter(|_| !interrupt().load(Relaxed)) {
        note(describe_silence(base, &solution, &games)?);
    }
    Ok(inference)
}

/// Runs the solution again on games that it left without an answer, to show what it does instead.
fn describe_silence(base: &Rules, solution: &Runnable, games: &[Game]) -> Result<String> {
    let cases: String = games.iter().map(|game| base.write_case(game)).collect();
    let input = format!("{}\n{cases}", games.len());
    let run = solution.run(&solution.request(input.as_bytes(), Care::Thorough, interrupt()))?;
    let what = solution.breach(&run).map(|(_, what)| what);
    Ok(format!(
        "\nOn this input {} {}.\n{}{}",
        solution.name,
        what.as_deref().unwrap_or("didn't print a Tetris answer for each case"),
        block("input", &input),
        block("output", &String::from_utf8_lossy(&run.stdout)).trim_end(),
    ))
}

/// Does the work with a flag that the clock or Ctrl-C sets, and says whether that happened.
fn within<R>(time: Duration, work: impl FnOnce(&AtomicBool) -> R) -> (R, bool) {
    let (cancel, started) = (&AtomicBool::new(time.is_zero()), Instant::now());
    let result = std::thread::scope(|scope| {
        let (_working, finished) = channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if started.elapsed() >= time || interrupt().load(Relaxed) {
                    return cancel.store(true, Relaxed);
                }
            }
        });
        work(cancel)
    });
    (result, cancel.load(Relaxed))
}

fn to_json(inference: &Inference, chosen: Option<&Rules>) -> Value {
    let drawings = |pieces: &[Piece]| pieces.iter().map(Piece::to_string).collect::<Vec<_>>();
    json!({
        "finding": match inference.finding {
            Finding::Unique => "unique",
            Finding::Interchangeable => "interchangeable",
            Finding::Ambiguous => "ambiguous",
            Finding::NoFit => "none",
            Finding::Inconclusive => "inconclusive",
        },
        "rules": chosen.map(rules_file::write),
        "sets": inference.count,
        "fits": inference.fits.iter().map(|fit| drawings(&fit.pieces)).collect::<Vec<_>>(),
        "twins": inference.twins.iter().map(|twins| drawings(twins)).collect::<Vec<_>>(),
        "unseen": inference.unseen.iter().map(|piece| piece + 1).collect::<Vec<_>>(),
        "cases": inference.confirmed,
        "undecided": inference.undecided,
    })
}
