//! The fast path: a server that stays in its cell and runs the program once for each message.
//!
//! The server has a packet socket as descriptor 3. It sends one reply when it is ready, and one for each
//! request. A request is the clock's shift in seconds as a native 64-bit number, then each argument with a
//! zero after it. A reply is four such
//! numbers: the status as `wait` gives it, microseconds of CPU time, KiB of peak memory, and whether the
//! run left something behind. The server shares the program's sandbox and is trusted with nothing:
//! its figures can only raise those that gainsay sees for itself. A traced program's server also has
//! the memory of trace.rs as descriptor 4.

use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use nix::sys::socket::{MsgFlags, recv, send};
use nix::time::clock_getcpuclockid;
use nix::unistd::Pid;

use super::wire::Report;
use crate::run::Request;

pub struct Server {
    pub socket: OwnedFd,
    /// The process, if it runs the program inside itself.
    pub resident: Option<Pid>,
    pub overhead: u64,
}

impl Server {
    pub fn socket(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }

    pub fn ask(&self, request: &Request) {
        let mut message = u64::from(request.clock_shift).to_ne_bytes().to_vec();
        message.extend(request.args.iter().flat_map(|argument| argument.bytes().chain([0])));
        // If this fails, the server's silence or death is noticed later.
        let flags = MsgFlags::MSG_NOSIGNAL | MsgFlags::MSG_DONTWAIT;
        let _ = send(self.socket.as_raw_fd(), &message, flags);
    }

    /// `None` if the server has died, or is no longer fit for use.
    pub fn reply(&self) -> Option<Report> {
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

pub fn cpu_time(process: Pid) -> Option<Duration> {
    Some(clock_getcpuclockid(process).ok()?.now().ok()?.into())
}
