//! A folder's solutions, each with the promises of its subfolder and of `submissions.yaml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gainsay_core::files::FileError;
use serde::Deserialize;
use serde_yaml_ng::Value;

use super::promise::matches;
use super::{Folder, Layout, Promise, Ruling, files};

#[derive(Clone, Debug)]
pub struct Submission {
    /// Such as `accepted/greedy.py`.
    pub name: String,
    /// Such as `accepted`.
    pub folder: String,
    /// A file, or a folder that is one program.
    pub path: PathBuf,
    pub promises: Vec<Promise>,
    /// The format's code for its language, where the package names one.
    pub language: Option<String>,
    pub entrypoint: Option<String>,
    pub is_model: bool,
}

impl Submission {
    /// Whether it is promised to pass every test.
    pub fn is_accepted(&self) -> bool {
        self.promises.iter().any(|p| p.tests.is_none() && p.permitted == [Ruling::Ac])
    }

    pub fn permits(&self, test: &str, ruling: Ruling) -> bool {
        self.promises.iter().all(|p| !p.covers(test) || p.permitted.contains(&ruling))
    }

    /// Whether its time on this test bounds a derived time limit from below.
    pub fn is_timed_on(&self, test: &str) -> bool {
        let bounds = |p: &Promise| p.is_timed && !p.permitted.contains(&Ruling::Tle);
        self.promises.iter().any(|promise| promise.covers(test) && bounds(promise))
    }
}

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
    #[serde(rename = "score")]
    _score: Value,
    #[serde(flatten)]
    by_tests: BTreeMap<String, Option<Entry>>,
}

impl Entry {
    /// `promise`, with the keys that this entry sets.
    fn over(&self, mut promise: Promise) -> Promise {
        promise.permitted = self.permitted.clone().unwrap_or(promise.permitted);
        promise.required = self.required.clone().unwrap_or(promise.required);
        promise.message = self.message.clone();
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
        let usual = Promise::of_folder(&kind, folder.layout == Layout::Legacy);
        if !subfolder.is_dir() || usual.is_none() && folder.layout != Layout::Versioned {
            let place = files::relative(&subfolder, &folder.root);
            folder.remarks.push(format!(
                "{place} is left out: solutions belong in accepted, wrong_answer, \
                 time_limit_exceeded, run_time_error, rejected or brute_force"
            ));
            continue;
        }
        for path in files::programs(&subfolder)? {
            let mut submission = Submission {
                name: files::relative(&path, dir),
                folder: if usual.is_some() { kind.clone() } else { name.clone() },
                path,
                promises: vec![usual.clone().unwrap_or_default()],
                language: None,
                entrypoint: None,
                is_model: false,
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
        promises.push(entry.over(Promise::default()));
    }
    for (tests, part) in &entry.by_tests {
        let about = Promise { tests: Some(tests.clone()), ..Promise::default() };
        promises.extend(part.as_ref().map(|part| part.over(about)));
    }
}
