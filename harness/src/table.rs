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
pub struct Outcome {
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

impl Outcome {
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
    Judged(Outcome),
    /// The jury's side failed on this test.
    Fault(Fault),
}

impl Cell {
    pub fn outcome(&self) -> Option<&Outcome> {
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

    /// The first fault of the jury's side in the row.
    pub fn fault(&self) -> Option<&Fault> {
        self.cells.iter().find_map(Cell::fault)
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
        let is_pending = |row: &Row, column: usize| matches!(row.cells[column], Cell::Pending);
        let places = (0..rows.len()).flat_map(|row| (0..self.columns.len()).map(move |c| (row, c)));
        let wanted: Vec<_> =
            places.filter(|&(row, column)| is_pending(&rows[row], column)).collect();
        loop {
            let shared = Mutex::new(&mut *rows);
            wanted.iter().par_bridge().try_for_each(|&(index, column)| {
                let rows = lock(&shared);
                let (row, candidate) = (&rows[index], rows[index].candidate);
                if is_pending(row, column) && !self.is_settled(row, column) {
                    drop(rows);
                    let cell = self.judge(candidate, column, false)?;
                    lock(&shared)[index].cells[column] = cell;
                    (self.progress)(index);
                }
                Ok::<_, Fault>(())
            })?;
            if !self.recheck_time_outs(rows)? {
                break;
            }
        }
        // What a thread ran before it could know that the section was settled doesn't count.
        for (row, column) in wanted {
            if self.is_settled(&rows[row], column) {
                rows[row].cells[column] = Cell::Skipped;
            }
        }
        Ok(())
    }

    fn judge(&self, candidate: &dyn Candidate, at: usize, ran_alone: bool) -> Result<Cell, Fault> {
        let Column { test, judge, .. } = self.columns[at];
        match judge.evaluate(test.clone(), candidate, Care::Thorough, self.cancel) {
            Ok(evaluation) => Ok(Cell::Judged(Outcome {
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
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use gainsay_core::format::Input;

    use super::*;
    use crate::attempt::Attempt;
    use crate::compare::Tokens;
    use crate::inputs::whole_file;
    use crate::judge::BatchJudge;

    /// Does what each input says. On `busy` it times out twice in all, and then passes.
    #[derive(Default)]
    struct Actor(AtomicUsize);

    impl Candidate for Actor {
        fn run(&self, input: &Input, _: Care, _: &AtomicBool) -> Result<Option<Attempt>, Fault> {
            let slow =
                Attempt { broke: Some((Verdict::Tle.into(), "".into())), ..Attempt::default() };
            match input.text() {
                "slow" => Ok(Some(slow)),
                text if text.starts_with("busy") && self.0.fetch_add(1, Relaxed) < 2 => {
                    Ok(Some(slow))
                }
                "gives up" => Ok(None),
                "fault" => Err(Fault::jury("broken")),
                "wrong" => Ok(Some(Attempt::default())),
                _ => Ok(Some(Attempt { output: b"right".to_vec(), ..Attempt::default() })),
            }
        }

        fn is_program(&self) -> bool {
            true
        }
    }

    fn row(inputs: &[(usize, &str)], patience: Option<usize>, threads: usize) -> String {
        let test = |text: &str| Test::decided(whole_file(text.into()), b"right".to_vec(), "test");
        let tests: Vec<_> = inputs.iter().map(|&(section, text)| (section, test(text))).collect();
        let judge = &BatchJudge(Tokens::default());
        let columns: Vec<_> =
            tests.iter().map(|(section, test)| Column { test, judge, section: *section }).collect();
        let table = Table { columns: &columns, cancel: &AtomicBool::new(false), progress: &|_| () };
        let actor = Actor::default();
        let mut rows = [Row::new(&actor, columns.len(), patience)];
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| table.fill(&mut rows)).unwrap();
        let word = |cell: &Cell| match cell {
            Cell::Judged(outcome) => outcome.verdict().map_or("?".into(), |v| v.to_string()),
            Cell::Skipped => "-".into(),
            Cell::Fault(_) => "fault".into(),
            Cell::Pending => unreachable!(),
        };
        rows[0].cells.iter().map(word).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_slow_program_is_spared_the_rest_of_a_section_whatever_the_threads() {
        let inputs = [(0, "slow"), (0, "ok"), (0, "slow"), (0, "wrong"), (1, "wrong"), (1, "ok")];
        for threads in [1, 4] {
            assert_eq!(row(&inputs, Some(2), threads), "TLE AC TLE - WA AC");
            assert_eq!(row(&inputs, None, threads), "TLE AC TLE WA WA AC");
        }
    }

    #[test]
    fn time_outs_that_do_not_recur_alone_are_dropped_and_skipped_tests_are_run() {
        assert_eq!(row(&[(0, "busy"), (0, "busy"), (0, "wrong")], Some(2), 1), "AC AC WA");
    }

    #[test]
    fn giving_up_is_no_pass_and_settles_nothing_without_a_failure() {
        let inputs = [(0, "gives up"), (0, "gives up"), (0, "wrong"), (0, "ok")];
        assert_eq!(row(&inputs, Some(2), 2), "? ? WA -");
    }

    #[test]
    fn a_fault_of_the_jury_ends_the_row() {
        assert_eq!(row(&[(0, "ok"), (0, "fault"), (1, "ok")], None, 2), "AC fault -");
    }
}
