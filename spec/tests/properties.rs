//! Whatever a spec generates, its validator accepts, reads back and encodes exactly.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use gainsay_core::choices::Choices;
use gainsay_core::format::{Case, Format, Size};
use gainsay_core::generator::{Draw, FULL_SIZE, Generator};
use gainsay_core::odometer::Odometer;
use gainsay_core::scan::Strictness;
use gainsay_spec::Spec;
use gainsay_spec::SpecGenerator;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

static GENERATORS: LazyLock<Vec<SpecGenerator>> = LazyLock::new(|| {
    let generator = |text: &str| {
        let spec = Spec::parse(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        SpecGenerator::new(Arc::new(spec)).unwrap_or_else(|error| panic!("{text}\n{error}"))
    };
    let files = [include_str!("specs.txt"), include_str!("full_size.txt")];
    files.into_iter().flat_map(|file| file.split("\n\n")).map(generator).collect()
});

fn assert_round_trip(generator: &SpecGenerator, case: &Case) {
    let spec = generator.spec();
    let input = spec.packing().join(vec![case.clone()]).expect("a case fits a file");
    let shown = format!("{}\n---\n{:.300}", spec.source(), input.text());
    for strictness in [Strictness::Strict, Strictness::Forgiving] {
        let read = spec.read(input.text().as_bytes(), strictness);
        assert!(read.unwrap_or_else(|error| panic!("{shown}\n{error}")) == input, "{shown}");
    }
    let tape = generator.encode(case).unwrap_or_else(|| panic!("no tape for {shown}"));
    assert!(generator.build(&mut Choices::from_tape(&tape)).as_ref() == Some(case), "{shown}");
}

fn assert_draw_is_valid(generator: &SpecGenerator, draw: Draw, choices: &mut Choices) {
    let case = generator.draw(draw, choices);
    let source = generator.spec().source();
    assert_round_trip(
        generator,
        &case.unwrap_or_else(|error| panic!("{source}\n{draw:?}: {error}")),
    );
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn every_draw_is_valid(seed: u64, size in 0..=55u32, profile: usize, company in 1..2000usize) {
        for generator in GENERATORS.iter() {
            let draw = Draw { profile: profile % generator.profiles().len(), size, company };
            assert_draw_is_valid(generator, draw, &mut Choices::random(seed, 0));
        }
    }

    #[test]
    fn any_tape_builds_a_valid_case_or_none(tape in prop::collection::vec(-3..12i64, 0..80)) {
        for generator in GENERATORS.iter() {
            if let Some(case) = generator.build(&mut Choices::from_tape(&tape)) {
                assert_round_trip(generator, &case);
            }
        }
    }

    #[test]
    fn a_fuzzers_bytes_draw_a_valid_case_or_none(bytes in prop::collection::vec(any::<u8>(), 0..400)) {
        let generator = &GENERATORS[bytes.len() % GENERATORS.len()];
        let draw = Draw { profile: 0, size: 25, company: 1 };
        if let Ok(case) = generator.draw(draw, &mut Choices::from_bytes(&bytes)) {
            assert_round_trip(generator, &case);
        }
    }
}

#[test]
fn the_largest_draws_are_valid() {
    // The specs that open with their sizes have a test of their own.
    let is_plain = |generator: &&SpecGenerator| !generator.spec().source().starts_with('#');
    for (index, generator) in GENERATORS.iter().filter(is_plain).enumerate() {
        let draw = Draw { profile: 2, size: FULL_SIZE, company: 1 };
        assert_draw_is_valid(generator, draw, &mut Choices::random(2, index as u64));
    }
}

#[test]
fn enumeration_gives_valid_cases_once_each_and_none_below_its_levels_least() {
    for generator in GENERATORS.iter() {
        let source = generator.spec().source();
        let (mut odometer, mut seen) = (Odometer::default(), HashSet::new());
        for _ in 0..3000 {
            let Some(level) = generator.level(odometer.level) else { break };
            let Some(case) = odometer.turn(generator) else { continue };
            assert_round_trip(generator, &case);
            let size = Size::of(1, &case.text);
            assert!(level.least <= (size.tokens, size.bytes), "{source}\n{level:?}\n{}", case.text);
            assert!(seen.insert(case.text), "{source}");
        }
        assert!(seen.len() >= 10 || source.starts_with('#'), "{source}\ngave {} cases", seen.len());
    }
}
