//! A built program: it chooses between the fast and the fresh path, and falls back by itself.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::build::{Build, Serving};
use crate::cell::{Cell, Method};
use crate::error::Doing;
use crate::last_words::{thread_crash, was_refused_memory};
use crate::pool::{Pool, Purpose};
use crate::run::MIB;
use crate::{End, Error, Request, Run, Start};

/// The most bytes of arguments that the servers take.
const MAX_ARGUMENTS: usize = 4000;
/// A lost server adds `LOSS` to a program's debt and a served run takes one off. At `MAX_DEBT`, starting
/// servers costs more than they save.
const LOSS: u32 = 4;
const MAX_DEBT: u32 = 3 * LOSS;

/// A program that any number of threads may run at once. Dropping it ends all of its processes.
pub struct Program {
    pub(crate) build: Build,
    pub(crate) pool: Arc<Pool>,
    id: u64,
    fresh_only: AtomicBool,
    debt: AtomicU32,
}

impl Program {
    pub(crate) fn new(build: Build, pool: Arc<Pool>) -> Self {
        static PROGRAMS: AtomicU64 = AtomicU64::new(0);
        Self {
            build,
            pool,
            id: PROGRAMS.fetch_add(1, Relaxed),
            fresh_only: false.into(),
            debt: 0.into(),
        }
    }

    pub fn language(&self) -> &str {
        &self.build.language.name
    }

    pub fn time_multiplier(&self) -> f64 {
        self.build.language.time_multiplier.unwrap_or(1.0)
    }

    /// From now on every run is fresh.
    pub fn leave_fast_path(&self) {
        self.fresh_only.store(true, Relaxed);
        self.pool.close(|purpose| purpose.program == self.id && purpose.server.is_some());
    }

    /// Ends the idle processes that are kept for later runs. The program stays usable.
    pub fn rest(&self) {
        self.pool.close(|purpose| purpose.program == self.id);
    }

    pub fn run(&self, request: &Request) -> Result<Run, Error> {
        if request.cancel.load(Relaxed) {
            return Ok(Run::cancelled(request));
        }
        let own = self.build.working_files.iter().map(|(name, bytes)| (&**name, &**bytes));
        let files: Vec<_> = own.chain(request.files.iter().copied()).collect();
        let mut allowed = Request { files: &files, ..*request };
        let allowance = u64::from(self.build.language.memory_allowance) * MIB;
        allowed.limits.memory = request.limits.memory.saturating_add(allowance);
        let mut run = match self.run_fast(&allowed, request.limits.memory) {
            Some(run) => run,
            None => self.run_fresh(&allowed, request.limits.memory).doing("run a program")?,
        };
        if was_refused_memory(&run, &self.build.language.out_of_memory) {
            run.end = End::MemoryLimit;
        }
        run.thread_crash = thread_crash(&run);
        self.build.review(&mut run, &request.limits)?;
        Ok(run)
    }

    fn run_fresh(&self, request: &Request, memory: u64) -> io::Result<Run> {
        let purpose = Purpose { program: self.id, server: None };
        let command = with_limit(&self.build.language.run, memory);
        let attempt = |mut cell: Box<Cell>| {
            let run = cell.run(&command, request)?;
            self.pool.put(purpose, cell);
            Ok(run)
        };
        // An idle cell may have been spoilt. Only a new one's failure is the machine's.
        match self.idle(purpose, request).map(attempt) {
            Some(Ok(run)) => Ok(run),
            _ => attempt(Cell::open(&self.build.policy, request)?.into()),
        }
    }

    fn run_fast(&self, request: &Request, memory: u64) -> Option<Run> {
        let serving = self.build.serving.as_ref().filter(|_| request.start == Start::Fast)?;
        let sendable = request.args.iter().map(|argument| argument.len() + 1).sum::<usize>()
            <= MAX_ARGUMENTS
            && request.args.iter().all(|argument| !argument.contains('\0'));
        if self.fresh_only.load(Relaxed) || !sendable {
            return None;
        }
        let served = self.serve(serving, request, memory).ok().flatten();
        if served.is_some() {
            let _ = self.debt.fetch_update(Relaxed, Relaxed, |debt| debt.checked_sub(1));
        } else if self.debt.fetch_add(LOSS, Relaxed) + LOSS >= MAX_DEBT {
            self.leave_fast_path();
        }
        served
    }

    fn serve(&self, serving: &Serving, request: &Request, memory: u64) -> io::Result<Option<Run>> {
        // Times are watched from outside, so they may change under a running server, within its own CPU limit.
        let mut limits = request.limits;
        limits.cpu = std::time::Duration::from_secs(
            limits.cpu.as_secs().min(1 << 30).next_multiple_of(60).max(60),
        );
        limits.wall = limits.cpu;
        let purpose = Purpose { program: self.id, server: Some((limits, request.args.len())) };
        let mut cell = match self.idle(purpose, request) {
            Some(cell) => cell,
            None => Cell::open(&self.build.policy, request)?.into(),
        };
        let command = || with_limit(&serving.command, memory);
        if !cell.is_serving()
            && !cell.start_server(&command(), serving.method, &Request { limits, ..*request })?
        {
            if request.cancel.load(Relaxed) {
                return Ok(Some(Run::cancelled(request)));
            }
            self.leave_fast_path();
            return Ok(None);
        }
        let run = cell.serve(request)?;
        // A resident server's memory may be left over from earlier runs, so only a fresh run can tell.
        let too_big = |run: &Run| {
            run.end == End::MemoryLimit
                || was_refused_memory(run, &self.build.language.out_of_memory)
        };
        if serving.method == Method::Resident && run.as_ref().is_some_and(too_big) {
            return Ok(None);
        }
        self.pool.put(purpose, cell);
        Ok(run)
    }

    fn idle(&self, purpose: Purpose, request: &Request) -> Option<Box<Cell>> {
        self.pool.take(purpose).filter(|cell| cell.has_room_for(request))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.rest();
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_tuple("Program").field(&self.build.language.run).finish()
    }
}

/// Fills in the memory limit for runtimes that enforce it themselves.
fn with_limit(command: &[String], memory: u64) -> Vec<String> {
    // A JVM doesn't start with a smaller heap or a larger stack.
    let memory = (memory / MIB).clamp(8, 1 << 14);
    let (memory, stack) = (memory.to_string(), memory.min(1024).to_string());
    command
        .iter()
        .map(|word| word.replace("{memory}", &memory).replace("{stack}", &stack))
        .collect()
}
