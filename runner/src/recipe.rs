//! What a build is asked to make.

use std::path::{Path, PathBuf};

/// A program's sources, and how they are to be built. Any path converts into a plain one.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// A source file, an executable, or a folder that is one program.
    pub path: PathBuf,
    /// The jury's files that are built together with it. Those of other languages are passed over.
    pub graders: Vec<PathBuf>,
    /// Folders of headers that this build may read, beside the runner's.
    pub include: Vec<PathBuf>,
    /// The build may follow `#include "../x.h"` to any header below this folder.
    pub root: Option<PathBuf>,
    /// The file or class to start, in a program that has several.
    pub entrypoint: Option<String>,
    /// Follows the conventions of the judges that run problem packages.
    pub package: bool,
    /// It is the jury's: a module that it lacks is the machine's fault, and it may do without the graders.
    pub jury: bool,
    /// Its answers may blame a solution, and its checked build is asked before they do.
    pub oracle: bool,
    /// Runs it without address randomisation, so that even undefined behaviour repeats.
    pub fixed_addresses: bool,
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
    /// C and C++ without optimisation, with garbage in all that is uninitialised, and with checked
    /// iterators. It is slow on large inputs. A failed run that reports nothing shows nothing.
    Poisoned,
    /// C, C++ and Java with 64-bit integers for 32-bit ones. The rewriting can change a program's
    /// meaning, so trust it only once its answers have been confirmed.
    Widened,
    /// C, C++, Rust, Python and Java, with a [`Trace`](crate::Trace) of each run on the fast path. It is
    /// several times slower.
    Traced,
}
