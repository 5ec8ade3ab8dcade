//! Which test kills which suspect.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Hunt, Setter, Suspect};
use crate::fault::Fault;
use crate::finding::Verdict;
use crate::matchup::Matchup;
use crate::problem::{Care, Test};

/// A mistake with this many kills isn't tried further once it has given up [`PATIENCE`] times.
pub const ENOUGH: usize = 3;
const PATIENCE: usize = 3;

/// What one test says of one suspect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Passed,
    Killed(Verdict),
    /// The mistake's own search is too slow for the test, or its answer is unknown. That is no kill.
    Undecided,
}

impl Mark {
    pub fn is_kill(self) -> bool {
        matches!(self, Mark::Killed(_))
    }

    /// Whether it would be a kill under any limits.
    pub fn is_fault(self) -> bool {
        matches!(self, Mark::Killed(verdict) if !verdict.is_limit())
    }
}

/// How a suspect fared.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub name: String,
    /// If not, it is a catalogued mistake.
    pub is_program: bool,
    /// One for each test.
    pub marks: Vec<Mark>,
    /// The most CPU time that a program used on a test.
    pub slowest: Duration,
    /// The search for cases that kill it, where the tests called for one.
    pub hunt: Option<Hunt>,
}

impl Record {
    pub fn new(suspect: &Suspect, tests: usize) -> Record {
        let (name, is_program) = (suspect.name.to_string(), suspect.candidate.is_program());
        Record { name, is_program, marks: vec![Mark::Undecided; tests], ..Record::default() }
    }

    pub fn kills(&self) -> usize {
        self.marks.iter().filter(|mark| mark.is_kill()).count()
    }

    /// What a judge says that stops at the first failed test.
    pub fn first_verdict(&self) -> Option<Verdict> {
        self.marks.iter().find_map(|mark| match mark {
            Mark::Killed(verdict) => Some(*verdict),
            _ => None,
        })
    }
}

impl<'a> Setter<'a> {
    /// Runs every suspect on every test.
    pub fn records(&self, suspects: &[Suspect<'a>], tests: &[&Test]) -> Result<Vec<Record>, Fault> {
        let mut records: Vec<_> = suspects.iter().map(|s| Record::new(s, tests.len())).collect();
        self.mark(suspects, &tests.iter().copied().enumerate().collect::<Vec<_>>(), &mut records)?;
        Ok(records)
    }

    /// Marks these tests, each given with its place in the records. Easy ones should come first.
    pub(super) fn mark(
        &self,
        suspects: &[Suspect<'a>],
        tests: &[(usize, &Test)],
        records: &mut [Record],
    ) -> Result<(), Fault> {
        let mut jobs = Vec::new();
        for (index, suspect) in suspects.iter().enumerate() {
            let together = if suspect.candidate.is_program() { 1 } else { tests.len().max(1) };
            jobs.extend(tests.chunks(together).map(|tests| (index, tests)));
        }
        let marked = self.map(&jobs, |&(index, tests), cancel| {
            self.mark_in_turn(&self.matchup(suspects[index]), tests, cancel)
        })?;
        for (&(index, tests), marks) in jobs.iter().zip(marked) {
            for (&(place, _), (mark, cpu)) in tests.iter().zip(marks) {
                records[index].marks[place] = mark;
                records[index].slowest = records[index].slowest.max(cpu);
            }
        }
        // A verdict that rests on a time-out is confirmed with nothing else running.
        for (suspect, record) in suspects.iter().zip(records) {
            let mut tests = tests.to_vec();
            tests.sort_by_key(|&(place, _)| place);
            for (place, test) in tests {
                let is_first = !record.marks[..place].iter().any(|mark| mark.is_kill());
                if is_first && record.marks[place] == Mark::Killed(Verdict::Tle) {
                    let cancel = self.workers.interrupt();
                    record.marks[place] = mark_of(&self.matchup(*suspect), test.clone(), cancel)?.0;
                }
            }
        }
        Ok(())
    }

    fn mark_in_turn(
        &self,
        matchup: &Matchup,
        tests: &[(usize, &Test)],
        cancel: &AtomicBool,
    ) -> Result<Vec<(Mark, Duration)>, Fault> {
        let (mut kills, mut given_up) = (0, 0);
        let mut marks = Vec::new();
        for &(_, test) in tests {
            let mut marked = (Mark::Undecided, Duration::ZERO);
            if kills < ENOUGH || given_up < PATIENCE {
                marked = mark_of(matchup, test.clone(), cancel)?;
                if marked.0 == Mark::Undecided && !matchup.candidate.is_program() {
                    given_up += 1;
                    marked.0 = self.mark_by_cases(matchup, test, cancel)?;
                }
            }
            kills += usize::from(marked.0.is_kill());
            marks.push(marked);
        }
        Ok(marks)
    }

    /// A mistake that is too slow for a whole input is still wrong on it if it is on one case.
    fn mark_by_cases(
        &self,
        matchup: &Matchup,
        test: &Test,
        cancel: &AtomicBool,
    ) -> Result<Mark, Fault> {
        let mut cases = test.input.cases().to_vec();
        cases.sort_by_key(|case| case.text.len());
        let mut given_up = 0;
        for case in cases.into_iter().filter(|_| test.input.cases().len() > 1) {
            let single = self.problem.inputs.packing().single(case);
            let Some(test) = self.answer(single, cancel)? else { continue };
            match mark_of(matchup, test, cancel)?.0 {
                Mark::Passed => {}
                Mark::Undecided if given_up + 1 < PATIENCE => given_up += 1,
                mark => return Ok(mark),
            }
        }
        Ok(Mark::Undecided)
    }
}

/// Programs run as on a judge, each time in a fresh process.
fn mark_of(matchup: &Matchup, test: Test, cancel: &AtomicBool) -> Result<(Mark, Duration), Fault> {
    let evaluation = matchup.judge(test, Care::Thorough, cancel)?;
    let mark = match evaluation.failure {
        Some(failure) => Mark::Killed(failure.kind.verdict),
        None if evaluation.tally.undecided > 0 => Mark::Undecided,
        None => Mark::Passed,
    };
    Ok((mark, evaluation.usage.cpu))
}
