//! What the processes of a cell are using, as the kernel tells it. They can't lie about it.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use nix::unistd::{Pid, SysconfVar, getsid, sysconf};

/// The unit of the times in /proc, on every architecture that seccompiler supports.
const CLOCK_TICK: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Census {
    pub processes: Vec<Pid>,
    pub tasks: u64,
    pub cpu: Duration,
    pub memory: u64,
}

/// Counts the session that `warden` leads, without it. Memory is exact where it matters: above `limit`.
pub fn take(warden: Pid, limit: u64) -> Census {
    let mut census = Census::default();
    // Parents come before their children, so one that is reaped meanwhile is not counted twice.
    for pid in all().filter(|&pid| pid != warden && getsid(Some(pid)) == Ok(warden)) {
        let Some(status) = Status::read(pid) else { continue };
        census.processes.push(pid);
        census.tasks += status.field(20);
        census.cpu += CLOCK_TICK * (14..=17).map(|field| status.field(field) as u32).sum();
        census.memory += resident(pid);
    }
    if census.memory > limit && census.processes.len() > 1 {
        // Forked processes share pages. Splitting each among its sharers is too slow to do always.
        census.memory = census
            .processes
            .iter()
            .map(|&pid| proportional(pid).unwrap_or_else(|| resident(pid)))
            .sum();
    }
    census
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Asleep,
    /// A thread waits for input, and none is busy.
    Reading,
    /// A thread runs, or waits for a core or the disk.
    Busy,
}

/// What these processes are doing. Their input is the pipe with the inode `input`.
pub fn activity(processes: &[Pid], input: u64) -> Activity {
    let is_reading = |task: &Path| {
        let call = fs::read_to_string(task.join("syscall")).ok()?;
        let mut words = call.split(' ');
        let number = words.next()?.parse().ok()?;
        let descriptor = u32::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok()?;
        let source = fs::metadata(task.join(format!("fd/{descriptor}"))).ok()?;
        Some([libc::SYS_read, libc::SYS_readv].contains(&number) && source.ino() == input)
    };
    let tasks = processes.iter().flat_map(|pid| fs::read_dir(format!("/proc/{pid}/task")));
    let activities = tasks.flatten().flatten().map(|task| {
        let task = task.path();
        match Status::of(&task) {
            Some(status) if status.0.starts_with(['R', 'D']) => Activity::Busy,
            _ if is_reading(&task) == Some(true) => Activity::Reading,
            _ => Activity::Asleep,
        }
    });
    // Without a process, the warden is starting or ending one.
    activities.max().unwrap_or(Activity::Busy)
}

pub fn children(parent: Pid) -> impl Iterator<Item = Pid> {
    all().filter(move |&pid| {
        Status::read(pid).is_some_and(|status| status.field(4) == parent.as_raw() as u64)
    })
}

pub fn resident(pid: Pid) -> u64 {
    let pages = |task: &Path| {
        let sizes = fs::read_to_string(task.join("statm")).ok()?;
        sizes.split(' ').nth(1)?.parse::<u64>().ok().filter(|&pages| pages > 0)
    };
    let process = Path::new("/proc").join(pid.to_string());
    // Once the first thread has ended, only the others show the memory.
    let by_thread =
        || fs::read_dir(process.join("task")).ok()?.flatten().find_map(|task| pages(&task.path()));
    pages(&process).or_else(by_thread).unwrap_or(0)
        * sysconf(SysconfVar::PAGE_SIZE).ok().flatten().unwrap_or(4096) as u64
}

/// Bytes and count of the files in the scratch folder, and of the deleted ones that are still open.
pub fn stored(scratch: &Path, processes: &[Pid], streams: [u64; 2]) -> (u64, u64) {
    let named = walkdir::WalkDir::new(scratch)
        .min_depth(1)
        .into_iter()
        .flatten()
        .flat_map(|entry| entry.metadata());
    let open = processes
        .iter()
        .flat_map(|pid| fs::read_dir(format!("/proc/{pid}/fd")))
        .flatten()
        .flatten();
    let deleted = open.flat_map(|entry| fs::metadata(entry.path()));
    let deleted = deleted.filter(|file| file.nlink() == 0 && !streams.contains(&file.ino()));
    let sizes: HashMap<_, _> =
        named.chain(deleted).map(|file| (file.ino(), file.blocks() * 512)).collect();
    (sizes.values().sum(), sizes.len() as u64)
}

fn all() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).map(Pid::from_raw)
}

fn proportional(pid: Pid) -> Option<u64> {
    let summary = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let size = summary.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(size.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}

/// /proc/PID/stat from its third field on. The second is a name that the program chooses.
struct Status(String);

impl Status {
    fn read(pid: Pid) -> Option<Self> {
        Self::of(Path::new(&format!("/proc/{pid}")))
    }

    fn of(task: &Path) -> Option<Self> {
        let line = fs::read(task.join("stat")).ok()?;
        Some(Self(String::from_utf8_lossy(&line).rsplit_once(") ")?.1.to_owned()))
    }

    /// Numbered as in proc_pid_stat(5).
    fn field(&self, number: usize) -> u64 {
        self.0.split(' ').nth(number - 3).and_then(|value| value.parse().ok()).unwrap_or(0)
    }
}
