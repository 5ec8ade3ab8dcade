//! check, on stand-alone programs. The runner's own tests hold the sandbox to its promises.

use std::fs;
use std::process::Stdio;

use nix::sys::signal::Signal;
use serde_json::Value;

use crate::{Desk, has, repository, signal, wait_until};

const LANGUAGES: [&str; 5] = ["gcc", "g++", "rustc", "python3", "javac"];

/// A right Pawns solution in C++ with `extra` declarations, `each` run for every case, and `last` at the end.
fn pawns(extra: &str, each: &str, last: &str) -> String {
    let right = include_str!("../../benches/harness/pawns_scanf.cpp");
    let right = right.replace("        puts(", &format!("        {each};\n        puts("));
    let body = right.trim_end().strip_suffix('}').unwrap();
    format!("#include <cstdlib>\n#include <unistd.h>\n{extra}\n{body}    {last};\n}}\n")
}

fn solutions(result: &Value) -> &Vec<Value> {
    result["solutions"].as_array().unwrap()
}

fn judge(source: &str, flags: &str) -> Value {
    let desk = Desk::new();
    desk.write("a.cpp", source);
    desk.run(&format!("check pawns a.cpp --json --cases 5000 {flags}")).json()["solutions"][0]
        .take()
}

#[test]
fn right_programs_in_five_languages_are_accepted() {
    if !has(&LANGUAGES) {
        return;
    }
    let line =
        format!("check pawns {} --cases 8000 --json", repository("tests/programs/pawns/right"));
    let result = Desk::new().run(&line).exits(0).json();
    assert_eq!(solutions(&result).len(), 5);
    assert!(
        solutions(&result).iter().all(|s| s["verdict"] == "AC" && s["cases"] == 8000),
        "{result}"
    );
    let line = format!(
        "check tetris {} --cases 600 --max-size 45",
        repository("tests/programs/tetris/right")
    );
    Desk::new().run(&line).exits(0).says("5 AC");
}

#[test]
fn rare_uncatalogued_mistakes_get_valid_counterexamples_that_fail_again() {
    if !has(&LANGUAGES) {
        return;
    }
    let desk = Desk::new();
    let line =
        format!("check pawns {} --cases 400000 --json", repository("tests/programs/pawns/wrong"));
    for solution in solutions(&desk.run(&line).exits(1).json()) {
        assert!(solution["verdict"] == "WA" || solution["verdict"] == "RTE", "{solution}");
        let counterexample = &solution["counterexample"];
        let input = counterexample["input"].as_str().unwrap();
        desk.feed("validate pawns", input).exits(0);
        assert_eq!(desk.feed("solve pawns", input).stdout, counterexample["expected"]);
    }
}

#[test]
fn a_wrong_answer_is_explained_diagnosed_and_reproducible() {
    if !has(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    let name = "-it's \"mine\".cpp";
    desk.write(name, pawns("", "", "").replace("nimber ^=", "nimber +="));
    let ran = desk.run(&format!("check pawns -- {}", shlex::try_quote(name).unwrap())).exits(1);
    let ran = ran
        .says("    3 2\n    BB\n    ..\n    WW\n")
        .says("behaves as if the columns' nimbers were added")
        .says("sum: 0");
    let command = ran
        .stdout
        .lines()
        .find_map(|line| line.trim().strip_prefix("reproduce: gainsay "))
        .unwrap();
    assert_eq!(
        desk.run(&format!("{command} --json")).exits(1).json()["solutions"][0]["verdict"],
        "WA"
    );
}

#[test]
fn each_kind_of_misbehaviour_gets_its_verdict() {
    if !has(&["g++"]) {
        return;
    }
    let allocate = "volatile char* p = (char*)malloc(99 << 20); for (int i = 0; i < 99 << 20; i += 999) p[i] = 1";
    for (each, last, verdict, detail) in [
        (
            "printf(\"%s \\r\\n\", wins ? \"White  wins\" : \"Black\\twins\"); continue",
            "",
            "AC",
            "",
        ),
        ("", "fflush(stdout); abort()", "RTE", "SIGABRT"),
        ("", "return 7", "RTE", "code 7"),
        ("continue", "", "WA", "the end of the output"),
        ("", "puts(\"done\")", "WA", "`done`"),
        ("puts(\"\\xff\\x1b[2J\")", "", "WA", "\\u{1b}[2J"),
        ("for (volatile int i = 0;;) i = 1", "", "TLE", "CPU time"),
        ("", "sleep(60)", "TLE", "slept or waited"),
        (
            "for (int i = 0; i < 99999999; i++) puts(\"flood flood flood\")",
            "",
            "OLE",
            "printed more",
        ),
        (allocate, "", "MLE", "64 MiB"),
        ("syntax error", "", "CE", ""),
    ] {
        let solution = judge(&pawns("", each, last), "--time-limit 0.5 --memory-limit 64");
        assert_eq!(solution["verdict"], verdict, "{each}{last}: {solution}");
        let said = solution["counterexample"]["detail"].as_str().unwrap_or_default();
        assert!(said.contains(detail), "{said}");
    }
}

#[test]
fn neither_a_time_out_nor_a_crash_ends_the_search_for_a_wrong_answer() {
    if !has(&["g++"]) {
        return;
    }
    for (fault, verdict) in [("for (volatile int i = 0;;) i = 1", "TLE"), ("abort()", "RTE")] {
        let each = format!(
            "if (cases == 99 && n == 3 && m == 1) {fault}; if (n == 6 && m == 3) wins = !wins"
        );
        let solution = judge(&pawns("", &each, ""), "--time-limit 0.3");
        assert_eq!(solution["verdicts"], serde_json::json!(["WA", verdict]), "{solution}");
    }
}

#[test]
fn a_right_but_slow_program_is_told_the_size() {
    if has(&["g++"]) {
        let line = format!(
            "check pawns {} --time-limit 0.3 --cases 3000",
            repository("tests/programs/pawns/slow")
        );
        Desk::new()
            .run(&line)
            .exits(1)
            .says("No answer was wrong, and it passed up to")
            .says("too slow at");
    }
}

#[test]
fn a_flaky_program_is_rejected_with_its_rate() {
    if has(&["g++"]) {
        let solution = judge(
            &pawns(
                "#include <sys/random.h>",
                "",
                "unsigned char r; getrandom(&r, 1, 0); if (r < 64) puts(\"?\")",
            ),
            "",
        );
        assert_eq!(solution["counterexample"]["input"], "1\n3 1\nB\n.\nW\n", "{solution}");
        let rate = &solution["counterexample"]["flaky"];
        assert!(rate["failures"].as_u64().unwrap() < rate["runs"].as_u64().unwrap());
    }
}

#[test]
fn a_crash_in_c_shows_its_line() {
    if has(&["g++"]) {
        let source = pawns("int* volatile nowhere;", "if (n == 5) *nowhere = 1", "");
        assert!(
            judge(&source, "")["sanitizer"]
                .as_str()
                .unwrap()
                .contains(": if (n == 5) *nowhere = 1;")
        );
    }
}

#[test]
fn unusable_files_are_named_and_the_others_still_judged() {
    if !has(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("empty.c", "")
        .write("binary.py", b"\0\x01\xff")
        .write("notes\u{1b}[31m.txt", "hello");
    desk.write("right.cpp", pawns("", "", ""));
    let line =
        "check pawns missing.c empty.c right.cpp binary.py 'notes\u{1b}[31m.txt' --cases 200";
    let ran = desk
        .run(line)
        .exits(2)
        .says("1 AC, 4 ERROR")
        .says("missing.c: ")
        .says("notes\\u{1b}[31m.txt");
    assert!(!ran.stdout.contains('\u{1b}'));
}

#[test]
fn a_later_counterexample_is_tried_on_earlier_solutions() {
    if !has(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("big.in", "2\n3 1\nB\n.\nW\n6 2\nBB\n..\n..\n..\n..\nWW\n");
    desk.write("first.cpp", pawns("", "if (n == 6 && m == 1) wins = !wins", ""));
    desk.write("second.cpp", pawns("", "if (n == 6) wins = !wins", ""));
    let result = desk
        .run("check pawns first.cpp second.cpp --input big.in --cases 1 --json")
        .exits(1)
        .json();
    assert!(solutions(&result).iter().all(|solution| solution["verdict"] == "WA"), "{result}");
}

#[test]
fn a_wrong_stored_answer_is_the_jurys_fault() {
    let desk = Desk::new();
    desk.write("tests/1.in", "1\n3 1\nB\n.\nW\n")
        .write("tests/1.out", "Black wins\n")
        .write("a.py", "pass");
    desk.run("check pawns a.py --tests tests").exits(3).says("1.in: the reference disagrees");
}

#[test]
fn the_sibling_problem_is_judged_by_its_rules_file() {
    if has(&["g++"]) {
        let (programs, rules) =
            (repository("tests/programs/13722"), repository("examples/rules/13722.toml"));
        let line =
            format!("check tetris {programs} --rules {rules} --max-size 55 --cases 5000 --json");
        let result = Desk::new().run(&line).exits(1).json();
        assert_eq!(
            solutions(&result).iter().map(|s| &s["verdict"]).collect::<Vec<_>>(),
            ["AC", "WA"]
        );
    }
}

#[test]
fn a_solution_for_other_pieces_is_told_so_first() {
    if has(&["g++"]) {
        let desk = Desk::new();
        desk.write("r.toml", "pieces = ['##/##', '..#/###', '#../###']");
        let ran = desk.run(&format!(
            "check tetris {} --rules r.toml",
            repository("tests/programs/tetris/right/search.cpp")
        ));
        assert!(
            ran.stdout.lines().next().unwrap().contains("fits another set of pieces"),
            "{}",
            ran.stdout
        );
        ran.exits(1).says("\".#./###\"").says("pieces in force");
    }
}

#[test]
fn an_interrupt_keeps_what_was_found() {
    if !has(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("wrong.cpp", pawns("", "wins = !wins", "")).write("right.cpp", pawns("", "", ""));
    let mut command = desk.command("check pawns wrong.cpp right.cpp --time 5m --json");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| fs::read_dir(desk.path("fixtures/pawns")).is_ok_and(|files| files.count() == 3));
    signal(&child, Signal::SIGINT);
    let result: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(
        solutions(&result).iter().map(|s| &s["verdict"]).collect::<Vec<_>>(),
        ["WA", "ERROR"]
    );
}
