//! gainsay's own layout: `input.spec`, `oracle.*`, `solutions/` and `gainsay.toml`.

use std::path::{Path, PathBuf};

use gainsay_core::files::{FileError, below, has_extension};
use serde::Deserialize;
use toml::Spanned;

use super::files::{self, TomlFile};
use super::folder::{Comparison, Folder, Layout, Limits, PlannedTest, SpecGroup};
use super::submissions;
use super::test_case::TestCase;

const SETTINGS: &str = "gainsay.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    name: Option<String>,
    id: Option<String>,
    time_limit: Option<Spanned<f64>>,
    memory_limit: Option<Spanned<u64>>,
    output_limit: Option<Spanned<u64>>,
    tolerance: Option<f64>,
    exact: bool,
    ignore_case: bool,
    gen_args: Option<String>,
    #[serde(alias = "convention")]
    checker_convention: Option<String>,
    groups: Vec<GroupSettings>,
    tests: Vec<TestSettings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupSettings {
    name: Spanned<String>,
    spec: Option<Spanned<PathBuf>>,
    points: Option<Spanned<f64>>,
    #[serde(default)]
    requires: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TestSettings {
    name: Spanned<String>,
    args: Option<Spanned<String>>,
    generator: Option<Spanned<PathBuf>>,
    group: Option<Spanned<String>>,
}

pub fn read(root: &Path, entries: &[PathBuf]) -> Result<Folder, FileError> {
    let program = |role: &str| one_program(root, entries, role);
    let (oracle, interactor) = (program("oracle")?, program("interactor")?);
    if oracle.is_none() && interactor.is_none() {
        let reason = "not a problem's folder: it has neither an oracle, such as oracle.py, nor a \
                      package's problem.yaml, problem.xml or info.toml. `gainsay init DIR` makes one";
        return Err(FileError::new(root, reason));
    }
    let path = files::named(entries, SETTINGS).unwrap_or_else(|| root.join(SETTINGS));
    let file = TomlFile::read(&path)?;
    let settings: Settings = file.parse()?;
    let checker = program("checker")?;
    let tests = files::named(entries, "tests").map(|dir| tests(root, &dir));
    let mut folder = Folder {
        root: root.to_path_buf(),
        layout: Layout::Own,
        statement: files::named(entries, "statement.md"),
        limits: limits(&file, &settings)?,
        spec: files::named(entries, "input.spec"),
        generator: program("generator")?,
        validators: Vec::from_iter(program("validator")?),
        oracle,
        interactor,
        graders: graders(entries)?,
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
    folder.groups = groups(&folder, &file, &settings.groups)?;
    folder.planned = planned(&folder, &file, &settings.tests)?;
    if let Some(solutions) = files::named(entries, "solutions") {
        submissions::read(&solutions, &mut folder)?;
    }
    Ok(folder)
}

fn one_program(root: &Path, entries: &[PathBuf], role: &str) -> Result<Option<PathBuf>, FileError> {
    let mut found = files::with_stem(entries, role);
    if found.iter().any(|path| is_source(path)) {
        found.retain(|path| is_source(path));
    }
    if let [first, second, ..] = &found[..] {
        let (first, second) = (files::name(first), files::name(second));
        return Err(FileError::new(root, format!("{first} and {second} can't both be the {role}")));
    }
    Ok(found.pop())
}

fn comparison(path: &Path, settings: &Settings, checker: bool) -> Result<Comparison, FileError> {
    let Settings { exact, ignore_case, tolerance, .. } = *settings;
    let name = settings.checker_convention.as_ref().map(|name| name.replace("kattis", "icpc"));
    let convention = name.map(|name| name.parse()).transpose();
    let convention =
        convention.map_err(|e| FileError::new(path, format!("checker_convention: {e}")))?;
    if tolerance.is_some_and(|tolerance| !(0.0..1.0).contains(&tolerance)) {
        return Err(FileError::new(path, "tolerance must be from 0 to below 1, such as 1e-6"));
    }
    if [exact, tolerance.is_some(), checker].iter().filter(|given| **given).count() > 1 {
        let reason = "outputs are compared in one way: by `exact`, by `tolerance` or by a checker";
        return Err(FileError::new(path, reason));
    }
    if ignore_case && (exact || checker) {
        return Err(FileError::new(path, "ignore_case goes with neither `exact` nor a checker"));
    }
    Ok(Comparison { exact, ignore_case, tolerance, convention })
}

fn limits(file: &TomlFile, settings: &Settings) -> Result<Limits, FileError> {
    let seconds = |given| file.check(given, |limit| files::seconds("time_limit", *limit));
    let mebibytes = |key, given: &Option<Spanned<u64>>| {
        given.as_ref().map(|given| file.check(given, |mib| files::mebibytes(key, *mib))).transpose()
    };
    Ok(Limits {
        time: settings.time_limit.as_ref().map(seconds).transpose()?,
        memory_mib: mebibytes("memory_limit", &settings.memory_limit)?,
        output_mib: mebibytes("output_limit", &settings.output_limit)?,
        ..Limits::default()
    })
}

fn tests(root: &Path, dir: &Path) -> Result<Vec<TestCase>, FileError> {
    let inputs = below(dir)?.into_iter().filter(|path| has_extension(path, &["in"]));
    let test = |input: PathBuf| TestCase {
        name: files::relative(&input.with_extension(""), root),
        answer: files::beside(&input, &["ans", "out", "ANS", "OUT"]),
        input,
        ..TestCase::default()
    };
    Ok(inputs.map(test).collect())
}

/// `grader.*` for each language, or the files in `grader/`.
fn graders(entries: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
    let mut found = files::with_stem(entries, "grader");
    found.retain(|path| path.is_dir() || is_source(path));
    Ok(found.iter().map(|path| below(path)).collect::<Result<Vec<_>, _>>()?.concat())
}

/// An executable beside its source is what a compiler left there.
fn is_source(path: &Path) -> bool {
    path.extension().is_some() && !has_extension(path, &["exe", "out"])
}

/// The name of a group or a test, which becomes a folder's or a file's in a package.
fn new_name<'a>(
    kind: &str,
    name: &str,
    mut taken: impl Iterator<Item = &'a String>,
) -> Result<String, String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    if name.is_empty() || name.starts_with('-') || !name.chars().all(is_plain) {
        return Err(format!("the {kind} `{name}` needs a name of letters, digits, `_` and `-`"));
    }
    match taken.any(|other| other.eq_ignore_ascii_case(name)) {
        true => Err(format!("the {kind} `{name}` is there twice")),
        false => Ok(name.to_string()),
    }
}

fn group_named(groups: &[SpecGroup], name: &str) -> Result<String, String> {
    let found = groups.iter().find(|group| group.name.eq_ignore_ascii_case(name));
    found.map(|group| group.name.clone()).ok_or(format!("there is no earlier group `{name}`"))
}

/// The file that is given, or else the usual one.
fn file_of(
    folder: &Folder,
    file: &TomlFile,
    (role, given, usual): (&str, &Option<Spanned<PathBuf>>, &Option<PathBuf>),
    owner: &Spanned<String>,
) -> Result<PathBuf, FileError> {
    let Some(given) = given else {
        return file.check(owner, |name| usual.clone().ok_or(format!("`{name}` needs a {role}")));
    };
    file.check(given, |path| {
        let missing = format!(
            "`{}` names the {role} {}, which doesn't exist",
            owner.get_ref(),
            path.display()
        );
        Some(folder.root.join(path)).filter(|path| path.exists()).ok_or(missing)
    })
}

fn groups(
    folder: &Folder,
    file: &TomlFile,
    given: &[GroupSettings],
) -> Result<Vec<SpecGroup>, FileError> {
    let is_scored = given.iter().any(|group| group.points.is_some());
    let mut groups: Vec<SpecGroup> = Vec::new();
    for GroupSettings { name, spec, points, requires } in given {
        let checked = |points: &f64| {
            let is_sane = *points >= 0.0 && points.is_finite();
            is_sane.then_some(Some(*points)).ok_or("points must be a number from 0 up".to_string())
        };
        let lacking = |name: &String| match is_scored {
            true => Err(format!("the group `{name}` needs points, as others have them")),
            false => Ok(None),
        };
        let required =
            requires.iter().map(|name| file.check(name, |name| group_named(&groups, name)));
        let group = SpecGroup {
            name: file
                .check(name, |name| new_name("group", name, groups.iter().map(|g| &g.name)))?,
            spec: file_of(folder, file, ("spec", spec, &folder.spec), name)?,
            points: points
                .as_ref()
                .map_or_else(|| file.check(name, lacking), |p| file.check(p, checked))?,
            requires: required.collect::<Result<_, _>>()?,
        };
        groups.push(group);
    }
    Ok(groups)
}

fn planned(
    folder: &Folder,
    file: &TomlFile,
    given: &[TestSettings],
) -> Result<Vec<PlannedTest>, FileError> {
    let mut tests: Vec<PlannedTest> = Vec::new();
    for TestSettings { name, args, generator, group } in given {
        let words = |args| {
            file.check(args, |args: &String| {
                shlex::split(args).ok_or("a quote is not closed".into())
            })
        };
        let known = |group| file.check(group, |name: &String| group_named(&folder.groups, name));
        let test = PlannedTest {
            name: file.check(name, |name| new_name("test", name, tests.iter().map(|t| &t.name)))?,
            generator: file_of(folder, file, ("generator", generator, &folder.generator), name)?,
            args: args.as_ref().map(words).transpose()?.unwrap_or_default(),
            group: group.as_ref().map(known).transpose()?,
        };
        tests.push(test);
    }
    Ok(tests)
}
