//! Problem folders and judges' packages, as plain data.

pub mod data;
pub mod fuzzing;
pub mod judging;
pub mod open;
pub mod read;
pub mod task;
pub mod write;
