//! The fast solvers, and the catalogue of mistakes.

mod bit_field;
pub mod infer;
pub mod mistakes;
pub mod pawns;
pub mod study;
#[clippy::msrv = "1.65"] // Exported as a solution, for judges with older compilers.
pub mod tetris;
pub mod tetris_groups;

/// This crate's source: campaigns notice a changed solver by it, and packages export it.
pub static SOURCES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
