//! Other builds of a solution, made in the background while the plain one is searched.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gainsay_core::format::Input;
use gainsay_runner::Instrumentation;

use crate::attempt::{Attempt, Care};
use crate::candidate::Candidate;
use crate::fault::Fault;
use crate::finding::{Kind, Verdict};
use crate::judge::Judge;
use crate::programs::Runnable;
use crate::search::Pending;

const POLL: Duration = Duration::from_millis(5);
/// The poisoned build isn't optimised, and is too slow for longer inputs.
const POISONED_BYTES: usize = 16 << 10;
/// Each build must repeat its output this often before the two are said to differ.
const REPEATS: usize = 3;

/// One other build of a solution. It is made once something asks for it.
pub struct Variant<'a> {
    plain: Option<&'a Runnable>,
    instrumentation: Instrumentation,
    /// How long the plain search has the machine to itself. If `None`, whoever needs it waits.
    delay: Option<Duration>,
    is_wanted: AtomicBool,
    built: OnceLock<Result<Option<Runnable>, Fault>>,
}

impl<'a> Variant<'a> {
    pub fn new(
        plain: Option<&'a Runnable>,
        instrumentation: Instrumentation,
        delay: Option<Duration>,
    ) -> Self {
        let built = if plain.is_some() { OnceLock::new() } else { Ok(None).into() };
        Variant { plain, instrumentation, delay, is_wanted: false.into(), built }
    }

    /// `None` if it can't be had, or not yet.
    pub fn get(&self) -> Option<&Runnable> {
        self.is_wanted.store(true, Relaxed);
        let built = if self.delay.is_some() { self.built.get()? } else { self.built.wait() };
        built.as_ref().ok()?.as_ref()
    }

    /// Why it couldn't be built.
    pub fn failure(&self) -> Option<&Fault> {
        self.built.get()?.as_ref().err().filter(|fault| **fault != Fault::Cancelled)
    }

    fn build_when_wanted(&self, stop: &AtomicBool) {
        let Some(plain) = self.plain else { return };
        let start = Instant::now() + self.delay.unwrap_or_default();
        while !stop.load(Relaxed) && (!self.is_wanted.load(Relaxed) || Instant::now() < start) {
            std::thread::sleep(POLL);
        }
        self.built.get_or_init(|| match stop.load(Relaxed) {
            true => Err(Fault::Cancelled),
            false => plain.try_variant(self.instrumentation, stop),
        });
    }
}

impl Pending for Variant<'_> {
    fn is_available(&self) -> Option<bool> {
        self.is_wanted.store(true, Relaxed);
        self.built.get().map(|built| matches!(built, Ok(Some(_))))
    }
}

/// Does the work while these variants are built as it asks for them. Builds that are still under
/// way at its end, or at an interrupt, are stopped.
pub fn while_building<R>(
    variants: &[&Variant],
    interrupt: &AtomicBool,
    work: impl FnOnce() -> R,
) -> R {
    struct Stop<'a>(&'a AtomicBool);
    impl Drop for Stop<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }
    let stop = AtomicBool::new(false);
    let result = std::thread::scope(|scope| {
        let (_stop_at_end, stop) = (Stop(&stop), &stop);
        for variant in variants {
            scope.spawn(move || variant.build_when_wanted(stop));
        }
        scope.spawn(move || {
            while !stop.fetch_or(interrupt.load(Relaxed), Relaxed) {
                std::thread::sleep(POLL);
            }
        });
        work()
    });
    variants
        .iter()
        .filter_map(|v| v.built.get()?.as_ref().ok()?.as_ref())
        .for_each(|v| v.program.rest());
    result
}

/// A solution as a candidate that can fail only by undefined behaviour: its checked build reports
/// some, or its answer changes with what lies in uninitialised memory.
pub struct CheckedBuilds<'a> {
    pub checked: &'a Variant<'a>,
    pub poisoned: &'a Variant<'a>,
    pub judge: &'a dyn Judge,
}

impl CheckedBuilds<'_> {
    /// The poisoned build's report, or how its output or the checked build's differs from the plain
    /// build's. Their garbage has opposite signs.
    fn dependence_on_garbage(
        &self,
        input: &Input,
        (checked, checked_output): (&Runnable, Option<&Vec<u8>>),
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<(Kind, String)>, Fault> {
        let (Some(plain), Some(poisoned)) = (self.poisoned.plain, self.poisoned.get()) else {
            return Ok(None);
        };
        let Attempt { output: other, broke, .. } =
            Candidate::run(poisoned, input, care, cancel)?.unwrap_or_default();
        if broke.is_some() {
            return Ok(broke.filter(|(kind, _)| kind.verdict == Verdict::Ub));
        }
        let Some(usual) = plain.output(input, care, cancel)? else { return Ok(None) };
        let (build, other) = match checked_output {
            Some(output) if usual == other => (checked, output.clone()),
            _ => (poisoned, other),
        };
        match self.judge.objection(input, &usual, &other, care, cancel) {
            Err(Fault::Cancelled) => return Err(Fault::Cancelled),
            Ok(Some(_)) if usual != other => {}
            _ => return Ok(None),
        }
        // A program that draws random numbers, or reads the clock, differs from itself too.
        for _ in 0..REPEATS {
            if plain.output(input, care, cancel)?.as_ref() != Some(&usual)
                || build.output(input, care, cancel)?.as_ref() != Some(&other)
            {
                return Ok(None);
            }
        }
        let why = self.judge.objection(input, &usual, &other, care, cancel)?.unwrap_or_default();
        let detail = format!(
            "the output depends on uninitialised memory or on the optimiser: with other garbage, {why}"
        );
        Ok(Some((Kind { verdict: Verdict::Ub, cause: "garbage".into() }, detail)))
    }
}

impl Candidate for CheckedBuilds<'_> {
    fn run(
        &self,
        input: &Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<Attempt>, Fault> {
        let Some(checked) = self.checked.get() else { return Ok(None) };
        let Some(mut attempt) = Candidate::run(checked, input, care, cancel)? else {
            return Ok(None);
        };
        let output = attempt.broke.is_none().then_some(&attempt.output);
        // Limits and crashes are judged on the plain build alone.
        attempt.broke.take_if(|(kind, _)| kind.verdict != Verdict::Ub);
        if attempt.broke.is_none() && input.text().len() <= POISONED_BYTES {
            attempt.broke = self.dependence_on_garbage(input, (checked, output), care, cancel)?;
        }
        // The report is in the detail, in short.
        attempt.stderr.clear();
        Ok(Some(attempt))
    }

    fn runnable(&self) -> Option<&Runnable> {
        self.checked.get()
    }

    fn shows_only_undefined_behaviour(&self) -> bool {
        true
    }

    fn leave_fast_path(&self) {
        [self.checked, self.poisoned]
            .iter()
            .filter_map(|v| v.get())
            .for_each(Runnable::leave_fast_path);
    }
}

impl Pending for CheckedBuilds<'_> {
    fn is_available(&self) -> Option<bool> {
        let (checked, poisoned) = (self.checked.is_available(), self.poisoned.is_available());
        poisoned.and(checked)
    }
}
