//! A problem of library-checker: `info.toml`, `gen/` and `sol/`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gainsay_core::files::{FileError, below, has_extension};
use gainsay_harness::scripts::{Convention, SEED};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::files::{self, MAX_TESTS, TomlFile};
use super::folder::{Comparison, Folder, Layout, Limits};
use super::promise::{ANY, Promise, Ruling, Submission};
use super::test_case::{GeneratorCall, TestCase};

/// What its judge allows. It has no limit on output, and a few answers pass 64 MiB.
const MEMORY_MIB: u64 = 1024;
const OUTPUT_MIB: u64 = 256;
/// `common/` lies beside the folders of topics, which hold the problems.
const COMMON_DEPTH: usize = 3;

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: Spanned<f64>,
    checker: Option<Spanned<String>>,
    verifier: Option<Spanned<String>>,
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<Solution>,
    #[serde(default)]
    params: BTreeMap<String, Spanned<Value>>,
}

#[derive(Deserialize)]
struct Tests {
    name: Spanned<String>,
    number: usize,
}

#[derive(Deserialize)]
struct Solution {
    name: Spanned<String>,
    expect: Option<Expected>,
    #[serde(default)]
    allow_wa: bool,
    #[serde(default)]
    allow_re: bool,
    #[serde(default)]
    allow_tle: bool,
    /// Whether it is built with `grader/`.
    #[serde(default)]
    function: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Expected {
    Ac,
    Wa,
    Re,
    Tle,
}

pub fn read(root: &Path, path: &Path) -> Result<Folder, FileError> {
    let file = TomlFile::read(path)?;
    let info: Info = file.parse()?;
    let usual =
        |name: &str| files::existing(root, name).map_err(|cause| FileError::new(path, cause));
    let program = |given: &Option<Spanned<String>>, name| match given {
        Some(given) => file.check(given, |name| files::existing(root, name)),
        None => usual(name),
    };
    let time = file.check(&info.timelimit, |limit| files::seconds("timelimit", *limit))?;
    let correct = Submission {
        name: "correct.cpp".to_string(),
        folder: "accepted".to_string(),
        path: usual("sol/correct.cpp")?,
        promises: vec![Promise::new(&[Ruling::Ac], ANY)],
        is_model: true,
        ..Submission::default()
    };
    let others = info.solutions.iter().map(|solution| submission(root, &file, solution));
    let real_root = root.canonicalize().map_err(|error| FileError::new(root, error))?;
    let mut common = real_root.ancestors().take(COMMON_DEPTH + 1).map(|dir| dir.join("common"));
    Ok(Folder {
        root: root.to_path_buf(),
        layout: Layout::LibraryChecker,
        statement: usual("task.md").ok(),
        limits: Limits {
            time: Some(time),
            memory_mib: Some(MEMORY_MIB),
            output_mib: Some(OUTPUT_MIB),
            ..Limits::default()
        },
        validators: vec![program(&info.verifier, "verifier.cpp")?],
        checkers: vec![program(&info.checker, "checker.cpp")?],
        comparison: Comparison { convention: Some(Convention::Testlib), ..Comparison::default() },
        tests: tests(root, &file, &info.tests)?,
        submissions: [Ok(correct)].into_iter().chain(others).collect::<Result<_, _>>()?,
        include: Vec::from_iter(common.find(|dir| dir.join("testlib.h").is_file())),
        params: Some(params(&file, &info.params)?),
        title: info.title,
        ..Folder::default()
    })
}

fn tests(root: &Path, file: &TomlFile, given: &[Tests]) -> Result<Vec<TestCase>, FileError> {
    // JSON is YAML too.
    let published = root.join("hash.json");
    let hashes: BTreeMap<String, String> = match published.is_file() {
        true => files::yaml(&published, &files::text(&published)?)?,
        false => BTreeMap::new(),
    };
    let mut tests: Vec<TestCase> = Vec::new();
    for Tests { name: source, number } in given {
        let in_gen =
            |name: &str| file.check(source, |_| files::existing(root, &format!("gen/{name}")));
        if tests.len().saturating_add(*number) > MAX_TESTS {
            file.check(source, |_| {
                Err::<(), _>(format!("a problem has at most {MAX_TESTS} tests"))
            })?;
        }
        let source = Path::new(source.get_ref());
        for seed in 0..*number as u64 {
            let name = format!("{}_{seed:02}", source.file_stem().unwrap_or_default().display());
            let hash = |extension| hashes.get(&format!("{name}.{extension}")).cloned();
            let mut test = TestCase {
                // `in/` is not used even where it exists, since it may be older than the generators.
                input: root.join(format!("gen/{name}.in")),
                hashes: hash("in").zip(hash("out")).map(Into::into),
                ..TestCase::default()
            };
            if has_extension(source, &["in"]) {
                test.input = in_gen(&format!("{name}.in"))?;
            } else {
                let (sources, args) =
                    (vec![in_gen(&source.to_string_lossy())?], vec![SEED.to_string()]);
                test.call =
                    Some(GeneratorCall { sources, args, seeds: seed..seed + 1, file: None });
            }
            tests.push(TestCase { name, ..test });
        }
    }
    Ok(tests)
}

fn submission(root: &Path, file: &TomlFile, solution: &Solution) -> Result<Submission, FileError> {
    let Solution { name, expect, allow_wa, allow_re, allow_tle, function } = solution;
    let (folder, expected) = match expect {
        Some(Expected::Wa) => ("wrong_answer", Some(Ruling::Wa)),
        Some(Expected::Re) => ("run_time_error", Some(Ruling::Rte)),
        Some(Expected::Tle) => ("time_limit_exceeded", Some(Ruling::Tle)),
        _ if *allow_wa || *allow_re || *allow_tle => ("may_fail", None),
        _ => ("accepted", None),
    };
    let allowed = [
        (&true, Ruling::Ac),
        (allow_wa, Ruling::Wa),
        (allow_re, Ruling::Rte),
        (allow_tle, Ruling::Tle),
    ];
    let allowed = allowed.into_iter().filter_map(|(is_so, ruling)| is_so.then_some(ruling));
    let permitted: Vec<Ruling> = allowed.chain(expected).collect();
    let graders: Vec<PathBuf> = if *function { below(&root.join("grader"))? } else { Vec::new() };
    Ok(Submission {
        name: name.get_ref().clone(),
        folder: folder.to_string(),
        path: file.check(name, |name| files::existing(root, &format!("sol/{name}")))?,
        promises: vec![Promise::new(
            &permitted,
            expected.as_ref().map_or(ANY, std::slice::from_ref),
        )],
        graders,
        ..Submission::default()
    })
}

/// `params.h`, as library-checker's own script writes it.
fn params(file: &TomlFile, given: &BTreeMap<String, Spanned<Value>>) -> Result<String, FileError> {
    let line = |(name, value)| {
        file.check(value, |value| match value {
            Value::Integer(number) => Ok(format!("#define {name} (long long){number}\n")),
            Value::Float(number) => Ok(format!("#define {name} {number:?}\n")),
            Value::String(text) => Ok(format!("#define {name} \"{text}\"\n")),
            _ => Err(format!("the parameter {name} must be a number or a string")),
        })
    };
    given.iter().map(line).collect()
}
