//! A package in the ICPC/Kattis problem package format: `problem.yaml` and the jury's programs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gainsay_core::files::FileError;
use serde::Deserialize;
use serde_yaml_ng::Value;

use super::{Folder, Layout, Limits, Timing, files, mebibytes, seconds};
use super::{submissions, test_data};

/// What the format calls typical system defaults.
const MEMORY_MIB: u64 = 2048;
const OUTPUT_MIB: u64 = 8;

/// The keys that bear on judging. The others are for tools that check a package's form.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Value,
    name: Value,
    uuid: Option<String>,
    limits: Option<GivenLimits>,
    validation: Value,
    validator_flags: Value,
    constants: Option<BTreeMap<String, Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GivenLimits {
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<BTreeMap<String, f64>>,
    memory: Option<u64>,
    output: Option<u64>,
}

pub fn read(root: &Path, path: &Path) -> Result<Folder, FileError> {
    let metadata: Metadata = files::yaml(path, &files::text(path)?)?;
    let words = |key: &str, value: &Value| {
        files::words(value).ok_or_else(|| FileError::new(path, format!("{key} must be words")))
    };
    let layout = layout(path, metadata.problem_format_version.as_deref())?;
    let traits = [words("type", &metadata.kind)?, words("validation", &metadata.validation)?];
    let traits: Vec<String> = traits.concat().iter().map(|word| word.to_lowercase()).collect();
    refuse_other_kinds(path, &traits)?;

    let title =
        metadata.name.get("en").or(metadata.name.as_mapping().and_then(|m| m.values().next()));
    let mut folder = Folder {
        root: root.to_path_buf(),
        layout,
        title: files::scalar(title.unwrap_or(&metadata.name)),
        id: metadata.uuid,
        statement: statement(root)?,
        limits: limits(root, path, layout, metadata.limits.unwrap_or_default())?,
        validators: [
            files::programs(&root.join("input_validators"))?,
            files::programs(&root.join("input_format_validators"))?,
        ]
        .concat(),
        checkers: checkers(root, layout, traits.iter().any(|word| word == "custom"))?,
        constants: constants(metadata.constants.unwrap_or_default()),
        ..Folder::default()
    };
    if root.join("static_validator").is_dir() {
        folder.remarks.push("the static validator is not run".to_string());
    }
    let flags = words("validator_flags", &metadata.validator_flags)?;
    folder.tests = test_data::read_package(&folder, &flags)?;
    submissions::read(&root.join("submissions"), &mut folder)?;
    Ok(folder)
}

fn layout(path: &Path, version: Option<&str>) -> Result<Layout, FileError> {
    match version.unwrap_or("legacy").trim_end_matches("-draft") {
        "legacy" | "legacy-icpc" => Ok(Layout::Legacy),
        "2025-09" | "2023-07" | "draft" => Ok(Layout::Versioned),
        other => Err(FileError::new(
            path,
            format!("gainsay reads the package formats legacy and 2025-09, not `{other}`"),
        )),
    }
}

fn refuse_other_kinds(path: &Path, traits: &[String]) -> Result<(), FileError> {
    for word in traits {
        let kind = match word.as_str() {
            "pass-fail" | "default" | "custom" => continue,
            "scoring" | "score" => "scored",
            "interactive" | "multi-pass" | "submit-answer" => word,
            _ => return Err(FileError::new(path, format!("`{word}` is no kind of problem"))),
        };
        let reason = format!(
            "{kind} problems are not supported: gainsay judges pass-fail problems whose solutions \
             read one input and print one output"
        );
        return Err(FileError::new(path, reason));
    }
    Ok(())
}

fn statement(root: &Path) -> Result<Option<PathBuf>, FileError> {
    let mut found = files::entries(&root.join("statement"))?;
    found.extend(files::entries(&root.join("problem_statement"))?);
    found.retain(|path| files::name(path).starts_with("problem."));
    let is_english = |path: &&PathBuf| files::name(path).starts_with("problem.en.");
    Ok(found.iter().find(is_english).or(found.first()).cloned())
}

fn limits(
    root: &Path,
    path: &Path,
    layout: Layout,
    given: GivenLimits,
) -> Result<Limits, FileError> {
    let multiplier = match layout {
        Layout::Legacy => given.time_multiplier.unwrap_or(5.0),
        _ => given.time_multipliers.and_then(|m| m.get("ac_to_time_limit").copied()).unwrap_or(2.0),
    };
    if !(1.0..=1000.0).contains(&multiplier) {
        return Err(FileError::new(path, "the time multiplier must be from 1 to 1000"));
    }
    let resolution = seconds(path, "time_resolution", given.time_resolution.unwrap_or(1.0))?;
    Ok(Limits {
        time: match given.time_limit {
            Some(limit) => Some(seconds(path, "time_limit", limit)?),
            None => time_limit_beside(root)?,
        },
        timing: Some(Timing { multiplier, resolution }),
        memory_mib: mebibytes(path, "memory", given.memory.or(Some(MEMORY_MIB)))?,
        output_mib: mebibytes(path, "output", given.output.or(Some(OUTPUT_MIB)))?,
    })
}

/// The time limit in the files that Kattis's tools and DOMjudge keep beside `problem.yaml`.
fn time_limit_beside(root: &Path) -> Result<Option<Duration>, FileError> {
    let parse = |path: &Path, text: &str| match text.trim().trim_matches(['"', '\'']).parse() {
        Ok(limit) => seconds(path, "the time limit", limit).map(Some),
        Err(_) => Err(FileError::new(path, "the time limit must be a number of seconds")),
    };
    let (plain, ini) = (root.join(".timelimit"), root.join("domjudge-problem.ini"));
    if plain.is_file() {
        return parse(&plain, &files::text(&plain)?);
    }
    let text = if ini.is_file() { files::text(&ini)? } else { String::new() };
    let mut pairs = text.lines().filter_map(|line| line.split_once('='));
    let pair = pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case("timelimit"));
    pair.map_or(Ok(None), |(_, value)| parse(&ini, value.split(';').next().unwrap_or(value)))
}

fn checkers(root: &Path, layout: Layout, is_custom: bool) -> Result<Vec<PathBuf>, FileError> {
    if layout == Layout::Legacy && !is_custom {
        return Ok(Vec::new());
    }
    let single = root.join("output_validator");
    let found = match &files::entries(&single)?[..] {
        [] => files::programs(&root.join("output_validators"))?,
        [only] if only.is_dir() => vec![only.clone()],
        _ => vec![single],
    };
    if found.is_empty() && is_custom {
        return Err(FileError::new(root, "validation is custom, but there is no output validator"));
    }
    Ok(found)
}

/// Each `name`, `name.value` and `name.variant` with its text.
fn constants(given: BTreeMap<String, Value>) -> BTreeMap<String, String> {
    let mut constants = BTreeMap::new();
    for (name, value) in given {
        for (variant, text) in value.as_mapping().into_iter().flatten() {
            let pair = files::scalar(variant).zip(files::scalar(text));
            constants.extend(pair.map(|(variant, text)| (format!("{name}.{variant}"), text)));
        }
        if let Some(text) = files::scalar(value.get("value").unwrap_or(&value)) {
            constants.extend([(format!("{name}.value"), text.clone()), (name, text)]);
        }
    }
    constants
}
