//! Questions about a model and its expressions that building and planning ask, and reading doesn't.

mod algebra;
mod bounds;
pub mod interval;
mod structure;

pub use self::bounds::End;
