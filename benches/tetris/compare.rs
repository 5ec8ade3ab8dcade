//! The solver beside the baseline, one thread each, on the same cases.

use std::time::Instant;
use std::{fs, slice};

use anyhow::{Context, Result, ensure};
use gainsay_core::budget::Budget;
use gainsay_core::choices::Choices;
use gainsay_core::statement::Statement;
use gainsay_problems::rules_file::default_rules;
use gainsay_problems::tetris::{Game, Rules};
use gainsay_solvers::tetris::Solver;
use nix::time::{ClockId, clock_gettime};

use crate::baseline::Baseline;
use crate::cases;

const FRESH_CASES: u64 = 300;
const TINY_CASES: u64 = 100_000;

#[derive(clap::Args)]
pub struct Options {
    /// Draws the fresh and the tiny cases
    #[arg(long)]
    seed: u64,
    /// For a quick look: only the first N cases of each full-size set
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    first: Option<u32>,
    /// CPU seconds that the baseline gets for each of the solver's worst cases
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    patience: u32,
}

/// Seconds of one program on one set of cases.
#[derive(Default)]
struct Times {
    total: f64,
    slowest: f64,
}

impl Times {
    fn add(&mut self, seconds: f64) {
        self.total += seconds;
        self.slowest = self.slowest.max(seconds);
    }
}

struct Race {
    rules: Rules,
    solver: Solver,
    baseline: Baseline,
}

impl Race {
    fn answer(&self, game: &Game) -> String {
        self.solver.solve(game, &mut Budget::unlimited()).expect("an unlimited budget").to_string()
    }

    fn check(&self, game: &Game, ours: &str, theirs: &str) -> Result<()> {
        let case = self.rules.write_case(game);
        ensure!(ours == theirs, "the solver says {ours:?} and the baseline {theirs:?} on\n{case}");
        Ok(())
    }

    /// The solver's and the baseline's CPU times. They take turns, so that both meet the same load.
    fn full_size(&self, name: &str, games: &[Game], limit: Option<u32>) -> Result<(Times, Times)> {
        let cpu_time =
            || clock_gettime(ClockId::CLOCK_THREAD_CPUTIME_ID).map(std::time::Duration::from);
        let (mut solver, mut baseline, mut stopped) = (Times::default(), Times::default(), 0);
        for game in games {
            let start = cpu_time()?;
            let answer = self.answer(game);
            solver.add((cpu_time()? - start).as_secs_f64());
            let run = self.baseline.run(&self.rules, slice::from_ref(game), limit)?;
            baseline.add(run.cpu_seconds);
            match run.answers {
                Some(answers) => self.check(game, &answer, &answers[0].0)?,
                None => stopped += 1,
            }
        }
        println!(
            "{name}: {} equal answers, {stopped} cases where the baseline was stopped",
            games.len() - stopped
        );
        for (program, times) in [("solver", &solver), ("baseline", &baseline)] {
            println!(
                "  {program:8} {:9.4} s of CPU, slowest case {:8.4} s",
                times.total, times.slowest
            );
        }
        Ok((solver, baseline))
    }

    /// The solver's and the baseline's seconds, each by a clock around one case without its reading.
    fn tiny(&self, games: &[Game]) -> Result<(f64, f64)> {
        let answers = self.baseline.run(&self.rules, games, None)?.answers.context("no answers")?;
        let (mut solver, mut baseline) = (0.0, 0.0);
        for (game, (expected, seconds)) in games.iter().zip(answers) {
            let start = Instant::now();
            let answer = self.answer(game);
            solver += start.elapsed().as_secs_f64();
            baseline += seconds;
            self.check(game, &answer, &expected)?;
        }
        println!("tiny cases: {} equal answers", games.len());
        for (program, seconds) in [("solver", solver), ("baseline", baseline)] {
            println!("  {program:8} {:9.2} µs a case", seconds * 1e6 / games.len() as f64);
        }
        Ok((solver, baseline))
    }
}

fn peak_mebibytes() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(peak.context("no VmHWM in /proc/self/status")?.trim().parse::<f64>()? / 1024.0)
}

pub fn run(options: &Options) -> Result<()> {
    let rules = default_rules();
    let race = Race { solver: Solver::new(&rules), baseline: Baseline::build()?, rules };
    let rules = &race.rules;
    let count = options.first.map_or(usize::MAX, |first| first as usize);
    let recorded = |table| -> Vec<Game> {
        cases::recorded(rules, table).into_iter().take(count).map(|(game, _)| game).collect()
    };
    let choices = |index| Choices::random(options.seed, index);
    let fresh: Vec<Game> =
        (0..FRESH_CASES).take(count).map(|i| cases::full_size(rules, &mut choices(i))).collect();

    let hard = race.full_size("hard.tsv", &recorded(cases::HARD), None)?;
    let fresh = race.full_size("fresh cases", &fresh, None)?;
    let worst = race.full_size("worst cases", &recorded(cases::WORST), Some(options.patience))?;
    let peak = peak_mebibytes()?;
    let tiny: Vec<Game> =
        (0..TINY_CASES).map(|i| cases::up_to(rules, 3, 4, &mut choices(i))).collect();
    let tiny = race.tiny(&tiny)?;

    let ratios = [
        ("hard.tsv", hard.1.total / hard.0.total, 100.0),
        ("fresh cases", fresh.1.total / fresh.0.total, 100.0),
        (
            "baseline's slowest of hard.tsv to the solver's worst case",
            hard.1.slowest / worst.0.slowest,
            50.0,
        ),
        ("tiny cases", tiny.1 / tiny.0, 1.0),
    ];
    println!();
    for (name, ratio, target) in ratios {
        println!("{name}: {ratio:.1} times as fast (target: {target})");
    }
    println!("peak memory of the solver's whole process: {peak:.1} MiB (target: under 256)");
    ensure!(
        peak < 256.0 && ratios.iter().all(|(_, ratio, target)| ratio >= target),
        "a target was missed"
    );
    Ok(())
}
