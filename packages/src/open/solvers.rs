//! A folder's own solutions: the accepted ones for campaigns, and those that arguments name.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gainsay_core::files::{self, FileError, HEADERS, has_extension};
use gainsay_harness::context::{Context, Error};
use gainsay_harness::fingerprint;
use gainsay_harness::programs::Runnable;
use rayon::prelude::*;

use crate::read::{Folder, Purpose, Submission, entries};
use crate::suite::build::{build, is_foreign, reason};
use crate::task::{self, Solver, Task};

/// The languages that make the quickest reference.
const COMPILED: [&str; 6] = ["cpp", "cc", "cxx", "c++", "c", "rs"];

/// The accepted submissions, but for the one that is the oracle.
pub fn accepted(folder: &Folder, task: &Task, context: &Context) -> Result<Vec<Solver>, Error> {
    let oracle = Path::new(task.problem.reference.runnable().map_or("", |oracle| &oracle.name));
    let jury = [&folder.spec, &folder.generator].into_iter().flatten();
    let jury = jury.chain(&folder.validators).chain(&folder.checkers).chain(&folder.graders);
    let jury = jury.chain(&folder.interactor).map(|path| &**path);
    let mut basis = jury
        .chain(Some(oracle).filter(|path| path.exists()))
        .map(version)
        .collect::<Result<Vec<_>, _>>()?;
    let arguments: Vec<_> = folder.tests.iter().map(|test| &test.arguments).collect();
    let settings = (&folder.comparison, &folder.gen_args, &folder.constants, arguments);
    let settings = format!("{settings:?} {:?}", context.limits(folder.limits.stated()));
    // Campaigns that were stored before this setting existed must keep their version.
    basis.push(settings.replace("ignore_case: false, ", ""));
    // A package's cases are variations of its tests.
    let tests = task.suite.iter().flat_map(|suite| &suite.tests);
    basis.extend(tests.map(|test| fingerprint([test.input.text()])));

    let (runner, cancel) = (context.runner()?, context.cancel);
    let accepted: Vec<&Submission> = folder.accepted().filter(|s| s.path != oracle).collect();
    let builds =
        accepted.par_iter().map(|s| build(folder, &s.path, Purpose::Solution, runner, cancel));
    let mut solvers = Vec::new();
    for (Submission { name, path, .. }, built) in accepted.iter().zip(builds.collect::<Vec<_>>()) {
        let program = match built {
            // Packages are written for judges with many more languages.
            Err(error) if folder.is_package() && is_foreign(&error) => {
                context.remark(format!("{name} is not judged: {}", reason(&error)));
                continue;
            }
            built => built.map_err(|error| Error::of_build("accepted solution", path, &error))?,
        };
        let version = fingerprint(basis.iter().chain([&version(path)?]));
        solvers.push(Solver {
            role: name.clone(),
            version: Box::new(move || version.clone()),
            candidate: Box::new(task.runnable(path.display().to_string(), Arc::new(program))),
        });
    }
    Ok(solvers)
}

/// The accepted solutions that can be built, quick languages first, to answer beyond the oracle.
pub fn stand_ins(folder: &Folder, task: &Task, context: &Context) -> Result<Vec<Runnable>, Error> {
    let (runner, accepted) = (context.runner()?, ranked(folder));
    let built = accepted.par_iter().with_max_len(1).filter_map(|&index| {
        let path = &folder.submissions[index].path;
        let program = build(folder, path, Purpose::Solution, runner, context.cancel).ok()?;
        Some(task.runnable(path.display().to_string(), Arc::new(program)))
    });
    Ok(built.collect())
}

/// The indices of the accepted submissions: model solutions first, and then compiled ones.
pub fn ranked(folder: &Folder) -> Vec<usize> {
    let all = &folder.submissions;
    let mut accepted: Vec<usize> = (0..all.len()).filter(|&s| all[s].is_accepted()).collect();
    accepted.sort_by_key(|&s| (!all[s].is_model, !has_extension(&all[s].path, &COMPILED)));
    accepted
}

/// A fingerprint of a file and the headers beside it, or of a folder.
fn version(path: &Path) -> Result<String, FileError> {
    let mut paths = files::below(path)?;
    if has_extension(path, &["c", "cc", "cpp", "cxx", "c++"]) {
        let beside = entries(path.parent().unwrap_or(path))?.into_iter();
        paths.extend(beside.filter(|path| has_extension(path, &HEADERS)));
        paths.sort();
    }
    Ok(fingerprint(paths.iter().map(|path| files::read(path)).collect::<Result<Vec<_>, _>>()?))
}

/// The programs that SOLUTION arguments stand for. Where they hold the folder's own solutions,
/// one of several files stays one program.
pub fn solution_paths(folder: &Folder, arguments: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    for argument in arguments {
        let is_inside = |path: &&PathBuf| match (path.canonicalize(), argument.canonicalize()) {
            (Ok(path), Ok(place)) => path.starts_with(place),
            _ => false,
        };
        let own: Vec<&PathBuf> =
            folder.submissions.iter().map(|s| &s.path).filter(is_inside).collect();
        match own[..] {
            [] => paths.extend(task::solution_paths(std::slice::from_ref(argument))?),
            [_] if argument.is_file() && !folder.is_package() => paths.push(argument.clone()),
            _ => paths.extend(own.into_iter().cloned()),
        }
    }
    Ok(paths)
}
