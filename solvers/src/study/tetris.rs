//! What a game asks: the moves that no best play avoids, and the slips that change its answer.

use std::sync::atomic::AtomicBool;

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_core::study::{Feature, Study, Tuning};
use gainsay_problems::tetris::{limits, Answer, Game, Rules, Term};

use super::tetris_moves::unavoidable;
use super::tetris_search::{Search, Slip, FREE};
use super::{coarse, DECISIVE};
use crate::tetris::Solver;

/// Effort is the calls of a memoised search under a growing allowance of rotations. Python makes
/// those of a plain file in about a second.
pub const TUNING: Tuning = Tuning {
    plain_case: 30e3,
    plain_file: 140e3,
    plain_share: 66,
    small_share: 14,
    medium_share: 0,
    slow_share: 10,
    cases: 5_000,
};

/// Past this many calls a game isn't studied, and the solver's own steps measure it.
const MOST_CALLS: u64 = 150_000;
const SOLVER_STEPS: u64 = 200_000_000;

pub fn study(
    rules: &Rules,
    solver: &Solver,
    game: &Game,
    cancel: &AtomicBool,
) -> Result<(Answer, Study), GaveUp> {
    let mut solving = Budget::new(SOLVER_STEPS, cancel);
    let answer = solver.solve(game, &mut solving)?;
    let mut features = visible_features(game, answer);
    let calls = match rules.width {
        ..=4 => search::<4>(rules, game, answer, &mut features, cancel),
        _ => search::<{ limits::WIDTH }>(rules, game, answer, &mut features, cancel),
    };
    let effort = unless_spent(calls)?.unwrap_or(MOST_CALLS + solving.spent());
    Ok((answer, Study { effort: effort as f64, is_small: false, features }))
}

fn unless_spent<T>(result: Result<T, GaveUp>) -> Result<Option<T>, GaveUp> {
    match result {
        Err(GaveUp::OutOfSteps) => Ok(None),
        result => result.map(Some),
    }
}

/// What can be read off the game and its answer.
fn visible_features(game: &Game, answer: Answer) -> Vec<Feature> {
    let terms = game.terms();
    let (played, won) = match answer {
        Answer::Win { .. } => (terms, 1),
        Answer::Lose { at } => (&terms[..at], 0),
    };
    let count = |gadget: Term| played.iter().filter(|&&term| term == gadget).count() as i64;
    let class = |term: &Term| term.code().min(1);
    let gadget_follows = terms[played.len()..].first().map_or(0, class);
    let pieces = played.len() as i64 - count(Term::Cannon) - count(Term::Cape);
    let mut features = vec![
        Feature::new(2, "cannons", &[count(Term::Cannon), won]),
        Feature::new(2, "capes", &[count(Term::Cape), won]),
        Feature::new(2, "pieces", &[pieces, won]),
        Feature::new(2, "opening", &[terms[0].code(), won]),
        Feature::new(2, "ending", &[played[played.len() - 1].code(), gadget_follows, won]),
        Feature::new(1, "unplayed", &[coarse((terms.len() - played.len()) as i64)]),
    ];
    let triple = |terms: &[Term]| [class(&terms[0]), class(&terms[1]), class(&terms[2]), won];
    features.extend(played.windows(3).map(|terms| Feature::new(1, "triple", &triple(terms))));
    features
}

/// Adds the features that only a search shows. Returns the calls of a plain one.
fn search<const W: usize>(
    rules: &Rules,
    game: &Game,
    answer: Answer,
    features: &mut Vec<Feature>,
    cancel: &AtomicBool,
) -> Result<u64, GaveUp> {
    let length = game.terms().len();
    // The answer as a play that exists and a better one that doesn't: each a goal and an allowance.
    let (best, better) = match answer {
        Answer::Lose { at } => ((at - 1, FREE), Some((at, FREE))),
        Answer::Win { rotations: None } => ((length, FREE), None),
        Answer::Win { rotations: Some(turns) } => {
            ((length, turns as u8), (turns as u8).checked_sub(1).map(|fewer| (length, fewer)))
        }
    };
    let mut search = Search::<W>::new(rules, game);
    let mut budget = Budget::new(MOST_CALLS, cancel);
    search.restart(Slip::None, length);
    let is_counted = search.succeeds([0; W], 0, FREE, &mut budget)? && best.1 != FREE;
    for allowance in (0..=best.1).take_while(|_| is_counted) {
        search.succeeds([0; W], 0, allowance, &mut budget)?;
    }
    let calls = budget.spent();
    let share = || Budget::new(3 * calls + 2_000, cancel);
    let won = i64::from(best.0 == length);

    if best.0 < length {
        search.restart(Slip::None, best.0);
    }
    if let Some((kinds, plays)) = unless_spent(unavoidable(&mut search, best.1, &mut share()))? {
        features.extend(kinds);
        // With so few best plays, a search that wrongly skips any position on them is exposed.
        if plays <= 2 {
            features.push(Feature::new(3 * DECISIVE, "narrow", &[calls.ilog2().into(), won]));
        }
    }

    for (slip, feature) in slips(game, best.0, calls) {
        let mut succeeds = |(goal, allowance): (usize, u8)| {
            search.restart(slip, goal);
            unless_spent(search.succeeds([0; W], 0, allowance, &mut share()))
        };
        let better = better.filter(|_| slip == Slip::ColumnsClose);
        if succeeds(best)? == Some(false) {
            features.push(feature.with(0).with(won));
        } else if better.map(&mut succeeds).transpose()? == Some(Some(true)) {
            features.push(feature.with(1).with(won));
        }
    }
    Ok(calls)
}

/// The slips that could matter within the first `played` terms.
fn slips(game: &Game, played: usize, calls: u64) -> Vec<(Slip, Feature)> {
    if calls as f64 > TUNING.plain_case {
        return Vec::new();
    }
    let always = [
        Slip::KeySorted,
        Slip::KeyMirrored,
        Slip::KeyRelative,
        Slip::KeyWithoutPlace,
        Slip::KeyWithoutRotations,
    ];
    let has_cannon = game.terms()[..played].contains(&Term::Cannon);
    let with_cannons = [Slip::KeySkyline, Slip::ColumnsClose, Slip::RowStays];
    let slips = always.into_iter().chain(with_cannons.into_iter().filter(|_| has_cannon));
    slips
        .zip(0..)
        .map(|(slip, number)| (slip, Feature::new(4 * DECISIVE, "slip", &[number])))
        .collect()
}
