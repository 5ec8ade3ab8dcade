//! The cell of Unix systems other than Linux: a plain process with limits on time and output.

use std::io::{self, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::Ordering;
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use super::abridged::Abridged;
use super::folder;
use super::policy::{Isolation, Method, Policy};
use super::usage::{TICK, Usage, ending};
use crate::dialogue::Ending;
use crate::{End, Request, Run, Start};

pub struct Cell {
    policy: Policy,
    scratch: tempfile::TempDir,
}

pub struct Party<'a> {
    pub cell: &'a mut Cell,
    pub command: &'a [String],
    pub request: Request<'a>,
}

pub fn relay(
    _: [Party; 2],
    _: &dyn Fn(&Run) -> bool,
) -> io::Result<([Option<Run>; 2], Ending, Vec<u8>)> {
    Err(io::ErrorKind::Unsupported.into())
}

impl Cell {
    pub fn open(policy: &Policy, _: &Request) -> io::Result<Self> {
        if policy.isolation != Isolation::None {
            return Err(io::Error::other("the sandbox needs Linux"));
        }
        Ok(Self { policy: policy.clone(), scratch: tempfile::tempdir()? })
    }

    pub fn has_room_for(&self, _: &Request) -> bool {
        true
    }

    pub fn is_serving(&self) -> bool {
        false
    }

    pub fn start_server(&mut self, _: &[String], _: Method, _: &Request) -> io::Result<bool> {
        Ok(false)
    }

    pub fn serve(&mut self, _: &Request) -> io::Result<Option<Run>> {
        Ok(None)
    }

    pub fn use_pipes(&mut self) -> io::Result<()> {
        Err(io::Error::other("interactive problems need Linux"))
    }

    pub fn run_following_opens(
        &mut self,
        command: &[String],
        request: &Request,
    ) -> io::Result<(Run, Vec<String>)> {
        Ok((self.run(command, request)?, Vec::new()))
    }

    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    /// Wall time stands in for CPU time, and memory is not measured.
    pub fn run(&mut self, command: &[String], request: &Request) -> io::Result<Run> {
        folder::empty(self.folder())?;
        folder::put_files(self.folder(), request.files)?;
        let (mut input, mut output) = (tempfile::tempfile()?, tempfile::tempfile()?);
        input.write_all(request.stdin)?;
        input.rewind()?;
        let started = Instant::now();
        let mut child = Command::new(&command[0])
            .args(command[1..].iter().chain(request.args))
            .env_clear()
            .envs(&self.policy.environment)
            .current_dir(self.folder())
            .process_group(0)
            .stdin(input)
            .stdout(output.try_clone()?)
            .stderr(Stdio::piped())
            .spawn()?;
        let group = Pid::from_raw(child.id() as i32);
        let mut errors = child.stderr.take().expect("it is piped");
        let reader = thread::spawn(move || {
            let (mut excerpt, mut chunk) = (Abridged::default(), [0; 16 << 10]);
            while let Ok(length @ 1..) = errors.read(&mut chunk) {
                excerpt.push(&chunk[..length]);
            }
            excerpt.finish()
        });
        let (sender, exit) = mpsc::channel();
        thread::spawn(move || sender.send(child.wait()));
        let (end, wall) = loop {
            let status = exit.recv_timeout(TICK).ok().transpose()?;
            let wall = started.elapsed();
            let broken = Usage { cpu: wall, wall, memory: 0, output: output.metadata()?.len() }
                .broken(&request.limits);
            let cancelled = request.cancel.load(Ordering::Relaxed).then_some(End::Cancelled);
            if let Some(end) = broken.or(status.map(ending)).or(cancelled) {
                break (end, wall);
            }
        };
        // The group is usually empty by now.
        let _ = killpg(group, Signal::SIGKILL);
        let stderr = reader.join().unwrap_or_default();
        let mut stdout = Vec::new();
        output.rewind()?;
        output.take(request.limits.output).read_to_end(&mut stdout)?;
        let collected = folder::collect(self.folder(), request);
        Ok(Run {
            end,
            stdout,
            stderr,
            collected,
            written: folder::written(self.folder(), request),
            cpu: wall,
            wall,
            peak_memory: 0,
            start: Start::Fresh,
            ..Run::cancelled(request)
        })
    }
}
