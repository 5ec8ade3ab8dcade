//! Names the catalogued mistake whose answers a wrong solution gives.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use gainsay_core::format::Input;

use crate::fault::Fault;
use crate::problem::{Candidate, Care, Mistake, Problem};
use crate::stream::{Aim, Position, Shard, Stream};

const SIZES: [u32; 5] = [20, 30, 40, 50, 60];
const CASES: u64 = 6_000;
const TIME: Duration = Duration::from_millis(1500);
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
    cancel: &AtomicBool,
) -> Result<Option<Diagnosis>, Fault> {
    let mut likeness = Likeness { problem, solution, cancel, suspects: Vec::new() };
    likeness.suspects = problem.mistakes.iter().map(|mistake| (mistake, 0, 0)).collect();
    likeness.compare(counterexample)?;
    likeness.suspects.retain(|&(_, _, wrong_inputs)| wrong_inputs > 0);

    // A counterexample of some size calls for cases of that size.
    let is_large = counterexample.cases()[0].text.len() > 24;
    let sizes = SIZES.into_iter().chain(is_large.then_some(100));
    let streams: Vec<Stream> = sizes
        .map(|size| Stream::new(&problem.inputs, u64::from(size), Aim::Sized { profile: 0, size }))
        .collect();
    let share = CASES / streams.len() as u64;
    for stream in &streams {
        let deadline = Instant::now() + TIME / streams.len() as u32;
        let mut is_slow = false;
        for mut batch in stream.batches(Position::default(), share, Shard::WHOLE) {
            is_slow = Instant::now() > deadline;
            if is_slow || likeness.suspects.is_empty() {
                break;
            }
            for input in stream.make(&mut batch, cancel)? {
                likeness.compare(&input)?;
            }
        }
        if is_slow {
            break;
        }
    }
    let mut suspects = likeness.suspects.into_iter();
    let found =
        suspects.find(|&(_, cases, wrong)| cases >= LEAST_CASES && wrong >= LEAST_WRONG_INPUTS);
    Ok(found.map(|(m, cases, _)| Diagnosis { name: m.name, behaviour: m.behaviour, cases }))
}

struct Likeness<'a> {
    problem: &'a Problem,
    solution: &'a dyn Candidate,
    cancel: &'a AtomicBool,
    /// Mistakes that have matched so far: on how many cases, and on how many inputs that both get wrong.
    suspects: Vec<(&'a Mistake, u64, u32)>,
}

impl Likeness<'_> {
    fn compare(&mut self, input: &Input) -> Result<(), Fault> {
        let Some(output) = self.output(self.solution, input)? else { return Ok(()) };
        let tests = self.problem.reference.answer(input.clone(), Care::Quick, self.cancel)?;
        let Some(expected) =
            tests.first().filter(|_| tests.len() == 1).and_then(|t| t.expected.as_ref())
        else {
            return Ok(());
        };
        let is_wrong = !self.matches(input, expected, &output)?;
        for (mistake, cases, wrong) in std::mem::take(&mut self.suspects) {
            match self.output(&*mistake.candidate, input)? {
                None => self.suspects.push((mistake, cases, wrong)),
                Some(mistaken) if self.matches(input, &mistaken, &output)? => {
                    let cases = cases + input.cases().len() as u64;
                    self.suspects.push((mistake, cases, wrong + u32::from(is_wrong)));
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    fn output(&self, candidate: &dyn Candidate, input: &Input) -> Result<Option<Vec<u8>>, Fault> {
        let attempt = candidate.run(input, Care::Hasty, self.cancel)?;
        Ok(attempt.filter(|attempt| attempt.broke.is_none()).map(|attempt| attempt.output))
    }

    fn matches(&self, input: &Input, expected: &[u8], actual: &[u8]) -> Result<bool, Fault> {
        let judge = &self.problem.judge;
        Ok(judge.objection(input, expected, actual, Care::Quick, self.cancel)?.is_none())
    }
}
