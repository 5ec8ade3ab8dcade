//! What mutants say of tests that exist: the mistakes that they miss, and the lines that they skip.

use std::collections::BTreeSet;
use std::time::Duration;

use super::mutable::{Change, Mutant};
use super::mutants::{MutantTally, SHORT_BYTES, Screening, unless_faulty};
use super::setter::Setter;
use crate::fault::Fault;
use crate::finding::Finding;
use crate::jury::Oracle;
use crate::reference::Test;

/// CPU time for each of: the given long tests, the pool's short cases, and its long ones.
const SCREENING: Duration = Duration::from_secs(16);
/// The first shapes at full size show an overflow or a short array, if anything does.
const LONG_CASES: usize = 10;

/// A mutant that passes every test, and a valid input on which it is wrong.
#[derive(Clone, Debug)]
pub struct Gap {
    pub change: Change,
    pub finding: Finding,
}

/// The lines of an accepted solution that no test runs.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Unreached {
    pub file: String,
    pub lines: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct MutantScore {
    pub tally: MutantTally,
    pub gaps: Vec<Gap>,
    pub unreached: Vec<Unreached>,
}

impl<'a> Setter<'a> {
    /// Also gives the mutant of each gap.
    pub(super) fn score_mutants(
        &self,
        tests: &[(usize, &Test)],
    ) -> Result<(MutantScore, Vec<Mutant<'a>>), Fault> {
        if self.originals.is_empty() {
            return Ok(Default::default());
        }
        let unreached = self.unreached(tests)?;
        let has_source =
            self.problem.inputs.generator().is_some() || self.problem.inputs.supplier.is_some();
        let pool =
            has_source.then(|| self.drawn_pool(Vec::new(), LONG_CASES, &Oracle::new(self.solver)));
        let pool = pool.transpose()?.unwrap_or_default();
        let short = self.short_tests(&pool);
        let mut drawn: Vec<_> = short.iter().map(|(entry, test)| (*entry, test)).collect();
        let mutants = self.mutants(if has_source { &drawn } else { tests })?;
        let mut screenings = vec![Screening::default(); mutants.len()];
        self.screen_files(&mutants, &mut screenings, tests, &mut self.scaled(SCREENING))?;
        let all = mutants.len();
        let survivors = mutants.into_iter().zip(screenings).filter(|(_, s)| s.killers.is_empty());
        let (survivors, on_given): (Vec<Mutant>, Vec<Screening>) = survivors.unzip();

        let mut on_drawn = vec![Screening::default(); survivors.len()];
        self.screen(&survivors, &mut on_drawn, &drawn, 1, &mut self.scaled(SCREENING))?;
        let mut long: Vec<usize> = (0..pool.entries.len())
            .filter(|&e| pool.entries[e].case.text.len() > SHORT_BYTES)
            .collect();
        let longest =
            long.iter().map(|&entry| pool.entries[entry].case.text.len()).max().unwrap_or(0);
        long.sort_by_key(|&entry| pool.entries[entry].case.text.len() < longest / 4);
        let input =
            |entry: usize| self.problem.inputs.packing().single(pool.entries[entry].case.clone());
        let long = self.map(long.into_iter().take(LONG_CASES), |e, cancel| {
            Ok(self.answer(input(e), cancel)?.map(|t| (e, t)))
        })?;
        drawn = long.iter().flatten().map(|(entry, test)| (*entry, test)).collect();
        self.screen(&survivors, &mut on_drawn, &drawn, 1, &mut self.scaled(SCREENING))?;

        let hunted = survivors
            .iter()
            .zip(&on_drawn)
            .map(|(m, s)| (m, s, s.killers.first().map(|&e| input(e))));
        let hunts = self.hunt_for_mutants(hunted.collect())?;
        let (mut score, mut missed) =
            (MutantScore { unreached, ..MutantScore::default() }, Vec::new());
        let progress = self.listener.task("confirming the gaps", survivors.len() as u64);
        for ((mutant, screening), hunt) in survivors.into_iter().zip(on_given).zip(hunts) {
            match hunt.findings.into_iter().next() {
                None => score.tally.set_aside += 1,
                Some(finding) if self.passes_alone(&mutant, &screening, tests)? => {
                    score.gaps.push(Gap { change: mutant.change.clone(), finding });
                    missed.push(mutant);
                }
                Some(_) => {}
            }
            progress.advance();
        }
        score.tally.missed = missed.len();
        score.tally.killed = all - score.tally.missed - score.tally.set_aside;
        Ok((score, missed))
    }

    /// Whether the changed source, built alone, passes the short tests and those that it hasn't met.
    fn passes_alone(
        &self,
        mutant: &Mutant,
        screening: &Screening,
        tests: &[(usize, &Test)],
    ) -> Result<bool, Fault> {
        let is_due = |(number, test): &&(usize, &Test)| {
            test.input.text().len() <= SHORT_BYTES || !screening.passed.contains(number)
        };
        let due: Vec<&Test> = tests.iter().filter(is_due).map(|&(_, test)| test).collect();
        Ok(unless_faulty(self.records(&[mutant.solution()], &due))?
            .is_some_and(|records| records[0].kills() == 0))
    }

    /// Nothing is claimed of a solution unless its run on every test was counted.
    fn unreached(&self, tests: &[(usize, &Test)]) -> Result<Vec<Unreached>, Fault> {
        let mut unreached = Vec::new();
        for original in self.originals {
            let runs = self.stage("counting the lines that run", tests, |(_, test), cancel| {
                original.coverage(&test.input, cancel)
            })?;
            let Some(runs) = runs.into_iter().collect::<Option<Vec<_>>>() else { continue };
            let mut lines = BTreeSet::new();
            for (site, line) in original.lines().into_iter().enumerate() {
                lines.extend(line.filter(|_| runs.iter().all(|run| run.hits[site] == 0)));
            }
            let (file, lines) = (original.name().to_string(), Vec::from_iter(lines));
            unreached.extend((!lines.is_empty()).then_some(Unreached { file, lines }));
        }
        Ok(unreached)
    }
}
