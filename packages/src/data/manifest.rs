//! `manifest.json`: what each test is for. It holds no measured time and no path, so that the same
//! seed gives the same bytes. Scripts rely on its keys.

use std::time::Duration;

use gainsay_harness::data::{Data, DataFile, Limit, Mark, Record};
use gainsay_harness::finding::Verdict;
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
    tier: String,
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
    /// Only for a survivor.
    #[serde(flatten)]
    hunt: Option<HuntEntry>,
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
        let others = setup.accepted().into_iter().map(|solution| solution.name.to_string());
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
                tier: format!("{:?}", file.tier).to_lowercase(),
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
        let [mistakes, solutions] = RecordEntry::lists(&records, names);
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
    /// The catalogued mistakes', and the solutions'.
    pub fn lists(records: &[Record], files: &[&str]) -> [Vec<RecordEntry>; 2] {
        let of = |is_program| records.iter().filter(move |record| record.is_program == is_program);
        [false, true]
            .map(|is_program| of(is_program).map(|record| Self::new(record, files)).collect())
    }

    fn new(record: &Record, files: &[&str]) -> Self {
        let named = |is: fn(Mark) -> bool| {
            let marked = files.iter().zip(&record.marks).filter(|&(_, &mark)| is(mark));
            marked.map(|(name, _)| name.to_string()).collect()
        };
        let hunt = record.hunt.as_ref().filter(|_| record.kills() == 0).map(|hunt| HuntEntry {
            tried: hunt.tried,
            new_test: hunt.findings.first().map(|finding| NewTest {
                input: finding.input.text().to_string(),
                expected: finding.failure.expected.clone(),
                actual: finding.failure.actual.clone(),
            }),
        });
        RecordEntry {
            name: record.name.clone(),
            killed_by: named(Mark::is_kill),
            undecided: named(|mark| mark == Mark::Undecided),
            verdict: record.first_verdict(),
            hunt,
        }
    }
}
