//! The Linux cell, from gainsay's side: it gives its warden orders, and watches each run's limits.

use std::fs::File;
use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant, UNIX_EPOCH};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::socket::{AddressFamily, MsgFlags, SockFlag, SockType, send, socketpair};
use nix::unistd::Pid;

use super::confine::{MAX_SCRATCH_FILES, MAX_TASKS};
use super::server::{Server, cpu_time};
use super::streams::Streams;
use super::sys::by_descriptor;
use super::wire::{self, Order, Ready, Report, Setup};
use super::{census, warden};
use crate::cell::folder;
use crate::cell::policy::{Isolation, Method, Policy};
use crate::cell::usage::{TICK, Usage, ending};
use crate::run::MIB;
use crate::{End, Limits, Request, Run, Start};

/// A fork server's own memory is not the program's, up to this much.
const MAX_OVERHEAD: u64 = 64 * MIB;
/// A resident server keeps the memory that it has once touched, so a large one is replaced.
const MAX_RESIDENT: u64 = 128 * MIB;
const START_TIME: Duration = Duration::from_secs(20);

pub struct Cell {
    warden: Warden,
    session: Pid,
    isolation: Isolation,
    room: u64,
    scratch: File,
    scratch_path: PathBuf,
    streams: Streams,
    server: Option<Server>,
}

struct Warden {
    control: UnixStream,
    process: Child,
}

impl Drop for Warden {
    fn drop(&mut self) {
        // The end of its socket tells it to clean up and go. Either call fails only if it has.
        let _ = self.control.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

impl Cell {
    /// A cell with room for the request's files.
    pub fn open(policy: &Policy, request: &Request) -> io::Result<Self> {
        let (control, theirs) = UnixStream::pair()?;
        let mut command = Command::new("/proc/self/exe");
        command.arg0("warden").env_clear().env(warden::MARK, "1");
        let process = command
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        drop(command);
        let warden = Warden { control, process };
        let room = room_for(request) * if policy.building { 8 } else { 1 };
        let temporary = std::path::absolute(std::env::temp_dir())?;
        wire::send(&warden.control, &Setup { policy: policy.clone(), room, temporary }, &[])?;
        let Ready { pid } = wire::answer(&warden.control)?;
        let scratch = File::open(format!("/proc/{pid}/cwd"))?;
        Ok(Self {
            warden,
            session: Pid::from_raw(pid),
            isolation: policy.isolation,
            room,
            scratch_path: by_descriptor(scratch.as_raw_fd()).join("."),
            scratch,
            streams: Streams::new()?,
            server: None,
        })
    }

    pub fn has_room_for(&self, request: &Request) -> bool {
        self.room >= room_for(request)
    }

    pub fn folder(&self) -> &Path {
        &self.scratch_path
    }

    /// Runs the command, followed by the request's arguments, as a new process.
    pub fn run(&mut self, command: &[String], request: &Request) -> io::Result<Run> {
        self.prepare(request)?;
        let started = Instant::now();
        self.launch([command, request.args].concat(), request.limits, None)?;
        let (stopped, usage) = self.watch(request, started)?;
        let report =
            if stopped.is_some() { self.kill()? } else { wire::answer(&self.warden.control)? };
        self.streams.drain_errors();
        self.conclude(request, stopped, usage, &report, Start::Fresh)
    }

    fn prepare(&mut self, request: &Request) -> io::Result<()> {
        // Any change to the folder moves its time, and no program can move it back.
        if self.scratch.metadata()?.modified()? != UNIX_EPOCH {
            folder::empty(&self.scratch_path)?;
            self.scratch.set_modified(UNIX_EPOCH)?;
        }
        folder::put_files(&self.scratch_path, request.files)?;
        self.streams.reset(request.stdin)
    }

    fn launch(
        &self,
        command: Vec<String>,
        limits: Limits,
        server: Option<RawFd>,
    ) -> io::Result<()> {
        let descriptors: Vec<_> = self.streams.descriptors().into_iter().chain(server).collect();
        wire::send(&self.warden.control, &Order::Launch { command, limits }, &descriptors)
    }

    fn kill(&mut self) -> io::Result<Report> {
        self.server = None;
        wire::send(&self.warden.control, &Order::Kill, &[])?;
        let report = wire::answer(&self.warden.control);
        self.streams.drain_errors();
        report
    }

    /// Sleeps until the server, or else the warden, has something to say, or until the run must be stopped.
    fn watch(&mut self, request: &Request, started: Instant) -> io::Result<(Option<End>, Usage)> {
        let mut usage = Usage::default();
        let mut next_look = TICK;
        // A server's earlier runs are not this one's. Asking before every run would cost more than the run.
        let mut cpu_before = self.server.is_none().then_some(Duration::ZERO);
        loop {
            let speaker = self.server.as_ref().map_or(self.warden.control.as_fd(), Server::socket);
            // In this order, all that was written before the end is seen together with it.
            let mut sources = [speaker, self.streams.errors()]
                .map(|source| PollFd::new(source, PollFlags::POLLIN));
            match poll(&mut sources, next_look.saturating_sub(usage.wall).as_millis() as u16 + 1) {
                Ok(_) | Err(Errno::EINTR) => {}
                Err(error) => return Err(error.into()),
            }
            let [ended, complained] = sources.map(|source| source.any() != Some(false));
            usage.wall = started.elapsed();
            if complained {
                self.streams.drain_errors();
            }
            if ended {
                return Ok((None, usage));
            }
            if usage.wall >= next_look {
                next_look = usage.wall + TICK;
                if let Some(end) = self.look(request, &mut usage, &mut cpu_before)? {
                    return Ok((Some(end), usage));
                }
            }
        }
    }

    fn look(
        &self,
        request: &Request,
        usage: &mut Usage,
        cpu_before: &mut Option<Duration>,
    ) -> io::Result<Option<End>> {
        if request.cancel.load(Ordering::Relaxed) {
            return Ok(Some(End::Cancelled));
        }
        let overhead = self.server.as_ref().map_or(0, Server::overhead);
        let census = census::take(self.session, request.limits.memory.saturating_add(overhead));
        usage.cpu = usage.cpu.max(census.cpu.saturating_sub(*cpu_before.get_or_insert(census.cpu)));
        usage.memory = usage.memory.max(census.memory.saturating_sub(overhead));
        usage.output = self.streams.output_size()?;
        if census.tasks > MAX_TASKS {
            return Ok(Some(End::Signalled(libc::SIGKILL)));
        }
        // Only a private mount has a size of its own.
        if self.isolation != Isolation::Namespaces {
            let (bytes, files) =
                census::stored(&self.scratch_path, &census.processes, self.streams.inodes()?);
            if bytes > self.room || files > MAX_SCRATCH_FILES {
                return Ok(Some(End::OutputLimit));
            }
        }
        Ok(usage.broken(&request.limits))
    }

    fn conclude(
        &mut self,
        request: &Request,
        stopped: Option<End>,
        seen: Usage,
        report: &Report,
        start: Start,
    ) -> io::Result<Run> {
        let (cpu, peak_memory) = (seen.cpu.max(report.cpu), seen.memory.max(report.peak_memory));
        let usage = Usage {
            cpu,
            wall: seen.wall,
            memory: peak_memory,
            output: self.streams.output_size()?,
        };
        let end = match (
            stopped,
            usage.broken(&request.limits),
            ending(ExitStatus::from_raw(report.status)),
        ) {
            (Some(End::Cancelled), ..) => End::Cancelled,
            (_, Some(end), _) | (Some(end), ..) => end,
            (.., End::Signalled(libc::SIGXFSZ)) => End::OutputLimit,
            (.., end) => end,
        };
        let (stdout, stderr) =
            self.streams.take_outputs(usage.output.min(request.limits.output))?;
        let collected = folder::collect(&self.scratch_path, request.collect);
        Ok(Run {
            end,
            stdout,
            stderr,
            collected,
            cpu,
            wall: usage.wall,
            peak_memory,
            start,
            ..Run::cancelled(request)
        })
    }
}

impl Cell {
    pub fn is_serving(&self) -> bool {
        self.server.is_some()
    }

    /// Starts a server for requests with these limits and this many arguments. False if it didn't come up.
    pub fn start_server(
        &mut self,
        command: &[String],
        method: Method,
        request: &Request,
    ) -> io::Result<bool> {
        let limits = Limits { cpu: START_TIME, wall: START_TIME, ..request.limits };
        let start = Request::new(b"", limits, request.cancel);
        self.prepare(&start)?;
        let (socket, theirs) =
            socketpair(AddressFamily::Unix, SockType::SeqPacket, None, SockFlag::SOCK_CLOEXEC)?;
        let places = vec!["-".to_owned(); request.args.len()];
        self.launch([command, &places].concat(), request.limits, Some(theirs.as_raw_fd()))?;
        drop(theirs);
        self.server = Some(Server { socket, resident: None, overhead: 0 });
        let (stopped, _) = self.watch(&start, Instant::now())?;
        let census = census::take(self.session, u64::MAX);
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

    /// Runs the request on the server. `None` if that told nothing, and then the server is gone.
    pub fn serve(&mut self, request: &Request) -> io::Result<Option<Run>> {
        self.prepare(request)?;
        let Some(server) = &self.server else { return Ok(None) };
        let mut message = vec![1];
        message.extend(request.args.iter().flat_map(|argument| argument.bytes().chain([0])));
        let resident = server.resident.and_then(|process| Some((process, cpu_time(process)?)));
        let started = Instant::now();
        // If this fails, the server's silence or death is noticed below.
        let _ = send(
            server.socket.as_raw_fd(),
            &message,
            MsgFlags::MSG_NOSIGNAL | MsgFlags::MSG_DONTWAIT,
        );
        let (stopped, usage) = self.watch(request, started)?;
        let reply = self.server.as_ref().filter(|_| stopped.is_none()).and_then(Server::reply);
        let report = match (reply, resident) {
            (Some(report), None) => report,
            (Some(report), Some((process, before))) => Report {
                cpu: cpu_time(process).unwrap_or_default().saturating_sub(before),
                peak_memory: census::resident(process),
                ..report
            },
            (None, _) => {
                self.kill()?;
                if stopped.is_none() {
                    return self.streams.take_outputs(0).map(|_| None);
                }
                Report::default()
            }
        };
        if resident.is_some() && report.peak_memory > MAX_RESIDENT {
            self.kill()?;
        }
        self.conclude(request, stopped, usage, &report, Start::Fast).map(Some)
    }
}

/// At least 64 MiB beyond the request's own files, in steps so that one cell suits most requests.
fn room_for(request: &Request) -> u64 {
    let given: u64 = request.files.iter().map(|(_, contents)| contents.len() as u64).sum();
    64 * MIB + given.next_multiple_of(64 * MIB)
}
