//! Users' programs as a package holds them.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use gainsay_core::files::{self, FileError, HEADERS, has_extension};
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fault::Fault;
use gainsay_runner::Recipe;

use crate::read::{Folder, LANGUAGES, Purpose};
use crate::write::{File, Program, legal_name};

const JUDGE_FLAG: &str = "#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n";

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn copy(path: &Path, name: String) -> Result<File, FileError> {
    let is_executable = path.metadata().is_ok_and(|file| file.permissions().mode() & 0o100 != 0);
    Ok(File { name, bytes: files::read(path)?, is_executable, link: None })
}

/// Every file below a folder, under its name within it.
pub fn contents(dir: &Path) -> Result<Vec<File>, FileError> {
    let name = |path: &Path| path.strip_prefix(dir).unwrap_or(path).display().to_string();
    files::below(dir)?.iter().map(|path| copy(path, name(path))).collect()
}

/// A program with the headers and modules that it names, so that it builds where it lies.
pub fn gather(
    folder: Option<&Folder>,
    path: &Path,
    purpose: Purpose,
    context: &Context,
) -> Result<Program, Error> {
    let (scratch, name) = (tempfile::tempdir().map_err(Fault::jury)?, legal_name(&file_name(path)));
    let is_templated = |folder: &&Folder| !folder.constants.is_empty() || folder.params.is_some();
    let staged =
        folder.filter(is_templated).map(|f| f.stage(path, purpose, scratch.path())).transpose()?;
    let path = staged.as_deref().unwrap_or(path);
    if path.is_dir() {
        return Ok(Program::Folder(name, contents(path)?));
    }
    let include = folder.map(|folder| folder.include.clone()).unwrap_or_default();
    let root = staged.as_ref().map(|_| scratch.path().to_path_buf());
    let sources =
        context.runner()?.sources(Recipe { include, root, ..path.into() }).unwrap_or_default();
    let own: Vec<File> = sources.into_iter().map(|(name, bytes)| File::new(name, bytes)).collect();
    Ok(match &own[..] {
        [only] if has_extension(path, &["java"]) => Program::File(only.clone()),
        [] | [_] => Program::File(copy(path, name)?),
        _ => {
            Program::Folder(name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).to_string(), own)
        }
    })
}

/// gainsay defines `ONLINE_JUDGE`, and a package's judge may not. So the source says it itself.
pub fn without_judge_flag(mut program: Program) -> Program {
    let names_it = |file: &File| String::from_utf8_lossy(&file.bytes).contains("ONLINE_JUDGE");
    let is_used = program.files().iter().any(names_it);
    for file in program.files_mut().iter_mut().filter(|_| is_used) {
        let (path, bytes) = (Path::new(&file.name), &file.bytes);
        if has_extension(path, &[LANGUAGES[0].1, LANGUAGES[1].1].concat()) {
            file.bytes =
                [JUDGE_FLAG.as_bytes(), bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)]
                    .concat();
        } else if let Ok(text) = str::from_utf8(bytes).map(str::to_string)
            && has_extension(path, &["java"])
        {
            let text = text.replace("System.getProperty(\"ONLINE_JUDGE\")", "\"true\"");
            file.bytes = text.replace("Boolean.getBoolean(\"ONLINE_JUDGE\")", "true").into_bytes();
        }
    }
    program
}

/// A package's `include/`: what every submission in a language is built with.
pub fn included(folder: Option<&Folder>) -> Result<Vec<File>, FileError> {
    let Some(folder) = folder else { return Ok(Vec::new()) };
    let own = Some(folder.root.join("include")).filter(|dir| folder.is_icpc() && dir.is_dir());
    let mut files = own.as_deref().map(contents).transpose()?.unwrap_or_default();
    for (code, extensions) in LANGUAGES {
        let is_source = |path: &&PathBuf| has_extension(path, extensions);
        let is_header =
            |path: &&PathBuf| matches!(code, "c" | "cpp") && has_extension(path, &HEADERS);
        for path in folder.graders.iter().filter(|path| is_source(path) || is_header(path)) {
            files.push(copy(path, format!("{code}/{}", file_name(path)))?);
        }
    }
    Ok(files.iter().map(|file| file.below("include")).collect())
}
