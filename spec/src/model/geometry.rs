//! Tests on points in the plane. They are exact for coordinates within 4e18 of zero.

use std::cmp::Ordering;
use std::collections::BTreeSet;

pub type Point = (i64, i64);

/// `Greater` if going from `a` through `b` to `c` turns left, and `Equal` if they are on a line.
pub fn turn(a: Point, b: Point, c: Point) -> Ordering {
    let step = |from: i64, to: i64| i128::from(to) - i128::from(from);
    let left = step(a.0, b.0).saturating_mul(step(a.1, c.1));
    left.cmp(&step(a.1, b.1).saturating_mul(step(a.0, c.0)))
}

/// Whether the points are distinct and no three are on a line. This takes quadratic time.
pub fn is_in_general_position(points: &[Point]) -> bool {
    let mut sorted = points.to_vec();
    sorted.sort_unstable();
    let sees_each_alone = |(index, &from): (usize, &Point)| {
        // The later points lie in a half-plane, where turning orders them.
        let mut later = sorted[index + 1..].to_vec();
        later.sort_unstable_by(|&a, &b| turn(from, b, a));
        later.windows(2).all(|pair| turn(from, pair[0], pair[1]) != Ordering::Equal)
    };
    sorted.windows(2).all(|pair| pair[0] != pair[1])
        && sorted.iter().enumerate().all(sees_each_alone)
}

fn corners(points: &[Point]) -> impl Iterator<Item = [Point; 3]> + '_ {
    (0..points.len())
        .map(move |index| [0, 1, 2].map(|ahead| points[(index + ahead) % points.len()]))
}

/// The way that a simple polygon turns, which is the way that its least corner does.
pub fn winding(polygon: &[Point]) -> Ordering {
    corners(polygon)
        .min_by_key(|corner| corner[1])
        .map_or(Ordering::Equal, |[a, b, c]| turn(a, b, c))
}

/// Whether every corner turns the same way, and the polygon goes round only once.
pub fn is_convex(polygon: &[Point]) -> bool {
    let way = winding(polygon);
    way != Ordering::Equal
        && corners(polygon).all(|[a, b, c]| turn(a, b, c) == way)
        && corners(polygon).filter(|&[a, b, c]| b < a && b < c).count() == 1
}

/// A side of a polygon from its lesser end. Sides that a sweep line meets are ordered along it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Side(Point, Point);

impl Ord for Side {
    fn cmp(&self, other: &Side) -> Ordering {
        if self.0 > other.0 {
            return other.cmp(self).reverse();
        }
        turn(self.0, self.1, other.0).then(turn(self.0, self.1, other.1)).reverse()
    }
}

impl PartialOrd for Side {
    fn partial_cmp(&self, other: &Side) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Side {
    /// Whether the two have a point in common other than an end of both.
    fn cuts(self, other: Side) -> bool {
        let turns = |a: Side, b: Side| [b.0, b.1].map(|end| turn(a.0, a.1, end));
        let (ours, theirs) = (turns(self, other), turns(other, self));
        if ours == [Ordering::Equal; 2] {
            return self.0.max(other.0) < self.1.min(other.1);
        }
        let shares_an_end = [self.0, self.1].iter().any(|&end| end == other.0 || end == other.1);
        !shares_an_end && ours[0] != ours[1] && theirs[0] != theirs[1]
    }
}

/// Whether sides meet only their neighbours, at their ends: the sweep of Shamos and Hoey.
pub fn is_simple(polygon: &[Point]) -> bool {
    let mut corners: Vec<_> = corners(polygon).collect();
    corners.sort_unstable_by_key(|corner| corner[1]);
    if polygon.len() < 3 || corners.windows(2).any(|pair| pair[0][1] == pair[1][1]) {
        return false;
    }
    let mut crossed = BTreeSet::new();
    let around = |crossed: &BTreeSet<Side>, side: Side| {
        [crossed.range(..side).next_back().copied(), crossed.range(side..).next().copied()]
    };
    for [before, corner, after] in corners {
        for side in
            [before, after].iter().filter(|&&end| end < corner).map(|&end| Side(end, corner))
        {
            crossed.remove(&side);
            if matches!(around(&crossed, side), [Some(below), Some(above)] if below.cuts(above)) {
                return false;
            }
        }
        for side in
            [before, after].iter().filter(|&&end| end > corner).map(|&end| Side(corner, end))
        {
            if around(&crossed, side).iter().flatten().any(|other| other.cuts(side)) {
                return false;
            }
            crossed.insert(side);
        }
    }
    true
}
