//! The files while they can still change: drafted, answered, and given the cases that hunts find.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::format::{Case, Input};
use gainsay_core::scan::Strictness;

use super::draft::{DraftFile, draft};
use super::kills::Record;
use super::mutants::Screening;
use super::pool::Pool;
use super::setter::Setter;
use super::special::{Plan, Special};
use super::tier::{Tier, items};
use crate::fault::Fault;
use crate::reference::Test;

/// CPU time for running mutants on long files. Those that get so far are mostly equivalent.
const LONG_SCREENING: Duration = Duration::from_secs(16);

pub struct Selection<'a> {
    pub(super) pool: &'a Pool<'a>,
    pub(super) files: Vec<OpenFile>,
    /// One for each wrong solution, with a mark for each file.
    pub(super) records: Vec<Record>,
    /// One for each mutant, by the files' versions.
    pub(super) screenings: Vec<Screening>,
    /// For each mutant, once it has been looked for, an input that kills it.
    pub(super) cures: Vec<Option<Option<Input>>>,
    pub(super) screening_left: Duration,
    versions: usize,
}

pub(super) struct OpenFile {
    pub draft: DraftFile,
    /// Set for a file that stays as it is.
    pub special: Option<Special>,
    /// Cases that a hunt found. They stand first, so nothing before them alters what they show.
    planted: Vec<Case>,
    /// What those are aimed at.
    targets: Vec<String>,
    /// `None` after a change, until it is answered again.
    pub test: Option<Test>,
    /// No other file, and no other content of this one, has the same.
    pub version: usize,
    /// Whether something rests on it alone.
    pub is_needed: bool,
}

impl OpenFile {
    fn cases(&self, pool: &Pool) -> Vec<Case> {
        [self.planted.clone(), self.draft.cases(pool)].concat()
    }

    /// A sample has none.
    pub fn group(&self) -> Option<usize> {
        self.special.as_ref().map_or(Some(self.draft.group), |special| special.group)
    }

    /// The words of its name, and what it is for.
    pub fn describe(&self, pool: &Pool) -> (String, String) {
        if let Some(special) = &self.special {
            return (special.label.clone(), special.purpose.clone());
        }
        let DraftFile { tier, units, .. } = &self.draft;
        let purpose = match tier {
            Tier::Small => "varied cases that even an unpruned search finishes",
            Tier::Plain => "varied cases that a plain slow solution finishes",
            Tier::Medium => "varied cases between the plain and the large ones",
            Tier::Large => "varied cases beyond the plain ones, up to the limits",
            Tier::Slow => "the most laborious cases that were found",
        };
        let twins = units.iter().filter(|unit| unit.len() > 1).count();
        let shape = match &units[..] {
            [only] if twins == 0 && self.planted.is_empty() => {
                pool.entries[only[0]].origin.shape.as_deref()
            }
            _ => None,
        };
        let mut targets = self.targets.clone();
        targets.dedup();
        let parts = [
            (!units.is_empty()).then(|| purpose.to_string()),
            shape.map(|shape| format!("in the shape {shape}")),
            (twins > 0)
                .then(|| format!("pairs that differ in one place and in the answer: {twins}")),
            (!targets.is_empty()).then(|| format!("aimed at {}", targets.join(", "))),
        ];
        let label = [Some(tier.name()), shape].into_iter().flatten().collect::<Vec<_>>().join("-");
        (label, parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
    }
}

impl Selection<'_> {
    pub fn tests(&self) -> Vec<&Test> {
        self.files.iter().filter_map(|file| file.test.as_ref()).collect()
    }
}

impl Setter<'_> {
    /// The first draft of the tests, with their answers.
    pub fn select<'p>(&self, pool: &'p Pool<'p>, plan: Plan) -> Result<Selection<'p>, Fault> {
        let most = plan.files;
        let specials = self.specials(pool, plan)?;
        let counted = specials
            .iter()
            .filter(|(special, _)| !special.is_own || special.group.is_none())
            .count();
        let drafts = draft(self, pool, most.saturating_sub(counted).max(most / 2));
        let specials = specials.into_iter().map(|(special, test)| {
            let draft = DraftFile {
                group: special.group.unwrap_or(0),
                tier: special.tier,
                units: Vec::new(),
            };
            (draft, Some(special), Some(test))
        });
        let open = |(version, (draft, special, test))| OpenFile {
            draft,
            special,
            planted: Vec::new(),
            targets: Vec::new(),
            test,
            version,
            is_needed: false,
        };
        let files: Vec<_> = specials
            .chain(drafts.into_iter().map(|d| (d, None, None)))
            .enumerate()
            .map(open)
            .collect();
        let mut selection = Selection {
            pool,
            versions: files.len(),
            files,
            records: Vec::new(),
            screenings: vec![Screening::default(); pool.mutants.len()],
            cures: vec![None; pool.mutants.len()],
            screening_left: self.scaled(LONG_SCREENING),
        };
        self.answer_files(&mut selection)?;
        Ok(selection)
    }

    /// Answers the files that have changed, and returns their places.
    pub(super) fn answer_files(&self, selection: &mut Selection) -> Result<Vec<usize>, Fault> {
        let Selection { pool, files, .. } = selection;
        let changed: Vec<usize> =
            (0..files.len()).filter(|&place| files[place].test.is_none()).collect();
        let tests = self.stage("answering the tests", &changed, |&place, cancel| {
            self.valid_test(files[place].cases(pool), files[place].draft.group, cancel)
        })?;
        changed.iter().zip(tests).for_each(|(&place, test)| files[place].test = Some(test));
        Ok(changed)
    }

    /// As many of the cases as make a valid input of the group, with its answer.
    fn valid_test(
        &self,
        mut cases: Vec<Case>,
        group: usize,
        cancel: &AtomicBool,
    ) -> Result<Test, Fault> {
        let inputs = &self.problem.inputs;
        loop {
            let input = inputs.packing().pack(cases.clone()).swap_remove(0);
            let rule = match inputs.read(input.text().as_bytes(), Strictness::Strict, cancel)? {
                Err(rule) => rule,
                Ok(_) => match self.answer(input.clone(), cancel)? {
                    None => "the solver can't answer it".to_string(),
                    Some(test) => {
                        let answer = test.expected.as_deref().unwrap_or_default();
                        let Some(rule) = self.groups[group].objection(&input, answer, cancel)?
                        else {
                            return Ok(test);
                        };
                        rule
                    }
                },
            };
            // A validator or a group may limit a sum that the problem's format doesn't.
            cases.truncate(cases.len() * 2 / 3);
            if cases.is_empty() {
                return Err(Fault::on_input(format!("a test is unusable: {rule}"), input.text()));
            }
        }
    }

    /// Puts the input's cases at the head of a file of the group, in place of the least telling ones.
    pub(super) fn plant(
        &self,
        selection: &mut Selection,
        group: usize,
        input: &Input,
        target: &str,
    ) -> Result<(), Fault> {
        let (cases, packing, pool) = (input.cases(), self.problem.inputs.packing(), selection.pool);
        let holds = |file: &OpenFile| file.planted.windows(cases.len()).any(|run| run == cases);
        if selection.files.iter().any(|file| file.draft.group == group && holds(file)) {
            return Ok(());
        }
        let tier = self.tier_of(cases, pool, group)?;
        let is_open = |file: &&mut OpenFile| {
            file.special.is_none()
                && file.draft.group == group
                && (file.planted.is_empty() || cases.len() == 1)
                && packing.join([&file.planted, cases].concat()).is_some()
        };
        // Files were filled in turn, so the last holds the least telling cases.
        let open = selection.files.iter_mut().rev().filter(is_open);
        let loss = |file: &&mut OpenFile| {
            let own = file.draft.tier;
            (
                file.is_needed && packing.max_cases == 1,
                own != tier,
                own == Tier::Slow,
                file.planted.len(),
            )
        };
        let Some(file) = open.min_by_key(loss) else { return Ok(()) };
        file.planted.extend_from_slice(cases);
        while packing.join(file.cases(pool)).is_none() {
            file.draft.units.pop();
        }
        let is_replaced = file.draft.units.is_empty() && file.planted.len() == cases.len();
        file.draft.tier = if is_replaced { tier } else { file.draft.tier.max(tier) };
        file.targets.push(target.to_string());
        (file.test, file.version) = (None, selection.versions);
        selection.versions += 1;
        Ok(())
    }

    pub(super) fn tier_of(&self, cases: &[Case], pool: &Pool, group: usize) -> Result<Tier, Fault> {
        let Some(guide) = self.guide else {
            let scale = pool.scale(group);
            return Ok(cases
                .iter()
                .map(|case| scale.tier(items(case), case.text.len()))
                .max()
                .unwrap_or(Tier::Small));
        };
        let effort = |case| {
            Ok(guide.study(case, self.workers.interrupt())?.map_or(f64::MAX, |s| s.1.effort))
        };
        let (efforts, tuning) =
            (cases.iter().map(effort).collect::<Result<Vec<f64>, Fault>>()?, self.tuning());
        let is_plain = efforts.iter().sum::<f64>() <= tuning.plain_file
            && efforts.iter().all(|&e| e <= tuning.plain_case);
        Ok(if is_plain { Tier::Plain } else { Tier::Large })
    }
}
