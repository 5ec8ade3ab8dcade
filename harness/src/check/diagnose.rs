//! Names the catalogued mistake whose answers a wrong solution gives.

use std::time::Duration;

use gainsay_core::format::Input;
use gainsay_core::generator::FULL_SIZE;

use crate::attempt::Care;
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::finding::{Failure, Verdict};
use crate::judge::Evaluation;
use crate::matchup::Matchup;
use crate::parallel::Workers;
use crate::problem::{Mistake, Problem};
use crate::reference::Test;
use crate::search::ladder::Ladder;
use crate::search::{Allowance, Lane, Listed, Observer, Outcome, Place, Search};

/// Enough to meet a mistake's wrong answers several times, and little beside the search itself.
const ALLOWANCE: Allowance =
    Allowance { time: Some(Duration::from_millis(1500)), cases: Some(6_000) };
/// A short counterexample calls for cases up to this size, which even a slow solution answers.
const MODEST_SIZE: u32 = 60;
const SHORT_BYTES: usize = 24;
/// A likeness on fewer cases, or with fewer wrong answers in common, could be chance.
const LEAST_CASES: u64 = 200;
const LEAST_WRONG_INPUTS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    pub name: &'static str,
    /// Completes "behaves as if".
    pub behaviour: &'static str,
    /// The solution and the mistake agreed on all of these cases.
    pub cases: u64,
}

/// `None` unless some mistake matches the solution on its counterexample and on many other cases.
pub fn diagnose(
    problem: &Problem,
    solution: &dyn Candidate,
    counterexample: &Input,
    workers: &Workers,
) -> Result<Option<Diagnosis>, Fault> {
    if problem.mistakes.is_empty() {
        return Ok(None);
    }
    let matchup = Matchup::new(problem, solution);
    let suspects =
        problem.mistakes.iter().map(|mistake| Suspect { mistake, cases: 0, wrong_inputs: 0 });
    let mut likeness = Likeness { matchup: &matchup, workers, suspects: suspects.collect() };
    let given = vec![Lane::new(Listed::new([counterexample.clone()]))];
    Search::new(&matchup, workers, Allowance::default(), given).run(&mut likeness)?;
    likeness.suspects.retain(|suspect| suspect.wrong_inputs > 0);

    let is_short = counterexample.cases()[0].text.len() <= SHORT_BYTES;
    let max_size = if is_short { MODEST_SIZE } else { FULL_SIZE };
    let lanes = Ladder { inputs: &problem.inputs, seed: 0, profile: Some(0), max_size }.lanes();
    Search::new(&matchup, workers, ALLOWANCE, lanes).run(&mut likeness)?;
    let is_proven = |s: &Suspect| s.cases >= LEAST_CASES && s.wrong_inputs >= LEAST_WRONG_INPUTS;
    Ok(likeness.suspects.into_iter().find(is_proven).map(|Suspect { mistake, cases, .. }| {
        Diagnosis { name: mistake.name, behaviour: mistake.behaviour, cases }
    }))
}

/// A mistake that has given the solution's answers so far.
struct Suspect<'a> {
    mistake: &'a Mistake,
    cases: u64,
    /// How many inputs both got wrong.
    wrong_inputs: u32,
}

struct Likeness<'a> {
    matchup: &'a Matchup<'a>,
    workers: &'a Workers,
    suspects: Vec<Suspect<'a>>,
}

impl Likeness<'_> {
    /// A test whose answer is what the solution printed.
    fn as_answered(&self, evaluation: &Evaluation) -> Option<Test> {
        let input = evaluation.input.clone();
        match (evaluation.verdict()?, &evaluation.failure) {
            (Verdict::Wa, Some(failure)) => {
                Some(Test::stored(input, failure.actual.clone().into()))
            }
            (Verdict::Ac, _) => {
                self.matchup.tests(input, Care::Quick, self.workers.interrupt()).ok()?.pop()
            }
            _ => None,
        }
    }
}

impl Observer for Likeness<'_> {
    fn is_news(&self, _: &Failure, _: &Place) -> bool {
        false
    }

    fn observe(&mut self, outcome: Outcome, (): ()) {
        let (judge, cancel) = (&self.matchup.problem.judge, self.workers.interrupt());
        for evaluation in &outcome.evaluations {
            let Some(test) = self.as_answered(evaluation) else { continue };
            self.suspects.retain_mut(|suspect| {
                let alike =
                    judge.evaluate(test.clone(), &*suspect.mistake.candidate, Care::Quick, cancel);
                let verdict = alike.ok().and_then(|alike| alike.verdict());
                if verdict == Some(Verdict::Ac) {
                    suspect.cases += test.input.cases().len() as u64;
                    suspect.wrong_inputs += u32::from(evaluation.failure.is_some());
                }
                verdict != Some(Verdict::Wa)
            });
        }
    }

    fn is_satisfied(&self) -> bool {
        self.suspects.is_empty()
    }
}
