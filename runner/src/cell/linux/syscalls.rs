//! The system calls that a program may make. Any other fails with `ENOSYS`, which libraries take well.
//!
//! Left out on purpose: sockets, tracing, namespaces, `setsid` and `setpgid` (one kill must reach every
//! process), symbolic links, changes of mode, owner or time, `truncate` by name, System V and other hidden memory.
//! Hard links, which semaphores need, are kept inside the scratch folder by its mount and by Landlock.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_lseek,
    SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_splice, SYS_copy_file_range, SYS_fsync,
    SYS_fdatasync, SYS_ftruncate, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat,
    SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat,
    SYS_renameat2, SYS_umask, SYS_linkat,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore, SYS_membarrier,
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq,
    SYS_futex, SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_getcpu, SYS_getpriority, SYS_restart_syscall,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack,
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday, SYS_times,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime, SYS_timer_delete,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_recvfrom,
    SYS_sendto, SYS_shutdown,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_getpgid, SYS_getsid, SYS_getrusage, SYS_getrandom, SYS_uname, SYS_sysinfo,
];

/// Calls whose names and numbers differ between architectures.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod native {
    use libc::*;
    pub const ALLOWED: &[c_long] = &[
        SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink,
        SYS_rename, SYS_renameat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait,
        SYS_fork, SYS_vfork, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
        SYS_arch_prctl, SYS_sendfile, SYS_fadvise64, SYS_link,
    ];
    pub const OPENS: &[c_long] = &[SYS_openat, SYS_open];
    pub const CHMOD: &[c_long] = &[SYS_chmod];
}

#[cfg(not(target_arch = "x86_64"))]
mod native {
    /// `renameat`, `sendfile`, `getrlimit`, `setrlimit` and `fadvise64` in the generic table.
    pub const ALLOWED: &[libc::c_long] = &[38, 71, 163, 164, 223];
    pub const OPENS: &[libc::c_long] = &[libc::SYS_openat];
    pub const CHMOD: &[libc::c_long] = &[];
}

pub use native::OPENS;

const F_SETOWN_EX: c_int = 15;
/// Lets a process handle its own system calls, as servers/rewind.c does. It gains no rights by that.
const PR_SET_DISPATCH: u64 = 59;
const TCGETS2: u64 = 0x802c_542a;

type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// Where nothing else keeps signals inside the cell, a process may signal only itself.
pub fn restrict(signals_are_contained: bool, building: bool) -> Result<(), Error> {
    let mut rules = unconditional(ALLOWED.iter().chain(native::ALLOWED));
    let namespaces = CLONE_NEWNS
        | CLONE_NEWCGROUP
        | CLONE_NEWUTS
        | CLONE_NEWIPC
        | CLONE_NEWUSER
        | CLONE_NEWPID
        | CLONE_NEWNET;
    rules.insert(SYS_clone, any_of(0, MaskedEq(namespaces as u64), &[0])?);
    for call in [SYS_prlimit64, SYS_sched_setaffinity] {
        rules.insert(call, any_of(0, Eq, &[0])?);
    }
    let harmless = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX]
        .map(|request| request as u32 as u64);
    rules.insert(SYS_ioctl, any_of(1, Eq, &[&harmless[..], &[TCGETS2]].concat())?);
    rules.insert(
        SYS_prctl,
        any_of(
            0,
            Eq,
            &[PR_SET_NAME as u64, PR_GET_NAME as u64, PR_GET_DUMPABLE as u64, PR_SET_DISPATCH],
        )?,
    );
    // A datagram pair could be pointed at one of the host's sockets.
    rules.insert(
        SYS_socketpair,
        any_of(1, MaskedEq(0xf), &[SOCK_STREAM as u64, SOCK_SEQPACKET as u64])?,
    );
    // These make the kernel send signals, or stall another process's `open`.
    let refused =
        [F_SETOWN, F_SETOWN_EX, F_SETLEASE].map(|command| condition(1, Ne, command as u64));
    rules
        .insert(SYS_fcntl, vec![SeccompRule::new(refused.into_iter().collect::<Result<_, _>>()?)?]);
    // Before Linux 6.2, Landlock lets a file be truncated by opening it for reading.
    for &call in OPENS {
        let flags = if call == SYS_openat { 2 } else { 1 };
        let mut opens = any_of(flags, MaskedEq(O_TRUNC as u64), &[0])?;
        opens.extend(any_of(flags, MaskedEq(3), &[O_WRONLY as u64, O_RDWR as u64])?);
        rules.insert(call, opens);
    }
    for call in [SYS_kill, SYS_tkill, SYS_tgkill] {
        rules.insert(
            call,
            if signals_are_contained {
                Vec::new()
            } else {
                any_of(0, Eq, &[std::process::id().into()])?
            },
        );
    }
    // Mono sets each thread's priority, and Go locks its cache. These succeed and do nothing.
    let mut ignored = unconditional([SYS_sched_setscheduler, SYS_flock].iter());
    if building {
        // Build scripts stop when `chmod` or `touch` fails.
        let changes = [SYS_fchmod, SYS_fchmodat, SYS_utimensat];
        ignored.extend(unconditional(changes.iter().chain(native::CHMOD)));
        // Go's linker does without, but only if it is told that the file system has none.
        let unsupported = unconditional([SYS_fallocate].iter());
        rules.extend(unsupported.clone());
        install(unsupported, SeccompAction::Errno(EOPNOTSUPP as u32), SeccompAction::Allow)?;
    }
    rules.extend(ignored.clone());
    install(ignored, SeccompAction::Errno(0), SeccompAction::Allow)?;
    install(rules, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))
}

fn unconditional<'a>(calls: impl Iterator<Item = &'a c_long>) -> Rules {
    calls.map(|&call| (call, Vec::new())).collect()
}

fn condition(argument: u8, test: SeccompCmpOp, value: u64) -> Result<SeccompCondition, Error> {
    Ok(SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?)
}

fn any_of(argument: u8, test: SeccompCmpOp, values: &[u64]) -> Result<Vec<SeccompRule>, Error> {
    values
        .iter()
        .map(|&value| Ok(SeccompRule::new(vec![condition(argument, test.clone(), value)?])?))
        .collect()
}

fn install(rules: Rules, listed: SeccompAction, otherwise: SeccompAction) -> Result<(), Error> {
    let program: BpfProgram =
        SeccompFilter::new(rules, otherwise, listed, std::env::consts::ARCH.try_into()?)?
            .try_into()?;
    seccompiler::apply_filter(&program)
}
