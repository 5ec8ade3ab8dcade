//! Reads a problem's folder into plain data, whatever its layout. Nothing is built or run.

mod files;
mod folder;
mod icpc;
mod library_checker;
mod own;
mod polygon;
mod promise;
mod scoring;
mod staging;
mod submissions;
mod test_case;

use std::path::Path;

use gainsay_core::files::FileError;

pub(crate) use files::entries;
pub use folder::{Comparison, Folder, Layout, Limits, PlannedTest, SpecGroup, Timing};
pub use gainsay_harness::scripts::Convention;
pub use promise::{Promise, Ruling, Submission};
pub use scoring::{Aggregation, Grader, Member, Scoring, TestGroup};
pub use staging::{LANGUAGES, Purpose};
pub use test_case::{Arguments, GeneratorCall, TestCase, ValidatorArgs};

/// Layouts that gainsay doesn't read, each with a file that marks it.
const FOREIGN: [(&str, &str); 4] = [
    ("task.yaml", "CMS and task-maker"),
    ("task.yaml.orig", "task-maker"),
    ("gen/GEN", "CMS and task-maker"),
    ("problem.json", "TPS, for CMS"),
];

impl Folder {
    pub fn read(root: &Path) -> Result<Folder, FileError> {
        let entries = files::entries(root)?;
        if !files::with_stem(&entries, "oracle").is_empty() {
            return own::read(root, &entries);
        }
        let folder = if let Some(metadata) = files::named(&entries, "problem.yaml") {
            icpc::read(root, &metadata)?
        } else if let Some(description) = files::named(&entries, "problem.xml") {
            polygon::read(root, &description)?
        } else if let Some(info) = files::named(&entries, "info.toml") {
            library_checker::read(root, &info)?
        } else if let Some((mark, tool)) = FOREIGN.iter().find(|(mark, _)| root.join(mark).exists())
        {
            let reason = format!(
                "{mark} marks the layout of {tool}, which gainsay doesn't read. It reads its own, \
                 ICPC/Kattis packages, Polygon's and library-checker's"
            );
            return Err(FileError::new(root, reason));
        } else {
            return own::read(root, &entries);
        };
        let folder = Folder { spec: files::named(&entries, "input.spec"), ..folder };
        folder.ensure_contained().map(|()| folder)
    }
}
