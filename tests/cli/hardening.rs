//! What `data` writes holds on a judge, and `data` and `score` learn from mutants.

use std::fs;

use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::{Desk, has, repository, signal, wait_until};

const QUICK: &str = "--cases 60 --files 8";

/// A program for "add a and b", with a statement before it prints.
fn adder(first: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main() {{\n  int a, b;\n  \
         scanf(\"%d %d\", &a, &b);\n  {first}\n  printf(\"%d\\n\", a + b);\n}}\n"
    )
}

fn adding() -> Option<Desk> {
    let desk = has(&["gcc", "rustc"]).then(Desk::new)?;
    desk.write("p/input.spec", "a b: 1 <= a <= 100, 1 <= b <= 100\n")
        .write("p/oracle.c", adder(""));
    desk.write("p/solutions/accepted/right.c", adder(""))
        .write("p/statement.md", "# Add\n\nAdd.\n");
    Some(desk)
}

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[test]
fn kills_are_decided_under_the_final_time_limit() {
    let Some(desk) = adding() else { return };
    let spinning =
        |seconds| adder(&format!("while (a + b == 200 && clock() < {seconds} * CLOCKS_PER_SEC);"));
    desk.write("p/gainsay.toml", "time_limit = 0.1\n").write("p/tests/most.in", "100 100\n");
    desk.write("p/solutions/accepted/slowish.c", spinning(0.12));
    desk.write("p/solutions/time_limit_exceeded/slow.c", spinning(0.2));
    let made = desk.run(&format!("data p --out q {QUICK} --json")).exits(1).json();
    assert_eq!(
        (&made["time_limit"], &made["solutions"][0]["verdict"]),
        (&json!(0.4), &Value::Null)
    );
    assert!(!desk.path("q/submissions/time_limit_exceeded").exists());
}

#[test]
fn every_submission_builds_in_the_package_and_keeps_its_promise() {
    let Some(desk) = adding() else { return };
    let local = "\n#include \"zero.h\"\n#ifndef ONLINE_JUDGE\n  abort();\n#endif\n  a += ZERO;";
    desk.write("p/solutions/accepted/right.c", adder(local))
        .write("p/solutions/accepted/zero.h", "#define ZERO 0\n");
    // It is wrong on the sample, and crashes later.
    desk.write("p/tests/sample.in", "1 1\n");
    desk.write("p/solutions/rejected/both.c", adder("if (a > 50) abort();\n  a++;"));
    desk.run(&format!("data p --out q {QUICK}")).exits(0);
    assert!(desk.path("q/submissions/rejected/both.c").is_file());
    assert_eq!(read(&desk, "q/problem.txt"), "# Add\n\nAdd.\n");
    desk.run("check q").exits(0).says("2 as promised");
}

#[test]
fn groups_get_their_points_and_the_setters_plan_is_kept() {
    let Some(desk) = adding() else { return };
    let groups = "[[groups]]\nname = \"few\"\nspec = \"few.spec\"\npoints = 30\n\
                  [[groups]]\nname = \"more\"\nspec = \"input.spec\"\npoints = 70\nrequires = [\"few\"]\n\
                  [[tests]]\nname = \"sevens\"\nargs = \"7\"\ngenerator = \"twice.c\"\ngroup = \"few\"\n";
    desk.write("p/gainsay.toml", groups).write("p/few.spec", "a b: 1 <= a <= 9, 1 <= b <= 9\n");
    desk.write(
        "p/twice.c",
        "#include <stdio.h>\nint main(int n, char **a) { printf(\"%s %s\\n\", a[1], a[1]); }\n",
    );
    desk.write("p/tests/mine.in", "41 17\r\n")
        .write("p/solutions/wrong_answer/digit.c", adder("a %= 10;"));
    desk.run(&format!("data p --out q {QUICK}")).exits(0).says("digit.c passes the group few");
    assert_eq!(read(&desk, "q/data/secret/few/02-sevens.in"), "7 7\n");
    let more = gainsay_core::files::below(&desk.path("q/data/secret/more")).unwrap();
    let mine = more.iter().find(|path| path.to_string_lossy().ends_with("-mine.in")).unwrap();
    assert_eq!(fs::read_to_string(mine).unwrap(), "41 17\n");
    let checked = desk.run("check q --json").exits(0).json();
    let scores: Vec<_> =
        checked["solutions"].as_array().unwrap().iter().map(|s| s["score"].as_f64()).collect();
    assert_eq!(scores, [Some(100.0), Some(30.0)]);
}

#[test]
fn a_package_keeps_its_tests_and_credits_and_add_adds_only_what_kills() {
    let Some(desk) = adding() else { return };
    let metadata = "name: Add\nauthor: Ada\nlicense: cc0\n";
    desk.write("k/problem.yaml", metadata)
        .write("k/.timelimit", "1\n")
        .write("k/input.spec", read(&desk, "p/input.spec"));
    desk.write("k/submissions/accepted/right.c", adder(""))
        .write("k/submissions/wrong_answer/w.c", adder("a %= 100;"));
    desk.write("k/data/secret/jury.in", "3 4\n").write("k/data/secret/jury.ans", "7\n");
    desk.run(&format!("data k --out new {QUICK}")).exits(0);
    assert!(read(&desk, "new/problem.yaml").ends_with("license: cc0\nauthor: Ada\n"));
    assert_eq!(read(&desk, "new/data/secret/02-jury.in"), "3 4\n");

    let added = desk.run("data k --add --out copy --cases 60 --json").exits(0).json();
    assert_eq!(added["added"], json!(["data/secret/added-w-c"]));
    assert_eq!(read(&desk, "copy/data/secret/added-w-c.in"), "100 1\n");
    assert_eq!(
        [read(&desk, "copy/problem.yaml"), read(&desk, "copy/.timelimit")],
        [metadata, "1\n"]
    );
    desk.run("data copy --add --cases 60").exits(0).says("2 tests kept, 0 added");
}

#[test]
fn an_interactive_problem_is_exported_with_its_interactor() {
    let Some(desk) = has(&["gcc", "rustc"]).then(Desk::new) else { return };
    let interactor = "#include <stdio.h>\nint main(int n, char **a) { int x, y = -1; fscanf(fopen(a[1], \"r\"), \"%d\", &x);\n\
                      printf(\"%d\\n\", x); fflush(stdout); scanf(\"%d\", &y); return x != y; }\n";
    let echo =
        "#include <stdio.h>\nint main() { int x; scanf(\"%d\", &x); printf(\"%d\\n\", x); }\n";
    desk.write("p/input.spec", "x: 1..50\n")
        .write("p/interactor.c", interactor)
        .write("p/oracle.c", echo);
    desk.write("p/solutions/accepted/echo.c", echo)
        .write("p/solutions/wrong_answer/w.c", echo.replace(", x)", ", x % 50)"));
    desk.run(&format!("data p --out q {QUICK}")).exits(0);
    assert!(read(&desk, "q/problem.yaml").contains("validation: custom interactive"));
    desk.run("check q").exits(0).says("2 as promised");
}

#[test]
fn a_run_that_was_stopped_goes_on_and_writes_the_same_bytes() {
    let Some(desk) = adding() else { return };
    let line = |out| format!("data p --out {out} --format plain --cases 600 --files 8");
    let run = |out| {
        let mut command = desk.command(&line(out));
        command.env("XDG_CACHE_HOME", desk.path("cache"));
        command
    };
    let mut child = run("a").stderr(std::process::Stdio::null()).spawn().unwrap();
    let journals = || desk.path("cache/gainsay/builds").read_dir().into_iter().flatten().flatten();
    wait_until(|| {
        journals()
            .any(|entry| entry.metadata().is_ok_and(|file| file.is_file() && file.len() > 2_000))
    });
    signal(&child, Signal::SIGKILL);
    child.wait().unwrap();
    let [resumed, whole] = ["a", "b"].map(|out| run(out).output().unwrap());
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("going on from"));
    assert!(resumed.status.success() && whole.status.success());
    assert_eq!(read(&desk, "a/manifest.json"), read(&desk, "b/manifest.json"));
    assert_eq!(read(&desk, "a/05.in"), read(&desk, "b/05.in"));
}

#[test]
fn a_limit_on_time_cuts_the_search_and_says_so() {
    let Some(desk) = adding() else { return };
    let made = desk
        .run("data p --out q --format plain --cases 1000000 --time 0.2s --json")
        .exits(0)
        .json();
    assert!(made["cut_short"] == true && made["files"].as_array().unwrap().len() > 1);
}

/// The sample has no negative number, so it lets the reset of a negative sum go.
fn score_finds_the_dropped_reset(file: &str, tool: &str, line: u64) {
    let Some(desk) = has(&["gcc", tool]).then(Desk::new) else { return };
    let source = |file| {
        fs::read(
            shlex::split(&repository(&format!("tests/programs/stretch/{file}"))).unwrap().remove(0),
        )
        .unwrap()
    };
    desk.write("p/input.spec", "n: 1..8\na[n]: -9 <= a <= 9\n")
        .write("p/oracle.c", source("best.c"));
    desk.write(&format!("p/solutions/accepted/{file}"), source(file))
        .write("p/tests/1.in", "3\n1 2 3\n");
    let mutants = &desk.run("score p p/tests --cases 60 --json").exits(1).json()["mutants"];
    assert_eq!(
        mutants["unreached"],
        json!([{"file": format!("accepted/{file}"), "lines": [line]}])
    );
    let is_dropped =
        |gap: &&Value| gap["line"] == line && !gap["after"].as_str().unwrap().contains("run");
    let gap = mutants["gaps"].as_array().unwrap().iter().find(is_dropped).unwrap();
    assert_eq!(gap["new_test"]["input"], "2\n-1 0\n");
}

#[test]
fn c_has_mutants() {
    score_finds_the_dropped_reset("best.c", "gcc", 10);
}

#[test]
fn cpp_with_loop_macros_has_mutants() {
    score_finds_the_dropped_reset("best.cpp", "g++", 14);
}

#[test]
fn python_has_mutants() {
    score_finds_the_dropped_reset("best.py", "python3", 10);
}

#[test]
fn java_has_mutants() {
    score_finds_the_dropped_reset("Best.java", "javac", 10);
}

#[test]
fn rust_has_mutants() {
    score_finds_the_dropped_reset("best.rs", "rustc", 8);
}
