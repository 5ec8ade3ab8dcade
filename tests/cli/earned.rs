//! `AC` needs enough answers compared, and a wrong answer that was seen is never dropped.

use crate::{Desk, Ran, has};

const ECHO: &str = "print(input())\n";

fn desk(spec: &str) -> Option<Desk> {
    let desk = Desk::new();
    desk.write("input.spec", spec).write("echo.py", ECHO);
    has(&["python3"]).then_some(desk)
}

fn stress(desk: &Desk, flags: &str) -> Ran {
    desk.run(&format!("stress {flags} --oracle-time-limit 0.2"))
}

#[test]
fn one_decided_case_is_no_ground_for_ac_and_spoils_no_other_verdict() {
    let Some(desk) = desk("") else { return };
    desk.write(
        "gen.py",
        "import sys\nseed = int(sys.argv[1])\nprint(1 if seed == 1 else 10**15 + seed)\n",
    );
    desk.write("slow.py", "n = int(input())\nfor _ in range(n):\n    pass\nprint(n)\n");
    desk.write("one.py", "print(1)\n").write("two.py", "print(2)\n");
    let flags = "--oracle slow.py --gen gen.py --cases 100";
    stress(&desk, &format!("one.py {flags}")).exits(3).says("1 distinct case");
    let both = stress(&desk, &format!("one.py two.py {flags} --json")).exits(1).json();
    assert_eq!([0, 1].map(|i| both["solutions"][i]["verdict"].clone()), ["ERROR", "WA"]);
}

#[test]
fn a_few_cases_suffice_where_there_are_no_more() {
    let Some(desk) = desk("n: 1..3") else { return };
    stress(&desk, "echo.py --oracle echo.py --spec input.spec --cases 200")
        .exits(0)
        .says("n = 3 of 3");
    desk.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 3)\n");
    stress(&desk, "echo.py --oracle echo.py --gen gen.py --cases 200").exits(0);
    desk.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 2)\n");
    stress(&desk, "echo.py --oracle echo.py --gen gen.py --cases 200").exits(3).says("2 distinct");
}

#[test]
fn a_spec_draws_what_the_generator_beside_it_never_makes() {
    let Some(desk) = desk("n: 1..100") else { return };
    desk.write("gen.py", "import sys\nprint(1 + int(sys.argv[1]) % 8)\n");
    desk.write("capped.py", "print(min(int(input()), 30))\n");
    let flags = "capped.py --oracle echo.py --gen gen.py --spec input.spec --cases 400";
    stress(&desk, flags).exits(1).prints("expected `31`, found `30`");
}

#[test]
fn an_input_that_was_never_compared_passes_nobody() {
    let Some(desk) = desk("n: 1..1e18") else { return };
    desk.write("guarded.py", "n = int(input())\nassert n < 10**17\nprint(n)\n");
    desk.write("big.in", "100000000000000007\n");
    let flags = "echo.py --oracle guarded.py --spec input.spec --input big.in --cases 200";
    stress(&desk, flags).exits(3).says("big.in was never compared");
    desk.write("big.ans", "100000000000000007\n");
    stress(&desk, flags).exits(0);
}

#[test]
fn a_rare_wrong_answer_is_repeated_until_a_fresh_process_gives_it() {
    if !has(&["gcc"]) {
        return;
    }
    let Some(desk) = desk("n: 1..1e9") else { return };
    let rare = "#include <stdio.h>\n#include <sys/random.h>\nint main() { int n; unsigned r;\n\
                scanf(\"%d\", &n); getrandom(&r, sizeof r, 0); printf(\"%d\\n\", n + (r % 300 == 0)); }\n";
    desk.write("rare.c", rare);
    let flags = "rare.c --oracle echo.py --spec input.spec --cases 9000 --no-sanitize --json";
    let found = stress(&desk, flags).exits(1).json();
    assert!(found["solutions"][0]["counterexample"]["flaky"].is_object(), "{found}");
}

#[test]
fn a_validator_filters_what_a_spec_draws() {
    let Some(desk) = desk("n: 1..1000") else { return };
    desk.write("odd.py", "assert int(input()) % 4 == 3\n")
        .write("wrong.py", "print(int(input()) % 50)\n");
    desk.write("half.py", "print(int(input()) | 1)\n").write("never.py", "assert False\n");
    let flags = "--oracle echo.py --spec input.spec --cases 300 --json --validator";
    stress(&desk, &format!("half.py {flags} odd.py")).exits(0);
    let found = stress(&desk, &format!("wrong.py {flags} odd.py")).exits(1).json();
    assert_eq!(found["solutions"][0]["counterexample"]["input"], "51\n");
    stress(&desk, &format!("half.py {flags} never.py --fixtures none"))
        .exits(3)
        .says("refuses every");
}

#[test]
fn a_checker_without_an_oracle_decides_only_what_needs_no_answer() {
    let Some(desk) = desk("n: 2..1000") else { return };
    let read = "import sys\nn, out, ans = (open(path).read().split() for path in sys.argv[1:4])\n";
    let splits = "assert len(out) == 2 and sum(map(int, out)) == int(n[0])\n";
    desk.write("alone.py", format!("{read}{splits}"));
    desk.write("needy.py", format!("{read}{splits}assert out[0] == ans[0]\n"));
    desk.write("right.py", "print(1, int(input()) - 1)\n")
        .write("wrong.py", "n = int(input())\nprint(n // 2, n // 2)\n");
    for (solution, checker, code) in
        [("right", "alone", 0), ("wrong", "alone", 1), ("right", "needy", 3), ("wrong", "needy", 1)]
    {
        desk.run(&format!(
            "stress {solution}.py --checker {checker}.py --spec input.spec --cases 100"
        ))
        .exits(code);
    }
}

#[test]
fn a_campaign_reports_a_rare_bug_beside_a_common_one() {
    let Some(desk) = desk("n: 1..60") else { return };
    desk.write("oracle.py", ECHO);
    desk.write(
        "solutions/accepted/two_bugs.py",
        "n = int(input())\nprint(0 if n == 41 else n + n % 2)\n",
    );
    let found = desk.run("fuzz . --exhaustive --state state --json").exits(1).json();
    let mut inputs: Vec<_> = found["disagreements"]
        .as_array()
        .unwrap()
        .iter()
        .map(|d| d["input"].as_str().unwrap())
        .collect();
    inputs.sort();
    assert_eq!(inputs, ["1\n", "41\n"]);
}
