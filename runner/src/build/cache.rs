//! Finished builds, stored by a digest of all that went into them.

use std::collections::HashSet;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, Once};
use std::time::{Duration, SystemTime};

use gainsay_core::files;
use gainsay_core::threads::lock;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::BuildError;
use crate::error::Doing;

const UNUSED_FOR: Duration = Duration::from_secs(14 * 24 * 3600);
/// The file in each entry that lists the others, so that damage is noticed.
const INVENTORY: &str = ".inventory";
/// How often a build that waits for another looks at its cancel flag.
const PATIENCE: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Key(Sha256);

impl Key {
    pub fn add(&mut self, part: impl AsRef<[u8]>) {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
    }

    /// Entries of earlier releases have no inventory, and other names.
    fn name(mut self) -> String {
        self.add(INVENTORY);
        format!("{:x}", self.0.finalize())[..32].to_owned()
    }
}

pub struct Cache {
    root: PathBuf,
    pruned: Once,
    /// The entries that threads of ours are looking at or filling.
    busy: Mutex<HashSet<PathBuf>>,
    freed: Condvar,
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
        Ok(Self {
            root: root.canonicalize()?,
            pruned: Once::new(),
            busy: Mutex::default(),
            freed: Condvar::new(),
            _temporary: temporary,
        })
    }

    /// The folder for `key`, which `fill` writes unless it is there and whole. Others see all of it or nothing.
    pub fn entry(
        &self,
        key: Key,
        cancel: &AtomicBool,
        fill: impl FnOnce(&Path) -> Result<(), BuildError>,
    ) -> Result<PathBuf, BuildError> {
        let entry = self.root.join(key.name());
        if is_whole(&entry) {
            // A folder that can't be marked as used is only built again sooner.
            let _ = File::open(&entry).and_then(|folder| folder.set_modified(SystemTime::now()));
            return Ok(entry);
        }
        let _turn = self.wait_for_turn(&entry, cancel)?;
        if is_whole(&entry) {
            return Ok(entry.clone());
        }
        self.pruned.call_once(|| self.prune());
        let draft = TempDir::new_in(&self.root).doing("write the build cache")?;
        fill(draft.path())?;
        let listed = fs::write(draft.path().join(INVENTORY), inventory(draft.path()));
        let placed = listed.and_then(|()| fs::rename(draft.path(), &entry)).or_else(|_| {
            // Either another gainsay was quicker, or the entry is damaged.
            if is_whole(&entry) {
                return Ok(());
            }
            self.discard(&entry);
            fs::rename(draft.path(), &entry)
        });
        placed.doing("write the build cache")?;
        Ok(entry.clone())
    }

    /// A place for a file that lasts until it is pruned.
    pub fn file(&self, key: Key) -> PathBuf {
        self.root.join(key.name())
    }

    /// Leaves a mark for later commands, and tells whether an earlier one had.
    pub fn mark(&self, key: Key) -> bool {
        let made = File::create_new(self.file(key));
        made.is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
    }

    /// A short text that is slow to find out.
    pub fn note(&self, key: Key, find: impl FnOnce() -> Option<String>) -> Option<String> {
        let write = |draft: &Path| {
            let text = find().ok_or(BuildError::Cancelled)?;
            Ok(fs::write(draft.join("note"), text).doing("write the build cache")?)
        };
        fs::read_to_string(self.entry(key, &AtomicBool::new(false), write).ok()?.join("note")).ok()
    }

    /// Two threads that want one entry would only do the same work more slowly.
    fn wait_for_turn<'a>(
        &'a self,
        entry: &'a Path,
        cancel: &AtomicBool,
    ) -> Result<Turn<'a>, BuildError> {
        let mut busy = lock(&self.busy);
        while !busy.insert(entry.to_owned()) {
            if cancel.load(Ordering::Relaxed) {
                return Err(BuildError::Cancelled);
            }
            busy = self.freed.wait_timeout(busy, PATIENCE).unwrap_or_else(|e| e.into_inner()).0;
        }
        Ok(Turn { cache: self, entry })
    }

    /// Moves it away first, so that no one finds half an entry.
    fn discard(&self, entry: &Path) {
        if let Ok(bin) = TempDir::new_in(&self.root) {
            let _ = fs::rename(entry, bin.path().join("old"));
        }
    }

    fn prune(&self) {
        for entry in fs::read_dir(&self.root).into_iter().flatten().flatten() {
            let age = entry
                .metadata()
                .and_then(|folder| folder.modified())
                .ok()
                .and_then(|used| used.elapsed().ok());
            if age > Some(UNUSED_FOR) {
                self.discard(&entry.path());
            }
        }
    }
}

struct Turn<'a> {
    cache: &'a Cache,
    entry: &'a Path,
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        lock(&self.cache.busy).remove(self.entry);
        self.cache.freed.notify_all();
    }
}

fn is_whole(entry: &Path) -> bool {
    fs::read_to_string(entry.join(INVENTORY)).is_ok_and(|listed| listed == inventory(entry))
}

/// Any write moves a file's time, so there is no need to read a precompiled header's 100 MB.
fn inventory(entry: &Path) -> String {
    let line = |path: PathBuf| {
        let file = fs::metadata(&path).ok()?;
        let state = (file.len(), file.mode(), file.modified().ok());
        Some(format!("{:?} {state:?}\n", path.strip_prefix(entry).ok()?))
    };
    files::reachable(entry).filter_map(line).collect()
}

/// Copies the regular files under `from`, all as executable: a sandboxed build can't change modes.
pub fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    // The scratch folder is the compiler's home too, where it keeps caches and settings.
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() != 1 || ![".cache", ".config"].iter().any(|name| entry.file_name() == *name)
    };
    for entry in walkdir::WalkDir::new(from).into_iter().filter_entry(is_wanted) {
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
