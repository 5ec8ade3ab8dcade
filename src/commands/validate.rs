//! `gainsay validate`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use gainsay_core::scan::Strictness;
use gainsay_core::text::counted;
use gainsay_packages::task::{Need, tests_below};
use serde::Serialize;

use crate::exit::Exit;
use crate::files;
use crate::options::{ProblemArgs, interrupt};
use crate::registry;
use crate::terminal::{note, print, print_json};

#[derive(clap::Args)]
pub struct Args {
    /// pawns, tetris, or a problem's folder
    problem: String,
    /// Inputs, or folders of .in files [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem_args: ProblemArgs,
}

#[derive(Serialize)]
struct ValidateJson {
    files: Vec<FileJson>,
}

#[derive(Serialize)]
struct FileJson {
    path: String,
    valid: bool,
    error: Option<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let task = registry::open(Need::Validation, &args.problem, &args.problem_args)?;
    let inputs = &task.problem.inputs;
    if !inputs.can_validate() {
        bail!("{} has neither a spec nor a validator", args.problem);
    }
    let mut paths: Vec<Option<PathBuf>> = Vec::from_iter(args.files.is_empty().then_some(None));
    for path in &args.files {
        if path.is_dir() {
            paths.extend(tests_below(path)?.into_iter().map(|test| Some(test.input)));
        } else {
            paths.push(Some(path.clone()));
        }
    }
    let (mut exit, mut results) = (Exit::Agreed, Vec::new());
    for path in paths.iter().map(Option::as_deref) {
        let name = files::name(path);
        let reading = match files::read(path) {
            Ok(bytes) => inputs.read(&bytes, Strictness::Strict, interrupt())?,
            Err(error) => Err(error.root_cause().to_string()),
        };
        let error = reading.as_ref().err().cloned();
        results.push(FileJson { path: name.clone(), valid: error.is_none(), error });
        match reading {
            Ok(_) if args.json => {}
            Ok(input) => {
                print(&format!("{name}: valid, {}\n", counted(input.cases().len() as u64, "case")))?
            }
            Err(rule) => {
                note(format!("{name}: {rule}"));
                exit = Exit::Invalid;
            }
        }
    }
    if args.json {
        print_json(&ValidateJson { files: results })?;
    }
    Ok(exit)
}
