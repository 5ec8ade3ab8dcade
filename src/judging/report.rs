//! The outcome of judging solutions, before it is put into words.

use std::path::{Path, PathBuf};

use gainsay_harness::check::{Diagnosis, Judgement};
use gainsay_harness::finding::Verdict;
use gainsay_harness::minimise::Counterexample;
use gainsay_problems::tetris::Rules;
use gainsay_runner::{BuildError, Program};
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::terminal::describe_fault;

pub struct Report {
    pub problem: String,
    pub tetris_rules: Option<Rules>,
    pub seconds: f64,
    /// In the order of the arguments.
    pub rows: Vec<Row>,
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
}

/// What helps to understand a counterexample.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// The counterexample's size in the statement's terms.
    pub size: String,
    pub explanation: Option<String>,
    pub diagnosis: Option<Diagnosis>,
    /// Other Tetris rules under which the solution's answers are right.
    pub other_rules: Option<Rules>,
    /// What the compiler's sanitizers say about a crash.
    pub sanitizer: Option<String>,
    pub reproduce: Option<String>,
}

impl Row {
    pub(super) fn new(path: &Path, build: &Result<Program, BuildError>) -> Row {
        let error = build.as_ref().err();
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

    fn json(&self) -> Value {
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
        json!({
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
            "fits_rules": advice.other_rules.as_ref().map(gainsay_problems::rules_file::write),
            "sanitizer": advice.sanitizer,
        })
    }
}

impl Report {
    pub fn exit(&self) -> Exit {
        let exit = |row: &Row| match row.verdict {
            Verdict::Ac => Exit::Agreed,
            Verdict::Error if row.is_unusable => Exit::Invalid,
            Verdict::Error => Exit::Inconclusive,
            _ => Exit::Disagreed,
        };
        self.rows.iter().map(exit).max().unwrap_or(Exit::Inconclusive)
    }

    pub fn json(&self) -> Value {
        let solutions: Vec<Value> = self.rows.iter().map(Row::json).collect();
        json!({ "seconds": self.seconds, "solutions": solutions })
    }
}
