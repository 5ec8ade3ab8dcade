//! list, solve, validate and generate.

use crate::{Desk, repository};

const BOARDS: &str = "2\n3 1\nB\n.\nW\n3 2\nBB\n..\nWW\n";

#[test]
fn solve_and_the_oracle_print_the_judges_answer() {
    for flag in ["", "--oracle"] {
        let ran = Desk::new().feed(&format!("solve pawns {flag}"), BOARDS).exits(0);
        assert_eq!(ran.stdout, "White wins\nBlack wins\n");
        let ran =
            Desk::new().feed(&format!("solve tetris {flag}"), "2\n2 2\n2 2\n2 1\n-1 1\n").exits(0);
        assert_eq!(ran.stdout, "Win, rotation: 2\nLose at 2\n");
    }
}

#[test]
fn solve_follows_a_rules_file_however_it_was_saved() {
    let desk = Desk::new();
    let sibling = format!("solve tetris --rules {}", repository("examples/rules/13722.toml"));
    assert_eq!(desk.feed(&sibling, "2\n1 1\n1\n3 2\n2 2 2\n").exits(0).stdout, "Win\nLose at 3\n");
    desk.feed(&sibling, "1\n2 5\n-1 1\n")
        .exits(2)
        .says("line 3, column 1: a term must be one of 1 2 3 4");
    desk.write("r.toml", "\u{feff}WIDTH = 1\r\n\r\n\tPieces = [ '##' ]  \r\n");
    assert_eq!(
        desk.feed("solve tetris --rules r.toml", "1\n1 2\n1\n").stdout,
        "Win, rotation: 1\n"
    );
    desk.write("r.toml", "width = 4\npieces = ['#x']\n");
    desk.feed("solve tetris --rules r.toml", "").exits(2).says("r.toml: line 2, column 11");
}

#[test]
fn a_broken_constraint_is_refused_with_its_line_and_rule() {
    for (problem, input, message) in [
        ("pawns", "", "line 1, column 1: expected the number of cases"),
        ("pawns", "99999999999999999999\n", "the number of cases must be 1 to 100"),
        ("pawns", "1\n3 1\nW\n.\nB\n", "line 5, column 1: column 1 must have its B above its W"),
        ("pawns", "1\n3 1\n.\nB\nW\n", "line 2, column 1: White must have at least one move"),
        ("pawns", "1\n3 2\nBB\n.\nWW\n", "line 4, column 1: a row must have 2 squares"),
        ("pawns", "1\n3 1\nB\n.\n.\n", "column 1 has no W"),
        ("pawns", "2\n3 1\nB\n.\nW\n", "found the end of the file (case 2 of 2)"),
        ("pawns", "1\n3 1\nB\n.\nW\n3 1\n", "line 6, column 1: expected the end of the file"),
        ("tetris", "1\n2 21\n1 1\n", "line 2, column 3: the height H must be 1 to 20"),
        ("tetris", "1\n2 2\n1 -2\n", "line 3, column 3: a cape (-2) must be followed by a piece"),
        ("tetris", "1\n3 2\n-2 -1 1\n", "line 3, column 4: a cape (-2) must be followed"),
        ("tetris", "1\n1 2\n\u{1b}[2J\n", "found `\\u{1b}[2J`"),
    ] {
        let ran = Desk::new().feed(&format!("solve {problem}"), input).exits(2).says(message);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn validate_is_strict_and_goes_through_every_file() {
    let desk = Desk::new();
    desk.write("good.in", BOARDS).write("crlf.in", BOARDS.replace('\n', "\r\n"));
    desk.write("zero.in", format!("0{BOARDS}"));
    desk.run("validate pawns good.in").exits(0);
    (desk.run("validate pawns crlf.in missing.in zero.in good.in").exits(2))
        .says("crlf.in: line 1, column 2: expected the end of the line, found a carriage return")
        .says("missing.in: No such file")
        .says("zero.in: line 1, column 1")
        .says("good.in: valid, 2 cases");
}

#[test]
fn the_oracle_names_the_case_that_it_gives_up_on() {
    let input = format!("2\n1 2\n1\n20 20\n{}1\n", "1 2 3 ".repeat(6) + "1 ");
    Desk::new().feed("solve tetris --oracle", &input).exits(3).says("gave up on case 2");
}

#[test]
fn explain_shows_a_winning_move_and_the_best_play() {
    let desk = Desk::new();
    desk.feed("solve pawns --explain", "1\n4 1\nB\n.\n.\nW\n")
        .says("worth *2")
        .says("goes up two squares");
    desk.feed("solve tetris --explain", "1\n2 2\n2 2\n").says("turn 2 times").says("@@@#\n");
}

#[test]
fn every_profile_generates_a_valid_input_and_repeats_by_seed() {
    let desk = Desk::new();
    for problem in desk.run("list --json").json()["problems"].as_array().unwrap() {
        assert!(problem["mistakes"].as_array().unwrap().len() >= 12);
        for profile in problem["profiles"].as_array().unwrap() {
            let name = &problem["name"];
            let generate = |seed| {
                desk.run(&format!("generate {name} --profile {profile} --cases 5 --seed {seed}"))
                    .exits(0)
                    .stdout
            };
            assert_eq!(generate(1), generate(1));
            assert_ne!(generate(1), generate(2));
            desk.feed(&format!("validate {name}"), &generate(3)).exits(0).says("5 cases");
        }
    }
    assert_eq!(desk.run("generate pawns --profile max").stdout.matches("20 20\n").count(), 100);
    desk.run("generate tetris --cases 11").exits(2).says("1 to 10 cases");
    desk.run("generate tetris --profile nope").exits(2).says("choose from default, tiny");
}

#[test]
fn the_test_groups_keep_their_promises() {
    let desk = Desk::new();
    for seed in 0..5 {
        let answers = |group| {
            let input = desk
                .run(&format!("generate tetris --profile {group} --cases 10 --seed {seed}"))
                .stdout;
            (desk.feed("solve tetris", &input).exits(0).stdout, input)
        };
        let (lost, input) = answers("group1");
        assert!(!lost.contains("Win") && !input.contains('-'));
        assert!(
            answers("group2")
                .0
                .lines()
                .all(|line| line.starts_with("Lose") || line.ends_with(": 0"))
        );
    }
}

#[test]
fn help_has_examples_and_comes_as_completions_and_a_man_page() {
    let desk = Desk::new();
    desk.run("check --help").exits(0).says("gainsay check pawns submissions/");
    desk.run("completions bash").exits(0).says("--exhaustive");
    desk.run("man").exits(0).says(".TH gainsay").says("exhaustive");
}
