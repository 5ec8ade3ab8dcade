//! Pawns: the board, its constraints, and how it is read and written.

use gainsay_core::scan::{quoted, Invalid, Scanner};
use gainsay_core::statement::{Measure, Statement};

pub const MAX_CASES: usize = 100;
pub const MIN_ROWS: usize = 3;
pub const MAX_ROWS: usize = 20;
pub const MAX_COLUMNS: usize = 20;

/// The rows of a column's two pawns, counted from 0 at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    pub black: usize,
    pub white: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    columns: Vec<Column>,
}

impl Board {
    /// The board, or the rule that it would break.
    pub fn new(rows: usize, columns: Vec<Column>) -> Result<Board, String> {
        if !(MIN_ROWS..=MAX_ROWS).contains(&rows) || !(1..=MAX_COLUMNS).contains(&columns.len()) {
            return Err(format!("a board can't have {rows} rows and {} columns", columns.len()));
        }
        if let Some(i) = columns.iter().position(|c| c.black >= c.white || c.white >= rows) {
            return Err(format!("column {} must have its B above its W", i + 1));
        }
        if columns.iter().all(|column| column.white == column.black + 1) {
            return Err("White must have at least one move".to_string());
        }
        Ok(Board { rows, columns })
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winner {
    White,
    Black,
}

impl Winner {
    /// The line of output.
    pub fn line(self) -> &'static str {
        match self {
            Winner::White => "White wins",
            Winner::Black => "Black wins",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pawns;

impl Statement for Pawns {
    type Case = Board;

    fn max_cases(&self) -> usize {
        MAX_CASES
    }

    fn read_case(&self, scanner: &mut Scanner) -> Result<Board, Invalid> {
        let rows = scanner.count("the number of rows", MIN_ROWS, MAX_ROWS)?;
        let start = scanner.token_start();
        scanner.space()?;
        let width = scanner.count("the number of columns", 1, MAX_COLUMNS)?;
        scanner.end_of_line()?;
        let mut columns = vec![Column { black: ABSENT, white: ABSENT }; width];
        for row in 0..rows {
            read_row(scanner, row, &mut columns)?;
        }
        for (i, column) in columns.iter().enumerate() {
            if column.black == ABSENT || column.white == ABSENT {
                let pawn = if column.black == ABSENT { 'B' } else { 'W' };
                return Err(scanner.invalid_at(start, format!("column {} has no {pawn}", i + 1)));
            }
        }
        Board::new(rows, columns).map_err(|rule| scanner.invalid_at(start, rule))
    }

    fn write_case(&self, board: &Board) -> String {
        let width = board.columns.len();
        let mut text = format!("{} {width}\n", board.rows).into_bytes();
        let top = text.len();
        text.resize(top + board.rows * (width + 1), b'.');
        for row in 0..board.rows {
            text[top + row * (width + 1) + width] = b'\n';
        }
        for (i, column) in board.columns.iter().enumerate() {
            text[top + column.black * (width + 1) + i] = b'B';
            text[top + column.white * (width + 1) + i] = b'W';
        }
        String::from_utf8(text).expect("a board is ASCII")
    }

    fn measure_case(&self, board: &Board) -> Vec<Measure> {
        vec![
            Measure::new("rows", board.rows, MIN_ROWS, MAX_ROWS),
            Measure::new("columns", board.columns.len(), 1, MAX_COLUMNS),
        ]
    }
}

const ABSENT: usize = usize::MAX;

/// A bit for each square that isn't empty. Without a branch for each square, this compiles to vector code.
fn occupied_squares(squares: &[u8]) -> u32 {
    let mut padded = [b'.'; 32];
    padded[..squares.len()].copy_from_slice(squares);
    padded.iter().enumerate().fold(0, |bits, (i, &square)| bits | u32::from(square != b'.') << i)
}

/// Notes the pawns of one row. A forgiving scanner lets spaces stand between its squares.
fn read_row(scanner: &mut Scanner, row: usize, columns: &mut [Column]) -> Result<(), Invalid> {
    let width = columns.len();
    let mut filled = 0;
    while filled < width {
        let squares = scanner.token("a row of the board")?;
        let may_go_on = |scanner: &Scanner| !scanner.is_strict() && scanner.line_goes_on();
        let length = filled + squares.len();
        if length > width || (length < width && !may_go_on(scanner)) {
            let found = quoted(squares);
            return Err(scanner.invalid(format!("a row must have {width} squares: {found}")));
        }
        let mut occupied = occupied_squares(squares);
        while occupied != 0 {
            let i = occupied.trailing_zeros() as usize;
            occupied &= occupied - 1;
            let square = squares[i];
            let refuse = |rule: String| scanner.invalid_at(scanner.token_start() + i, rule);
            let square = if scanner.is_strict() { square } else { square.to_ascii_uppercase() };
            let column = &mut columns[filled + i];
            let pawn = match square {
                b'B' => &mut column.black,
                b'W' => &mut column.white,
                _ => {
                    let found = quoted(&squares[i..=i]);
                    return Err(refuse(format!("a square must be W, B or ., not {found}")));
                }
            };
            let number = filled + i + 1;
            if std::mem::replace(pawn, row) != ABSENT {
                return Err(refuse(format!("column {number} has a second {}", square as char)));
            }
            if square == b'B' && column.white != ABSENT {
                return Err(refuse(format!("column {number} must have its B above its W")));
            }
        }
        filled = length;
    }
    scanner.end_of_line()
}
