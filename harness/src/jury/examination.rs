//! Whether the program that gave an answer can be believed on that input.

use std::sync::atomic::AtomicBool;

use gainsay_core::format::Input;
use gainsay_runner::Instrumentation;

use super::{Jury, Referee};
use crate::attempt::Care;
use crate::fault::Fault;
use crate::finding::{Finding, Verdict};
use crate::programs::Runnable;
use crate::reach::Bulk;
use crate::reference::Test;

/// How much of an output a remark quotes.
const QUOTED_CHARS: usize = 120;

impl Jury<'_> {
    /// False if the answer that a solution differs from can't be trusted. Whoever gave it is then
    /// spared such inputs.
    pub(super) fn examine(&self, finding: &Finding, cancel: &AtomicBool) -> Result<bool, Fault> {
        let (input, bulk) = (&finding.input, Bulk::of(&finding.input));
        let Some(oracle) = self.oracle.reference.runnable() else { return Ok(true) };
        if finding.verdict() != Verdict::Wa {
            return Ok(true);
        }
        let (tests, referee) = self.ask(input.clone(), Care::Thorough, cancel)?;
        let [test @ Test { expected: Some(answer), .. }] = &tests[..] else { return Ok(true) };
        let program = match referee {
            Referee::Oracle if test.is_stored() => return Ok(true),
            Referee::Oracle => oracle,
            Referee::Accepted(index) => self.accepted[index].program,
            Referee::Widened => return self.is_copy_sound(finding, answer, cancel),
        };
        let mut doubt =
            if bulk.is_tiny() { None } else { self.flaw(program, input, answer, cancel)? };
        if doubt.is_none() && matches!(referee, Referee::Oracle) && self.oracle.has_wrapped(&bulk) {
            doubt = Some("it answers although smaller inputs are too slow for it".to_string());
        }
        if doubt.is_none() {
            doubt = self.dissent(program, finding, answer, cancel)?;
        }
        let Some(why) = doubt else { return Ok(true) };
        if let Referee::Accepted(index) = referee {
            self.accepted[index].dismiss();
            self.remark(format!("The accepted solution {} can't be trusted: {why}", program.name));
        } else {
            self.oracle.discredit(input, why);
        }
        Ok(false)
    }

    /// Whether the oracle's answer to an input is shown to be unsound.
    pub fn is_out_of_depth(
        &self,
        input: &Input,
        answer: &[u8],
        cancel: &AtomicBool,
    ) -> Result<bool, Fault> {
        let Some(oracle) = self.oracle.reference.runnable() else { return Ok(false) };
        let flaw = self.flaw(oracle, input, answer, cancel)?;
        Ok(flaw.map(|why| self.oracle.discredit(input, why)).is_some())
    }

    /// What a checked build, or one with wider integers, holds against a program's answer.
    fn flaw(
        &self,
        program: &Runnable,
        input: &Input,
        answer: &[u8],
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        let Some(checked) = program.variant(Instrumentation::Checked, cancel)? else {
            let widened = program.variant(Instrumentation::Widened, cancel)?;
            let Some(widened) = widened else { return Ok(None) };
            let Some(wide) = widened.output(input, Care::Thorough, cancel)? else {
                return Ok(None);
            };
            let overflows = self.differ(input, &wide, answer, cancel)?
                && self.matches(&widened, self.tiny_tests(), cancel)?;
            return Ok(overflows.then(|| "one of its integers overflows".to_string()));
        };
        let Some(report) = checked.undefined_behaviour(input, cancel)? else { return Ok(None) };
        for small in self.tiny_tests().iter().filter(|_| self.is_oracle(program)) {
            if let Some(report) = checked.undefined_behaviour(&small.input, cancel)? {
                let name = &program.name;
                let message = format!(
                    "the oracle {name} has undefined behaviour even on small inputs, so its \
                     answers blame no one: {report}"
                );
                return Err(Fault::on_input(message, small.input.text()));
            }
        }
        Ok(Some(format!("it has undefined behaviour: {report}")))
    }

    fn is_oracle(&self, program: &Runnable) -> bool {
        self.oracle.reference.runnable().is_some_and(|oracle| oracle.is_same(program))
    }

    fn tiny_tests(&self) -> Vec<Test> {
        let mut tests = self.oracle.sample();
        tests.retain(|test| Bulk::of(&test.input).is_tiny());
        tests
    }

    /// What the other accepted solutions hold against an answer, if they side with the candidate.
    fn dissent(
        &self,
        referee: &Runnable,
        finding: &Finding,
        answer: &[u8],
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        let (input, actual) = (&finding.input, finding.failure.actual.as_bytes());
        let (mut against, mut supporters) = (Vec::new(), 0);
        let others = self.accepted.iter().filter(|other| !other.program.is_same(referee));
        for other in others.map(|other| other.program) {
            let Some(output) = other.output(input, Care::Thorough, cancel)? else { continue };
            if !self.differ(input, answer, &output, cancel)? {
                supporters += 1;
            } else if !self.differ(input, &output, actual, cancel)? {
                against.push(other.name.as_str());
            }
        }
        let accepted = against.len() + usize::from(self.is_candidate_accepted);
        if against.is_empty() || supporters >= accepted {
            return Ok(None);
        }
        let (names, name) = (against.join(", "), &referee.name);
        let (theirs, ours) = (quoted(actual), quoted(answer));
        let why = match accepted {
            1 => {
                format!("the accepted solution {names} prints `{theirs}` too, and {name} `{ours}`")
            }
            _ => format!(
                "{accepted} accepted solutions agree against the reference {name} ({names}{}): they \
                 print `{theirs}` and it prints `{ours}`. Either {name} is wrong, or the validator \
                 lets an invalid input through",
                if self.is_candidate_accepted { " and this one" } else { "" }
            ),
        };
        let is_brute_force = !self.problem.accepted.iter().any(|other| other.is_same(referee));
        match Bulk::of(input).is_short() {
            // An accepted solution that is on trial can't be cleared by the vote of its fellows.
            false if !(self.is_candidate_accepted && self.is_oracle(referee)) => Ok(Some(why)),
            // On a short input a brute force is likelier to be right than one fast solution.
            true if accepted == 1 && is_brute_force => {
                self.remark(format!("Check the reference as well: {why}."));
                Ok(None)
            }
            _ => Err(Fault::on_input(why, input.text())),
        }
    }

    /// A copy shows an overflow only if it repeats itself, and has matched all that the oracle has
    /// answered by now.
    fn is_copy_sound(
        &self,
        finding: &Finding,
        answer: &[u8],
        cancel: &AtomicBool,
    ) -> Result<bool, Fault> {
        let Some(widened) = &self.widened else { return Ok(false) };
        let Some(copy) = widened.program.get() else { return Ok(false) };
        let again = copy.output(&finding.input, Care::Thorough, cancel)?;
        let is_sound =
            again.as_deref() == Some(answer) && self.matches(copy, self.oracle.sample(), cancel)?;
        if !is_sound {
            widened.dismiss();
        }
        Ok(is_sound)
    }

    /// A checker may fail on an output that beats the answer, which is a difference too.
    fn differ(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        cancel: &AtomicBool,
    ) -> Result<bool, Fault> {
        match self.problem.judge.objection(input, expected, actual, Care::Quick, cancel) {
            Err(Fault::Cancelled) => Err(Fault::Cancelled),
            objection => Ok(objection != Ok(None)),
        }
    }
}

fn quoted(output: &[u8]) -> String {
    let text = String::from_utf8_lossy(output).split_whitespace().collect::<Vec<_>>().join(" ");
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((cut, _)) => format!("{} ...", &text[..cut]),
        None => text,
    }
}
