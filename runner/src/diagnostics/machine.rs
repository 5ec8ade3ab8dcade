//! Tells when a failure was the machine's doing, so that it is never taken for a verdict.

use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};
use nix::sys::signal::Signal;

use crate::run::MIB;
use crate::{End, Error, Limits, Run};

/// How runtimes, loaders and compilers say that the kernel refused them address space.
const REFUSED_MEMORY: [&str; 13] = [
    "bad_alloc",
    "MemoryError",
    "memory allocation of",
    "annot allocate",
    "out of memory",
    "memory exhausted",
    "ould not reserve",
    "ould not allocate",
    "ailed to reserve",
    "insufficient memory",
    "failed to map segment",
    "initialization of VM",
    "Resource temporarily unavailable",
];
/// A compiler's words for an installation or a disk that has failed it.
const BROKEN_TOOLS: [&str; 3] = [
    "fatal error: cannot execute",
    "error while loading shared libraries",
    "error: linker `cc` not found",
];

pub fn check_run(run: &Run, limits: &Limits, is_jury: bool) -> Result<(), Error> {
    if matches!(run.end, End::Exited(0) | End::Cancelled | End::TimeLimit) {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&[&run.stderr[..], last(&run.stdout)].concat()).into_owned();
    let missing =
        said.lines().find_map(|line| line.strip_prefix("ModuleNotFoundError: No module named "));
    if let Some(module) = missing.filter(|_| is_jury) {
        return Err(Error::Machine(format!(
            "one of the jury's programs needs the Python module {module}: install it, or pass its folder with --include"
        )));
    }
    check_ulimits(run, limits, &said)
}

pub fn check_build(run: &Run, limits: &Limits) -> Result<(), Error> {
    let said = String::from_utf8_lossy(&[&run.stderr[..], &run.stdout].concat()).into_owned();
    // The source's own lines are quoted with a margin.
    let is_broken =
        |line: &&str| !line.starts_with(' ') && BROKEN_TOOLS.iter().any(|sign| line.contains(sign));
    match said.lines().find(is_broken) {
        Some(line) => Err(Error::Machine(format!("the compiler doesn't work here: {line}"))),
        None => check_ulimits(run, limits, &said),
    }
}

/// A JVM that can't start says so on standard output.
fn last(output: &[u8]) -> &[u8] {
    &output[output.len().saturating_sub(1024)..]
}

/// Programs inherit the limits of the user's shell, which may be below what the problem allows.
fn check_ulimits(run: &Run, limits: &Limits, said: &str) -> Result<(), Error> {
    let limit = |resource| getrlimit(resource).unwrap_or((RLIM_INFINITY, RLIM_INFINITY));
    let ended_by = |signal: Signal| run.end == End::Signalled(signal as i32);
    let space = limit(Resource::RLIMIT_AS).0.min(limit(Resource::RLIMIT_DATA).0);
    let [stack, file, cpu] = [Resource::RLIMIT_STACK, Resource::RLIMIT_FSIZE, Resource::RLIMIT_CPU]
        .map(|resource| limit(resource).1);

    let was_refused = REFUSED_MEMORY.iter().any(|sign| said.contains(sign)) || said.contains("signal terminated")
        // Arrays or a stack that don't fit end a program without a word.
        || ended_by(Signal::SIGSEGV) && space < limits.memory;
    let flag = if space != RLIM_INFINITY && was_refused && run.peak_memory <= limits.memory {
        "-v"
    } else if stack < limits.memory && ended_by(Signal::SIGSEGV) && run.peak_memory + MIB >= stack {
        "-s"
    } else if file < limits.output && run.end == End::OutputLimit
        || file != RLIM_INFINITY
            && (said.contains("File size limit") || said.contains("File too large"))
    {
        "-f"
    } else if cpu <= limits.cpu.as_secs()
        && (ended_by(Signal::SIGKILL) || ended_by(Signal::SIGXCPU))
    {
        "-t"
    } else {
        return Ok(());
    };
    Err(Error::Machine(format!(
        "a program was stopped by this shell's `ulimit {flag}`, which is below what it may use. Run gainsay without that limit"
    )))
}
