//! Builds and runs the C++ baseline.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use gainsay_core::statement::Statement;
use gainsay_problems::tetris::{Game, Rules};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::Signal;
use nix::sys::time::TimeValLike;
use tempfile::TempDir;

pub fn cpu_seconds(who: UsageWho) -> Result<f64> {
    let usage = getrusage(who)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}

pub struct Run {
    /// Each case's answer, and the seconds that the baseline's own clock gave it.
    /// `None` if the run was stopped at its limit.
    pub answers: Option<Vec<(String, f64)>>,
    pub cpu_seconds: f64,
}

pub struct Baseline {
    folder: TempDir,
}

impl Baseline {
    pub fn build() -> Result<Baseline> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("baseline.cpp"), include_str!("baseline.cpp"))?;
        let mut compiler = Command::new("g++");
        compiler.args(["-O2", "-std=c++17", "-o", "baseline", "baseline.cpp"]);
        let status = compiler.current_dir(&folder).status().context("can't run g++")?;
        ensure!(status.success(), "g++ failed on the baseline");
        Ok(Baseline { folder })
    }

    /// Runs one process on all the games, for at most `limit` seconds of CPU time.
    pub fn run(&self, rules: &Rules, games: &[Game], limit: Option<u32>) -> Result<Run> {
        let input = self.folder.path().join("input");
        let cases: String = games.iter().map(|game| rules.write_case(game)).collect();
        fs::write(&input, format!("{}\n{cases}", games.len()))?;
        let ulimit = limit.map_or(String::new(), |seconds| format!("ulimit -t {seconds}; "));
        let before = cpu_seconds(UsageWho::RUSAGE_CHILDREN)?;
        let output = Command::new("sh")
            .args(["-c", &format!("{ulimit}exec ./baseline search --times")])
            .current_dir(&self.folder)
            .stdin(File::open(input)?)
            .output()?;
        let cpu_seconds = cpu_seconds(UsageWho::RUSAGE_CHILDREN)? - before;
        if limit.is_some() && output.status.signal() == Some(Signal::SIGKILL as i32) {
            return Ok(Run { answers: None, cpu_seconds });
        }
        ensure!(output.status.success(), "the baseline failed: {}", output.status);
        let read = |line: &str| {
            let (answer, milliseconds) = line.split_once('\t').context("a line without a time")?;
            Ok((answer.to_string(), milliseconds.parse::<f64>()? / 1e3))
        };
        let answers: Vec<_> =
            String::from_utf8(output.stdout)?.lines().map(read).collect::<Result<_>>()?;
        ensure!(answers.len() == games.len(), "the baseline left cases unanswered");
        Ok(Run { answers: Some(answers), cpu_seconds })
    }
}
