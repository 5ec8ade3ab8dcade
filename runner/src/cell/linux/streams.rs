//! A cell's standard streams, which are set up once and reset for each run.
//!
//! Input and output are files in memory: they can be sought and mapped as a judge's redirections can,
//! and neither side waits for the other. Standard error is a pipe, since it has no limit.

use std::fs::{File, Permissions};
use std::io::{self, Read, Seek};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use std::os::unix::fs::{FileExt, MetadataExt, PermissionsExt};

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::sys::memfd::{MFdFlags, memfd_create};
use nix::unistd::pipe2;

use super::sys::by_descriptor;
use crate::cell::excerpt::Excerpt;

pub struct Streams {
    input: File,
    /// The program's read-only view of `input`.
    stdin: File,
    stdout: File,
    stderr: File,
    errors: File,
    excerpt: Excerpt,
}

impl Streams {
    pub fn new() -> io::Result<Self> {
        let input = File::from(memfd_create(c"input", MFdFlags::MFD_CLOEXEC)?);
        let stdout = File::from(memfd_create(c"output", MFdFlags::MFD_CLOEXEC)?);
        let stdin = File::open(by_descriptor(input.as_raw_fd()))?;
        let (errors, stderr) = pipe2(OFlag::O_CLOEXEC)?;
        fcntl(&errors, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        let stderr = File::from(stderr);
        // A program that runs as another user may still open /dev/stderr.
        stderr.set_permissions(Permissions::from_mode(0o622))?;
        Ok(Self {
            input,
            stdin,
            stdout,
            stderr,
            errors: errors.into(),
            excerpt: Excerpt::default(),
        })
    }

    pub fn descriptors(&self) -> [RawFd; 3] {
        [&self.stdin, &self.stdout, &self.stderr].map(AsRawFd::as_raw_fd)
    }

    pub fn inodes(&self) -> io::Result<[u64; 2]> {
        Ok([self.input.metadata()?.ino(), self.stdout.metadata()?.ino()])
    }

    pub fn errors(&self) -> BorrowedFd<'_> {
        self.errors.as_fd()
    }

    /// Offsets and flags are shared with every program that has held the streams.
    pub fn reset(&mut self, input: &[u8]) -> io::Result<()> {
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        self.stdin.rewind()?;
        self.stdout.rewind()?;
        for (stream, flags) in [(&self.stdout, OFlag::O_APPEND), (&self.stderr, OFlag::empty())] {
            fcntl(stream, FcntlArg::F_SETFL(flags))?;
        }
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

    pub fn output_size(&self) -> io::Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }

    /// Empties both outputs, giving `length` bytes of the standard one and the excerpt of errors.
    pub fn take_outputs(&mut self, length: u64) -> io::Result<(Vec<u8>, Vec<u8>)> {
        let mut output = vec![0; length as usize];
        self.stdout.read_exact_at(&mut output, 0)?;
        self.stdout.set_len(0)?;
        Ok((output, std::mem::take(&mut self.excerpt.0)))
    }
}
