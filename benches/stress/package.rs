//! `gainsay check` beside problemtools' `verifyproblem` on one package, building included.
//!
//! The package is of a contest's usual size: 31 tests, and 8 submissions in C++ and Python. Both
//! tools validate the tests, derive the time limit and judge every submission, with their default
//! settings: gainsay on every core and with an empty cache, `verifyproblem` on one core.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use gainsay_core::choices::Choices;

use super::peer::{median, run};
use super::{Setting, programs};

pub const TARGET: f64 = 2.0;
const PROBLEMTOOLS: &str = "1.20260907";
const ROUNDS: usize = 3;
/// The tests' folders, with how many they hold and of how many numbers.
const TESTS: [(&str, u64, usize); 4] =
    [("sample", 1, 5), ("secret", 12, 10), ("secret", 10, 1000), ("secret", 8, 200_000)];

/// Seconds with gainsay, and with `verifyproblem`.
pub fn compare() -> Result<(f64, f64)> {
    let (verifyproblem, folder) = (install()?, tempfile::tempdir()?);
    let package = folder.path().join("stretch");
    write_programs(&package)?;
    write_tests(&package)?;
    let seconds = |command: &mut Command| {
        let started = Instant::now();
        run(command.current_dir(&folder)).map(|_| started.elapsed().as_secs_f64())
    };
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        let mut check = Command::new(env!("CARGO_BIN_EXE_gainsay"));
        check.env("XDG_CACHE_HOME", folder.path().join(format!("cache{round}")));
        ours.push(seconds(check.arg("check").arg(&package))?);
        let parts = ["-p", "data", "submissions"];
        theirs.push(seconds(Command::new(&verifyproblem).arg(&package).args(parts))?);
    }
    Ok((median(&mut ours), median(&mut theirs)))
}

fn install() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("problemtools-{PROBLEMTOOLS}"));
    let verifyproblem = root.join("bin/verifyproblem");
    if !verifyproblem.exists() {
        eprintln!("installing problemtools {PROBLEMTOOLS}");
        run(Command::new("python3").args(["-m", "venv"]).arg(&root))?;
        let wanted = format!("problemtools=={PROBLEMTOOLS}");
        run(Command::new(root.join("bin/pip")).args(["install", "--quiet", &wanted]))?;
    }
    Ok(verifyproblem)
}

fn write(path: PathBuf, text: &str) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(fs::write(path, text)?)
}

fn write_programs(package: &Path) -> Result<()> {
    // Contestants' C++ opens with this header, which is most of the time to build it.
    let source = |name: &str| {
        let header = if name.ends_with(".cpp") { "#include <bits/stdc++.h>\n" } else { "" };
        fs::read_to_string(programs().join(name)).map(|text| format!("{header}{text}"))
    };
    let submit = |place: &str, name: &str, text: &str| {
        write(package.join("submissions").join(place).join(name), text)
    };
    for (place, name) in [
        ("accepted", "solution.cpp"),
        ("accepted", "oracle.cpp"),
        ("accepted", "solution.py"),
        ("time_limit_exceeded", "quadratic.cpp"),
        ("time_limit_exceeded", "oracle.py"),
    ] {
        submit(place, name, &source(name)?)?;
    }
    let wrong = [(Setting::Cpp, "cpp"), (Setting::Cpp, "cpp"), (Setting::Python, "py")];
    for (edit, (setting, extension)) in wrong.into_iter().enumerate() {
        let text = setting.spoil(&source(&format!("solution.{extension}"))?, edit);
        submit("wrong_answer", &format!("slip{edit}.{extension}"), &text)?;
    }
    write(package.join("input_validators/validator.cpp"), &source("validator.cpp")?)?;
    write(package.join("problem_statement/problem.en.tex"), "\\problemname{Stretch}\n")?;
    write(package.join("problem.yaml"), "name: Stretch\n")
}

fn write_tests(package: &Path) -> Result<()> {
    let tests = TESTS.iter().flat_map(|&(dir, count, n)| (0..count).map(move |_| (dir, n)));
    for (index, (dir, n)) in (0..).zip(tests) {
        let mut choices = Choices::random(1, index);
        let values: Vec<i64> = (0..n).map(|_| choices.pick(0, 2_000_000) - 1_000_000).collect();
        let endings = values.iter().scan(0, |ending: &mut i64, value| {
            *ending = value + (*ending).max(0);
            Some(*ending)
        });
        let words: Vec<String> = values.iter().map(i64::to_string).collect();
        let file = |extension| package.join(format!("data/{dir}/{index:02}.{extension}"));
        write(file("in"), &format!("1\n{n}\n{}\n", words.join(" ")))?;
        write(file("ans"), &format!("{}\n", endings.max().unwrap_or(0)))?;
    }
    Ok(())
}
