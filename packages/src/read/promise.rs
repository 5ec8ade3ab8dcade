//! What a folder promises about a submission's verdicts.

use std::fmt;
use std::path::PathBuf;

use gainsay_harness::finding::Verdict;
use serde::Deserialize;

/// The verdicts that the package format knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Ruling {
    Ac,
    Wa,
    Tle,
    Rte,
}

impl Ruling {
    /// The format has no verdicts of their own for memory and output.
    pub fn of(verdict: Verdict) -> Option<Ruling> {
        match verdict {
            Verdict::Ac | Verdict::Ub => Some(Ruling::Ac),
            Verdict::Wa | Verdict::Ole => Some(Ruling::Wa),
            Verdict::Rte | Verdict::Mle => Some(Ruling::Rte),
            Verdict::Tle => Some(Ruling::Tle),
            Verdict::Ce | Verdict::Error => None,
        }
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

use Ruling::{Ac, Rte, Tle, Wa};

pub(super) const ANY: &[Ruling] = &[Ac, Wa, Tle, Rte];

#[derive(Clone, Debug, PartialEq)]
pub struct Promise {
    /// A glob for the tests that it is about, if not all.
    pub tests: Option<String>,
    /// Every one of those tests gets one of these.
    pub permitted: Vec<Ruling>,
    /// At least one of those tests gets one of these.
    pub required: Vec<Ruling>,
    /// The output validator says this on at least one of those tests.
    pub message: Option<String>,
    /// The least and the greatest score, of the whole or of the groups that `tests` names.
    pub score: Option<[f64; 2]>,
    /// Whether it must get some of the points and not all.
    pub is_partial: bool,
    /// Whether, if it forbids a time-out, the runs count towards a derived time limit.
    pub is_timed: bool,
}

impl Promise {
    pub(super) fn new(permitted: &[Ruling], required: &[Ruling]) -> Self {
        Promise {
            tests: None,
            permitted: permitted.to_vec(),
            required: required.to_vec(),
            message: None,
            score: None,
            is_partial: false,
            is_timed: true,
        }
    }

    /// What a folder of submissions stands for. The legacy format forgives more.
    pub(super) fn of_folder(name: &str, is_legacy: bool) -> Option<Promise> {
        let (permitted, required): (&[Ruling], &[Ruling]) = match name {
            "accepted" => (&[Ac], ANY),
            "wrong_answer" => (&[Ac, Wa], &[Wa]),
            "time_limit_exceeded" if is_legacy => (&[Ac, Wa, Tle], &[Tle]),
            "time_limit_exceeded" => (&[Ac, Tle], &[Tle]),
            "run_time_error" if is_legacy => (ANY, &[Rte]),
            "run_time_error" => (&[Ac, Rte], &[Rte]),
            "rejected" => (ANY, &[Wa, Tle, Rte]),
            "brute_force" => (&[Ac, Tle, Rte], &[Tle, Rte]),
            "partially_accepted" => (ANY, ANY),
            _ => return None,
        };
        Some(Promise {
            is_partial: name == "partially_accepted",
            is_timed: !is_legacy || name == "accepted",
            ..Promise::new(permitted, required)
        })
    }

    /// Whether it says nothing about any single test.
    pub fn allows_all(&self) -> bool {
        allows_any(&self.permitted) && allows_any(&self.required) && self.message.is_none()
    }

    /// Whether its score is that of this group. The whole has the empty name.
    pub fn scores(&self, group: &str) -> bool {
        self.tests.as_deref().map_or(group.is_empty(), |glob| matches_whole(glob, group))
    }

    pub fn covers(&self, test: &str) -> bool {
        self.tests.as_deref().is_none_or(|glob| matches(glob, test))
    }

    /// How these results break the promise. Each is a test's name, its verdict and the message.
    pub fn broken_by(&self, results: &[(&str, Ruling, &str)]) -> Option<String> {
        let covered = || results.iter().filter(|(test, ..)| self.covers(test));
        let place = self.tests.as_ref().map(|glob| format!(" of {glob}")).unwrap_or_default();
        if let Some((test, got, _)) = covered().find(|(_, got, _)| !self.permitted.contains(got)) {
            return Some(format!("{got} on {test}, where it must get {}", either(&self.permitted)));
        }
        if !allows_any(&self.required) && !covered().any(|(_, got, _)| self.required.contains(got))
        {
            return Some(format!("no test{place} gives it {}", either(&self.required)));
        }
        let is_unsaid = |message: &&String| !covered().any(|(.., said)| said.contains(*message));
        let unsaid = self.message.as_ref().filter(|message| !message.is_empty()).filter(is_unsaid);
        unsaid.map(|message| format!("on no test{place} does the validator say `{message}`"))
    }
}

#[derive(Clone, Debug, Default)]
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
    /// The jury's files that it is built with, beyond those of every solution.
    pub graders: Vec<PathBuf>,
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

fn allows_any(rulings: &[Ruling]) -> bool {
    ANY.iter().all(|ruling| rulings.contains(ruling))
}

fn either(rulings: &[Ruling]) -> String {
    rulings.iter().map(Ruling::to_string).collect::<Vec<_>>().join(" or ")
}

/// Whether the glob matches the path or a folder above it.
pub(super) fn matches(glob: &str, path: &str) -> bool {
    let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
    folders.chain([path]).any(|part| matches_whole(glob, part))
}

fn matches_whole(glob: &str, path: &str) -> bool {
    // No name in a package has a space, so those in `{a, b}` are layout.
    fast_glob::glob_match(glob.replace(' ', "").trim_end_matches('/'), path)
}
