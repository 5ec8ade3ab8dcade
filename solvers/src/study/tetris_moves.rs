//! The kinds of move that every best play of a game makes. A solution that never tries one of them
//! gets that game wrong.

use gainsay_core::budget::{Budget, GaveUp};
use gainsay_core::study::Feature;
use gainsay_problems::tetris::{Move, Term};
use rustc_hash::FxHashMap;

use super::tetris_search::{less, Child, Field, Search, FREE};
use super::DECISIVE;
use crate::bit_field::{dropped, summit, top};

const WORDS: usize = 8;

/// What the best plays from one position have in common, and how many there are.
#[derive(Clone, Copy)]
struct Shared {
    /// A bit for each of [`Survey::kinds`].
    kinds: [u64; WORDS],
    plays: u64,
}

struct Survey<'s, 'a, const W: usize> {
    search: &'s mut Search<'a, W>,
    /// The kinds of move in the first best play. No other kind can be common to all.
    kinds: Vec<Feature>,
    bits: FxHashMap<u64, usize>,
    has_first_play: bool,
    known: FxHashMap<(Field<W>, usize), Shared>,
}

/// The kinds, and the number of best plays. `allowance` is the least that reaches the search's goal.
pub fn unavoidable<const W: usize>(
    search: &mut Search<W>,
    allowance: u8,
    budget: &mut Budget,
) -> Result<(Vec<Feature>, u64), GaveUp> {
    let (kinds, bits, known) = Default::default();
    let mut survey = Survey { search, kinds, bits, has_first_play: false, known };
    let shared = survey.shared([0; W], 0, allowance, budget)?;
    let is_shared = |&(bit, _): &(usize, Feature)| shared.kinds[bit / 64] >> (bit % 64) & 1 == 1;
    let kinds = survey.kinds.into_iter().enumerate().filter(is_shared);
    Ok((kinds.map(|(_, kind)| kind).collect(), shared.plays))
}

impl<const W: usize> Survey<'_, '_, W> {
    fn shared(
        &mut self,
        field: Field<W>,
        place: usize,
        allowance: u8,
        budget: &mut Budget,
    ) -> Result<Shared, GaveUp> {
        if place >= self.search.goal() {
            self.has_first_play = true;
            return Ok(Shared { kinds: [0; WORDS], plays: 1 });
        }
        // On a best play, the position fixes what is left of the allowance.
        if let Some(&shared) = self.known.get(&(field, place)) {
            return Ok(shared);
        }
        let mut children = Vec::new();
        self.search.moves(&field, place, allowance, &mut children);
        let mut all = Shared { kinds: [u64::MAX; WORDS], plays: 0 };
        for child in &children {
            let left = less(allowance, child.turns).unwrap_or(0);
            let is_known = left == FREE && self.known.contains_key(&(child.field, child.next));
            if !is_known && !self.search.succeeds(child.field, child.next, left, budget)? {
                continue;
            }
            budget.spend(4)?;
            let own = self.bits_of(&field, place, child, &children);
            let later = self.shared(child.field, child.next, left, budget)?;
            (0..WORDS).for_each(|word| all.kinds[word] &= own[word] | later.kinds[word]);
            all.plays = all.plays.saturating_add(later.plays);
        }
        self.known.insert((field, place), all);
        Ok(all)
    }

    fn bits_of(
        &mut self,
        field: &Field<W>,
        place: usize,
        child: &Child<W>,
        rivals: &[Child<W>],
    ) -> [u64; WORDS] {
        let mut own = [0; WORDS];
        let mut note = |kind: Feature| {
            if !self.has_first_play && self.kinds.len() < 64 * WORDS {
                self.bits.entry(kind.key).or_insert_with(|| {
                    self.kinds.push(kind);
                    self.kinds.len() - 1
                });
            }
            if let Some(bit) = self.bits.get(&kind.key) {
                own[bit / 64] |= 1 << (bit % 64);
            }
        };
        classify(self.search, field, place, child, rivals, &mut Notes(&mut note));
        own
    }
}

struct Notes<'a>(&'a mut dyn FnMut(Feature));

impl Notes<'_> {
    #[inline(always)]
    fn is(&mut self, family: &str, details: &[i64]) {
        (self.0)(Feature::new(DECISIVE, family, details));
    }

    #[inline(always)]
    fn when(&mut self, holds: bool, family: &str, details: &[i64]) {
        if holds {
            self.is(family, details);
        }
    }

    /// Notes a feature for each threshold up to the value, since a wrong pruning may cut at any.
    #[inline(always)]
    fn passes(&mut self, family: &str, value: i64, most: i64) {
        (1..=value.min(most)).for_each(|threshold| self.is(family, &[threshold]));
    }
}

fn classify<const W: usize>(
    search: &Search<W>,
    field: &Field<W>,
    place: usize,
    child: &Child<W>,
    rivals: &[Child<W>],
    notes: &mut Notes,
) {
    let (terms, width) = (search.game.terms(), search.width);
    let columns = &field[..width];
    let code = |place: usize| terms.get(place).map_or(0, |term| term.code().min(1));
    let (before, after) = (code(place.wrapping_sub(1)), code(place + 1));
    let (height, peak) = (search.game.height() as i64, i64::from(summit(columns)));
    let tops = || columns.iter().map(|&cells| i64::from(top(cells)));
    let lowest = tops().min().unwrap_or(0);
    let nth = terms[..place].iter().filter(|&&term| term == terms[place]).count() as i64;
    let gadget = |notes: &mut Notes, kind: i64| {
        notes.is("gadget", &[kind]);
        notes.is("nth gadget", &[kind, nth]);
        notes.is("gadget's place", &[kind, place as i64 / 2]);
        notes.is("gadget's neighbours", &[kind, before, after]);
        (1..=(height - peak).min(8)).for_each(|slack| notes.is("gadget early", &[kind, slack]));
    };
    match (child.step, terms[place]) {
        (Move::Drop { turns, column }, Term::Piece(piece)) => {
            let shape = &search.shapes[piece][turns as usize];
            let (landed, bottom) = dropped(field, shape, column);
            let (piece, turns, bottom) = (piece as i64, i64::from(turns), i64::from(bottom));
            let new_peak = i64::from(summit(&landed));
            let new_lowest = landed[..width].iter().map(|&cells| top(cells)).min().unwrap_or(0);
            let hollow = |(cells, &below): (&u64, &u64)| {
                bottom + i64::from(cells.trailing_zeros()) - i64::from(top(below))
            };
            let least_peak = rivals.iter().map(|rival| summit(&rival.field)).min().unwrap_or(0);
            notes.is("turned", &[piece, turns]);
            notes.is("dropped", &[piece, turns, column as i64]);
            notes.is("drop's neighbours", &[turns, before, after]);
            notes.when(turns > 0, "turned at", &[place as i64]);
            notes.when(new_peak == height, "touches the top", &[piece, turns]);
            notes.when(bottom == 0 && peak > 0, "reaches the floor", &[piece, turns]);
            notes.when(place == 0, "opens", &[piece, turns, column as i64]);
            notes.passes("holes made", shape.iter().zip(&field[column..]).map(hollow).sum(), 10);
            notes.passes("higher than need be", new_peak - i64::from(least_peak), 5);
            notes.passes("uneven", new_peak - i64::from(new_lowest), 12);
            notes.passes("sinks", peak - bottom, 9);
        }
        (Move::ShootRow(row), _) => {
            let cells_in = |row: usize| columns.iter().filter(|&&c| c >> row & 1 == 1).count();
            let fullest = (0..peak as usize).map(cells_in).max().unwrap_or(0);
            let (cells, row) = (cells_in(row), row as i64);
            gadget(notes, 0);
            notes.is("row", &[row]);
            notes.is("row's cells", &[cells as i64]);
            notes.is("row's depth", &[peak - row]);
            notes.passes("row's gaps", (width - cells) as i64, 10);
            notes.passes("row deep", peak - row, 10);
            notes.passes("row high", row, 40);
            notes.when(cells < fullest, "row not the fullest", &[]);
            notes.when(row + 1 == height, "row H", &[]);
            notes.when(row < lowest, "row under every top", &[]);
            notes.when(row >= lowest, "row over a top", &[]);
            notes.when(tops().all(|top| top != row + 1), "row holds no top", &[]);
        }
        (Move::ShootColumn(column), _) => {
            let own = columns[column];
            gadget(notes, 1);
            notes.is("column", &[column as i64]);
            notes.is("nth column", &[column as i64, nth]);
            notes.is("column's height", &[top(own).into()]);
            notes.passes("column short", peak - i64::from(top(own)), 6);
            notes.when(i64::from(top(own)) == lowest, "column lowest", &[]);
            for (side, others) in [(0, &columns[..column]), (1, &columns[column + 1..])] {
                let beside = if side == 0 { others.last() } else { others.first() };
                notes.when(beside == Some(&own), "column like the next", &[side]);
                notes.when(others.contains(&own), "column like another", &[side]);
                notes.when(others.iter().any(|&c| top(c) == top(own)), "column level", &[side]);
                notes.when(beside == Some(&0), "column beside a well", &[side]);
            }
        }
        (Move::WearCape, _) => {
            gadget(notes, 2);
            notes.is("skips", &[terms[place + 1].code(), code(place + 2)]);
        }
        (_, term) => notes.is("gadget unused", &[term.code(), nth]),
    }
    if matches!(child.step, Move::ShootRow(_) | Move::ShootColumn(_)) {
        notes.is("nth shot", &[nth]);
        notes.when(summit(&child.field) == summit(columns), "shot leaves the peak", &[]);
    }
}
