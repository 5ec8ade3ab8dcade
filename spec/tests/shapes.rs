//! The shapes of a spec: each is valid, reaches the limits, and is what its name says.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gainsay_core::choices::Choices;
use gainsay_core::format::{Format, Input};
use gainsay_core::generator::{Dictionary, Draw, FULL_SIZE, Generator};
use gainsay_core::scan::Strictness;
use gainsay_spec::{Spec, SpecGenerator};

const ARRAY: &str = "n: 1..2e4\na[n]: 1..1e9";
const GRAPH: &str = "n m: 2 <= n <= 1000, 1 <= m <= 2000\nrepeat m: a b c: 1 <= a, b <= n, 1 <= c <= 1e9, directed graph";

fn generator(text: &str) -> SpecGenerator {
    SpecGenerator::new(Arc::new(Spec::parse(text).unwrap())).unwrap()
}

fn input(text: &str, name: &str) -> Input {
    let generator = generator(text);
    let shape = generator.shapes().iter().find(|shape| shape.name == name).expect(name);
    let packing = generator.spec().packing();
    shape.input(&generator, &packing, FULL_SIZE, &mut Choices::random(1, 0)).unwrap()
}

fn numbers(text: &str) -> Vec<Vec<i64>> {
    let row = |line: &str| line.split(' ').map(|token| token.parse().unwrap()).collect();
    text.lines().map(row).collect()
}

fn rows(text: &str, name: &str) -> Vec<Vec<i64>> {
    numbers(input(text, name).text())
}

fn list(name: &str) -> Vec<i64> {
    rows(ARRAY, name).remove(1)
}

#[test]
fn every_shape_of_every_spec_is_valid() {
    for text in include_str!("specs.txt").split("\n\n") {
        let generator = generator(text);
        let (spec, mut names) = (generator.spec(), HashSet::new());
        for (index, shape) in generator.shapes().iter().enumerate() {
            assert!(names.insert(&shape.name), "{text}\n{}", shape.name);
            for size in [0, 12, 45] {
                let mut choices = Choices::random(size.into(), index as u64);
                let input = shape.input(&generator, &spec.packing(), size, &mut choices);
                let input = input.unwrap_or_else(|error| panic!("{text}\n{}: {error}", shape.name));
                let read = spec.read(input.text().as_bytes(), Strictness::Strict);
                assert!(read.is_ok(), "{text}\n{}\n{}", shape.name, input.text());
            }
        }
    }
}

#[test]
fn lists_are_what_their_names_say() {
    assert_eq!(list("all-greatest"), [1_000_000_000; 20_000]);
    assert!(list("sorted").is_sorted_by(|a, b| a < b));
    assert!(list("reversed").is_sorted_by(|a, b| a > b));
    let pipe = list("organ-pipe");
    assert!(pipe[..10_000].is_sorted() && pipe[10_000..].is_sorted_by(|a, b| a > b));
    assert_eq!(list("last-greatest")[19_998..], [1, 1_000_000_000]);
    assert_eq!(list("primes")[0], 999_999_937);
    assert_eq!(list("short-and-huge").len(), 10);
    assert_eq!(list("few-values").iter().collect::<HashSet<_>>().len(), 3);
}

#[test]
fn only_the_shapes_that_suit_a_spec_are_listed() {
    let has = |text, name: &str| generator(text).shapes().iter().any(|shape| shape.name == name);
    assert!(has(GRAPH, "hub") && !has(ARRAY, "hub") && !has(ARRAY, "thue-morse"));
    assert!(!has("n: 1..50\na[n]: 1..1e9", "anti-unordered-map"));
    assert!(!has("n: 1..1e5\na[n]: 1..1e9, sorted", "reversed"));
    assert!(has("s: [a-z], 1..2e4\nt: [a-z], 1..1e4, substring of s, t != s", "fibonacci"));
}

#[test]
fn counts_are_set_against_each_other() {
    let strings = "s: [a-z], 1..1000\nt: [a-z], 1..1000";
    assert_eq!(input(strings, "all-equal-half-t").text(), format!("{:a<1000}\n{:a<500}\n", "", ""));
    let grid = "n m: 1..1e4, n*m <= 1e4\ng[n][m]: 0..1";
    let sizes = |name| rows(grid, name).remove(0);
    assert_eq!(
        [sizes("random"), sizes("least-n"), sizes("least-m")],
        [[100, 100], [1, 10_000], [10_000, 1]]
    );
    assert_eq!(rows(GRAPH, "path")[0], [1000, 999]);
    assert_eq!(rows(GRAPH, "dense")[0], [64, 2000]);
}

#[test]
fn a_file_is_filled_with_cases() {
    let text = "t cases: 1..1000\nn: 1..1e4\na[n]: 1..9\nsum n <= 3e4";
    let loads = |name| input(text, name).cases().iter().map(|c| c.load[0]).collect::<Vec<_>>();
    assert_eq!(loads("random"), [10_000; 3]);
    assert_eq!(loads("many-cases"), [30; 1000]);
    assert_eq!(loads("many-tiny-cases"), [1; 1000]);
    assert_eq!(loads("some-cases"), [300; 100]);
}

#[test]
fn queries_and_grids_take_their_shapes() {
    let text = "n q: 1..99\na[n]: 1..9\nrepeat q: l r: 1 <= l <= r <= n";
    assert!(rows(text, "full-queries")[2..].iter().all(|query| query == &[1, 99]));
    assert!(rows(text, "point-queries")[2..].iter().all(|query| query[0] == query[1]));
    assert_eq!(rows(text, "chained-queries")[2..4], [[1, 2], [2, 3]]);
    assert_eq!(input("g[4][3]: [.#]", "snake").text(), "...\n##.\n...\n.##\n");
}

#[test]
fn a_hub_is_relaxed_once_for_each_way_to_it() {
    let mut distances = HashMap::from([(1, 0)]);
    let mut relaxations = HashMap::new();
    for edge in &rows(GRAPH, "hub")[1..] {
        let Some(way) = distances.get(&edge[0]).map(|start| start + edge[2]) else { continue };
        if distances.get(&edge[1]).is_none_or(|&known| way < known) {
            distances.insert(edge[1], way);
            *relaxations.entry(edge[1]).or_insert(0) += 1;
        }
    }
    assert_eq!(relaxations.values().max(), Some(&500));
}

#[test]
fn default_trees_are_seldom_paths() {
    let generator = generator("n: 50..99\nrepeat n-1: u v: tree");
    let is_path = |index| {
        let draw = Draw { profile: 0, size: 50, company: 1 };
        let case = generator.draw(draw, &mut Choices::random(1, index)).unwrap();
        let ends = numbers(&case.text)[1..].concat();
        ends.iter().all(|end| ends.iter().filter(|&other| other == end).count() <= 2)
    };
    assert!((3..25).contains(&(0..200).filter(|&index| is_path(index)).count()));
}

/// How many elements a quicksort looks at, given how it picks its pivot's value.
fn quicksort_steps(mut values: Vec<i64>, pivot: fn(&[i64]) -> i64) -> usize {
    let (mut steps, mut ranges) = (0, vec![(0, values.len())]);
    while let Some((start, end)) = ranges.pop() {
        let part = &mut values[start..end];
        if part.len() > 3 {
            steps += part.len();
            let (pivot, mut left, mut right) = (pivot(part), 0, part.len() - 1);
            loop {
                left += part[left..].iter().take_while(|&&value| value < pivot).count();
                right -= part[..=right].iter().rev().take_while(|&&value| value > pivot).count();
                if left >= right {
                    break;
                }
                part.swap(left, right);
                (left, right) = (left + 1, right - 1);
            }
            let cut = start + left.max(1);
            ranges.extend([(start, cut), (cut, end)]);
        }
    }
    steps
}

#[test]
fn the_attacks_on_quicksorts_make_them_quadratic() {
    let middle: fn(&[i64]) -> i64 = |part| part[(part.len() - 1) / 2];
    let median: fn(&[i64]) -> i64 = |part| {
        let mut three = [part[0], part[part.len() / 2], part[part.len() - 1]];
        three.sort_unstable();
        three[1]
    };
    for (name, pivot) in [("anti-middle-pivot", middle), ("anti-median-of-three", median)] {
        let steps = |name| quicksort_steps(rows("n: 1..4000\na[n]: 1..1e9", name).remove(1), pivot);
        assert!(steps(name) > 20 * steps("random"), "{name}: {}", steps(name));
    }
}

#[test]
fn thue_morse_strings_collide_modulo_two_to_the_64() {
    let input = input("s: [a-z], 1..5000\nt: [a-z], 1..5000", "thue-morse");
    let (s, t) = input.text().trim_end().split_once('\n').unwrap();
    let hash = |text: &str| {
        text.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte.into()))
    };
    assert!(s != t && hash(s) == hash(t));
}

fn default_draws(text: &str, dictionary: &Dictionary, size: u32, count: u64) -> Vec<String> {
    let (generator, draw) = (generator(text), Draw { profile: 0, size, company: 1 });
    let case = |index| generator.draw_with(draw, dictionary, &mut Choices::random(1, index));
    (0..count).map(|index| case(index).unwrap().text).collect()
}

#[test]
fn large_values_are_related_now_and_then() {
    let draws = default_draws("a b c: 1..1e18", &Dictionary::default(), FULL_SIZE, 40_000);
    let draws: Vec<Vec<i64>> = draws.iter().map(|text| numbers(text).remove(0)).collect();
    let is_odd = |value: i64| (1 << 32..999 * 10i64.pow(15)).contains(&value) && value % 10 > 1;
    type Relation = fn(i64, i64, i64) -> bool;
    let relations: [Relation; 5] = [
        |a, b, _| a == b,
        |a, b, _| a + 1 == b,
        |a, b, c| a + b == c,
        |a, b, _| a * 3 == b,
        |a, _, _| (a + 1).isqrt().pow(2) == a + 1 && (a + 1).count_ones() > 1,
    ];
    for (index, holds) in relations.into_iter().enumerate() {
        assert!(draws.iter().any(|v| is_odd(v[0]) && holds(v[0], v[1], v[2])), "relation {index}");
    }
}

#[test]
fn a_dictionary_gives_counts_values_and_words() {
    let (values, words) = (vec![998_244_353], vec!["dream".to_string()]);
    let dictionary = Dictionary { values, counts: vec![1000], words };
    let text =
        default_draws("n: 1..2e5\na[n]: 1..1e9\ns: [a-z], 1..20", &dictionary, 30, 100).concat();
    for part in ["\n1000\n", "\n1001\n", " 998244353 ", " 998244352 ", "dream"] {
        assert!(text.contains(part), "{part}");
    }
}
