//! The peer `stressed`: installing it, building programs for it, and calling it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

const VERSION: &str = "1.1.2";

pub fn install() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("stressed-{VERSION}"));
    let peer = root.join("bin/stressed");
    if !peer.exists() {
        eprintln!("installing stressed {VERSION}");
        let install = ["install", "stressed", "--version", VERSION, "--root"];
        run(Command::new(env!("CARGO")).args(install).arg(&root))?;
    }
    Ok(peer)
}

/// The call that tries so many cases on the executables.
pub fn command(peer: &Path, [generator, oracle, solution]: [&Path; 3], cases: u64) -> Command {
    let mut command = Command::new(peer);
    command.arg("--sampler").arg(generator).arg("--checker").arg(oracle).arg(solution);
    command.args(["--no-progress", "--niter", &cases.to_string()]);
    command
}

/// Builds an executable beside the source, since `stressed` runs nothing else.
pub fn executable(source: &Path) -> Result<PathBuf> {
    let executable = source.with_extension("run");
    let script = match source.extension().and_then(|extension| extension.to_str()) {
        Some("py") => {
            // The interpreter itself, in case `python3` is a slow shim.
            let python =
                run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
            format!("#!{python}{}", fs::read_to_string(source)?)
        }
        Some("java") => {
            run(Command::new("javac").arg(source))?;
            let class = source.file_stem().unwrap_or_default().display();
            format!("#!/bin/sh\nexec java -cp \"${{0%/*}}\" {class} \"$@\"\n")
        }
        _ => {
            run(Command::new("g++").args(["-O2", "-o"]).arg(&executable).arg(source))?;
            return Ok(executable);
        }
    };
    fs::write(&executable, script)?;
    fs::set_permissions(&executable, fs::Permissions::from_mode(0o755))?;
    Ok(executable)
}

/// The command's standard output, if it succeeds.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("can't run {command:?}"))?;
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).into_owned());
    ensure!(output.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    Ok(stdout)
}

/// The upper median. There must be a time.
pub fn median(times: &mut [f64]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
