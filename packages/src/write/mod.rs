//! Writes tests as an ICPC/Kattis problem package, or as plain numbered files.

mod groups;
mod latex;
mod tree;
mod yaml;

use std::time::Duration;

pub use groups::TestGroup;
use serde_yaml_ng::{Mapping, Value};
pub use tree::{Destination, File, WriteError, add_to, in_temporary_folder};
use yaml::{mapping, yaml};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Legacy,
    /// The package format 2025-09.
    Versioned,
    /// `01.in`, `01.out` and so on.
    Plain,
}

#[derive(Clone, Debug)]
pub enum Program {
    File(File),
    Folder(String, Vec<File>),
}

impl Program {
    pub fn name(&self) -> &str {
        match self {
            Program::File(File { name, .. }) | Program::Folder(name, _) => name,
        }
    }

    pub fn renamed(self, name: String) -> Program {
        match self {
            Program::File(file) => Program::File(File { name, ..file }),
            Program::Folder(_, files) => Program::Folder(name, files),
        }
    }

    pub fn files(&self) -> &[File] {
        match self {
            Program::File(file) => std::slice::from_ref(file),
            Program::Folder(_, files) => files,
        }
    }

    pub fn files_mut(&mut self) -> &mut [File] {
        match self {
            Program::File(file) => std::slice::from_mut(file),
            Program::Folder(_, files) => files,
        }
    }

    pub fn below(&self, dir: &str) -> Vec<File> {
        match self {
            Program::File(file) => vec![file.below(dir)],
            Program::Folder(name, files) => {
                files.iter().map(|file| file.below(&format!("{dir}/{name}"))).collect()
            }
        }
    }
}

#[derive(Clone, Debug)]
pub enum Statement {
    /// Without the title.
    Markdown(String),
    /// The contents of another package's folder of statements.
    Files(Vec<File>),
}

#[derive(Clone, Debug)]
pub struct Test {
    /// Its path below `data/`, without the extension: `sample/01-sample`, `secret/group1/02-plain`.
    pub name: String,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    pub description: String,
}

impl Test {
    /// The answer gets Unix lines, as the format wants, unless every byte counts.
    pub fn new(
        name: String,
        test: &gainsay_harness::reference::Test,
        description: &str,
        is_exact: bool,
    ) -> Test {
        let mut answer = test.expected.clone().unwrap_or_default();
        if !is_exact {
            answer.retain(|&byte| byte != b'\r');
            answer.extend(answer.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
        }
        Test { name, input: test.input.text().into(), answer, description: description.to_string() }
    }
}

impl Default for Statement {
    fn default() -> Self {
        Statement::Markdown(String::new())
    }
}

/// Everything but the tests. Plain files need none of it.
#[derive(Clone, Debug, Default)]
pub struct Package {
    pub title: String,
    pub uuid: String,
    pub statement: Statement,
    pub time_limit: Duration,
    pub memory_mib: u64,
    pub output_mib: u64,
    pub input_validators: Vec<Program>,
    pub groups: Vec<TestGroup>,
    pub is_interactive: bool,
    /// Further keys of `problem.yaml`.
    pub credits: Mapping,
    /// Such as a licence, under their names within the package.
    pub other_files: Vec<File>,
    pub output_validator: Option<Program>,
    pub output_validator_flags: Vec<String>,
    /// Each with its folder, such as `accepted`.
    pub submissions: Vec<(&'static str, Program)>,
}

/// The name of test `index` of `count` as a plain file, without the extension.
pub fn plain_name(index: usize, count: usize) -> String {
    format!("{:0digits$}", index + 1, digits = count.to_string().len().max(2))
}

/// The tests as `NAME.in` and `NAME` with this extension.
pub fn plain(tests: &[Test], extension: &str) -> Vec<File> {
    let pair = |Test { name, input, answer, .. }: &Test| {
        [File::new(format!("{name}.in"), input), File::new(format!("{name}.{extension}"), answer)]
    };
    tests.iter().flat_map(pair).collect()
}

/// A name that the format allows, as close to this one as can be.
pub fn legal_name(name: &str) -> String {
    let legal = |c: char| if c.is_ascii_alphanumeric() || "_.-".contains(c) { c } else { '_' };
    let name: String = name.replace("c++", "cpp").chars().map(legal).collect();
    if name.starts_with(|c: char| c.is_ascii_alphanumeric()) { name } else { format!("x{name}") }
}

impl Package {
    pub fn files(&self, tests: &[Test], is_legacy: bool) -> Vec<File> {
        let pick = |legacy, versioned| if is_legacy { legacy } else { versioned };
        let mut files = vec![yaml("problem.yaml".to_string(), self.metadata(is_legacy))];
        if is_legacy {
            // The legacy format has no key for the time limit, so DOMjudge has a file of its own.
            let seconds = self.time_limit.as_secs_f64();
            files.push(File::new("domjudge-problem.ini", format!("timelimit = {seconds}\n")));
        }
        let statement = match &self.statement {
            Statement::Files(own) => own.clone(),
            Statement::Markdown(text) if is_legacy => {
                vec![File::new("problem.en.tex", latex::statement(&self.title, text))]
            }
            Statement::Markdown(text) => vec![File::new("problem.en.md", text)],
        };
        files.extend(
            statement.iter().map(|file| file.below(pick("problem_statement", "statement"))),
        );

        files.push(self.statement_for_domjudge());
        files.extend(self.other_files.clone());

        files.extend(plain(tests, "ans").iter().map(|file| file.below("data")));
        if is_legacy {
            files.extend(groups::required_links(&self.groups, tests));
        }
        files.extend(tests.iter().map(|Test { name, description, .. }| match is_legacy {
            true => File::new(format!("data/{name}.desc"), format!("{description}\n")),
            false => {
                let entries = mapping([("description", Some(description.as_str().into()))]);
                yaml(format!("data/{name}.yaml"), entries)
            }
        }));
        files.extend(groups::settings(
            &self.groups,
            &self.output_validator_flags,
            tests,
            is_legacy,
        ));

        files.extend(self.input_validators.iter().flat_map(|v| v.below("input_validators")));
        files.extend(self.output_validator.iter().flat_map(|validator| match validator {
            _ if is_legacy => validator.below("output_validators"),
            _ => validator.files().iter().map(|file| file.below("output_validator")).collect(),
        }));
        for (folder, program) in &self.submissions {
            files.extend(program.below(&format!("submissions/{folder}")));
        }
        files
    }

    /// DOMjudge shows only a file of this name, as PDF, HTML or plain text.
    fn statement_for_domjudge(&self) -> File {
        match &self.statement {
            Statement::Markdown(text) => {
                File::new("problem.txt", format!("# {}\n\n{text}", self.title))
            }
            Statement::Files(own) => {
                let with = |end| {
                    own.iter()
                        .find(|file| file.name.starts_with("problem.") && file.name.ends_with(end))
                };
                let text =
                    with(".tex").or(with(".md")).map_or(self.title.as_bytes(), |file| &file.bytes);
                with(".pdf").map_or(File::new("problem.txt", text), |pdf| {
                    File::new("problem.pdf", &pdf.bytes)
                })
            }
        }
    }

    fn metadata(&self, is_legacy: bool) -> Mapping {
        let (legacy, versioned) =
            (|v: Value| is_legacy.then_some(v), |v: Value| (!is_legacy).then_some(v));
        let seconds = self.time_limit.as_secs_f64();
        let limits = mapping([
            ("time_limit", versioned(seconds.into())),
            // The limit must be a multiple of this, which is 1 unless it is given.
            ("time_resolution", versioned(seconds.into()).filter(|_| seconds.fract() != 0.0)),
            ("memory", Some(self.memory_mib.into())),
            ("output", Some(self.output_mib.into())),
        ]);
        let validation = match (&self.output_validator, self.is_interactive) {
            (None, _) => "default",
            (Some(_), false) => "custom",
            (Some(_), true) => "custom interactive",
        };
        let is_scored = self.groups.iter().any(|group| group.points.is_some());
        let kind = match (is_scored, self.is_interactive && !is_legacy) {
            (true, true) => Some(vec!["scoring", "interactive"].into()),
            (true, false) => Some("scoring".into()),
            (false, is_interactive) => is_interactive.then(|| "interactive".into()),
        };
        let flags = &self.output_validator_flags;
        let grading = mapping([("show_test_data_groups", Some(true.into()))]);
        let mut metadata = mapping([
            ("problem_format_version", versioned("2025-09".into())),
            ("type", kind),
            ("name", Some(self.title.as_str().into())),
            ("uuid", Some(self.uuid.as_str().into())),
            ("validation", legacy(validation.into())),
            ("validator_flags", legacy(flags.join(" ").into()).filter(|_| !flags.is_empty())),
            ("limits", Some(limits.into())),
            ("grading", legacy(grading.into()).filter(|_| is_scored)),
        ]);
        metadata.extend(self.credits.clone());
        metadata
    }
}
