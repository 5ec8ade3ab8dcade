//! From a pool to finished tests: the draft, the files of special purpose, and a case planted for
//! every solution that would get through.

use std::sync::atomic::AtomicBool;

use gainsay_core::format::{Case, Input};
use gainsay_core::generator::FULL_SIZE;
use gainsay_core::scan::Strictness;

use super::draft::{DENSE_CASES, Draft, DraftFile, Tier};
use super::hunt::Scope;
use super::limits::limits;
use super::special::Special;
use super::{Confirmation, Hunt, Limit, Mark, Pool, Record, Setter, Solution, features};
use crate::fault::Fault;
use crate::jury::Oracle;
use crate::problem::Test;

/// Planting can push out a case that another solution needed, so it is tried again.
const ROUNDS: usize = 3;
/// One kill may be luck: a variant of the same mistake could pass that test.
const WANTED_KILLS: usize = 2;

/// What is wanted of the tests.
pub struct Plan<'a> {
    /// The most files, samples included.
    pub files: usize,
    /// The problem's own samples. Without any, one is made.
    pub samples: Vec<Input>,
    pub solutions: &'a [Solution<'a>],
}

#[derive(Clone, Debug)]
pub struct DataFile {
    /// An index of the groups. A sample has none.
    pub group: Option<usize>,
    pub tier: Tier,
    /// One word for the file's name.
    pub label: &'static str,
    pub purpose: String,
    pub test: Test,
    pub confirmation: Confirmation,
}

pub struct Data {
    /// In the order in which a judge runs them.
    pub files: Vec<DataFile>,
    /// One for each solution.
    pub records: Vec<Record>,
    pub limits: Vec<Limit>,
}

/// A file that can still take cases.
struct Page {
    sheet: DraftFile,
    /// Set for a file of special purpose, which stays as it is.
    special: Option<Special>,
    /// Cases that a hunt found. They stand first, so nothing before them alters what they show.
    planted: Vec<Case>,
    targets: Vec<String>,
    /// `None` until it is answered, and again after a change.
    test: Option<Test>,
}

impl Page {
    fn cases(&self, pool: &Pool) -> Vec<Case> {
        [self.planted.clone(), self.sheet.cases(pool)].concat()
    }
}

/// Drops each file that repeats an earlier one, unless its group has no other.
fn drop_repeats(pages: &mut Vec<Page>, records: &mut [Record]) {
    let input = |page: &Page| page.test.as_ref().map(|test| test.input.clone());
    let group = |page: &Page| page.special.as_ref().map_or(Some(page.sheet.group), |s| s.group);
    for place in (0..pages.len()).rev() {
        let page = &pages[place];
        let own = input(page);
        if pages[..place].iter().any(|earlier| input(earlier) == own)
            && pages.iter().filter(|other| group(other) == group(page)).count() > 1
        {
            pages.remove(place);
            records.iter_mut().for_each(|record| _ = record.marks.remove(place));
        }
    }
}

impl<'a> Setter<'a> {
    /// The tests, with their answers not yet confirmed.
    pub fn select(&self, pool: &Pool, order: &Plan<'a>) -> Result<Data, Fault> {
        let specials = self.specials(pool, order)?;
        let draft = Draft::new(self, pool, order.files.saturating_sub(specials.len()));
        let page = |sheet, special, planted| Page {
            sheet,
            special,
            planted,
            targets: Vec::new(),
            test: None,
        };
        let special_page = |special: Special| {
            let group = special.group.unwrap_or(0);
            let planted = special.input.cases().to_vec();
            page(DraftFile { group, tier: special.tier, units: Vec::new() }, Some(special), planted)
        };
        let mut pages: Vec<Page> = specials.into_iter().map(special_page).collect();
        pages.extend(draft.sheets.into_iter().map(|sheet| page(sheet, None, Vec::new())));
        let is_secret = |page: &Page| page.special.as_ref().is_none_or(|s| s.group.is_some());
        pages.sort_by_key(|page| (is_secret(page), page.sheet.group, page.sheet.tier));

        let mut records: Vec<Record> =
            order.solutions.iter().map(|solution| Record::new(solution, pages.len())).collect();
        for round in 0..=ROUNDS {
            (self.progress)("running the mistakes and solutions");
            let mut changed: Vec<usize> =
                (0..pages.len()).filter(|&p| pages[p].test.is_none()).collect();
            changed.sort_by_key(|&place| pages[place].sheet.tier);
            let tests =
                self.map(&changed, |&place, cancel| self.finish(&pages[place], pool, cancel))?;
            self.mark(
                order.solutions,
                &changed.iter().copied().zip(&tests).collect::<Vec<_>>(),
                &mut records,
            )?;
            changed.iter().zip(tests).for_each(|(&place, test)| pages[place].test = Some(test));
            if changed.is_empty() || round == ROUNDS {
                break;
            }
            (self.progress)("hunting for what gets through");
            let hunts = self
                .map(order.solutions.iter().zip(&records), |(solution, record), cancel| {
                    self.pursue(*solution, record, &pages, pool, cancel)
                })?;
            for (record, hunt) in records.iter_mut().zip(hunts) {
                record.hunt = hunt.or(record.hunt.take());
                let is_lost = record.kills() == 0;
                let findings = record.hunt.iter().flat_map(|hunt| &hunt.findings);
                for finding in findings.filter(|f| is_lost || !f.verdict().is_limit()) {
                    self.plant(&mut pages, pool, &finding.input, &record.name)?;
                }
            }
        }
        drop_repeats(&mut pages, &mut records);
        let file = |page: Page| {
            let (group, tier) = (is_secret(&page).then_some(page.sheet.group), page.sheet.tier);
            let (label, purpose) = self.describe(&page);
            let confirmation = Confirmation::default();
            Some(DataFile { group, tier, label, purpose, test: page.test?, confirmation })
        };
        let files: Vec<DataFile> = pages.into_iter().filter_map(file).collect();
        let inputs = files.iter().map(|file| &file.test.input).enumerate();
        Ok(Data { limits: limits(&self.problem.inputs, inputs), files, records })
    }

    /// Has the oracle confirm the answers.
    pub fn confirmed(&self, mut data: Data) -> Result<Data, Fault> {
        (self.progress)("confirming the answers");
        let confirmations =
            self.confirm(&data.files.iter().map(|f| &f.test).collect::<Vec<_>>())?;
        for (file, confirmation) in data.files.iter_mut().zip(confirmations) {
            file.confirmation = confirmation;
        }
        Ok(data)
    }

    /// The page as a valid input of its group, with its answer.
    fn finish(&self, page: &Page, pool: &Pool, cancel: &AtomicBool) -> Result<Test, Fault> {
        let (inputs, mut cases) = (&self.problem.inputs, page.cases(pool));
        let is_sample = page.special.as_ref().is_some_and(|special| special.group.is_none());
        loop {
            let input = inputs.packing().pack(cases.clone()).swap_remove(0);
            let mut objection =
                inputs.read(input.text().as_bytes(), Strictness::Strict, cancel)?.err();
            if objection.is_none() {
                match self.answer(input.clone(), cancel)? {
                    Some(test) => {
                        let output = test.expected.as_deref().unwrap_or_default();
                        objection =
                            self.groups[page.sheet.group].objection(&input, output, cancel)?;
                        if objection.is_none() || is_sample {
                            return Ok(test);
                        }
                    }
                    None => objection = Some("the solver can't answer it".to_string()),
                }
            }
            // A validator or a group may limit a sum that the problem's format doesn't.
            cases.truncate(cases.len() * 2 / 3);
            if cases.is_empty() {
                let rule = objection.unwrap_or_default();
                return Err(Fault::on_input(format!("a test is unusable: {rule}"), input.text()));
            }
        }
    }

    /// Hunts once for a solution that isn't killed often enough, in plain files and in others.
    fn pursue(
        &self,
        solution: Solution<'a>,
        record: &Record,
        pages: &[Page],
        pool: &Pool,
        cancel: &AtomicBool,
    ) -> Result<Option<Hunt>, Fault> {
        let marks = |is_plain: bool| {
            let marks = pages.iter().zip(&record.marks);
            marks.filter(move |(page, _)| page.sheet.tier.is_plain() == is_plain).map(|(_, m)| *m)
        };
        let plain_kills = marks(true).filter(|mark| mark.is_fault()).count();
        let passes_large = marks(false).all(|mark| mark == Mark::Passed);
        let has_fault = record.marks.iter().any(|mark| mark.is_fault());
        if record.hunt.is_some() || plain_kills >= WANTED_KILLS && !passes_large {
            return Ok(None);
        }
        let packing = &self.problem.inputs.packing();
        let pooled = |is_plain: bool| {
            // The latest cases were bred from the best.
            let entries = pool.entries.iter().rev().filter(move |entry| entry.is_plain == is_plain);
            let mut cases = entries.map(|entry| entry.case.clone());
            let inputs = std::iter::from_fn(move || {
                let some: Vec<Case> =
                    cases.by_ref().take(packing.max_cases.min(DENSE_CASES)).collect();
                (!some.is_empty()).then(|| packing.pack(some))
            });
            inputs.flatten().collect::<Vec<_>>()
        };
        let wanted = [(true, plain_kills < WANTED_KILLS), (false, passes_large)].into_iter();
        let listed = wanted.filter(|wanted| wanted.1).map(|(is_plain, _)| pooled(is_plain)).collect();
        let max_size = (!has_fault).then_some(FULL_SIZE);
        let scope = Scope { listed, max_size, ..self.scope(solution, self.groups.len() - 1) };
        self.hunt(solution, scope, &Oracle::new(self.solver), cancel).map(Some)
    }

    /// Puts the input's cases at the head of a file, in place of the least telling ones.
    fn plant(
        &self,
        pages: &mut [Page],
        pool: &Pool,
        input: &Input,
        targets: &str,
    ) -> Result<(), Fault> {
        let (cases, packing, tuning) =
            (input.cases(), self.problem.inputs.packing(), self.tuning());
        if pages.iter().any(|page| page.planted.windows(cases.len()).any(|run| run == cases)) {
            return Ok(());
        }
        let mut efforts = Vec::new();
        for case in cases {
            efforts.push(match self.guide {
                Some(guide) => {
                    guide.study(case, self.workers.interrupt())?.map_or(f64::MAX, |s| s.1.effort)
                }
                None => features::bulk(case),
            });
        }
        let effort: f64 = efforts.iter().sum();
        let is_plain =
            effort <= tuning.plain_file && efforts.iter().all(|&e| e <= tuning.plain_case);
        let tier = if is_plain { Tier::Plain } else { Tier::Large };
        let is_open = |page: &&mut Page| {
            page.special.is_none()
                && page.sheet.group + 1 == self.groups.len()
                && (page.planted.is_empty() || cases.len() == 1)
                && packing.join([&page.planted, cases].concat()).is_some()
        };
        // Files were filled in turn, so the last holds the least telling cases.
        let open = pages.iter_mut().rev().filter(is_open);
        let misfit = |page: &Page| (page.sheet.tier != tier, page.sheet.tier == Tier::Slow);
        let Some(page) = open.min_by_key(|page| (misfit(page), page.planted.len())) else {
            return Ok(());
        };
        page.planted.extend_from_slice(cases);
        while packing.join(page.cases(pool)).is_none() {
            page.sheet.units.pop();
        }
        page.sheet.tier = page.sheet.tier.max(tier);
        page.targets.push(targets.to_string());
        page.test = None;
        Ok(())
    }

    fn describe(&self, page: &Page) -> (&'static str, String) {
        if let Some(special) = &page.special {
            return (special.label, special.purpose.clone());
        }
        let (label, purpose) = match page.sheet.tier {
            Tier::Small => ("small", "varied cases that even an unpruned search finishes"),
            Tier::Plain => ("plain", "varied cases that a plain slow solution finishes"),
            Tier::Large => ("large", "varied cases beyond the plain ones, up to the limits"),
            Tier::Slow => ("slow", "the most laborious cases that were found"),
        };
        let mut parts: Vec<String> = Vec::new();
        parts.extend((!page.sheet.units.is_empty()).then(|| purpose.to_string()));
        match page.sheet.units.iter().filter(|unit| unit.len() > 1).count() {
            0 => {}
            twins => {
                parts.push(format!("pairs that differ in one place and in the answer: {twins}"))
            }
        }
        let mut targets = page.targets.clone();
        targets.dedup();
        parts.extend((!targets.is_empty()).then(|| format!("aimed at {}", targets.join(", "))));
        (label, parts.join("; "))
    }
}
