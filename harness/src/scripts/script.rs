//! What all of the jury's scripts have in common.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use gainsay_runner::{Limits, Program, Request, Run};

use crate::programs::{MIB, Runnable};

/// A script that takes longer than this on a small input is taken to hang.
const TIME: Duration = Duration::from_secs(5);
const TIME_PER_MIB: Duration = Duration::from_secs(5);
const MEMORY: u64 = 2048 * MIB;
const OUTPUT: u64 = 256 * MIB;
/// How much of a script's message is shown.
const MESSAGE_CHARS: usize = 300;

/// One of the jury's programs and its arguments.
#[derive(Clone)]
pub struct Script {
    pub(super) named: Runnable,
    pub(super) args: Vec<String>,
    /// Whether, as a validator, it also accepts by exiting with 0.
    pub(super) accepts_with_zero: bool,
    /// The most CPU time that a validator has needed to decide, in microseconds. 0 before it has.
    pub(super) slowest: Arc<AtomicU64>,
}

impl Script {
    /// It gets `time` for a run, or five seconds if that is more.
    pub fn new(name: String, program: Arc<Program>, args: Vec<String>, time: Duration) -> Self {
        let cpu = time.max(TIME);
        let limits = Limits { cpu, wall: 2 * cpu, memory: MEMORY, output: OUTPUT };
        Script {
            named: Runnable { name, program, limits },
            args,
            accepts_with_zero: true,
            slowest: Arc::default(),
        }
    }

    /// As the problem package format has it for input validators.
    pub fn accepting_only_42(self) -> Self {
        Script { accepts_with_zero: false, ..self }
    }
}

/// The request with more time for each whole MiB that the script must read.
pub fn with_time_to_read(mut request: Request, bytes: usize) -> Request {
    let more = TIME_PER_MIB * (bytes as u64 / MIB) as u32;
    request.limits.cpu += more;
    request.limits.wall += 2 * more;
    request
}

/// The last line of the first of these texts that isn't blank. A closing quote or a rule of dashes
/// on a line of its own is passed over.
pub fn last_words<'a>(texts: impl IntoIterator<Item = &'a Vec<u8>>) -> Option<String> {
    let text = texts.into_iter().find(|text| !text.trim_ascii().is_empty())?;
    let text = String::from_utf8_lossy(text.trim_ascii());
    let line = text.lines().rfind(|line| line.contains(char::is_alphanumeric));
    Some(line.or(text.lines().last())?.trim().chars().take(MESSAGE_CHARS).collect())
}

pub fn stderr_has(run: &Run, sign: &str) -> bool {
    String::from_utf8_lossy(&run.stderr).contains(sign)
}
