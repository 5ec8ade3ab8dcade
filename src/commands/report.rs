//! `gainsay report`.

use std::path::PathBuf;

use anyhow::Result;
use gainsay_harness::campaign::state::{self, StateError};
use gainsay_harness::campaign::summary::{Summary, summarise};
use gainsay_reports::{campaigns, json};

use crate::exit::Exit;
use crate::registry;
use crate::reporting::ReportArgs;
use crate::terminal::note;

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
    let seconds = args.json.then(|| summaries.iter().map(|summary| summary.seconds).sum());
    Ok(publish(&args.reports, &summaries, &errors, seconds, exit))
}

/// With `json_seconds`, prints JSON that gives this as the time taken.
pub(super) fn publish(
    reports: &ReportArgs,
    summaries: &[Summary],
    errors: &[String],
    json_seconds: Option<f64>,
    exit: Exit,
) -> Exit {
    let illustrator = |Summary { key, .. }: &Summary| {
        reports.html.as_ref().and_then(|_| registry::reopen(&key.problem, &key.rules).ok()?)
    };
    let document = campaigns::document(summaries, errors, &illustrator);
    let json = json_seconds.map(|seconds| json::campaigns(summaries, seconds));
    reports.publish(document, json, exit.max(campaigns::exit(summaries)))
}
