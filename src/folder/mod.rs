//! A problem's folder as a subject: gainsay's own layout, or an ICPC/Kattis package.

mod identity;
mod jury;
mod own;
mod package;
pub mod promises;
mod trial;

use std::path::{Path, PathBuf};

use anyhow::Result;
use gainsay_harness::fingerprint;
use gainsay_harness::programs::{MIB, ProblemLimits};
use gainsay_packages::read::{Folder, Purpose, Submission, program_files};
use gainsay_packages::task::{Need, Solver, Task};
use gainsay_runner::{BuildError, Program, Runner};
use rayon::prelude::*;

use crate::files;
use crate::options::{ProblemArgs, interrupt};
use crate::terminal::note;

pub fn open(argument: &str, args: &ProblemArgs, need: Need) -> Result<Task> {
    let folder = Folder::read(Path::new(argument))?;
    if need >= Need::Judging {
        remark(&folder);
    }
    let open = if folder.is_package() { package::open } else { own::open };
    let mut subject = open(&folder, argument, args, need)?;
    subject.problem.name = identity::name(&folder);
    subject.problem.rules = identity::rules(&folder);
    subject.folder = Some(folder.clone());
    if need == Need::Solvers {
        subject.solvers = solvers(&folder, &subject, args)?;
    }
    Ok(subject)
}

fn remark(folder: &Folder) {
    folder.remarks.iter().for_each(|remark| note(format!("{}: {remark}", folder.root.display())));
}

/// Builds a program as the folder's format asks: with a package's constants and included files.
pub fn build(
    folder: &Folder,
    path: &Path,
    purpose: Purpose,
    runner: &Runner,
) -> Result<Program, BuildError> {
    let unusable = |reason: String| BuildError::Unusable { path: path.to_path_buf(), reason };
    let scratch = tempfile::tempdir().map_err(|cause| gainsay_runner::Error::Io {
        action: "make a temporary folder".to_string(),
        cause,
    })?;
    let staged = folder.stage(path, purpose, scratch.path()).map_err(|e| unusable(e.reason))?;
    runner.build(&staged, interrupt()).map_err(|error| match error {
        BuildError::Unusable { reason, .. } => unusable(reason),
        other => other,
    })
}

/// The programs that SOLUTION arguments stand for. Where they hold the folder's own solutions,
/// one of several files stays one program.
pub fn solution_paths(folder: &Folder, arguments: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for argument in arguments {
        let place = argument.canonicalize().ok();
        let is_inside = |path: &&PathBuf| {
            path.canonicalize()
                .ok()
                .zip(place.as_ref())
                .is_some_and(|(path, place)| path.starts_with(place))
        };
        let own: Vec<&PathBuf> =
            folder.submissions.iter().map(|s| &s.path).filter(is_inside).collect();
        match own[..] {
            [] => paths
                .extend(gainsay_packages::task::solution_paths(std::slice::from_ref(argument))?),
            [_] if argument.is_file() && !folder.is_package() => paths.push(argument.clone()),
            _ => paths.extend(own.into_iter().cloned()),
        }
    }
    Ok(paths)
}

/// Whether the build failed for want of the language, and not through a fault in the program.
pub fn is_foreign(error: &BuildError) -> bool {
    matches!(error, BuildError::Unusable { .. } | BuildError::MissingTool { .. })
}

/// The limits that the folder states, before any flag.
fn stated_limits(folder: &Folder) -> ProblemLimits {
    let usual = ProblemLimits::default();
    ProblemLimits {
        time: folder.limits.time.unwrap_or(usual.time),
        memory: folder.limits.memory_mib.map_or(usual.memory, |mib| mib * MIB),
        output: folder.limits.output_mib.map_or(usual.output, |mib| mib * MIB),
    }
}

/// The accepted submissions, but for the one that is the oracle.
fn solvers(folder: &Folder, subject: &Task, args: &ProblemArgs) -> Result<Vec<Solver>> {
    let oracle = Path::new(subject.problem.reference.program().unwrap_or_default());
    let runner = args.runner()?;
    let jury = [&folder.spec, &folder.generator].into_iter().flatten();
    let jury = jury.chain(&folder.validators).chain(&folder.checkers).map(|path| &**path);
    let mut basis = jury.chain([oracle]).map(version).collect::<Result<Vec<_>>>()?;
    let arguments: Vec<_> = folder.tests.iter().map(|test| &test.arguments).collect();
    let settings = (&folder.comparison, &folder.gen_args, &folder.constants, arguments);
    basis.push(format!("{settings:?} {:?}", args.limits(stated_limits(folder))));
    if folder.is_package() {
        // Its cases are variations of its tests.
        basis.extend(folder.tests.iter().map(|t| version(&t.input)).collect::<Result<Vec<_>>>()?);
    }

    let accepted: Vec<&Submission> = folder.accepted().filter(|s| s.path != oracle).collect();
    let builds = accepted.par_iter().map(|s| build(folder, &s.path, Purpose::Solution, runner));
    let mut solvers = Vec::new();
    for (submission, built) in accepted.iter().zip(builds.collect::<Vec<_>>()) {
        let program = match built {
            // Packages are written for judges with many more languages.
            Err(error) if folder.is_package() && is_foreign(&error) => {
                note(format!("{} is not judged: {}", submission.name, reason(&error)));
                continue;
            }
            built => crate::options::for_jury("accepted solution", &submission.path, built)?,
        };
        let name = submission.path.display().to_string();
        let version = fingerprint(basis.iter().chain([&version(&submission.path)?]));
        solvers.push(Solver {
            role: submission.name.clone(),
            version: Box::new(move || version.clone()),
            candidate: Box::new(subject.runnable(name, program)),
        });
    }
    Ok(solvers)
}

fn reason(error: &BuildError) -> String {
    match error {
        BuildError::Unusable { reason, .. } => reason.clone(),
        other => other.to_string(),
    }
}

/// A fingerprint of a file and the headers beside it, or of a folder.
fn version(path: &Path) -> Result<String> {
    let mut paths = program_files(path)?;
    if files::has_extension(path, &["c", "cc", "cpp", "cxx", "c++"]) {
        let beside = path.parent().and_then(|dir| dir.read_dir().ok()).into_iter().flatten();
        let beside = beside.flatten().map(|entry| entry.path());
        paths.extend(beside.filter(|path| files::has_extension(path, &files::HEADERS)));
        paths.sort();
    }
    let contents = paths.iter().map(|path| files::read(Some(path)));
    Ok(fingerprint(contents.collect::<Result<Vec<_>>>()?))
}
