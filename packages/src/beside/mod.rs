//! Finds what lies beside a contestant's solution, under the names that people and their tools use.

mod roles;
mod samples;

use std::path::{Path, PathBuf};

use gainsay_core::files::{FileError, has_extension, is_clutter};
use gainsay_runner::Languages;

use crate::read::Folder;
pub use roles::Role;
pub use samples::{SampleFile, Samples};

/// The files in a solution's folder.
pub struct Beside {
    /// Empty for the working folder, so that paths read as the user would write them.
    pub dir: PathBuf,
    /// The solution's name without its extension.
    stem: String,
    /// In order of name, and without the solutions.
    files: Vec<PathBuf>,
    languages: Languages,
}

impl Beside {
    /// Looks beside the first of `solutions`. None of them can have a role.
    pub fn read(solutions: &[PathBuf], languages: &Languages) -> Result<Beside, FileError> {
        let first = solutions.first().map_or(Path::new(""), PathBuf::as_path);
        let dir = first.parent().unwrap_or(Path::new("")).to_path_buf();
        let taken: Vec<_> = solutions.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let mut files = files_in(&dir).map_err(|error| FileError::new(first, error))?;
        files.retain(|file| !is_clutter(file));
        files.retain(|file| file.canonicalize().is_ok_and(|file| !taken.contains(&file)));
        Ok(Beside { dir, stem: stem(first), files, languages: languages.clone() })
    }

    /// Whether the folder states a problem's settings, which loose files would miss.
    pub fn is_problem_folder(&self) -> bool {
        ["gainsay.toml", "problem.yaml"].iter().any(|name| self.dir.join(name).is_file())
    }

    /// The files that fit the role best. One that is named after the solution beats the others.
    pub fn candidates(&self, role: Role) -> Vec<PathBuf> {
        let fits = self.files.iter().filter(|file| role.takes(file, &self.languages));
        let fits = fits.filter_map(|file| Some((role.fit(file, &self.stem, &self.files)?, file)));
        let fits: Vec<_> = fits.collect();
        let best = fits.iter().map(|(fit, _)| *fit).max();
        fits.into_iter()
            .filter(|(fit, _)| Some(*fit) == best)
            .map(|(_, file)| file.clone())
            .collect()
    }
}

/// The files directly in a folder, hidden ones too, in order of name.
fn files_in(dir: &Path) -> std::io::Result<Vec<PathBuf>> {
    let entries = Path::new(".").join(dir).read_dir()?.flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| dir.join(entry.file_name())).collect();
    files.retain(|file| file.is_file());
    files.sort();
    Ok(files)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The files of a problem's folder that bear on a verdict.
pub fn files_of(folder: &Folder) -> Vec<PathBuf> {
    let mut files = files_in(&folder.root).unwrap_or_default();
    files.retain(|file| {
        has_extension(file, &["toml", "yaml", "spec"]) || file.ends_with("problem.xml")
    });
    files.extend(
        [&folder.oracle, &folder.generator, &folder.interactor].into_iter().flatten().cloned(),
    );
    files.extend(folder.validators.iter().chain(&folder.checkers).chain(&folder.graders).cloned());
    files.extend(folder.submissions.iter().map(|submission| submission.path.clone()));
    files.extend(
        folder.tests.iter().flat_map(|test| [&test.input].into_iter().chain(&test.answer)).cloned(),
    );
    files
}
