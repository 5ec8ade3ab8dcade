//! What a build is asked to make.

use std::path::{Path, PathBuf};

/// A program's sources, and how they are to be built. Any path converts into a plain one.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// A source file, an executable, or a folder that is one program.
    pub path: PathBuf,
    /// The jury's files that are built together with it. Those of other languages are passed over.
    pub graders: Vec<PathBuf>,
    /// The file or class to start, in a program that has several.
    pub entrypoint: Option<String>,
    /// Follows the conventions of the judges that run problem packages.
    pub package: bool,
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Recipe {
    fn from(path: &P) -> Self {
        Self { path: path.as_ref().to_owned(), ..Self::default() }
    }
}

/// What a variant of a program is built to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrumentation {
    /// Stops at undefined behaviour in C and C++, and at overflow in Rust.
    Checked,
}
