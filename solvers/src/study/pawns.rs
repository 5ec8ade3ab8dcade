//! What a board asks: which columns must be valued exactly, and how far the sums stray.

use gainsay_core::study::{Feature, Study, Tuning};
use gainsay_problems::pawns::{Board, Column};

use super::{coarse, DECISIVE};
use crate::pawns::Value;

/// Effort is a bound on the positions of the game tree.
pub const TUNING: Tuning = Tuning {
    plain_case: 30e3,
    plain_file: 400e3,
    plain_share: 30,
    small_share: 0,
    medium_share: 0,
    slow_share: 4,
    cases: 120_000,
};

/// Small errors in a column's value, as ups added and a nimber xored.
const SLIPS: [(i32, u32); 5] = [(1, 0), (-1, 0), (0, 1), (0, 2), (0, 3)];

pub fn study(board: &Board) -> Study {
    let (rows, columns) = (board.rows(), board.columns());
    let (height, width) = (rows as i64, columns.len() as i64);
    let values: Vec<Value> = columns.iter().map(|&c| Value::of_column(rows, c)).collect();
    let total = Value::of_columns(rows, columns);
    let wins = total.wins_moving_first();
    let outcome = i64::from(wins);
    let flips = |ups: i32, nimber: u32| {
        Value { ups: total.ups + ups, nimber: total.nimber ^ nimber }.wins_moving_first() != wins
    };
    let kind_of = |c: &Column| {
        [(c.white - c.black) as i64, i64::from(c.black == 0), i64::from(c.white + 1 == rows)]
    };
    let kinds: Vec<[i64; 3]> = columns.iter().map(kind_of).collect();
    let mut features = Vec::new();
    let mut ask = |weight, family, details: &[i64]| {
        features.push(Feature::new(weight, family, details));
    };

    for (place, ((column, kind), value)) in (0..).zip(columns.iter().zip(&kinds).zip(&values)) {
        let [span, black_home, white_home] = *kind;
        // A solution that misjudges a kind of column misjudges each copy of it.
        let copies = kinds.iter().filter(|other| *other == kind).count() as i32;
        let is_first = !kinds[..place as usize].contains(kind);
        for (slip, (ups, nimber)) in (0..).zip(SLIPS).filter(|_| is_first) {
            if flips(ups * copies, nimber * (copies as u32 % 2)) {
                ask(DECISIVE, "kind misjudged", &[span, black_home, white_home, slip]);
                ask(1, "column misjudged", &[column.black as i64, column.white as i64, slip]);
            }
        }
        if flips(-value.ups, value.nimber) {
            ask(DECISIVE, "place matters", &[place, width]);
            ask(1, "column matters", &[column.black as i64, column.white as i64, height]);
            if place == 0 || place + 1 == width {
                ask(2, "corner matters", &[place, height, black_home, white_home]);
            }
        }
    }

    let is_close = (-2..=1).contains(&total.ups);
    let mut sum = 0;
    let mut sums = [0; 4];
    for value in &values {
        sum += i64::from(value.ups);
        let ups = i64::from(value.ups);
        sums = [sums[0].max(sum), sums[1].min(sum), sums[2] + ups.max(0), sums[3] + ups.min(0)];
    }
    for (which, extreme) in (0..).zip(sums) {
        ask(DECISIVE, "sum strays", &[which, extreme / 8, i64::from(is_close), outcome]);
    }
    ask(DECISIVE, "total", &[i64::from(total.ups), total.nimber.into()]);
    ask(DECISIVE, "shape", &[height, width, outcome, i64::from(is_close)]);

    let count = |nimber| coarse(values.iter().filter(|v| v.nimber == nimber).count() as i64);
    let copies = |kind: &[i64; 3]| kinds.iter().filter(|other| *other == kind).count();
    let unpaired = kinds.iter().filter(|kind| kind[0] > 1 && copies(kind) % 2 == 1).count();
    let twins = |column: &Column| columns.iter().filter(|other| *other == column).count();
    let symmetries = [
        columns.iter().all(|column| twins(column) % 2 == 0),
        columns.iter().all(|column| twins(column) == columns.len()),
        columns.iter().eq(columns.iter().rev()),
        columns.iter().all(|column| column.black == 0),
        columns.iter().all(|column| column.white + 1 == rows),
        columns.iter().all(|column| column.black > 0 && column.white + 1 < rows),
        unpaired == 0,
    ];
    for (symmetry, _) in (0..).zip(symmetries).filter(|&(_, holds)| holds) {
        ask(2 * DECISIVE, "symmetry", &[symmetry, width, outcome]);
    }
    if is_close {
        ask(DECISIVE, "nimbers", &[count(1), count(2), total.ups.into(), outcome]);
    }

    let placings = |kind: &[i64; 3]| (kind[0] * (kind[0] + 1) / 2) as f64;
    Study { effort: 2.0 * kinds.iter().map(placings).product::<f64>(), is_small: false, features }
}
