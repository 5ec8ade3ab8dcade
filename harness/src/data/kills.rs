//! Which test kills which solution.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::hunt::Hunt;
use super::setter::{Setter, Solution, Stage};
use crate::attempt::Care;
use crate::fault::Fault;
use crate::finding::Verdict;
use crate::matchup::Matchup;
use crate::reference::Test;
use crate::table::{Cell, Column, Row, Table};

/// A mistake that is killed isn't run further once its own search has given up this often: each
/// time costs its whole budget.
const PATIENCE: usize = 3;

/// What one test says of one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Passed,
    Killed(Verdict),
    /// The mistake's own search is too slow for the test, or its answer is unknown. That is no kill.
    Undecided,
}

impl Mark {
    fn of(verdict: Option<Verdict>) -> Mark {
        match verdict {
            Some(Verdict::Ac) => Mark::Passed,
            Some(verdict) => Mark::Killed(verdict),
            None => Mark::Undecided,
        }
    }

    pub fn is_kill(self) -> bool {
        matches!(self, Mark::Killed(_))
    }

    /// Whether it would be a kill under any limits.
    pub fn is_fault(self) -> bool {
        matches!(self, Mark::Killed(verdict) if !verdict.is_limit())
    }
}

/// How a solution fared.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub name: String,
    /// If not, it is a catalogued mistake.
    pub is_program: bool,
    /// One for each test.
    pub marks: Vec<Mark>,
    /// The most CPU time that a program used on a test.
    pub slowest: Duration,
    /// For each group, the search for cases that kill it, where the tests called for one.
    pub hunts: Vec<Option<Hunt>>,
}

impl Record {
    pub(super) fn new(solution: &Solution, tests: usize, groups: usize) -> Record {
        Record {
            name: solution.name.to_string(),
            is_program: solution.candidate.is_program(),
            marks: vec![Mark::Undecided; tests],
            slowest: Duration::ZERO,
            hunts: vec![None; groups],
        }
    }

    /// The hunt without a group's limits.
    pub fn hunt(&self) -> Option<&Hunt> {
        self.hunts.last()?.as_ref()
    }

    /// `groups` has the group of each test.
    pub fn kills_in(&self, groups: &[Option<usize>], group: Option<usize>) -> usize {
        self.marks.iter().zip(groups).filter(|&(mark, own)| mark.is_kill() && *own == group).count()
    }

    /// The groups of which it passes every test although another test kills it, each with its hunt.
    pub fn passed_groups<'a>(
        &'a self,
        groups: &'a [Option<usize>],
    ) -> impl Iterator<Item = (usize, &'a Hunt)> {
        let hunts = self.hunts.iter().enumerate().filter(|_| self.is_program && self.kills() > 0);
        let passed = hunts.filter(|&(group, _)| {
            groups.contains(&Some(group)) && self.kills_in(groups, Some(group)) == 0
        });
        passed.filter_map(|(group, hunt)| Some((group, hunt.as_ref()?)))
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

impl Setter<'_> {
    /// Runs every solution on every test.
    pub fn records(&self, solutions: &[Solution], tests: &[&Test]) -> Result<Vec<Record>, Fault> {
        let mut records: Vec<_> =
            solutions.iter().map(|s| Record::new(s, tests.len(), 0)).collect();
        self.mark(
            solutions,
            &tests.iter().copied().enumerate().collect::<Vec<_>>(),
            &vec![None; tests.len()],
            &mut records,
        )?;
        Ok(records)
    }

    /// Marks these tests, each given with its place in the records. Easy ones should come first.
    /// `groups` has the group of each place.
    pub(super) fn mark(
        &self,
        solutions: &[Solution],
        tests: &[(usize, &Test)],
        groups: &[Option<usize>],
        records: &mut [Record],
    ) -> Result<(), Fault> {
        // Each group is scored alone, so a program's time-out is confirmed in each.
        let has_programs = solutions.iter().any(|solution| solution.candidate.is_program());
        let column = |&(place, test)| {
            let group: Option<usize> = groups[place];
            Column {
                test,
                judge: &*self.problem.judge,
                section: group.filter(|_| has_programs).map_or(0, |g| g + 1),
            }
        };
        let columns: Vec<_> = tests.iter().map(column).collect();
        // A program's verdicts decide where it is filed, so it meets every test if time allows.
        let is_hurried = self.clock.left(Stage::Hunting).is_some();
        let patience = |s: &Solution| (is_hurried || !s.candidate.is_program()).then_some(PATIENCE);
        let mut rows: Vec<Row> =
            solutions.iter().map(|s| Row::new(s.candidate, tests.len(), patience(s))).collect();
        let progress =
            self.listener.task("running the solutions", (rows.len() * tests.len()) as u64);
        let table = Table {
            columns: &columns,
            cancel: self.workers.interrupt(),
            progress: &|_| progress.advance(),
        };
        self.workers.install(|| table.fill(&mut rows))?;
        let marked = self.map(solutions.iter().zip(&rows), |(&solution, row), cancel| {
            let mark = |(cell, &(_, test)): (&Cell, &(usize, &Test))| match cell {
                Cell::Fault(fault) => Err(fault.clone()),
                Cell::Judged(_) if cell.verdict().is_none() && !row.candidate.is_program() => {
                    self.mark_by_cases(solution, test, cancel)
                }
                _ => Ok(Mark::of(cell.verdict())),
            };
            row.cells.iter().zip(tests).map(mark).collect::<Result<Vec<_>, _>>()
        })?;
        for ((record, row), marks) in records.iter_mut().zip(&rows).zip(marked) {
            tests.iter().zip(marks).for_each(|(&(place, _), mark)| record.marks[place] = mark);
            let times = row.cells.iter().filter_map(Cell::outcome).map(|outcome| outcome.usage.cpu);
            record.slowest = times.fold(record.slowest, Duration::max);
        }
        Ok(())
    }

    /// A mistake that is too slow for a whole input is still wrong on it if it is on one case.
    fn mark_by_cases(
        &self,
        mistake: Solution,
        test: &Test,
        cancel: &AtomicBool,
    ) -> Result<Mark, Fault> {
        let mut cases = test.input.cases().to_vec();
        cases.sort_by_key(|case| case.text.len());
        let mut given_up = 0;
        for case in cases.into_iter().filter(|_| test.input.cases().len() > 1) {
            let single = self.problem.inputs.packing().single(case);
            let Some(test) = self.answer(single, cancel)? else { continue };
            match Mark::of(
                Matchup::new(self.problem, mistake.candidate)
                    .judge(test, Care::Thorough, cancel)?
                    .verdict(),
            ) {
                Mark::Passed => {}
                Mark::Undecided if given_up + 1 < PATIENCE => given_up += 1,
                mark => return Ok(mark),
            }
        }
        Ok(Mark::Undecided)
    }
}
