//! `gainsay report`.

use std::path::PathBuf;

use anyhow::Result;
use gainsay_harness::campaign::state::{self, StateError};
use gainsay_harness::campaign::summary::summarise;

use crate::exit::Exit;
use crate::findings;
use crate::terminal::{note, print, print_json};

#[derive(clap::Args)]
pub struct Args {
    /// State folders of `fuzz --state`, one for each shard
    #[arg(value_name = "STATE", required = true)]
    states: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (mut ledgers, mut exit) = (Vec::new(), Exit::Agreed);
    // One bad folder must not hide the findings in the others.
    for dir in &args.states {
        match state::read(dir) {
            Ok(stored) => ledgers.extend(stored),
            Err(error) => {
                note(format!("gainsay: {error}"));
                let is_missing = matches!(error, StateError::Missing(_));
                exit = exit.max(if is_missing { Exit::Inconclusive } else { Exit::Invalid });
            }
        }
    }
    if ledgers.is_empty() {
        return Ok(if exit == Exit::Agreed { Exit::Inconclusive } else { exit });
    }
    let summaries = summarise(&ledgers);
    if args.json {
        print_json(&findings::json(&summaries, summaries.iter().map(|s| s.seconds).sum()))?;
    } else {
        print(&findings::text(&summaries))?;
    }
    Ok(exit.max(findings::exit(&summaries)))
}
