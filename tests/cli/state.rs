//! Campaigns that are stored, killed, resumed, split and merged.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use gainsay_core::choices::Choices;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::{Desk, repository, signal, wait_until};

/// Long enough to pass the first stretch of hits.
const CAMPAIGN: &str = "fuzz pawns --mistake nimbers-added --seed 3 --cases 1500000 --json";

fn essence(result: &Value) -> Value {
    let entries = result["disagreements"].as_array().unwrap();
    let entries: Vec<Value> =
        entries.iter().map(|e| json!([e["input"], e["count"], e["fixture"]])).collect();
    json!([result["cases"], result["undecided"], entries])
}

fn start(desk: &Desk, line: &str) -> Child {
    desk.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

fn wait_for_progress(desk: &Desk) {
    wait_until(|| {
        let report = desk.run("report state --json");
        !report.stdout.is_empty() && report.json()["cases"] != 0
    });
}

#[test]
fn kills_and_shards_change_neither_the_count_nor_the_findings() {
    let desk = Desk::new();
    let undisturbed = essence(&desk.run(&format!("{CAMPAIGN} --state calm")).exits(1).json());
    assert_eq!((&undisturbed[0], undisturbed[2].as_array().unwrap().len()), (&json!(1_500_000), 1));

    let mut moments = Choices::random(1, 0);
    for _ in 0..50 {
        let mut child = start(&desk, &format!("{CAMPAIGN} --state killed -j 1"));
        let longest = if moments.one_in(4) { 400 } else { 60 };
        std::thread::sleep(Duration::from_millis(moments.range(0, longest) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(
        essence(&desk.run(&format!("{CAMPAIGN} --state killed")).exits(1).json()),
        undisturbed
    );

    for shard in 1..=4 {
        desk.run(&format!("{CAMPAIGN} --shard {shard}/4 --state s{shard}")).exits(1);
    }
    assert_eq!(essence(&desk.run("report s4 s2 s3 s1 s2 --json").exits(1).json()), undisturbed);
}

#[test]
fn a_missing_or_unfinished_shard_is_named_and_is_no_pass() {
    let desk = Desk::new();
    desk.run("fuzz pawns --profile tiny --cases 999 --shard 1/3 --state one").exits(0);
    let mut child = start(&desk, "fuzz pawns --profile tiny --time 5m --shard 2/3 --state state");
    wait_for_progress(&desk);
    desk.run("fuzz pawns --shard 2/3 --state state").exits(2).says("in use by another gainsay");
    signal(&child, Signal::SIGTERM);
    assert_eq!(child.wait().unwrap().code(), Some(3));
    desk.run("report one state")
        .exits(3)
        .says("shard 2/3 is unfinished")
        .says("shard 3/3 is missing");
    desk.run("fuzz pawns --shard 2/3 --state one").exits(2).says("belongs to --shard 1/3");
}

#[test]
fn cases_is_the_total_and_the_exhaustive_frontier_goes_on() {
    let desk = Desk::new();
    let run = |cases, state| {
        desk.run(&format!("fuzz tetris --exhaustive --cases {cases} --state {state} --json"))
            .exits(0)
            .json()
    };
    assert_eq!(run(123, "state")["cases"], 123);
    let (resumed, whole) = (run(2500, "state"), run(2500, "whole"));
    assert_eq!(resumed["campaigns"][0]["answers"], whole["campaigns"][0]["answers"]);
    assert_eq!(resumed["campaigns"][0]["covered"], "every game up to N = 3, at every height");
}

#[test]
fn findings_are_new_then_known_then_fixed() {
    let desk = Desk::new();
    let campaign = "fuzz pawns --profile tiny --cases 3000 --state state";
    desk.run(&format!("{campaign} --mistake black-starts")).exits(1).says("(new, ");
    desk.run(&format!("{campaign} --mistake black-starts")).exits(1).says("(known, ");
    desk.run(campaign).exits(0).says("the solver has changed").says("(fixed, ").says("3,000 cases");
    desk.run(&format!("{campaign} --mistake black-starts")).exits(1).says("(new, ");
}

#[test]
fn changed_rules_start_a_campaign_of_their_own() {
    let desk = Desk::new();
    desk.run("fuzz tetris --cases 20 --state state").exits(0);
    desk.write("r.toml", "width = 5");
    desk.run("fuzz tetris --cases 30 --state state --rules r.toml")
        .exits(0)
        .says("the rules have changed");
    assert_eq!(desk.run("report state --json").json()["cases"], 50);
}

#[test]
fn a_failed_write_corrupts_nothing_and_hides_no_finding() {
    let desk = Desk::new();
    desk.run("fuzz pawns --mistake black-starts --cases 500 --state state").exits(1);
    let before = fs::read(desk.path("state/state.json")).unwrap();
    std::os::unix::fs::symlink("/dev/full", desk.path("state/state.json.next")).unwrap();
    desk.run("fuzz pawns --mistake black-starts --cases 900 --state state")
        .says("No space left")
        .says("3 1");
    assert_eq!(fs::read(desk.path("state/state.json")).unwrap(), before);
}

#[test]
fn damaged_or_newer_state_is_refused_and_left_alone() {
    let desk = Desk::new();
    for (text, message) in
        [("{\"format\":1,\"camp", "is damaged"), ("{\"format\":99}", "needs a newer gainsay")]
    {
        desk.write("state/state.json", text);
        desk.run("fuzz pawns --state state").exits(2).says(message);
        assert_eq!(fs::read_to_string(desk.path("state/state.json")).unwrap(), text);
    }
}

#[test]
fn state_of_format_1_opens_whole() {
    let result = Desk::new()
        .run(&format!("report {} --json", repository("tests/cli/state-format-1")))
        .exits(1)
        .json();
    assert_eq!(
        (&result["cases"], &result["disagreements"][0]["input"]),
        (&json!(500), &json!("1\n3 1\nB\n.\nW\n"))
    );
}

#[test]
fn neither_a_mistake_nor_a_report_displaces_a_real_campaign() {
    let desk = Desk::new();
    desk.run("fuzz pawns --cases 300 --state state").exits(0);
    desk.run("fuzz pawns --cases 100 --state state --mistake black-starts").exits(1);
    desk.run("report state --html state/state.json").exits(2).says("must not replace");
    assert_eq!(desk.run("report state --json").json()["cases"], 400);
}

#[test]
fn a_folders_campaign_of_the_first_release_resumes() {
    Desk::new()
        .write("p/input.spec", "a: 1..1000\n")
        .write("p/oracle.py", "print(input())\n")
        .write("p/solutions/accepted/echo.py", "print(int(input()))\n")
        .write("p/gainsay.toml", "id = \"echo\"\n")
        .write("state/state.json", include_str!("state-format-1-folder/state.json"))
        .run("fuzz p --cases 10 --state state")
        .exits(0)
        .says("30 cases");
}
