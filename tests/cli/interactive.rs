//! Interactive and multi-pass problems.
