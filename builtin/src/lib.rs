//! The built-in problems, each put together from its statement, solver, oracles and generator.

mod adapters;
mod export;
pub mod fuzz_targets;
pub mod infer;
mod panics;
pub mod pawns;
mod problem;
mod setting;
pub mod tetris;

pub use adapters::task;
pub use problem::BuiltIn;
