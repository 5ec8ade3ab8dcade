//! The outcome of judging solutions, before it is put into words.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gainsay_core::exit::Exit;
use gainsay_harness::check::{Diagnosis, Judgement};
use gainsay_harness::explain::{Picture, RuleSet};
use gainsay_harness::finding::Verdict;
use gainsay_harness::minimise::Counterexample;
use gainsay_runner::BuildError;

use crate::read::Ruling;

#[derive(Default)]
pub struct Results {
    pub problem: String,
    pub variant: Option<RuleSet>,
    pub seconds: f64,
    /// In the order of the arguments.
    pub solutions: Vec<SolutionResult>,
    /// What [`SolutionResult::tests`] are about: tests by name, and counterexamples as `#1`, `#2` and so on.
    pub tests: Vec<String>,
    /// Whether the verdicts come from a package's tests alone, and from no search.
    pub is_by_tests: bool,
}

pub struct SolutionResult {
    pub path: PathBuf,
    pub verdict: Verdict,
    /// The compiler's messages, or what kept the solution from being judged in full.
    pub message: Option<String>,
    /// Whether the file is no program at all, which is the user's to mend.
    pub is_unusable: bool,
    pub judgement: Judgement,
    /// Where the counterexample is stored, or why it couldn't be.
    pub fixture: Option<Result<PathBuf, String>>,
    pub advice: Advice,
    /// Set where a problem's folder is checked against its own solutions.
    pub promised: Option<Promised>,
    /// One for each of [`Results::tests`], or none if it wasn't run.
    pub tests: Vec<TestResult>,
    /// Where the problem has points, and every group was judged.
    pub score: Option<Points>,
    pub groups: Vec<GroupResult>,
}

#[derive(Clone, Copy, Debug)]
pub struct Points {
    pub points: f64,
    /// The score that leaves nothing to gain, where there is one.
    pub best: Option<f64>,
    /// What a package's graders call it. They may accept a solution that fails some groups.
    pub graded_as: Option<Ruling>,
}

/// How a solution did in one test group.
pub struct GroupResult {
    pub name: String,
    pub verdict: Verdict,
    pub points: Option<f64>,
    pub max_points: Option<f64>,
    /// The failed group that keeps it from this one's points.
    pub blocked_by: Option<String>,
    pub counterexample: Option<Counterexample>,
    /// The counterexample's size in the statement's terms, or the test that it is.
    pub size: String,
    /// Where it is stored, unless it is the solution's own counterexample or a test.
    pub fixture: Option<PathBuf>,
}

impl GroupResult {
    /// One that has yet to be judged.
    pub(super) fn new(name: &str, max_points: Option<f64>) -> Self {
        GroupResult {
            name: name.to_string(),
            verdict: Verdict::Error,
            points: None,
            max_points,
            blocked_by: None,
            counterexample: None,
            size: String::new(),
            fixture: None,
        }
    }

    pub(super) fn conclude(&mut self, counterexample: Option<Counterexample>) {
        self.verdict = counterexample.as_ref().map_or(Verdict::Ac, |shown| shown.finding.verdict());
        (self.counterexample, self.size) = (counterexample, String::new());
    }

    /// Undefined behaviour costs no points, as it wouldn't on a judge.
    pub(super) fn has_passed(&self) -> bool {
        Ruling::of(self.verdict) == Some(Ruling::Ac)
    }
}

pub struct Promised {
    /// The solution's name within its problem's folder.
    pub name: String,
    /// The subfolder that makes the promise, such as `wrong_answer`.
    pub folder: String,
    /// How its verdicts go against the promise.
    pub broken: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct TestResult {
    /// `Error` where it wasn't judged.
    pub verdict: Verdict,
    pub cpu: Duration,
}

/// What helps to understand a counterexample.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// The counterexample's size in the statement's terms.
    pub size: String,
    /// The file that holds the expected output, unless a program gave it.
    pub answer_file: Option<PathBuf>,
    /// A setting that bears on the verdict.
    pub hint: Option<String>,
    /// Why the inputs that were tried may not all be valid.
    pub caveats: Vec<String>,
    pub explanation: Option<String>,
    pub pictures: Vec<Picture>,
    pub diagnosis: Option<Diagnosis>,
    /// Other rules under which the solution's answers are right.
    pub other_rules: Option<RuleSet>,
    /// What the compiler's sanitizers say about a crash.
    pub sanitizer: Option<String>,
    pub reproduce: Option<String>,
}

impl SolutionResult {
    /// A solution that has yet to be judged, or whose build ended in `error`.
    pub fn new(path: &Path, error: Option<&BuildError>) -> SolutionResult {
        let is_compile_error = matches!(error, Some(BuildError::Compile { .. }));
        let message = |error: &BuildError| match error {
            BuildError::Compile { .. } | BuildError::Unusable { .. } => error.to_string(),
            _ => format!("{}: {error}", path.display()),
        };
        SolutionResult {
            path: path.to_path_buf(),
            verdict: if is_compile_error { Verdict::Ce } else { Verdict::Error },
            message: error.map(message),
            is_unusable: matches!(error, Some(BuildError::Unusable { .. })),
            judgement: Judgement::default(),
            fixture: None,
            advice: Advice::default(),
            promised: None,
            tests: Vec::new(),
            score: None,
            groups: Vec::new(),
        }
    }

    /// Takes the verdict from the judgement.
    pub(super) fn conclude(&mut self) {
        self.verdict = self.judgement.verdict();
        self.message = match &self.judgement.fault {
            Some(fault) => Some(fault.describe()),
            None if self.verdict == Verdict::Error => Some("no case was decided".to_string()),
            None => None,
        };
    }

    /// Its name within its problem's folder, or else its path.
    pub fn name(&self) -> String {
        self.promised.as_ref().map_or_else(|| self.path.display().to_string(), |p| p.name.clone())
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.judgement.failures.first()
    }

    pub fn exit(&self) -> Exit {
        match (self.verdict, &self.promised) {
            (Verdict::Error, _) if self.is_unusable => Exit::Invalid,
            (Verdict::Error, _) => Exit::Inconclusive,
            (Verdict::Ac, None) | (_, Some(Promised { broken: None, .. })) => Exit::Agreed,
            _ => Exit::Disagreed,
        }
    }
}

impl Results {
    pub fn exit(&self) -> Exit {
        self.solutions.iter().map(SolutionResult::exit).max().unwrap_or(Exit::Inconclusive)
    }

    pub fn has_promises(&self) -> bool {
        self.solutions.iter().any(|solution| solution.promised.is_some())
    }

    /// The indices of the solutions that have a counterexample, those that share one together.
    pub fn by_counterexample(&self) -> Vec<Vec<usize>> {
        let mut groups: Vec<(&str, Vec<usize>)> = Vec::new();
        for (index, solution) in self.solutions.iter().enumerate() {
            let Some(shown) = solution.counterexample() else { continue };
            let input = shown.finding.input.text();
            match groups.iter_mut().find(|(known, _)| *known == input) {
                Some((_, group)) => group.push(index),
                None => groups.push((input, vec![index])),
            }
        }
        groups.into_iter().map(|(_, group)| group).collect()
    }
}
