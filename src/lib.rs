//! The command line, and the one place where built-in problems are registered.

pub mod commands;
pub mod exit;
pub mod files;
pub mod judging;
mod logbook;
pub mod options;
pub mod registry;
pub mod reporting;
pub mod setting;
pub mod terminal;
pub mod watch;
