//! Problem folders and judges' packages, as plain data.

pub mod beside;
pub mod data;
pub mod fuzzing;
pub mod judging;
pub mod loose;
pub mod open;
pub mod read;
pub mod suite;
pub mod task;
pub mod write;
