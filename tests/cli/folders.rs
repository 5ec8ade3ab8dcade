//! Problem folders in gainsay's own layout.

use super::{Desk, has};

const SUM: &str = "print(sum(map(int, input().split())))\n";
const WRONG_ON_NINE: &str = "a, b = map(int, input().split())\nprint(a + b + (a == 9))\n";

/// The sum of two digits.
fn sums(desk: &Desk, dir: &str) {
    desk.write(&format!("{dir}/input.spec"), "a b: 0..9\n")
        .write(&format!("{dir}/oracle.py"), SUM)
        .write(&format!("{dir}/solutions/accepted/sum.py"), SUM);
}

#[test]
fn a_new_folder_works_with_every_command() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.run("init new/p").exits(0).says("gainsay check new/p");
    let checked = desk.run("check new/p --cases 60 --json").exits(0).json();
    assert_eq!(checked["solutions"][1]["promised"], "wrong_answer");
    assert_eq!(checked["solutions"][1]["counterexample"]["input"], "1\n-1\n");
    let input = desk.run("generate new/p --size 20").exits(0).stdout;
    desk.feed("validate new/p", &input).exits(0);
    assert_eq!(desk.feed("solve new/p", "3\r\n4  -9 5").exits(0).stdout, "5\n");
    assert_eq!(desk.run("fuzz new/p --cases 30 --json").exits(0).json()["cases"], 30);
    desk.run("replay new/p").exits(0).says("1 fixture");
    assert_eq!(desk.run("list new/p/ --json").exits(0).json()["problems"][0]["name"], "p");
}

#[test]
fn init_writes_nothing_into_a_folder_that_holds_something() {
    let desk = Desk::new();
    desk.write("p/oracle.cpp", "mine").run("init p").exits(2).says("not empty");
    assert_eq!(desk.path("p").read_dir().unwrap().count(), 1);
}

#[test]
fn commands_on_inputs_build_no_program() {
    let desk = Desk::new();
    desk.write("p/input.spec", "a: 1..5\n").write("p/oracle.c", "not C");
    desk.write("p/solutions/accepted/a.c", "nor this");
    desk.feed("validate p", &desk.run("generate p").exits(0).stdout).exits(0);
    desk.feed("validate p", "6\n").exits(2);
    desk.run("list p").exits(0).says("accepted/a.c");
}

#[test]
fn a_solution_in_the_wrong_subfolder_breaks_a_promise() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    sums(&desk, "p");
    desk.write("p/solutions/accepted/bad.py", WRONG_ON_NINE)
        .write("p/solutions/run_time_error/crash.py", "assert input() == 'x'\n")
        .write("p/solutions/wrong_answer/right.py", SUM);
    let report = desk.run("check p --cases 300 --json").exits(1).json();
    let solutions = report["solutions"].as_array().unwrap().iter();
    let kept: Vec<_> = solutions.map(|s| s["as_promised"].as_bool().unwrap()).collect();
    assert_eq!(kept, [false, true, true, false]);
}

#[test]
fn a_stored_answer_convicts_where_the_oracle_gives_up() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    let oracle = "n = int(input())\nif n > 90: raise MemoryError\nprint(n)\n";
    desk.write("p/input.spec", "n: 1..99\n").write("p/oracle.py", oracle);
    desk.write("p/tests/big.in", "95\n").write("p/tests/big.ans", "95\n");
    desk.write("wrong.py", "print(input().replace('95', '0'))\n");
    let report = desk.run("check p wrong.py --cases 5 --json").exits(1).json();
    assert_eq!(report["solutions"][0]["counterexample"]["expected"], "95\n");
}

#[test]
fn a_campaign_starts_over_when_the_solution_or_the_jury_changes() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    sums(&desk, "p");
    let fuzz = || desk.run("fuzz p --cases 20 --state s").exits(0).stderr;
    assert_eq!(fuzz() + &fuzz(), "");
    for (file, text) in [
        ("solutions/accepted/sum.py", format!("{SUM}# edited\n")),
        ("oracle.py", format!("{SUM}# edited\n")),
        ("input.spec", "a b: 0..8\n".to_string()),
        ("gainsay.toml", "exact = true\n".to_string()),
    ] {
        desk.write(&format!("p/{file}"), text);
        assert!(fuzz().contains("has changed"), "{file}");
    }
}

#[test]
fn fixtures_outlast_edits_and_stay_with_their_own_folder() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    sums(&desk, "one/a");
    sums(&desk, "two/a");
    desk.write("one/a/solutions/accepted/sum.py", WRONG_ON_NINE);
    let found = desk.run("fuzz one/a --exhaustive --cases 200 --json").exits(1).json();
    assert_eq!(found["disagreements"][0]["input"], "9 0\n");
    desk.run("replay two/a").exits(3).says("nothing to replay");
    desk.write("one/a/oracle.py", format!("{SUM}# edited\n"));
    desk.run("replay ./one/a/").exits(1);
}

#[test]
fn a_folder_named_after_a_built_in_problem_keeps_clear_of_its_fixtures() {
    let desk = Desk::new();
    sums(&desk, "tetris");
    let listed = desk.run("list ./tetris tetris --json").exits(0).json();
    assert_eq!(listed["problems"][0]["name"], "tetris-folder");
    assert_eq!(listed["problems"][1]["name"], "tetris");
}

#[test]
fn settings_are_read_as_editors_save_them() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("p/Generator.py", "import sys\nprint(sys.argv[1], int(sys.argv[2]) % 7)\n")
        .write("p/Oracle.py", SUM)
        .write("p/oracle.py~", "left by an editor")
        .write("near.py", "print(sum(map(int, input().split())) + 1e-4)\n");
    let settings = "\u{feff}gen_args = '3 {seed}'\r\ntime_limit = 2\r\n";
    desk.write("p/gainsay.toml", settings).run("check p near.py --cases 5").exits(1);
    desk.write("p/gainsay.toml", format!("{settings}tolerance = 1e-3\r\n"));
    desk.run("check p near.py --cases 5").exits(0);
}

#[test]
fn a_folder_that_makes_no_sense_is_refused_with_the_cause() {
    let desk = Desk::new();
    desk.write("empty/notes.txt", "").run("generate empty").exits(2).says("gainsay init");
    sums(&desk, "p");
    for (settings, cause) in [
        ("\ntimelimit = 2", "line 2"),
        ("time_limit = -1", "time_limit must be"),
        ("exact = true\ntolerance = 0.1", "compared in one way"),
        ("[[groups]]\nname = 'small'\nspec = 'no.spec'", "no.spec"),
        ("[[groups]]\nname = '../up'\nspec = 'input.spec'", "needs a name"),
    ] {
        desk.write("p/gainsay.toml", settings).run("generate p").exits(2).says(cause);
    }
    desk.write("p/gainsay.toml", "").write("p/oracle.cpp", "");
    desk.run("generate p").exits(2).says("can't both be the oracle");
}

#[test]
fn a_folders_grader_is_built_with_the_oracle_and_each_solution() {
    if !has(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    let grader = "#include <cstdio>\nint twice(int);\n\
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n";
    desk.write("p/input.spec", "n: 1..99\n")
        .write("p/grader.cpp", grader)
        .write("p/oracle.cpp", "int twice(int n) { return n + n; }\n")
        .write("square.cpp", "int twice(int n) { return n < 3 ? 2 * n : n * n; }\n");
    let report = desk.run("check p square.cpp --no-sanitize --json").exits(1).json();
    assert_eq!(report["solutions"][0]["counterexample"]["input"], "3\n");
}
