//! The warden: a small copy of gainsay that lives in a cell, starts its programs and ends them.
//!
//! It is small so that no program inherits a large peak of memory, and it is a process of its own so
//! that it can clean up when gainsay is killed, which it learns from the end of its socket.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::{env, fs};

use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::prctl;
use nix::sys::signal::{SigSet, Signal, kill, killpg};
use nix::sys::signalfd::{SfdFlags, SignalFd};
use nix::sys::stat::{Mode, umask};
use nix::unistd::{ForkResult, Pid, getpid, setsid};
use tempfile::TempDir;

use super::confine::Confinement;
use super::sys::{self, Alone};
use super::wire::{self, LaunchKind, Order, Ready, Report, Setup};
use super::{census, namespaces, opens};
use crate::Limits;
use crate::cell::folder;
use crate::cell::policy::Isolation;
use crate::run::MIB;

/// The environment variable that turns an executable into a warden.
pub const MARK: &str = "GAINSAY_INTERNAL_WARDEN";
/// Milliseconds between looks at memory, for the times when gainsay is suspended or a server is idle.
const PATROL: u16 = 250;

pub fn main(alone: &Alone) -> io::Result<()> {
    alone.close_inherited()?;
    let control = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (setup, _) = wire::receive(&control)?;
    match Warden::set_up(alone, &control, setup) {
        Ok(Some(warden)) => warden.serve(),
        Ok(None) => Ok(()),
        Err(error) => wire::send(&control, &Err::<Ready, _>(error.to_string()), &[]),
    }
}

struct Warden<'a> {
    alone: &'a Alone,
    control: &'a UnixStream,
    confinement: Arc<Confinement>,
    exits: SignalFd,
    /// Holds the scratch folder where there is no private mount for it.
    private: Option<TempDir>,
}

impl<'a> Warden<'a> {
    /// Gives `None` in the process that stays outside the namespaces, once the one inside has ended.
    fn set_up(alone: &'a Alone, control: &'a UnixStream, setup: Setup) -> io::Result<Option<Self>> {
        // Out of reach of Ctrl-C, it is still there to clean up.
        setsid()?;
        prctl::set_name(c"warden")?;
        umask(Mode::empty());
        let mut own_users = false;
        if setup.policy.isolation == Isolation::Namespaces {
            own_users = namespaces::unshare()?;
            if let ForkResult::Parent { .. } = alone.fork()? {
                return Ok(sys::reap(true).map(|_| None)?);
            }
            prctl::set_pdeathsig(Signal::SIGKILL)?;
            setsid()?;
        }
        prctl::set_child_subreaper(true)?;
        let pid =
            fs::read_link("/proc/self")?.to_string_lossy().parse().map_err(io::Error::other)?;
        let confinement = Confinement::new(setup.policy, setup.room, pid, own_users);
        let mut private = None;
        let scratch = if confinement.policy.isolation == Isolation::Namespaces {
            namespaces::replace_root(&confinement.policy.readable, setup.room)?
        } else {
            let mut builder = tempfile::Builder::new();
            builder.prefix("gainsay-").permissions(fs::Permissions::from_mode(0o700));
            let scratch =
                private.insert(builder.tempdir_in(setup.temporary)?).path().join("scratch");
            fs::create_dir(&scratch).map(|()| scratch)?
        };
        env::set_current_dir(scratch)?;
        let children = SigSet::from(Signal::SIGCHLD);
        children.thread_block()?;
        let exits =
            SignalFd::with_flags(&children, SfdFlags::SFD_CLOEXEC | SfdFlags::SFD_NONBLOCK)?;
        wire::send(control, &Ok::<_, String>(Ready { pid }), &[])?;
        Ok(Some(Self { alone, control, confinement: Arc::new(confinement), exits, private }))
    }

    fn serve(&self) -> io::Result<()> {
        while let Ok((order, descriptors)) = wire::receive(self.control) {
            if let Order::Launch { command, limits, kind } = order {
                let report = self
                    .launch(&command, limits, kind, descriptors)
                    .map(|pid| self.watch(pid, limits));
                wire::send(self.control, &report.map_err(|error| error.to_string()), &[])?;
            }
        }
        Ok(())
    }

    fn launch(
        &self,
        words: &[String],
        limits: Limits,
        kind: LaunchKind,
        descriptors: Vec<OwnedFd>,
    ) -> io::Result<Pid> {
        let mut descriptors = descriptors.into_iter();
        let mut stream =
            || descriptors.next().ok_or_else(|| io::Error::other("too many open files"));
        let scratch: PathBuf = env::current_dir()?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env_clear().env("HOME", &scratch).env("TMPDIR", &scratch);
        command.envs(&self.confinement.policy.environment).process_group(0);
        command.stdin(stream()?).stdout(stream()?).stderr(stream()?);
        let confinement = self.confinement.clone();
        self.alone.before_exec(&mut command, move || {
            SigSet::empty().thread_set_mask()?;
            match kind {
                LaunchKind::Plain => {}
                LaunchKind::Followed => descriptors.by_ref().for_each(opens::offer),
                LaunchKind::Server => {
                    Alone::pass_after_streams(descriptors.as_slice())?;
                    // So that it can tell when a run has left a process behind.
                    prctl::set_child_subreaper(true)?;
                }
            }
            confinement.enter(&limits, kind == LaunchKind::Server)
        });
        Ok(Pid::from_raw(command.spawn()?.id() as i32))
    }

    /// Waits until the program ends or must be ended, and then leaves none of its processes.
    fn watch(&self, program: Pid, limits: Limits) -> Report {
        let mut report = Report::default();
        let mut ending = false;
        loop {
            match sys::reap(false) {
                Err(_) => return report,
                Ok(Some(child)) => {
                    report.cpu += child.cpu;
                    report.peak_memory = report.peak_memory.max(child.peak_memory);
                    if child.pid == program.as_raw() {
                        (report.status, ending) = (child.status, true);
                    }
                }
                Ok(None) if ending => {
                    // A kill fails only if its target has already gone.
                    let _ = killpg(program, Signal::SIGKILL);
                    if self.confinement.policy.isolation == Isolation::None {
                        for stray in census::children(getpid()) {
                            let _ = kill(stray, Signal::SIGKILL);
                        }
                    }
                    self.sleep(&[], limits);
                }
                Ok(None) => ending = self.sleep(&[self.control], limits),
            }
        }
    }

    /// Sleeps until a child ends. True if the program must be ended: the next order can only be a kill.
    fn sleep(&self, orders: &[&UnixStream], limits: Limits) -> bool {
        let sources = [self.exits.as_fd()].into_iter().chain(orders.iter().map(AsFd::as_fd));
        let mut sources: Vec<_> =
            sources.map(|source| PollFd::new(source, PollFlags::POLLIN)).collect();
        if poll(&mut sources, PATROL) == Ok(0) {
            let ceiling = limits.memory.saturating_add(128 * MIB);
            return census::take(getpid(), ceiling).memory > ceiling;
        }
        let _ = self.exits.read_signal();
        sources[1..].iter().any(|source| source.any() != Some(false))
    }
}

impl Drop for Warden<'_> {
    fn drop(&mut self) {
        if let Some(private) = &self.private {
            // There is no one left to tell of a failure.
            let _ = folder::empty(private.path());
        }
    }
}
