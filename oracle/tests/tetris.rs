//! The two Tetris oracles and the replayer.

use gainsay_core::budget::{Budget, GaveUp, NEVER};
use gainsay_core::statement::Statement;
use gainsay_oracle::tetris::{self, Field, IllegalPlay, replay};
use gainsay_oracle::tetris_search;
use gainsay_problems::rules_file::{self, default_rules};
use gainsay_problems::tetris::{Answer, Game, Move, Piece, Play, Rules, Term};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

fn naive(rules: &Rules, game: &Game) -> Result<Answer, GaveUp> {
    tetris::solve(rules, game, &mut Budget::new(tetris::STEPS, &NEVER))
}

fn searched(rules: &Rules, game: &Game) -> Result<Answer, GaveUp> {
    tetris_search::solve(rules, game, &mut Budget::new(tetris_search::STEPS, &NEVER))
}

fn random_game(rng: &mut Pcg64, rules: &Rules, length: usize, height: usize) -> Game {
    let all: Vec<Term> = rules.terms().collect();
    loop {
        let term = |_| {
            let among = if rng.random() { all.len() } else { rules.pieces.len() };
            all[rng.random_range(0..among)]
        };
        if let Ok(game) = Game::new(rules, height, (0..length).map(term).collect()) {
            return game;
        }
    }
}

fn random_piece(rng: &mut Pcg64) -> Piece {
    loop {
        let (rows, columns) = (rng.random_range(1..=3), rng.random_range(1..=4));
        let row = |_| (0..columns).map(|_| if rng.random_bool(0.7) { '#' } else { '.' }).collect();
        if let Ok(piece) = Piece::parse(&(0..rows).map(row).collect::<Vec<String>>().join("/")) {
            return piece;
        }
    }
}

#[test]
fn both_oracles_follow_each_rule_of_the_statement() {
    let bar = "width = 2\npieces = ['##', '###']";
    for (rules, case, answer) in [
        ("", "1 1\n1\n", "Lose at 1"),
        ("", "1 2\n1\n", "Win, rotation: 0"),
        ("", "3 1\n-1 -2 1\n", "Win, rotation: 0"),
        ("", "4 1\n-1 -2 1 2\n", "Lose at 4"),
        (bar, "3 2\n1 1 1\n", "Lose at 3"),
        (bar, "4 2\n1 1 -1 1\n", "Win, rotation: 0"),
        (bar, "4 3\n2 2 -1 2\n", "Win, rotation: 3"),
        // Only three clockwise turns leave the notch at the top left, where no turn is needed.
        ("width = 2\npieces = ['#../###', '#/#']", "2 3\n1 2\n", "Win, rotation: 3"),
        ("width = 2\npieces = ['..#/###', '#/#']", "2 3\n1 2\n", "Win, rotation: 1"),
        ("count_rotations = false", "1 2\n1\n", "Win"),
    ] {
        let rules = rules_file::read(rules).unwrap();
        let game = rules.parse_case(case).unwrap();
        assert_eq!(naive(&rules, &game).unwrap().to_string(), answer, "{case}");
        assert_eq!(searched(&rules, &game).unwrap().to_string(), answer, "{case}");
    }
}

#[test]
fn the_default_budget_decides_every_game_of_up_to_five_terms() {
    let rules = default_rules();
    let all: Vec<Term> = rules.terms().collect();
    for length in 1..=5 {
        for number in 0..all.len().pow(length) {
            let term = |place| all[number / all.len().pow(place) % all.len()];
            for height in 1..=rules.max_height {
                let Ok(game) = Game::new(&rules, height, (0..length).map(term).collect()) else {
                    continue;
                };
                assert!(tetris::is_within_reach(&rules, &game), "{game:?}");
                assert_eq!(Ok(naive(&rules, &game).unwrap()), searched(&rules, &game), "{game:?}");
            }
        }
    }
}

#[test]
fn the_second_search_agrees_with_the_naive_oracle_under_any_rules() {
    let mut rng = Pcg64::seed_from_u64(1);
    let (mut losses, mut wins_by_turning) = (0, 0);
    for round in 0..1500 {
        let mut rules = default_rules();
        if round % 3 != 0 {
            rules.width = rng.random_range(1..=10);
            rules.pieces = (0..3).map(|_| random_piece(&mut rng)).collect();
            rules.count_rotations = rng.random_bool(0.9);
        }
        let (length, height) = (rng.random_range(1..=10), rng.random_range(1..=7));
        let game = random_game(&mut rng, &rules, length, height);
        let Ok(answer) = tetris::solve(&rules, &game, &mut Budget::new(10_000, &NEVER)) else {
            continue;
        };
        assert_eq!(searched(&rules, &game), Ok(answer), "{rules:?} {game:?}");
        losses += usize::from(matches!(answer, Answer::Lose { .. }));
        wins_by_turning += usize::from(matches!(answer, Answer::Win { rotations: Some(1..) }));
    }
    assert!(losses > 300 && wins_by_turning > 80, "{losses} {wins_by_turning}");
}

#[test]
fn both_oracles_give_up_beyond_their_budget() {
    let rules = default_rules();
    let game = rules.parse_case("12 10\n1 2 3 1 2 3 -1 1 2 3 1 2\n").unwrap();
    assert!(!tetris::is_within_reach(&rules, &game));
    for solve in [tetris::solve, tetris_search::solve] {
        assert_eq!(solve(&rules, &game, &mut Budget::new(100, &NEVER)), Err(GaveUp::OutOfSteps));
    }
}

fn replayed(case: &str, answer: Answer, moves: &[Move]) -> Result<Vec<Field>, IllegalPlay> {
    let rules = default_rules();
    replay(&rules, &rules.parse_case(case).unwrap(), &Play { answer, moves: moves.to_vec() })
}

fn drawing(field: &Field) -> String {
    let cell = |row, column| field.cell(row, column).map_or(".".to_string(), |t| t.to_string());
    let row = |row| (0..field.width()).map(|column| cell(row, column)).collect::<String>();
    (0..field.height()).rev().map(row).collect::<Vec<_>>().join("/")
}

const fn win(rotations: u32) -> Answer {
    Answer::Win { rotations: Some(rotations) }
}

const FLAT: Move = Move::Drop { turns: 0, column: 0 };

#[test]
fn a_replay_shows_the_field_after_each_move() {
    let turned = Move::Drop { turns: 1, column: 2 };
    let moves = [FLAT, turned, Move::ShootRow(0), Move::ShootColumn(2)];
    let fields = replayed("4 4\n1 2 -1 -1\n", win(1), &moves).unwrap();
    assert_eq!(
        fields.iter().map(drawing).collect::<Vec<_>>(),
        [
            "..../..../.0../000.",
            "..1./..1./.011/000.",
            "..../..1./..1./.011",
            "..../..../..../.0.1"
        ]
    );
}

#[test]
fn a_replay_refuses_each_kind_of_illegal_move() {
    for (case, moves) in [
        ("1 1\n1\n", &[FLAT][..]),
        ("1 9\n1\n", &[Move::Drop { turns: 0, column: 2 }]),
        ("1 9\n1\n", &[Move::Drop { turns: 0, column: usize::MAX }]),
        ("1 9\n1\n", &[Move::Drop { turns: 4, column: 0 }]),
        ("1 9\n1\n", &[Move::Pass]),
        ("1 9\n-1\n", &[Move::ShootRow(9)]),
        ("1 9\n-1\n", &[Move::ShootColumn(4)]),
        ("1 9\n-1\n", &[Move::WearCape]),
        ("2 9\n-2 1\n", &[Move::Pass, Move::Skipped]),
        ("2 9\n-2 1\n", &[Move::WearCape, FLAT]),
        ("3 9\n-2 1 1\n", &[Move::WearCape, Move::Skipped, Move::Skipped]),
    ] {
        let last = IllegalPlay::Move { at: moves.len(), made: moves[moves.len() - 1] };
        assert_eq!(replayed(case, win(0), moves), Err(last));
    }
}

#[test]
fn a_replay_refuses_an_answer_that_the_moves_do_not_give() {
    let lose = |at| Answer::Lose { at };
    assert!(replayed("2 2\n1 1\n", lose(2), &[FLAT]).is_ok());
    let no_piece = |at| IllegalPlay::LosesWithoutPiece { at };
    for (case, answer, moves, error) in [
        ("2 9\n1 1\n", win(0), &[FLAT][..], IllegalPlay::NumberOfMoves { found: 1, needed: 2 }),
        ("1 9\n1\n", win(1), &[FLAT], IllegalPlay::Rotations { claimed: win(1), actual: win(0) }),
        ("2 9\n1 1\n", lose(2), &[FLAT], IllegalPlay::StillHasPlace { at: 2 }),
        ("1 1\n1\n", lose(0), &[], no_piece(0)),
        ("1 9\n1\n", lose(2), &[FLAT], no_piece(2)),
        ("1 1\n-1\n", lose(1), &[], no_piece(1)),
        ("2 1\n-2 1\n", lose(2), &[Move::WearCape], no_piece(2)),
    ] {
        assert_eq!(replayed(case, answer, moves), Err(error));
    }
}
