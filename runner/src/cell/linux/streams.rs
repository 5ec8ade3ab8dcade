//! A cell's standard streams, which are set up once and reset for each run.
//!
//! Input and output are files in memory: they can be sought and mapped as a judge's redirections can,
//! and neither side waits for the other. Standard error is a pipe, since it has no limit.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::{FileExt, MetadataExt};

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::sys::memfd::{MFdFlags, memfd_create};

use super::pipes::{Pipes, pipe};
use super::sys::by_descriptor;
use crate::cell::abridged::Abridged;
use crate::trace::{self, Trace};

pub struct Streams {
    input: File,
    /// The program's read-only view of `input`.
    stdin: File,
    stdout: File,
    stderr: File,
    errors: File,
    excerpt: Abridged,
    /// In a dialogue, these take the place of `stdin` and `stdout`.
    pub pipes: Option<Pipes>,
    /// The memory in which a traced program's server counts.
    trace: Option<File>,
}

impl Streams {
    pub fn new(is_traced: bool) -> io::Result<Self> {
        let in_memory = |name| memfd_create(name, MFdFlags::MFD_CLOEXEC).map(File::from);
        let input = in_memory(c"input")?;
        let (errors, stderr) = pipe()?;
        fcntl(&errors, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        Ok(Self {
            stdin: File::open(by_descriptor(input.as_raw_fd()))?,
            input,
            stdout: in_memory(c"output")?,
            stderr,
            errors,
            excerpt: Abridged::default(),
            pipes: None,
            trace: is_traced.then(|| in_memory(c"trace")).transpose()?,
        })
    }

    /// The standard streams of a process that is about to start.
    pub fn for_launch(&mut self) -> io::Result<Vec<OwnedFd>> {
        let mut streams = match &mut self.pipes {
            Some(pipes) => {
                *pipes = Pipes::new()?;
                pipes.take_theirs()
            }
            None => vec![self.stdin.try_clone()?.into(), self.stdout.try_clone()?.into()],
        };
        streams.push(self.stderr.try_clone()?.into());
        Ok(streams)
    }

    pub fn trace_memory(&self) -> io::Result<Option<OwnedFd>> {
        self.trace.as_ref().map(|memory| memory.try_clone().map(OwnedFd::from)).transpose()
    }

    pub fn inodes(&self) -> io::Result<[u64; 2]> {
        Ok([self.input.metadata()?.ino(), self.stdout.metadata()?.ino()])
    }

    pub fn errors(&self) -> BorrowedFd<'_> {
        self.errors.as_fd()
    }

    /// Offsets and flags are shared with every program that has held the streams.
    pub fn reset(&mut self, input: &[u8]) -> io::Result<()> {
        fcntl(&self.stderr, FcntlArg::F_SETFL(OFlag::empty()))?;
        if let Some(memory) = &self.trace {
            memory.write_all_at(&[0; trace::BYTES], 0)?;
        }
        if let Some(pipes) = &mut self.pipes {
            return pipes.reset();
        }
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        self.stdin.rewind()?;
        self.stdout.rewind()?;
        fcntl(&self.stdout, FcntlArg::F_SETFL(OFlag::O_APPEND))?;
        Ok(())
    }

    /// Takes what the pipe holds. It stops at the most that a pipe can, should a writer keep up.
    pub fn drain_errors(&mut self) {
        let mut chunk = [0; 16 << 10];
        for _ in 0..64 {
            let length = self.errors.read(&mut chunk).unwrap_or(0);
            self.excerpt.push(&chunk[..length]);
            if length < chunk.len() {
                break;
            }
        }
    }

    pub fn is_input_untouched(&mut self) -> io::Result<bool> {
        Ok(self.pipes.is_none() && self.stdin.stream_position()? == 0)
    }

    pub fn output_size(&self) -> io::Result<u64> {
        match &self.pipes {
            Some(pipes) => Ok(pipes.received()),
            None => Ok(self.stdout.metadata()?.len()),
        }
    }

    pub fn errors_size(&self) -> u64 {
        self.excerpt.length()
    }

    /// Empties both outputs, giving `length` bytes of the standard one and the excerpt of errors.
    pub fn take_outputs(&mut self, length: u64) -> io::Result<(Vec<u8>, Vec<u8>)> {
        let mut output = Vec::new();
        if self.pipes.is_none() {
            output = vec![0; length as usize];
            self.stdout.read_exact_at(&mut output, 0)?;
            self.stdout.set_len(0)?;
        }
        Ok((output, std::mem::take(&mut self.excerpt).finish()))
    }

    pub fn trace(&self) -> Option<Trace> {
        let memory = self.trace.as_ref()?;
        let mut bytes = vec![0; trace::BYTES];
        memory.read_exact_at(&mut bytes, 0).ok().map(|()| Trace::read(&bytes))
    }
}
