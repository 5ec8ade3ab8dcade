//! Recovers the Tetris pieces from a program or from a judge's files, within a time.

mod data;
mod text;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gainsay_core::statement::Statement;
use gainsay_core::text::block;
use gainsay_core::threads::with_ticks;
use gainsay_harness::attempt::Care;
use gainsay_harness::context::{Context, Error};
use gainsay_harness::programs::{ProblemLimits, Runnable};
use gainsay_problems::tetris::{Game, Rules};
use gainsay_solvers::infer::{self, Inference};

use crate::tetris::variants::ask;
use data::JudgeTests;
pub use text::{chosen, rules_file};

/// How soon the search hears that its time is up.
const TICK: Duration = Duration::from_millis(50);

/// Searches on the current rayon pool.
pub fn from_tests(
    base: &Rules,
    dir: &Path,
    time: Duration,
    context: &Context,
) -> Result<Inference, Error> {
    let data = JudgeTests::read(base, dir, context)?;
    let (inference, cut_short) =
        within(time, context.cancel, |cancel| infer::from_answers(base, &data.known, cancel));
    let place = inference.near_miss.as_ref().and_then(|miss| data.place_of(miss));
    context.remark(text::describe(&inference, cut_short, place));
    Ok(inference)
}

pub fn from_solution(
    base: &Rules,
    path: &Path,
    time: Duration,
    context: &Context,
) -> Result<Inference, Error> {
    let program = context.build_for_jury("solution", path)?;
    let limits = context.limits(ProblemLimits::default()).for_program(&program);
    let solution = Runnable { name: path.display().to_string(), program, limits };
    let mut unanswered: Option<Vec<Game>> = None;
    let mut ask = |games: &[Game]| {
        ask(base, &solution, games, context.cancel).inspect(|answers| {
            if answers.contains(&None) {
                unanswered.get_or_insert_with(|| games.to_vec());
            }
        })
    };
    let (inference, cut_short) =
        within(time, context.cancel, |cancel| infer::from_solution(base, &mut ask, cancel));
    let inference = inference?;
    context.remark(text::describe(&inference, cut_short, None));
    if let Some(games) = unanswered.filter(|_| !context.cancel.load(Relaxed)) {
        context.remark(describe_silence(base, &solution, &games, context.cancel)?);
    }
    Ok(inference)
}

/// Runs the solution again on games that it left without an answer, to show what it does instead.
fn describe_silence(
    base: &Rules,
    solution: &Runnable,
    games: &[Game],
    cancel: &AtomicBool,
) -> Result<String, Error> {
    let cases: String = games.iter().map(|game| base.write_case(game)).collect();
    let input = format!("{}\n{cases}", games.len());
    let run = solution.run(&solution.request(input.as_bytes(), Care::Thorough, cancel))?;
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
fn within<R>(
    time: Duration,
    interrupt: &AtomicBool,
    work: impl FnOnce(&AtomicBool) -> R,
) -> (R, bool) {
    let (cancel, started) = (&AtomicBool::new(time.is_zero()), Instant::now());
    let check = || {
        if started.elapsed() >= time || interrupt.load(Relaxed) {
            cancel.store(true, Relaxed);
        }
    };
    (with_ticks(TICK, check, || work(cancel)), cancel.load(Relaxed))
}
