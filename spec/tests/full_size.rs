//! The harder shapes of input are generated at their limits, and without starving the search.

use std::collections::HashSet;

use gainsay_core::choices::Choices;
use gainsay_core::format::{Case, Format};
use gainsay_core::generator::{Draw, FULL_SIZE, Generator};
use gainsay_core::scan::Strictness;
use gainsay_spec::SpecGenerator;

fn draw(generator: &SpecGenerator, profile: &str, size: u32, index: u64) -> Case {
    let profile = generator.profiles().iter().position(|known| known.name == profile).unwrap();
    let case = generator.draw(Draw { profile, size, company: 1 }, &mut Choices::random(1, index));
    case.unwrap_or_else(|error| panic!("{}\n{error}", generator.spec().source()))
}

fn open(text: &str) -> SpecGenerator {
    SpecGenerator::open("spec", text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// Each spec's opening comment is how its largest inputs begin.
fn assert_limits_are_reached(part: usize) {
    for (index, text) in
        include_str!("full_size.txt").split("\n\n").enumerate().skip(part).step_by(2)
    {
        let generator = open(text);
        let case = draw(&generator, "max", FULL_SIZE, index as u64);
        let sizes = &text.lines().next().unwrap()[2..];
        assert!(case.text.starts_with(sizes), "{text}\n---\n{:.40}", case.text);
        let read = generator.spec().read(case.text.as_bytes(), Strictness::Strict);
        read.unwrap_or_else(|error| panic!("{text}\n{error}"));
    }
}

#[test]
fn half_of_the_shapes_reach_their_limits() {
    assert_limits_are_reached(0);
}

#[test]
fn the_other_half_reach_theirs() {
    assert_limits_are_reached(1);
}

#[test]
fn a_rare_condition_is_met_by_many_values() {
    let specs = [
        "g: 1..1e5, g % 100 = 0",
        "g: 1..1e5, g * g % 997 = 4",
        "p: 1000..1e18, prime",
        "n: 1..10^30",
    ];
    for text in specs {
        let generator = open(&format!("k: 1..9\na[k]: 0..0\n{text}"));
        let last =
            |index| draw(&generator, "default", 30, index).text.lines().last().unwrap().to_string();
        let values: HashSet<String> = (0..100).map(last).collect();
        assert!(values.len() >= 30, "{text}: {values:?}");
    }
}

#[test]
fn every_kind_of_query_is_drawn_once_the_state_allows_it() {
    let generator = open(include_str!("full_size.txt").split("\n\n").nth(2).unwrap());
    let cases: Vec<Case> = (0..20).map(|index| draw(&generator, "default", 50, index)).collect();
    let lines = |kind: &str| {
        let is_query = |line: &&str| line.starts_with(kind) && line.split(' ').count() == 3;
        cases.iter().flat_map(|case| case.text.lines().skip(1)).filter(is_query).count()
    };
    assert!(lines("1 ") > 100 && lines("2 ") > 100, "{} and {}", lines("1 "), lines("2 "));
}

#[test]
fn a_case_that_the_largest_file_cuts_short_says_so() {
    let generator = open("n: 1..5e7\na[n]: 1e17..1e18");
    let case = draw(&generator, "max", FULL_SIZE, 0);
    let n = generator.spec().measures(&case).swap_remove(0);
    assert_eq!((&*n.name, n.is_size, n.limit), ("n", true, 50_000_000));
    assert!(case.text.starts_with(&format!("{}\n", n.value)) && n.value < n.limit);
}
