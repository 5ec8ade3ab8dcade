//! The idle cells of all of a runner's programs. Its size is bounded, however many programs there are.

use std::sync::{Mutex, OnceLock};
use std::thread::{self, ThreadId};

use gainsay_core::threads::lock;

use crate::cell::Cell;
use crate::journal::Journal;

/// What an idle cell is good for.
#[derive(Clone, Copy, PartialEq)]
pub struct Purpose {
    pub program: u64,
    /// Whether it is for dialogues.
    pub piped: bool,
    /// The limits that its server was started under and its number of arguments, unless it is for fresh runs.
    pub server: Option<(crate::Limits, usize)>,
}

struct Idle {
    purpose: Purpose,
    thread: ThreadId,
    cell: Box<Cell>,
}

pub struct Pool {
    /// The longest idle first.
    idle: Mutex<Vec<Idle>>,
    capacity: usize,
    /// Where every run is written down, if anywhere.
    pub journal: OnceLock<Journal>,
}

impl Pool {
    pub fn new() -> Self {
        Self {
            idle: Mutex::default(),
            journal: OnceLock::new(),
            capacity: 24 + 8 * thread::available_parallelism().map_or(1, usize::from),
        }
    }

    /// Prefers the cell that this thread used last, which is warm on its core.
    pub fn take(&self, purpose: Purpose) -> Option<Box<Cell>> {
        let thread = thread::current().id();
        let mut idle = lock(&self.idle);
        let own = idle.iter().rposition(|cell| cell.thread == thread && cell.purpose == purpose);
        let at = own.or_else(|| idle.iter().rposition(|cell| cell.purpose == purpose))?;
        Some(idle.remove(at).cell)
    }

    pub fn put(&self, purpose: Purpose, cell: Box<Cell>) {
        let mut idle = lock(&self.idle);
        idle.push(Idle { purpose, thread: thread::current().id(), cell });
        let evicted = (idle.len() > self.capacity).then(|| idle.remove(0));
        // Closing a cell waits for its processes, which must not hold up other threads.
        drop(idle);
        drop(evicted);
    }

    pub fn close(&self, unwanted: impl Fn(&Purpose) -> bool) {
        let closing: Vec<_> =
            lock(&self.idle).extract_if(.., |cell| unwanted(&cell.purpose)).collect();
        drop(closing);
    }
}
