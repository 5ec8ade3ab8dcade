//! Building a folder's programs.

use std::path::Path;

use gainsay_runner::{BuildError, Program, Runner};
use std::sync::atomic::AtomicBool;

use crate::read::{Folder, Purpose};

/// Builds a program as the folder's format asks: with a package's constants and included files.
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
    runner.build(&staged, cancel).map_err(|error| match error {
        BuildError::Unusable { reason, .. } => unusable(reason),
        other => other,
    })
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
