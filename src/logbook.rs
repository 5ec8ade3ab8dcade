//! Progress as a line now and then, for a long command whose standard error is a log.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gainsay_core::threads::{lock, with_ticks};
use gainsay_harness::context::{Context, Listener, Progress};

use crate::terminal::note;

/// Often enough to show that a long command is alive, and too seldom for a quick one to print.
const INTERVAL: Duration = Duration::from_secs(10);

/// Keeps the task that began last.
struct Logbook(Mutex<Task>);

#[derive(Clone)]
struct Task {
    name: String,
    steps: u64,
    done: Arc<AtomicU64>,
}

impl Listener for Logbook {
    fn remark(&self, text: &str) {
        note(text);
    }

    fn task(&self, name: &str, steps: u64) -> Box<dyn Progress> {
        let task = Task { name: name.to_string(), steps, done: Arc::default() };
        *lock(&self.0) = task.clone();
        Box::new(task)
    }
}

impl Progress for Task {
    fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    fn describe(&self, _: &str) {}
}

/// On a terminal the work gets the context as it is, with its bars.
pub fn with_progress<T>(context: &Context, work: impl FnOnce(&Context) -> T) -> T {
    if std::io::stderr().is_terminal() {
        return work(context);
    }
    let first = Task { name: "building the programs".to_string(), steps: 1, done: Arc::default() };
    let (logbook, mut context, started) =
        (Arc::new(Logbook(first.into())), context.clone(), Instant::now());
    context.listener = logbook.clone();
    let tell = || {
        let Task { name, steps, done } = lock(&logbook.0).clone();
        let (seconds, done) = (started.elapsed().as_secs(), done.load(Relaxed));
        note(format!("{seconds} s: {name}, {done} of {steps}"));
    };
    with_ticks(INTERVAL, tell, || work(&context))
}
