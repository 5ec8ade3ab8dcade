//! `gainsay init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gainsay_core::files::{FileError, read_text};
use gainsay_core::text::command_line;
use gainsay_statements::Statement;

use crate::exit::Exit;
use crate::registry;
use crate::terminal::{note, print};

macro_rules! templates {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("init/", $name)))),*] };
}

const FILES: [(&str, &str); 8] = templates![
    "gainsay.toml",
    "statement.md",
    "input.spec",
    "oracle.py",
    "solutions/accepted/scan.py",
    "solutions/wrong_answer/empty_piece.py",
    "tests/sample.in",
    "tests/sample.ans"
];

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make. It may exist already if it is empty
    #[arg(value_name = "DIR")]
    dir: PathBuf,
    /// Take the spec, the samples and the limits from this statement
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

pub fn run(Args { dir, from }: &Args) -> Result<Exit> {
    let files = match from {
        Some(statement) => files_from(statement)?,
        None => FILES.map(|(name, text)| (name.to_string(), text.to_string())).into(),
    };
    let place = dir.display().to_string();
    fs::create_dir_all(dir).with_context(|| place.clone())?;
    // Even without a clash of names, our files would mix with another problem's.
    let mut entries = fs::read_dir(dir).with_context(|| place.clone())?.flatten();
    let is_empty = entries.all(|entry| entry.file_name().as_encoded_bytes().starts_with(b"."));
    ensure!(is_empty, "{place} is not empty, so nothing was written");
    for (name, text) in &files {
        let path = dir.join(name);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        let written = made.and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()));
        written.with_context(|| path.display().to_string())?;
    }
    // The bare name might be a built-in problem's, or look like a flag.
    let is_taken = place.starts_with('-') || !registry::is_folder(&place);
    let argument = if is_taken { format!("./{place}") } else { place.clone() };
    let names: String = files.iter().map(|(name, _)| format!("  {name}\n")).collect();
    let next = command_line(["gainsay", "check", &argument]);
    print(&match from {
        Some(_) => format!("{place} holds:\n{names}Write oracle.py, and then: {next} SOLUTION\n"),
        None => {
            format!("{place} holds a small problem to replace with yours:\n{names}Try it: {next}\n")
        }
    })?;
    Ok(Exit::Agreed)
}

/// Each file's name and text.
fn files_from(path: &Path) -> Result<Vec<(String, String)>> {
    let Statement { draft, samples, judging } = Statement::open(path)?;
    let draft = draft.map_err(|cause| FileError::new(path, cause))?;
    let has_one_answer = judging.several_answers.is_none();
    let tolerance = judging.tolerance.filter(|_| has_one_answer);
    let settings = [
        judging.time_limit.map(|time| format!("time_limit = {:?}\n", time.as_secs_f64())),
        judging.memory_mib.map(|mib| format!("memory_limit = {mib}\n")),
        tolerance.map(|tolerance| format!("tolerance = {tolerance:e}\n")),
        (judging.ignores_case && has_one_answer).then(|| "ignore_case = true\n".into()),
    ];
    let mut files = vec![
        ("gainsay.toml".into(), settings.into_iter().flatten().collect()),
        ("input.spec".into(), draft.spec.source().into()),
        ("oracle.py".into(), include_str!("init/unwritten_oracle.py").into()),
    ];
    if !has_one_answer {
        files.push(("checker.py".into(), include_str!("init/unwritten_checker.py").into()));
    }
    if path.is_file() {
        let extension = path.extension().and_then(|end| end.to_str()).unwrap_or("txt");
        files.push((format!("statement.{extension}"), read_text(path)?));
    }
    for (number, sample) in (1..).zip(samples) {
        files.push((format!("tests/sample{number}.in"), sample.input));
        files.extend(sample.answer.map(|answer| (format!("tests/sample{number}.ans"), answer)));
    }
    if !draft.is_whole() {
        note("input.spec is a draft: its comments say what it lacks");
    }
    super::spec::remark(&judging);
    Ok(files)
}
