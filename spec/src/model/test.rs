//! Rules about whole lists, strings and repeats.

use std::cmp::Ordering;

use super::geometry::{self, Point};
use super::graph;
use super::primes::are_coprime;
use super::ways::{Adjacency, Maze, Spot};

/// Each takes the sequences, and after a semicolon the numbers, that its comment names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// A string, and another or `;` a number. It may be less, equal or greater as `allowed` says.
    Compare {
        as_numbers: bool,
        allowed: [bool; 3],
    },
    /// The part, the whole.
    Subsequence,
    Substring,
    /// Two sequences.
    Rearrangement,
    /// Values; how many there could be, and the least and the most times that each comes.
    Occurrences,
    /// Values.
    Coprime,
    /// Starts, ends. The next interval starts at least `gap` after one has ended.
    Disjoint {
        gap: i64,
    },
    /// x, y.
    GeneralPosition,
    /// x, y.
    Polygon {
        is_convex: bool,
        is_clockwise: Option<bool>,
    },
    /// The first ends of edges, the second ends.
    Bipartite,
    /// The first ends of edges, the second ends; the first node, the last, and those of the spots.
    Reach {
        is_directed: bool,
        from: Spot,
        to: Spot,
    },
    /// Cells, the symbols of walls; the width, and what the spots take.
    Way {
        from: Spot,
        to: Spot,
    },
}

impl Test {
    pub fn holds(self, sequences: &[&[i64]], numbers: &[i128]) -> bool {
        let (first, second) = (sequences[0], sequences[sequences.len() - 1]);
        let pairs = || first.iter().copied().zip(second.iter().copied()).collect::<Vec<Point>>();
        match self {
            Test::Compare { as_numbers, allowed } => {
                let order = match numbers {
                    [number] if *number < 0 => Ordering::Greater,
                    [number] => compare_numbers(first, &digits(*number)),
                    _ if as_numbers => compare_numbers(first, second),
                    _ => first.cmp(second),
                };
                allowed[(order as isize + 1) as usize]
            }
            Test::Subsequence => {
                let mut rest = second.iter();
                first.iter().all(|value| rest.any(|other| other == value))
            }
            Test::Substring => is_substring(first, second),
            Test::Rearrangement => sorted(first) == sorted(second),
            Test::Occurrences => occur(&sorted(first), numbers[0], numbers[1]..=numbers[2]),
            Test::Coprime => are_coprime(first),
            Test::Disjoint { gap } => {
                let is_apart =
                    |two: &[Point]| i128::from(two[0].1) + i128::from(gap) <= two[1].0.into();
                sorted(&pairs()).windows(2).all(is_apart)
            }
            Test::GeneralPosition => geometry::is_in_general_position(&pairs()),
            Test::Polygon { is_convex, is_clockwise } => {
                let points = pairs();
                let turns_right = geometry::winding(&points) == Ordering::Less;
                let is_fit = if is_convex { geometry::is_convex } else { geometry::is_simple };
                is_clockwise != Some(!turns_right) && is_fit(&points)
            }
            Test::Bipartite => {
                let (nodes, edges) = graph::renumbered(pairs().iter().map(|&(u, v)| [u, v]));
                graph::sides(nodes, &edges).1
            }
            Test::Reach { is_directed, from, to } => {
                reaches(&pairs(), is_directed, [from, to], numbers)
            }
            Test::Way { from, to } => {
                let maze = Maze { cells: first, width: numbers[0] as usize, walls: second };
                let (starts, goals) = way_ends(&maze, [from, to], &numbers[1..]);
                maze.leads(&starts, &goals)
            }
        }
    }
}

/// The cells that must each get to one of the others, and those others.
pub fn way_ends(maze: &Maze, spots: [Spot; 2], numbers: &[i128]) -> (Vec<usize>, Vec<usize>) {
    let mut numbers = numbers.iter().copied();
    let [from, to] = spots.map(|spot| maze.cells_of(spot, &mut numbers));
    match spots[1] {
        // Every open cell is then joined to every other.
        Spot::All => ([&from[..], &to].concat(), from.into_iter().take(1).collect()),
        _ => (from, to),
    }
}

/// The codes of a number's digits.
pub fn digits(number: i128) -> Vec<i64> {
    number.to_string().bytes().map(i64::from).collect()
}

pub fn without_leading_zeros(digits: &[i64]) -> &[i64] {
    &digits[digits.iter().take_while(|&&digit| digit == i64::from(b'0')).count()..]
}

fn compare_numbers(a: &[i64], b: &[i64]) -> Ordering {
    let (a, b) = (without_leading_zeros(a), without_leading_zeros(b));
    (a.len(), a).cmp(&(b.len(), b))
}

fn sorted<T: Ord + Clone>(values: &[T]) -> Vec<T> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted
}

/// The search of Knuth, Morris and Pratt.
fn is_substring(part: &[i64], whole: &[i64]) -> bool {
    let mut borders = vec![0; part.len() + 1];
    let advance = |borders: &[usize], mut matched: usize, value: i64| {
        while matched > 0 && part[matched] != value {
            matched = borders[matched];
        }
        matched + usize::from(part[matched] == value)
    };
    for end in 1..part.len() {
        borders[end + 1] = advance(&borders, borders[end], part[end]);
    }
    let mut matched = 0;
    part.is_empty()
        || whole.iter().any(|&value| {
            matched = advance(&borders, matched, value);
            matched == part.len()
        })
}

fn occur(mut sorted: &[i64], values: i128, times: std::ops::RangeInclusive<i128>) -> bool {
    let mut absent = values;
    while let Some(value) = sorted.first() {
        let run = sorted.iter().take_while(|other| *other == value).count();
        if !times.contains(&(run as i128)) {
            return false;
        }
        (sorted, absent) = (&sorted[run..], absent - 1);
    }
    absent <= 0 || times.contains(&0)
}

fn reaches(edges: &[Point], is_directed: bool, spots: [Spot; 2], numbers: &[i128]) -> bool {
    let (first, last, named) = (numbers[0], numbers[1], &numbers[2..]);
    if !named.iter().all(|node| (first..=last).contains(node)) {
        return false;
    }
    // A loop gives each end of the way a new number, whether it has edges or not.
    let ends = [named.first(), named.last()].map(|node| *node.unwrap_or(&first) as i64);
    let all = ends.iter().map(|&node| [node, node]).chain(edges.iter().map(|&(u, v)| [u, v]));
    let (nodes, edges) = graph::renumbered(all);
    let reached = |way: usize| {
        let ways: &[usize] = if is_directed { &[0, 1][way..=way] } else { &[0, 1] };
        Adjacency::new(nodes, &edges, ways).reached(edges[0][0])
    };
    let reaches_all = |way: usize| reached(way).len() as i128 > last - first;
    match spots {
        [Spot::All, Spot::All] => reaches_all(0) && reaches_all(1),
        [Spot::All, _] => reaches_all(1),
        [_, Spot::All] => reaches_all(0),
        _ => reached(0).iter().any(|&(node, _)| node == edges[1][0]),
    }
}
