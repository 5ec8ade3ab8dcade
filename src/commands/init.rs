//! `gainsay init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::exit::Exit;
use crate::registry;
use crate::terminal::{command_line, print};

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
}

pub fn run(Args { dir }: &Args) -> Result<Exit> {
    let place = dir.display().to_string();
    fs::create_dir_all(dir).with_context(|| place.clone())?;
    // Even without a clash of names, our files would mix with another problem's.
    let mut entries = fs::read_dir(dir).with_context(|| place.clone())?.flatten();
    let is_empty = entries.all(|entry| entry.file_name().as_encoded_bytes().starts_with(b"."));
    ensure!(is_empty, "{place} is not empty, so nothing was written");
    for (name, text) in FILES {
        let path = dir.join(name);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        let written = made.and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()));
        written.with_context(|| path.display().to_string())?;
    }
    // The bare name might be a built-in problem's, or look like a flag.
    let is_taken = place.starts_with('-') || !registry::is_folder(&place);
    let argument = if is_taken { format!("./{place}") } else { place.clone() };
    let files: String = FILES.iter().map(|(name, _)| format!("  {name}\n")).collect();
    let next = command_line(["gainsay", "check", &argument]);
    print(&format!(
        "{place} holds a small problem to replace with yours:\n{files}Try it: {next}\n"
    ))?;
    Ok(Exit::Agreed)
}
