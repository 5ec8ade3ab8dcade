//! A cell is where programs run, one at a time: a scratch folder, limits and, on Linux, a sandbox.

mod abridged;
mod folder;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod plain;
mod policy;
mod usage;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use crate::{End, Error, Limits, Request};
pub(crate) use folder::put_files;
#[cfg(target_os = "linux")]
pub(crate) use linux::{Cell, Party, relay};
#[cfg(not(target_os = "linux"))]
pub(crate) use plain::{Cell, Party, relay};
pub use policy::Isolation;
pub(crate) use policy::{Method, Policy};

impl Isolation {
    /// The first of `choices` under which a trial program really runs.
    pub(crate) fn first_working(choices: &[Self], system: &[PathBuf]) -> Result<Self, Error> {
        let mut causes = Vec::new();
        for &isolation in choices {
            let policy = Policy::new(isolation, system.to_vec());
            let cancel = AtomicBool::new(false);
            let request = Request::new(b"", Limits::default(), &cancel);
            let command = ["/bin/sh", "-c", ":"].map(String::from);
            let cause = match Cell::open(&policy, &request)
                .and_then(|mut cell| cell.run(&command, &request))
            {
                Ok(run) if run.end == End::Exited(0) => return Ok(isolation),
                Ok(run) => format!("a trial program ended as {:?}", run.end),
                Err(error) => error.to_string(),
            };
            causes.push(format!("{isolation:?}: {cause}"));
        }
        Err(Error::NoIsolation { cause: causes.join("; ") })
    }
}
