//! The validator: reads an input as a model describes it, and checks every rule.

pub mod notes;
mod reader;
mod rules;
mod steps;
mod value;

pub use self::reader::Reader;
