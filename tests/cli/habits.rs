//! The short form of `stress`, `--watch`, and what a contestant sees and finds afterwards.

use std::fs::{self, File};
use std::process::Child;

use nix::sys::signal::Signal;

use super::{Desk, has, signal, wait_until};

const RIGHT: &str = "print(2 * int(input()))\n";
const WRONG: &str = "a = int(input())\nprint(2 * a if a < 7 else 0)\n";
const GEN: &str = "import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randint(0, 99))\n";

fn desk(files: &[(&str, &str)]) -> Option<Desk> {
    let desk = Desk::new();
    for (name, text) in files {
        desk.write(name, text);
    }
    has(&["python3"]).then_some(desk)
}

fn listing(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(desk.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_solution_alone_finds_its_files_says_so_and_leaves_the_folder_as_it_was() {
    let files = [("sol.py", WRONG), ("Brute_Force.py", RIGHT), ("input.spec", "a: 0..99\n")];
    let Some(desk) = desk(&files) else { return };
    desk.write("test/sample-1.in", "1\n").write("test/sample-1.out", "2\n");
    let before = listing(&desk);
    let ran = desk.run("stress sol.py --cases 100 --json").exits(1);
    let found = "oracle Brute_Force.py, spec input.spec, 1 sample from test/sample-1.in";
    assert_eq!(ran.stderr, format!("gainsay: using {found}\n"));
    assert_eq!(listing(&desk), before);
    let counterexample = &ran.json()["solutions"][0]["counterexample"];
    assert_eq!(counterexample["input"], "7\n");
    let again = counterexample["reproduce"].as_str().unwrap().strip_prefix("gainsay ").unwrap();
    desk.run(&format!("{again} --cases 0")).exits(1).prints("expected `14`");
}

#[test]
fn where_two_files_fit_a_flag_is_asked_for_and_settles_it() {
    let files = [("sol.py", WRONG), ("brute.py", RIGHT), ("naive.py", RIGHT), ("gen.py", GEN)];
    let Some(desk) = desk(&files) else { return };
    let refusal = "brute.py and naive.py could each be the oracle: choose one with --oracle";
    desk.run("stress sol.py").exits(2).warns(refusal);
    desk.run("stress sol.py --oracle naive.py --cases 50").exits(1).warns("generator gen.py");
    fs::rename(desk.path("naive.py"), desk.path("gen2.py")).unwrap();
    desk.run("stress sol.py").exits(2).warns("choose one with --gen");
    desk.run("stress sol.py --gen gen.py --cases 50").exits(1).warns("oracle brute.py");
}

#[test]
fn in_a_contests_folder_each_solution_gets_its_own_files() {
    let files =
        [("a.py", WRONG), ("a_brute.py", RIGHT), ("b_brute.py", "print(0)"), ("gen_a.py", GEN)];
    let Some(desk) = desk(&files) else { return };
    desk.write("gen_b.py", "").write("b_1.in", "1\n").write("b_1.ans", "5\n");
    let ran = desk.run("stress a.py --cases 50").exits(1);
    assert_eq!(ran.stderr, "gainsay: using oracle a_brute.py, generator gen_a.py\n");
}

#[test]
fn flags_that_name_the_inputs_are_taken_as_they_are() {
    let files = [("sol.py", RIGHT), ("brute.py", RIGHT), ("gen.py", GEN), ("checker.py", "1 / 0")];
    let Some(desk) = desk(&files) else { return };
    assert_eq!(
        desk.run("stress sol.py --oracle brute.py --gen gen.py --cases 50").exits(0).stderr,
        ""
    );
    let ran = desk.run("stress sol.py --gen gen.py --cases 50").exits(3);
    ran.warns("--oracle brute.py would compare").prints("no answer was compared");
}

#[test]
fn samples_are_found_as_each_tool_saves_them() {
    let cph =
        r#"{"tests": [{"input": "8", "output": "16", "id": 1}, {"input": "", "output": ""}]}"#;
    let sublime = r#"[{"test": "8\n", "correct_answers": ["16"]}]"#;
    let layouts: [&[(&str, &str)]; 8] = [
        &[("test/sample-1.in", "8\r\n"), ("test/sample-1.out", "16\r\n")],
        &[("1.in", "8\n"), ("1.ans", "16\n")],
        &[("sol_1.in", "8\n"), ("sol_1.ans", "16\n")],
        &[("in1.txt", "8\n"), ("ans1.txt", "16\n")],
        &[("in_1.txt", "8\n"), ("out_1.txt", "16\n")],
        &[("sol_input0.txt", "8\n"), ("sol_output0.txt", "16\n")],
        &[(".cph/.sol.py_0123abcd.prob", cph)],
        &[("sol.py:tests", sublime)],
    ];
    for files in layouts {
        let Some(desk) = desk(files) else { return };
        let ran = desk.write("sol.py", WRONG).run("stress sol.py").exits(1).warns("1 sample from");
        ran.prints(&format!("expected (from {})", files[files.len() - 1].0));
    }
}

#[test]
fn a_loose_output_is_no_sample_and_a_broken_one_is_passed_over() {
    let files = [("sol.py", RIGHT), ("1.in", "8\n"), ("1.out", "0\n"), (".cph/.sol.py.prob", "{")];
    let Some(desk) = desk(&files) else { return };
    desk.run("stress sol.py")
        .exits(2)
        .warns("passing over .cph/.sol.py.prob")
        .warns("--gen, --spec");
    desk.run("stress absent.py").exits(2).warns("absent.py: no such file");
}

#[test]
fn the_limits_that_a_plug_in_saved_are_used() {
    let cph = r#"{"timeLimit": 2500, "memoryLimit": 64, "tests": [{"input": "1", "output": "2"}]}"#;
    let files = [("sol.py", "x = b'1' * (90 << 20)\nprint(2)\n"), (".cph/.sol.py_0.prob", cph)];
    let Some(desk) = desk(&files) else { return };
    desk.run("stress sol.py").exits(1).warns("2.5 s and 64 MiB").prints("MLE");
    desk.run("stress sol.py --memory-limit 200 --json").warns("2.5 s and 200 MiB");
}

#[test]
fn a_solution_in_a_problems_folder_is_judged_by_its_settings() {
    let files = [("sol.py", "print(int(input()) + 1e-9)"), ("oracle.py", "print(input())")];
    let Some(desk) = desk(&files) else { return };
    desk.write("input.spec", "a: 0..999\n").write("gainsay.toml", "tolerance = 1e-6\n");
    desk.run("stress sol.py --cases 50").exits(0).warns("the problem's folder");
}

/// Ends the process even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[test]
fn a_watch_runs_again_on_each_change_with_the_last_counterexample_first() {
    // No search would come upon this input.
    let rare = "a = int(input())\nprint(0 if a * a % 1000003 == 7391547**2 % 1000003 else 2 * a)\n";
    let files = [("sol.py", "import lib\n"), ("lib.py", rare), ("brute.py", RIGHT)];
    let Some(desk) = desk(&files) else { return };
    desk.write("input.spec", "a: 7000000..8000000\n");
    desk.write("1.in", "7391547\n").write("1.ans", "14783094\n");
    let [out, err] = ["out", "err"].map(|name| File::create(desk.path(name)).unwrap());
    let mut command =
        desk.command("stress sol.py --watch --fixtures f --cases 100 --shrink-time 0");
    let mut watch = Running(command.stdout(out).stderr(err).spawn().unwrap());
    let read = |name| fs::read_to_string(desk.path(name)).unwrap();
    let round = |number| {
        wait_until(|| read("err").matches("waiting for a change").count() == number);
        read("out").rsplit("sol.py: ").next().unwrap().to_string()
    };
    assert!(round(1).starts_with("WA"));
    fs::remove_file(desk.path("1.in")).unwrap();
    round(2);
    desk.write("input.spec", "a: 0..\n");
    round(3);
    assert!(read("err").contains("input.spec: line 1"), "{}", read("err"));
    // Another spec has other fixtures, so only the watch still knows the input.
    desk.write("input.spec", "a: 7000000..8000001\n");
    assert!(round(4).starts_with("WA") && read("out").matches("sol.py: ").count() == 3);
    desk.write("lib.py", RIGHT);
    assert!(round(5).starts_with("AC"));
    signal(&watch.0, Signal::SIGINT);
    assert_eq!(watch.0.wait().unwrap().code(), Some(0));
}

#[test]
fn colour_marks_the_verdict_and_the_first_difference_unless_it_is_unwanted() {
    let files = [("sol.py", "print('1 \\x1b[5m 3')"), ("1.in", "1\n"), ("1.ans", "1 2 4\n")];
    let Some(desk) = desk(&files) else { return };
    let output = |variables: &[&str]| {
        let mut command = desk.command("stress sol.py");
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    let coloured = output(&["CLICOLOR_FORCE"]).replace('\x1b', "^");
    for part in ["^[31mWA^[0m", "1 ^[1m^[32m2^[0m 4", "1 ^[1m^[31m\\u{1b}[5m^[0m 3"] {
        assert!(coloured.contains(part), "{coloured}");
    }
    assert!(
        !output(&[]).contains('\x1b') && !output(&["CLICOLOR_FORCE", "NO_COLOR"]).contains('\x1b')
    );
}

#[test]
fn shrinking_stops_at_its_budget() {
    let files = [("sol.py", WRONG), ("brute.py", RIGHT)];
    let Some(desk) = desk(&files) else { return };
    desk.write("input.spec", "a: 0..99\n").write("big.in", "50\n");
    let shrunk = |flag| {
        let ran = desk
            .run(&format!("stress sol.py --input big.in --fixtures f --cases 0 --json {flag}"))
            .exits(1);
        let shown = &ran.json()["solutions"][0]["counterexample"];
        (shown["input"].as_str().unwrap().to_string(), shown["minimised"] == true)
    };
    assert_eq!(shrunk("--shrink-time 0"), ("50\n".to_string(), false));
    assert_eq!(shrunk(""), ("7\n".to_string(), true));
}

#[test]
fn a_statement_gives_the_inputs_and_says_when_a_checker_is_needed() {
    let statement = "## Input\n\nThe first line contains an integer $a$ ($0 \\le a \\le 99$).\n\n\
                     ## Output\n\nPrint twice $a$.\n";
    let files = [("sol.py", WRONG), ("brute.py", RIGHT), ("statement.md", statement)];
    let Some(desk) = desk(&files) else { return };
    desk.run("stress sol.py --cases 99").exits(1).warns("statement statement.md").prints("    7\n");
    desk.write("statement.md", format!("{statement}If there are several answers, print any.\n"));
    desk.run("stress sol.py --oracle brute.py --statement statement.md --cases 99")
        .exits(3)
        .prints("--checker");
}

#[test]
fn with_samples_alone_the_format_is_guessed_and_the_report_says_so() {
    let Some(desk) =
        desk(&[("sol.py", "a = int(input())\nprint(0 if a == 4 else 2 * a)"), ("brute.py", RIGHT)])
    else {
        return;
    };
    desk.write("t/1.in", "1\n").write("t/2.in", "9\n");
    desk.run("stress sol.py --oracle brute.py --tests t --cases 99").exits(1).prints("Guessed");
}

#[test]
fn a_spec_that_refuses_a_sample_judges_nobody() {
    let files = [("sol.py", RIGHT), ("brute.py", RIGHT), ("1.in", "8\n"), ("1.ans", "16\n")];
    let Some(desk) = desk(&files) else { return };
    desk.write("input.spec", "a: 0..5\n").run("stress sol.py").exits(2).warns("1.in: line 1");
}

#[test]
fn problems_with_nothing_but_samples_do_not_share_their_counterexamples() {
    let Some(one) = desk(&[("sol.py", "1 / 0"), ("1.in", "word\n"), ("1.ans", "1\n")]) else {
        return;
    };
    one.run("stress sol.py").exits(1);
    let other = desk(&[("sol.py", RIGHT), ("1.in", "8\n"), ("1.ans", "16\n")]).unwrap();
    assert_ne!(other.run("stress sol.py").code, 1);
}
