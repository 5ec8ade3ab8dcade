//! Pieces and plays drawn as text.

use gainsay_core::text::counted;
use gainsay_oracle::tetris::{Field, replay};
use gainsay_problems::tetris::{Answer, Game, Move, Piece, Play, Rules, Term};

const PAGE_WIDTH: usize = 72;
const GAP: &str = "   ";

/// The pieces side by side, each under its number.
pub fn pieces(rules: &Rules) -> String {
    let panel = |(number, piece): (usize, &Piece)| {
        let drawing = piece.to_string();
        [number.to_string()].into_iter().chain(drawing.split('/').map(str::to_string)).collect()
    };
    side_by_side(&(1..).zip(&rules.pieces).map(panel).collect::<Vec<_>>())
}

/// Each move in words, and the field after it with the newest piece as `@`.
pub fn play(rules: &Rules, game: &Game, play: &Play) -> String {
    let mut text = String::new();
    for (number, (&term, &step)) in (1..).zip(game.terms().iter().zip(&play.moves)) {
        text += &format!("{number:>2}. {}\n", in_words(term, step));
    }
    if let Answer::Lose { at } = play.answer {
        let piece = game.terms()[at - 1].code();
        text += &format!("{at:>2}. piece {piece} fits nowhere, however the game was played\n");
    }
    match replay(rules, game, play) {
        Ok(fields) if fields.is_empty() => text,
        Ok(fields) => {
            text + "\n" + &side_by_side(&fields.iter().enumerate().map(panel).collect::<Vec<_>>())
        }
        Err(illegal) => {
            text + &format!("gainsay's solver is at fault, for this play is illegal: {illegal}\n")
        }
    }
}

pub fn in_words(term: Term, step: Move) -> String {
    let piece = term.code();
    match step {
        Move::Drop { turns: 0, column } => format!("piece {piece}: drop at column {}", column + 1),
        Move::Drop { turns, column } => {
            let turns = counted(u64::from(turns), "time");
            format!("piece {piece}: turn {turns}, drop at column {}", column + 1)
        }
        Move::ShootRow(row) => format!("cannon: remove row {}", row + 1),
        Move::ShootColumn(column) => format!("cannon: empty column {}", column + 1),
        Move::WearCape => "cape: wear it".to_string(),
        Move::Skipped => format!("piece {piece}: skipped"),
        Move::Pass if term == Term::Cannon => "cannon: leave it unused".to_string(),
        Move::Pass => "cape: leave it unused".to_string(),
    }
}

fn panel((term, field): (usize, &Field)) -> Vec<String> {
    let cell = |row, column| match field.cell(row, column) {
        None => '.',
        Some(placed_by) if placed_by == term => '@',
        Some(_) => '#',
    };
    let rows =
        (0..field.height()).rev().map(|row| (0..field.width()).map(|c| cell(row, c)).collect());
    [format!("{}.", term + 1)].into_iter().chain(rows).collect()
}

/// Panels in rows as wide as the page.
fn side_by_side(panels: &[Vec<String>]) -> String {
    let width = panels.iter().flatten().map(String::len).max().unwrap_or(0);
    let row = |panels: &[Vec<String>]| -> String {
        let height = panels.iter().map(Vec::len).max().unwrap_or(0);
        let line = |y: usize| {
            let parts =
                panels.iter().map(|panel| format!("{:width$}", panel.get(y).map_or("", |s| s)));
            parts.collect::<Vec<_>>().join(GAP).trim_end().to_string() + "\n"
        };
        (0..height).map(line).collect()
    };
    panels.chunks((PAGE_WIDTH / (width + GAP.len())).max(1)).map(row).collect::<Vec<_>>().join("\n")
}
