//! The outcome of judging solutions, before it is put into words.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gainsay_harness::check::{Diagnosis, Judgement};
use gainsay_harness::explain::{Picture, Variant};
use gainsay_harness::finding::Verdict;
use gainsay_harness::minimise::Counterexample;
use gainsay_runner::BuildError;
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::terminal::describe_fault;

pub struct Report {
    pub problem: String,
    pub variant: Option<Variant>,
    pub seconds: f64,
    /// In the order of the arguments.
    pub rows: Vec<Row>,
    /// What [`Row::tests`] are about: tests by name, and counterexamples as `#1`, `#2` and so on.
    pub tests: Vec<String>,
    /// Whether the verdicts come from a package's tests alone, and from no search.
    pub is_by_tests: bool,
}

pub struct Row {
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
    /// One for each of [`Report::tests`], or none if it wasn't run.
    pub tests: Vec<TestResult>,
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
    pub explanation: Option<String>,
    pub pictures: Vec<Picture>,
    pub diagnosis: Option<Diagnosis>,
    /// Other rules under which the solution's answers are right.
    pub other_rules: Option<Variant>,
    /// What the compiler's sanitizers say about a crash.
    pub sanitizer: Option<String>,
    pub reproduce: Option<String>,
}

impl Row {
    /// A solution that has yet to be judged, or whose build ended in `error`.
    pub fn new(path: &Path, error: Option<&BuildError>) -> Row {
        let is_compile_error = matches!(error, Some(BuildError::Compile { .. }));
        let message = |error: &BuildError| match error {
            BuildError::Compile { .. } | BuildError::Unusable { .. } => error.to_string(),
            _ => format!("{}: {error}", path.display()),
        };
        Row {
            path: path.to_path_buf(),
            verdict: if is_compile_error { Verdict::Ce } else { Verdict::Error },
            message: error.map(message),
            is_unusable: matches!(error, Some(BuildError::Unusable { .. })),
            judgement: Judgement::default(),
            fixture: None,
            advice: Advice::default(),
            promised: None,
            tests: Vec::new(),
        }
    }

    /// Takes the verdict from the judgement.
    pub(super) fn conclude(&mut self) {
        self.verdict = self.judgement.verdict();
        self.message = match &self.judgement.fault {
            Some(fault) => Some(describe_fault(fault)),
            None if self.verdict == Verdict::Error => Some("no case was decided".to_string()),
            None => None,
        };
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

    /// In words, how it stands to its folder's promise.
    pub fn standing(&self) -> &'static str {
        match self.exit() {
            Exit::Agreed => "as promised",
            Exit::Disagreed => "not as promised",
            Exit::Invalid | Exit::Inconclusive => "not judged",
        }
    }

    fn json(&self, tests: &[String]) -> Value {
        let Row { judgement, advice, .. } = self;
        let counterexample = self.counterexample().map(|Counterexample { finding, minimised, flaky }| {
            json!({
                "input": finding.input.text(),
                "expected": finding.failure.expected,
                "actual": finding.failure.actual,
                "detail": finding.failure.detail,
                "stderr": finding.failure.stderr,
                "size": advice.size,
                "minimised": minimised,
                "flaky": flaky,
                "fixture": self.fixture.iter().flatten().next().map(|path| path.to_string_lossy()),
                "reproduce": advice.reproduce,
            })
        });
        let verdicts: Vec<Verdict> =
            judgement.failures.iter().map(|f| f.finding.verdict()).collect();
        let mut value = json!({
            "path": self.path.to_string_lossy(),
            "verdict": self.verdict,
            "cases": judgement.tally.cases,
            "undecided": judgement.tally.undecided,
            "runs": judgement.runs,
            "counterexample": counterexample,
            "verdicts": verdicts,
            "message": self.message,
            "cpu_seconds": judgement.usage.cpu.as_secs_f64(),
            "memory_bytes": judgement.usage.memory,
            "covered": judgement.covered,
            "passed_up_to": judgement.passed_up_to,
            "mistake": advice.diagnosis.map(|diagnosis| diagnosis.name),
            "behaves_as_if": advice.diagnosis.map(|diagnosis| diagnosis.behaviour),
            "fits_rules": advice.other_rules.as_ref().map(|variant| &variant.file),
            "sanitizer": advice.sanitizer,
        });
        if let Some(Promised { folder, broken, .. }) = &self.promised {
            value["promised"] = json!(folder);
            value["as_promised"] = json!(self.exit() == Exit::Agreed);
            value["broken_promise"] = json!(broken);
            let tests = tests.iter().zip(&self.tests).map(|(name, TestResult { verdict, cpu })| {
                json!({ "name": name, "verdict": verdict, "cpu_seconds": cpu.as_secs_f64() })
            });
            value["tests"] = tests.collect();
        }
        value
    }
}

impl Report {
    pub fn exit(&self) -> Exit {
        self.rows.iter().map(Row::exit).max().unwrap_or(Exit::Inconclusive)
    }

    /// The solutions that have a counterexample, those that share one together.
    pub fn groups(&self) -> Vec<Vec<&Row>> {
        let mut groups: Vec<(&str, Vec<&Row>)> = Vec::new();
        for (row, shown) in self.rows.iter().filter_map(|row| Some((row, row.counterexample()?))) {
            let input = shown.finding.input.text();
            match groups.iter_mut().find(|(known, _)| *known == input) {
                Some((_, group)) => group.push(row),
                None => groups.push((input, vec![row])),
            }
        }
        groups.into_iter().map(|(_, group)| group).collect()
    }

    pub fn json(&self) -> Value {
        let tests = if self.is_by_tests { &self.tests[..] } else { &[] };
        let solutions: Vec<Value> = self.rows.iter().map(|row| row.json(tests)).collect();
        json!({ "seconds": self.seconds, "solutions": solutions })
    }
}
