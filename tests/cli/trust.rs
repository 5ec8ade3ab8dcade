//! What a report rests on: where its answers come from, how far they go, and that it is this run's.

use std::fs;
use std::process::Stdio;

use super::{Desk, has, wait_until};

const RIGHT: &str = "print(2 * int(input()))\n";
const WRONG: &str = "a = int(input())\nprint(2 * a if a < 7 else 0)\n";
/// Out of its depth from 50 on.
const BRUTE: &str = "a = int(input())\nif a >= 50: raise MemoryError\nprint(2 * a)\n";
const STRESS: &str = "--oracle brute.py --spec input.spec --cases 200";

fn desk() -> Option<Desk> {
    let desk = Desk::new();
    desk.write("right.py", RIGHT).write("wrong.py", WRONG).write("brute.py", BRUTE);
    desk.write("input.spec", "a: 0..1000\n");
    has(&["python3"]).then_some(desk)
}

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap()
}

#[test]
fn an_out_beside_the_input_is_not_its_answer() {
    let Some(desk) = desk() else { return };
    desk.write("big.in", "900\n").write("big.out", "0\n");
    let ran = desk.run(&format!("stress right.py {STRESS} --input big.in")).exits(3);
    ran.warns("big.out is not taken for the answer").prints("big.in");
}

#[test]
fn an_answer_that_only_a_file_gives_is_named_and_never_stored() {
    let Some(desk) = desk() else { return };
    desk.write("t/1.in", "900\n").write("t/1.ans", "0\n");
    for flag in ["--input t/1.in", "--tests t"] {
        let ran = desk.run(&format!("stress right.py {STRESS} {flag} --json")).exits(1);
        let shown = &ran.json()["solutions"][0]["counterexample"];
        assert_eq!(shown["expected_from"], "t/1.ans");
        let again = shown["reproduce"].as_str().unwrap().strip_prefix("gainsay ").unwrap();
        desk.run(&format!("{again} --cases 0")).exits(1).prints("expected (from t/1.ans)");
        desk.run(&format!("stress right.py {STRESS}")).exits(0);
    }
}

#[test]
fn every_form_says_how_far_answers_were_compared() {
    let Some(desk) = desk() else { return };
    let words = "a = 49 of 1,000";
    let files = "--html r.html --junit r.xml --csv r.csv";
    desk.run(&format!("stress right.py {STRESS} {files}"))
        .exits(0)
        .prints(&format!("compared up to {words}"));
    for name in ["r.html", "r.xml", "r.csv"] {
        assert!(read(&desk, name).contains(&format!("compared up to {words}")), "{name}");
    }
    desk.run(&format!("stress right.py wrong.py {STRESS}")).exits(1).prints(words);
    let json = desk.run(&format!("stress right.py {STRESS} --json")).json();
    let quantity = &json["solutions"][0]["extent"][0];
    assert_eq!([&quantity["compared"], &quantity["limit"]], [49, 1000]);
}

#[test]
fn a_near_miss_names_the_flag_that_would_accept_it() {
    let Some(desk) = desk() else { return };
    let cases = [
        ("'Yes'", "'YES'", "", "--ignore-case"),
        ("0.3333333333", "0.3333333", "", "--tolerance 1e-6"),
        ("3", "3.0", "", "--tolerance 1e-6"),
        ("'1 2'", "'1  2'", "--exact", ""),
    ];
    for (expected, actual, strict, lenient) in cases {
        desk.write("brute.py", format!("print({expected})"))
            .write("near.py", format!("print({actual})"));
        let hint =
            if lenient.is_empty() { "drop --exact".into() } else { format!("add {lenient}") };
        desk.run(&format!("stress near.py {STRESS} {strict}")).exits(1).prints(&hint);
        desk.run(&format!("stress near.py {STRESS} {lenient}")).exits(0);
    }
    desk.write("brute.py", "print(10**18)").write("near.py", "print(10**18 + 1)");
    assert!(!desk.run(&format!("stress near.py {STRESS}")).exits(1).stdout.contains("hint"));
}

#[test]
fn a_folder_ignores_case_by_its_settings_or_by_the_flag() {
    let Some(desk) = desk() else { return };
    desk.write("p/input.spec", "a: 0..3\n")
        .write("p/oracle.py", "print('Yes')")
        .write("s.py", "print('YES')");
    desk.run("check p s.py --cases 9").exits(1).prints("`ignore_case = true` in gainsay.toml");
    desk.run("check p s.py --cases 9 --ignore-case").exits(0);
    desk.write("p/gainsay.toml", "ignore_case = true\n").run("check p s.py --cases 9").exits(0);
}

#[test]
fn a_tolerance_that_accepts_anything_is_refused() {
    let Some(desk) = desk() else { return };
    for tolerance in ["1e6", "1", "inf", "nan"] {
        desk.run(&format!("stress wrong.py {STRESS} --tolerance {tolerance}"))
            .exits(2)
            .warns("1e-6");
    }
    desk.write("oracle.py", RIGHT).write("gainsay.toml", "tolerance = 1e6\n");
    desk.run("check . wrong.py").exits(2).warns("1e-6");
}

#[test]
fn a_broken_memory_limit_says_how_much_was_needed() {
    let Some(desk) = desk() else { return };
    desk.write("big.py", format!("x = b'1' * (100 << 20)\n{RIGHT}"));
    let ran = desk.run(&format!("stress big.py {STRESS} --memory-limit 50 --json")).exits(1);
    let hint = ran.json()["solutions"][0]["hint"].as_str().unwrap().to_string();
    let needed: u32 = hint.split(' ').nth(2).unwrap().parse().expect(&hint);
    assert!((100..140).contains(&needed), "{hint}");
}

#[test]
fn a_traceback_keeps_its_last_lines_in_the_table_too() {
    let Some(desk) = desk() else { return };
    desk.write("noisy.py", "import sys\nprint('debug\\n' * 500, file=sys.stderr)\n[][0]\n");
    for solutions in ["noisy.py", "noisy.py right.py"] {
        let ran = desk.run(&format!("stress {solutions} {STRESS}")).exits(1);
        ran.prints("noisy.py\", line 3").prints("IndexError");
    }
}

#[test]
fn a_damaged_fixture_is_passed_over_with_a_remark_and_then_mended() {
    let Some(desk) = desk() else { return };
    desk.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 40)\n");
    let run = |solution| {
        desk.run(&format!("stress {solution} --oracle brute.py --gen gen.py --cases 40 --json"))
    };
    for (extension, damage) in [("toml", "format = ["), ("in", ""), ("ans", "1")] {
        let found = run("wrong.py").exits(1).json();
        let fixture =
            desk.path(found["solutions"][0]["counterexample"]["fixture"].as_str().unwrap());
        assert_eq!(run("right.py").exits(0).stderr, "");
        fs::write(fixture.with_extension(extension), damage).unwrap();
        run("right.py").exits(0).warns(fixture.file_stem().unwrap().to_str().unwrap());
    }
}

#[test]
fn a_run_that_is_refused_or_killed_leaves_no_earlier_verdict() {
    let Some(desk) = desk() else { return };
    let line =
        |more| format!("stress right.py {STRESS} --html r.html --junit r.xml --csv r.csv {more}");
    let is_stale =
        |name| read(&desk, name).contains("right.py") && read(&desk, name).contains("AC");
    let stale_files =
        || ["r.html", "r.xml", "r.csv"].into_iter().filter(|name| is_stale(name)).count();
    for refused in ["--tolerance 1e6", "--input absent.in"] {
        desk.run(&line("")).exits(0);
        assert_eq!(stale_files(), 3);
        desk.run(&line(refused)).exits(2);
        assert_eq!(stale_files(), 0);
    }
    desk.run(&line("")).exits(0);
    // It waits for its input for ever, and is killed there.
    let mut child = desk.command(&line("--input -")).stdin(Stdio::piped()).spawn().unwrap();
    wait_until(|| stale_files() == 0);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(read(&desk, "r.xml").contains("has not finished"));
}

#[test]
fn a_refused_command_line_touches_no_file_but_a_report() {
    let desk = Desk::new();
    desk.write("marks.csv", "name,mark\n").run("fuzz --csv marks.csv").exits(2);
    assert_eq!(read(&desk, "marks.csv"), "name,mark\n");
}

#[test]
fn two_reports_cannot_share_a_file_under_any_name() {
    let desk = Desk::new();
    std::os::unix::fs::symlink(".", desk.path("link")).unwrap();
    for other in ["r.xml", "./r.xml", "new/../r.xml", "link/r.xml"] {
        let ran = desk.run(&format!("fuzz pawns --cases 10 --html r.xml --junit {other}"));
        ran.exits(2).warns("--html and --junit both name");
    }
}

#[test]
fn undefined_behaviour_is_a_verdict_in_every_form_unless_it_is_not_looked_for() {
    let Some(desk) = desk().filter(|_| has(&["gcc"])) else { return };
    let source = "#include <stdio.h>\nint t[9];\nint main() { int a; scanf(\"%d\", &a);\n\
                  volatile int x = t[a % 10];\nprintf(\"%d\\n\", 2 * a); }\n";
    desk.write("ub.c", source);
    let ran = desk.run(&format!("stress ub.c {STRESS} --html r.html --junit r.xml --csv r.csv"));
    assert!(
        !ran.exits(1).prints("UB (undefined behaviour)").prints("ub.c:4").stdout.contains("actual")
    );
    for (name, words) in
        [("r.html", ">UB<"), ("r.xml", "<failure message=\"UB"), ("r.csv", "\"UB\"")]
    {
        assert!(read(&desk, name).contains(words), "{name}");
    }
    desk.run(&format!("stress ub.c {STRESS} --no-sanitize")).exits(0);
}
