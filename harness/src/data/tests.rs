//! The choice of tests, on functions for "the greatest of a list" and for mistakes in it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::budget::NEVER;
use gainsay_core::format::Input;
use gainsay_spec::SpecGenerator;

use super::*;
use crate::attempt::{Attempt, Care};
use crate::candidate::Candidate;
use crate::compare::Tokens;
use crate::context::{Listener, Progress};
use crate::fault::Fault;
use crate::inputs::{Grammar, Inputs};
use crate::judge::BatchJudge;
use crate::parallel::Workers;
use crate::problem::Problem;
use crate::reference::{NoOracle, Test};

type Answer = fn(&[i64]) -> i64;

const RIGHT: Answer = |list| *list.iter().max().unwrap();
const SKIPS_THE_LAST: Answer = |list| RIGHT(&list[..1.max(list.len() - 1)]);
/// Wrong only where a list of three has its greatest value twice, around a zero.
const RARE: Answer = |list| RIGHT(list) + i64::from(matches!(list, [a, 0, b] if a == b && *a > 0));

struct Function(Answer, bool);

impl Candidate for Function {
    fn run(&self, input: &Input, _: Care, _: &AtomicBool) -> Result<Option<Attempt>, Fault> {
        let list: Vec<i64> =
            input.text().split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
        Ok(Some(Attempt { output: format!("{}\n", self.0(&list)).into(), ..Attempt::default() }))
    }

    fn is_program(&self) -> bool {
        self.1
    }
}

/// Its mutants are a common mistake, a rare one and none at all.
struct Original;

impl Mutable for Original {
    fn name(&self) -> &str {
        "right"
    }

    fn lines(&self) -> Vec<Option<usize>> {
        vec![Some(1), Some(2)]
    }

    fn coverage(&self, input: &Input, _: &AtomicBool) -> Result<Option<Coverage>, Fault> {
        let steps = input.text().split_whitespace().count() as u64;
        Ok(Some(Coverage { hits: vec![1, u8::from(steps > 2)], steps }))
    }

    fn mutants(&self) -> Result<Option<Mutants<'_>>, Fault> {
        let mutant = |(line, answer)| Mutant {
            change: Change { line, ..Change::default() },
            candidate: Box::new(Function(answer, true)),
        };
        let list = (1..).zip([SKIPS_THE_LAST, RARE, RIGHT]).map(mutant).collect();
        Ok(Some(Mutants { control: Box::new(Function(RIGHT, true)), list }))
    }
}

struct Silence;

impl Listener for Silence {
    fn remark(&self, _: &str) {}

    fn task(&self, _: &str, _: u64) -> Box<dyn Progress> {
        Box::new(Silence)
    }
}

impl Progress for Silence {
    fn advance(&self) {}

    fn describe(&self, _: &str) {}
}

fn inputs(most: usize) -> Inputs {
    let generator =
        Arc::new(SpecGenerator::open("spec", &format!("n: 1..{most}\na[n]: 0..3\n")).unwrap());
    Inputs {
        grammar: Some(Grammar { format: generator.spec().clone(), generator }),
        ..Inputs::default()
    }
}

/// With a group of up to 5 numbers, and one of up to 300.
fn with_setter<T>(jobs: usize, work: impl FnOnce(&Setter) -> T) -> T {
    let problem = Problem::new(
        "greatest",
        inputs(300),
        Box::new(NoOracle),
        Box::new(BatchJudge(Tokens::default())),
    );
    let few = Group { name: "few".to_string(), inputs: Some(inputs(5)), ..Group::default() };
    work(&Setter {
        problem: &problem,
        solver: &Accepted(Solution { name: "right", candidate: &Function(RIGHT, false) }),
        oracle: None,
        guide: None,
        groups: &[few, Group::default()],
        workers: &Workers::new(jobs, &NEVER).unwrap(),
        seed: 1,
        cases: Some(1_000),
        originals: &[&Original],
        timed: &[],
        clock: &Clock::default(),
        listener: &Silence,
    })
}

fn made(setter: &Setter, own: Vec<OwnTest>, wrong: &[Answer]) -> Data {
    let pool = setter.pool(Vec::new(), 24).unwrap();
    let mut selection = setter.select(&pool, Plan { files: 24, own }).unwrap();
    let wrong: Vec<Function> = wrong.iter().map(|&answer| Function(answer, true)).collect();
    let solutions: Vec<_> =
        wrong.iter().map(|candidate| Solution { name: "wrong", candidate }).collect();
    setter.harden(&mut selection, &solutions).unwrap();
    setter.finish(selection)
}

#[test]
fn every_mutant_that_differs_is_killed_and_names_are_true_whatever_the_jobs() {
    let [one, three] = [1, 3].map(|jobs| with_setter(jobs, |setter| made(setter, Vec::new(), &[])));
    assert_eq!(one.mutants, MutantTally { killed: 2, missed: 0, set_aside: 1 });
    let texts = |data: &Data| Vec::from_iter(data.files.iter().map(|file| file.test.input.clone()));
    assert_eq!(texts(&one), texts(&three));
    let widest = || one.files.iter().filter(|file| file.group == Some(1));
    for file in widest() {
        let numbers = file.test.input.size().tokens;
        assert!(!file.label.starts_with("large") || numbers >= 100, "{}: {numbers}", file.label);
        assert!(!file.label.starts_with("small") || numbers <= 10, "{}: {numbers}", file.label);
    }
    let tiers = [Tier::Small, Tier::Plain, Tier::Medium, Tier::Large, Tier::Slow];
    assert!(tiers.iter().all(|&tier| widest().any(|file| file.tier == tier)));
}

#[test]
fn a_solution_keeps_only_the_groups_in_which_it_is_right() {
    let one_list: Answer = |list| RIGHT(list) + i64::from(list == [2, 1, 3, 1]);
    let long_lists: Answer = |list| RIGHT(list) + i64::from(list.len() > 5);
    let data = with_setter(2, |setter| made(setter, Vec::new(), &[one_list, long_lists]));
    let groups: Vec<_> = data.files.iter().map(|file| file.group).collect();
    let passed =
        |record: &Record| Vec::from_iter(record.passed_groups(&groups).map(|(group, _)| group));
    assert!([0, 1].iter().all(|&group| data.records[0].kills_in(&groups, Some(group)) > 0));
    assert_eq!(data.records.iter().map(passed).collect::<Vec<_>>(), [vec![], vec![0]]);
}

#[test]
fn the_setters_own_test_stays_as_it_is_and_comes_first_in_its_group() {
    let input = inputs(300).packing().single("2\n1 2\n".to_string().into());
    let test = Test::stored(input.clone(), b"2\n".to_vec());
    let own = OwnTest { name: "mine".to_string(), group: Some(1), purpose: String::new(), test };
    let data = with_setter(2, |setter| made(setter, vec![own], &[]));
    let first = data.files.iter().find(|file| file.group == Some(1)).unwrap();
    assert_eq!((&*first.label, &first.test.input), ("mine", &input));
}

#[test]
fn a_score_names_the_missed_mutants_with_their_least_tests_and_the_unreached_lines() {
    let given = [GivenFile { name: "1.in".to_string(), input: b"1\n3\n".to_vec(), answer: None }];
    let score = with_setter(2, |setter| setter.score(&given, &[]).unwrap());
    let gaps: Vec<_> =
        score.mutants.gaps.iter().map(|gap| (gap.change.line, gap.finding.input.text())).collect();
    assert_eq!(gaps, [(1, "2\n0 1\n"), (2, "3\n1 0 1\n")]);
    assert_eq!(score.mutants.unreached, [Unreached { file: "right".to_string(), lines: vec![2] }]);
    assert_eq!(score.new_tests.len(), 2);
}
