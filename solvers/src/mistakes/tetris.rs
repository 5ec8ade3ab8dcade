//! The catalogue of mistakes for Tetris.

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_problems::tetris::{limits, Answer, Game, Piece, Rules, Term};

use super::tetris_search::{self, Flaw};
use super::{short_of_limit, Lines, Mistake};
use crate::tetris::Solver;

/// A mistake that is one flaw in an otherwise right search.
macro_rules! flawed {
    ($name:literal, $flaw:ident, $behaviour:literal) => {
        Mistake {
            name: $name,
            behaviour: $behaviour,
            answer: |rules, games, budget| tetris_search::answer(Flaw::$flaw, rules, games, budget),
        }
    };
}

pub const CATALOGUE: &[Mistake<Rules>] = &[
    // Turning and dropping.
    Mistake {
        name: "turns-anticlockwise",
        behaviour: "pieces turned anticlockwise",
        answer: |rules, games, budget| {
            // That game is the mirror image of the right game with mirrored pieces.
            let mirror =
                |drawing: &str| drawing.split('/').map(|row| row.chars().rev().collect()).collect();
            with_pieces_redrawn(rules, games, budget, mirror)
        },
    },
    Mistake {
        name: "pieces-upside-down",
        behaviour: "the pieces were drawn bottom row first",
        answer: |rules, games, budget| {
            let flip = |drawing: &str| drawing.rsplit('/').map(String::from).collect();
            with_pieces_redrawn(rules, games, budget, flip)
        },
    },
    flawed!("turns-either-way", TurnsEitherWay, "three clockwise turns counted as one"),
    flawed!("counts-turned-pieces", CountsTurnedPieces, "a piece's turns counted as one in all"),
    flawed!("never-turns-thrice", NeverTurnsThrice, "a piece could be turned at most twice"),
    flawed!("misses-right-edge", MissesRightEdge, "no piece could touch the right wall"),
    flawed!("full-rows-vanish", FullRowsVanish, "full rows vanished, as in ordinary Tetris"),
    Mistake {
        name: "top-row-loses",
        behaviour: "a piece that reaches row H exactly lost the game",
        answer: |rules, games, budget| with_height(rules, games, budget, |height| height - 1),
    },
    Mistake {
        name: "one-row-too-many",
        behaviour: "a piece could stick out one row above row H",
        answer: |rules, games, budget| with_height(rules, games, budget, |height| height + 1),
    },
    // Gadgets.
    Mistake {
        name: "cape-ignored",
        behaviour: "the cape did nothing",
        answer: |rules, games, budget| with_terms(rules, games, budget, |_, t| t != Term::Cape),
    },
    Mistake {
        name: "cannon-ignored",
        behaviour: "the cannon did nothing",
        answer: |rules, games, budget| with_terms(rules, games, budget, |_, t| t != Term::Cannon),
    },
    flawed!("shoots-rows-only", ShootsRowsOnly, "the cannon could not empty a column"),
    flawed!("shoots-columns-only", ShootsColumnsOnly, "the cannon could not remove a row"),
    flawed!("shoots-top-row-only", ShootsTopRowOnly, "only the top row of the pile could be shot"),
    flawed!("cells-fall-after-shot", CellsFallAfterShot, "a shot made every floating cell fall"),
    flawed!(
        "skyline-forgets-holes",
        ForgetsHoles,
        "the holes under a column's top cell were filled"
    ),
    // Shortcuts.
    flawed!("first-win", TakesFirstWin, "the first win found had the fewest rotations"),
    flawed!("earliest-loss", TakesEarliestLoss, "the earliest possible loss were asked for"),
    flawed!("greedy-lowest", DropsLowest, "each piece had to keep the pile as low as it can"),
    // Counting.
    Mistake {
        name: "gadgets-not-counted",
        behaviour: "only pieces counted towards the place of a loss",
        answer: |rules, games, budget| {
            amended(rules, games, budget, |game, answer| {
                relocated(answer, |at| game.terms()[..at].iter().filter(|t| t.is_piece()).count())
            })
        },
    },
    Mistake {
        name: "loss-counted-from-zero",
        behaviour: "terms were counted from 0",
        answer: |rules, games, budget| {
            amended(rules, games, budget, |_, answer| relocated(answer, |at| at - 1))
        },
    },
    // State kept between cases.
    Mistake {
        name: "least-rotations-not-reset",
        behaviour: "a win never needed more rotations than an earlier case's win",
        answer: |rules, games, budget| {
            let mut least = u32::MAX;
            amended(rules, games, budget, |_, answer| {
                let Answer::Win { rotations: Some(rotations) } = answer else { return answer };
                least = least.min(rotations);
                Answer::Win { rotations: Some(least) }
            })
        },
    },
    Mistake {
        name: "latest-loss-not-reset",
        behaviour: "a loss never came sooner than an earlier case's loss",
        answer: |rules, games, budget| {
            let mut latest = 0;
            amended(rules, games, budget, |_, answer| {
                relocated(answer, |at| {
                    latest = latest.max(at);
                    latest
                })
            })
        },
    },
    // Faults that only large inputs show.
    Mistake {
        name: "field-overflows-64-bits",
        behaviour: "the field had only as many rows as fit into 64 bits",
        answer: |rules, games, budget| {
            with_height(rules, games, budget, |height| height.min(64 / rules.width))
        },
    },
    Mistake {
        name: "last-term-lost-at-limit",
        behaviour: "the longest sequences had no last term",
        answer: |rules, games, budget| {
            with_terms(rules, games, budget, |index, _| index + 1 < rules.max_terms)
        },
    },
    Mistake {
        name: "last-case-lost-at-limit",
        behaviour: "an input with the most cases allowed had one fewer",
        answer: |rules, games, budget| {
            amended(rules, short_of_limit(rules, games), budget, |_, answer| answer)
        },
    },
];

fn each(games: &[Game], mut answer: impl FnMut(&Game) -> Result<Answer, GaveUp>) -> Lines {
    games.iter().map(|game| Ok(answer(game)?.to_string())).collect()
}

fn relocated(answer: Answer, place: impl FnOnce(usize) -> usize) -> Answer {
    match answer {
        Answer::Lose { at } => Answer::Lose { at: place(at) },
        win => win,
    }
}

/// The right answers, each changed afterwards.
fn amended(
    rules: &Rules,
    games: &[Game],
    budget: &mut Budget,
    mut amend: impl FnMut(&Game, Answer) -> Answer,
) -> Lines {
    let solver = Solver::new(rules);
    each(games, |game| Ok(amend(game, solver.solve(game, budget)?)))
}

/// `redraw` turns a piece's drawing into the rows of its mirror image.
fn with_pieces_redrawn(
    rules: &Rules,
    games: &[Game],
    budget: &mut Budget,
    redraw: fn(&str) -> Vec<String>,
) -> Lines {
    let redrawn = |piece: &Piece| {
        Piece::parse(&redraw(&piece.to_string()).join("/")).expect("a mirrored piece is a piece")
    };
    let rules = Rules { pieces: rules.pieces.iter().map(redrawn).collect(), ..rules.clone() };
    amended(&rules, games, budget, |_, answer| answer)
}

fn with_height(
    rules: &Rules,
    games: &[Game],
    budget: &mut Budget,
    height: impl Fn(usize) -> usize,
) -> Lines {
    let rules = Rules { max_height: limits::HEIGHT, ..rules.clone() };
    let solver = Solver::new(&rules);
    each(games, |game| {
        let height = height(game.height()).min(limits::HEIGHT);
        match Game::new(&rules, height, game.terms().to_vec()) {
            Ok(game) => solver.solve(&game, budget),
            Err(_) => Ok(without_room(&rules, game.terms())),
        }
    })
}

/// The answer on a field of no rows, where the first piece that no cape hides loses.
fn without_room(rules: &Rules, terms: &[Term]) -> Answer {
    let falls = |&i: &usize| terms[i].is_piece() && (i == 0 || terms[i - 1] != Term::Cape);
    match (0..terms.len()).find(falls) {
        Some(index) => Answer::Lose { at: index + 1 },
        None => Answer::Win { rotations: rules.count_rotations.then_some(0) },
    }
}

/// Plays only the terms that `keep` accepts. The others still count towards the place of a loss.
fn with_terms(
    rules: &Rules,
    games: &[Game],
    budget: &mut Budget,
    keep: impl Fn(usize, Term) -> bool,
) -> Lines {
    let solver = Solver::new(rules);
    each(games, |game| {
        let numbered = game.terms().iter().copied().enumerate();
        let (indices, mut terms): (Vec<_>, Vec<_>) = numbered.filter(|&(i, t)| keep(i, t)).unzip();
        terms.pop_if(|last| *last == Term::Cape);
        match Game::new(rules, game.height(), terms) {
            Ok(game) => Ok(relocated(solver.solve(&game, budget)?, |at| indices[at - 1] + 1)),
            Err(_) => Ok(without_room(rules, &[])),
        }
    })
}
