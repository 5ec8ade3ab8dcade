//! The catalogue of mistakes for Pawns.

use gainsay_problems::pawns::{Board, Column, Pawns, Winner, MAX_COLUMNS, MAX_ROWS};
use rustc_hash::FxHashMap;

use super::pawns_search::{answer as search, Misreading};
use super::{short_of_limit, Lines, Mistake};
use crate::pawns::Value;

pub const CATALOGUE: &[Mistake<Pawns>] = &[
    // Rules misread or forgotten.
    Mistake {
        name: "no-double-step",
        behaviour: "a pawn could never move two squares",
        answer: |_, boards, _| by_lanes(boards, |lane| lane.with_homes(false, false).value()),
    },
    Mistake {
        name: "double-step-anywhere",
        behaviour: "a pawn could move two squares from any row",
        answer: |_, boards, _| by_lanes(boards, |lane| nimber(lane.gap % 3)),
    },
    Mistake {
        name: "double-step-on-first-move",
        behaviour: "every pawn could move two squares on its first move, wherever it stands",
        answer: |_, boards, _| by_lanes(boards, |lane| lane.with_homes(true, true).value()),
    },
    Mistake {
        name: "only-white-double-steps",
        behaviour: "only White's pawns could move two squares",
        answer: |_, boards, _| by_lanes(boards, |lane| Lane { black_home: false, ..lane }.value()),
    },
    Mistake {
        name: "only-black-double-steps",
        behaviour: "only Black's pawns could move two squares",
        answer: |_, boards, _| by_lanes(boards, |lane| Lane { white_home: false, ..lane }.value()),
    },
    Mistake {
        name: "double-step-from-second-row",
        behaviour: "a pawn could move two squares from its second row, as in chess, not its first",
        answer: |_, boards, budget| search(Misreading::DoubleStepFromSecondRow, boards, budget),
    },
    Mistake {
        name: "double-step-jumps",
        behaviour: "a pawn moving two squares could jump over the other pawn",
        answer: |_, boards, budget| search(Misreading::DoubleStepJumps, boards, budget),
    },
    Mistake {
        name: "double-step-compulsory",
        behaviour: "a pawn that can move two squares could not move just one",
        answer: |_, boards, budget| search(Misreading::DoubleStepCompulsory, boards, budget),
    },
    Mistake {
        name: "last-move-loses",
        behaviour: "whoever makes the last move lost",
        answer: |_, boards, budget| search(Misreading::LastMoveLoses, boards, budget),
    },
    Mistake {
        name: "black-starts",
        behaviour: "Black moved first",
        answer: |_, boards, _| {
            let for_black = |lane: Lane| lane.with_homes(lane.black_home, lane.white_home).value();
            each(boards, |board| !wins(lanes(board).map(for_black)))
        },
    },
    // Patterns guessed from too few small boards.
    Mistake {
        name: "double-steps-cancel",
        behaviour: "the two double steps of a column with both pawns at home cancelled out",
        answer: |_, boards, _| by_untouched_lanes(boards, |gap| gap % 2),
    },
    Mistake {
        name: "untouched-column-is-a-heap",
        behaviour: "a column with both pawns at home were a Nim heap of its empty squares",
        answer: |_, boards, _| by_untouched_lanes(boards, |gap| gap),
    },
    Mistake {
        name: "advantage-ignores-distance",
        behaviour: "a double step in hand were worth the same however far apart the pawns are",
        answer: |_, boards, _| {
            by_lanes(boards, |lane| Value { ups: lane.value().ups.signum(), ..lane.value() })
        },
    },
    Mistake {
        name: "any-deficit-loses",
        behaviour: "White always lost when Black's double steps are worth more, however slightly",
        answer: |_, boards, _| {
            each(boards, |board| value(board).ups >= 0 && value(board).wins_moving_first())
        },
    },
    Mistake {
        name: "nimbers-added",
        behaviour: "the columns' nimbers were added, not combined by xor",
        answer: |_, boards, _| {
            each(boards, |board| {
                let nimber = lanes(board).map(|lane| lane.value().nimber).sum();
                Value { nimber, ..value(board) }.wins_moving_first()
            })
        },
    },
    Mistake {
        name: "rows-and-columns-confused",
        behaviour: "White's home row were row m, not row n",
        answer: |_, boards, _| {
            each(boards, |board| {
                Value::of_columns(board.columns().len(), board.columns()).wins_moving_first()
            })
        },
    },
    // State kept between cases.
    Mistake {
        name: "total-not-reset",
        behaviour: "each board began with the advantage that the boards before it added up to",
        answer: |_, boards, _| {
            let mut ups = 0;
            each(boards, |board| {
                ups += value(board).ups;
                Value { ups, ..value(board) }.wins_moving_first()
            })
        },
    },
    Mistake {
        name: "memo-kept-between-cases",
        behaviour:
            "a column were worth what it was on an earlier board with another number of rows",
        answer: |_, boards, _| {
            let mut memo = FxHashMap::default();
            each(boards, |board| {
                let rows = board.rows();
                let recall = |&c: &Column| *memo.entry(c).or_insert(Value::of_column(rows, c));
                wins(board.columns().iter().map(recall))
            })
        },
    },
    // Faults that only large inputs show.
    Mistake {
        name: "total-overflows-a-byte",
        behaviour: "the advantage of one side were kept in a signed byte, which overflows",
        answer: |_, boards, _| {
            each(boards, |board| {
                let value = value(board);
                Value { ups: i32::from(value.ups as i8), ..value }.wins_moving_first()
            })
        },
    },
    Mistake {
        name: "last-column-lost-at-limit",
        behaviour: "the widest boards had no last column",
        answer: |_, boards, _| {
            each(boards, |board| wins(lanes(board).take(MAX_COLUMNS - 1).map(Lane::value)))
        },
    },
    Mistake {
        name: "last-row-lost-at-limit",
        behaviour: "White's home row were one row up on the tallest boards",
        answer: |_, boards, _| {
            each(boards, |board| {
                Value::of_columns(board.rows().min(MAX_ROWS - 1), board.columns())
                    .wins_moving_first()
            })
        },
    },
    Mistake {
        name: "last-case-lost-at-limit",
        behaviour: "an input with the most cases allowed had one fewer",
        answer: |pawns, boards, _| by_lanes(short_of_limit(pawns, boards), Lane::value),
    },
];

/// All that matters of a column.
#[derive(Clone, Copy)]
struct Lane {
    gap: usize,
    white_home: bool,
    black_home: bool,
}

impl Lane {
    fn with_homes(self, white_home: bool, black_home: bool) -> Lane {
        Lane { white_home, black_home, ..self }
    }

    /// The true value of such a column.
    fn value(self) -> Value {
        let black = usize::from(!self.black_home);
        let white = black + self.gap + 1;
        Value::of_column(white + 1 + usize::from(!self.white_home), Column { black, white })
    }
}

fn lanes(board: &Board) -> impl Iterator<Item = Lane> + '_ {
    board.columns().iter().map(|column| Lane {
        gap: column.white - column.black - 1,
        white_home: column.white == board.rows() - 1,
        black_home: column.black == 0,
    })
}

fn value(board: &Board) -> Value {
    Value::of_columns(board.rows(), board.columns())
}

fn nimber(heap: usize) -> Value {
    Value { ups: 0, nimber: heap as u32 }
}

fn wins(columns: impl IntoIterator<Item = Value>) -> bool {
    columns.into_iter().sum::<Value>().wins_moving_first()
}

fn line(white_wins: bool) -> String {
    if white_wins { Winner::White } else { Winner::Black }.line().to_string()
}

fn each(boards: &[Board], white_wins: impl FnMut(&Board) -> bool) -> Lines {
    Ok(boards.iter().map(white_wins).map(line).collect())
}

fn by_lanes(boards: &[Board], worth: impl Fn(Lane) -> Value) -> Lines {
    each(boards, |board| wins(lanes(board).map(&worth)))
}

/// Takes a column with both pawns at home for a Nim heap, whose size follows from its gap.
fn by_untouched_lanes(boards: &[Board], heap: fn(usize) -> usize) -> Lines {
    by_lanes(boards, |lane| match lane {
        Lane { gap, white_home: true, black_home: true } => nimber(heap(gap)),
        _ => lane.value(),
    })
}
