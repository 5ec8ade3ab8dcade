//! A package's submissions on its own tests, as a judge runs them: each in a fresh process.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow};
use gainsay_core::format::Input;
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::{Failure, Verdict};
use gainsay_harness::problem::{Candidate, Care, Usage};
use gainsay_harness::programs::{MIB, ProblemLimits, Runnable};
use gainsay_packages::read::{Folder, Purpose, Ruling, Submission};
use gainsay_runner::{BuildError, Program, Runner};
use rayon::prelude::*;

use super::jury::OutputValidators;
use super::{build, stated_limits};
use crate::files;
use crate::options::{ProblemArgs, interrupt};
use crate::terminal::{harmless, note, one_line, progress_bar};

/// The time limit while the real one is being derived.
const MEASURING_TIME: Duration = Duration::from_secs(60);
/// A program that prints this much is taken to print without end.
const FLOOD: u64 = 256 * MIB;
/// Output beyond what was expected is kept up to this many bytes.
const KEPT_EXCESS: usize = 16 * 1024;

/// One submission on one test.
#[derive(Clone)]
pub struct Outcome {
    pub failure: Option<Failure>,
    pub ruling: Ruling,
    pub usage: Usage,
    /// The output validator's message, where a promise is about it.
    pub message: String,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Ac, |failure| failure.kind.verdict)
    }
}

/// The package format has no verdicts of their own for memory and output.
pub fn ruling(verdict: Verdict) -> Option<Ruling> {
    match verdict {
        Verdict::Ac => Some(Ruling::Ac),
        Verdict::Wa | Verdict::Ole => Some(Ruling::Wa),
        Verdict::Rte | Verdict::Mle => Some(Ruling::Rte),
        Verdict::Tle => Some(Ruling::Tle),
        Verdict::Ce | Verdict::Error => None,
    }
}

pub struct Trial<'a> {
    pub folder: &'a Folder,
    pub tests: &'a [Input],
    pub validators: OutputValidators,
    /// Until the time limit is known, a generous one.
    pub limits: ProblemLimits,
    is_time_known: bool,
    runner: &'a Runner,
    programs: Vec<OnceLock<Result<Arc<Program>, BuildError>>>,
    /// By submission and test: runs that ended in good time, and need no repeating.
    measured: HashMap<(usize, usize), Outcome>,
}

impl<'a> Trial<'a> {
    pub fn new(folder: &'a Folder, tests: &'a [Input], args: &'a ProblemArgs) -> Result<Self> {
        if tests.is_empty() {
            let root = folder.root.display();
            return Err(
                Fault::jury(format!("{root} has no tests in data/sample or data/secret")).into()
            );
        }
        let time = folder.limits.time.unwrap_or(MEASURING_TIME);
        Ok(Trial {
            folder,
            tests,
            validators: OutputValidators::build(folder, tests, args)?,
            limits: args.limits(ProblemLimits { time, ..stated_limits(folder) }),
            is_time_known: folder.limits.time.or(args.time_limit).is_some(),
            runner: args.runner()?,
            programs: folder.submissions.iter().map(|_| OnceLock::new()).collect(),
            measured: HashMap::new(),
        })
    }

    pub fn program(&self, submission: usize) -> &Result<Arc<Program>, BuildError> {
        let path = &self.folder.submissions[submission].path;
        let build = || build(self.folder, path, Purpose::Solution, self.runner).map(Arc::new);
        self.programs[submission].get_or_init(build)
    }

    pub fn build_all(&self, wanted: impl Fn(&Submission) -> bool + Sync) {
        let bar = progress_bar(self.programs.len() as u64).with_prefix("building");
        self.folder.submissions.par_iter().with_max_len(1).enumerate().for_each(|(index, s)| {
            if wanted(s) {
                self.program(index);
            }
            bar.inc(1);
        });
    }

    /// Derives the time limit from the submissions that may not exceed it, unless one is given.
    pub fn settle_time_limit(&mut self) -> Result<()> {
        let Some(timing) = self.folder.limits.timing.filter(|_| !self.is_time_known) else {
            return Ok(());
        };
        let Folder { submissions, tests, root, .. } = self.folder;
        let timed = |submission: &Submission| -> Vec<usize> {
            (0..tests.len()).filter(|&test| submission.is_timed_on(&tests[test].name)).collect()
        };
        self.build_all(|submission| !timed(submission).is_empty());
        let mut slowest: Option<(Duration, &str)> = None;
        for (index, submission) in submissions.iter().enumerate() {
            let timed = timed(submission);
            let Some(named) = timed.first().and_then(|_| self.named(index)) else { continue };
            // One that hangs will break its promise under any limit, and sets none.
            let runs =
                timed.par_iter().with_max_len(1).map(|&test| match self.run(index, &named, test) {
                    Ok(outcome) if outcome.ruling == Ruling::Tle => Err(None),
                    outcome => outcome.map(|outcome| ((index, test), outcome)).map_err(Some),
                });
            match runs.collect::<Result<Vec<_>, _>>() {
                Ok(runs) => {
                    let time = runs.iter().map(|(_, outcome)| outcome.usage.cpu).max();
                    slowest = slowest.max(time.map(|time| (time, &*submission.name)));
                    self.measured.extend(runs);
                }
                Err(fault) => fault.map_or(Ok(()), Err)?,
            }
        }
        let root = root.display();
        let (time, name) = slowest.ok_or_else(|| {
            anyhow!(
                "{root} states no time limit, and no accepted submission ran: pass --time-limit"
            )
        })?;
        (self.limits.time, self.is_time_known) = (timing.limit(time), true);
        let (limit, time) = (self.limits.time.as_secs_f64(), time.as_secs_f64());
        note(format!("{root}: time limit {limit} s, derived from {name}, which takes {time:.2} s"));
        Ok(())
    }

    fn named(&self, submission: usize) -> Option<Runnable> {
        let program = self.program(submission).as_ref().ok()?.clone();
        let name = self.folder.submissions[submission].path.display().to_string();
        Some(Runnable { name, limits: self.limits.for_any_language(), program })
    }

    /// Its outcome on each test, or none if it wasn't built.
    pub fn outcomes(&self, submission: usize) -> Result<Vec<Outcome>> {
        let Some(named) = self.named(submission) else { return Ok(Vec::new()) };
        let name = harmless(&one_line(&self.folder.submissions[submission].name));
        let bar = progress_bar(self.tests.len() as u64).with_prefix("judging").with_message(name);
        let runs = (0..self.tests.len()).into_par_iter().with_max_len(1).map(|test| {
            let measured = self.measured.get(&(submission, test));
            let measured = measured.filter(|outcome| outcome.usage.cpu <= self.limits.time);
            bar.inc(1);
            measured.cloned().map_or_else(|| self.run(submission, &named, test), Ok)
        });
        let mut outcomes = runs.collect::<Result<Vec<_>>>()?;

        // A time-out is believed once it recurs with the machine to itself: one where it is
        // permitted, and one where it isn't.
        let mut confirmed = [false; 2];
        for (test, outcome) in outcomes.iter_mut().enumerate() {
            let name = &self.folder.tests[test].name;
            let kind = usize::from(self.folder.submissions[submission].permits(name, Ruling::Tle));
            if outcome.verdict() == Verdict::Tle && !confirmed[kind] {
                *outcome = self.run(submission, &named, test)?;
                confirmed[kind] = outcome.verdict() == Verdict::Tle;
            }
        }
        named.program.rest();
        Ok(outcomes)
    }

    fn run(&self, submission: usize, named: &Runnable, test: usize) -> Result<Outcome> {
        let (submission, case) = (&self.folder.submissions[submission], &self.folder.tests[test]);
        let (input, validator) = (&self.tests[test], self.validators.0.of_test(test));
        let attempt = |named: &Runnable| {
            let attempt = Candidate::run(named, input, Care::Thorough, interrupt());
            attempt.map(Option::unwrap_or_default)
        };
        let run = attempt(named)?;
        let answer = read_answer(self.folder, test)?;
        let texts = [answer.as_bytes(), &run.output];
        let mut message = String::new();
        let broke = match run.broke.clone() {
            Some(broke) => Some(broke),
            None => {
                if submission.promises.iter().any(|promise| promise.message.is_some()) {
                    for checker in validator.programs() {
                        message += &checker.judge_message(input, texts, interrupt())?;
                    }
                }
                let difference = validator.difference(input, texts, Care::Quick, interrupt());
                let difference = difference.map_err(|fault| fault.at(&case.name))?;
                difference.map(|detail| (Verdict::Wa.into(), detail))
            }
        };
        let verdict = broke.as_ref().map_or(Verdict::Ac, |(kind, _)| kind.verdict);
        let mut ruling = ruling(verdict).expect("a run has a verdict of its own");
        // Judges that only cut an endless output short let the program run into the time limit.
        if verdict == Verdict::Ole && !submission.permits(&case.name, Ruling::Wa) {
            let mut flooding = named.clone();
            flooding.limits.output = FLOOD.max(2 * named.limits.output);
            let verdict = attempt(&flooding)?.broke.map(|(kind, _)| kind.verdict);
            if matches!(verdict, Some(Verdict::Ole | Verdict::Tle)) {
                ruling = Ruling::Tle;
            }
        }
        let kept = |bytes: &[u8]| {
            String::from_utf8_lossy(&bytes[..bytes.len().min(answer.len() + KEPT_EXCESS)]).into()
        };
        let failure = broke.map(|(kind, detail)| Failure {
            is_fresh: true,
            dialogue: String::new(),
            kind,
            detail,
            expected: Some(kept(answer.as_bytes())),
            actual: kept(&run.output),
            stderr: kept(&run.stderr),
        });
        Ok(Outcome { failure, ruling, usage: run.usage, message })
    }
}

pub fn read_answer(folder: &Folder, test: usize) -> Result<String> {
    let path = folder.tests[test].answer.as_ref().expect("a package's tests have answers");
    Ok(files::read_text(path)?)
}
