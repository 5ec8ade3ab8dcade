//! The wait from saving a wrong solution to its counterexample, with default settings.
//!
//! By hand that is the compiler and then `stressed`. gainsay is timed until it exits, so its
//! minimising and explaining count. Each figure is the median of several edits.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::peer::{self, executable, median};
use super::{ROLES, Setting};

#[derive(Clone, Copy, PartialEq)]
pub enum Cache {
    /// As earlier edits have left it. Only the solution is built.
    Warm,
    /// Held against building all three programs by hand, and no search at all.
    Empty,
}

/// With the greatest share of the time by hand that gainsay may take.
pub const COMPARISONS: [(&str, Setting, Cache, f64); 4] = [
    ("edit-c++", Setting::Cpp, Cache::Warm, 0.4),
    ("edit-python", Setting::Python, Cache::Warm, 1.0),
    ("edit-java", Setting::Java, Cache::Warm, 1.0),
    ("first-run", Setting::Cpp, Cache::Empty, 1.0),
];
const EDITS: usize = 5;
/// The first run builds the jury's programs, and the second precompiles the headers.
const WARM_UP: usize = 2;

/// Seconds with gainsay, and by hand.
pub fn compare(setting: Setting, cache: Cache, peer: &Path) -> Result<(f64, f64)> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    let mut sources = Vec::new();
    for role in ROLES {
        let source = setting.source(role, folder)?;
        if setting == Setting::Cpp {
            fs::write(
                &source,
                format!("#include <bits/stdc++.h>\n{}", fs::read_to_string(&source)?),
            )?;
        }
        sources.push(source);
    }
    let jury = [executable(&sources[0])?, executable(&sources[1])?];
    let right = fs::read_to_string(&sources[2])?;
    let warm_up = if cache == Cache::Warm { WARM_UP } else { 0 };
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for edit in 0..warm_up + EDITS {
        fs::write(&sources[2], setting.spoil(&right, edit))?;
        let home = folder.join(format!("cache{}", if cache == Cache::Warm { 0 } else { edit }));
        ours.push(seconds(|| with_gainsay(&sources, &home))?);
        theirs.push(seconds(|| match cache {
            Cache::Warm => with_peer(peer, &jury, &executable(&sources[2])?),
            Cache::Empty => sources.iter().try_for_each(|source| executable(source).map(drop)),
        })?);
    }
    Ok((median(&mut ours[warm_up..]), median(&mut theirs[warm_up..])))
}

/// Fixtures go into a new folder, so that each edit's counterexample has to be found afresh.
fn with_gainsay(sources: &[PathBuf], cache: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    command.current_dir(&folder).env("XDG_CACHE_HOME", cache).arg("stress").arg(&sources[2]);
    let output = command.arg("--oracle").arg(&sources[1]).arg("--gen").arg(&sources[0]).output()?;
    let report = String::from_utf8_lossy(&output.stdout);
    ensure!(output.status.code() == Some(1) && report.contains("WA"), "no wrong answer: {report}");
    Ok(())
}

fn with_peer(peer: &Path, [generator, oracle]: &[PathBuf; 2], solution: &Path) -> Result<()> {
    let output = peer::command(peer, [generator, oracle, solution], 1000).output()?;
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).to_lowercase();
    ensure!(said.contains("seed"), "stressed found nothing: {said}");
    Ok(())
}

fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let started = Instant::now();
    work().map(|()| started.elapsed().as_secs_f64())
}

impl Setting {
    /// The solution with a slip that about one case in ten shows: it drops a small positive start.
    pub fn spoil(self, right: &str, edit: usize) -> String {
        let (old, new) = match self {
            Setting::Python => ("max(ending, 0)", "(ending if ending > SMALL else 0)"),
            Setting::Java => ("Math.max(ending, 0)", "(ending > SMALL ? ending : 0)"),
            _ => ("std::max(ending, 0LL)", "(ending > SMALL ? ending : 0)"),
        };
        right.replace(old, &new.replace("SMALL", &(100_000 + edit).to_string()))
    }
}
