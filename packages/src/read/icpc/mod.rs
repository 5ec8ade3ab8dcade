//! A package in the ICPC/Kattis problem package format: `problem.yaml` and the jury's programs.

mod generators;
mod groups;
mod settings;
mod test_data;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gainsay_core::files::FileError;
use gainsay_harness::scripts::Convention;
use serde::Deserialize;
use serde_yaml_ng::Value;

use super::folder::{Comparison, Folder, Layout, Limits, Timing};
use super::{files, submissions};

/// What the format calls typical system defaults.
const MEMORY_MIB: u64 = 2048;
const OUTPUT_MIB: u64 = 8;
/// Judges don't count what is said to an interactor. This much only stops a flood.
const DIALOGUE_OUTPUT_MIB: u64 = 64;
const PASSES: u32 = 2;
const KINDS: [&str; 7] =
    ["pass-fail", "default", "custom", "scoring", "score", "interactive", "multi-pass"];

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
    allow_file_writing: bool,
    #[serde(alias = "scoring")]
    grading: Value,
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
    validation_time: Option<f64>,
    validation_passes: Option<u32>,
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
    let is = |kind: &str| traits.iter().any(|word| word == kind);
    let given = metadata.limits.unwrap_or_default();
    let mut checkers =
        checkers(root, layout, is("custom") || is("interactive") || is("multi-pass"))?;

    let title =
        metadata.name.get("en").or(metadata.name.as_mapping().and_then(|m| m.values().next()));
    let mut folder = Folder {
        root: root.to_path_buf(),
        layout,
        title: files::scalar(title.unwrap_or(&metadata.name)),
        id: metadata.uuid,
        statement: statement(root)?,
        passes: is("multi-pass").then(|| given.validation_passes.unwrap_or(PASSES)),
        limits: limits(root, path, layout, given)?,
        interactor: is("interactive").then(|| checkers.remove(0)),
        checkers,
        comparison: Comparison { convention: Some(Convention::Icpc), ..Comparison::default() },
        // The legacy format doesn't say, and its judges allow it.
        allows_file_writing: metadata.allow_file_writing || layout == Layout::Legacy,
        constants: constants(metadata.constants.unwrap_or_default()),
        ..Folder::default()
    };
    if folder.interactor.is_some() {
        folder.limits.output_mib = folder.limits.output_mib.max(Some(DIALOGUE_OUTPUT_MIB));
    }
    for dir in ["input_validators", "input_format_validators"] {
        for path in files::programs(&root.join(dir))? {
            if folder.admits(&path) {
                folder.validators.push(path);
            }
        }
    }
    if root.join("static_validator").is_dir() {
        folder.remarks.push("the static validator is not run".to_string());
    }
    let flags = words("validator_flags", &metadata.validator_flags)?;
    let settings = test_data::read(&mut folder, &flags)?;
    if is("scoring") {
        let minimises = metadata.grading["objective"] == "min";
        folder.scoring = Some(groups::read(&folder, &settings, minimises)?);
    }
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
    let Some(word) = traits.iter().find(|word| !KINDS.contains(&word.as_str())) else {
        return Ok(());
    };
    Err(match word.as_str() {
        "submit-answer" => files::at_key(path, word, "submit-answer problems are not supported"),
        _ => files::at_key(path, word, format!("`{word}` is no kind of problem")),
    })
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
    let seconds =
        |key, value| files::seconds(key, value).map_err(|why| files::at_key(path, key, why));
    let mebibytes =
        |key, value| files::mebibytes(key, value).map_err(|why| files::at_key(path, key, why));
    let resolution = seconds("time_resolution", given.time_resolution.unwrap_or(1.0))?;
    Ok(Limits {
        time: match given.time_limit {
            Some(limit) => Some(seconds("time_limit", limit)?),
            None => time_limit_beside(root)?,
        },
        timing: Some(Timing { multiplier, resolution }),
        memory_mib: Some(mebibytes("memory", given.memory.unwrap_or(MEMORY_MIB))?),
        output_mib: Some(mebibytes("output", given.output.unwrap_or(OUTPUT_MIB))?),
        validation_time: given
            .validation_time
            .map(|time| seconds("validation_time", time))
            .transpose()?,
    })
}

/// The time limit in the files that Kattis's tools and DOMjudge keep beside `problem.yaml`.
fn time_limit_beside(root: &Path) -> Result<Option<Duration>, FileError> {
    let parse = |path: &Path, text: &str| match text.trim().trim_matches(['"', '\'']).parse() {
        Ok(limit) => files::seconds("the time limit", limit)
            .map(Some)
            .map_err(|why| FileError::new(path, why)),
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
        return Err(FileError::new(
            root,
            "its kind of validation needs an output validator, and it has none",
        ));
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
