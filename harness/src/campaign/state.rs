//! A state folder: the ledgers of its campaigns in one file that is replaced whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::ledger::Ledger;

const FORMAT: u32 = 1;
const FILE: &str = "state.json";

#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error("{0} is in use by another gainsay process")]
    Busy(PathBuf),
    #[error("{0} holds no campaign state")]
    Missing(PathBuf),
    #[error("{path} is damaged: {cause}")]
    Damaged { path: PathBuf, cause: serde_json::Error },
    #[error("{path} has format {format}, which needs a newer gainsay")]
    Newer { path: PathBuf, format: u32 },
    #[error("{path}: {cause}")]
    Io { path: PathBuf, cause: io::Error },
}

#[derive(Serialize, Deserialize)]
struct Stored<L> {
    format: u32,
    campaigns: L,
}

/// A state folder that this process alone may write. The kernel frees the lock when it ends.
pub struct StateDir {
    dir: PathBuf,
    _lock: File,
    pub ledgers: Vec<Ledger>,
}

impl StateDir {
    pub fn open(dir: &Path) -> Result<StateDir, StateError> {
        let io = |cause| StateError::Io { path: dir.to_path_buf(), cause };
        fs::create_dir_all(dir).map_err(io)?;
        let lock = File::options().append(true).create(true).open(dir.join("lock")).map_err(io)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StateError::Busy(dir.to_path_buf()),
            TryLockError::Error(error) => io(error),
        })?;
        let ledgers = match read(dir) {
            Err(StateError::Missing(_)) => Vec::new(),
            ledgers => ledgers?,
        };
        Ok(StateDir { dir: dir.to_path_buf(), _lock: lock, ledgers })
    }

    /// Adds a ledger, or replaces the one with its key.
    pub fn put(&mut self, ledger: &Ledger) {
        match self.ledgers.iter_mut().find(|stored| stored.key == ledger.key) {
            Some(stored) => stored.clone_from(ledger),
            None => self.ledgers.push(ledger.clone()),
        }
    }

    pub fn save(&self) -> Result<(), StateError> {
        let (path, next) = (self.dir.join(FILE), self.dir.join("state.json.next"));
        let write = || {
            let text = serde_json::to_vec(&Stored { format: FORMAT, campaigns: &self.ledgers })?;
            let mut file = File::create(&next)?;
            file.write_all(&text)?;
            file.sync_all()?;
            fs::rename(&next, &path)
        };
        write().map_err(|cause| StateError::Io { path: path.clone(), cause })
    }
}

/// The ledgers as last saved. A campaign may be running meanwhile.
pub fn read(dir: &Path) -> Result<Vec<Ledger>, StateError> {
    let path = dir.join(FILE);
    let bytes = fs::read(&path).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => StateError::Missing(dir.to_path_buf()),
        _ => StateError::Io { path: path.clone(), cause },
    })?;
    let text = gainsay_core::text::decode(&bytes);
    let damaged = |cause| StateError::Damaged { path: path.clone(), cause };
    let header: Stored<Option<serde::de::IgnoredAny>> =
        serde_json::from_str(&text).map_err(damaged)?;
    if header.format > FORMAT {
        return Err(StateError::Newer { path, format: header.format });
    }
    Ok(serde_json::from_str::<Stored<Vec<Ledger>>>(&text).map_err(damaged)?.campaigns)
}
