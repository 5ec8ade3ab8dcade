//! Seeded properties of the built-in problems. `PROPTEST_CASES` sets how many cases each tries.

use std::collections::HashSet;
use std::sync::LazyLock;

use gainsay::registry;
use gainsay_builtin::fuzz_targets;
use gainsay_core::budget::NEVER;
use gainsay_core::choices::Choices;
use gainsay_core::format::{Case, Input};
use gainsay_core::generator::{Draw, FULL_SIZE, Generator};
use gainsay_core::odometer::Odometer;
use gainsay_core::scan::Strictness;
use gainsay_harness::attempt::Care;
use gainsay_harness::matchup::Matchup;
use gainsay_packages::task::Task;
use gainsay_problems::rules_file;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

static TASKS: LazyLock<[Task; 3]> = LazyLock::new(|| {
    let sibling = rules_file::read(include_str!("../examples/rules/13722.toml")).unwrap();
    let default = rules_file::default_rules();
    [("pawns", &default), ("tetris", &default), ("tetris", &sibling)]
        .map(|(name, rules)| registry::built_in(name, rules).unwrap())
});

fn generator(task: &Task) -> &dyn Generator {
    task.problem.inputs.generator().unwrap()
}

fn read(task: &Task, text: &str, strictness: Strictness) -> Result<Input, String> {
    task.problem.inputs.read(text.as_bytes(), strictness, &NEVER).unwrap()
}

fn single(task: &Task, case: Case) -> Input {
    task.problem.inputs.packing().single(case)
}

fn drawn(task: &Task, profile: usize, size: u32, choices: &mut Choices) -> Input {
    let profile = profile % generator(task).profiles().len();
    single(task, generator(task).draw(Draw { profile, size, company: 1 }, choices).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_profile_draws_valid_cases_that_encode_back(which in 0..3usize, profile in 0..99usize, size in 0..=FULL_SIZE, seed: u64) {
        let task = &TASKS[which];
        let input = drawn(task, profile, size, &mut Choices::random(seed, 0));
        prop_assert_eq!(read(task, input.text(), Strictness::Strict), Ok(input.clone()));
        let tape = generator(task).encode(&input.cases()[0]).unwrap();
        prop_assert_eq!(generator(task).build(&mut Choices::from_tape(&tape)), Some(input.cases()[0].clone()));
    }

    #[test]
    fn any_tape_builds_a_valid_case(which in 0..3usize, tape in prop::collection::vec(-3..25i64, 0..50)) {
        let task = &TASKS[which];
        let input = single(task, generator(task).build(&mut Choices::from_tape(&tape)).unwrap());
        prop_assert_eq!(read(task, input.text(), Strictness::Strict), Ok(input));
    }

    #[test]
    fn the_solver_agrees_with_the_oracles(which in 0..3usize, size in 0..55u32, tape in prop::collection::vec(any::<u8>(), 60)) {
        let task = &TASKS[which];
        let target = &task.targets(None).unwrap()[0];
        let input = drawn(task, 0, size, &mut Choices::from_bytes(&tape));
        let matchup = Matchup::new(&task.problem, target.candidate).against(target.reference);
        let test = target.reference.answer(input, Care::Quick, &NEVER).unwrap().remove(0);
        let evaluation = matchup.judge(test, Care::Quick, &NEVER).unwrap();
        prop_assert_eq!((evaluation.tally.cases, evaluation.failure), (1, None));
    }

    #[test]
    fn layout_is_forgiven_but_not_validated(which in 0..3usize, seed: u64, change in 0..6usize) {
        let task = &TASKS[which];
        let input = drawn(task, 0, 50, &mut Choices::random(seed, 0));
        let text = input.text();
        let untidy = match change {
            0 => text.replace('\n', "\r\n"),
            1 => format!("\u{feff}{text}"),
            2 => text.replace('\n', " \t\n\n"),
            3 => text.to_lowercase().replace(' ', "  "),
            4 => text.replace('\n', " "),
            _ => text.trim_end().to_string(),
        };
        prop_assert!(read(task, &untidy, Strictness::Strict).is_err());
        prop_assert_eq!(read(task, &untidy, Strictness::Forgiving), Ok(input));
    }

    #[test]
    fn a_damaged_input_is_refused_or_read_back(which in 0..3usize, seed: u64, place: prop::sample::Index, byte: u8) {
        let task = &TASKS[which];
        let mut bytes = drawn(task, 0, 40, &mut Choices::random(seed, 0)).text().as_bytes().to_vec();
        *place.get_mut(&mut bytes) = byte;
        fuzz_targets::reader(task, &bytes);
    }
}

#[test]
fn enumeration_meets_each_case_once() {
    // Pawns: C(n, 2)^m boards less the (n - 1)^m blocked ones, for 3x1, 4x1, 5x1 and 3x2.
    // Tetris: 20 heights times 4, 19 and 88 sequences.
    for (task, counts) in TASKS.iter().zip([&[1, 3, 6, 5][..], &[80, 380, 1760]]) {
        for (level, &count) in counts.iter().enumerate() {
            let (mut odometer, mut cases) = (Odometer::at_level(level), Vec::new());
            while odometer.level == level {
                cases.extend(odometer.turn(generator(task)));
            }
            assert_eq!((cases.len(), cases.iter().collect::<HashSet<_>>().len()), (count, count));
        }
    }
}

#[test]
fn the_default_profile_reaches_every_limit_and_gives_both_answers_often() {
    for task in &TASKS[..2] {
        let (mut reached, mut tally) = (HashSet::new(), gainsay_harness::tally::Tally::default());
        for index in 0..400 {
            let input = drawn(task, 0, FULL_SIZE, &mut Choices::random(1, index));
            for m in task.problem.inputs.measures(&input) {
                reached
                    .extend([m.least, m.greatest].contains(&m.value).then_some((m.name, m.value)));
            }
            tally.add(&task.problem.reference.answer(input, Care::Quick, &NEVER).unwrap()[0].tally);
        }
        assert_eq!(reached.len(), 4, "{reached:?}");
        assert!(tally.answers.len() == 2 && tally.answers.values().all(|&n| n >= 100), "{tally:?}");
    }
}

#[test]
fn the_shipped_default_rules_are_the_default() {
    let shipped = rules_file::read(include_str!("../examples/rules/default.toml"));
    assert_eq!(shipped, Ok(rules_file::default_rules()));
}
