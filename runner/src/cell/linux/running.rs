//! One run in a cell, fresh or on a server: starting it, holding it to its limits, and ending it.

use std::io;
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::socket::{AddressFamily, SockFlag, SockType, socketpair};
use nix::unistd::Pid;

use super::cell::Cell;
use super::confine::{MAX_SCRATCH_FILES, MAX_TASKS};
use super::server::{Server, cpu_time};
use super::wire::{LaunchKind, Report};
use super::{census, opens};
use crate::cell::folder;
use crate::cell::policy::{Isolation, Method};
use crate::cell::usage::{TICK, Usage, ending};
use crate::run::{End, Limits, MIB, Request, Run, Start};

/// A fork server's own memory is not the program's, up to this much.
const MAX_OVERHEAD: u64 = 64 * MIB;
/// A resident server keeps the memory that it has once touched, so a large one is replaced.
const MAX_RESIDENT: u64 = 128 * MIB;
const START_TIME: Duration = Duration::from_secs(20);

/// A run that has begun.
pub(super) struct Running {
    pub usage: Usage,
    /// As of the last check.
    pub processes: Vec<Pid>,
    /// The CPU time of a server's earlier runs, which doesn't count. It is read at the first check of
    /// the limits, since reading it before every run would cost more than most runs.
    cpu_before: Option<Duration>,
    /// The process and the CPU time of a server that runs the program inside itself.
    resident: Option<(Pid, Duration)>,
}

impl Running {
    fn fresh() -> Self {
        let cpu_before = Some(Duration::ZERO);
        Self { usage: Usage::default(), processes: Vec::new(), cpu_before, resident: None }
    }
}

impl Cell {
    /// Runs the command, followed by the request's arguments, as a new process.
    pub fn run(&mut self, command: &[String], request: &Request) -> io::Result<Run> {
        self.run_as(LaunchKind::Plain, command, request, Vec::new())
    }

    /// Like [`Self::run`], and also gives the relative names that the program tried to read.
    pub fn run_following_opens(
        &mut self,
        command: &[String],
        request: &Request,
    ) -> io::Result<(Run, Vec<String>)> {
        let ((ours, theirs), is_over) = (UnixStream::pair()?, AtomicBool::new(false));
        std::thread::scope(|scope| {
            let follower = scope.spawn(|| opens::follow(&ours, &is_over));
            let run = self.run_as(LaunchKind::Followed, command, request, vec![theirs.into()]);
            is_over.store(true, Ordering::Relaxed);
            // Wakes a follower that was never offered anything.
            let _ = ours.shutdown(Shutdown::Both);
            Ok((run?, follower.join().unwrap_or_default()))
        })
    }

    fn run_as(
        &mut self,
        kind: LaunchKind,
        command: &[String],
        request: &Request,
        descriptors: Vec<OwnedFd>,
    ) -> io::Result<Run> {
        self.launch(kind, command, request, descriptors)?;
        let mut running = Running::fresh();
        let stopped = self.watch(request, &mut running)?;
        Ok(self.finish(request, running, stopped)?.expect("only a server can be lost"))
    }

    /// Starts a server for requests with these limits and this many arguments. False if it didn't come up.
    pub fn start_server(
        &mut self,
        command: &[String],
        method: Method,
        request: &Request,
    ) -> io::Result<bool> {
        let (socket, theirs) =
            socketpair(AddressFamily::Unix, SockType::SeqPacket, None, SockFlag::SOCK_CLOEXEC)?;
        let descriptors = [theirs].into_iter().chain(self.streams.trace_memory()?).collect();
        let places = vec!["-".to_owned(); request.args.len()];
        let mut start =
            Request { args: &places, ..Request::new(b"", request.limits, request.cancel) };
        self.launch(LaunchKind::Server, command, &start, descriptors)?;
        self.server = Some(Server { socket, resident: None, overhead: 0 });
        start.limits = Limits { cpu: START_TIME, wall: START_TIME, ..request.limits };
        let stopped = self.watch(&start, &mut Running::fresh())?;
        let census = census::take(self.session, u64::MAX);
        if let Some(pipes) = &mut self.streams.pipes {
            pipes.receive(&mut [0])?;
        }
        // What a server prints as it starts, a fresh process would print on every run.
        let ready = stopped.is_none() && self.streams.output_size()? == 0;
        // A fork would lose the threads that a library has started.
        let ready = ready && (method == Method::Resident || census.tasks == 1);
        match (&mut self.server, &census.processes[..]) {
            (Some(server), &[process]) if ready && server.reply().is_some() => match method {
                Method::Fork => server.overhead = census.memory.min(MAX_OVERHEAD),
                Method::Resident => server.resident = Some(process),
            },
            _ => {
                self.kill()?;
            }
        }
        self.streams.take_outputs(0)?;
        Ok(self.is_serving())
    }

    /// Runs the request on the server. `None` if the server was lost without a result.
    pub fn serve(&mut self, request: &Request) -> io::Result<Option<Run>> {
        let mut running = self.begin(&[], request)?;
        let stopped = self.watch(request, &mut running)?;
        self.finish(request, running, stopped)
    }

    /// Starts a run: on the server if there is one, and otherwise of the command.
    pub(super) fn begin(&mut self, command: &[String], request: &Request) -> io::Result<Running> {
        let Some(resident) = self.server.as_ref().map(|server| server.resident) else {
            return self
                .launch(LaunchKind::Plain, command, request, Vec::new())
                .map(|()| Running::fresh());
        };
        self.prepare(request)?;
        let resident = resident.and_then(|process| Some((process, cpu_time(process)?)));
        self.server.iter().for_each(|server| server.ask(request));
        Ok(Running { cpu_before: None, resident, ..Running::fresh() })
    }

    /// Sleeps until the run has ended, or until it must be stopped.
    fn watch(&mut self, request: &Request, running: &mut Running) -> io::Result<Option<End>> {
        let (started, mut next_check) = (Instant::now(), TICK);
        loop {
            // In this order, all that was written before the end is seen together with it.
            let mut sources = [self.end_signal(), self.streams.errors()]
                .map(|source| PollFd::new(source, PollFlags::POLLIN));
            let wait = next_check.saturating_sub(running.usage.wall);
            match poll(&mut sources, wait.as_millis() as u16 + 1) {
                Ok(_) | Err(Errno::EINTR) => {}
                Err(error) => return Err(error.into()),
            }
            let [ended, complained] = sources.map(|source| source.any() != Some(false));
            running.usage.wall = started.elapsed();
            if complained {
                self.streams.drain_errors();
            }
            if ended {
                return Ok(None);
            }
            if running.usage.wall >= next_check {
                next_check = running.usage.wall + TICK;
                if let Some(end) = self.check_limits(request, running)? {
                    return Ok(Some(end));
                }
            }
        }
    }

    /// Measures the run, and says why it must be stopped if it must.
    pub(super) fn check_limits(
        &self,
        request: &Request,
        running: &mut Running,
    ) -> io::Result<Option<End>> {
        if request.cancel.load(Ordering::Relaxed) {
            return Ok(Some(End::Cancelled));
        }
        let Running { usage, processes, cpu_before, .. } = running;
        let overhead = self.server.as_ref().map_or(0, |server| server.overhead);
        let census = census::take(self.session, request.limits.memory.saturating_add(overhead));
        usage.cpu = usage.cpu.max(census.cpu.saturating_sub(*cpu_before.get_or_insert(census.cpu)));
        usage.memory = usage.memory.max(census.memory.saturating_sub(overhead));
        usage.output = self.streams.output_size()? + self.other_output(&[]);
        *processes = census.processes;
        if census.tasks > MAX_TASKS {
            return Ok(Some(End::Signalled(libc::SIGKILL)));
        }
        // Only a private mount has a size of its own.
        if self.isolation != Isolation::Namespaces {
            let (bytes, files) =
                census::stored(&self.scratch_path, processes, self.streams.inodes()?);
            if bytes > self.room || files > MAX_SCRATCH_FILES {
                return Ok(Some(End::OutputLimit));
            }
        }
        Ok(usage.broken(&request.limits))
    }

    /// The bytes beside standard output that count towards its limit.
    fn other_output(&self, written: &[(String, Vec<u8>)]) -> u64 {
        let files: u64 = written.iter().map(|(_, contents)| contents.len() as u64).sum();
        if self.rules.all_output_counts { self.streams.errors_size() + files } else { 0 }
    }

    /// Gathers the results of a run that has ended, or is to be `stopped`. `None` if its server
    /// is lost.
    pub(super) fn finish(
        &mut self,
        request: &Request,
        running: Running,
        stopped: Option<End>,
    ) -> io::Result<Option<Run>> {
        let start = if self.is_serving() { Start::Fast } else { Start::Fresh };
        let Some(report) = self.report(&running, stopped.is_some())? else {
            return self.streams.take_outputs(0).map(|_| None);
        };
        if start == Start::Fresh || self.streams.pipes.is_some() {
            self.streams.drain_errors();
        }
        let has_files = !self.is_building && self.is_folder_changed()?;
        let written =
            if has_files { folder::written(&self.scratch_path, request) } else { Vec::new() };
        let printed = self.streams.output_size()?;
        let usage = Usage {
            cpu: running.usage.cpu.max(report.cpu),
            wall: running.usage.wall,
            memory: running.usage.memory.max(report.peak_memory),
            output: printed + self.other_output(&written),
        };
        let exit = ending(ExitStatus::from_raw(report.status));
        let end = match (stopped, usage.broken(&request.limits), exit) {
            (Some(End::Cancelled), ..) => End::Cancelled,
            (_, Some(end), _) | (Some(end), ..) => end,
            (.., End::Signalled(libc::SIGXFSZ)) => End::OutputLimit,
            (.., end) => end,
        };
        // A resident server reads through a descriptor of its own, but dies silent without its file.
        let ignored_input =
            self.streams.is_input_untouched()? && (running.resident.is_none() || printed == 0);
        let (stdout, stderr) = self.streams.take_outputs(printed.min(request.limits.output))?;
        Ok(Some(Run {
            end,
            stdout,
            stderr,
            collected: folder::collect(&self.scratch_path, request),
            written,
            cpu: usage.cpu,
            wall: usage.wall,
            peak_memory: usage.memory,
            start,
            thread_crash: None,
            trace: (start == Start::Fast).then(|| self.streams.trace()).flatten(),
            ignored_input,
        }))
    }

    /// What the warden or the server says of the run, none of whose processes is left afterwards.
    fn report(&mut self, running: &Running, must_stop: bool) -> io::Result<Option<Report>> {
        let Some(server) = &self.server else {
            return if must_stop { self.kill() } else { self.wait() }.map(Some);
        };
        let Some(mut report) = (!must_stop).then(|| server.reply()).flatten() else {
            return self.kill().map(|_| must_stop.then(Report::default));
        };
        if let Some((process, before)) = running.resident {
            report.cpu = cpu_time(process).unwrap_or_default().saturating_sub(before);
            report.peak_memory = census::resident(process);
            if report.peak_memory > MAX_RESIDENT {
                self.kill()?;
            }
        }
        Ok(Some(report))
    }
}
