//! Problem folders and judges' packages, as plain data.

pub mod read;
pub mod write;
