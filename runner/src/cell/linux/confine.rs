//! What a forked child does to itself before it executes a program: limits, identity, Landlock, seccomp.

use std::fs;
use std::io;

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use nix::sys::personality::{self, Persona};
use nix::sys::prctl;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::Signal;
use nix::unistd::{Gid, Uid, geteuid, setgroups, setresgid, setresuid};

use super::{sys, syscalls};
use crate::Limits;
use crate::cell::policy::{Isolation, Policy};
use crate::run::MIB;

/// Processes and threads in one cell.
pub const MAX_TASKS: u64 = 256;
pub const MAX_SCRATCH_FILES: u64 = 16_384;
pub const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
const LANDLOCK: ABI = ABI::V6;
/// Under root, a cell's programs run as this user plus the warden's process number. No system gives these out.
const FIRST_USER: u32 = 0x7100_0000;
const CAP_DAC_OVERRIDE: u32 = 1;
const CAP_DAC_READ_SEARCH: u32 = 2;
const MAX_OPEN_FILES: u64 = 256;

pub struct Confinement {
    pub policy: Policy,
    room: u64,
    user: u32,
    /// The kernel's cap on processes and threads, unless the program gets a user of its own.
    max_tasks: u64,
    signals_are_contained: bool,
}

impl Confinement {
    pub fn new(policy: Policy, room: u64, warden: i32, own_users: bool) -> Self {
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let signals_are_contained =
            policy.isolation == Isolation::Namespaces || strict.scope(Scope::Signal).is_ok();
        // Where all of the user's tasks count, the cap must stay clear of what else may start meanwhile.
        let max_tasks = if own_users && counts_tasks_by_namespace() {
            MAX_TASKS
        } else {
            all_tasks() + 8 * MAX_TASKS
        };
        Self { policy, room, user: FIRST_USER + warden as u32, max_tasks, signals_are_contained }
    }

    pub fn enter(&self, limits: &Limits, serving: bool) -> io::Result<()> {
        self.limit_resources(limits, serving)?;
        if self.policy.fixed_addresses {
            // Where this is refused, the sanitizers mostly work anyway.
            let _ = personality::set(Persona::ADDR_NO_RANDOMIZE);
        }
        if self.policy.isolation == Isolation::None {
            return Ok(prctl::set_pdeathsig(Signal::SIGKILL)?);
        }
        let rules = self.file_rules().map_err(io::Error::other)?;
        let own_user = self.drop_privileges()?;
        lower(Resource::RLIMIT_NPROC, if own_user { MAX_TASKS } else { self.max_tasks })?;
        prctl::set_pdeathsig(Signal::SIGKILL)?;
        prctl::set_no_new_privs()?;
        let enforced =
            rules.restrict_self().map_err(io::Error::other)?.ruleset != RulesetStatus::NotEnforced;
        if !enforced && self.policy.isolation == Isolation::Landlock {
            return Err(io::Error::from_raw_os_error(libc::EOPNOTSUPP));
        }
        syscalls::restrict(self.signals_are_contained || own_user, self.policy.building)
            .map_err(io::Error::other)?;
        Ok(lower(
            Resource::RLIMIT_NOFILE,
            if self.policy.building { 4 * MAX_OPEN_FILES } else { MAX_OPEN_FILES },
        )?)
    }

    fn limit_resources(&self, limits: &Limits, serving: bool) -> nix::Result<()> {
        // Slightly over the memory limit, so that endless recursion breaks that limit before it crashes.
        let (_, most) = getrlimit(Resource::RLIMIT_STACK)?;
        setrlimit(Resource::RLIMIT_STACK, most.min(limits.memory.min(4096 * MIB) + 8 * MIB), most)?;
        lower(Resource::RLIMIT_CORE, 0)?;
        lower(
            Resource::RLIMIT_FSIZE,
            self.room.max(limits.output.saturating_add(1)).min(i64::MAX as u64),
        )?;
        // Only for when no one is watching. A server that reaches it is started again.
        lower(
            Resource::RLIMIT_CPU,
            limits.cpu.as_secs().min(1 << 30) + if serving { 120 } else { 3 },
        )
    }

    fn file_rules(&self) -> Result<RulesetCreated, RulesetError> {
        let processes =
            if self.policy.isolation == Isolation::Namespaces { "/proc" } else { "/proc/self" };
        let read = AccessFs::from_read(LANDLOCK);
        let scratch =
            if self.policy.rules.file_writing { AccessFs::from_all(LANDLOCK) } else { read };
        Ruleset::default()
            .handle_access(AccessFs::from_all(LANDLOCK))?
            .handle_access(AccessNet::from_all(LANDLOCK))?
            .scope(Scope::from_all(LANDLOCK))?
            .create()?
            .add_rules(path_beneath_rules(&self.policy.readable, read))?
            .add_rules(path_beneath_rules([processes], read))?
            .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
            .add_rules(path_beneath_rules(["."], scratch))
    }

    /// The kernel never caps root's processes, so root's programs become another user, if there is one to
    /// become. They keep the right to pass closed folders on the way to a toolchain in root's home.
    fn drop_privileges(&self) -> nix::Result<bool> {
        let (user, group) = (Uid::from_raw(self.user), Gid::from_raw(self.user));
        let changed = geteuid().is_root()
            && sys::keep_capabilities().is_ok()
            && setgroups(&[]).is_ok()
            && setresgid(group, group, group).is_ok()
            && setresuid(user, user, user).is_ok();
        let keep = |capability| sys::limit_capabilities(Some(capability)).is_ok();
        if !(changed && (keep(CAP_DAC_READ_SEARCH) || keep(CAP_DAC_OVERRIDE))) {
            sys::limit_capabilities(None)?;
        }
        Ok(changed)
    }
}

fn lower(resource: Resource, wanted: u64) -> nix::Result<()> {
    let allowed = wanted.min(getrlimit(resource)?.1);
    setrlimit(resource, allowed, allowed)
}

fn counts_tasks_by_namespace() -> bool {
    let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
    release.split('.').map_while(|number| number.parse().ok()).collect::<Vec<u32>>() >= vec![5, 14]
}

fn all_tasks() -> u64 {
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    load.split(['/', ' ']).nth(4).and_then(|count| count.parse().ok()).unwrap_or(1 << 15)
}
