//! `gainsay score`.

mod report;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use gainsay_harness::data::GivenFile;
use gainsay_packages::write::{self, Destination, Test, legal_name};

use crate::exit::Exit;
use crate::files;
use crate::reporting::{self, ReportArgs};
use crate::setting::{Cast, SettingArgs};
use crate::terminal::{command_line, print, print_json};
pub use report::{Report, answer_state};

/// A package keeps files here that are meant to be refused, or that aren't tests.
const NOT_TESTS: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "valid_output"];

#[derive(clap::Args)]
pub struct Args {
    /// pawns, &cast.subject, or a problem's folder
    problem: String,
    /// The tests: .in files at any depth, with .ans or .out beside them
    dir: PathBuf,
    /// Wrong or slow solutions that the tests should reject
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// A new folder for the tests that would kill the survivors
    #[arg(long, value_name = "DIR")]
    new_tests: Option<PathBuf>,
    #[command(flatten)]
    setting: SettingArgs,
    #[command(flatten)]
    pub reports: ReportArgs,
}

impl Args {
    /// This command again, so that it writes the tests that are missing.
    fn with_new_tests(&self) -> String {
        let SettingArgs { seed, cases, problem_args, .. } = &self.setting;
        let mut words = vec!["gainsay".to_string(), "score".to_string(), self.problem.clone()];
        words.extend(
            [&self.dir].into_iter().chain(&self.solutions).map(|p| p.display().to_string()),
        );
        words.extend(["--new-tests=new-tests".to_string(), format!("--seed={seed}")]);
        words.extend(cases.map(|cases| format!("--cases={cases}")));
        command_line(words.iter().chain(&problem_args.words()).map(String::as_str))
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let started = Instant::now();
    let destination =
        args.new_tests.as_deref().map(|dir| Destination::new(dir, false)).transpose()?;
    let given = read_tests(&args.dir)?;
    let cast = Cast::open(&args.problem, &args.solutions, &args.setting)?;
    let score = cast.set(|setter| Ok(setter.score(&given, &cast.solutions())?))?;
    let report = Report {
        problem: cast.subject.problem.name.clone(),
        at_large: score.records.iter().map(|record| cast.is_at_large(record)).collect(),
        seconds: started.elapsed().as_secs_f64(),
        score,
    };
    let printed =
        if args.setting.json { print_json(&report.json()) } else { print(&report.text()) };
    let document = || reporting::score::document(&report, &cast.subject, &args.with_new_tests());
    let exit = args.reports.write(report.exit(), document);
    let tests = new_tests(&report);
    if let Some(destination) = destination.filter(|_| !tests.is_empty()) {
        destination
            .publish(&write::plain(&tests, "ans"))
            .map_err(gainsay_harness::fault::Fault::jury)?;
    }
    Ok(reporting::after_printing(printed, exit))
}

fn read_tests(dir: &Path) -> Result<Vec<GivenFile>> {
    let is_package = dir.join("problem.yaml").is_file() && dir.join("data").is_dir();
    let root = if is_package { dir.join("data") } else { dir.to_path_buf() };
    let mut given = Vec::new();
    for test in files::tests_below(&root)? {
        let below = test.input.strip_prefix(&root).ok().filter(|path| path.file_name().is_some());
        let name = below.unwrap_or(&test.input).display().to_string();
        if !name.split('/').any(|part| NOT_TESTS.contains(&part)) {
            let answer = test.answer.as_deref().map(|path| files::read(Some(path))).transpose()?;
            given.push(GivenFile { name, input: files::read(Some(&test.input))?, answer });
        }
    }
    ensure!(!given.is_empty(), "{} holds no tests", dir.display());
    Ok(given)
}

fn new_tests(report: &Report) -> Vec<Test> {
    let mut tests: Vec<Test> = Vec::new();
    for record in report.score.survivors() {
        let Some(finding) = record.hunt.as_ref().and_then(|hunt| hunt.findings.first()) else {
            continue;
        };
        let name = legal_name(record.name.rsplit('/').next().unwrap_or_default()).replace('.', "-");
        tests.push(Test {
            name: format!("{:02}-{name}", tests.len() + 1),
            input: finding.input.text().into(),
            answer: finding.failure.expected.clone().unwrap_or_default().into(),
            description: String::new(),
        });
    }
    tests
}
