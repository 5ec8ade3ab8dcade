//! Plants small mistakes in a C, C++, Java, Python or Rust solution.
//!
//! `source` parses it and lists its `sites` and the mutations that `operators` allow there.
//! `schema` writes them all into one source, and `program` builds that and runs one at a time.

mod language;
mod operators;
mod probe;
mod program;
mod schema;
mod sites;
mod source;
mod syntax;
mod variables;

pub use language::Language;
pub use program::{BuildFn, Original};
