//! Points in general position, and convex and simple polygons.

use std::cmp::Ordering;

use gainsay_core::choices::Choices;
use rustc_hash::FxHashSet;

use super::sequences::places;
use crate::model::geometry::{Point, is_in_general_position, turn};
use crate::model::primes::is_prime;

/// Up to so many random points are often in general position as they are, and quick to check.
const FEW_POINTS: usize = 64;
/// A side of more than this counts as this, which keeps all products within 64 bits.
const MAX_SIDE: i64 = 1 << 61;

/// The ranges of x and of y.
#[derive(Clone, Copy)]
pub struct BoundingBox(pub [(i64, i64); 2]);

impl BoundingBox {
    fn of(points: &[Point]) -> BoundingBox {
        let span = |of: fn(&Point) -> i64| {
            points
                .iter()
                .map(of)
                .fold((i64::MAX, i64::MIN), |(lo, hi), at| (lo.min(at), hi.max(at)))
        };
        BoundingBox([span(|point| point.0), span(|point| point.1)])
    }

    fn sides(self) -> [i64; 2] {
        self.0.map(|(lo, hi)| hi.saturating_sub(lo).min(MAX_SIDE))
    }

    /// The frame of the points, which shows how large the profile wants them, widened if need be.
    fn around(self, points: &[Point], sides: [i64; 2]) -> BoundingBox {
        let own = BoundingBox::of(points);
        BoundingBox([0, 1].map(|axis| {
            let ((least, most), side) = (self.0[axis], own.sides()[axis].max(sides[axis]));
            let hi = own.0[axis].0.saturating_add(side).min(most);
            (hi.saturating_sub(side).max(least), hi)
        }))
    }
}

/// No line meets a parabola modulo a prime in three points, as Erdős saw.
pub fn in_general_position(
    choices: &mut Choices,
    points: Vec<Point>,
    limits: BoundingBox,
) -> Option<Vec<Point>> {
    if points.len() <= FEW_POINTS && is_in_general_position(&points) {
        return Some(points);
    }
    let count = points.len() as i64;
    // There is a prime between any number and its double.
    let area = limits.around(&points, [2 * count; 2]);
    let side = area.sides().into_iter().min()? + 1;
    let prime = (count..=side).rev().find(|&number| is_prime(number as u64))?;
    let [start, step, a, b, c] =
        [0, 1, 1, 0, 0].map(|least| i128::from(choices.pick(least, prime - 1)));
    let point = |k: i64| {
        let x = (start + step * i128::from(k)) % i128::from(prime);
        let y = ((a * x + b) % i128::from(prime) * x + c) % i128::from(prime);
        (area.0[0].0 + x as i64, area.0[1].0 + y as i64)
    };
    let mut points: Vec<Point> = (0..count).map(point).collect();
    choices.shuffle(&mut points);
    Some(points)
}

/// At least `count` of the shortest directions in the upper half-plane, by their angle.
fn directions(count: usize) -> Vec<Point> {
    // The fractions of a Farey sequence, of which there are about 0.3 times its order squared.
    let octant = |order: i64| {
        let next = move |&((a, b), (c, d)): &(Point, Point)| {
            let k = (order + b) / d;
            (a < b).then_some(((c, d), (k * c - a, k * d - b)))
        };
        std::iter::successors(Some(((0, 1), (1, order))), next)
            .map(|pair| pair.0)
            .collect::<Vec<_>>()
    };
    let mut orders = ((count * 4 / 5).isqrt().max(1) as i64..).map(octant);
    let slopes = orders.find(|slopes| 4 * (slopes.len() - 1) >= count).unwrap_or_default();
    let flat = slopes[..slopes.len() - 1].iter().map(|&(y, x)| (x, y));
    let quadrant: Vec<Point> = flat.chain(slopes[1..].iter().rev().copied()).collect();
    quadrant.iter().copied().chain(quadrant.iter().map(|&(x, y)| (-y, x))).collect()
}

/// As many corners as there are points, counterclockwise: some of those of a polygon whose sides
/// go once in each of several directions and once against it.
pub fn convex(choices: &mut Choices, points: &[Point], limits: BoundingBox) -> Option<Vec<Point>> {
    let count = Some(points.len()).filter(|&count| count >= 3)?;
    // An irregular polygon if there is room for it, and else about the smallest.
    let (mut corners, own) = [3, 1].into_iter().find_map(|variety: usize| {
        let half = (count * (variety + 3) / 4).div_ceil(2);
        let pool = directions(half * variety);
        let sides = places(choices, half, pool.len(), false).into_iter().map(|place| {
            let length = choices.range(1, variety) as i64;
            (pool[place].0 * length, pool[place].1 * length)
        });
        let sides: Vec<Point> = sides.collect();
        let round = sides.iter().copied().chain(sides.iter().map(|&(x, y)| (-x, -y)));
        let all: Vec<Point> = round
            .scan((0, 0), |at, (x, y)| Some(std::mem::replace(at, (at.0 + x, at.1 + y))))
            .collect();
        let corners: Vec<Point> =
            places(choices, count, all.len(), false).into_iter().map(|place| all[place]).collect();
        let own = BoundingBox::of(&corners);
        (0..2).all(|axis| own.sides()[axis] <= limits.sides()[axis]).then_some((corners, own))
    })?;
    let area = limits.around(points, own.sides());
    let [x, y] = [0, 1].map(|axis| {
        let (side, room) = (own.sides()[axis].max(1), area.sides()[axis]);
        let start = area.0[axis].0 + choices.pick(0, room % side);
        move |at: i64| start + (at - own.0[axis].0) * (room / side)
    });
    corners.iter_mut().for_each(|corner| *corner = (x(corner.0), y(corner.1)));
    Some(corners)
}

/// The points, made distinct, counterclockwise as a fan around the least or as two chains.
pub fn simple_polygon(
    choices: &mut Choices,
    mut points: Vec<Point>,
    limits: BoundingBox,
) -> Option<Vec<Point>> {
    let count = Some(points.len() as i64).filter(|&count| count >= 3)?;
    let [width, height] = limits.sides().map(|side| side + 1);
    // Room for twice as many points, in a square if the limits allow one.
    let wide = (2 * count).isqrt().max(2 * count / height).min(width);
    let area = limits.around(&points, [wide, 2 * count / wide]);
    let [(left, right), (bottom, top)] = area.0;
    let mut unused = (left..=right).flat_map(|x| (bottom..=top).map(move |y| (x, y)));
    let mut seen = FxHashSet::default();
    for point in &mut points {
        if !seen.insert(*point) {
            let any = (choices.pick(left, right), choices.pick(bottom, top));
            *point =
                if seen.insert(any) { any } else { unused.find(|&other| seen.insert(other))? };
        }
    }
    points.sort_unstable();
    let (first, last) = (points[0], points[points.len() - 1]);
    if choices.one_in(2) {
        points[1..].sort_by(|&a, &b| turn(first, b, a));
        // The way back to the first point passes those of the last ray from the far end.
        let far = points[points.len() - 1];
        let ray = points[1..]
            .iter()
            .rev()
            .take_while(|&&point| turn(first, far, point) == Ordering::Equal)
            .count();
        points[count as usize - ray..].reverse();
        return Some(points);
    }
    // Points on the line between the ends go with the lower chain, unless there is no upper one.
    let has_upper = points.iter().any(|&point| turn(first, last, point) == Ordering::Greater);
    let least_turn = if has_upper { Ordering::Greater } else { Ordering::Equal };
    let is_upper = |&point: &Point| point != first && turn(first, last, point) >= least_turn;
    let (upper, lower): (Vec<Point>, Vec<Point>) = points.into_iter().partition(is_upper);
    Some(lower.into_iter().chain(upper.into_iter().rev()).collect())
}
