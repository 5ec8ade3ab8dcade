//! Builds and runs other people's programs in a sandbox.
//!
//! A [`Runner`] turns a [`Recipe`] into a [`Program`], which answers each [`Request`] with a [`Run`].
//! Every process lives in a cell: a sandbox with a scratch folder, which is used for many runs.
// Dialogues and traces need Linux, and leave their parts unused elsewhere.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod build;
mod cell;
mod config;
mod diagnostics;
mod dialogue;
mod error;
mod inspection;
mod interaction;
mod journal;
mod languages;
mod named_files;
mod pool;
mod program;
mod recipe;
mod run;
mod runner;
mod source;
mod trace;

pub use cell::Isolation;
pub use config::Config;
pub use diagnostics::undefined::UndefinedBehaviour;
pub use diagnostics::warnings::{SourceLine, Warning};
pub use dialogue::{Dialogue, Ending};
pub use error::{BuildError, Error};
pub use interaction::Interactor;
pub use languages::Languages;
pub use program::Program;
pub use recipe::{Instrumentation, Recipe};
pub use run::{End, FileRules, Limits, Request, Run, Start, signal_name};
pub use runner::Runner;
pub use trace::{Operands, Trace};
