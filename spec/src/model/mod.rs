//! What a spec means, and the reading of an input against it.
//!
//! Judges compile a copy of this folder with bare `rustc`, so it keeps to `std` and to Rust 1.65.
// What these lints suggest is newer than that.
#![allow(clippy::unnecessary_map_or, clippy::manual_is_multiple_of, clippy::collapsible_if)]

mod bag;
mod expr;
pub mod geometry;
pub mod graph;
mod memory;
mod op;
pub mod primes;
pub mod read;
mod state;
mod test;
mod types;
pub mod ways;

pub use self::bag::*;
pub use self::expr::*;
pub use self::graph::{GraphRules, Shape};
pub use self::memory::*;
pub use self::op::*;
pub use self::test::*;
pub use self::types::*;
