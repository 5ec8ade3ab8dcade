//! gainsay's own layout: `input.spec`, `oracle.*`, `solutions/` and `gainsay.toml`.

use std::path::{Path, PathBuf};

use gainsay_core::files::{FileError, has_extension};
use serde::Deserialize;

use super::{
    Comparison, Folder, Group, Layout, Limits, files, mebibytes, seconds, submissions, test_data,
};

const SETTINGS: &str = "gainsay.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    name: Option<String>,
    id: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<u64>,
    output_limit: Option<u64>,
    tolerance: Option<f64>,
    exact: bool,
    gen_args: Option<String>,
    #[serde(alias = "convention")]
    checker_convention: Option<String>,
    groups: Vec<GroupSettings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupSettings {
    name: String,
    spec: PathBuf,
}

pub fn read(root: &Path, entries: &[PathBuf]) -> Result<Folder, FileError> {
    let program = |role: &str| one_program(root, entries, role);
    let Some(oracle) = program("oracle")? else {
        let reason = "not a problem's folder: it has neither an oracle, such as oracle.py, nor a \
                      package's problem.yaml. `gainsay init DIR` makes one";
        return Err(FileError::new(root, reason));
    };
    let path = files::named(entries, SETTINGS).unwrap_or_else(|| root.join(SETTINGS));
    let text = if path.exists() { files::text(&path)? } else { String::new() };
    let settings: Settings =
        toml::from_str(&text).map_err(|e| FileError::new(&path, e.to_string().trim_end()))?;
    let checker = program("checker")?;
    let tests = files::named(entries, "tests").map(|dir| test_data::read_own(root, &dir));
    let mut folder = Folder {
        root: root.to_path_buf(),
        layout: Layout::Own,
        statement: files::named(entries, "statement.md"),
        limits: Limits {
            time: settings.time_limit.map(|s| seconds(&path, "time_limit", s)).transpose()?,
            timing: None,
            memory_mib: mebibytes(&path, "memory_limit", settings.memory_limit)?,
            output_mib: mebibytes(&path, "output_limit", settings.output_limit)?,
        },
        spec: files::named(entries, "input.spec"),
        groups: groups(root, &path, &settings.groups)?,
        generator: program("generator")?,
        validators: Vec::from_iter(program("validator")?),
        oracle: Some(oracle),
        comparison: comparison(&path, &settings, checker.is_some())?,
        checkers: Vec::from_iter(checker),
        tests: tests.transpose()?.unwrap_or_default(),
        title: settings.name,
        id: settings.id,
        gen_args: settings.gen_args,
        ..Folder::default()
    };
    if folder.spec.is_none() && folder.generator.is_none() && folder.tests.is_empty() {
        let reason = "it has no source of inputs: add input.spec, a generator.* or tests/*.in";
        return Err(FileError::new(root, reason));
    }
    if let Some(solutions) = files::named(entries, "solutions") {
        submissions::read(&solutions, &mut folder)?;
    }
    Ok(folder)
}

fn one_program(root: &Path, entries: &[PathBuf], role: &str) -> Result<Option<PathBuf>, FileError> {
    let mut found = files::with_stem(entries, role);
    // An executable beside its source is what a compiler left there.
    let is_source =
        |path: &PathBuf| path.extension().is_some() && !has_extension(path, &["exe", "out"]);
    if found.iter().any(is_source) {
        found.retain(is_source);
    }
    if let [first, second, ..] = &found[..] {
        let (first, second) = (files::name(first), files::name(second));
        return Err(FileError::new(root, format!("{first} and {second} can't both be the {role}")));
    }
    Ok(found.pop())
}

fn comparison(path: &Path, settings: &Settings, checker: bool) -> Result<Comparison, FileError> {
    let Settings { exact, tolerance, .. } = *settings;
    let name = settings.checker_convention.as_ref().map(|name| name.replace("kattis", "icpc"));
    let convention = name.map(|name| name.parse()).transpose();
    let convention =
        convention.map_err(|e| FileError::new(path, format!("checker_convention: {e}")))?;
    if tolerance.is_some_and(|tolerance| !(tolerance >= 0.0 && tolerance.is_finite())) {
        return Err(FileError::new(path, "tolerance must be a number from 0 up, such as 1e-6"));
    }
    if [exact, tolerance.is_some(), checker].iter().filter(|given| **given).count() > 1 {
        let reason = "outputs are compared in one way: by `exact`, by `tolerance` or by a checker";
        return Err(FileError::new(path, reason));
    }
    Ok(Comparison { exact, tolerance, convention })
}

fn groups(root: &Path, path: &Path, given: &[GroupSettings]) -> Result<Vec<Group>, FileError> {
    let mut groups: Vec<Group> = Vec::new();
    for GroupSettings { name, spec } in given {
        let refuse = |why: &str| Err(FileError::new(path, format!("the group `{name}` {why}")));
        // A group's name becomes a folder's in a package.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
        if name.is_empty() || name.starts_with('-') || !name.chars().all(is_plain) {
            return refuse("needs a name of letters, digits, `_` and `-`");
        }
        if groups.iter().any(|group| group.name.eq_ignore_ascii_case(name)) {
            return refuse("is there twice");
        }
        if !root.join(spec).is_file() {
            return refuse(&format!("names the spec {}, which doesn't exist", spec.display()));
        }
        groups.push(Group { name: name.clone(), spec: root.join(spec) });
    }
    Ok(groups)
}
