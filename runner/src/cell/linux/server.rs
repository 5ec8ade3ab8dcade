//! The fast path: a server that stays in its cell and runs the program once for each message.
//!
//! The server has a packet socket as descriptor 3. It sends one reply when it is ready, and one for each
//! request. A request is a byte, then each argument with a zero after it. A reply is four native 64-bit
//! numbers: the status as `wait` gives it, microseconds of CPU time, KiB of peak memory, and whether the
//! run left something behind. The server shares the program's sandbox and is trusted with nothing:
//! its figures can only raise those that gainsay sees for itself.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::time::{Duration, Instant};

use nix::sys::socket::{AddressFamily, MsgFlags, SockFlag, SockType, recv, send, socketpair};
use nix::time::clock_getcpuclockid;
use nix::unistd::Pid;

use super::wire::Report;
use super::{Cell, census};
use crate::cell::Method;
use crate::run::MIB;
use crate::{Limits, Request, Run, Start};

/// A fork server's own memory is not the program's, up to this much.
const MAX_OVERHEAD: u64 = 64 * MIB;
/// A resident server keeps the memory that it has once touched, so a large one is replaced.
const MAX_RESIDENT: u64 = 128 * MIB;
const START_TIME: Duration = Duration::from_secs(20);

pub struct Server {
    socket: OwnedFd,
    /// The process, if it runs the program inside itself.
    resident: Option<Pid>,
    overhead: u64,
}

impl Server {
    pub fn socket(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }

    pub fn overhead(&self) -> u64 {
        self.overhead
    }

    /// `None` if the server has died, or is no longer fit for use.
    fn reply(&self) -> Option<Report> {
        let mut bytes = [0; 32];
        let length = recv(self.socket.as_raw_fd(), &mut bytes, MsgFlags::MSG_DONTWAIT).ok()?;
        let [status, cpu, memory, spent] =
            [0, 1, 2, 3].map(|at| u64::from_ne_bytes(bytes.as_chunks().0[at]));
        let (cpu, peak_memory) = (Duration::from_micros(cpu), memory.saturating_mul(1024));
        (length == bytes.len() && spent == 0).then_some(Report {
            status: status as i32,
            cpu,
            peak_memory,
        })
    }
}

fn cpu_time(process: Pid) -> Option<Duration> {
    Some(clock_getcpuclockid(process).ok()?.now().ok()?.into())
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
