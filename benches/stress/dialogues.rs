//! Interactive cases a second in C++, beside the shell loop that contestants write for it.
//!
//! The loop starts the generator, and then both programs around a named pipe. One runs on each core.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::{executable, programs, rate, run};

pub const TARGET: f64 = 5.0;
const LOOP: &str = r#"
for core in $(seq "$1"); do (
    mkfifo "pipe$core"
    for seed in $(seq "$core" "$1" "$2"); do
        ./hidden.run "$seed" > "input$core"
        ./bisect.run < "pipe$core" | ./interactor.run "input$core" > "pipe$core" || touch rejected
    done
    rm "pipe$core"
) & done
wait
test ! -e rejected"#;

/// The rates of gainsay and of the loop.
pub fn compare() -> Result<(f64, f64)> {
    let folder = tempfile::tempdir()?;
    let solution = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("examples/first-bad/solutions/accepted/bisect.cpp");
    for source in [solution, programs().join("interactor.cpp"), programs().join("hidden.cpp")] {
        let copy: PathBuf = folder.path().join(source.file_name().unwrap_or_default());
        std::fs::copy(source, &copy)?;
        executable(&copy)?;
    }
    let cores = std::thread::available_parallelism()?.to_string();
    let theirs = rate(|cases| {
        let mut command = Command::new("bash");
        command.current_dir(&folder).args(["-c", LOOP, "loop", &cores, &cases.to_string()]);
        run(&mut command).map(drop)
    })?;
    let ours = rate(|cases| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
        command.current_dir(&folder).args(["stress", "bisect.cpp", "--gen", "hidden.cpp"]);
        command.args(["--interactor", "interactor.cpp", "--no-sanitize", "--json", "--cases"]);
        // Too few cases earn no AC, so the report counts and not the exit code.
        let report = command.arg(cases.to_string()).output()?.stdout;
        let solution = &serde_json::from_slice::<serde_json::Value>(&report)?["solutions"][0];
        let is_whole = solution["cases"].as_u64() >= Some(cases);
        ensure!(is_whole && solution["counterexample"].is_null(), "gainsay says {solution}");
        Ok(())
    })?;
    Ok((ours, theirs))
}
