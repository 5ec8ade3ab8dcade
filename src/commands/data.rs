//! `gainsay data`.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::Result;
use gainsay_harness::fault::Fault;
use gainsay_packages::data::{Setup, make, survives};
use gainsay_packages::write::{self, Destination};
use gainsay_reports::json;

use crate::exit::Exit;
use crate::setting::SettingArgs;
use crate::terminal::{note, print_document, print_json};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The ICPC/Kattis package that problemtools and DOMjudge read
    Legacy,
    /// That format's version 2025-09
    #[value(name = "2025-09")]
    Versioned,
    /// Only numbered .in and .out files
    Plain,
}

#[derive(clap::Args)]
pub struct Args {
    /// pawns, tetris, or a problem's folder
    problem: String,
    /// Wrong or slow solutions that the tests must reject
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// The package's folder, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What to write
    #[arg(long, value_enum, default_value = "legacy", ignore_case = true)]
    format: Format,
    /// Also write DIR.zip
    #[arg(long)]
    zip: bool,
    /// The most files, samples included [default: 30, or 50 where a file holds one case]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(4..=1000))]
    files: Option<u16>,
    #[command(flatten)]
    setting: SettingArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (started, destination) = (Instant::now(), Destination::new(&args.out, args.zip)?);
    args.setting.with_setup(&args.problem, &args.solutions, |setup| {
        write(args, setup, &destination, started)
    })
}

fn write(args: &Args, setup: &Setup, destination: &Destination, started: Instant) -> Result<Exit> {
    let format = match args.format {
        Format::Legacy => write::Format::Legacy,
        Format::Versioned => write::Format::Versioned,
        Format::Plain => write::Format::Plain,
    };
    let made = make(setup, format, args.files.map(usize::from))?;
    if setup.context.cancel.load(Ordering::Relaxed) {
        return Err(Fault::Cancelled.into());
    }
    destination.publish(&made.files).map_err(Fault::jury)?;

    let name = destination.dir.file_name().unwrap_or_default().as_encoded_bytes();
    let is_plain = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    if format != write::Format::Plain && !name.iter().all(is_plain) {
        note("note: problemtools wants a package's folder named with a-z and 0-9 only");
    }
    if args.setting.json {
        print_json(&json::made(setup.task, &made, destination, started.elapsed().as_secs_f64()))?;
    } else {
        let place = format!("{}{}", args.out.display(), if args.zip { " and its zip" } else { "" });
        print_document(&gainsay_reports::data::made(setup, &made, &place))?;
    }
    let has_survivor = made.data.records.iter().any(|record| survives(setup.task, record));
    Ok(if has_survivor { Exit::Disagreed } else { Exit::Agreed })
}
