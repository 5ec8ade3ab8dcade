//! From a statement, from samples alone and from checktestdata to a spec and a counterexample.

use super::{Desk, has};

const STATEMENT: &str = r"# Doubles
Time limit: 3 seconds

## Input
The first line contains an integer $n$ ($1 \le n \le 50$).
The second line contains $n$ integers $a_1, \ldots, a_n$ ($-9 \le a_i \le 9$).

## Output
Print the greatest value.

## Sample Input
```
2
3 -4
```
## Sample Output
```
3
```
";
const SPEC: &str = "n: 1..50\na[n]: -9..9\n";
const RIGHT: &str = "input()\nprint(max(map(int, input().split())))\n";
const WRONG: &str = "input()\nprint(max(0, *map(int, input().split())))\n";

fn with_guarantee() -> String {
    STATEMENT.replace("## Output", "It is guaranteed that the values are lucky.\n\n## Output")
}

#[test]
fn spec_exits_by_how_much_it_understood() {
    let desk = Desk::new();
    assert_eq!(desk.feed("spec -", STATEMENT).exits(0).stdout, SPEC);
    let draft = desk.feed("spec -", &with_guarantee()).exits(3).stdout;
    assert_eq!(draft, format!("{SPEC}# Unchecked: It is guaranteed that the values are lucky\n"));
    desk.write("main.py", RIGHT).run("spec main.py").exits(2).says("main.py: this is no statement");
}

#[test]
fn a_spec_or_checktestdata_file_is_a_problem_for_inputs() {
    let desk = Desk::new();
    desk.write("a.spec", SPEC)
        .write("a.ctd", "INT(1, 50, n) NEWLINE REP(n, SPACE) INT(-9, 9) END NEWLINE");
    for file in ["a.spec", "a.ctd"] {
        let input = desk.run(&format!("generate {file} --profile max")).exits(0).stdout;
        assert!(input.starts_with("50\n"), "{input}");
        desk.feed(&format!("validate {file}"), &input).exits(0);
        desk.feed(&format!("validate {file}"), "1\n10\n").exits(2).says("line 2");
        desk.run(&format!("list {file}")).exits(0).says("extremes");
    }
    desk.write("a.py", RIGHT).run("check a.spec a.py").exits(2).says("--spec");
}

#[test]
fn init_makes_a_folder_from_a_statement() {
    let desk = Desk::new();
    desk.write("task.md", STATEMENT).run("init doubles --from task.md").exits(0);
    let text = |name: &str| std::fs::read_to_string(desk.path("doubles").join(name)).unwrap();
    assert_eq!(text("input.spec"), SPEC);
    assert_eq!(text("gainsay.toml"), "time_limit = 3.0\n");
    assert_eq!([text("tests/sample1.in"), text("tests/sample1.ans")], ["2\n3 -4\n", "3\n"]);
    if has(&["python3"]) {
        desk.write("wrong.py", WRONG)
            .run("check doubles wrong.py")
            .exits(3)
            .says("still to be written");
        desk.write("doubles/oracle.py", RIGHT)
            .write("doubles/input.spec", format!("{SPEC}# Unchecked: luck\n"));
        desk.run("check doubles wrong.py").exits(1).says("Unchecked: luck");
    }
    desk.write("none.md", "words").run("init other --from none.md").exits(2);
    assert!(!desk.path("other").exists());
}

#[test]
fn stress_shows_what_is_unchecked_beside_a_counterexample() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("right.py", RIGHT).write("wrong.py", WRONG).write("task.md", with_guarantee());
    let stress = "stress wrong.py --oracle right.py --statement task.md";
    desk.run(stress).exits(1).says("Unchecked: It is guaranteed that the values are lucky");
    desk.write(
        "task.md",
        STATEMENT
            .replace("greatest value.", "place of the greatest. If there are several, print any."),
    );
    desk.run(&format!("{stress} --cases 300")).exits(3).says("needs --checker");
}

#[test]
fn without_a_checker_only_a_wrong_claim_that_there_is_no_answer_is_rejected() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    let statement = "Find a divisor of $N$ other than $1$ and $N$.\n\n\
        ## Constraints\n\n- $2 \\leq N \\leq 100$\n- $N$ is an integer.\n\n\
        ## Input\n\n```\nN\n```\n\n\
        ## Output\n\nIf there is none, print -1. If there are several, print any.\n\n\
        ## Sample Input 1\n\n```\n7\n```\n\n## Sample Output 1\n\n```\n-1\n```\n";
    let divisor = |among: &str| {
        format!("n = int(input())\nprint(next((d for d in {among} if n % d == 0), -1))\n")
    };
    desk.write("task.md", statement).write("least.py", divisor("range(2, n)"));
    desk.write("greatest.py", divisor("range(n - 1, 1, -1)"));
    desk.write("misses.py", divisor("range(min(n - 1, 6), 1, -1)"));
    let stress = |solution: &str| {
        desk.run(&format!("stress {solution} --oracle least.py --statement task.md --cases 500"))
    };
    stress("greatest.py").exits(3).says("needs --checker");
    stress("misses.py").exits(1).prints("expected `7`, found `-1`");
}

#[test]
fn samples_alone_give_a_counterexample_and_call_it_a_guess() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("right.py", RIGHT).write("wrong.py", WRONG);
    desk.write("tests/1.in", "4\n3 -1 4 -7\n").write("tests/2.in", "2\n-5 2\n");
    desk.run("stress wrong.py --oracle right.py --tests tests")
        .exits(1)
        .says("Guessed from the samples");
    desk.run("spec tests").exits(3).says("n: 2..4");
}

#[test]
fn under_a_draft_an_input_that_crashes_the_oracle_is_taken_for_invalid() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    let lucky = |program: &str| program.replace("map(int,", "map(lambda x: int(x) + 0 // int(x),");
    desk.write("draft.md", with_guarantee()).write("whole.md", STATEMENT);
    desk.write("right.py", lucky(RIGHT)).write("wrong.py", lucky(WRONG));
    let stress = |flags| desk.run(&format!("stress --oracle right.py --cases 100 {flags}"));
    stress("right.py --statement whole.md").exits(3).says("ZeroDivisionError");
    stress("right.py --statement draft.md").exits(0);
    let found = stress("wrong.py --statement draft.md --json").exits(1).json();
    assert_eq!(found["solutions"][0]["counterexample"]["input"], "1\n-1\n");
}

#[test]
fn a_folder_from_a_statement_blames_no_one_before_its_checker_is_written() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    let open = "place of the greatest. If there are several, print any.";
    desk.write("task.md", STATEMENT.replace("greatest value.", open)).write("wrong.py", WRONG);
    desk.run("init p --from task.md").exits(0);
    desk.write("p/oracle.py", RIGHT);
    desk.run("check p wrong.py").exits(3).says("the checker is still to be written");
}

#[test]
fn tests_from_a_draft_are_not_called_sound() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("p/input.spec", "# Unchecked: n is lucky.\nn: 1..9\n");
    desk.write("p/oracle.py", "print(input())\n");
    desk.run("data p --out tests --format plain --cases 50").exits(3).warns("n is lucky");
}
