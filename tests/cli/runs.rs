//! How programs are run: named files, clocks, threads and checkers.

use crate::{Desk, has};

const ECHO: &str = "print(input())";

#[test]
fn programs_may_use_named_files_in_any_role() {
    if !has(&["python3", "gcc"]) {
        return;
    }
    let solution = r#"#include <stdio.h>
        int main(void) {
            int n;
            freopen("cows.in", "r", stdin);
            freopen("cows.out", "w", stdout);
            scanf("%d", &n);
            printf("%d\n", n);
        }"#;
    let desk = Desk::new();
    desk.write("right.c", solution).write("wrong.c", solution.replace(", n);", ", n % 7);"));
    desk.write("oracle.py", "open('output.txt', 'w').write(open('input.txt').read())");
    desk.write("gen.py", "import sys\nprint(sys.argv[1], file=open('cows.in', 'w'))");
    let flags = "--oracle oracle.py --gen gen.py --cases 40";
    desk.run(&format!("stress right.c {flags}")).exits(0);
    desk.run(&format!("stress wrong.c {flags}")).exits(1).says("WA");
}

#[test]
fn a_generator_seeded_by_the_clock_or_an_address_gives_new_inputs() {
    if !has(&["python3", "g++", "javac"]) {
        return;
    }
    let cpp = |seed: &str| {
        format!(
            "#include <cstdio>\n#include <cstdlib>\n#include <ctime>\nint main() {{ srand({seed}); printf(\"%d\\n\", rand()); }}"
        )
    };
    let java = "class G { public static void main(String[] a) { System.out.println(new java.util.Random(System.currentTimeMillis() / 1000).nextInt()); } }";
    let python =
        "import random, time\nrandom.seed(int(time.time()))\nprint(random.getrandbits(30))";
    for (name, text) in [
        ("clock.cpp", cpp("time(0)")),
        ("address.cpp", cpp("(long) new char")),
        ("clock.java", java.to_string()),
        ("clock.py", python.to_string()),
    ] {
        let desk = Desk::new();
        desk.write(name, text).write("oracle.py", ECHO);
        // Wrong on one input in thirty, which a new input a second would not reach in time.
        desk.write("sol.py", "n = int(input())\nprint(n + (hash((n,)) % 30 == 0))");
        desk.run(&format!("stress sol.py --oracle oracle.py --gen {name} --cases 600")).exits(1);
    }
}

fn with_checker(checker: &str, solution: &str) -> Option<crate::Ran> {
    let desk = has(&["python3"]).then(Desk::new)?;
    desk.write("checker.py", checker).write("sol.py", solution);
    desk.write("oracle.py", ECHO).write("input.spec", "n: 1..9\n");
    Some(
        desk.run(
            "stress sol.py --oracle oracle.py --checker checker.py --spec input.spec --cases 20",
        ),
    )
}

#[test]
fn a_checker_that_accepts_nonsense_is_caught_under_both_conventions() {
    for code in [0, 42] {
        let Some(ran) = with_checker(&format!("exit({code})"), "print(0)") else { return };
        ran.exits(3).says(&format!("exits with {code} on nonsense too"));
    }
}

#[test]
fn a_checker_whose_thread_crashes_has_not_accepted() {
    let checker = "import threading\nthreading.Thread(target=lambda: [][0]).start()";
    let Some(ran) = with_checker(checker, ECHO) else { return };
    ran.exits(3).says("IndexError");
}

#[test]
fn fewer_points_than_the_answer_gets_are_a_wrong_answer() {
    let start = "import sys\nn = int(open(sys.argv[2]).read())\n";
    let points = format!("{start}print('points', min(n, 5), file=sys.stderr)\nexit(7)");
    let share =
        format!("{start}if n < 1: print('partially correct (42) ', file=sys.stderr); exit(42)");
    let Some(ran) = with_checker(&points, ECHO) else { return };
    ran.exits(0);
    with_checker(&points, "print(1)").unwrap().exits(1).says("its score is 1, and the answer's 2");
    with_checker(&share, "print(0)").unwrap().exits(1).says("it gets 42% of the points");
}
