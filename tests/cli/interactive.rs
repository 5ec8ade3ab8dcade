//! Interactive and multi-pass problems.

use crate::{Desk, Ran, has};

/// The solution must find x from 1 to 9, by guesses that are answered with `<` or `>`. Four are allowed.
const TESTLIB: &str = r#"import sys
x = int(open(sys.argv[1]).read())
print(9, flush=True)
for count in range(1, 5):
    line = sys.stdin.readline()
    if not line: sys.exit("it ended early")
    print("=" if int(line) == x else "<" if x < int(line) else ">", flush=True)
    if int(line) == x:
        print(count, file=open(sys.argv[2], "w"))
        sys.exit(0)
sys.exit("too many guesses")
"#;
const BISECT: &str = r#"low, high = 1, int(input())
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "=": break
    low, high = (low, guess - 1) if reply == "<" else (guess + 1, high)
"#;

fn guessing(interactor: &str, solution: &str) -> Option<Desk> {
    let desk = has(&["python3"]).then(Desk::new)?;
    desk.write("input.spec", "x: 1..9\n").write("jury.py", interactor).write("sol.py", solution);
    Some(desk)
}

fn stress(desk: &Desk, flags: &str) -> Ran {
    desk.run(&format!(
        "stress sol.py --interactor jury.py --spec input.spec --cases 400 --jobs 1 {flags}"
    ))
}

fn counting() -> String {
    BISECT.replace("(low + high) // 2", "low")
}

#[test]
fn an_interactor_of_either_convention_needs_no_oracle() {
    let icpc = TESTLIB
        .replace("sys.exit(0)", "sys.exit(42)")
        .replace("sys.exit(\"", "reject(\"")
        .replace("import sys", "import sys\ndef reject(why): print(why, file=open(sys.argv[3] + 'judgemessage.txt', 'w')); sys.exit(43)");
    for interactor in [TESTLIB, &icpc] {
        let Some(desk) = guessing(interactor, BISECT) else { return };
        stress(&desk, "").exits(0);
        desk.write("sol.py", counting());
        let report = stress(&desk, "--json").exits(1).json();
        let (verdict, found) =
            (&report["solutions"][0]["verdict"], &report["solutions"][0]["counterexample"]);
        let dialogue = "<9\n>1\n<>\n>2\n<>\n>3\n<>\n>4\n<>\n";
        // It goes on to crash on the closed input, but the interactor had spoken first.
        assert_eq!((verdict, &found["input"]), (&"WA".into(), &"5\n".into()));
        assert_eq!(found["detail"], "too many guesses");
        assert!(found["dialogue"].as_str().unwrap().starts_with(dialogue), "{found}");
        let fixture = desk.path(found["fixture"].as_str().unwrap()).with_extension("interaction");
        assert!(std::fs::read_to_string(fixture).unwrap().starts_with(dialogue));
        desk.run(found["reproduce"].as_str().unwrap().strip_prefix("gainsay").unwrap()).exits(1);
    }
}

#[test]
fn the_verdict_goes_by_who_failed_first() {
    for (solution, verdict) in [
        ("input(); exit(5)".to_string(), "RTE"),
        ("input()".to_string(), "WA"),
        ("print('10\\n' * 4, flush=True); exit(5)".to_string(), "WA"),
        ("print('10\\n' * 4, flush=True)\nwhile True: pass".to_string(), "WA"),
        (format!("{BISECT}exit(5)"), "RTE"),
    ] {
        let Some(desk) = guessing(TESTLIB, &solution) else { return };
        assert_eq!(
            stress(&desk, "--json").exits(1).json()["solutions"][0]["verdict"],
            verdict,
            "{solution}"
        );
    }
}

#[test]
fn a_slow_interactor_need_not_read_all_that_an_endless_loop_has_sent() {
    let slow = "import sys, time\nprint(9, flush=True)\nfor line in sys.stdin:\n    \
        if line.strip() != '0': sys.exit(0 if line.strip() == '5' else 'no')\n    \
        until = time.process_time() + 0.001\n    while time.process_time() < until: pass\n\
        sys.exit('it ended early')\n";
    let Some(desk) = guessing(slow, "while True: print(0)\n") else { return };
    let report = stress(&desk, "--time-limit 0.1 --shrink-time 0 --json").exits(1).json();
    assert_eq!(report["solutions"][0]["verdict"], "TLE", "{report}");
}

#[test]
fn whoever_forgot_to_flush_is_told_so() {
    let unflushed = BISECT
        .replace(", flush=True", "")
        .replace("input()", "__import__('sys').stdin.readline()[0]");
    let Some(desk) = guessing(TESTLIB, &unflushed) else { return };
    stress(&desk, "").exits(1).says("TLE").says("`5` came only once its input was closed: flush");
    assert!(!stress(&desk, "").stdout.contains("is too slow"));
    desk.write("sol.py", BISECT).write("jury.py", TESTLIB.replace(", flush=True", ""));
    stress(&desk, "").exits(3).says("the interactor jury.py doesn't flush its output");
}

#[test]
fn a_faulty_interactor_is_the_jurys_fault() {
    let Some(desk) = guessing(&TESTLIB.replace("if not line:", "if 1 // (x - 7) == 9:"), BISECT)
    else {
        return;
    };
    stress(&desk, "").exits(3).says("ZeroDivisionError").says("The dialogue ended with");
    desk.write(
        "jury.py",
        TESTLIB.replace("\"too many guesses\"", "0").replace("\"it ended early\"", "0"),
    );
    stress(&desk, "").exits(3).says("exits with 0 on nonsense too");
}

#[test]
fn an_interactor_that_cannot_keep_up_with_an_endless_loop_is_not_at_fault() {
    let patient =
        "import sys\nprint(9, flush=True)\nfor line in sys.stdin: sum(range(10**5))\nsys.exit(43)";
    let Some(desk) = has(&["python3"]).then(Desk::new) else { return };
    desk.write("p/problem.yaml", "validation: custom interactive\nlimits:\n  validation_time: 1\n")
        .write("p/.timelimit", "1")
        .write("p/data/secret/1.in", "5\n")
        .write("p/data/secret/1.ans", "")
        .write("p/output_validators/patient.py", patient)
        .write("p/submissions/time_limit_exceeded/loop.py", "while True: print('1\\n' * 9999)");
    desk.run("check p").exits(0);
}

#[test]
fn a_checker_judges_what_a_testlib_interactor_wrote_against_the_oracles() {
    let lenient = TESTLIB.replace("range(1, 5)", "range(1, 10)");
    let Some(desk) = guessing(&lenient, BISECT) else { return };
    let checker = "import sys\nours, best = (int(open(name).read()) for name in sys.argv[2:4])\nif ours > best + 2: sys.exit('too slow a search')";
    desk.write("checker.py", checker).write("oracle.py", BISECT);
    let flags = "--checker checker.py --oracle oracle.py";
    stress(&desk, flags).exits(0);
    desk.write("sol.py", counting());
    stress(&desk, flags).exits(1).says("too slow a search");
    desk.write("oracle.py", "input()");
    stress(&desk, flags).exits(3).says("the oracle oracle.py fails: it ended early");
}

#[test]
fn undefined_behaviour_is_found_in_a_dialogue() {
    let Some(desk) = guessing(TESTLIB, "").filter(|_| has(&["gcc"])) else { return };
    let solution = r#"#include <stdio.h>
        int asked[9];
        int main(void) {
            int low = 1, high;
            char reply = 0;
            for (scanf("%d", &high); reply != '=';) {
                int guess = (low + high) / 2;
                printf("%d\n", guess + 0 * asked[guess]++);
                fflush(stdout);
                scanf(" %c", &reply);
                if (reply == '<') high = guess - 1; else low = guess + 1;
            }
        }"#;
    desk.write("sol.c", solution);
    let ran = desk.run("stress sol.c --interactor jury.py --spec input.spec --cases 400 --json");
    let solution = &ran.exits(1).json()["solutions"][0];
    assert_eq!(
        (&solution["verdict"], &solution["counterexample"]["input"]),
        (&"UB".into(), &"9\n".into())
    );
}

#[test]
fn a_multi_pass_checker_feeds_the_second_run_and_keeps_its_notes() {
    let checker = r#"import os, sys
word, feedback, said = open(sys.argv[1]).read().split(), sys.argv[3], sys.stdin.read().strip()
if word[0] != "decode":
    open(feedback + "secret", "w").write(word[0])
    open(feedback + "nextpass.in", "w").write("decode " + said[:3] + "\n")
    sys.exit(42)
sys.exit(42 if said == open(feedback + "secret").read() else 43)
"#;
    let coder = "word = input().split()\nprint(int(word[1], 16) if word[1:] else format(int(word[0]), 'x'))";
    let Some(desk) = guessing(checker, coder) else { return };
    desk.write("input.spec", "x: 0..4095\n");
    let line = "stress sol.py --checker jury.py --passes 2 --spec input.spec --cases 60 --json";
    desk.run(line).exits(0);
    desk.write("sol.py", "print(input().split()[-1])");
    let found = &desk.run(line).exits(1).json()["solutions"][0]["counterexample"];
    assert_eq!(found["dialogue"], "<1000\n>1000\n---\n<decode 100\n>100\n");
    assert!(found["detail"].as_str().unwrap().ends_with("(in pass 2)"), "{found}");
    desk.write("jury.py", checker.replace("word[0] != \"decode\"", "True"));
    desk.run(line).exits(3).says("asks for more passes than 2");
}
