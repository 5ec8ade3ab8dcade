//! The built-in problems' case types, constraints, readers and writers.
//!
//! `pawns` and `tetris` need only `std`, because judges compile their exported copies with bare `rustc`.

pub mod pawns;
pub mod rules_file;
pub mod tetris;

/// This crate's source, which packages export.
pub static SOURCES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
