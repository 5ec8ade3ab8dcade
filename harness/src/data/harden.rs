//! Runs the wrong solutions and the mutants on the tests, and plants a case for each that passes.

use std::collections::BTreeSet;

use gainsay_core::format::{Case, Input};
use gainsay_core::generator::FULL_SIZE;

use super::confirm::Confirmation;
use super::draft::DENSE_CASES;
use super::hunt::Hunt;
use super::kills::{Mark, Record};
use super::lanes::Scope;
use super::limits::{Limit, limits};
use super::mutants::{MutantTally, SHORT_BYTES, Screening};
use super::pool::Pool;
use super::selection::{OpenFile, Selection};
use super::setter::{Setter, Solution};
use super::tier::Tier;
use crate::fault::Fault;
use crate::reference::Test;

/// Planting can push out a case that something else needed, so it is tried again.
const ROUNDS: usize = 3;
/// One kill may be luck: a variant of the same mistake could pass that test.
const WANTED_KILLS: usize = 2;
/// The pool's cases that one hunt tries again, in bytes. Each is copied for it.
const POOLED_BYTES: usize = 24 << 20;

#[derive(Clone, Debug)]
pub struct DataFile {
    /// An index of the groups. A sample has none.
    pub group: Option<usize>,
    pub tier: Tier,
    /// The words of the file's name.
    pub label: String,
    pub purpose: String,
    pub test: Test,
    pub confirmation: Confirmation,
}

pub struct Data {
    /// In the order in which a judge runs them.
    pub files: Vec<DataFile>,
    /// One for each wrong solution.
    pub records: Vec<Record>,
    pub limits: Vec<Limit>,
    pub mutants: MutantTally,
    /// How many of the generator's shapes some file has at full size, and how many there are.
    pub shapes: (usize, usize),
}

impl Setter<'_> {
    /// A second call starts afresh with the solutions, whose limits may have changed.
    pub fn harden(&self, selection: &mut Selection, solutions: &[Solution]) -> Result<(), Fault> {
        let count = selection.files.len();
        selection.records =
            solutions.iter().map(|s| Record::new(s, count, self.groups.len())).collect();
        let mut changed: Vec<usize> = (0..count).collect();
        for round in 0..=ROUNDS {
            self.run_changed(selection, solutions, changed)?;
            if round == ROUNDS {
                break;
            }
            self.hunt_solutions(selection, solutions)?;
            self.hunt_mutants(selection)?;
            changed = self.answer_files(selection)?;
            if changed.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn run_changed(
        &self,
        selection: &mut Selection,
        solutions: &[Solution],
        mut changed: Vec<usize>,
    ) -> Result<(), Fault> {
        let Selection { pool, files, records, screenings, screening_left, .. } = selection;
        changed.sort_by_key(|&place| files[place].draft.tier);
        let changed: Vec<_> = changed
            .into_iter()
            .filter_map(|place| Some((place, files[place].test.as_ref()?)))
            .collect();
        let groups: Vec<_> = files.iter().map(OpenFile::group).collect();
        self.mark(solutions, &changed, &groups, records)?;

        for screening in screenings.iter_mut() {
            screening.killers.retain(|&version| files.iter().any(|file| file.version == version));
        }
        let mut order: Vec<&OpenFile> = files.iter().collect();
        order.sort_by_key(|file| {
            (file.draft.group + 1 != self.groups.len(), file.draft.tier != Tier::Large)
        });
        let tests: Vec<_> = order
            .into_iter()
            .filter_map(|file| Some((file.version, file.test.as_ref()?)))
            .collect();
        self.screen_files(&pool.mutants, screenings, &tests, screening_left)?;

        for (place, file) in files.iter_mut().enumerate() {
            let is_only_kill = |record: &Record| {
                record.marks[place].is_kill() && record.kills_in(&groups, groups[place]) == 1
            };
            file.is_needed = screenings.iter().any(|s| s.killers.contains(&file.version))
                || records.iter().any(is_only_kill);
        }
        Ok(())
    }

    fn hunt_solutions(
        &self,
        selection: &mut Selection,
        solutions: &[Solution],
    ) -> Result<(), Fault> {
        let groups: Vec<_> = selection.files.iter().map(OpenFile::group).collect();
        let pairs = (0..solutions.len())
            .flat_map(|index| (0..self.groups.len()).map(move |group| (index, group)));
        let seen = &*selection;
        let found = self.hunt_each(solutions, pairs.collect(), |index, group| {
            self.scope_for(solutions[index], &seen.records[index], group, seen)
        })?;
        for (index, group, hunt) in found {
            selection.records[index].hunts[group] = Some(hunt);
        }
        for record in selection.records.iter_mut().filter(|record| record.is_program) {
            self.share_findings(record)?;
        }
        for record in selection.records.clone() {
            for (group, hunt) in record.hunts.iter().enumerate() {
                let is_lost = if record.is_program {
                    record.kills_in(&groups, Some(group))
                } else {
                    record.kills()
                } == 0;
                let findings = hunt.iter().flat_map(|hunt| &hunt.findings);
                for finding in findings.filter(|finding| is_lost || !finding.verdict().is_limit()) {
                    self.plant(
                        selection,
                        group,
                        &finding.input,
                        record.name.rsplit('/').next().unwrap_or_default(),
                    )?;
                }
            }
        }
        Ok(())
    }

    /// What one group's hunt found serves each other group that admits it and found nothing.
    fn share_findings(&self, record: &mut Record) -> Result<(), Fault> {
        let found: Vec<_> = record
            .hunts
            .iter()
            .flatten()
            .filter_map(|hunt| hunt.findings.first().cloned())
            .collect();
        for (group, hunt) in self.groups.iter().zip(&mut record.hunts) {
            for finding in &found {
                let answer = finding.failure.expected.as_deref().unwrap_or_default().as_bytes();
                if let Some(hunt) = hunt.as_mut().filter(|hunt| hunt.findings.is_empty())
                    && group.objection(&finding.input, answer, self.workers.interrupt())?.is_none()
                {
                    hunt.findings.push(finding.clone());
                }
            }
        }
        Ok(())
    }

    /// A program is hunted once in each group that it passes. In the widest group, anything is that
    /// plain files kill too seldom, or that passes all the others.
    fn scope_for(
        &self,
        solution: Solution,
        record: &Record,
        group: usize,
        selection: &Selection,
    ) -> Option<Scope<'static>> {
        let (is_widest, files) =
            (group + 1 == self.groups.len(), selection.files.iter().zip(&record.marks));
        let counts = |file: &OpenFile| !record.is_program || file.group() == Some(group);
        let marks = |is_plain: bool| {
            files
                .clone()
                .filter(move |(file, _)| counts(file) && file.draft.tier.is_plain() == is_plain)
                .map(|(_, &m)| m)
        };
        let passes = !marks(true).chain(marks(false)).any(Mark::is_kill);
        let lacks_plain =
            is_widest && marks(true).filter(|mark| mark.is_fault()).count() < WANTED_KILLS;
        let lacks_large = is_widest && marks(false).all(|mark| mark == Mark::Passed);
        if record.hunts[group].is_some()
            || !(lacks_plain || lacks_large || passes && record.is_program)
        {
            return None;
        }
        let elsewhere =
            files.clone().filter(|(file, mark)| passes && mark.is_kill() && !counts(file));
        let elsewhere = elsewhere.filter_map(|(file, _)| Some(file.test.as_ref()?.input.clone()));
        let mut listed = vec![elsewhere.take(WANTED_KILLS).collect()];
        listed.extend((lacks_plain || passes).then(|| self.pooled(selection.pool, group, true)));
        listed.extend((lacks_large || passes).then(|| self.pooled(selection.pool, group, false)));
        let max_size = passes.then_some(FULL_SIZE);
        Some(Scope {
            listed,
            max_size,
            max_shrunk_bytes: SHORT_BYTES,
            ..self.scope(solution, group)
        })
    }

    /// The group's plain cases or its others, the latest first: those were bred from the best.
    fn pooled(&self, pool: &Pool, group: usize, is_plain: bool) -> Vec<Input> {
        let (packing, mut room) = (self.problem.inputs.packing(), POOLED_BYTES);
        let entries = pool
            .entries
            .iter()
            .rev()
            .filter(|e| e.is_plain == is_plain && e.groups[group].is_some());
        let fits =
            |case: &&Case| room.checked_sub(case.text.len()).map(|left| room = left).is_some();
        let cases: Vec<Case> = entries.map(|entry| &entry.case).filter(fits).cloned().collect();
        cases
            .chunks(packing.max_cases.min(DENSE_CASES))
            .flat_map(|some| packing.pack(some.to_vec()))
            .collect()
    }

    /// Plants as few inputs as kill all the surviving mutants that anything is known to kill.
    fn hunt_mutants(&self, selection: &mut Selection) -> Result<(), Fault> {
        let (pool, packing) = (selection.pool, self.problem.inputs.packing());
        let survivors =
            (0..pool.mutants.len()).filter(|&m| selection.screenings[m].killers.is_empty());
        let survivors: Vec<usize> = survivors.collect();
        let unsought = survivors.iter().filter(|&&m| selection.cures[m].is_none());
        let (known, unknown): (Vec<usize>, Vec<usize>) =
            unsought.partition(|&&m| pool.killers[m].is_some());
        for mutant in known {
            selection.cures[mutant] =
                Some(pool.killers[mutant].map(|e| packing.single(pool.entries[e].case.clone())));
        }
        let hunted =
            unknown.iter().map(|&m| (&pool.mutants[m], &selection.screenings[m], None)).collect();
        for (mutant, Hunt { findings, .. }) in unknown.iter().zip(self.hunt_for_mutants(hunted)?) {
            selection.cures[*mutant] =
                Some(findings.into_iter().next().map(|finding| finding.input));
        }
        let cures = survivors.iter().filter_map(|&m| Some((m, selection.cures[m].clone()??)));
        let cures = self.map(cures.collect::<Vec<_>>(), |(m, input), cancel| {
            Ok(self.answer(input, cancel)?.map(|test| (m, test)))
        })?;
        let cures: Vec<(usize, &Test)> =
            cures.iter().flatten().map(|(mutant, test)| (*mutant, test)).collect();
        // The mutants that have no cure are made to look killed, so that they aren't run.
        let mut screenings = vec![
            Screening { killers: vec![usize::MAX], ..Screening::default() };
            pool.mutants.len()
        ];
        cures.iter().for_each(|&(mutant, _)| screenings[mutant].killers.clear());
        self.screen_files(&pool.mutants, &mut screenings, &cures, &mut {
            std::time::Duration::MAX
        })?;
        for &(mutant, test) in
            cures.iter().filter(|(m, _)| screenings.iter().any(|s| s.killers.contains(m)))
        {
            let change = &pool.mutants[mutant].change;
            let target = format!("a mutant of {}, line {}", change.file, change.line);
            self.plant(selection, self.groups.len() - 1, &test.input, &target)?;
        }
        Ok(())
    }

    /// The tests in their final order and without repeats. Their answers are not yet confirmed.
    pub fn finish(&self, selection: Selection) -> Data {
        let Selection { pool, files, mut records, screenings, cures, .. } = selection;
        let mut order: Vec<usize> = (0..files.len()).collect();
        let is_own = |file: &OpenFile| file.special.as_ref().is_some_and(|special| special.is_own);
        order.sort_by_key(|&place| {
            (files[place].group(), (!is_own(&files[place])).then_some(files[place].draft.tier))
        });
        let input = |place: usize| files[place].test.as_ref().map(|test| &test.input);
        let mut kept: Vec<usize> = Vec::new();
        for place in order {
            let group = files[place].group();
            // A test may stand in two groups, since each is scored alone.
            let repeats = |&other: &usize| {
                input(other) == input(place)
                    && files[other].group().is_none_or(|g| Some(g) == group)
            };
            let is_alone = files.iter().filter(|other| other.group() == group).count() == 1;
            kept.extend(
                (is_own(&files[place]) || is_alone || !kept.iter().any(repeats)).then_some(place),
            );
        }
        records.iter_mut().for_each(|record| {
            record.marks = kept.iter().map(|&place| record.marks[place]).collect()
        });

        let chosen = files.iter().flat_map(|file| file.draft.units.concat());
        let shown: BTreeSet<_> =
            chosen.filter_map(|entry| pool.entries[entry].origin.shape.as_ref()).collect();
        let shapes =
            self.problem.inputs.drawing_generator().map_or(&[][..], |generator| generator.shapes());
        let shapes: Vec<_> = shapes.iter().filter(|shape| shape.company == 1).collect();
        let shapes =
            (shapes.iter().filter(|shape| shown.contains(&shape.name)).count(), shapes.len());

        let killed = screenings.iter().filter(|screening| !screening.killers.is_empty()).count();
        let is_missed = |(screening, cure): &(&Screening, &Option<Option<Input>>)| {
            screening.killers.is_empty() && matches!(cure, Some(Some(_)))
        };
        let missed = screenings.iter().zip(&cures).filter(is_missed).count();
        let mutants = MutantTally { killed, missed, set_aside: screenings.len() - killed - missed };

        let mut files: Vec<Option<OpenFile>> = files.into_iter().map(Some).collect();
        let finished = |place: usize| {
            let file = files[place].take()?;
            let (group, tier, (label, purpose)) =
                (file.group(), file.draft.tier, file.describe(pool));
            Some(DataFile {
                group,
                tier,
                label,
                purpose,
                test: file.test?,
                confirmation: Confirmation::default(),
            })
        };
        let files: Vec<DataFile> = kept.into_iter().filter_map(finished).collect();
        let limits =
            limits(&self.problem.inputs, files.iter().map(|file| &file.test.input).enumerate());
        Data { files, records, limits, mutants, shapes }
    }
}
