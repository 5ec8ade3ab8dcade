//! Faults that random cases miss: shapes at the limits, exact values, deep branches.

use crate::{Desk, Ran, has, repository};

/// Stresses a program of a folder below tests/programs/rare.
fn stress(folder: &str, solution: &str, oracle: &str, options: &str) -> Ran {
    let [solution, oracle, spec] = [solution, oracle, "input.spec"]
        .map(|file| repository(&format!("tests/programs/rare/{folder}/{file}")));
    let usual = "--no-sanitize --shrink-time 1";
    Desk::new().run(&format!("stress {solution} --oracle {oracle} --spec {spec} {usual} {options}"))
}

/// So few cases reach only the first shapes.
fn too_slow(folder: &str, solution: &str, oracle: &str) -> Ran {
    let options = "--cases 60 --time-limit 0.4 --oracle-time-limit 0.4";
    stress(folder, solution, oracle, options).exits(1).says("TLE")
}

#[test]
fn a_plain_quicksort_is_too_slow_and_its_growth_is_reported() {
    too_slow("sorted-input", "quicksort.c", "oracle.py").says("to the power 2.0");
}

#[test]
fn dijkstra_without_the_test_for_stale_entries_is_too_slow() {
    too_slow("stale-entries", "slow.cpp", "right.cpp").says("the shape hub");
}

#[test]
fn naive_string_matching_is_too_slow() {
    too_slow("naive-matching", "slow.cpp", "right.cpp").says("to the power 2.0");
}

#[test]
fn an_unordered_map_with_the_default_hash_is_too_slow() {
    too_slow("default-hash", "slow.cpp", "right.cpp").says("the shape anti-unordered-map");
}

#[test]
fn constants_of_the_source_become_values_lengths_and_numbers_of_cases() {
    for seed in 1..=3 {
        let options = format!("--seed {seed} --time 60");
        stress("exact-values", "value.c", "oracle.c", &options).exits(1).says("998244353");
        stress("exact-values", "size.c", "oracle.c", &options).exits(1).says("    1000\n");
        stress("many-cases", "wrong.c", "oracle.c", &options).exits(1).says("WA");
    }
}

#[test]
fn comparisons_are_followed_into_a_deep_branch_in_python_and_java() {
    for (tool, solution) in [("python3", "wrong.py"), ("javac", "Wrong.java")] {
        if has(&[tool]) {
            stress("nested", solution, "oracle.py", "--time 300").exits(1).says("WA");
        }
    }
}

#[test]
fn shapes_are_listed_and_generated_by_name() {
    let desk = Desk::new();
    desk.write("tree/input.spec", "n: 1..4\nrepeat n-1: u v: tree").write("tree/oracle.py", "");
    desk.run("list tree").exits(0).says("broom");
    assert_eq!(desk.run("generate tree --shape star").exits(0).stdout, "4\n1 2\n1 3\n1 4\n");
    desk.write("graph.spec", "n m: 1..7\nrepeat m: u v: 1..n, simple graph");
    desk.run("generate graph.spec --shape triangles").prints("6 6\n1 2\n2 3\n3 1\n4 5\n");
    desk.write("pairs.spec", "n q: 1..4\nrepeat q: u v: 1..n");
    desk.run("generate pairs.spec --shape backward-chain").prints("4 4\n2 1\n3 2\n4 3\n2 1\n");
    desk.run("generate tree --shape sorted").exits(2).says("no shape `sorted`");
}

#[test]
fn a_snake_reaches_the_far_corner_and_a_modest_string_holds_a_whole_thue_morse_block() {
    let desk = Desk::new();
    desk.write("grid.spec", "h w: 1..4\ng[h][w]: [.#]")
        .write("text.spec", "n: 1..1e5\ns[n]: [a-z]");
    assert_eq!(desk.run("generate grid.spec --shape snake").stdout, "3 3\n...\n##.\n...\n");
    desk.run("generate text.spec --shape thue-morse --size 60").prints("2048\nabbabaab");
}
