//! Builds and runs other people's programs in a sandbox.
//!
//! A [`Runner`] turns a source file into a [`Program`], which answers each [`Request`] with a [`Run`].
//! Every process lives in a cell: a sandbox with a scratch folder, which is used for many runs.

mod build;
mod cell;
mod error;
mod languages;
mod pool;
mod program;
mod run;

pub use build::{Config, Runner};
pub use cell::Isolation;
pub use error::{BuildError, Error};
pub use languages::Languages;
pub use program::Program;
pub use run::{End, Limits, Request, Run, Start, signal_name};
