//! Solutions against tests, as a judge runs them: each run in a fresh process.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use gainsay_core::threads::lock;
use rayon::prelude::*;

use crate::attempt::{Care, Usage};
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::finding::{Failure, Verdict};
use crate::judge::{Judge, Score};
use crate::reference::Test;

/// Two slow runs show that the first was no accident, and each more costs a whole time limit.
pub const PATIENCE: usize = 2;

#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub test: &'a Test,
    pub judge: &'a dyn Judge,
    /// The tests of one section stand or fall together, so one confirmed failure settles it.
    pub section: usize,
}

/// How a solution did on a test.
#[derive(Clone, Debug, Default)]
pub struct TestRun {
    pub failure: Option<Failure>,
    pub usage: Usage,
    pub score: Option<Score>,
    /// All that the checker wrote for the judges.
    pub feedback: String,
    /// Whether the output was held against an answer.
    pub is_decided: bool,
    /// Whether it ran with no other run beside it.
    ran_alone: bool,
}

impl TestRun {
    /// `None` where nothing failed, but nothing was compared either.
    pub fn verdict(&self) -> Option<Verdict> {
        let failed = self.failure.as_ref().map(|failure| failure.kind.verdict);
        failed.or(self.is_decided.then_some(Verdict::Ac))
    }
}

#[derive(Clone, Debug)]
pub enum Cell {
    Pending,
    /// Left out by the caller, or after too many slow runs.
    Skipped,
    Judged(TestRun),
    /// The jury's side failed on this test.
    Fault(Fault),
}

impl Cell {
    pub fn outcome(&self) -> Option<&TestRun> {
        if let Cell::Judged(outcome) = self { Some(outcome) } else { None }
    }

    pub fn fault(&self) -> Option<&Fault> {
        if let Cell::Fault(fault) = self { Some(fault) } else { None }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.outcome()?.verdict()
    }
}

pub struct Row<'a> {
    pub candidate: &'a dyn Candidate,
    /// One for each column. Only pending ones are run.
    pub cells: Vec<Cell>,
    /// Once it has failed in a section, and has broken a limit or given up this often there, the
    /// rest of the section is skipped. `None` runs every test.
    pub patience: Option<usize>,
}

impl<'a> Row<'a> {
    pub fn new(candidate: &'a dyn Candidate, columns: usize, patience: Option<usize>) -> Self {
        Row { candidate, cells: vec![Cell::Pending; columns], patience }
    }
}

/// The columns that a row has yet to meet.
struct Queue {
    row: usize,
    columns: std::vec::IntoIter<usize>,
    running: usize,
}

impl Queue {
    fn new((row, columns): (usize, Vec<usize>)) -> Self {
        Queue { row, columns: columns.into_iter(), running: 0 }
    }
}

pub struct Table<'a> {
    pub columns: &'a [Column<'a>],
    pub cancel: &'a AtomicBool,
    /// Is told the row of each run that has ended.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

impl Table<'_> {
    /// Fills the pending cells on the current rayon pool, with the same result for any number of
    /// threads. The only error is a cancellation.
    pub fn fill(&self, rows: &mut [Row]) -> Result<(), Fault> {
        let pending = |row: &Row| {
            let columns = 0..self.columns.len();
            Vec::from_iter(columns.filter(|&column| matches!(row.cells[column], Cell::Pending)))
        };
        let wanted: Vec<Vec<usize>> = rows.iter().map(pending).collect();
        loop {
            let queues = rows.iter().map(pending).enumerate().map(Queue::new).collect();
            let shared = Mutex::new((&mut *rows, queues));
            let next = || {
                let (rows, queues) = &mut *lock(&shared);
                self.next(rows, queues).map(|(row, column)| (row, column, rows[row].candidate))
            };
            std::iter::from_fn(next).par_bridge().try_for_each(|(row, column, candidate)| {
                let cell = self.judge(candidate, column, false)?;
                (self.progress)(row);
                let (rows, queues) = &mut *lock(&shared);
                rows[row].cells[column] = cell;
                queues.iter_mut().filter(|q| q.row == row).take(1).for_each(|q| q.running -= 1);
                Ok::<_, Fault>(())
            })?;
            if !self.recheck_time_outs(rows)? {
                break;
            }
        }
        // What a thread ran before it could know that the section was settled doesn't count.
        for (row, columns) in rows.iter_mut().zip(wanted) {
            for column in columns {
                if self.is_settled(row, column) {
                    row.cells[column] = Cell::Skipped;
                }
            }
        }
        Ok(())
    }

    /// The next cell of the row with the fewest runs under way. A run beside another of its row is
    /// wasted if that one times out.
    fn next(&self, rows: &[Row], queues: &mut Vec<Queue>) -> Option<(usize, usize)> {
        loop {
            let idle = queues.iter().position(|queue| queue.running == 0);
            let at = idle.or_else(|| (0..queues.len()).min_by_key(|&at| queues[at].running))?;
            let Queue { row, columns, running } = &mut queues[at];
            if let Some(column) = columns.find(|&column| !self.is_settled(&rows[*row], column)) {
                *running += 1;
                return Some((*row, column));
            }
            queues.remove(at);
        }
    }

    fn judge(&self, candidate: &dyn Candidate, at: usize, ran_alone: bool) -> Result<Cell, Fault> {
        let Column { test, judge, .. } = self.columns[at];
        match judge.evaluate(test.clone(), candidate, Care::Thorough, self.cancel) {
            Ok(evaluation) => Ok(Cell::Judged(TestRun {
                is_decided: evaluation.tally.undecided == 0,
                failure: evaluation.failure,
                usage: evaluation.usage,
                score: evaluation.score,
                feedback: evaluation.feedback,
                ran_alone,
            })),
            Err(Fault::Cancelled) => Err(Fault::Cancelled),
            Err(fault) => Ok(Cell::Fault(fault)),
        }
    }

    /// Whether the earlier cells make this one needless.
    fn is_settled(&self, row: &Row, column: usize) -> bool {
        let (mut has_failed, mut slow_runs) = (false, 0);
        for (cell, earlier) in row.cells[..column].iter().zip(self.columns) {
            match cell {
                Cell::Fault(_) => return true,
                Cell::Judged(outcome) if earlier.section == self.columns[column].section => {
                    let gave_up = !outcome.is_decided && earlier.test.expected.is_some();
                    let is_slow = outcome.verdict().map_or(gave_up, Verdict::is_limit);
                    has_failed |= outcome.failure.is_some();
                    slow_runs += usize::from(is_slow);
                }
                _ => {}
            }
        }
        has_failed && row.patience.is_some_and(|patience| slow_runs >= patience)
    }

    /// Other runs slow a program down, so the first time-out of each section must recur on its
    /// own. Says whether one didn't.
    fn recheck_time_outs(&self, rows: &mut [Row]) -> Result<bool, Fault> {
        let mut is_overturned = false;
        for row in rows.iter_mut().filter(|row| row.candidate.is_program()) {
            let mut confirmed = Vec::new();
            for (at, Column { section, .. }) in self.columns.iter().enumerate() {
                if row.cells[at].verdict() != Some(Verdict::Tle) || confirmed.contains(section) {
                    continue;
                }
                if row.cells[at].outcome().is_some_and(|outcome| !outcome.ran_alone) {
                    row.cells[at] = self.judge(row.candidate, at, true)?;
                }
                match row.cells[at].verdict() {
                    Some(Verdict::Tle) => confirmed.push(*section),
                    _ => is_overturned = true,
                }
            }
        }
        Ok(is_overturned)
    }
}

#[cfg(test)]
mod tests;
