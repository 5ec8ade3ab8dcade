//! `gainsay score`.

use std::path::PathBuf;

use anyhow::Result;
use gainsay_core::text::command_line;
use gainsay_harness::fault::Fault;
use gainsay_packages::data::{read_tests, score};
use gainsay_packages::write::{self, Destination};
use gainsay_reports::json;

use crate::exit::Exit;
use crate::reporting::ReportArgs;
use crate::setting::SettingArgs;

#[derive(clap::Args)]
pub struct Args {
    /// pawns, tetris, or a problem's folder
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
    let destination =
        args.new_tests.as_deref().map(|dir| Destination::new(dir, false)).transpose()?;
    let given = read_tests(&args.dir)?;
    args.setting.with_setup(&args.problem, &args.solutions, |setup| {
        let (scored, seconds) =
            (score(setup, &given)?, setup.options.started.elapsed().as_secs_f64());
        let document = gainsay_reports::data::score(&scored, &args.with_new_tests(), seconds);
        let json = args.setting.json.then(|| json::score(&scored, seconds));
        let (exit, tests) =
            (args.reports.publish(document, json, scored.exit()), scored.new_tests());
        if let Some(destination) = destination.filter(|_| !tests.is_empty()) {
            destination.publish(&write::plain(&tests, "ans")).map_err(Fault::jury)?;
        }
        Ok(exit)
    })
}
