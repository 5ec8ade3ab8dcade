//! `gainsay score`.

use serde_json::{Value, json};

use crate::{Desk, has, repository};

const BOARD: &str = "3 1\nB\n.\nW\n";

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    let is_it = |entry: &&Value| entry["name"].as_str().unwrap().ends_with(name);
    list.as_array().unwrap().iter().find(is_it).unwrap_or_else(|| panic!("no {name} in {list}"))
}

#[test]
fn it_names_invalid_files_wrong_answers_duplicates_and_limits() {
    let desk = Desk::new();
    let (one, many) = (format!("1\n{BOARD}"), format!("12\n{}", BOARD.repeat(12)));
    desk.write("t/a.in", &one).write("t/a.ans", "\u{feff}White wins\r\n");
    desk.write("t/b.in", one.replace('\n', "\r\n")).write("t/b.out", "Black wins\n");
    desk.write("t/c.in", "1\n3 1\nW\n.\nB\n").write("t/d.in", many);
    let report = desk.run("score pawns t --cases 300 --json").exits(1).json();
    let file = |name| named(&report["files"], name);
    assert_eq!(
        (&file("a.in")["answer"], &file("a.in")["invalid"]),
        (&json!("right"), &json!(null))
    );
    assert_eq!(file("b.in")["answer"], "wrong");
    assert!(file("b.in")["invalid"].is_string());
    assert!(file("c.in")["invalid"].as_str().unwrap().contains("B above its W"));
    assert_eq!(file("d.in")["answer"], "missing");
    assert_eq!(report["duplicates"], json!([{"name": "b.in", "same_as": "a.in"}]));
    assert_eq!(
        (&report["repeated_cases"], &report["lopsided"]),
        (&json!(12), &json!("White wins"))
    );
    let unreached = json!({"name": "rows", "bound": 20, "nearest": 3, "reached_by": []});
    assert!(report["limits"].as_array().unwrap().contains(&unreached));
    assert_eq!(named(&report["mistakes"], "black-starts")["killed_by"][0], "a.in");
}

#[test]
fn the_new_tests_kill_every_survivor() {
    let desk = Desk::new();
    desk.write("t/a.in", format!("1\n{BOARD}")).write("t/a.ans", "White wins\n");
    let first = desk.run("score pawns t --new-tests t/new --json").exits(1).json();
    let least = &named(&first["mistakes"], "no-double-step")["new_test"]["input"];
    assert_eq!(least, "1\n4 1\nB\n.\n.\nW\n");
    desk.run("score pawns t").exits(0).says("0 invalid files, 0 wrong answer files");
}

#[test]
fn a_file_in_a_groups_folder_must_meet_that_groups_limits() {
    let desk = Desk::new();
    desk.write("t/group1/won.in", "1\n1 5\n1\n").write("t/group3/won.in", "1\n1 6\n1\n");
    let report = desk.run("score tetris t --cases 1 --json").exits(1).json();
    assert_eq!(report["files"][0]["invalid"], "every case of group1 is lost");
    assert_eq!(report["files"][1]["invalid"], json!(null));
}

#[test]
fn a_solution_that_survives_gets_a_test_of_its_own() {
    if !has(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("t/a.in", format!("1\n{BOARD}"));
    let stale = repository("tests/programs/pawns/wrong/stale_nimber.cpp");
    let report = desk.run(&format!("score pawns t {stale} --cases 300 --json")).exits(1).json();
    let input = report["solutions"][0]["new_test"]["input"].as_str().unwrap();
    assert!(input.starts_with("2\n"), "{input}");
}

#[test]
fn a_folder_without_tests_is_bad_usage() {
    let desk = Desk::new();
    desk.write("t/notes.txt", "");
    desk.run("score pawns t").exits(2).says("holds no .in files");
}
