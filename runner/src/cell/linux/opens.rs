//! Learns which files a program tries to read, in any language, by having the kernel report each `open`.

use std::fs::File;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, poll};

use super::{sys, syscalls, wire};
use crate::cell::usage::TICK;

/// A program that tries more names than this is not looking for its input.
const MAX_NAMES: usize = 8;

/// In a process that is about to become the program: sends gainsay the means to follow it.
/// Where the kernel refuses, the program runs all the same and nothing is learned.
pub fn offer(socket: OwnedFd) {
    if let Ok(listener) = sys::report_calls(syscalls::OPENS) {
        let _ = wire::send(&socket.into(), &(), &[listener]);
    }
}

/// Lets each `open` go on until `is_over`, and gives the relative names that were opened for reading.
pub fn follow(socket: &UnixStream, is_over: &AtomicBool) -> Vec<String> {
    let mut names = Vec::new();
    let offered = wire::receive::<()>(socket).ok().and_then(|(_, mut sent)| sent.pop());
    let Some(listener) = offered else { return names };
    while !is_over.load(Relaxed) {
        let mut source = [PollFd::new(listener.as_fd(), PollFlags::POLLIN)];
        if poll(&mut source, TICK.as_millis() as u16).unwrap_or(0) == 0 {
            continue;
        }
        if source[0].revents() != Some(PollFlags::POLLIN) {
            break;
        }
        let Ok(call) = sys::next_call(&listener) else { continue };
        if let Some(name) = name_to_read(&call)
            && names.len() < MAX_NAMES
            && !names.contains(&name)
        {
            names.push(name);
        }
        // Before Linux 5.5 a call can't go on. Closing the listener fails it instead.
        if sys::resume_call(&listener, call.id) == Err(Errno::EINVAL) {
            break;
        }
    }
    names
}

fn name_to_read(call: &libc::seccomp_notif) -> Option<String> {
    let (folder, address, flags) = match call.data.args {
        [folder, address, flags, ..] if call.data.nr == libc::SYS_openat as i32 => {
            (folder as i32, address, flags as i32)
        }
        [address, flags, ..] => (libc::AT_FDCWD, address, flags as i32),
    };
    let other_uses = libc::O_WRONLY | libc::O_CREAT | libc::O_DIRECTORY | libc::O_PATH;
    if folder != libc::AT_FDCWD || flags & other_uses != 0 {
        return None;
    }
    let mut bytes = [0; 256];
    File::open(format!("/proc/{}/mem", call.pid)).ok()?.read_at(&mut bytes, address).ok()?;
    let name = std::ffi::CStr::from_bytes_until_nul(&bytes).ok()?.to_str().ok()?;
    (!name.starts_with('/')).then(|| name.to_owned())
}
