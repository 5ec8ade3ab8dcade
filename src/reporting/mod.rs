//! Reports in files: `--html`, `--junit` and `--csv`.

pub mod campaigns;
pub mod score;
pub mod solutions;

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use gainsay_core::scan::Strictness;
use gainsay_harness::explain::Picture;
use gainsay_harness::fault::Fault;
use gainsay_harness::finding::Failure;
use gainsay_packages::task::Task;
use gainsay_reports::document::{Check, Document, Section, Standing};
use gainsay_reports::excerpt::Excerpt;

use crate::exit::Exit;
use crate::files;
use crate::options::interrupt;
use crate::terminal::note;

const CUT_SHORT: &str = "Shrinking was cut short, so a smaller input may fail too.";

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Reports")]
pub struct ReportArgs {
    /// Also write the results as one self-contained page
    #[arg(long, value_name = "FILE", value_parser = report_path)]
    pub html: Option<PathBuf>,
    /// Also write the results as JUnit XML, for CI
    #[arg(long, value_name = "FILE", value_parser = report_path)]
    pub junit: Option<PathBuf>,
}

/// With FILE forgotten, the flag would take the next argument and overwrite it.
pub fn report_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_work = !files::has_extension(&path, &["html", "htm", "xml", "csv"]);
    match () {
        () if path.is_dir() => Err("it is a folder; name a file for the report".to_string()),
        () if is_work && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) => {
            Err("a report must not replace this file, which is no .html, .xml or .csv".to_string())
        }
        () => Ok(path),
    }
}

impl ReportArgs {
    /// Writes the files that the flags ask for. `exit` is the command's code so far, and the result
    /// is its code now. Call it after printing, so that a failure here loses nothing.
    pub fn write(&self, exit: Exit, document: impl FnOnce() -> Document) -> Exit {
        if self.html.is_none() && self.junit.is_none() {
            return exit;
        }
        let document = Document { standing: standing(exit), ..document() };
        let html = self.html.iter().map(|path| (path, gainsay_reports::html(&document)));
        let junit = self.junit.iter().map(|path| (path, gainsay_reports::junit(&document)));
        let saved =
            html.chain(junit).map(|(path, text)| save(path, text.map_err(io::Error::other)));
        saved.fold(exit, Exit::max)
    }

    /// For a command that ended before it had results: an earlier run's files must not pass for its.
    pub fn write_error(&self, message: &str) {
        self.write(Exit::Inconclusive, || Document {
            title: "gainsay".to_string(),
            headline: "Nothing could be concluded".to_string(),
            sections: vec![troubles(&[message.to_string()])],
            ..Document::default()
        });
    }
}

/// A terminal that can't be written to keeps no file from being written, and is reported last.
pub fn after_printing(printed: Result<(), Fault>, exit: Exit) -> Exit {
    printed
        .inspect_err(|fault| note(format!("gainsay: {fault}")))
        .map_or(Exit::Inconclusive, |()| exit)
}

fn standing(exit: Exit) -> Standing {
    match exit {
        Exit::Agreed => Standing::Pass,
        Exit::Disagreed => Standing::Fail,
        Exit::Invalid | Exit::Inconclusive => Standing::Unsettled,
    }
}

/// What went wrong on gainsay's or the jury's side.
fn troubles(messages: &[String]) -> Section {
    let check = |(number, message): (usize, &String)| Check {
        details: message.clone(),
        ..Check::new(format!("error {number}"), Standing::Unsettled, first_line(message))
    };
    Section {
        title: "Errors".to_string(),
        warnings: messages.to_vec(),
        checks: (1..).zip(messages).map(check).collect(),
        ..Section::default()
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// The input and both outputs.
fn evidence(input: &str, failure: &Failure) -> Vec<Excerpt> {
    let outputs = match &failure.expected {
        Some(expected) => Excerpt::compared(expected, &failure.actual).to_vec(),
        None => vec![Excerpt::new("actual (the oracle can't decide this input)", &failure.actual)],
    };
    [vec![Excerpt::new("input", input)], outputs].concat()
}

fn pictures(task: &Task, input: &str, failure: &Failure) -> Vec<Picture> {
    let Some(explainer) = &task.explainer else { return Vec::new() };
    match task.problem.inputs.read(input.as_bytes(), Strictness::Forgiving, interrupt()) {
        Ok(Ok(input)) => explainer.pictures(&input, failure, interrupt()),
        _ => Vec::new(),
    }
}

fn stderr(failure: &Failure) -> Option<Excerpt> {
    (!failure.stderr.is_empty()).then(|| Excerpt::new("standard error", &failure.stderr))
}

/// Says so on standard error if it can't be done.
pub fn save(path: &Path, text: io::Result<String>) -> Exit {
    match text.and_then(|text| replace(path, &text)) {
        Ok(()) => Exit::Agreed,
        Err(error) => {
            note(format!("gainsay: can't write {}: {error}", path.display()));
            Exit::Inconclusive
        }
    }
}

/// A reader sees the old file or the new one, never a part.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device or a pipe, such as /dev/stdout, is written to and not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) || path.starts_with("/dev/stdout") {
        return fs::OpenOptions::new().append(true).open(path)?.write_all(text.as_bytes());
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let dir = path.parent().unwrap_or(&path);
    fs::create_dir_all(dir)?;
    let permissions = old.map_or(fs::Permissions::from_mode(0o666), |old| old.permissions());
    let mut file = tempfile::Builder::new().permissions(permissions).tempfile_in(dir)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}
