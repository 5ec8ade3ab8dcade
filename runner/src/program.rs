//! A built program: it chooses between the fast and the fresh path, and falls back by itself.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::build::Build;
use crate::cell::{Cell, Method};
use crate::diagnostics::runtime::{thread_crash, was_refused_memory};
use crate::error::Doing;
use crate::pool::{Pool, Purpose};
use crate::run::MIB;
use crate::{End, Error, FileRules, Limits, Request, Run, Start, named_files};

/// The most bytes of arguments that the servers take.
const MAX_ARGUMENTS: usize = 4000;
/// The fast path is given up once restarting servers costs more than they save: each lost server
/// adds `LOSS` to a program's debt, each served run takes 1 off, and the limit is `MAX_DEBT`.
const LOSS: u32 = 4;
const MAX_DEBT: u32 = 3 * LOSS;
/// CPU time in which a program opens its input, if it is going to. Without one it may loop for ever.
const TIME_TO_OPEN: Duration = Duration::from_secs(2);

/// A program that any number of threads may run at once. Dropping it ends all of its processes.
pub struct Program {
    pub(crate) build: Build,
    pub(crate) pool: Arc<Pool>,
    id: u64,
    fresh_only: AtomicBool,
    debt: AtomicU32,
    /// The files in which it looks for its input, once a run has shown that it ignores the standard one.
    input_names: OnceLock<Vec<String>>,
}

/// A cell that is out of the pool for one run.
pub(crate) struct Lease {
    pub cell: Box<Cell>,
    /// What to start, unless the cell has a server.
    pub command: Vec<String>,
    purpose: Purpose,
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
            input_names: OnceLock::new(),
        }
    }

    /// Holds it to a judge's rules.
    pub fn with_rules(mut self, rules: FileRules) -> Self {
        self.rest();
        self.build.policy.rules = rules;
        self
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
        let Some(journal) = self.pool.journal.get() else { return self.run_anew(request) };
        let Build { language, policy, .. } = &self.build;
        let program = format!("{:?}", (&language.run, &policy.environment, policy.rules));
        journal.recall_or(&program, request, || self.run_anew(request))
    }

    fn run_anew(&self, request: &Request) -> Result<Run, Error> {
        let is_known = self.input_names.get().is_some();
        let mut run = self.run_as_known(request).doing("run a program")?;
        if self.build.policy.rules.named_files && named_files::may_be_used(request) {
            if !is_known && named_files::may_read_one(request, &run) {
                self.learn_input_names(request).doing("run a program")?;
                if self.reads_named_input() {
                    run = self.run_as_known(request).doing("run a program")?;
                }
            }
            named_files::take_output(&mut run, self.reads_named_input(), request.limits.output);
        }
        self.build.review(&mut run, &request.limits)?;
        Ok(run)
    }

    fn reads_named_input(&self) -> bool {
        self.input_names.get().is_some_and(|names| !names.is_empty())
    }

    /// Follows one fresh run, to see which files it misses.
    fn learn_input_names(&self, request: &Request) -> io::Result<()> {
        let files = self.files_for(request);
        let mut request = self.with_allowance(request, &files);
        request.limits.cpu = request.limits.cpu.min(TIME_TO_OPEN);
        let mut lease = self.lease_fresh(&request, false)?;
        let (run, tried) = lease.cell.run_following_opens(&lease.command, &request)?;
        self.pool.put(lease.purpose, lease.cell);
        if run.end != End::Cancelled {
            self.input_names.get_or_init(|| named_files::inputs(tried, &request, &run));
        }
        Ok(())
    }

    fn run_as_known(&self, request: &Request) -> io::Result<Run> {
        let files = self.files_for(request);
        let request = &self.with_allowance(request, &files);
        if let Some(mut lease) = self.lease_server(request, false) {
            let run = lease.cell.serve(request).ok().flatten();
            if let Some(run) = self.give_back(lease, run) {
                return Ok(run);
            }
        }
        if request.cancel.load(Relaxed) {
            return Ok(Run::cancelled(request));
        }
        let attempt = || {
            let mut lease = self.lease_fresh(request, false)?;
            let run = lease.cell.run(&lease.command, request)?;
            Ok(self.give_back(lease, Some(run)).expect("a fresh run stands"))
        };
        // An idle cell may have been spoilt. Only a new one's failure is the machine's.
        attempt().or_else(|_: io::Error| {
            self.pool.close(|purpose| purpose.program == self.id && purpose.server.is_none());
            attempt()
        })
    }

    /// All that the run finds in its working folder.
    pub(crate) fn files_for<'a>(&'a self, request: &Request<'a>) -> Vec<(&'a str, &'a [u8])> {
        let own = self.build.working_files.iter().map(|(name, bytes)| (&**name, &**bytes));
        let inputs = self.input_names.get().into_iter().flatten();
        let inputs = inputs.map(|name| (name.as_str(), request.stdin));
        own.chain(inputs).chain(request.files.iter().copied()).collect()
    }

    /// The request with these files, and with the memory that the language's runtime may add.
    pub(crate) fn with_allowance<'a>(
        &self,
        request: &Request<'a>,
        files: &'a [(&'a str, &'a [u8])],
    ) -> Request<'a> {
        let memory = request.limits.memory.saturating_add(self.allowance());
        Request { files, limits: Limits { memory, ..request.limits }, ..*request }
    }

    fn allowance(&self) -> u64 {
        u64::from(self.build.language.memory_allowance) * MIB
    }

    pub(crate) fn lease_piped(&self, request: &Request) -> io::Result<Lease> {
        self.lease_server(request, true).map_or_else(|| self.lease_fresh(request, true), Ok)
    }

    fn lease_fresh(&self, request: &Request, piped: bool) -> io::Result<Lease> {
        let purpose = Purpose { program: self.id, piped, server: None };
        let command =
            with_limit(&self.build.language.run, request.limits.memory - self.allowance());
        Ok(Lease { cell: self.cell(purpose, request)?, command, purpose })
    }

    /// A cell whose server is ready for the request, if the fast path is open to it.
    fn lease_server(&self, request: &Request, piped: bool) -> Option<Lease> {
        let serving = self.build.serving.as_ref().filter(|_| request.start == Start::Fast)?;
        let sendable = request.args.iter().map(|argument| argument.len() + 1).sum::<usize>()
            <= MAX_ARGUMENTS
            && request.args.iter().all(|argument| !argument.contains('\0'));
        if self.fresh_only.load(Relaxed) || request.cancel.load(Relaxed) || !sendable {
            return None;
        }
        // Times are watched from outside, so they may change under a running server, within its own CPU limit.
        let cpu = Duration::from_secs(
            request.limits.cpu.as_secs().clamp(1, 1 << 30).next_multiple_of(60),
        );
        let limits = Limits { cpu, wall: cpu, ..request.limits };
        let purpose =
            Purpose { program: self.id, piped, server: Some((limits, request.args.len())) };
        let ready = |mut cell: Box<Cell>| {
            let command = || with_limit(&serving.command, limits.memory - self.allowance());
            let is_up = cell.is_serving()
                || cell.start_server(
                    &command(),
                    serving.method,
                    &Request { limits, ..*request },
                )?;
            if !is_up && !request.cancel.load(Relaxed) {
                self.leave_fast_path();
            }
            Ok(is_up.then_some(Lease { cell, command: Vec::new(), purpose }))
        };
        self.cell(purpose, request).and_then(ready).inspect_err(|_| self.lose_server()).ok()?
    }

    fn cell(&self, purpose: Purpose, request: &Request) -> io::Result<Box<Cell>> {
        if let Some(idle) = self.pool.take(purpose).filter(|cell| cell.has_room_for(request)) {
            return Ok(idle);
        }
        let mut cell = Cell::open(&self.build.policy, request)?;
        if purpose.piped {
            cell.use_pipes()?;
        }
        Ok(cell.into())
    }

    /// Returns a cell to the pool after its run. `None` if only a fresh run can tell how the
    /// program does.
    pub(crate) fn give_back(&self, lease: Lease, mut run: Option<Run>) -> Option<Run> {
        if let Some(run) = &mut run {
            if was_refused_memory(run, &self.build.language.out_of_memory) {
                run.end = End::MemoryLimit;
            }
            run.thread_crash = thread_crash(run);
        }
        if let (Some(serving), Some(_)) = (&self.build.serving, lease.purpose.server) {
            // A resident server's memory may be left over from earlier runs.
            run.take_if(|run| serving.method == Method::Resident && run.end == End::MemoryLimit);
            if run.is_none() {
                self.lose_server();
                return None;
            }
            let _ = self.debt.fetch_update(Relaxed, Relaxed, |debt| debt.checked_sub(1));
        }
        self.pool.put(lease.purpose, lease.cell);
        run
    }

    fn lose_server(&self) {
        if self.debt.fetch_add(LOSS, Relaxed) + LOSS >= MAX_DEBT {
            self.leave_fast_path();
        }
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
