//! The input spec: a few lines that read like a statement's input section. See docs/spec.md.
//!
//! `syntax` parses the text, and `build` turns that into a `model`, which can read an input.
//! `plan` works out what the model's rules imply, and `generate` follows the plan to write cases.

mod analysis;
mod build;
mod error;
mod export;
mod generate;
mod measure;
mod model;
mod plan;
mod spec;
mod syntax;

pub use error::SpecError;
pub use export::validator_source;
pub use generate::SpecGenerator;
pub use spec::{MAX_SPEC_BYTES, Spec};
