//! Closes in on the answer: first on how far a play can get, then on the fewest turns of a win.
//!
//! A play that is found counts whichever beam found it. A failure counts only if no room was cut
//! off, and the last beam cuts off none.

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_problems::tetris::{Answer, Move, Play};

use super::course::{Action, Course, Goal};
use super::pruning::Pruning;
use super::search::{Outcome, Search};

const UNLIMITED: usize = usize::MAX;
const BEAMS_FOR_LENGTH: [usize; 5] = [1, 8, 64, 4096, UNLIMITED];
const BEAMS_FOR_TURNS: [usize; 4] = [1, 8, 4096, UNLIMITED];

pub fn best_play<const W: usize>(course: &Course, budget: &mut Budget) -> Result<Play, GaveUp> {
    let moves = longest::<W>(course, budget)?;
    if moves.len() < course.stages.len() {
        return Ok(Play { answer: Answer::Lose { at: moves.len() + 1 }, moves });
    }
    if !course.solver.count_rotations {
        return Ok(Play { answer: Answer::Win { rotations: None }, moves });
    }
    let moves = with_fewest_turns::<W>(course, moves, budget)?;
    Ok(Play { answer: Answer::Win { rotations: Some(turns_of(&moves)) }, moves })
}

fn longest<const W: usize>(course: &Course, budget: &mut Budget) -> Result<Vec<Move>, GaveUp> {
    let mut best = carried_on(course, Vec::new());
    let mut most = course.most_terms();
    for (round, &beam) in beams(course, &BEAMS_FOR_LENGTH).iter().enumerate() {
        let (mut hope, mut end) = (most, most);
        while best.len() < hope {
            // The first beam bisects. It leaves little to gain, so the costly ones go term by term.
            if round > 0 {
                end = best.len() + 1;
            }
            let goal = Goal { end: course.trimmed(end), counts_turns: false };
            match Search::<W>::new(course, goal, beam).attempt(0, budget)? {
                Outcome::Found(moves) => best = carried_on(course, moves),
                Outcome::Impossible => (hope, most) = (goal.end - 1, goal.end - 1),
                Outcome::Unknown => hope = goal.end - 1,
            }
            end = (best.len() + hope + 1) / 2;
        }
    }
    Ok(best)
}

fn with_fewest_turns<const W: usize>(
    course: &Course,
    mut best: Vec<Move>,
    budget: &mut Budget,
) -> Result<Vec<Move>, GaveUp> {
    let goal = Goal { end: course.trimmed(course.stages.len()), counts_turns: true };
    let mut fewest = 0;
    for &beam in beams(course, &BEAMS_FOR_TURNS) {
        if fewest == turns_of(&best) {
            break;
        }
        let mut search = Search::<W>::new(course, goal, beam);
        for turns in 0..turns_of(&best) {
            match search.attempt(turns, budget)? {
                Outcome::Found(moves) => {
                    best = carried_on(course, moves);
                    break;
                }
                Outcome::Impossible => fewest = fewest.max(turns + 1),
                Outcome::Unknown => {}
            }
        }
    }
    Ok(best)
}

fn beams<'a>(course: &Course, widths: &'a [usize]) -> &'a [usize] {
    if course.prunes(Pruning::Beams) {
        widths
    } else {
        &[UNLIMITED]
    }
}

/// Continues a play, without a turn, up to the next piece that must be dropped.
fn carried_on(course: &Course, mut moves: Vec<Move>) -> Vec<Move> {
    let idle = course.stages[moves.len()..].iter().map_while(|stage| match stage.action {
        Action::Piece(_) => None,
        Action::OptionalPiece(_) => Some(Move::Skipped),
        Action::Cannon => Some(Move::Pass),
        Action::Cape => Some(Move::WearCape),
    });
    moves.extend(idle);
    moves
}

fn turns_of(moves: &[Move]) -> u32 {
    moves.iter().map(|made| if let Move::Drop { turns, .. } = made { *turns } else { 0 }).sum()
}
