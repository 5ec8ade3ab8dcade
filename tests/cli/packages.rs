//! Packages in the ICPC/Kattis problem package format, as they are.

use serde_json::Value;

use super::{Desk, has};

const LEGACY: &str = "name: Double\n";
const VERSIONED: &str = "problem_format_version: 2025-09\nlimits:\n  time_limit: 0.5\n";
const DOUBLE: &str = "print(2 * int(input()))\n";
const VALIDATOR: &str = r"import re, sys
text, most = sys.stdin.read(), int((sys.argv + ['99'])[1])
sys.exit(42 if re.fullmatch(r'[1-9]\d*\n', text) and int(text) <= most else 0)
";

/// Doubles a number from 1 to 99. Its tests are 3, 20 and 50.
fn package(metadata: &str) -> Option<Desk> {
    let desk = Desk::new();
    desk.write("p/problem.yaml", metadata)
        .write("p/input_validators/range.py", VALIDATOR)
        .write("p/submissions/accepted/double.py", DOUBLE);
    for (name, number) in [("sample/1", 3), ("secret/small/1", 20), ("secret/large/1", 50)] {
        desk.write(&format!("p/data/{name}.in"), format!("{number}\n"));
        desk.write(&format!("p/data/{name}.ans"), format!("{}\n", 2 * number));
    }
    has(&["python3"]).then_some(desk)
}

/// A submission that runs these statements on 20 and on 50, before it answers.
fn behaving(on_20: &str, on_50: &str) -> String {
    format!("n = int(input())\nif n == 20:\n  {on_20}\nif n == 50:\n  {on_50}\nprint(2 * n)\n")
}

/// Each submission's file name, verdict and whether that is as promised.
fn standings(report: &Value) -> Vec<String> {
    let line = |solution: &Value| {
        let name = solution["path"].as_str().unwrap().rsplit('/').next().unwrap();
        format!("{name} {} {}", solution["verdict"].as_str().unwrap(), solution["as_promised"])
    };
    report["solutions"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn each_submission_gets_the_verdict_of_its_folder() {
    let Some(desk) = package(&format!("{VERSIONED}  memory: 64\n  output: 1\n")) else { return };
    desk.write("p/submissions/accepted/parts/main.py", "import work\n")
        .write("p/submissions/accepted/parts/work.py", DOUBLE)
        .write("p/submissions/run_time_error/hungry.py", behaving("pass", "a = b'x' * 10**8"))
        .write("p/submissions/time_limit_exceeded/spin.py", behaving("pass", "while n: pass"))
        .write("p/submissions/wrong_answer/wordy.py", behaving("pass", "print('x' * 2**21)"));
    let report = desk.run("check p --json").exits(0).json();
    let expected = ["double.py AC", "parts AC", "hungry.py MLE", "spin.py TLE", "wordy.py OLE"];
    assert_eq!(standings(&report), expected.map(|line| format!("{line} true")));
    let slow = &report["solutions"][3];
    assert_eq!(slow["tests"][1]["name"], "secret/large/1");
    // Python gets no more time than any other language.
    assert_eq!(slow["counterexample"]["detail"], "used more than 0.5 s of CPU time");
}

#[test]
fn only_the_legacy_format_permits_a_wrong_answer_beside_a_crash() {
    for (metadata, code) in [(LEGACY, 0), (VERSIONED, 1)] {
        let Some(desk) = package(metadata) else { return };
        desk.write("p/submissions/run_time_error/both.py", behaving("n = 0", "exit(1)"));
        desk.run("check p").exits(code);
    }
}

#[test]
fn what_cannot_be_run_is_no_pass_and_what_does_not_compile_breaks_its_promise() {
    let Some(desk) = package(VERSIONED) else { return };
    desk.write("p/submissions/wrong_answer/other.cob", "DISPLAY 1.");
    let report = desk.run("check p --json").exits(3).json();
    assert_eq!(standings(&report), ["double.py AC true", "other.cob ERROR false"]);
    desk.write("p/submissions/wrong_answer/typo.py", "print(").run("check p").exits(1);
}

#[test]
fn submissions_yaml_replaces_and_adds_promises() {
    let Some(desk) = package(VERSIONED) else { return };
    desk.write("p/submissions/wrong_answer/a.py", behaving("exit(1)", "n = 0"));
    let lenient = "wrong_answer:\n  permitted: [AC, WA, RTE]\n";
    let check = |text: &str| desk.write("p/submissions/submissions.yaml", text).run("check p");
    check(lenient).exits(0);
    check(&lenient.replace("answer:", "answer/*:")).exits(1).says("RTE on secret/small/1");
    let on_group = format!("{lenient}'*/{{a,b}}.py':\n  secret/sm*:\n    required: [WA]\n");
    check(&on_group).exits(1).says("no test of secret/sm* gives it WA");
    check("accepted:\n  permitted: [OK]\n").exits(2).says("submissions.yaml");
}

#[test]
fn the_default_comparison_takes_each_groups_flags() {
    let Some(desk) = package("validator_flags: float_absolute_tolerance 0.1\n") else { return };
    desk.write("p/.timelimit", "3\r\n").write("near.py", "print(2 * int(input()) + 0.05)\n");
    desk.run("check p near.py --cases 10").exits(0);
    desk.write("p/problem.yaml", LEGACY)
        .write("p/data/secret/testdata.yaml", "output_validator_flags: float_tolerance 0.1\n");
    let report = desk.run("check p near.py --cases 10 --json").exits(1).json();
    assert_eq!(report["solutions"][0]["counterexample"]["input"], "3\n");
    desk.write("p/problem.yaml", "validator_flags: fuzzy\n").run("check p").exits(2).says("fuzzy");
}

#[test]
fn an_output_validator_gets_its_arguments_and_its_message_is_held_to_the_promise() {
    let Some(desk) = package(&format!("{VERSIONED}constants:\n  factor: 2\n")) else { return };
    let validator = "import sys\n\
        right = {{factor}} * int(open(sys.argv[1]).read())\n\
        open(sys.argv[3] + 'judgemessage.txt', 'w').write('off\\nby some')\n\
        sys.exit(42 if abs(int(input()) - right) <= int(sys.argv[4]) else 43)\n";
    desk.write("p/output_validator/check.py", validator)
        .write("p/data/test_group.yaml", "output_validator_args: [1]\n")
        .write("p/submissions/accepted/near.py", behaving("print(41); exit()", "pass"))
        .write("p/submissions/wrong_answer/far.py", behaving("n = 21", "pass"));
    let check = |text| desk.write("p/submissions/submissions.yaml", text).run("check p");
    check("wrong_answer/far.py:\n  message: 'off'\n").exits(0);
    check("wrong_answer/far.py:\n  message: elsewhere\n").exits(1);
    desk.write("p/output_validator/check.py", "pass\n").run("check p").exits(3);
}

#[test]
fn included_files_join_every_solution() {
    let Some(desk) = package(VERSIONED) else { return };
    desk.write("p/include/python3/tools.py", "FACTOR = 2\n").write(
        "p/submissions/accepted/double.py",
        "import tools\nprint(tools.FACTOR * int(input()))",
    );
    desk.run("check p").exits(0);
    desk.write("mine.py", "import tools\nprint(int(input()) * tools.FACTOR)");
    desk.run("check p mine.py --cases 5").exits(0);
}

#[test]
fn included_files_join_the_solutions_of_any_language() {
    let Some(desk) = package(LEGACY).filter(|_| has(&["node"])) else { return };
    let main = "console.log(require('./twice.js')(+require('fs').readFileSync(0, 'utf8')))";
    desk.write("p/.timelimit", "5")
        .write("p/include/javascript/main.js", main)
        .write("p/submissions/accepted/twice.js", "module.exports = n => 2 * n");
    desk.run("check p").exits(0);
}

#[test]
fn a_dialogue_is_not_held_to_the_output_limit_and_a_flood_is_a_time_out() {
    let Some(desk) = package("validation: custom interactive\nlimits:\n  output: 1\n") else {
        return;
    };
    let interactor = "import sys\n\
        n = int(open(sys.argv[1]).read())\n\
        print(n, flush=True)\n\
        for line in sys.stdin.buffer:\n    if line[0] != ord('?'): break\n\
        open(sys.argv[3] + 'judgemessage.txt', 'wb').write(b'it said \"' + line[:9] + b'\"')\n\
        sys.exit(42 if line.strip() == b'%d' % (2 * n) else 43)\n";
    desk.write("p/.timelimit", "5")
        .write("p/output_validators/talk.py", interactor)
        .write("p/submissions/accepted/wordy.py", behaving("print('?' * 2**21)", "pass"))
        .write("p/submissions/wrong_answer/off.py", behaving("n = 0", "pass"))
        .write(
            "p/submissions/time_limit_exceeded/flood.py",
            behaving("while n: print('?' * 2**16)", "pass"),
        );
    let report = desk.run("check p --json").exits(0).json();
    let expected = ["double.py AC", "wordy.py AC", "flood.py OLE", "off.py WA"];
    assert_eq!(standings(&report), expected.map(|line| format!("{line} true")));
    assert_eq!(report["solutions"][3]["counterexample"]["detail"], "it said \"0");
}

#[test]
fn the_time_limit_is_derived_only_where_no_file_states_it() {
    let Some(desk) = package(LEGACY) else { return };
    desk.run("check p").exits(0).says("derived from accepted/double.py");
    desk.write("p/domjudge-problem.ini", "timelimit='0.3'\n")
        .write("p/submissions/accepted/spin.py", behaving("pass", "while n: pass"));
    desk.run("check p").exits(1).says("more than 0.3 s");
}

#[test]
fn variations_of_the_tests_find_what_the_tests_miss_and_stay_valid() {
    let Some(desk) = package(VERSIONED) else { return };
    desk.write("p/data/secret/test_group.yaml", "input_validator_args: {range: ['60']}\n")
        .write("p/submissions/accepted/a_wrong_one.py", behaving("n = 0", "pass"))
        .write("low.py", "n = int(input())\nprint(2 * n if n in (3, 20, 50) else 0)\n")
        .write("high.py", "n = int(input())\nprint(2 * n if 1 <= n <= 60 else -1)\n");
    let report = desk.run("check p low.py high.py --cases 80 --json").exits(1).json();
    assert_eq!(report["solutions"][0]["counterexample"]["input"], "1\n");
    assert_eq!(report["solutions"][1]["verdict"], "AC");
    assert!(report["solutions"][1]["cases"].as_u64().unwrap() >= 80);
    desk.feed("validate p", "60\n").exits(0);
    desk.feed("validate p", "61\n").exits(2).says("only 42 accepts");
    assert_eq!(desk.feed("solve p", "20\n").exits(0).stdout, "40\n");
}

#[test]
fn nothing_is_varied_unless_every_validator_can_vouch_for_it() {
    let Some(desk) = package(VERSIONED) else { return };
    desk.write("p/input_validators/more.viva", "<n (n > 2)>;")
        .write("low.py", "n = int(input())\nprint(2 * n if n > 2 else 0)\n");
    let ran = desk.run("check p low.py --json").exits(0).says("more.viva can't be run");
    assert_eq!(ran.json()["solutions"][0]["cases"], 3);
}

#[test]
fn a_test_that_its_own_groups_validator_refuses_is_named() {
    let Some(desk) = package(LEGACY) else { return };
    desk.write("p/data/secret/small/testdata.yaml", "input_validator_flags: 10\n");
    desk.run("check p").exits(2).says("secret/small/1.in");
}

#[test]
fn other_kinds_of_problem_are_refused() {
    let desk = Desk::new();
    desk.write("p/problem.yaml", "type: submit-answer")
        .run("check p")
        .exits(2)
        .says("not supported");
    desk.write("p/problem.yaml", "[".repeat(100_000)).run("check p").exits(2).says("nest");
}

#[test]
fn tests_reach_validators_and_submissions_byte_for_byte() {
    let Some(desk) = package(VERSIONED) else { return };
    let exact = VALIDATOR.replace("sys.stdin.read()", "sys.stdin.buffer.read().decode()");
    desk.write("p/input_validators/range.py", exact).write("mine.py", DOUBLE);
    for text in ["3\r\n", "\u{feff}3\n", "3 \n"] {
        desk.write("p/data/sample/1.in", text).run("check p").exits(2).says("sample/1.in");
        desk.run("check p mine.py").exits(2).says("sample/1.in");
    }
    let counts_bytes =
        "import sys\ntext = sys.stdin.buffer.read()\nprint(2 * int(text) + text.count(13))\n";
    desk.write("p/input_validators/range.py", "exit(42)").write("mine.py", counts_bytes);
    desk.write("p/data/sample/1.in", "3\r\n").run("check p mine.py --cases 1").exits(1);
}

#[test]
fn the_default_validators_tolerance_has_no_slack() {
    let Some(desk) = package("validator_flags: float_absolute_tolerance 0.1\n") else { return };
    // In binary, 40.1 - 40 comes out a hair above 0.1.
    desk.write("p/submissions/wrong_answer/edge.py", behaving("print(40.1); exit()", "pass"));
    desk.run("check p").exits(0);
}

#[test]
fn a_spec_beside_problem_yaml_is_searched() {
    let Some(desk) = package(VERSIONED) else { return };
    desk.write("p/input.spec", "n: 1..99\n")
        .write("top.py", "n = int(input())\nprint(2 * n % 198)\n");
    let report = desk.run("check p top.py --cases 300 --json").exits(1).json();
    assert_eq!(report["solutions"][0]["counterexample"]["input"], "99\n");
    assert!(desk.run("list p").exits(0).stdout.contains("tiny"));
}

#[test]
fn a_submission_has_its_own_files_and_its_entry_point() {
    let Some(desk) = package(VERSIONED) else { return };
    desk.write(
        "p/submissions/accepted/table/start.py",
        "print(int(open('two.txt').read()) * int(input()))",
    )
    .write("p/submissions/accepted/table/main.py", "exit(1)")
    .write("p/submissions/accepted/table/two.txt", "2")
    .write("p/submissions/submissions.yaml", "accepted/table:\n  entrypoint: start.py\n");
    desk.run("check p").exits(0);
}

#[test]
fn standard_error_counts_as_output_only_in_the_versioned_format() {
    for (metadata, code) in
        [("limits:\n  output: 1\n".to_string(), 0), (format!("{VERSIONED}  output: 1\n"), 1)]
    {
        let Some(desk) = package(&metadata) else { return };
        let chatty = behaving("import sys; sys.stderr.write('x' * 2**21)", "pass");
        desk.write("p/submissions/accepted/chatty.py", chatty).run("check p").exits(code);
    }
}

#[test]
fn files_with_illegal_names_are_left_out() {
    let Some(desk) = package(VERSIONED) else { return };
    desk.write("p/submissions/accepted/old copy.py", "exit(1)")
        .write("p/data/secret/-1.in", "none");
    desk.run("check p").exits(0).says("old copy.py is left out").says("-1.in is left out");
}

#[test]
fn a_validator_that_hangs_on_a_variation_has_refused_it() {
    let Some(desk) = package(VERSIONED) else { return };
    let hanging = VALIDATOR.replace("sys.exit(", "while text == '1\\n': pass\nsys.exit(");
    desk.write("p/input_validators/range.py", hanging).write("zero.py", "print(0)\n");
    let report = desk.run("check p zero.py --json").exits(1).json();
    assert_eq!(report["solutions"][0]["counterexample"]["input"], "2\n");
}

#[test]
fn accepted_submissions_that_agree_outvote_the_reference() {
    let Some(desk) = package(VERSIONED) else { return };
    let overfitted = "n = int(input())\nprint(2 * n if n in (3, 20, 50) else 0)\n";
    desk.write("p/submissions/accepted/a_reference.py", overfitted)
        .write("p/submissions/accepted/sum.py", "n = int(input())\nprint(n + n)\n")
        .write("mine.py", DOUBLE);
    desk.run("check p mine.py --cases 40").exits(3).says("a_reference.py");
}

#[test]
fn an_interactive_package_is_judged_by_its_output_validator_and_shrunk() {
    let Some(desk) = package("validation: custom interactive\n") else { return };
    let interactor = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\n\
        sys.exit(42 if sys.stdin.readline().strip() == str(2 * n) else 43)\n";
    desk.write("p/output_validators/talk.py", interactor)
        .write("p/.timelimit", "2")
        .write("p/submissions/wrong_answer/zero.py", "input()\nprint(0)\n");
    desk.run("check p").exits(0);
    let report = desk.run("check p p/submissions/wrong_answer/zero.py --json").exits(1).json();
    assert_eq!(report["solutions"][0]["counterexample"]["input"], "1\n");
}

#[test]
fn a_submission_that_is_too_hungry_is_told_how_much_it_needs() {
    let Some(desk) = package("limits:\n  memory: 64\n") else { return };
    desk.write("p/submissions/accepted/hungry.py", behaving("kept = b'x' * 2**27", "pass"));
    desk.run("check p").exits(1).prints("MLE").prints("It needs 1");
}
