//! Campaigns and solvers of the built-in problems.

use std::time::Instant;

use gainsay_builtin::BuiltIn;
use gainsay_builtin::tetris::TetrisProblem;
use gainsay_core::budget::{Budget, NEVER};
use gainsay_core::choices::Choices;
use gainsay_core::generator::{Draw, FULL_SIZE};
use gainsay_core::statement::Statement;
use gainsay_problems::rules_file::default_rules;
use gainsay_problems::tetris::{Game, Term};
use rayon::prelude::*;

use crate::measure::{GAINSAY, command, figure, gainsay, json, loop_rate, output, print_rates};

const FULL_SIZE_GAMES: u64 = 10_000;

fn fuzz(words: &[&str]) -> serde_json::Value {
    let dir = tempfile::tempdir().expect("a folder can be made");
    json(gainsay(dir.path(), &[&["fuzz"], words].concat()))
}

fn fuzz_rate(words: &[&str]) -> f64 {
    let result = fuzz(words);
    figure(&result["cases"]) / figure(&result["seconds"])
}

/// Against a generator, a solver and an oracle started as three processes for each case.
pub fn tiny() {
    for problem in ["pawns", "tetris"] {
        let theirs = loop_rate(|seed| {
            let seed = seed.to_string();
            let words =
                [GAINSAY, "generate", problem, "--profile=tiny", "--cases=1", "--seed", &seed];
            let input = output(command(&words), b"");
            let answer = output(command(&[GAINSAY, "solve", problem]), &input);
            assert_eq!(answer, output(command(&[GAINSAY, "solve", problem, "--oracle"]), &input));
        });
        let ours = fuzz_rate(&[problem, "--profile=tiny", "--time=3"]);
        print_rates(
            &format!("tiny campaign, {problem}, against three processes a case"),
            ours,
            theirs,
            100.0,
        );
    }
}

pub fn jobs() {
    for (problem, cases) in [("pawns", "--cases=600000"), ("tetris", "--cases=12000")] {
        let [one, two] = ["--jobs=1", "--jobs=2"].map(|jobs| fuzz_rate(&[problem, cases, jobs]));
        print_rates(&format!("campaign, {problem}, two jobs against one"), two, one, 1.8);
    }
}

/// The solvers against the second oracles, at the limits.
pub fn full_size() {
    let pawns = fuzz(&["pawns", "--profile=max", "--cases=1000000"]);
    let (cases, undecided, seconds) =
        (&pawns["cases"], &pawns["undecided"], figure(&pawns["seconds"]));
    println!(
        "full-size pawns: {cases} boards agree, {undecided} undecided, in {seconds:.0} s (target: all decided)"
    );

    let (started, rules) = (Instant::now(), default_rules());
    let tetris = TetrisProblem::new(&rules);
    let generator = tetris.generator();
    let profile =
        |name| generator.profiles().iter().position(|p| p.name == name).expect("it exists");
    // Half have H = 20, and half a height near the edge between winning and losing.
    let game = |index: u64| -> Game {
        let draw = Draw {
            profile: profile(["max", "balanced"][index as usize % 2]),
            size: FULL_SIZE,
            company: 1,
        };
        let cases = (0..).map(|seed| generator.draw(draw, &mut Choices::random(seed, index)));
        let mut games = cases
            .map(|case| rules.parse_case(&case.expect("it is drawn").text).expect("it is valid"));
        games.find(|game| game.terms().len() == rules.max_terms).expect("the draws never end")
    };
    let check = |game: Game| {
        let answer = tetris.solve(&game, &mut Budget::unlimited()).expect("it has no budget");
        assert!(matches!(tetris.audit(&game, &mut Budget::unlimited()), Ok(None)), "{game:?}");
        let second = tetris.second_oracle(&game, &NEVER).ok();
        assert!(second.as_ref().is_none_or(|second| *second == answer), "{game:?}");
        (game.terms().contains(&Term::Cannon), second.is_some())
    };
    let results: Vec<(bool, bool)> =
        (0..FULL_SIZE_GAMES).into_par_iter().map(game).map(check).collect();
    let share = |only_cannons: bool| {
        let counted: Vec<_> =
            results.iter().filter(|(cannon, _)| *cannon || !only_cannons).collect();
        100.0 * counted.iter().filter(|(_, decided)| *decided).count() as f64 / counted.len() as f64
    };
    println!(
        "full-size tetris: {FULL_SIZE_GAMES} plays replayed; the plain search agrees on {:.1}% and can't decide \
         the rest (target 90%); with a cannon {:.1}% (target 50%), in {:.0} s",
        share(false),
        share(true),
        started.elapsed().as_secs_f64()
    );
}
