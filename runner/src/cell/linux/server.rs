//! The fast path: a server that stays in its cell and runs the program once for each message.
//!
//! The server has a packet socket as descriptor 3. It sends one reply when it is ready, and one for each
//! request. A request is a byte, then each argument with a zero after it. A reply is four native 64-bit
//! numbers: the status as `wait` gives it, microseconds of CPU time, KiB of peak memory, and whether the
//! run left something behind. The server shares the program's sandbox and is trusted with nothing:
//! its figures can only raise those that gainsay sees for itself.

use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::time::Duration;

use nix::sys::socket::{MsgFlags, recv};
use nix::time::clock_getcpuclockid;
use nix::unistd::Pid;

use super::wire::Report;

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

    pub fn overhead(&self) -> u64 {
        self.overhead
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
