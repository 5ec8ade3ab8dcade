//! What a folder promises about a submission's verdicts.

use std::fmt;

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

const ANY: &[Ruling] = &[Ac, Wa, Tle, Rte];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Promise {
    /// A glob for the tests that it is about, if not all.
    pub tests: Option<String>,
    /// Every one of those tests gets one of these.
    pub permitted: Vec<Ruling>,
    /// At least one of those tests gets one of these.
    pub required: Vec<Ruling>,
    /// The output validator says this on at least one of those tests.
    pub message: Option<String>,
    /// Whether, if it forbids a time-out, the runs count towards a derived time limit.
    pub is_timed: bool,
}

impl Default for Promise {
    fn default() -> Self {
        let (permitted, required) = (ANY.to_vec(), ANY.to_vec());
        Promise { tests: None, permitted, required, message: None, is_timed: true }
    }
}

impl Promise {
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
            _ => return None,
        };
        Some(Promise {
            permitted: permitted.to_vec(),
            required: required.to_vec(),
            is_timed: !is_legacy || name == "accepted",
            ..Promise::default()
        })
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

fn allows_any(rulings: &[Ruling]) -> bool {
    ANY.iter().all(|ruling| rulings.contains(ruling))
}

fn either(rulings: &[Ruling]) -> String {
    rulings.iter().map(Ruling::to_string).collect::<Vec<_>>().join(" or ")
}

/// Whether the glob matches the path or a folder above it.
pub(super) fn matches(glob: &str, path: &str) -> bool {
    // No name in a package has a space, so those in `{a, b}` are layout.
    let glob = glob.replace(' ', "");
    let folders = path.match_indices('/').map(|(at, _)| &path[..at]);
    folders.chain([path]).any(|part| fast_glob::glob_match(glob.trim_end_matches('/'), part))
}
