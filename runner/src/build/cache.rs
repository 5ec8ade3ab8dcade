//! Finished builds, stored by a digest of all that went into them.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};
use tempfile::TempDir;

const UNUSED_FOR: Duration = Duration::from_secs(14 * 24 * 3600);

#[derive(Default)]
pub struct Key(Sha256);

impl Key {
    pub fn add(&mut self, part: impl AsRef<[u8]>) {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
    }
}

pub struct Cache {
    root: PathBuf,
    pruned: Once,
    _temporary: Option<TempDir>,
}

impl Cache {
    /// Opens the given or the usual folder, or a temporary one if that can't be written.
    pub fn open(wanted: Option<PathBuf>) -> io::Result<Self> {
        let usual = || {
            let base = std::env::var_os("XDG_CACHE_HOME")
                .map(PathBuf::from)
                .filter(|base| base.is_absolute());
            Some(base.or_else(|| Some(std::env::home_dir()?.join(".cache")))?.join("gainsay"))
        };
        let writable = |root: &PathBuf| {
            fs::DirBuilder::new().recursive(true).mode(0o700).create(root).is_ok()
                && TempDir::new_in(root).is_ok()
        };
        let (root, temporary) =
            match wanted.or_else(usual).map(|root| root.join("builds")).filter(writable) {
                Some(root) => (root, None),
                None => {
                    let folder = tempfile::Builder::new()
                        .permissions(Permissions::from_mode(0o700))
                        .tempdir()?;
                    (folder.path().to_owned(), Some(folder))
                }
            };
        Ok(Self { root: root.canonicalize()?, pruned: Once::new(), _temporary: temporary })
    }

    /// The folder for `key`, which `fill` writes if it isn't there. Others see all of it or nothing.
    pub fn entry<E>(
        &self,
        key: Key,
        fill: impl FnOnce(&Path) -> Result<(), E>,
    ) -> io::Result<Result<PathBuf, E>> {
        let entry = self.root.join(&format!("{:x}", key.0.finalize())[..32]);
        if let Ok(folder) = File::open(&entry) {
            // A folder that can't be marked as used is only built again sooner.
            let _ = folder.set_modified(SystemTime::now());
            return Ok(Ok(entry));
        }
        self.pruned.call_once(|| self.prune());
        let draft = TempDir::new_in(&self.root)?;
        if let Err(error) = fill(draft.path()) {
            return Ok(Err(error));
        }
        match fs::rename(draft.path(), &entry) {
            Err(error) if !entry.is_dir() => Err(error),
            _ => Ok(Ok(entry)),
        }
    }

    fn prune(&self) {
        for entry in fs::read_dir(&self.root).into_iter().flatten().flatten() {
            let age = entry
                .metadata()
                .and_then(|folder| folder.modified())
                .ok()
                .and_then(|used| used.elapsed().ok());
            if age > Some(UNUSED_FOR)
                && let Ok(bin) = TempDir::new_in(&self.root)
            {
                // Moved first, so that no one finds half an entry.
                let _ = fs::rename(entry.path(), bin.path().join("old"));
            }
        }
    }
}

/// Copies the regular files under `from`, all as executable: a sandboxed build can't change modes.
pub fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_file() {
            fs::copy(entry.path(), &target)?;
            fs::set_permissions(&target, Permissions::from_mode(0o755))?;
        } else if entry.file_type().is_dir() {
            fs::create_dir_all(&target)?;
        }
    }
    Ok(())
}
