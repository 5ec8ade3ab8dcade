//! The search that a contestant would write, with its calls counted and perhaps one slip in it.

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_problems::tetris::{Game, Move, Rules, Term};
use rustc_hash::FxHashMap;

use crate::bit_field::{dropped, solid, summit, top, turns_of};

/// One word per column, with bit 0 at the floor. Columns past the rules' width stay empty.
pub type Field<const W: usize> = [u64; W];

/// An allowance of rotations that is never used up.
pub const FREE: u8 = u8::MAX;

/// Mistakes that aren't just a kind of move left out: a memo whose key takes different positions
/// for the same, or a gadget that is misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    None,
    KeySorted,
    KeyMirrored,
    KeySkyline,
    KeyRelative,
    KeyWithoutPlace,
    KeyWithoutRotations,
    /// An emptied column's neighbours close the gap.
    ColumnsClose,
    /// Nothing comes down after a row is shot.
    RowStays,
}

#[derive(Clone, Copy)]
pub struct Child<const W: usize> {
    pub step: Move,
    pub field: Field<W>,
    pub next: usize,
    pub turns: u8,
}

pub struct Search<'a, const W: usize> {
    pub width: usize,
    pub game: &'a Game,
    /// The columns of each piece after 0, 1, 2 and 3 turns.
    pub shapes: Vec<[Vec<u64>; 4]>,
    slip: Slip,
    /// By term, how many of a column's top cells can still matter: one, and one for each cannon to come.
    kept: Vec<usize>,
    /// Playing this many terms is a success.
    goal: usize,
    /// The greatest allowance that failed.
    failed: FxHashMap<(Field<W>, u8), u8>,
    children: Vec<Child<W>>,
}

/// What is left of an allowance.
pub fn less(allowance: u8, turns: u8) -> Option<u8> {
    if allowance == FREE {
        Some(FREE)
    } else {
        allowance.checked_sub(turns)
    }
}

impl<'a, const W: usize> Search<'a, W> {
    pub fn new(rules: &Rules, game: &'a Game) -> Self {
        let shapes = rules.pieces.iter().map(turns_of).collect();
        let terms = game.terms();
        let cannons = |i: usize| terms[i..].iter().filter(|&&term| term == Term::Cannon).count();
        let kept = (0..=terms.len()).map(|i| 1 + cannons(i)).collect();
        let (failed, children) = Default::default();
        Search {
            width: rules.width,
            game,
            shapes,
            slip: Slip::None,
            kept,
            goal: 0,
            failed,
            children,
        }
    }

    /// Forgets everything, to ask whether the first `goal` terms can be played.
    pub fn restart(&mut self, slip: Slip, goal: usize) {
        (self.slip, self.goal) = (slip, goal);
        self.failed.clear();
    }

    pub fn goal(&self) -> usize {
        self.goal
    }

    pub fn succeeds(
        &mut self,
        field: Field<W>,
        place: usize,
        allowance: u8,
        budget: &mut Budget,
    ) -> Result<bool, GaveUp> {
        budget.step()?;
        if place >= self.goal {
            return Ok(true);
        }
        let key = self.key(field, place);
        let is_hopeless =
            |&tried: &u8| tried >= allowance || self.slip == Slip::KeyWithoutRotations;
        if self.failed.get(&key).is_some_and(is_hopeless) {
            return Ok(false);
        }
        let mut children = std::mem::take(&mut self.children);
        let start = children.len();
        self.moves(&field, place, allowance, &mut children);
        let end = children.len();
        self.children = children;
        if self.game.terms()[place] == Term::Cannon {
            // A plain search also shoots the empty rows.
            budget.spend((self.game.height() as u64).saturating_sub(summit(&field).into()))?;
        }
        let mut succeeds = false;
        for index in start..end {
            let Child { field, next, turns, .. } = self.children[index];
            succeeds = self.succeeds(field, next, less(allowance, turns).unwrap_or(0), budget)?;
            if succeeds {
                break;
            }
        }
        self.children.truncate(start);
        if !succeeds {
            self.failed.insert(key, allowance);
        }
        Ok(succeeds)
    }

    /// Adds every move that changes something and that the allowance covers.
    pub fn moves(
        &self,
        field: &Field<W>,
        place: usize,
        allowance: u8,
        children: &mut Vec<Child<W>>,
    ) {
        let mut add = |step, field: Field<W>, next: usize, turns| {
            let field = field.map(|column| top_cells(column, self.kept[next]));
            children.push(Child { step, field, next, turns });
        };
        if let Term::Piece(piece) = self.game.terms()[place] {
            for (turns, shape) in (0..=allowance.min(3)).zip(&self.shapes[piece]) {
                for column in 0..(self.width + 1).saturating_sub(shape.len()) {
                    let after = dropped(field, shape, column).0;
                    if summit(&after) as usize <= self.game.height() {
                        add(Move::Drop { turns: turns.into(), column }, after, place + 1, turns);
                    }
                }
            }
            return;
        }
        if self.game.terms()[place] == Term::Cape {
            add(Move::WearCape, *field, place + 2, 0);
        } else {
            for column in (0..self.width).filter(|&column| field[column] != 0) {
                let mut after = *field;
                after[column] = 0;
                if self.slip == Slip::ColumnsClose {
                    after[column..self.width].rotate_left(1);
                }
                add(Move::ShootColumn(column), after, place + 1, 0);
            }
            for row in 0..summit(field) {
                let lands = row + u32::from(self.slip == Slip::RowStays);
                let after = field.map(|cells| cells & solid(row) | cells >> (row + 1) << lands);
                add(Move::ShootRow(row as usize), after, place + 1, 0);
            }
        }
        add(Move::Pass, *field, place + 1, 0);
    }

    fn key(&self, mut field: Field<W>, place: usize) -> (Field<W>, u8) {
        let columns = &mut field[..self.width];
        match self.slip {
            Slip::KeySorted => columns.sort_unstable(),
            Slip::KeyMirrored if columns.iter().gt(columns.iter().rev()) => columns.reverse(),
            Slip::KeySkyline => columns.iter_mut().for_each(|cells| *cells = top(*cells).into()),
            Slip::KeyRelative => {
                let lowest = columns.iter().map(|&cells| top(cells)).min().unwrap_or(0);
                columns.iter_mut().for_each(|cells| *cells >>= lowest);
            }
            Slip::KeyWithoutPlace if self.game.terms()[place].is_piece() => {
                return (field, u8::MAX)
            }
            _ => {}
        }
        (field, place as u8)
    }
}

fn top_cells(column: u64, count: usize) -> u64 {
    let below = (0..count).fold(column, |rest, _| rest & !(1 << top(rest) >> 1));
    column ^ below
}
