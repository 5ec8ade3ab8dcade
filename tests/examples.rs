//! Each example's bug is found and minimised to the least input, and its right solution passes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use gainsay::options::ProblemArgs;
use gainsay::registry;
use gainsay_core::budget::NEVER;
use gainsay_core::format::Input;
use gainsay_core::odometer::Odometer;
use gainsay_harness::attempt::Care;
use gainsay_harness::matchup::Matchup;
use gainsay_packages::task::Need;
use serde_json::Value;

const ENUMERATION_TURNS: usize = 50_000;
const ENUMERATED_RUNS: usize = 400;

fn only_file(folder: PathBuf) -> PathBuf {
    folder.read_dir().unwrap().next().unwrap().unwrap().path()
}

fn check(folder: &Path, solution: &Path, flags: &[&str]) -> Value {
    let desk = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    command.arg("check").args([folder, solution]).args(flags).args(["--json", "--jobs", "1"]);
    let output = command
        .current_dir(&desk)
        .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    report["solutions"][0].clone()
}

/// Runs the wrong solution on the enumerated cases that are smaller than `least`, without shrinking.
fn assert_no_smaller_case_fails(folder: &Path, wrong: &Path, least: &str) {
    let args = ProblemArgs::default();
    let task = registry::open(Need::Judging, folder.to_str().unwrap(), &args).unwrap();
    let program = args.context().unwrap().runner().unwrap().build(wrong, &NEVER).unwrap();
    let candidate = task.runnable("wrong".to_string(), Arc::new(program));
    let (matchup, inputs) = (Matchup::new(&task.problem, &candidate), &task.problem.inputs);
    let format = &inputs.grammar.as_ref().unwrap().format;
    let least = format.read(least.as_bytes(), gainsay_core::scan::Strictness::Strict).unwrap();
    let fails =
        |input: &Input| matchup.probe(input.clone(), Care::Quick, &NEVER).unwrap().is_some();
    assert!(fails(&least));
    let mut odometer = Odometer::default();
    let cases = (0..ENUMERATION_TURNS).filter_map(|_| odometer.turn(inputs.generator().unwrap()));
    let smaller = cases
        .map(|case| format.packing().single(case))
        .filter(|input| input.is_smaller_than(&least));
    assert_eq!(smaller.take(ENUMERATED_RUNS).find(fails), None);
}

fn assert_example(name: &str, least: &str) {
    if let Some(tool) =
        ["g++", "python3"].iter().find(|tool| Command::new(tool).arg("--version").output().is_err())
    {
        assert!(std::env::var_os("CI").is_none(), "{tool} is missing");
        return eprintln!("skipped: {tool} is missing");
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name);
    assert!(std::fs::read_to_string(folder.join("input.spec")).unwrap().lines().count() <= 10);
    let wrong = only_file(folder.join("solutions/wrong_answer"));
    let report = check(&folder, &wrong, &["--cases", "3000"]);
    assert_eq!(
        (&report["verdict"], &report["counterexample"]["input"]),
        (&"WA".into(), &least.into())
    );
    assert_no_smaller_case_fails(&folder, &wrong, least);
    // Larger cases would only time the brute force out.
    let report = check(
        &folder,
        &only_file(folder.join("solutions/accepted")),
        &["--cases", "200", "--profile", "tiny"],
    );
    assert_eq!(report["verdict"], "AC", "{report}");
}

macro_rules! examples {
    ($($test:ident: $name:literal, $least:literal;)*) => {
        $(#[test] fn $test() { assert_example($name, $least) })*
    };
}

examples! {
    the_array_bug_needs_four_numbers: "best-stretch", "4\n-1 1 -1 1\n";
    the_string_bug_needs_three_letters: "occurrences", "aaa\naaa\n";
    the_grid_bug_needs_two_rows_and_columns: "maze", "2 2\n#S\nT#\n";
    the_query_bug_needs_two_updates: "range-sums", "1 3\n0\n1 1 1\n1 1 0\n2 1 1\n";
    the_tree_bug_needs_four_nodes: "diameter", "4\n1 2\n1 3\n3 4\n";
    the_graph_bug_needs_a_triangle: "shortest-path", "3 3\n1 2 1\n1 3 3\n2 3 1\n";
    the_multi_case_bug_needs_one_case_of_four: "boats", "1\n4 3\n1 1 2 2\n";
    the_decimal_bug_needs_three_intervals: "covered-length", "3\n0 3\n1 2\n1 3\n";
    the_checked_bug_needs_two_equal_values: "pair-sum", "2 2\n1 1\n";
    the_permutation_bug_needs_a_cycle_of_four: "fewest-swaps", "4\n2 3 4 1\n";
    the_interactive_bug_needs_four_versions: "first-bad", "4 4\n";
}
