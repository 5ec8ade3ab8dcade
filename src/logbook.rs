//! Progress as a line now and then, for a long command whose standard error is a log.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use gainsay_harness::context::{Context, Listener, Progress};

use crate::terminal::note;

/// Often enough to see that it lives, and a quick command says nothing.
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
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = task.clone();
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
    std::thread::scope(|scope| {
        let (_working, ended) = channel::<()>();
        scope.spawn(move || {
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let Task { name, steps, done } =
                    logbook.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
                note(format!(
                    "{} s: {name}, {} of {steps}",
                    started.elapsed().as_secs(),
                    done.load(Relaxed)
                ));
            }
        });
        work(&context)
    })
}
