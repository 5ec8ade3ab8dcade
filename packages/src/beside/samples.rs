//! Samples as download tools and editors' plug-ins save them beside a solution.

use std::path::{Path, PathBuf};
use std::time::Duration;

use gainsay_core::files::{FileError, has_extension, read_text};
use gainsay_harness::context::Context;
use gainsay_harness::programs::{MIB, ProblemLimits};
use serde::Deserialize;

use super::{files_in, stem};
use crate::task::{RawTest, TestFile};

/// Folders of tests. `oj` makes the first.
const FOLDERS: [&str; 6] = ["test", "tests", "sample", "samples", "testcases", ".testcases"];
/// How an input's name and its answer's begin, before a number and `.txt`. `*` is the solution.
const NUMBERED: [(&str, &str); 4] = [
    ("in", "ans"),             // cf-tool
    ("in_", "out_"),           // atcoder-tools
    ("*_input", "*_output"),   // CompetiTest
    ("*_input_", "*_output_"), // and a common setting of it
];
/// Sublime's FastOlympicCoding appends one of these to the solution's name.
const SUBLIME_SUFFIXES: [&str; 2] = [":tests", "__tests"];

#[derive(Debug, Default)]
pub struct Samples {
    pub samples: Vec<RawTest>,
    /// The judge's limits, where a plug-in has saved them.
    pub limits: Option<ProblemLimits>,
}

/// A file that holds samples.
#[derive(Debug)]
pub enum SampleFile {
    Pair(TestFile),
    Cph(PathBuf),
    Sublime(PathBuf),
}

impl SampleFile {
    pub fn beside(solution: &Path) -> Vec<SampleFile> {
        let (dir, own) = (solution.parent().unwrap_or(Path::new("")), stem(solution));
        let name = solution.file_name().unwrap_or_default().to_string_lossy();
        let listed = |folder: &str| files_in(&dir.join(folder)).unwrap_or_default().into_iter();
        let mut found = Vec::new();
        for folder in [""].into_iter().chain(FOLDERS) {
            let pairs = listed(folder).filter_map(|file| pair(file, &own, folder.is_empty()));
            found.extend(pairs.map(SampleFile::Pair));
        }
        // The plug-in adds a hash of the full path, so a folder that has moved leaves stale files.
        let saved = listed(".cph").filter(|file| {
            let saved = stem(file);
            let rest = saved.trim_start_matches('.').strip_prefix(&*name);
            has_extension(file, &["prob"])
                && rest.is_some_and(|r| r.is_empty() || r.starts_with('_'))
        });
        let newest = saved.max_by_key(|file| file.metadata().and_then(|file| file.modified()).ok());
        found.extend(newest.map(SampleFile::Cph));
        let sublime = SUBLIME_SUFFIXES.map(|suffix| dir.join(format!("{name}{suffix}")));
        found.extend(sublime.into_iter().filter(|file| file.is_file()).map(SampleFile::Sublime));
        found
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        match self {
            SampleFile::Pair(test) => test.paths(),
            SampleFile::Cph(path) | SampleFile::Sublime(path) => vec![path.clone()],
        }
    }
}

/// The test that `input` begins, if it has an answer and is this solution's.
fn pair(input: PathBuf, solution: &str, is_loose: bool) -> Option<TestFile> {
    let name = stem(&input);
    let label = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let answer = if has_extension(&input, &["txt"]) && label != name {
        let (_, answer) =
            NUMBERED.iter().find(|(start, _)| start.replace('*', solution) == label)?;
        input.with_file_name(format!(
            "{}{}.txt",
            answer.replace('*', solution),
            &name[label.len()..]
        ))
    } else if has_extension(&input, &["in"]) {
        let label = label.trim_end_matches(['-', '_', '.']);
        let is_sample = label.eq_ignore_ascii_case("sample");
        let answer = TestFile::of(input.clone()).answer?;
        // A loose `.out` is mostly what the solution itself printed.
        let is_trusted = is_sample || has_extension(&answer, &["ans"]);
        let is_ours = is_sample || label.is_empty() || label == solution || name == solution;
        // In a contest's folder, `b_1.in` is another problem's.
        let is_labelled = label.chars().count() == 1;
        Some(answer)
            .filter(|_| if is_loose { is_ours && is_trusted } else { is_ours || !is_labelled })?
    } else {
        return None;
    };
    answer.is_file().then_some(TestFile { input, answer: Some(answer) })
}

/// A `.prob` file of Competitive Programming Helper, for VS Code.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CphProblem {
    tests: Vec<CphTest>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In mebibytes.
    memory_limit: Option<f64>,
    /// Whether the user made it, and no judge: its limits are then made up.
    #[serde(default)]
    local: bool,
    #[serde(default)]
    interactive: bool,
}

#[derive(Deserialize)]
struct CphTest {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct SublimeTest {
    test: String,
    #[serde(default)]
    correct_answers: Vec<String>,
}

impl Samples {
    /// A file that can't be read is passed over with a remark, since nobody asked for it.
    pub fn read(files: &[SampleFile], context: &Context) -> Samples {
        let mut found = Samples::default();
        for file in files {
            let added = match file {
                SampleFile::Pair(test) => RawTest::read(test).map(|one| found.samples.push(one)),
                SampleFile::Cph(path) => found.add_cph(path),
                SampleFile::Sublime(path) => found.add_sublime(path),
            };
            added.unwrap_or_else(|error| context.remark(format!("gainsay: passing over {error}")));
        }
        found
    }

    fn add_cph(&mut self, file: &Path) -> Result<(), FileError> {
        let problem: CphProblem = parse(file)?;
        // An interactive problem's samples are the two sides of a dialogue.
        for CphTest { input, output } in problem.tests.into_iter().filter(|_| !problem.interactive)
        {
            self.add(file, input, Some(output));
        }
        let time = problem.time_limit.filter(|ms| (1.0..=3.6e6).contains(ms));
        let memory = problem.memory_limit.filter(|mib| (1.0..=65_536.0).contains(mib));
        self.limits = time.zip(memory).filter(|_| !problem.local).map(|(ms, mib)| ProblemLimits {
            time: Duration::from_millis(ms as u64),
            memory: mib as u64 * MIB,
            ..ProblemLimits::default()
        });
        Ok(())
    }

    fn add_sublime(&mut self, file: &Path) -> Result<(), FileError> {
        for SublimeTest { test, mut correct_answers } in parse::<Vec<SublimeTest>>(file)? {
            // Of several right answers, none is the one to compare with.
            self.add(file, test, correct_answers.pop().filter(|_| correct_answers.is_empty()));
        }
        Ok(())
    }

    /// The plug-ins save a box that was left empty as an empty text.
    fn add(&mut self, file: &Path, input: String, answer: Option<String>) {
        let tidy = |text: String| Some(text.trim_end().to_string() + "\n").filter(|t| t != "\n");
        let Some(input) = tidy(input) else { return };
        let answer = answer.and_then(tidy).map(|answer| (file.to_path_buf(), answer));
        self.samples.push(RawTest { path: file.to_path_buf(), input: input.into_bytes(), answer });
    }
}

fn parse<T: serde::de::DeserializeOwned>(file: &Path) -> Result<T, FileError> {
    serde_json::from_str(&read_text(file)?).map_err(|error| FileError::new(file, error))
}
