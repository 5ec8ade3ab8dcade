//! The built-in problems' generators and their profiles.

pub mod pawns;
pub mod tetris;
