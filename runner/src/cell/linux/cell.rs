//! The Linux cell, from gainsay's side: it starts a warden, and gives it orders.

use std::fs::File;
use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::UNIX_EPOCH;

use nix::unistd::Pid;

use super::pipes::Pipes;
use super::server::Server;
use super::streams::Streams;
use super::sys::by_descriptor;
use super::warden;
use super::wire::{self, LaunchKind, Order, Ready, Report, Setup};
use crate::cell::folder;
use crate::cell::policy::{Isolation, Policy};
use crate::run::{FileRules, MIB, Request};

pub struct Cell {
    warden: Warden,
    pub(super) session: Pid,
    pub(super) isolation: Isolation,
    pub(super) rules: FileRules,
    pub(super) is_building: bool,
    pub(super) room: u64,
    scratch: File,
    pub(super) scratch_path: PathBuf,
    pub(super) streams: Streams,
    pub(super) server: Option<Server>,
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
            rules: policy.rules,
            is_building: policy.building,
            room,
            scratch_path: by_descriptor(scratch.as_raw_fd()).join("."),
            scratch,
            streams: Streams::new(policy.traced)?,
            server: None,
        })
    }

    pub fn has_room_for(&self, request: &Request) -> bool {
        self.room >= room_for(request)
    }

    pub fn folder(&self) -> &Path {
        &self.scratch_path
    }

    pub fn is_serving(&self) -> bool {
        self.server.is_some()
    }

    /// Makes this a cell for dialogues.
    pub fn use_pipes(&mut self) -> io::Result<()> {
        self.streams.pipes = Some(Pipes::new()?);
        Ok(())
    }

    pub(super) fn prepare(&mut self, request: &Request) -> io::Result<()> {
        if self.is_folder_changed()? {
            folder::empty(&self.scratch_path)?;
            self.scratch.set_modified(UNIX_EPOCH)?;
        }
        folder::put_files(&self.scratch_path, request.files)?;
        self.streams.reset(request.stdin)
    }

    /// Any change to the folder moves its time, and no program can move it back.
    pub(super) fn is_folder_changed(&self) -> io::Result<bool> {
        Ok(self.scratch.metadata()?.modified()? != UNIX_EPOCH)
    }

    pub(super) fn launch(
        &mut self,
        kind: LaunchKind,
        command: &[String],
        request: &Request,
        more: Vec<OwnedFd>,
    ) -> io::Result<()> {
        self.prepare(request)?;
        let mut descriptors = self.streams.for_launch()?;
        descriptors.extend(more);
        let (command, limits) = ([command, request.args].concat(), request.limits);
        wire::send(&self.warden.control, &Order::Launch { command, limits, kind }, &descriptors)
    }

    /// Waits for the warden's word that the run has ended.
    pub(super) fn wait(&self) -> io::Result<Report> {
        wire::answer(&self.warden.control)
    }

    pub(super) fn kill(&mut self) -> io::Result<Report> {
        self.server = None;
        wire::send(&self.warden.control, &Order::Kill, &[])?;
        let report = self.wait();
        self.streams.drain_errors();
        report
    }

    /// The socket that becomes readable when the run has ended: the server's, or else the warden's.
    pub(super) fn end_signal(&self) -> BorrowedFd<'_> {
        self.server.as_ref().map_or(self.warden.control.as_fd(), Server::socket)
    }
}

/// At least 64 MiB beyond the request's own files, in steps so that one cell suits most requests.
fn room_for(request: &Request) -> u64 {
    let given: u64 = request.files.iter().map(|(_, contents)| contents.len() as u64).sum();
    64 * MIB + given.next_multiple_of(64 * MIB)
}
