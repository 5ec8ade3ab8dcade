//! `gainsay data`.

mod made;
mod timing;

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::{Result, ensure};
use gainsay_harness::check::ensure_agreement;
use gainsay_harness::data::{Data, Plan, Record, Setter};
use gainsay_harness::fault::Fault;
use gainsay_harness::problem::Test;
use gainsay_packages::write::{self, Destination, File};

use crate::exit::Exit;
use crate::export;
use crate::files;
use crate::options::interrupt;
use crate::setting::{Cast, SettingArgs};
use crate::terminal::{note, print, print_json};
use made::Made;
use timing::Timing;

const FILES: usize = 30;
/// Where a file holds only one case.
const SINGLE_CASE_FILES: usize = 50;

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
    let started = Instant::now();
    let format = match args.format {
        Format::Legacy => write::Format::Legacy,
        Format::Versioned => write::Format::Versioned,
        Format::Plain => write::Format::Plain,
    };
    let destination = Destination::new(&args.out, args.zip)?;
    let cast = Cast::open(&args.problem, &args.solutions, &args.setting)?;
    let is_package = format != write::Format::Plain;
    if is_package {
        export::ensure_possible(&cast)?;
    }
    let made = cast.set(|setter| {
        let (weighed, data) = choose(setter, &cast, args.files)?;
        let accepted = vet(setter, &cast, &data)?;
        let timing = Timing::measure(setter, &cast, &data, &accepted)?;
        Ok(Made::new(&cast, data, weighed, timing, format))
    })?;

    let tests = made.tests();
    let mut files = match is_package {
        true => export::package(&cast, &made.data, made.timing.limit, format)?
            .files(&tests, format == write::Format::Legacy),
        false => write::plain(&tests, "out"),
    };
    files.push(File::new("manifest.json", format!("{:#}\n", made.manifest())));
    if interrupt().load(Ordering::Relaxed) {
        return Err(Fault::Cancelled.into());
    }
    destination.publish(&files).map_err(Fault::jury)?;

    let name = destination.dir.file_name().unwrap_or_default().as_encoded_bytes();
    if is_package && !name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        note("note: problemtools wants a package's folder named with a-z and 0-9 only");
    }
    if args.setting.json {
        print_json(&made.json(&destination, started.elapsed()))?;
    } else {
        print(&made.text(&args.out, args.zip))?;
    }
    let is_at_large = made.data.records.iter().any(|record| cast.is_at_large(record));
    Ok(if is_at_large { Exit::Disagreed } else { Exit::Agreed })
}

/// How many cases were weighed, and the confirmed tests.
fn choose(setter: &Setter, cast: &Cast, files: Option<u16>) -> Result<(u64, Data)> {
    let inputs = &cast.subject.problem.inputs;
    let usual = if inputs.packing().max_cases > 1 { FILES } else { SINGLE_CASE_FILES };
    let files = files.map_or(usual, usize::from);
    let least = 2 * cast.groups.len();
    ensure!(files >= least, "--files must be at least {least}, two for each group");
    let (mut samples, mut given) = (Vec::new(), Vec::new());
    for test in cast.subject.folder.iter().flat_map(|folder| &folder.tests) {
        let input = files::read_input(inputs, Some(&test.input))?;
        if let Some(path) = &test.answer
            && let Some(Test { expected: Some(computed), .. }) =
                setter.answer(input.clone(), interrupt())?
        {
            let (problem, stored) = (&cast.subject.problem, files::read_text(path)?);
            ensure_agreement(problem, &input, &stored, &computed, interrupt())
                .map_err(|fault| fault.at(&path.display().to_string()))?;
        }
        if test.name.to_lowercase().contains("sample") {
            samples.push(input);
        } else {
            given.extend_from_slice(input.cases());
        }
    }
    let pool = setter.pool(given, files)?;
    let data = setter.select(&pool, &Plan { files, samples, solutions: &cast.solutions() })?;
    Ok((pool.cases(), setter.confirmed(data)?))
}

/// Every accepted solution must pass every test.
fn vet(setter: &Setter, cast: &Cast, data: &Data) -> Result<Vec<Record>> {
    let tests: Vec<_> = data.files.iter().map(|file| &file.test).collect();
    let records = setter.records(&cast.accepted(), &tests)?;
    for record in &records {
        let failed = record.marks.iter().position(|mark| mark.is_kill());
        if let Some((place, verdict)) = failed.zip(record.first_verdict()) {
            let (name, answerer) = (&record.name, cast.answerer());
            let message = format!("{name} gets {verdict} on a test that {answerer} answered");
            return Err(Fault::on_input(message, tests[place].input.text()).into());
        }
    }
    Ok(records)
}
