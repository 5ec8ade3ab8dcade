//! Large cases of a spec shrink to the least size, also where enumeration doesn't reach.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use gainsay_core::budget::NEVER;
use gainsay_core::choices::Choices;
use gainsay_core::format::{Format, Input};
use gainsay_core::generator::{Draw, Generator};
use gainsay_harness::finding::{Failure, Finding, Verdict};
use gainsay_harness::inputs::{Grammar, Inputs};
use gainsay_harness::shrink::{Resume, shrink};
use gainsay_spec::Spec;
use gainsay_spec::SpecGenerator;

fn numbers(input: &Input) -> Vec<usize> {
    input.text().split_whitespace().map(|token| token.parse().unwrap()).collect()
}

/// What three failing cases of over 200 numbers shrink to.
fn shrunk(text: &str, fails: impl Fn(&[usize]) -> bool) -> Vec<Vec<usize>> {
    let spec = Arc::new(Spec::parse(text).unwrap());
    let generator = Arc::new(SpecGenerator::new(spec.clone()).unwrap());
    let grammar = Some(Grammar { format: spec.clone(), generator: generator.clone() });
    let inputs = Inputs { grammar, ..Inputs::default() };
    let runs = AtomicUsize::new(0);
    let probe = |input: Input| {
        runs.fetch_add(1, Ordering::Relaxed);
        let (kind, empty) = (Verdict::Wa.into(), String::new);
        let failure = Failure {
            kind,
            detail: empty(),
            expected: None,
            actual: empty(),
            stderr: empty(),
            dialogue: String::new(),
            is_fresh: false,
        };
        Ok(fails(&numbers(&input)).then_some(Finding { input, failure }))
    };
    let draw = Draw { profile: 0, size: 65, company: 1 };
    let drawn = (0..1000).map(|index| {
        spec.packing().single(generator.draw(draw, &mut Choices::random(1, index)).unwrap())
    });
    let large =
        drawn.filter(|input| input.size().tokens > 200).filter_map(|input| probe(input).unwrap());
    let least = |finding| {
        let deadline = Instant::now() + Duration::from_secs(600);
        let steps = shrink(&inputs, finding, &probe, Resume::default(), deadline, &NEVER).steps;
        numbers(&steps.last().unwrap().input)
    };
    let results: Vec<_> = large.take(3).map(least).collect();
    assert_eq!(results.len(), 3);
    assert!(runs.into_inner() < 3 * 20_000);
    results
}

/// The number of edges from node 1 to each node.
fn depths(nodes: usize, edges: &[usize], width: usize) -> Vec<usize> {
    let mut near = vec![Vec::new(); nodes + 1];
    for edge in edges.chunks(width) {
        near[edge[0]].push(edge[1]);
        near[edge[1]].push(edge[0]);
    }
    let (mut depths, mut queue) = (vec![0; nodes + 1], std::collections::VecDeque::from([1]));
    while let Some(node) = queue.pop_front() {
        for &next in &near[node] {
            if next != 1 && depths[next] == 0 {
                depths[next] = depths[node] + 1;
                queue.push_back(next);
            }
        }
    }
    depths
}

#[test]
fn a_tree_shrinks_to_the_fewest_nodes() {
    let has_three_at_depth_six = |tree: &[usize]| {
        depths(tree[0], &tree[1..], 2).iter().filter(|&&depth| depth == 6).count() >= 3
    };
    for tree in shrunk("n: 1..2e5\nrepeat n-1: u v: tree", has_three_at_depth_six) {
        assert_eq!(tree[0], 9, "{tree:?}");
    }
}

#[test]
fn a_connected_graph_shrinks_to_the_fewest_nodes_and_edges() {
    let spec = "n m: 2..1e5\nrepeat m: u v w: 1..n, w in 1..1e9, simple connected graph";
    let is_deep_with_a_cycle =
        |graph: &[usize]| graph[1] >= graph[0] && depths(graph[0], &graph[2..], 3).contains(&6);
    for graph in shrunk(spec, is_deep_with_a_cycle) {
        assert_eq!(graph[..2], [8, 8], "{graph:?}");
    }
}

#[test]
fn a_permutation_shrinks_to_the_pattern_that_fails() {
    let has_eight_falling =
        |list: &[usize]| list[1..].windows(8).any(|part| part.is_sorted_by(|a, b| a > b));
    for list in shrunk("n: 1..2e5\np[n]: permutation", has_eight_falling) {
        assert_eq!(list, [8, 8, 7, 6, 5, 4, 3, 2, 1]);
    }
}

#[test]
fn queries_keep_pointing_at_their_elements() {
    let spec = "n q: 1..2e5\na[n]: 0..1e9\nrepeat q: l r: 1 <= l <= r <= n";
    let asks_for_a_large_range = |case: &[usize]| {
        let (a, queries) = case[2..].split_at(case[0]);
        queries.chunks(2).any(|range| {
            range[0] > 1 && a[range[0] - 1..range[1]].iter().sum::<usize>() > 4_000_000_000
        })
    };
    for case in shrunk(spec, asks_for_a_large_range) {
        assert_eq!((&case[..2], &case[8..]), (&[6, 1][..], &[2, 6][..]), "{case:?}");
    }
}
