//! `gainsay stress` beside `stressed`, on the same generator, oracle and solution.
//!
//! `cargo bench --bench stress [NAME...]` runs the named comparisons, or all. Both tools are timed
//! alike: after a first run that builds what it must, a rate is the extra cases of a long run over
//! its extra wall time, compared with a short run. So neither building nor starting counts. Both
//! use every core: `stressed` has no setting for that, and always keeps 16 cases under way.
//! edits.rs compares the wait for a counterexample, building included, and package.rs holds `check`
//! against `verifyproblem`.

mod dialogues;
mod edits;
mod package;
#[path = "../peer/mod.rs"]
mod peer;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use peer::{executable, run};

/// A run counts once it takes this much longer than the short one.
const LONG_ENOUGH: Duration = Duration::from_millis(2500);
/// Enough for `stressed` to have all its cases under way.
const FIRST_CASES: u64 = 16;
const ROLES: [&str; 3] = ["generator", "oracle", "solution"];
/// So many numbers make a megabyte.
const MANY: &str = "COUNT = 140000";

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Cpp,
    Python,
    Java,
    /// gainsay draws from a spec and packs its cases. `stressed` runs as for `Cpp`.
    Spec,
    Megabyte,
}

const COMPARISONS: [(&str, Setting, f64); 5] = [
    ("c++", Setting::Cpp, 15.0),
    ("spec", Setting::Spec, 100.0),
    ("python", Setting::Python, 75.0),
    ("java", Setting::Java, 30.0),
    ("megabyte", Setting::Megabyte, 1.0),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|a| !a.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name);
    let mut missed = Vec::new();
    for (name, setting, target) in COMPARISONS {
        if !is_wanted(name) {
            continue;
        }
        let (peer, folder) = (peer::install()?, tempfile::tempdir()?);
        let sources = ROLES.map(|role| setting.source(role, folder.path()));
        let sources = sources.into_iter().collect::<Result<Vec<_>>>()?;
        let executables = sources.iter().map(|source| executable(source));
        let executables = executables.collect::<Result<Vec<_>>>()?;
        let theirs = rate(|cases| run_peer(&peer, &executables, cases))?;
        let ours = rate(|cases| run_gainsay(setting, &sources, folder.path(), cases))?;
        let ratio = ours / theirs;
        println!(
            "{name}: {ours:.0} cases/s vs {theirs:.1} cases/s = {ratio:.1}× (target {target}×)"
        );
        missed.extend((ratio < target).then_some(name));
    }
    for (name, setting, cache, target) in edits::COMPARISONS {
        if is_wanted(name) {
            let (ours, theirs) = edits::compare(setting, cache, &peer::install()?)?;
            let ratio = ours / theirs;
            println!("{name}: {ours:.2} s vs {theirs:.2} s = {ratio:.2} (target {target} or less)");
            missed.extend((ratio > target).then_some(name));
        }
    }
    if is_wanted("interactive") {
        let ((ours, theirs), target) = (dialogues::compare()?, dialogues::TARGET);
        let ratio = ours / theirs;
        println!(
            "interactive: {ours:.0} cases/s vs {theirs:.0} cases/s = {ratio:.1}× (target {target}×)"
        );
        missed.extend((ratio < target).then_some("interactive"));
    }
    if is_wanted("package") {
        let ((ours, theirs), target) = (package::compare()?, package::TARGET);
        let ratio = theirs / ours;
        println!("package: {ours:.1} s vs {theirs:.1} s = {ratio:.1}× (target {target}×)");
        missed.extend((ratio < target).then_some("package"));
    }
    ensure!(missed.is_empty(), "below the target: {}", missed.join(", "));
    Ok(())
}

/// Cases a second, from the first run that takes long enough more than a short one.
fn rate(run_cases: impl Fn(u64) -> Result<()>) -> Result<f64> {
    let time = |cases| {
        let started = Instant::now();
        run_cases(cases).map(|()| started.elapsed().as_secs_f64())
    };
    run_cases(1)?;
    let (short, mut more) = (time(FIRST_CASES)?, FIRST_CASES);
    loop {
        let seconds = time(FIRST_CASES + more)? - short;
        if seconds >= LONG_ENOUGH.as_secs_f64() {
            return Ok(more as f64 / seconds);
        }
        let growth = 1.3 * LONG_ENOUGH.as_secs_f64() / seconds.max(0.01);
        more = (more as f64 * growth.clamp(1.5, 12.0)) as u64;
    }
}

fn run_peer(peer: &Path, executables: &[PathBuf], cases: u64) -> Result<()> {
    let programs = [0, 1, 2].map(|role| executables[role].as_path());
    run(&mut peer::command(peer, programs, cases)).map(drop)
}

fn run_gainsay(setting: Setting, sources: &[PathBuf], folder: &Path, cases: u64) -> Result<()> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    command.current_dir(folder).arg("stress").arg(&sources[2]).arg("--oracle").arg(&sources[1]);
    match setting {
        Setting::Spec => command.arg("--spec").arg(programs().join("input.spec")),
        _ => command.arg("--gen").arg(&sources[0]),
    };
    let report = run(command.args(["--json", "--cases", &cases.to_string()]))?;
    let compared =
        serde_json::from_str::<serde_json::Value>(&report)?["solutions"][0]["cases"].as_u64();
    ensure!(compared >= Some(cases), "gainsay compared {compared:?} cases, not {cases}");
    Ok(())
}

fn programs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/stress/programs")
}

impl Setting {
    /// Copies the role's program into the folder.
    fn source(self, role: &str, folder: &Path) -> Result<PathBuf> {
        let name = match self {
            Setting::Python => format!("{role}.py"),
            Setting::Java => format!("{}{}.java", role[..1].to_uppercase(), &role[1..]),
            _ => format!("{role}.cpp"),
        };
        let text = fs::read_to_string(programs().join(&name))?;
        let text = if self == Setting::Megabyte { text.replace("COUNT = 10", MANY) } else { text };
        fs::write(folder.join(&name), text)?;
        Ok(folder.join(name))
    }
}
