//! The audit of anyone's tests.

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;
use gainsay_core::scan::Strictness;
use gainsay_core::text::decode;
use rustc_hash::{FxHashMap, FxHashSet};

use super::gaps::MutantScore;
use super::kills::Record;
use super::lanes::Scope;
use super::limits::{Limit, limits};
use super::mutants::unless_faulty;
use super::setter::{Setter, Solution};
use crate::attempt::Care;
use crate::fault::Fault;
use crate::finding::Finding;
use crate::reference::Test;
use crate::tally::Counts;

/// Answers are lopsided when, among enough of them, one kind has more than this many in 100.
const LOPSIDED: u64 = 85;
const ENOUGH_ANSWERS: u64 = 10;
/// The shortest tests that kill a solution in other groups may fit a group that it passes.
const KILLERS_ELSEWHERE: usize = 4;

/// A test as it lies on the disk.
pub struct GivenFile {
    /// Its path within the folder of tests. A folder named after a group puts it in that group.
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

#[derive(Clone, Debug, Default)]
pub struct FileScore {
    pub name: String,
    /// The group that its folder is named after. Without groups, every file is in the only one.
    pub group: Option<usize>,
    /// 0 if it can't be read.
    pub cases: usize,
    /// The rule that it breaks. A file that only has the wrong layout is still used.
    pub invalid: Option<String>,
    pub has_answer: bool,
    /// How its stored answer differs from the right one.
    pub wrong_answer: Option<String>,
    /// Whether the right answer is known apart from the stored one.
    pub is_decided: bool,
}

impl FileScore {
    /// `right`, `wrong`, `missing` or `unchecked`.
    pub fn answer_state(&self) -> &'static str {
        match self {
            FileScore { has_answer: false, .. } => "missing",
            FileScore { is_decided: false, .. } => "unchecked",
            FileScore { wrong_answer: Some(_), .. } => "wrong",
            _ => "right",
        }
    }

    pub fn fault(&self) -> Option<String> {
        let invalid = self.invalid.as_ref().map(|rule| format!("invalid: {rule}"));
        invalid.or(self.wrong_answer.as_ref().map(|why| format!("wrong answer: {why}")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duplicate {
    pub file: usize,
    pub same_as: usize,
}

/// Files are named by their places in `files`.
#[derive(Clone, Debug, Default)]
pub struct Score {
    pub files: Vec<FileScore>,
    pub duplicates: Vec<Duplicate>,
    /// The cases that repeat an earlier one, outside duplicate files.
    pub repeated_cases: u64,
    pub limits: Vec<Limit>,
    /// How often each kind of answer occurs.
    pub answers: Counts,
    /// One for each solution. A survivor's hunt holds the test that would kill it.
    pub records: Vec<Record>,
    pub mutants: MutantScore,
    /// As few tests as close every gap that was found.
    pub new_tests: Vec<NewTest>,
}

#[derive(Clone, Debug)]
pub struct NewTest {
    pub group: usize,
    /// What it was found for: a solution's name, or a mutant's file and line.
    pub target: String,
    pub test: Test,
}

impl Score {
    pub fn groups(&self) -> Vec<Option<usize>> {
        self.files.iter().map(|file| file.group).collect()
    }

    pub fn cases(&self) -> u64 {
        self.files.iter().map(|file| file.cases as u64).sum()
    }

    /// The kind of answer that crowds out the others, and its share of 100.
    pub fn lopsided(&self) -> Option<(&str, u64)> {
        let total: u64 = self.answers.values().sum();
        let (kind, count) = self.answers.iter().max_by_key(|&(_, count)| count)?;
        let is_lopsided = total >= ENOUGH_ANSWERS && count * 100 > total * LOPSIDED;
        (is_lopsided && kind != super::features::ANY_NUMBER).then(|| (&**kind, count * 100 / total))
    }
}

impl Setter<'_> {
    pub fn score(&self, given: &[GivenFile], solutions: &[Solution]) -> Result<Score, Fault> {
        let examined = self.stage("checking the files", given, |file, cancel| {
            self.examine(file, cancel).map_err(|fault| fault.at(&file.name))
        })?;
        let (files, tests): (Vec<FileScore>, Vec<Option<Test>>) = examined.into_iter().unzip();
        let usable =
            tests.iter().enumerate().filter_map(|(place, test)| Some((place, test.as_ref()?)));
        let mut usable: Vec<(usize, &Test)> = usable.collect();
        let limits =
            limits(&self.problem.inputs, usable.iter().map(|&(at, test)| (at, &test.input)));
        let mut score = Score { files, limits, ..Score::default() };

        let (mut inputs, mut cases) = (FxHashMap::<&Input, usize>::default(), FxHashSet::default());
        for &(file, test) in &usable {
            let same_as = *inputs.entry(&test.input).or_insert(file);
            if same_as != file {
                score.duplicates.push(Duplicate { file, same_as });
                continue;
            }
            score.repeated_cases +=
                test.input.cases().iter().filter(|&c| !cases.insert(c)).count() as u64;
            let output = String::from_utf8_lossy(test.expected.as_deref().unwrap_or_default());
            // Only with a line for each case can the cases' answers be told apart.
            let count = test.input.cases().len();
            let is_clear =
                test.expected.is_some() && (count == 1 || output.lines().count() == count);
            for line in output.lines().take(count).filter(|_| is_clear) {
                *score.answers.entry(self.kind_of_answer(line).into()).or_default() += 1;
            }
        }

        usable.sort_by_key(|(_, test)| test.input.text().len());
        let (groups, widest) = (score.groups(), self.groups.len() - 1);
        let mut records: Vec<_> =
            solutions.iter().map(|s| Record::new(s, given.len(), widest + 1)).collect();
        self.mark(solutions, &usable, &groups, &mut records)?;
        let pairs =
            (0..solutions.len()).flat_map(|index| (0..=widest).map(move |group| (index, group)));
        let hunts = self.hunt_each(solutions, pairs.collect(), |index, group| {
            let record = &records[index];
            let passes_group = record.is_program
                && groups.contains(&Some(group))
                && record.kills_in(&groups, Some(group)) == 0;
            let killers = usable.iter().filter(|(place, _)| record.marks[*place].is_kill());
            (passes_group || group == widest && record.kills() == 0).then(|| Scope {
                listed: vec![
                    killers.map(|(_, test)| test.input.clone()).take(KILLERS_ELSEWHERE).collect(),
                ],
                ..self.scope(solutions[index], group)
            })
        })?;
        let mut found = Vec::new();
        for (index, group, hunt) in hunts {
            let target = records[index].name.rsplit('/').next().unwrap_or_default().to_string();
            found.extend(
                hunt.findings
                    .first()
                    .map(|finding| (solutions[index], group, target, finding.clone())),
            );
            records[index].hunts[group] = Some(hunt);
        }
        let (mutants, missed) = self.score_mutants(&usable)?;
        for (gap, mutant) in mutants.gaps.iter().zip(&missed) {
            let target = format!(
                "{}-line-{}",
                gap.change.file.rsplit('/').next().unwrap_or_default(),
                gap.change.line
            );
            found.push((mutant.solution(), widest, target, gap.finding.clone()));
        }
        Ok(Score { new_tests: self.fewest_tests(found)?, records, mutants, ..score })
    }

    /// Takes each finding unless an earlier one of its group kills its solution too.
    fn fewest_tests(
        &self,
        found: Vec<(Solution, usize, String, Finding)>,
    ) -> Result<Vec<NewTest>, Fault> {
        let mut new_tests: Vec<NewTest> = Vec::new();
        for (solution, group, target, finding) in found {
            let earlier: Vec<&Test> =
                new_tests.iter().filter(|new| new.group == group).map(|new| &new.test).collect();
            if unless_faulty(self.records(&[solution], &earlier))?
                .is_none_or(|records| records[0].kills() == 0)
            {
                let test = self.answer(finding.input, self.workers.interrupt())?;
                new_tests.extend(test.map(|test| NewTest { group, target, test }));
            }
        }
        Ok(new_tests)
    }

    /// The group that one of the folders in a test's path is named after.
    pub fn group_of(&self, path: &str) -> Option<usize> {
        let folders: Vec<&str> = path.split('/').rev().skip(1).collect();
        self.groups.iter().position(|group| folders.iter().any(|folder| names(folder, &group.name)))
    }

    fn examine(
        &self,
        file: &GivenFile,
        cancel: &AtomicBool,
    ) -> Result<(FileScore, Option<Test>), Fault> {
        let read = |strictness| self.problem.inputs.read(&file.input, strictness, cancel);
        let (name, has_answer) = (file.name.clone(), file.answer.is_some());
        let named = self.group_of(&file.name);
        let group = named.or((self.groups.len() == 1).then_some(0));
        let mut score = FileScore { name, group, has_answer, ..FileScore::default() };
        let reading = match read(Strictness::Strict)? {
            Ok(input) => Ok(input),
            Err(rule) => {
                score.invalid = Some(rule);
                read(Strictness::Forgiving)?
            }
        };
        let input = match reading {
            Ok(input) => input,
            Err(rule) => return Ok((FileScore { invalid: Some(rule), ..score }, None)),
        };
        score.cases = input.cases().len();
        let stored = file.answer.as_deref().map(|bytes| decode(bytes).into_bytes());
        let Some(test) = self.answer(input.clone(), cancel)? else {
            let stored = stored.map(|stored| Test::decided(input.clone(), stored, "stored answer"));
            return Ok((score, Some(stored.unwrap_or_else(|| Test::undecided(input)))));
        };
        score.is_decided = true;
        let right = test.expected.as_deref().unwrap_or_default();
        if let Some(stored) = stored {
            let judge = &self.problem.judge;
            score.wrong_answer = judge.objection(&input, right, &stored, Care::Thorough, cancel)?;
            // Before anyone's answer is called wrong, the oracle has its say.
            if let Some(oracle) = self.oracle.filter(|_| score.wrong_answer.is_some()) {
                self.confirm_one(oracle, &test, cancel)?;
            }
        }
        if let Some(group) = named {
            score.invalid = score.invalid.or(self.groups[group].objection(&input, right, cancel)?);
        }
        Ok((score, Some(test)))
    }
}

/// Whether a folder is that of the group, with or without a number before its name.
fn names(folder: &str, group: &str) -> bool {
    let unnumbered = folder.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('-');
    !group.is_empty() && (folder.eq_ignore_ascii_case(group) || unnumbered == Some(group))
}
