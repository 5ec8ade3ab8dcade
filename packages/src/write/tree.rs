//! Puts a set of files on the disk all at once, and never in the place of anything.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};

use zip::write::SimpleFileOptions;

/// Begins the names of files that aren't finished yet.
const UNFINISHED: &str = ".gainsay-";

#[derive(Clone, Debug)]
pub struct File {
    /// A relative path, with `/` between its parts.
    pub name: String,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
    /// In a folder it is a link with this text, to a file of the same bytes. An archive has the bytes.
    pub link: Option<String>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: impl AsRef<[u8]>) -> File {
        File { name: name.into(), bytes: bytes.as_ref().to_vec(), is_executable: false, link: None }
    }

    pub fn script(name: &str, lines: &str) -> File {
        File { is_executable: true, ..File::new(name, format!("#!/bin/sh\n{lines}\n")) }
    }

    pub fn below(&self, dir: &str) -> File {
        File { name: format!("{dir}/{}", self.name), ..self.clone() }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("{} already exists, and gainsay overwrites nothing: name a new place", .0.display())]
    Taken(PathBuf),
    #[error("can't write {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

fn at(path: &Path) -> impl Fn(io::Error) -> WriteError {
    move |cause| WriteError::Io { path: path.to_path_buf(), cause }
}

/// A folder that is missing or empty, and perhaps an archive beside it that is missing.
#[derive(Clone, Debug)]
pub struct Destination {
    pub dir: PathBuf,
    pub archive: Option<PathBuf>,
}

impl Destination {
    /// Fails now for whatever would fail at the end.
    pub fn new(dir: &Path, with_archive: bool) -> Result<Destination, WriteError> {
        let is_there = |path: &Path| path.symlink_metadata().is_ok();
        if is_there(dir) && !fs::read_dir(dir).is_ok_and(|mut entries| entries.next().is_none()) {
            return Err(WriteError::Taken(dir.to_path_buf()));
        }
        let absolute = if is_there(dir) { dir.canonicalize() } else { std::path::absolute(dir) };
        let dir: PathBuf = absolute.map_err(at(dir))?.components().collect();
        let archive = with_archive.then(|| dir.with_added_extension("zip"));
        if let Some(taken) = archive.as_ref().filter(|archive| is_there(archive)) {
            return Err(WriteError::Taken(taken.clone()));
        }
        let existing = dir.ancestors().skip(1).find(|ancestor| is_there(ancestor)).unwrap_or(&dir);
        tempfile::tempfile_in(existing).map_err(at(&dir))?;
        Ok(Destination { dir, archive })
    }

    /// Writes beside the destination and then renames, so that it is either whole or absent.
    pub fn publish(&self, files: &[File]) -> Result<(), WriteError> {
        let parent = self.dir.parent().unwrap_or(&self.dir);
        fs::create_dir_all(parent).map_err(at(parent))?;
        let unfinished = |mode| {
            let mut builder = tempfile::Builder::new();
            builder.prefix(UNFINISHED).permissions(Permissions::from_mode(mode));
            builder
        };
        let staged = unfinished(0o777).tempdir_in(parent).map_err(at(&self.dir))?;
        for file in files {
            write(&staged.path().join(&file.name), file).map_err(at(&self.dir.join(&file.name)))?;
        }
        let zipped = self.archive.as_ref().map(|archive| {
            let mut zipped = unfinished(0o666).tempfile_in(parent).map_err(at(archive))?;
            zip(zipped.as_file_mut(), files).map_err(at(archive))?;
            Ok((zipped, archive))
        });
        let zipped = zipped.transpose()?;
        // The kernel refuses this if anything has appeared in the folder meanwhile.
        fs::rename(staged.path(), &self.dir).map_err(at(&self.dir))?;
        let _ = staged.keep();
        if let Some((zipped, archive)) = zipped {
            zipped.persist_noclobber(archive).map_err(|failed| at(archive)(failed.error))?;
        }
        Ok(())
    }
}

/// Puts new files into a folder that exists.
pub fn add_to(dir: &Path, files: &[File]) -> Result<(), WriteError> {
    files
        .iter()
        .try_for_each(|file| write(&dir.join(&file.name), file).map_err(at(&dir.join(&file.name))))
}

pub fn in_temporary_folder(files: &[File]) -> Result<tempfile::TempDir, WriteError> {
    let dir = tempfile::tempdir().map_err(at(&std::env::temp_dir()))?;
    add_to(dir.path(), files).map(|()| dir)
}

fn write(path: &Path, file: &File) -> io::Result<()> {
    if Path::new(&file.name).components().any(|part| !matches!(part, Component::Normal(_))) {
        return Err(io::Error::other("the name leads outside the folder"));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    if let Some(target) = &file.link {
        return symlink(target, path);
    }
    let mode = if file.is_executable { 0o777 } else { 0o666 };
    fs::File::options().write(true).create_new(true).mode(mode).open(path)?.write_all(&file.bytes)
}

/// The files lie at the archive's top, as DOMjudge expects, and all bear one date.
fn zip(archive: &mut fs::File, files: &[File]) -> io::Result<()> {
    let mut writer = zip::ZipWriter::new(archive);
    for file in files {
        let options = SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Deflated)
            .last_modified_time(zip::DateTime::default())
            .unix_permissions(if file.is_executable { 0o755 } else { 0o644 });
        writer.start_file(&file.name, options)?;
        writer.write_all(&file.bytes)?;
    }
    writer.finish()?;
    Ok(())
}
