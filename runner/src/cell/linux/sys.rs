//! The kernel calls that have no safe wrapper. All of gainsay's `unsafe` is here and in entry.rs.
#![allow(unsafe_code)]

use std::io::{self, IoSliceMut};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::socket::{ControlMessageOwned, MsgFlags, recvmsg};
use nix::unistd::ForkResult;

/// Proof that this process is a warden: it has one thread, and no descriptors but those it opened.
pub struct Alone(());

impl Alone {
    /// # Safety
    /// The process must have one thread, and no Rust value may own a descriptor.
    pub unsafe fn new() -> Self {
        Self(())
    }

    pub fn fork(&self) -> nix::Result<ForkResult> {
        // SAFETY: with one thread, no lock can be held across the fork.
        unsafe { nix::unistd::fork() }
    }

    pub fn before_exec(
        &self,
        command: &mut Command,
        step: impl FnMut() -> io::Result<()> + Send + Sync + 'static,
    ) {
        // SAFETY: with one thread, the forked child may allocate and lock as usual.
        unsafe { command.pre_exec(step) };
    }

    /// Closes what gainsay's own parent left open. Call it before opening anything.
    pub fn close_inherited(&self) -> io::Result<()> {
        let listed = std::fs::read_dir("/proc/self/fd")?.flatten();
        let open: Vec<RawFd> =
            listed.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
        for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
            // SAFETY: no Rust value owns a descriptor yet.
            unsafe { libc::close(descriptor) };
        }
        Ok(())
    }

    /// Makes these descriptors numbers 3 and 4 in the program that is about to be executed.
    pub fn pass_after_streams(descriptors: &[OwnedFd]) -> nix::Result<()> {
        for (descriptor, number) in descriptors.iter().zip([3, 4]) {
            // SAFETY: in a warden these are its control socket and its signals, which the child never uses.
            Errno::result(unsafe { libc::dup2(descriptor.as_raw_fd(), number) })?;
        }
        Ok(())
    }
}

/// Fills `bytes` from a socket, and takes the descriptors that were sent with them.
pub fn receive(socket: RawFd, bytes: &mut [u8]) -> io::Result<Vec<OwnedFd>> {
    let (wanted, mut space) = (bytes.len(), nix::cmsg_space!([RawFd; 5]));
    let mut parts = [IoSliceMut::new(bytes)];
    let flags = MsgFlags::MSG_CMSG_CLOEXEC | MsgFlags::MSG_WAITALL;
    let message = loop {
        match recvmsg::<()>(socket, &mut parts, Some(&mut space), flags) {
            Err(Errno::EINTR) => {}
            result => break result?,
        }
    };
    let mut descriptors = Vec::new();
    for control in message.cmsgs()? {
        if let ControlMessageOwned::ScmRights(sent) = control {
            // SAFETY: the kernel has just made these descriptors, and nothing else knows them.
            descriptors.extend(
                sent.into_iter().map(|descriptor| unsafe { OwnedFd::from_raw_fd(descriptor) }),
            );
        }
    }
    if message.bytes == wanted { Ok(descriptors) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

pub struct Reaped {
    pub pid: i32,
    pub status: i32,
    pub cpu: Duration,
    pub peak_memory: u64,
}

/// Reaps one child. `None` if all are still running, `ECHILD` if there are none.
pub fn reap(block: bool) -> nix::Result<Option<Reaped>> {
    let (mut status, options) = (0, libc::__WALL | if block { 0 } else { libc::WNOHANG });
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the right types.
    let pid = Errno::result(unsafe { libc::wait4(-1, &mut status, options, &mut usage) })?;
    let time =
        |spent: libc::timeval| Duration::new(spent.tv_sec as u64, spent.tv_usec as u32 * 1000);
    let cpu = time(usage.ru_utime) + time(usage.ru_stime);
    Ok((pid > 0).then_some(Reaped { pid, status, cpu, peak_memory: usage.ru_maxrss as u64 * 1024 }))
}

fn prctl(option: i32, first: libc::c_ulong, second: libc::c_ulong) -> nix::Result<()> {
    let unused: libc::c_ulong = 0;
    // SAFETY: the options used below take integers only.
    Errno::result(unsafe { libc::prctl(option, first, second, unused, unused) }).map(drop)
}

/// Stops the kernel from changing capabilities when the user changes, or in `access`.
pub fn keep_capabilities() -> nix::Result<()> {
    prctl(libc::PR_SET_SECUREBITS, libc::SECBIT_NO_SETUID_FIXUP as _, 0)
}

/// Gives up every capability but `kept`, which then survives `exec`. Fails if it isn't held.
pub fn limit_capabilities(kept: Option<u32>) -> nix::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    let mask = kept.map_or(0, |capability| 1 << capability);
    let (mut header, sets) = ([VERSION_3, 0], [mask, mask, mask, 0u32, 0, 0]);
    // SAFETY: the arrays have the layout of the version 3 header and of its two data records.
    Errno::result(unsafe { libc::syscall(libc::SYS_capset, header.as_mut_ptr(), sets.as_ptr()) })?;
    kept.map_or(Ok(()), |capability| {
        prctl(libc::PR_CAP_AMBIENT, libc::PR_CAP_AMBIENT_RAISE as _, capability.into())
    })
}

/// From now on, each of these system calls waits until the holder of the result resumes it.
pub fn report_calls(calls: &[libc::c_long]) -> nix::Result<OwnedFd> {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W};
    let step = |code: u32, k, jf| libc::sock_filter { code: code as u16, jt: 0, jf, k };
    // The call's number comes first in `seccomp_data`.
    let mut steps = vec![step(BPF_LD | BPF_W | BPF_ABS, 0, 0)];
    for &call in calls {
        steps.push(step(BPF_JMP | BPF_JEQ, call as u32, 1));
        steps.push(step(BPF_RET, libc::SECCOMP_RET_USER_NOTIF, 0));
    }
    steps.push(step(BPF_RET, libc::SECCOMP_RET_ALLOW, 0));
    let program = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
    let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
    nix::sys::prctl::set_no_new_privs()?;
    // SAFETY: `program` points at `len` live steps, and the result is a descriptor that nothing else knows.
    unsafe {
        let listener = Errno::result(libc::syscall(libc::SYS_seccomp, mode, flags, &program))?;
        Ok(OwnedFd::from_raw_fd(listener as RawFd))
    }
}

pub fn next_call(listener: &OwnedFd) -> nix::Result<libc::seccomp_notif> {
    const RECEIVE: u32 = 0xc050_2100;
    // SAFETY: it is plain integers, which the kernel wants zeroed, and the request fills just that type.
    unsafe {
        let mut call: libc::seccomp_notif = std::mem::zeroed();
        Errno::result(libc::ioctl(listener.as_raw_fd(), RECEIVE as _, &mut call)).map(|_| call)
    }
}

pub fn resume_call(listener: &OwnedFd, id: u64) -> nix::Result<()> {
    const SEND: u32 = 0xc018_2101;
    let flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
    let mut answer = libc::seccomp_notif_resp { id, val: 0, error: 0, flags };
    // SAFETY: the request reads just that type.
    Errno::result(unsafe { libc::ioctl(listener.as_raw_fd(), SEND as _, &mut answer) }).map(drop)
}

pub fn by_descriptor(descriptor: RawFd) -> PathBuf {
    format!("/proc/self/fd/{descriptor}").into()
}
