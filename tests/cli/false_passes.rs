//! Set-ups in which a wrong solution, or a broken jury, could pass unnoticed.

use crate::{Desk, has};

const ECHO: &str = "print(input())";

fn desk(spec: &str, oracle: &str, solution: &str) -> Option<Desk> {
    let desk = Desk::new();
    desk.write("input.spec", spec).write("oracle.py", oracle).write("mine.py", solution);
    has(&["python3"]).then_some(desk)
}

fn stress(desk: &Desk, flags: &str) -> crate::Ran {
    desk.run(&format!("stress mine.py --oracle oracle.py --spec input.spec {flags}"))
}

#[test]
fn one_case_takes_the_whole_of_a_sum_even_when_cases_are_few() {
    let answer = |extra| {
        format!(
            "for _ in range(int(input())):\n    n = len(input() and input())\n    print(n{extra})"
        )
    };
    let spec = "t cases: 1..1e4\nn: 1..5000\ns[n]: [ab]\nsum of n <= 5000";
    let Some(desk) = desk(spec, &answer(""), &answer(" + (n == 5000)")) else { return };
    let result = stress(&desk, "--cases 60 --json").exits(1).json();
    assert_eq!(
        result["solutions"][0]["counterexample"]["input"],
        format!("1\n5000\n{}\n", "a".repeat(5000))
    );
}

#[test]
fn a_checker_that_never_judges_the_output_is_the_jurys_fault() {
    let Some(desk) = desk("n: 1..9", ECHO, "print(0)") else { return };
    let swapped = "import sys\ni, a, o = (open(p).read().split() for p in sys.argv[1:4])\nassert len(a) == 1 and o == i";
    let talks = "import sys\nprint('OK' if int(open(sys.argv[2]).read()) else 'WA')";
    for checker in [swapped, talks] {
        stress(desk.write("checker.py", checker), "--checker checker.py --cases 5")
            .exits(3)
            .says("nonsense");
    }
}

#[test]
fn programs_that_print_nothing_do_not_agree() {
    let Some(desk) = desk("n: 1..9", "input()", "input()") else { return };
    stress(&desk, "--cases 5").exits(3).says("ever printed anything");
}

#[test]
fn nan_on_both_sides_is_no_agreement() {
    let Some(desk) = desk("n: 1..9", "print('nan')", "print('nan')") else { return };
    stress(&desk, "--cases 5 --tolerance 1e-6").exits(3).says("`nan`");
}

#[test]
fn a_test_too_large_for_the_oracle_is_judged_by_its_answer_every_time() {
    let oracle = "n = int(input())\nwhile n == 77: pass\nprint(n)";
    let Some(desk) = desk("n: 1..99", oracle, "print(int(input()) % 77)") else { return };
    desk.write("t/1.in", "77\n").write("t/1.ans", "77\n");
    for flag in ["--tests t", "--input t/1.in --fixtures none"] {
        let ran =
            stress(&desk, &format!("{flag} --cases 3 --oracle-time-limit 0.2 --json")).exits(1);
        assert!(ran.json()["solutions"][0]["counterexample"]["flaky"].is_null(), "{}", ran.stdout);
    }
}

#[test]
fn data_refuses_a_sample_whose_answer_is_wrong_and_repeats_no_file() {
    let Some(desk) = desk("n: 1..1e18", ECHO, ECHO) else { return };
    desk.run("data . --out first --format plain --cases 100 --files 10").exits(0);
    let score = desk.run("score . first --json --cases 10").json();
    assert_eq!(score["duplicates"], serde_json::json!([]));
    desk.write("tests/sample.in", "5\n").write("tests/sample.ans", "999\n");
    desk.run("data . --out second --cases 10").exits(3).says("sample.ans");
    assert!(!desk.path("second").exists());
}
