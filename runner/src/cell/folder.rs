//! The files that go into a scratch folder and come out of it.

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path};

use crate::run::MIB;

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

/// The start of each named regular file that no link leads to. Nothing may be running in the folder.
pub fn collect(folder: &Path, names: &[&str]) -> Vec<Option<Vec<u8>>> {
    let read = |name: &Path| {
        let kind =
            |part: &Path| fs::symlink_metadata(folder.join(part)).map(|found| found.file_type());
        let mut parents = name.ancestors().skip(1).filter(|part| !part.as_os_str().is_empty());
        let plain = parents.all(|part| kind(part).is_ok_and(|kind| kind.is_dir()))
            && kind(name).ok()?.is_file();
        let file = (is_inside(name) && plain).then(|| File::open(folder.join(name)))?.ok()?;
        let mut contents = Vec::new();
        file.take(MIB).read_to_end(&mut contents).ok().map(|_| contents)
    };
    names.iter().map(|name| read(Path::new(name))).collect()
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
