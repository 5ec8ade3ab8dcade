//! The shrinker against the true minimum, which plain enumeration finds.

use std::time::Duration;

use gainsay::registry;
use gainsay_core::budget::NEVER;
use gainsay_core::choices::Choices;
use gainsay_core::format::Input;
use gainsay_core::generator::Draw;
use gainsay_core::odometer::Odometer;
use gainsay_harness::attempt::Care;
use gainsay_harness::matchup::Matchup;
use gainsay_harness::problem::{Mistake, Problem};
use gainsay_harness::shrink::Resume;
use gainsay_problems::rules_file::default_rules;

fn problem(name: &str) -> Problem {
    registry::built_in(name, &default_rules()).unwrap().problem
}

fn least_by_enumeration(matchup: &Matchup, levels: usize) -> Option<Input> {
    let inputs = &matchup.problem.inputs;
    let (mut odometer, mut least) = (Odometer::default(), None::<Input>);
    while odometer.level < levels {
        let Some(case) = odometer.turn(inputs.generator().unwrap()) else { continue };
        let input = inputs.packing().single(case);
        if least.as_ref().is_none_or(|least| input.is_smaller_than(least))
            && matchup.probe(input.clone(), Care::Quick, &NEVER).unwrap().is_some()
        {
            least = Some(input);
        }
    }
    least
}

fn shrunk_from_a_large_case(matchup: &Matchup, size: u32) -> Input {
    let inputs = &matchup.problem.inputs;
    let draw = Draw { profile: 0, size, company: 1 };
    let cases =
        (0..20_000).map(|i| inputs.generator().unwrap().draw(draw, &mut Choices::random(7, i)));
    let inputs = cases.map(|case| inputs.packing().single(case.unwrap()));
    let mut large = inputs.filter(|input| input.size().tokens >= 9);
    let finding =
        large.find_map(|input| matchup.probe(input, Care::Quick, &NEVER).unwrap()).unwrap();
    matchup.minimise(finding, Resume::default(), Duration::from_secs(120), &NEVER).finding.input
}

fn assert_reaches_the_minimum(
    problem: &Problem,
    mistake: &Mistake,
    levels: usize,
    size: u32,
) -> bool {
    let matchup = Matchup::new(problem, &*mistake.candidate);
    let Some(least) = least_by_enumeration(&matchup, levels) else { return false };
    assert_eq!(shrunk_from_a_large_case(&matchup, size).text(), least.text(), "{}", mistake.name);
    true
}

#[test]
fn pawns_mistakes_shrink_to_the_least_failing_board() {
    let problem = problem("pawns");
    let reached =
        problem.mistakes.iter().filter(|m| assert_reaches_the_minimum(&problem, m, 20, 55));
    assert!(reached.count() >= 15);
}

#[test]
fn tetris_mistakes_shrink_to_the_least_failing_game() {
    let problem = problem("tetris");
    let reached =
        problem.mistakes.iter().filter(|m| assert_reaches_the_minimum(&problem, m, 4, 60));
    assert!(reached.count() >= 20);
}
