//! Building a folder's programs.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gainsay_core::files::has_extension;
use gainsay_harness::context::{Context, Error};
use gainsay_runner::{BuildError, FileRules, Program, Recipe, Runner};

use crate::read::{Folder, Layout, Purpose, Submission};

/// Builds a program as the folder's format and its judge ask.
pub fn build(
    folder: &Folder,
    path: &Path,
    purpose: Purpose,
    runner: &Runner,
    cancel: &AtomicBool,
) -> Result<Program, BuildError> {
    let unusable = |reason: String| BuildError::Unusable { path: path.to_path_buf(), reason };
    let scratch = tempfile::tempdir().map_err(|cause| gainsay_runner::Error::Io {
        action: "make a temporary folder".to_string(),
        cause,
    })?;
    let staged = folder.stage(path, purpose, scratch.path()).map_err(|e| unusable(e.cause))?;
    let is_jury = purpose == Purpose::Validator;
    let mut recipe = Recipe { jury: is_jury, ..Recipe::from(&staged) };
    // A lone script of the jury's needs no judge's conventions, and PyPy is slow to start.
    recipe.package = folder.is_icpc() && !(is_jury && has_extension(&staged, &["py", "py3"]));
    if folder.holds(path) {
        recipe.include.clone_from(&folder.include);
        recipe.root = folder.params.as_ref().map(|_| scratch.path().to_path_buf());
    }
    if !is_jury {
        let real = path.canonicalize().ok();
        let is_it = |s: &&Submission| s.path == path || s.path.canonicalize().ok() == real;
        let submission = folder.submissions.iter().filter(is_it).min_by_key(|s| s.path != path);
        let own = submission.iter().flat_map(|submission| &submission.graders);
        recipe.graders = folder.graders.iter().chain(own).cloned().collect();
        recipe.entrypoint = submission.and_then(|submission| submission.entrypoint.clone());
    }
    let program = runner.build(recipe, cancel).map_err(|error| match error {
        BuildError::Unusable { reason, .. } => unusable(reason),
        other => other,
    })?;
    let rules = FileRules {
        named_files: false,
        file_writing: folder.allows_file_writing,
        all_output_counts: folder.layout == Layout::Versioned,
    };
    Ok(if folder.is_icpc() && !is_jury { program.with_rules(rules) } else { program })
}

/// One of the jury's programs. Its failure to build is nobody's verdict.
pub fn build_for_jury(
    folder: &Folder,
    role: &str,
    path: &Path,
    context: &Context,
) -> Result<Arc<Program>, Error> {
    let built = build(folder, path, Purpose::Validator, context.runner()?, context.cancel);
    built.map(Arc::new).map_err(|error| Error::of_build(role, path, &error))
}

/// Builds a solution to a problem that may have no folder.
pub fn build_solution(
    folder: Option<&Folder>,
    path: &Path,
    runner: &Runner,
    cancel: &AtomicBool,
) -> Result<Program, BuildError> {
    build(folder.unwrap_or(&Folder::default()), path, Purpose::Solution, runner, cancel)
}

/// Whether the build failed for want of the language, and not through a fault in the program.
pub fn is_foreign(error: &BuildError) -> bool {
    matches!(error, BuildError::Unusable { .. } | BuildError::MissingTool { .. })
}

/// The error without the program's path.
pub fn reason(error: &BuildError) -> String {
    match error {
        BuildError::Unusable { reason, .. } => reason.clone(),
        other => other.to_string(),
    }
}
