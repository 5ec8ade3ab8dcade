//! The results of `data` and `score`.

use gainsay_harness::data::FileScore;
use gainsay_harness::tally::Counts;
use gainsay_packages::data::{
    Added, LimitEntry, Made, Manifest, MutantsEntry, RecordEntry, Scored, survives,
};
use gainsay_packages::task::Task;
use gainsay_packages::write::Destination;
use serde::Serialize;

#[derive(Serialize)]
struct MadeJson<'a> {
    #[serde(flatten)]
    manifest: &'a Manifest,
    survivors: Vec<&'a str>,
    out: String,
    zip: Option<String>,
    slowest_accepted: Option<f64>,
    suggested_time_limit: Option<f64>,
    seconds: f64,
}

#[derive(Serialize)]
struct ScoreJson<'a> {
    problem: &'a str,
    seconds: f64,
    cases: u64,
    files: Vec<File<'a>>,
    duplicates: Vec<Duplicate<'a>>,
    repeated_cases: u64,
    limits: Vec<LimitEntry>,
    answers: &'a Counts,
    lopsided: Option<&'a str>,
    mistakes: Vec<RecordEntry>,
    solutions: Vec<RecordEntry>,
    mutants: MutantsEntry<'a>,
    cut_short: bool,
    survivors: Vec<&'a str>,
}

#[derive(Serialize)]
struct AddedJson<'a, S> {
    #[serde(flatten)]
    score: S,
    added: &'a [String],
}

#[derive(Serialize)]
struct File<'a> {
    name: &'a str,
    cases: usize,
    invalid: Option<&'a str>,
    answer: &'static str,
    difference: Option<&'a str>,
}

#[derive(Serialize)]
struct Duplicate<'a> {
    name: &'a str,
    same_as: &'a str,
}

pub fn made<'a>(
    task: &Task,
    made: &'a Made,
    to: &Destination,
    seconds: f64,
) -> impl Serialize + use<'a> {
    let survivors = made.data.records.iter().filter(|record| survives(task, record));
    MadeJson {
        manifest: &made.manifest,
        survivors: survivors.map(|record| &*record.name).collect(),
        out: to.dir.display().to_string(),
        zip: to.archive.as_ref().map(|path| path.display().to_string()),
        slowest_accepted: made.timing.slowest.map(|time| time.as_secs_f64()),
        suggested_time_limit: made.timing.suggested().map(|time| time.as_secs_f64()),
        seconds,
    }
}

pub fn added<'a>(added: &'a Added, seconds: f64) -> impl Serialize + use<'a> {
    AddedJson { score: score(&added.scored, seconds), added: &added.names }
}

pub fn score<'a>(scored: &'a Scored, seconds: f64) -> impl Serialize + use<'a> {
    let score = &scored.score;
    let names: Vec<&str> = score.files.iter().map(|file| &*file.name).collect();
    let file = |file: &'a FileScore| File {
        name: &file.name,
        cases: file.cases,
        invalid: file.invalid.as_deref(),
        answer: file.answer_state(),
        difference: file.wrong_answer.as_deref(),
    };
    let duplicates = score.duplicates.iter();
    let [mistakes, solutions] =
        RecordEntry::lists(&score.records, &names, &score.groups(), &scored.groups);
    ScoreJson {
        problem: &scored.task.problem.name,
        seconds,
        cases: score.cases(),
        files: score.files.iter().map(file).collect(),
        duplicates: duplicates
            .map(|d| Duplicate { name: names[d.file], same_as: names[d.same_as] })
            .collect(),
        repeated_cases: score.repeated_cases,
        limits: LimitEntry::list(&score.limits, &names),
        answers: &score.answers,
        lopsided: score.lopsided().map(|(kind, _)| kind),
        mistakes,
        solutions,
        mutants: MutantsEntry::new(&score.mutants),
        cut_short: scored.was_cut,
        survivors: scored.survivors().map(|record| &*record.name).collect(),
    }
}
