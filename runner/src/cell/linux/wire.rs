//! The messages between gainsay and a warden.

use std::io::{self, IoSlice, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use nix::sys::socket::{ControlMessage, MsgFlags, sendmsg};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::sys;
use crate::Limits;
use crate::cell::policy::Policy;

/// The first message. It is answered by a `Result<Ready, String>`.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub policy: Policy,
    /// Bytes that the scratch folder may hold.
    pub room: u64,
    pub temporary: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub struct Ready {
    /// As gainsay sees it. The warden leads the session of all that it starts.
    pub pid: i32,
}

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Comes with the three standard streams, and then what its kind needs.
    /// It is answered by one `Result<Report, String>`, once no process is left.
    Launch { command: Vec<String>, limits: Limits, kind: LaunchKind },
    /// Ends what is running, if anything still is.
    Kill,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum LaunchKind {
    Plain,
    /// With a socket through which gainsay is to follow the files that it opens.
    Followed,
    /// With its socket and, if it is traced, the memory for that.
    Server,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    /// As `wait` gives it.
    pub status: i32,
    pub cpu: Duration,
    pub peak_memory: u64,
}

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    descriptors: &[OwnedFd],
) -> io::Result<()> {
    let body = serde_json::to_vec(message)?;
    let whole = [&body.len().to_ne_bytes()[..], &body].concat();
    let numbers: Vec<_> = descriptors.iter().map(AsRawFd::as_raw_fd).collect();
    let rights = [ControlMessage::ScmRights(&numbers)];
    let attached = if descriptors.is_empty() { &[][..] } else { &rights };
    let sent = sendmsg::<()>(
        socket.as_raw_fd(),
        &[IoSlice::new(&whole)],
        attached,
        MsgFlags::MSG_NOSIGNAL,
        None,
    )?;
    socket.write_all(&whole[sent..])
}

pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; size_of::<usize>()];
    let descriptors = sys::receive(socket.as_raw_fd(), &mut length)?;
    let mut body = vec![0; usize::from_ne_bytes(length)];
    socket.read_exact(&mut body)?;
    Ok((serde_json::from_slice(&body)?, descriptors))
}

/// Receives a warden's answer, which may be its reason for failing.
pub fn answer<T: DeserializeOwned>(socket: &UnixStream) -> io::Result<T> {
    let (result, _) = receive::<Result<T, String>>(socket)
        .map_err(|_| io::Error::other("the sandbox's warden is gone"))?;
    result.map_err(io::Error::other)
}
