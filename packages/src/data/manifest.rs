//! `manifest.json`: what each test is for. It holds no measured time and no path, so that the same
//! seed gives the same bytes. Scripts rely on its keys.

use std::time::Duration;

use gainsay_harness::data::{
    Change, Data, DataFile, Hunt, Limit, Mark, MutantScore, MutantTally, Record, Unreached,
};
use gainsay_harness::finding::{Finding, Verdict};
use gainsay_harness::tally::Counts;
use serde::Serialize;

use super::setup::Setup;

#[derive(Serialize)]
pub struct Manifest {
    manifest_format: u32,
    problem: String,
    rules: Option<String>,
    seed: u64,
    pub cases: u64,
    pub cases_weighed: u64,
    time_limit: f64,
    groups: Vec<GroupEntry>,
    pub files: Vec<FileEntry>,
    limits: Vec<LimitEntry>,
    mistakes: Vec<RecordEntry>,
    solutions: Vec<RecordEntry>,
    mutants: MutantTally,
    /// Whether a limit on time left some of the search undone.
    pub cut_short: bool,
}

#[derive(Serialize)]
struct GroupEntry {
    name: String,
    about: String,
}

#[derive(Serialize)]
pub struct FileEntry {
    pub name: String,
    group: Option<String>,
    tier: &'static str,
    purpose: String,
    cases: usize,
    answered_by: String,
    confirmed_by: Counts,
    unconfirmed: u64,
    also_passed_by: Vec<String>,
    kills: Vec<String>,
}

#[derive(Serialize)]
pub struct LimitEntry {
    name: String,
    bound: i64,
    nearest: i64,
    reached_by: Vec<String>,
}

#[derive(Serialize)]
pub struct RecordEntry {
    name: String,
    killed_by: Vec<String>,
    undecided: Vec<String>,
    verdict: Option<Verdict>,
    /// The groups of which it passes every test, although another test kills it.
    passes_groups: Vec<PassedGroup>,
    /// Only for a survivor.
    #[serde(flatten)]
    hunt: Option<HuntEntry>,
}

#[derive(Serialize)]
struct PassedGroup {
    group: String,
    #[serde(flatten)]
    hunt: HuntEntry,
}

#[derive(Serialize)]
pub struct MutantsEntry<'a> {
    #[serde(flatten)]
    tally: MutantTally,
    gaps: Vec<GapEntry<'a>>,
    unreached: &'a [Unreached],
}

#[derive(Serialize)]
struct GapEntry<'a> {
    #[serde(flatten)]
    change: &'a Change,
    verdict: Verdict,
    new_test: NewTest,
}

#[derive(Serialize)]
struct HuntEntry {
    tried: u64,
    new_test: Option<NewTest>,
}

#[derive(Serialize)]
struct NewTest {
    input: String,
    expected: Option<String>,
    actual: String,
}

impl Manifest {
    pub(super) fn new(
        setup: &Setup,
        data: &Data,
        names: &[&str],
        weighed: u64,
        limit: Duration,
    ) -> Self {
        let answerer = setup.answerer();
        let others = setup
            .accepted
            .iter()
            .filter(|_| !setup.has_only_oracle())
            .map(|built| built.name.clone());
        let others: Vec<String> = others.filter(|name| *name != answerer).collect();
        let mut records = data.records.clone();
        for record in records.iter_mut().filter(|record| record.is_program) {
            record.name = record.name.rsplit('/').next().unwrap_or_default().to_string();
        }
        let file = |(place, file): (usize, &DataFile)| {
            let killed = records.iter().filter(|record| record.marks[place].is_kill());
            FileEntry {
                name: names[place].to_string(),
                group: file
                    .group
                    .map(|group| setup.groups[group].name.clone())
                    .filter(|n| !n.is_empty()),
                tier: file.tier.name(),
                purpose: file.purpose.clone(),
                cases: file.test.input.cases().len(),
                answered_by: answerer.clone(),
                confirmed_by: file.confirmation.oracles.clone(),
                unconfirmed: file.confirmation.unconfirmed,
                also_passed_by: others.clone(),
                kills: killed.map(|record| record.name.clone()).collect(),
            }
        };
        let files: Vec<FileEntry> = data.files.iter().enumerate().map(file).collect();
        let groups = setup.groups.iter().filter(|group| !group.name.is_empty());
        let tests: Vec<_> = data.files.iter().map(|file| file.group).collect();
        let group_names: Vec<_> = setup.groups.iter().map(|group| group.name.clone()).collect();
        let [mistakes, solutions] = RecordEntry::lists(&records, names, &tests, &group_names);
        Manifest {
            manifest_format: 1,
            problem: setup.task.problem.name.clone(),
            rules: setup.task.variant().map(|variant| variant.file),
            seed: setup.options.seed,
            cases: files.iter().map(|file| file.cases as u64).sum(),
            cases_weighed: weighed,
            time_limit: limit.as_secs_f64(),
            groups: groups
                .map(|g| GroupEntry { name: g.name.clone(), about: g.about.clone() })
                .collect(),
            files,
            limits: LimitEntry::list(&data.limits, names),
            mistakes,
            solutions,
            mutants: data.mutants,
            cut_short: setup.clock.has_cut(),
        }
    }
}

impl LimitEntry {
    pub fn list(limits: &[Limit], files: &[&str]) -> Vec<LimitEntry> {
        let entry = |Limit { name, bound, nearest, tests, .. }: &Limit| LimitEntry {
            name: name.clone(),
            bound: *bound,
            nearest: *nearest,
            reached_by: tests.iter().map(|&test| files[test].to_string()).collect(),
        };
        limits.iter().map(entry).collect()
    }
}

impl RecordEntry {
    /// The catalogued mistakes', and the solutions'. `tests` has each file's index of `groups`.
    pub fn lists(
        records: &[Record],
        files: &[&str],
        tests: &[Option<usize>],
        groups: &[String],
    ) -> [Vec<RecordEntry>; 2] {
        let of = |is_program| records.iter().filter(move |record| record.is_program == is_program);
        [false, true].map(|is_program| {
            of(is_program).map(|record| Self::new(record, files, tests, groups)).collect()
        })
    }

    fn new(record: &Record, files: &[&str], tests: &[Option<usize>], groups: &[String]) -> Self {
        let named = |is: fn(Mark) -> bool| {
            let marked = files.iter().zip(&record.marks).filter(|&(_, &mark)| is(mark));
            marked.map(|(name, _)| name.to_string()).collect()
        };
        let passed = |(group, hunt): (usize, &Hunt)| PassedGroup {
            group: groups[group].clone(),
            hunt: HuntEntry::new(hunt),
        };
        RecordEntry {
            name: record.name.clone(),
            killed_by: named(Mark::is_kill),
            undecided: named(|mark| mark == Mark::Undecided),
            verdict: record.first_verdict(),
            passes_groups: record.passed_groups(tests).map(passed).collect(),
            hunt: record.hunt().filter(|_| record.kills() == 0).map(HuntEntry::new),
        }
    }
}

impl HuntEntry {
    fn new(hunt: &Hunt) -> Self {
        HuntEntry { tried: hunt.tried, new_test: hunt.findings.first().map(NewTest::new) }
    }
}

impl NewTest {
    fn new(Finding { input, failure }: &Finding) -> Self {
        NewTest {
            input: input.text().to_string(),
            expected: failure.expected.clone(),
            actual: failure.actual.clone(),
        }
    }
}

impl<'a> MutantsEntry<'a> {
    pub fn new(score: &'a MutantScore) -> Self {
        let gaps = score.gaps.iter().map(|gap| GapEntry {
            change: &gap.change,
            verdict: gap.finding.verdict(),
            new_test: NewTest::new(&gap.finding),
        });
        MutantsEntry { tally: score.tally, gaps: gaps.collect(), unreached: &score.unreached }
    }
}
