//! What can go wrong around a program, as opposed to in it.

use std::io;
use std::path::PathBuf;

/// A failure of the runner or the machine, never of the program.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "programs can't be isolated here: {cause}. To run them with all your rights, pass --no-sandbox"
    )]
    NoIsolation { cause: String },
    #[error("{}: {reason}", path.display())]
    Languages { path: PathBuf, reason: String },
    /// The machine kept a program from doing what it would do elsewhere.
    #[error("{0}")]
    Machine(String),
    #[error("can't {action}: {cause}")]
    Io { action: String, cause: io::Error },
}

/// Why a path did not become a program.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The compiler refused the source, or ran or grew without end.
    #[error("{messages}")]
    Compile { messages: String },
    /// The file is missing, empty, binary or of an unknown kind.
    #[error("{}: {reason}", path.display())]
    Unusable { path: PathBuf, reason: String },
    #[error("{language} needs `{tool}`, which is not installed or not on the PATH")]
    MissingTool { language: String, tool: String },
    #[error("the build was cancelled")]
    Cancelled,
    #[error(transparent)]
    System(#[from] Error),
}

/// Says what was being done when the system refused.
pub(crate) trait Doing<T> {
    fn doing(self, action: &str) -> Result<T, Error>;
}

impl<T> Doing<T> for io::Result<T> {
    fn doing(self, action: &str) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { action: action.to_owned(), cause })
    }
}
