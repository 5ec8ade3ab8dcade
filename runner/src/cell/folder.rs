//! The files that go into a scratch folder and come out of it.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path};

use crate::run::Request;

/// The program may run as another user. The folder around these files is private.
fn open_to_all() -> Permissions {
    Permissions::from_mode(0o777)
}

fn is_inside(name: &Path) -> bool {
    name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

pub fn put_files(folder: &Path, files: &[(&str, &[u8])]) -> io::Result<()> {
    for &(name, contents) in files {
        if !is_inside(Path::new(name)) {
            return Err(io::Error::other(format!(
                "{name} is not a name inside the working folder"
            )));
        }
        for (slash, _) in name.match_indices('/') {
            let parent = folder.join(&name[..slash]);
            match fs::create_dir(&parent) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                made => made.and_then(|()| fs::set_permissions(&parent, open_to_all()))?,
            }
        }
        if !name.ends_with('/') {
            let mut file = File::create(folder.join(name))?;
            file.write_all(contents)?;
            file.set_permissions(open_to_all())?;
        }
    }
    Ok(())
}

/// Each wanted regular file that no link leads to. Nothing may be running in the folder.
pub fn collect(folder: &Path, request: &Request) -> Vec<Option<Vec<u8>>> {
    let read = |name: &Path| {
        let kind =
            |part: &Path| fs::symlink_metadata(folder.join(part)).map(|found| found.file_type());
        let mut parents = name.ancestors().skip(1).filter(|part| !part.as_os_str().is_empty());
        let plain = parents.all(|part| kind(part).is_ok_and(|kind| kind.is_dir()))
            && kind(name).ok()?.is_file();
        (is_inside(name) && plain).then(|| start_of(&folder.join(name), request.limits.output))?
    };
    request.collect.iter().map(|name| read(Path::new(name))).collect()
}

/// The regular files that the request neither gave nor wanted, until they pass the output limit together.
pub fn written(folder: &Path, request: &Request) -> Vec<(String, Vec<u8>)> {
    let mut room = Some(request.limits.output);
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let read = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(folder).ok()?.to_str()?;
        if request.collect.contains(&name) || request.files.iter().any(|file| file.0 == name) {
            return None;
        }
        let contents = start_of(entry.path(), room?)?;
        room = room?.checked_sub(contents.len() as u64);
        Some((name.to_owned(), contents))
    };
    entries.filter(|entry| entry.file_type().is_file()).filter_map(read).collect()
}

/// One byte more than `limit` tells that the file is longer.
fn start_of(path: &Path, limit: u64) -> Option<Vec<u8>> {
    let mut contents = Vec::new();
    File::open(path).ok()?.take(limit.saturating_add(1)).read_to_end(&mut contents).ok()?;
    Some(contents)
}

/// Removes all that is in the folder, even what a program has locked itself out of.
pub fn empty(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_type()?.is_dir() {
            fs::remove_file(entry.path())?;
        } else if fs::remove_dir_all(entry.path()).is_err() {
            fs::set_permissions(entry.path(), open_to_all())?;
            empty(&entry.path())?;
            fs::remove_dir(entry.path())?;
        }
    }
    Ok(())
}
