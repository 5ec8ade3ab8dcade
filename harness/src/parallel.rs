//! Does work on rayon and hands over the results in order, so that they don't depend on the jobs.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use gainsay_core::threads::lock;

use crate::fault::Fault;

/// Quick items are claimed several at a time, to fill about this long.
const CLAIM_TIME: Duration = Duration::from_millis(4);
const MAX_CLAIM: usize = 256;
/// How far workers may run ahead of one slow item. It bounds the results that wait in memory.
const MAX_AHEAD: usize = 20_000;
const TICK: Duration = Duration::from_millis(50);
/// The searches recurse, and a thread's default stack is small.
const STACK_BYTES: usize = 64 << 20;

pub struct Workers {
    pool: rayon::ThreadPool,
    interrupt: &'static AtomicBool,
}

/// When to stop short of the last item.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline {
    /// No item but the first is started after this.
    pub last_start: Option<Instant>,
    /// Items still running then are cancelled.
    pub cancel: Option<Instant>,
}

/// What the consumer is handed, on the calling thread.
pub enum Event<R> {
    /// The result of the next item.
    Next(R),
    /// A result that follows an item cancelled at the deadline.
    Stray(R),
    /// Time has passed.
    Tick,
}

struct Shared<I> {
    /// The items, and how many have been claimed.
    queue: Mutex<(I, usize)>,
    consumed: AtomicUsize,
    cancel: AtomicBool,
    last_start: Option<Instant>,
}

type Results<R> = (usize, Vec<Result<R, Fault>>);

impl Workers {
    /// All work stops soon after `interrupt` is set.
    pub fn new(jobs: usize, interrupt: &'static AtomicBool) -> Result<Self, Fault> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES);
        Ok(Workers { pool: builder.build().map_err(Fault::jury)?, interrupt })
    }

    pub fn interrupt(&self) -> &'static AtomicBool {
        self.interrupt
    }

    /// Runs rayon's parallel iterators inside `work` on these workers.
    pub fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        self.pool.install(work)
    }

    /// Works through the items until they end, the deadline passes, or `consume` breaks.
    /// The work must heed the flag that it is given.
    pub fn drive<T, R: Send, B>(
        &self,
        items: impl Iterator<Item = T> + Send,
        deadline: Deadline,
        work: impl Fn(T, &AtomicBool) -> Result<R, Fault> + Sync,
        mut consume: impl FnMut(Event<R>) -> ControlFlow<B>,
    ) -> Result<Option<B>, Fault> {
        if self.pool.current_thread_index().is_some() {
            return self.drive_alone(items, deadline, work, consume);
        }
        let shared = Shared {
            queue: Mutex::new((items.fuse(), 0)),
            consumed: AtomicUsize::new(0),
            cancel: AtomicBool::new(false),
            last_start: deadline.last_start,
        };
        let (sender, receiver) = channel::<Results<R>>();
        let mut waiting = BTreeMap::new();
        let mut collect = || loop {
            if self.interrupt.load(Relaxed) {
                return Err(Fault::Cancelled);
            }
            if deadline.cancel.is_some_and(|end| Instant::now() >= end) {
                shared.cancel.store(true, Relaxed);
            }
            let finished = match receiver.recv_timeout(TICK) {
                Ok((first, results)) => waiting.insert(first, results).is_some(),
                Err(error) => error == RecvTimeoutError::Disconnected,
            };
            let mut events = Vec::new();
            while let Some(results) = waiting.remove(&shared.consumed.load(Relaxed)) {
                shared.consumed.fetch_add(results.len(), Relaxed);
                events.extend(results.into_iter().map(|result| result.map(Event::Next)));
            }
            if finished {
                let strays = std::mem::take(&mut waiting).into_values().flatten();
                events.extend(strays.map(|result| result.map(Event::Stray)));
            }
            for event in events.into_iter().chain([Ok(Event::Tick)]) {
                if let ControlFlow::Break(reason) = consume(event?) {
                    return Ok(Some(reason));
                }
            }
            if finished {
                return Ok(None);
            }
        };
        self.pool.in_place_scope(|scope| {
            for sender in vec![sender; self.pool.current_num_threads()] {
                let (shared, work) = (&shared, &work);
                scope.spawn(move |_| serve(shared, work, &sender));
            }
            let outcome = collect();
            shared.cancel.store(true, Relaxed);
            outcome
        })
    }

    /// On a worker, as when several searches run side by side: waiting for the others could block
    /// them all.
    fn drive_alone<T, R, B>(
        &self,
        items: impl Iterator<Item = T>,
        deadline: Deadline,
        work: impl Fn(T, &AtomicBool) -> Result<R, Fault>,
        mut consume: impl FnMut(Event<R>) -> ControlFlow<B>,
    ) -> Result<Option<B>, Fault> {
        for item in items {
            if let ControlFlow::Break(reason) = consume(Event::Next(work(item, self.interrupt)?)) {
                return Ok(Some(reason));
            }
            if deadline.last_start.is_some_and(|end| Instant::now() >= end) {
                break;
            }
        }
        Ok(None)
    }
}

/// Stops the other workers if this one panics: they would wait for its items for ever.
struct CancelOnPanic<'a>(&'a AtomicBool);

impl Drop for CancelOnPanic<'_> {
    fn drop(&mut self) {
        self.0.fetch_or(std::thread::panicking(), Relaxed);
    }
}

fn serve<T, R>(
    shared: &Shared<impl Iterator<Item = T>>,
    work: &impl Fn(T, &AtomicBool) -> Result<R, Fault>,
    sender: &Sender<Results<R>>,
) {
    let _guard = CancelOnPanic(&shared.cancel);
    let mut claim = 1;
    while !shared.cancel.load(Relaxed) {
        let started = Instant::now();
        let mut queue = lock(&shared.queue);
        let mut first = queue.1;
        if first > 0 && shared.last_start.is_some_and(|end| started >= end) {
            return;
        }
        if first > shared.consumed.load(Relaxed) + MAX_AHEAD {
            drop(queue);
            std::thread::sleep(CLAIM_TIME);
            continue;
        }
        let items: Vec<T> = queue.0.by_ref().take(claim).collect();
        let count = items.len();
        queue.1 += count;
        drop(queue);
        if count == 0 {
            return;
        }
        let mut results = Vec::with_capacity(count);
        for (done, item) in (1..).zip(items) {
            match work(item, &shared.cancel) {
                Err(Fault::Cancelled) => shared.cancel.store(true, Relaxed),
                result => results.push(result),
            }
            let cancelled = shared.cancel.load(Relaxed);
            // A slow item's result is sent at once: it may be the time-out that ends the search.
            let due = cancelled || done == count || started.elapsed() > 2 * CLAIM_TIME;
            if due && !results.is_empty() {
                let sent = results.len();
                let _ = sender.send((first, std::mem::take(&mut results)));
                first += sent;
            }
            if cancelled {
                return;
            }
        }
        let fitting = CLAIM_TIME.as_nanos() * count as u128 / started.elapsed().as_nanos().max(1);
        claim = (fitting as usize).clamp(1, MAX_CLAIM.min(2 * claim));
    }
}
