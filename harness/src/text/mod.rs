//! Works out the structure of an input from its text, with only a validator to ask.
//!
//! `infer` finds templates that fit the lines, `template` turns each into a `tree` of lists tied to
//! their counts, and `repair` deletes items from it. Every guess may be wrong: the validator decides.

mod candidates;
pub(crate) mod count;
mod graph;
mod infer;
pub(crate) mod mutate;
pub(crate) mod repair;
pub(crate) mod structure;
mod template;
pub(crate) mod tree;
mod variations;

pub use variations::Variations;
