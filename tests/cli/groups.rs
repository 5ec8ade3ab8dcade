//! Test groups and points: in our own folders, in scored packages and in Tetris.

use serde_json::{Value, json};

use super::{Desk, has, repository};

const DOUBLE: &str = "print(2 * int(input()))\n";
const GROUPS: &str = "[[groups]]\nname = 'low'\nspec = 'low.spec'\npoints = 20\n\
    [[groups]]\nname = 'high'\nspec = 'high.spec'\npoints = 30\n\
    [[groups]]\nname = 'all'\npoints = 50\nrequires = ['low']\n";
const VALIDATOR: &str = "import re, sys\n\
    text = sys.stdin.read()\n\
    least, most = map(int, sys.argv[1:] or [1, 99])\n\
    sys.exit(42 if re.fullmatch(r'[1-9]\\d*\\n', text) and least <= int(text) <= most else 43)\n";

fn wrong_if(condition: &str) -> String {
    format!("n = int(input())\nprint(0 if {condition} else 2 * n)\n")
}

/// Each group's name, verdict, points and counterexample.
fn groups(solution: &Value) -> Value {
    let row =
        |g: &Value| json!([g["name"], g["verdict"], g["points"], g["counterexample"]["input"]]);
    solution["groups"].as_array().unwrap().iter().map(row).collect()
}

/// Doubles a number from 1 to 99.
fn folder() -> Option<Desk> {
    let desk = Desk::new();
    desk.write("p/oracle.py", DOUBLE)
        .write("p/input.spec", "n: 1..99\n")
        .write("p/low.spec", "n: 1..9\n")
        .write("p/high.spec", "n: 50..99\n")
        .write("p/gainsay.toml", GROUPS);
    has(&["python3"]).then_some(desk)
}

/// The same problem, with the tests 3, then 2 and 8 in `low`, and 60 and 90 in `high`.
fn package(metadata: &str) -> Option<Desk> {
    let desk = Desk::new();
    desk.write("p/problem.yaml", metadata)
        .write("p/.timelimit", "2")
        .write("p/input_validators/range.py", VALIDATOR)
        .write("p/submissions/accepted/double.py", DOUBLE);
    for (dir, n) in [
        ("sample", 3),
        ("secret/1low", 2),
        ("secret/1low", 8),
        ("secret/2high", 60),
        ("secret/2high", 90),
    ] {
        desk.write(&format!("p/data/{dir}/{n}.in"), format!("{n}\n"));
        desk.write(&format!("p/data/{dir}/{n}.ans"), format!("{}\n", 2 * n));
    }
    has(&["python3"]).then_some(desk)
}

fn legacy() -> Option<Desk> {
    let desk = package("type: scoring\n")?;
    let group = |points, range| {
        format!(
            "on_reject: break\ngrader_flags: min\naccept_score: {points}\nrange: 0 {points}\ninput_validator_flags: {range}\n"
        )
    };
    desk.write(
        "p/data/testdata.yaml",
        "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample\n",
    )
    .write("p/data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted\n")
    .write("p/data/secret/1low/testdata.yaml", group(30, "1 9"))
    .write("p/data/secret/2high/testdata.yaml", group(70, "50 99"));
    Some(desk)
}

fn versioned() -> Option<Desk> {
    let desk = package("problem_format_version: 2025-09\ntype: scoring\n")?;
    desk.write("p/data/secret/1low/test_group.yaml", "max_score: 30\nscore_aggregation: sum\n")
        .write(
            "p/data/secret/2high/test_group.yaml",
            "max_score: 70\nscore_aggregation: min\nrequire_pass: sample\n",
        );
    Some(desk)
}

#[test]
fn each_failed_group_gets_a_counterexample_that_is_minimal_within_it() {
    let Some(desk) = folder() else { return };
    desk.write("sevens.py", wrong_if("n % 7 == 0")).write("teens.py", wrong_if("10 < n < 20"));
    let report =
        desk.run("check p sevens.py teens.py --cases 400 --json --csv points.csv").exits(1).json();
    let [sevens, teens] = [0, 1].map(|index| &report["solutions"][index]);
    assert_eq!(
        groups(sevens),
        json!([["low", "WA", 0.0, "7\n"], ["high", "WA", 0.0, "56\n"], ["all", "WA", 0.0, "7\n"]])
    );
    assert_eq!(
        groups(teens),
        json!([["low", "AC", 20.0, null], ["high", "AC", 30.0, null], ["all", "WA", 0.0, "11\n"]])
    );
    assert_eq!([&sevens["score"], &teens["score"], &teens["max_score"]], [0.0, 50.0, 100.0]);
    let sheet = std::fs::read_to_string(desk.path("points.csv")).unwrap();
    assert!(
        sheet.lines().next().unwrap().ends_with(r#""score","group low","group high","group all""#),
        "{sheet}"
    );
    assert!(sheet.lines().nth(2).unwrap().ends_with(",50,20,30,0"), "{sheet}");
}

#[test]
fn a_group_that_passes_gets_no_points_while_one_that_it_requires_fails() {
    let Some(desk) = folder() else { return };
    desk.write(
        "p/gainsay.toml",
        GROUPS.replace("points = 30\n", "points = 30\nrequires = ['low']\n"),
    );
    desk.write("one.py", wrong_if("n == 1"));
    desk.run("check p one.py --cases 400").exits(1).says("AC, 0 of 30 points, since low failed");
}

#[test]
fn a_checker_can_award_part_of_a_groups_points() {
    let Some(desk) = folder() else { return };
    let checker = "import sys\n\
        answer, output = int(open(sys.argv[2]).read()), int(input())\n\
        if output == -answer: open(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.5')\n\
        sys.exit(42 if abs(output) == answer else 43)\n";
    desk.write("p/checker.py", checker)
        .write("sign.py", "n = int(input())\nprint(-2 * n if n > 70 else 2 * n)\n");
    let report = desk.run("check p sign.py --cases 400 --json").exits(1).json();
    let expected = json!([
        ["low", "AC", 20.0, null],
        ["high", "WA", 15.0, "71\n"],
        ["all", "WA", 25.0, "71\n"]
    ]);
    assert_eq!(groups(&report["solutions"][0]), expected);
}

#[test]
fn a_partially_accepted_solution_must_get_some_points_and_not_all() {
    let Some(desk) = folder() else { return };
    for (condition, code) in [("n > 9", 0), ("True", 1), ("False", 1)] {
        desk.write("p/solutions/partially_accepted/some.py", wrong_if(condition));
        desk.run("check p --cases 400").exits(code);
    }
}

#[test]
fn the_scored_example_gives_two_pointers_the_positive_group() {
    if !has(&["g++", "python3"]) {
        return;
    }
    let line = format!(
        "check {} --cases 600 --max-size 20 --no-sanitize --json",
        repository("examples/stretch-sums")
    );
    let report = Desk::new().run(&line).exits(0).json();
    let least = "2 1\n0 1\n";
    let expected = json!([
        ["small", "WA", 0.0, least],
        ["positive", "AC", 30.0, null],
        ["full", "WA", 0.0, least]
    ]);
    assert_eq!(groups(&report["solutions"][1]), expected);
    assert_eq!([0, 1].map(|index| &report["solutions"][index]["score"]), [100.0, 30.0]);
}

#[test]
fn a_legacy_package_is_scored_by_the_default_graders_flags() {
    let Some(desk) = legacy() else { return };
    desk.write("p/submissions/partially_accepted/low.py", wrong_if("n == 90"))
        .write("p/submissions/partially_accepted/no_sample.py", wrong_if("n < 4"))
        .write("p/submissions/wrong_answer/none.py", wrong_if("True"));
    let report = desk.run("check p --json").exits(0).json();
    assert_eq!(
        [0, 1, 2, 3].map(|index| &report["solutions"][index]["score"]),
        [100.0, 30.0, 70.0, 0.0]
    );
    let low = &report["solutions"][1];
    assert_eq!([&low["verdict"], &low["graded_as"]], ["WA", "AC"]);
    assert_eq!(
        groups(low),
        json!([["secret/1low", "AC", 30.0, null], ["secret/2high", "WA", 0.0, "90\n"]])
    );
    desk.write("p/submissions/partially_accepted/low.py", DOUBLE)
        .run("check p")
        .exits(1)
        .says("every point");
    desk.write("p/submissions/partially_accepted/low.py", wrong_if("True"))
        .run("check p")
        .exits(1)
        .says("graded WA");
}

#[test]
fn a_versioned_package_that_sets_only_the_legacy_keys_is_scored_by_them() {
    let Some(desk) = legacy() else { return };
    desk.write("p/problem.yaml", "problem_format_version: 2023-07-draft\ntype: scoring\n")
        .write("p/submissions/partially_accepted/low.py", wrong_if("n == 90"));
    let report = desk.run("check p --json").exits(0).json();
    assert_eq!([0, 1].map(|index| &report["solutions"][index]["score"]), [100.0, 30.0]);
    desk.write("p/submissions/partially_accepted/low.py", wrong_if("True"));
    desk.run("check p").exits(1).says("graded WA");
}

#[test]
fn an_exported_group_links_to_the_tests_of_the_groups_that_it_requires() {
    let Some(desk) = folder().filter(|_| has(&["rustc"])) else { return };
    desk.write("p/solutions/accepted/double.py", DOUBLE)
        .write("p/solutions/partially_accepted/high.py", wrong_if("n < 10"));
    desk.run("data p --cases 40 --files 7 --out out").exits(0);
    let required = desk.path("out/data/secret/01-low").read_dir().unwrap().flatten();
    let inputs: Vec<_> = required.filter(|file| file.path().extension().unwrap() == "in").collect();
    assert!(!inputs.is_empty());
    for input in inputs {
        let link = desk.path("out/data/secret/03-all").join(input.file_name());
        assert_eq!(link.canonicalize().unwrap(), input.path().canonicalize().unwrap());
    }
    let report = desk.run("check out --json").exits(0).json();
    assert_eq!([0, 1].map(|index| &report["solutions"][index]["score"]), [100.0, 30.0]);
}

#[test]
fn a_custom_grader_decides_and_its_failure_is_the_jurys() {
    let Some(desk) = legacy() else { return };
    desk.write("p/data/testdata.yaml", "on_reject: continue\ngrading: custom\ngrader_flags: 3\n")
        .write("p/data/sample/testdata.yaml", "grading: default\ngrader_flags: sum\n")
        .write("p/data/secret/testdata.yaml", "grading: default\ngrader_flags: sum\n");
    desk.run("check p").exits(2).says("testdata.yaml: line 2: grading must be default");
    let grader = "import sys\nprint('AC', int(sys.argv[1]) * sum(map(float, sys.stdin.read().split()[1::2])))\n";
    let report = desk.write("p/graders/triple.py", grader).run("check p --json").exits(0).json();
    assert_eq!(report["solutions"][0]["score"], 303.0);
    desk.write("p/graders/triple.py", "print('fine')\n")
        .run("check p")
        .exits(3)
        .says("a verdict and a score");
}

#[test]
fn a_versioned_package_sums_takes_minima_and_holds_submissions_to_their_scores() {
    let Some(desk) = versioned() else { return };
    desk.write("p/submissions/other/half.py", wrong_if("n == 8"))
        .write("p/submissions/other/no_sample.py", wrong_if("n == 3"));
    let check =
        |text: &str| desk.write("p/submissions/submissions.yaml", text).run("check p --json");
    let report =
        check("other/half.py:\n  score: 85\n  secret/1low:\n    score: [10, 20]\n").exits(0).json();
    assert_eq!([0, 1, 2].map(|index| &report["solutions"][index]["score"]), [100.0, 85.0, 30.0]);
    assert_eq!(report["solutions"][2]["groups"][1]["blocked_by"], "sample");
    check("other/half.py:\n  secret/2high:\n    score: 0\n")
        .exits(1)
        .says("it scores 70 in secret/2high");
}

#[test]
fn an_output_validator_gives_points_or_a_share_of_them() {
    let Some(desk) = versioned() else { return };
    let validator = |file: &str, score: &str| {
        let text = format!(
            "import sys\nopen(sys.argv[3] + '{file}', 'w').write('{score}')\nsys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)\n"
        );
        desk.write("p/output_validator/check.py", text).run("check p --json")
    };
    assert_eq!(
        validator("score_multiplier.txt", "0.5").exits(0).json()["solutions"][0]["score"],
        50.0
    );
    assert_eq!(validator("score.txt", "10").exits(0).json()["solutions"][0]["score"], 30.0);
    validator("score.txt", "20").exits(3).says("20 points, and the test has 15");
}

#[test]
fn in_a_package_a_counterexample_is_shrunk_only_within_what_the_validators_enforce() {
    let Some(desk) = legacy() else { return };
    desk.write("even.py", wrong_if("n % 2 == 0"));
    let check =
        || groups(&desk.run("check p even.py --cases 60 --json").exits(1).json()["solutions"][0]);
    let shrunk = check();
    assert_eq!(shrunk[0], json!(["secret/1low", "WA", 0.0, "2\n"]));
    let least: u32 = shrunk[1][3].as_str().unwrap().trim().parse().unwrap();
    assert!((50..=60).contains(&least), "{shrunk}");
    desk.write("p/input_validators/range.py", VALIDATOR.replace("sys.argv[1:] or ", ""));
    assert_eq!(check()[1], json!(["secret/2high", "WA", 0.0, "60\n"]));
}

#[test]
fn a_broken_group_setting_is_refused_with_its_file_and_line() {
    let (Some(own), Some(legacy), Some(versioned)) = (folder(), legacy(), versioned()) else {
        return;
    };
    for (desk, file, text, complaint) in [
        (
            &own,
            "gainsay.toml",
            &*GROUPS.replace("['low']", "['none']"),
            "line 12: there is no earlier group `none`",
        ),
        (
            &own,
            "gainsay.toml",
            &GROUPS.replace("30", "-1"),
            "line 8: points must be a number from 0 up",
        ),
        (
            &own,
            "gainsay.toml",
            &GROUPS.replace("points = 30\n", ""),
            "line 6: the group `high` needs points",
        ),
        (
            &legacy,
            "data/secret/testdata.yaml",
            "\ngrader_flags: median\n",
            "line 2: grader_flags must be among",
        ),
        (&legacy, "data/secret/testdata.yaml", "range: 5\n", "line 1: range must be two numbers"),
        (
            &versioned,
            "data/secret/1low/test_group.yaml",
            "max_score: lots\n",
            "line 1: max_score must be a number",
        ),
        (
            &versioned,
            "data/secret/1low/test_group.yaml",
            "max_score: 1\nrequire_pass: secret/2high\n",
            "line 2: require_pass names",
        ),
    ] {
        desk.write(&format!("p/{file}"), text)
            .run("check p")
            .exits(2)
            .says(&format!("{file}: {complaint}"));
    }
}

#[test]
fn what_a_narrow_groups_search_finds_fails_the_wider_groups_too() {
    let Some(desk) = folder() else { return };
    desk.write("p/input.spec", "n: 1..1e9\n").write("p/high.spec", "n: 7654321..7654350\n");
    desk.write("rare.py", wrong_if("n * n % 1000000007 == 7654330**2 % 1000000007 and n < 10**7"));
    let report = desk.run("check p rare.py --cases 400 --json").exits(1).json();
    let groups = groups(&report["solutions"][0]);
    assert_eq!([&groups[0][1], &groups[1][1], &groups[2][1]], ["AC", "WA", "WA"]);
}

#[test]
fn each_of_tetriss_groups_has_a_verdict() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    let right = include_str!("../programs/tetris/right/search.py");
    desk.write("wins.py", right.replace("rotation: {", "rotation: 1{"));
    let report = desk.run("check tetris wins.py --cases 300 --max-size 10 --json").exits(1).json();
    let solution = &report["solutions"][0];
    // Every case of the first group is lost.
    assert_eq!(groups(solution)[0], json!(["group1", "AC", null, null]));
    assert_eq!(groups(solution)[1][1], "WA");
    assert_eq!(
        groups(solution)[2],
        json!(["group3", "WA", null, solution["counterexample"]["input"]])
    );
    assert_eq!(solution["score"], Value::Null);
}
