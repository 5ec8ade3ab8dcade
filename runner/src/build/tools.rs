//! Finds the real compiler or interpreter behind a name, and the folders that it needs.

use std::collections::HashMap;
use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, OnceLock};

use gainsay_core::threads::lock;

use super::cache::{Cache, Key};

/// What a toolchain keeps under its prefix. The prefix itself may be a folder of the user's.
const PARTS: [&str; 8] =
    ["bin", "lib", "lib32", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];

#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    pub readable: Vec<PathBuf>,
}

impl Tool {
    /// Changes when the tool is replaced.
    pub fn stamp(&self) -> String {
        stamp(&self.path)
    }

    pub fn conda_prefix(&self) -> Option<&str> {
        self.path.ancestors().nth(2).filter(|prefix| prefix.join("conda-meta").is_dir())?.to_str()
    }

    /// The number of the JDK that the tool is part of, such as 17.
    pub fn java_release(&self) -> Option<u32> {
        let real = self.path.canonicalize().ok()?;
        let text = fs::read_to_string(real.ancestors().nth(2)?.join("release")).ok()?;
        text.split_once("JAVA_VERSION=\"")?.1.split(['.', '-', '"']).next()?.parse().ok()
    }
}

pub fn stamp(path: &Path) -> String {
    let state =
        fs::metadata(path).map(|file| (file.ino(), file.len(), file.ctime(), file.ctime_nsec()));
    format!("{path:?} {:?}", state.ok())
}

/// Remembers each search, since asking a shim can take 200 ms.
#[derive(Default)]
pub struct Tools(Mutex<HashMap<String, Arc<OnceLock<Option<Tool>>>>>);

impl Tools {
    pub fn find(&self, name: &str, cache: &Cache) -> Option<Tool> {
        let slot = lock(&self.0).entry(name.to_owned()).or_default().clone();
        slot.get_or_init(|| locate(name, cache)).clone()
    }
}

fn locate(name: &str, cache: &Cache) -> Option<Tool> {
    // The checktestdata package on PyPI calls its program pyctd.
    let found = on_path(name).or_else(|| on_path("pyctd").filter(|_| name == "checktestdata"))?;
    let file_name = found.file_name()?.to_str()?;
    let mut prefixes = Vec::new();
    let path = if file_name.starts_with("python") || file_name.starts_with("pypy") {
        let answer = ask_python(&found, cache)?;
        prefixes.extend(answer.lines().nth(1).map(PathBuf::from));
        PathBuf::from(answer.lines().next()?)
    } else if file_name == "rustc" {
        Path::new(ask(&found, &["--print", "sysroot"])?.lines().next()?).join("bin/rustc")
    } else if matches!(file_name, "java" | "javac") && is_script(&found) {
        let answer =
            ask(&found.with_file_name("java"), &["-XshowSettings:properties", "-version"])?;
        let home = answer.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
        Path::new(home).join("bin").join(file_name)
    } else {
        found.clone()
    };
    let real = path.canonicalize().ok()?;
    let in_bin = [&path, &real].map(|file| file.parent().filter(|folder| folder.ends_with("bin")));
    prefixes.extend(in_bin.into_iter().flatten().filter_map(Path::parent).map(Path::to_owned));
    prefixes.retain(|prefix| Some(prefix) != env::home_dir().as_ref());
    let mut readable: Vec<_> = prefixes.iter().flat_map(|prefix| parts(prefix)).collect();
    if file_name == "go" {
        // Its library is compiled from the sources beside it.
        readable.extend(
            real.ancestors()
                .nth(2)
                .filter(|root| root.join("src/fmt").is_dir())
                .map(Path::to_owned),
        );
    }
    readable.extend(python_of(&real, cache).into_iter().flat_map(|python| python.readable));
    readable.extend([path.clone(), real]);
    Some(Tool { path, readable })
}

/// Its real path and its prefix. The answer is kept between commands where we know all that it depends on.
fn ask_python(python: &Path, cache: &Cache) -> Option<String> {
    let find =
        || ask(python, &["-E", "-c", "import sys; print(sys.executable); print(sys.exec_prefix)"]);
    let (root, real) = (python.ancestors().nth(2)?, python.canonicalize().ok()?);
    let mut settings = vec![python.to_owned(), root.join("pyvenv.cfg")];
    let mut key = Key::default();
    if is_script(python) && root.join("shims").is_dir() && root.join("versions").is_dir() {
        // pyenv chooses by these.
        let here = env::current_dir().ok()?;
        settings.extend(
            here.ancestors()
                .map(|folder| folder.join(".python-version"))
                .filter(|file| file.exists()),
        );
        settings.extend(["version", "versions"].map(|name| root.join(name)));
        key.add(format!("{:?}", ["PYENV_VERSION", "PYENV_DIR", "PATH"].map(env::var_os)));
    } else if is_script(python) || !real.file_name()?.as_encoded_bytes().starts_with(b"py") {
        return find();
    }
    settings.iter().for_each(|file| key.add(stamp(file)));
    cache.note(key, find).or_else(find)
}

/// The Python that starts a tool which pip installed.
fn python_of(script: &Path, cache: &Cache) -> Option<Tool> {
    let text = is_script(script).then(|| fs::read_to_string(script).ok())??;
    let interpreter = Path::new(text.lines().next()?[2..].split_whitespace().next()?);
    let is_python = interpreter.file_name()?.to_str()?.starts_with("python");
    (is_python && !is_script(interpreter)).then(|| locate(interpreter.to_str()?, cache))?
}

fn on_path(name: &str) -> Option<PathBuf> {
    let runnable = |path: &PathBuf| {
        // A compiler cache only stands in for the compiler further along the PATH.
        fs::metadata(path)
            .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
            && path.canonicalize().is_ok_and(|real| !real.ends_with("ccache"))
    };
    let found = if name.contains('/') {
        Some(PathBuf::from(name)).filter(runnable)
    } else {
        env::split_paths(&env::var_os("PATH")?)
            .filter(|folder| folder.is_absolute())
            .map(|folder| folder.join(name))
            .find(runnable)
    };
    std::path::absolute(found?).ok()
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}

fn ask(tool: &Path, args: &[&str]) -> Option<String> {
    let output = Command::new(tool).args(args).stdin(Stdio::null()).output().ok()?;
    output
        .status
        .success()
        .then(|| String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
}

fn parts(prefix: &Path) -> Vec<PathBuf> {
    entries(prefix, |name| PARTS.contains(&name) || name.contains("-linux-"))
}

fn entries(folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_str().is_some_and(&wanted))
        .map(|entry| entry.path())
        .collect()
}

/// The system's programs and libraries, which every program may read.
pub fn system() -> Vec<PathBuf> {
    let settings =
        ["ld.so.", "ld-musl", "alternatives", "java", "python", "crypto-policies", "localtime"];
    let mut paths =
        entries(Path::new("/etc"), |name| settings.iter().any(|start| name.starts_with(start)));
    paths.extend(
        ["/", "/usr", "/usr/local"].into_iter().flat_map(|prefix| parts(Path::new(prefix))),
    );
    paths.extend(["/usr/share", "/nix/store"].map(PathBuf::from));
    paths
}
