//! A task's solvers against its oracle: in campaigns, and on the fixtures that those left.

mod campaigns;
mod replay;

pub use campaigns::Fuzzing;
pub use replay::{Regression, Replay};
