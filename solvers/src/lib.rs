//! The fast solvers, and the catalogue of mistakes.

pub mod infer;
pub mod pawns;
pub mod tetris;
