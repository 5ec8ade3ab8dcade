//! `gainsay data`.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use anyhow::Result;
use gainsay_harness::fault::Fault;
use gainsay_packages::data::{Setup, add, make, survives};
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
    #[arg(long, value_name = "DIR", required_unless_present = "add")]
    out: Option<PathBuf>,
    /// Keep all that the problem's folder holds, and add the tests that it lacks: to a copy with --out
    #[arg(long, conflicts_with_all = ["format", "files"])]
    add: bool,
    /// What to write
    #[arg(long, value_enum, default_value = "legacy", ignore_case = true)]
    format: Format,
    /// Also write DIR.zip
    #[arg(long, requires = "out")]
    zip: bool,
    /// The most files, samples included [default: 30, or 50 where a file holds one case, and more for groups]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(4..=1000))]
    files: Option<u16>,
    #[command(flatten)]
    setting: SettingArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let destination = args.out.as_deref().map(|out| Destination::new(out, args.zip)).transpose()?;
    args.setting.with_setup(&args.problem, &args.solutions, |setup| {
        let exit = match &destination {
            Some(destination) if !args.add => write(args, setup, destination),
            copy => add_tests(args, setup, copy.as_ref()),
        }?;
        let caveats = setup.task.caveats()?;
        if caveats.is_empty() || setup.task.problem.inputs.validator.is_some() {
            return Ok(exit);
        }
        note(format!(
            "gainsay: these tests may be invalid, since the spec is a draft. Mend it and delete \
             these comments, or add a validator:\n  {}",
            caveats.join("\n  ")
        ));
        Ok(Exit::Inconclusive)
    })
}

impl Args {
    /// Where the tests were written, in words.
    fn place(&self) -> String {
        let dir = self.out.as_ref().map_or(self.problem.clone(), |out| out.display().to_string());
        dir + if self.zip { " and its zip" } else { "" }
    }
}

fn add_tests(args: &Args, setup: &Setup, copy: Option<&Destination>) -> Result<Exit> {
    let added = add(setup, copy.is_some())?;
    let written = copy.map_or_else(
        || write::add_to(args.problem.as_ref(), &added.files),
        |to| to.publish(&added.files),
    );
    written.map_err(Fault::jury)?;
    match args.setting.json {
        true => print_json(&json::added(&added, setup.options.started.elapsed().as_secs_f64()))?,
        false => print_document(&gainsay_reports::data::added(&added, &args.place()))?,
    }
    Ok(added.exit())
}

fn write(args: &Args, setup: &Setup, destination: &Destination) -> Result<Exit> {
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
        let seconds = setup.options.started.elapsed().as_secs_f64();
        print_json(&json::made(setup.task, &made, destination, seconds))?;
    } else {
        print_document(&gainsay_reports::data::made(setup, &made, &args.place()))?;
    }
    let has_survivor = made.data.records.iter().any(|record| survives(setup.task, record));
    Ok(if has_survivor { Exit::Disagreed } else { Exit::Agreed })
}
