//! The fast solvers, and the catalogue of mistakes.

pub mod infer;
pub mod mistakes;
pub mod pawns;
#[clippy::msrv = "1.65"] // Exported as a solution, for judges with older compilers.
pub mod tetris;
