//! A best play as a picture, move by move.

use std::sync::atomic::AtomicBool;

use gainsay_core::budget::Budget;
use gainsay_harness::explain::{Frame, Picture, Symbol, SymbolKind};
use gainsay_oracle::tetris::{Field, replay};
use gainsay_problems::tetris::{Answer, Game, Piece, Rules, Term};
use gainsay_solvers::tetris::Solver;

use super::drawing::in_words;

/// A picture is not worth a long search.
const PLAY_STEPS: u64 = 50_000_000;

pub fn play(rules: &Rules, solver: &Solver, game: &Game, cancel: &AtomicBool) -> Option<Picture> {
    let play = solver.play(game, &mut Budget::new(PLAY_STEPS, cancel)).ok()?;
    let fields = replay(rules, game, &play).ok()?;
    let moves = game.terms().iter().zip(&play.moves).zip(&fields).enumerate();
    let frames = moves.map(|(index, ((&term, &made), field))| Frame {
        caption: format!("{}. {}", index + 1, in_words(term, made)),
        ..after_move(field, index)
    });
    let mut frames: Vec<Frame> = frames.collect();
    if let Answer::Lose { at } = play.answer
        && let term @ Term::Piece(piece) = game.terms()[at - 1]
    {
        let caption = format!("{at}. piece {} fits nowhere", term.code());
        frames.push(Frame { caption, ..stuck(&rules.pieces[piece]) });
    }
    Some(Picture { caption: format!("a best play: {}", play.answer), is_chequered: false, frames })
}

fn after_move(field: &Field, term: usize) -> Frame {
    let kind = |placed_by| if placed_by == term { SymbolKind::Newest } else { SymbolKind::Block };
    grid(field.width(), field.height(), |x, y| field.cell(field.height() - 1 - y, x).map(kind))
}

fn stuck(piece: &Piece) -> Frame {
    let rows = piece.rows();
    grid(rows[0].len(), rows.len(), |x, y| rows[y][x].then_some(SymbolKind::Stuck))
}

fn grid(width: usize, height: usize, kind: impl Fn(usize, usize) -> Option<SymbolKind>) -> Frame {
    let squares = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let marks = squares.filter_map(|(x, y)| Some(Symbol { x, y, kind: kind(x, y)? })).collect();
    Frame { caption: String::new(), width, height, marks }
}
