//! A private view of the machine: only the cell's processes, and only the files that it may read.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use nix::errno::Errno;
use nix::mount::{MntFlags, MsFlags, mount, umount2};
use nix::sched::{self, CloneFlags};
use nix::sys::statvfs::{FsFlags, statvfs};
use nix::unistd::{chdir, getegid, geteuid, pivot_root};

use super::confine::{DEVICES, MAX_SCRATCH_FILES};
use super::sys::by_descriptor;

/// The new root is assembled over this folder, which every system has.
const STAGE: &str = "/dev";
const SCRATCH: &str = "/scratch";
const LINKS: [(&str, &str); 5] = [
    // Semaphores and shared memory then have the same bounds as other files, and go with them.
    ("/dev/shm", SCRATCH),
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];
const NONE: Option<&str> = None;

/// Makes the namespaces that this process's next child starts in. True if that took a user namespace.
pub fn unshare() -> io::Result<bool> {
    let spaces = CloneFlags::CLONE_NEWNS | CloneFlags::CLONE_NEWPID | CloneFlags::CLONE_NEWIPC;
    if sched::unshare(spaces).is_ok() {
        return Ok(false);
    }
    let (user, group) = (geteuid(), getegid());
    sched::unshare(spaces | CloneFlags::CLONE_NEWUSER)?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    Ok(true)
}

/// Leaves `readable` where it was and nothing else, beside a scratch folder whose path is returned.
pub fn replace_root(readable: &[PathBuf], room: u64) -> io::Result<PathBuf> {
    mount(NONE, "/", NONE, MsFlags::MS_REC | MsFlags::MS_PRIVATE, NONE)?;
    let wanted = readable.iter().map(PathBuf::as_path).chain(DEVICES.map(Path::new));
    let resolved: Vec<_> =
        wanted.filter_map(|path| Some((path, path.canonicalize().ok()?))).collect();
    let mut sources: Vec<(&Path, File)> = Vec::new();
    for real in resolved.iter().map(|(_, real)| real).collect::<BTreeSet<_>>() {
        if sources.last().is_none_or(|(outer, _)| !real.starts_with(outer)) {
            sources.push((real, File::options().read(true).custom_flags(libc::O_PATH).open(real)?));
        }
    }

    let plain = MsFlags::MS_NOSUID | MsFlags::MS_NODEV;
    mount(Some("tmpfs"), STAGE, Some("tmpfs"), plain, Some("mode=755"))?;
    chdir(STAGE)?;
    for (real, source) in &sources {
        let target = Path::new(".").join(real.strip_prefix("/").map_err(io::Error::other)?);
        if source.metadata()?.is_dir() {
            fs::create_dir_all(&target)?;
        } else {
            fs::create_dir_all(target.parent().unwrap_or(&target))?;
            File::create(&target)?;
        }
        mount(
            Some(&by_descriptor(source.as_raw_fd())),
            &target,
            NONE,
            MsFlags::MS_BIND | MsFlags::MS_REC,
            NONE,
        )?;
    }
    fs::create_dir_all("proc")?;
    let processes =
        |options| mount(Some("proc"), "proc", Some("proc"), plain | MsFlags::MS_NOEXEC, options);
    // Kernels before 5.8 can't hide the files about the machine as a whole.
    processes(Some("subset=pid")).or_else(|_| processes(None))?;
    pivot_root(".", ".")?;
    umount2(".", MntFlags::MNT_DETACH)?;
    chdir("/")?;

    let links = resolved.iter().map(|(path, real)| (*path, real.as_path()));
    for (link, target) in
        links.chain(LINKS.map(|(link, target)| (Path::new(link), Path::new(target))))
    {
        if link.symlink_metadata().is_err() {
            fs::create_dir_all(link.parent().unwrap_or(link))?;
            symlink(target, link)?;
        }
    }
    fs::create_dir_all(SCRATCH)?;
    make_all_read_only()?;
    let options = format!("mode=777,size={room},nr_inodes={MAX_SCRATCH_FILES}");
    mount(Some("tmpfs"), SCRATCH, Some("tmpfs"), plain, Some(options.as_str()))?;
    Ok(SCRATCH.into())
}

fn make_all_read_only() -> io::Result<()> {
    for line in fs::read_to_string("/proc/self/mounts")?.lines() {
        let point = line.split(' ').nth(1).unwrap_or_default();
        let point = point
            .replace("\\040", " ")
            .replace("\\011", "\t")
            .replace("\\012", "\n")
            .replace("\\134", "\\");
        let current = match statvfs(point.as_str()) {
            // Covered by another mount, or out of this user's reach and so of the program's.
            Err(Errno::ENOENT | Errno::EACCES) => continue,
            found => found?.flags(),
        };
        // In a user namespace, a remount that would clear one of these is refused.
        let mut flags =
            MsFlags::MS_REMOUNT | MsFlags::MS_BIND | MsFlags::MS_RDONLY | MsFlags::MS_NOSUID;
        flags.set(MsFlags::MS_NODEV, current.contains(FsFlags::ST_NODEV));
        flags.set(MsFlags::MS_NOEXEC, current.contains(FsFlags::ST_NOEXEC));
        mount(NONE, point.as_str(), NONE, flags, NONE)?;
    }
    Ok(())
}
