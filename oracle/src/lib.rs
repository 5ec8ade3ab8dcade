//! Independent oracles for gainsay's problems. They share no move logic with the solvers.
//!
//! [`pawns`] and [`tetris`] play the statements literally, and so reach only small cases.
//! [`pawn_values`] and [`tetris_search`] check the solvers up to the limits.

pub mod game_values;
pub mod pawn_values;
pub mod pawns;
pub mod tetris;
pub mod tetris_search;
