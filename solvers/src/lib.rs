//! The fast solvers, and the catalogue of mistakes.

pub mod pawns;
pub mod tetris;
