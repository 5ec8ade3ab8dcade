//! Chooses a problem's tests, and turns them into a package's files.

use gainsay_harness::context::Error;
use gainsay_harness::data::{Data, DataFile, Plan, Setter, Solution};
use gainsay_harness::fault::Fault;
use gainsay_harness::programs::ProblemLimits;
use rayon::prelude::*;

use super::filing::{self, Exported};
use super::manifest::Manifest;
use super::setup::{Built, Setup};
use super::timing::Timing;
use super::{export, groups, own};
use crate::write::{self, File, Format, Program, plain_name};

/// About as many as juries use.
const FILES: usize = 30;
/// Where a file holds only one case, variety takes more of them.
const SINGLE_CASE_FILES: usize = 50;
/// Until the time limit is settled, an accepted solution may take this many times the stated one:
/// as much as the slowest language gets, and as much again for a judge's other interpreter.
const UNSETTLED_FACTOR: u32 = 6;

pub struct Made {
    pub data: Data,
    pub manifest: Manifest,
    pub timing: Timing,
    /// All that the package holds.
    pub files: Vec<File>,
}

/// `files` is the most files, if not the usual number.
pub fn make(setup: &Setup, format: Format, files: Option<usize>) -> Result<Made, Error> {
    export::ensure_possible(setup, format)?;
    let (files, least) = (files.unwrap_or_else(|| usual_files(setup)), 2 * setup.groups.len());
    if files < least {
        return Err(Error::Invalid(format!(
            "--files must be at least {least}, two for each group"
        )));
    }
    let exported = |programs: &[Built]| {
        let builds =
            programs.par_iter().with_max_len(1).map(|built| Exported::new(setup, built, format));
        setup
            .workers
            .install(|| builds.collect::<Vec<_>>())
            .into_iter()
            .collect::<Result<Vec<_>, _>>()
    };
    let (accepted, wrong) = (exported(&setup.accepted)?, exported(&setup.wrong)?);
    setup.with_setter(|setter| {
        // Plain files promise nothing of a brute force.
        let timed =
            if format == Format::Plain && setup.has_only_oracle() { &[] } else { &accepted[..] };
        let (weighed, data, timing) = choose(setup, setter, files, timed, &wrong)?;
        let limits = ProblemLimits { time: timing.limit, ..setup.task.limits };
        let tests: Vec<_> =
            (0..data.files.len()).map(|index| named(setup, &data, index, format)).collect();
        let names: Vec<&str> = tests.iter().map(|test| &*test.name).collect();
        let manifest = Manifest::new(setup, &data, &names, weighed, timing.limit);
        let mut files = match format {
            Format::Plain => write::plain(&tests, "out"),
            _ => {
                let accepted =
                    accepted.iter().filter_map(|own| Some(("accepted", own.program.clone()?)));
                let submissions =
                    accepted.chain(filed(setup, setter, &wrong, &data, limits, format)?);
                export::package(setup, &data, submissions.collect(), limits, format)?
                    .files(&tests, format == Format::Legacy)
            }
        };
        let text = serde_json::to_string_pretty(&manifest).map_err(Fault::jury)?;
        files.push(File::new("manifest.json", text + "\n"));
        Ok(Made { data, manifest, timing, files })
    })
}

/// Each narrower group of a folder adds two fifths.
fn usual_files(setup: &Setup) -> usize {
    let usual =
        if setup.task.problem.inputs.packing().max_cases > 1 { FILES } else { SINGLE_CASE_FILES };
    usual + setup.folder().map_or(0, |_| (setup.groups.len() - 1) * usual * 2 / 5)
}

/// How many cases were weighed, the confirmed tests, and the time limit under which they kill.
fn choose(
    setup: &Setup,
    setter: &Setter,
    files: usize,
    accepted: &[Exported],
    wrong: &[Exported],
) -> Result<(u64, Data, Timing), Error> {
    let own = own::tests(setup, setter)?;
    let given = own.iter().flat_map(|own| own.test.input.cases()).cloned().collect();
    let pool = setter.pool(given, files)?;
    let mut selection = setter.select(&pool, Plan { files, own })?;

    let under = |programs: &[Exported], time| -> Vec<Exported> {
        programs
            .iter()
            .map(|program| program.under(ProblemLimits { time, ..setup.task.limits }))
            .collect()
    };
    let stated = setup.task.limits.time;
    let accepted =
        under(accepted, if Timing::is_fixed(setup) { stated } else { UNSETTLED_FACTOR * stated });
    let accepted: Vec<Solution> = accepted.iter().map(Exported::solution).collect();
    let (mut timing, mut hardened_under) = (Timing::new(stated), None);
    // A test that is planted may be the slowest yet, and a longer limit may let a slow solution pass.
    loop {
        timing.measure(setup, setter, &accepted, selection.tests())?;
        if hardened_under.replace(timing.limit) == Some(timing.limit) {
            break;
        }
        let wrong = under(wrong, timing.limit);
        let solutions: Vec<Solution> =
            setup.mistakes().chain(wrong.iter().map(Exported::solution)).collect();
        setter.harden(&mut selection, &solutions)?;
    }
    let mut data = setter.finish(selection);
    let confirmations =
        setter.confirm(&data.files.iter().map(|file| &file.test).collect::<Vec<_>>())?;
    data.files
        .iter_mut()
        .zip(confirmations)
        .for_each(|(file, confirmation)| file.confirmation = confirmation);
    Ok((pool.cases(), data, timing))
}

/// The wrong solutions that are killed, each with its folder.
fn filed(
    setup: &Setup,
    setter: &Setter,
    wrong: &[Exported],
    data: &Data,
    limits: ProblemLimits,
    format: Format,
) -> Result<Vec<(&'static str, Program)>, Fault> {
    let mut filed = Vec::new();
    let records = data.records.iter().filter(|record| record.is_program);
    for (wrong, record) in wrong.iter().zip(records).filter(|(_, record)| record.kills() > 0) {
        let placed = match &wrong.program {
            Some(program) => filing::place(setup, setter, (wrong, record), data, limits, format)?
                .map(|f| (f, program.clone())),
            None => Err("a package takes only sources".to_string()),
        };
        match placed {
            Ok(placed) => filed.push(placed),
            Err(reason) => {
                setup.context.remark(format!("{} stays out of the package: {reason}", wrong.name))
            }
        }
    }
    Ok(filed)
}

fn named(setup: &Setup, data: &Data, index: usize, format: Format) -> write::Test {
    let (DataFile { group, label, purpose, test, .. }, count) =
        (&data.files[index], data.files.len());
    let name = match (format, plain_name(index, count)) {
        (Format::Plain, number) => number,
        (_, number) => format!("{}/{number}-{label}", groups::folder_of(&setup.groups, *group)),
    };
    write::Test::new(
        name,
        test,
        purpose,
        setup.folder().is_some_and(|folder| folder.comparison.exact),
    )
}
