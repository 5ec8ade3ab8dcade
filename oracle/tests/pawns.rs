//! The two Pawns oracles, against positions worked out by argument and against each other.

use gainsay_core::budget::{Budget, GaveUp, NEVER};
use gainsay_core::statement::Statement;
use gainsay_oracle::{pawn_values, pawns};
use gainsay_problems::pawns::{Board, Column, Pawns, Winner};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

fn naive(board: &Board) -> Result<Winner, GaveUp> {
    pawns::solve(board, &mut Budget::new(pawns::STEPS, &NEVER))
}

fn by_values(board: &Board) -> Winner {
    pawn_values::solve(board, &mut Budget::unlimited()).unwrap()
}

fn random_column(rng: &mut Pcg64, rows: usize) -> Column {
    let black = if rng.random() { 0 } else { rng.random_range(0..rows - 1) };
    let white = if rng.random() { rows - 1 } else { rng.random_range(black + 1..rows) };
    Column { black, white }
}

fn untouched(rows: usize, columns: usize) -> Board {
    Board::new(rows, vec![Column { black: 0, white: rows - 1 }; columns]).unwrap()
}

#[test]
fn only_a_pawn_at_home_moves_two_squares() {
    for (text, winner) in [
        ("3 1\nB\n.\nW\n", Winner::White),
        ("5 1\n.\nB\n.\n.\nW\n", Winner::White),
        ("6 1\n.\nB\n.\n.\nW\n.\n", Winner::Black),
        ("5 1\nB\n.\n.\n.\nW\n", Winner::Black),
        // Were Black not at home, the odd number of empty squares would win for White.
        ("7 1\nB\n.\n.\n.\nW\n.\n.\n", Winner::Black),
    ] {
        let board = Pawns.parse_case(text).unwrap();
        assert_eq!((naive(&board), by_values(&board)), (Ok(winner), winner), "{text}");
    }
}

#[test]
fn the_sum_of_values_agrees_with_the_naive_oracle() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut wins = [0, 0];
    for _ in 0..2000 {
        let (rows, width) = [(20, 2), (9, 3), (5, 5)][rng.random_range(0..3)];
        let (rows, width) = (rng.random_range(3..=rows), rng.random_range(1..=width));
        let columns = (0..width).map(|_| random_column(&mut rng, rows)).collect();
        let Ok(board) = Board::new(rows, columns) else { continue };
        let winner = by_values(&board);
        assert_eq!(naive(&board), Ok(winner), "{board:?}");
        wins[winner as usize] += 1;
    }
    assert!(wins.iter().all(|&count| count > 300), "{wins:?}");
}

#[test]
fn black_wins_a_full_size_board_by_mirroring_every_move() {
    let mut rng = Pcg64::seed_from_u64(2);
    for _ in 0..200 {
        let half = (0..10).map(|_| random_column(&mut rng, 20));
        let pairs = half.flat_map(|c| [c, Column { black: 19 - c.white, white: 19 - c.black }]);
        assert_eq!(by_values(&Board::new(20, pairs.collect()).unwrap()), Winner::Black);
    }
}

#[test]
fn the_default_budget_decides_the_roomiest_board_of_six_rows_by_five_columns() {
    let board = untouched(6, 5);
    assert!(pawns::is_within_reach(&board));
    assert_eq!(naive(&board), Ok(by_values(&board)));
}

#[test]
fn the_naive_oracle_gives_up_beyond_its_budget() {
    assert!(!pawns::is_within_reach(&untouched(20, 20)));
    assert_eq!(naive(&untouched(20, 20)), Err(GaveUp::OutOfSteps));
    let few_steps = pawns::solve(&untouched(6, 5), &mut Budget::new(10, &NEVER));
    assert_eq!(few_steps, Err(GaveUp::OutOfSteps));
}
