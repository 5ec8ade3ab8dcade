//! People's programs, each under its limits.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gainsay_core::format::Input;
use gainsay_runner::{
    BuildError, End, Instrumentation, Limits, Program, Request, Run, Start, signal_name,
};

use crate::attempt::{Attempt, Care, Usage};
use crate::fault::Fault;
use crate::finding::{Kind, Verdict};

pub const MIB: u64 = 1 << 20;
/// A hasty run gets this part of the time limit.
const HASTE: u32 = 8;
/// Another build of a program gets this many times its time: sanitizers slow it down.
const VARIANT_SLOWDOWN: u32 = 4;
/// A program that computed for less than this part of its time is taken to have slept.
const STARVED_SHARE: u32 = 16;

/// A problem's limits for one input, before a language's time multiplier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProblemLimits {
    pub time: Duration,
    pub memory: u64,
    pub output: u64,
}

impl Default for ProblemLimits {
    fn default() -> Self {
        ProblemLimits { time: Duration::from_secs(1), memory: 256 * MIB, output: 64 * MIB }
    }
}

impl ProblemLimits {
    pub fn for_program(self, program: &Program) -> Limits {
        ProblemLimits { time: self.time.mul_f64(program.time_multiplier()), ..self }
            .for_any_language()
    }

    pub fn for_any_language(self) -> Limits {
        Limits {
            cpu: self.time,
            wall: wall_time(self.time),
            memory: self.memory,
            output: self.output,
        }
    }
}

/// The wall clock is only for programs that sleep or wait, so it leaves room for a busy machine.
fn wall_time(cpu: Duration) -> Duration {
    2 * cpu + Duration::from_secs(1)
}

/// A program, what users call it, and the limits that it runs under.
#[derive(Clone)]
pub struct Runnable {
    pub name: String,
    pub program: Arc<Program>,
    pub limits: Limits,
}

impl Runnable {
    pub fn request<'a>(&self, stdin: &'a [u8], care: Care, cancel: &'a AtomicBool) -> Request<'a> {
        let mut request = Request::new(stdin, self.limits, cancel);
        match care {
            Care::Quick => {}
            Care::Hasty => {
                request.limits.cpu /= HASTE;
                request.limits.wall /= HASTE;
            }
            Care::Within(time) if time < self.limits.cpu => {
                request.limits.cpu = time;
                request.limits.wall = request.limits.wall.min(wall_time(time));
            }
            Care::Within(_) => {}
            Care::Thorough => request.start = Start::Fresh,
        }
        request
    }

    pub fn run(&self, request: &Request) -> Result<Run, Fault> {
        let mut run = self.program.run(request)?;
        // The clock stopped a program that was computing: the machine is busy, and CPU time counts.
        let was_starved = run.end == End::TimeLimit
            && run.cpu < request.limits.cpu
            && run.cpu > run.wall / STARVED_SHARE;
        if was_starved && request.start == Start::Fresh {
            let limits = Limits { wall: request.limits.cpu * STARVED_SHARE, ..request.limits };
            run = self.program.run(&Request { limits, ..*request })?;
        }
        if run.end == End::Cancelled { Err(Fault::Cancelled) } else { Ok(run) }
    }

    /// Runs one of the jury's programs. Its failure is believed only from a fresh process.
    pub fn run_for_jury(
        &self,
        request: &Request,
        is_sound: impl Fn(&Run) -> bool,
    ) -> Result<Run, Fault> {
        let run = self.run(request)?;
        if is_sound(&run) || run.start == Start::Fresh {
            return Ok(run);
        }
        let fresh = self.run(&Request { start: Start::Fresh, ..*request })?;
        if is_sound(&fresh) {
            self.program.leave_fast_path();
        }
        Ok(fresh)
    }

    /// Whether it came to a proper end. Python and Java exit with 0 after a thread has crashed.
    pub fn has_finished(&self, run: &Run) -> bool {
        run.end == End::Exited(0) && run.thread_crash.is_none()
    }

    /// What it prints, unless it fails.
    pub fn output(
        &self,
        input: &Input,
        care: Care,
        cancel: &AtomicBool,
    ) -> Result<Option<Vec<u8>>, Fault> {
        let run = self.run(&self.request(input.text().as_bytes(), care, cancel))?;
        Ok(self.has_finished(&run).then_some(run.stdout))
    }

    /// Whether both are built from one file.
    pub fn is_same(&self, other: &Runnable) -> bool {
        let file = |runnable: &Runnable| std::fs::canonicalize(&runnable.name).ok();
        Arc::ptr_eq(&self.program, &other.program)
            || file(self).is_some_and(|f| Some(f) == file(other))
    }

    /// Another build of the same sources. `None` if its language has no such build.
    pub fn try_variant(
        &self,
        instrumentation: Instrumentation,
        cancel: &AtomicBool,
    ) -> Result<Option<Runnable>, Fault> {
        let built = self.program.variant(instrumentation, cancel).map_err(|error| match error {
            BuildError::Cancelled => Fault::Cancelled,
            error => Fault::jury(error.to_string().lines().next().unwrap_or_default()),
        })?;
        let cpu = VARIANT_SLOWDOWN * self.limits.cpu;
        let limits = Limits { cpu, wall: wall_time(cpu), ..self.limits };
        Ok(built.map(|program| Runnable {
            name: self.name.clone(),
            program: Arc::new(program),
            limits,
        }))
    }

    /// As [`try_variant`](Self::try_variant), with `None` also where the build fails.
    pub fn variant(
        &self,
        instrumentation: Instrumentation,
        cancel: &AtomicBool,
    ) -> Result<Option<Runnable>, Fault> {
        match self.try_variant(instrumentation, cancel) {
            Err(Fault::Jury { .. }) => Ok(None),
            built => built,
        }
    }

    /// What this checked build reports on an input.
    pub fn undefined_behaviour(
        &self,
        input: &Input,
        cancel: &AtomicBool,
    ) -> Result<Option<String>, Fault> {
        let run = self.run(&self.request(input.text().as_bytes(), Care::Quick, cancel))?;
        Ok(self.program.undefined_behaviour(&run).map(|report| report.to_string()))
    }

    pub fn attempt(&self, run: Run) -> Attempt {
        let has_printed = !run.stdout.trim_ascii().is_empty();
        Attempt {
            usage: Usage { cpu: run.cpu, memory: run.peak_memory, has_printed },
            broke: self.breach(&run),
            is_fresh: run.start == Start::Fresh,
            output: run.stdout,
            stderr: run.stderr,
            thread_crash: run.thread_crash,
            trace: run.trace,
            dialogue: String::new(),
        }
    }

    /// How the run went wrong, unless it exited with 0.
    pub fn breach(&self, run: &Run) -> Option<(Kind, String)> {
        if let Some(report) = self.program.undefined_behaviour(run) {
            return Some((
                Kind { verdict: Verdict::Ub, cause: report.cause.to_string() },
                report.to_string(),
            ));
        }
        let crash = |cause: String| Kind { verdict: Verdict::Rte, cause };
        let Limits { cpu, memory, output, .. } = self.limits;
        Some(match run.end {
            End::Exited(0) | End::Cancelled => return None,
            End::Exited(code) => {
                (crash(format!("exit {code}")), format!("exited with code {code}"))
            }
            End::Signalled(signal) => {
                (crash(signal_name(signal)), format!("was killed by {}", signal_name(signal)))
            }
            End::TimeLimit if run.cpu < cpu / 2 => {
                let waited = run.wall.as_secs_f64();
                (
                    Verdict::Tle.into(),
                    format!("slept or waited for input: stopped after {waited:.1} s"),
                )
            }
            End::TimeLimit => {
                (Verdict::Tle.into(), format!("used more than {} s of CPU time", cpu.as_secs_f64()))
            }
            End::MemoryLimit => {
                (Verdict::Mle.into(), format!("used more than {} MiB", memory / MIB))
            }
            End::OutputLimit => {
                (Verdict::Ole.into(), format!("printed more than {} MiB", output / MIB))
            }
        })
    }

    /// The fault of a jury's program, in the `role` of oracle, generator or checker.
    pub fn fault(&self, role: &str, run: &Run, input: Option<&str>) -> Fault {
        let ended =
            if run.thread_crash.is_some() { "crashed in a thread" } else { "exited with code 0" };
        let what = self.breach(run).map_or(ended.to_string(), |(_, what)| what);
        let stderr = String::from_utf8_lossy(&run.stderr);
        let lines: Vec<&str> = stderr.lines().collect();
        let last_words = lines[lines.len().saturating_sub(12)..].join("\n");
        let message = format!("the {role} {} {what}\n{last_words}", self.name);
        Fault::Jury { message: message.trim_end().to_string(), input: input.map(str::to_string) }
    }
}
