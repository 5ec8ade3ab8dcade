//! Writing a report to a file.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// A reader sees the old file or the new one, never a part.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device or a pipe, such as /dev/stdout, is written to and not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) || path.starts_with("/dev/stdout") {
        return fs::OpenOptions::new().append(true).open(path)?.write_all(text.as_bytes());
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let dir = path.parent().unwrap_or(&path);
    fs::create_dir_all(dir)?;
    let permissions = old.map_or(fs::Permissions::from_mode(0o666), |old| old.permissions());
    let mut file = tempfile::Builder::new().permissions(permissions).tempfile_in(dir)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}
