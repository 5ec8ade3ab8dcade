//! Checks that a play is legal and ends as it claims. Whether a better one exists is not asked.

use gainsay_problems::tetris::{Answer, Game, Move, Play, Rules, Term};

use super::{Field, Shape};

/// Terms count from 1, as in the output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalPlay {
    #[error("the play loses at term {at}, which is not a piece that falls")]
    LosesWithoutPiece { at: usize },
    #[error("the play has {found} moves where its answer needs {needed}")]
    NumberOfMoves { found: usize, needed: usize },
    #[error("the move {made:?} is not allowed at term {at}")]
    Move { at: usize, made: Move },
    #[error("the play claims \"{claimed}\" but its moves give \"{actual}\"")]
    Rotations { claimed: Answer, actual: Answer },
    #[error("the play loses at term {at}, but that piece still has a place")]
    StillHasPlace { at: usize },
}

/// The field after each move.
pub fn replay(rules: &Rules, game: &Game, play: &Play) -> Result<Vec<Field>, IllegalPlay> {
    let terms = game.terms();
    let needed = match play.answer {
        Answer::Win { .. } => terms.len(),
        Answer::Lose { at } => at.checked_sub(1).ok_or(IllegalPlay::LosesWithoutPiece { at })?,
    };
    if needed > terms.len() {
        return Err(IllegalPlay::LosesWithoutPiece { at: needed + 1 });
    }
    if play.moves.len() != needed {
        return Err(IllegalPlay::NumberOfMoves { found: play.moves.len(), needed });
    }

    let mut fields = Vec::with_capacity(needed);
    let mut field = Field::empty(rules.width, game.height());
    let mut wears_cape = false;
    let mut rotations = 0;
    for (index, (&term, &made)) in terms.iter().zip(&play.moves).enumerate() {
        let after = match (term, made) {
            (Term::Piece(_), Move::Skipped) if wears_cape => Some(field),
            (Term::Piece(piece), Move::Drop { turns: turns @ 0..4, column }) if !wears_cape => {
                rotations += turns;
                let shapes = Shape::turns_of(&rules.pieces[piece]);
                field.after_drop(&shapes[turns as usize], column, index)
            }
            (Term::Cannon, Move::ShootRow(row)) => field.without_row(row),
            (Term::Cannon, Move::ShootColumn(column)) => field.without_column(column),
            (Term::Cape, Move::WearCape) | (Term::Cannon | Term::Cape, Move::Pass) => Some(field),
            _ => None,
        };
        field = after.ok_or(IllegalPlay::Move { at: index + 1, made })?;
        wears_cape = made == Move::WearCape;
        fields.push(field.clone());
    }

    match (play.answer, terms.get(needed)) {
        (claimed @ Answer::Win { .. }, _) => {
            let actual = Answer::Win { rotations: rules.count_rotations.then_some(rotations) };
            if claimed != actual {
                return Err(IllegalPlay::Rotations { claimed, actual });
            }
        }
        (Answer::Lose { at }, Some(&Term::Piece(piece))) if !wears_cape => {
            let fits = |shape| (0..rules.width).any(|x| field.after_drop(shape, x, 0).is_some());
            if Shape::turns_of(&rules.pieces[piece]).iter().any(fits) {
                return Err(IllegalPlay::StillHasPlace { at });
            }
        }
        (Answer::Lose { at }, _) => return Err(IllegalPlay::LosesWithoutPiece { at }),
    }
    Ok(fields)
}
