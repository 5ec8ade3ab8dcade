//! Programs against a package's tests, a group at a time.

use std::sync::Arc;

use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Finding;
use gainsay_harness::programs::Runnable;
use gainsay_harness::reference::Test;
use gainsay_harness::table::{Cell, Column, Row, Table};

use super::arguments::ByArguments;
use super::grade::{Grading, GroupGrade};
use super::judges::Judges;
use super::validators::Validators;
use crate::read::{Folder, TestGroup};

pub struct Suite {
    /// One for each of the folder's tests.
    pub tests: Vec<Arc<Test>>,
    pub validators: Arc<Validators>,
    pub judges: Arc<ByArguments<Arc<Judges>>>,
    grading: Option<Grading>,
    sections: Vec<Section>,
    /// For each test, the first that is judged just as it is.
    twins: Vec<usize>,
}

/// The tests of one group, or of one folder.
struct Section {
    tests: Vec<usize>,
    /// Whether the tests after a failed one leave the points as they are.
    falls_at_once: bool,
}

/// A program, and how it did on each test so far.
pub struct Entrant<'a> {
    pub program: &'a Runnable,
    pub cells: &'a mut Vec<Cell>,
    /// Whether nobody asks how it does on the rest of a section once it has broken a limit there.
    pub may_stop: bool,
}

impl Suite {
    pub fn new(
        folder: &Folder,
        tests: Vec<Arc<Test>>,
        validators: Arc<Validators>,
        judges: ByArguments<Arc<Judges>>,
        context: &Context,
    ) -> Result<Self, Error> {
        if tests.is_empty() {
            let place = if folder.is_icpc() { " in data/sample or data/secret" } else { "" };
            Err(Fault::jury(format!("{} has no tests{place}", folder.root.display())))?;
        }
        let args = |test: usize| &folder.tests[test].arguments.output_validators;
        let is_twin = |a: usize, b: usize| Arc::ptr_eq(&tests[a], &tests[b]) && args(a) == args(b);
        let twin = |test| (0..test).find(|&earlier| is_twin(earlier, test)).unwrap_or(test);
        Ok(Suite {
            validators,
            judges: Arc::new(judges),
            grading: Grading::new(folder, context)?,
            sections: sections(folder),
            twins: (0..tests.len()).map(twin).collect(),
            tests,
        })
    }

    /// Fills the pending cells, on the current rayon pool.
    pub fn run(&self, entrants: &mut [Entrant], context: &Context) -> Result<(), Fault> {
        let judging = context.listener.task("judging", (entrants.len() * self.tests.len()) as u64);
        let names: Vec<String> =
            entrants.iter().map(|entrant| entrant.program.name.clone()).collect();
        let progress = &|row: usize| {
            judging.describe(&names[row]);
            judging.advance();
        };
        for Section { tests, falls_at_once } in &self.sections {
            let column = |&test: &usize| Column {
                test: &self.tests[test],
                judge: &**self.judges.of_test(test),
                section: if *falls_at_once { 0 } else { test },
            };
            let columns: Vec<Column> = tests.iter().map(column).collect();
            let mut rows = Vec::new();
            for Entrant { program, cells, may_stop } in &*entrants {
                let has_fault = cells.iter().any(|cell| cell.fault().is_some());
                let known = |&test: &usize| match (&cells[test], &cells[self.twins[test]]) {
                    (Cell::Pending, twin @ Cell::Judged(_)) => twin.clone(),
                    (Cell::Pending, _) if has_fault => Cell::Skipped,
                    (own, _) => own.clone(),
                };
                let cells = tests.iter().map(known).collect();
                rows.push(Row { candidate: *program, cells, patience: may_stop.then_some(1) });
            }
            Table { columns: &columns, cancel: context.cancel, progress }.fill(&mut rows)?;
            let filled: Vec<Vec<Cell>> = rows.into_iter().map(|row| row.cells).collect();
            for (entrant, cells) in entrants.iter_mut().zip(filled) {
                tests.iter().zip(cells).for_each(|(&test, cell)| entrant.cells[test] = cell);
            }
        }
        entrants.iter().for_each(|entrant| entrant.program.program.rest());
        Ok(())
    }

    /// The points that these results earn, if the package is scored.
    pub fn grade(&self, cells: &[Cell], context: &Context) -> Result<Option<GroupGrade>, Fault> {
        if let Some(fault) = cells.iter().find_map(Cell::fault) {
            return Err(fault.clone());
        }
        self.grading.as_ref().map(|grading| grading.grade(cells, context.cancel)).transpose()
    }

    pub fn finding(&self, test: usize, cells: &[Cell]) -> Option<Finding> {
        let failure = cells[test].outcome()?.failure.clone()?;
        Some(Finding { input: self.tests[test].input.clone(), failure })
    }

    /// The shortest of these tests that has the verdict of the first failed one.
    pub fn shortest_failure(&self, tests: &[usize], cells: &[Cell]) -> Option<usize> {
        let has_failed =
            |test: &&usize| cells[**test].outcome().is_some_and(|o| o.failure.is_some());
        let verdict = cells[*tests.iter().find(has_failed)?].verdict();
        let alike = tests.iter().copied().filter(|&test| cells[test].verdict() == verdict);
        alike.min_by_key(|&test| self.tests[test].input.text().len())
    }
}

fn sections(folder: &Folder) -> Vec<Section> {
    if let Some(scoring) = &folder.scoring {
        let section = |group: &TestGroup| Section {
            tests: group.tests(),
            falls_at_once: group.falls_at_once(),
        };
        return scoring.root.walk().into_iter().map(section).collect();
    }
    let folder_of = |test: &usize| folder.tests[*test].name.rsplit_once('/').map(|(dir, _)| dir);
    let tests: Vec<usize> = (0..folder.tests.len()).collect();
    let section = |tests: &[usize]| Section { tests: tests.to_vec(), falls_at_once: true };
    tests.chunk_by(|a, b| folder_of(a) == folder_of(b)).map(section).collect()
}
