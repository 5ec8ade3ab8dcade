//! The shapes that a piece may have, and which of them no game can tell apart.

use std::collections::BTreeSet;

use gainsay_problems::tetris::{limits, Piece, Rules};

const MAX_CELLS: usize = 5;

/// A kind for each piece. Shapes that play alike in every game are of one kind.
pub(super) type Set = [u8; limits::PIECES];
pub(super) const UNKNOWN: u8 = u8::MAX;
pub(super) const BLANK: Set = [UNKNOWN; limits::PIECES];

type Rows = Vec<Vec<bool>>;

/// All that a game sees of a piece: each turn that fits the field, with its least cost.
#[derive(PartialEq)]
struct Conduct(BTreeSet<(Rows, usize)>);

impl Conduct {
    fn of(piece: &Piece, rules: &Rules, count_rotations: bool) -> Conduct {
        let mut turns: BTreeSet<(Rows, usize)> = BTreeSet::new();
        let mut rows = piece.rows().to_vec();
        for cost in 0..4 {
            let fits = rows[0].len() <= rules.width && rows.len() <= rules.max_height;
            // Only a shot can uncover a gap between two cells of a column.
            let seen = if rules.cannon { rows.clone() } else { without_gaps(&rows) };
            if fits && turns.iter().all(|(earlier, _)| *earlier != seen) {
                turns.insert((seen, if count_rotations { cost } else { 0 }));
            }
            let upwards = |x: usize| rows.iter().rev().map(|row| row[x]).collect();
            rows = (0..rows[0].len()).map(upwards).collect();
        }
        Conduct(turns)
    }

    /// Not in general the conduct of the mirrored piece, whose clockwise turns are the other way.
    fn mirrored(&self) -> Conduct {
        let flip = |row: &Vec<bool>| row.iter().rev().copied().collect();
        Conduct(
            self.0.iter().map(|(rows, cost)| (rows.iter().map(flip).collect(), *cost)).collect(),
        )
    }
}

fn without_gaps(rows: &Rows) -> Rows {
    let holds = |part: &[Vec<bool>], x: usize| part.iter().any(|row| row[x]);
    let filled = |y: usize, x: usize| holds(&rows[..=y], x) && holds(&rows[y..], x);
    (0..rows.len()).map(|y| (0..rows[0].len()).map(|x| filled(y, x)).collect()).collect()
}

/// Whether two rules provably give the same answers: they differ at most in their pieces, which
/// either all play alike or all play as each other's mirror images.
pub fn interchangeable(a: &Rules, b: &Rules) -> bool {
    let conducts = |rules: &Rules| -> Vec<Conduct> {
        rules.pieces.iter().map(|piece| Conduct::of(piece, rules, rules.count_rotations)).collect()
    };
    let (ours, theirs) = (conducts(a), conducts(b));
    *a == Rules { pieces: a.pieces.clone(), ..b.clone() }
        && (ours == theirs || ours.iter().map(Conduct::mirrored).eq(theirs))
}

/// Every edge-connected shape of up to five cells in each of its turns, fewest cells first.
pub fn shapes() -> Vec<Piece> {
    let mut all = Vec::new();
    let mut layer = BTreeSet::from([BTreeSet::from([(0, 0)])]);
    for _ in 1..MAX_CELLS {
        all.extend(layer.iter().map(draw));
        layer = layer.iter().flat_map(grown).collect();
    }
    all.extend(layer.iter().map(draw));
    all
}

/// Rows and columns, counted from the top left corner of the box around them.
type Cells = BTreeSet<(i32, i32)>;

fn grown(cells: &Cells) -> impl Iterator<Item = Cells> + '_ {
    let beside = cells.iter().flat_map(|&(y, x)| [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]);
    beside.filter(|cell| !cells.contains(cell)).map(|new| {
        cells.iter().chain([&new]).map(|(y, x)| (y - new.0.min(0), x - new.1.min(0))).collect()
    })
}

fn draw(cells: &Cells) -> Piece {
    let (bottom, right) = cells.iter().fold((0, 0), |(b, r), &(y, x)| (y.max(b), x.max(r)));
    let row = |y| (0..=right).map(|x| if cells.contains(&(y, x)) { '#' } else { '.' }).collect();
    let rows: Vec<String> = (0..=bottom).map(row).collect();
    Piece::parse(&rows.join("/")).expect("connected cells leave no row or column empty")
}

struct Kind {
    shapes: Vec<Piece>,
    /// The kind that plays as this one's mirror image, if there is one.
    mirror: Option<u8>,
    /// The first kind that differs from this one only in what its turns cost.
    family: u8,
    /// The same as `mirror`, for the family.
    mirror_family: Option<u8>,
}

pub(super) struct Catalogue<'a> {
    base: &'a Rules,
    kinds: Vec<Kind>,
}

impl<'a> Catalogue<'a> {
    pub fn new(base: &'a Rules) -> Self {
        let mut conducts: Vec<Conduct> = Vec::new();
        let mut groups: Vec<Vec<Piece>> = Vec::new();
        for shape in shapes().into_iter().chain(base.pieces.iter().cloned()) {
            let conduct = Conduct::of(&shape, base, base.count_rotations);
            match conducts.iter().position(|known| *known == conduct) {
                Some(kind) if groups[kind].contains(&shape) => {}
                Some(kind) => groups[kind].push(shape),
                None => {
                    conducts.push(conduct);
                    groups.push(vec![shape]);
                }
            }
        }
        let free: Vec<_> = groups.iter().map(|group| Conduct::of(&group[0], base, false)).collect();
        let find = |all: &[Conduct], wanted: &Conduct| {
            all.iter().position(|conduct| conduct == wanted).map(|kind| kind as u8)
        };
        let kinds = groups.into_iter().enumerate().map(|(kind, shapes)| Kind {
            shapes,
            mirror: find(&conducts, &conducts[kind].mirrored()),
            family: find(&free, &free[kind]).unwrap_or(kind as u8),
            mirror_family: find(&free, &free[kind].mirrored()),
        });
        Catalogue { base, kinds: kinds.collect() }
    }

    pub fn base(&self) -> &'a Rules {
        self.base
    }

    pub fn kinds(&self) -> std::ops::Range<u8> {
        0..self.kinds.len() as u8
    }

    pub fn family(&self, kind: u8) -> u8 {
        self.kind(kind).map_or(UNKNOWN, |kind| kind.family)
    }

    fn kind(&self, kind: u8) -> Option<&Kind> {
        self.kinds.get(usize::from(kind))
    }

    /// The shape that stands for a kind: the base rules' own for that piece, where possible.
    pub fn shape(&self, piece: usize, kind: u8) -> &Piece {
        let own = &self.base.pieces[piece];
        self.kind(kind).filter(|kind| !kind.shapes.contains(own)).map_or(own, |k| &k.shapes[0])
    }

    pub fn twins(&self, piece: usize, kind: u8) -> Vec<Piece> {
        let shapes = self.kind(kind).into_iter().flat_map(|kind| &kind.shapes);
        shapes.filter(|&shape| shape != self.shape(piece, kind)).cloned().collect()
    }

    pub fn rules(&self, set: &Set) -> Rules {
        let pieces = (0..self.base.pieces.len()).map(|p| self.shape(p, set[p]).clone()).collect();
        Rules { pieces, ..*self.base }
    }

    /// How many pieces differ from those of the base rules.
    pub fn changes(&self, set: &Set) -> usize {
        self.base.pieces.iter().enumerate().filter(|&(p, own)| self.shape(p, set[p]) != own).count()
    }

    /// The same for two sets exactly when they are [`interchangeable`].
    pub fn canonical(&self, set: &Set) -> Set {
        self.lesser_of_mirrored(*set, |kind| kind.mirror)
    }

    /// The same for sets that are interchangeable if turns cost nothing.
    pub fn canonical_family(&self, set: &Set) -> Set {
        self.lesser_of_mirrored(set.map(|kind| self.family(kind)), |kind| kind.mirror_family)
    }

    pub fn all_alike(&self, sets: &[Set]) -> bool {
        sets.windows(2).all(|pair| self.canonical(&pair[0]) == self.canonical(&pair[1]))
    }

    fn lesser_of_mirrored(&self, set: Set, mirror: impl Fn(&Kind) -> Option<u8>) -> Set {
        let mut image = set;
        for kind in &mut image {
            match self.kind(*kind).map(&mirror) {
                Some(Some(other)) => *kind = other,
                Some(None) => return set,
                None => {}
            }
        }
        set.min(image)
    }
}

/// The set with one piece replaced.
pub(super) fn with(mut set: Set, piece: usize, kind: u8) -> Set {
    set[piece] = kind;
    set
}
