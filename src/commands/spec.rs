//! `gainsay spec`.

use std::path::PathBuf;

use anyhow::Result;
use gainsay_core::files::{self, FileError};
use gainsay_statements::{Draft, Judging, Statement, caveats};

use crate::exit::Exit;
use crate::terminal::{note, print};

#[derive(clap::Args)]
pub struct Args {
    /// A saved page, Markdown, LaTeX or copied text, or - for standard input. Also a .ctd file, or
    /// a folder of .in files to guess from
    #[arg(value_name = "STATEMENT")]
    statement: PathBuf,
}

pub fn run(Args { statement: path }: &Args) -> Result<Exit> {
    let source = |draft: Result<Draft, _>| {
        draft
            .map(|draft| draft.spec.source().to_string())
            .map_err(|cause| FileError::new(path, cause))
    };
    let text = if path.is_dir() {
        let samples = gainsay_statements::samples_below(path)?;
        source(gainsay_statements::guess(&Vec::from_iter(
            samples.iter().map(|s| s.input.as_str()),
        )))?
    } else if files::has_extension(path, &["ctd"]) {
        gainsay_statements::read_spec(path)?
    } else {
        let statement = Statement::open(path)?;
        let text = source(statement.draft)?;
        remark(&statement.judging);
        text
    };
    print(&text)?;
    if caveats(&text).is_empty() {
        return Ok(Exit::Agreed);
    }
    note("this is a draft: its comments say what it lacks");
    Ok(Exit::Inconclusive)
}

pub fn remark(judging: &Judging) {
    if let Some(quote) = &judging.several_answers {
        note(format!("several answers are right, so solutions need a checker: \"{quote}\""));
    }
}
