//! Gathers what a judge's package holds besides its tests.

use gainsay_core::files;
use gainsay_harness::context::Error;
use gainsay_harness::data::Data;
use gainsay_harness::fingerprint;
use gainsay_harness::programs::{MIB, ProblemLimits};

use super::setup::Setup;
use super::{credits, groups, programs, validators};
use crate::read::{Arguments, Folder};
use crate::write::{File, Format, Package, Program, Statement, TestGroup};

/// Refuses before the search what would be refused after it.
pub fn ensure_possible(setup: &Setup, format: Format) -> Result<(), Error> {
    let Some(folder) = setup.folder() else { return Ok(()) };
    let secret = folder.tests.iter().filter(|test| test.name.starts_with("secret"));
    let mut arguments: Vec<_> = secret.map(|test| &test.arguments).collect();
    arguments.dedup();
    let is_named = |a: &&Arguments| {
        !a.input_validators.by_name.is_empty() || !a.output_validators.by_name.is_empty()
    };
    let obstacle = match () {
        () if folder.scoring.is_some() => "has points of its own",
        () if format == Format::Plain => return Ok(()),
        () if folder.spec.is_none() && folder.validators.is_empty() => {
            "has neither a spec nor the input validator that a package needs"
        }
        () if arguments.len() > 1 || arguments.iter().any(is_named) => {
            "has validator flags that differ"
        }
        () if folder.checkers.len() > 1 => "has several output validators",
        () if folder.passes.is_some() => "runs a solution several times on a test",
        () if !folder.is_icpc() && folder.interactor.is_some() && !folder.checkers.is_empty() => {
            "has both an interactor and a checker, and a package has room for one"
        }
        () => return Ok(()),
    };
    let ways = [
        (folder.is_icpc(), "; --add adds to its tests"),
        (folder.scoring.is_none(), "; --format plain writes the tests alone"),
    ];
    let ways: String = ways.into_iter().filter(|way| way.0).map(|way| way.1).collect();
    Err(Error::Invalid(format!("{} {obstacle}{ways}", folder.root.display())))
}

pub fn package(
    setup: &Setup,
    data: &Data,
    submissions: Vec<(&'static str, Program)>,
    limits: ProblemLimits,
    format: Format,
) -> Result<Package, Error> {
    let mut package = Package {
        title: setup.task.problem.name.clone(),
        time_limit: limits.time,
        memory_mib: limits.memory / MIB,
        output_mib: limits.output / MIB,
        groups: test_groups(setup),
        output_validator_flags: vec!["case_sensitive".to_string()],
        ..Package::default()
    };
    if let Some(export) = setup.task.setting.as_ref().map(|setting| setting.export()) {
        package.input_validators.push(validators::of_rust(export.validator, format)?);
        package
            .submissions
            .push(("accepted", Program::File(File::new("solution.rs", export.solution))));
        (package.title, package.statement) =
            (export.title.into(), Statement::Markdown(export.statement));
    }
    if let Some(folder) = setup.folder() {
        add_statement(&mut package, setup, folder, format)?;
        let arguments =
            folder.tests.last().filter(|_| folder.is_icpc()).map(|test| test.arguments.clone());
        let input_flags = arguments.iter().flat_map(|own| own.input_validators.for_all.clone());
        package.groups[0].input_validator_flags.extend(input_flags);
        let has_flags = folder.is_icpc() && !package.groups[0].input_validator_flags.is_empty();
        package.input_validators = validators::for_inputs(setup, folder, has_flags, format)?;
        package.output_validator = validators::for_outputs(setup, folder, &data.files[0].test)?;
        package.output_validator_flags =
            arguments.map_or_else(|| comparison(folder), |own| own.output_validators.for_all);
        package.is_interactive = folder.interactor.is_some();
        package.credits = credits::keys(folder, format == Format::Legacy)?;
        package.other_files = [credits::files(folder)?, programs::included(Some(folder))?].concat();
    }
    submissions
        .into_iter()
        .for_each(|(place, program)| add_submission(&mut package, place, program));
    let known =
        setup.folder().filter(|folder| folder.is_icpc()).and_then(|folder| folder.id.clone());
    package.uuid = known.unwrap_or_else(|| uuid(&package));
    Ok(package)
}

fn test_groups(setup: &Setup) -> Vec<TestGroup> {
    let folder_of = |group| groups::folder_of(&setup.groups, Some(group));
    let points = groups::points(setup.folder(), &setup.groups);
    let test_group = |(index, group): (usize, &gainsay_harness::data::Group)| TestGroup {
        folder: folder_of(index),
        input_validator_flags: Vec::from_iter(
            (group.inputs.is_some() || group.rule.is_some()).then(|| group.name.clone()),
        ),
        points: points.get(index).map(|own| own.points),
        requires: points
            .get(index)
            .iter()
            .flat_map(|own| &own.requires)
            .map(|&other| folder_of(other))
            .collect(),
    };
    setup.groups.iter().enumerate().map(test_group).collect()
}

/// The flags that make the format's default output validator compare as the folder does.
fn comparison(folder: &Folder) -> Vec<String> {
    let (own, mut flags) = (folder.comparison, Vec::new());
    if folder.checkers.is_empty() && folder.interactor.is_none() {
        flags.extend((!own.ignore_case).then(|| "case_sensitive".to_string()));
        flags.extend(
            own.tolerance.iter().flat_map(|t| ["float_tolerance".to_string(), format!("{t:e}")]),
        );
        flags.extend(own.exact.then(|| "space_change_sensitive".to_string()));
    }
    flags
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
            let own = match path.parent().filter(|_| folder.is_icpc()) {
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

/// It follows from the title and the statement, so new tests for one problem keep it.
fn uuid(package: &Package) -> String {
    let statement = match &package.statement {
        Statement::Markdown(text) => fingerprint([text]),
        Statement::Files(own) => fingerprint(own.iter().map(|file| &file.bytes)),
    };
    let [a, b] = ["high", "low"].map(|half| fingerprint([half, &package.title, &statement]));
    format!("{}-{}-8{}-8{}-{}", &a[..8], &a[8..12], &a[13..], &b[1..4], &b[4..])
}
