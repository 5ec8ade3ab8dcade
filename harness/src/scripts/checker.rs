//! A user's checker program, for problems with several right answers.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use gainsay_core::format::Input;
use gainsay_runner::{End, Request, Run};

use super::{Script, last_words, stderr_has, with_time_to_read};
use crate::fault::Fault;
use crate::judge::Comparison;
use crate::problem::{Care, Reference, Test};
use crate::programs::Runnable;

/// testlib's codes for a wrong answer, a presentation error, extra output and an early end.
const TESTLIB_REJECTIONS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_POINTS: i32 = 7;
/// How Python and Java say that an exit code of 1 is a crash.
const CRASH_SIGNS: [&str; 2] = ["Traceback (most recent call last)", "Exception in thread \""];
const FEEDBACK: [&str; 3] =
    ["feedback/judgemessage.txt", "feedback/teammessage.txt", "feedback/score.txt"];

/// How a checker is called, and how it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// `checker input output answer`: 0 accepts, 1 and 2 reject.
    Testlib,
    /// `checker input answer feedback_dir/ < output`: 42 accepts, 43 rejects.
    Icpc,
}

impl std::str::FromStr for Convention {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.trim().to_ascii_lowercase().as_str() {
            "testlib" => Ok(Convention::Testlib),
            "icpc" => Ok(Convention::Icpc),
            _ => Err("choose testlib or icpc"),
        }
    }
}

/// The three texts that a checker reads.
#[derive(Clone, Copy)]
struct Texts<'a> {
    input: &'a str,
    answer: &'a [u8],
    output: &'a [u8],
}

pub struct CheckerProgram {
    script: Script,
    convention: OnceLock<Convention>,
    /// Whether it has been seen to refuse some output.
    can_refuse: AtomicBool,
}

impl CheckerProgram {
    /// Without a convention, the checker's first run shows which it follows.
    pub fn new(script: Script, convention: Option<Convention>) -> Self {
        let convention = convention.map_or_else(OnceLock::new, OnceLock::from);
        CheckerProgram { script, convention, can_refuse: AtomicBool::new(false) }
    }

    fn run(
        &self,
        convention: Convention,
        Texts { input, answer, output }: Texts,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Run, Fault> {
        let (names, stdin, third, collect): (_, &[u8], (&str, &[u8]), &[&str]) = match convention {
            Convention::Testlib => (["input", "output", "answer"], b"", ("output", output), &[]),
            Convention::Icpc => {
                (["input", "answer", "feedback/"], output, ("feedback/", b""), &FEEDBACK)
            }
        };
        let Script { named, args, .. } = &self.script;
        let args: Vec<String> = names.map(String::from).into_iter().chain(args.clone()).collect();
        let files = [("input", input.as_bytes()), ("answer", answer), third];
        // Haste is for the solution, not for its judge.
        let care = if care == Care::Hasty { Care::Quick } else { care };
        let request =
            Request { args: &args, files: &files, collect, ..named.request(stdin, care, cancel) };
        let request = with_time_to_read(request, input.len() + answer.len() + output.len());
        named.run_for_jury(&request, |run| is_accepted(convention, run).is_some())
    }

    /// All that an ICPC checker writes for the judges, given an answer and an output.
    pub fn judge_message(
        &self,
        input: &Input,
        [answer, output]: [&[u8]; 2],
        cancel: &AtomicBool,
    ) -> Result<String, Fault> {
        let texts = Texts { input: input.text(), answer, output };
        let run = self.run(Convention::Icpc, texts, Care::Quick, cancel)?;
        let message = run.collected.into_iter().next().flatten().unwrap_or_default();
        Ok(String::from_utf8_lossy(&message).into_owned())
    }

    /// The convention that the checker follows, as an input and its answer show it.
    pub fn follows(
        &self,
        input: &str,
        answer: &[u8],
        cancel: &AtomicBool,
    ) -> Result<Convention, Fault> {
        self.convention(Texts { input, answer, output: answer }, cancel)
    }

    /// Only an ICPC checker exits with 42 or 43.
    fn convention(&self, texts: Texts, cancel: &AtomicBool) -> Result<Convention, Fault> {
        if let Some(&known) = self.convention.get() {
            return Ok(known);
        }
        let texts = Texts { output: texts.answer, ..texts };
        let run = self.run(Convention::Icpc, texts, Care::Thorough, cancel)?;
        if run.end == End::TimeLimit {
            return Err(self.script.named.fault("checker", &run, Some(texts.input)));
        }
        let is_icpc = is_accepted(Convention::Icpc, &run).is_some();
        let found = if is_icpc { Convention::Icpc } else { Convention::Testlib };
        Ok(*self.convention.get_or_init(|| found))
    }

    /// Any script exits with 0 unless it takes care not to, and then every solution would pass.
    fn ensure_it_can_refuse(&self, texts: Texts, cancel: &AtomicBool) -> Result<(), Fault> {
        if self.can_refuse.load(Relaxed) || texts.answer.trim_ascii().is_empty() {
            return Ok(());
        }
        for sign in [1, -1] {
            let output = garbled(texts.answer, sign);
            let output = output.as_bytes();
            let run = self.run(Convention::Testlib, Texts { output, ..texts }, Care::Quick, cancel);
            if run?.end != End::Exited(0) {
                self.can_refuse.store(true, Relaxed);
                return Ok(());
            }
        }
        let message = format!(
            "the checker {} exits with 0 on nonsense too. \
             It is called as `checker input output answer`, and must exit with 1 to reject",
            self.script.named.name
        );
        Err(Fault::on_input(message, texts.input))
    }
}

/// An output of the answer's shape with every token far off. A checker that merely parses it, or
/// that takes the two files the wrong way round, has no reason to refuse it.
fn garbled(answer: &[u8], sign: i128) -> String {
    let token = |token: &str| match token.parse::<f64>() {
        Ok(number) => (sign * (3 * number.abs().min(1e30) as i128 + 987_654_321)).to_string(),
        Err(_) => "?nonsense?".to_string(),
    };
    let line = |line: &str| line.split_whitespace().map(token).collect::<Vec<_>>().join(" ") + "\n";
    String::from_utf8_lossy(answer).lines().map(line).collect()
}

/// `None` if the checker itself failed.
fn is_accepted(convention: Convention, run: &Run) -> Option<bool> {
    let End::Exited(code) = run.end else { return None };
    match (convention, code) {
        (Convention::Testlib, 0) | (Convention::Icpc, 42) => Some(true),
        (Convention::Icpc, 43) => Some(false),
        (Convention::Testlib, _) if TESTLIB_REJECTIONS.contains(&code) => {
            let has_crashed = CRASH_SIGNS.iter().any(|sign| stderr_has(run, sign));
            // Quick checkers reject by `assert`. One that fails on the oracle's answer is caught.
            (!has_crashed || stderr_has(run, "AssertionError")).then_some(false)
        }
        _ => None,
    }
}

impl Comparison for Arc<CheckerProgram> {
    fn difference(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        let texts = Texts { input: input.text(), answer: expected, output: actual };
        let (named, convention) = (&self.script.named, self.convention(texts, cancel)?);
        let run = self.run(convention, texts, care, cancel)?;
        let is_scored = match convention {
            Convention::Testlib => run.end == End::Exited(TESTLIB_POINTS),
            Convention::Icpc => run.collected.last().is_some_and(Option::is_some),
        };
        if is_scored {
            let name = &named.name;
            let message =
                format!("the checker {name} gives points: scored problems are not supported");
            return Err(Fault::jury(message));
        }
        match is_accepted(convention, &run) {
            Some(true) if convention == Convention::Testlib => {
                self.ensure_it_can_refuse(texts, cancel).map(|()| None)
            }
            Some(true) => Ok(None),
            Some(false) => {
                let said =
                    last_words(run.collected.iter().flatten().chain([&run.stderr, &run.stdout]));
                Ok(Some(said.unwrap_or_else(|| "the checker rejects the output".to_string())))
            }
            None => Err(named.fault("checker", &run, Some(texts.input))),
        }
    }
}

/// An oracle whose answer must pass the checker before a verdict rests on it.
pub struct VettedOracle {
    pub oracle: Runnable,
    pub checker: Arc<CheckerProgram>,
}

impl Reference for VettedOracle {
    fn answer(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        let tests = self.oracle.answer(input, care, cancel)?;
        if let [Test { input, expected: Some(answer), .. }] = &tests[..]
            && care == Care::Thorough
            && let Some(why) =
                self.checker.difference(input, answer, answer, Care::Quick, cancel)?
        {
            let (checker, oracle) = (&self.checker.script.named.name, &self.oracle.name);
            let message =
                format!("the checker {checker} rejects the answer of the oracle {oracle}: {why}");
            return Err(Fault::on_input(message, input.text()));
        }
        Ok(tests)
    }

    fn runnable(&self) -> Option<&Runnable> {
        Some(&self.oracle)
    }

    fn distrust_fast_path(&self) {
        self.oracle.distrust_fast_path();
        self.checker.script.named.program.leave_fast_path();
    }
}
