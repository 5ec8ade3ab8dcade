//! The Tetris solver against recorded answers and the oracle, with and without each pruning.

#[path = "../benches/tetris/cases.rs"]
mod cases;

use std::sync::atomic::AtomicBool;

use gainsay_core::budget::{Budget, GaveUp, NEVER};
use gainsay_core::choices::Choices;
use gainsay_core::statement::Statement;
use gainsay_oracle::{tetris as oracle, tetris_search};
use gainsay_problems::rules_file::default_rules;
use gainsay_problems::tetris::{Answer, Game, Piece, Rules, Term, limits};
use gainsay_solvers::tetris::{Pruning, Solver};

/// The solver's answer, once the oracle has replayed its play.
fn replayed(solver: &Solver, rules: &Rules, game: &Game) -> Answer {
    let play = solver.play(game, &mut Budget::unlimited()).unwrap();
    if let Err(fault) = oracle::replay(rules, game, &play) {
        panic!("{fault:?} in {play:?}\n{}{rules:?}", rules.write_case(game));
    }
    play.answer
}

fn steps(solver: &Solver, game: &Game) -> u64 {
    let mut budget = Budget::unlimited();
    solver.solve(game, &mut budget).unwrap();
    budget.spent()
}

fn all_but(left_out: &[Pruning]) -> Vec<Pruning> {
    Pruning::ALL.into_iter().filter(|pruning| !left_out.contains(pruning)).collect()
}

/// None, all, and each one: alone, with the rooms or dead ends that it may work on, and left out.
fn selections() -> Vec<Vec<Pruning>> {
    let around = |one| {
        let (rooms, dead_ends) = (vec![one, Pruning::Rooms], vec![one, Pruning::DeadEnds]);
        [vec![one], rooms, dead_ends, all_but(&[one]), all_but(&[one, Pruning::SmallGames])]
    };
    Pruning::ALL.into_iter().flat_map(around).chain([vec![], all_but(&[])]).collect()
}

/// Any drawing that the rules accept, so also pieces with holes and pieces in several parts.
fn random_piece(side: usize, choices: &mut Choices) -> Piece {
    let (width, height) = (choices.range(1, side), choices.range(1, side));
    loop {
        let mut row = || (0..width).map(|_| choices.one_of(&['#', '#', '.'])).collect::<String>();
        if let Ok(piece) = Piece::parse(&(0..height).map(|_| row()).collect::<Vec<_>>().join("/")) {
            return piece;
        }
    }
}

fn random_rules(greatest_width: usize, choices: &mut Choices) -> Rules {
    let side = choices.one_of(&[2, 3, 3, 3, 4, limits::PIECE_SIDE]);
    Rules {
        width: choices.range(1, greatest_width),
        pieces: (0..choices.range(1, 4)).map(|_| random_piece(side, choices)).collect(),
        count_rotations: !choices.one_in(4),
        max_terms: limits::TERMS,
        max_height: limits::HEIGHT,
        ..default_rules()
    }
}

/// The game at the least height that wins it, or just beside that: there every move matters.
fn tightened(rules: &Rules, terms: Vec<Term>, choices: &mut Choices) -> Game {
    let solver = Solver::new(rules);
    let game = |height| Game::new(rules, height, terms.clone()).unwrap();
    let wins = |&height: &usize| {
        matches!(solver.solve(&game(height), &mut Budget::unlimited()), Ok(Answer::Win { .. }))
    };
    let least = (1..=rules.max_height).find(wins).unwrap_or(rules.max_height);
    game((least + choices.one_of(&[0, 1, 1, 2]) - 1).clamp(1, rules.max_height))
}

fn assert_every_selection_matches_the_oracle(seed: u64, rules_for: impl Fn(&mut Choices) -> Rules) {
    let (mut wins, mut losses) = (0, 0);
    for index in 0..600 {
        let choices = &mut Choices::random(seed, index);
        let rules = rules_for(choices);
        let terms = cases::random_terms(&rules, choices.range(1, 7), choices);
        let game = tightened(&rules, terms, choices);
        if !oracle::is_within_reach(&rules, &game) {
            continue;
        }
        let expected = oracle::solve(&rules, &game, &mut Budget::unlimited()).unwrap();
        for prunings in selections() {
            let answer = replayed(&Solver::with_prunings(&rules, &prunings), &rules, &game);
            assert_eq!(answer, expected, "{prunings:?}\n{}{rules:?}", rules.write_case(&game));
        }
        *if matches!(expected, Answer::Win { .. }) { &mut wins } else { &mut losses } += 1;
    }
    assert!(wins >= 100 && losses >= 50, "only {wins} wins and {losses} losses were checked");
}

#[test]
fn every_selection_of_prunings_matches_the_oracle_under_the_default_rules() {
    assert_every_selection_matches_the_oracle(1, |_| default_rules());
}

#[test]
fn every_selection_of_prunings_matches_the_oracle_under_random_rules() {
    assert_every_selection_matches_the_oracle(2, |choices| random_rules(limits::WIDTH, choices));
}

#[test]
fn the_solver_gives_every_recorded_answer_with_a_legal_play() {
    let rules = default_rules();
    let solver = Solver::new(&rules);
    for table in [include_str!("../benches/tetris/small.tsv"), cases::HARD] {
        for (game, expected) in cases::recorded(&rules, table) {
            assert_eq!(Some(&*replayed(&solver, &rules, &game).to_string()), expected, "{game:?}");
        }
    }
}

/// The solvers that still have rooms, and so can finish longer games.
fn solvers_with_rooms(rules: &Rules) -> impl Iterator<Item = (Vec<Pruning>, Solver)> {
    let optional =
        Pruning::ALL.into_iter().filter(|&one| one != Pruning::Rooms && one != Pruning::Dominance);
    let exact_only = vec![Pruning::LooseRooms, Pruning::Beams, Pruning::SmallGames];
    let left_out = optional.map(|one| vec![one]).chain([vec![], exact_only]);
    left_out.map(|left_out| (left_out.clone(), Solver::with_prunings(rules, &all_but(&left_out))))
}

#[test]
fn no_piece_stops_in_mid_air_and_a_cape_may_be_best_unused() {
    let rules = default_rules();
    for (game, expected) in cases::recorded(&rules, cases::SUBTLE) {
        for (left_out, solver) in solvers_with_rooms(&rules) {
            let answer = replayed(&solver, &rules, &game).to_string();
            assert_eq!(Some(&*answer), expected, "{game:?} without {left_out:?}");
            assert!(steps(&solver, &game) < 1_000_000, "{game:?} without {left_out:?}");
        }
    }
}

#[test]
fn longer_games_with_many_cannons_match_the_second_search() {
    let mut decided = 0;
    for index in 0..1500 {
        let choices = &mut Choices::random(6, index);
        let rules = if choices.one_in(2) { default_rules() } else { random_rules(5, choices) };
        let mut terms = cases::random_terms(&rules, choices.range(4, 8), choices);
        for _ in 0..2 {
            let at = choices.range(1, terms.len() - 1);
            terms.insert(at + usize::from(terms[at - 1] == Term::Cape), Term::Cannon);
        }
        let game = tightened(&rules, terms, choices);
        let Ok(expected) = tetris_search::solve(&rules, &game, &mut Budget::new(3000, &NEVER))
        else {
            continue;
        };
        for (left_out, solver) in solvers_with_rooms(&rules) {
            let answer = replayed(&solver, &rules, &game);
            assert_eq!(answer, expected, "{game:?} without {left_out:?}\n{rules:?}");
        }
        // Rooms leave the dead ends so little to do that a fault in them would hide.
        let roomless = Solver::with_prunings(&rules, &all_but(&[Pruning::Rooms]));
        assert_eq!(replayed(&roomless, &rules, &game), expected, "{game:?}\n{rules:?}");
        decided += 1;
    }
    assert!(decided >= 1000, "the second search decided only {decided} games");
}

#[test]
fn full_size_answers_do_not_depend_on_any_pruning_of_rooms() {
    let rules = default_rules();
    let solver = Solver::new(&rules);
    for index in 0..12 {
        let game = cases::full_size(&rules, &mut Choices::random(3, index));
        let expected = replayed(&solver, &rules, &game);
        for pruning in [
            Pruning::LooseRooms,
            Pruning::CellCount,
            Pruning::StackHeight,
            Pruning::Shafts,
            Pruning::Beams,
        ] {
            let without = Solver::with_prunings(&rules, &all_but(&[pruning]));
            assert_eq!(replayed(&without, &rules, &game), expected, "{pruning:?} {game:?}");
        }
    }
}

#[test]
fn tables_that_overflow_change_no_answer() {
    let rules = default_rules();
    let solver = Solver::new(&rules);
    let mut slower = 0;
    for index in 0..300 {
        let choices = &mut Choices::random(4, index);
        let game = tightened(&rules, cases::random_terms(&rules, 7, choices), choices);
        let cramped = solver.clone().with_table_bytes(choices.one_of(&[0, 300, 1000, 4000]));
        assert_eq!(replayed(&cramped, &rules, &game), replayed(&solver, &rules, &game), "{game:?}");
        slower += usize::from(steps(&cramped, &game) > steps(&solver, &game));
    }
    assert!(slower >= 30, "the tables overflowed in only {slower} games");
}

#[test]
fn the_greatest_rules_fill_the_field_to_its_last_row() {
    let bar = Piece::parse("######").unwrap();
    let slab = Piece::parse("#####/#####").unwrap();
    let rules = Rules {
        width: limits::WIDTH,
        pieces: vec![slab, bar],
        max_terms: limits::TERMS,
        max_height: limits::HEIGHT,
        ..default_rules()
    };
    let answer = |height, piece| {
        let game = Game::new(&rules, height, vec![Term::Piece(piece); limits::TERMS]).unwrap();
        replayed(&Solver::new(&rules), &rules, &game)
    };
    assert_eq!(answer(limits::HEIGHT, 0), Answer::Win { rotations: Some(0) });
    assert_eq!(answer(limits::HEIGHT, 1), Answer::Win { rotations: Some(0) });
    assert_eq!(answer(5, 1), Answer::Lose { at: 6 });
}

#[test]
fn the_worst_cases_stay_within_a_bound_on_steps() {
    let rules = default_rules();
    let solver = Solver::new(&rules);
    for (game, _) in cases::recorded(&rules, cases::WORST) {
        let play = solver.play(&game, &mut Budget::new(3_000_000, &NEVER));
        assert!(play.is_ok_and(|play| oracle::replay(&rules, &game, &play).is_ok()), "{game:?}");
    }
}

#[test]
fn a_game_takes_the_same_steps_whatever_was_solved_before() {
    let rules = default_rules();
    let used = Solver::new(&rules);
    for index in 0..200 {
        let game = cases::up_to(&rules, 14, 12, &mut Choices::random(5, index));
        let needed = steps(&Solver::new(&rules), &game);
        assert!(used.solve(&game, &mut Budget::new(needed, &NEVER)).is_ok(), "{game:?}");
        if let Some(too_few) = needed.checked_sub(1) {
            assert_eq!(
                used.solve(&game, &mut Budget::new(too_few, &NEVER)),
                Err(GaveUp::OutOfSteps)
            );
        }
    }
}

#[test]
fn a_cancelled_solver_gives_up() {
    let rules = default_rules();
    let (game, _) = &cases::recorded(&rules, cases::HARD)[0];
    let outcome =
        Solver::new(&rules).solve(game, &mut Budget::new(u64::MAX, &AtomicBool::new(true)));
    assert_eq!(outcome, Err(GaveUp::Cancelled));
}
