//! A user's checker program, for problems with several right answers.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use gainsay_core::format::Input;
use gainsay_runner::{End, Run};

use super::convention::{Call, Convention, marked, next_pass, nonsense};
use super::script::Script;
use crate::attempt::Care;
use crate::fault::Fault;
use crate::judge::{Comparison, Grade, Host, Pass, Played, Score};
use crate::programs::Runnable;
use crate::reference::{Reference, Test};

const ROLE: &str = "checker";

pub struct CheckerProgram {
    script: Script,
    convention: OnceLock<Convention>,
    is_scored: bool,
    /// Whether it has been seen to refuse nonsense.
    can_refuse: AtomicBool,
}

impl CheckerProgram {
    /// Without a convention, the checker's first run shows which it follows.
    pub fn new(script: Script, convention: Option<Convention>) -> Self {
        let convention = convention.map_or_else(OnceLock::new, OnceLock::from);
        CheckerProgram { script, convention, is_scored: false, can_refuse: false.into() }
    }

    /// For a problem with points. Otherwise an output that gets fewer than the answer is wrong.
    pub fn scored(self) -> Self {
        CheckerProgram { is_scored: true, ..self }
    }

    fn run(&self, call: Call, care: Care, cancel: &AtomicBool) -> Result<Run, Fault> {
        call.make(&self.script, care, cancel, |request| {
            let has_judged = |run: &Run| call.convention.is_accepted(run).is_some();
            self.script.named.run_for_jury(&request, has_judged)
        })
    }

    fn graded(&self, call: Call, care: Care, cancel: &AtomicBool) -> Result<(Grade, Run), Fault> {
        let run = self.run(call, care, cancel)?;
        Ok((call.convention.grade(&run, &self.script, ROLE)?, run))
    }

    /// The convention that the checker follows, as an input and its answer show it.
    pub fn follows(
        &self,
        input: &str,
        answer: &[u8],
        cancel: &AtomicBool,
    ) -> Result<Convention, Fault> {
        if let Some(&known) = self.convention.get() {
            return Ok(known);
        }
        let call = first_call(Convention::Icpc, input.as_bytes(), answer, answer);
        let run = self.run(call, Care::Thorough, cancel)?;
        if run.end == End::TimeLimit {
            return Err(self.script.named.fault(ROLE, &run, Some(input)));
        }
        Ok(*self.convention.get_or_init(|| Convention::shown_by(&run)))
    }

    /// What it makes of an output, with no check of the checker itself.
    pub(super) fn consult(
        &self,
        input: &[u8],
        [answer, output]: [&[u8]; 2],
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Grade, Fault> {
        let convention = self.follows(&String::from_utf8_lossy(input), answer, cancel)?;
        let call = first_call(convention, input, answer, output);
        let (mut grade, _) = self.graded(call, care, cancel)?;
        let full = match grade.score {
            _ if self.is_scored => None,
            Some(Score::Points(_)) if answer != output => {
                let (full, _) = self.graded(Call { output: Some(answer), ..call }, care, cancel)?;
                // testlib gives full marks without a number.
                full.score.or(full.objection.is_none().then_some(Score::Points(f64::INFINITY)))
            }
            _ => Some(Score::Share(1.0)),
        };
        grade.objection = grade.objection.or(shortfall(grade.score, full));
        Ok(grade)
    }

    /// Any script exits with 0 unless it takes care not to, and then every solution would pass.
    fn ensure_it_can_refuse(
        &self,
        call: Call,
        grade: &Grade,
        cancel: &AtomicBool,
    ) -> Result<(), Fault> {
        let accepted = call.output.unwrap_or_default();
        // Points can tell outputs apart where all are accepted.
        let is_moot =
            grade.objection.is_some() || grade.score.is_some() || accepted.trim_ascii().is_empty();
        if is_moot || self.can_refuse.load(Relaxed) {
            return Ok(());
        }
        for output in nonsense(accepted) {
            match self.graded(Call { output: Some(&output), ..call }, Care::Quick, cancel) {
                Ok((Grade { objection: None, score: None, .. }, _)) => {}
                Err(Fault::Cancelled) => return Err(Fault::Cancelled),
                _ => {
                    self.can_refuse.store(true, Relaxed);
                    return Ok(());
                }
            }
        }
        let advice = call.convention.how_to_reject(ROLE);
        Err(Fault::jury(format!("the checker {} {advice}", self.script.named.name)))
    }
}

fn first_call<'a>(
    convention: Convention,
    input: &'a [u8],
    answer: &'a [u8],
    output: &'a [u8],
) -> Call<'a> {
    Call { convention, input, answer, feedback: &[], output: Some(output) }
}

/// Why a score is less than a full one, if it is.
pub(super) fn shortfall(score: Option<Score>, full: Option<Score>) -> Option<String> {
    /// Points are printed with about this many digits, and two ways to one number may round apart.
    const ROUNDING: f64 = 1e-9;
    match (score?, full?) {
        (Score::Share(share), _) if share < 1.0 => {
            Some(format!("it gets {:.0}% of the points", 100.0 * share))
        }
        (Score::Points(points), Score::Points(f64::INFINITY)) => {
            Some(format!("it gets partial points: {points}"))
        }
        (Score::Points(points), Score::Points(full)) if points < full - ROUNDING * full.abs() => {
            Some(format!("its score is {points}, and the answer's {full}"))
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
        Ok(self.grade(input, expected, actual, care, cancel)?.objection)
    }

    fn grade(
        &self,
        input: &Input,
        expected: &[u8],
        actual: &[u8],
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Grade, Fault> {
        let grade = || {
            let convention = self.follows(input.text(), expected, cancel)?;
            let call = first_call(convention, input.text().as_bytes(), expected, actual);
            let grade = self.consult(call.input, [expected, actual], care, cancel)?;
            self.ensure_it_can_refuse(call, &grade, cancel).map(|()| grade)
        };
        grade().map_err(|fault| fault.with_input(input.text()))
    }
}

/// In a multi-pass problem without a dialogue, each pass is a run and then a check.
impl Host for CheckerProgram {
    fn play(
        &self,
        Pass { input, feedback }: &Pass,
        answer: Option<&[u8]>,
        solution: &Runnable,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Played, Fault> {
        let mut attempt = solution.attempt(solution.run(&solution.request(input, care, cancel))?);
        attempt.dialogue = marked('<', input) + &marked('>', &attempt.output);
        if attempt.broke.is_some() {
            return Ok(Played { attempt, grade: Grade::default(), next: None });
        }
        let call = Call {
            feedback,
            ..first_call(Convention::Icpc, input, answer.unwrap_or_default(), &attempt.output)
        };
        let (grade, run) = self.graded(call, care, cancel)?;
        let next = next_pass(run);
        if next.is_none() {
            self.ensure_it_can_refuse(call, &grade, cancel)?;
        }
        Ok(Played { attempt, grade, next })
    }

    fn needs_answers(&self) -> bool {
        false
    }

    fn leave_fast_path(&self) {
        self.script.named.program.leave_fast_path();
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
        self.checker.leave_fast_path();
    }
}
