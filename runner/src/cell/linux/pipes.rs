//! Standard input and output as pipes, for a program that takes part in a dialogue.
//!
//! A server holds its ends of the pipes through all of its runs. Gainsay ends a run's input by closing its
//! own end, and opens that again for the next run.

use std::collections::VecDeque;
use std::fs::{File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::unistd::pipe2;

use super::sys::by_descriptor;

/// What a pipe holds, unless a program enlarges it.
pub const CAPACITY: usize = 64 << 10;

pub struct Pipes {
    /// The program's ends, until it is started.
    theirs: Vec<OwnedFd>,
    /// Takes away the input that a run left unread.
    unread: File,
    input: Option<File>,
    /// What the input pipe had no room for.
    backlog: VecDeque<u8>,
    is_ending: bool,
    output: File,
    is_output_closed: bool,
    received: u64,
}

/// A pipe's two ends. A program that runs as another user may open them again, as `/dev/stdin` does.
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = pipe2(OFlag::O_CLOEXEC)?;
    let reader = File::from(reader);
    reader.set_permissions(Permissions::from_mode(0o666))?;
    Ok((reader, writer.into()))
}

/// Another end of the same pipe, which never blocks.
fn reopen(end: &File, for_writing: bool) -> io::Result<File> {
    let mut options = File::options();
    options.read(!for_writing).write(for_writing).custom_flags(libc::O_NONBLOCK);
    options.open(by_descriptor(end.as_raw_fd()))
}

impl Pipes {
    pub fn new() -> io::Result<Self> {
        let ((stdin, _), (output, stdout)) = (pipe()?, pipe()?);
        fcntl(&output, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        let unread = reopen(&stdin, false)?;
        Ok(Self {
            input: Some(reopen(&unread, true)?),
            theirs: vec![stdin.into(), stdout.into()],
            unread,
            backlog: VecDeque::new(),
            is_ending: false,
            output,
            is_output_closed: false,
            received: 0,
        })
    }

    /// The standard input and output of the one program that these pipes serve.
    pub fn take_theirs(&mut self) -> Vec<OwnedFd> {
        std::mem::take(&mut self.theirs)
    }

    /// Makes ready for a server's next run.
    pub fn reset(&mut self) -> io::Result<()> {
        while matches!(self.unread.read(&mut [0; 4096]), Ok(1..)) {}
        if self.input.is_none() {
            self.input = Some(reopen(&self.unread, true)?);
        }
        self.backlog.clear();
        (self.is_ending, self.received) = (false, 0);
        Ok(())
    }

    pub fn input_inode(&self) -> io::Result<u64> {
        Ok(self.unread.metadata()?.ino())
    }

    /// Adds to the program's input, unless that has been ended.
    pub fn send(&mut self, bytes: &[u8]) {
        if !self.is_ending {
            self.backlog.extend(bytes);
            self.flush();
        }
    }

    /// The program meets the end of its input, after all that was sent.
    pub fn end_input(&mut self) {
        self.is_ending = true;
        self.flush();
    }

    pub fn is_input_ended(&self) -> bool {
        self.is_ending
    }

    /// Writes as much of the backlog as the pipe takes.
    pub fn flush(&mut self) {
        while let (Some(input), (front @ [_, ..], _)) = (&mut self.input, self.backlog.as_slices())
            && let Ok(length) = input.write(front)
        {
            self.backlog.drain(..length);
        }
        if self.is_ending && self.backlog.is_empty() {
            self.input = None;
        }
    }

    /// The input pipe, while a backlog waits for room in it.
    pub fn congested(&self) -> Option<BorrowedFd<'_>> {
        self.input.as_ref().filter(|_| !self.backlog.is_empty()).map(AsFd::as_fd)
    }

    /// The output pipe, until the program is seen to have closed it.
    pub fn output(&self) -> Option<BorrowedFd<'_>> {
        (!self.is_output_closed).then(|| self.output.as_fd())
    }

    /// What the program has written since the last call.
    pub fn receive<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        let length = match self.output.read(buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(&[]),
            length => length?,
        };
        self.is_output_closed = length == 0;
        self.received += length as u64;
        Ok(&buffer[..length])
    }

    pub fn received(&self) -> u64 {
        self.received
    }
}
