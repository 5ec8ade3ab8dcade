//! `--watch`: noticing that a file which a run used has changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use anyhow::Result;
use gainsay_core::files::below;
use gainsay_harness::fingerprint;
use gainsay_runner::Runner;
use notify::{Event, RecursiveMode, Watcher};

use crate::options::{STOP_SIGNALS, interrupt};

/// An editor saves in several steps, and a formatter may follow.
const SETTLE: Duration = Duration::from_millis(50);
/// No event tells of a header in another folder, or of anything on some network drives.
const POLL: Duration = Duration::from_secs(1);

/// Lists the files that a run would use now. A folder stands for all that is below it.
pub type Used<'a> = &'a (dyn Fn() -> Vec<PathBuf> + Sync);

pub struct FileWatch<'a> {
    used: Used<'a>,
    runner: &'a Runner,
    /// Set by Ctrl-C and its like. [`interrupt`] is also set by a change.
    stop: Arc<AtomicBool>,
}

impl<'a> FileWatch<'a> {
    pub fn new(used: Used<'a>, runner: &'a Runner) -> Result<Self> {
        let stop = Arc::new(AtomicBool::new(false));
        for signal in STOP_SIGNALS {
            signal_hook::flag::register(signal, stop.clone())?;
        }
        Ok(FileWatch { used, runner, stop })
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(SeqCst)
    }

    /// Whether a change has cut the work short.
    pub fn is_outdated(&self) -> bool {
        interrupt().load(SeqCst) && !self.is_stopped()
    }

    /// Does the work, and returns once a file has changed or the user has had enough.
    pub fn once(&self, work: impl FnOnce()) {
        interrupt().store(self.is_stopped(), SeqCst);
        let before = self.stamp();
        std::thread::scope(|scope| {
            scope.spawn(|| {
                self.wait_for_change(&before);
                interrupt().store(true, SeqCst);
            });
            // A panic must not wait for a change.
            let done = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
            if let Err(panic) = done {
                self.stop.store(true, SeqCst);
                std::panic::resume_unwind(panic);
            }
        });
    }

    fn wait_for_change(&self, before: &str) {
        let (sender, events) = channel();
        let tell = sender.clone();
        // Our own reading of the files must not wake us.
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| !event.kind.is_access()) {
                tell.send(()).ok();
            }
        });
        // Folders are watched, since most editors save by replacing the file. Polling covers a failure.
        for path in (self.used)() {
            let folder = Path::new(".").join(path.parent().unwrap_or(&path));
            watcher.as_mut().ok().map(|w| w.watch(&folder, RecursiveMode::NonRecursive));
        }
        let mut looked = Instant::now();
        while !self.is_stopped() {
            let is_woken = events.recv_timeout(SETTLE).is_ok();
            if is_woken {
                std::thread::sleep(SETTLE);
                events.try_iter().for_each(drop);
            }
            if is_woken || looked.elapsed() >= POLL {
                if self.stamp() != before {
                    return;
                }
                looked = Instant::now();
            }
        }
    }

    /// Changes with any file that is used, and with the headers and modules of the programs.
    fn stamp(&self) -> String {
        let mut parts: Vec<Vec<u8>> = Vec::new();
        for file in (self.used)().iter().flat_map(|path| below(path).unwrap_or_default()) {
            let state = file.metadata().map(|file| (file.len(), file.modified().ok())).ok();
            parts.push(format!("{file:?} {state:?}").into_bytes());
            if self.runner.languages().knows(&file) {
                parts.extend(self.runner.sources(&*file).unwrap_or_default().into_values());
            }
        }
        fingerprint(parts)
    }
}
