//! Users' programs as a package holds them, in wrappers where they follow other conventions.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gainsay_packages::read::Purpose;
use gainsay_packages::write::{File, Program, legal_name};

use crate::files::{self, HEADERS};
use crate::setting::Cast;

const C_FAMILY: [&str; 5] = ["c", "cc", "cpp", "cxx", "c++"];

/// Runs a validator that accepts with 0 or 42. Test groups' flags aren't meant for it.
pub const AS_INPUT_VALIDATOR: &str = "\
program
case $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac";

/// Runs a testlib checker, which takes the output as a file and rejects with 1, 2 or 8.
pub const AS_OUTPUT_VALIDATOR: &str = "\
cat > \"$3/output\"
program \"$1\" \"$3/output\" \"$2\" 2> \"$3/judgemessage.txt\"
status=$?
rm \"$3/output\"
case $status in 0) exit 42 ;; 1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;; esac";

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn copy(path: &Path, name: String) -> Result<File> {
    let is_executable = path.metadata()?.permissions().mode() & 0o100 != 0;
    Ok(File { name, bytes: files::read(Some(path))?, is_executable })
}

/// Every file below a folder, under its name within it.
pub fn contents(dir: &Path) -> Result<Vec<File>> {
    let name = |path: &Path| path.strip_prefix(dir).unwrap_or(path).display().to_string();
    files::below(dir)?.iter().map(|path| copy(path, name(path))).collect()
}

/// A program with the headers that it includes, so that it builds where it lies.
pub fn gather(cast: &Cast, path: &Path, purpose: Purpose) -> Result<Program> {
    let scratch = tempfile::tempdir()?;
    let name = legal_name(&file_name(path));
    let is_templated = |folder: &&gainsay_packages::read::Folder| !folder.constants.is_empty();
    let staged = cast
        .subject
        .folder
        .as_ref()
        .filter(is_templated)
        .map(|f| f.stage(path, purpose, scratch.path()));
    let path = &staged.transpose()?.unwrap_or_else(|| path.to_path_buf());
    let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_string();
    let mut own = if path.is_dir() { contents(path)? } else { vec![copy(path, name.clone())?] };
    let beside = path.parent().filter(|_| !path.is_dir()).map(Path::to_path_buf);
    let places: Vec<PathBuf> =
        beside.into_iter().chain(cast.args.problem_args.include.clone()).collect();
    let mut next = 0;
    while let Some(file) = own.get(next) {
        for header in included(file) {
            let found = places.iter().map(|dir| dir.join(&header)).find(|path| path.is_file());
            if let Some(found) = found.filter(|_| own.iter().all(|file| file.name != header)) {
                own.push(copy(&found, header)?);
            }
        }
        next += 1;
    }
    Ok(match (path.is_dir(), own.len()) {
        (true, _) => Program::Folder(name, own),
        (false, 1) => Program::File(own.remove(0)),
        (false, _) => Program::Folder(stem(&name), own),
    })
}

/// The headers that a C or C++ file names, but for any outside the folders that a build may read.
fn included(file: &File) -> Vec<String> {
    if !files::has_extension(Path::new(&file.name), &[&HEADERS[..], &C_FAMILY].concat()) {
        return Vec::new();
    }
    let header = |line: &str| {
        let named = line.trim().strip_prefix('#')?.trim().strip_prefix("include")?.trim();
        let name = named.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        let is_inside = !name.starts_with('/') && !name.split('/').any(|part| part == "..");
        (is_inside && files::has_extension(Path::new(name), &HEADERS)).then(|| name.to_string())
    };
    String::from_utf8_lossy(&file.bytes).lines().filter_map(header).collect()
}

/// The program in a folder with `build` and `run` scripts. In `lines`, `program` calls it.
pub fn wrapped(program: Program, lines: &str) -> Result<Program> {
    let name = program.name().split('.').next().unwrap_or_default().to_string();
    let mut own = match program {
        Program::File(file) => vec![file],
        Program::Folder(_, files) => files,
    };
    let sources = |extensions: &[&str]| {
        let names = own.iter().map(|file| file.name.as_str());
        let names: Vec<&str> =
            names.filter(|n| files::has_extension(Path::new(n), extensions)).collect();
        (!names.is_empty()).then(|| crate::terminal::command_line(names))
    };
    let built = "\"$here/built\"".to_string();
    let is_one = own.len() == 1;
    let (build, call) = if let Some(cpp) = sources(&C_FAMILY[1..]) {
        (format!("c++ -O2 -std=gnu++20 -I. -o built {cpp}"), built)
    } else if let Some(c) = sources(&["c"]) {
        (format!("cc -O2 -I. -o built {c} -lm"), built)
    } else if let Some(rust) = sources(&["rs"]).filter(|_| is_one) {
        (format!("rustc -O --edition 2021 --crate-name built -o built {rust}"), built)
    } else if let Some(python) = sources(&["py", "py3"]).filter(|_| is_one) {
        ("true".to_string(), format!("python3 \"$here\"/{python}"))
    } else if let Some(java) = sources(&["java"]).filter(|_| is_one) {
        ("true".to_string(), format!("java \"$here\"/{java}"))
    } else {
        bail!(
            "{name} can't go into a package: write it in C, C++, or one Rust, Python or Java file"
        );
    };
    own.push(File::script("build", &build));
    let run = format!("here=$(dirname \"$0\")\nprogram() {{ {call} \"$@\"; }}\n{lines}");
    own.push(File::script("run", &run));
    Ok(Program::Folder(name, own))
}
