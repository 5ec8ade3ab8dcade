//! The command line, and the one place where built-in problems are registered.

pub mod commands;
mod exit;
mod files;
mod judging;
mod logbook;
pub mod options;
pub mod registry;
mod reporting;
pub mod setting;
mod terminal;
mod watch;
