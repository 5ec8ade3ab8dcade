//! Verdicts, and the ways in which a candidate fails on an input.

use std::fmt;

use gainsay_core::format::Input;
use serde::{Deserialize, Serialize};

/// A solution's verdict is the earliest of its runs' in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ce,
    Wa,
    Rte,
    Mle,
    Ole,
    Tle,
    /// No answer was wrong and no limit broken, but a checked build reports undefined behaviour.
    Ub,
    Ac,
    /// The solution couldn't be judged.
    Error,
}

impl Verdict {
    /// Whether a limit was broken. Such runs are costly, so a search allows only a few.
    pub fn is_limit(self) -> bool {
        matches!(self, Verdict::Mle | Verdict::Ole | Verdict::Tle)
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Verdict::Ce => "compile error",
            Verdict::Wa => "wrong answer",
            Verdict::Rte => "run-time error",
            Verdict::Mle => "memory limit exceeded",
            Verdict::Ole => "output limit exceeded",
            Verdict::Tle => "time limit exceeded",
            Verdict::Ub => "undefined behaviour",
            Verdict::Ac => "accepted",
            Verdict::Error => "not judged",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// What shrinking must preserve, so that one fault isn't traded for another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Kind {
    pub verdict: Verdict,
    /// Tells faults of one verdict apart: a signal, or a broken relation. Often empty.
    pub cause: String,
}

impl From<Verdict> for Kind {
    fn from(verdict: Verdict) -> Self {
        Kind { verdict, cause: String::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    pub kind: Kind,
    /// The first difference, or what ended the run.
    pub detail: String,
    /// `None` where the reference couldn't decide the input.
    pub expected: Option<String>,
    pub actual: String,
    pub stderr: String,
    /// With an interactor: its lines after `<`, and the candidate's after `>`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub dialogue: String,
    /// Whether it was seen in a fresh process, so that the fast path can't be to blame.
    #[serde(skip)]
    pub is_fresh: bool,
}

/// A valid input, and how a candidate fails on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub input: Input,
    pub failure: Failure,
}

impl Finding {
    pub fn verdict(&self) -> Verdict {
        self.failure.kind.verdict
    }
}
