//! Users' programs as a package holds them, in wrappers where they follow other conventions.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use gainsay_core::files;
use gainsay_core::text::command_line;
use gainsay_harness::context::Error;
use gainsay_harness::fault::Fault;

use super::setup::Setup;
use crate::read::{Folder, Purpose};
use crate::write::{File, Program, legal_name};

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

fn copy(path: &Path, name: String) -> Result<File, Error> {
    let is_executable = path.metadata().is_ok_and(|file| file.permissions().mode() & 0o100 != 0);
    Ok(File { name, bytes: files::read(path)?, is_executable })
}

/// Every file below a folder, under its name within it.
pub fn contents(dir: &Path) -> Result<Vec<File>, Error> {
    let name = |path: &Path| path.strip_prefix(dir).unwrap_or(path).display().to_string();
    files::below(dir)?.iter().map(|path| copy(path, name(path))).collect()
}

/// A program with the headers and modules that it names, so that it builds where it lies.
pub fn gather(setup: &Setup, path: &Path, purpose: Purpose) -> Result<Program, Error> {
    let (scratch, name) = (tempfile::tempdir().map_err(Fault::jury)?, legal_name(&file_name(path)));
    let is_templated = |folder: &&Folder| !folder.constants.is_empty();
    let staged = setup
        .task
        .folder
        .as_ref()
        .filter(is_templated)
        .map(|f| f.stage(path, purpose, scratch.path()));
    let path = &staged.transpose()?.unwrap_or_else(|| path.to_path_buf());
    if path.is_dir() {
        return Ok(Program::Folder(name, contents(path)?));
    }
    let sources = setup.context.runner()?.sources(path).unwrap_or_default();
    let own: Vec<File> = sources.into_iter().map(|(name, bytes)| File::new(name, bytes)).collect();
    Ok(match &own[..] {
        [only] if files::has_extension(path, &["java"]) => Program::File(only.clone()),
        [] | [_] => Program::File(copy(path, name)?),
        _ => {
            Program::Folder(name.rsplit_once('.').map_or(&*name, |(stem, _)| stem).to_string(), own)
        }
    })
}

/// The program in a folder with `build` and `run` scripts. In `lines`, `program` calls it.
pub fn wrapped(program: Program, lines: &str) -> Result<Program, Error> {
    let name = program.name().split('.').next().unwrap_or_default().to_string();
    let mut own = match program {
        Program::File(file) => vec![file],
        Program::Folder(_, files) => files,
    };
    let sources = |extensions: &[&str]| {
        let names = own.iter().map(|file| file.name.as_str());
        let names: Vec<&str> =
            names.filter(|n| files::has_extension(Path::new(n), extensions)).collect();
        (!names.is_empty()).then(|| command_line(names))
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
        return Err(Error::Invalid(format!(
            "{name} can't go into a package: write it in C, C++, or one Rust, Python or Java file"
        )));
    };
    own.push(File::script("build", &build));
    let run = format!("here=$(dirname \"$0\")\nprogram() {{ {call} \"$@\"; }}\n{lines}");
    own.push(File::script("run", &run));
    Ok(Program::Folder(name, own))
}
