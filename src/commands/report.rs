//! `gainsay report`.

use std::path::PathBuf;

use anyhow::Result;
use gainsay_harness::campaign::state::{self, StateError};
use gainsay_harness::campaign::summary::summarise;

use crate::exit::Exit;
use crate::findings;
use crate::reporting::{self, ReportArgs};
use crate::terminal::{note, print, print_json};

#[derive(clap::Args)]
pub struct Args {
    /// State folders of `fuzz --state`, one for each shard
    #[arg(value_name = "STATE", required = true)]
    states: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub reports: ReportArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (mut ledgers, mut errors, mut exit) = (Vec::new(), Vec::new(), Exit::Agreed);
    // One bad folder must not hide the findings in the others.
    for dir in &args.states {
        match state::read(dir) {
            Ok(stored) => ledgers.extend(stored),
            Err(error) => {
                note(format!("gainsay: {error}"));
                errors.push(error.to_string());
                let is_missing = matches!(error, StateError::Missing(_));
                exit = exit.max(if is_missing { Exit::Inconclusive } else { Exit::Invalid });
            }
        }
    }
    if ledgers.is_empty() {
        errors.push("there is no campaign to report on".to_string());
        args.reports.write_error(&errors.join("\n"));
        return Ok(if exit == Exit::Agreed { Exit::Inconclusive } else { exit });
    }
    let summaries = summarise(&ledgers);
    let printed = if args.json {
        print_json(&findings::json(&summaries, summaries.iter().map(|s| s.seconds).sum()))
    } else {
        print(&findings::text(&summaries))
    };
    let document = || reporting::campaigns::document(&summaries, &errors);
    let exit = args.reports.write(exit.max(findings::exit(&summaries)), document);
    Ok(reporting::after_printing(printed, exit))
}
