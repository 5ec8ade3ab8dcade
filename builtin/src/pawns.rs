//! Pawns, put together.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_core::generator::Generator;
use gainsay_core::study::{Study, Tuning};
use gainsay_generators::pawns::PawnsGenerator;
use gainsay_harness::explain::{Frame, Picture, Symbol, SymbolKind};
use gainsay_oracle::{pawn_values, pawns as oracle};
use gainsay_packages::task::Export;
use gainsay_problems::pawns::{Board, Column, Pawns, Winner};
use gainsay_solvers::mistakes::{self, Mistake};
use gainsay_solvers::pawns::{Advance, Value, solve, winning_move};
use gainsay_solvers::study::pawns as study;

use crate::problem::{BuiltIn, Line, Violation};

pub struct PawnsProblem;

impl BuiltIn for PawnsProblem {
    type Statement = Pawns;

    const NAME: &'static str = "pawns";
    const MISTAKES: &'static [Mistake<Pawns>] = mistakes::pawns::CATALOGUE;
    const SECOND_ORACLE: &'static str = "game values";
    const TUNING: Tuning = study::TUNING;

    fn statement(&self) -> &Pawns {
        &Pawns
    }

    fn generator(&self) -> Arc<dyn Generator> {
        Arc::new(PawnsGenerator::default())
    }

    fn rules(&self) -> String {
        String::new()
    }

    fn kind_of_answer(line: &str) -> &'static str {
        if line == Winner::White.line() { Winner::White } else { Winner::Black }.line()
    }

    fn solve(&self, board: &Board, _: &mut Budget) -> Result<Line, GaveUp> {
        Ok(solve(board).line().into())
    }

    fn explain(&self, board: &Board) -> Result<String, GaveUp> {
        let mut text = String::new();
        for (number, &column) in (1..).zip(board.columns()) {
            let at_home = match (column.white + 1 == board.rows(), column.black == 0) {
                (true, true) => "both",
                (true, false) => "White",
                (false, true) => "Black",
                (false, false) => "neither",
            };
            let gap = column.white - column.black - 1;
            let value = in_words(Value::of_column(board.rows(), column));
            text += &format!("column {number}: gap {gap}, {at_home} at home, worth {value}\n");
        }
        let sum = in_words(Value::of_columns(board.rows(), board.columns()));
        text += &format!("sum: {sum}\n");
        let Some(Advance { column, squares }) = winning_move(board) else {
            return Ok(text + "White has no winning move: Black can answer each of them\n");
        };
        let (column, distance) =
            (column + 1, if squares == 1 { "one square" } else { "two squares" });
        Ok(text + &format!("winning move: White's pawn in column {column} goes up {distance}\n"))
    }

    fn picture(&self, board: &Board, _: &AtomicBool) -> Option<Picture> {
        let columns = board.columns();
        let mut marks = Vec::new();
        for (x, column) in columns.iter().enumerate() {
            marks.push(Symbol { x, y: column.black, kind: SymbolKind::Black });
            marks.push(Symbol { x, y: column.white, kind: SymbolKind::White });
        }
        let caption = match winning_move(board) {
            Some(advance) => {
                let (x, y) = (advance.column, columns[advance.column].white - advance.squares);
                marks.push(Symbol { x, y, kind: SymbolKind::Target });
                "White wins by moving to the ring"
            }
            None => "White has no winning move",
        };
        let frame =
            Frame { caption: String::new(), width: columns.len(), height: board.rows(), marks };
        Some(Picture { caption: caption.to_string(), is_chequered: true, frames: vec![frame] })
    }

    fn is_within_reach(&self, board: &Board) -> bool {
        oracle::is_within_reach(board)
    }

    fn naive_oracle(&self, board: &Board, cancel: &AtomicBool) -> Result<Line, GaveUp> {
        Ok(oracle::solve(board, &mut Budget::new(oracle::STEPS, cancel))?.line().into())
    }

    fn second_oracle(&self, board: &Board, cancel: &AtomicBool) -> Result<Line, GaveUp> {
        Ok(pawn_values::solve(board, &mut Budget::new(u64::MAX, cancel))?.line().into())
    }

    fn study(&self, board: &Board, _: &AtomicBool) -> Result<(Line, Study), GaveUp> {
        Ok((solve(board).line().into(), study::study(board)))
    }

    fn export(&self) -> Export {
        let (statement, glue) =
            (include_str!("pawns/statement.md"), include_str!("pawns/glue.rs.in"));
        crate::export::assemble(Self::NAME, "Pawns", statement.to_string(), &["pawns"], glue)
    }

    fn audit(&self, board: &Board, _: &mut Budget) -> Result<Option<Violation>, GaveUp> {
        let winner = solve(board);
        let mut reordered = board.columns().to_vec();
        reordered.sort_by_key(|column| (column.white, column.black));
        let with_blocked = [board.columns(), &[Column { black: 0, white: 1 }]].concat();
        let changes =
            |columns| Board::new(board.rows(), columns).is_ok_and(|b| solve(&b) != winner);
        let rules = [
            ("the order of columns changes nothing", changes(reordered)),
            ("a blocked column changes nothing", changes(with_blocked)),
            (
                "White wins exactly when it has a winning move",
                winning_move(board).is_some() != (winner == Winner::White),
            ),
        ];
        let broken = rules.into_iter().find(|&(_, is_broken)| is_broken);
        Ok(broken
            .map(|(rule, _)| Violation { rule, detail: "the solver says otherwise".to_string() }))
    }
}

/// `2 ups + *1`, in the terms of combinatorial game theory.
fn in_words(Value { ups, nimber }: Value) -> String {
    let noun = if ups > 0 { "up" } else { "down" };
    let arrows = gainsay_core::text::counted(u64::from(ups.unsigned_abs()), noun);
    match (ups, nimber) {
        (0, 0) => "0".to_string(),
        (0, _) => format!("*{nimber}"),
        (_, 0) => arrows,
        _ => format!("{arrows} + *{nimber}"),
    }
}
