//! The time to a counterexample for bugs that random cases miss, beside `stressed`.
//!
//! `cargo bench --bench finding [PART...] [PROBLEM...]` runs the named parts on the named problems
//! of tests/programs/rare, or all of either. The parts are `wrong` (gainsay on the wrong programs),
//! `peer` (`stressed` on them, with a plain random generator) and `twins` (gainsay on their right
//! twins, which must all pass).
//!
//! Each tool searches for 10 seconds. It is timed until it exits, and starts with nothing built, so
//! compiling counts on both sides, and so do gainsay's minimising and explaining.

#[path = "../peer/mod.rs"]
mod peer;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};

const PARTS: [&str; 3] = ["wrong", "peer", "twins"];
/// gainsay's default budget.
const PEER_SECONDS: &str = "10";
/// More than `stressed` tries in that time, but no more, since it queues them all before it starts.
const PEER_CASES: u64 = 100_000;
/// The exit code of `timeout` when the time is up.
const TIMED_OUT: i32 = 124;
/// The share of the wrong programs that gainsay must find.
const TARGET_PERCENT: usize = 90;

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Rejected,
    Passed,
    Inconclusive,
}

struct Attempt {
    outcome: Outcome,
    verdict: String,
    seconds: f64,
}

fn main() -> Result<()> {
    let words = std::env::args().skip(1).filter(|word| !word.starts_with('-'));
    let (parts, names): (Vec<_>, Vec<_>) = words.partition(|word| PARTS.contains(&word.as_str()));
    let wanted = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    let problems = problems(&names)?;
    let mut missed = Vec::new();
    if wanted("wrong") {
        let attempts = attempt_all("gainsay", &problems, "wrong", with_gainsay)?;
        if 100 * summarise("gainsay", &attempts) < TARGET_PERCENT * attempts.len() {
            missed.push(format!("fewer than {TARGET_PERCENT}% were found"));
        }
    }
    if wanted("peer") {
        let peer = peer::install()?;
        let attempt = |problem: &Path, solution: &Path| with_peer(&peer, problem, solution);
        summarise("stressed", &attempt_all("stressed", &problems, "wrong", attempt)?);
    }
    if wanted("twins") {
        let attempts = attempt_all("twin", &problems, "right", with_gainsay)?;
        let [passed, rejected, inconclusive] =
            [Outcome::Passed, Outcome::Rejected, Outcome::Inconclusive]
                .map(|outcome| attempts.iter().filter(|twin| twin.outcome == outcome).count());
        println!("twins: {passed} passed, {rejected} rejected, {inconclusive} inconclusive");
        if passed < attempts.len() {
            missed.push("a right twin didn't pass".to_owned());
        }
    }
    ensure!(missed.is_empty(), "below the target: {}", missed.join(", "));
    Ok(())
}

/// The folders with these names, or all that have wrong programs and twins.
fn problems(names: &[String]) -> Result<Vec<PathBuf>> {
    let mut all = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs/rare"))?;
    all.retain(|problem| problem.join("wrong").is_dir());
    if names.is_empty() {
        return Ok(all);
    }
    let find = |name: &String| {
        let problem = all.iter().find(|problem| problem.ends_with(name));
        problem.cloned().with_context(|| format!("{name} is neither a part nor a problem"))
    };
    names.iter().map(find).collect()
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Tries each program in the problems' `folder`, and prints a line for it.
fn attempt_all(
    label: &str,
    problems: &[PathBuf],
    folder: &str,
    attempt: impl Fn(&Path, &Path) -> Result<Attempt>,
) -> Result<Vec<Attempt>> {
    let mut attempts = Vec::new();
    for problem in problems {
        for solution in entries(&problem.join(folder))? {
            let done = attempt(problem, &solution)?;
            let [problem, solution] =
                [problem, &solution].map(|path| path.file_name().unwrap_or_default().display());
            println!("{label} {problem}/{solution}: {} in {:.2} s", done.verdict, done.seconds);
            attempts.push(done);
        }
    }
    Ok(attempts)
}

/// Prints the share found and the median time, and returns how many were found.
fn summarise(tool: &str, attempts: &[Attempt]) -> usize {
    let rejected = attempts.iter().filter(|attempt| attempt.outcome == Outcome::Rejected);
    let mut times: Vec<f64> = rejected.map(|attempt| attempt.seconds).collect();
    let (found, all) = (times.len(), attempts.len());
    print!("{tool}: found {found} of {all} = {:.0}%", 100.0 * found as f64 / all as f64);
    if found > 0 {
        print!(", those in a median of {:.2} s", peer::median(&mut times));
    }
    println!();
    found
}

fn with_gainsay(problem: &Path, solution: &Path) -> Result<Attempt> {
    let folder = tempfile::tempdir()?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    command.current_dir(&folder).env("XDG_CACHE_HOME", folder.path().join("cache"));
    command.arg("stress").arg(solution).arg("--oracle").arg(problem.join("oracle.cpp"));
    command.arg("--spec").arg(problem.join("input.spec"));
    command.arg("--fixtures").arg(folder.path().join("fixtures"));
    let started = Instant::now();
    let output = command.args(["--shrink-time", "1", "--json"]).output()?;
    let seconds = started.elapsed().as_secs_f64();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let verdict = report["solutions"][0]["verdict"].as_str().unwrap_or("no verdict").to_owned();
    let outcome = match output.status.code() {
        Some(0) => Outcome::Passed,
        // A program that doesn't build has no counterexample.
        Some(1) if verdict != "CE" => Outcome::Rejected,
        Some(3) => Outcome::Inconclusive,
        _ => bail!("{command:?} failed: {verdict}\n{}", String::from_utf8_lossy(&output.stderr)),
    };
    Ok(Attempt { outcome, verdict, seconds })
}

fn with_peer(peer: &Path, problem: &Path, solution: &Path) -> Result<Attempt> {
    let folder = tempfile::tempdir()?;
    let build = |source: &Path| {
        let copy = folder.path().join(source.file_name().unwrap_or_default());
        fs::copy(source, &copy)?;
        peer::executable(&copy)
    };
    let started = Instant::now();
    let generator = build(&problem.join("gen.cpp"))?;
    let (oracle, solution) = (build(&problem.join("oracle.cpp"))?, build(solution)?);
    let search = peer::command(peer, [&generator, &oracle, &solution], PEER_CASES);
    // `stressed` has no clock. `timeout` also ends the programs that it has started.
    let mut command = Command::new("timeout");
    command.arg(PEER_SECONDS).arg(search.get_program()).args(search.get_args());
    let output = command.output()?;
    let seconds = started.elapsed().as_secs_f64();
    let said = String::from_utf8_lossy(&output.stderr).to_lowercase();
    let (outcome, verdict) = match output.status.code() {
        Some(0 | TIMED_OUT) => (Outcome::Passed, "missed"),
        // It also prints a seed when the oracle, its "checker", crashes.
        _ if said.contains("seed") && !said.contains("checker") => (Outcome::Rejected, "found"),
        _ => bail!("{command:?} failed:\n{said}"),
    };
    Ok(Attempt { outcome, verdict: verdict.to_owned(), seconds })
}
