//! `stress` on loose files: comparisons, minimising, and faults on the jury's side.

use super::{Desk, Ran, has};

/// The problem: the greatest of n numbers.
const RIGHT: &str = "input()\nprint(max(map(int, input().split())))\n";
const WRONG: &str = "input()\nprint(max(0, *map(int, input().split())))\n";
const GENERATOR: &str = "import random, sys
random.seed(int(sys.argv[-1]))
n = random.randint(3, 6)
print(n)
print(*[random.randint(-90, 30) for _ in range(n)])
";
const VALIDATOR: &str = "import sys
n, row, end = sys.stdin.read().split('\\n')
row = [int(word) for word in row.split(' ')]
assert len(row) == int(n) and end == '', 'n is not the length'
assert all(abs(value) < 100 for value in row), 'a value is too large'
";
const TESTLIB_CHECKER: &str = "import sys
_, output, answer = (open(path).read().split() for path in sys.argv[1:4])
if [word.lstrip('+') for word in output] != answer:
    print('not the greatest', file=sys.stderr)
    sys.exit(1)
";
const ICPC_CHECKER: &str = "import sys
if sys.stdin.read().lstrip('+').split() == open(sys.argv[2]).read().split():
    sys.exit(42)
with open(sys.argv[3] + 'judgemessage.txt', 'w') as feedback:
    feedback.write('not the greatest')
sys.exit(43)
";
const SIGNED: &str = "input()\nbest = max(map(int, input().split()))\nprint(f'{best:+}')\n";
const HANG: &str = "import time\ntime.sleep(600)\n";
const CRASH: &str = "raise RuntimeError('oops')\n";

macro_rules! desk {
    () => {{
        if !has(&["python3"]) {
            return;
        }
        let desk = Desk::new();
        desk.write("right.py", RIGHT).write("wrong.py", WRONG).write("signed.py", SIGNED);
        desk.write("gen.py", GENERATOR).write("valid.py", VALIDATOR);
        desk.write("hang.py", HANG).write("crash.py", CRASH);
        desk
    }};
}

fn stress(desk: &Desk, rest: &str) -> Ran {
    let oracle = if rest.contains("--oracle ") { "" } else { "--oracle right.py" };
    let has_inputs = ["--gen ", "--input ", "--spec "].iter().any(|flag| rest.contains(flag));
    let inputs = if has_inputs { "" } else { "--gen gen.py" };
    let cases = if rest.contains("--cases ") { "" } else { "--cases 40" };
    desk.run(&format!("stress {rest} {oracle} {inputs} {cases}"))
}

fn counterexample(ran: Ran) -> String {
    let json = ran.exits(1).json();
    json["solutions"][0]["counterexample"]["input"].as_str().unwrap().to_string()
}

#[test]
fn a_right_solution_passes_one_case_for_each_seed() {
    let desk = desk!();
    let ran = stress(&desk, "right.py --json").exits(0);
    assert_eq!(ran.json()["solutions"][0]["cases"], 40);
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_generator_gets_its_arguments_and_seeds_in_order() {
    let desk = desk!();
    desk.write("echo.py", "import sys\nprint(2)\nprint(sys.argv[1], sys.argv[2][5:])\n");
    desk.write("late.py", "input()\nprint(min(105, max(map(int, input().split()))))\n");
    let flags = "--gen echo.py --gen-args '-3 seed={seed}' --seed 100";
    stress(&desk, &format!("late.py {flags} --cases 6")).exits(0);
    assert_eq!(counterexample(stress(&desk, &format!("late.py {flags} --json"))), "2\n-3 106\n");
}

#[test]
fn with_only_a_generator_the_counterexample_is_one_of_its_own() {
    let desk = desk!();
    let input = counterexample(stress(&desk, "wrong.py --json"));
    assert!(input.starts_with("3\n-"), "{input}");
}

#[test]
fn a_validator_lets_a_failure_be_minimised() {
    let desk = desk!();
    desk.write("icpc.py", format!("{VALIDATOR}sys.exit(42)\n"));
    desk.write("big.in", format!("\u{feff}3000 \r\n{}\r\n\r\n", "-17  ".repeat(3000)));
    for flags in ["--validator valid.py", "--validator icpc.py --input big.in"] {
        assert_eq!(counterexample(stress(&desk, &format!("wrong.py --json {flags}"))), "1\n-1\n");
    }
}

#[test]
fn an_input_too_large_for_the_oracle_is_searched_in_pieces() {
    let desk = desk!();
    desk.write(
        "brute.py",
        "n = int(input())\nwhile n > 500:\n    pass\nprint(max(map(int, input().split())))\n",
    );
    desk.write("big.in", format!("3000\n{}\n", ["-17"; 3000].join(" ")));
    let flags = "--oracle brute.py --oracle-time-limit 0.3 --input big.in --json";
    stress(&desk, &format!("wrong.py {flags}")).exits(3).says("the oracle brute.py");
    let ran = stress(&desk, &format!("wrong.py {flags} --validator valid.py"));
    assert_eq!(counterexample(ran.says("too much for the oracle")), "1\n-1\n");
}

#[test]
fn a_spec_stands_in_for_the_generator_and_the_validator() {
    let desk = desk!();
    desk.write("in.spec", "n: 1..50\na[n]: -99..99\n").write("bad.spec", "n: 1..50\na[m]: 1..9\n");
    assert_eq!(
        counterexample(stress(&desk, "wrong.py --spec in.spec --cases 500 --json")),
        "1\n-1\n"
    );
    stress(&desk, "wrong.py --spec bad.spec").exits(2).says("bad.spec: line 2");
}

#[test]
fn fixtures_go_by_the_content_of_the_oracle_and_the_generator() {
    let desk = desk!();
    desk.write("copy.py", RIGHT).write("other.py", format!("{RIGHT}# another problem\n"));
    let folders = |oracle: &str| {
        stress(&desk, &format!("wrong.py --oracle {oracle} --validator valid.py")).exits(1);
        std::fs::read_dir(desk.path("fixtures")).unwrap().count()
    };
    assert_eq!([folders("right.py"), folders("copy.py"), folders("other.py")], [1, 1, 2]);
}

#[test]
fn the_comparison_is_by_tokens_unless_a_flag_says_otherwise() {
    let desk = desk!();
    let printing =
        |how: &str| format!("input()\nbest = max(map(int, input().split()))\nprint({how})\n");
    desk.write("spaced.py", printing("best, ''")).write("near.py", printing("best + 1e-7"));
    desk.write("nan.py", printing("'nan'"));
    stress(&desk, "spaced.py --cases 3").exits(0);
    stress(&desk, "near.py --tolerance 1e-6 --cases 3").exits(0);
    for flags in ["spaced.py --exact", "near.py --tolerance 1e-12", "nan.py --tolerance 0.9"] {
        stress(&desk, &format!("{flags} --validator valid.py")).exits(1).says("line 1");
    }
}

#[test]
fn checkers_of_either_convention_need_no_flag() {
    let desk = desk!();
    for checker in [TESTLIB_CHECKER, ICPC_CHECKER] {
        desk.write("check.py", checker);
        stress(&desk, "signed.py --checker check.py --cases 10").exits(0);
        stress(&desk, "wrong.py --checker check.py --validator valid.py")
            .exits(1)
            .says("not the greatest");
    }
    stress(&desk, "right.py --checker check.py --checker-convention testlib").exits(3);
}

#[test]
fn a_checker_that_fails_or_cannot_judge_blames_nobody() {
    let desk = desk!();
    for (checker, words) in [
        ("import sys\nsys.exit(3)\n", "exited with code 3"),
        ("import os\nos.abort()\n", "SIGABRT"),
        ("print('WA')\n", "must exit with 1 to reject"),
        ("assert False\n", "rejects the answer of the oracle"),
        ("import sys\nsys.exit(7)\n", "exited with code 7"),
    ] {
        desk.write("check.py", checker);
        stress(&desk, "wrong.py --checker check.py").exits(3).says("check.py").says(words);
    }
}

#[test]
fn an_interactor_is_refused_as_a_checker() {
    let desk = desk!();
    desk.write(
        "talk.cpp",
        "#include \"testlib.h\"\nint main(int c, char **v) { registerInteraction(c, v); }\n",
    );
    stress(&desk, "right.py --checker talk.cpp").exits(2).says("pass it as --interactor");
}

#[test]
fn a_crash_on_the_jurys_side_names_the_program_and_the_seed() {
    let desk = desk!();
    for role in ["gen", "oracle", "checker", "validator"] {
        let ran = stress(&desk, &format!("wrong.py --{role} crash.py --seed 7 --json")).exits(3);
        assert_eq!(
            ran.says("crash.py").says("seed 7").says("oops").json()["solutions"][0]["verdict"],
            "ERROR"
        );
    }
    desk.write("late.py", format!("{GENERATOR}assert sys.argv[1] != '12'\n"));
    stress(&desk, "right.py --gen late.py").exits(3).says("seed 12: the generator late.py");
}

#[test]
fn a_hang_on_the_jurys_side_names_the_program_and_the_seed() {
    let desk = desk!();
    std::thread::scope(|scope| {
        for role in ["gen", "oracle", "checker", "validator"] {
            let flags = format!("right.py --{role} hang.py --oracle-time-limit 1 --time 1 -j 1");
            let desk = &desk;
            scope.spawn(move || stress(desk, &flags).exits(3).says("hang.py").says("seed 1"));
        }
    });
}

#[test]
fn an_oracle_that_hangs_only_on_the_smallest_input_is_at_fault() {
    let desk = desk!();
    desk.write(
        "sized.py",
        "import sys\nn = 9 - int(sys.argv[1]) % 9\nprint(n)\nprint(*range(n))\n",
    );
    desk.write(
        "stuck.py",
        "n = input()\nwhile n == '1':\n    pass\nprint(max(map(int, input().split())))\n",
    );
    let flags = "right.py --gen sized.py --oracle stuck.py --oracle-time-limit 0.3";
    stress(&desk, flags).exits(3).says("seed 8: the oracle stuck.py hangs");
}

#[test]
fn an_invalid_input_is_the_generators_fault_or_the_users() {
    let desk = desk!();
    desk.write("off.py", "import sys\nprint(2)\nprint(int(sys.argv[1]) + 500, 1)\n")
        .write("bad.in", "2\n1\n");
    stress(&desk, "right.py --gen off.py --validator valid.py")
        .exits(3)
        .says("too large")
        .says("501 1");
    stress(&desk, "right.py --input bad.in --validator valid.py").exits(2).says("not the length");
}

#[test]
fn a_generator_that_ignores_its_seed_passes_nobody() {
    let desk = desk!();
    desk.write("same.py", "print(1)\nprint(-5)\n");
    stress(&desk, "right.py --gen same.py").exits(3).says("ignores its seed");
    let ran = stress(&desk, "wrong.py --gen same.py --json").says("ignores its seed");
    assert_eq!(counterexample(ran), "1\n-5\n");
}

#[test]
fn a_generator_that_is_not_repeatable_is_named_and_its_input_saved() {
    let desk = desk!();
    desk.write("wild.py", "import random\nprint(1)\nprint(-random.randint(1, 10**18))\n");
    let ran =
        stress(&desk, "wrong.py --gen wild.py --json").says("wild.py is not repeatable").exits(1);
    let found = &ran.json()["solutions"][0]["counterexample"];
    let saved = std::fs::read_to_string(desk.path(found["fixture"].as_str().unwrap())).unwrap();
    assert_eq!(found["input"], saved);
}

#[test]
fn a_missing_tool_or_file_is_named() {
    let desk = desk!();
    desk.write("more.toml", "[zig]\nname = \"Zig\"\nextensions = [\"zig\"]\nrun = [\"no-such-zig\", \"{folder}/{main}\"]\n");
    desk.write("gen.zig", "pub fn main() void {}\n");
    stress(&desk, "right.py --gen gen.zig --languages more.toml").exits(3).says("no-such-zig");
    stress(&desk, "right.py --oracle absent.py").exits(2).says("absent.py: no such file");
}

#[test]
fn output_left_in_an_unsynchronised_cout_is_compared() {
    if !has(&["g++"]) {
        return;
    }
    let desk = desk!();
    let printing = |answer: &str| {
        format!(
            "#include <iostream>\nint main() {{ std::ios::sync_with_stdio(false); \
             int n; std::cin >> n; std::cout << ({answer}) << '\\n'; }}\n"
        )
    };
    desk.write("echo.cpp", printing("n")).write("skips.cpp", printing("n == 30 ? 0 : n"));
    desk.write("seed.py", "import sys\nprint(sys.argv[1])\n");
    let flags = "--oracle echo.cpp --gen seed.py --json";
    assert_eq!(
        stress(&desk, &format!("echo.cpp {flags}")).exits(0).json()["solutions"][0]["runs"],
        40
    );
    assert_eq!(counterexample(stress(&desk, &format!("skips.cpp {flags}"))), "30\n");
}
