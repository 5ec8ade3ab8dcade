//! What a spec's generator reaches: its sizes, shapes and limits, and every case of a small spec.

use std::collections::HashSet;
use std::sync::Arc;

use gainsay_core::choices::Choices;
use gainsay_core::format::Case;
use gainsay_core::generator::{Draw, Generator, Unsatisfied};
use gainsay_core::odometer::Odometer;
use gainsay_spec::Spec;
use gainsay_spec::SpecGenerator;

const ARRAY: &str = "t cases: 1..1e4\nn: 1..2e5\na[n]: -1e18..1e18\nsum n <= 2e5";

fn try_generator(text: &str) -> Result<SpecGenerator, Unsatisfied> {
    SpecGenerator::new(Arc::new(Spec::parse(text).unwrap()))
}

fn draws(text: &str, profile: &str, size: u32, company: usize, count: u64) -> Vec<Case> {
    let generator = try_generator(text).unwrap();
    let profile = generator.profiles().iter().position(|known| known.name == profile).unwrap();
    let draw =
        |index| generator.draw(Draw { profile, size, company }, &mut Choices::random(1, index));
    (0..count).map(|index| draw(index).unwrap()).collect()
}

fn numbers(case: &Case) -> Vec<i64> {
    case.text.split_whitespace().map_while(|token| token.parse().ok()).collect()
}

#[test]
fn enumeration_finds_exactly_as_many_cases_as_there_are() {
    let counts = [
        ("x: -300..77", 378),
        ("n: 0..3\na[n]: -1..1", 1 + 3 + 9 + 27),
        ("n: 1..30\na[n]: 5..5", 30),
        ("n: 1..5\np[n]: permutation", 1 + 2 + 6 + 24 + 120),
        ("a[3]: 1..6, sorted", 56),
        ("n: 1..9\na[n]: 1..4, decreasing", 15),
        ("a[3]: 0..9, sum(a) = 4", 15),
        ("n m: 1..9, n*m <= 4\ng[n][m]: [.ST], count(g, 'S') = 1, count(g, 'T') = 1", 4 + 12 + 36),
        ("s: \"()\", 1..8, balanced", 1 + 2 + 5 + 14),
        ("p: 0 < p < 1, up to 2 decimals", 9 + 99),
        ("n: 1..5\np[2..n]: tree", 1 + 1 + 3 + 16 + 125),
        // Cayley's trees, times the orders and directions of their edges.
        ("n: 1..4\nrepeat n-1: u v: tree", 1 + 2 + 3 * 2 * 4 + 16 * 6 * 8),
        ("m: 0..9\nrepeat m: u v: 1 <= u < v <= 3, simple connected graph", 3 * 2 + 6),
        ("m: 0..9\nrepeat m: u v: 1..3, simple dag", 1 + 6 + 12 * 2 + 6 * 6),
        ("repeat 2\n  1 x: 1..3\n  or 2 l r: 1 <= l <= r <= 2", 6 * 6),
        ("repeat 0..2 until 0: x: 0..2", 1 + 2 + 4),
    ];
    for (text, count) in counts {
        let (generator, mut odometer) = (try_generator(text).unwrap(), Odometer::default());
        let mut cases = Vec::new();
        while !odometer.is_finished(&generator) {
            cases.extend(odometer.turn(&generator));
        }
        assert_eq!(
            (cases.len(), cases.iter().collect::<HashSet<_>>().len()),
            (count, count),
            "{text}"
        );
        assert!(cases.iter().all(|case| generator.encode(case).is_some()), "{text}");
        assert_eq!(generator.coverage(odometer.level), "every valid case");
    }
}

#[test]
fn enumeration_starts_with_the_smallest_cases_of_wide_ranges() {
    let (generator, mut odometer) = (try_generator(ARRAY).unwrap(), Odometer::default());
    let first: Vec<_> =
        (0..200).filter_map(|_| odometer.turn(&generator)).map(|case| case.text).collect();
    assert_eq!(first[..2], ["1\n0\n", "1\n1\n"]);
    assert!(first.contains(&"2\n-1 1\n".to_string()));
}

#[test]
fn counts_grow_gently_with_the_size_and_reach_their_limit() {
    for (size, n) in [(0, 1), (10, 3), (20, 6), (30, 12), (50, 100), (100, 200_000)] {
        assert_eq!(numbers(&draws(ARRAY, "max", size, 1, 1)[0])[0], n);
    }
}

#[test]
fn values_stay_small_at_the_first_sizes_and_reach_their_bounds_in_small_cases() {
    let values = |size| {
        draws(ARRAY, "default", size, 1, 500).iter().flat_map(numbers).collect::<HashSet<_>>()
    };
    assert!(values(10).iter().all(|value| value.abs() < 32));
    let bound = 10i64.pow(18);
    assert!(values(25).is_superset(&HashSet::from([-bound, -1, 0, 1, bound - 1, bound])));
}

#[test]
fn company_divides_a_limit_on_a_sum() {
    assert!(draws(ARRAY, "max", 100, 1000, 5).iter().all(|case| case.load == [200]));
    let grids = "t cases: 1..100\nn m: 1..1000\ng[n][m]: [01]\nsum(n*m) <= 1e4";
    let loads: Vec<_> = draws(grids, "max", 100, 10, 50).iter().map(|case| case.load[0]).collect();
    assert!(loads.iter().all(|load| (500..=1000).contains(load)), "{loads:?}");
}

#[test]
fn tight_constraints_are_met_at_full_size() {
    let specs = [
        ("n: 1..1e4\na[n]: 1..1e4, distinct", vec![10_000]),
        (
            "n m: 1 <= n <= 100, 0 <= m <= 1e9\nrepeat m: u v: 1..n, simple connected dag",
            vec![100, 4950],
        ),
        ("k: 1..900\nrepeat k: x y: 1..30, distinct", vec![900]),
        ("n m: 1..300\ng[n][m]: [.#ST], count(g, 'S') = 1, count(g, 'T') = 2", vec![300, 300]),
        ("n: 1..1e4\na[n]: 1..1e9, sum(a) = 12345", vec![10_000]),
        ("n: 1..9999\ns[n]: \"()\", balanced", vec![9998]),
    ];
    for (text, sizes) in specs {
        for case in draws(text, "max", 100, 1, 4) {
            assert_eq!(numbers(&case)[..sizes.len()], sizes, "{text}");
        }
    }
}

#[test]
fn a_counted_symbol_turns_up_in_every_cell() {
    let cases = draws("g[3][3]: [.#S], count(g, 'S') = 1", "default", 30, 1, 200);
    assert_eq!(cases.iter().map(|case| case.text.find('S')).collect::<HashSet<_>>().len(), 9);
}

#[test]
fn the_profiles_of_trees_draw_their_shapes() {
    use gainsay_core::format::Format;
    for shape in ["path", "star", "caterpillar"] {
        let judge = Spec::parse(&format!("n: 1..99\nrepeat n-1: u v: {shape}")).unwrap();
        let is_shaped = |case: &Case| {
            judge.read(case.text.as_bytes(), gainsay_core::scan::Strictness::Strict).is_ok()
        };
        let trees = |profile| draws("n: 20..99\nrepeat n-1: u v: tree", profile, 40, 1, 30);
        assert!(trees(shape).iter().all(is_shaped), "{shape}");
        assert!(!trees("uniform").iter().any(is_shaped), "{shape}");
    }
}

#[test]
fn a_tape_that_breaks_a_structure_is_repaired() {
    let built = |text, tape: &[i64]| {
        try_generator(text).unwrap().build(&mut Choices::from_tape(tape)).unwrap().text
    };
    assert_eq!(built("n: 1..9\np[n]: permutation", &[3, 7, 2, 5]), "3\n3 1 2\n");
    assert_eq!(built("a[3]: 1..9, distinct", &[4, 4, 4]), "4 5 3\n");
    assert_eq!(built("a[3]: 1..3, increasing", &[3, 1, 1]), "1 2 3\n");
    assert_eq!(built("n: 1..9\nrepeat n-1: u v: tree", &[3, 1, 2, 2, 1]), "3\n1 2\n2 3\n");
    assert_eq!(built("s[3]: [.S], count(s, 'S') = 1", &[]), "..S\n");
}

#[test]
fn a_spec_that_nothing_satisfies_names_its_line() {
    let specs = [
        ("n: 5..9\na[n]: 1..3, distinct", "line 2: "),
        ("n: 1..9\nx: 1..9\ny: 1..9, x + y > 99\nz: 1..9", "line 3: "),
        ("n: 4..1e5\nrepeat n: u v: 1..n, tree", "line 2: "),
        ("n: 2..2e5\nrepeat n-1: u v: 0 <= u < v < n, u in 2..5, v in 2..5, tree", "line 2: "),
        ("n: 1..1e5\na[n]: 1..1e9\n\nsum(a) % 2 = 2", "line 4: "),
        ("n: 2..600\nrepeat 2e5: u v: 1..n, simple bipartite graph", "line 2: "),
        ("n: 1e9..2e9\na[n]: 0..1", "line 2: a case would be larger than 64 MiB"),
    ];
    for (text, message) in specs {
        let error = try_generator(text).err().expect(text).to_string();
        assert!(error.starts_with(message), "{text}\n{error}");
    }
}
