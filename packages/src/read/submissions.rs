//! A folder's solutions, each with the promises of its subfolder and of `submissions.yaml`.

use std::collections::BTreeMap;
use std::path::Path;

use gainsay_core::files::FileError;
use serde::Deserialize;
use serde_yaml_ng::Value;

use super::files;
use super::folder::{Folder, Layout};
use super::promise::{ANY, Promise, Ruling, Submission, matches};

/// An entry of `submissions.yaml`, or of one of its groups of tests.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    language: Option<String>,
    entrypoint: Option<String>,
    model_solution: bool,
    permitted: Option<Vec<Ruling>>,
    required: Option<Vec<Ruling>>,
    message: Option<String>,
    use_for_time_limit: Value,
    #[serde(rename = "authors")]
    _authors: Value,
    score: Option<Expected>,
    #[serde(flatten)]
    by_tests: BTreeMap<String, Option<Entry>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a score must be a number, or a list of the least and the greatest")]
enum Expected {
    Exactly(f64),
    Between([f64; 2]),
}

impl Entry {
    /// `promise`, with the keys that this entry sets.
    fn over(&self, mut promise: Promise) -> Promise {
        promise.permitted = self.permitted.clone().unwrap_or(promise.permitted);
        promise.required = self.required.clone().unwrap_or(promise.required);
        promise.message = self.message.clone();
        promise.score = self.score.map(|score| match score {
            Expected::Exactly(score) => [score; 2],
            Expected::Between(ends) => ends,
        });
        promise.is_timed &= self.use_for_time_limit != false;
        match self.use_for_time_limit.as_str() {
            Some("lower") => promise.permitted.retain(|ruling| *ruling != Ruling::Tle),
            Some("upper") => promise.required = vec![Ruling::Tle],
            _ => {}
        }
        promise
    }
}

type Entries = BTreeMap<String, Option<Entry>>;

/// Adds the submissions below `dir` to `folder`.
pub fn read(dir: &Path, folder: &mut Folder) -> Result<(), FileError> {
    let settings = dir.join("submissions.yaml");
    let entries: Entries = if folder.is_package() && settings.is_file() {
        files::yaml(&settings, &files::text(&settings)?)?
    } else {
        Entries::new()
    };
    for subfolder in files::programs(dir)? {
        let name = files::name(&subfolder);
        let kind = name.to_lowercase().replace(['-', ' '], "_");
        let is_scored =
            folder.scoring.is_some() || folder.groups.iter().any(|g| g.points.is_some());
        let usual = Promise::of_folder(&kind, folder.layout == Layout::Legacy);
        let usual = usual.filter(|promise| is_scored || !promise.is_partial);
        if !subfolder.is_dir() || usual.is_none() && folder.layout != Layout::Versioned {
            let place = files::relative(&subfolder, &folder.root);
            folder.remarks.push(format!(
                "{place} is left out: solutions belong in accepted, wrong_answer, \
                 time_limit_exceeded, run_time_error, rejected, brute_force or, where there are \
                 points, partially_accepted"
            ));
            continue;
        }
        for path in files::programs(&subfolder)? {
            if !folder.admits(&path) {
                continue;
            }
            let mut submission = Submission {
                name: files::relative(&path, dir),
                folder: if usual.is_some() { kind.clone() } else { name.clone() },
                path,
                promises: vec![usual.clone().unwrap_or(Promise::new(ANY, ANY))],
                ..Submission::default()
            };
            for (glob, entry) in &entries {
                if let Some(entry) = entry.as_ref().filter(|_| matches(glob, &submission.name)) {
                    apply(entry, *glob == name, &mut submission);
                }
            }
            folder.submissions.push(submission);
        }
    }
    Ok(())
}

/// An entry for the submission's very folder replaces that folder's promise. Any other adds one.
fn apply(entry: &Entry, replaces: bool, submission: &mut Submission) {
    submission.language = entry.language.clone().or(submission.language.take());
    submission.entrypoint = entry.entrypoint.clone().or(submission.entrypoint.take());
    submission.is_model |= entry.model_solution;
    let promises = &mut submission.promises;
    if replaces {
        promises[0] = entry.over(promises[0].clone());
    } else {
        promises.push(entry.over(Promise::new(ANY, ANY)));
    }
    for (tests, part) in &entry.by_tests {
        let about = Promise { tests: Some(tests.clone()), ..Promise::new(ANY, ANY) };
        promises.extend(part.as_ref().map(|part| part.over(about)));
    }
}
