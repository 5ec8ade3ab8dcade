//! What `check` and `stress` share: building solutions, judging them and explaining the verdicts.

mod advice;
mod folder;
mod given;
mod groups;
mod hints;
mod matrix;
mod results;
mod session;

pub use folder::{by_search, by_tests};
pub use results::{Advice, GroupResult, Points, Promised, Results, SolutionResult, TestResult};
pub use session::{Reproduction, Session};
