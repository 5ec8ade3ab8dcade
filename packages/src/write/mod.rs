//! Writes tests as an ICPC/Kattis problem package, or as plain numbered files.

mod latex;
mod tree;

use std::time::Duration;

use serde_yaml_ng::{Mapping, Value};
pub use tree::{Destination, File, WriteError};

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

    fn below(&self, dir: &str) -> Vec<File> {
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

/// Everything but the tests. Plain files need none of it.
#[derive(Clone, Debug)]
pub struct Package {
    pub title: String,
    pub uuid: String,
    pub statement: Statement,
    pub time_limit: Duration,
    pub memory_mib: u64,
    pub output_mib: u64,
    pub input_validators: Vec<Program>,
    /// For each folder of tests below `data/` that has any.
    pub input_validator_flags: Vec<(String, Vec<String>)>,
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

fn mapping<const N: usize>(entries: [(&str, Option<Value>); N]) -> Mapping {
    entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

fn yaml(name: String, entries: Mapping) -> File {
    File::new(name, serde_yaml_ng::to_string(&entries).expect("plain values are YAML"))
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

        files.extend(plain(tests, "ans").iter().map(|file| file.below("data")));
        files.extend(tests.iter().map(|Test { name, description, .. }| match is_legacy {
            true => File::new(format!("data/{name}.desc"), format!("{description}\n")),
            false => {
                let entries = mapping([("description", Some(description.as_str().into()))]);
                yaml(format!("data/{name}.yaml"), entries)
            }
        }));
        files.extend(self.group_settings(tests, is_legacy));

        files.extend(self.input_validators.iter().flat_map(|v| v.below("input_validators")));
        files.extend(self.output_validator.iter().flat_map(|validator| match validator {
            _ if is_legacy => validator.below("output_validators"),
            Program::File(file) => vec![file.below("output_validator")],
            Program::Folder(_, own) => own.iter().map(|f| f.below("output_validator")).collect(),
        }));
        for (folder, program) in &self.submissions {
            files.extend(program.below(&format!("submissions/{folder}")));
        }
        files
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
        let validation = if self.output_validator.is_some() { "custom" } else { "default" };
        let flags = &self.output_validator_flags;
        mapping([
            ("problem_format_version", versioned("2025-09".into())),
            ("name", Some(self.title.as_str().into())),
            ("uuid", Some(self.uuid.as_str().into())),
            ("validation", legacy(validation.into())),
            ("validator_flags", legacy(flags.join(" ").into()).filter(|_| !flags.is_empty())),
            ("limits", Some(limits.into())),
        ])
    }

    /// Each folder of tests states all its own arguments, so nothing rests on inheritance.
    fn group_settings(&self, tests: &[Test], is_legacy: bool) -> Vec<File> {
        let mut folders: Vec<&str> =
            tests.iter().filter_map(|test| Some(test.name.rsplit_once('/')?.0)).collect();
        folders.dedup();
        let settings = |folder: &str| {
            let own = self.input_validator_flags.iter().find(|(name, _)| name == folder);
            let input = own.map(|(_, flags)| flags.clone()).filter(|flags| !flags.is_empty());
            let output = Some(self.output_validator_flags.clone()).filter(|f| !f.is_empty());
            let (name, entries) = if is_legacy {
                let flags = input.map(|flags| flags.join(" ").into());
                ("testdata", mapping([("input_validator_flags", flags)]))
            } else {
                let args = [("input_validator_args", input), ("output_validator_args", output)];
                ("test_group", mapping(args.map(|(key, flags)| (key, flags.map(Value::from)))))
            };
            // In the later format only this file makes a folder a group.
            let is_needed = !entries.is_empty() || !is_legacy && folder.contains('/');
            is_needed.then(|| yaml(format!("data/{folder}/{name}.yaml"), entries))
        };
        folders.into_iter().filter_map(settings).collect()
    }
}
