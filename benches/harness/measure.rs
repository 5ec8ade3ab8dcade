//! Running and timing commands.

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const GAINSAY: &str = env!("CARGO_BIN_EXE_gainsay");
const LOOP_TIME: Duration = Duration::from_secs(3);

pub fn workers() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get())
}

pub fn program(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn command(words: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

/// What a command prints for a small input. It must succeed.
pub fn output(mut command: Command, input: &[u8]) -> Vec<u8> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("it starts");
    child.stdin.take().expect("it is piped").write_all(input).expect("it reads its input");
    let output = child.wait_with_output().expect("it ends");
    assert!(output.status.success(), "{command:?} failed");
    output.stdout
}

/// Runs gainsay in `dir`, which also holds its build cache.
pub fn gainsay(dir: &Path, words: &[&str]) -> Command {
    let mut command = Command::new(GAINSAY);
    command.args(words).arg("--json").current_dir(dir).env("XDG_CACHE_HOME", dir.join("cache"));
    command
}

pub fn json(command: Command) -> Value {
    serde_json::from_slice(&output(command, b"")).expect("it prints JSON")
}

pub fn figure(value: &Value) -> f64 {
    value.as_f64().expect("it is a number")
}

/// Cases a second when every worker does `case` over and over.
pub fn loop_rate(case: impl Fn(u64) + Sync) -> f64 {
    let (started, next) = (Instant::now(), AtomicU64::new(0));
    std::thread::scope(|scope| {
        for _ in 0..workers() {
            scope.spawn(|| {
                while started.elapsed() < LOOP_TIME {
                    case(next.fetch_add(1, Ordering::Relaxed));
                }
            });
        }
    });
    next.into_inner() as f64 / started.elapsed().as_secs_f64()
}

pub fn print_rates(name: &str, ours: f64, theirs: f64, target: f64) {
    let ratio = ours / theirs;
    println!("{name}: {ours:.0} vs {theirs:.0} a second = {ratio:.2}× (target {target}×)");
}
