//! How checkers and interactors are called, and how they answer.

use std::sync::atomic::AtomicBool;

use gainsay_runner::{End, Request, Run};

use super::script::{Script, last_words, stderr_has, with_time_to_read};
use crate::attempt::Care;
use crate::fault::Fault;
use crate::judge::{Grade, Pass, Score};

/// testlib's codes for a wrong answer, a presentation error, extra output and an early end.
const TESTLIB_REJECTIONS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_POINTS: i32 = 7;
/// How Python and Java say that an exit code of 1 is a crash.
const CRASH_SIGNS: [&str; 2] = ["Traceback (most recent call last)", "Exception in thread \""];
const FEEDBACK: &str = "feedback/";
const NEXT_PASS: &str = "feedback/nextpass.in";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// `checker input output answer`: 0 accepts, 1 and 2 reject. An interactor writes `output`.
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

/// One call of a checker or an interactor.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub convention: Convention,
    pub input: &'a [u8],
    pub answer: &'a [u8],
    /// What earlier passes left in the feedback folder.
    pub feedback: &'a [(String, Vec<u8>)],
    /// For a checker. An interactor has none.
    pub output: Option<&'a [u8]>,
}

impl Call<'_> {
    /// Hands `work` the request that makes this call. What the script writes ends up in [`Run::written`].
    pub fn make(
        &self,
        script: &Script,
        care: Care,
        cancel: &AtomicBool,
        work: impl FnOnce(Request) -> Result<Run, Fault>,
    ) -> Result<Run, Fault> {
        let (mut files, mut stdin) = (vec![("input", self.input), ("answer", self.answer)], None);
        let names = if self.convention == Convention::Testlib {
            files.extend(self.output.map(|output| ("output", output)));
            ["input", "output", "answer"]
        } else {
            files.push((FEEDBACK, b""));
            files.extend(self.feedback.iter().map(|(name, text)| (name.as_str(), text.as_slice())));
            stdin = self.output;
            ["input", "answer", FEEDBACK]
        };
        let args: Vec<String> =
            names.map(String::from).into_iter().chain(script.args.clone()).collect();
        let mut collect: Vec<&str> = self.feedback.iter().map(|(name, _)| name.as_str()).collect();
        collect.extend(self.output.is_none().then_some("output"));
        // Haste is for the solution, not for its judge.
        let care = if care == Care::Thorough { care } else { Care::Quick };
        let request = script.named.request(stdin.unwrap_or_default(), care, cancel);
        let request = Request { args: &args, files: &files, collect: &collect, ..request };
        let bytes = self.input.len() + self.answer.len() + self.output.map_or(0, <[u8]>::len);
        let mut run = work(with_time_to_read(request, bytes))?;
        let collected = collect.iter().zip(std::mem::take(&mut run.collected));
        run.written.extend(collected.filter_map(|(name, text)| Some((name.to_string(), text?))));
        Ok(run)
    }
}

pub fn file<'a>(run: &'a Run, name: &str) -> Option<&'a Vec<u8>> {
    run.written.iter().find(|(written, _)| written == name).map(|(_, text)| text)
}

impl Convention {
    /// Only an ICPC program exits with 42 or 43.
    pub(super) fn shown_by(run: &Run) -> Self {
        if matches!(run.end, End::Exited(42 | 43)) { Convention::Icpc } else { Convention::Testlib }
    }

    /// `None` if the program itself failed.
    pub(super) fn is_accepted(self, run: &Run) -> Option<bool> {
        let End::Exited(code) = run.end else { return None };
        // Quick checkers reject by `assert`. One that fails on the oracle's answer is caught.
        let has_crashed = CRASH_SIGNS.iter().any(|sign| stderr_has(run, sign));
        let rejection = (!has_crashed || stderr_has(run, "AssertionError")).then_some(false);
        match (self, code) {
            (Convention::Icpc, 42) => Some(true),
            (Convention::Icpc, 43) => Some(false),
            (Convention::Icpc, _) => None,
            _ if testlib_score(run).is_some() => Some(true),
            (_, 0) if run.thread_crash.is_none() => Some(true),
            _ if code == 0 || TESTLIB_REJECTIONS.contains(&code) => rejection,
            _ => None,
        }
    }

    /// What a program in this `role` made of a solution.
    pub(super) fn grade(self, run: &Run, script: &Script, role: &str) -> Result<Grade, Fault> {
        let is_accepted =
            self.is_accepted(run).ok_or_else(|| script.named.fault(role, run, None))?;
        let broke = |rule: &str| Fault::jury(format!("the {role} {} {rule}", script.named.name));
        let [judges, team] =
            ["judge", "team"].map(|to| file(run, &format!("{FEEDBACK}{to}message.txt")));
        let feedback = String::from_utf8_lossy(judges.map_or(&[], Vec::as_slice)).into_owned();
        if !is_accepted {
            if file(run, NEXT_PASS).is_some() {
                return Err(broke("rejects the solution, and yet asks for another pass"));
            }
            let said = last_words(judges.into_iter().chain(team).chain([&run.stderr, &run.stdout]));
            let objection = said.unwrap_or_else(|| format!("the {role} rejects the output"));
            return Ok(Grade { objection: Some(objection), score: None, feedback });
        }
        let number = |name: &str| {
            let text = file(run, &format!("{FEEDBACK}{name}"))?;
            Some(leading_number(text).ok_or_else(|| broke(&format!("writes no number to {name}"))))
        };
        let score =
            match (number("score.txt").transpose()?, number("score_multiplier.txt").transpose()?) {
                _ if self == Convention::Testlib => testlib_score(run),
                (Some(_), Some(_)) => {
                    return Err(broke("writes both score.txt and score_multiplier.txt"));
                }
                (_, Some(share)) if !(0.0..=1.0).contains(&share) => {
                    return Err(broke("writes a score multiplier that is not from 0 to 1"));
                }
                (points, share) => points.map(Score::Points).or(share.map(Score::Share)),
            };
        Ok(Grade { objection: None, score, feedback })
    }

    /// What a program is told that accepts any output.
    pub(super) fn how_to_reject(self, role: &str) -> String {
        let (accepts, rejects, call) = match self {
            Convention::Testlib => (0, 1, "input output answer"),
            Convention::Icpc => (42, 43, "input answer feedback_dir/ < output"),
        };
        format!(
            "exits with {accepts} on nonsense too. \
             It is called as `{role} {call}`, and must exit with {rejects} to reject"
        )
    }
}

/// The pass that a run asks for.
pub fn next_pass(mut run: Run) -> Option<Pass> {
    let at = run.written.iter().position(|(name, _)| name == NEXT_PASS)?;
    let (_, input) = run.written.remove(at);
    run.written.retain(|(name, _)| name.starts_with(FEEDBACK));
    Some(Pass { input, feedback: run.written })
}

/// `quitp` has an exit code of its own. `_pc(n)` exits with n, so only its words tell it apart.
fn testlib_score(run: &Run) -> Option<Score> {
    let mut lines = run.stderr.split(|&byte| byte == b'\n');
    lines.find_map(|line| match line.strip_prefix(b"partially correct (") {
        Some(rest) => Some(Score::Share(leading_number(rest)?.min(100.0) / 100.0)),
        None if run.end != End::Exited(TESTLIB_POINTS) => None,
        None => leading_number(line.strip_prefix(b"points ")?).map(Score::Points),
    })
}

fn leading_number(text: &[u8]) -> Option<f64> {
    let word = str::from_utf8(text).ok()?.split_whitespace().next()?;
    word.trim_end_matches(')').parse().ok().filter(|number: &f64| number.is_finite())
}

/// Outputs of a right one's shape with every token far off. A checker that merely parses them, or
/// that takes the two files the wrong way round, has no reason to refuse them.
pub fn nonsense(right: &[u8]) -> [Vec<u8>; 2] {
    [1, -1].map(|sign| {
        let token = |token: &str| match token.parse::<f64>() {
            Ok(number) => (sign * (3 * number.abs().min(1e30) as i128 + 987_654_321)).to_string(),
            // The marks that tell a query from an answer.
            Err(_) if matches!(token, "?" | "!") => token.to_string(),
            // Where any word will do, a line of many may not.
            Err(_) => if sign > 0 { "?nonsense?" } else { "?more? ?nonsense?" }.to_string(),
        };
        let line =
            |line: &str| line.split_whitespace().map(token).collect::<Vec<_>>().join(" ") + "\n";
        String::from_utf8_lossy(right).lines().map(line).collect::<String>().into_bytes()
    })
}

/// A dialogue's lines, each after the mark of its speaker.
pub fn marked(mark: char, text: &[u8]) -> String {
    /// More than any report shows.
    const KEPT: usize = 32 << 10;
    let text = String::from_utf8_lossy(&text[..text.len().min(KEPT)]);
    text.lines().map(|line| format!("{mark}{line}\n")).collect()
}
