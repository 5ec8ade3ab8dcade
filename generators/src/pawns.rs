//! Boards for Pawns. A uniform board is nearly always decided by a few long columns, so the
//! profiles aim at small gaps, home rows and sums near zero.

use std::sync::LazyLock;

use gainsay_core::choices::{Choices, Tape};
use gainsay_core::format::Case;
use gainsay_core::generator::{Draw, Generator, Level, Profile, Unsatisfied, cap};
use gainsay_core::statement::Statement;
use gainsay_problems::pawns::{Board, Column, MAX_COLUMNS, MAX_ROWS, MIN_ROWS, Pawns};
use gainsay_solvers::pawns::Value;

#[derive(Clone, Copy)]
enum Aim {
    Default,
    Tiny,
    Max,
    Boundary,
    Balanced,
    Uniform,
}

const PROFILES: [(Aim, Profile); 6] = [
    (Aim::Default, Profile { name: "default", about: "a mix of the others, mostly balanced" }),
    (Aim::Tiny, Profile { name: "tiny", about: "sizes spread evenly up to 5 rows by 3 columns" }),
    (Aim::Max, Profile { name: "max", about: "100 boards of 20 by 20" }),
    (Aim::Boundary, Profile { name: "boundary", about: "extreme sizes, gaps and sums" }),
    (Aim::Balanced, Profile { name: "balanced", about: "columns whose values sum to nearly zero" }),
    (
        Aim::Uniform,
        Profile { name: "uniform", about: "every size and every column equally likely" },
    ),
];

/// Rows and columns, fewest squares first.
static SHAPES: LazyLock<Vec<(usize, usize)>> = LazyLock::new(|| {
    let rows = MIN_ROWS..=MAX_ROWS;
    let mut shapes: Vec<_> = rows.flat_map(|n| (1..=MAX_COLUMNS).map(move |m| (n, m))).collect();
    shapes.sort_by_key(|&(rows, width)| (rows * width, rows));
    shapes
});

pub struct PawnsGenerator {
    profiles: [Profile; PROFILES.len()],
}

impl Default for PawnsGenerator {
    fn default() -> Self {
        PawnsGenerator { profiles: PROFILES.map(|(_, profile)| profile) }
    }
}

impl Generator for PawnsGenerator {
    fn profiles(&self) -> &[Profile] {
        &self.profiles
    }

    fn draw(&self, draw: Draw, choices: &mut Choices) -> Result<Case, Unsatisfied> {
        let aim = PROFILES[draw.profile].0;
        let most_rows = cap(draw.size, MIN_ROWS, MAX_ROWS);
        let most_columns = cap(draw.size, 1, MAX_COLUMNS);
        let (rows, width) = match aim {
            Aim::Tiny => (choices.range(MIN_ROWS, 5), choices.range(1, 3)),
            Aim::Max => (most_rows, most_columns),
            Aim::Uniform => (choices.range(MIN_ROWS, most_rows), choices.range(1, most_columns)),
            _ => (choices.near_ends(MIN_ROWS, most_rows), choices.near_ends(1, most_columns)),
        };
        let aim = match aim {
            Aim::Default | Aim::Max => {
                choices.one_of(&[Aim::Balanced, Aim::Balanced, Aim::Boundary, Aim::Uniform])
            }
            aim => aim,
        };
        let mut columns = match aim {
            Aim::Balanced => balanced(rows, width, choices),
            Aim::Boundary => extreme(rows, width, choices),
            _ => (0..width).map(|_| uniform_column(rows, choices)).collect(),
        };
        if columns.iter().all(|column| column.white == column.black + 1) {
            let gap = choices.range(1, rows - 2);
            columns[choices.range(0, width - 1)] = with_gap(rows, gap, choices);
        }
        Board::new(rows, columns).map(|board| write(&board)).map_err(Unsatisfied)
    }

    fn build(&self, choices: &mut Choices) -> Option<Case> {
        let (rows, row_count) = choices.count(MIN_ROWS as i64, MAX_ROWS as i64);
        let (width, column_count) = choices.count(1, MAX_COLUMNS as i64);
        let column = |choices: &mut Choices| {
            let black = choices.pointer(row_count, 0, 0, rows - 2);
            let white = choices.pointer(row_count, 0, black + 1, rows - 1);
            Column { black: black as usize, white: white as usize }
        };
        let mut columns: Vec<Column> =
            (0..width as usize).map(|i| choices.item(column_count, i, column)).collect();
        if columns.iter().all(|column| column.white == column.black + 1) {
            columns[0] = Column { black: 0, white: 2 };
        }
        Board::new(rows as usize, columns).ok().map(|board| write(&board))
    }

    fn encode(&self, case: &Case) -> Option<Tape> {
        let board = Pawns.parse_case(&case.text).ok()?;
        let pawns = board.columns().iter().flat_map(|column| [column.black, column.white]);
        let size = [board.rows(), board.columns().len()];
        Some(size.into_iter().chain(pawns).map(|number| number as i64).collect())
    }

    fn level(&self, index: usize) -> Option<Level> {
        let &(rows, width) = SHAPES.get(index)?;
        let bytes = format!("{rows} {width}\n").len() + rows * (width + 1);
        Some(Level { least: (2 + rows, bytes) })
    }

    fn enumerate(&self, level: usize, choices: &mut Choices) -> Option<Case> {
        let &(rows, width) = SHAPES.get(level)?;
        let column = |_| {
            let black = choices.range(0, rows - 2);
            Column { black, white: choices.range(black + 1, rows - 1) }
        };
        Board::new(rows, (0..width).map(column).collect()).ok().map(|board| write(&board))
    }

    fn coverage(&self, levels: usize) -> String {
        let area = |index: usize| SHAPES.get(index).map(|(rows, width)| rows * width);
        // Only areas whose every shape is done.
        match (0..levels).rev().find(|&index| area(index) != area(index + 1)).and_then(area) {
            Some(area) => format!("every board of up to {area} squares"),
            None => "no size of board".to_string(),
        }
    }
}

fn write(board: &Board) -> Case {
    Pawns.write_case(board).into()
}

fn uniform_column(rows: usize, choices: &mut Choices) -> Column {
    let (first, second) = (choices.range(0, rows - 1), choices.range(0, rows - 2));
    let second = second + usize::from(second >= first);
    Column { black: first.min(second), white: first.max(second) }
}

/// A column with this many empty squares between its pawns, often with one of them at home.
fn with_gap(rows: usize, gap: usize, choices: &mut Choices) -> Column {
    let black = choices.near_ends(0, rows - 2 - gap);
    Column { black, white: black + gap + 1 }
}

fn telling_column(rows: usize, choices: &mut Choices) -> Column {
    let widest = if choices.one_in(2) { (rows - 2).min(3) } else { rows - 2 };
    with_gap(rows, choices.near_ends(0, widest), choices)
}

/// Columns of very few kinds, for long runs of one value and so the greatest sums.
fn extreme(rows: usize, width: usize, choices: &mut Choices) -> Vec<Column> {
    let kinds: Vec<Column> =
        (0..choices.range(1, 3)).map(|_| telling_column(rows, choices)).collect();
    let mut columns: Vec<Column> = (0..width).map(|_| choices.one_of(&kinds)).collect();
    if choices.one_in(2) {
        columns[choices.near_ends(0, width - 1)] = telling_column(rows, choices);
    }
    columns
}

/// Later columns cancel the ups of earlier ones, so that the winner turns on every detail.
fn balanced(rows: usize, width: usize, choices: &mut Choices) -> Vec<Column> {
    let target = choices.one_of(&[0, 0, 0, -1, -1, -1, 1, -2]);
    let most_ups = rows.saturating_sub(4) as i32;
    let mut columns = Vec::with_capacity(width);
    let mut ups = 0;
    for left in (0..width as i32).rev() {
        let mut column = telling_column(rows, choices);
        let value = Value::of_column(rows, column).ups;
        if (ups + value - target).abs() > left * most_ups && ups != target {
            column = worth(rows, (target - ups).clamp(-most_ups, most_ups));
        } else if left == 0 && value != 0 {
            // The pawn that is at home has stepped off it.
            let gap = column.white - column.black - 2;
            column = Column { black: 1, white: 2 + gap };
        }
        ups += Value::of_column(rows, column).ups;
        columns.push(column);
    }
    choices.shuffle(&mut columns);
    columns
}

/// A column of this many ups, with one pawn at home.
fn worth(rows: usize, ups: i32) -> Column {
    let distance = ups.unsigned_abs() as usize + 2;
    if ups > 0 {
        Column { black: rows - 1 - distance, white: rows - 1 }
    } else {
        Column { black: 0, white: distance }
    }
}
