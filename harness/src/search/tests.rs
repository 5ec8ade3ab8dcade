//! The search, on candidates that are functions.

use std::sync::Arc;

use gainsay_core::budget::NEVER;
use gainsay_core::format::Input;
use gainsay_spec::{Spec, SpecGenerator};

use super::ladder::Ladder;
use super::*;
use crate::attempt::Attempt;
use crate::candidate::Candidate;
use crate::compare::Tokens;
use crate::inputs::{Grammar, Inputs, whole_file};
use crate::judge::BatchJudge;
use crate::problem::Problem;
use crate::reference::{Reference, Test};

/// Prints what the function makes of the input's first number. `None` is a time-out.
struct Function(fn(u64) -> Option<u64>);

fn first_number(input: &Input) -> u64 {
    input.text().split_whitespace().next().unwrap().parse().unwrap()
}

impl Candidate for Function {
    fn run(&self, input: &Input, _: Care, _: &AtomicBool) -> Result<Option<Attempt>, Fault> {
        Ok(Some(match self.0(first_number(input)) {
            Some(answer) => Attempt { output: answer.to_string().into(), ..Attempt::default() },
            None => {
                Attempt { broke: Some((Verdict::Tle.into(), "slow".into())), ..Attempt::default() }
            }
        }))
    }
}

struct Echo;

impl Reference for Echo {
    fn answer(&self, input: Input, _: Care, _: &AtomicBool) -> Result<Vec<Test>, Fault> {
        let answer = first_number(&input).to_string();
        Ok(vec![Test::decided(input, answer.into(), "oracle")])
    }
}

/// Notes each input's first number and verdict, until a wrong answer.
#[derive(Default)]
struct Log(Vec<(u64, Verdict)>);

impl Observer for Log {
    fn is_news(&self, _: &Failure, _: &Place) -> bool {
        true
    }

    fn observe(&mut self, outcome: Outcome, (): ()) {
        self.0.extend(
            outcome.evaluations.iter().map(|e| (first_number(&e.input), e.verdict().unwrap())),
        );
    }

    fn is_satisfied(&self) -> bool {
        self.0.iter().any(|(_, verdict)| *verdict == Verdict::Wa)
    }
}

fn problem() -> Problem {
    let spec = Arc::new(Spec::parse("n: 1..2000\na[n]: 1..9").unwrap());
    let generator = Arc::new(SpecGenerator::new(spec.clone()).unwrap());
    let inputs = Inputs { grammar: Some(Grammar { format: spec, generator }), ..Inputs::default() };
    Problem::new("echo", inputs, Box::new(Echo), Box::new(BatchJudge(Tokens::default())))
}

fn search(
    jobs: usize,
    cases: Option<u64>,
    answer: fn(u64) -> Option<u64>,
    lanes: impl for<'a> Fn(&'a Inputs) -> Vec<Lane<'a>>,
) -> Vec<(u64, Verdict)> {
    let (problem, candidate, mut log) = (problem(), Function(answer), Log::default());
    let (matchup, workers) =
        (Matchup::new(&problem, &candidate), Workers::new(jobs, &NEVER).unwrap());
    let allowance = Allowance { time: None, cases };
    Search::new(&matchup, &workers, allowance, lanes(&problem.inputs)).run(&mut log).unwrap();
    log.0
}

fn ladder(inputs: &Inputs) -> Vec<Lane<'_>> {
    Ladder { inputs, seed: 5, profile: None, max_size: 100 }.lanes()
}

fn listed<'a>(numbers: impl Iterator<Item = u64>) -> Lane<'a> {
    Lane::new(Listed::new(numbers.map(|n| whole_file(format!("{n}\n")))))
}

#[test]
fn the_same_cases_are_tried_whatever_the_jobs() {
    let alone = search(1, Some(500), Some, ladder);
    assert_eq!(alone.len(), 500);
    assert_eq!(alone, search(3, Some(500), Some, ladder));
}

#[test]
fn the_first_wrong_answer_ends_it() {
    let log = search(3, None, |n| Some(n % 40), |_| vec![listed(1..500)]);
    assert_eq!((log.len(), log.last()), (40, Some(&(40, Verdict::Wa))));
}

#[test]
fn the_limits_get_a_turn_however_small_the_allowance() {
    let log = search(2, Some(1), |n| Some(n % 2000), ladder);
    assert_eq!(log.last(), Some(&(2000, Verdict::Wa)));
}

#[test]
fn a_slow_candidate_is_spared_larger_inputs_and_still_gets_smaller_ones() {
    let answer = |n| (n < 1000).then_some(n % 7);
    let log = search(1, None, answer, |_| vec![listed((1000..1100).chain([7]))]);
    assert_eq!(log, [(1000, Verdict::Tle), (1001, Verdict::Tle), (7, Verdict::Wa)]);
}

#[test]
fn a_lane_waits_for_what_it_needs_and_is_dropped_if_that_cannot_be_had() {
    struct Never;
    impl Pending for Never {
        fn is_available(&self) -> Option<bool> {
            Some(false)
        }
    }
    let log = search(1, None, Some, |_| vec![listed(1..3).awaiting(&Never), listed(8..10)]);
    assert_eq!(log, [(8, Verdict::Ac), (9, Verdict::Ac)]);
}
