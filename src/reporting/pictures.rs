//! The cases of the built-in problems as pictures.

use gainsay_core::budget::Budget;
use gainsay_core::format::Format;
use gainsay_core::scan::Strictness;
use gainsay_core::statement::Statement;
use gainsay_harness::finding::Failure;
use gainsay_oracle::tetris::{Field, replay};
use gainsay_problems::pawns::{Board, Pawns};
use gainsay_problems::tetris::{Answer, Game, Piece, Rules, Term};
use gainsay_reports::document::{Frame, Mark, MarkKind, Picture};
use gainsay_solvers::pawns::winning_move;
use gainsay_solvers::tetris::Solver;

use crate::builtin::tetris::drawing::in_words;
use crate::builtin::{BuiltIn, pawns::PawnsProblem};
use crate::options::interrupt;

const MAX_CASES: usize = 3;
/// A picture is not worth a long search.
const PLAY_STEPS: u64 = 50_000_000;

/// A few cases of a failing input: those that were answered wrongly, or else the last.
pub fn draw(problem: &str, tetris: Option<&Rules>, input: &str, failure: &Failure) -> Vec<Picture> {
    match tetris {
        Some(rules) => {
            let solver = Solver::new(rules);
            draw_cases(rules, input, failure, |game| play(rules, &solver, game))
        }
        None if problem == PawnsProblem::NAME => {
            draw_cases(&Pawns, input, failure, |case| Some(board(case)))
        }
        None => Vec::new(),
    }
}

fn draw_cases<S: Statement + Send + Sync>(
    statement: &S,
    input: &str,
    failure: &Failure,
    draw: impl Fn(&S::Case) -> Option<Picture>,
) -> Vec<Picture> {
    let Ok(input) = statement.read(input.as_bytes(), Strictness::Forgiving) else { return vec![] };
    let cases = input.cases();
    let expected: Vec<&str> = failure.expected.as_deref().unwrap_or_default().lines().collect();
    let actual: Vec<&str> = failure.actual.lines().map(str::trim).collect();
    let mut shown: Vec<usize> = (0..cases.len()).collect();
    if cases.len() > MAX_CASES {
        shown.retain(|&case| expected.get(case) != actual.get(case));
        shown.truncate(MAX_CASES);
        shown.extend(shown.is_empty().then_some(cases.len() - 1));
    }
    let picture = |case: usize| {
        let picture = draw(&statement.parse_case(&cases[case].text).ok()?)?;
        let number = if cases.len() > 1 { format!("case {}: ", case + 1) } else { String::new() };
        Some(Picture { caption: number + &picture.caption, ..picture })
    };
    shown.into_iter().filter_map(picture).collect()
}

fn board(board: &Board) -> Picture {
    let columns = board.columns();
    let mut marks = Vec::new();
    for (x, column) in columns.iter().enumerate() {
        marks.push(Mark { x, y: column.black, kind: MarkKind::Black });
        marks.push(Mark { x, y: column.white, kind: MarkKind::White });
    }
    let caption = match winning_move(board) {
        Some(advance) => {
            let (x, y) = (advance.column, columns[advance.column].white - advance.squares);
            marks.push(Mark { x, y, kind: MarkKind::Target });
            "White wins by moving to the ring"
        }
        None => "White has no winning move",
    };
    let frame = Frame { caption: String::new(), width: columns.len(), height: board.rows(), marks };
    Picture { caption: caption.to_string(), is_chequered: true, frames: vec![frame] }
}

fn play(rules: &Rules, solver: &Solver, game: &Game) -> Option<Picture> {
    let play = solver.play(game, &mut Budget::new(PLAY_STEPS, interrupt())).ok()?;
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
    let kind = |placed_by| if placed_by == term { MarkKind::Newest } else { MarkKind::Block };
    grid(field.width(), field.height(), |x, y| field.cell(field.height() - 1 - y, x).map(kind))
}

fn stuck(piece: &Piece) -> Frame {
    let rows = piece.rows();
    grid(rows[0].len(), rows.len(), |x, y| rows[y][x].then_some(MarkKind::Stuck))
}

fn grid(width: usize, height: usize, kind: impl Fn(usize, usize) -> Option<MarkKind>) -> Frame {
    let squares = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let marks = squares.filter_map(|(x, y)| Some(Mark { x, y, kind: kind(x, y)? })).collect();
    Frame { caption: String::new(), width, height, marks }
}
