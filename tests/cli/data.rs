//! `gainsay data`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use nix::sys::signal::Signal;

use crate::{Desk, has, repository, signal, wait_until};

const SUM: &str = "#include <stdio.h>\nint main() { long long n, x, sum = 0; scanf(\"%lld\", &n);\n\
                   while (n-- && scanf(\"%lld\", &x)) sum += x;\nprintf(\"%lld\\n\", sum); }\n";

fn contents(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let read = |path: PathBuf| (path.strip_prefix(dir).unwrap().into(), fs::read(&path).unwrap());
    gainsay_core::files::below(dir).unwrap().into_iter().map(read).collect()
}

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// Builds an exported Rust file as a judge does, but without optimising it.
fn build(desk: &Desk, source: &str, binary: &str) {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2021", "-o"]).arg(desk.path(binary)).arg(desk.path(source));
    assert!(rustc.status().unwrap().success(), "{source}");
}

fn exit_code(desk: &Desk, program: &str, arguments: &[&str], input: &str) -> i32 {
    let mut command = assert_cmd::Command::new(desk.path(program));
    let output = command.args(arguments).current_dir(desk.path("")).write_stdin(input).output();
    output.unwrap().status.code().unwrap()
}

fn sums(desk: &Desk) -> &Desk {
    desk.write("sum/input.spec", "n: 1 <= n <= 200\na[n]: 0 <= a <= 10^9\n");
    desk.write("sum/oracle.c", SUM).write("sum/solutions/accepted/sum.c", SUM)
}

#[test]
fn the_same_seed_gives_the_same_bytes_whatever_the_jobs_and_score_finds_no_fault() {
    let desk = Desk::new();
    let made =
        desk.run("data pawns --out a --cases 3000 --files 10 -j 1 --zip --json").exits(0).json();
    desk.run("data pawns --out b --cases 3000 --files 10 -j 3 --zip").exits(0);
    assert!(contents(&desk.path("a")) == contents(&desk.path("b")));
    assert!(fs::read(desk.path("a.zip")).unwrap() == fs::read(desk.path("b.zip")).unwrap());
    assert_eq!(made["files"].as_array().unwrap().len(), 10);
    assert!(made["files"].as_array().unwrap().iter().all(|file| file["unconfirmed"] == 0));
    desk.run("score pawns a").exits(0).says("limits: all 6 reached");
}

#[test]
fn nothing_is_overwritten_and_an_interrupted_run_leaves_nothing() {
    let desk = Desk::new();
    desk.write("mine/notes.txt", "keep").write("file", "keep").write("new.zip", "keep");
    for taken in ["mine", "file", "new --zip"] {
        desk.run(&format!("data pawns --out {taken}")).exits(2).says("already exists");
    }
    let mut command = desk.command("data tetris --out half --cases 1000000 -j 1");
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let threads = PathBuf::from(format!("/proc/{}/task", child.id()));
    wait_until(|| threads.read_dir().unwrap().count() > 1);
    signal(&child, Signal::SIGINT);
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert_eq!(desk.path("").read_dir().unwrap().count(), 3);
    assert!(contents(&desk.path("")).values().all(|bytes| bytes == b"keep"));
}

#[test]
fn the_tetris_package_follows_the_rules_and_builds_by_itself() {
    if !has(&["rustc"]) {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "r.toml",
        "pieces = [\"##/#.\", \"###\"]\ncape = false\nmax_terms = 6\nmax_height = 4\n",
    );
    let made = desk
        .run("data tetris --rules r.toml --out p --cases 500 --files 14 --json")
        .exits(0)
        .json();
    let statement = read(&desk, "p/problem_statement/problem.en.tex");
    assert!(
        statement.contains("##") && statement.contains("cannon") && !statement.contains("cape")
    );
    assert!(statement.contains("N \\le 6"));
    assert_eq!(
        read(&desk, "p/data/secret/group1/testdata.yaml"),
        "input_validator_flags: group1\n"
    );
    build(&desk, "p/submissions/accepted/solution.rs", "solve");
    build(&desk, "p/input_validators/validate.rs", "validate");
    for file in made["files"].as_array().unwrap() {
        let name = format!("p/data/{}", file["name"].as_str().unwrap());
        let (input, answer) =
            (read(&desk, &format!("{name}.in")), read(&desk, &format!("{name}.ans")));
        assert_eq!(exit_code(&desk, "validate", file["group"].as_str().as_slice(), &input), 42);
        assert_cmd::Command::new(desk.path("solve")).write_stdin(input).assert().stdout(answer);
    }
    assert_eq!(exit_code(&desk, "validate", &[], "1\n1 4\n1\n"), 42);
    assert_eq!(exit_code(&desk, "validate", &["group1"], "1\n1 4\n1\n"), 43);
    assert_eq!(exit_code(&desk, "validate", &[], "1\n1 4\n3\n"), 43);
    assert_eq!(exit_code(&desk, "validate", &[], "1\n1 4 \n1\n"), 43);
}

#[test]
fn a_rare_fault_is_hunted_down_and_a_right_solution_is_reported_as_unkilled() {
    if !has(&["gcc", "g++"]) {
        return;
    }
    let desk = Desk::new();
    let [rare, right] = ["wrong/weak_hash.cpp", "right/sum.c"]
        .map(|name| repository(&format!("tests/programs/pawns/{name}")));
    let line = format!("data pawns {rare} {right} --out p --cases 8000 --files 8 --json");
    let made = desk.run(&line).exits(1).json();
    assert_eq!(made["solutions"][0]["verdict"], "WA");
    assert!(made["solutions"][1]["tried"].as_u64().unwrap() > 8000);
    assert!(
        made["survivors"].as_array().unwrap().last().unwrap().as_str().unwrap().ends_with("sum.c")
    );
    let submissions: Vec<PathBuf> = contents(&desk.path("p/submissions")).into_keys().collect();
    assert_eq!(
        submissions,
        ["accepted/solution.rs", "wrong_answer/weak_hash.cpp"].map(PathBuf::from)
    );
}

#[test]
fn a_folders_groups_and_testlib_checker_go_into_the_later_format() {
    if !has(&["gcc", "rustc", "python3"]) {
        return;
    }
    let desk = Desk::new();
    sums(&desk).write(
        "sum/solutions/wrong_answer/int.c",
        SUM.replace(", sum);", ", (long long)(int)sum);"),
    );
    desk.write("sum/few.spec", "n: 1 <= n <= 3\na[n]: 0 <= a <= 9\n");
    desk.write("sum/gainsay.toml", "[[groups]]\nname = \"few\"\nspec = \"few.spec\"\n");
    let checker = "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())\n";
    desk.write("sum/checker.py", checker).write("sum/statement.md", "# Sums\n\nAdd them.\n");
    desk.run("data sum --out p --format 2025-09 --cases 150 --files 10").exits(0);
    assert!(
        read(&desk, "p/problem.yaml").starts_with("problem_format_version: 2025-09\nname: Sums\n")
    );
    assert_eq!(read(&desk, "p/statement/problem.en.md"), "Add them.\n");
    assert_eq!(read(&desk, "p/data/secret/few/test_group.yaml"), "input_validator_args:\n- few\n");
    // DOMjudge stops at an empty file.
    assert_eq!(read(&desk, "p/data/secret/full/test_group.yaml"), "input_validator_args: []\n");
    assert!(desk.path("p/submissions/wrong_answer/int.c").is_file());

    build(&desk, "p/input_validators/validate/validate.rs", "validate");
    assert_eq!(exit_code(&desk, "validate", &[], "1\n10\n"), 42);
    assert_eq!(exit_code(&desk, "validate", &["few"], "1\n10\n"), 43);
    desk.write("in", "1\n7\n").write("ans", "7\n").write("feedback/x", "");
    let check =
        |output| exit_code(&desk, "p/output_validator/run", &["in", "ans", "feedback"], output);
    assert_eq!((check("7"), check("8")), (42, 43));
}

#[test]
fn plain_files_are_numbered_and_a_wrong_accepted_solution_stops_the_run() {
    if !has(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    sums(&desk).run("data sum --out p --format plain --cases 100 --files 4").exits(0);
    let names: Vec<PathBuf> = contents(&desk.path("p")).into_keys().collect();
    assert_eq!(names[..2], ["01.in", "01.out"].map(PathBuf::from));
    assert!((5..=9).contains(&names.len()));

    desk.write("sum/solutions/accepted/sum.c", SUM.replace(", sum);", ", (long long)(int)sum);"));
    desk.run("data sum --out q --cases 100 --files 8").exits(3).says("the oracle rejects");
    assert!(!desk.path("q").exists());
}
