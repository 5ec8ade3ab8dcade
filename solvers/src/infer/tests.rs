use std::convert::Infallible;

use gainsay_core::budget::{Budget, NEVER};
use gainsay_problems::rules_file::{self, default_rules};
use gainsay_problems::tetris::Term;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::tetris::Solver;

fn rules_of(drawings: &[&str]) -> Rules {
    let pieces = drawings.iter().map(|drawing| Piece::parse(drawing).unwrap()).collect();
    Rules { pieces, ..default_rules() }
}

fn random_rules(base: &Rules, random: &mut Pcg64) -> Rules {
    let shapes = shapes();
    let any = |_| shapes[random.random_range(0..shapes.len())].clone();
    Rules { pieces: base.pieces.iter().map(any).collect(), ..*base }
}

fn solve(rules: &Rules, game: &Game) -> Answer {
    Solver::new(rules).solve(game, &mut Budget::unlimited()).unwrap()
}

fn interview(base: &Rules, mut solution: impl FnMut(&Game) -> Option<Answer>) -> Inference {
    let mut ask = |games: &[Game]| {
        assert!((1..=base.max_cases).contains(&games.len()));
        Ok::<_, Infallible>(games.iter().map(&mut solution).collect())
    };
    from_solution(base, &mut ask, &NEVER).unwrap()
}

/// Random games of `length` terms out of `terms`, with their answers.
fn data(truth: &Rules, terms: &[Term], length: usize, count: usize) -> Vec<(Game, Answer)> {
    let mut random = Pcg64::seed_from_u64(7);
    let games = std::iter::repeat_with(|| {
        let height = random.random_range(length / 2..=length + 2);
        let terms = (0..length).map(|_| terms[random.random_range(0..terms.len())]).collect();
        Game::new(truth, height, terms).ok()
    });
    games.flatten().take(count).map(|game| (game.clone(), solve(truth, &game))).collect()
}

#[track_caller]
fn assert_recovers(inference: &Inference, truth: &Rules) {
    let right = inference.fits.iter().all(|fit| interchangeable(fit, truth));
    assert!(right && !inference.fits.is_empty(), "{}{inference:?}", rules_file::write(truth));
    assert!(matches!(inference.conclusion, Conclusion::Unique | Conclusion::Interchangeable));
}

#[test]
fn there_are_91_shapes_in_29_families() {
    let base = default_rules();
    let catalogue = Catalogue::new(&base);
    assert_eq!((shapes().len(), catalogue.kinds().len()), (1 + 2 + 6 + 19 + 63, 91));
    assert_eq!(catalogue.kinds().filter(|&kind| catalogue.family(kind) == kind).count(), 29);
}

#[test]
fn twenty_random_sets_are_recovered_from_solutions() {
    let (base, mut random) = (default_rules(), Pcg64::seed_from_u64(1));
    for _ in 0..20 {
        let truth = random_rules(&base, &mut random);
        assert_recovers(&interview(&base, |game| Some(solve(&truth, game))), &truth);
    }
}

#[test]
fn a_mirror_image_is_told_apart_only_by_the_cost_of_turns() {
    let base = default_rules();
    let mirrored = rules_of(&[".#./###", "#../###", "..#/###"]);
    let inference = interview(&base, |game| Some(solve(&mirrored, game)));
    assert_eq!((inference.conclusion, inference.fits), (Conclusion::Unique, vec![mirrored]));

    // A half turn leaves these pieces as they are, so the direction of turning can't show.
    let truth = rules_of(&[".##/##.", "####", "##/##"]);
    let inference = interview(&base, |game| Some(solve(&truth, game)));
    assert_eq!((inference.conclusion, inference.count), (Conclusion::Interchangeable, 2));
    assert!(inference.fits.contains(&truth));
    assert!(inference.fits.contains(&rules_of(&["##./.##", "####", "##/##"])));
}

#[test]
fn where_turns_are_free_the_starting_turn_is_left_open() {
    let base = rules_file::read(include_str!("../../../examples/rules/13722.toml")).unwrap();
    let inference = interview(&base, |game| Some(solve(&base, game)));
    assert_recovers(&inference, &base);
    assert_eq!(inference.fits[0], base);
    assert_eq!(inference.twins[0], [Piece::parse("####").unwrap()]);
}

#[test]
fn the_limits_of_the_base_rules_are_kept() {
    let base = Rules { max_cases: 1, max_terms: 6, max_height: 7, ..default_rules() };
    let truth = Rules { pieces: rules_of(&["##/#.", "#", "###/#.#"]).pieces, ..base };
    assert_recovers(&interview(&base, |game| Some(solve(&truth, game))), &truth);
}

#[test]
fn a_solution_that_never_shoots_fits_nothing_but_shows_its_pieces() {
    let base = default_rules();
    let inference = interview(&base, |game| {
        let shoots = game.terms().contains(&Term::Cannon);
        let terms = game.terms().iter().copied().filter(|&term| term != Term::Cannon).collect();
        let unarmed = Game::new(&base, game.height(), terms).ok().filter(|_| shoots);
        Some(solve(&base, unarmed.as_ref().unwrap_or(game)))
    });
    assert_eq!((inference.conclusion, inference.fits.len()), (Conclusion::NoFit, 0));
    let miss = inference.near_miss.unwrap();
    assert_eq!(miss.rules, base);
    assert_ne!(solve(&base, &miss.game), miss.given);
}

#[test]
fn nonsense_is_dismissed_after_one_question() {
    let mut asked = 0;
    let inference = interview(&default_rules(), |_| {
        asked += 1;
        Some(Answer::Lose { at: 0 })
    });
    assert_eq!((inference.conclusion, asked), (Conclusion::NoFit, 10));
}

#[test]
fn a_silent_solution_fits_nothing_and_a_slow_one_is_still_understood() {
    let base = default_rules();
    let silent = interview(&base, |_| None);
    assert_eq!((silent.conclusion, silent.fits.len()), (Conclusion::Inconclusive, 0));
    let slow = interview(&base, |game| (game.terms().len() <= 5).then(|| solve(&base, game)));
    assert_recovers(&slow, &base);
    assert!(slow.undecided > 0);
}

#[test]
fn long_games_that_mix_all_pieces_give_the_set() {
    let (base, mut random) = (default_rules(), Pcg64::seed_from_u64(2));
    let terms: Vec<Term> = base.terms().collect();
    for truth in [base.clone(), random_rules(&base, &mut random)] {
        let inference = from_answers(&base, &data(&truth, &terms, 9, 100), &NEVER);
        assert_recovers(&inference, &truth);
        assert_eq!((inference.confirmed, inference.undecided), (100, 0));
    }
}

#[test]
fn data_that_lack_a_piece_or_any_win_leave_it_open() {
    let base = default_rules();
    let mut known = data(&base, &[Term::Piece(0), Term::Piece(2)], 6, 150);
    let inference = from_answers(&base, &known, &NEVER);
    assert_eq!((inference.conclusion, inference.unseen), (Conclusion::Ambiguous, vec![1]));
    assert_eq!(inference.fits[0], base);

    known.retain(|(_, answer)| matches!(answer, Answer::Lose { .. }));
    let inference = from_answers(&base, &known, &NEVER);
    assert!(inference.options[0].contains(&Piece::parse("###/.#.").unwrap()));
}

#[test]
fn one_false_answer_leaves_no_fit() {
    let base = default_rules();
    let terms: Vec<Term> = base.terms().collect();
    let known = data(&base, &terms, 6, 100);
    let win = known.iter().position(|(_, answer)| matches!(answer, Answer::Win { .. })).unwrap();
    let lies = [Some(50), None].map(|rotations| Answer::Win { rotations });
    for lie in lies.into_iter().chain([0, 7].map(|at| Answer::Lose { at })) {
        let mut known = known.clone();
        known[win].1 = lie;
        assert_eq!(from_answers(&base, &known, &NEVER).conclusion, Conclusion::NoFit, "{lie}");
    }
}

#[test]
fn a_search_that_checked_nothing_concludes_nothing() {
    let base = default_rules();
    let known = data(&base, &[Term::Piece(0)], 4, 5);
    assert_eq!(from_answers(&base, &known, &true.into()).conclusion, Conclusion::Inconclusive);
    assert_eq!(from_answers(&base, &[], &NEVER).conclusion, Conclusion::Inconclusive);
}

#[test]
fn answers_are_read_whatever_their_spacing() {
    assert_eq!(parse_answer(" win ,Rotation:\t12\r"), Some(Answer::Win { rotations: Some(12) }));
    assert_eq!(parse_answer("Win"), Some(Answer::Win { rotations: None }));
    assert_eq!(parse_answer("Lose  at 3 "), Some(Answer::Lose { at: 3 }));
    for line in ["", "Lose at", "Lose at 1 2", "Lose at +1", "Win, rotation: -1", "Winner"] {
        assert_eq!(parse_answer(line), None, "{line}");
    }
}

#[test]
fn sets_that_only_a_cannon_tells_apart_are_told_apart() {
    // On its side, the second piece is a rectangle to everything that falls on it.
    let truth = rules_of(&[".##/##.", "#.#/###", "###"]);
    assert_recovers(&interview(&default_rules(), |game| Some(solve(&truth, game))), &truth);
    let mirrored = rules_of(&["##./.##", "#.#/###", "###"]);
    assert!(!interchangeable(&truth, &mirrored));
    let unarmed = |rules: Rules| Rules { cannon: false, ..rules };
    assert!(interchangeable(&unarmed(truth), &unarmed(mirrored)));
}
