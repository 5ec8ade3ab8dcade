//! A user's interactor program, which talks to a solution and judges it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use gainsay_core::text::one_line;
use gainsay_runner::{Dialogue, End, Ending, Interactor, Request, Run, Start};

use super::checker::{CheckerProgram, shortfall};
use super::convention::{Call, Convention, file, next_pass, nonsense};
use super::script::Script;
use crate::attempt::Care;
use crate::fault::Fault;
use crate::finding::{Kind, Verdict};
use crate::judge::{Grade, Host, Pass, Played, Score};
use crate::programs::Runnable;

const ROLE: &str = "interactor";
/// How much of a dialogue is shown with the interactor's fault.
const LAST_LINES: usize = 8;
const QUOTED_CHARS: usize = 40;

pub struct InteractorProgram {
    script: Script,
    convention: OnceLock<Convention>,
    checker: Option<Arc<CheckerProgram>>,
    is_scored: bool,
    /// Whether it has been seen to refuse nonsense.
    can_refuse: AtomicBool,
    /// Whether it has accepted a solution, which shows that it flushes its output.
    has_flushed: AtomicBool,
    /// Whether a deadlock on the fast path has recurred in fresh processes.
    deadlocks_are_real: AtomicBool,
}

impl InteractorProgram {
    /// Without a convention, the interactor's first verdict shows which it follows.
    pub fn new(script: Script, convention: Option<Convention>) -> Self {
        InteractorProgram {
            script,
            convention: convention.map_or_else(OnceLock::new, OnceLock::from),
            checker: None,
            is_scored: false,
            can_refuse: false.into(),
            has_flushed: false.into(),
            deadlocks_are_real: false.into(),
        }
    }

    /// As on Polygon: once the interactor accepts, the checker judges its output file.
    pub fn with_checker(self, checker: Arc<CheckerProgram>) -> Self {
        InteractorProgram { checker: Some(checker), ..self }
    }

    /// For a problem with points. Otherwise a part of them is a wrong answer.
    pub fn scored(self) -> Self {
        InteractorProgram { is_scored: true, ..self }
    }

    fn talk(
        &self,
        call: Call,
        solution: &Runnable,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Dialogue, Fault> {
        let accepts = |run: &Run| call.convention.is_accepted(run) == Some(true);
        let mut dialogue = None;
        let interactor = call.make(&self.script, care, cancel, |request| {
            let interactor =
                Interactor { program: &self.script.named.program, request, accepts: &accepts };
            let talked =
                solution.program.converse(&solution.request(b"", care, cancel), interactor)?;
            Ok(dialogue.insert(talked).interactor.clone())
        })?;
        let mut dialogue = Dialogue { interactor, ..dialogue.expect("the call was made") };
        // An interactor may run out of time while it reads all that an endless loop has sent.
        let Run { end, cpu, .. } = dialogue.solution;
        let is_endless = end == End::OutputLimit || cpu > solution.limits.cpu;
        if is_endless && dialogue.interactor.end == End::TimeLimit {
            dialogue.ending = Ending::SolutionFailed;
        }
        let is_cancelled =
            [dialogue.solution.end, dialogue.interactor.end].contains(&End::Cancelled);
        if is_cancelled { Err(Fault::Cancelled) } else { Ok(dialogue) }
    }

    /// A dialogue that the fast path is not to blame for, and the convention that it followed.
    fn talk_soundly<'a>(
        &self,
        mut call: Call<'a>,
        solution: &Runnable,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<(Dialogue, Call<'a>), Fault> {
        let mut dialogue = self.talk(call, solution, care, cancel)?;
        if self.convention.get() != Some(&call.convention) {
            if Convention::shown_by(&dialogue.interactor) != call.convention {
                call.convention = Convention::Testlib;
                dialogue = self.talk(call, solution, care, cancel)?;
            }
            if dialogue.ending == Ending::Judged
                && call.convention.is_accepted(&dialogue.interactor).is_some()
            {
                self.convention.get_or_init(|| call.convention);
            }
        }
        // Only in a fresh process does a closed output show, and is a crash of the jury's believed.
        let is_doubtful = |dialogue: &Dialogue| match dialogue.ending {
            Ending::Judged => call.convention.is_accepted(&dialogue.interactor).is_none(),
            Ending::SolutionFailed => false,
            Ending::Deadlock { .. } => !self.deadlocks_are_real.load(Relaxed),
        };
        if care != Care::Thorough && is_doubtful(&dialogue) {
            dialogue = self.talk(call, solution, Care::Thorough, cancel)?;
            if matches!(dialogue.ending, Ending::Deadlock { .. }) {
                self.deadlocks_are_real.store(true, Relaxed);
            } else if !is_doubtful(&dialogue) {
                self.leave_fast_path();
                solution.program.leave_fast_path();
            }
        }
        Ok((dialogue, call))
    }

    /// The interactor's verdict, and then the checker's. Without an answer, the checker gets the output for one.
    fn grade(
        &self,
        call: Call,
        run: &Run,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Grade, Fault> {
        let mut grade = call.convention.grade(run, &self.script, ROLE)?;
        if let Some(checker) = self.checker.as_ref().filter(|_| grade.objection.is_none()) {
            let output = file(run, "output").map_or(&[][..], Vec::as_slice);
            let answer = if call.answer.is_empty() { output } else { call.answer };
            let checked = checker.consult(call.input, [answer, output], care, cancel)?;
            grade = Grade { score: checked.score.or(grade.score), ..checked };
        } else if !self.is_scored && matches!(grade.score, Some(Score::Points(_))) {
            let name = &self.script.named.name;
            let message = format!("the interactor {name} gives points, but the problem has none");
            return Err(Fault::jury(message));
        }
        let full = (!self.is_scored).then_some(Score::Share(1.0));
        grade.objection = grade.objection.or(shortfall(grade.score, full));
        Ok(grade)
    }

    /// An interactor that exits with 0 whatever it hears would pass every solution.
    fn ensure_it_can_refuse(
        &self,
        call: Call,
        accepted: &[u8],
        cancel: &AtomicBool,
    ) -> Result<(), Fault> {
        if self.can_refuse.load(Relaxed) || accepted.trim_ascii().is_empty() {
            return Ok(());
        }
        for stdin in nonsense(accepted) {
            let run = call.make(&self.script, Care::Quick, cancel, |request| {
                self.script.named.run(&Request { stdin: &stdin, start: Start::Fresh, ..request })
            })?;
            match self.grade(call, &run, Care::Quick, cancel) {
                Ok(Grade { objection: None, score: None, .. }) => {}
                Err(Fault::Cancelled) => return Err(Fault::Cancelled),
                _ => {
                    self.can_refuse.store(true, Relaxed);
                    return Ok(());
                }
            }
        }
        let advice = call.convention.how_to_reject(ROLE).replace(" < output", "");
        let hint =
            if self.checker.is_some() { ". Its checker may need an oracle's answers" } else { "" };
        Err(Fault::jury(format!("the interactor {} {advice}{hint}", self.script.named.name)))
    }

    /// What to tell a solution that waits for an interactor that waits for it.
    fn deadlock(&self, [ours, theirs]: &[Vec<u8>; 2], transcript: &str) -> Result<String, Fault> {
        let quoted = |text: &[u8]| {
            let text = String::from_utf8_lossy(text.trim_ascii());
            one_line(
                &text
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .chars()
                    .take(QUOTED_CHARS)
                    .collect::<String>(),
            )
        };
        // Many interactors say -1, or a word, on meeting the end of their input. An opening line is a number.
        let spoke_last = transcript.lines().last().is_some_and(|line| line.starts_with('>'));
        let opens = transcript.is_empty() && theirs.first().is_some_and(u8::is_ascii_digit);
        let replies = spoke_last && !theirs.is_empty() && !theirs.starts_with(b"-1");
        if !self.has_flushed.load(Relaxed) && (opens || replies) {
            return Err(Fault::jury(format!(
                "the interactor {} doesn't flush its output: `{}` came only when it ended",
                self.script.named.name,
                quoted(theirs)
            )));
        }
        let cause = if !ours.trim_ascii().is_empty() {
            format!(
                "Its `{}` came only once its input was closed: flush the output after each line",
                quoted(ours)
            )
        } else if spoke_last {
            "Its last line may lack a value or a line end, or get no reply".to_string()
        } else {
            "If it has printed something, it must flush the output".to_string()
        };
        Ok(format!("waited for the interactor, which was waiting for it. {cause}"))
    }
}

impl Host for InteractorProgram {
    fn play(
        &self,
        Pass { input, feedback }: &Pass,
        answer: Option<&[u8]>,
        solution: &Runnable,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Played, Fault> {
        let convention = self.convention.get().copied().unwrap_or(Convention::Icpc);
        let call =
            Call { convention, input, answer: answer.unwrap_or_default(), feedback, output: None };
        let (dialogue, call) = self.talk_soundly(call, solution, care, cancel)?;
        let Dialogue { solution: mut run, interactor, ending, transcript } = dialogue;
        let said = transcript.lines().filter_map(|line| line.strip_prefix('>'));
        run.stdout = said.flat_map(|line| line.bytes().chain([b'\n'])).collect();
        let mut attempt = solution.attempt(run);
        let mut grade = Grade::default();
        match ending {
            Ending::SolutionFailed => {}
            Ending::Deadlock { held_back } => {
                let kind = Kind { verdict: Verdict::Tle, cause: "deadlock".to_string() };
                attempt.broke = Some((kind, self.deadlock(&held_back, &transcript)?));
                // Whatever it printed on losing its input would mislead.
                (attempt.stderr, attempt.thread_crash) = (Vec::new(), None);
            }
            Ending::Judged => {
                grade = self
                    .grade(call, &interactor, care, cancel)
                    .map_err(|fault| after(&transcript, fault))?;
                if call.convention.is_accepted(&interactor) == Some(false) {
                    // It was left without input, so how it went on says nothing.
                    (attempt.broke, attempt.thread_crash) = (None, None);
                }
            }
        }
        let is_checked =
            self.checker.is_some() && call.convention.is_accepted(&interactor) == Some(true);
        let output = is_checked.then(|| file(&interactor, "output").cloned().unwrap_or_default());
        let next = next_pass(interactor);
        if attempt.broke.is_none() && grade.objection.is_none() {
            self.has_flushed.store(true, Relaxed);
            if next.is_none() && grade.score.is_none() && answer.is_some() {
                self.ensure_it_can_refuse(call, &attempt.output, cancel)?;
            }
        }
        attempt.output = output.unwrap_or(attempt.output);
        attempt.dialogue = transcript;
        Ok(Played { attempt, grade, next })
    }

    fn needs_answers(&self) -> bool {
        self.checker.is_some()
    }

    fn leave_fast_path(&self) {
        self.script.named.program.leave_fast_path();
        self.checker.iter().for_each(|checker| checker.leave_fast_path());
    }
}

/// Adds the end of the dialogue to a fault of the jury's.
fn after(transcript: &str, fault: Fault) -> Fault {
    let Fault::Jury { message, input } = fault else { return fault };
    let lines: Vec<&str> = transcript.lines().collect();
    let last = lines[lines.len().saturating_sub(LAST_LINES)..].join("\n");
    let story =
        if last.is_empty() { "Nothing had been said." } else { "The dialogue ended with:\n" };
    Fault::Jury { message: format!("{message}\n{story}{last}"), input }
}
