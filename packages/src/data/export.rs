//! Gathers what a judge's package holds besides its tests.

use std::path::Path;
use std::time::Duration;

use gainsay_core::files;
use gainsay_harness::context::Error;
use gainsay_harness::data::{Data, Mark, Record};
use gainsay_harness::finding::Verdict;
use gainsay_harness::fingerprint;
use gainsay_harness::programs::MIB;
use gainsay_harness::scripts::{CheckerProgram, Convention, Script};
use gainsay_spec::{Spec, validator_source};
use gainsay_statements::read_spec;

use super::groups::folder_of;
use super::programs::{self, AS_INPUT_VALIDATOR, AS_OUTPUT_VALIDATOR, gather, wrapped};
use super::setup::Setup;
use crate::read::{self, Folder, Purpose};
use crate::write::{File, Format, Package, Program, Statement};

const PLAIN_INSTEAD: &str = "--format plain writes the tests alone";

/// Refuses before the search what would be refused after it.
pub fn ensure_possible(setup: &Setup) -> Result<(), Error> {
    let Some(folder) = &setup.task.folder else { return Ok(()) };
    let root = folder.root.display();
    if folder.spec.is_none() && folder.validators.is_empty() {
        return Err(Error::Invalid(format!(
            "a package needs an input validator, and {root} has neither a spec nor one; {PLAIN_INSTEAD}"
        )));
    }
    let secret = folder.tests.iter().filter(|test| test.name.starts_with("secret"));
    let mut arguments: Vec<_> = secret.map(|test| &test.arguments).collect();
    arguments.dedup();
    let is_named = |a: &&read::Arguments| {
        !a.input_validators.by_name.is_empty() || !a.output_validators.by_name.is_empty()
    };
    if arguments.len() > 1 || arguments.iter().any(is_named) || folder.checkers.len() > 1 {
        return Err(Error::Invalid(format!(
            "{root} has several output validators, or validator flags that differ; {PLAIN_INSTEAD}"
        )));
    }
    Ok(())
}

pub fn package(
    setup: &Setup,
    data: &Data,
    time_limit: Duration,
    format: Format,
) -> Result<Package, Error> {
    let (name, limits) = (&setup.task.problem.name, setup.task.limits);
    let flags = |(index, group): (usize, &gainsay_harness::data::Group)| {
        let is_narrow = group.inputs.is_some() || group.rule.is_some();
        is_narrow.then(|| (folder_of(&setup.groups, Some(index)), vec![group.name.clone()]))
    };
    let mut package = Package {
        title: name.clone(),
        uuid: String::new(),
        statement: Statement::Markdown(String::new()),
        time_limit,
        memory_mib: limits.memory / MIB,
        output_mib: limits.output / MIB,
        input_validators: Vec::new(),
        input_validator_flags: setup.groups.iter().enumerate().filter_map(flags).collect(),
        output_validator: None,
        output_validator_flags: vec!["case_sensitive".to_string()],
        submissions: Vec::new(),
    };
    if let Some(export) = setup.task.setting.as_ref().map(|setting| setting.export()) {
        package.input_validators.push(own_validator(export.validator, format)?);
        let solution = File::new("solution.rs", export.solution);
        package.submissions.push(("accepted", Program::File(solution)));
        (package.title, package.statement) =
            (export.title.into(), Statement::Markdown(export.statement));
    }
    if let Some(folder) = &setup.task.folder {
        add_statement(&mut package, setup, folder, format)?;
        add_input_validators(&mut package, setup, folder, format)?;
        add_comparison(&mut package, setup, folder, data)?;
        let accepted: Vec<&Path> = folder.accepted().map(|solution| &*solution.path).collect();
        let oracle = folder.oracle.as_deref().filter(|_| accepted.is_empty());
        for path in accepted.into_iter().chain(oracle) {
            add_submission(&mut package, "accepted", gather(setup, path, Purpose::Solution)?);
        }
    }
    for (wrong, record) in setup.wrong.iter().zip(data.records.iter().filter(|r| r.is_program)) {
        let Some(place) = place_of(record, format) else { continue };
        if wrong.path.is_dir() || setup.context.runner()?.languages().knows(&wrong.path) {
            add_submission(&mut package, place, gather(setup, &wrong.path, Purpose::Solution)?);
        } else {
            setup.context.remark(format!(
                "{} stays out of the package, which takes only sources",
                record.name
            ));
        }
    }
    package.uuid = uuid(&package);
    Ok(package)
}

/// A legacy judge stops at the first failed test. The later format looks at every test.
fn place_of(record: &Record, format: Format) -> Option<&'static str> {
    let folder = |verdict| match verdict {
        Verdict::Wa => "wrong_answer",
        Verdict::Tle => "time_limit_exceeded",
        _ => "run_time_error",
    };
    let first = folder(record.first_verdict()?);
    let differs = |mark: &Mark| matches!(*mark, Mark::Killed(verdict) if folder(verdict) != first);
    Some(if format != Format::Legacy && record.marks.iter().any(differs) {
        "rejected"
    } else {
        first
    })
}

fn add_submission(package: &mut Package, place: &'static str, mut program: Program) {
    let original = program.name().to_string();
    for number in 2.. {
        let is_taken = |(folder, other): &(&str, Program)| {
            *folder == place && other.name().eq_ignore_ascii_case(program.name())
        };
        if !package.submissions.iter().any(is_taken) {
            break;
        }
        // Java ties a file's name to its class, so the file keeps its name inside a folder.
        if let Program::File(file) = program {
            program = Program::Folder(String::new(), vec![file]);
        }
        program = program.renamed(format!("{}-{number}", original.replace('.', "-")));
    }
    package.submissions.push((place, program));
}

/// The later format builds no Rust by itself.
fn own_validator(source: String, format: Format) -> Result<Program, Error> {
    let program = Program::File(File::new("validate.rs", source));
    if format == Format::Legacy { Ok(program) } else { wrapped(program, "program \"$@\"") }
}

fn add_statement(
    package: &mut Package,
    setup: &Setup,
    folder: &Folder,
    format: Format,
) -> Result<(), Error> {
    package.title = folder.title.clone().unwrap_or(package.title.clone());
    let text = match &folder.statement {
        Some(path) if files::has_extension(path, &["tex", "pdf"]) => {
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            let own = match path.parent().filter(|_| folder.is_package()) {
                Some(dir) => programs::contents(dir)?,
                None => {
                    vec![File::new(format!("problem.en.{extension}"), files::read(path)?)]
                }
            };
            let named = |file: File| match &*file.name {
                "problem.tex" if format != Format::Legacy => {
                    File { name: "problem.en.tex".into(), ..file }
                }
                _ => file,
            };
            package.statement = Statement::Files(own.into_iter().map(named).collect());
            return Ok(());
        }
        Some(path) => files::read_text(path)?,
        None => {
            setup.context.remark(format!(
                "{} has no statement.md, so the package's is only a title",
                folder.root.display()
            ));
            String::new()
        }
    };
    let (first_line, rest) = text.trim_start().split_once('\n').unwrap_or((&text, ""));
    let heading = first_line.strip_prefix("# ").map(|heading| heading.trim().to_string());
    package.statement =
        Statement::Markdown(if heading.is_some() { rest.trim_start() } else { &text }.into());
    package.title = folder.title.clone().or(heading).unwrap_or(package.title.clone());
    Ok(())
}

fn add_input_validators(
    package: &mut Package,
    setup: &Setup,
    folder: &Folder,
    format: Format,
) -> Result<(), Error> {
    let parse = |path: &Path| Spec::parse(&read_spec(path)?).map_err(Error::invalid);
    let spec = folder.spec.as_deref().map(parse).transpose()?;
    let groups = folder.groups.iter().map(|g| Ok((g.name.as_str(), parse(&g.spec)?)));
    let groups = groups.collect::<Result<Vec<_>, Error>>()?;
    let secret = folder.tests.iter().find(|test| test.name.starts_with("secret"));
    let flags =
        secret.map(|test| test.arguments.input_validators.for_all.clone()).unwrap_or_default();
    // A package's flags are for its own validators, and ours would take them for a group.
    if (spec.is_some() || !groups.is_empty()) && flags.is_empty() {
        let groups: Vec<_> = groups.iter().map(|(name, spec)| (*name, spec)).collect();
        let source = validator_source(spec.as_ref(), &groups);
        package.input_validators.push(own_validator(source, format)?);
    }
    package
        .input_validator_flags
        .extend((!flags.is_empty()).then(|| ("secret".to_string(), flags)));
    for path in &folder.validators {
        let program = gather(setup, path, Purpose::Validator)?;
        let is_ready = folder.is_package() || files::has_extension(path, &["ctd"]);
        package.input_validators.push(if is_ready {
            program
        } else {
            wrapped(program, AS_INPUT_VALIDATOR)?
        });
    }
    Ok(())
}

fn add_comparison(
    package: &mut Package,
    setup: &Setup,
    folder: &Folder,
    data: &Data,
) -> Result<(), Error> {
    let flags = &mut package.output_validator_flags;
    if folder.is_package() {
        *flags = folder
            .tests
            .last()
            .map(|t| t.arguments.output_validators.for_all.clone())
            .unwrap_or_default();
    } else if !folder.checkers.is_empty() {
        flags.clear();
    } else if let Some(tolerance) = folder.comparison.tolerance {
        flags.extend(["float_tolerance".to_string(), format!("{tolerance:e}")]);
    } else if folder.comparison.exact {
        flags.push("space_change_sensitive".to_string());
    }
    let Some((path, file)) = folder.checkers.first().zip(data.files.first()) else { return Ok(()) };
    let is_icpc = match folder.comparison.convention {
        _ if folder.is_package() => true,
        Some(convention) => convention == read::Convention::Icpc,
        None => {
            let program = setup.context.build_for_jury("checker", path)?;
            let script = Script::new(
                path.display().to_string(),
                program,
                Vec::new(),
                setup.task.limits.time,
            );
            let (input, answer) =
                (file.test.input.text(), file.test.expected.as_deref().unwrap_or_default());
            CheckerProgram::new(script, None).follows(input, answer, setup.context.cancel)?
                == Convention::Icpc
        }
    };
    let program = gather(setup, path, Purpose::Validator)?;
    package.output_validator =
        Some(if is_icpc { program } else { wrapped(program, AS_OUTPUT_VALIDATOR)? });
    Ok(())
}

/// It follows from the title and the statement, so new tests for one problem keep it.
fn uuid(package: &Package) -> String {
    let statement = match &package.statement {
        Statement::Markdown(text) => fingerprint([text]),
        Statement::Files(own) => fingerprint(own.iter().map(|file| &file.bytes)),
    };
    let [a, b] = ["high", "low"].map(|half| fingerprint([half, &package.title, &statement]));
    format!("{}-{}-8{}-8{}-{}", &a[..8], &a[8..12], &a[13..], &b[1..4], &b[4..])
}
