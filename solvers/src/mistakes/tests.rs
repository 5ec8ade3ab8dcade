//! Each mistake is wrong, is wrong in its own way, and is right where its flaw plays no part.

use std::collections::HashSet;

use gainsay_core::budget::{Budget, NEVER};
use gainsay_core::statement::Statement;
use gainsay_problems::pawns::{Board, Column, Pawns};
use gainsay_problems::rules_file::{self, default_rules};
use gainsay_problems::tetris::{Game, Rules, Term};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::{pawns, tetris, Mistake};
use crate::tetris::Solver;

fn output<S: Statement>(mistake: &Mistake<S>, of: &S, cases: &[S::Case]) -> Option<Vec<String>> {
    (mistake.answer)(of, cases, &mut Budget::new(3000, &NEVER)).ok()
}

fn named<'a, S: Statement>(catalogue: &'a [Mistake<S>], name: &str) -> &'a Mistake<S> {
    catalogue.iter().find(|mistake| mistake.name == name).unwrap()
}

/// Looks among the inputs for a witness to every pair of mistakes, and to each beside the truth.
fn assert_all_differ<S: Statement>(
    statement: &S,
    catalogue: &[Mistake<S>],
    right: impl Fn(&S::Case) -> String,
    inputs: impl Iterator<Item = Vec<S::Case>>,
) {
    let names: Vec<&str> = catalogue.iter().map(|mistake| mistake.name).chain(["truth"]).collect();
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len());
    let mut alike: Vec<_> = (0..names.len()).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    for cases in inputs {
        let mut outputs: Vec<_> = (0..catalogue.len())
            .map(|i| {
                let is_open = alike.iter().any(|&(a, b)| a == i || b == i);
                is_open.then(|| output(&catalogue[i], statement, &cases)).flatten()
            })
            .collect();
        outputs.push(Some(cases.iter().map(&right).collect()));
        alike.retain(|&(a, b)| !matches!((&outputs[a], &outputs[b]), (Some(x), Some(y)) if x != y));
        if alike.is_empty() {
            return;
        }
    }
    let alike: Vec<_> = alike.iter().map(|&(a, b)| (names[a], names[b])).collect();
    panic!("no input tells these apart: {alike:?}");
}

fn random_board(rng: &mut Pcg64, most: usize) -> Board {
    loop {
        let (rows, width) = (rng.random_range(3..=most + 4).min(20), rng.random_range(1..=most));
        let (black_home, white_home) = (rng.random(), rng.random());
        let column = |_| {
            let away = rng.random_range(0..rows - 1);
            let black = if rng.random_bool(black_home) { 0 } else { away };
            let away = rng.random_range(black + 1..rows);
            Column { black, white: if rng.random_bool(white_home) { rows - 1 } else { away } }
        };
        if let Ok(board) = Board::new(rows, (0..width).map(column).collect()) {
            return board;
        }
    }
}

fn random_game(rng: &mut Pcg64, rules: &Rules, most: usize) -> Game {
    let all: Vec<Term> = rules.terms().collect();
    loop {
        let length = rng.random_range(1..=most);
        let height = rng.random_range(1..=rules.max_height.min(length + 2));
        let term = |_| {
            let among = if rng.random_bool(0.3) { all.len() } else { rules.pieces.len() };
            all[rng.random_range(0..among)]
        };
        if let Ok(game) = Game::new(rules, height, (0..length).map(term).collect()) {
            return game;
        }
    }
}

fn right_line(rules: &Rules, game: &Game) -> String {
    Solver::new(rules).solve(game, &mut Budget::unlimited()).unwrap().to_string()
}

#[test]
fn random_inputs_tell_all_pawns_mistakes_from_the_truth_and_from_each_other() {
    let mut rng = Pcg64::seed_from_u64(1);
    let inputs = (0..2000).map(|round| {
        let (cases, most) = [(1, 3), (100, 1), (3, 3), (20, 20)][round % 4];
        (0..cases).map(|_| random_board(&mut rng, most)).collect()
    });
    let right = |board: &Board| crate::pawns::solve(board).line().to_string();
    assert_all_differ(&Pawns, pawns::CATALOGUE, right, inputs);
}

#[test]
fn random_inputs_tell_all_tetris_mistakes_from_the_truth_and_from_each_other() {
    let (mut rng, rules) = (Pcg64::seed_from_u64(1), default_rules());
    let inputs = (0..4000).map(|round| {
        let (cases, most) = [(1, 8), (10, 4), (2, 7), (1, 20)][round % 4];
        (0..cases).map(|_| random_game(&mut rng, &rules, most)).collect()
    });
    assert_all_differ(&rules, tetris::CATALOGUE, |game| right_line(&rules, game), inputs);
}

/// Plays a misread game with no merging of positions. Rows count from the top.
fn wins_plainly(name: &str, rows: i32, pawns: &mut [[i32; 2]], player: usize) -> bool {
    let (forward, home) = [(-1, rows - 1), (1, 0)][player];
    let start = if name == "double-step-from-second-row" { home + forward } else { home };
    let mut has_moved = false;
    for i in 0..pawns.len() {
        let (from, other) = (pawns[i][player], pawns[i][1 - player]);
        let is_empty = |row: i32| (0..rows).contains(&row) && row != other;
        let single = is_empty(from + forward);
        let double = from == start
            && (single || name == "double-step-jumps")
            && is_empty(from + 2 * forward);
        let single = single && !(double && name == "double-step-compulsory");
        for (_, squares) in [(single, 1), (double, 2)].into_iter().filter(|&(legal, _)| legal) {
            has_moved = true;
            pawns[i][player] = from + squares * forward;
            let other_wins = wins_plainly(name, rows, pawns, 1 - player);
            pawns[i][player] = from;
            if !other_wins {
                return true;
            }
        }
    }
    !has_moved && name == "last-move-loses"
}

#[test]
fn the_flawed_pawns_search_agrees_with_plain_play_of_each_misreading() {
    let mut rng = Pcg64::seed_from_u64(2);
    let names = [
        "last-move-loses",
        "double-step-jumps",
        "double-step-compulsory",
        "double-step-from-second-row",
    ];
    let boards = (0..1000).map(|_| random_board(&mut rng, 3));
    for board in boards.filter(|board| board.rows() * board.columns().len() <= 15) {
        let mut pawns: Vec<_> =
            board.columns().iter().map(|c| [c.white as i32, c.black as i32]).collect();
        for name in names {
            let white_wins = wins_plainly(name, board.rows() as i32, &mut pawns, 0);
            let lines = output(named(pawns::CATALOGUE, name), &Pawns, std::slice::from_ref(&board));
            assert_eq!(lines.unwrap() == ["White wins"], white_wins, "{name} {board:?}");
        }
    }
}

#[test]
fn the_flawed_tetris_search_is_right_where_its_flaw_plays_no_part() {
    let mut rng = Pcg64::seed_from_u64(2);
    for (name, rules) in [
        ("shoots-rows-only", "cannon = false"),
        ("first-win", "count_rotations = false"),
        ("never-turns-thrice", "pieces = ['.##/##.', '###']"),
    ] {
        let rules = rules_file::read(rules).unwrap();
        for game in (0..200).map(|_| random_game(&mut rng, &rules, 6)) {
            let right = vec![right_line(&rules, &game)];
            let answer = named(tetris::CATALOGUE, name).answer;
            assert_eq!(answer(&rules, &[game], &mut Budget::unlimited()), Ok(right), "{name}");
        }
    }
}

#[test]
fn every_tetris_mistake_answers_under_extreme_rules() {
    let mut rng = Pcg64::seed_from_u64(3);
    for rules in [
        "width = 1\nmax_terms = 1\nmax_height = 1\nmax_cases = 1",
        "width = 2\npieces = ['#', '######', '#.#/.#.']\ncount_rotations = false",
        "width = 10\npieces = ['#/#/#/#/#/#', '##']\nmax_height = 40",
    ] {
        let rules = rules_file::read(rules).unwrap();
        for round in 0..40 {
            let game = random_game(&mut rng, &rules, 2);
            let height = if round % 2 == 0 { rules.max_height } else { game.height() };
            let games = [Game::new(&rules, height, game.terms().to_vec()).unwrap()];
            for mistake in tetris::CATALOGUE {
                assert!(output(mistake, &rules, &games).is_some(), "{} {games:?}", mistake.name);
            }
        }
    }
}
