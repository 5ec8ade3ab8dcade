//! Reads a program's files, and what they name.

mod cargo;
pub mod includes;
pub mod java;
mod model;
pub mod modules;
pub mod read;
pub mod scripts;
pub mod tokens;

pub use model::{Files, Source, contents, folder_of, normal, without_mark};
