//! Independent oracles for gainsay's problems. They share no move logic with the solvers.

pub mod pawns;
pub mod tetris;
