//! Which set of pieces a solution was written for.

use std::sync::atomic::AtomicBool;

use gainsay_core::budget::Budget;
use gainsay_core::format::{Format, Input};
use gainsay_core::statement::Statement;
use gainsay_harness::attempt::Care;
use gainsay_harness::explain::RuleSet;
use gainsay_harness::fault::Fault;
use gainsay_harness::programs::Runnable;
use gainsay_problems::rules_file;
use gainsay_problems::tetris::{Answer, Game, Rules};
use gainsay_runner::End;
use gainsay_solvers::infer;
use gainsay_solvers::tetris::Solver;

use super::drawing;

pub fn describe(rules: &Rules) -> RuleSet {
    RuleSet {
        parts: "pieces",
        drawing: drawing::pieces(rules),
        file: rules_file::write(rules),
        is_default: *rules == rules_file::default_rules(),
    }
}

/// A solution's answers to these games, as far as it gives any.
pub fn ask(
    rules: &Rules,
    solution: &Runnable,
    games: &[Game],
    cancel: &AtomicBool,
) -> Result<Vec<Option<Answer>>, Fault> {
    let cases = games.iter().map(|game| rules.write_case(game).into()).collect();
    let mut answers = Vec::new();
    for input in rules.packing().pack(cases) {
        let run = solution.run(&solution.request(input.text().as_bytes(), Care::Quick, cancel))?;
        let output = String::from_utf8_lossy(&run.stdout);
        let lines =
            output.lines().filter(|line| !line.trim().is_empty() && run.end == End::Exited(0));
        let given = lines.map(infer::parse_answer).chain(std::iter::repeat(None));
        answers.extend(given.take(input.cases().len()));
    }
    Ok(answers)
}

/// Other pieces that explain all of the solution's answers, those on its counterexample too.
pub fn fit(
    rules: &Rules,
    solution: &Runnable,
    counterexample: &Input,
    cancel: &AtomicBool,
) -> Option<Rules> {
    let mut ask = |games: &[Game]| ask(rules, solution, games, cancel);
    let fits = infer::from_solution(rules, &mut ask, cancel).ok()?.fits;
    let games = counterexample.cases().iter().map(|case| rules.parse_case(&case.text).ok());
    let games: Vec<Game> = games.collect::<Option<_>>()?;
    let given = ask(&games).ok()?;
    fits.into_iter().find(|fit| {
        let solver = Solver::new(fit);
        let mut budget = Budget::new(u64::MAX, cancel);
        games.iter().zip(&given).all(|(game, given)| solver.solve(game, &mut budget).ok() == *given)
    })
}
