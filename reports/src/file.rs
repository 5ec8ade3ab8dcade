//! Writing a report to a file.

use std::fs;
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

/// What the page, the XML and the spreadsheet each have in their first lines.
const SIGNATURES: [&str; 3] =
    ["default-src 'none'; style-src", "<testsuites name=\"gainsay", "\"solution\",\"verdict\","];
const SIGNATURE_BYTES: u64 = 512;

/// Whether there is a file that a report would replace. A device or a pipe is written to instead.
pub fn is_replaced(path: &Path) -> bool {
    path.is_file() && !["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|d| path.starts_with(d))
}

/// Whether gainsay wrote the file.
pub fn is_report(path: &Path) -> bool {
    let mut start = Vec::new();
    let mut read = |file: fs::File| file.take(SIGNATURE_BYTES).read_to_end(&mut start);
    is_replaced(path)
        && fs::File::open(path).and_then(&mut read).is_ok()
        && SIGNATURES.iter().any(|signature| String::from_utf8_lossy(&start).contains(signature))
}

/// Whether a report written to one path would replace that at the other. Neither need exist.
pub fn is_same(one: &Path, other: &Path) -> bool {
    (is_replaced(one) || !one.exists()) && resolved(one) == resolved(other)
}

/// Without links and dots, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        match part {
            Component::ParentDir => drop(place.pop()),
            part => place.push(part),
        }
        place = fs::canonicalize(&place).unwrap_or(place);
    }
    place
}

/// A reader sees the old file or the new one, never a part.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.is_some() && !is_replaced(path) {
        return fs::OpenOptions::new().append(true).open(path)?.write_all(text.as_bytes());
    }
    let path = resolved(path);
    let dir = path.parent().unwrap_or(&path);
    fs::create_dir_all(dir)?;
    let permissions = old.map_or(fs::Permissions::from_mode(0o666), |old| old.permissions());
    let mut file = tempfile::Builder::new().permissions(permissions).tempfile_in(dir)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}
