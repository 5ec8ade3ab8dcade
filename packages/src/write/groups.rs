//! The settings of a package's folders of tests: their validators' flags and their points.

use serde_yaml_ng::{Mapping, Value};

use super::tree::File;
use super::yaml::{mapping, yaml};
use super::{Test, plain};

#[derive(Clone, Debug, Default)]
pub struct TestGroup {
    /// Below `data/`.
    pub folder: String,
    pub input_validator_flags: Vec<String>,
    /// If one group has points, all have.
    pub points: Option<f64>,
    /// The folders of the groups that a solution must pass to get this one's points.
    pub requires: Vec<String>,
}

/// Each folder of tests states all its own arguments, so nothing rests on inheritance.
pub fn settings(
    groups: &[TestGroup],
    output_flags: &[String],
    tests: &[Test],
    is_legacy: bool,
) -> Vec<File> {
    let has_tests = |group: &&TestGroup| tests.iter().any(|test| folder_of(test) == group.folder);
    let groups: Vec<&TestGroup> = groups.iter().filter(has_tests).collect();
    let total = groups.iter().map(|group| group.points).sum::<Option<f64>>();
    let sample = TestGroup { folder: "sample".to_string(), ..TestGroup::default() };
    let mut folders: Vec<(String, Mapping)> = Vec::new();
    for group in [&sample].into_iter().filter(has_tests).chain(groups) {
        let own =
            if is_legacy { legacy(group, total.is_some()) } else { versioned(group, output_flags) };
        folders.push((format!("data/{}", group.folder), own));
    }
    if let Some(total) = total {
        let outer = |flags: &str| graded("continue", None, total, flags);
        let secret = mapping([
            ("max_score", Some(number(total))),
            ("score_aggregation", Some("sum".into())),
        ]);
        folders.extend(is_legacy.then(|| ("data".to_string(), outer("ignore_sample"))));
        let secret = if is_legacy { outer("first_error accept_if_any_accepted") } else { secret };
        folders.push(("data/secret".to_string(), secret));
    }
    let name = if is_legacy { "testdata" } else { "test_group" };
    let stated = folders.into_iter().filter(|(_, entries)| !entries.is_empty());
    stated.map(|(folder, entries)| yaml(format!("{folder}/{name}.yaml"), entries)).collect()
}

fn legacy(group: &TestGroup, is_scored: bool) -> Mapping {
    let flags = Some(group.input_validator_flags.join(" ")).filter(|flags| !flags.is_empty());
    let mut entries = mapping([("input_validator_flags", flags.map(Value::from))]);
    match group.points {
        Some(points) => entries.extend(graded("break", Some(points), points, "min")),
        None if is_scored => entries.extend(graded("continue", Some(0.0), 0.0, "first_error")),
        None => {}
    }
    entries
}

fn graded(on_reject: &str, accept_score: Option<f64>, most: f64, flags: &str) -> Mapping {
    mapping([
        ("on_reject", Some(on_reject.into())),
        ("accept_score", accept_score.map(number)),
        ("range", Some(format!("0 {most}").into())),
        ("grader_flags", Some(flags.into())),
    ])
}

fn versioned(group: &TestGroup, output_flags: &[String]) -> Mapping {
    let list = |words: &[String]| (!words.is_empty()).then(|| Value::from(words.to_vec()));
    // Only this file makes a folder a group, and DOMjudge's import stops at an empty one.
    let none = group.folder.contains('/').then(|| Value::Sequence(Vec::new()));
    mapping([
        ("input_validator_args", list(&group.input_validator_flags).or(none)),
        ("output_validator_args", list(output_flags)),
        // DOMjudge reads only the legacy key, and would drop a tolerance without a word.
        ("output_validator_flags", list(output_flags).map(|_| output_flags.join(" ").into())),
        ("max_score", group.points.map(number)),
        ("score_aggregation", group.points.map(|_| "pass-fail".into())),
        ("require_pass", list(&group.requires)),
    ])
}

fn number(value: f64) -> Value {
    if value.fract() == 0.0 { (value as u64).into() } else { value.into() }
}

fn folder_of(test: &Test) -> &str {
    test.name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The legacy format can require a group only by holding its tests too. Judges run a link only once.
pub fn required_links(groups: &[TestGroup], tests: &[Test]) -> Vec<File> {
    let mut links = Vec::new();
    for group in groups {
        let is_required = |test: &&Test| group.requires.iter().any(|name| name == folder_of(test));
        let up = "../".repeat(group.folder.split('/').count());
        for test in tests.iter().filter(is_required) {
            links.extend(plain(std::slice::from_ref(test), "ans").into_iter().map(|file| File {
                name: format!("data/{}", file.name.replacen(folder_of(test), &group.folder, 1)),
                link: Some(format!("{up}{}", file.name)),
                ..file
            }));
        }
    }
    links
}
