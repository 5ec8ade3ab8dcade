//! Runs fixtures as regression tests.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use gainsay_core::scan::Strictness;
use gainsay_harness::attempt::Care;
use gainsay_harness::context::Error;
use gainsay_harness::finding::Finding;
use gainsay_harness::fixtures::Fixture;
use gainsay_harness::matchup::Matchup;
use gainsay_harness::reference::Test;
use gainsay_harness::tally::Tally;

use crate::task::Task;

#[derive(Default)]
pub struct Replay {
    /// How many were run.
    pub fixtures: u64,
    pub tally: Tally,
    pub regressions: Vec<Regression>,
}

/// A fixture that still fails.
pub struct Regression {
    pub problem: String,
    pub fixture: PathBuf,
    pub candidate: String,
    pub finding: Finding,
}

impl Replay {
    /// Runs one fixture on each of the task's solvers, or on the mistake that stands in for them.
    pub fn run(
        &mut self,
        task: &Task,
        mistake: Option<&str>,
        fixture: &Fixture,
        cancel: &AtomicBool,
    ) -> Result<(), Error> {
        let problem = &task.problem;
        let input = problem.inputs.read(&fixture.input, Strictness::Forgiving, cancel)?;
        let input = input.map_err(Error::Invalid)?;
        self.fixtures += 1;
        for target in task.targets(mistake)? {
            let tests = match &fixture.answer {
                Some(answer) => {
                    vec![Test::decided(input.clone(), answer.clone().into(), "fixture")]
                }
                None => target.reference.answer(input.clone(), Care::Thorough, cancel)?,
            };
            for test in tests {
                let matchup = Matchup::new(problem, target.candidate);
                let evaluation = matchup.judge(test, Care::Thorough, cancel)?;
                self.tally.add(&evaluation.tally);
                self.regressions.extend(evaluation.into_finding().map(|finding| Regression {
                    problem: problem.name.clone(),
                    fixture: fixture.path.clone(),
                    candidate: target.name.clone(),
                    finding,
                }));
            }
        }
        Ok(())
    }
}
