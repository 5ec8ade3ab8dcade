//! The input spec: its syntax and model, and the reading and generating of inputs. See docs/spec.md.

mod generate;
pub mod language;

pub use generate::SpecGenerator;
pub use language::Spec;

/// This crate's source, which packages export.
pub static SOURCES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
