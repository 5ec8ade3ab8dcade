//! Oracles that are wrong or crash beyond some size, and who answers there.

use crate::{Desk, Ran, has};

const LIST: &str = "n: 1..2000\na[n]: -1000..1000\n";
/// The greatest sum of a subset.
const RIGHT: &str = "input()\nprint(sum(max(0, int(x)) for x in input().split()))\n";

fn desk(tools: &[&str]) -> Option<Desk> {
    let desk = Desk::new();
    desk.write("input.spec", LIST).write("right.py", RIGHT);
    has(&[tools, &["python3"]].concat()).then_some(desk)
}

fn stress(desk: &Desk, solution: &str, oracle: &str) -> Ran {
    let limit = "--oracle-time-limit 0.3 --cases 600";
    desk.run(&format!("stress {solution} --oracle {oracle} --spec input.spec {limit}"))
}

fn in_c(declarations: &str, body: &str) -> String {
    format!(
        "#include <stdio.h>\n{declarations}\nint main() {{\n int n, best = 0;\n scanf(\"%d\", &n);\n \
         for (int i = 0; i < n; i++) scanf(\"%d\", &a[i]);\n{body}\n printf(\"%d\\n\", best);\n}}\n"
    )
}

const EVERY_SUBSET: &str = "for (int m = 0; m < (1 << n); m++) { int s = 0;\n\
    for (int i = 0; i < n; i++) if ((m >> i & 1) == 1) s += a[i];\n if (s > best) best = s; }";

#[test]
fn a_shift_that_wraps_accuses_no_one() {
    let Some(desk) = desk(&["g++"]) else { return };
    desk.write("brute.cpp", in_c("int a[2000];", EVERY_SUBSET));
    stress(&desk, "right.py", "brute.cpp").exits(0).says("out of its depth");
    desk.write("wrong.py", RIGHT.replace("split()", "split()[:13]"));
    let found = stress(&desk, "wrong.py --json", "brute.cpp").exits(1).json();
    let input = &found["solutions"][0]["counterexample"]["input"];
    assert_eq!(input, &format!("14\n{}1\n", "0 ".repeat(13)));
}

#[test]
fn a_shift_that_wraps_in_java_accuses_no_one() {
    let Some(desk) = desk(&["javac"]) else { return };
    let java = format!(
        "public class Brute {{ public static void main(String[] args) {{\n\
         var in = new java.util.Scanner(System.in); int n = in.nextInt(), best = 0;\n\
         int[] a = new int[n]; for (int i = 0; i < n; i++) a[i] = in.nextInt();\n\
         {EVERY_SUBSET}\n System.out.println(best); }} }}\n"
    );
    desk.write("Brute.java", java);
    stress(&desk, "right.py", "Brute.java").exits(0).says("out of its depth");
}

#[test]
fn an_array_that_is_too_small_accuses_no_one() {
    let Some(desk) = desk(&["gcc"]) else { return };
    let body = "for (int i = 0; i < n; i++) kept[i] = a[i] > 0 ? a[i] : 0;\n\
                for (int i = 0; i < n && i < 24; i++) best += b[i];";
    desk.write(
        "brute.c",
        in_c("int before[4000], b[24], a[2000], after[4000], *volatile kept = b;", body),
    );
    stress(&desk, "right.py", "brute.c").exits(0).says("out of its depth at n = 25");
}

#[test]
fn an_assertion_says_how_far_an_oracle_reaches() {
    let Some(desk) = desk(&[]) else { return };
    desk.write("guarded.py", RIGHT.replacen("input()", "assert int(input()) <= 8", 1));
    let ran = stress(&desk, "right.py", "guarded.py").exits(0);
    ran.says("out of its depth").says("AssertionError").says("compared up to n = 8 of 2,000");
}

#[test]
fn an_oracle_that_crashes_on_a_small_input_and_not_on_larger_ones_is_at_fault() {
    let Some(desk) = desk(&[]) else { return };
    desk.write("buggy.py", RIGHT.replacen("input()", "1 / (int(input()) - 7)", 1));
    stress(&desk, "right.py", "buggy.py").exits(3).says("ZeroDivisionError");
}

#[test]
fn a_crash_in_a_thread_is_the_oracles_fault_and_is_shown_for_a_solution() {
    let Some(desk) = desk(&[]) else { return };
    desk.write("dies.py", "import threading\nthreading.Thread(target=lambda: [][0]).start()\n");
    stress(&desk, "dies.py", "dies.py").exits(3).says("IndexError");
    stress(&desk, "dies.py", "right.py").exits(1).says("a thread crashed with IndexError");
}

fn folder(oracle: &str, accepted: &[&str]) -> Option<Desk> {
    let desk = desk(&[])?;
    desk.write("p/input.spec", LIST).write("p/oracle.py", oracle);
    for (number, text) in accepted.iter().enumerate() {
        desk.write(&format!("p/solutions/accepted/s{number}.py"), text);
    }
    Some(desk)
}

#[test]
fn an_accepted_solution_answers_beyond_the_oracle_but_not_for_itself() {
    let guarded = RIGHT.replacen("input()", "assert int(input()) <= 8", 1);
    let short = RIGHT.replace("split()", "split()[:60]");
    let Some(desk) = folder(&guarded, &[RIGHT]) else { return };
    desk.write("short.py", &short);
    desk.run("check p short.py --cases 600").exits(1).says("accepted/s0.py");
    desk.run("check p right.py --cases 600").exits(0).says("n = 2,000 of 2,000");
    let itself = "check p ./p/solutions/accepted/s0.py --cases 600";
    desk.run(itself).exits(0).says("compared up to n = 8 of 2,000");
    desk.write("p/solutions/accepted/s1.py", &short);
    desk.run("fuzz p --cases 600").exits(1);
}

#[test]
fn an_oracle_that_is_silently_wrong_on_large_inputs_gives_way_to_an_accepted_solution() {
    let Some(desk) = folder(&RIGHT.replace("split()", "split()[:30]"), &[RIGHT]) else { return };
    desk.run("check p right.py --cases 600").exits(0).says("out of its depth");
}

#[test]
fn accepted_solutions_that_agree_against_the_oracle_point_at_it() {
    let Some(desk) = folder(&RIGHT.replace("max(0,", "max(-1,"), &[RIGHT, RIGHT]) else { return };
    let ran = desk.run("check p --cases 600").exits(3).says("agree against the reference");
    ran.says("they print `0` and it prints `-1`").says("validator");
}

#[test]
fn accepted_solutions_are_not_cleared_by_their_own_vote_on_a_long_input() {
    let short = RIGHT.replace("split()", "split()[:30]");
    let Some(desk) = folder(RIGHT, &[&short, &short]) else { return };
    for command in ["check", "fuzz"] {
        desk.run(&format!("{command} p --cases 600")).exits(3).says("agree against the reference");
    }
}

#[test]
fn an_oracle_that_overflows_on_a_few_small_numbers_accuses_no_one() {
    let Some(desk) = desk(&["gcc"]) else { return };
    desk.write("input.spec", "n: 1..10\na[n]: 1..10\n");
    desk.write("brute.c", in_c("int a[10];", "best = 1; while (n--) best *= a[n];"));
    desk.write("right.py", "import math\ninput()\nprint(math.prod(map(int, input().split())))\n");
    stress(&desk, "right.py", "brute.c").exits(0).prints("out of its depth");
}

#[test]
fn under_a_draft_a_solution_still_meets_the_inputs_that_an_oracle_asserts_away() {
    let Some(desk) = desk(&[]) else { return };
    desk.write("input.spec", format!("# Unchecked: The values are lucky.\n{LIST}"));
    let up_to = |most: u32| RIGHT.replacen("input()", &format!("assert int(input()) <= {most}"), 1);
    desk.write("guarded.py", up_to(20)).write("crashes.py", up_to(100));
    stress(&desk, "crashes.py", "guarded.py").exits(1).prints("RTE");
}
