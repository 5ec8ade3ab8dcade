//! What every other crate builds on: inputs as text, scanning, the tape of choices, and budgets.
//!
//! `budget`, `format`, `scan` and `statement` need only `std`, because judges compile their exported
//! copies with bare `rustc`.

pub mod budget;
pub mod choices;
pub mod exit;
pub mod files;
pub mod format;
pub mod generator;
pub mod odometer;
pub mod scan;
pub mod statement;
pub mod study;
pub mod text;
pub mod threads;

/// This crate's source, which packages export.
pub static SOURCES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
