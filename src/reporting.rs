//! Reports in files: `--html`, `--junit` and `--csv`.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, bail};
use gainsay_core::files::has_extension;
use gainsay_harness::fault::Fault;
use gainsay_reports::document::{Document, Section};
use gainsay_reports::{file, solutions};
use serde::Serialize;

use crate::exit::{self, Exit};
use crate::terminal::{note, print_document, print_json};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Reports")]
pub struct ReportArgs {
    /// Also write the results as one self-contained page
    #[arg(long, value_name = "FILE", value_parser = report_path)]
    pub html: Option<PathBuf>,
    /// Also write the results as JUnit XML, for CI
    #[arg(long, value_name = "FILE", value_parser = report_path)]
    pub junit: Option<PathBuf>,
    /// Only the commands that judge solutions have this flag.
    #[arg(skip)]
    pub csv: Option<PathBuf>,
}

/// With FILE forgotten, the flag would take the next argument and overwrite it.
pub fn report_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_work = !has_extension(&path, &["html", "htm", "xml", "csv"]);
    if path.is_dir() {
        Err("it is a folder; name a file for the report".to_string())
    } else if is_work && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        Err("a report must not replace this file, which is no .html, .xml or .csv".to_string())
    } else {
        Ok(path)
    }
}

impl ReportArgs {
    /// Prints the JSON if there is any and the document otherwise, and then writes the files.
    /// `exit` is the command's code so far, and the result is its code now.
    pub fn publish(&self, document: Document, json: Option<impl Serialize>, exit: Exit) -> Exit {
        let printed = json.map_or_else(|| print_document(&document), |json| print_json(&json));
        after_printing(printed, self.write(exit, document))
    }

    /// Writes the files that the flags ask for. One that fails keeps no other from being written.
    pub fn write(&self, mut exit: Exit, document: Document) -> Exit {
        type Render = fn(&Document) -> Result<String, gainsay_reports::RenderError>;
        let forms: [(_, Render); 3] = [
            (&self.html, gainsay_reports::html),
            (&self.junit, gainsay_reports::junit),
            (&self.csv, |document| Ok(gainsay_reports::csv(&document.sheet))),
        ];
        let document = Document { standing: exit.into(), ..document };
        for (path, render) in forms.iter().filter_map(|(path, r)| Some((path.as_ref()?, r))) {
            let text = render(&document).map_err(io::Error::other);
            if let Err(error) = text.and_then(|text| file::replace(path, &text)) {
                note(format!("gainsay: can't write {}: {error}", path.display()));
                exit = exit.max(Exit::Inconclusive);
            }
        }
        exit
    }

    /// Refuses two reports in one file. Replaces an earlier run's reports at once, so that they
    /// can't pass for this run's if it is killed.
    pub fn begin(&self) -> Result<()> {
        let flags = [("--html", &self.html), ("--junit", &self.junit), ("--csv", &self.csv)];
        let files: Vec<_> =
            flags.iter().filter_map(|(flag, path)| Some((flag, path.as_ref()?))).collect();
        for (index, (flag, path)) in files.iter().enumerate() {
            if let Some((other, _)) = files[..index].iter().find(|(_, p)| file::is_same(p, path)) {
                bail!("{other} and {flag} both name {}: give each its own file", path.display());
            }
        }
        let stale = |path: &Option<PathBuf>| path.clone().filter(|path| file::is_replaced(path));
        let (html, junit, csv) = (stale(&self.html), stale(&self.junit), stale(&self.csv));
        ReportArgs { html, junit, csv }.write_error("the run has not finished");
        Ok(())
    }

    /// The earlier reports that a command line names, where it can't be parsed as a whole.
    pub fn salvaged(words: &[String]) -> ReportArgs {
        let value = |flag: &str| {
            let apart = words.windows(2).find(|pair| pair[0] == flag).map(|pair| &*pair[1]);
            let joined =
                || words.iter().find_map(|word| word.strip_prefix(flag)?.strip_prefix('='));
            apart.or_else(joined).map(PathBuf::from).filter(|path| file::is_report(path))
        };
        ReportArgs { html: value("--html"), junit: value("--junit"), csv: value("--csv") }
    }

    /// Tells of an error on standard error and in the files.
    pub fn fail(&self, error: &anyhow::Error) -> Exit {
        let bare_fault = exit::fault_in(error).filter(|_| error.chain().count() == 1);
        let message = bare_fault.map_or_else(|| format!("{error:#}"), Fault::describe);
        note(format!("gainsay: {message}"));
        self.write_error(&message);
        exit::of_error(error)
    }

    /// Writes reports that hold only an error, for a command that ended before it had results.
    pub fn write_error(&self, message: &str) {
        let document = Document {
            title: "gainsay".to_string(),
            headline: "Nothing could be concluded".to_string(),
            sections: vec![Section::of_errors(&[message.to_string()])],
            sheet: solutions::sheet(&Default::default()),
            ..Document::default()
        };
        self.write(Exit::Inconclusive, document);
    }
}

/// A terminal that can't be written to keeps no file from being written, and is reported last.
pub fn after_printing(printed: Result<(), Fault>, exit: Exit) -> Exit {
    printed
        .inspect_err(|fault| note(format!("gainsay: {fault}")))
        .map_or(Exit::Inconclusive, |()| exit)
}
