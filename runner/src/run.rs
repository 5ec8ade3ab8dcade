//! What a run is given, and what comes of it.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::trace::Trace;

pub(crate) const MIB: u64 = 1 << 20;

/// The limits of one run. Sizes are in bytes, and the language's time multiplier is already applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident memory.
    pub memory: u64,
    /// Standard output.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(10),
            wall: Duration::from_secs(30),
            memory: 256 * MIB,
            output: 64 * MIB,
        }
    }
}

/// What a judge lets a program do with files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct FileRules {
    /// It may read its input from a file of its own naming, and write its output to one.
    pub named_files: bool,
    /// It may write in its working folder. Only Landlock can forbid that.
    pub file_writing: bool,
    /// Standard error and the files that it makes count towards the output limit.
    pub all_output_counts: bool,
}

impl Default for FileRules {
    fn default() -> Self {
        Self { named_files: true, file_writing: true, all_output_counts: false }
    }
}

/// How a program is started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// From a resident server, where the program suits one.
    Fast,
    /// As a new process.
    Fresh,
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub stdin: &'a [u8],
    pub args: &'a [String],
    /// Put into the working folder under these relative names. A name that ends in `/` is a folder.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Files to read back from the working folder.
    pub collect: &'a [&'a str],
    pub limits: Limits,
    pub start: Start,
    /// Seconds by which the program's calendar clock is ahead. Only the fast path can do that.
    pub clock_shift: u32,
    pub cancel: &'a AtomicBool,
}

impl<'a> Request<'a> {
    /// A fast run on `stdin`, without arguments or files.
    pub fn new(stdin: &'a [u8], limits: Limits, cancel: &'a AtomicBool) -> Self {
        Self {
            stdin,
            args: &[],
            files: &[],
            collect: &[],
            limits,
            start: Start::Fast,
            clock_shift: 0,
            cancel,
        }
    }
}

/// How a run ended. A broken limit wins over a crash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Cancelled,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub end: End,
    pub stdout: Vec<u8>,
    /// Of a long text, the first and the last 32 KiB.
    pub stderr: Vec<u8>,
    /// Each file in [`Request::collect`], if the program left it.
    pub collected: Vec<Option<Vec<u8>>>,
    /// The other files that it made, by name. Like those, they are cut just past the output limit.
    pub written: Vec<(String, Vec<u8>)>,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
    /// How it really ran.
    pub start: Start,
    /// The uncaught exception of a thread, where the program exited with 0 all the same.
    pub thread_crash: Option<String>,
    /// Only from a traced variant, on the fast path.
    pub trace: Option<Trace>,
    /// Whether it seems not to have read from its standard input.
    pub(crate) ignored_input: bool,
}

impl Run {
    /// A run that was cancelled before it began.
    pub(crate) fn cancelled(request: &Request) -> Self {
        Self {
            end: End::Cancelled,
            stdout: Vec::new(),
            stderr: Vec::new(),
            collected: vec![None; request.collect.len()],
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            peak_memory: 0,
            start: request.start,
            thread_crash: None,
            trace: None,
            written: Vec::new(),
            ignored_input: false,
        }
    }
}

/// A signal's name, such as `SIGSEGV`.
pub fn signal_name(signal: i32) -> String {
    nix::sys::signal::Signal::try_from(signal)
        .map_or_else(|_| format!("signal {signal}"), |known| known.to_string())
}
