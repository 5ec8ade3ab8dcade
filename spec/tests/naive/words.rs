//! Words such as `distinct`, `bipartite` and `convex polygon`, alone and in random pairs.

use gainsay_core::choices::Choices;
use gainsay_spec::Spec;

use crate::{Judged, assert_agrees, assert_reads, line, lists, rounds};

/// A constraint, and what it says of an input's two sequences.
type Word = (&'static str, fn(&[i64], &[i64]) -> bool);
type Input = (String, Vec<i64>, Vec<i64>);
type Point = (i64, i64);

fn judged(inputs: &[Input], words: &[Word]) -> Judged {
    inputs
        .iter()
        .map(|(text, a, b)| (text.clone(), words.iter().all(|word| word.1(a, b))))
        .collect()
}

fn parse(lines: &str, words: &[Word]) -> Spec {
    let text = words.iter().fold(lines.to_string(), |text, word| format!("{text}; {}", word.0));
    Spec::parse(&text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

fn assert_words_agree(lines: &str, inputs: &[Input], words: &[Word]) {
    let choices = &mut Choices::random(3, 0);
    let pairs: Vec<_> =
        (0..rounds(10)).map(|_| vec![choices.one_of(words), choices.one_of(words)]).collect();
    for some in words.iter().map(|&word| vec![word]).chain(pairs) {
        assert_agrees(parse(lines, &some), &judged(inputs, &some));
    }
}

fn each_pair<T: Copy>(items: &[T], holds: impl Fn(T, T) -> bool) -> bool {
    (0..items.len()).all(|later| items[..later].iter().all(|&earlier| holds(earlier, items[later])))
}

fn times(values: &[i64], value: i64) -> usize {
    values.iter().filter(|&&own| own == value).count()
}

fn is_subsequence(part: &[i64], whole: &[i64]) -> bool {
    let kept = |mask: usize| {
        whole.iter().enumerate().filter(move |(k, _)| mask >> k & 1 == 1).map(|(_, own)| own)
    };
    (0..1 << whole.len()).any(|mask| kept(mask).eq(part))
}

fn pairs_of_lists(
    values: std::ops::RangeInclusive<i64>,
    lengths: [usize; 2],
    text: fn(&[i64], &[i64]) -> String,
) -> Vec<Input> {
    let [first, second] = lengths.map(|most| {
        (1..=most).flat_map(|length| lists(length, values.clone())).collect::<Vec<_>>()
    });
    first
        .iter()
        .flat_map(|a| second.iter().map(move |b| (text(a, b), a.clone(), b.clone())))
        .collect()
}

#[test]
fn words_about_lists_mean_what_they_say() {
    let inputs = pairs_of_lists(1..=3, [3, 3], |a, b| {
        format!("{} {}\n{}{}", a.len(), b.len(), line(a), line(b))
    });
    let words: &[Word] = &[
        ("b is distinct", |_, b| each_pair(b, |x, y| x != y)),
        ("a is sorted", |a, _| each_pair(a, |x, y| x <= y)),
        ("b is decreasing", |_, b| each_pair(b, |x, y| x > y)),
        ("a is a permutation", |a, _| (1..=a.len()).all(|x| a.contains(&(x as i64)))),
        ("b is a palindrome", |_, b| b.iter().rev().eq(b)),
        ("b is prime", |_, b| !b.contains(&1)),
        ("a is odd", |a, _| !a.contains(&2)),
        ("b is coprime", |_, b| times(b, 2) < 2 && times(b, 3) < 2),
        ("b in a", |a, b| b.iter().all(|x| a.contains(x))),
        ("b not in a", |a, b| b.iter().all(|x| !a.contains(x))),
        ("count(a, b) = 1", |a, b| b.iter().all(|&x| times(a, x) == 1)),
        ("b[1] in {1, 3}", |_, b| b[0] != 2),
        ("b[m] = 2", |_, b| b.last() == Some(&2)),
        ("b is a subsequence of a", |a, b| is_subsequence(b, a)),
        ("a is a subsequence of b", |a, b| is_subsequence(a, b)),
        ("b is a substring of a", |a, b| a.windows(b.len()).any(|part| part == b)),
        ("b is a permutation of a", |a, b| (1..=3).all(|x| times(a, x) == times(b, x))),
        ("every value of b appears", |_, b| (1..=3).all(|x| b.contains(&x))),
        ("every value of a appears at most 2 times", |a, _| (1..=3).all(|x| times(a, x) <= 2)),
    ];
    let lines = "n m: 1..3\na[n]: 1..3\nb[m]: 1..3";
    assert_words_agree(lines, &inputs, words);
}

#[test]
fn strings_compare_as_wholes() {
    fn number(digits: &[i64]) -> i64 {
        digits.iter().fold(0, |number, digit| number * 10 + digit)
    }
    let inputs = pairs_of_lists(0..=2, [3, 3], |s, t| (line(s) + &line(t)).replace(' ', ""));
    let words: &[Word] = &[
        ("s <= t", |s, t| number(s) <= number(t)),
        ("t < s", |s, t| number(t) < number(s)),
        ("s != t", |s, t| s != t),
        ("s = t or |s| = 1", |s, t| s == t || s.len() == 1),
        ("11 <= t < 201", |_, t| (11..201).contains(&number(t))),
        ("t > |s|", |s, t| number(t) > s.len() as i64),
        ("s != \"01\"", |s, _| s != [0, 1]),
        ("s[i] != t[i]", |s, t| s.iter().zip(t).all(|(x, y)| x != y)),
        ("t[1] != 0", |_, t| t[0] != 0),
        ("sum(s) = 3", |s, _| s.iter().sum::<i64>() == 3),
        ("count(t, 1) = 1", |_, t| times(t, 1) == 1),
        ("t[i] in s", |s, t| t.iter().all(|x| s.contains(x))),
        ("t is a subsequence of s", |s, t| is_subsequence(t, s)),
    ];
    assert_words_agree("s: [012], 1..3\nt: [012], 1..3", &inputs, words);
    let letters = |text: &str| text.replace('0', "a").replace('1', "b").replace('2', "c");
    let inputs: Vec<Input> =
        inputs.into_iter().map(|(text, s, t)| (letters(&text), s, t)).collect();
    let words: &[Word] = &[
        ("s < t", |s, t| s < t),
        ("t <= \"bb\"", |_, t| t <= &[1, 1][..]),
        ("s >= t", |s, t| s >= t),
    ];
    assert_words_agree("s: [abc], 1..3\nt: [abc], 1..3", &inputs, words);
}

fn rows_of(values: &[i64]) -> Input {
    let text = format!("{}\n{}", values.len() / 2, values.chunks(2).map(line).collect::<String>());
    let (a, b) = values.chunks(2).map(|pair| (pair[0], pair[1])).unzip();
    (text, a, b)
}

fn zipped(a: &[i64], b: &[i64]) -> Vec<Point> {
    a.iter().copied().zip(b.iter().copied()).collect()
}

fn reaches(u: &[i64], v: &[i64], from: i64, to: i64) -> bool {
    let step = |seen: Vec<i64>, _| {
        (1..=3)
            .filter(|&node| {
                seen.contains(&node)
                    || zipped(u, v).iter().any(|edge| edge.1 == node && seen.contains(&edge.0))
            })
            .collect()
    };
    (0..3).fold(vec![from], step).contains(&to)
}

#[test]
fn words_about_edges_and_intervals_mean_what_they_say() {
    let inputs: Vec<Input> =
        (0..=3).flat_map(|rows| lists(2 * rows, 1..=3)).map(|values| rows_of(&values)).collect();
    let words: &[Word] = &[
        ("simple", |u, v| {
            each_pair(&zipped(u, v), |a, b| a != b) && u.iter().zip(v).all(|(u, v)| u != v)
        }),
        ("connected", |u, v| (1..=3).all(|to| reaches(&[u, v].concat(), &[v, u].concat(), 1, to))),
        ("acyclic", |u, v| zipped(u, v).iter().all(|edge| !reaches(u, v, edge.1, edge.0))),
        ("bipartite", |u, v| {
            (0..16).any(|side| zipped(u, v).iter().all(|(u, v)| (side >> u ^ side >> v) & 1 == 1))
        }),
        ("1 reaches 3", |u, v| reaches(u, v, 1, 3)),
        ("2 reaches all", |u, v| (1..=3).all(|to| reaches(u, v, 2, to))),
        ("all reach 3", |u, v| (1..=3).all(|from| reaches(u, v, from, 3))),
        ("strongly connected", |u, v| {
            (1..=3).all(|node| reaches(u, v, 1, node) && reaches(u, v, node, 1))
        }),
        ("distinct", |u, v| each_pair(&zipped(u, v), |a, b| a != b)),
        ("(u, v) != (2, 1)", |u, v| !zipped(u, v).contains(&(2, 1))),
        ("(u[i-1], v[i-1]) < (u, v)", |u, v| each_pair(&zipped(u, v), |a, b| a < b)),
    ];
    assert_words_agree("m: 0..3\nrepeat m: u v: 1..3, directed graph", &inputs, words);
    let words: &[Word] = &[
        ("disjoint", |l, r| {
            each_pair(&zipped(l, r), |a, b| a.1 < b.0 || b.1 < a.0)
                && l.iter().zip(r).all(|(l, r)| l <= r)
        }),
        ("nonoverlapping, l < r", |l, r| {
            each_pair(&zipped(l, r), |a, b| a.1 <= b.0 || b.1 <= a.0)
                && l.iter().zip(r).all(|(l, r)| l < r)
        }),
        ("r[i-1] < l <= r", |l, r| {
            r.iter().zip(l.iter().skip(1)).all(|(r, l)| r < l)
                && l.iter().zip(r).all(|(l, r)| l <= r)
        }),
        ("r[i] >= l[i+1]", |l, r| r.iter().zip(l.iter().skip(1)).all(|(r, l)| r >= l)),
        ("l is increasing", |l, _| each_pair(l, |a, b| a < b)),
    ];
    assert_words_agree("m: 0..3\nrepeat m: l r: 1..3", &inputs, words);
}

fn cross(o: Point, a: Point, b: Point) -> i64 {
    (a.0 - o.0) * (b.1 - o.1) - (a.1 - o.1) * (b.0 - o.0)
}

fn sides(points: &[Point]) -> Vec<[Point; 2]> {
    (0..points.len()).map(|k| [points[k], points[(k + 1) % points.len()]]).collect()
}

fn is_simple(points: &[Point]) -> bool {
    let is_inside =
        |p: Point, [a, b]: [Point; 2]| cross(a, b, p) == 0 && a.min(b) < p && p < a.max(b);
    let parts = |[a, b]: [Point; 2], [c, d]: [Point; 2]| cross(a, b, c) * cross(a, b, d) < 0;
    each_pair(points, |a, b| a != b)
        && points.iter().all(|&p| sides(points).into_iter().all(|side| !is_inside(p, side)))
        && each_pair(&sides(points), |s, t| !(parts(s, t) && parts(t, s)))
}

#[test]
fn words_about_points_mean_what_they_say() {
    let words: &[Word] = &[
        ("general position", |x, y| {
            let points = zipped(x, y);
            (0..points.len()).all(|k| each_pair(&points[..k], |a, b| cross(a, b, points[k]) != 0))
        }),
        ("simple polygon", |x, y| is_simple(&zipped(x, y))),
        ("simple polygon, clockwise", |x, y| {
            is_simple(&zipped(x, y))
                && sides(&zipped(x, y)).iter().map(|&[a, b]| cross((0, 0), a, b)).sum::<i64>() < 0
        }),
        ("convex polygon", |x, y| {
            let points = zipped(x, y);
            let on_side = |[a, b]: [Point; 2], sign: i64| {
                points.iter().filter(|&&p| cross(a, b, p) * sign > 0).count() == points.len() - 2
            };
            [1, -1]
                .into_iter()
                .any(|sign| sides(&points).into_iter().all(|side| on_side(side, sign)))
        }),
    ];
    let triangles: Vec<Input> = lists(6, 0..=2).iter().map(|values| rows_of(values)).collect();
    let choices = &mut Choices::random(5, 0);
    let mut any =
        || rows_of(&(0..2 * choices.range(4, 8)).map(|_| choices.pick(0, 4)).collect::<Vec<_>>());
    let larger: Vec<Input> = (0..rounds(20_000)).map(|_| any()).collect();
    for word in words.chunks(1) {
        assert_agrees(parse("n: 3..3\nrepeat n: x y: 0..2", word), &judged(&triangles, word));
        assert_reads(&parse("n: 3..9\nrepeat n: x y: 0..4", word), &judged(&larger, word));
    }
}

#[test]
fn ways_through_a_maze_are_there() {
    // Two rows of three: 0 is a wall, 1 the floor, and 2 the letter S.
    fn joined(cells: &[i64], from: usize, to: usize) -> bool {
        let touch = |a: usize, b: usize| (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3) <= 1;
        let step = |seen: Vec<usize>, _| {
            (0..6).filter(|&a| cells[a] > 0 && seen.iter().any(|&b| touch(a, b))).collect()
        };
        cells[from] > 0 && (0..6).fold(vec![from], step).contains(&to)
    }
    let text = |cells: &[i64]| {
        cells
            .chunks(3)
            .map(|row| {
                row.iter().map(|&cell| ['#', '.', 'S'][cell as usize]).collect::<String>() + "\n"
            })
            .collect()
    };
    let inputs: Vec<Input> =
        lists(6, 0..=2).into_iter().map(|cells| (text(&cells), cells, Vec::new())).collect();
    let words: &[Word] = &[
        ("(1, 1) reaches (2, 3) avoiding '#'", |g, _| joined(g, 0, 5)),
        ("'S' reaches (1, 3) avoiding '#'", |g, _| {
            g.contains(&2) && (0..6).all(|cell| g[cell] != 2 || joined(g, cell, 2))
        }),
        ("(2, 1) reaches 'S' avoiding '#'", |g, _| {
            (0..6).any(|cell| g[cell] == 2 && joined(g, 3, cell))
        }),
        ("'S' reaches all avoiding '#'", |g, _| {
            g.contains(&2) && (0..36).all(|k| g[k / 6] * g[k % 6] == 0 || joined(g, k / 6, k % 6))
        }),
        ("count(g, 'S') = 1", |g, _| times(g, 2) == 1),
        ("g[2][2] = '#'", |g, _| g[4] == 0),
        ("every value appears", |g, _| (0..3).all(|letter| g.contains(&letter))),
    ];
    assert_words_agree("g[2][3]: [.#S]", &inputs, words);
}
