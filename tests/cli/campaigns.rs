//! fuzz and replay.

use std::fs;

use crate::{Desk, repository};

#[test]
fn the_committed_fixtures_pass() {
    let result = Desk::new()
        .run(&format!("replay --json --fixtures {}", repository("fixtures")))
        .exits(0)
        .json();
    assert!(result["fixtures"].as_u64().unwrap() >= 20);
}

#[test]
fn the_real_solvers_agree_with_their_oracles() {
    let ran = Desk::new().run("fuzz --cases 300 --json").exits(0);
    assert_eq!(ran.stderr, "", "nothing but the result when piped");
    let result = ran.json();
    assert_eq!(result["cases"].as_u64().unwrap() + result["undecided"].as_u64().unwrap(), 600);
    assert_eq!(result["disagreements"].as_array().unwrap().len(), 0);
}

#[test]
fn every_mistake_is_found_and_leaves_a_fixture_that_only_it_fails() {
    for problem in Desk::new().run("list --json").json()["problems"].as_array().unwrap() {
        for mistake in problem["mistakes"].as_array().unwrap() {
            let (desk, name) = (Desk::new(), &problem["name"]);
            let result = desk
                .run(&format!("fuzz {name} --mistake {mistake} --cases 20000 --json"))
                .exits(1)
                .json();
            let found = &result["disagreements"][0];
            let stored = fs::read_to_string(desk.path(found["fixture"].as_str().unwrap())).unwrap();
            assert_eq!(stored, found["input"]);
            desk.feed(&format!("validate {name}"), &stored).exits(0);
            desk.run(&format!("replay {name} --mistake {mistake}")).exits(1);
            desk.run("replay").exits(0);
        }
    }
}

#[test]
fn the_jobs_change_no_result_and_a_finding_is_stored_once() {
    let desk = Desk::new();
    let [one, three] = [1, 3].map(|jobs| {
        desk.run(&format!(
            "fuzz tetris --mistake skyline-forgets-holes --seed 5 --cases 9000 --json -j {jobs}"
        ))
        .json()
    });
    assert_eq!((&one["cases"], &one["disagreements"]), (&three["cases"], &three["disagreements"]));
    assert_eq!(fs::read_dir(desk.path("fixtures/tetris")).unwrap().count(), 3);
}

#[test]
fn state_kept_between_cases_needs_two_cases() {
    let result =
        Desk::new().run("fuzz --mistake latest-loss-not-reset --cases 999 --json").exits(1).json();
    assert_eq!(result["disagreements"][0]["input"], "2\n2 2\n1 1\n1 1\n1\n");
}

#[test]
fn an_exhaustive_campaign_says_what_it_covered_and_can_end() {
    let desk = Desk::new();
    desk.run("fuzz tetris --exhaustive --cases 500")
        .exits(0)
        .says("completely: every game up to N = 2,");
    desk.write("small.toml", "max_terms = 2\nmax_height = 3\n");
    let result =
        desk.run("fuzz tetris --exhaustive --rules small.toml --time 1h --json").exits(0).json();
    assert_eq!(result["cases"], 3 * (4 + 19));
}

#[test]
fn nothing_decided_is_no_pass() {
    let desk = Desk::new();
    desk.run("fuzz pawns --cases 0").exits(3).says("no case was decided");
    desk.run("replay").exits(3).says("nothing to replay");
}

#[test]
fn an_unwritable_fixtures_folder_leaves_the_counterexample_on_the_screen() {
    let desk = Desk::new();
    desk.write("file", "");
    let ran = desk.run("fuzz pawns --mistake black-starts --fixtures file/below").exits(1);
    ran.says("    3 1\n    B\n    .\n    W\n").says("could not be saved");
}

#[test]
fn a_fixture_is_replayed_under_its_own_rules_and_validated() {
    let desk = Desk::new();
    let rules = repository("examples/rules/13722.toml");
    desk.run(&format!("fuzz tetris --mistake top-row-loses --rules {rules}")).exits(1);
    desk.run("replay").exits(0);
    desk.write("fixtures/pawns/mine.in", "1\r\n3 1\r\nB\r\n.\r\nW\r\n")
        .write("fixtures/pawns/mine.ans", "Black wins\r\n");
    desk.run("replay").exits(1).says("mine.in");
    desk.write("fixtures/pawns/mine.in", "1\n3 1\nB\n");
    desk.run("replay").exits(2).says("mine.in: line 4");
}
