//! Each problem's case type, constraints, reader, writer and validator.
//!
//! `budget`, `scan`, `statement`, `format`, `spec`, `pawns` and `tetris` need only `std`, because
//! judges compile their exported copies with bare `rustc`.

pub mod budget;
pub mod format;
pub mod pawns;
pub mod rules_file;
pub mod scan;
pub mod spec;
pub mod statement;
pub mod study;
pub mod tetris;
pub mod text;

/// This crate's source, which packages export.
pub static SOURCES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
