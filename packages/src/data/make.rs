//! Chooses a problem's tests, and turns them into a package's files.

use gainsay_core::files;
use gainsay_core::scan::Strictness;
use gainsay_harness::check::ensure_agreement;
use gainsay_harness::context::Error;
use gainsay_harness::data::{Data, DataFile, Plan, Record, Setter};
use gainsay_harness::fault::Fault;
use gainsay_harness::problem::Test;

use super::manifest::Manifest;
use super::setup::Setup;
use super::timing::Timing;
use super::{export, groups};
use crate::write::{self, File, Format, plain_name};

/// About as many as juries use.
const FILES: usize = 30;
/// Where a file holds only one case, variety takes more of them.
const SINGLE_CASE_FILES: usize = 50;

pub struct Made {
    pub data: Data,
    pub manifest: Manifest,
    pub timing: Timing,
    /// All that the package holds.
    pub files: Vec<File>,
}

/// `files` is the most files, if not the usual number.
pub fn make(setup: &Setup, format: Format, files: Option<usize>) -> Result<Made, Error> {
    if format != Format::Plain {
        export::ensure_possible(setup)?;
    }
    let (weighed, data, timing) = setup.with_setter(|setter| {
        let (weighed, data) = choose(setter, setup, files)?;
        let timing = Timing::measure(setter, setup, &data, &vet(setter, setup, &data)?)?;
        Ok((weighed, data, timing))
    })?;
    let tests: Vec<_> =
        (0..data.files.len()).map(|index| named(setup, &data, index, format)).collect();
    let names: Vec<&str> = tests.iter().map(|test| &*test.name).collect();
    let manifest = Manifest::new(setup, &data, &names, weighed, timing.limit);
    let mut files = match format {
        Format::Plain => write::plain(&tests, "out"),
        _ => export::package(setup, &data, timing.limit, format)?
            .files(&tests, format == Format::Legacy),
    };
    let text = serde_json::to_string_pretty(&manifest).map_err(Fault::jury)?;
    files.push(File::new("manifest.json", text + "\n"));
    Ok(Made { data, manifest, timing, files })
}

/// How many cases were weighed, and the confirmed tests.
fn choose(setter: &Setter, setup: &Setup, files: Option<usize>) -> Result<(u64, Data), Error> {
    let (problem, cancel) = (&setup.task.problem, setup.context.cancel);
    let usual = if problem.inputs.packing().max_cases > 1 { FILES } else { SINGLE_CASE_FILES };
    let (files, least) = (files.unwrap_or(usual), 2 * setup.groups.len());
    if files < least {
        return Err(Error::Invalid(format!(
            "--files must be at least {least}, two for each group"
        )));
    }
    let (mut samples, mut given) = (Vec::new(), Vec::new());
    for test in setup.task.folder.iter().flat_map(|folder| &folder.tests) {
        let reading =
            problem.inputs.read(&files::read(&test.input)?, Strictness::Forgiving, cancel)?;
        let input = reading.map_err(|rule| files::FileError::new(&test.input, rule))?;
        if let Some(path) = &test.answer
            && let Some(Test { expected: Some(computed), .. }) =
                setter.answer(input.clone(), cancel)?
        {
            ensure_agreement(problem, &input, &files::read_text(path)?, &computed, cancel)
                .map_err(|fault| fault.at(&path.display().to_string()))?;
        }
        if test.name.to_lowercase().contains("sample") {
            samples.push(input);
        } else {
            given.extend_from_slice(input.cases());
        }
    }
    let pool = setter.pool(given, files)?;
    let data = setter.select(&pool, &Plan { files, samples, solutions: &setup.solutions() })?;
    Ok((pool.cases(), setter.confirmed(data)?))
}

/// Every accepted solution must pass every test.
fn vet(setter: &Setter, setup: &Setup, data: &Data) -> Result<Vec<Record>, Fault> {
    let tests: Vec<_> = data.files.iter().map(|file| &file.test).collect();
    let records = setter.records(&setup.accepted(), &tests)?;
    for record in &records {
        let failed = record.marks.iter().position(|mark| mark.is_kill());
        if let Some((place, verdict)) = failed.zip(record.first_verdict()) {
            let (name, answerer) = (&record.name, setup.answerer());
            let message = format!("{name} gets {verdict} on a test that {answerer} answered");
            return Err(Fault::on_input(message, tests[place].input.text()));
        }
    }
    Ok(records)
}

fn named(setup: &Setup, data: &Data, index: usize, format: Format) -> write::Test {
    let (DataFile { group, label, purpose, test, .. }, count) =
        (&data.files[index], data.files.len());
    let name = match (format, plain_name(index, count)) {
        (Format::Plain, number) => number,
        (_, number) => format!("{}/{number}-{label}", groups::folder_of(&setup.groups, *group)),
    };
    let mut answer = test.expected.clone().unwrap_or_default();
    // The format wants Unix lines, unless every byte counts.
    if !setup.task.folder.as_ref().is_some_and(|folder| folder.comparison.exact) {
        answer.retain(|&byte| byte != b'\r');
        answer.extend(answer.last().is_some_and(|&last| last != b'\n').then_some(b'\n'));
    }
    write::Test { name, input: test.input.text().into(), answer, description: purpose.clone() }
}
