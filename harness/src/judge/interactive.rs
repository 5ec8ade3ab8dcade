//! Problems in which the jury's program takes part in the run: interactive and multi-pass ones.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;

use super::Judge;
use super::evaluation::{Evaluation, Grade};
use crate::attempt::{Attempt, Care};
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::finding::Verdict;
use crate::programs::Runnable;
use crate::reference::{Reference, Test};

/// What the jury's program is given for one run of the solution.
#[derive(Clone, Debug, Default)]
pub struct Pass {
    pub input: Vec<u8>,
    /// The files that earlier passes left in its feedback folder.
    pub feedback: Vec<(String, Vec<u8>)>,
}

/// How a pass went.
pub struct Played {
    pub attempt: Attempt,
    pub grade: Grade,
    pub next: Option<Pass>,
}

/// The jury's program: an interactor, or the checker of a multi-pass problem.
pub trait Host: Send + Sync {
    /// Runs the solution once. `answer` is `None` for an oracle, and empty where a test has none.
    fn play(
        &self,
        pass: &Pass,
        answer: Option<&[u8]>,
        solution: &Runnable,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Played, Fault>;

    /// Whether a right solution's output is the answer that it judges others by.
    fn needs_answers(&self) -> bool;

    fn leave_fast_path(&self);
}

#[derive(Clone)]
pub struct InteractiveJudge {
    host: Arc<dyn Host>,
    passes: u32,
}

impl InteractiveJudge {
    /// The host may ask for up to `passes` runs of a solution on each test.
    pub fn new(host: Arc<dyn Host>, passes: u32) -> Self {
        InteractiveJudge { host, passes }
    }

    /// What makes tests for this judge. The host decides them, so an oracle is optional.
    pub fn reference(&self, oracle: Option<Runnable>) -> HostedOracle {
        HostedOracle { judge: self.clone(), oracle }
    }

    /// The last pass, with the dialogue of all and the most that any used.
    fn play_out(
        &self,
        input: &Input,
        answer: Option<&[u8]>,
        solution: &Runnable,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<(Attempt, Grade), Fault> {
        let mut pass = Pass { input: input.text().into(), feedback: Vec::new() };
        let mut before = Attempt { is_fresh: true, ..Attempt::default() };
        for number in 1..=self.passes {
            let Played { mut attempt, mut grade, next } = self
                .host
                .play(&pass, answer, solution, care, cancel)
                .map_err(|fault| fault.with_input(input.text()))?;
            attempt.usage.include(before.usage);
            attempt.is_fresh &= before.is_fresh;
            if number > 1 {
                attempt.dialogue = format!("{}---\n{}", before.dialogue, attempt.dialogue);
                let details = attempt.broke.iter_mut().map(|(_, detail)| detail);
                for detail in details.chain(&mut grade.objection) {
                    *detail += &format!(" (in pass {number})");
                }
            }
            match next.filter(|_| attempt.broke.is_none() && grade.objection.is_none()) {
                Some(next) => (pass, before) = (next, attempt),
                None => return Ok((attempt, grade)),
            }
        }
        let message = format!("the jury's program asks for more passes than {}", self.passes);
        Err(Fault::on_input(message, input.text()))
    }
}

impl Judge for InteractiveJudge {
    /// A test whose answer is lacking is played only by a checked build: the host could then mislead a right solution.
    fn evaluate(
        &self,
        test: Test,
        candidate: &dyn Candidate,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Evaluation, Fault> {
        let is_checked = candidate.shows_only_undefined_behaviour();
        let answer = test.expected.as_deref().or(is_checked.then_some(&[]));
        let (Some(answer), Some(solution)) = (answer, candidate.runnable()) else {
            let test = Test::undecided(test.input);
            return Ok(Evaluation::new(test, Attempt::default(), Grade::default()));
        };
        let (attempt, grade) =
            match self.play_out(&test.input, Some(answer), solution, care, cancel) {
                Ok((mut attempt, _)) if is_checked => {
                    attempt.broke.take_if(|(kind, _)| kind.verdict != Verdict::Ub);
                    // The report is in the detail, in short.
                    attempt.stderr.clear();
                    (attempt, Grade::default())
                }
                // The plain build meets the jury's faults, and with the test's answer.
                Err(Fault::Jury { .. }) if is_checked => Default::default(),
                played => played?,
            };
        Ok(Evaluation::new(test, attempt, grade))
    }

    /// Half of a dialogue can't be judged again, so whatever was rejected in it stays so.
    fn objection(
        &self,
        _: &Input,
        expected: &[u8],
        actual: &[u8],
        _: Care,
        _: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        let differs = !actual.is_empty() && actual != expected;
        Ok(differs.then(|| "the output differs from the answer".to_string()))
    }
}

/// An oracle that is played like a solution. Unless the host needs its answers, it runs only before a
/// verdict, to show that the input and the host allow a right solution.
pub struct HostedOracle {
    judge: InteractiveJudge,
    oracle: Option<Runnable>,
}

impl Reference for HostedOracle {
    fn answer(&self, input: Input, care: Care, cancel: &AtomicBool) -> Result<Vec<Test>, Fault> {
        let needs_answer = self.judge.host.needs_answers();
        let Some(oracle) = self.oracle.as_ref().filter(|_| needs_answer || care == Care::Thorough)
        else {
            return Ok(vec![Test::decided(input, Vec::new(), "interactor")]);
        };
        let (attempt, grade) = self.judge.play_out(&input, None, oracle, care, cancel)?;
        let why = match (attempt.broke, grade.objection) {
            (Some((kind, _)), _) if kind.verdict.is_limit() && kind.cause.is_empty() => {
                return Ok(vec![Test::undecided(input)]);
            }
            (Some((_, why)), _) | (None, Some(why)) => why,
            (None, None) => {
                let answer = if needs_answer { attempt.output } else { Vec::new() };
                return Ok(vec![Test::decided(input, answer, "interactor")]);
            }
        };
        if !attempt.is_fresh {
            return self.answer(input, Care::Thorough, cancel);
        }
        Err(Fault::on_input(format!("the oracle {} fails: {why}", oracle.name), input.text()))
    }

    fn distrust_fast_path(&self) {
        self.judge.host.leave_fast_path();
        self.oracle.iter().for_each(Candidate::leave_fast_path);
    }
}
